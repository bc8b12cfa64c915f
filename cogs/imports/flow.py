"""The steps of an import: taking a paste or a file, and the buttons, boxes and menu of its preview."""

from functools import partial

import discord

from bot.game.call import Person
from bot.game.importing import drafts, saving
from bot.game.records import ImportRecord, Purpose
from bot.ui.boxes import MAX_TYPED, ask, typed_text
from bot.ui.client import Interaction, call_of
from bot.ui.controls import Button, Style, number_in, on, page_picked, picked
from bot.ui.sender import Reply, redraw, say, send, think
from cogs.character.edits import edited
from cogs.imports import cards, several
from cogs.imports.pastes import ask_for_text, not_read, pasted_text, read_text, text_of
from rules.errors import Refusal


async def begin(
    interaction: Interaction, purpose: Purpose, file: discord.Attachment | None, player: Person | None = None
) -> None:
    """Start an import: preview the file, or with no file open the form to paste into."""
    if file:
        return await show(interaction, purpose, await text_of(interaction, file), player)
    id = await drafts.start(call_of(interaction), purpose, player)
    label = "Paste the advance scheme" if purpose == "career" else "Paste a stat block, or a table of them"
    hint = "As it is, from a PDF, a wiki or a spreadsheet"
    return await ask_for_text(interaction, f"Import a {purpose}", label, hint, "import.pasted", id)


async def read_paste(
    interaction: Interaction, draft: ImportRecord, id: int | None, paste: str, block: str = ""
) -> Reply:
    """Read a paste, and any block filled in above it, into a draft. Returns the preview, or the error with Edit."""
    call = call_of(interaction)
    try:
        record = await read_text(interaction, partial(drafts.read, draft, block=block), paste)
    except Refusal as refusal:
        unreadable = await drafts.keep_refused(call, draft, id, refusal, paste, block)
        return not_read(unreadable, Button("Edit", "import.mend", (unreadable.id,), Style.primary))
    return cards.preview(await drafts.offer(call, record, id))


async def show(interaction: Interaction, purpose: Purpose, text: str, player: Person | None = None) -> None:
    """Read a text into a new draft, and answer with its preview."""
    if len(text) > MAX_TYPED:
        await think(interaction)
    draft = ImportRecord(purpose, player or call_of(interaction).caller)
    await send(interaction, await read_paste(interaction, draft, None, text))


@on("import.pasted")
async def pasted(interaction: Interaction, id: int) -> None:
    """Read what the form was given, and answer with its preview."""
    draft = await drafts.draft(call_of(interaction), id)
    await send(interaction, await read_paste(interaction, draft, id, await pasted_text(interaction)))


@on("import.pick")
async def pick(interaction: Interaction, id: int) -> None:
    """Show the reading that was picked from the menu, or turn the menu's page."""
    call = call_of(interaction)
    page = page_picked(interaction)
    if page is not None:
        return await redraw(interaction, several.listing(await drafts.look(call, id), page))
    at = number_in(picked(interaction))
    return await redraw(interaction, several.one(await drafts.look(call, id, at), at))


@on("import.list")
async def back_to_the_list(interaction: Interaction, id: int) -> None:
    preview = await drafts.look(call_of(interaction), id)
    await redraw(interaction, cards.preview(preview))


@on("import.fill_many")
async def ask_about_many(interaction: Interaction, id: int) -> None:
    """Open the Fill in box that takes a line for each reading."""
    preview = await drafts.look(call_of(interaction), id)
    label = "A line each, starting with whom it is about"
    if len(preview.in_trouble) == 1:
        (at,) = preview.in_trouble
        label = f"About #{at + 1}, unless a line names another"
    hint = "Goblin: W 8\n#3: name Orc Boss\n#4: leave out\nall: M 4"
    await ask(interaction, "Fill in", label, "import.filled_many", id, most=MAX_TYPED, hint=hint)


@on("import.filled_many")
async def filled_many(interaction: Interaction, id: int) -> None:
    """Take the answers for several readings, and redraw the list."""
    preview = await drafts.fill_many(call_of(interaction), id, typed_text(interaction))
    await redraw(interaction, cards.preview(preview))


@on("import.leave_out")
async def leave_out(interaction: Interaction, id: int, at: int) -> None:
    preview = await drafts.leave_out(call_of(interaction), id, at)
    await redraw(interaction, several.one(preview, at))


@on("import.put_back")
async def put_back(interaction: Interaction, id: int, at: int) -> None:
    preview = await drafts.leave_out(call_of(interaction), id, at, out=False)
    await redraw(interaction, several.one(preview, at))


async def _save(interaction: Interaction, id: int, basic: bool) -> None:
    saved = await saving.save_ready(call_of(interaction), id, basic=basic)
    replies = [cards.receipt(saved)]
    if saved.characters:
        replies.append(cards.announced(saved.record, saved.characters, is_update=saved.changes is not None))
    if saved.changes:
        replies.append(edited(saved.changes))
    await redraw(interaction, *replies)


@on("import.save")
async def save(interaction: Interaction, id: int) -> None:
    await _save(interaction, id, basic=False)


@on("import.basic")
async def save_as_basic(interaction: Interaction, id: int) -> None:
    await _save(interaction, id, basic=True)


@on("import.discard")
async def discard(interaction: Interaction, id: int) -> None:
    await drafts.discard(call_of(interaction), id)
    await redraw(interaction, say("Discarded", "Nothing was saved."))
