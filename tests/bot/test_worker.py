import asyncio
import os
import signal
import time
from concurrent.futures.process import BrokenProcessPool

import pytest

from bot.client.worker import MAX_FORECASTS, Worker
from rules.errors import Refusal


async def test_closing_the_worker_ends_the_job_in_hand():
    worker = Worker()
    assert await worker.run(os.getpid) != os.getpid()
    job = asyncio.create_task(worker.run(time.sleep, 120))
    waiting = asyncio.create_task(worker.run(os.getpid))
    await asyncio.sleep(0.5)
    worker.close()
    with pytest.raises(BrokenProcessPool):
        await asyncio.wait_for(job, 60)
    with pytest.raises(Refusal, match="restarting"):
        await waiting


@pytest.fixture
def worker():
    worker = Worker()
    yield worker
    worker.close()


@pytest.mark.parametrize("pause", [0, 0.3])
async def test_a_worker_that_died_idle_does_not_fail_the_next_job(worker, pause):
    first = await worker.run(os.getpid)
    os.kill(first, getattr(signal, "SIGKILL", signal.SIGTERM))
    await asyncio.sleep(pause)
    assert await worker.run(os.getpid) != first


async def test_a_job_that_kills_the_worker_is_refused_and_the_next_is_done(worker):
    deadly, behind = await asyncio.gather(worker.run(os._exit, 1), worker.run(abs, -3), return_exceptions=True)
    assert isinstance(deadly, Refusal)
    assert "stopped in the middle" in str(deadly)
    assert behind == 3


async def served(*jobs):
    """Jobs that all come while the first is in hand: the order of those done, and the refusals.

    `A1` is a Forecast of server A's, and `a1` a quick job of the same server's.
    """
    queue, done = Worker(), []

    async def do(job):
        async with queue.turn(ord(job[0].lower()), job[0].isupper()):
            await asyncio.sleep(0)
            done.append(job)

    results = await asyncio.gather(*map(do, jobs), return_exceptions=True)
    return done, [str(result) for result in results if result]


async def test_servers_take_turns():
    assert await served("a1", "a2", "a3", "b1", "b2", "c1") == (["a1", "b1", "c1", "a2", "b2", "a3"], [])


async def test_a_quick_job_waits_only_for_the_forecast_in_hand():
    assert await served("A1", "A2", "B1", "C1", "d1") == (["A1", "d1", "B1", "C1", "A2"], [])


async def test_quick_jobs_do_not_keep_a_forecast_waiting_for_ever():
    assert await served("a1", "a2", "a3", "B1") == (["a1", "B1", "a2", "a3"], [])


async def test_one_gms_eight_forecasts_lock_nobody_out():
    done, refusals = await served(*(f"A{n}" for n in range(8)), "B1", "b2", "a9")
    assert done == ["A0", "b2", "a9", "B1", "A1"]
    assert refusals == ["2 Forecasts from here are under way already. Try again when one has come."] * 6


async def test_when_forecasts_are_full_a_chart_is_still_drawn():
    done, refusals = await served(*"ABCDEFGHIJKL", "z")
    assert (len(done), done[1]) == (MAX_FORECASTS + 1, "z")
    assert refusals == ["Too many Forecasts are waiting. Try again in a minute."] * 2


@pytest.mark.parametrize("cancelled", [0, 1])
async def test_a_cancelled_job_gives_up_its_place(cancelled):
    queue, go_on = Worker(), asyncio.Event()

    async def do():
        async with queue.turn(1, False):
            await go_on.wait()

    jobs = [asyncio.create_task(do()) for _ in range(3)]
    await asyncio.sleep(0)
    jobs.pop(cancelled).cancel()
    go_on.set()
    await asyncio.wait_for(asyncio.gather(*jobs), 60)
