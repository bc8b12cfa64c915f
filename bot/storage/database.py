"""Transactions: many readers, and one writer at a time for each server."""

import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from sqlalchemy import exc
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.fair_queue import FairQueue
from bot.storage import engines
from bot.storage.failures import BUSY, Unavailable, Unconfirmed, cause_of, explained, is_locked
from bot.storage.migrate import migrate
from bot.storage.urls import UnusableDatabase, describe, is_sqlite, read_url

__all__ = ["NO_SERVER", "WAIT_SECONDS", "Connection", "Database", "Unavailable"]

# Under this name the game can hand a connection to a store without importing SQLAlchemy.
Connection = AsyncConnection

# For a lock that another process holds. Writes that queue behind it share this wait, but each gets a short try.
WAIT_SECONDS = 2.0
_SHORT_TRY_SECONDS = 0.1
# Behind this process's own writes, which keep moving.
_QUEUE_SECONDS = 60
# If the bot vanishes in a transaction, PostgreSQL lets go of its lock after this.
_ABANDONED_SECONDS = 15
_SQLITE_READERS = 2
_POSTGRES_READERS = 5
_POSTGRES_WRITERS = 5
# The lock for a write that belongs to no one server.
NO_SERVER = 0


def _in(seconds: float) -> float:
    """Return a deadline. Not by monotonic(): a simulator stops that clock, and the wait would never end."""
    return time.perf_counter() + seconds


class Database:
    """The database of DATABASE_URL. Its failures are raised as `Unavailable`, which users can be shown."""

    def __init__(self, url: str) -> None:
        self.url = read_url(url)
        self._open = False
        # When the last interaction before this run was applied. See `bot.storage.interactions`.
        self.applied_before = 0
        if is_sqlite(self.url):
            self._readers = engines.sqlite_readers(self.url, _SQLITE_READERS, WAIT_SECONDS)
            self._writers = engines.sqlite_writer(self.url, _SHORT_TRY_SECONDS)
            self._turns = FairQueue(places=1, each=1)
        else:
            self._readers = engines.postgres(self.url, _POSTGRES_READERS)
            self._writers = engines.postgres(self.url, _POSTGRES_WRITERS)
            self._turns = FairQueue(places=_POSTGRES_WRITERS, each=1)

    async def open(self) -> None:
        """Migrate the database, and connect so that the first command need not wait for that."""
        if self._open:
            return
        try:
            await migrate(self.url)
            async with self._readers.connect(), self._writers.connect():
                self._open = True
        except UnusableDatabase:
            raise
        except Exception as error:
            # Each driver has errors of its own for a wrong path, host, password or option.
            problem = f"Cannot use the database {describe(self.url)} in DATABASE_URL: {cause_of(error)}"
            raise UnusableDatabase(problem) from error

    async def close(self) -> None:
        await self._readers.dispose()
        await self._writers.dispose()

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncConnection]:
        """Lend a connection for reading. There are few, so wait for nothing else while you have it."""
        with _explaining_failures():
            async with self._readers.connect() as db:
                yield db

    @asynccontextmanager
    async def write(self, guild: int) -> AsyncIterator[AsyncConnection]:
        """Run one transaction under a server's lock, and commit it unless it raises. Never nest two."""
        deadline = _in(WAIT_SECONDS)
        try:
            await self._turns.enter(guild, _QUEUE_SECONDS)
        except TimeoutError:
            raise Unavailable(BUSY) from None
        try:
            with _explaining_failures():
                transaction = _on_sqlite if is_sqlite(self.url) else _on_postgres
                # Closing the connection rolls back whatever has not been committed.
                async with self._writers.connect() as db, transaction(db, guild, deadline):
                    yield db
        finally:
            self._turns.leave(guild)


@asynccontextmanager
async def _on_sqlite(db: AsyncConnection, _guild: int, deadline: float) -> AsyncIterator[None]:
    """A transaction that locks the whole file from its start, so that no update is lost."""
    await _retry_while_locked(db, "BEGIN IMMEDIATE", deadline)
    yield
    # A commit waits for readers, such as a backup.
    await _retry_while_locked(db, "COMMIT", _in(WAIT_SECONDS))


async def _retry_while_locked(db: AsyncConnection, statement: str, deadline: float) -> None:
    while True:
        try:
            await db.exec_driver_sql(statement)
            return
        except exc.OperationalError as error:
            if not is_locked(error) or time.perf_counter() > deadline:
                raise


@asynccontextmanager
async def _on_postgres(db: AsyncConnection, guild: int, deadline: float) -> AsyncIterator[None]:
    """A transaction that locks one server's data. Its settings are local, as a pooler may swap the session."""
    seconds_left = max(_SHORT_TRY_SECONDS, deadline - time.perf_counter())
    await db.exec_driver_sql(
        "BEGIN ISOLATION LEVEL READ COMMITTED;"
        f"SET LOCAL lock_timeout = {round(seconds_left * 1000)};"
        f"SET LOCAL idle_in_transaction_session_timeout = {_ABANDONED_SECONDS * 1000};"
        f"SELECT pg_advisory_xact_lock({guild:d})"
    )
    yield
    try:
        await db.exec_driver_sql("COMMIT")
    except exc.DBAPIError as error:
        if error.connection_invalidated:
            raise Unconfirmed from error
        raise


@contextmanager
def _explaining_failures() -> Iterator[None]:
    try:
        yield
    except (exc.IntegrityError, exc.ProgrammingError):
        # These are faults of the bot's, and not of the database.
        raise
    except (exc.DBAPIError, exc.TimeoutError) as error:
        raise explained(error) from error
