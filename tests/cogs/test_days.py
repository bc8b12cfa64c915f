"""Rests with their daily Heal, journeys, and conditions that go by tests, rounds and days."""

from tests.table import refused

PASS = (6, 6)
FAIL = (1, 2)


async def wounds(party):
    return [(await party.sheet(name)).wounds for name in ("Gerda", "Pip")]


async def hurt(party, **left):
    for name, count in left.items():
        await party.gm("character wounds", change=count - (await party.sheet(name)).wounds, character=name)


async def test_the_best_healer_nurses_everyone_in_one_message_and_one_line(party):
    await party.gm("character edit", character="Gerda", skills="+Heal", profile="W 20")
    await party.gm("character edit", character="Pip", skills="+Heal +20", profile="W 20")
    await hurt(party, Gerda=3, Pip=10)
    party.dice.load(*PASS, *FAIL, *PASS, 5, *PASS, 2)
    rest = await party.gm("table rest", days=2)
    assert await wounds(party) == [3 + 1 + 1 + 5 + 1, 10 + 1 + 2 + 1]
    assert "Gerda: Wounds 3 → 11/20 · Fortune 2 · Heal by Pip: 2 of 2 passed" in rest
    assert not rest.followups
    assert (await party.anna("recap")).text.count("The party rested for 2 days, until day 3") == 1

    await party.restart()
    assert "It is day 1 again" in await party.gm.press(rest, "Undo")
    assert await wounds(party) == [3, 10]
    assert "rested" not in await party.anna("recap")


async def test_a_day_has_one_heal(party):
    await party.anna("character edit", skills="+Heal")
    await hurt(party, Pip=5)
    party.dice.load(*FAIL)
    await party.anna("heal", patient="Pip")
    assert "Heal had been tried that day already" in await party.gm("table rest")


async def test_a_journey_passes_days_and_heals_nobody(party):
    await party.anna("character edit", skills="+Heal")
    await hurt(party, Gerda=2, Pip=5)
    await party.gm("condition", name="Soaked, 9 days", character="Pip")
    journey = await party.gm("table rest", days=8, travelling=True)
    assert await wounds(party) == [2, 5]
    assert "Soaked (1 day)" in journey
    recap = await party.anna("recap")
    assert "travelled for 8 days, until day 9" in recap
    assert "It is day 9" in recap
    assert "Day 9" in await party.anna("table show")


async def test_a_rest_is_not_undone_past_a_later_rest_or_fight(party):
    first = await party.gm("table rest")
    second = await party.gm("table rest")
    refused(await party.gm.press(first, "Undo"), "A rest since")
    refused(await party.anna.press(second, "Undo"), "Only the GM")
    await party.gm("brawl", foes="orc", now=True)
    refused(await party.gm.press(second, "Undo"), "A fight since")


async def test_a_condition_counts_only_on_the_tests_that_it_names(party):
    assert "Soaked (−10 to BS and Perception)" in await party.bert("condition", name="Soaked, -10 to BS and Perception")
    for what, counts in (("BS", True), ("Perception", True), ("Int", False), ("WS", False)):
        assert ("Soaked" in await party.bert("check", what=what)) is counts
    assert "Soaked" in await party.bert("attack", target="orc", weapon="bow")


async def test_bleeding_costs_a_wound_each_round_until_the_fight_is_over(party):
    full, _ = await wounds(party)
    await party.gm("encounter add", foes="orc")
    await party.gm("encounter add", foes="party", side="party")
    await party.gm("condition", name="Bleeding, 1 Wound a round", character="Gerda, Orc")
    await party.gm("encounter next")
    assert f"Wounds lost to conditions: Gerda 1 ({full - 2} left), Orc 1 (hurt)" in await party.gm("encounter next")
    assert "Gerda's Bleeding" in await party.gm("encounter end")


async def test_a_brawl_is_a_round_of_bleeding_and_undo_gives_it_back(party):
    before = await wounds(party)
    await party.gm("condition", name="Bleeding, 2 Wounds a round", character="Gerda")
    party.dice.load(99, 99, 99)
    report = await party.gm("brawl", foes="orc", now=True)
    assert (await wounds(party))[0] == before[0] - 2
    await party.gm.press(report, "Undo")
    assert await wounds(party) == before


async def test_wounds_lost_by_the_day_do_not_mend_meanwhile(party):
    full, _ = await wounds(party)
    await party.gm("condition", name="Starving, 2 Wounds a day, 3 days", character="Gerda")
    assert "6 Wounds lost to conditions" in await party.gm("table rest", days=4)
    assert (await wounds(party))[0] == full - 6 + 1


async def test_a_disease_is_a_condition_by_name(party):
    assert "Every main characteristic has −20" in await party.gm(
        "condition", name="the galloping trots", character="Gerda"
    )
    assert "WS 50, Galloping Trots −20" in await party.anna("check", what="WS")
    assert (await party.sheet("Gerda")).sb == 2
    assert "over: Galloping Trots" in await party.gm("table rest", days=5)
    refused(await party.gm("condition", name="Green Poxx", character="Gerda"), "Did you mean Green Pox")


async def test_a_disease_with_daily_tests_worsens_and_can_kill(party):
    await party.gm("character edit", character="Gerda", profile="T 15")
    await party.gm("condition", name="Green Pox", character="Gerda")
    party.dice.load(*FAIL, *PASS, *FAIL)
    assert "Green Pox (−10 so far, 11 days)" in await party.gm("table rest", days=3)
    party.dice.load(*FAIL)
    rest = await party.gm("table rest", days=3)
    assert "Gerda dies of Green Pox" in rest
    assert any("Fate" in label for label in rest.buttons)
    assert "Gerda died" in await party.bert("recap")
    await party.gm.press(rest, "Undo")
    gerda = await party.sheet("Gerda")
    assert (gerda.dead, gerda.current("T")) == (False, 5)


async def test_a_fight_that_is_closed_still_stands_in_the_way_and_an_earlier_one_does_not(party):
    rest = await party.gm("table rest")
    await party.gm("brawl", foes="orc", now=True)
    await party.gm.press(await party.gm("table rest", days=0), "Undo")
    await party.gm("encounter end")
    refused(await party.gm.press(rest, "Undo"), "A fight since")
