"""Sharing a few places fairly between servers: the writer, the worker, or the bot's attention."""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class FairQueue:
    """Lets in `places` at a time, and `each` from one server. Servers that wait are let in by turns."""

    def __init__(self, places: int, each: int) -> None:
        self._places = places
        self._each = each
        self._inside: Counter[int] = Counter()
        # In the order of their turns.
        self._lines: dict[int, deque[asyncio.Future[None]]] = {}
        self.waiting = 0

    def waiting_from(self, server: int) -> int:
        return len(self._lines.get(server, ()))

    def count(self, server: int | None = None) -> int:
        """How many are inside or waiting, from one server or from all."""
        if server is None:
            return self._inside.total() + self.waiting
        return self._inside[server] + self.waiting_from(server)

    @asynccontextmanager
    async def turn(self, server: int, seconds: float | None = None) -> AsyncIterator[None]:
        """Hold a place for the length of a block."""
        await self.enter(server, seconds)
        try:
            yield
        finally:
            self.leave(server)

    async def enter(self, server: int, seconds: float | None = None) -> None:
        """Wait for a place, which `leave` gives back. After `seconds` this raises TimeoutError."""
        if self._has_room(server):
            self._inside[server] += 1
            return
        turn: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._lines.setdefault(server, deque()).append(turn)
        self.waiting += 1
        try:
            async with asyncio.timeout(seconds):
                # Shielded, so that a turn is either still in its line or has been given.
                await asyncio.shield(turn)
        except BaseException:
            if turn.done():
                self.leave(server)
            else:
                self._take_out(server, turn)
            raise

    def leave(self, server: int) -> None:
        self._inside[server] -= 1
        if not self._inside[server]:
            del self._inside[server]
        if server in self._lines:
            # It has just had its turn.
            self._lines[server] = self._lines.pop(server)
        following = next(filter(self._has_room, self._lines), None)
        if following is not None:
            line = self._lines[following] = self._lines.pop(following)
            self._inside[following] += 1
            line[0].set_result(None)
            self._take_out(following, line[0])

    def _has_room(self, server: int) -> bool:
        return self._inside.total() < self._places and self._inside[server] < self._each

    def _take_out(self, server: int, turn: asyncio.Future[None]) -> None:
        self._lines[server].remove(turn)
        self.waiting -= 1
        if not self._lines[server]:
            del self._lines[server]
