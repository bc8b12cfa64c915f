"""Watching which servers have the bot, so that those which removed it are erased."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import cast

import aiohttp
import discord
from discord.ext import commands

from bot.game.privacy.removal import Presence, Watch
from bot.storage.database import Unavailable
from bot.ui.client import Client, shard_of

# Unknown Guild and Missing Access: what Discord answers a bot about a server that it is not in.
_NOT_A_MEMBER = (10004, 50001)
# A command that was on its way as the bot was removed comes within this.
_STRAGGLER_SECONDS = 60


class Removals(commands.Cog):
    """The listeners, and the `removal.Witness` that they keep up to date."""

    def __init__(self, bot: commands.AutoShardedBot) -> None:
        self._bot = bot
        self._ready_shards: set[int] = set()
        self._commands_only: set[int] = set()
        self._removed_at: dict[int, float] = {}
        self._one_at_a_time = asyncio.Lock()
        self._watch = Watch(cast(Client, bot).database, self)

    @property
    def application(self) -> int:
        """The bot's application id, or 0 before it has logged in."""
        return self._bot.application_id or 0

    def servers(self) -> set[int]:
        """The servers that are known to have the bot, or just its commands."""
        return {guild.id for guild in self._bot.guilds} | self._commands_only

    def presence(self, guild: int) -> Presence:
        """Whether the bot is in a server. Only a shard that is ready and connected can say that it is not."""
        # A server in an outage stays in the cache, marked unavailable.
        if self._bot.get_guild(guild):
            return Presence.MEMBER
        if guild in self._commands_only:
            return Presence.COMMANDS_ONLY
        id = shard_of(guild, self._bot)
        shard = self._bot.get_shard(id)
        if id in self._ready_shards and shard and not shard.is_closed():
            return Presence.ABSENT
        return Presence.UNKNOWN

    async def confirms_absence(self, guild: int) -> bool:
        """Ask Discord about a server. True only if it answers that the bot is not a member."""
        try:
            await self._bot.fetch_guild(guild, with_counts=False)
        except discord.HTTPException as error:
            return error.code in _NOT_A_MEMBER
        except (aiohttp.ClientError, OSError):
            return False
        return False

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[Watch]:
        """Lend the watch to one event at a time, in order. The next review makes up for any that it fails."""
        async with self._one_at_a_time:
            with suppress(Unavailable):
                yield self._watch

    @commands.Cog.listener()
    async def on_hourly(self) -> None:
        """Review which servers have the bot. `bot.serve` sends this event each hour."""
        if self._ready_shards:
            async with self._turn() as watch:
                await watch.review()

    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        self._ready_shards.add(shard)
        await self.on_hourly()

    @commands.Cog.listener()
    async def on_shard_resumed(self, shard: int) -> None:
        self._ready_shards.add(shard)

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_disconnect")
    async def on_shard_not_ready(self, shard: int) -> None:
        self._ready_shards.discard(shard)

    @commands.Cog.listener()
    async def on_shard_connect(self, shard: int) -> None:
        """A new session, unlike a resumed one, does not bring what was missed."""
        self._watch.lose_sight()

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")
    async def on_guild_seen(self, guild: discord.Guild) -> None:
        # An invitation can arrive as either event. A starting shard sends one for every server, and then reviews.
        if guild.shard_id in self._ready_shards:
            async with self._turn() as watch:
                await watch.note_presence(guild.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._commands_only.discard(guild.id)
        self._removed_at[guild.id] = time.monotonic()
        async with self._turn() as watch:
            await watch.note_removal(guild.id)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Note a server that added the commands without the bot. Its play is the only sign that it has them."""
        guild = interaction.guild_id
        if not guild or guild in self._commands_only or self._bot.get_guild(guild):
            return
        # Old buttons outlast a removal, so only a command counts.
        just_left = guild in self._removed_at and time.monotonic() - self._removed_at[guild] < _STRAGGLER_SECONDS
        if interaction.type is discord.InteractionType.application_command and not just_left:
            self._commands_only.add(guild)
            async with self._turn() as watch:
                await watch.note_presence(guild)
