"""What any stored result can need, whichever command made it: Undo, Fate, and showing it again."""

from dataclasses import replace
from typing import Any

from discord import app_commands
from discord.ext import commands

from bot.game import results
from bot.game.brawl.muster import Board
from bot.game.combat import effects, fate, undo
from bot.game.records import (
    BrawlRecord,
    CheckRecord,
    ConditionRecord,
    CriticalRecord,
    RollRecord,
    SpellRecord,
    StrikeRecord,
    TurnRecord,
)
from bot.game.table import library
from bot.storage.actions import Action
from bot.ui.card import Card, Colour, undone_card
from bot.ui.client import Interaction, call_of
from bot.ui.controls import on
from bot.ui.sender import Reply, redraw, send
from bot.ui.text import names, safe
from cogs import condition
from cogs.attack import cog as attack
from cogs.brawl import cog as brawl
from cogs.brawl.ending import reported
from cogs.character import cards as character_cards
from cogs.check import cards as check_cards
from cogs.roll import cog as roll
from cogs.turn.card import card_again, fresh_card


class Results(commands.Cog):
    @app_commands.command()
    @app_commands.guild_only()
    async def last(self, interaction: Interaction) -> None:
        """Show this channel's latest stored roll or fight again"""
        result = await results.last(call_of(interaction))
        await send(interaction, _as_earlier(drawn(result), results.made_at(result)))


def _as_earlier(reply: Reply, made_at: int) -> Reply:
    """Mark a reply as an earlier result. The mark is a Note, which `is_showing` passes over, so it is not stale."""
    mark = f"🕰️ **An earlier result**, from <t:{made_at}:f> (<t:{made_at}:R>). Nothing new was rolled."
    card = replace(reply.card, sections={**reply.card.sections, "Note": [mark]})
    return replace(reply, card=card, pings=())


def drawn(action: Action[Any] | Board) -> Reply:
    """The public message of any stored result."""
    if isinstance(action, Board):
        return brawl.drawn(action)
    match action.record:
        case CheckRecord():
            return check_cards.public(action)
        case RollRecord():
            return roll.drawn(action)
        case SpellRecord() | StrikeRecord() | TurnRecord():
            return attack.drawn(action)
        case ConditionRecord():
            return condition.drawn(action)
        case CriticalRecord():
            return character_cards.critical(action)
        case _:
            return reported(action)


@on("undo")
async def take_back(interaction: Interaction, id: int) -> None:
    """Undo a strike, a turn or a brawl, and post the turn card again if the result had taken its place."""
    call = call_of(interaction)
    action = await undo.undo(call, id)
    record = action.record
    replies = [drawn(action)]
    was_played_from_card = isinstance(record, TurnRecord) and record.from_card
    if isinstance(record, BrawlRecord) or was_played_from_card:
        replies += await card_again(call)
    await redraw(interaction, *replies)


@on("effect.undo")
async def take_back_effects(interaction: Interaction, id: int) -> None:
    """Undo what a check, a condition or a critical did to its fighters."""
    call = call_of(interaction)
    await redraw(interaction, drawn(await effects.undo(call, id)), *await fresh_card(call))


@on("library.undo")
async def bring_back(interaction: Interaction, id: int) -> None:
    """Undo a deletion or a saving over: of a saved foe, an imported career, a lookup or a person."""
    record = await library.undo(call_of(interaction), id)
    lines = []
    if back := dict.fromkeys(record.removed.names):
        lines.append(f"Back as before: **{names(back)}**")
    if gone := [name for name in record.added.names if name not in back]:
        lines.append(f"No longer saved: **{names(gone)}**")
    if record.introduction:
        # It is in public, where the name is to be forgotten.
        lines = ["The introduction is taken back."]
    await redraw(interaction, Reply(undone_card(*lines)))


@on("fate")
async def spend_fate(interaction: Interaction, character: int, action_id: int) -> None:
    sheet, action = await fate.spend(call_of(interaction), character, action_id)
    lines = [f"Out of the fight, but alive. Fate left: **{sheet.fate}**."]
    news = Reply(Card(f"✨ {safe(sheet.name)} spends a Fate point", lines, colour=Colour.GOOD))
    if action:
        await redraw(interaction, drawn(action), news)
    else:
        await send(interaction, news)
