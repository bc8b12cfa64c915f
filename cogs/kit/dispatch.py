"""From a click, a choice or a filled-in box to its handler."""

import inspect
import re
from typing import Any, Self

import discord

from cogs.kit.client import Interaction, client_of
from cogs.kit.controls import HANDLERS, number_in
from cogs.kit.errors import report
from rules.errors import Refusal


async def dispatch(interaction: Interaction, custom_id: str) -> None:
    try:
        client_of(interaction).admit()
        verb, *ids = custom_id.removeprefix("wfrp:").split(":")
        handler = HANDLERS.get(verb)
        if handler is None or len(inspect.signature(handler).parameters) != 1 + len(ids):
            raise Refusal("That is not one of this bot's controls.")
        await handler(interaction, *map(number_in, ids))
    except Exception as error:
        # discord.py would only log it: no error handler hears of a dynamic item.
        await report(interaction, error)


class Control(discord.ui.DynamicItem[discord.ui.Item[Any]], template=r"wfrp:.*"):
    @classmethod
    async def from_custom_id(cls, interaction: Interaction, item: discord.ui.Item[Any], match: re.Match[str]) -> Self:
        return cls(item)

    async def callback(self, interaction: Interaction) -> None:
        await dispatch(interaction, self.custom_id)
