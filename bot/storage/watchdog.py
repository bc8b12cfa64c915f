"""Giving up on a PostgreSQL connection that has gone silent, as it does when a firewall drops it.

A timeout around the query would not do: when psycopg is cancelled, it goes on waiting for the server to confirm that.
So the socket is shut, which fails the query at once.
"""

import asyncio
import socket
from contextlib import suppress
from typing import Any

from sqlalchemy import Connection, event
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import InvalidatePoolError
from sqlalchemy.ext.asyncio import AsyncEngine
from sqlalchemy.pool import ConnectionPoolEntry

# A connection that has lain in the pool gets this long to show that it still works.
PING_SECONDS = 1
STALLED_SECONDS = 20


class Watchdog:
    """Shuts one connection's socket when its time runs out."""

    def __init__(self, driver: Any) -> None:
        self._driver = driver
        self._timer: asyncio.TimerHandle | None = None
        self.has_been_idle = False

    def allow(self, seconds: float) -> None:
        """Start the time again."""
        self.stop()
        self._timer = asyncio.get_running_loop().call_later(seconds, self._shut)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _shut(self) -> None:
        if self._driver.closed:
            return
        with suppress(OSError), socket.socket(fileno=socket.dup(self._driver.fileno())) as line:
            line.shutdown(socket.SHUT_RDWR)


def watch(engine: AsyncEngine) -> None:
    """Give each connection of an engine a watchdog, which runs while the connection is out of the pool."""

    @event.listens_for(engine.sync_engine, "connect", insert=True)
    def on_connect(_: object, entry: ConnectionPoolEntry) -> None:
        entry.info["watchdog"] = Watchdog(entry.driver_connection)
        entry.info["watchdog"].allow(STALLED_SECONDS)

    @event.listens_for(engine.sync_engine, "checkout")
    def ping(connection: DBAPIConnection, entry: ConnectionPoolEntry, _: object) -> None:
        watchdog: Watchdog = entry.info["watchdog"]
        if watchdog.has_been_idle:
            watchdog.allow(PING_SECONDS)
            try:
                connection.cursor().execute("SELECT 1")
            except engine.dialect.loaded_dbapi.Error as error:
                # The pool's others have been idle for longer, so it replaces them all.
                raise InvalidatePoolError from error
        watchdog.allow(STALLED_SECONDS)

    @event.listens_for(engine.sync_engine, "before_cursor_execute")
    def on_statement(connection: Connection, *_: object) -> None:
        if watchdog := connection.info.get("watchdog"):
            watchdog.allow(STALLED_SECONDS)

    @event.listens_for(engine.sync_engine, "checkin")
    def on_checkin(_: object, entry: ConnectionPoolEntry) -> None:
        if watchdog := entry.info.get("watchdog"):
            watchdog.stop()
            watchdog.has_been_idle = True
