import re

import pytest

from tests.table import refused


@pytest.fixture
async def fair(party):
    await party.gm("table rules", scoring="head_start")
    return party


def head_start(muster):
    side, degrees = re.search(r"Head start: (\w+) \+(\d+)", muster.text).groups()
    return side, int(degrees)


async def test_a_halfling_who_misses_no_longer_routs_five_watchmen(fair):
    await fair.bert("character edit", profile="WS 19", weapons="dagger")
    muster = await fair.gm("brawl", foes="5 watchmen", who="Pip")
    side, degrees = head_start(muster)
    assert (side, fair.dice.rolled) == ("Foes", [])
    assert muster.text == f"<@{fair.bert.id}>\n{(await fair.anna('last')).unmarked}"
    fair.dice.load(30, *[50] * 5)
    await fair.gm.press(muster, "Resolve")
    assert f"The foes win\nNet degrees: Party −1 · Foes +{degrees - 5} (with a head start of {degrees})" in muster


async def test_the_head_start_follows_the_muster_until_the_first_roll_fixes_it(fair):
    muster = await fair.gm("brawl", foes="3 orcs")
    _, first = head_start(muster)
    await fair.gm("encounter add", foes="3 orcs")
    await fair.anna.press(muster, "Roll")
    _, fixed = head_start(muster)
    assert (fixed > first, "first roll fixes it" in muster) == (True, False)
    assert "has fixed the head start" in await fair.gm("encounter add", foes="3 orcs")
    await fair.restart()
    assert f"head start of {fixed})" in await fair.gm.press(muster, "Resolve")


async def test_a_muster_with_an_empty_side_is_still_drawn(fair):
    muster = await fair.gm("brawl", foes="orc", who="Gerda")
    assert "Nobody" in await fair.anna.press(muster, "Sit out")


async def mobbed(table, **options):
    await table.anna("character edit", profile="WS 31")
    return await table.gm("brawl", foes="10 cultists (WS 31)", who="Gerda", **options)


async def test_the_gm_is_asked_once_and_only_where_net_is_far_from_the_book(party):
    close = await party.gm("brawl", foes="Pip", who="Gerda")
    assert not close.followups
    await party.gm.press(close, "Cancel")
    muster = await mobbed(party)
    (question,) = muster.followups
    assert (question.private, "about 97% on net degrees, but under 1% by the book" in question) == (True, True)
    await party.gm.press(muster, "Cancel")
    await party.restart()
    assert not (await mobbed(party)).followups
    assert "scoring: net" in await party.gm("table show")


async def test_one_press_switches_the_table_and_judges_the_same_dice_again(party):
    party.dice.load(35, *[45] * 10)
    report = await mobbed(party, now=True)
    assert "Gerda wins" in report
    await party.restart()
    (again,) = (await party.gm.press(report.followups[0], "Use a head start")).followups
    assert ("The foes win" in again, "with a head start" in again, again.private) == (True, True, False)
    states = await party.states()
    assert (states["Gerda"], states["Cultist 1"], len(party.dice.rolled)) == ("fled", "standing", 11)
    assert "scoring: head_start" in await party.gm("table show")
    await party.anna.press(report, "Details")
    assert report.text == again.text
    await party.gm.press(again, "Undo")
    assert set((await party.states()).values()) == {"standing"}


async def test_judging_again_gives_the_head_start_from_before_the_wounds(party):
    party.dice.load(35, 11, *[45] * 9, 9, 9)
    report = await mobbed(party, now=True)
    (again,) = (await party.gm.press(report.followups[0], "Use a head start")).followups
    judged = again.text
    await party.gm.press(again, "Undo")
    assert f"head start of {head_start(await party.gm('brawl'))[1]})" in judged


async def test_switching_in_a_muster_keeps_the_rolls_made(party):
    muster = await mobbed(party)
    question = muster.followups[0]
    party.dice.load(35)
    await party.anna.press(muster, "Roll")
    (again,) = (await party.gm.press(question, "Use a head start")).followups
    assert (head_start(again)[0], "35 fails narrowly" in again) == ("Foes", True)


async def test_a_late_switch_leaves_an_old_brawl_as_it_was(party):
    report = await mobbed(party, now=True)
    await party.gm("encounter end")
    refused(await party.anna.snapshot(report.followups[0], "Use a head start")(), "Only the GM")
    assert "too late" in await party.gm.press(report.followups[0], "Use a head start")


async def test_the_first_releases_button_still_switches_to_successes(party):
    muster = await mobbed(party)
    await party.gm.snapshot(muster.followups[0], "Keep net")("wfrp:brawl.successes")
    assert "Degrees of success" in await party.gm.press(muster, "Resolve")


async def test_the_forecast_has_the_books_chance_and_adds_up(fair):
    forecast = await fair.gm.press(await fair.gm("brawl", foes="2 thugs"), "Forecast")
    rows = [list(map(float, re.findall(r"([\d.]+)%", line))) for line in forecast.text.splitlines() if " · " in line]
    assert [round(sum(row), 1) for row in rows] == [100, 100, 100]
    book = int(re.search(r"By the book.*about (\d+)%", forecast.text)[1])
    assert abs(rows[0][0] + rows[0][1] / 2 - book) < 10


@pytest.mark.parametrize("since", ["pursuit", "erasure"])
async def test_a_brawl_that_is_no_longer_as_it_was_rolled_is_not_judged_again(party, since):
    party.dice.load(35, *[45] * 10)
    report = await mobbed(party, now=True)
    if since == "pursuit":
        await party.gm.press(report, "Pursue")
    else:
        await party.anna.press(await party.anna("erase me"), "Erase for good")
    assert "too late" in await party.gm.press(report.followups[0], "Use a head start")
    assert "scoring: head_start" in await party.gm("table show")
