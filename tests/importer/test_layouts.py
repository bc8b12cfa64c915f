"""Layouts that real sheets and tools use, and the rule that no piece of a text is dropped in silence."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.importer.sheet.sheets import read_sheets
from rules.book.armour import by_zone
from rules.book.profile import Stat
from rules.errors import Refusal
from tests.importer.test_statblocks import PROFILE, READABLE, SAMPLES, sample

EXPECTED = json.loads((SAMPLES / "layouts/expected.json").read_text(encoding="utf-8"))
TEXTS = [name for name in (*READABLE, *(f"layouts/{name}" for name in EXPECTED)) if not name.endswith(".json")]


def read(name):
    return read_sheets(sample(f"layouts/{name}"))


@pytest.mark.parametrize("name", EXPECTED)
def test_each_layout_gives_its_answer(name):
    for reading, answer in zip(read(name), EXPECTED[name].get("characters", [EXPECTED[name]]), strict=True):
        sheet = reading.sheet
        assert (reading.lacking, sheet.profile) == ((), {stat: answer[stat.lower()] for stat in Stat})
        found = {"name": sheet.name, "race": sheet.race, "careers": list(sheet.careers), "fate": sheet.fate}
        found |= {"skills": sheet.skills, "talents": [re.sub(r" \((\+1|See).*", "", name) for name in sheet.talents]}
        found["weapons"] = [re.sub(r" \(top.*", "", weapon.name) for weapon in sheet.weapons]
        assert {part: found[part] for part in found if part in answer} == {p: answer[p] for p in found if p in answer}
        assert sheet.armour == by_zone(*answer.get("armour", dict.fromkeys("habl", 0)).values())


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("armour-class-only.txt", "“Medium Armour” names no piece, so it counts as 3 on every location."),
        ("armour-wording.txt", "Not read: “Good Craftsmanship”."),
        ("csv-extra-row.csv", "Not read: “Total,74,75,65,76,77,63,64,65,3,24,9,0”."),
        ("near-names.txt", "Read “Intimidation” as Intimidate, “Navigate” as Navigation and “Street Fighter” as"),
        ("subtitle-under-name.txt", "Not read: “Male” and “Born in Nuln”."),
        ("template-beside-block.txt", "Left out, having only plus values, as a template or a career has: “Moon Curse”"),
        ("value-with-remark.txt", "Not read: “+3 to damage” and “+3 to soak”."),
    ],
)
def test_what_was_left_out_or_taken_for_something_else_is_said(name, said):
    (note,) = (note for reading in read(name) for note in reading.notes)
    assert note.startswith(said)


@pytest.mark.parametrize("name", ["french.txt", "gear-after-profile.txt", "rows-with-blanks.txt", "polish-lists.txt"])
def test_a_text_that_is_read_whole_has_no_warning(name):
    assert read(name)[0].notes == ()


def test_wounds_and_fortune_that_are_left_and_a_trait_after_the_profile():
    assert read("wounds-left.txt")[0].sheet.wounds == 7
    assert read("polish-fortune.txt")[0].sheet.fortune == 1
    assert read("gear-after-profile.txt")[0].traits == ("major",)
    assert read_sheets(f"Wolf: {PROFILE}, fangs, 2 daggers")[0].sheet.weapons[0].numbers == "SB, Natural"


@pytest.mark.parametrize(
    ("above", "name", "careers"),
    [
        ("Odo Brennholz\nCaptain of the Watch", "Odo Brennholz", ()),
        ("Chapter Three\nOdo Brennholz\nthe Butcher of Nuln", "Odo Brennholz", ()),
        ("Odo Brennholz\nFemale Dwarf Soldier → Veteran\nKarak Norn", "Odo Brennholz", ("Soldier", "Veteran")),
        ("The Black Knight", "The Black Knight", ()),
        ("Odo of Nuln\nBorn in Altdorf", "Odo of Nuln", ()),
    ],
)
def test_the_name_is_not_what_stands_under_it(above, name, careers):
    sheet = read_sheets(f"{above}\n{PROFILE}")[0].sheet
    assert (sheet.name, sheet.careers) == (name, careers)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Hans\nKG BF ST WI GE IN WK CH\n41 30 35 40 32 28 33 25", "in German"),
        ("Juan: HA 41 HP 30 F 35 R 40 Ag 32 I 28 V 33 Em 25", "in Spanish"),
        ("Иван\nББ ДБ С В Лов Инт СВ Общ\n41 30 35 40 32 28 33 25", "another language"),
    ],
)
def test_a_profile_in_another_language_is_refused_as_that(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_sheets(text)


def test_a_stray_word_in_the_caption_of_a_stage_is_named():
    (reading,) = read_sheets(sample("layouts/rows-with-blanks.txt").replace("rolled 1", "rolled Zwoggle 1"))
    assert "Zwoggle" in repr(reading.notes)


@settings(max_examples=600)
@given(st.sampled_from(TEXTS), st.integers(0, 10_000), st.sampled_from(["{} ", "({}) ", "{}, ", "\n{}\n", "{} 7 "]))
def test_a_word_put_anywhere_is_used_or_named(name, place, form):
    text = sample(name) + "\n"
    gaps = [0, *(gap.end() for gap in re.finditer(r"[\s,]", text))]
    at = gaps[place % len(gaps)]
    try:
        readings = read_sheets(text[:at] + form.format("Zwoggle") + text[at:])
    except Refusal:
        return
    told = repr([(reading.sheet, reading.notes) for reading in readings]).lower()
    # A whole section, or a whole block, can be named by its heading.
    by_heading = any(heading in told for heading in ("special rules", "zasady specjalne", "plus values"))
    assert "zwoggle" in told or by_heading
