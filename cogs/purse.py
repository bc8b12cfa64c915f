"""/purse: a character's money and gear."""

from discord import app_commands
from discord.ext import commands

from bot.game.characters import purse
from bot.ui import sheets, suggest
from bot.ui.card import Card
from bot.ui.client import Interaction, call_of
from bot.ui.options import described
from bot.ui.sender import Reply, send
from bot.ui.text import safe
from cogs.character.edits import edited
from rules.character.sheet import Sheet
from rules.text.money import describe_money


def _belongings(sheet: Sheet) -> Card:
    lists = sheets.lists(sheet)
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
        change="Money gained or spent: +2 gc, -3 s 4 p, 3/6. Or things: +rope, -2 torches",
        buy="At the listed price, or a haggled one: mail shirt, 3 torches, sword for 8 gc",
        give="What and to whom: 5 gc to Pip, rope to Pip",
    )
    @app_commands.autocomplete(buy=suggest.ware, give=suggest.gift, character=suggest.character)
    async def purse(
        self,
        interaction: Interaction,
        change: str | None = None,
        buy: str | None = None,
        give: str | None = None,
        character: str | None = None,
    ) -> None:
        """See, spend or hand over money and gear"""
        call = call_of(interaction)
        if change or buy or give:
            await send(interaction, edited(await purse.trade(call, change, buy, give, character)))
        else:
            await send(interaction, Reply(_belongings(await purse.look(call, character)), private=True))
