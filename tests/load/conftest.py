import sys

import pytest

from tests.load.gateway import Gateway
from tests.load.process import running

# They stop processes with signals, and limit them as only Linux can.
collect_ignore_glob = ["test_*.py"] if sys.platform == "win32" else []


@pytest.fixture
async def gateway():
    async with Gateway() as gateway:
        yield gateway


@pytest.fixture
async def process(gateway, tmp_path, database_url):
    async with running(gateway, tmp_path, DATABASE_URL=database_url) as process:
        yield process
