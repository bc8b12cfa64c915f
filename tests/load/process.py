"""A real bot process, pointed at a loopback gateway."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from bot.settings import Environment
from tests.dice import AVERAGE
from tests.load.gateway import TOKEN, Seat

SETTINGS = [name.upper() for name in Environment.model_fields]
CLEAN = {name: value for name, value in os.environ.items() if name not in SETTINGS}
COMMAND = Path(sys.executable).with_name("wfrp-bot.exe" if sys.platform == "win32" else "wfrp-bot")


def _log(folder):
    return Path(folder, "log")


async def spawn(gateway, folder, *, bare=False, **settings):
    environment = {**CLEAN, "DISCORD_TOKEN": TOKEN, **settings}
    arguments = (Path(__file__).with_name("launch.py"), str(gateway.port), "bare" if bare else "wfrp-bot")
    with _log(folder).open("ab") as log:
        return await asyncio.create_subprocess_exec(
            sys.executable, *arguments, cwd=folder, env=environment, stdout=log, stderr=log
        )


@asynccontextmanager
async def running(gateway, folder, **settings):
    """The process once it is connected. Its output is in `folder/log`."""
    shard = int(settings.get("SHARD_IDS", 0))
    gateway.sockets.pop(shard, None)
    process = await spawn(gateway, folder, **settings)
    connected, ended = asyncio.create_task(gateway.connected(shard)), asyncio.create_task(process.wait())
    try:
        await asyncio.wait((connected, ended), timeout=60, return_when=asyncio.FIRST_COMPLETED)
        assert connected.done(), log_of(folder)
        yield process
    finally:
        connected.cancel()
        if process.returncode is None:
            process.kill()
        await ended


def log_of(folder):
    return _log(folder).read_text()


async def seat_party(gateway, guild, size=5, profile=f"{AVERAGE} Fate 2"):
    """A GM and their players, in a server's first channel."""
    gm, *players = (Seat(guild, guild, guild * 100 + n) for n in range(size + 1))
    await gateway.run(gm, "table rules")
    gear = {"skills": "Dodge Blow, Perception, Gossip", "armour": "leather jack", "weapons": "sword, shield"}
    for n, player in enumerate(players):
        await gateway.run(player, "character create", name=f"Hero {n}", profile=profile, **gear)
    return gm, players
