"""Whether an interaction runs at once, is acknowledged and waits its turn, or is turned away."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable

import discord

from bot.client.clock import DiscordClock
from bot.fair_queue import FairQueue
from bot.ui.answer import Answer, answer_to
from bot.ui.client import server_of
from rules.errors import Refusal

# Discord gives up after 3 s. Past half of that, an interaction is acknowledged before anything else is done.
LATE_SECONDS = 1.5
# With more than this many unanswered, there may not be time to work them all out.
CROWD = 100
MAX_WAITING = 1500
# So many from one server may wait however long the queue is, so that a flood from another locks nobody out.
_ALWAYS_ROOM_FOR = 5
_RUNNING = 32
_RUNNING_PER_SERVER = 4
_LONGEST_WAIT_SECONDS = 300
_GIVE_WAY_SECONDS = 0.05
_GIVE_WAY_TIMES = 60
_REMEMBERED = 5000

_TOO_BUSY = "The bot is too busy just now, so nothing changed. Try again in a minute."


class Repeated(Exception):
    """An interaction that has been delivered before."""


def _at_the_end(tidy_up: Callable[[], object]) -> None:
    """Call `tidy_up` when the running task ends. discord.py has no hook for the end of an interaction."""
    if task := asyncio.current_task():
        task.add_done_callback(lambda _: tidy_up())


class Admission:
    """Decides when each interaction may run, so that none misses Discord's deadline."""

    def __init__(self) -> None:
        self.clock = DiscordClock()
        # Shards that have lost their connection. What they bring before they are back is a replay, of any age.
        self.resuming: set[int] = set()
        self._queue = FairQueue(_RUNNING, _RUNNING_PER_SERVER)
        self._unanswered: set[int] = set()
        self._seen: OrderedDict[int, None] = OrderedDict()

    @property
    def _is_crowded(self) -> bool:
        return len(self._unanswered) > CROWD

    def _must_wait(self, server: int) -> bool:
        return self._is_crowded or self._queue.waiting_from(server) > 0

    async def let_in(self, interaction: discord.Interaction, shard: int) -> None:
        """Wait until the interaction may run. Raises Repeated for a duplicate, and Refusal if the bot is too busy."""
        self._remember(interaction.id)
        age = self.clock.age_of(interaction.id)
        answer = answer_to(interaction)
        self._count_as_unanswered(interaction.id, answer)
        if interaction.type is discord.InteractionType.autocomplete:
            # It changes nothing, and cannot be put off.
            return
        server = server_of(interaction)
        if age > LATE_SECONDS or shard in self.resuming or self._must_wait(server):
            await self._queue_up(interaction, server)
            return
        late_at = time.monotonic() + LATE_SECONDS - age
        answer.is_at_risk = lambda: time.monotonic() > late_at or self._must_wait(server)
        timer = asyncio.get_running_loop().call_later(LATE_SECONDS - age, answer.start_acknowledging)
        _at_the_end(timer.cancel)

    def _remember(self, id: int) -> None:
        """Note an interaction's id, or raise Repeated if it has been seen before."""
        if id in self._seen:
            raise Repeated
        self._seen[id] = None
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)

    def _count_as_unanswered(self, id: int, answer: Answer) -> None:
        self._unanswered.add(id)
        answer.when_given = lambda: self._unanswered.discard(id)
        _at_the_end(answer.when_given)

    async def _queue_up(self, interaction: discord.Interaction, server: int) -> None:
        """Acknowledge an interaction, and wait for its server's turn."""
        is_full = self._queue.waiting + len(self._unanswered) > MAX_WAITING
        if is_full and self._queue.waiting_from(server) >= _ALWAYS_ROOM_FOR:
            raise Refusal(_TOO_BUSY)
        # Discord has the last word on its age: this fails for one that it has given up on.
        asked_at = time.monotonic()
        await answer_to(interaction).acknowledge()
        self.clock.was_answered(interaction.id, time.monotonic() - asked_at)
        try:
            await self._queue.enter(server, _LONGEST_WAIT_SECONDS)
        except TimeoutError:
            raise Refusal(_TOO_BUSY) from None
        _at_the_end(lambda: self._queue.leave(server))
        # This one has minutes left, and those that are still unanswered have seconds.
        for _ in range(_GIVE_WAY_TIMES):
            if not self._is_crowded:
                break
            await asyncio.sleep(_GIVE_WAY_SECONDS)
