"""/condition, and its card."""

import re

from discord import app_commands
from discord.ext import commands

from bot.game.combat import conditions
from bot.game.records import ConditionRecord, Effect
from bot.storage.actions import Action
from bot.ui import suggest
from bot.ui.card import Card, undone_card
from bot.ui.client import Interaction, call_of
from bot.ui.conditions import explained
from bot.ui.controls import Button
from bot.ui.options import described
from bot.ui.sender import Reply, send
from bot.ui.text import bold, safe
from cogs.recap.secrets import kept
from cogs.turn.card import fresh_card
from rules.book.conditions import Condition, ended
from rules.text.amounts import MINUS

# A minus before a name, as in `-Prone`, takes the condition off. Before a number it is a modifier.
_MINUS_AND_NAME = re.compile(rf"\s*{MINUS}\s*[^\W\d]")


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
        return Reply(undone_card(*struck_out, "All of it is taken back."))
    gained = [new for effect in record.effects for new in _gained(effect)]
    if gained:
        lines.append(explained(gained[0]))
    card = Card("💫 Conditions", lines, footer=f"Changed by {record.by}")
    return Reply(card, [[Button("Undo", "effect.undo", (action.id,))]])


class Conditions(commands.Cog):
    @app_commands.command()
    @app_commands.guild_only()
    @described(
        name="Stunned, a disease, or your own: Soaked, -10 to BS and Perception. Or: Bleeding, 1 Wound a round",
        character="Who, if not your active character. For the GM: anyone here, a list, or party",
        lasts="Such as 3 rounds, 1d10 rounds or 5 days. Without it, until removed",
        remove="Take it off instead. The name all takes off every one",
        private="For the GM: it lies hidden until you reveal it, or until the days in lasts have passed",
    )
    @app_commands.autocomplete(name=suggest.condition, character=suggest.bearers)
    async def condition(
        self,
        interaction: Interaction,
        name: str,
        character: str | None = None,
        lasts: str | None = None,
        remove: bool = False,
        private: bool = False,
    ) -> None:
        """Put a condition on a character or a foe, or take one off"""
        call = call_of(interaction)
        remove = remove or _MINUS_AND_NAME.match(name) is not None
        if private and remove:
            await send(interaction, kept(await conditions.take_off_in_secret(call, name, character)))
            return
        if private:
            await send(interaction, kept(await conditions.put_on_in_secret(call, name, character, lasts)))
            return
        if remove:
            action = await conditions.take_off(call, name, character)
        else:
            action = await conditions.put_on(call, name, character, lasts)
        await send(interaction, drawn(action), *await fresh_card(call))
