import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.game.importing.fill_in import fill_in
from bot.importer.sheet.schemes import not_in_schemes, read_schemes
from bot.importer.sheet.sheets import read_sheets
from rules.book.armour import by_zone
from rules.book.profile import Stat
from rules.character.checking import checked
from rules.errors import Refusal

SAMPLES = Path(__file__).parents[1] / "statblocks"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
READABLE = [name for name, answer in EXPECTED.items() if "reject" not in answer]


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", READABLE)
def test_each_sample_gives_its_answer(name):
    answers = EXPECTED[name].get("characters", [EXPECTED[name]])
    for reading, answer in zip(read_sheets(sample(name)), answers, strict=True):
        sheet = reading.sheet
        assert (sheet.name, reading.lacking, reading.assumed) == (answer["name"], (), ())
        assert sheet.profile == {stat: answer[stat.lower()] for stat in Stat}
        read = {"skills": sheet.skills, "talents": list(sheet.talents), "weapons": [w.name for w in sheet.weapons]}
        assert {part: read[part] for part in read if part in answer} == {
            part: answer[part] for part in read if part in answer
        }
        assert sheet.armour == by_zone(*answer.get("armour", dict.fromkeys("habl", 0)).values())


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("reject-advance-scheme.txt", "advance scheme"),
        ("reject-first-edition.txt", "1st edition"),
        ("reject-fourth-edition.txt", "4th edition"),
    ],
)
def test_what_is_no_character_is_refused_by_name(name, cause):
    with pytest.raises(Refusal, match=cause):
        read_sheets(sample(name))


@pytest.mark.parametrize("name", READABLE)
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: f"My campaign\n\n{text}",
        lambda text: text.replace(" ", "\xa0"),
        lambda text: text.replace("\t", ";").replace("|", ";"),
        lambda text: text.replace("\t", ",").replace("|", ","),
    ],
    ids=["windows", "empty rows", "title", "no-break spaces", "semicolons", "commas"],
)
def test_a_file_as_people_save_it_reads_the_same(name, saved):
    assert [r.sheet for r in read_sheets(saved(sample(name)))] == [r.sheet for r in read_sheets(sample(name))]


@pytest.mark.parametrize("name", READABLE)
@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_letter_case_changes_no_number(name, case):
    def numbers(text):
        return [(r.sheet.name.lower(), r.sheet.profile, r.sheet.armour, len(r.sheet.skills)) for r in read_sheets(text)]

    assert numbers(case(sample(name))) == numbers(sample(name))


def test_blocks_pasted_one_after_another():
    names = [
        "book-npc-wrapped.txt",
        "bestiary-creature.txt",
        "pdf-one-per-line.txt",
        "three-row-ticks.txt",
        "blog-name-and-abbrev.txt",
    ]
    apart = [read_sheets(sample(name))[0].sheet for name in names]
    for gap in ("", "\n"):
        assert [reading.sheet for reading in read_sheets(gap.join(map(sample, names)))] == apart


def test_careers_race_advances_and_what_was_not_understood():
    (wendel,), (thug,) = read_sheets(sample("three-row-ticks.txt")), read_sheets(sample("book-npc-pl.txt"))
    assert (wendel.sheet.race, wendel.sheet.careers, wendel.sheet.fate) == ("Human", ("Soldier", "Veteran"), 3)
    assert wendel.sheet.advances == {"WS": 15, "BS": 10, "S": 10, "T": 5, "Ag": 10, "WP": 5, "A": 1, "W": 3}
    assert wendel.notes == ("Not read: “(1700 XP)”.",)
    assert wendel.sheet.trappings
    assert (thug.sheet.skills["Intimidate"], "Strike Mighty Blow" in thug.sheet.talents) == (20, True)


LABELS = [stat.value for stat in Stat]
VALUES = ["41", "30", "35", "40", "32", "28", "33", "25", "2", "12", "5", "0"]
PAIRS = list(zip(LABELS, VALUES, strict=True))
PROFILE = " ".join(map(" ".join, PAIRS))


@pytest.mark.parametrize(
    "text",
    [
        "Hans " + " ".join(map("".join, PAIRS)),
        "Hans (" + ", ".join(map(" ".join, PAIRS)) + ")",
        "Name: Hans | " + " | ".join(map(" = ".join, PAIRS)),
        "## Hans\nHe has a 10% chance to be drunk, and a 5 shilling debt.\n"
        + "\n".join(f"- **{k}:** {v}" for k, v in PAIRS),
        "Hans\nHuman Soldier\n" + "\n".join(f"{k}\n{v}" for k, v in reversed(PAIRS)),
        "Hans\n" + "\n".join(map(" - ".join, PAIRS)),
        "Name;Hans\n" + "\n".join(map(";".join, PAIRS)),
        "Hans\n" + "/".join(LABELS) + "\n" + "/".join(VALUES),
        "Name " + " ".join(LABELS) + "\n" + "--- " * 13 + "\nHans " + " ".join(VALUES),
        "Player,XP," + ",".join(LABELS) + ",Name,Skills\nanna,300," + ",".join(VALUES) + ',Hans,"Swim, Row"',
        "Hans\n,Start,Advance,Current\n" + "\n".join(f"{k},{v},0,{v}" for k, v in PAIRS),
        "Hans\n" + " ".join(LABELS) + "\nStarting " + " ".join(VALUES) + "\nCurrent " + " ".join(VALUES),
        "Hans\n<table><tr>"
        + "".join(f"<th>{k}</th>" for k in LABELS)
        + "</tr>\n<tr>"
        + "".join(f"<td>{v}</td>\n" for v in VALUES)
        + "</tr></table>",
        "'''Hans'''\n{| class=wikitable\n! " + " !! ".join(LABELS) + "\n|-\n| " + " || ".join(VALUES) + "\n|}",
        "Hans\n" + "\t".join(LABELS) + "\n" + " ".join(VALUES),
        json.dumps([{"skills": ["Swim"], "name": "Hans", "stats": {k.lower(): {"current": int(v)} for k, v in PAIRS}}]),
        json.dumps({"Hans": dict(PAIRS)}),
        json.dumps({"name": "Hans", **dict(PAIRS), "W": {"value": 7, "max": 12}}),
        "Hans\n" + ", ".join(f"{v} {k}" for k, v in PAIRS),
        "Hans " + " ".join(f"{v} {k}" for k, v in PAIRS),
        "Hans\n" + PROFILE.replace("S 35", "S 35 (3)"),
        "Hans, Watchman, ex-Soldier\nHe has been on the take since he joined\nand knows every last fence by\n"
        + "name.\n"
        + PROFILE,
        "Hans\n,"
        + ",".join(LABELS)
        + "".join(f"\n{stage}," + ",".join(["5"] * 12) for stage in ("Rolled", "Talents"))
        + "\nTotal,"
        + ",".join(VALUES),
    ],
)
def test_other_layouts(text):
    (reading,) = read_sheets(text)
    assert (reading.sheet.name, reading.lacking, reading.assumed) == ("Hans", (), ())
    assert reading.sheet.profile == {label: int(value) for label, value in PAIRS}


@pytest.mark.parametrize(
    "text",
    [
        "Name " + " ".join(LABELS) + "".join(f"\n{name} " + " ".join(VALUES) for name in ("Thug A", "Thug 2")),
        "\tThug A\tThug 2\n" + "\n".join(f"{k}\t{v}\t{v}" for k, v in PAIRS),
        "\n".join(
            ",".join(["Name", *LABELS[part]])
            + "".join(f"\n{name}," + ",".join(VALUES[part]) for name in ("Thug A", "Thug 2"))
            for part in (slice(8), slice(8, None))
        ),
    ],
)
def test_other_tables_of_several(text):
    profile = {label: int(value) for label, value in PAIRS}
    assert [(r.sheet.name, r.sheet.profile) for r in read_sheets(text)] == [("Thug A", profile), ("Thug 2", profile)]


@pytest.mark.parametrize(
    ("name", "old", "new", "lacking"),
    [
        ("key-value-en.txt", "fel:31", "", ("Fel",)),
        ("key-value-en.txt", "bs:46", "bs:", ("BS",)),
        ("key-value-en.txt", "m:5", "m:?", ("M",)),
        ("book-npc-wrapped.txt", "41%", "4l%", ("S",)),
        ("book-npc-wrapped.txt", "41%", "410%", ("S",)),
        ("book-npc-wrapped.txt", "41%", "31 (41)", ("S",)),
        ("spreadsheet-tabs-stars.txt", "38%", "", ("T",)),
        ("spreadsheet-tabs-stars.txt", "Crypt Porter", "", ("name",)),
        ("blog-name-and-abbrev.txt", "(W): 9", "(W): 9?", ("W",)),
    ],
)
def test_a_missing_or_unreadable_value_is_asked_for(name, old, new, lacking):
    (reading,) = read_sheets(sample(name).replace(old, new))
    assert reading.lacking == lacking
    assert fill_in(reading, f"{lacking[0]} 9").lacking == ()


@pytest.mark.parametrize("heading", ["Name: ", ""])
def test_blocks_whose_lists_stand_above_their_profiles(heading):
    people = {"Hans": "Swim", "Greta": "Gossip"}
    text = "\n\n".join(f"{heading}{name}\nSkills: {skill}\n{PROFILE}" for name, skill in people.items())
    assert {reading.sheet.name: ", ".join(reading.sheet.skills) for reading in read_sheets(text)} == people


def test_headings_with_a_word_in_front_and_a_page_number():
    (reading,) = read_sheets(
        f"Hans\nCareer: Veteran\nPrevious Careers: Soldier\n{PROFILE}\nBasic Skills: Swim\n"
        "Advanced Skills: Common Knowledge (the Empire +10%, Kislev), Dodge Blow (+20%)\n"
        "Melee Weapons: Best Craftsmanship Halberd\nRanged Weapons: Pair of Pistols\n112"
    )
    assert reading.sheet.skills == {
        "Swim": 0,
        "Common Knowledge (the Empire)": 10,
        "Common Knowledge (Kislev)": 0,
        "Dodge Blow": 20,
    }
    assert [weapon.name for weapon in reading.sheet.weapons] == ["Halberd", "Pistol", "Pistol"]
    assert (reading.sheet.careers, reading.notes) == (
        ("Soldier", "Veteran"),
        ("Not read: “Best Craftsmanship”, “Pair” and “112”.",),
    )


def test_every_column_of_a_spreadsheet_is_read_or_named():
    header = ["Name", *LABELS, "Head", "Arms", "Body", "Legs", "Weapon 1", "Weapon 2", "XP"]
    (reading,) = read_sheets(",".join(header) + "\n" + ",".join(["Hans", *VALUES, *"1130", "Spear", "Bow", "7"]))
    assert (reading.sheet.armour, len(reading.sheet.weapons)) == (by_zone(1, 1, 3, 0), 2)
    assert reading.notes == ("Not read: XP.",)


@pytest.mark.parametrize(
    "text",
    [
        f"{PROFILE}\nArmour Points: Head 1, Arms 1, Torso 3, Legs 0",
        f"{PROFILE}\nArmour Points: 1 Head, 1 Arms, 3 Body",
        f"{PROFILE}\nArmour: All 1, Body 3, Legs 0",
        json.dumps({**dict(PAIRS), "armour": {"head": 1, "arms": 1, "body": 3, "legs": 0}}),
    ],
)
def test_armour_points_as_people_write_them(text):
    assert read_sheets(text)[0].sheet.armour == by_zone(1, 1, 3, 0)


@pytest.mark.parametrize(
    ("written", "numbers"),
    [
        ("Axe (1d10+SB+2)", "SB+2"),
        ("Sword (1d10+6)", "damage 6"),
        ("Sword (+2 damage)", "SB+2"),
        ("Bow (+4)", "damage 4"),
    ],
)
def test_stated_damage_wins(written, numbers):
    assert read_sheets(f"{PROFILE}\nWeapons: {written}")[0].sheet.weapons[0].numbers == numbers


def test_a_career_from_a_page_of_a_book():
    text = (
        "Eel Warden (Basic)\nWardens patrol the fens and are hated by the\npoachers everywhere\n"
        "WS BS S T\n+5% +10% — —\nCareer Exits: Boatman, Scout, or Smuggler\n34\nChapter III"
    )
    (career,) = read_schemes(text)
    assert [piece[:14] for piece in not_in_schemes(text)] == ["Wardens patrol", "poachers every", "Chapter III"]
    assert (career.name, career.exits) == ("Eel Warden", ("Boatman", "Scout", "Smuggler"))


def test_a_short_row_is_refused_rather_than_shifted():
    with pytest.raises(Refusal, match=r"WS, BS.* 7 values"):
        read_sheets(sample("book-npc-wrapped.txt").replace("41% ", ""))


def test_values_above_their_labels_are_refused_rather_than_shifted():
    rows = [VALUES[:8], LABELS[:8], [*VALUES[8:], *"3400"], [*LABELS[8:], "SB", "TB", "IP", "FP"]]
    with pytest.raises(Refusal, match="no labels above"):
        read_sheets("\n".join(map(" ".join, rows)))


def test_a_bonus_that_disagrees_is_warned_of():
    (reading,) = read_sheets(sample("key-value-pl.txt").replace("s:3", "s:5"))
    assert "SB is given as 5, but S 38 makes it 3." in reading.notes


def test_an_advance_scheme():
    (career,) = read_schemes(sample("reject-advance-scheme.txt"))
    answer = EXPECTED["reject-advance-scheme.txt"]["career"]
    assert {stat.lower(): value for stat, value in career.scheme.items()} == answer["advances"]
    assert [career.name, list(career.entries), list(career.exits)] == [
        answer["name"],
        answer["entries"],
        answer["exits"],
    ]
    with pytest.raises(Refusal, match="no advance scheme: WS"):
        read_schemes(sample("book-npc-wrapped.txt"))


@given(
    st.sampled_from(list(EXPECTED)),
    st.lists(st.tuples(st.integers(0, 700), st.integers(0, 30), st.text('\n\t,;:|()"+-—5 SWaż{', max_size=4))),
)
def test_any_damage_to_a_text_gives_legal_sheets_or_a_refusal(name, edits):
    text, readings = sample(name), []
    for at, cut, inserted in edits:
        text = text[:at] + inserted + text[at + cut :]
    with suppress(Refusal):
        read_schemes(text)
    with suppress(Refusal):
        readings = read_sheets(text)
    assert all(checked(reading.sheet) == reading.sheet for reading in readings)
