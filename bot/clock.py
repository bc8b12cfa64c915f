"""The time by Discord's clock, which tells how old an interaction is. The host's may be hours out."""

import time
from email.utils import parsedate_to_datetime

import aiohttp
import discord

# An age that no delay explains, in an interaction that Discord still answered to.
_ABSURD_SECONDS = 60


def _made_at(id: int) -> float:
    return ((id >> 22) + discord.utils.DISCORD_EPOCH) / 1000


class DiscordClock:
    """It is at least as late as any id or `Date` header that has been seen, plus the time since then."""

    def __init__(self) -> None:
        self._set(0)
        self._last_date, self._trusts_dates = "", True

    def _set(self, time_at_discord: float) -> None:
        self._seen, self._steady, self._wall = time_at_discord, time.monotonic(), discord.utils.utcnow()

    def _now(self) -> float:
        # The steady clock stops while a machine sleeps, and the wall clock can be put back.
        wall = (discord.utils.utcnow() - self._wall).total_seconds()
        return self._seen + max(time.monotonic() - self._steady, wall)

    def _see(self, moment: float) -> float:
        now = self._now()
        if moment > now:
            self._set(moment)
        return max(0, now - moment)

    def age_of(self, id: int) -> float:
        """In seconds."""
        return self._see(_made_at(id))

    def was_fresh(self, id: int, supposed_age: float) -> None:
        """Discord has taken the answer to something that looked too old, so the reckoning starts again from it."""
        self._set(_made_at(id))
        if supposed_age > _ABSURD_SECONDS:
            # They may come from a proxy with a wrong clock.
            self._trusts_dates = False

    def listening(self) -> aiohttp.TraceConfig:
        """For the client's `http_trace`: it reads the date on each of Discord's responses."""

        async def read_date(_: object, __: object, ended: aiohttp.TraceRequestEndParams) -> None:
            date = ended.response.headers.get("Date", "")
            if date and date != self._last_date and self._trusts_dates:
                self._last_date = date
                self._see(parsedate_to_datetime(date).timestamp())

        trace = aiohttp.TraceConfig()
        trace.on_request_end.append(read_date)
        return trace
