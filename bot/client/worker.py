"""One worker process for forecasts and charts: in a thread they would make other commands miss their deadline."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import asynccontextmanager
from multiprocessing.connection import Connection, wait
from typing import TypeVar

from bot.fair_queue import FairQueue
from rules.errors import Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")

RESTARTING = "The bot is restarting, so nothing changed. Try again in a moment."
# Each limit counts the job in hand. Past these, the newest would wait longer than anyone at a table does.
MAX_JOBS = 30
MAX_JOBS_A_SERVER = 6
MAX_FORECASTS = 10
MAX_FORECASTS_A_SERVER = 2
# Forecasts take the longest, so all of them together get the turns of one server, which has this id.
_ALL_FORECASTS = -1


def _start(lifeline: Connection) -> None:
    # A terminal or systemd signals the whole group, but the bot decides when its worker is done.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_leave_when_cut, args=(lifeline,), daemon=True).start()


def _leave_when_cut(lifeline: Connection) -> None:
    """In the middle of a job too, whether the bot has stopped or been killed."""
    wait([lifeline])
    os._exit(0)


def _require_room(queue: FairQueue, server: int, what: str, most: int, most_a_server: int) -> None:
    if queue.count(server) >= most_a_server:
        raise Refusal(f"{most_a_server} {what} from here are under way already. Try again when one has come.")
    if queue.count() >= most:
        raise Refusal(f"Too many {what} are waiting. Try again in a minute.")


class Worker:
    """Does one job at a time. Servers take turns, so that none can keep the others waiting."""

    def __init__(self) -> None:
        self._jobs = FairQueue(places=1, each=1)
        self._forecasts = FairQueue(places=1, each=1)
        self._pool: ProcessPoolExecutor | None = None
        self._lifeline: Connection | None = None
        self._times_closed = 0

    async def run(self, work: Callable[..., T], *arguments: object, server: int = 0, is_forecast: bool = False) -> T:
        """Do a job in its server's turn."""
        times_closed = self._times_closed
        async with self.turn(server, is_forecast):
            alive = await self._is_alive()
            if self._times_closed != times_closed:
                raise Refusal(RESTARTING)
            if not alive:
                self._restart()
            try:
                return await asyncio.get_running_loop().run_in_executor(self._pool, work, *arguments)
            except BrokenProcessPool:
                if self._times_closed != times_closed:
                    raise
                # It is not tried again: this job may be what killed the process.
                log.warning("The worker process died in the middle of a job")
                self._stop()
                raise Refusal(
                    "The bot's worker stopped in the middle of that, and nothing changed. Try again."
                ) from None

    @asynccontextmanager
    async def turn(self, server: int, is_forecast: bool) -> AsyncIterator[None]:
        """Wait until the process is free for this job, or refuse at once if too many wait."""
        if is_forecast:
            _require_room(self._forecasts, server, "Forecasts", MAX_FORECASTS, MAX_FORECASTS_A_SERVER)
            async with self._forecasts.turn(server), self._jobs.turn(_ALL_FORECASTS):
                yield
        else:
            _require_room(self._jobs, server, "charts and imports", MAX_JOBS, MAX_JOBS_A_SERVER)
            async with self._jobs.turn(server):
                yield

    async def _is_alive(self) -> bool:
        """Asked before each job, to tell a process that died idle from one that dies of the job."""
        if self._pool is None:
            return False
        try:
            await asyncio.get_running_loop().run_in_executor(self._pool, os.getpid)
        except BrokenProcessPool:
            log.warning("The worker process died while idle")
            return False
        return True

    def _restart(self) -> None:
        self._stop()
        theirs, self._lifeline = multiprocessing.Pipe(duplex=False)
        # Spawned: a fork would copy the database's threads and locks.
        self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _start, (theirs,))

    def _stop(self) -> None:
        if self._lifeline:
            self._lifeline.close()
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None

    def close(self) -> None:
        """End the job in hand, and refuse those that wait."""
        self._times_closed += 1
        self._stop()
