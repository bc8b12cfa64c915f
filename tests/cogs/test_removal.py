"""A server that removed the bot is erased after 30 days, and nothing else passes for a removal."""

import asyncio
import logging
from unittest.mock import AsyncMock, Mock

import discord
import pytest
from simcord.backend import serializers
from sqlalchemy import delete, update

from bot.app import create_bot
from bot.serve import keep_house
from bot.storage import ids, schema, servers
from tests.table import everything

DAY = 86_400


class Discord:
    """What happens to the table's server on Discord's side, and the days that go by."""

    def __init__(self, table):
        self.table, self.env, self.id = table, table.env, table.guild.id
        self._server = self.env.backend.guilds[self.id]

    async def send(self, event, **payload):
        self.env.backend.emit(event, payload)
        await self.env.settle()

    async def dispatch(self, event, *arguments):
        with self.env._bot_scope():
            self.env.bot.dispatch(event, *arguments)
        await self.env.settle()

    def remove_unseen(self):
        del self.env.backend.guilds[self.id]

    def invite_unseen(self):
        self.env.backend.guilds[self.id] = self._server

    async def remove(self):
        self.remove_unseen()
        await self.send("GUILD_DELETE", id=str(self.id))

    async def invite(self):
        self.invite_unseen()
        payload = dict(serializers.guild_create_payload(self.env.backend, self._server))
        payload.pop("unavailable", None)
        await self.send("GUILD_CREATE", **payload)

    async def execute(self, statement):
        async with self.env.bot.database.write(self.id) as db:
            await db.execute(statement)

    async def wait(self, days):
        """Let the bot run for so long. It is watched hour by hour for one day, and the other days are written in."""
        await self.dispatch("hourly")
        if days > 1:
            absent = schema.servers.c.absent_seconds
            await self.execute(update(schema.servers).values(absent_seconds=absent + (days - 1) * DAY))
            await self.dispatch("hourly")
        for _ in range(12):
            await self.env.advance_time(DAY / 12)
            await self.dispatch("hourly")

    async def restart(self, **shards):
        old = self.env.bot
        await self.env.restart_bot(create_bot(self.table.url, **shards))
        await old.release()

    async def is_counting(self):
        async with self.env.bot.database.read() as db:
            return (await servers.load(db, self.id)).absent_seconds is not None

    async def is_kept(self):
        return "Gerda" in await everything(self.table)


@pytest.fixture
def server(party):
    return Discord(party)


async def test_a_server_is_erased_30_days_after_it_removes_the_bot_and_no_other(party, server, caplog):
    caplog.set_level(logging.INFO, "bot")
    await (await party.elsewhere(party.anna)).create("Hans")
    await party.gm("brawl", foes="orc", now=True)
    await server.remove()
    await server.wait(29)
    await server.restart()
    assert await server.is_kept()
    await server.wait(1)
    left = await everything(party)
    assert ("Gerda" in left, str(server.id) in left, "Hans" in left) == (False, False, True)
    assert f"Server {server.id} removed the bot" in caplog.text
    assert f"Erased server {server.id}" in caplog.text


async def test_an_invitation_in_time_cancels_it_and_a_second_removal_counts_anew(server):
    await server.remove()
    await server.wait(29)
    await server.invite()
    assert not await server.is_counting()
    await server.remove()
    await server.wait(29)
    assert await server.is_kept()


async def test_an_invitation_while_the_bot_was_down_cancels_it(server):
    await server.remove()
    await server.execute(update(schema.servers).values(absent_seconds=31 * DAY))
    server.invite_unseen()
    await server.restart()
    assert (await server.is_kept(), await server.is_counting()) == (True, False)


async def test_a_removal_that_nobody_saw_counts_from_the_next_start(server):
    server.remove_unseen()
    await server.restart()
    await server.wait(29)
    assert await server.is_kept()
    await server.wait(1)
    assert not await server.is_kept()


async def test_an_outage_is_no_removal(server):
    server.remove_unseen()
    await server.send("GUILD_DELETE", id=str(server.id), unavailable=True)
    await server.wait(31)
    assert (await server.is_kept(), await server.is_counting()) == (True, False)


async def test_nor_is_an_outage_as_the_bot_starts(server):
    server.remove_unseen()
    await server.restart()
    await server.execute(delete(schema.servers))
    # What discord.py makes of each server in READY.
    server.env.bot._connection._add_guild_from_data({"id": str(server.id), "unavailable": True})
    await server.dispatch("shard_ready", 0)
    assert not await server.is_counting()


async def test_a_shard_that_is_disconnected_or_not_yet_ready_erases_nothing(server):
    await server.remove()
    await server.dispatch("shard_disconnect", 0)
    await server.wait(31)
    await server.dispatch("shard_connect", 0)
    await server.wait(1)
    assert await server.is_kept()
    await server.dispatch("shard_resumed", 0)
    await server.wait(1)
    assert not await server.is_kept()


@pytest.mark.parametrize("elsewhere", ["in another process", "disconnected", "closed"])
async def test_a_shard_speaks_only_for_its_own_servers(server, elsewhere):
    its = (server.id >> 22) % 2
    server.remove_unseen()
    await server.restart(shard_count=2, shard_ids=[1 - its] if elsewhere == "in another process" else None)
    if elsewhere == "disconnected":
        await server.dispatch("shard_disconnect", its)
    elif elsewhere == "closed":
        await server.env.bot.get_shard(its)._parent.ws.close()
    await server.execute(update(schema.servers).values(absent_seconds=None))
    await server.wait(1)
    assert not await server.is_counting()
    await server.execute(update(schema.servers).values(absent_seconds=31 * DAY))
    await server.wait(1)
    assert await server.is_kept()


@pytest.mark.parametrize(
    "answer", [Mock(), discord.HTTPException(Mock(status=503), ""), discord.NotFound(Mock(status=404), ""), OSError()]
)
async def test_nothing_is_erased_until_discord_confirms_it(server, monkeypatch, answer):
    await server.remove()
    with monkeypatch.context() as patch:
        patch.setattr(server.env.bot, "fetch_guild", AsyncMock(side_effect=[answer]))
        await server.wait(31)
    assert await server.is_kept()
    await server.wait(1)
    assert not await server.is_kept()


async def test_an_invitation_at_the_last_moment_is_in_time(server, monkeypatch):
    async def invited_meanwhile(guild, **_):
        server.env.bot._connection._add_guild_from_data({"id": str(guild)})
        raise discord.NotFound(Mock(status=404), {"code": 10004})

    await server.remove()
    monkeypatch.setattr(server.env.bot, "fetch_guild", invited_meanwhile)
    await server.wait(31)
    assert await server.is_kept()


async def test_another_applications_token_erases_nothing(server, caplog):
    await server.execute(update(schema.servers).values(application_id=7))
    server.remove_unseen()
    await server.restart()
    await server.wait(31)
    assert (await server.is_kept(), await server.is_counting()) == (True, False)
    assert "never seen with this application" in caplog.text
    await server.invite()
    await server.remove()
    await server.wait(30)
    assert not await server.is_kept()


async def test_a_server_that_plays_with_the_commands_alone_is_kept(party, server):
    await server.remove()
    server.invite_unseen()
    # This one may have been on its way already.
    await party.anna("character show")
    assert await server.is_counting()
    await party.env.advance_time(61)
    assert "Gerda" in await party.anna("character show")
    server.remove_unseen()
    await server.restart()
    await server.wait(31)
    assert (await server.is_kept(), await server.is_counting()) == (True, False)


async def test_a_backup_that_is_due_erases_nothing_within_a_day_and_the_start_says_so(server, caplog):
    await server.remove()
    await server.execute(update(schema.servers).values(absent_seconds=40 * DAY))
    await server.restart()
    await server.env.advance_time(DAY - 60)
    await server.dispatch("hourly")
    assert await server.is_kept()
    assert f"Server {server.id} is erased in about 1 days" in caplog.text
    await server.wait(1)
    assert not await server.is_kept()


async def test_only_time_that_the_bot_has_watched_counts(server, monkeypatch):
    await server.remove()
    monkeypatch.setattr(ids, "_last_stamp", ids.stamp() + 400 * ids.DAY)
    await server.restart()
    # As when the machine sleeps.
    await server.env.advance_time(60 * DAY)
    await server.wait(1)
    assert await server.is_kept()
    async with server.env.bot.database.read() as db:
        assert (await servers.load(db, server.id)).absent_seconds == pytest.approx(DAY + 7200, abs=60)


async def test_a_server_that_this_application_has_never_seen_is_kept(server, caplog):
    await server.execute(delete(schema.servers))
    server.remove_unseen()
    await server.restart()
    await server.wait(31)
    assert (await server.is_kept(), await server.is_counting()) == (True, False)
    assert "never seen with this application" in caplog.text


async def test_housekeeping_goes_on_from_pruning_to_the_review(table):
    reached = asyncio.Event()
    bot = Mock(database=table.env.bot.database, dispatch=lambda event: reached.set())
    task = asyncio.create_task(keep_house(bot))
    await reached.wait()
    assert not task.done()
    task.cancel()
