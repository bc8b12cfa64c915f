"""Erasing a server once the bot has watched it be gone for 30 days. Whatever is in doubt is kept.

No date decides anything: a restored backup or a wrong clock could make a month pass at once.
"""

import asyncio
import logging
import time
from collections.abc import Collection
from dataclasses import replace
from enum import Enum, auto
from typing import Protocol

from bot.storage import erasure, servers
from bot.storage.database import Database
from bot.storage.servers import Server

log = logging.getLogger(__name__)

GRACE_DAYS = 30
REVIEW_SECONDS = 3600
_DAY = 86_400
_NEARLY_DUE_DAYS = 7


class Presence(Enum):
    """How the bot is in a server, as far as this process knows."""

    MEMBER = auto()
    COMMANDS_ONLY = auto()
    ABSENT = auto()
    UNKNOWN = auto()


class Witness(Protocol):
    """What this process knows of where the bot is."""

    @property
    def application(self) -> int: ...

    def servers(self) -> Collection[int]:
        """The servers where the bot is, as a member or with its commands only."""

    def presence(self, guild: int) -> Presence: ...

    async def confirms_absence(self, guild: int) -> bool:
        """Ask Discord afresh whether the bot has left a server. False if it does not answer."""


class Watch:
    """One run's watch over the servers that have removed the bot."""

    def __init__(self, database: Database, witness: Witness) -> None:
        self._database = database
        self._witness = witness
        self._started = time.monotonic()
        # By server, when it was last seen to be gone, and for how many seconds in all it had been by then.
        self._last_look: dict[int, tuple[float, int]] = {}
        self._has_logged: set[int] = set()

    def lose_sight(self) -> None:
        """Count none of the time since the last look, as Discord's events of it are lost."""
        self._last_look.clear()

    async def note_removal(self, guild: int) -> None:
        """Store that Discord has just reported the bot's removal, which starts the count anew."""
        async with self._database.write(guild) as db:
            await servers.save(db, guild, Server(self._witness.application, absent_seconds=0))
        self._last_look[guild] = (time.monotonic(), 0)
        _log_removal(guild)

    async def note_presence(self, guild: int) -> Server:
        """Store what the witness says of one server now."""
        async with self._database.write(guild) as db:
            before = await servers.load(db, guild)
            after = self._updated(before, guild)
            if after != before:
                await servers.save(db, guild, after)
        if before.absent_seconds is None and after.absent_seconds is not None:
            _log_removal(guild)
        elif before.absent_seconds is not None and after.absent_seconds is None:
            log.info("Server %d has the bot again, and keeps its data", guild)
        return after

    async def review(self) -> None:
        """Catch up on who came and went, count the time since the last look, and erase those whose time is up."""
        async with self._database.read() as db:
            known = dict.fromkeys(self._witness.servers(), Server()) | await servers.load_all(db)
        for guild, server in known.items():
            if self._updated(server, guild) != server:
                server = await self.note_presence(guild)
                await asyncio.sleep(0)
            self._last_look.pop(guild, None)
            if self._has_left(server, guild):
                self._last_look[guild] = (time.monotonic(), server.absent_seconds or 0)
            if self._is_due(server, guild):
                await self._erase(guild)
            elif self._witness.presence(guild) is Presence.ABSENT:
                self._log_once(server, guild)

    def _has_left(self, server: Server, guild: int) -> bool:
        """Whether a server that had this very application as a member is now without it."""
        had_the_bot = server.application == self._witness.application and not server.commands_only
        return had_the_bot and self._witness.presence(guild) is Presence.ABSENT

    def _updated(self, server: Server, guild: int) -> Server:
        """What should be stored of a server, given where the witness says that the bot is."""
        presence = self._witness.presence(guild)
        if presence in (Presence.MEMBER, Presence.COMMANDS_ONLY):
            self._last_look.pop(guild, None)
            return Server(self._witness.application, commands_only=presence is Presence.COMMANDS_ONLY)
        if not self._has_left(server, guild):
            return server
        if server.absent_seconds is None or guild not in self._last_look:
            return replace(server, absent_seconds=server.absent_seconds or 0)
        then, seconds = self._last_look[guild]
        # Far more than an hour means that the machine slept. Another process may have counted the same hour.
        watched = min(time.monotonic() - then, 2 * REVIEW_SECONDS)
        return replace(server, absent_seconds=max(server.absent_seconds, seconds + round(watched)))

    def _is_due(self, server: Server, guild: int) -> bool:
        has_just_started = time.monotonic() - self._started < _DAY
        is_late = (server.absent_seconds or 0) >= GRACE_DAYS * _DAY
        return is_late and not has_just_started and self._has_left(server, guild)

    def _log_once(self, server: Server, guild: int) -> None:
        """Tell the host of a server that is about to be erased, or whose absence says nothing."""
        days_left = GRACE_DAYS - (server.absent_seconds or 0) / _DAY
        is_in_doubt = server.application != self._witness.application
        if guild in self._has_logged or not (is_in_doubt or days_left <= _NEARLY_DUE_DAYS):
            return
        self._has_logged.add(guild)
        if is_in_doubt:
            log.warning("Server %d was never seen with this application's DISCORD_TOKEN, so its data is kept", guild)
        else:
            log.warning(
                "Server %d is erased in about %d days, unless it invites the bot back", guild, max(1, days_left)
            )

    async def _erase(self, guild: int) -> None:
        if not await self._witness.confirms_absence(guild):
            log.warning("Discord did not confirm that server %d removed the bot, so its data is kept for now", guild)
            return
        async with self._database.write(guild) as db:
            # It may have come back while Discord answered, or while this waited for its turn.
            if not self._is_due(await servers.load(db, guild), guild):
                return
            await erasure.erase_server(db, guild)
        log.info("Erased server %d, which removed the bot at least %d days ago", guild, GRACE_DAYS)


def _log_removal(guild: int) -> None:
    log.info("Server %d removed the bot. Its data is erased in %d days, unless it invites it back", guild, GRACE_DAYS)
