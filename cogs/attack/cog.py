"""/attack and /cast, and the buttons under their results."""

from dataclasses import replace
from typing import Any, Literal

from discord import app_commands
from discord.ext import commands

from bot.game.combat import blows, casting, rerolls
from bot.game.records import SpellRecord, TurnRecord
from bot.storage.actions import Action
from bot.ui import suggest
from bot.ui.client import Interaction, call_of
from bot.ui.controls import on
from bot.ui.options import described
from bot.ui.sender import Reply, redraw, send
from bot.ui.which_fight import FightCommand
from cogs.attack import cards, spells, turns
from rules.combat.magic import MAX_INGREDIENT

_WHO = "Who, if not your active character. For the GM: anyone"
ActionName = Literal[
    "aim",
    "charge",
    "all-out",
    "guarded",
    "swift",
    "defensive",
    "reload",
    "feint",
    "grapple",
    "stun",
    "disarm",
    "wrestle",
    "let go",
    "break free",
    "delay",
    "frenzy",
    "pick up",
]


class Attacks(commands.Cog):
    @app_commands.command()
    @app_commands.guild_only()
    @described(
        target="A character or a foe, if not your last target",
        weapon="What with, if not the weapon in hand",
        character=_WHO,
        action="One of the book's actions, instead of a plain attack",
        situation="Named modifiers: outnumbering, long range, into melee",
    )
    @app_commands.autocomplete(
        target=suggest.anyone, weapon=suggest.weapon, character=suggest.actor, situation=suggest.situations
    )
    async def attack(
        self,
        interaction: Interaction,
        target: str | None = None,
        weapon: str | None = None,
        modifier: int = 0,
        character: str | None = None,
        action: ActionName | None = None,
        situation: str | None = None,
    ) -> None:
        """Strike one blow, and apply it"""
        await _ATTACK.run(
            interaction, at=target, weapon=weapon, modifier=modifier, name=character, action=action, situation=situation
        )

    @app_commands.command()
    @app_commands.guild_only()
    @described(
        spell="Its name, its casting number, or written out: Witchfire (CN 9, damage 4)",
        target="Whom it hits or heals. Several share its hits in turn, or fill its area: Orc, Goblin 1",
        dark_magic="With that talent: roll one more die and drop the lowest, at more risk of a miscast",
        ingredient="The bonus of the ingredient that is used up",
        character=_WHO,
    )
    @app_commands.autocomplete(spell=suggest.spell, target=suggest.several, character=suggest.actor)
    async def cast(
        self,
        interaction: Interaction,
        spell: str,
        target: str | None = None,
        modifier: int = 0,
        character: str | None = None,
        ingredient: app_commands.Range[int, 0, MAX_INGREDIENT] = 0,
        dark_magic: bool = False,
    ) -> None:
        """Cast one spell"""
        await _CAST.run(
            interaction,
            what=spell,
            at=target,
            modifier=modifier,
            name=character,
            ingredient=ingredient,
            dark_magic=dark_magic,
        )


def drawn(action: Action[Any]) -> Reply:
    """The public message of a strike, a spell or a turn."""
    if isinstance(action.record, SpellRecord):
        reply = spells.narrated(action)
    elif isinstance(action.record, TurnRecord):
        reply = turns.taken(action)
    else:
        reply = cards.struck(action)
    # What has been undone has no controls, and is no news to bring down.
    return replace(reply, is_result=any(reply.rows) or isinstance(action.record, SpellRecord))


async def _post(interaction: Interaction, action: Action[Any]) -> None:
    await send(interaction, drawn(action))


_ATTACK = FightCommand("attack", blows.attack, _post)
_CAST = FightCommand("cast", casting.cast, _post)


@on("strike.fortune")
async def strike_again(interaction: Interaction, id: int) -> None:
    """Spend Fortune to roll a failed strike again."""
    await redraw(interaction, drawn(await rerolls.strike_again(call_of(interaction), id)))


@on("strike.outnumber")
async def count_outnumbering(interaction: Interaction, id: int) -> None:
    """Judge a miss again, with the bonus for outnumbering."""
    await redraw(interaction, drawn(await rerolls.count_outnumbering(call_of(interaction), id)))


@on("spell.fortune")
async def recast(interaction: Interaction, id: int) -> None:
    """Spend Fortune to roll a failed spell again."""
    await redraw(interaction, drawn(await casting.recast(call_of(interaction), id)))


@on("strike.details", only_looks=True)
async def details(interaction: Interaction, id: int) -> None:
    action = await blows.details(call_of(interaction), id)
    await send(interaction, Reply(cards.strike_card(action.record, for_gm=True), private=True))


@on("turn.details", only_looks=True)
async def turn_details(interaction: Interaction, id: int) -> None:
    action, for_gm = await blows.turn_details(call_of(interaction), id)
    await send(interaction, Reply(turns.details(action.record, for_gm), private=True))
