"""`uv run python -m tests.load.benchmark`: speed and memory of a real process. See docs/development/performance.md."""

import asyncio
import re
import sqlite3
import tempfile
import time
from collections import Counter
from contextlib import AsyncExitStack, closing
from functools import partial
from pathlib import Path
from statistics import median

from bot.importer.sheet.sheets import read_sheets
from bot.storage import ids, journal
from bot.storage.migrate import migrate
from bot.storage.urls import read_url
from tests.dice import AVERAGE
from tests.load.evenings import Investigation, far_away
from tests.load.gateway import Gateway, Seat
from tests.load.network import Network
from tests.load.process import running, seat_party
from tests.postgres import POSTGRES, new_database

ROUNDS, TURNS = 500, 10
# A flush costs nothing here, so that the ratios are the bot's and not the disk's.
IN_MEMORY = "/dev/shm"
# Nobody falls, so each brawl is the same size as the last.
HARDY = AVERAGE.replace("W 12", "W 500 Fate 2")


def _each_different(foe, number):
    return ", ".join(foe.format(skill=40 + n, wounds=300 + n) for n in range(number))


_CASTERS = "8 Necromancers (A 9, Mag 4, WP 99, W 500)"
HEAVY_FIGHTS = {
    "100 orcs": {"foes": "50 orcs", "who": "50 orcs"},
    "100 champions": dict.fromkeys(("foes", "who"), "50 orcs (WS 99, A 5, W 500)"),
    "100 who dodge": dict.fromkeys(("foes", "who"), "50 orcs (WS 99, W 500, skill Dodge Blow, weapon great weapon)"),
    "a massacre": {"foes": "90 goblins (W 1)", "who": "10 trolls (WS 99, A 9)"},
    "all different": dict.fromkeys(("foes", "who"), _each_different("orc (WS {skill}, W {wounds})", 20)),
    "casters": dict.fromkeys(("foes", "who"), _CASTERS),
}


def report(what, figure, target=""):
    print(f"{what:<62}{figure:<32}{target}", flush=True)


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
    async def seated(cls, gateway, guild, size=5, profile=HARDY):
        return cls(gateway, *await seat_party(gateway, guild, size, profile))

    def autocomplete(self):
        return self.gateway.run(self.players[0], "check", what="per", focused="what")

    def check(self):
        return self.gateway.run(self.players[0], "check", what="Perception", modifier=9)

    async def stored_check(self):
        """Only a failure is stored."""
        while True:
            reply = await self.gateway.run(self.players[0], "check", what="Perception", modifier=-3)
            if "Fortune" in reply.text:
                return reply

    async def brawl(self):
        reply = await self.gateway.run(self.gm, "brawl", foes=f"{len(self.players)} orcs", now=True)
        await self.gateway.run(self.gm, "table rest", days=365)
        # A rest links its journal line after its reply. This waits that out, or the next brawl would be timed with it.
        await self.gateway.run(self.gm, "table rules")
        return reply

    async def play_it_out(self):
        muster = await self.gateway.run(self.gm, "brawl", foes=f"{len(self.players)} orcs")
        reply = await self.gateway.press(self.gm, muster, "Play it out")
        await self.gateway.press(self.gm, reply, "Undo")
        return reply

    async def meet_ten_foes(self):
        """They are quicker than anyone, so the first card is theirs."""
        await self.gateway.run(self.gm, "encounter add", foes="10 orcs (Ag 60)")
        self.card = await self.gateway.run(self.gm, "encounter initiative")

    async def foes_act(self):
        reply = await self.gateway.press(self.gm, self.card, "Foes act")
        await reply.followup()
        self.card = await (await self.gateway.press(self.gm, reply, "Undo")).followup()
        return reply


async def single_commands(ping, gateway):
    """Returns the seconds of a bare reply."""
    game, boss = [await Game.seated(gateway, guild) for guild in (201, 202)]
    mortals = await Game.seated(gateway, 203, profile=AVERAGE)
    await boss.meet_ten_foes()
    cases = {
        "an autocomplete with a sheet": (game.autocomplete, 5),
        "/check with a sheet": (game.check, 5),
        "/check, stored for Fortune": (game.stored_check, 10),
        "/brawl now, 5 against 5": (game.brawl, 28),
        "Play it out, 5 against 5": (mortals.play_it_out, 100),
        "Foes act, 10 foes": (boss.foes_act, 40),
    }
    times = await medians(ROUNDS, bare=ping, **{what: case for what, (case, _) in cases.items()})
    bare = times["bare"]
    report("a bare discord.py reply", f"1× ({bare * 1000:.2f} ms)")
    for what, (_, most) in cases.items():
        report(what, f"{times[what] / bare:.1f}× ({times[what] * 1000:.2f} ms)", f"at most {most}×")
    army = await Game.seated(gateway, 204, 50)
    times = await medians(50, ten=game.brawl, hundred=army.brawl)
    report("a brawl of 100 fighters, against one of 10", f"{times['hundred'] / times['ten']:.1f}×", "at most 12×")
    return bare


async def investigating(ping, gateway):
    cases = (await Investigation(await Game.seated(gateway, 207, profile=AVERAGE)).set_up()).cases
    times = await medians(100, bare=ping, **cases)
    for what in cases:
        report(what, f"{times[what] / times['bare']:.1f}× ({times[what] * 1000:.2f} ms)", "at most 30×")


async def as_a_player_feels_it():
    (bare, check, brawl), back_to_back = await far_away(Game.seated, medians, IN_MEMORY)
    for what, seconds in (("a bare reply", bare), ("/check", check), ("/brawl now", brawl)):
        report(
            f"40 ms away, 20 s apart: {what}",
            f"{seconds * 1000:.0f} ms",
            "" if what == "a bare reply" else "under the bare reply",
        )
    report("40 ms away, back to back: /check", f"{back_to_back['check'] / back_to_back['bare']:.2f}×", "at most 1.15×")


async def beside_a_long_fight(gateway):
    """How long another server's stored checks take while 100 fighters are played out."""
    army, neighbour = await Game.seated(gateway, 205, 50, AVERAGE), await Game.seated(gateway, 206)
    muster = await gateway.run(army.gm, "brawl", foes="50 orcs")
    playing = asyncio.create_task(gateway.press(army.gm, muster, "Play it out"))
    waits = []
    while not playing.done():
        waits.append((await neighbour.stored_check()).answered_after)
    report("Play it out, 100 fighters", f"{playing.result().answered_after:.2f} s")
    report("  a stored check meanwhile: median, slowest", f"{median(waits) * 1000:.0f} ms, {max(waits) * 1000:.0f} ms")


async def forecasts(gateway, bare):
    """The heaviest fights that we could find. The first Forecast also starts the worker, so it is run twice."""
    seconds = {}
    for guild, (name, options) in enumerate([next(iter(HEAVY_FIGHTS.items())), *HEAVY_FIGHTS.items()], 300):
        gm = Seat(guild, guild, guild)
        muster = await gateway.run(gm, "brawl", **options)
        # A foe's tweaks are answered in private first.
        muster = await muster.followup() if muster.private else muster
        seconds[name] = (await gateway.press(gm, muster, "Forecast")).answered_after
    name = max(seconds, key=seconds.get)
    report(f"the slowest Forecast: {name}", f"{seconds[name] / bare:,.0f}× ({seconds[name]:.1f} s)", "at most 5,000×")


async def burst(games, size):
    """Commands sent all at once, over every game: of each ten, six checks, three autocompletes and a brawl."""
    exchanges = []
    for n in range(size):
        game, kind = games[n // 10 % len(games)], n % 10
        if kind == 0:
            sending = game.gateway.send(game.gm, "brawl", foes="5 orcs", now=True)
        elif kind in (1, 4, 7):
            sending = game.gateway.send(game.players[2], "check", what="per", focused="what")
        else:
            sending = game.gateway.send(game.players[1], "check", what="Perception")
        exchanges.append(await sending)
    return exchanges, Counter(await asyncio.gather(*(exchange.outcome() for exchange in exchanges)))


def brawls_in(file):
    with closing(sqlite3.connect(file)) as db:
        return db.execute("SELECT count(*) FROM actions WHERE kind = 'brawl'").fetchone()[0]


async def overload(games, file):
    for size, target in ((200, "all served"), (1000, "all served"), (2000, "1,000 served")):
        tries = []
        for _ in range(3):
            before = brawls_in(file)
            exchanges, outcomes = await burst(games, size)
            unanswered = brawls_in(file) - before - sum("Casualties" in exchange.text for exchange in exchanges)
            tries.append((outcomes["served"], -max(exchange.seconds for exchange in exchanges), outcomes, exchanges))
            assert unanswered == 0, f"{unanswered} brawls were applied, and not answered"
            await asyncio.gather(*(game.gateway.run(game.gm, "table rest", days=365) for game in games))
        served, last, outcomes, exchanges = min(tries, key=lambda each: each[:2])
        done = max(exchange.answered_after for exchange in exchanges)
        report(f"{size:,} commands at once, the worst of 3", f"{served:,} served", target)
        report("", f"{outcomes['refused']} refused, {outcomes['expired']} expired")
        report("  the last acknowledged, the last answered", f"{-last:.1f} s, {done:.1f} s", "3 s")


async def memory(process, games):
    def megabytes():
        return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) * 1024 / 1e6

    sizes = []
    for _ in range(5):
        for _ in range(10):
            await burst(games, 200)
        sizes.append(megabytes())
    return " ".join(f"{mb:.0f}" for mb in sizes) + " MB"


async def distant_postgres(start):
    async with new_database() as url, Network(url) as network:
        gateway, process, _ = await start(DATABASE_URL=network.url)
        game = await Game.seated(gateway, 1, 4)
        network.delay = 0.08

        async def four_rolls():
            muster = await gateway.run(game.gm, "brawl", foes="4 orcs")
            rolls = await asyncio.gather(*(gateway.press(player, muster, "Roll") for player in game.players))
            await gateway.press(game.gm, muster, "Cancel")
            return max(rolls, key=lambda roll: roll.answered_after)

        cases = {"/check": game.check, "a stored check": game.stored_check, "/brawl now": game.brawl}
        for what, case in {**cases, "the last of four who press Roll at once": four_rolls}.items():
            seconds = median([(await case()).answered_after for _ in range(5)])
            report(f"PostgreSQL at 80 ms: {what}", f"{seconds:.2f} s", "1 s" if case == game.stored_check else "")
        process.kill()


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
        # Let the start-up review pass. It would take the crowd's servers for ones that removed the bot.
        await asyncio.sleep(5)
        crowd(Path(folder, "wfrp.db"), total)
    times = await medians(2 * ROUNDS, **checks)
    report("/check with 100,000 characters, against 100", f"{times['many'] / times['few']:.2f}×", "at most 1.2×")


async def on_disk(start):
    """What the disk's flush adds to a commit, and whether a crowd is still served."""
    gateway, _, _ = await start()
    in_memory = await Game.seated(gateway, 1)
    gateway, _, _ = await start(within=Path.cwd())
    games = [await Game.seated(gateway, guild) for guild in range(1, 101)]
    times = await medians(ROUNDS // 5, memory=in_memory.stored_check, disk=games[0].stored_check)
    report("the flush of a commit on this disk", f"{(times['disk'] - times['memory']) * 1000:.1f} ms")
    exchanges, outcomes = await burst(games, 1000)
    done = max(exchange.answered_after for exchange in exchanges)
    report("1,000 commands at once on this disk", f"{outcomes['served']:,} served in {done:.1f} s", "all served")


def fill_the_journal(file, guild, total):
    """Copy a server's one journal line back through time until there are `total`, in evenings of 50 a week apart."""
    with closing(sqlite3.connect(file)) as db, db:
        at, document = db.execute("SELECT at, document FROM journal WHERE guild_id = ?", (guild,)).fetchone()
        db.executemany(
            "INSERT INTO journal (source_id, position, guild_id, table_id, channel_id, message_id, owner_id, "
            "author_id, at, document) VALUES (?, 0, ?, 0, ?, 0, 0, 0, ?, ?)",
            ((guild * 10**6 + n, guild, guild, at - n - n // 50 * 7 * ids.DAY, document) for n in range(1, total)),
        )


async def long_journal(start):
    gateway, _, folder = await start()
    recaps = {}
    for guild, (name, lines) in enumerate((("short", 50), ("long", journal.MAX_LINES)), 1):
        gm = Seat(guild, guild, guild)
        await gateway.run(gm, "recap", note="The magus named the baron")
        await gateway.run(gm, "table rules")
        fill_the_journal(Path(folder, "wfrp.db"), guild, lines)
        recaps[name] = partial(gateway.run, gm, "recap")
    times = await medians(ROUNDS, **recaps)
    figure = f"{times['long'] / times['short']:.2f}× ({times['long'] * 1000:.1f} ms)"
    report("/recap of 5,000 lines, against 50", figure, "at most 1.2×")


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

        async def start(within=IN_MEMORY, **settings):
            gateway = await stack.enter_async_context(Gateway())
            folder = stack.enter_context(tempfile.TemporaryDirectory(dir=within))
            # As at every start but the first, the database is there already.
            await migrate(read_url(settings.get("DATABASE_URL", f"sqlite:///{folder}/wfrp.db")))
            return gateway, await stack.enter_async_context(running(gateway, folder, **settings)), folder

        bare, _, _ = await start(bare=True)
        gateway, process, folder = await start()

        def ping():
            return bare.run(Seat(1, 1, 1), "ping")

        games = [await Game.seated(gateway, guild) for guild in range(2, 102)]
        await forecasts(gateway, await single_commands(ping, gateway))
        await investigating(ping, gateway)
        await beside_a_long_fight(gateway)
        report("memory after each 2,000 of 10,000 commands", await memory(process, games), "under 135, and flat")
        await overload(games, Path(folder, "wfrp.db"))
        report("memory after those, and 10,000 more", await memory(process, games), "flat")
        await many_characters(start)
        await long_journal(start)
        await on_disk(start)
        if POSTGRES:
            await distant_postgres(start)
    await as_a_player_feels_it()
    reading()


if __name__ == "__main__":
    asyncio.run(main())
