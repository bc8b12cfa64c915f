"""Buttons that are pressed after the game has moved on, and fights that lose a character."""

import pytest

from tests.cogs.test_endings import lost, won
from tests.table import refused


async def deleted(table):
    reply = await table.bert.press(await table.bert("character delete"), "Delete")
    assert "Pip is taken out of 1 open fight" in reply.followups[0]


async def erased(table):
    await table.bert.press(await table.bert("erase me"), "Erase for good")


async def moved(table):
    other = table.guild.create_text_channel("other")
    await table.admin("table new", at=other)
    assert "Pip is taken out of 1 open fight" in await table.bert("character use", at=other)


@pytest.mark.parametrize("leave", [deleted, erased, moved])
async def test_the_turn_passes_on_from_a_character_who_is_gone(party, leave):
    await party.gm("encounter add", foes="orc")
    party.dice.load(9, 5, 1)
    await party.gm("encounter initiative")
    assert "Pip's turn" in await party.gm("encounter next")
    await leave(party)
    assert "Round 1: Orc's turn" in await party.gm("encounter next")
    assert "is over" in await party.gm("encounter end")


@pytest.mark.parametrize("ruling", ["Another round", "Fight on blow by blow", "Both sides break off", "The party wins"])
async def test_the_dead_and_the_captured_stay_so_when_the_fight_goes_on(party, ruling):
    await party.admin.create("Kurt")
    party.dice.load(99, 99, 99, 39)
    report = await party.gm("brawl", foes="orc", now=True)
    for choice in ("Kill Pip", "Capture Kurt", ruling):
        await party.gm.pick(report, choice)
    states = await party.states()
    assert [states[name] for name in ("Gerda", "Pip", "Kurt")] == ["standing", "dead", "captured"]
    assert ((await party.sheet("Pip")).dead, "Killed: Pip" in report) == (True, True)


@pytest.mark.parametrize("button", ["Cancel", "Undo"])
async def test_a_brawl_that_is_taken_back_leaves_spent_parries_spent(party, button):
    party.dice.load(5, 1)
    assert "parried" in await party.anna("attack", target="orc")
    before = await party.fighters()
    await party.gm.press(await party.gm("brawl", now=button == "Undo"), button)
    assert (await party.fighters(), before["Orc"].spent) == (before, ("parry",))


async def test_ending_an_encounter_in_its_muster_gives_fortune_back(party):
    muster = await party.gm("brawl", foes="orc")
    party.dice.load(99)
    await party.anna.press((await party.anna.press(muster, "Roll")).followups[0], "Fortune")
    assert "Fortune spent in it is given back" in await party.gm("encounter end")
    assert (await party.sheet("Gerda")).fortune == 2
    refused(await party.bert.press(muster, "Roll"), "cancelled")
    assert "called off" in muster


async def test_fortune_cannot_land_a_blow_in_a_later_round(party):
    party.dice.load(99)
    missed = await party.anna("attack", target="orc")
    await party.gm("encounter next")
    refused(await party.anna.press(missed, "Fortune"), "too late")
    assert (await party.sheet("Gerda")).fortune == 2


async def test_the_dead_do_not_roll_a_party_check(party):
    check = await party.gm("check", what="Ag", character="party")
    await party.gm("character edit", character="Gerda", dead=True)
    refused(await party.anna.press(check, "Roll"), "Gerda is dead")
    await party.gm.press(check, "Roll for the rest")
    assert ("Gerda is dead" in check, "Roll" in check.buttons, len(party.dice.rolled)) == (True, False, 2)


@pytest.mark.parametrize(
    ("command", "options", "faces"),
    [("check", {"what": "Ag"}, (1, 1)), ("cast", {"spell": "20"}, (1, 2)), ("attack", {"target": "orc"}, (99,))],
)
async def test_the_dead_spend_no_fortune(party, command, options, faces):
    await party.anna("character edit", profile="Mag 1")
    party.dice.load(*faces)
    failed = await party.anna(command, **options)
    await party.gm("character edit", character="Gerda", dead=True)
    refused(await party.anna.press(failed, "Fortune"), "Gerda is dead")


@pytest.mark.parametrize(("ruling", "cause"), [("Kill Gerda", "is dead"), ("Capture Gerda", "still stands")])
async def test_a_leader_who_is_killed_or_taken_gives_no_more_commands(party, ruling, cause):
    report = await lost(party)
    party.dice.load(90)
    await party.gm.press(report, "Hold")
    fortune = party.anna.snapshot(report, "Fortune")
    await party.gm.pick(report, ruling)
    assert "Fortune" not in str(report.buttons)
    refused(await fortune(), cause)


async def test_a_leader_who_has_been_removed_does_not_lead(party):
    report = await won(party, "watchman, watch sergeant", 2)
    await party.gm("encounter remove", fighter="watch sergeant")
    assert "Watchman's Command" in await party.gm.press(report, "Hold")


async def test_the_dead_neither_take_prisoners_nor_say_where_they_run(party):
    report = await won(party, "zombie", 1)
    await party.gm("character edit", character="Pip", dead=True)
    refused(await party.bert.press(report, "Kill"), "Only the winners")
    party.dice.load(99, 39)
    report = await party.gm("brawl", foes="orc", now=True)
    await party.gm("character edit", character="Gerda", dead=True)
    refused(await party.anna.press(report, "Where I run"), "Gerda is dead")


@pytest.mark.parametrize(
    ("presser", "label"), [("anna", "Details"), ("anna", "Kill"), ("anna", "Undo"), ("gm", "Capture")]
)
async def test_any_press_brings_a_second_copy_of_a_report_up_to_date(party, presser, label):
    report = await won(party, "zombie", 1)
    copy = await party.anna("last")
    await party.gm.press(report, "Capture")
    reply = await getattr(party, presser).press(copy, label)
    assert (copy.text, copy.buttons, reply.followups[0].private) == (report.text, report.buttons, True)


async def test_a_refused_press_brings_a_second_copy_of_a_check_up_to_date(party):
    check = await party.gm("check", what="Ag", character="party")
    copy = await party.anna("last")
    await party.gm.press(check, "Roll for the rest")
    refused(await party.anna.press(copy, "Roll"), "rolled already")
    assert copy.text == check.text


async def test_forecast_on_a_second_copy_of_a_muster_brings_it_up_to_date(party):
    muster = await party.gm("brawl", foes="orc")
    copy = await party.gm("brawl")
    await party.anna.press(muster, "Roll")
    (forecast,) = (await party.gm.press(copy, "Forecast")).followups
    assert (copy.text, forecast.private, "Forecast" in forecast) == (muster.text, True, True)


async def test_fate_for_an_earlier_death_does_not_bar_cancel(party):
    await party.gm("encounter add", foes="orc")
    (news,) = (await party.gm("encounter edit", fighter="Gerda", state="dead")).followups
    muster = await party.gm("brawl", who="Pip")
    await party.anna.press(news, "Fate: Gerda")
    assert "called off" in await party.gm.press(muster, "Cancel")
