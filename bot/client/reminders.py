"""Pinging a GM whom the game waits for, if they seem to be away."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Hashable
from contextlib import suppress
from typing import Any, TypeVar

import discord

from bot.game.table import waiting
from bot.game.table.waiting import Cue
from bot.ui.answer import UNDELIVERED, Expired
from bot.ui.card import Card, Colour
from bot.ui.client import call_of
from bot.ui.sender import Reply, send
from rules.errors import Refusal

K = TypeVar("K", bound=Hashable)

# An interaction's token takes followups for fifteen minutes.
AWAY_SECONDS = 600
_REMEMBERED = 10_000
_WORDS = {
    "muster": "Everyone has rolled. The brawl waits for **Resolve**, and /brawl shows it again.",
    "turn": "It is the foes' turn.",
    "check": "Everyone has rolled your check.",
}


def _remember(known: OrderedDict[K, Any], key: K, value: object) -> None:
    known[key] = value
    known.move_to_end(key)
    if len(known) > _REMEMBERED:
        known.popitem(last=False)


class Reminders:
    """Knows when each user last acted in each channel. A restart forgets that, and any ping that was to come."""

    def __init__(self) -> None:
        self._started = time.monotonic()
        self._last_acted: OrderedDict[tuple[int | None, int], float] = OrderedDict()
        # By channel, the latest wait, and the timer of its ping.
        self._cues: OrderedDict[int | None, Cue] = OrderedDict()
        self._timers: dict[int | None, asyncio.TimerHandle] = {}
        self._pinging: set[asyncio.Task[None]] = set()

    def has_acted(self, interaction: discord.Interaction) -> None:
        _remember(self._last_acted, (interaction.channel_id, interaction.user.id), time.monotonic())

    def _seen_at(self, channel: int | None, gms: tuple[int, ...]) -> float:
        return max(self._last_acted.get((channel, gm), self._started) for gm in gms)

    def remind(self, interaction: discord.Interaction, cue: Cue, gms: tuple[int, ...]) -> None:
        """Ping the GMs of a wait that has just begun, once they have not acted here for ten minutes."""
        channel = interaction.channel_id
        if not gms or self._cues.get(channel) == cue:
            return
        seen_at = self._seen_at(channel, gms)
        delay = max(0, seen_at + AWAY_SECONDS - time.monotonic())
        # A GM who is here answers a check in words, which the bot does not hear.
        if cue.kind == "check" and delay:
            return
        _remember(self._cues, channel, cue)
        if timer := self._timers.pop(channel, None):
            timer.cancel()

        def when_due() -> None:
            del self._timers[channel]
            # One who has acted here since has seen what waits.
            if self._seen_at(channel, gms) == seen_at:
                task = asyncio.create_task(_ping(interaction, cue))
                self._pinging.add(task)
                task.add_done_callback(self._pinging.discard)

        self._timers[channel] = asyncio.get_running_loop().call_later(delay, when_due)

    def close(self) -> None:
        for timer in self._timers.values():
            timer.cancel()
        self._timers.clear()


async def _ping(interaction: discord.Interaction, cue: Cue) -> None:
    with suppress(Refusal, Expired, *UNDELIVERED):
        if gms := await waiting.gms_to_ping(call_of(interaction), cue):
            await send(interaction, Reply(Card("", [f"⏳ {_WORDS[cue.kind]}"], colour=Colour.WAITING), pings=gms))
