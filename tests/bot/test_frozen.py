"""What an earlier release stored or exported opens whole, and its buttons work."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, NullPool
from sqlalchemy.ext.asyncio import create_async_engine

from bot.game import records
from bot.game.importing import exports
from bot.storage import documents, migrate
from bot.storage.format_4 import gear_and_spells_by_the_book
from bot.storage.tables import Table
from bot.storage.urls import read_url
from rules.book.careers import Career
from rules.campaign.gm_tables import Lookup
from rules.campaign.journal import Line
from rules.campaign.survivors import Survivor
from rules.character.experience import Entry
from rules.character.sheet import Sheet
from rules.combat.encounter import Encounter
from rules.combat.foes import Foe
from tests.table import everything, refused

FROZEN = Path(__file__).with_name("frozen")
BY_TABLE = {
    "tables": Table,
    "characters": Sheet,
    "ledger": Entry,
    "encounters": Encounter,
    "foes": Foe,
    "careers": Career,
    "journal": Line,
    "survivors": Survivor,
    "lookups": Lookup,
}
BY_KIND = {kind.KIND: kind for kind in records.KINDS}


def holds(new, old):
    """Everything old is there unchanged. New fields may stand beside it."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def in_memory(sql):
    db = sqlite3.connect(":memory:")
    db.executescript(sql)
    db.row_factory = sqlite3.Row
    return closing(db)


@pytest.mark.parametrize(
    ("name", "documents_in_it"), [("schema-0001.sql", 31), ("schema-0002.sql", 16), ("schema-0004.sql", 36)]
)
def test_every_document_of_each_schema_is_read_whole(name, documents_in_it):
    with in_memory((FROZEN / name).read_text(encoding="utf-8")) as db:
        tables = BY_TABLE.keys() & {row["name"] for row in db.execute("SELECT name FROM sqlite_master")}
        found = [(BY_TABLE[table], row["document"]) for table in tables for row in db.execute(f"SELECT * FROM {table}")]
        found += [(BY_KIND[row["kind"]], row["document"]) for row in db.execute("SELECT * FROM actions")]
    assert len(found) == documents_in_it
    for kind, old in found:
        was, now = json.loads(old)["body"], json.loads(documents.dump(documents.load(kind, old)))["body"]
        if kind is Table:
            # The changelog tells of this one change, and of the question that went with it.
            was.pop("warn_of_numbers")
            assert now["moved_from_net"] is (was["settings"]["scoring"] == "net")
            was["settings"]["scoring"] = was["settings"]["scoring"].replace("net", "head_start")
        # What that upgrade changes has tests of its own.
        assert holds(now, gear_and_spells_by_the_book(was)), old


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_an_export_of_each_version_is_read_whole(version):
    text = (FROZEN / f"export-{version}.json").read_text(encoding="utf-8")
    (reading,) = exports.read_characters(text)
    assert holds(json.loads(exports.export(reading.sheet, reading.ledger)) | {"version": version}, json.loads(text))


def put_back(connection, frozen, ids):
    """Make a database an earlier release's, with a frozen one's rows moved to other Discord ids."""
    current = MetaData()
    current.reflect(connection)
    current.drop_all(connection)
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(migrate.__file__).with_name("migrations")))
    command.upgrade(config, frozen.execute("SELECT * FROM alembic_version").fetchone()[0])
    first = MetaData()
    first.reflect(connection)
    for table in first.sorted_tables:
        for row in map(dict, frozen.execute(f"SELECT * FROM {table.name}") if table.name != "alembic_version" else ()):
            for column in row.keys() & {"guild_id", "channel_id", "user_id", "owner_id", "author_id"}:
                row[column] = ids.get(row[column], row[column])
            if "document" in row:
                user = r'(author":|owner":|owner":\{"id":|"gms":\{")(10\d)\b'
                row["document"] = re.sub(user, lambda m: f"{m[1]}{ids.get(int(m[2]), m[2])}", row["document"])
            connection.execute(table.insert(), row)


async def upgraded_from(table, name):
    """Start this release on a frozen database. Returns its channels by their frozen ids."""
    channels = {10: table.channel} | {id: table.guild.create_text_channel(f"game-{id}") for id in (11, 12, 13, 20)}
    ids = {1: table.guild.id, 100: table.gm.id, 101: table.anna.id, 102: table.bert.id}
    ids |= {id: channel.id for id, channel in channels.items()}
    await table.env.bot.release()
    engine = create_async_engine(read_url(table.url), poolclass=NullPool)
    with in_memory((FROZEN / name).read_text(encoding="utf-8")) as frozen:
        async with engine.begin() as connection:
            await connection.run_sync(put_back, frozen, ids)
    await table.restart()
    return channels


@pytest.fixture
async def campaign(table):
    return await upgraded_from(table, "schema-0001.sql")


@pytest.fixture
async def fights(table):
    return await upgraded_from(table, "schema-0001-fights.sql")


async def test_the_campaign_of_the_first_schema_plays_on(table, campaign):
    shown = await table.gm("table show")
    assert all(text in shown for text in ("Gerda", "Pip", "Borri", "Ilse", "tone: heroic"))
    assert "dice: d100" in await table.gm("table show", at=campaign[20])
    assert (await table.sheet("Gerda")).profile["WS"] == 58
    assert "Gerda: 200 XP\n+100 refund of Swim\n−100 Swim" in await table.anna("xp log")
    assert "gives back WS +10%" in await table.gm("xp refund", character="Gerda")
    assert "Saved\nEtelka" in await table.gm("foe list")
    assert "BS +10%" in await table.gm("career show", name="Eel Warden")


async def test_a_character_of_the_first_schema_can_add_their_kit(table, campaign):
    before, shown = await table.sheet("Gerda"), await table.anna("character show", character="Gerda")
    await table.anna.press(shown, f"Add the {before.career}'s kit")
    after = await table.sheet("Gerda")
    assert after.profile == before.profile
    assert after.skills.keys() > before.skills.keys()
    assert after.trappings


async def test_the_buttons_of_the_first_schema_work(table, campaign):
    report, blow, muster = [await table.gm("last", at=campaign[channel]) for channel in (10, 11, 12)]
    assert "Every die" in await table.anna.press(report, "Details")
    assert "Brawl undone" in await table.gm.press(report, "Undo")
    assert set((await table.states()).values()) == {"standing"}
    assert "Orc attacks Pip" in blow
    assert "Undone" in await table.gm.press(blow, "Undo")
    await table.gm.press(muster, "Resolve")
    assert "Undo" in muster.buttons


async def test_erasure_finds_what_the_first_schema_stored(table, campaign):
    for user in (table.anna, table.gm):
        await user.press(await user("erase me"), "Erase for good")
    left = await everything(table)
    assert [trace for trace in ("Gerda", "Wendel", str(table.anna.id), str(table.gm.id)) if trace in left] == []
    assert "Pip" in left


async def test_undo_of_an_old_blow_brings_back_the_fight_that_it_replaced(table, fights):
    await table.gm.press(await table.gm("last"), "Undo")
    assert await table.states() == {"Gerda": "standing", "Pip": "standing", "Goblin": "fled"}


async def test_cancel_of_an_old_muster_gives_back_its_fortune_and_its_round(table, fights):
    muster = await table.gm("last", at=fights[11])
    await table.bert.press(muster, "Join")
    await table.gm.press(muster, "Cancel")
    assert (await table.sheet("Gerda")).fortune == 2
    assert list(await table.fighters(fights[11])) == ["Gerda", "Orc"]
    assert "Round 1" in await table.anna("encounter show", at=fights[11])


async def test_an_old_party_check_still_says_who_cannot_try(table, fights):
    check = await table.gm("last", at=fights[12])
    assert "Read/Write is an advanced skill that Pip lacks" in check
    refused(await table.bert.press(check, "Roll"), "advanced skill")
    assert "⏳" not in await table.anna.press(check, "Roll")


async def test_a_fight_that_lost_the_character_whose_turn_it_was_goes_on(table, fights):
    assert "Round 1: Pip's turn" in await table.gm("encounter next", at=fights[13])


async def test_the_campaign_of_the_second_schema_plays_on(table):
    channels = await upgraded_from(table, "schema-0002.sql")
    assert "scoring: head_start" in await table.gm("table show")
    assert "Owes Pip a crown" in await table.anna("character show")
    assert "Brawl undone" in await table.gm.press(await table.gm("last"), "Undo")
    assert "Undone" in await table.gm.press(await table.gm("last", at=channels[11]), "Undo")
    assert "'s turn" in await table.gm("encounter next", at=channels[11])
    assert "⏳" not in await table.gm.press(await table.gm("last", at=channels[12]), "Roll for the rest")


async def test_the_campaign_of_the_fourth_schema_plays_on(table):
    channels = await upgraded_from(table, "schema-0004.sql")
    assert "The duke owes them a boat" in await table.anna("recap")
    assert "Magus Orlo: hurt" in await table.anna("prisoners")
    assert "Arm *row* 2." in await table.gm("lookup roll", name="arm", number=2)
    assert "Galloping Trots" in await table.bert("character show")
    roster = await table.anna("encounter show", at=channels[11])
    assert ("Beggar" in roster, "Thug" in roster, "Assassin" in roster) == (True, False, False)
    assert "Assassin" in await table.gm("encounter reveal", foes="Assassin", at=channels[11])
    await table.gm.press(await table.gm("last", at=channels[11]), "Undo")
    assert (await table.sheet("Gerda")).wounds == 12
    assert "Casualties" in await table.gm.press(await table.gm("last", at=channels[13]), "Resolve")


async def test_a_net_table_moves_and_its_next_brawl_tells_the_gm_once(table, campaign):
    assert "scoring: head_start" in await table.gm("table show")
    await table.gm("encounter end")
    muster = await table.gm("brawl", foes="20 goblins", who="watchman")
    (news,) = muster.followups
    assert ("Head start" in muster, news.private, "/table rules scoring: net" in news) == (True, True, True)
    await table.gm("table rules", scoring="net")
    assert "Net degrees" in await table.gm.press(muster, "Resolve")
    await table.restart()
    again = await table.gm("brawl", foes="20 goblins", who="watchman")
    assert ("Head start" in again, again.followups) == (False, [])


async def test_a_muster_that_was_open_on_net_finishes_on_net(table, campaign):
    await table.gm("encounter add", foes="20 goblins", at=campaign[12])
    muster = await table.gm("last", at=campaign[12])
    assert "Head start" not in muster
    assert "Net degrees" in await table.gm.press(muster, "Resolve")
