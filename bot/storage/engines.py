"""SQLAlchemy's engines, set up for SQLite or PostgreSQL.

They run in autocommit, so that a read costs no BEGIN, and `Database.write` can take its lock as it begins.
"""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import URL, event
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.storage import watchdog

# For a free connection of the pool.
_POOL_SECONDS = 20
_POSTGRES_DEFAULTS = {"connect_timeout": 10, "application_name": "wfrp-bot", "client_encoding": "utf8"}
# EXTRA flushes the folder too, without which a power cut could bring the journal back and undo a commit.
_SQLITE_WRITER = ("foreign_keys=ON", "synchronous=EXTRA", "fullfsync=ON", "secure_delete=ON")
_SQLITE_READER = ("query_only=ON",)


def _engine(url: URL, connections: int, **options: Any) -> AsyncEngine:
    return create_async_engine(
        url,
        isolation_level="AUTOCOMMIT",
        pool_size=connections,
        max_overflow=0,
        pool_timeout=_POOL_SECONDS,
        pool_use_lifo=True,
        # Users' words must not reach the log.
        hide_parameters=True,
        **options,
    )


def _with_pragmas(engine: AsyncEngine, pragmas: Sequence[str]) -> AsyncEngine:
    @event.listens_for(engine.sync_engine, "connect")
    def set_pragmas(connection: DBAPIConnection, _: object) -> None:
        cursor = connection.cursor()
        for pragma in pragmas:
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    return engine


def sqlite_readers(url: URL, connections: int, lock_seconds: float) -> AsyncEngine:
    """An engine that cannot write, and so has nothing to roll back. It waits `lock_seconds` for a locked file."""
    engine = _engine(url, connections, connect_args={"timeout": lock_seconds}, skip_autocommit_rollback=True)
    return _with_pragmas(engine, _SQLITE_READER)


def sqlite_writer(url: URL, lock_seconds: float) -> AsyncEngine:
    """An engine of one connection, which flushes every commit and overwrites what it deletes."""
    return _with_pragmas(_engine(url, 1, connect_args={"timeout": lock_seconds}), _SQLITE_WRITER)


def postgres_arguments(url: URL) -> dict[str, Any]:
    """What psycopg gets beside the URL's own options. It prepares no statement, as a pooler may swap its session."""
    defaults = {name: value for name, value in _POSTGRES_DEFAULTS.items() if name not in url.query}
    return {**defaults, "prepare_threshold": None}


def postgres(url: URL, connections: int) -> AsyncEngine:
    """An engine that replaces connections which have gone silent."""
    engine = _engine(url, connections, connect_args=postgres_arguments(url), use_native_hstore=False)
    watchdog.watch(engine)
    return engine
