"""The Discord client."""

import asyncio
import json
import logging
from collections import OrderedDict
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.client.admission import Admission, Repeated
from bot.client.logs import calm_discord_py
from bot.client.receipts import Receipts
from bot.client.reconnecting import Identifies
from bot.client.reminders import Reminders
from bot.client.worker import RESTARTING, Worker
from bot.game.table import channels
from bot.game.table.waiting import Cue
from bot.storage import interactions
from bot.storage.database import Database
from bot.ui.client import shard_of
from bot.ui.errors import report
from rules.dice import Rng
from rules.errors import Refusal

T = TypeVar("T")

log = logging.getLogger(__name__)

STOP_SECONDS = 30
# Enough for a thousand answers a second, and far below the usual limit of 1,024 open files.
_CONNECTIONS = 250
# An idle connection is kept for this long, which is less than routers take to forget one.
KEEP_ALIVE_SECONDS = 120
_CLICKS_REMEMBERED = 2000


def _connector(shards: int) -> aiohttp.TCPConnector | None:
    """A pool that keeps its connections between a table's commands. aiohttp makes one only in a running loop."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return None
    return aiohttp.TCPConnector(limit=_CONNECTIONS + shards, keepalive_timeout=KEEP_ALIVE_SECONDS)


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
            connector=_connector(shard_count),
            enable_debug_events=True,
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
        self._receipts = Receipts(database)
        self._reminders = Reminders()
        self._last_message_ids: OrderedDict[int, int] = OrderedDict()
        self.identifies = Identifies(len(shard_ids or range(shard_count)), shard_count)
        self.is_out_of_identifies = asyncio.Event()
        calm_discord_py()

    @property
    def invite_link(self) -> str:
        # Everything is sent as the answer to an interaction, which takes no permission at all.
        link = discord.utils.oauth_url(
            self.application_id or 0, scopes=("bot", "applications.commands"), permissions=discord.Permissions.none()
        )
        # Install it in a server, not for a user.
        return f"{link}&integration_type=0"

    async def setup_hook(self) -> None:
        await self.database.open()
        async with self.database.read() as db:
            self.database.applied_before = await interactions.newest(db)
        await self._receipts.load()
        await self.load_extension("cogs.extension")
        self.command_ids = self._ids_by_name(await self._registered_commands())

    async def _registered_commands(self) -> list[app_commands.AppCommand]:
        # Commands are the same for every shard, so one process tells Discord about them.
        if self.shard_ids is None or 0 in self.shard_ids:
            try:
                return await self.tree.sync()
            except discord.HTTPException as refusal:
                log.warning("Discord refused the commands, so the bot runs on with those that it has: %s", refusal)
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

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """Hold a shard back while the day's identifies are used up. `bot.serve` then hangs up and waits."""
        while not self.identifies.take():
            self.is_out_of_identifies.set()
            await asyncio.sleep(self.identifies.seconds_to_wait)
        await super().before_identify_hook(shard_id, initial=initial)

    async def on_socket_raw_receive(self, frame: str) -> None:
        """Note the last message of a click's channel. discord.py drops that for its own, which it never updates."""
        if '"component_type"' not in frame:
            return
        event = json.loads(frame)
        if event["t"] == "INTERACTION_CREATE" and (last := event["d"].get("channel", {}).get("last_message_id")):
            self._last_message_ids[int(event["d"]["id"])] = int(last)
            if len(self._last_message_ids) > _CLICKS_REMEMBERED:
                self._last_message_ids.popitem(last=False)

    def last_message_id(self, interaction: discord.Interaction) -> int | None:
        return self._last_message_ids.get(interaction.id)

    def remind(self, interaction: discord.Interaction, cue: Cue, gms: tuple[int, ...]) -> None:
        self._reminders.remind(interaction, cue, gms)

    def require_no_repeat(self, interaction: discord.Interaction) -> None:
        self._receipts.require_no_repeat(interaction)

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
            if interaction.type is not discord.InteractionType.autocomplete:
                self._reminders.has_acted(interaction)
                self._receipts.follow(interaction)
            if interaction.type is discord.InteractionType.application_command:
                self.require_no_repeat(interaction)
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
        self._reminders.close()
        await self._receipts.finish()
        await self.database.close()
