"""Polish names."""

import unicodedata
from dataclasses import replace

import pytest

from rules import data
from rules.book.armour import PIECES
from rules.book.careers import CAREERS
from rules.book.profile import LABELS, STATS, Stat, read_values
from rules.book.skills import OTHER_NAMES, SKILLS, TALENTS, read_skill, read_talent, skill_named
from rules.book.talents import TalentEffect
from rules.book.typed_armour import piece_named
from rules.book.weapons import WEAPONS, Kind, Weapon, read_weapon
from rules.character import experience
from rules.character.editing import RACES, Typed, edit, new_sheet
from rules.character.editing_lists import edit_armour
from rules.character.sheet import Sheet
from rules.character.spells import armament
from rules.character.wares import WARES
from rules.checks import rating, typed_tests
from rules.combat.shooting import reload_time
from rules.errors import Refusal
from rules.text.names import Index, fold
from rules.text.polish import POLISH
from tests.dice import AVERAGE

PLAIN = new_sheet("Zbyszek", read_values(AVERAGE))
ROWS = data.rows("polish") + [row for row in data.rows("polish_everyday") if row["kind"] == "weapon"]


def without_polish_letters(text):
    return unicodedata.normalize("NFKD", text.lower().replace("ł", "l")).encode("ascii", "ignore").decode()


@pytest.mark.parametrize("spell", [str, str.upper, without_polish_letters])
def test_every_row_finds_its_english_name(spell):
    for row in ROWS:
        typed, english = spell(row["polish"]), row["english"]
        match row["kind"]:
            case "characteristic" | "abbreviation":
                label = Stat.S if row["polish"] == "S" else LABELS[fold(english)]
                assert read_values(f"{typed} 3") == {label: 3}
                if isinstance(label, Stat):
                    assert STATS.exact(typed) is label
            case "race":
                assert RACES.exact(typed)["name"] == english
            case "career":
                assert CAREERS.exact(typed).name == english
            case "weapon":
                assert read_weapon(typed) == WEAPONS[english]
            case "armour":
                assert (piece_named(typed), *edit_armour(Sheet("Otto"), typed).worn) == (english, english)
            case _ if skill_named(english):
                assert read_skill(f"{typed} +10") == {english: 10}
                assert typed_tests.find_testable(typed, None).name == english
                assert typed_tests.find_testable(typed, replace(PLAIN, skills={english: 0})).name == english
            case _:
                assert read_talent(typed) == [english]
                assert experience.talent_named(typed) == english


@pytest.mark.parametrize(
    "index",
    [
        STATS,
        SKILLS,
        TALENTS,
        WEAPONS,
        PIECES,
        CAREERS,
        RACES,
        WARES,
        typed_tests.testable(None),
        experience.buyable(PLAIN),
    ],
)
def test_english_finds_and_suggests_what_it_did(index):
    english = Index("", index)
    names = [*(name for name, _ in index), *(row["polish"] for row in ROWS)]
    for typed in {name[:length] for name in names for length in (1, 2, 3, 4, 6, 60)}:
        if found := english.get(typed):
            assert index.get(typed) is found
            assert index.exact(typed) in (None, found)
        if any(fold(typed) in fold(name) for name, _ in english):
            assert index.suggest(typed) == english.suggest(typed)


def test_no_everyday_english_name_is_also_polish():
    assert not [name for name, _ in OTHER_NAMES if POLISH.whole(name)]


@pytest.mark.parametrize(
    ("typed", "english"),
    [("S", "S"), ("K", "S"), ("siła", "S"), ("siła woli", "WP"), ("sw", "Swim"), ("spostrz", "Perception")],
)
def test_what_a_check_tests(typed, english):
    found = typed_tests.find_testable(typed, PLAIN)
    assert (found if isinstance(found, Stat) else found.name) == english


def test_part_of_a_name_lists_english_candidates():
    with pytest.raises(Refusal, match="could be Secret Language or Secret Signs"):
        typed_tests.find_testable("sekretn", PLAIN)


def test_s_is_the_bonus_only_beside_k():
    assert read_values("WW 40 S 35") == {Stat.WS: 40, Stat.S: 35}
    assert read_values("K 35 Odp 41 S 3 Wt 4") == {Stat.S: 35, Stat.T: 41, "SB": 3, "TB": 4}


def test_specialities_and_labels():
    assert read_skill("wiedza (Imperium +10, Arabia)") == {
        "Common Knowledge (the Empire)": 10,
        "Common Knowledge (Arabia)": 0,
    }
    assert read_talent("broń specjalna (palna, Flail)") == [
        "Specialist Weapon Group (Gunpowder)",
        "Specialist Weapon Group (Flail)",
    ]
    assert read_weapon("broń jednoręczna (topór)") == replace(WEAPONS["Hand Weapon"], name="Hand Weapon (topór)")
    assert edit_armour(Sheet("Otto"), "skórzana kurta i czepiec kolczy").worn == ("Leather Jack", "Mail Coif")


OLD = replace(
    PLAIN,
    skills={"unik": 10, "Common Knowledge (Imperium)": 0},
    talents=("silny cios", "magia prosta (tajemna)"),
    weapons=tuple(Weapon(name, Kind.UNKNOWN) for name in ("miecz", "broń jednoręczna (topór)", "kusza")),
)


def test_what_earlier_releases_stored_counts():
    assert OLD.knows("Dodge Blow")
    for typed, training in (("unik", 2), ("dodge", 2), ("wiedza", 1), ("Common Knowledge (Empire)", 1)):
        assert rating.rate(OLD, typed_tests.find_testable(typed, OLD)).training == training
    assert OLD.bonus(TalentEffect.DAMAGE, "melee") == 1
    sword, axe, crossbow, *spells = armament(OLD)
    assert (sword.kind, axe.kind, reload_time(OLD, crossbow)) == (Kind.MELEE, Kind.MELEE, 2)
    assert spells


def test_what_earlier_releases_stored_is_not_had_twice():
    assert experience.choose("Dodge Blow", OLD, None).amount == 20
    with pytest.raises(Refusal, match="already has"):
        experience.choose("Strike Mighty Blow", OLD, None)
    sheet, _ = edit(OLD, Typed(skills="+Dodge Blow, -wiedza", talents="-silny cios"))
    assert (sheet.skills, sheet.talents) == ({"Dodge Blow": 10}, ("Petty Magic (Arcane)",))
