import pytest

from bot.importer.sheet.sheets import read_sheets
from tests.table import refused


async def test_a_typed_character_keeps_everything(table):
    reply = await table.anna.create(
        "Hans",
        "Fate 2",
        career="soldier",
        skills="Swim +10",
        talents="luck",
        armour="mail shirt",
        weapons="sword, Rake",
    )
    for text in (
        "Soldier",
        "Swim +10",
        "Luck",
        "body 2",
        "Sword: SB",
        "Fortune 3",
        "XP 100",
        "changes no number: “Rake”",
    ):
        assert text in reply


async def test_a_character_is_rolled_for_a_player_by_the_gm(table):
    table.dice.load(*[5] * 16, 1, 1)
    reply = await table.gm("character create", name="Lio", race="elf", player=table.anna)
    assert "you now have the GM's seat" in reply
    assert "played by anna" in reply
    assert (await table.sheet("Lio")).profile["BS"] == 40
    assert "Lio: Ballistic Skill" in await table.anna("check", what="bs")
    refused(await table.bert("character create", name="Mole", player=table.anna), "Only the GM")


async def test_names_must_be_free_and_short(party):
    refused(await party.bert("character create", name="gerda"), "already a character")
    refused(await party.bert("character create", name="Party"), "whole party")
    refused(await party.bert("character create", name="x" * 61), "60 characters")
    refused(await party.bert("character edit", name="Gerda"), "already a character")


async def test_one_user_has_25_characters(table):
    for number in range(25):
        await table.anna("character create", name=f"Hans {number}")
    refused(await table.anna("character create", name="One more"), "25 characters")


async def test_use_and_leave_decide_the_party(party):
    await party.anna.create("Second")
    assert "Not playing\nGerda" in await party.bert("character list")
    await party.anna("character use", character="gerda")
    await party.bert("character leave")
    assert "The party\nGerda · anna\nNot playing\nPip · bert\nSecond · anna" in await party.bert("character list")
    refused(await party.bert("check", what="WS"), "no active character")
    assert "Pip joins" in await party.bert("character use")


async def test_only_the_owner_and_the_gm_handle_a_sheet(party):
    for command in ("show", "wounds", "delete", "use", "leave"):
        refused(await party.bert(f"character {command}", character="Gerda"), "another player's")
    assert (await party.gm("character show", character="Gerda")).private
    await party.gm("character edit", character="Gerda", profile="W 14", skills="+Swim", name="Gerda the Red")
    gerda = await party.sheet("Gerda the Red")
    assert (gerda.wounds, list(gerda.skills)) == (14, ["Perception", "Command", "Swim"])


async def test_delete_asks_first(party):
    await party.anna.press(await party.anna("character delete"), "Keep")
    question = await party.anna("character delete")
    again = party.anna.snapshot(question, "Delete")
    await party.gm("encounter add", foes="Gerda, orc")
    assert "Gerda is deleted" in await party.anna.press(question, "Delete")
    await party.anna.create("Newcomer")
    refused(await again(), "no longer exists")
    assert list(await party.fighters()) == ["Orc"]


@pytest.mark.parametrize("dice", ["2d6", "d100"])
async def test_a_sheet_copied_out_of_discord_imports_as_it_was(party, dice):
    await party.gm("table rules", dice=dice)
    await party.anna(
        "character edit",
        profile="Mag 1, Insanity 2",
        weapons="Hand Weapon (Mace), Old Axe (SB+1, Impact), dagger, dagger, Witchfire (CN 9, damage 4), Odd Thing",
        armour="leather jack, helmet",
        talents="Petty Magic (Arcane), Night Vision",
        trappings="rope, 3 torches, 5 gc 3 s",
        advances="WS 10",
        notes="Owes Pip a crown.",
    )
    await party.anna("character wounds", change=-5)
    (reading,) = read_sheets((await party.anna("character show")).text)
    assert reading.sheet == await party.sheet("Gerda")
    assert reading.notes[-1] == "Not read: “played by anna” and “XP 100”."
