"""A stored shape never changes without a new version, and no release opens a newer one."""

import json

import pytest
from sqlalchemy import func, update

from bot.storage import documents, formats, schema
from bot.storage.database import Database
from bot.storage.formats import FORMAT, UPGRADES, Upgrade, kind_of
from bot.storage.urls import UnusableDatabase
from rules.character.experience import Entry
from tests.bot.shapes import SNAPSHOT, STORED, shapes
from tests.dice import AVERAGE
from tests.importer.test_statblocks import sample
from tests.table import everything, refused


def test_what_is_stored_has_the_shape_of_its_format():
    advice = "Raise FORMAT in bot/storage/formats.py, then run: python -m tests.bot.shapes"
    assert shapes() == SNAPSHOT.read_text(encoding="utf-8"), advice


def test_every_upgrade_is_for_a_kind_that_is_stored():
    assert {upgrade.kind for upgrade in UPGRADES} <= {*map(kind_of, STORED), formats.EVERY_KIND}


@pytest.mark.parametrize(("version", "amount"), [(1, 30), (2, 20), (3, 2)])
def test_a_document_goes_through_each_upgrade_of_its_kind_since_its_format(monkeypatch, version, amount):
    upgrades = [
        Upgrade("entry", 2, lambda body: {"amount": body["amount"] + 1}),
        Upgrade("sheet", 3, lambda body: {"amount": 0}),
        Upgrade("entry", 3, lambda body: {"amount": body["amount"] * 10}),
    ]
    monkeypatch.setattr(formats, "UPGRADES", upgrades)
    entry = documents.load(Entry, json.dumps({"version": version, "body": {"amount": 2}}))
    assert (entry.amount, json.loads(documents.dump(entry))["version"]) == (amount, FORMAT)


async def from_the_future(table, rows):
    async with table.env.bot.database.write(0) as db:
        await db.execute(update(rows).values(document=func.replace(rows.c.document, '{"version":', '{"version":9')))


@pytest.mark.parametrize("name", ["tables", "characters", "ledger", "encounters", "foes", "careers", "actions"])
async def test_a_database_with_a_newer_document_is_refused_untouched(party, database_url, name):
    await party.gm("brawl", foes="orc")
    await party.gm("foe save", name="Etelka", profile=AVERAGE)
    await party.gm.press(
        await party.gm.fill(await party.gm("career import"), sample("reject-advance-scheme.txt")), "Save"
    )
    await from_the_future(party, schema.metadata.tables[name])
    before = await everything(party)
    with pytest.raises(UnusableDatabase, match=r"newer release .* version 9\d"):
        await Database(database_url).open()
    assert await everything(party) == before


async def test_a_newer_document_that_appears_while_the_bot_runs_is_neither_read_nor_deleted(party):
    question = await party.anna("character delete")
    await from_the_future(party, schema.characters)
    refused(await party.anna("character wounds", change=-1), "newer release")
    refused(await party.anna.press(question, "Delete"), "newer release")


async def test_no_sentence_of_the_bots_is_stored(party):
    await party.anna("character edit", profile="Mag 1", skills="+Read/Write")
    await party.anna("advance", buy="WS")
    await party.gm("xp refund", character="Gerda")
    check = await party.gm("check", what="Read/Write", character="party")
    spell = await party.anna("cast", spell="5")
    preview = await party.anna.fill(await party.anna("character import"), sample("book-npc-wrapped.txt") + "\n112")
    await party.anna.edit(preview, "Fate 0", "Fate 1")
    log = await party.anna("xp log")
    stored = await everything(party)
    for words, reply in [("advanced skill", check), ("a spell", spell), ("Not read", preview), ("first advance", log)]:
        assert words in reply
        assert words not in stored


async def test_an_export_with_more_fortune_than_fate_is_refused(party):
    file = json.loads(await (await party.anna("character export")).file())
    file["sheet"]["fortune"] = 3
    refused(await party.anna("character import", file=("gerda.json", json.dumps(file).encode())), "Fortune", "Fate")
