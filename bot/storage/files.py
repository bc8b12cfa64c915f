"""The SQLite database as a file: making it ready, copying it, and putting a copy back."""

import logging
import shutil
import sqlite3
import stat
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

from bot.storage.urls import UnusableDatabase, is_sqlite, read_url

log = logging.getLogger(__name__)

_OWNER_ONLY = 0o600
_LOCK_SECONDS = 30
# What SQLite may keep beside a database, and applies to whichever file has that name.
_SIDE_FILES = ("-journal", "-wal", "-shm")
# Where a database's header says that it has a rollback journal (1), and not a write-ahead log (2).
_JOURNAL_MODE_BYTE = slice(18, 19)


def _beside(file: Path, suffix: str) -> Path:
    return file.with_name(file.name + suffix)


def prepare(file: Path) -> None:
    """Create a database's file or make it private, and set aside a log that is not its own."""
    if not file.exists():
        file.touch(_OWNER_ONLY)
        return
    _keep_from_other_users(file)
    _set_aside_a_foreign_log(file)


def _set_aside_a_foreign_log(file: Path) -> None:
    """Keep SQLite from applying another database's log, which it would as soon as the file is opened."""
    leftover = _beside(file, "-wal")
    if leftover.exists() and _has_rollback_journal(file):
        # A backup has been copied over the database that this log was written for.
        leftover.replace(_beside(file, "-wal.leftover"))
        log.warning("%s does not belong to this database, and is now %s.leftover", leftover, leftover)


def _keep_from_other_users(file: Path) -> None:
    """Take away what every user of the machine may do with a file. What its group may do stays."""
    mode = stat.S_IMODE(file.stat().st_mode)
    if mode & stat.S_IRWXO and file.is_file():
        with suppress(OSError):
            file.chmod(mode & ~stat.S_IRWXO)


def _has_rollback_journal(file: Path) -> bool:
    with file.open("rb") as opened:
        return opened.read(100)[_JOURNAL_MODE_BYTE] == b"\x01"


def use_rollback_journal(file: Path) -> None:
    """Fold any write-ahead log into the file, so that between commits the file alone is the whole database."""
    deadline = time.perf_counter() + _LOCK_SECONDS
    while True:
        try:
            with closing(sqlite3.connect(file)) as db:
                db.execute("PRAGMA journal_mode=DELETE")
            return
        except sqlite3.OperationalError as error:
            # SQLite does not wait for this lock, which another process that is starting may hold.
            if error.sqlite_errorname != "SQLITE_BUSY" or time.perf_counter() > deadline:
                raise
        time.sleep(0.1)


def _file_of(database_url: str, postgres_tool: str) -> Path:
    url = read_url(database_url)
    if not is_sqlite(url):
        raise UnusableDatabase(f"DATABASE_URL names PostgreSQL, which has its own {postgres_tool} for that.")
    return Path(url.database or "")


def _copy_pages(source: Path, target: Path) -> None:
    """Copy a database as it stands at one moment, in one transaction of the target's."""
    with (
        closing(sqlite3.connect(source, timeout=_LOCK_SECONDS)) as reading,
        closing(sqlite3.connect(target, timeout=_LOCK_SECONDS)) as writing,
    ):
        reading.backup(writing)


def _copy_to_new_file(source: Path, copy: Path) -> None:
    # Under another name until it is whole, so that a broken copy never passes for a backup.
    with tempfile.TemporaryDirectory(dir=copy.parent) as folder:
        partial = Path(folder, "partial.db")
        partial.touch(_OWNER_ONLY)
        _copy_pages(source, partial)
        use_rollback_journal(partial)
        partial.rename(copy)


def _cannot_copy(source: Path, target: Path, error: Exception) -> UnusableDatabase:
    return UnusableDatabase(f"Cannot copy {source} to {target}: {getattr(error, 'strerror', error)}.")


def back_up(database_url: str, copy: Path) -> None:
    """Copy the database to a new file, also while the bot runs."""
    file = _file_of(database_url, "pg_dump")
    try:
        if not file.is_file():
            raise UnusableDatabase(f"There is no database at {file}. Run this where the bot runs, or set DATABASE_URL.")
        if copy.exists():
            raise UnusableDatabase(f"{copy} exists, and a backup overwrites nothing. Give a new file's name.")
        _set_aside_a_foreign_log(file)
        _copy_to_new_file(file, copy)
    except (OSError, sqlite3.Error, UnicodeDecodeError) as error:
        raise _cannot_copy(file, copy, error) from None


def restore(database_url: str, backup: Path) -> tuple[Path, Path | None]:
    """Make the database what a backup holds. Returns its file, and the file that keeps what it held, if anything."""
    file = _file_of(database_url, "pg_restore")
    try:
        _require_whole(backup)
        kept = None
        if file.exists():
            if file.samefile(backup):
                raise UnusableDatabase(f"{backup} is the database itself. Name a backup of it.")
            kept = _keep_what_it_holds(file)
        else:
            for suffix in _SIDE_FILES:
                _beside(file, suffix).unlink(missing_ok=True)
            file.touch(_OWNER_ONLY)
        _copy_pages(backup, file)
    except (OSError, sqlite3.Error, UnicodeDecodeError) as error:
        raise _cannot_copy(backup, file, error) from None
    return file, kept


def _require_whole(backup: Path) -> None:
    if not backup.is_file():
        raise UnusableDatabase(f"There is no backup at {backup}, so nothing changed.")
    with closing(sqlite3.connect(backup)) as db:
        if db.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
            raise UnusableDatabase(f"{backup} is damaged, so nothing changed.")
        tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
    if not {"alembic_version", "characters", "encounters"} <= tables:
        raise UnusableDatabase(f"{backup} is not a database of wfrp-bot's, so nothing changed.")


def _tells_of_damage(error: sqlite3.DatabaseError | UnicodeDecodeError) -> bool:
    """Whether an error comes from a ruined file, and not from a lock or a full disk."""
    if isinstance(error, UnicodeDecodeError):
        # SQLite's message has quoted a part of the ruined schema.
        return True
    return error.sqlite_errorname in ("SQLITE_NOTADB", "SQLITE_CORRUPT", "SQLITE_ERROR")


def _keep_what_it_holds(file: Path) -> Path:
    """Copy a database that is about to be overwritten. One too damaged to open is copied as it is, and emptied."""
    kept = _beside(file, f".before-restore-{time.time_ns() // 1_000_000}")
    _set_aside_a_foreign_log(file)
    try:
        _copy_to_new_file(file, kept)
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if not _tells_of_damage(error):
            raise
        kept.touch(_OWNER_ONLY)
        shutil.copyfile(file, kept)
        for suffix in _SIDE_FILES:
            with suppress(FileNotFoundError):
                _beside(file, suffix).rename(_beside(kept, suffix))
        # Emptied and not replaced, so that it keeps its owner.
        file.write_bytes(b"")
    return kept
