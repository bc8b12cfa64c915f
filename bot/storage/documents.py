"""Values to and from the versioned JSON that rows hold, and the ids that name them."""

import secrets
import time
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, Literal, TypeVar

from pydantic import TypeAdapter

T = TypeVar("T")


@dataclass(frozen=True)
class _Document(Generic[T]):
    version: Literal[1]
    body: T


@cache
def _adapter(kind: type) -> TypeAdapter[_Document[Any]]:
    return TypeAdapter(_Document[kind])  # type: ignore[valid-type]


def dump(value: object) -> str:
    kind: type = type(value)
    return _adapter(kind).dump_json(_Document(1, value)).decode()


def load(kind: type[T], document: str) -> T:
    body: T = _adapter(kind).validate_json(document).body  # type: ignore[arg-type]
    return body


DAY = 86_400_000_000
_last_stamp = 0


def stamp() -> int:
    """Microseconds since 1970, never the same twice in one process."""
    global _last_stamp
    _last_stamp = max(_last_stamp + 1, time.time_ns() // 1000)
    return _last_stamp


def new_id() -> int:
    """Ordered by time and never reused, even after a restore, so an old button cannot reach a new row."""
    return stamp() << 11 | secrets.randbits(11)
