from typing import Any

from discord import app_commands
from discord.ext import commands

from bot.game import strikes
from bot.game.records import SpellRecord
from bot.storage.actions import Action
from cogs.attack import cards
from cogs.kit import suggest
from cogs.kit.client import Interaction, call_of
from cogs.kit.controls import on
from cogs.kit.options import described
from cogs.kit.sender import Reply, redraw, send

_WHO = "Who, if not your active character. For the GM: anyone"


class Attacks(commands.Cog):
    @app_commands.command()
    @app_commands.guild_only()
    @described(target="A character or a foe", weapon="What with, if not the weapon in hand", character=_WHO)
    @app_commands.autocomplete(target=suggest.anyone, weapon=suggest.weapon, character=suggest.actor)
    async def attack(
        self,
        interaction: Interaction,
        target: str,
        weapon: str | None = None,
        modifier: int = 0,
        character: str | None = None,
    ) -> None:
        """Strike one blow, and apply it"""
        action = await strikes.attack(call_of(interaction), target, weapon, modifier, character)
        await send(interaction, cards.struck(action))

    @app_commands.command()
    @app_commands.guild_only()
    @described(
        spell="Its name, its casting number, or written out: Witchfire (CN 9, damage 4)",
        target="Who takes its hits",
        character=_WHO,
    )
    @app_commands.autocomplete(spell=suggest.spell, target=suggest.anyone, character=suggest.actor)
    async def cast(
        self,
        interaction: Interaction,
        spell: str,
        target: str | None = None,
        modifier: int = 0,
        character: str | None = None,
    ) -> None:
        """Cast one spell"""
        await send(interaction, drawn(await strikes.cast(call_of(interaction), spell, target, modifier, character)))


def drawn(action: Action[Any]) -> Reply:
    return cards.narrated(action) if isinstance(action.record, SpellRecord) else cards.struck(action)


@on("strike.fortune")
async def strike_again(interaction: Interaction, id: int) -> None:
    await redraw(interaction, cards.struck(await strikes.strike_again(call_of(interaction), id)))


@on("spell.fortune")
async def recast(interaction: Interaction, id: int) -> None:
    await redraw(interaction, cards.narrated(await strikes.recast(call_of(interaction), id)))


@on("strike.details")
async def details(interaction: Interaction, id: int) -> None:
    action = await strikes.details(call_of(interaction), id)
    await send(interaction, Reply(cards.strike_card(action.record, for_gm=True), private=True))
