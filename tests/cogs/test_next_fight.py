"""From one fight to the next: nothing is thrown away or carried over in silence."""

import pytest

from tests.cogs.test_endings import lost, won
from tests.table import at_once, refused


async def answered(table, question, label):
    assert (question.private, question.buttons) == (True, ["New fight", "Same fight"])
    reply = (await table.gm.press(question, label)).followups[0]
    assert (question.buttons, reply.private) == ([], False)
    return reply


async def test_an_edit_after_a_brawl_holds_for_the_next(party):
    await party.gm("encounter edit", fighter="Gerda", modifier=-2)
    party.dice.load(30, 40, 99)
    await party.gm("brawl", foes="goblin", now=True)
    await party.gm("encounter edit", fighter="Pip", reach="ranged", modifier=1)
    muster = await party.gm("brawl", foes="troll")
    assert "Kept from /encounter edit: Pip (modifier +1, out of melee reach)" in muster
    assert "Ended with the last fight: Gerda (modifier -2)" in muster
    fighters = await party.fighters()
    assert (list(fighters), fighters["Pip"].reach, fighters["Gerda"].modifier) == (
        ["Gerda", "Pip", "Troll"],
        "ranged",
        0,
    )
    party.dice.load(50, 40, 37)
    await party.gm.press(muster, "Resolve")
    assert "Ended with the last fight: Pip" in await party.gm("brawl", foes="orc")


async def test_an_edit_after_undo_holds_when_other_foes_are_named(party):
    await party.gm.press(await won(party, "orc", 1), "Undo")
    await party.gm("encounter edit", fighter="Pip", reach="ranged")
    assert "Sent away, from the undone brawl: Orc" in await party.gm("brawl", foes="troll")
    assert {name: f.reach for name, f in (await party.fighters()).items()} == {
        "Gerda": "any",
        "Pip": "ranged",
        "Troll": "any",
    }


async def test_an_edited_ally_comes_along_and_a_captive_is_said_to_stay_behind(party):
    party.dice.load(50, 40, 35, 99)
    await party.gm.pick(await party.gm("brawl", foes="orc", who="party, watchman", now=True), "Capture Orc")
    await party.gm("encounter edit", fighter="watchman", modifier=2)
    muster = await party.gm("brawl", foes="goblin")
    assert "Still at the table, in /prisoners: Orc" in muster
    assert list(await party.fighters()) == ["Gerda", "Pip", "Watchman", "Goblin"]


async def test_reinforcements_who_come_before_kill_are_still_to_be_fought(party):
    report = await won(party, "zombie", 1)
    await party.gm("encounter add", foes="orc")
    await party.gm.press(report, "Kill")
    assert "is over" not in await party.anna("encounter show")
    await party.gm("encounter add", foes="goblin")
    assert list((await party.states()).items())[2:] == [("Zombie", "dead"), ("Orc", "standing"), ("Goblin", "standing")]


async def test_a_player_cannot_call_up_a_new_cultist_in_place_of_those_who_fled(party):
    await won(party, "2 cultists", 2)
    refused(await party.anna("attack", target="Cultist"), "Cultist 1, Cultist 2 (fled)")
    question = await party.gm("attack", target="Cultist", character="Gerda")
    assert "Gerda attacks Cultist" in await answered(party, question, "New fight")
    assert list(await party.fighters()) == ["Gerda", "Cultist"]


@pytest.mark.parametrize("button", ["Cancel", "Undo"])
async def test_a_brawl_over_an_open_capture_gives_that_fight_back(party, button):
    report = await won(party, "zombie", 1)
    before = await party.fighters()
    second = await party.gm("brawl", foes="orc", now=button == "Undo")
    assert "Left behind with the last fight: Zombie (standing)" in second
    refused(await party.anna.press(report, "Capture"), "encounter is over")
    await party.gm.press(second, button)
    assert await party.fighters() == before
    assert "Captured: Zombie" in await party.anna.press(report, "Capture")


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("brawl", {}),
        ("encounter edit", {"fighter": "orc", "modifier": 1}),
        ("attack", {"target": "orc", "character": "Pip"}),
        ("encounter initiative", {}),
    ],
)
async def test_after_undo_of_a_second_brawl_its_foes_are_still_at_hand(party, command, options):
    await won(party, "goblin", 1)
    await party.gm.press(await party.gm("brawl", foes="orc (W 40)", now=True), "Undo")
    assert "Waiting after Undo: Orc" in await party.anna("encounter show")
    await party.gm(command, **options)
    fighters = await party.fighters()
    assert (list(fighters), fighters["Orc"].sheet.profile["W"]) == (["Gerda", "Pip", "Orc"], 40)


async def test_a_foe_added_by_hand_outlasts_cancel_under_a_free_name(party):
    await won(party, "goblin", 1)
    muster = await party.gm("brawl", foes="orc")
    await party.gm("encounter add", foes="goblin")
    assert "still here: Goblin 2" in (await party.gm.press(muster, "Cancel")).followups[0]
    assert list((await party.states()).items())[2:] == [("Goblin", "fled"), ("Goblin 2", "standing")]


@pytest.mark.parametrize(
    ("label", "fighters"), [("New fight", ["Gerda", "Pip", "Goblin"]), ("Same fight", ["Gerda", "Troll", "Goblin"])]
)
async def test_after_a_stray_blow_the_gm_is_asked_before_anything_is_rolled(party, label, fighters):
    party.dice.load(99)
    await party.anna("attack", target="Troll")
    refused(await party.gm("brawl", foes="gobblin", now=True), "Did you mean Goblin")
    question = await party.gm("brawl", foes="goblin", now=True)
    assert ("Troll" in question, len(party.dice.rolled)) == (True, 1)
    await party.restart()
    assert "Undo" in (await answered(party, question, label)).buttons
    assert list(await party.fighters()) == fighters


async def test_a_question_is_answered_once_and_only_about_its_own_fight(party):
    await party.anna("attack", target="Troll")
    question, late = [await party.gm("brawl", foes="goblin", now=True) for _ in range(2)]
    press = party.gm.snapshot(question, "New fight")
    assert sorted("answered already" in reply for reply in await at_once(press, press)) == [False, True]
    refused(await party.gm.press(late, "Same fight"), "is over")


async def won_by_blows(table):
    await table.gm("encounter add", foes="goblin (W 1), Pip")
    await table.gm("encounter edit", fighter="Pip", side="party", state="out")
    await table.gm("encounter next")
    table.dice.load(23, 9, 1)
    assert "Goblin: dead" in await table.anna("attack", target="goblin")


async def test_after_a_won_fight_and_a_rest_the_next_foes_open_a_new_one(party):
    await won_by_blows(party)
    await party.gm("table rest", at=await party.thread(), days=7)
    added = await party.gm("encounter add", foes="orc")
    assert all(text in added for text in ("Round 1", "new encounter", "Free to fight again: Pip (was out)"))
    assert "Goblin" not in added


async def test_without_a_rest_they_may_be_a_second_wave(party):
    await won_by_blows(party)
    added = await answered(party, await party.gm("encounter add", foes="orc"), "Same fight")
    assert all(text in added for text in ("Round 2", "Goblin: dead", "Orc: unhurt"))


@pytest.mark.parametrize("earlier_fight", [False, True])
async def test_an_edit_in_a_muster_outlasts_cancel(party, earlier_fight):
    if earlier_fight:
        await won(party, "goblin", 1)
    muster = await party.gm("brawl", foes="orc")
    await party.gm("encounter edit", fighter="Pip", reach="ranged")
    assert "Pip (out of melee reach)" in (await party.gm.press(muster, "Cancel")).followups[0]
    await party.gm("brawl", foes="troll")
    assert [fighter.reach for fighter in (await party.fighters()).values()] == ["any", "ranged", "any"]


async def test_an_old_question_cannot_do_away_with_a_muster(party):
    await won_by_blows(party)
    question, late = [await party.gm("encounter add", foes="orc") for _ in range(2)]
    await party.gm.press(question, "Same fight")
    await party.gm("brawl")
    refused(await party.gm.press(late, "New fight"), "Resolve or Cancel")


async def test_after_a_rest_a_won_fight_has_no_more_turns_and_its_goblin_is_forgotten(party):
    await won_by_blows(party)
    await party.gm("table rest", days=7)
    refused(await party.gm("encounter initiative"), "is over")
    assert "Round 1" in await party.bert("attack", target="Goblin")


async def test_after_a_rest_only_the_gm_brings_foes_to_a_fight_that_is_still_open(party):
    party.dice.load(99)
    await party.anna("attack", target="Troll")
    await party.gm("table rest")
    refused(await party.bert("attack", target="Goblin"), "before the rest")
    assert "New fight" in (await party.gm("encounter add", foes="goblin")).buttons


async def test_a_rest_in_a_muster_does_not_close_the_brawl_that_follows(party):
    muster = await party.gm("brawl", foes="zombie")
    await party.gm("table rest")
    party.dice.load(50, 40, 99)
    await party.gm.press(muster, "Resolve")
    assert "Zombie" in await party.gm("encounter add", foes="orc")


async def test_a_players_blow_frees_no_captive(party):
    await party.gm.pick(await lost(party), "Capture Gerda")
    await party.bert("attack", target="Goblin")
    assert (await party.sheet("Gerda")).prisoner
    refused(await party.anna("attack", target="Thug"), "Gerda has been captured")


@pytest.mark.parametrize(
    ("command", "options", "button"),
    [("attack", {"target": "orc", "character": "Gerda"}, "Undo"), ("brawl", {}, "Cancel")],
)
async def test_taking_back_a_rematch_leaves_its_fighters_waiting(party, command, options, button):
    await party.gm("encounter add", foes="goblin")
    await party.gm("encounter edit", fighter="goblin", state="dead")
    await party.gm.press(await party.gm("brawl", foes="orc", now=True), "Undo")
    await party.gm.press(await party.gm(command, **options), button)
    await party.gm("brawl")
    assert list(await party.fighters()) == ["Gerda", "Pip", "Orc"]
