"""Timestamps, and the ids that are made from them."""

import secrets
import time

DAY = 86_400_000_000
_last_stamp = 0


def stamp() -> int:
    """Microseconds since 1970, never the same twice in one process."""
    global _last_stamp
    _last_stamp = max(_last_stamp + 1, time.time_ns() // 1000)
    return _last_stamp


def new_id() -> int:
    """Return an id that is ordered by time. None is reused, even after a restore, so no old button finds a new row."""
    return stamp() << 11 | secrets.randbits(11)


def stamp_of(id: int) -> int:
    """When an id was made."""
    return id >> 11
