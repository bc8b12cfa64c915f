"""/table, and the button that gives the GM's seat back."""

from collections.abc import Iterable
from dataclasses import replace

import discord
from discord import app_commands
from discord.ext import commands

from bot.game.table import settings
from bot.game.table.rest import rest as rest_party
from bot.ui.client import Interaction, call_of, person
from bot.ui.controls import on
from bot.ui.options import described
from bot.ui.sender import Reply, redraw, say, send
from bot.ui.text import bold, safe
from cogs.table import cards, moving, waiting
from cogs.table.rest import report
from rules.errors import Refusal
from rules.settings import CombatDice, Degrees, DiceName, Fives, Leaving, Scoring, Standard, Tone


class _AnyChannel(app_commands.Transformer):
    """A server's channel. discord.py's own option would offer media channels too, which Discord's API does not list."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kind = discord.ChannelType
        return [kind.text, kind.news, kind.voice, kind.stage_voice, kind.forum, kind.category]

    async def transform(
        self, interaction: Interaction, value: app_commands.AppCommandChannel, /
    ) -> app_commands.AppCommandChannel:
        return value


def _run_by(gm_names: Iterable[str]) -> str:
    gms = " and ".join(map(bold, gm_names))
    return f"This table is now run by {gms}."


@app_commands.guild_only()
class Tables(commands.GroupCog, name="table", description="One game: its rules, GM and party"):
    @app_commands.command()
    async def show(self, interaction: Interaction) -> None:
        """This table's GM, party and rules, and whose move it is"""
        call = call_of(interaction)
        view, waits = await settings.show(call)
        card = cards.overview(view)
        here = [waiting.line(wait) for wait in waits if wait.channel == call.channel]
        card = replace(card, sections={"⏳ Waiting here for": here, **card.sections})
        await send(
            interaction, Reply(card), *waiting.elsewhere(waits, call.channel), *await moving.other_tables(interaction)
        )

    @app_commands.command()
    @described(**cards.SETTINGS)
    async def rules(
        self,
        interaction: Interaction,
        dice: DiceName | None = None,
        tone: Tone | None = None,
        standard: Standard | None = None,
        lineball: bool | None = None,
        fives: Fives | None = None,
        combat_dice: CombatDice | None = None,
        degrees: Degrees | None = None,
        scoring: Scoring | None = None,
        locations: bool | None = None,
        leaving: Leaving | None = None,
        pings: bool | None = None,
    ) -> None:
        """GM: choose the dice and the other rules"""
        values = (dice, tone, standard, lineball, fives, combat_dice, degrees, scoring, locations, leaving, pings)
        changes = {name: value for name, value in zip(cards.SETTINGS, values, strict=True) if value is not None}
        before, view = await settings.set_rules(call_of(interaction), **changes)
        card = cards.rules_changed(before, view.table.settings, changes) if changes else cards.overview(view)
        await send(interaction, Reply(card))

    @app_commands.command()
    @described(user="The new GM", add="Make them a second GM, and keep the first")
    async def gm(self, interaction: Interaction, user: discord.User, add: bool = False) -> None:
        """GM: hand the seat on, or add a second GM"""
        table = await settings.seat_gm(call_of(interaction), person(user), add)
        await send(interaction, say("The GM's seat", _run_by(table.gm_names)))

    @app_commands.command()
    @described(days="How long, 1 if left out. 0 only refills Fortune", travelling="The days pass, but nobody heals")
    async def rest(
        self, interaction: Interaction, days: app_commands.Range[int, 0, 3650] = 1, travelling: bool = False
    ) -> None:
        """GM: let days pass, with the daily Heal of the party's best healer. Fortune refills"""
        await send(interaction, report(await rest_party(call_of(interaction), days, travelling)))

    @app_commands.command()
    async def new(self, interaction: Interaction) -> None:
        """Manage Channels: give this channel, with its threads, a game of its own"""
        await moving.new(interaction)

    @app_commands.command()
    @described(channel="The channel that will play at this table too")
    async def link(
        self, interaction: Interaction, channel: app_commands.Transform[app_commands.AppCommandChannel, _AnyChannel]
    ) -> None:
        """Manage Channels: make another channel part of this table"""
        if channel.type is discord.ChannelType.category:
            raise Refusal("That is a category. Link its channels one by one.")
        await moving.link(interaction, channel.id, channel.permissions.manage_channels)


@on("table.unseat")
async def give_seat_back(interaction: Interaction, table: int, holder: int) -> None:
    name, left = await settings.give_seat_back(call_of(interaction), table, holder)
    now = f"This table has no GM. {cards.who_takes_the_seat(left)}"
    if left.table.gms:
        now = _run_by(left.table.gm_names)
    await redraw(interaction, say(f"{safe(name) or 'The GM'} gives the seat back", now))
