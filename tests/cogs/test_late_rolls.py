"""A roll can be changed only until the story has moved on."""

import pytest

from tests.table import refused


async def failed_check(party, **options):
    party.dice.load(1, 1)
    return await party.anna("check", **{"what": "Ag", **options})


async def test_a_rest_ends_fortune_and_talents_and_takes_their_buttons_away(party):
    await party.anna("character edit", talents="+Acute Hearing")
    check = await failed_check(party, what="Perception")
    talent = party.anna.snapshot(check, "Acute Hearing, listening")
    await party.gm("table rest")
    refused(await party.anna.press(check, "Fortune"), "A day has passed")
    assert check.buttons == []
    refused(await talent(), "too late for Acute Hearing")
    assert (await party.sheet("Gerda")).fortune == 2


async def test_a_rest_ends_fortune_on_a_secret_check_and_on_a_spell(party):
    await party.anna("character edit", profile="Mag 1")
    secret = (await failed_check(party, secret="gm")).first
    party.dice.load(1, 2)
    spell = await party.anna("cast", spell="6")
    await party.gm("table rest")
    for reply in (secret, spell):
        refused(await party.anna.press(reply, "Fortune"), "A day has passed")


async def test_refilling_fortune_closing_a_finished_fight_and_a_new_fights_first_round_end_nothing(party):
    await party.gm.pick(await party.gm("brawl", foes="orc"), "The foes run")
    check = await failed_check(party)
    await party.gm("table rest", days=0)
    await party.gm("encounter end")
    await party.gm("encounter add", foes="goblin")
    await party.restart()
    await party.anna.press(check, "Fortune")
    assert (await party.sheet("Gerda")).fortune == 1


@pytest.mark.parametrize("command", ["encounter next", "encounter end", "brawl"])
async def test_the_end_of_the_round_or_the_fight_ends_fortune(party, command):
    await party.gm("encounter add", foes="orc (WS 1)")
    check = await failed_check(party)
    await party.gm(command, **({"now": True} if command == "brawl" else {}))
    refused(await party.anna.press(check, "Fortune"), "too late")


async def test_fortune_on_a_failed_heal_ends_with_a_later_heal(party):
    await party.anna("character edit", skills="+Heal")
    await party.bert("character wounds", change=-7)
    party.dice.load(1, 1)
    failed = await party.anna("heal", patient="Pip")
    party.dice.load(6, 6, 2)
    await party.gm("heal", patient="Pip", character="Gerda")
    refused(await party.anna.press(failed, "Fortune"), "decided for Pip has changed")
    assert (await party.sheet("Pip")).wounds == 7


async def test_fortune_on_a_fear_test_ends_once_another_is_passed(party):
    await party.gm("encounter add", foes="orc")
    failed = await failed_check(party, what="Fear")
    party.dice.load(6, 6)
    await party.anna("check", what="Fear")
    refused(await party.anna.press(failed, "Fortune"), "too late")


async def test_a_party_that_has_all_fled_in_terror_can_still_spend_fortune(party):
    await party.gm("encounter add", foes="orc")
    test = await party.gm("check", what="Terror", character="party")
    party.dice.load(1, 1, 1, 1, 6, 6)
    await party.gm.press(test, "Roll for the rest")
    await party.anna.press(test, "Fortune")
    assert await party.states() == {"Gerda": "standing", "Pip": "fled", "Orc": "standing"}


async def test_a_rest_ends_fortune_on_a_blow_though_the_fight_goes_on(party):
    party.dice.load(99, 99)
    miss = await party.anna("attack", target="orc")
    await party.gm("table rest")
    await party.bert("attack", target="orc")
    refused(await party.anna.press(miss, "Fortune"), "A day has passed")


async def test_a_rest_ends_fortune_on_a_pursuit(party):
    report = await party.gm.pick(await party.gm("brawl", foes="watchman", who="Gerda"), "The party runs")
    party.dice.load(1, 1)
    await party.gm.press(report, "Pursue")
    await party.gm("table rest")
    refused(await party.anna.press(report, "Fortune"), "A day has passed")


async def test_fortune_does_not_strike_with_a_weapon_that_was_given_away(party, dice):
    dice.load(99)
    miss = await party.anna("attack", target="orc")
    await party.anna("purse", give="sword to Pip")
    refused(await party.anna.press(miss, "Fortune"), "Gerda no longer has that")
