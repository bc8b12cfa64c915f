"""The steps of an import: taking a paste or a file, and the buttons, boxes and menu of its preview."""

import math

import discord

from bot.game.call import Person
from bot.game.importing import drafts
from bot.game.importing.blockers import numbered
from bot.game.importing.drafts import MAX_UPLOAD
from bot.game.records import ImportRecord, Purpose
from bot.importer.sheet.reading import Reading
from bot.ui.answer import UNDELIVERED
from bot.ui.client import Interaction, call_of
from bot.ui.controls import ask, number_in, on, page_picked, picked, typed_text
from bot.ui.sender import redraw, say, send, think
from bot.ui.worker import compute
from cogs.character.edits import edited
from cogs.imports import cards, several
from rules.errors import Refusal, quote

# The most that Discord's box takes. Reading that much takes milliseconds; more goes to the worker.
MAX_PASTE = 4000


async def text_of(interaction: Interaction, file: discord.Attachment) -> str:
    """An upload's text. The answer that follows is private."""
    if file.size > MAX_UPLOAD:
        raise Refusal(f"An upload can have {MAX_UPLOAD // 1024} KiB, and that has {math.ceil(file.size / 1024)}.")
    await think(interaction)
    try:
        contents = await file.read()
    except UNDELIVERED:
        raise Refusal(
            f"Discord did not hand over {quote(file.filename)}. Upload it again, or paste its text."
        ) from None
    return drafts.decode(contents)


async def begin(
    interaction: Interaction, purpose: Purpose, file: discord.Attachment | None, player: Person | None = None
) -> None:
    """Start an import: preview the file, or with no file open the box to paste into."""
    call = call_of(interaction)
    if file is None:
        id = await drafts.start(call, purpose, player)
        label = "Paste a stat block, or a table of them"
        if purpose == "career":
            label = "Paste the advance scheme"
        hint = "As it is, from a PDF, a wiki or a spreadsheet"
        return await ask(interaction, f"Import a {purpose}", label, "import.pasted", id, most=MAX_PASTE, hint=hint)
    return await show(interaction, purpose, await text_of(interaction, file), player)


async def show(interaction: Interaction, purpose: Purpose, text: str, player: Person | None = None) -> None:
    """Read a text into a new draft, and answer with its preview."""
    call = call_of(interaction)
    draft = ImportRecord(purpose, player or call.caller)
    if len(text) <= MAX_PASTE:
        record = drafts.read(draft, text)
    else:
        await think(interaction)
        record = await compute(interaction, drafts.read, draft, text)
    await send(interaction, cards.preview(await drafts.offer(call, record)))


@on("import.pasted")
async def pasted(interaction: Interaction, id: int) -> None:
    """Read what was pasted into the box, and answer with its preview."""
    call = call_of(interaction)
    text = typed_text(interaction)
    record = drafts.read(await drafts.draft(call, id), text)
    await send(interaction, cards.preview(await drafts.offer(call, record, id)))


async def _ask_about(interaction: Interaction, title: str, reading: Reading, verb: str, *ids: int) -> None:
    wanted = ", ".join(reading.lacking or reading.assumed) or "anything that was misread"
    await ask(interaction, title, f"Give {wanted}", verb, *ids, most=300, hint="Such as: W 12, Fel 30, name Hans")


@on("import.fill")
async def ask_for_the_rest(interaction: Interaction, id: int) -> None:
    """Open the Fill in box of an import that has one reading."""
    record = await drafts.draft(call_of(interaction), id)
    if not record.readings:
        raise Refusal("There is nothing to fill in.")
    reading = record.readings[drafts.to_fill(record)]
    await _ask_about(interaction, reading.sheet.name, reading, "import.filled", id)


@on("import.filled")
async def filled(interaction: Interaction, id: int) -> None:
    """Take the answer from that box, and redraw the preview."""
    preview = await drafts.fill(call_of(interaction), id, typed_text(interaction))
    await redraw(interaction, cards.preview(preview))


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


@on("import.fill_one")
async def ask_about_one(interaction: Interaction, id: int, at: int) -> None:
    """Open the Fill in box for one reading of several."""
    preview = await drafts.look(call_of(interaction), id, at)
    reading = preview.action.record.readings[at]
    await _ask_about(interaction, numbered(reading, at), reading, "import.filled_one", id, at)


@on("import.filled_one")
async def filled_one(interaction: Interaction, id: int, at: int) -> None:
    """Take the answer for one reading of several, and redraw its card."""
    preview = await drafts.fill(call_of(interaction), id, typed_text(interaction), at)
    await redraw(interaction, several.one(preview, at))


@on("import.fill_many")
async def ask_about_many(interaction: Interaction, id: int) -> None:
    """Open the Fill in box that takes a line for each reading."""
    preview = await drafts.look(call_of(interaction), id)
    label = "A line each, starting with whom it is about"
    if len(preview.in_trouble) == 1:
        (at,) = preview.in_trouble
        label = f"About #{at + 1}, unless a line names another"
    hint = "Goblin: W 8\n#3: name Orc Boss\n#4: leave out\nall: M 4"
    await ask(interaction, "Fill in", label, "import.filled_many", id, most=MAX_PASTE, hint=hint)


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
    saved = await drafts.save_ready(call_of(interaction), id, basic=basic)
    replies = [cards.receipt(saved)]
    if saved.characters:
        replies.append(cards.announced(saved.record, saved.characters))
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
