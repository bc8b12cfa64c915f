"""A consistent copy of a SQLite database, while the bot goes on writing to it."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from bot.storage.urls import UnusableDatabase, is_sqlite, read_url


def back_up(database_url: str, copy: Path) -> None:
    url = read_url(database_url)
    if not is_sqlite(url):
        raise UnusableDatabase("DATABASE_URL names PostgreSQL, which is backed up with its own pg_dump.")
    source = Path(url.database or "")
    try:
        if not source.is_file():
            raise UnusableDatabase(
                f"There is no database at {source}. Run this where the bot runs, or set DATABASE_URL."
            )
        if copy.exists():
            raise UnusableDatabase(f"{copy} exists, and a backup overwrites nothing. Give a new file's name.")
        # Under another name until it is whole, so that a broken copy never passes for a backup.
        with tempfile.TemporaryDirectory(dir=copy.parent) as folder:
            partial = Path(folder, "partial.db")
            partial.touch(0o600)
            with closing(sqlite3.connect(source, timeout=30)) as live, closing(sqlite3.connect(partial)) as target:
                live.backup(target)
                target.execute("PRAGMA journal_mode=DELETE")
            partial.rename(copy)
    except (OSError, sqlite3.Error) as error:
        raise UnusableDatabase(f"Cannot copy {source} to {copy}: {getattr(error, 'strerror', error)}.") from None
