"""What an earlier release stored or exported opens whole."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.game import records, results
from bot.game.characters import advancement, careers, exports, foes
from bot.game.combat import undo
from bot.game.combat.brawl import calling
from bot.game.scene import Call, Person
from bot.game.table import settings
from bot.storage import documents
from bot.storage.database import Database
from bot.storage.tables import Table
from cogs.kit.card import fit
from cogs.results import drawn
from rules.careers import Career
from rules.combat.encounter import Encounter
from rules.experience import Entry
from rules.foes import Foe
from rules.sheet import Sheet
from tests.dice import Dice

FROZEN = Path(__file__).with_name("frozen")
BY_TABLE = {
    "tables": Table,
    "characters": Sheet,
    "ledger": Entry,
    "encounters": Encounter,
    "foes": Foe,
    "careers": Career,
}
BY_KIND = {kind.KIND: kind for kind in vars(records).values() if hasattr(kind, "KIND")}


def holds(new, old):
    """Everything old is there unchanged. New fields may stand beside it."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def stored(file):
    with closing(sqlite3.connect(file)) as db:
        found = [
            (kind, text) for table, kind in BY_TABLE.items() for (text,) in db.execute(f"SELECT document FROM {table}")
        ]
        return found + [(BY_KIND[kind], text) for kind, text in db.execute("SELECT kind, document FROM actions")]


@pytest.fixture
async def frozen(sqlite_file, database_url):
    """The database once this release has opened it, and its documents from before that."""
    with closing(sqlite3.connect(sqlite_file)) as db:
        db.executescript((FROZEN / "schema-0001.sql").read_text(encoding="utf-8"))
    before, database = stored(sqlite_file), Database(database_url)
    await database.open()
    yield database, before
    await database.close()


async def test_every_document_of_the_first_schema_is_read_whole(frozen, sqlite_file):
    for (kind, old), (_, text) in zip(frozen[1], stored(sqlite_file), strict=True):
        assert holds(json.loads(documents.dump(documents.load(kind, text)))["body"], json.loads(old)["body"]), old


async def test_the_campaign_of_the_first_schema_plays_on(frozen):
    def gm(channel=10):
        return Call(frozen[0], Dice(seed=1), 1, channel, channel, Person(100, "GM"))

    table = await settings.show(gm())
    assert ([c.name for c in table.party], table.table.settings.tone) == (["Gerda", "Pip", "Borri", "Ilse"], "heroic")
    assert (await settings.show(gm(20))).table.settings.dice == "d100"
    gerda = await advancement.progress(gm(), "Gerda")
    assert (gerda.xp, gerda.character.sheet.profile["WS"]) == (200, 58)
    assert (await foes.names(gm()), (await careers.show(gm(), "Eel Warden")).career.scheme["BS"]) == (["Etelka"], 10)
    report, blow, muster = [(await results.last(gm(channel))) for channel in (10, 11, 12)]
    assert [fit(drawn(*found).card)[0].title for found in (blow, muster)] == [
        "Orc attacks Pip: Hand Weapon",
        "⚔️ Brawl!",
    ]
    assert (await undo.undo(gm(), report[0].id)).record.trail.undone
    assert (await calling.resolve(gm(12), muster[0].id)).action.record.brawl


def test_an_export_of_version_1_is_read_whole():
    text = (FROZEN / "export-1.json").read_text(encoding="utf-8")
    (reading,) = exports.read_characters(text)
    assert holds(json.loads(exports.export(reading.sheet, reading.ledger)) | {"version": 1}, json.loads(text))
