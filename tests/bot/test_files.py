"""The SQLite file: its privacy, its flush, backups and restoring them."""

import shutil
import sqlite3
import stat
import sys
from contextlib import closing

import pytest

from bot.storage import database as databases
from bot.storage.database import Database, Unavailable
from bot.storage.files import back_up, restore
from bot.storage.urls import UnusableDatabase

has_modes = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")


async def start_and_stop(url):
    database = Database(url)
    await database.open()
    await database.close()


@pytest.fixture
async def file(sqlite_file, database_url):
    """A database that knows server 1."""
    await start_and_stop(database_url)
    with closing(sqlite3.connect(sqlite_file, isolation_level=None)) as db:
        add_servers(db, [1])
    return sqlite_file


@pytest.fixture
def backup(file, database_url):
    back_up(database_url, file.with_name("backup.db"))
    return file.with_name("backup.db")


def add_servers(db, ids):
    db.executemany("INSERT INTO servers VALUES (?, 0, 0, NULL)", [(id,) for id in ids])


def servers_in(file):
    with closing(sqlite3.connect(file)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return [id for (id,) in db.execute("SELECT guild_id FROM servers ORDER BY 1")]


def crash(file, leaving):
    """Leave the files of a killed process: with server 2 in a write-ahead log, or in the middle of a commit."""
    with closing(sqlite3.connect(file, isolation_level=None)) as db:
        if leaving == "-wal":
            db.execute("PRAGMA journal_mode=WAL")
        add_servers(db, [2])
        if leaving == "-journal":
            db.executescript("PRAGMA cache_size=1; BEGIN")
            add_servers(db, range(3, 5000))
        left = {path: path.read_bytes() for path in file.parent.glob(f"{file.name}*")}
    assert file.with_name(file.name + leaving) in left
    for path, contents in left.items():
        path.write_bytes(contents)


def mode_of(file):
    return stat.S_IMODE(file.stat().st_mode)


@has_modes
def test_the_database_and_its_copies_are_for_their_owner_alone(file, backup, database_url):
    _, kept = restore(database_url, backup)
    assert {mode_of(each) for each in (file, backup, kept)} == {0o600}


@has_modes
async def test_a_database_that_anyone_could_read_is_closed_to_other_users(file, database_url):
    file.chmod(0o644)
    await start_and_stop(database_url)
    assert mode_of(file) == 0o640


async def test_every_commit_is_flushed_with_its_folder(file, database_url):
    database = Database(database_url)
    async with database.write(1) as db:
        assert (await db.exec_driver_sql("PRAGMA synchronous")).scalar() == 3
    await database.close()


async def test_an_earlier_releases_log_is_folded_into_the_file(file, database_url):
    crash(file, "-wal")
    await start_and_stop(database_url)
    assert [path.name for path in file.parent.iterdir()] == [file.name]
    assert servers_in(file) == [1, 2]


async def test_a_backup_that_is_copied_back_beside_a_leftover_log_is_not_mixed_with_it(file, backup, database_url):
    crash(file, "-wal")
    shutil.copy(backup, file)
    await start_and_stop(database_url)
    assert servers_in(file) == [1]


def test_taking_a_backup_does_not_apply_a_leftover_log_either(file, backup, database_url):
    crash(file, "-wal")
    shutil.copy(backup, file)
    back_up(database_url, file.with_name("second.db"))
    assert servers_in(file) == [1]


@pytest.mark.parametrize("ruin", [(44, b"\0\0\0\x09"), (4000, b"\xff" * 90)], ids=["format", "schema"])
def test_restoring_over_a_database_that_is_ruined_in_one_place(file, backup, database_url, ruin):
    with file.open("r+b") as opened:
        opened.seek(ruin[0])
        opened.write(ruin[1])
    restore(database_url, backup)
    assert servers_in(file) == [1]


@pytest.mark.parametrize("leaving", ["-wal", "-journal"])
async def test_restoring_after_a_crash_gives_the_backup_and_keeps_what_was_there(file, backup, database_url, leaving):
    crash(file, leaving)
    _, kept = restore(database_url, backup)
    await start_and_stop(database_url)
    assert servers_in(file) == [1]
    assert servers_in(kept) == [1, 2]


@pytest.mark.parametrize("leaving", ["-wal", "-journal"])
def test_restoring_in_the_place_of_a_deleted_database_ignores_what_it_left(file, backup, database_url, leaving):
    crash(file, leaving)
    file.unlink()
    assert restore(database_url, backup) == (file, None)
    assert servers_in(file) == [1]


def test_restoring_over_a_ruined_database(file, backup, database_url):
    file.write_text("ruined " * 99)
    _, kept = restore(database_url, backup)
    assert servers_in(file) == [1]
    assert kept.read_text() == "ruined " * 99


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("none.db", "There is no backup"),
        ("text", "not a database"),
        ("empty", "not a database of wfrp-bot's"),
        ("half", "malformed|damaged"),
        ("wfrp.db", "the database itself"),
    ],
)
def test_what_is_no_backup_is_not_restored(file, database_url, name, cause):
    before = file.read_bytes()
    file.with_name("text").write_text("no database " * 99)
    file.with_name("empty").touch()
    file.with_name("half").write_bytes(before[: len(before) // 2])
    with pytest.raises(UnusableDatabase, match=cause):
        restore(database_url, file.with_name(name))
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    ("source", "copy", "cause"),
    [
        ("sqlite:///{}/none.db", "copy.db", "There is no database"),
        ("sqlite:///{}/text", "copy.db", "not a database"),
        ("sqlite:///{}/text", "text", "overwrites nothing"),
        ("sqlite:///{}/text", "no/folder.db", "No such file"),
        ("postgresql://127.0.0.1/wfrp", "copy.db", "pg_dump"),
    ],
)
def test_a_backup_that_cannot_be_taken_says_why_and_leaves_nothing(tmp_path, source, copy, cause):
    (tmp_path / "text").write_text("no database " * 99)
    with pytest.raises(UnusableDatabase, match=cause):
        back_up(source.format(tmp_path), tmp_path / copy)
    assert [file.name for file in tmp_path.iterdir()] == ["text"]


async def test_a_commit_that_a_reader_holds_up_is_refused_and_changes_nothing(file, database_url, monkeypatch):
    monkeypatch.setattr(databases, "WAIT_SECONDS", 0.2)
    database = Database(database_url)

    async def add_a_server():
        async with database.write(1) as db:
            await db.exec_driver_sql("INSERT INTO servers VALUES (2, 0, 0, NULL)")

    with closing(sqlite3.connect(file, isolation_level=None)) as reader:
        reader.executescript("BEGIN; SELECT * FROM servers")
        with pytest.raises(Unavailable, match="busy"):
            await add_a_server()
    assert servers_in(file) == [1]
    await add_a_server()
    assert servers_in(file) == [1, 2]
    await database.close()
