"""/lookup: adding, rolling on and reading the GM's own tables."""

import math
from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.game import suggestions
from bot.game.importing.unreadable import Unreadable
from bot.game.table import gm_tables
from bot.game.table.gm_tables import LookupPreview
from bot.importer.lookups.rows import read_table
from bot.ui.boxes import MAX_BOXES, LongText, open_form
from bot.ui.card import Card, Colour, clip
from bot.ui.client import Interaction, call_of
from bot.ui.controls import MAX_OPTIONS, Button, Menu, Option, Style, on, picked, undo_button
from bot.ui.options import described
from bot.ui.rolls import faces
from bot.ui.sender import Reply, redraw, say, send
from bot.ui.text import bold, names, safe
from cogs.imports.pastes import ask_for_text, not_read, pasted_text, read_text, text_of
from rules.campaign.gm_tables import USES, Lookup, highest_cited
from rules.errors import Refusal, counted

_SHOWN_OF_A_ROW = 90
_BY_NAME = "by name"
_NUMBERING = {
    "as written": "",
    "in order": "The lines have no numbers, so they are numbered in order.",
    "upper ends": "Each number is taken to be the highest of its row.",
}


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


def _use(use: str) -> str:
    """How a table is used, in words."""
    if use:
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
    use = table.use
    warnings = [_NUMBERING[preview.numbering], *(f"No row has {gap.numbers}." for gap in table.gaps)]
    highest = table.rows[-1].high
    mismatch = f"A {use} is a number from 1 to {highest_cited(use)}, and this table ends at {highest}"
    if table.is_scaled:
        warnings.append(f"{mismatch}, so a {use} of {highest_cited(use) // 2} quotes row {math.ceil(highest / 2)}.")
    elif use and highest != highest_cited(use):
        warnings.append(f"{mismatch}.")
    elif not table.has_real_dice:
        warnings.append(f"Nobody has a {_dice(table)}. The bot can roll it, but is a last row missing?")
    if preview.replaces:
        warnings.append(f"It replaces {names(preview.replaces)}.")
    return warnings


def _menu_of_uses(preview: LookupPreview) -> Menu:
    chosen = preview.lookup.use
    options = [Option(_use(use).capitalize(), use or _BY_NAME, chosen=use == chosen) for use in ("", *USES)]
    return Menu("What it is quoted for", "lookup.use", (preview.id,), options)


def _preview(preview: LookupPreview | Unreadable) -> Reply:
    """A table as it was read, with Save, Edit and Discard; or why it could not be read, with Edit."""
    ids = (preview.id,)
    edit = Button("Edit", "lookup.edit", ids)
    if isinstance(preview, Unreadable):
        return not_read(preview, edit)
    table = preview.lookup
    lines = [f"{counted(len(table.rows), 'row')} on a {_dice(table)}, {_use(table.use)}."]
    sections = {
        "⚠️ Look at these": _warnings(preview),
        "Not read, being above the first row": [safe(clip(line, _SHOWN_OF_A_ROW)) for line in preview.not_read],
        "Rows": [f"**{row.numbers}** {safe(_both_ends(row.text))}" for row in table.rows],
    }
    buttons = [Button("Save", "lookup.save", ids, Style.success), edit, Button("Discard", "lookup.discard", ids)]
    card = Card(safe(table.name), lines, sections, "Long rows are cut short only here.", Colour.WAITING)
    return Reply(card, [[_menu_of_uses(preview)], buttons], private=True)


async def _read(interaction: Interaction, id: int, text: str) -> Reply:
    """Read a text into the open table, and return its preview or why it was refused."""
    call = call_of(interaction)
    try:
        read = await read_text(interaction, read_table, text)
    except Refusal as refusal:
        return _preview(await gm_tables.keep_refused(call, id, text, refusal))
    return _preview(await gm_tables.offer(call, id, text, read))


@app_commands.guild_only()
class Lookups(commands.GroupCog, name="lookup", description="The GM's own tables"):
    @app_commands.command()
    @described(name="Any name. You then pick what it is quoted for: criticals, miscasts or disorders")
    async def add(self, interaction: Interaction, name: str, file: discord.Attachment | None = None) -> None:
        """GM: paste a table, to be quoted in results or rolled by name"""
        call = call_of(interaction)
        if file:
            text = await text_of(interaction, file)
            id = await gm_tables.start(call, name)
            await send(interaction, await _read(interaction, id, text))
        else:
            id = await gm_tables.start(call, name)
            hint = "01-10 Its text, as it is in a PDF or a spreadsheet"
            await ask_for_text(interaction, "Add a table", "Paste its rows", hint, "lookup.pasted", id)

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
        elif number != table.nearest(number):
            rolled = f"{number} is past the table's end, so it counts as {table.nearest(number)}."
            number = table.nearest(number)
        if row := table.row(number):
            text = f"**{row.numbers}** {safe(row.text)}"
        elif rolled:
            text = f"The table has no row for {number}."
        else:
            raise Refusal(f"{table.name} has no row for {number}.")
        await send(interaction, Reply(Card(f"📖 {safe(table.name)}", [text, rolled]), private=private))

    @app_commands.command()
    @described(name="Which table. Without it, all their names")
    @app_commands.autocomplete(name=_suggest)
    async def show(self, interaction: Interaction, name: str | None = None) -> None:
        """GM: read one of your tables, or list them"""
        if name is None:
            lines = [f"{bold(own)}: {_use(use)}" for own, use in (await gm_tables.uses(call_of(interaction))).items()]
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
    await send(interaction, await _read(interaction, id, await pasted_text(interaction)))


async def _rows_as_pasted(interaction: Interaction, id: int) -> LongText:
    return LongText("Its rows", "text", await gm_tables.pasted_text(call_of(interaction), id), MAX_BOXES)


@on("lookup.edit")
async def edit(interaction: Interaction, id: int) -> None:
    """Open the pasted text again."""
    rows = await _rows_as_pasted(interaction, id)
    await open_form(interaction, "Edit the table", "lookup.edited", (id,), rows.boxes())


@on("lookup.edited")
async def edited(interaction: Interaction, id: int) -> None:
    rows = await _rows_as_pasted(interaction, id)
    await redraw(interaction, await _read(interaction, id, rows.as_edited(interaction)))


@on("lookup.use")
async def choose_use(interaction: Interaction, id: int) -> None:
    use = "" if picked(interaction) == _BY_NAME else picked(interaction)
    await redraw(interaction, _preview(await gm_tables.choose_use(call_of(interaction), id, use)))


@on("lookup.save")
async def save(interaction: Interaction, id: int) -> None:
    table, undo = await gm_tables.save(call_of(interaction), id)
    card = Card(f"{safe(table.name)} is saved", [f"It is {_use(table.use)}. /lookup roll rolls on it."])
    await redraw(interaction, Reply(card, [undo_button("library.undo", undo)]))


@on("lookup.discard")
async def discard(interaction: Interaction, id: int) -> None:
    await gm_tables.discard(call_of(interaction), id)
    await redraw(interaction, say("Discarded", "Nothing was saved."))
