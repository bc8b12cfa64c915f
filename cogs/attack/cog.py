from typing import Any

from discord import app_commands
from discord.ext import commands

from bot.game.combat import blows
from bot.game.records import SpellRecord
from bot.storage.actions import Action
from cogs.attack import cards
from cogs.kit import suggest
from cogs.kit.client import Interaction, call_of
from cogs.kit.controls import on
from cogs.kit.options import described
from cogs.kit.sender import Reply, redraw, send
from cogs.kit.which_fight import FightCommand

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
        await _ATTACK.run(interaction, at=target, weapon=weapon, modifier=modifier, name=character)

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
        await _CAST.run(interaction, what=spell, at=target, modifier=modifier, name=character)


def drawn(action: Action[Any]) -> Reply:
    if isinstance(action.record, SpellRecord):
        return cards.narrated(action)
    return cards.struck(action)


async def _post(interaction: Interaction, action: Action[Any]) -> None:
    await send(interaction, drawn(action))


_ATTACK = FightCommand("attack", blows.attack, _post)
_CAST = FightCommand("cast", blows.cast, _post)


@on("strike.fortune")
async def strike_again(interaction: Interaction, id: int) -> None:
    await redraw(interaction, cards.struck(await blows.strike_again(call_of(interaction), id)))


@on("spell.fortune")
async def recast(interaction: Interaction, id: int) -> None:
    await redraw(interaction, cards.narrated(await blows.recast(call_of(interaction), id)))


@on("strike.details", only_looks=True)
async def details(interaction: Interaction, id: int) -> None:
    action = await blows.details(call_of(interaction), id)
    await send(interaction, Reply(cards.strike_card(action.record, for_gm=True), private=True))
