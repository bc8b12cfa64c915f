"""PostgreSQL as a provider runs it: far away, behind a pooler or a firewall, and with options in its URL."""

import asyncio
import os
import shutil
import socket
import tempfile
from pathlib import Path

import pytest
from sqlalchemy import make_url

from bot.storage import watchdog
from bot.storage.database import Database
from bot.storage.failures import Unavailable, Unconfirmed
from tests.load.network import Network
from tests.load.process import log_of, running, seat_party
from tests.postgres import POSTGRES, with_changed

pytestmark = pytest.mark.skipif(not POSTGRES, reason="TEST_POSTGRES_URL names no server")

PGBOUNCER = shutil.which("pgbouncer", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")


@pytest.fixture
async def network(database_url):
    async with Network(database_url) as network:
        yield network


@pytest.fixture(params=["session", "transaction"])
async def pooled_url(request, database_url):
    """Through a PgBouncer that has its defaults, but for the mode."""
    if not PGBOUNCER:
        pytest.skip("pgbouncer is not installed")
    server = make_url(database_url)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    settings = f"""
[databases]
* = host={server.host} port={server.port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = trust
auth_file = users.txt
pool_mode = {request.param}
"""
    with tempfile.TemporaryDirectory() as folder:
        write_readable(
            folder, {"pgbouncer.ini": settings, "users.txt": f'"{server.username}" "{server.password or ""}"'}
        )
        # It refuses to run as root.
        user = ["--user", "nobody"] if os.geteuid() == 0 else []
        pooler = await asyncio.create_subprocess_exec(
            PGBOUNCER, *user, "pgbouncer.ini", cwd=folder, stderr=asyncio.subprocess.PIPE
        )
        await asyncio.wait_for(pooler.stderr.readuntil(b"process up"), 30)
        yield with_changed(database_url, host="127.0.0.1", port=port)
        pooler.kill()
        await pooler.communicate()


def write_readable(folder, files):
    Path(folder).chmod(0o755)
    for name, text in files.items():
        Path(folder, name).write_text(text)


async def test_it_migrates_and_plays_behind_pgbouncer(gateway, tmp_path, pooled_url):
    async with running(gateway, tmp_path, DATABASE_URL=pooled_url):
        gms = [gm for gm, _ in await asyncio.gather(*(seat_party(gateway, guild, 1) for guild in range(1, 5)))]
        await asyncio.gather(*(gateway.run(gm, "xp award", amount=1) for gm in gms * 10))
        for gm in gms:
            assert "has 111 XP" in (await gateway.run(gm, "xp award", amount=1)).text
        assert "Casualties" in (await gateway.run(gms[0], "brawl", foes="orc", now=True)).text
    assert "WARNING" not in log_of(tmp_path).replace("WARNING discord.client", "")


@pytest.mark.parametrize(
    ("options", "setting", "value"),
    [
        (
            "sslmode=prefer&channel_binding=prefer&sslrootcert=root.crt&connect_timeout=5",
            "application_name",
            "wfrp-bot",
        ),
        ("application_name=mine", "application_name", "mine"),
        ("options=-c%20work_mem%3D7MB", "work_mem", "7MB"),
        ("ssl=false&pgbouncer=true&prepared_statement_cache_size=0", "application_name", "wfrp-bot"),
    ],
)
async def test_a_providers_url_works_as_it_is_given(database_url, options, setting, value):
    database = Database(f"{database_url}?{options}")
    await database.open()
    async with database.write(1) as db:
        assert (await db.exec_driver_sql(f"SHOW {setting}")).scalar() == value
    await database.close()


async def test_connections_that_were_dropped_in_silence_cost_a_command_nothing(gateway, tmp_path, network):
    async with running(gateway, tmp_path, DATABASE_URL=network.url):
        (gm, (player,)), *_ = await asyncio.gather(*(seat_party(gateway, guild, 1) for guild in range(1, 5)))
        network.forget_connections()
        assert "has 150 XP" in (await gateway.run(gm, "xp award", amount=50)).text
        network.forget_connections()
        assert "Hero 0" in (await gateway.run(player, "check", what="Ag", modifier=9)).text


@pytest.mark.parametrize("in_the_commit", [False, True])
async def test_a_connection_that_goes_silent_in_a_transaction_is_given_up(network, monkeypatch, in_the_commit):
    monkeypatch.setattr(watchdog, "STALLED_SECONDS", 1)
    database = Database(network.url)
    await database.open()

    async def write():
        async with database.write(1) as db:
            network.forget_connections()
            if not in_the_commit:
                await db.exec_driver_sql("SELECT 1")

    with pytest.raises(Unavailable) as failure:
        await asyncio.wait_for(write(), 15)
    assert isinstance(failure.value, Unconfirmed) == in_the_commit
    async with database.write(2) as db:
        assert (await db.exec_driver_sql("SELECT 7")).scalar() == 7
    await database.close()


async def test_an_evenings_commands_take_few_round_trips(gateway, tmp_path, network):
    trips = {}

    async def counted(name, command):
        before = network.trips
        reply = await command
        # What it does after its answer counts too.
        seen = None
        while seen != network.trips:
            seen = network.trips
            await asyncio.sleep(0.2)
        trips[name] = network.trips - before
        return reply

    async with running(gateway, tmp_path, DATABASE_URL=network.url):
        gm, (anna, *_) = await seat_party(gateway, 1)
        await counted("stored check", gateway.run(anna, "check", what="Ag", modifier=-4, secret="gm"))
        muster = await counted("muster", gateway.run(gm, "brawl", foes="2 goblins"))
        await counted("Roll", gateway.press(anna, muster, "Roll"))
        await counted("Resolve", gateway.press(gm, muster, "Resolve"))
        await counted("end", gateway.run(gm, "encounter end"))
        await counted("rest", gateway.run(gm, "table rest", days=99))
        await counted("add", gateway.run(gm, "encounter add", foes="3 orcs"))
        await counted("initiative", gateway.run(gm, "encounter initiative"))
        await counted("attack", gateway.run(anna, "attack", target="Orc 1"))
        await counted("award", gateway.run(gm, "xp award", amount=200))
    # That is a second, from 80 ms away.
    assert trips["stored check"] <= 12, trips
    assert max(trips.values()) <= 25, trips
