"""/condition, and its card."""

import re

from discord import app_commands
from discord.ext import commands

from bot.game.combat import conditions
from bot.game.records import ConditionRecord, Effect
from bot.storage.actions import Action
from bot.ui import suggest
from bot.ui.card import Card, Colour
from bot.ui.client import Interaction, call_of
from bot.ui.controls import Button
from bot.ui.options import described
from bot.ui.sender import Reply, send
from bot.ui.text import bold, safe, signed
from cogs.turn.card import fresh_card
from rules.book.conditions import AFRAID, BOOK, GRAPPLED, BookCondition, Condition, ended
from rules.errors import listed

# A minus before a name, as in `-Prone`, takes the condition off. Before a number it is a modifier.
_MINUS_AND_NAME = re.compile(r"\s*[-−]\s*[^\W\d]")


def _effects(row: BookCondition) -> list[str]:
    """What one of the book's conditions does, a sentence for each thing."""
    facts = []
    if row.name == AFRAID:
        facts.append("Cannot act, parry or dodge until they pass a Fear test, one each round.")
    elif row.name == GRAPPLED:
        facts.append("Can only try to break free, and cannot parry or dodge.")
    elif row.cannot_act:
        facts.append("Cannot act, parry or dodge.")
    elif row.cannot_defend:
        facts.append("Cannot parry or dodge.")
    if row.profile:
        facts.append(f"{listed(f'{stat} {signed(10 * steps)}' for stat, steps in row.profile.items())}.")
    if row.hit_without_a_test:
        facts.append("Is hit without a test, for an extra d10.")
    modifiers = {"Melee attackers": row.melee_against, "Shooters": row.missiles_against}
    if row.melee_against == row.missiles_against:
        modifiers = {"Attackers": row.melee_against}
    modifiers |= {"Their own attacks": row.own_attacks, "Their dodges": row.dodges}
    return facts + [f"{whose} have {signed(10 * steps)}." for whose, steps in modifiers.items() if steps]


def _explained(condition: Condition) -> str:
    """What a condition does, and when it ends if it has no set time."""
    facts = []
    if condition.name in BOOK:
        facts = _effects(BOOK[condition.name])
    if condition.modifier:
        facts.append("Its modifier counts on every test.")
    elif condition.name not in BOOK:
        facts.append("It changes no number.")
    if condition.rounds is None and condition.days is None:
        if condition.ends_with_the_fight:
            facts.append("It lasts until removed, or the fight ends.")
        else:
            facts.append("It lasts until removed.")
    return " ".join(filter(None, facts))


def _gained(effect: Effect) -> list[Condition]:
    return [new for new in effect.after.sheet.conditions if new not in effect.before.sheet.conditions]


def _line(effect: Effect) -> str:
    """One line for the conditions that a fighter lost and gained."""
    before = effect.before.sheet.conditions
    after = effect.after.sheet.conditions
    old = {condition.name: safe(str(condition)) for condition in before}
    facts = [f"no longer {old[name]}" for name in ended(before, after)]
    for new in _gained(effect):
        if new.name in old:
            facts.append(f"{old[new.name]} → {bold(str(new))}")
        else:
            facts.append(bold(str(new)))
    changes = ", ".join(facts) or "had that already"
    return f"{bold(effect.after.name)}: {changes}"


def drawn(action: Action[ConditionRecord]) -> Reply:
    """The public message of a change of conditions, or a notice that it was undone."""
    record = action.record
    lines = [_line(effect) for effect in record.effects]
    if record.undone:
        struck_out = [f"~~{line}~~" for line in lines]
        return Reply(Card("↩️ Undone", [*struck_out, "All of it is taken back."], colour=Colour.VOID))
    gained = [new for effect in record.effects for new in _gained(effect)]
    if gained:
        lines.append(_explained(gained[0]))
    card = Card("💫 Conditions", lines, footer=f"Changed by {record.by}")
    return Reply(card, [[Button("Undo", "effect.undo", (action.id,))]])


class Conditions(commands.Cog):
    @app_commands.command()
    @app_commands.guild_only()
    @described(
        name="Stunned, Prone, Helpless, Surprised, Afraid and so on, or your own: Galloping Trots, -10, 5 days",
        character="Who, if not your active character. For the GM: anyone here, a list, or party",
        lasts="Such as 3 rounds, 1d10 rounds or 5 days. Without it, until removed",
        remove="Take it off instead. The name all takes off every one",
    )
    @app_commands.autocomplete(name=suggest.condition, character=suggest.bearers)
    async def condition(
        self,
        interaction: Interaction,
        name: str,
        character: str | None = None,
        lasts: str | None = None,
        remove: bool = False,
    ) -> None:
        """Put a condition on a character or a foe, or take one off"""
        call = call_of(interaction)
        if remove or _MINUS_AND_NAME.match(name):
            action = await conditions.take_off(call, name, character)
        else:
            action = await conditions.put_on(call, name, character, lasts)
        await send(interaction, drawn(action), *await fresh_card(call))
