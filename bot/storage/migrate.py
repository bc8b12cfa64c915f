"""Bringing a database up to this release's schema, in one transaction and one process at a time."""

import asyncio
import re
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, NullPool, create_engine, func, select

from bot.storage import schema
from bot.storage.formats import FORMAT
from bot.storage.urls import UnusableDatabase, describe, is_sqlite

_WAIT_SECONDS = 30


async def migrate(url: URL) -> None:
    await asyncio.to_thread(_migrate, url)


def _migrate(url: URL) -> None:
    if is_sqlite(url):
        # Foreign keys stay off: with them on, rebuilding a table deletes its children.
        arguments = {"timeout": _WAIT_SECONDS, "isolation_level": None}
        engine = create_engine(url.set(drivername="sqlite"), poolclass=NullPool, connect_args=arguments)
    else:
        from bot.storage.postgres import engine_for

        engine = engine_for(url)
    with engine.connect() as connection:
        _upgrade(connection, url)


def _upgrade(connection: Connection, url: URL) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    connection.exec_driver_sql("BEGIN IMMEDIATE" if is_sqlite(url) else "SELECT pg_advisory_xact_lock(-1)")
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision and revision not in {known.revision for known in ScriptDirectory.from_config(config).walk_revisions()}:
        raise _from_a_newer_release(url, f"schema {revision}")
    command.upgrade(config, "head")
    _require_known_documents(connection, url)
    migrated = revision != MigrationContext.configure(connection).get_current_revision()
    if is_sqlite(url) and migrated and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise UnusableDatabase(f"Migrating {describe(url)} would break a reference, so it was left untouched.")
    connection.commit()
    if is_sqlite(url):
        connection.exec_driver_sql("PRAGMA journal_mode=WAL")


def _require_known_documents(connection: Connection, url: URL) -> None:
    """Loading a newer document and saving it again would drop the fields that this release does not know."""
    for table in schema.metadata.sorted_tables:
        if "document" not in table.c:
            continue
        # Every document opens with its format, so there are only a few different openings.
        for opening in connection.scalars(select(func.substr(table.c.document, 1, 20)).distinct()).all():
            found = re.match(r'\{\s*"version":\s*(\d+)', str(opening))
            if found and int(found[1]) > FORMAT:
                raise _from_a_newer_release(url, f"document version {found[1]}")


def _from_a_newer_release(url: URL, sign: str) -> UnusableDatabase:
    return UnusableDatabase(
        f"The database {describe(url)} is from a newer release of wfrp-bot ({sign}) and was left untouched. "
        "Upgrade the bot, or restore a backup from this release."
    )
