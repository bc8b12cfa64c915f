"""/foe: the GM's own foes, and the stock ones."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.game.characters import foes
from bot.ui import sheets, suggest
from bot.ui.card import Card
from bot.ui.client import Interaction, call_of
from bot.ui.controls import undo_button
from bot.ui.options import described
from bot.ui.sender import Reply, say, send
from bot.ui.text import names, safe
from cogs.imports import flow
from rules.character.editing import Typed
from rules.combat.foes import STOCK, Foe
from rules.settings import Settings


def _sheet(foe: Foe, settings: Settings, news: str = "", undo: int = 0) -> Reply:
    lines = [news, sheets.origin(foe.sheet), *sheets.profile(foe.sheet, settings)]
    sections = {**sheets.lists(foe.sheet), "Traits": [names(foe.traits)]}
    return Reply(Card(safe(foe.sheet.name), lines, sections), [undo_button("library.undo", undo)], private=True)


@app_commands.guild_only()
class Foes(commands.GroupCog, name="foe", description="The GM's own foes, beside the stock ones"):
    @app_commands.command()
    @described(name="What to call it in /brawl")
    @app_commands.autocomplete(traits=suggest.traits, **suggest.SHEET_LISTS)
    async def save(
        self,
        interaction: Interaction,
        name: str,
        profile: str,
        skills: str | None = None,
        talents: str | None = None,
        armour: str | None = None,
        weapons: str | None = None,
        traits: str | None = None,
    ) -> None:
        """GM: save a foe from a typed profile"""
        typed = Typed(name, profile, None, skills, talents, armour, weapons)
        foe, settings, undo = await foes.save(call_of(interaction), typed, traits)
        await send(interaction, _sheet(foe, settings, "**Saved.**", undo))

    @app_commands.command(name="import")
    @described()
    async def import_(self, interaction: Interaction, file: discord.Attachment | None = None) -> None:
        """GM: read foes from pasted stat blocks or a file"""
        await flow.begin(interaction, "foe", file)

    @app_commands.command()
    @described(name="A saved or stock foe")
    @app_commands.autocomplete(name=suggest.any_foe)
    async def show(self, interaction: Interaction, name: str) -> None:
        """GM: see a foe's sheet"""
        foe, settings = await foes.show(call_of(interaction), name)
        await send(interaction, _sheet(foe, settings))

    @app_commands.command(name="list")
    async def list_(self, interaction: Interaction) -> None:
        """GM: this table's foes, and the stock ones"""
        saved = names(await foes.names(call_of(interaction))) or "None yet. /foe import reads a pasted stat block."
        stock = names(sorted(name for name, _ in STOCK))
        card = Card("Foes", [], {"Saved": [saved], "Stock": [stock]})
        await send(interaction, Reply(card, private=True))

    @app_commands.command()
    @described(name="A saved foe")
    @app_commands.autocomplete(name=suggest.saved_foe)
    async def delete(self, interaction: Interaction, name: str) -> None:
        """GM: delete a saved foe. Its copies in a fight stay"""
        foe, settings, undo = await foes.delete(call_of(interaction), name)
        if foe.sheet.profile:
            await send(interaction, _sheet(foe, settings, "**Deleted.** This was its sheet.", undo))
        else:
            await send(interaction, say(safe(foe.sheet.name), "**Deleted.** Its sheet was damaged.", private=True))
