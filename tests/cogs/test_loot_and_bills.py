"""Sharing money and bills, acting on several at once, and loot."""

import pytest

from tests.dice import AVERAGE
from tests.table import at_once, refused


async def purses(party):
    return [(await party.sheet(name)).pennies for name in ("Gerda", "Pip")]


async def won(party, foes="2 robbers", fate="Capture"):
    await party.gm(
        "foe save",
        name="Robber",
        profile=AVERAGE,
        weapons="sword",
        armour="leather jack",
        trappings="3 s 1 p, 4 torches",
    )
    report = await party.gm.pick(await party.gm("brawl", foes=foes), "The foes surrender")
    assert "Loot" not in report.buttons
    await party.gm.press(report, fate)
    return report


async def test_the_gm_shares_money_and_bills_to_the_penny(party):
    await party.gm("purse", change="+1 p", character="Gerda")
    shared = await party.gm("purse", split="23 gc 7 s 1 p")
    assert await purses(party) == [2803, 2803]
    assert "shared by 2: 11 gc 13 s 6 p each, and the odd pence to the poorest" in shared
    bill = await party.gm("purse", split="-5 p for ale")
    assert sorted(await purses(party)) == [2800, 2801]
    await party.gm.press(bill, "Undo")
    await party.gm.press(shared, "Undo")
    assert await purses(party) == [1, 0]
    await party.gm("purse", split="3 s each")
    assert await purses(party) == [37, 36]


async def test_a_bill_that_one_cannot_pay_changes_nothing(party):
    await party.gm("purse", change="+9 gc", character="Gerda")
    refused(await party.gm("purse", split="-2 gc"), "1 gc each", "Pip has 0 gc")
    assert await purses(party) == [2160, 0]


async def test_a_player_splits_only_from_their_own_purse(party):
    refused(await party.anna("purse", split="2 gc"), "Gerda has 0 gc")
    await party.anna("purse", change="+3 gc")
    shared = await party.anna("purse", split="2 gc")
    assert await purses(party) == [480, 240]
    refused(await party.anna("purse", split="-1 s"), "Only the GM")
    refused(await party.anna("purse", split="1 s", character="Pip"), "another player's")
    for command, options in (("purse", {"change": "+1 gc"}), ("character wounds", {"change": -1})):
        for who in ("party", "Gerda, Pip"):
            refused(await party.anna(command, character=who, **options), "another player's")
    await party.anna.press(shared, "Undo")
    assert await purses(party) == [720, 0]


@pytest.mark.parametrize("typed", ["+2d10 s", "2d10s", "+2d10-0 s", "+2k10 shillings for the job"])
async def test_dice_work_in_amounts(party, typed):
    party.dice.load(3, 4)
    assert "rolled 7" in await party.anna("purse", change=typed)
    assert await purses(party) == [84, 0]


async def test_dice_are_rolled_for_each_and_not_for_a_weapons_damage(party):
    party.dice.load(1, 2, 5)
    assert "d10 rolled 2 for Pip" in await party.gm("purse", change="+d10 p", character="party")
    await party.gm("purse", split="1d6 s 2 p")
    assert await purses(party) == [32, 33]
    assert "rolled" not in await party.anna("purse", change="+Old Axe (1d10+4)")
    assert "Key to cell D4" in await party.anna("purse", change="+Key to cell D4")


async def test_party_and_lists_work_on_several(party):
    await party.gm("purse", change="+1 gc", character="gerda and pip")
    await party.anna("purse", give="2 s to party")
    assert await purses(party) == [216, 264]
    assert "2 gc between them" in await party.gm("purse", character="party")
    assert "party" in await party.gm.suggest("purse", "character", "pa")
    assert await party.gm.suggest("xp award", "character", "Gerda, Pi") == ["Gerda, Pip"]

    award = await party.gm("xp award", amount=50, character="Gerda; Pip")
    assert "Pip has 150 XP" in award
    assert "Pip has 100 XP" in await party.gm.press(award, "Undo")
    assert "XP" not in (await party.anna("recap")).text.replace("Fights, XP", "")


async def test_wounds_for_several_offer_each_critical_and_can_be_undone(party):
    harm = await party.gm("character wounds", change=-14, character="party")
    assert len(harm.buttons) == 3
    party.dice.load(50, 99)
    await party.anna.press(harm, harm.buttons[0])
    assert [label.split(":")[0] for label in harm.buttons] == ["Pip", "Undo"]
    await party.gm.press(harm, "Undo")
    pip = await party.sheet("Pip")
    assert pip.wounds == pip.profile["W"]


async def test_heal_tends_all_of_a_party_who_need_it(party):
    await party.anna("character edit", skills="+Heal")
    await party.gm("character wounds", change=-4, character="Pip")
    assert "Gerda is unhurt" in await party.anna("heal", patient="party")
    await party.gm("character wounds", change=-2, character="party")
    party.dice.load(1, 2, 1, 2)
    first = await party.anna("heal", patient="party")
    assert len(first.followups) == 1
    refused(await party.anna("heal", patient="party"), "Heal has been tried on Pip")


async def test_freeing_the_party_can_be_undone(party):
    report = await party.gm.pick(await party.gm("brawl", foes="2 watchmen"), "The party surrenders")
    await party.gm.press(report, "Capture")
    before = (await party.anna("prisoners")).text
    freed = await party.gm("prisoners", free="party")
    assert not (await party.sheet("Pip")).prisoner
    await party.gm.press(freed, "Undo")
    assert (await party.anna("prisoners")).text == before
    assert (await party.states())["Pip"] == "captured"
    assert "Freed" not in await party.anna("recap")


async def test_a_release_is_not_undone_past_a_later_fight(party):
    await party.gm.press(await party.gm.pick(await party.gm("brawl", foes="orc"), "The foes surrender"), "Capture")
    freed = await party.gm("prisoners", free="Orc")
    await party.gm("brawl", foes="goblin")
    refused(await party.gm.press(freed, "Undo"), "in the way")


async def test_loot_is_taken_once_and_coins_are_split(party):
    loot = await party.anna.press(await won(party), "Loot")
    assert "Sword ×2, Leather Jack ×2, torches ×8\n6 s 2 p in coins" in loot
    await party.restart()
    await party.bert.pick(loot, "Leather Jack")
    await at_once(party.anna.snapshot(loot, "Leather Jack"), party.bert.snapshot(loot, "Leather Jack"))
    sheets = [await party.sheet(name) for name in ("Gerda", "Pip")]
    assert sum(len(sheet.worn) + sheet.trappings.get("Leather Jack", 0) for sheet in sheets) == 2
    await at_once(party.anna.snapshot(loot, "Split the coins"), party.bert.snapshot(loot, "Split the coins"))
    assert await purses(party) == [37, 37]
    prisoner = await party.sheet("Robber 1")
    assert (prisoner.worn, prisoner.pennies) == ((), 0)


async def test_loot_can_be_put_back_and_stands_in_the_way_of_undoing_the_fight(party):
    report = await won(party, "1 robber", "Kill")
    loot = await party.anna.press(await party.anna("encounter show"), "Loot")
    (taken,) = (await party.bert.pick(loot, "Sword")).followups
    (coins,) = (await party.bert.press(loot, "Split the coins")).followups
    refused(await party.gm.press(report, "Undo"), "Loot that has been taken")
    await party.bert.press(taken, "Undo")
    await party.bert.press(coins, "Undo")
    assert "Sword" in await party.anna.press(report, "Loot")
    assert await purses(party) == [0, 0]
    await party.gm.press(report, "Undo")
    refused(await party.anna.pick(loot, "torches ×4"), "only once the party has won")


async def test_loot_is_left_behind_with_its_fight_and_has_no_claws(party):
    loot = await party.anna.press(await won(party, "1 robber, wolf", "Kill"), "Loot")
    assert loot.options == ["Sword", "Leather Jack", "torches ×4"]
    refused(await party.gm.pick(loot, "Sword"), "no active character")
    await party.gm("brawl", foes="orc")
    refused(await party.anna.pick(loot, "Sword"), "left behind")
