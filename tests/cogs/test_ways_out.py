"""Other ways out of a muster, and fist fights."""

import asyncio
import re

import pytest

from bot.game.brawl import ways_out
from rules.errors import Refusal
from tests.table import at_once, everything, refused


async def test_play_it_out_gives_the_report_the_rounds_and_one_undo(party):
    muster = await party.gm("brawl", foes="3 goblins, orc")
    before = await party.fighters()
    report = await party.gm.pick(muster, "Play it out")
    rounds = int(re.search(r"Played out by the book.* after (\d+) round", report.text)[1])
    assert "Net degrees" not in report
    after = await party.fighters()
    hurt = [name for name in before if after[name].sheet.wounds < before[name].sheet.wounds]
    assert hurt
    assert all(name in report.text.partition("Casualties")[2] for name in hurt)
    await party.restart()
    details = await party.anna.press(report, "Details")
    assert (details.private, f"Round {rounds}\n" in details, f"Round {rounds + 1}\n" in details) == (True, True, False)
    assert not re.search(r"(Goblin \d|Orc), Hand Weapon \d+ vs", details.text)
    await party.gm.press(report, "Undo")
    assert await party.fighters() == before


async def test_play_it_out_goes_on_from_a_turn_card_and_counts_those_who_are_down(party):
    await party.gm("encounter add", foes="4 goblins (Ag 90, W 1, WS 1)")
    await party.gm("encounter edit", fighter="Goblin 4", state="dead")
    card = await party.gm("encounter initiative")
    before = await party.fighters()
    report = await party.gm.press(card, "Play it out")
    assert "The party wins" in report
    assert sorted((await party.states()).values()) == ["dead"] * 2 + ["fled"] * 2 + ["standing"] * 2
    undone = await party.gm.press(report, "Undo")
    assert (await party.fighters(), "Foes act" in undone.followups[0].buttons) == (before, True)


async def test_the_surprised_lose_the_first_round_and_a_crossbow_is_reloaded(party):
    await party.bert("character edit", weapons="crossbow", profile="W 60")
    muster = await party.gm("brawl", foes="orc (W 30)", who="Pip")
    assert "Surprised (1 round)" in await party.gm("condition", name="surprised", character="Orc")
    details = await party.gm.press(await party.gm.pick(muster, "Play it out"), "Details")
    first, second = re.split(r"Round \d+\n", details.text)[1:3]
    assert ("Orc is Surprised" in first, "Pip, Crossbow" in first) == (True, True)
    assert ("Orc, Hand Weapon" in second, "Pip reloads" in second) == (True, True)


async def test_a_fight_that_neither_side_can_win_stops_and_says_so(party):
    report = await party.gm.pick(await party.gm("brawl", foes="ghost", who="ghost"), "Play it out")
    assert "Both sides break off\nNeither side can win" in report
    assert "after 1 round" in report


async def test_a_fight_too_long_to_finish_stops_and_says_so(party):
    giant = "troll (W 500, T 99, WS 5, A 1)"
    muster = await party.gm("brawl", foes=giant, who=giant)
    assert "Neither side can win: after 200 rounds" in await party.gm.pick(muster, "Play it out")


async def test_two_presses_play_it_out_once(party):
    press = party.gm.snapshot(await party.gm("brawl", foes="2 thugs"), "Play it out")
    replies = await at_once(press, press)
    refusals = [each for reply in replies for each in (reply, *reply.followups) if each.text.startswith("⚠")]
    assert len(refusals) == 1


async def test_other_commands_are_served_while_a_fight_is_played_out_and_a_change_voids_it(party):
    muster = await party.gm("brawl", foes="40 orcs", who="party, 40 orcs")
    id = int(muster.controls[0]["custom_id"].rpartition(":")[2])
    begun, roll = asyncio.Event(), party.dice.randint
    party.dice.randint = lambda *die: begun.set() or roll(*die)
    playing = asyncio.create_task(ways_out.play_out_muster(party.call(), id))
    await begun.wait()
    await party.gm("encounter edit", fighter="Gerda", wounds=3)
    with pytest.raises(Refusal, match="changed while"):
        await playing
    assert set((await party.states()).values()) == {"standing"}


async def test_the_party_runs_with_no_blows_and_gets_its_fortune_back(party):
    muster = await party.gm("brawl", foes="2 watchmen")
    party.dice.load(99, 98)
    await party.anna.press((await party.anna.press(muster, "Roll")).followups[0], "Fortune")
    report = await party.gm.pick(muster, "The party runs")
    assert "The party runs\nWho flees\n🏃 Pip (M 5); Gerda (M 4)" in report
    assert "Given back the Fortune point spent on that roll: Gerda" in report.followups[0]
    assert (report.buttons, len(party.dice.rolled)) == (["Pursue", "Hide", "Where I run", "Undo"], 2)
    assert (await party.sheet("Gerda")).fortune == 2
    party.dice.load(1, 1, 6, 6)
    assert "Gerda is caught by Watchman 1" in await party.gm.press(report, "Pursue")
    await party.gm.press(report, "Undo")
    assert (set((await party.states()).values()), (await party.sheet("Gerda")).fortune) == ({"standing"}, 2)


async def test_foes_who_cannot_flee_stay_when_the_foes_run(party):
    report = await party.gm.pick(await party.gm("brawl", foes="necromancer, zombie"), "The foes run")
    assert ("🏃 Necromancer" in report, "Capture or kill: Zombie" in report) == (True, True)


@pytest.mark.parametrize(
    ("way", "losers"), [("The party surrenders", "Gerda, Pip"), ("The foes surrender", "Thug 1, Thug 2")]
)
async def test_a_surrender_goes_straight_to_capture_or_kill(party, way, losers):
    report = await party.gm.pick(await party.gm("brawl", foes="2 thugs"), way)
    assert f"{way}\nWho stays\n❓ Capture or kill: {losers}" in report
    assert (report.buttons, party.dice.rolled) == (["Capture", "Kill", "Undo"], [])
    await party.gm.press(report, "Capture")
    assert losers.split(", ")[0] in await party.anna("prisoners")


@pytest.mark.parametrize("way", ["Play it out", "The foes run"])
async def test_there_is_no_way_out_of_a_muster_with_an_empty_side(party, way):
    muster = await party.gm("brawl", foes="orc", who="Gerda")
    await party.anna.press(muster, "Sit out")
    refused(await party.gm.pick(muster, way), "Nobody is standing on the side of the party")


async def test_erasure_takes_a_character_out_of_a_fight_that_was_played_out(party):
    await party.gm("condition", name="Afraid", character="Gerda")
    report = await party.gm.pick(await party.gm("brawl", foes="3 orcs"), "Play it out")
    await party.anna.press(await party.anna("erase me"), "Erase for good")
    assert "Gerda" not in await everything(party)
    assert "Pip" in (await party.gm.press(report, "Details")).followups[0]


async def test_in_a_fist_fight_nobody_dies_or_is_marked_and_weapons_come_back(party):
    await party.anna("character wounds", change=-12)
    before = await party.sheet("Gerda")
    # Each hits once for 9, and rolls the worst critical there is.
    party.dice.load(40, 25, 9, 1, 9, 1)
    report = await party.gm("brawl", foes="orc (W 1, T 10, armour 0)", who="Gerda", fists=True, now=True)
    assert ("Gerda, Unarmed" in report, "Orc, Unarmed" in report, "critical" in report) == (True, True, False)
    assert (await party.states(), await party.sheet("Gerda")) == ({"Gerda": "out", "Orc": "out"}, before)
    assert [weapon.name for weapon in (await party.fighters())["Orc"].sheet.weapons] == ["Hand Weapon", "Shield"]
    assert "/brawl fists: True" in await party.gm.press(report, "Undo")


async def test_a_fist_fight_stays_one_through_another_round_and_play_it_out(party):
    party.dice.load(50, 40, 99)
    report = await party.gm("brawl", foes="cult magus (capture_kills)", fists=True, now=True)
    await party.gm.pick(report, "Nobody can flee")
    assert [control for control in (*report.buttons, *report.options) if "Kill" in control] == []
    (muster,) = (await party.gm.pick(report, "Another round")).followups
    assert "Fist fight, round 2" in muster
    await party.gm.pick(muster, "Play it out")
    assert not re.search("Sword|Bow|Burning Blood|Dagger", (await party.gm.press(muster, "Details")).text)
    await party.gm.press(muster, "Capture")
    fighters = (await party.fighters()).values()
    assert [f.name for f in fighters if f.state == "dead" or f.sheet.criticals or f.fists] == []
    assert "Gerda, Sword" in await party.gm("brawl", foes="thug", who="Gerda")


async def test_fists_cannot_be_added_to_a_brawl_that_waits(party):
    await party.gm("brawl", foes="thug")
    refused(await party.gm("brawl", fists=True, now=True), "Cancel it first")


@pytest.mark.parametrize("how", ["attack", "muster"])
async def test_unarmed_ends_with_the_fight_in_which_it_was_picked(party, how):
    await party.anna("character edit", weapons="dagger, halberd")
    await party.anna("attack", target="troll", weapon="halberd")
    if how == "attack":
        await party.anna("attack", target="troll", weapon="unarmed")
    muster = await party.gm("brawl")
    if how == "muster":
        await party.anna.pick((await party.anna.press(muster, "Weapon")).followups[0], "Unarmed")
    assert "Gerda, Unarmed" in await party.gm("brawl")
    await party.gm.pick(muster, "The foes run")
    assert "Gerda, Halberd" in await party.gm("brawl", foes="thug")


async def test_details_of_a_long_fight_go_on_in_a_file(party):
    giant = "troll (W 500, T 99, WS 5, A 1)"
    report = await party.gm.pick(await party.gm("brawl", foes=giant, who=giant), "Play it out")
    details = await party.gm.press(report, "Details")
    assert "Round 1\n" in details
    assert details.text.count("more in the attached file") == 1
    assert b"Round 200" in await details.file()


@pytest.mark.parametrize("initiative_first", [True, False])
async def test_whoever_sat_a_brawl_out_is_in_the_fight_once_it_goes_on_in_turns(party, initiative_first):
    await party.gm("encounter add", foes="orc (W 90, WS 1, Ag 99)")
    if initiative_first:
        await party.gm("encounter initiative")
    muster = await party.gm("brawl")
    await party.bert.press(muster, "Sit out")
    await party.gm.pick(await party.gm.pick(muster, "The foes run"), "Fight on blow by blow")
    report = await party.gm.press(await party.gm("encounter initiative"), "Play it out")
    assert "Pip, Bow" in await party.gm.press(report, "Details")


async def test_a_surrender_does_not_give_a_disguise_away(party):
    report = await party.gm.pick(await party.gm("brawl", foes="ghost (as Old Woman)"), "The foes surrender")
    assert "Capture or kill: Old Woman" in report
    refused(await party.anna.press(report, "Kill"), "Old Woman")


async def test_running_from_a_disguised_foe_does_not_show_its_speed(party):
    report = await party.gm.pick(await party.gm("brawl", foes="thug (as Beggar, M 9)"), "The party runs")
    assert "Pursue" in report.buttons
    assert "M 9" not in report


async def test_foes_who_are_told_to_run_and_cannot_are_named(party):
    assert "Nobody: Zombie cannot run" in await party.gm.pick(await party.gm("brawl", foes="zombie"), "The foes run")


async def test_nobody_loses_a_turn_to_one_who_sits_out_at_the_head_of_the_order(party):
    await party.bert("character edit", profile="Ag 99")
    await party.gm("encounter add", foes="orc (W 90, WS 1, Ag 70)")
    await party.gm("encounter initiative")
    muster = await party.gm("brawl")
    await party.bert.press(muster, "Sit out")
    details = await party.gm.press(await party.gm.pick(muster, "Play it out"), "Details")
    first_round = re.split(r"Round \d+\n", details.text)[1]
    assert "Orc, Hand Weapon" in first_round


async def test_fortune_that_was_made_good_in_the_muster_is_not_given_back_again(party):
    muster = await party.gm("brawl", foes="2 watchmen")
    party.dice.load(99, 98)
    await party.anna.press((await party.anna.press(muster, "Roll")).followups[0], "Fortune")
    assert "Fortune: 1 → 2" in await party.gm("character edit", character="Gerda", fortune="+1")
    assert "The party runs" in await party.gm.pick(muster, "The party runs")
    assert (await party.sheet("Gerda")).fortune == 2
