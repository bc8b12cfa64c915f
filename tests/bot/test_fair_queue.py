import asyncio

import pytest

from bot.fair_queue import FairQueue


async def test_a_server_with_a_long_line_takes_turns_with_one_that_comes_later():
    queue, served = FairQueue(places=1, each=1), []

    async def visit(server):
        await queue.enter(server)
        served.append(server)
        await asyncio.sleep(0)
        queue.leave(server)

    await asyncio.gather(*map(visit, [1, 1, 1, 1, 2, 2, 3]))
    assert served == [1, 2, 3, 1, 2, 1, 1]


async def test_one_server_cannot_take_every_place():
    queue = FairQueue(places=3, each=2)
    await queue.enter(1)
    await queue.enter(1)
    with pytest.raises(TimeoutError):
        await queue.enter(1, seconds=0)
    await queue.enter(2, seconds=0)
    assert queue.waiting == 0


async def test_a_turn_that_comes_as_its_task_is_cancelled_is_passed_on():
    queue = FairQueue(places=1, each=1)
    await queue.enter(1)
    cancelled, following = asyncio.create_task(queue.enter(2)), asyncio.create_task(queue.enter(3))
    await asyncio.sleep(0)
    cancelled.cancel()
    queue.leave(1)
    await asyncio.wait_for(following, 30)
    assert (cancelled.cancelled(), queue.waiting) == (True, 0)
