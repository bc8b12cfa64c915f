"""How soon to go to Discord again after a failure, and how often it may be asked for a new session."""

import random
import time

_LONGEST_SECONDS = 300
# A connection that has lasted so long was a good one.
_STEADY_SECONDS = 300
# Discord resets the token of a bot that identifies more than 1,000 times in a day. This makes 864, beside the reserve.
_SECONDS_AN_IDENTIFY = 100
_RESERVE = 10


class Backoff:
    """Waits that double from a second or two up to five minutes, and start again after a connection has held."""

    def __init__(self) -> None:
        self._seconds = 1.0

    def after(self, seconds_connected: float) -> float:
        """How long to wait after a connection that lasted so long."""
        if seconds_connected > _STEADY_SECONDS:
            self._seconds = 1.0
        self._seconds = min(2 * self._seconds, _LONGEST_SECONDS)
        return self._seconds * random.uniform(0.5, 1)


class Identifies:
    """One process's share of the day's identifies. Each of its shards needs one to connect."""

    def __init__(self, own_shards: int, all_shards: int) -> None:
        self._needed = own_shards
        self._most = 2 * own_shards + _RESERVE
        self._seconds_each = _SECONDS_AN_IDENTIFY * all_shards / own_shards
        self._left = float(self._most)
        self._counted_at = time.monotonic()

    def _count(self) -> float:
        now = time.monotonic()
        self._left = min(self._most, self._left + (now - self._counted_at) / self._seconds_each)
        self._counted_at = now
        return self._left

    def take(self) -> bool:
        """Use one up. False if none is left."""
        if self._count() < 1:
            return False
        self._left -= 1
        return True

    @property
    def seconds_to_wait(self) -> float:
        """How long it is until every shard of the process could connect."""
        return max(0, self._needed - self._count()) * self._seconds_each
