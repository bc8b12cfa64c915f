"""Edit: a reading as plain text, and what an edit of that text changes."""

from dataclasses import replace
from pathlib import Path

import pytest

from bot.importer.doubts import word_doubts
from bot.importer.edited_block import filled_in, with_edits
from bot.importer.plain_block import BlockText, not_read, plain_block, text_to_edit
from bot.importer.sheet.overlay import over
from bot.importer.sheet.sheets import read_sheets
from rules.errors import Refusal
from tests.dice import AVERAGE

SAMPLES = sorted(path for path in (Path(__file__).parents[1] / "statblocks").iterdir() if path.is_file())


def read(lists=""):
    return read_sheets(f"Otto\n{AVERAGE}\n{lists}")[0]


def edited(reading, *swaps, beneath=None, shown=None):
    shown = shown or reading
    text = plain_block(shown)
    for old, new in zip(swaps[::2], swaps[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return with_edits(
        reading, shown, text_to_edit(shown), BlockText(text, not_read(shown) if beneath is None else beneath)
    )


def sample_readings():
    for path in SAMPLES:
        try:
            yield from read_sheets(path.read_text(encoding="utf-8-sig"))
        except (Refusal, UnicodeDecodeError):
            continue


def test_every_sample_reads_back_from_its_plain_block_and_an_edit_of_nothing_changes_nothing():
    readings = [reading for reading in sample_readings() if not reading.lacking]
    assert len(readings) > 10
    for reading in readings:
        assert edited(reading).sheet == reading.sheet
        assert filled_in(BlockText(plain_block(reading))).sheet == reading.sheet


def test_a_name_and_notes_stay_text():
    sheet = edited(read(), "Name: Otto", "Name: Hans, Human Soldier", "Notes:", "Notes: Skills: none. WS 99").sheet
    assert (sheet.name, sheet.notes, sheet.careers) == ("Hans, Human Soldier", "Skills: none. WS 99", ())
    assert sheet.profile == read().sheet.profile


def test_a_line_beneath_is_read_once_it_is_mended_and_named_until_it_is_deleted():
    reading = read("Skills: Swim +30\n\nMutations: Horns")
    assert not_read(reading) == "Skills: Swim +30\nMutations: Horns"
    mended = edited(reading, beneath="Skills: Swim +20\nMutations: Horns")
    assert (mended.sheet.skills, not_read(mended)) == ({"Swim": 20}, "Mutations: Horns")
    assert edited(mended, beneath="").doubts == ()


def test_points_follow_the_pieces_unless_they_are_edited_too():
    reading = read("Armour Points: head 0, arms 0, body 1, legs 0")
    assert edited(reading, "Armour:", "Armour: Helmet").sheet.armour == {**reading.sheet.armour, "head": 2}
    assert edited(reading, "Armour:", "Armour: Helmet", "head 0", "head 1").sheet.armour["head"] == 1


def test_a_weapon_that_is_added_to_the_trappings_stays_there():
    sheet = edited(read(), "Trappings:", "Trappings: Spear").sheet
    assert (sheet.weapons, sheet.trappings) == ((), {"Spear": 1})


def test_over_a_stored_sheet_only_what_was_edited_is_taken():
    old = replace(read("M 5\nTalents: Luck\nSkills: Swim").sheet, wounds=3)
    reading = read()
    laid = over(edited(reading, "Skills: Swim", "Skills:", shown=over(reading, old)), old).sheet
    assert laid == replace(old, skills={})


@pytest.mark.parametrize("where", ["block", "beneath"])
def test_a_fate_that_could_be_two_numbers_must_be_given(where):
    reading = read("Fate 2/3")
    assert reading.lacking == edited(reading).lacking == ("Fate",)
    given = edited(reading, "Fate ?", "Fate 3") if where == "block" else edited(reading, beneath="Fate: 3")
    assert (given.lacking, given.sheet.fate, given.sheet.fortune) == ((), 3, 3)


def test_wounds_left_over_a_stored_sheet_are_named():
    reading = read_sheets("Otto\nWS 30 BS 30 S 30 T 30 Ag 30 Int 30 WP 30 Fel 30\nWounds: 5 of 13")[0]
    laid = over(reading, replace(reading.sheet, wounds=13))
    assert laid.sheet.wounds == 13
    assert "Wounds left 13, not the text's 5" in word_doubts(laid.doubts)[-1]


def test_a_piece_that_is_mended_beneath_is_worn():
    reading = read("Armour: leather jack, mail shrt")
    assert edited(reading, beneath=not_read(reading).replace("shrt", "shirt")).sheet.armour["body"] == 3


def test_lines_after_the_notes_are_read():
    sheet = edited(read(), "Notes:", "Notes: Tall\nWounds left: 5\nArmor: mail shirt\nGear: rope").sheet
    assert (sheet.notes, sheet.wounds, sheet.worn, sheet.trappings) == ("Tall", 5, ("Mail Shirt",), {"rope": 1})


def test_under_another_name_it_keeps_what_the_stored_sheet_showed():
    old = read("Fate 2\nSkills: Swim\nMoney: 3 gc").sheet
    assert edited(read(), "Otto", "Pia", shown=over(read(), old)).sheet == replace(old, name="Pia")


def test_luck_brings_its_fortune_and_a_deleted_fate_is_none():
    assert edited(read("Fate 2"), "Talents:", "Talents: Luck").sheet.fortune == 3
    assert edited(read("Fate 2"), "Fate 2, ", "").sheet.fate == 0


def test_an_entry_that_does_not_read_back_stays_while_its_list_is_edited():
    reading = read()
    reading = replace(reading, sheet=replace(reading.sheet, skills={"Sing and Dance": 0, "Row": 0}))
    assert edited(reading, "Row", "Swim").sheet.skills == {"Sing and Dance": 0, "Swim": 0}


@pytest.mark.parametrize("profile", ["", "WS BS S T Ag Int WP Fel\n1 2 3\n"])
def test_a_filled_in_block_takes_the_pastes_lists_and_names_its_other_lines(profile):
    block = plain_block(read())
    reading = filled_in(BlockText(block, f"A grumpy smith\n{profile}Skills: Swim\nTalents: Luck"))
    sheet = reading.sheet
    assert (sheet.name, sheet.skills, sheet.fortune, sheet.trappings) == ("Otto", {"Swim": 0}, 1, {})
    assert "grumpy smith" in not_read(reading)


def test_the_blocks_defaults_give_way_to_the_pastes_values():
    sheet = filled_in(BlockText(plain_block(read()), "Otto\nFate: 3\nMovement: 5")).sheet
    assert (sheet.name, sheet.fate, sheet.profile["M"]) == ("Otto", 3, 5)


@pytest.mark.parametrize("line", ["Fate Points: 2 of 3", "Fate 2 (3)"])
def test_fate_with_two_numbers_in_other_forms(line):
    assert read(line).lacking == ("Fate",)


def test_fate_and_fortune_in_one_box():
    sheet = read("Fate/Fortune: 3/2").sheet
    assert (sheet.fate, sheet.fortune) == (3, 2)
