"""All that cogs know of the client, and an interaction as the game sees it."""

from collections.abc import Callable, Mapping
from typing import Protocol, TypeVar, cast

import discord

from bot.game.call import Call, Person
from bot.storage.database import Database
from bot.ui.answer import answer_to
from rules.dice import Rng
from rules.errors import Refusal
from rules.text.names import tidy

T = TypeVar("T")

Interaction = discord.Interaction


class Client(Protocol):
    @property
    def database(self) -> Database: ...

    @property
    def rng(self) -> Rng: ...

    @property
    def command_ids(self) -> Mapping[str, int]:
        """Discord's id for each command that it is known to have, by its whole name: `character create`."""

    async def let_in(self, interaction: Interaction) -> bool:
        """Wait until an interaction may run. False if it has been turned away."""

    async def compute(self, work: Callable[..., T], *arguments: object, server: int, is_forecast: bool = False) -> T:
        """Run something slow in the worker process, in a server's turn. Cogs use `bot.ui.worker.compute`."""


def server_of(interaction: Interaction) -> int:
    """Whose turn it takes in a queue. In a DM the user counts as a server."""
    return interaction.guild_id or interaction.user.id


def shard_of(guild: int | None, client: discord.Client) -> int:
    return ((guild or 0) >> 22) % (client.shard_count or 1)


def client_of(interaction: Interaction) -> Client:
    return cast(Client, interaction.client)


def call_of(interaction: Interaction) -> Call:
    if "call" not in interaction.extras:
        client, channel, permissions = client_of(interaction), interaction.channel_id or 0, interaction.permissions
        interaction.extras["call"] = Call(
            client.database,
            client.rng,
            interaction.guild_id,
            channel,
            interaction.channel.parent_id if isinstance(interaction.channel, discord.Thread) else channel,
            person(interaction.user),
            permissions.manage_guild or permissions.administrator,
            permissions.manage_channels or permissions.administrator,
            confirm=answer_to(interaction).confirm,
        )
    return cast(Call, interaction.extras["call"])


def person(user: discord.User | discord.Member) -> Person:
    if user.bot:
        raise Refusal("That is a bot. Pick a person.")
    return Person(user.id, tidy(user.display_name))
