"""Erasing a server some time after it removed the bot. Whatever is in doubt is kept."""

import asyncio
import logging
from collections.abc import Collection
from dataclasses import replace
from enum import Enum, auto
from typing import Protocol

from bot.storage import erasure, ids, servers
from bot.storage.database import Database
from bot.storage.servers import NO_APPLICATION, Server

log = logging.getLogger(__name__)

GRACE_DAYS = 30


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


async def note_removal(database: Database, witness: Witness, guild: int) -> None:
    """Store that Discord has just reported the bot's removal, which starts the count of days anew."""
    async with database.write(guild) as db:
        await servers.save(db, guild, Server(witness.application, removed_at=ids.stamp()))
    _log_removal(guild)


async def note_presence(database: Database, witness: Witness, guild: int) -> None:
    """Store what the witness says of one server now."""
    async with database.write(guild) as db:
        before = await servers.load(db, guild)
        after = _updated(before, witness, guild)
        if after != before:
            await servers.save(db, guild, after)
    if after.removed_at and not before.removed_at:
        _log_removal(guild)
    elif before.removed_at and not after.removed_at:
        log.info("Server %d has the bot again, and keeps its data", guild)


async def review(database: Database, witness: Witness) -> None:
    """Catch up on who came and went unseen, and erase those whose time is up."""
    async with database.read() as db:
        known = dict.fromkeys(witness.servers(), Server()) | await servers.load_all(db)
    foreign = 0
    for guild, server in known.items():
        if _updated(server, witness, guild) != server:
            await note_presence(database, witness, guild)
            await asyncio.sleep(0)
        elif _is_due(server, witness, guild):
            await _erase(database, witness, guild)
        elif witness.presence(guild) is Presence.ABSENT and _is_foreign(server, witness):
            foreign += 1
    if foreign:
        log.warning("Servers last seen with another application's DISCORD_TOKEN, whose data is kept: %d", foreign)


def _is_foreign(server: Server, witness: Witness) -> bool:
    """Whether a server was last seen with another application. That this one is not there then says nothing."""
    return server.application not in (NO_APPLICATION, witness.application)


def _has_left(server: Server, witness: Witness, guild: int) -> bool:
    return witness.presence(guild) is Presence.ABSENT and not server.commands_only and not _is_foreign(server, witness)


def _updated(server: Server, witness: Witness, guild: int) -> Server:
    """What should be stored of a server, given where the witness says that the bot is."""
    presence = witness.presence(guild)
    if presence in (Presence.MEMBER, Presence.COMMANDS_ONLY):
        return Server(witness.application, commands_only=presence is Presence.COMMANDS_ONLY)
    if server.removed_at is None and _has_left(server, witness, guild):
        return replace(server, removed_at=ids.stamp())
    return server


def _is_due(server: Server, witness: Witness, guild: int) -> bool:
    """Whether the bot has been gone from a server for long enough to erase it."""
    is_late = server.removed_at is not None and ids.stamp() - server.removed_at >= GRACE_DAYS * ids.DAY
    return is_late and _has_left(server, witness, guild)


async def _erase(database: Database, witness: Witness, guild: int) -> None:
    if not await witness.confirms_absence(guild):
        log.warning("Discord did not confirm that server %d removed the bot, so its data is kept for now", guild)
        return
    async with database.write(guild) as db:
        # It may have come back while Discord answered, or while this waited for its turn.
        if not _is_due(await servers.load(db, guild), witness, guild):
            return
        await erasure.erase_server(db, guild)
    log.info("Erased server %d, which removed the bot at least %d days ago", guild, GRACE_DAYS)


def _log_removal(guild: int) -> None:
    log.info("Server %d removed the bot. Its data is erased in %d days, unless it invites it back", guild, GRACE_DAYS)
