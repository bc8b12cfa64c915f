"""A real process under a failing Discord or database, and two that share one."""

import asyncio
import resource
from contextlib import AsyncExitStack

import pytest

from bot.storage.database import Database
from tests.dice import AVERAGE
from tests.load.gateway import TOKEN
from tests.load.process import log_of, running, seat_party, spawn


async def test_a_rejected_token_gets_one_line(gateway, tmp_path):
    process = await spawn(gateway, tmp_path, DISCORD_TOKEN="s3cret", LOG_LEVEL="debug")
    assert await asyncio.wait_for(process.wait(), 60) == 1
    (line,) = log_of(tmp_path).splitlines()
    assert ("rejected DISCORD_TOKEN" in line, "s3cret" in line) == (True, False)


async def test_it_logs_its_invite_link_and_never_its_token(gateway, tmp_path):
    async with running(gateway, tmp_path, LOG_LEVEL="debug"):
        await seat_party(gateway, 1, 1)
    assert "client_id=1&scope=bot+applications.commands&permissions=0" in log_of(tmp_path)
    assert (TOKEN in log_of(tmp_path), (tmp_path / "wfrp.db").exists()) == (False, True)


@pytest.mark.parametrize("status", [429, 502])
async def test_a_reply_that_discord_puts_off_is_sent_again_and_applied_once(gateway, process, status):
    gm, _ = await seat_party(gateway, 1, 1)
    gateway.failures.append(status)
    assert "has 150 XP" in (await gateway.run(gm, "xp award", amount=50)).text
    assert not gateway.failures


async def test_a_result_that_discord_does_not_take_is_kept_and_can_be_shown_again(gateway, process, tmp_path):
    gm, _ = await seat_party(gateway, 1, 1)
    gateway.failures.append(400)
    told = await (await gateway.send(gm, "brawl", foes="orc", now=True))
    assert (told.refused, "is saved" in told.text, "/last" in told.text) == (True, True, True)
    # One that expires between the commit and the reply takes no apology either.
    gateway.failures.append(404)
    await gateway.send(gm, "brawl", foes="troll", who="Watchman", now=True)
    await gateway.all_failures_spent()
    assert "Troll" in (await gateway.run(gm, "last")).text
    assert "Traceback" not in log_of(tmp_path)


async def test_a_locked_database_is_answered_as_busy(gateway, process, database_url):
    gm, players = await seat_party(gateway, 1, 1)
    other = Database(database_url)
    async with other.write(1):
        awards = [await gateway.send(gm, "xp award", amount=50) for _ in range(8)]
        await gateway.run(players[0], "character show")
        assert all(["busy" in (await award).text for award in awards])
    await other.close()
    assert "has 101 XP" in (await gateway.run(gm, "xp award", amount=1)).text


async def test_a_disk_that_takes_no_more_leaves_the_bot_running(gateway, process, sqlite_file):
    gm, players = await seat_party(gateway, 1, 1)
    before = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (4096, before[1]))
    assert "nothing changed" in (await (await gateway.send(gm, "xp award", amount=50))).text
    await gateway.run(players[0], "character show")
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, before)
    assert "has 101 XP" in (await gateway.run(gm, "xp award", amount=1)).text


async def test_two_shards_migrate_at_once_and_write_one_character(gateway, tmp_path, database_url):
    async with AsyncExitStack() as stack:
        shards = (running(gateway, tmp_path, DATABASE_URL=database_url, SHARD_COUNT="2", SHARD_IDS=id) for id in "01")
        await asyncio.gather(*map(stack.enter_async_context, shards))
        _, (player,) = await seat_party(gateway, 1, 1, AVERAGE.replace("W 12", "W 100"))
        for _ in range(5):
            await asyncio.gather(*(gateway.run(player, "character wounds", change=-1, shard=n % 2) for n in range(12)))
        assert "**40**/100" in (await gateway.run(player, "character show", shard=1)).text
    assert gateway.syncs == 1
