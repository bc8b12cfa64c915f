"""A real process that is killed, stopped or backed up in the middle of its writes."""

import asyncio
import random
import shutil
import sqlite3
import subprocess
from collections import Counter
from contextlib import closing, contextmanager
from itertools import count

from bot.game.records import BrawlRecord
from bot.storage import documents
from bot.storage.database import Database
from rules.character.experience import Entry
from rules.character.sheet import Sheet
from tests.dice import AVERAGE
from tests.load.process import CLEAN, COMMAND, log_of, running, seat_party

HARDY, PARTY = AVERAGE.replace("W 12", "W 500"), 3


class Writes:
    """Awards and brawls in several servers at once, and which of them were acknowledged."""

    def __init__(self, gateway):
        self.gateway, self.awards, self.brawls, self._numbers = gateway, [], Counter(), count(1)

    async def seat(self):
        self.gms = [(await seat_party(self.gateway, next(self._numbers), PARTY, HARDY))[0] for _ in range(3)]

    @contextmanager
    def flowing(self):
        self.fought = asyncio.Event()
        streams = [asyncio.create_task(self._stream(gm)) for gm in self.gms]
        yield
        failures = [stream.exception() for stream in streams if stream.done()]
        for stream in streams:
            stream.cancel()
        assert all(isinstance(failure, ConnectionError | None) for failure in failures), failures

    async def _stream(self, gm):
        for _ in range(200):
            reason = f"award {next(self._numbers)}"
            await self.gateway.run(gm, "xp award", amount=1, reason=reason)
            self.awards.append(reason)
            await self.gateway.run(gm, "brawl", foes="3 cultists (WS 70, S 10)", now=True)
            self.brawls[gm.guild] += 1
            self.fought.set()


def assert_whole(file, awards, brawls):
    with closing(sqlite3.connect(file)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []
        entries = (documents.load(Entry, text).reason for (text,) in db.execute("SELECT document FROM ledger"))
        awarded = Counter(reason for reason in entries if reason.startswith("award"))
        assert set(awards) <= awarded.keys()
        assert set(awarded.values()) <= {PARTY}
        lost, fought, latest = Counter(), Counter(), {}
        for id, guild, text in db.execute(
            "SELECT id, guild_id, document FROM actions WHERE kind = 'brawl' ORDER BY id"
        ):
            fought[guild], latest[guild] = fought[guild] + 1, id
            for change in documents.load(BrawlRecord, text).trail.changes:
                lost[change.fighter] += change.wounds_lost
        assert fought >= brawls
        assert dict(db.execute("SELECT guild_id, action_id FROM encounters")) == latest
        for id, text in db.execute("SELECT id, document FROM characters"):
            assert documents.load(Sheet, text).wounds == 500 - lost[id]


async def test_kill_9_loses_nothing_acknowledged_and_half_applies_nothing(gateway, tmp_path, sqlite_file, database_url):
    moments, writes = random.Random(9), Writes(gateway)
    for kill in range(8):
        async with running(gateway, tmp_path, DATABASE_URL=database_url) as process:
            await writes.seat()
            with writes.flowing():
                await asyncio.wait_for(writes.fought.wait(), 60)
                await asyncio.sleep(moments.uniform(0, 0.4))
                process.kill()
                await process.wait()
        # Looking would mend the files, and that is for the next process to do.
        copy = shutil.copytree(tmp_path, tmp_path / str(kill), ignore=shutil.ignore_patterns("[0-9]*"))
        assert_whole(copy / sqlite_file.name, writes.awards, writes.brawls)


async def test_sigterm_finishes_what_is_in_flight(gateway, process, tmp_path, database_url):
    gm, players = await seat_party(gateway, 1)
    other = Database(database_url)
    async with other.write(1):
        award = await gateway.send(gm, "xp award", amount=50)
        # Commands start in order, so once this one is answered the award is waiting for its lock.
        await gateway.run(players[0], "roll", dice="d6")
        process.terminate()
        while not (late := await (await gateway.send(players[0], "roll", dice="d6"))).refused:
            pass
        assert ("restarting" in late.text, award.answered.is_set()) == (True, False)
    await other.close()
    assert "has 150 XP" in (await award).text
    assert await asyncio.wait_for(process.wait(), 30) == 0
    assert [line for line in log_of(tmp_path).splitlines() if " INFO " not in line] == []


def wfrp_bot(command, database_url, file):
    environment = {**CLEAN, "DATABASE_URL": database_url}
    return subprocess.run([COMMAND, command, file], env=environment, capture_output=True, text=True, timeout=60)


async def test_a_backup_of_a_live_database_is_whole_and_restores(gateway, tmp_path, sqlite_file, database_url):
    writes, copy = Writes(gateway), tmp_path / "backup.db"
    async with running(gateway, tmp_path, DATABASE_URL=database_url):
        await writes.seat()
        await gateway.run(writes.gms[0], "xp award", amount=1, reason="award before")
        with writes.flowing():
            assert (await asyncio.to_thread(wfrp_bot, "backup", database_url, copy)).returncode == 0
        await gateway.run(writes.gms[0], "table rules", dice="d100")
    assert_whole(copy, ["award before"], Counter())
    restored = wfrp_bot("restore", database_url, copy)
    assert "What it held before is in" in restored.stdout, restored.stderr
    async with running(gateway, tmp_path, DATABASE_URL=database_url):
        table = (await gateway.run(writes.gms[0], "table show")).text
        assert ("Hero 2" in table, "dice: **2d6**" in table) == (True, True)


async def test_a_plain_copy_between_commands_is_whole(gateway, process, tmp_path, sqlite_file):
    gm, _ = await seat_party(gateway, 1, PARTY, HARDY)
    await gateway.run(gm, "xp award", amount=1, reason="award last")
    # Once this is answered, the award's line in the journal has its link.
    await gateway.run(gm, "table rules")
    assert_whole(shutil.copy(sqlite_file, tmp_path / "copy.db"), ["award last"], Counter())
