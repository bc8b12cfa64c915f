"""Each fighter has one fate, which the report, /encounter show, /prisoners and /recap all read."""

import pytest

from tests.table import refused


@pytest.fixture
async def report(party):
    """Two watchmen have surrendered, and the first is captured."""
    report = await party.gm.pick(await party.gm("brawl", foes="2 watchmen"), "The foes surrender")
    await party.gm.pick(report, "Capture Watchman 1", "One by one")
    return report


async def test_one_who_was_captured_and_freed_has_not_fled(party, report):
    await party.gm("prisoners", free="Watchman 1")
    assert "Taken, and freed since: Watchman 1" in await party.anna("last")
    await party.gm.press(report, "Capture")
    assert "Taken, and freed since: Watchman 1\n⛓️ Captured: Watchman 2" in report
    assert "Who flees" not in report
    assert "Watchman 1: freed" in await party.anna("encounter show")
    assert "Watchman 1" not in await party.anna("prisoners")
    recap = await party.anna("recap")
    assert "Watchman ×2: 2 captured" in recap
    assert "Freed: Watchman 1" in recap


async def test_one_who_is_freed_cannot_be_killed_from_the_report(party, report):
    kill = party.gm.snapshot(report, "Kill Watchman 1")
    await party.gm("prisoners", free="Watchman 1")
    refused(await kill(), "freed since")
    assert "Kill Watchman 1" not in report.options


async def test_one_who_is_freed_while_at_the_winners_mercy_cannot_be_killed(party):
    report = await party.gm.pick(await party.gm("brawl", foes="thug (name Etelka)"), "The foes surrender")
    await party.gm("prisoners", free="Etelka")
    refused(await party.anna.press(report, "Kill"), "decided already")
    assert "At large\nEtelka" in await party.anna("prisoners")
    assert "died" not in await party.anna("recap")


@pytest.mark.parametrize("by", ["prisoners", "encounter edit"])
async def test_undo_of_a_capture_takes_its_release_out_of_the_journal(party, report, by):
    options = {"free": "Watchman 1"} if by == "prisoners" else {"fighter": "Watchman 1", "state": "standing"}
    await party.gm(by, **options)
    await party.gm.press(report, "Undo")
    assert set((await party.states()).values()) == {"standing"}
    assert "Nothing has happened yet" in await party.anna("recap")


async def test_undo_of_a_characters_capture_takes_their_release_back_too(party):
    report = await party.gm.pick(await party.gm("brawl", foes="watchman"), "The party surrenders")
    await party.gm.press(report, "Capture")
    await party.gm("prisoners", free="Pip")
    await party.gm.press(report, "Undo")
    assert set((await party.states()).values()) == {"standing"}
    assert "Nothing has happened yet" in await party.anna("recap")


@pytest.mark.parametrize("then", ["a new muster", "another round", "the end"])
async def test_a_release_stands_when_something_else_is_taken_back(party, report, then):
    if then == "the end":
        later, button = await party.gm("encounter end"), "Undo"
    elif then == "another round":
        later, button = (await party.gm.pick(report, "Another round")).followups[0], "Cancel"
    else:
        later, button = await party.gm("brawl", foes="orc"), "Cancel"
    await party.gm("prisoners", free="Watchman 1")
    await party.gm.press(later, button)
    assert (await party.states())["Watchman 1"] == "freed"
    assert "Nobody is held" in await party.anna("prisoners")
    assert "Freed: Watchman 1" in await party.anna("recap")


async def test_a_fight_that_is_closed_is_recapped_with_its_dead(party):
    await party.gm("encounter add", foes="3 goblins (W 1)")
    party.dice.load(5, 9, 1)
    await party.anna("attack", target="Goblin 1")
    await party.gm("encounter end")
    assert "A fight with Goblin ×3, undecided: 1 dead" in await party.anna("recap")


async def test_a_captive_who_breaks_loose_in_another_channel_is_free_in_this_one(party):
    report = await party.gm.pick(await party.gm("brawl", foes="watchman"), "The party surrenders")
    await party.gm.press(report, "Capture")
    muster = await party.gm("brawl", at=await party.thread(), foes="orc", who="Pip")
    assert "Taken, and freed since: Pip" in await party.anna("last")
    await party.gm.press(muster, "Cancel")
    assert (await party.states())["Pip"] == "captured"


async def test_a_runner_whom_the_gm_stands_up_again_no_longer_flees_in_the_report(party):
    await party.gm.pick(await party.gm("brawl", foes="goblin, orc"), "The foes run")
    await party.gm("encounter edit", fighter="Goblin", state="standing")
    report = await party.anna("last")
    assert "🏃 Orc (M 4)" in report
    assert "Capture or kill: Goblin" in report


async def test_a_captive_who_fights_in_another_channel_cannot_be_killed_from_the_old_report(party):
    report = await party.gm.pick(await party.gm("brawl", foes="thug (name Etelka), orc"), "The foes surrender")
    await party.gm.press(report, "Capture")
    thread = await party.thread()
    await party.gm("encounter add", at=thread, foes="Etelka")
    refused(await party.gm.pick(report, "Kill Etelka"), "Etelka has gone on to another fight")
    await party.gm("encounter edit", at=thread, fighter="Etelka", state="dead")
    assert "Etelka" not in await party.anna("prisoners")


async def test_a_party_that_is_taken_off_the_roster_has_not_lost(party):
    await party.bert("attack", target="orc")
    await party.gm("encounter remove", fighter="Pip")
    assert "A fight with Orc" in await party.anna("recap")


async def test_one_who_was_forgotten_and_has_died_since_is_not_brought_back(party):
    await party.gm.press(
        await party.gm.pick(await party.gm("brawl", foes="thug (name Etelka)"), "The foes surrender"), "Capture"
    )
    forgotten = await party.gm("prisoners", forget="Etelka")
    await party.gm("encounter edit", fighter="Etelka", state="dead")
    refused(await party.gm.press(forgotten, "Undo"), "What has become of Etelka")


async def test_one_who_is_taken_off_the_roster_keeps_their_fate(party, report):
    removed = await party.gm("encounter remove", fighter="Watchman 1")
    assert "Watchman ×2: 1 captured" in await party.anna("recap")
    refused(await party.gm.press(report, "Undo"), "The removal of Watchman 1")
    await party.gm.press(removed, "Undo")
    await party.gm.press(report, "Undo")
    assert "Watchman" not in await party.anna("prisoners")


async def test_a_captive_who_came_during_a_muster_is_still_one_prisoner_after_cancel(party):
    await party.gm.pick(await party.gm("brawl", foes="orc"), "The foes run")
    muster = await party.gm("brawl", foes="goblin")
    await party.gm("encounter add", foes="thug (name Etelka)")
    await party.gm("encounter edit", fighter="Etelka", state="captured")
    await party.gm.press(muster, "Cancel")
    await party.gm("prisoners", free="Etelka")
    assert (await party.states())["Etelka"] == "freed"


async def test_undo_holds_again_a_prisoner_who_was_called_to_a_brawl_and_captured_in_it(party):
    report = await party.gm.pick(await party.gm("brawl", foes="watchman"), "The party surrenders")
    await party.gm.press(report, "Capture")
    party.dice.load(99, 5, 1, 1, 1)
    report = await party.gm("brawl", at=await party.thread(), foes="orc", who="Gerda", now=True)
    await party.gm.pick(report, "Capture Gerda")
    await party.gm.press(report, "Undo")
    assert (await party.sheet("Gerda")).prisoner
