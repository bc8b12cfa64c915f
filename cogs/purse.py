"""/purse: a character's money and gear."""

from dataclasses import replace

from discord import app_commands
from discord.ext import commands

from bot.game.characters import purse, splitting
from bot.ui import sheets, suggest
from bot.ui.card import Card
from bot.ui.client import Interaction, call_of
from bot.ui.options import described
from bot.ui.sender import Reply, send
from bot.ui.text import bold, safe
from cogs.character.edits import edited
from rules.character.sheet import Sheet
from rules.errors import Refusal
from rules.text.money import describe_money


def _belongings(owners: list[Sheet]) -> Card:
    """One character's money and gear, or the purses of several."""
    sheet, *others = owners
    if others:
        lines = [f"{bold(owner.name)}: {describe_money(owner.pennies)}" for owner in owners]
        return Card(f"{describe_money(sum(owner.pennies for owner in owners))} between them", lines)
    # The title has the money.
    lists = sheets.lists(replace(sheet, pennies=0))
    return Card(
        f"{safe(sheet.name)}: {describe_money(sheet.pennies)}",
        [],
        {heading: lists[heading] for heading in ("Weapons and spells", "Armour", "Trappings")},
        "1 gc is 20 s, and 1 s is 12 p.",
    )


class Purses(commands.Cog):
    @app_commands.command()
    @app_commands.guild_only()
    @described(
        change="Money gained or spent: +2 gc, -3 s 4 p, +2d10 s. Or things: +rope, -2 torches",
        buy="At the listed price, or a haggled one: mail shirt, 3 torches, sword for 8 gc",
        give="What and to whom: 5 gc to Pip, rope to Pip",
        split="Share it among the party: 23 gc 7 s. A player's comes from their own purse. The GM's -4 gc is a bill",
        character="Who, if not your active character. For the GM: a list, or party",
    )
    @app_commands.autocomplete(buy=suggest.ware, give=suggest.gift, character=suggest.characters)
    async def purse(
        self,
        interaction: Interaction,
        change: str | None = None,
        buy: str | None = None,
        give: str | None = None,
        split: str | None = None,
        character: str | None = None,
    ) -> None:
        """See, spend, share or hand over money and gear"""
        call = call_of(interaction)
        if split and (change or buy or give):
            raise Refusal("Give split on its own, with character if you like.")
        if split:
            await send(interaction, edited(await splitting.split(call, split, character)))
        elif change or buy or give:
            await send(interaction, edited(await purse.trade(call, change, buy, give, character)))
        else:
            await send(interaction, Reply(_belongings(await purse.look(call, character)), private=True))
