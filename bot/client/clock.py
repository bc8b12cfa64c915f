"""The time by Discord's clock, which tells how old an interaction is. The host's may be hours out."""

import time
from email.utils import parsedate_to_datetime
from types import SimpleNamespace

import aiohttp
import discord

# Discord takes no answer after 3 s, and the reckoning may be a second or two fast.
_OLDEST_ANSWERED_SECONDS = 5
# A difference that no delay explains.
_ABSURD_SECONDS = 60


def _made_at(id: int) -> float:
    return ((id >> 22) + discord.utils.DISCORD_EPOCH) / 1000


class DiscordClock:
    """It is at least as late as any id or `Date` header that has been seen, plus the time since then."""

    def __init__(self) -> None:
        self._set(0)
        self._newest_id = 0
        # They may come from a proxy with a wrong clock.
        self._trusts_dates = True

    def _set(self, time_at_discord: float) -> None:
        self._seen, self._steady, self._wall = time_at_discord, time.monotonic(), discord.utils.utcnow()

    def _now(self) -> float:
        # The steady clock stops while a machine sleeps, and the wall clock can be put back.
        wall = (discord.utils.utcnow() - self._wall).total_seconds()
        return self._seen + max(time.monotonic() - self._steady, wall)

    def age_of(self, id: int) -> float:
        """In seconds."""
        self._newest_id = max(self._newest_id, id)
        age = self._now() - _made_at(id)
        if age < 0:
            self._set(_made_at(id))
        return max(0, age)

    def was_answered(self, id: int, seconds_ago: float) -> None:
        """If Discord has taken the answer to something that looked far too old, the reckoning starts again from it."""
        age = self.age_of(id) - seconds_ago
        if age > _OLDEST_ANSWERED_SECONDS:
            self._set(_made_at(id) + seconds_ago)
        if age > _ABSURD_SECONDS:
            self._trusts_dates = False

    def see_date(self, date: float, seconds_taken: float) -> None:
        """A response is dated to the second, at some moment after its request was sent."""
        earliest, latest, now = date, date + 1 + seconds_taken, self._now()
        if not self._trusts_dates or earliest <= now <= latest:
            return
        if now < earliest:
            self._set(earliest)
        elif latest >= _made_at(self._newest_id):
            # Without this, a host whose clock gains would come to see every command as late.
            self._set(latest)

    def listening(self) -> aiohttp.TraceConfig:
        """For the client's `http_trace`: it reads the date on each of Discord's responses."""

        async def note_start(_: object, request: SimpleNamespace, __: object) -> None:
            request.started = time.monotonic()

        async def read_date(_: object, request: SimpleNamespace, ended: aiohttp.TraceRequestEndParams) -> None:
            if date := ended.response.headers.get("Date"):
                self.see_date(parsedate_to_datetime(date).timestamp(), time.monotonic() - request.started)

        trace = aiohttp.TraceConfig()
        trace.on_request_start.append(note_start)
        trace.on_request_end.append(read_date)
        return trace
