"""One worker process for forecasts and charts: in a thread they would make other commands miss their deadline."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.connection import Connection, wait
from typing import TypeVar

from rules.errors import Refusal

T = TypeVar("T")

# Past this many jobs, the newest would wait longer than anyone at a table does.
MAX_WAITING = 8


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


class Worker:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._waiting = 0
        self._lifeline: Connection | None = None

    async def run(self, work: Callable[..., T], *arguments: object) -> T:
        if self._waiting >= MAX_WAITING:
            raise Refusal("Too many forecasts and charts are waiting. Try again in a minute.")
        pool = self._pool or self._new_pool()
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, work, *arguments)
        except BrokenProcessPool:
            if self._pool is pool:
                self._pool = None
            raise
        finally:
            self._waiting -= 1

    def _new_pool(self) -> ProcessPoolExecutor:
        theirs, self._lifeline = multiprocessing.Pipe(duplex=False)
        # Spawned: a fork would copy the database's threads and locks.
        self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _start, (theirs,))
        return self._pool

    def close(self) -> None:
        if self._lifeline:
            self._lifeline.close()
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None
