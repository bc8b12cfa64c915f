"""Undo is exact, and whatever destroys has it."""

import pytest

from tests.cogs.access_situations import ROWS, SCHEME
from tests.dice import AVERAGE
from tests.table import everything, refused

BLOCK = f"Gerda\n{AVERAGE}\nSkills: Command\nTalents: Luck\nWeapons: Sword\nTrappings: rope, 50 gc"


async def paste(user, text=BLOCK):
    return await user.fill(await user("character import"), text)


async def upload(user, contents):
    return await user("character import", file=("gerda.json", contents))


async def exported(user):
    return await (await user("character export")).file()


async def test_a_purchase_cannot_be_undone_while_the_thing_is_given_away(party):
    await party.anna("purse", change="+50 gc")
    bought = await party.anna("purse", buy="gem for 7 gc")
    given = await party.anna("purse", give="gem to Pip")
    refused(await party.anna.press(bought, "Undo"), "later change by anna", "Pip: Trappings gained: gem")
    await party.anna.press(given, "Undo")
    await party.anna.press(bought, "Undo")
    gerda, pip = await party.sheet("Gerda"), await party.sheet("Pip")
    assert (gerda.pennies, gerda.trappings, pip.trappings) == (50 * 240, {}, {})


@pytest.mark.parametrize("gift", ["gem", "sword", "5 gc"])
async def test_a_gift_that_was_passed_on_cannot_be_undone(party, gift):
    await party.member("carl").create("Ulli")
    await party.anna("purse", change="+5 gc, +gem")
    given = await party.anna("purse", give=f"{gift} to Pip")
    await party.bert("purse", give=f"{gift} to Ulli")
    before = await everything(party)
    refused(await party.anna.press(given, "Undo"), "later change by bert", "Ulli")
    assert await everything(party) == before


async def test_the_undo_card_says_what_has_changed_now(party):
    await party.anna("purse", change="+50 gc")
    spent = await party.anna("purse", change="-7 gc")
    await party.anna("purse", change="-20 gc")
    assert "Purse: 23 gc → 30 gc" in await party.anna.press(spent, "Undo")


async def test_pasting_a_sheet_again_keeps_what_was_bought_and_what_was_spent(party):
    await party.anna.press(await paste(party.anna), "Save")
    await party.gm("xp award", amount=300)
    for skill in ("Swim", "Command", "Very Strong"):
        await party.anna("advance", buy=skill)
    for deal in ({"buy": "spear"}, {"buy": "leather jack"}, {"buy": "3 torches"}, {"give": "rope to Pip"}):
        await party.anna("purse", **deal)
    before = await party.sheet("Gerda")
    for _ in range(2):
        preview = await paste(party.anna)
        kept = preview.text.partition("Kept from play\n")[2].splitlines()[0]
        assert all(name in kept for name in ("Swim", "Very Strong", "Spear", "without rope", "the purse"))
        await party.anna.press(preview, "Save")
        assert await party.sheet("Gerda") == before


async def test_a_paste_that_has_caught_up_with_play_doubles_nothing(party):
    await party.anna.press(await paste(party.anna), "Save")
    await party.anna("purse", buy="spear")
    await party.anna.press(await paste(party.anna, BLOCK.replace("Sword", "Sword, Spear").replace("50", "9")), "Save")
    gerda = await party.sheet("Gerda")
    assert ([weapon.name for weapon in gerda.weapons], gerda.pennies) == (["Sword", "Spear"], 9 * 240)


async def test_an_older_export_lists_its_xp_leaves_the_gms_things_and_can_be_undone(party):
    old = await exported(party.anna)
    await party.gm("xp award", amount=700)
    await party.gm("character edit", character="Gerda", fortune="0")
    await party.gm("condition", name="Trots, -10, 5 days", character="Gerda")
    await party.anna("character edit", skills="+Swim")
    before = await party.sheet("Gerda")
    preview = await upload(party.anna, old)
    assert "XP: 800 → 100" in preview
    assert "Only the GM's import changes Fortune and conditions" in preview
    changes = (await party.anna.press(preview, "Save")).followups[-1]
    assert "XP: 800 → 100" in changes
    gerda = await party.sheet("Gerda")
    assert (gerda.fortune, gerda.conditions, "Swim" in gerda.skills) == (0, before.conditions, False)
    await party.gm("xp award", amount=5)
    assert "XP: 105 → 805" in await party.anna.press(changes, "Undo")
    assert await party.sheet("Gerda") == before


async def test_only_the_gms_import_of_an_export_refunds_xp_or_refills_fortune(party):
    old = await exported(party.anna)
    await party.anna("advance", buy="Swim")
    await party.gm("character edit", character="Gerda", fortune="0")
    refused(await party.anna.press(await upload(party.anna, old), "Save"), "only the GM awards or refunds")
    await party.gm.press(await party.gm("character import", file=("gerda.json", old), player=party.anna), "Save")
    assert (await party.sheet("Gerda")).fortune == 2


async def test_saving_over_a_foe_and_deleting_it_are_undone_newest_first(party):
    await party.gm("foe save", name="Horror", profile=AVERAGE)
    saved = await party.gm("foe save", name="horror", profile=AVERAGE.replace("W 12", "W 30"))
    deleted = await party.gm("foe delete", name="horror")
    refused(await party.gm.press(saved, "Undo"), "horror has been changed or deleted since")
    again = party.gm.snapshot(deleted, "Undo")
    await party.gm.press(deleted, "Undo")
    refused(await again(), "has been undone")
    await party.gm.press(saved, "Undo")
    assert (await party.sheet("Horror")).profile["W"] == 12


async def test_a_deleted_foe_does_not_come_back_over_a_new_one(party):
    await party.gm("foe save", name="Horror", profile=AVERAGE)
    deleted = await party.gm("foe delete", name="Horror")
    await party.gm("foe save", name="HORROR", profile=AVERAGE)
    refused(await party.gm.press(deleted, "Undo"), "HORROR has been saved since")


async def test_a_deleted_career_and_a_replaced_or_deleted_lookup_come_back(party):
    receipt = await party.gm.press(await party.gm("career import", file=("career.txt", SCHEME.encode())), "Save")
    career = receipt.text.splitlines()[1]
    await party.gm.press(await party.gm("career delete", name=career), "Undo")
    assert "career. The book's scheme" in await party.gm("career show", name=career)
    for rows in (ROWS, "1-5 Snow\n6-10 Hail"):
        saved = await party.gm.press(
            await party.gm("lookup add", name="Weather", file=("a.txt", rows.encode())), "Save"
        )
    await party.gm.press(await party.gm("lookup delete", name="Weather"), "Undo")
    await party.gm.press(saved, "Undo")
    assert "Rain" in await party.gm("lookup show", name="Weather")


async def test_a_forgotten_prisoner_comes_back(party):
    await party.gm.pick(await party.gm("brawl", foes="thug (name Etelka)"), "The foes surrender")
    await party.gm.press(await party.gm("prisoners", forget="all"), "Undo")
    assert "Etelka" in await party.anna("prisoners")


async def test_undo_of_the_end_brings_back_the_fight_its_conditions_and_its_last_blow(party):
    await party.gm("encounter add", foes="orc, ghoul (hidden)")
    await party.gm("encounter initiative")
    await party.gm("condition", name="Prone", character="Gerda")
    blow = await party.anna("attack", target="Orc")
    before = await party.fighters()
    ended = await party.gm("encounter end")
    refused(await party.gm("encounter end"), "no encounter")
    await party.restart()
    undone = await party.gm.press(ended, "Undo")
    assert await party.fighters() == before
    assert ("Ghoul" in undone, "Ghoul" in await party.gm("encounter show")) == (False, True)
    assert "Undone" in await party.gm.press(blow, "Undo")


async def test_undo_of_the_end_opens_its_muster_again_with_its_rolls_and_their_cost(party):
    muster = await party.gm("brawl", foes="orc")
    party.dice.load(99, 98)
    await party.anna.press((await party.anna.press(muster, "Roll")).followups[0], "Fortune")
    await party.gm.press(await party.gm("encounter end"), "Undo")
    assert (await party.sheet("Gerda")).fortune == 1
    assert "Gerda, Sword: 98 🍀" in await party.gm("brawl")


async def test_the_end_is_not_undone_over_a_new_fight(party):
    await party.gm("encounter add", foes="orc")
    ended = await party.gm("encounter end")
    await party.gm("encounter add", foes="goblin")
    refused(await party.gm.press(ended, "Undo"), "in the way")


async def test_those_who_were_removed_come_back_in_their_turn(party):
    await party.gm("encounter add", foes="orc (Ag 90), goblin")
    await party.gm("encounter initiative")
    before = await party.fighters()
    undone = await party.gm.press(await party.gm("encounter remove", fighter="Orc, Pip"), "Undo")
    assert await party.fighters() == before
    assert "Orc's turn" in undone.followups[0]


async def test_a_sheet_that_showed_any_earlier_purse_leaves_the_purse_alone(party):
    await party.anna.press(await paste(party.anna), "Save")
    for gift, left in (("10 gc", 40), ("15 gc", 25)):
        await party.anna("purse", give=f"{gift} to Pip")
        await party.anna.press(await paste(party.anna, BLOCK.replace("50 gc", "40 gc")), "Save")
        assert (await party.sheet("Gerda")).pennies == left * 240


async def test_a_players_export_does_not_bring_back_what_was_given_away(party):
    await party.anna("purse", change="+50 gc, +gem")
    preview = await upload(party.anna, await exported(party.anna))
    for gift in ("50 gc", "gem", "sword"):
        await party.anna("purse", give=f"{gift} to Pip")
    await party.anna.press(preview, "Save")
    gerda = await party.sheet("Gerda")
    assert (gerda.pennies, gerda.trappings, gerda.weapons) == (0, {}, ())


async def test_the_end_of_a_fight_is_not_undone_after_a_rest(party):
    await party.gm("encounter add", foes="orc, Gerda")
    ended = await party.gm("encounter end")
    await party.gm("table rest")
    refused(await party.gm.press(ended, "Undo"), "A rest since is in the way")


async def test_undo_of_an_import_does_not_swallow_a_refund(party):
    await party.gm("xp award", amount=300)
    await party.anna("advance", buy="Swim")
    export = await exported(party.anna)
    await party.gm("xp award", amount=50)
    saved = await party.anna.press(await upload(party.anna, export), "Save")
    await party.gm("xp refund", character="Gerda")
    changes = next(reply for reply in (saved, *saved.followups) if "Undo" in reply.buttons)
    refused(await party.anna.press(changes, "Undo"), "has been refunded since")


async def test_a_heal_is_not_undone_after_a_rest(party, dice):
    await party.anna("character edit", skills="+Heal")
    await party.bert("character wounds", change=-7)
    dice.load(6, 6, 3)
    healed = await party.anna("heal", patient="Pip")
    await party.gm("table rest", days=30)
    refused(await party.gm.press(healed, "Undo"), "A rest since is in the way")
