"""All that cogs know of the client, and an interaction as the game sees it."""

import asyncio
from collections.abc import Callable, Mapping
from functools import partial
from typing import Protocol, TypeVar, cast

import discord

from bot.game.call import Call, Person
from bot.game.table.waiting import Cue
from bot.storage.database import Database
from bot.ui.answer import UNDELIVERED, answer_to
from rules.dice import Rng
from rules.errors import Refusal
from rules.text.names import tidy

T = TypeVar("T")

Interaction = discord.Interaction

_UNKNOWN_CHANNEL = 10003
_PATIENCE_SECONDS = 1


class Client(Protocol):
    """What a cog may ask of the bot."""

    @property
    def database(self) -> Database: ...

    @property
    def rng(self) -> Rng: ...

    @property
    def command_ids(self) -> Mapping[str, int]:
        """Discord's id for each command that it is known to have, by its whole name: `character create`."""

    async def let_in(self, interaction: Interaction) -> bool:
        """Wait until an interaction may run. False if it has been turned away."""

    def require_no_repeat(self, interaction: Interaction) -> None:
        """Refuse an interaction that repeats a change which was saved, and which its user has not been shown."""

    def remind(self, interaction: Interaction, cue: Cue, gms: tuple[int, ...]) -> None:
        """Ping the GMs of a wait that has just begun, if and when they seem to be away."""

    def last_message_id(self, interaction: Interaction) -> int | None:
        """The id of the latest message in a click's channel, if Discord has said."""

    async def compute(self, work: Callable[..., T], *arguments: object, server: int, is_forecast: bool = False) -> T:
        """Run something slow in the worker process, in a server's turn. Cogs use `bot.ui.worker.compute`."""


def server_of(interaction: Interaction) -> int:
    """The server whose queue an interaction waits in. In a DM the user counts as a server."""
    return interaction.guild_id or interaction.user.id


def shard_of(guild: int | None, client: discord.Client) -> int:
    """The number of the shard that hears from a server. DMs go to shard 0."""
    return ((guild or 0) >> 22) % (client.shard_count or 1)


def client_of(interaction: Interaction) -> Client:
    return cast(Client, interaction.client)


def call_of(interaction: Interaction) -> Call:
    """The interaction's one `Call`, made on first use."""
    if "call" not in interaction.extras:
        interaction.extras["call"] = _new_call(interaction)
    return cast(Call, interaction.extras["call"])


def _new_call(interaction: Interaction) -> Call:
    client = client_of(interaction)
    permissions = interaction.permissions
    channel = interaction.channel_id or 0
    parent = channel
    if isinstance(interaction.channel, discord.Thread):
        parent = interaction.channel.parent_id
    call = Call(
        client.database,
        client.rng,
        interaction.guild_id,
        channel,
        parent,
        person(interaction.user),
        permissions.manage_guild or permissions.administrator,
        permissions.manage_channels or permissions.administrator,
        confirm=answer_to(interaction).confirm,
        interaction=interaction.id,
        is_deleted=partial(_is_deleted, interaction.client),
    )
    answer_to(interaction).has_saved = lambda: call.outbox.stored
    return call


async def _is_deleted(client: discord.Client, channel: int) -> bool:
    """Whether Discord says that a channel does not exist. Of one that is only hidden from the bot it says otherwise."""
    if client.get_channel(channel):
        return False
    try:
        # The server's lock is held meanwhile.
        async with asyncio.timeout(_PATIENCE_SECONDS):
            await client.fetch_channel(channel)
    except UNDELIVERED as error:
        return isinstance(error, discord.NotFound) and error.code == _UNKNOWN_CHANNEL
    return False


def person(user: discord.User | discord.Member) -> Person:
    """A Discord user as the game knows them. A bot is refused."""
    if user.bot:
        raise Refusal("That is a bot. Pick a person.")
    return Person(user.id, tidy(user.display_name))
