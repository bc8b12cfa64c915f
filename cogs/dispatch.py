"""From a click, a choice or a filled-in box to its handler."""

import inspect
import re
from contextlib import suppress
from typing import Any, Self

import discord

from bot.game import results
from bot.ui.answer import answer_to
from bot.ui.client import Interaction, call_of, client_of
from bot.ui.controls import HANDLERS, ONLY_LOOK, UNKNOWN_CONTROL, all_picked, number_in
from bot.ui.errors import report
from bot.ui.sender import is_showing, replace_message, reset_menu
from cogs.results import drawn
from rules.errors import Refusal


async def dispatch(interaction: Interaction, custom_id: str) -> None:
    """Run the handler that a control's id names, and report any error to the user."""
    if not await client_of(interaction).let_in(interaction):
        return
    try:
        if interaction.message and not interaction.message.flags.ephemeral:
            call_of(interaction).message = interaction.message.id
        verb, *parts = custom_id.removeprefix("wfrp:").split(":")
        handler = HANDLERS.get(verb)
        if handler is None or len(inspect.signature(handler).parameters) != 1 + len(parts):
            raise Refusal(UNKNOWN_CONTROL)
        ids = [number_in(part) for part in parts]
        if verb in ONLY_LOOK:
            await _bring_up_to_date(interaction, ids)
        try:
            client_of(interaction).require_no_repeat(interaction)
            await handler(interaction, *ids)
        except Refusal:
            was_redrawn = await _bring_up_to_date(interaction, ids)
            if all_picked(interaction) and not was_redrawn and answer_to(interaction).can_replace:
                await reset_menu(interaction)
            raise
    except Exception as error:
        # discord.py would only log it: no error handler hears of a dynamic item.
        await report(interaction, error)


async def on_interaction(interaction: Interaction) -> None:
    """Dispatch a filled-in form. Buttons and menus come through `Control`."""
    if interaction.type is discord.InteractionType.modal_submit:
        await dispatch(interaction, interaction.custom_id or "")


async def _bring_up_to_date(interaction: Interaction, ids: list[int]) -> bool:
    """Redraw a result's public message if it is stale: a second copy, or one whose edit was lost. True if it was."""
    message = interaction.message
    if message is None or message.flags.ephemeral or not answer_to(interaction).can_replace:
        return False
    with suppress(Refusal):
        found = await results.among(call_of(interaction), ids)
        if found and not is_showing(message, current := drawn(found)):
            await replace_message(interaction, current)
            return True
    return False


class Control(discord.ui.DynamicItem[discord.ui.Item[Any]], template=r"wfrp:.*"):
    """Every button and menu of the bot's, on any message however old."""

    @classmethod
    async def from_custom_id(cls, interaction: Interaction, item: discord.ui.Item[Any], match: re.Match[str]) -> Self:
        return cls(item)

    async def callback(self, interaction: Interaction) -> None:
        await dispatch(interaction, self.custom_id)
