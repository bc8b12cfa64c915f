"""The Discord client."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.client.admission import Admission, Repeated
from bot.client.worker import RESTARTING, Worker
from bot.game.table import channels
from bot.storage.database import Database
from bot.ui.client import shard_of
from bot.ui.errors import report
from rules.dice import Rng
from rules.errors import Refusal

T = TypeVar("T")

STOP_SECONDS = 30
# Enough for a thousand answers a second, and far below the usual limit of 1,024 open files.
_CONNECTIONS = 250


class Tree(app_commands.CommandTree["Bot"]):
    async def interaction_check(self, interaction: discord.Interaction) -> bool:
        return await self.client.let_in(interaction)

    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        await report(interaction, error)


class Bot(commands.AutoShardedBot):
    def __init__(self, database: Database, rng: Rng, shard_count: int, shard_ids: Sequence[int] | None) -> None:
        shards: dict[str, Any] = {"shard_count": shard_count, "shard_ids": shard_ids and list(shard_ids)}
        self._admission = Admission()
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            member_cache_flags=discord.MemberCacheFlags.none(),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            http_trace=self._admission.clock.listening(),
            # A game belongs to a server that has the bot. `in_dms_too` marks the commands that need none.
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False),
            **shards,
        )
        self.database = database
        self.rng = rng
        self.command_ids: dict[str, int] = {}
        self._worker = Worker()
        self._in_flight: set[asyncio.Task[Any]] = set()
        self._stopping = False

    @property
    def invite_link(self) -> str:
        # Everything is sent as the answer to an interaction, which takes no permission at all.
        link = discord.utils.oauth_url(
            self.application_id or 0, scopes=("bot", "applications.commands"), permissions=discord.Permissions.none()
        )
        # Install it in a server, not for a user.
        return f"{link}&integration_type=0"

    async def login(self, token: str) -> None:
        self.http.connector = aiohttp.TCPConnector(limit=_CONNECTIONS + (self.shard_count or 1))
        await super().login(token)

    async def setup_hook(self) -> None:
        await self.database.open()
        await self.load_extension("cogs.extension")
        self.command_ids = self._ids_by_name(await self._registered_commands())

    async def _registered_commands(self) -> list[app_commands.AppCommand]:
        # Commands are the same for every shard, so one process tells Discord about them.
        if self.shard_ids is None or 0 in self.shard_ids:
            return await self.tree.sync()
        try:
            return await self.tree.fetch_commands()
        except discord.HTTPException:
            # The ids only make /help tappable, which is no reason to stay down.
            return []

    def _ids_by_name(self, registered: list[app_commands.AppCommand]) -> dict[str, int]:
        """A subcommand has the id of its group."""
        ids = {command.name: command.id for command in registered}
        by_name = {}
        for command in self.tree.walk_commands():
            root = command.root_parent or command
            if isinstance(command, app_commands.Command) and root.name in ids:
                by_name[command.qualified_name] = ids[root.name]
        return by_name

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await channels.forget(self.database, channel.guild.id, channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await channels.forget(self.database, event.guild_id, event.thread_id)

    async def on_shard_disconnect(self, shard: int) -> None:
        self._admission.resuming.add(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        self._admission.resuming.discard(shard)

    async def on_shard_connect(self, shard: int) -> None:
        self._admission.resuming.discard(shard)

    async def let_in(self, interaction: discord.Interaction) -> bool:
        """Wait until an interaction may run. False if it has been turned away."""
        try:
            self.admit()
            await self._admission.let_in(interaction, shard_of(interaction.guild_id, self))
            # A long queue would not be through before the bot has stopped.
            self._require_running()
        except Repeated:
            return False
        except Exception as error:
            await report(interaction, error)
            return False
        return True

    def admit(self) -> None:
        """Count the running task as in flight, or refuse it if the bot is stopping."""
        self._require_running()
        if task := asyncio.current_task():
            self._in_flight.add(task)
            task.add_done_callback(self._in_flight.discard)

    def _require_running(self) -> None:
        if self._stopping:
            raise Refusal(RESTARTING)

    async def compute(
        self, work: Callable[..., T], *arguments: object, server: int = 0, is_forecast: bool = False
    ) -> T:
        return await self._worker.run(work, *arguments, server=server, is_forecast=is_forecast)

    async def close(self) -> None:
        """Finish what is in flight first."""
        self._stopping = True
        if self._in_flight:
            await asyncio.wait(self._in_flight, timeout=STOP_SECONDS)
        await super().close()
        await self.release()

    async def release(self) -> None:
        """Let go of the database and the worker. A simulator, which never calls `close`, leaves this to its user."""
        self._worker.close()
        await self.database.close()
