"""Transactions: many readers, and one writer at a time for each server."""

import time
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING

from sqlalchemy import URL
from sqlalchemy.exc import DBAPIError

from bot.storage.connection import Connection, Query
from bot.storage.failures import BUSY, Unavailable, cause_of, explained
from bot.storage.migrate import migrate
from bot.storage.sqlite import SqliteFile
from bot.storage.urls import UnusableDatabase, describe, is_sqlite, read_url

if TYPE_CHECKING:
    from bot.storage.postgres import PostgresServer

__all__ = ["NO_SERVER", "WAIT_SECONDS", "Connection", "Database", "Unavailable"]

# For a lock that another process holds. Writes that queue behind it share this wait, but each gets a short try.
WAIT_SECONDS = 2.0
_LEAST_WAIT_SECONDS = 0.1
# Behind this process's own writes, which keep moving.
_QUEUE_SECONDS = 60
# The lock for a write that belongs to no one server.
NO_SERVER = 0


def _backend_for(url: URL) -> "SqliteFile | PostgresServer":
    if is_sqlite(url):
        return SqliteFile(url)
    # Its driver is an extra.
    from bot.storage.postgres import PostgresServer

    return PostgresServer(url)


class Database:
    def __init__(self, url: str) -> None:
        self.url = read_url(url)
        self._backend = _backend_for(self.url)
        self._open = False

    async def open(self) -> None:
        if self._open:
            return
        try:
            await migrate(self.url)
            # So that the first command need not wait for a connection.
            await Connection(self._backend.reader).exec_driver_sql("SELECT 1")
        except UnusableDatabase:
            raise
        except Exception as error:
            # Each driver has errors of its own for a wrong path, host, password or option.
            problem = f"Cannot use the database {describe(self.url)} in DATABASE_URL: {cause_of(error)}"
            raise UnusableDatabase(problem) from error
        self._open = True

    async def close(self) -> None:
        await self._backend.close()

    async def scrub(self) -> None:
        """Remove what is left on disk of erased rows, if that can be done now."""
        with suppress(Unavailable), self._explained():
            async with self._turn_to_write(NO_SERVER):
                await self._backend.scrub()

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Connection]:
        with self._explained():
            db = Connection(self._backend.reader)
            yield db
            if db.take_held():
                raise RuntimeError("A change needs Database.write")

    @asynccontextmanager
    async def write(self, guild_id: int, ahead: Iterable[Query] = ()) -> AsyncIterator[Connection]:
        """One transaction. Never start another write inside it.

        `ahead` is what it is likely to read. From a distant database, that comes in the same trip as the lock.
        """
        # Not monotonic(): a simulator stops that clock, and the wait would never end.
        deadline = time.perf_counter() + WAIT_SECONDS
        async with self._turn_to_write(guild_id):
            deadline = max(deadline, time.perf_counter() + _LEAST_WAIT_SECONDS)
            transaction = self._backend.transaction()
            db = Connection(transaction)
            db.expect(ahead)
            with self._explained():
                try:
                    await db.catch_up(by=partial(transaction.begin, guild_id, deadline))
                    yield db
                    await transaction.commit(db.take_held())
                except BaseException:
                    await transaction.roll_back()
                    raise

    @asynccontextmanager
    async def _turn_to_write(self, guild: int) -> AsyncIterator[None]:
        try:
            await self._backend.writers.enter(guild, _QUEUE_SECONDS)
        except TimeoutError:
            raise Unavailable(BUSY) from None
        try:
            yield
        finally:
            self._backend.writers.leave(guild)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except self._backend.faults:
            raise
        except (self._backend.driver_error, DBAPIError, OSError) as error:
            raise explained(error) from error
