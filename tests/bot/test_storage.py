import asyncio
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import update

from bot.game.characters.harm import change_wounds
from bot.game.privacy import erasure
from bot.game.table import channels
from bot.storage import database as databases
from bot.storage import schema
from bot.storage.database import Database
from bot.storage.urls import UnusableDatabase
from tests.table import refused


async def test_the_migrations_make_the_schema_that_the_code_uses(table):
    async with table.env.bot.database.read() as db:
        assert await db.run_sync(lambda sync: compare_metadata(MigrationContext.configure(sync), schema.metadata)) == []


async def test_a_database_from_a_newer_release_is_refused_untouched(sqlite_file, database_url):
    with closing(sqlite3.connect(sqlite_file)) as db:
        db.executescript("CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('9999')")
    before = sqlite_file.read_bytes()
    with pytest.raises(UnusableDatabase, match="newer release"):
        await Database(database_url).open()
    assert sqlite_file.read_bytes() == before


async def test_writes_at_once_lose_no_update(party):
    await party.anna("character edit", profile="W 100")
    await asyncio.gather(*(change_wounds(party.call(), "Gerda", -1, False) for _ in range(40)))
    assert (await party.sheet("Gerda")).wounds == 60


async def test_a_locked_database_refuses_a_change_but_not_a_failed_roll(party, database_url, monkeypatch):
    monkeypatch.setattr(databases, "WAIT_SECONDS", 0.2)
    other = Database(database_url)
    party.dice.load(1, 1)
    async with other.write(party.guild.id):
        refused(await party.gm("xp award", amount=50), "busy", "nothing changed")
        check = await party.anna("check", what="Ag")
        assert ("Failure" in check, "The roll stands" in check, check.buttons) == (True, True, [])
    await other.close()
    assert "Gerda has 150 XP" in await party.gm("xp award", amount=50)


@pytest.mark.parametrize(
    ("broken", "mended", "cause"),
    [("max_page_count=1", "max_page_count=99999", "full"), ("query_only=ON", "query_only=OFF", "read-only")],
)
async def test_a_full_or_read_only_database_is_named_and_nothing_changes(party, sqlite_file, broken, mended, cause):
    async def set_on_the_writer(pragma):
        async with party.env.bot.database._writers.connect() as db:
            await db.exec_driver_sql(f"PRAGMA {pragma}")

    await set_on_the_writer(broken)
    refused(await party.gm("brawl", foes="20 orcs", now=True), cause, "nothing changed")
    assert ((await party.sheet("Gerda")).wounds, await party.fighters()) == (12, {})
    assert "Gerda" in await party.anna("character show")
    await set_on_the_writer(mended)
    assert "Casualties" in await party.gm("brawl", foes="20 orcs", now=True)


async def age_actions(table, days):
    async with table.env.bot.database.write(0) as db:
        await db.execute(update(schema.actions).values(changed_at=schema.actions.c.changed_at - days * 86_400 * 10**6))


async def test_old_results_are_pruned_unless_an_encounter_rests_on_them(party):
    database = party.env.bot.database
    old, brawl = await party.anna("roll", dice="d6", secret="gm"), await party.gm("brawl", foes="orc")
    await age_actions(party, days=31)
    new = await party.anna("roll", dice="d6", secret="gm")
    await erasure.prune(database)
    refused(await party.anna.press(old, "Open"), "30 days")
    assert "anna rolls" in await party.anna.press(new, "Open")
    assert "Casualties" in await party.gm.press(brawl, "Resolve")


async def test_a_muster_idle_for_a_day_holds_nobody(party):
    await party.gm("brawl", at=await party.thread(), foes="orc")
    refused(await party.gm("brawl", foes="orc"), "open brawl")
    await age_actions(party, days=2)
    assert "Gerda" in await party.gm("brawl", foes="orc")


async def test_a_deleted_channel_is_no_longer_linked(party):
    other = party.guild.create_text_channel("other")
    await party.admin.press(await party.admin("table new"), "Leave it behind")
    assert str(other.id) in await party.admin("table link", channel=other)
    await channels.forget(party.env.bot.database, party.guild.id, other.id)
    assert str(other.id) not in await party.admin("table show")
