"""A damaged row costs only itself, is logged by id, and can be removed."""

import pytest
from sqlalchemy import select, true, update

from bot.storage import schema
from tests.dice import AVERAGE
from tests.importer.test_statblocks import sample
from tests.table import everything, refused

CUT_SHORT = '{"version":1,"body":{"cut sho'


async def damage(table, rows, where=None, document=CUT_SHORT):
    async with table.env.bot.database.write(0) as db:
        await db.execute(update(rows).where(true() if where is None else where).values(document=document))


@pytest.mark.parametrize("document", [CUT_SHORT, "", "[]", '{"version":1,"body":{"name":"Pip"}}', '{"version":"x"}'])
async def test_a_damaged_character_is_left_out_and_can_be_deleted(party, caplog, document):
    muster = await party.gm("brawl", foes="orc")
    pip = (await party.fighters())["Pip"].id
    await damage(party, schema.characters, schema.characters.c.id == pip, document)
    assert "Pip's stored sheet is damaged" in await party.bert("table show")
    assert f"characters, id {pip}" in caplog.text
    assert "Gerda has 150 XP" in await party.gm("xp award", amount=50)
    assert "Gerda" in await party.gm.press(muster, "Resolve")
    assert "Soldier" in await party.bert("career show", name="Soldier")
    refused(await party.bert("check", what="Ag"), "damaged", "/character delete")
    assert "Pip is deleted" in await party.bert.press(await party.bert("character delete"), "Delete")
    assert "damaged" not in await party.bert("table show")


async def test_a_damaged_entry_counts_as_no_xp_and_the_ledger_goes_on(party, caplog):
    await party.gm("xp award", amount=150)
    await damage(party, schema.ledger, schema.ledger.c.position == 0)
    assert "50 XP left" in await party.anna("advance", buy="WS")
    assert "0 a damaged entry" in await party.anna("xp log")
    assert "ledger, character" in caplog.text


async def test_a_damaged_table_plays_on_the_defaults_and_keeps_its_gm(party, caplog):
    await party.gm("table rules", dice="d100")
    await damage(party, schema.tables)
    check = await party.anna("check", what="Ag")
    assert ("2d6" in check, "rules are damaged" in check) == (True, True)
    assert f"tables, server {party.guild.id}, id 0" in caplog.text
    refused(await party.anna("table rules"), "Only the GM")
    await party.gm("table rules", tone="heroic")
    shown = await party.anna("table show")
    assert ("GM: gm" in shown, "damaged" in shown) == (True, False)


async def test_a_damaged_encounter_stops_no_other_channel_and_can_be_ended(party, caplog):
    await party.gm("brawl", foes="orc")
    await damage(party, schema.encounters)
    assert "Gerda" in await party.gm("brawl", at=await party.thread(), foes="goblin", now=True)
    assert "Gerda: Agility" in await party.anna("oppose", what="Ag", against="Pip")
    refused(await party.gm("encounter show"), "damaged")
    assert f"encounters, channel {party.channel.id}" in caplog.text
    assert "is over" in await party.gm("encounter end")
    assert CUT_SHORT not in await everything(party)


@pytest.mark.parametrize(("command", "options"), [("encounter end", {}), ("brawl", {}), ("brawl", {"foes": "goblin"})])
async def test_a_damaged_muster_is_given_up(party, caplog, command, options):
    muster = await party.gm("brawl", foes="orc")
    await damage(party, schema.actions)
    refused(await party.gm.press(muster, "Resolve"), "damaged")
    async with party.env.bot.database.read() as db:
        assert f"actions, id {await db.scalar(select(schema.actions.c.id))}" in caplog.text
    assert "its rolls are lost" in await party.gm(command, **options)


async def test_a_damaged_foe_or_career_can_be_deleted(party, caplog):
    await party.gm("foe save", name="Etelka", profile=AVERAGE)
    await party.gm.press(
        await party.gm.fill(await party.gm("career import"), sample("reject-advance-scheme.txt")), "Save"
    )
    await damage(party, schema.foes)
    await damage(party, schema.careers)
    refused(await party.gm("brawl", foes="Etelka"), "damaged", "/foe delete")
    assert "Eel Warden is damaged" in await party.anna("advance", buy="WS")
    assert all(name in caplog.text for name in ("'Etelka'", "'Eel Warden'"))
    assert "Deleted" in await party.gm("foe delete", name="Etelka")
    assert "is deleted" in await party.gm("career delete", name="Eel Warden")
    assert CUT_SHORT not in await everything(party)


async def test_erasure_is_not_stopped_by_damage(party):
    await party.gm("brawl", foes="orc", now=True)
    await party.gm("table gm", user=party.anna, add=True)
    for rows in (schema.tables, schema.characters, schema.actions, schema.encounters):
        await damage(party, rows)
    assert "is erased" in await party.anna.press(await party.anna("erase me"), "Erase for good")
    assert str(party.anna.id) not in await everything(party)


async def test_last_removes_a_damaged_result(party):
    await party.anna("roll", dice="d6", secret="gm")
    await party.gm("brawl", foes="orc", now=True)
    await damage(party, schema.actions, schema.actions.c.kind == "brawl")
    refused(await party.anna("last"), "has been removed")
    assert "A secret roll" in await party.anna("last")
