"""/lookup: adding, rolling on and reading the GM's own tables."""

from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.game import suggestions
from bot.game.table import gm_tables
from bot.game.table.gm_tables import LookupPreview
from bot.ui.card import Card, Colour, clip
from bot.ui.client import Interaction, call_of
from bot.ui.controls import MAX_OPTIONS, Button, Style, ask, on, typed_text, undo_button
from bot.ui.options import described
from bot.ui.rolls import faces
from bot.ui.sender import Reply, redraw, say, send
from bot.ui.text import bold, names, safe
from cogs.imports.flow import MAX_PASTE, text_of
from rules.campaign.gm_tables import Lookup, use_of
from rules.errors import Refusal, counted

_SHOWN_OF_A_ROW = 90


async def _suggest(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    found = []
    with suppress(Refusal):
        found = suggestions.among(await gm_tables.names(call_of(interaction)), typed[:100])
    return [app_commands.Choice(name=name, value=name) for name in found[:MAX_OPTIONS]]


def _dice(table: Lookup) -> str:
    count, sides = table.dice
    if count > 1:
        return f"{count}d{sides}"
    return f"d{sides}"


def _use(name: str) -> str:
    """How a table of this name is used, in words."""
    if use := use_of(name):
        return f"quoted for each {use}"
    return "rolled by name"


def _both_ends(text: str) -> str:
    """A long row's start and end. The end is where a line that was joined to it by mistake shows."""
    if len(text) <= _SHOWN_OF_A_ROW:
        return text
    half = _SHOWN_OF_A_ROW // 2
    return f"{text[:half]} … {text[-half:]}"


def _warnings(preview: LookupPreview) -> list[str]:
    """What the GM should look at before saving a table."""
    table = preview.lookup
    use = use_of(table.name)
    warnings = [f"No row has {gap.numbers}." for gap in table.gaps]
    wanted = 100
    if use and "critical" in use:
        wanted = 10
    if use and table.rows[-1].high != wanted:
        warnings.append(f"A {use} is a number from 1 to {wanted}, and this table ends at {table.rows[-1].high}.")
    elif not table.has_real_dice:
        warnings.append(f"Nobody has a {_dice(table)}. The bot can roll it, but is a last row missing?")
    if preview.replaces:
        warnings.append(f"It replaces {names(preview.replaces)}.")
    return warnings


def _preview(preview: LookupPreview) -> Reply:
    """A table as it was read, with Save and Discard."""
    table = preview.lookup
    lines = [f"{counted(len(table.rows), 'row')} on a {_dice(table)}, {_use(table.name)}."]
    sections = {
        "⚠️ Look at these": _warnings(preview),
        "Not read, being above the first row": [safe(clip(line, _SHOWN_OF_A_ROW)) for line in preview.not_read],
        "Rows": [f"**{row.numbers}** {safe(_both_ends(row.text))}" for row in table.rows],
    }
    ids = (preview.id,)
    buttons = [Button("Save", "lookup.save", ids, Style.success), Button("Discard", "lookup.discard", ids)]
    card = Card(safe(table.name), lines, sections, "Long rows are cut short only here.", Colour.WAITING)
    return Reply(card, [buttons], private=True)


@app_commands.guild_only()
class Lookups(commands.GroupCog, name="lookup", description="The GM's own tables"):
    @app_commands.command()
    @described(name="Such as: head, arm, body, leg, minor miscast, disorders, or any other")
    async def add(self, interaction: Interaction, name: str, file: discord.Attachment | None = None) -> None:
        """GM: paste a table, to be quoted in results or rolled by name"""
        call = call_of(interaction)
        if file:
            text = await text_of(interaction, file)
            id = await gm_tables.start(call, name)
            await send(interaction, _preview(await gm_tables.offer(call, id, text)))
        else:
            id = await gm_tables.start(call, name)
            hint = "01-10 Its text, as it is in a PDF or a spreadsheet"
            await ask(interaction, "Add a table", "Paste its rows", "lookup.pasted", id, most=MAX_PASTE, hint=hint)

    @app_commands.command()
    @described(name="Which table", number="Read this row, and roll nothing", private="Show it only to you")
    @app_commands.autocomplete(name=_suggest)
    async def roll(self, interaction: Interaction, name: str, number: int | None = None, private: bool = False) -> None:
        """GM: roll on one of your tables"""
        call = call_of(interaction)
        table = await gm_tables.show(call, name)
        rolled = ""
        if number is None:
            dice = table.roll(call.rng)
            number = sum(dice)
            rolled = f"🎲 {_dice(table)}: {faces(dice)}"
        if row := table.row(number):
            text = f"**{row.numbers}** {safe(row.text)}"
        elif rolled:
            text = f"The table has no row for {number}."
        else:
            raise Refusal(f"{table.name} has no row for {number}. Its rows end at {table.rows[-1].high}.")
        await send(interaction, Reply(Card(f"📖 {safe(table.name)}", [text, rolled]), private=private))

    @app_commands.command()
    @described(name="Which table. Without it, all their names")
    @app_commands.autocomplete(name=_suggest)
    async def show(self, interaction: Interaction, name: str | None = None) -> None:
        """GM: read one of your tables, or list them"""
        if name is None:
            lines = [f"{bold(own)}: {_use(own)}" for own in await gm_tables.names(call_of(interaction))]
            card = Card("Your tables", lines or ["None yet. /lookup add takes one."])
        else:
            table = await gm_tables.show(call_of(interaction), name)
            card = Card(safe(table.name), [f"**{row.numbers}** {safe(row.text)}" for row in table.rows])
        await send(interaction, Reply(card, private=True))

    @app_commands.command()
    @described(name="Its whole name")
    @app_commands.autocomplete(name=_suggest)
    async def delete(self, interaction: Interaction, name: str) -> None:
        """GM: delete one of your tables"""
        deleted, undo = await gm_tables.delete(call_of(interaction), name)
        await send(
            interaction, Reply(Card(f"{safe(deleted)} is deleted"), [undo_button("library.undo", undo)], private=True)
        )


@on("lookup.pasted")
async def pasted(interaction: Interaction, id: int) -> None:
    """Show a preview of the table that was pasted into the box."""
    preview = await gm_tables.offer(call_of(interaction), id, typed_text(interaction))
    await send(interaction, _preview(preview))


@on("lookup.save")
async def save(interaction: Interaction, id: int) -> None:
    table, undo = await gm_tables.save(call_of(interaction), id)
    card = Card(f"{safe(table.name)} is saved", [f"It is {_use(table.name)}. /lookup roll rolls on it."])
    await redraw(interaction, Reply(card, [undo_button("library.undo", undo)]))


@on("lookup.discard")
async def discard(interaction: Interaction, id: int) -> None:
    await gm_tables.discard(call_of(interaction), id)
    await redraw(interaction, say("Discarded", "Nothing was saved."))
