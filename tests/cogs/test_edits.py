"""An edit says what changed, destroys nothing else, and can be undone."""

from rules.book.profile import Stat
from tests.dice import AVERAGE
from tests.table import refused


async def points(table):
    return list((await table.sheet("Gerda")).armour.values())


async def test_a_piece_of_armour_is_added_and_taken_off(party):
    await party.anna("character edit", armour="leather jack, mail shirt")
    before = await points(party)
    assert "head 0 → 2" in await party.anna("character edit", armour="+Helmet")
    assert (await points(party))[1:] == before[1:]
    await party.anna("character edit", armour="-Helmet")
    assert await points(party) == before
    await party.anna("character edit", armour="head 2")
    assert await points(party) == [2, *before[1:]]


async def test_a_sign_means_a_change(party):
    reply = await party.anna("character edit", profile="WS +10, W +1", advances="WS 10")
    assert "WS 50 → 60" in reply
    assert "Perception" not in reply
    await party.anna("character edit", advances="+BS 10")
    assert (await party.sheet("Gerda")).advances == {Stat.WS: 10, Stat.BS: 10}


async def test_a_new_profile_cannot_be_negative(table):
    refused(await table.anna("character create", name="Hans", profile=AVERAGE.replace("WS 40", "WS -5")), "-5")


async def test_adding_what_is_there_loses_nothing(party):
    await party.anna("character edit", skills="+Perception")
    assert (await party.sheet("Gerda")).skills["Perception"] >= 10
    await party.bert("character edit", weapons="+dagger")
    assert "Dagger ×2" in await party.bert("character show")


async def test_undo_leaves_what_has_happened_since(party):
    edit = await party.anna("character edit", skills="Swim")
    assert "Skills lost: Perception +10, Command" in edit
    await party.anna("character wounds", change=-2)
    hurt = (await party.sheet("Gerda")).wounds
    await party.anna.press(edit, "Undo")
    sheet = await party.sheet("Gerda")
    assert (sheet.skills, sheet.wounds) == ({"Perception": 10, "Command": 0}, hurt)


async def test_undo_is_refused_when_the_same_part_changed_again(party):
    edit = await party.anna("character edit", name="Gertrud")
    await party.anna("character edit", name="Trude")
    refused(await party.anna.press(edit, "Undo"), "A later change by anna", "Gertrud → Trude")


async def test_the_gm_sets_and_awards_fortune(party):
    assert "Fortune: 2 → 0" in await party.gm("character edit", character="Gerda", fortune="0")
    assert "Fortune: 0 → 1" in await party.gm("character edit", character="Gerda", fortune="+1")
    refused(await party.gm("character edit", character="Gerda", fortune="lots"), "no Fortune")


async def test_pasting_a_sheet_again_keeps_history_and_advances_and_shows_each_change(party):
    await party.gm("xp award", amount=500)
    await party.anna("character edit", armour="leather jack")
    await party.anna("advance", buy="WS")
    await party.gm("advance", character="Gerda", career="Veteran")
    text = f"Gerda\nCareer: Soldier\n{AVERAGE.replace('WS 40', 'WS 50')} FP 0\nArmour: None"
    preview = await party.anna("character import", file=("gerda.txt", text.encode()))
    assert "Fate: 2 → 0" in preview
    assert "Armour lost: Leather Jack" in preview
    await party.anna.press(preview, "Save")
    sheet = await party.sheet("Gerda")
    assert (sheet.careers, sheet.profile[Stat.WS], sheet.fate) == (("Soldier", "Veteran"), 60, 0)
    assert not any(sheet.armour.values())


async def test_a_second_character_says_whom_it_benches(party):
    assert "Hans takes the place of Gerda" in await party.anna.create("Hans")


async def test_a_payment_is_undone_only_once(party):
    await party.anna("purse", change="+10 gc")
    undo = party.anna.snapshot(await party.anna("purse", change="-4 gc"), "Undo")
    await undo()
    refused(await undo(), "has been undone")
    assert (await party.sheet("Gerda")).pennies == 10 * 240


async def test_undoing_a_loss_of_fortune_after_a_rest_gives_none_to_spare(party):
    edit = await party.gm("character edit", character="Gerda", fortune="-1")
    await party.gm("table rest")
    assert "Undone" in await party.gm.press(edit, "Undo")
    assert (await party.sheet("Gerda")).fortune == 2


async def test_a_gm_who_has_left_the_seat_cannot_undo_an_edit_of_a_players_character(party):
    edit = await party.gm("character edit", character="Gerda", skills="+Row")
    await party.gm("table gm", user=party.bert)
    refused(await party.gm.press(edit, "Undo"), "another player's character")
    assert "Row" in (await party.sheet("Gerda")).skills


async def test_undo_cannot_give_back_a_name_that_another_has_taken(party):
    edit = await party.anna("character edit", name="Gertrud")
    await party.bert("character edit", name="Gerda")
    refused(await party.anna.press(edit, "Undo"), "Gerda", "already")
