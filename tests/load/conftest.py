import pytest

from tests.load.gateway import Gateway
from tests.load.process import running


@pytest.fixture
async def gateway():
    async with Gateway() as gateway:
        yield gateway


@pytest.fixture
async def process(gateway, tmp_path, database_url):
    async with running(gateway, tmp_path, DATABASE_URL=database_url) as process:
        yield process
