"""People who last beyond their fight."""

import re

import pytest

from tests.dice import AVERAGE
from tests.table import everything, refused


async def taken(table, foe):
    """Gerda beats a foe who is on 5 Wounds, and captures them."""
    await table.gm("encounter add", foes=foe)
    (name,) = await table.fighters()
    await table.gm("encounter edit", fighter=name, wounds=5)
    table.dice.load(50, 99)
    report = await table.gm("brawl", who="Gerda", now=True)
    await table.gm.pick(report, f"Capture {name}")
    await table.gm("brawl", foes="goblin", now=True)
    await table.gm("encounter end")


async def test_a_prisoner_is_questioned_after_the_next_brawl_and_fought_again_with_their_wounds(party):
    await taken(party, "cultist (name Magus Orlo, WP 52)")
    assert "The party's prisoners\nMagus Orlo: hurt" in await party.anna("prisoners")
    assert "against Magus Orlo's Will Power" in await party.anna("oppose", what="Intimidate", against="magus orlo")
    refused(await party.anna("attack", target="Orlo"), "Only the GM")
    muster = await party.gm("brawl", foes="Magus Orlo")
    assert (await party.fighters())["Magus Orlo"].sheet.wounds == 5
    refused(await party.gm("encounter add", foes="Magus Orlo"), "already")
    await party.gm.press(muster, "Cancel")
    assert "At large\nMagus Orlo" in await party.gm.pick(await party.gm("prisoners"), "Magus Orlo", "Free")
    assert "Nobody is held" in await party.gm("prisoners", forget="orlo")


async def test_a_stock_name_is_the_prisoner_for_questions_and_a_fresh_foe_for_a_fight(party):
    await taken(party, "thug (WP 61)")
    assert "(WP 61)" in await party.gm("odds", what="Intimidate", against="thug", character="Gerda")
    muster = await party.gm("brawl", foes="thug")
    assert "The earlier one is “Thug (captured)”" in muster
    assert (await party.fighters())["Thug 2"].health == "unhurt"
    await party.gm.press(muster, "Cancel")
    await party.gm("brawl", foes="Thug (captured)")
    await party.gm("encounter edit", fighter="Thug", state="dead")
    assert "Nobody is held" in await party.anna("prisoners")


async def test_of_those_who_flee_only_one_with_a_name_is_kept(party):
    party.dice.load(50, 99, 99)
    await party.gm("brawl", foes="goblin, thug (name Etelka)", who="Gerda", now=True)
    listed = await party.anna("prisoners")
    assert ("At large\nEtelka" in listed, "Goblin" in listed) == (True, False)


@pytest.fixture
async def arrest(party):
    party.dice.load(99, 99, 35, 35)
    report = await party.gm("brawl", foes="2 watchmen", now=True)
    await party.gm.pick(report, "Capture Pip")
    return report


async def test_a_captured_character_is_a_prisoner_through_other_fights_until_freed(party, arrest):
    other = await party.gm("brawl", foes="goblin")
    assert ("Held prisoner, and so not here: Pip" in other, "Pip" in await party.fighters()) == (True, False)
    refused(await party.bert.press(other, "Join"), "captured")
    assert "Pip (prisoner)" in await party.bert("character show")
    assert "Nobody is held" in await party.gm("prisoners", free="pip")
    assert "Pip" in await party.bert.press(other, "Join")


@pytest.mark.parametrize("later", [False, True])
async def test_a_rescue_is_one_brawl_and_undo_locks_the_door_again(party, arrest, later):
    if later:
        await party.gm("encounter end")
    party.dice.load(50, 99, 99)
    rescue = await party.gm("brawl", now=True)
    assert all(text in rescue for text in ("Watchman 1, Watchman 2", "Freed: Pip"))
    assert "Nobody is held" in await party.anna("prisoners")
    await party.gm.press(rescue, "Undo")
    assert "Characters who are held\nPip\n🗝️ Their captors\nWatchman 1, Watchman 2" in await party.anna("prisoners")


async def test_a_saved_foe_with_a_characters_name_does_not_turn_that_character(party):
    await party.gm("foe save", name="Gerda", profile=AVERAGE)
    refused(await party.gm("attack", character="Pip", target="Gerda"), "Gerda (foe)")
    assert "not the character" in await party.gm("brawl", foes="Gerda")
    sides = {name: fighter.side for name, fighter in (await party.fighters()).items()}
    assert sides == {"Gerda": "party", "Pip": "party", "Gerda 2": "foes"}


async def test_nobody_becomes_a_captor_or_takes_a_disguise_from_a_brawl_that_is_called_off(party, arrest):
    before = (await party.anna("prisoners")).text
    await party.gm("brawl", foes="Watchman 1 (as Beggar), Watchman 2, 2 goblins")
    assert (await party.anna("prisoners")).text == before
    await party.gm.press(await party.gm("last"), "Cancel")
    assert (await party.anna("prisoners")).text == before


async def test_a_rescue_blow_by_blow_frees_with_the_last_blow(party, arrest):
    await party.gm("encounter add", foes="captors")
    await party.gm("encounter edit", fighter="Watchman 1", state="dead")
    await party.gm("encounter edit", fighter="Watchman 2", wounds=0)
    party.dice.load(5, 99, 9, 1)
    assert "Freed: Pip" in await party.anna("attack", target="Watchman 2")
    assert "Freed: Pip" in await party.anna("recap")


async def test_a_named_foe_who_wins_is_at_large_even_if_she_was_a_prisoner(party):
    await taken(party, "thug (name Etelka)")
    party.dice.load(99, 39)
    await party.gm("brawl", foes="Etelka", who="Gerda", now=True)
    assert "At large\nEtelka" in await party.anna("prisoners")


async def test_the_gm_finds_a_disguised_prisoner_by_the_true_name(party):
    await taken(party, "thug (name Orlo, as Beggar)")
    asked = await party.gm("oppose", what="Intimidate", against="Orlo", character="Gerda")
    assert (asked.first.private, "against Beggar's" in asked) == (True, True)
    assert await party.anna.suggest("prisoners", "free") == ["Beggar"]
    freed = await party.gm("prisoners", free="Orlo")
    assert (freed.first.private, "Freed: Beggar" in freed, "Orlo" in freed) == (True, True, False)


async def test_a_boss_who_is_knocked_out_is_there_to_be_questioned(party):
    await party.gm("encounter add", foes="cultist (name Orlo), thug")
    party.dice.load(99)
    await party.anna("attack", target="Orlo")
    for foe in ("Orlo", "Thug"):
        await party.gm("encounter edit", fighter=foe, state="out")
    assert "Still at the table, in /prisoners: Orlo." in await party.gm("encounter end")
    assert "against Orlo's" in await party.anna("oppose", what="Intimidate", against="Orlo")


async def test_a_rescue_that_is_overruled_frees_nobody(party, arrest):
    await party.gm("encounter end")
    party.dice.load(50, 99, 99)
    await party.gm.pick(await party.gm("brawl", foes="captors", now=True), "The foes win")
    assert "Characters who are held\nPip\n🗝️ Their captors" in await party.anna("prisoners")
    assert "Freed" not in await party.anna("recap")


async def test_whoever_waits_to_be_rescued_is_no_casualty_and_the_journal_has_their_release(party, arrest):
    await party.gm("encounter end")
    await party.gm("encounter add", foes="captors")
    assert "Half of" not in await party.gm("encounter initiative")
    party.dice.load(99)
    await party.anna("attack", target="Watchman 1")
    for foe in ("Watchman 1", "Watchman 2"):
        await party.gm("encounter edit", fighter=foe, state="dead")
    events = re.findall("lost to|Captured|beat|Freed", (await party.anna("recap")).text)
    assert events == ["lost to", "Captured", "beat", "Freed"]


async def test_a_rescue_says_which_captors_it_leaves_out_and_needs_someone_free(party, arrest):
    await party.gm("encounter end")
    rescue = await party.gm("brawl", foes="Watchman 1")
    assert "not named here: Watchman 2" in rescue
    await party.gm("encounter end")
    await party.gm("character edit", character="Gerda", dead=True)
    refused(await party.gm("brawl", foes="captors"), "Pip cannot, while held")


async def test_a_rescue_by_a_button_is_told_in_the_report_and_erased_with_its_player(party, arrest):
    await party.gm("encounter end")
    report = await party.gm.pick(await party.gm("brawl"), "The foes surrender")
    assert "Freed: Pip" in report
    await party.gm.pick(report, "The foes win")
    assert "Freed" not in report
    await party.bert.press(await party.bert("erase me"), "Erase for good")
    assert "Pip" not in await everything(party)
