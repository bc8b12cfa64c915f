import logging
from pathlib import Path

import pytest
from hypothesis import settings
from sqlalchemy import make_url

from bot.app import create_bot
from bot.storage import database
from tests.dice import Dice
from tests.postgres import POSTGRES, new_database

pytest.register_assert_rewrite("tests.table")

from tests.table import Table  # noqa: E402

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(config, items):
    """With a PostgreSQL server named, run only the tests that would use it."""
    kept = [
        item
        for item in items
        if (("database_url" in item.fixturenames and "sqlite_file" not in item.fixturenames) or not POSTGRES)
    ]
    config.hook.pytest_deselected(items=[item for item in items if item not in kept])
    items[:] = kept


@pytest.fixture
async def database_url(tmp_path):
    """A new, empty database."""
    if not POSTGRES:
        yield f"sqlite:///{tmp_path / 'wfrp.db'}"
        return
    async with new_database() as url:
        yield url


@pytest.fixture
def sqlite_file(database_url):
    """Asking for it makes a test SQLite's alone."""
    return Path(make_url(database_url).database)


@pytest.fixture
def dice():
    return Dice(seed=1)


@pytest.fixture
def simcord_bot(database_url, dice, monkeypatch):
    # With one connection, a read that is nested in another fails here, and not only in a crowd.
    monkeypatch.setattr(database, "_SQLITE_READERS", 1)
    return create_bot(database_url, rng=dice)


@pytest.fixture
async def table(simcord_env, dice, database_url, caplog):
    """A server with no GM and no characters yet."""
    simcord_env.settle_timeout = 60
    table = Table(simcord_env, dice, database_url)
    # The bot stores that it has joined, and no test should race that write.
    await simcord_env.settle()
    yield table
    await simcord_env.bot.release()
    # simcord counts even a refusal as an error. A real fault is one that the bot's handler logged.
    faults = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not faults, caplog.text
    simcord_env.check_errors = False


@pytest.fixture
async def party(table):
    """A GM, Anna's Gerda (a fighter, with Fate) and Bert's Pip (an archer, without).

    Their brawls are scored on net degrees, so that loaded dice alone say who wins.
    """
    await table.gm("table rules", scoring="net")
    await table.anna.create(
        "Gerda", "WS 50 S 40 Fate 2", career="Soldier", weapons="sword", skills="Perception +10, Command", race="Human"
    )
    await table.bert.create("Pip", "M 5", career="Camp Follower", weapons="bow, dagger", skills="Trade (Cook)")
    return table
