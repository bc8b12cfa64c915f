"""The default scoring at the table: what the muster and the report say, and who gets to roll."""

import re

import pytest

from cogs.brawl.head_start import outlook
from rules.brawl.head_start import HeadStart
from tests.table import refused


@pytest.fixture
async def fair(party):
    await party.gm("table rules", scoring="head_start")
    return party


def head_start(message):
    """The party's, which is negative where the foes have it."""
    found = re.search(r"Head start: (\w+) \+(\d+)", message.text)
    if found is None:
        return 0
    return int(found[2]) if found[1] == "Party" else -int(found[2])


async def test_a_new_tables_first_brawl_runs_from_muster_to_ending_with_a_head_start(table):
    await table.anna.create("Gerda", weapons="sword")
    muster = await table.gm("brawl", foes="3 goblins, orc")
    assert "as the party is outnumbered four to one.\nFor the party, this looks hopeless." in muster
    assert [reply for reply in muster.followups if reply.private] == []
    lead = head_start(muster)
    table.dice.load(35, *[55] * 4)
    await table.anna.press(muster, "Roll")
    await table.gm.press(muster, "Resolve")
    assert muster.text.splitlines()[:5] == [
        "⚔️ The foes win",
        "Gerda was driven back before any blood was drawn.",
        "Degrees rolled: Party 0 · Foes −11",
        f"Head start: Foes +{-lead}, as the party is outnumbered four to one.",
        f"Total: Party 0 · Foes +{-lead - 11}",
    ]
    assert (await table.states())["Gerda"] == "fled"


async def test_a_second_copy_of_a_muster_has_the_same_head_start(fair):
    muster = await fair.gm("brawl", foes="5 watchmen", who="Pip")
    assert muster.text == f"<@{fair.bert.id}>\n{(await fair.anna('last')).unmarked}"


async def test_the_head_start_follows_who_fights_and_not_what_they_roll(fair):
    muster = await fair.gm("brawl", foes="2 thugs")
    together = head_start(muster)
    fair.dice.load(1)
    assert head_start(await fair.anna.press(muster, "Roll")) == together
    alone = head_start(await fair.bert.press(muster, "Sit out"))
    assert alone < together
    await fair.gm("encounter add", foes="3 thugs")
    await fair.restart()
    assert head_start(await fair.gm.press(muster, "Resolve")) < alone


async def test_a_muster_with_an_empty_side_is_still_drawn(fair):
    muster = await fair.gm("brawl", foes="orc", who="Gerda")
    assert "Nobody" in await fair.anna.press(muster, "Sit out")


async def test_a_disguised_foes_muster_reads_as_one_without_a_head_start(fair):
    even = await fair.gm("brawl", foes="townsperson (WS 50, S 40, W 12, weapon sword)", who="Gerda")
    opening = even.message.embeds[0].description
    await fair.gm.press(even, "Cancel")
    muster = await fair.gm("brawl", foes="troll (as Beggar)", who="Gerda")
    assert (muster.message.embeds[0].description, "Head start" in await fair.anna("last")) == (opening, False)
    forecast = await fair.gm.press(muster, "Forecast")
    assert (forecast.private, "as the party is outclassed" in forecast, "hopeless" in forecast) == (True, True, True)
    assert head_start(await fair.gm.press(muster, "Resolve")) == head_start(forecast) < 0


async def test_one_sentence_says_why_the_side_that_killed_more_flees(fair):
    fair.dice.load(40, 30, *[40] * 20, 9, 1, 9, 1)
    report = await fair.gm("brawl", foes="20 goblins (W 1)", now=True)
    assert "The foes win\nThe party felled 2 of 20, but was outnumbered ten to one, and could not keep it up." in report


async def test_the_forecast_has_the_books_chance_and_adds_up(fair):
    forecast = await fair.gm.press(await fair.gm("brawl", foes="2 thugs"), "Forecast")
    rows = [list(map(float, re.findall(r"([\d.]+)%", line))) for line in forecast.text.splitlines() if " · " in line]
    assert [round(sum(row), 1) for row in rows] == [100, 100, 100]
    book = int(re.search(r"By the book.*about (\d+)%", forecast.text)[1])
    assert abs(rows[0][0] + rows[0][1] / 2 - book) < 10


@pytest.mark.parametrize("verb", ["brawl.head_start:1", "brawl.quiet", "brawl.successes"])
async def test_the_buttons_of_the_old_question_are_out_of_date(party, verb):
    press = party.gm.snapshot(await party.gm("brawl", foes="orc"), "Forecast")
    refused(await press(f"wfrp:{verb}"), "out of date")
    assert "scoring: net" in await party.gm("table show")


async def test_the_helpless_are_told_that_they_cannot_win(fair):
    await fair.gm("condition", name="Helpless", character="party")
    muster = await fair.gm("brawl", foes="cultist")
    assert ("the party cannot win" in muster, "Roll" in muster.buttons) == (True, False)
    fair.dice.load(99, 1, 1)
    assert "Cultist wins\nThe party is Helpless" in await fair.gm.press(muster, "Resolve")


async def afraid(table):
    muster = await table.gm("brawl", foes="2 skeletons")
    await table.gm("condition", name="Afraid", character="party")
    return muster


async def test_the_afraid_test_again_and_only_those_who_pass_roll(fair):
    muster = await afraid(fair)
    fair.dice.load(6, 6, 45)
    await fair.anna.press(muster, "Roll")
    assert "Gerda, Fear 6 + 6 → 15 vs 12: is no longer Afraid\n➖ Gerda, Sword: 45" in muster
    fair.dice.load(1, 1, 99, 99)
    await fair.gm.press(muster, "Resolve")
    assert "Pip, Fear 1 + 1 → 5 vs 12: is still Afraid, and does not strike" in muster
    await fair.gm.pick(muster, "Both sides break off")
    assert not (await fair.sheet("Pip")).conditions
    await fair.gm.press(muster, "Undo")
    assert (await fair.sheet("Gerda")).conditions


async def test_a_failed_fear_test_stands_but_for_fortune(fair):
    muster = await afraid(fair)
    fair.dice.load(1, 1)
    (panel,) = (await fair.anna.press(muster, "Roll")).followups
    await fair.anna.press(muster, "Roll")
    refused(await fair.anna.press(muster, "Sit out"), "You have rolled")
    assert len(fair.dice.rolled) == 2
    fortune = fair.anna.snapshot(panel, "Fortune")
    fair.dice.load(6, 6, 45)
    assert "45 with Sword" in await fortune()
    refused(await fortune(), "once")
    assert (await fair.sheet("Gerda")).fortune == 1
    await fair.gm.press(muster, "Cancel")
    gerda = await fair.sheet("Gerda")
    assert (gerda.fortune, [condition.name for condition in gerda.conditions]) == (2, ["Afraid"])


async def test_an_empty_crossbow_stays_empty(fair):
    await fair.bert("character edit", weapons="crossbow, dagger")
    await fair.bert("attack", target="troll")
    muster = await fair.gm("brawl")
    assert "Pip, Dagger (Crossbow not loaded)" in muster
    assert "Crossbow" not in (await fair.bert.press(muster, "Weapon")).followups[0].options
    await fair.gm.press(muster, "Resolve")
    assert "Pip, Dagger" in await fair.gm.press(muster, "Details")
    assert (await fair.fighters())["Pip"].unloaded == {"Crossbow": 2}


def test_an_outlook_that_points_away_from_the_head_start_says_even_so():
    assert outlook(HeadStart(-14, chance=0.9)) == "Even so, for the party this looks **easy**."
    assert outlook(HeadStart(14, chance=0.9)) == "For the party, this looks **easy**."
