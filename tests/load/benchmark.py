"""`uv run python -m tests.load.benchmark`: speed and memory of a real process, as docs/performance.md explains them."""

import asyncio
import re
import sqlite3
import tempfile
import time
from contextlib import AsyncExitStack, closing
from dataclasses import replace
from pathlib import Path
from statistics import median

from rules.statblock.sheets import read_sheets
from tests.dice import AVERAGE
from tests.load.gateway import Gateway, Seat
from tests.load.process import running, seat_party

ROUNDS, TURNS = 500, 10
# Nobody falls, so each brawl is the same size as the last.
HARDY = AVERAGE.replace("W 12", "W 500 Fate 2")


def report(what, figure, target=""):
    print(f"{what:<58}{figure:<32}{target}", flush=True)


async def medians(rounds, **cases):
    """The cases take turns, so that all meet the same machine. The first turn is a warm-up.

    A turn is a run of commands back to back: waking from idle would slow the bare reply, and flatter every ratio.
    """
    times = {name: [] for name in cases}
    for _ in range(TURNS + 1):
        for name, case in cases.items():
            times[name] += [(await case()).seconds for _ in range(rounds // TURNS)]
    return {name: median(seconds[-rounds:]) for name, seconds in times.items()}


class Game:
    """One server with a party, and the commands that are timed there."""

    def __init__(self, gateway, gm, players):
        self.gateway, self.gm, self.players = gateway, gm, players

    @classmethod
    async def seated(cls, gateway, guild, size=5):
        return cls(gateway, *await seat_party(gateway, guild, size, HARDY))

    def autocomplete(self):
        return self.gateway.run(self.players[0], "check", what="per", focused="what")

    def check(self):
        return self.gateway.run(self.players[0], "check", what="Perception", modifier=9)

    async def stored_check(self):
        reply = await self.gateway.run(self.players[0], "check", what="Perception", modifier=-9)
        assert "Fortune" in reply.text
        return reply

    async def brawl(self):
        reply = await self.gateway.run(self.gm, "brawl", foes=f"{len(self.players)} orcs", now=True)
        await self.gateway.run(self.gm, "table rest", days=365)
        return reply


async def single_commands(ping, game, army):
    times = await medians(
        ROUNDS, bare=ping, autocomplete=game.autocomplete, check=game.check, stored=game.stored_check, brawl=game.brawl
    )
    report("bare discord.py reply", f"1× ({times['bare'] * 1000:.2f} ms)")
    for name, what, most in (
        ("autocomplete", "autocomplete with a sheet", 7),
        ("check", "/check with a sheet", 7),
        ("stored", "/check, stored for Fortune", 14),
        ("brawl", "/brawl now, 5 against 5", 30),
    ):
        report(what, f"{times[name] / times['bare']:.1f}× ({times[name] * 1000:.2f} ms)", f"at most {most}×")
    times = await medians(50, bare=ping, ten=game.brawl, hundred=army.brawl)
    figure = f"{times['hundred'] / times['ten']:.1f}× ({times['hundred'] / times['bare']:.0f}× bare)"
    report("a brawl of 100 fighters, against one of 10", figure, "at most 12×")


async def burst(games):
    """Seconds until the last of 200 commands, sent at once over 100 channels, is acknowledged."""
    gateway = games[0].gateway
    commands = [(game.gm, "brawl", {"foes": "5 orcs", "now": True}) for game in games[:20]]
    commands += [(game.players[1], "check", {"what": "Perception"}) for game in (games * 2)[20:140]]
    commands += [(game.players[2], "check", {"what": "per", "focused": "what"}) for game in games[40:]]
    start = time.perf_counter()
    replies = [await gateway.send(seat, command, **values) for seat, command, values in commands]
    assert not any([(await reply).refused or "could not keep" in reply.text for reply in replies])
    return max(reply.sent + reply.seconds for reply in replies) - start


async def bursts(ping, games, army):
    async def bare_burst():
        start = time.perf_counter()
        await asyncio.gather(*(ping() for _ in range(200)))
        return time.perf_counter() - start

    bare, gm = median([await bare_burst() for _ in range(5)]), replace(army.gm, channel=1)
    worst = max([await burst(games) for _ in range(5)])
    report("200 commands at once: the last, in the worst of 5", f"{worst / bare:.1f}× ({worst:.2f} s)", "inside 3 s")
    muster = await army.gateway.run(gm, "brawl", foes="50 orcs")
    forecast = await army.gateway.press(gm, muster, "Forecast")
    await asyncio.sleep(1)
    worst = max([await burst(games) for _ in range(5)])
    assert forecast.followups.empty(), "the Forecast ended before the bursts did"
    report("the same, while a 50 against 50 Forecast runs", f"{worst / bare:.1f}× ({worst:.2f} s)", "inside 3 s")
    assert "Forecast" in str(await asyncio.wait_for(forecast.followups.get(), 300))
    report("that Forecast", f"{time.perf_counter() - forecast.sent:.0f} s")


async def memory(process, games):
    def megabytes():
        return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) * 1024 / 1e6

    sizes = []
    for _ in range(5):
        for _ in range(10):
            await burst(games)
        sizes.append(megabytes())
    report(
        "memory after each 2,000 of 10,000 more commands", " ".join(f"{mb:.0f}" for mb in sizes) + " MB", "under 120"
    )


def crowd(file, total):
    """Copy a stored character until there are `total`, five to a server."""
    with closing(sqlite3.connect(file)) as db, db:
        document, have = db.execute("SELECT document, count(*) FROM characters").fetchone()
        db.executemany(
            "INSERT INTO characters (id, guild_id, table_id, owner_id, player, name, active, document) "
            "VALUES (?, ?, 0, ?, 'player', 'Hero 0', 1, ?)",
            ((n, 10**6 + n // 5, 10**9 + n, document) for n in range(1, total - have + 1)),
        )


async def many_characters(start):
    checks = {}
    for name, total in (("few", 100), ("many", 100_000)):
        gateway, _, folder = await start()
        checks[name] = (await Game.seated(gateway, 1)).check
        crowd(Path(folder, "wfrp.db"), total)
    times = await medians(2 * ROUNDS, **checks)
    report("/check with 100,000 characters, against 100", f"{times['many'] / times['few']:.2f}×", "at most 1.2×")


def reading():
    def seconds(kibibytes):
        text = f"Hans\n{AVERAGE}\n" + "He has a 10% chance, and 5 debts.\n" * (kibibytes * 30)
        start = time.perf_counter()
        read_sheets(text)
        return time.perf_counter() - start

    small, large = (median(seconds(size) for _ in range(3)) for size in (64, 256))
    report("reading a 256 KiB import, against 64 KiB", f"{large / small:.1f}× ({large:.2f} s)", "4× is linear")


async def main():
    async with AsyncExitStack() as stack:

        async def start(**settings):
            gateway, folder = (
                await stack.enter_async_context(Gateway()),
                stack.enter_context(tempfile.TemporaryDirectory()),
            )
            return gateway, await stack.enter_async_context(running(gateway, folder, **settings)), folder

        bare, _, _ = await start(bare=True)
        gateway, process, _ = await start()

        def ping():
            return bare.run(Seat(1, 1, 1), "ping")

        games, army = (
            [await Game.seated(gateway, guild) for guild in range(2, 102)],
            await Game.seated(gateway, 200, 50),
        )
        await single_commands(ping, games[0], army)
        await bursts(ping, games, army)
        await memory(process, games)
        await many_characters(start)
    reading()


if __name__ == "__main__":
    asyncio.run(main())
