"""Bringing a database up to this release's schema, in one transaction and one process at a time."""

import asyncio
import re
from pathlib import Path

from sqlalchemy import URL, Connection, NullPool, create_engine, func, inspect, select, text

from bot.storage import files, schema
from bot.storage.engines import postgres_arguments
from bot.storage.formats import FORMAT
from bot.storage.urls import UnusableDatabase, describe, is_sqlite

_WAIT_SECONDS = 30
_MIGRATIONS = Path(__file__).with_name("migrations")
# Each file's name starts with its revision.
_REVISIONS = sorted(file.name.partition("_")[0] for file in _MIGRATIONS.glob("versions/[0-9]*.py"))


async def migrate(url: URL) -> None:
    """Create the tables or bring them up to date. A database of a newer release is refused, and left as it is."""
    await asyncio.to_thread(_migrate_sqlite if is_sqlite(url) else _migrate_postgres, url)


def _migrate_sqlite(url: URL) -> None:
    file = Path(url.database or "")
    files.prepare(file)
    # Foreign keys stay off: with them on, rebuilding a table deletes its children.
    arguments = {"timeout": _WAIT_SECONDS, "isolation_level": None}
    engine = create_engine(url.set(drivername="sqlite"), poolclass=NullPool, connect_args=arguments)
    with engine.connect() as connection:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        if _upgrade(connection, url) and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise UnusableDatabase(f"Migrating {describe(url)} would break a reference, so it was left untouched.")
        connection.commit()
    files.use_rollback_journal(file)


def _migrate_postgres(url: URL) -> None:
    engine = create_engine(url, poolclass=NullPool, connect_args=postgres_arguments(url), use_native_hstore=False)
    with engine.begin() as connection:
        connection.exec_driver_sql("SELECT pg_advisory_xact_lock(-1)")
        _upgrade(connection, url)


def _upgrade(connection: Connection, url: URL) -> bool:
    """Run the migrations that are due, and return whether there were any."""
    revision = None
    if inspect(connection).has_table("alembic_version"):
        revision = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision and revision not in _REVISIONS:
        raise _from_a_newer_release(url, f"schema {revision}")
    is_due = revision != _REVISIONS[-1]
    if is_due:
        _run_migrations(connection)
    _require_known_documents(connection, url)
    return is_due


def _run_migrations(connection: Connection) -> None:
    # Imported here, since Alembic holds on to about 10 MB and most starts have nothing for it to do.
    from alembic import command, config

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(settings, "head")


def _require_known_documents(connection: Connection, url: URL) -> None:
    """Refuse documents of a newer format: saving one again would drop the fields that this release does not know."""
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
