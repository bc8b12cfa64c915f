"""Connections: many readers, and one writer at a time for each server."""

import logging
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any

from sqlalchemy import URL, BigInteger, bindparam, event, exc, func, select
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.storage.migrate import migrate
from bot.storage.urls import UnusableDatabase, describe, is_sqlite, read_url
from rules.errors import Refusal

log = logging.getLogger(__name__)

Connection = AsyncConnection

# Discord wants an answer within 3 s, and no write may commit after its command has been given up on.
WAIT_SECONDS = 2.0
_RETRY_SECONDS = 0.1
# Long enough for /erase to delete a large server.
_STALLED_SECONDS = 120

_TRY_LOCK = select(func.pg_try_advisory_xact_lock(bindparam("guild", type_=BigInteger)))
_LOCK = select(func.pg_advisory_xact_lock(bindparam("guild", type_=BigInteger)))


class Unavailable(Refusal):
    """The database is busy, full or out of reach."""


def _sqlite_engine(url: URL, *, writer: bool) -> AsyncEngine:
    engine = create_async_engine(
        url,
        pool_size=1 if writer else 2,
        max_overflow=0,
        pool_timeout=WAIT_SECONDS,
        # The driver's own transactions begin too late to stop a lost update, so `write` begins them itself.
        connect_args={"isolation_level": None, "timeout": _RETRY_SECONDS if writer else WAIT_SECONDS},
        hide_parameters=True,
        **({} if writer else {"isolation_level": "AUTOCOMMIT", "skip_autocommit_rollback": True}),
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        cursor = connection.cursor()
        for pragma in ("foreign_keys=ON", "synchronous=NORMAL", "secure_delete=ON") if writer else ("query_only=ON",):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    return engine


def _postgres_engine(url: URL, *, writer: bool) -> AsyncEngine:
    return create_async_engine(
        url,
        pool_size=5,
        max_overflow=0,
        pool_timeout=WAIT_SECONDS,
        pool_pre_ping=True,
        connect_args={
            "timeout": WAIT_SECONDS,
            "command_timeout": _STALLED_SECONDS,
            "server_settings": {"lock_timeout": f"{WAIT_SECONDS * 1000:.0f}"},
        },
        hide_parameters=True,
        **({} if writer else {"isolation_level": "AUTOCOMMIT"}),
    )


def _is_busy(error: Exception) -> bool:
    cause = str(getattr(error, "orig", ""))
    return isinstance(error, exc.TimeoutError) or "is locked" in cause or "lock timeout" in cause


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (exc.IntegrityError, exc.ProgrammingError):
        raise
    except (exc.DBAPIError, exc.TimeoutError, OSError) as error:
        cause = str(getattr(error, "orig", error))
        log.warning("The database failed: %s", cause)
        if _is_busy(error):
            raise Unavailable("The database is busy, so nothing changed. Try again in a moment.") from error
        if "is full" in cause or "No space" in cause:
            trouble = "full"
        else:
            trouble = "read-only" if "readonly" in cause.replace("-", "") else "not working"
        raise Unavailable(f"The database is {trouble}, so nothing changed. Tell whoever runs the bot.") from error


class Database:
    def __init__(self, url: str) -> None:
        self.url = read_url(url)
        engine = _sqlite_engine if is_sqlite(self.url) else _postgres_engine
        self._reader, self._writer = engine(self.url, writer=False), engine(self.url, writer=True)
        self._open = False

    async def open(self) -> None:
        if self._open:
            return
        try:
            await migrate(self.url)
        except UnusableDatabase:
            raise
        except Exception as error:
            # Each driver has errors of its own for a wrong path, host, password or option.
            cause = str(getattr(error, "orig", error)).partition("\n")[0] or type(error).__name__
            raise UnusableDatabase(f"Cannot use the database {describe(self.url)} in DATABASE_URL: {cause}") from error
        self._open = True

    async def close(self) -> None:
        await self._reader.dispose()
        await self._writer.dispose()

    async def scrub(self) -> None:
        """Empty SQLite's log, which still holds what was erased. If it is in use, later writes overwrite it."""
        if is_sqlite(self.url):
            with suppress(Unavailable), _explained():
                async with self._writer.connect() as connection:
                    await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Connection]:
        with _explained():
            async with self._reader.connect() as connection:
                yield connection

    @asynccontextmanager
    async def write(self, guild_id: int) -> AsyncIterator[Connection]:
        """One transaction. Never await Discord, or start another write, inside it."""
        # Not monotonic(): a simulator stops that clock, and the wait would never end.
        deadline = time.perf_counter() + WAIT_SECONDS
        with _explained():
            async with self._writer.begin() as connection:
                if is_sqlite(self.url):
                    await _lock_file(connection, deadline)
                else:
                    await _lock_guild(connection, guild_id, deadline)
                yield connection


async def _lock_file(connection: Connection, deadline: float) -> None:
    # Short tries, so that the wait for the connection and the wait for the file share one deadline.
    while True:
        try:
            await connection.exec_driver_sql("BEGIN IMMEDIATE")
            return
        except exc.OperationalError as error:
            if not _is_busy(error) or time.perf_counter() > deadline:
                raise


async def _lock_guild(connection: Connection, guild_id: int, deadline: float) -> None:
    if not await connection.scalar(_TRY_LOCK, {"guild": guild_id}):
        left = max(1, round((deadline - time.perf_counter()) * 1000))
        await connection.exec_driver_sql(f"SET LOCAL lock_timeout = {left}")
        await connection.execute(_LOCK, {"guild": guild_id})
