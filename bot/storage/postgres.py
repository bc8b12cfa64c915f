"""A PostgreSQL server, which may be far away, behind a pooler, or behind a firewall that drops idle connections.

Each trip is one plain query of several statements, and every setting is local to its transaction, so nothing depends on
which session a pooler hands out. The driver runs in threads, as its async mode fails on Windows' event loop.
"""

import asyncio
import socket
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar, cast

import psycopg
import sqlalchemy
from sqlalchemy import URL, Dialect, Engine, NullPool, create_engine
from sqlalchemy.dialects.postgresql import psycopg as dialects

from bot.fair_queue import FairQueue
from bot.storage.connection import Rows, Step
from bot.storage.failures import Unconfirmed

T = TypeVar("T")

_DIALECT: Dialect = dialects.dialect(paramstyle="pyformat")  # type: ignore[no-untyped-call]
_READERS, _WRITERS = 5, 5
_CONNECT_SECONDS = 10
# A connection that has lain idle gets this long to show that it still works.
_IDLE_SECONDS = 1
_STALLED_SECONDS = 20
# If the bot vanishes in a transaction, the server lets go of its lock after this.
_ABANDONED_SECONDS = 15


def engine_for(url: URL, **options: Any) -> Engine:
    defaults = {"connect_timeout": _CONNECT_SECONDS, "application_name": "wfrp-bot", "client_encoding": "utf8"}
    arguments = {name: value for name, value in defaults.items() if name not in url.query}
    return create_engine(
        url,
        poolclass=NullPool,
        connect_args={**arguments, "prepare_threshold": None},
        use_native_hstore=False,
        **options,
    )


class _Wire:
    """One open connection."""

    def __init__(self, connection: sqlalchemy.Connection, threads: ThreadPoolExecutor) -> None:
        self.connection, self._threads = connection, threads
        self._driver = cast(psycopg.Connection[Any], connection.connection.driver_connection)
        self._abandoned = False

    @property
    def is_broken(self) -> bool:
        return self._abandoned or self._driver.closed

    async def run(self, steps: Sequence[Step], seconds: float = _STALLED_SECONDS) -> list[Rows]:
        trip = self._threads.submit(self._run_now, steps)
        try:
            return await asyncio.wait_for(asyncio.wrap_future(trip), seconds)
        except (TimeoutError, asyncio.CancelledError):
            self._abandoned = True
            # Only this wakes a thread that waits for an answer which will never come.
            with suppress(OSError, psycopg.Error), socket.socket(fileno=socket.dup(self._driver.fileno())) as line:
                line.shutdown(socket.SHUT_RDWR)
            trip.add_done_callback(lambda _: self.close())
            raise

    def _run_now(self, steps: Sequence[Step]) -> list[Rows]:
        with psycopg.ClientCursor(self._driver) as cursor:
            cursor.execute(";".join(cursor.mogrify(step.sql, step.values or None) for step in steps))
            found = [Rows.at(cursor)]
            while cursor.nextset():
                found.append(Rows.at(cursor))
            return found

    def close(self) -> None:
        self.connection.invalidate()

    def drop(self) -> None:
        """Close it, unless the thread that still has it will."""
        if not self._abandoned:
            self.close()


class _Pool:
    def __init__(self, url: URL) -> None:
        self._engine = engine_for(url, isolation_level="AUTOCOMMIT")
        self._threads = ThreadPoolExecutor(_READERS + _WRITERS, "postgres")
        self._idle: list[_Wire] = []

    async def in_thread(self, work: Callable[..., T], *arguments: object) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, work, *arguments)

    async def take(self, steps: Sequence[Step]) -> tuple[_Wire, list[Rows]]:
        """A connection that works, with the results of its first steps. These must be safe to run twice."""
        if self._idle:
            wire = self._idle.pop()
            try:
                return wire, await wire.run(steps, _IDLE_SECONDS)
            except BaseException as error:
                was_lost = wire.is_broken and isinstance(error, Exception)
                wire.drop()
                if not was_lost:
                    raise
            # The others have been idle for longer.
            self.close()
        wire = _Wire(await self.in_thread(self._engine.connect), self._threads)
        try:
            return wire, await wire.run(steps)
        except BaseException:
            wire.drop()
            raise

    def give_back(self, wire: _Wire) -> None:
        self._idle.append(wire)

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()


class _Reader:
    """Takes a connection for one trip at a time."""

    dialect, is_remote = _DIALECT, True

    def __init__(self, pool: _Pool) -> None:
        self._pool, self._places = pool, asyncio.Semaphore(_READERS)

    async def run(self, steps: Sequence[Step]) -> list[Rows]:
        async with asyncio.timeout(_STALLED_SECONDS), self._places:
            wire, found = await self._pool.take(steps)
            self._pool.give_back(wire)
            return found

    async def run_sync(self, work: Callable[[sqlalchemy.Connection], T]) -> T:
        wire, _ = await self._pool.take([Step("SELECT 1")])
        try:
            return await self._pool.in_thread(work, wire.connection)
        finally:
            wire.close()


class _Transaction:
    dialect, is_remote = _DIALECT, True

    def __init__(self, pool: _Pool) -> None:
        self._pool = pool
        self._wire: _Wire | None = None

    async def begin(self, guild: int, deadline: float, ahead: Sequence[Step]) -> list[Rows]:
        """Lock one server's data, and read `ahead` in the same trip."""
        left = max(1, round((deadline - time.perf_counter()) * 1000))
        opening = [
            Step("BEGIN ISOLATION LEVEL READ COMMITTED"),
            Step(f"SET LOCAL lock_timeout = {left}"),
            Step(f"SET LOCAL idle_in_transaction_session_timeout = {_ABANDONED_SECONDS * 1000}"),
        ]
        # It only tries at first, so that a wait for the lock is not taken for a lost connection.
        attempt = Step(f"SELECT pg_try_advisory_xact_lock({guild:d})")
        self._wire, found = await self._pool.take([*opening, attempt, *ahead])
        lock, *read = found[len(opening) :]
        if not lock.values[0][0]:
            _, *read = await self.run([Step(f"SELECT pg_advisory_xact_lock({guild:d})"), *ahead])
        return read

    async def run(self, steps: Sequence[Step]) -> list[Rows]:
        assert self._wire
        return await self._wire.run(steps)

    async def run_sync(self, work: Callable[[sqlalchemy.Connection], T]) -> T:
        assert self._wire
        return await self._pool.in_thread(work, self._wire.connection)

    async def commit(self, steps: Sequence[Step]) -> None:
        assert self._wire
        try:
            await self._wire.run([*steps, Step("COMMIT")])
        except Exception as error:
            if self._wire.is_broken:
                raise Unconfirmed from error
            raise
        self._pool.give_back(self._wire)
        self._wire = None

    async def roll_back(self) -> None:
        wire, self._wire = self._wire, None
        if wire is None:
            return
        with suppress(psycopg.Error, TimeoutError):
            if not wire.is_broken:
                await wire.run([Step("ROLLBACK")], _IDLE_SECONDS)
                self._pool.give_back(wire)
                return
        wire.drop()


class PostgresServer:
    driver_error: type[Exception] = psycopg.Error
    faults: tuple[type[Exception], ...] = (psycopg.IntegrityError, psycopg.ProgrammingError)

    def __init__(self, url: URL) -> None:
        self._pool = _Pool(url)
        self.reader = _Reader(self._pool)
        self.writers = FairQueue(places=_WRITERS, each=1)

    def transaction(self) -> _Transaction:
        return _Transaction(self._pool)

    async def scrub(self) -> None:
        """The server's own vacuum removes what was erased."""

    async def close(self) -> None:
        self._pool.close()
