"""A SQLite file. Reads take microseconds and run in the event loop; whatever may wait for the disk goes to a thread."""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar, cast

import sqlalchemy
from sqlalchemy import URL, Dialect, NullPool, create_engine
from sqlalchemy.dialects import sqlite

from bot.fair_queue import FairQueue
from bot.storage.connection import Rows, Step

T = TypeVar("T")

_DIALECT: Dialect = sqlite.dialect(paramstyle="named")
_RETRY_SECONDS = 0.01
# A reader waits only for another process's recovery or last checkpoint.
_READER = ("query_only=ON", "busy_timeout=200")
_WRITER = ("foreign_keys=ON", "synchronous=NORMAL", "secure_delete=ON", "busy_timeout=0")


class _Reader:
    """One connection, opened on first use."""

    dialect, is_remote = _DIALECT, False

    def __init__(self, url: URL, pragmas: Sequence[str]) -> None:
        # The driver's own transactions begin too late to stop a lost update, so `begin` does that itself.
        self._engine = create_engine(
            url.set(drivername="sqlite"),
            poolclass=NullPool,
            isolation_level="AUTOCOMMIT",
            connect_args={"check_same_thread": False},
        )
        self._pragmas = pragmas
        self._open: sqlalchemy.Connection | None = None

    @property
    def connection(self) -> sqlalchemy.Connection:
        if self._open is None:
            opened = self._engine.connect()
            for pragma in self._pragmas:
                opened.exec_driver_sql(f"PRAGMA {pragma}").close()
            self._open = opened
        return self._open

    @property
    def driver(self) -> sqlite3.Connection:
        return cast(sqlite3.Connection, self.connection.connection.driver_connection)

    def run_now(self, steps: Sequence[Step]) -> list[Rows]:
        driver = self.driver
        return [Rows.at(driver.execute(step.sql, step.values)) for step in steps]

    async def run(self, steps: Sequence[Step]) -> list[Rows]:
        return self.run_now(steps)

    async def run_sync(self, work: Callable[[sqlalchemy.Connection], T]) -> T:
        return work(self.connection)

    def close(self) -> None:
        if self._open:
            self._open.close()
        self._open = None


class _Writer(_Reader):
    def __init__(self, url: URL) -> None:
        super().__init__(url, _WRITER)
        # One thread, so that a rollback comes after whatever a cancelled task left running.
        self._thread = ThreadPoolExecutor(1, "sqlite")

    async def in_thread(self, work: Callable[..., T], *arguments: object) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, *arguments)

    async def run(self, steps: Sequence[Step]) -> list[Rows]:
        if all(step.sql.startswith("SELECT") for step in steps):
            return self.run_now(steps)
        return await self.in_thread(self.run_now, steps)

    async def begin(self, guild: int, deadline: float, ahead: Sequence[Step]) -> list[Rows]:
        """Lock the file, and read `ahead`."""
        while True:
            try:
                self.driver.execute("BEGIN IMMEDIATE")
                return self.run_now(ahead)
            except sqlite3.OperationalError as error:
                if "is locked" not in str(error) or time.perf_counter() > deadline:
                    raise
            await asyncio.sleep(_RETRY_SECONDS)

    async def commit(self, steps: Sequence[Step]) -> None:
        await self.in_thread(self.run_now, [*steps, Step("COMMIT")])

    async def roll_back(self) -> None:
        with suppress(sqlite3.Error):
            await self.in_thread(self.driver.rollback)


class SqliteFile:
    driver_error: type[Exception] = sqlite3.Error
    faults: tuple[type[Exception], ...] = (sqlite3.IntegrityError, sqlite3.ProgrammingError)

    def __init__(self, url: URL) -> None:
        self.reader, self._writer = _Reader(url, _READER), _Writer(url)
        self.writers = FairQueue(places=1, each=1)

    def transaction(self) -> _Writer:
        return self._writer

    async def scrub(self) -> None:
        """Empty the log, which still holds what was erased. If it is in use, later writes overwrite it."""
        await self._writer.run([Step("PRAGMA wal_checkpoint(TRUNCATE)")])

    async def close(self) -> None:
        self.reader.close()
        await self._writer.in_thread(self._writer.close)
