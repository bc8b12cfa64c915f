"""Whose job the worker does next. Servers take turns, so that none can keep the others waiting."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from rules.errors import Refusal

# Each limit counts the job in hand. Past these two, the newest would wait longer than anyone at a table does.
MAX_WAITING, MAX_FORECASTS = 30, 10
# One server's share of each.
MAX_WAITING_A_SERVER, MAX_FORECASTS_A_SERVER = 6, 2


@dataclass(eq=False, slots=True)
class _Job:
    server: int
    is_forecast: bool
    may_start: asyncio.Event = field(default_factory=asyncio.Event)


class WorkerQueue:
    """In each round every server has one turn, and Forecasts go last, as they take the longest."""

    def __init__(self) -> None:
        # Oldest first, with the one in hand.
        self._jobs: list[_Job] = []
        self._had_a_turn: set[int] = set()

    @asynccontextmanager
    async def turn(self, server: int, is_forecast: bool) -> AsyncIterator[None]:
        """Wait until the worker is this job's alone, or refuse at once if too many wait."""
        job = _Job(server, is_forecast)
        self._require_room(job)
        self._jobs.append(job)
        if len(self._jobs) == 1:
            self._start_next()
        try:
            await job.may_start.wait()
            yield
        finally:
            self._jobs.remove(job)
            if job.may_start.is_set():
                self._start_next()

    def _require_room(self, new: _Job) -> None:
        if new.is_forecast:
            what, most, most_a_server = "Forecasts", MAX_FORECASTS, MAX_FORECASTS_A_SERVER
        else:
            what, most, most_a_server = "charts and imports", MAX_WAITING, MAX_WAITING_A_SERVER
        servers = [job.server for job in self._jobs if job.is_forecast == new.is_forecast]
        if servers.count(new.server) >= most_a_server:
            raise Refusal(f"{most_a_server} {what} from here are under way already. Try again when one has come.")
        if len(servers) >= most:
            raise Refusal(f"Too many {what} are waiting. Try again in a minute.")

    def _start_next(self) -> None:
        due = [job for job in self._jobs if job.server not in self._had_a_turn]
        if not due:
            self._had_a_turn.clear()
            due = self._jobs
        if due:
            job = min(due, key=lambda job: job.is_forecast)
            self._had_a_turn.add(job.server)
            job.may_start.set()
