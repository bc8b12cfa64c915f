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
    """When Discord made an id, in seconds since 1970."""
    return ((id >> 22) + discord.utils.DISCORD_EPOCH) / 1000


class DiscordClock:
    """An estimate of Discord's time: at least the latest id or `Date` header seen, plus the time since then."""

    def __init__(self) -> None:
        self._set(0)
        self._newest_id = 0
        # `Date` headers may come from a proxy with a wrong clock.
        self._trusts_dates = True

    def _set(self, time_at_discord: float) -> None:
        self._seen = time_at_discord
        self._steady = time.monotonic()
        self._wall = discord.utils.utcnow()

    def _now(self) -> float:
        # The steady clock stops while a machine sleeps, and the wall clock can be put back.
        wall = (discord.utils.utcnow() - self._wall).total_seconds()
        return self._seen + max(time.monotonic() - self._steady, wall)

    def age_of(self, id: int) -> float:
        """How many seconds ago an id was made. An id from the future puts the clock forward."""
        self._newest_id = max(self._newest_id, id)
        age = self._now() - _made_at(id)
        if age < 0:
            self._set(_made_at(id))
        return max(0, age)

    def was_answered(self, id: int, seconds_ago: float) -> None:
        """Put the clock back if Discord has taken the answer to an interaction that looked far too old."""
        age = self.age_of(id) - seconds_ago
        if age > _OLDEST_ANSWERED_SECONDS:
            self._set(_made_at(id) + seconds_ago)
        if age > _ABSURD_SECONDS:
            self._trusts_dates = False

    def see_date(self, date: float, seconds_taken: float) -> None:
        """Correct the clock by a response's date, which is to the second and from after its request was sent."""
        earliest = date
        latest = date + 1 + seconds_taken
        now = self._now()
        if not self._trusts_dates or earliest <= now <= latest:
            return
        if now < earliest:
            self._set(earliest)
        elif latest >= _made_at(self._newest_id):
            # Without this, a host whose clock gains would come to see every command as late.
            self._set(latest)

    def listening(self) -> aiohttp.TraceConfig:
        """An `http_trace` for the client, which reads the date on each of Discord's responses."""

        async def note_start(_: object, request: SimpleNamespace, __: object) -> None:
            request.started = time.monotonic()

        async def read_date(_: object, request: SimpleNamespace, ended: aiohttp.TraceRequestEndParams) -> None:
            if date := ended.response.headers.get("Date"):
                self.see_date(parsedate_to_datetime(date).timestamp(), time.monotonic() - request.started)

        trace = aiohttp.TraceConfig()
        trace.on_request_start.append(note_start)
        trace.on_request_end.append(read_date)
        return trace
