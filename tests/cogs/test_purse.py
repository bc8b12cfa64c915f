"""/purse."""

import pytest

from tests.dice import AVERAGE
from tests.table import refused


@pytest.fixture
async def rich(party):
    await party.anna("purse", change="+100 gc")
    return party


@pytest.mark.parametrize(
    ("change", "pennies"),
    [
        ("+2 gc", 480),
        ("-3 s 4 p", -40),
        ("3/6", 42),
        ("+2GC, 1S", 492),
        ("+5 gc reward", 1200),
        ("-1 crown for the inn", -240),
        ("-3 s 4 p ale", -40),
    ],
)
async def test_money_as_people_type_it(rich, change, pennies):
    assert "Purse: 100 gc →" in await rich.anna("purse", change=change)
    assert (await rich.sheet("Gerda")).pennies == 24_000 + pennies


@pytest.mark.parametrize("options", [{"change": "-101 gc"}, {"buy": "sword for 101 gc"}, {"give": "101 gc to Pip"}])
async def test_nobody_goes_below_nothing(rich, options):
    before = await rich.sheet("Gerda")
    refused(await rich.anna("purse", **options), "Gerda has 100 gc")
    assert await rich.sheet("Gerda") == before


async def test_a_bought_weapon_and_armour_are_in_use_at_once(rich):
    await rich.anna("purse", buy="spear for 8 gc")
    await rich.anna("purse", buy="leather jack")
    sheet = await rich.sheet("Gerda")
    assert (sheet.in_hand, sheet.worn, sheet.pennies) == ("Spear", ("Leather Jack",), 80 * 240)
    assert "Leather Jack" in await rich.anna("purse")


async def test_a_gift_moves_and_undo_moves_it_back(rich):
    await rich.anna("purse", give="5 gc to Pip")
    assert (await rich.sheet("Pip")).pennies == 1200
    before = [await rich.sheet(name) for name in ("Gerda", "Pip")]
    assert await rich.anna.suggest("purse", "give", "sword to") == ["sword to Pip"]
    gift = await rich.anna("purse", give="sword to Pip")
    assert not (await rich.sheet("Gerda")).weapons
    assert (await rich.sheet("Pip")).weapons[-1].name == "Sword"
    await rich.anna.press(gift, "Undo")
    assert [await rich.sheet(name) for name in ("Gerda", "Pip")] == before


async def test_undo_cannot_take_back_money_that_is_spent(rich):
    gift = await rich.anna("purse", give="5 gc to Pip")
    await rich.bert("purse", change="-4 gc")
    refused(await rich.anna.press(gift, "Undo"), "Pip")
    assert (await rich.sheet("Gerda")).pennies == 95 * 240


async def test_silver_spoons_are_things(party):
    assert "Trappings gained: silver spoons ×2" in await party.anna("purse", change="+2 silver spoons")


async def test_a_plain_list_of_trappings_replaces_the_money_only_if_it_names_some(rich):
    assert "Purse" not in await rich.anna("character edit", trappings="rope")
    assert "Purse: 100 gc → 5 gc" in await rich.anna("character edit", trappings="rope, 5 gc")


async def test_a_pasted_sheets_trappings_do_not_double_its_gear(table):
    text = (
        f"Otto\n{AVERAGE}\nArmour: Light Armour (Leather Jack)\nWeapons: Dagger\n"
        "Trappings: Dagger, Leather Jack, Purse with 12 gc, Rope"
    )
    await table.anna.press(await table.anna("character import", file=("otto.txt", text.encode())), "Save")
    sheet = await table.sheet("Otto")
    assert (sheet.trappings, sheet.pennies, sheet.worn) == ({"Rope": 1}, 12 * 240, ("Leather Jack",))


async def test_a_suit_is_bought_by_the_books_name_and_does_not_come_apart(rich):
    await rich.anna("purse", buy="full leather armour")
    refused(await rich.anna("character edit", armour="-leather skullcap"), "part of a full suit")


async def test_a_gift_with_a_minus_sign_still_goes_from_the_giver(rich):
    await rich.bert("purse", change="+10 gc")
    await rich.anna("purse", give="-5 gc to Pip")
    assert (await rich.sheet("Gerda")).pennies == 95 * 240
    assert (await rich.sheet("Pip")).pennies == 15 * 240


async def test_part_of_a_bundle_is_rounded_up_to_the_penny(rich):
    # Five arrows cost 12 p.
    await rich.anna("purse", buy="1 arrow")
    assert (await rich.sheet("Gerda")).pennies == 24_000 - 3


async def test_arrows_come_by_the_bundle(rich):
    await rich.anna("purse", buy="arrow")
    sheet = await rich.sheet("Gerda")
    assert sheet.trappings == {"Arrow": 5}
    assert sheet.pennies == 24_000 - 12


@pytest.mark.parametrize("price", ["8 gc", "-8 gc"])
async def test_a_price_in_change_is_paid_whatever_its_sign(rich, price):
    await rich.anna("purse", buy="spear", change=price)
    assert (await rich.sheet("Gerda")).pennies == 92 * 240


async def test_the_last_penny_can_be_spent(rich):
    await rich.anna("purse", change="-100 gc")
    assert (await rich.sheet("Gerda")).pennies == 0


async def test_there_is_half_a_crown_but_no_half_penny(rich):
    await rich.anna("purse", change="-0.5 gc")
    refused(await rich.anna("purse", change="-1.5 p"), "whole number of pennies")
    assert (await rich.sheet("Gerda")).pennies == 24_000 - 120


async def test_one_sword_cannot_be_given_as_two(party):
    refused(await party.anna("purse", give="2 swords to Pip"), "Gerda has only 1")


async def test_the_reason_for_money_among_trappings_is_kept_from_the_table(rich):
    card = await rich.anna("character edit", trappings="-5 gc for the poisoner")
    assert card.first.private
    assert "Purse: 100 gc → 95 gc" in card
    assert "poisoner" not in card


async def test_a_price_never_pays_the_buyer(party):
    refused(await party.anna("purse", buy="spear for 1 gc -9 gc"), "Gerda")
    assert (await party.sheet("Gerda")).pennies == 0


async def test_several_things_are_bought_for_one_price(rich):
    reply = await rich.anna("purse", buy="crossbow and 10 bolts for 20 gc")
    sheet = await rich.sheet("Gerda")
    assert (sheet.pennies, sheet.trappings["Bolt"], sheet.in_hand) == (80 * 240, 10, "Crossbow")
    assert "together" in reply


async def test_a_list_of_expenses_and_a_gift_of_several_things(rich):
    await rich.anna("purse", change="–2 gc for ale, 5 s for room, +two daggers, +10 yards of rope")
    await rich.anna("purse", give="10 yards of rope and 15 s to Pip")
    gerda, pip = await rich.sheet("Gerda"), await rich.sheet("Pip")
    assert gerda.pennies == 97 * 240
    assert [weapon.name for weapon in gerda.weapons][-2:] == ["Dagger", "Dagger"]
    assert pip.trappings["10 yards of rope"] == 1


async def test_the_money_is_shown_once(rich):
    assert (await rich.anna("purse")).text.count("100 gc") == 1
