import asyncio
import os
import time
from concurrent.futures.process import BrokenProcessPool

import pytest

from bot.worker import Worker


async def test_closing_the_worker_ends_the_job_in_hand():
    worker = Worker()
    assert await worker.run(os.getpid) != os.getpid()
    job = asyncio.create_task(worker.run(time.sleep, 120))
    await asyncio.sleep(0.5)
    worker.close()
    with pytest.raises(BrokenProcessPool):
        await asyncio.wait_for(job, 60)
