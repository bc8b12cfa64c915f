"""The steps of an import: taking a paste or a file, and the buttons, boxes and menu of its preview."""

import discord

from bot.game.call import Person
from bot.game.importing import drafts, saving
from bot.game.importing.previews import ImportPreview
from bot.game.importing.unreadable import Unreadable
from bot.game.records import ImportRecord, Purpose, TextToEdit
from bot.ui.boxes import MAX_BOXES, MAX_TYPED, LongText, ask, open_form, typed_text
from bot.ui.client import Interaction, call_of
from bot.ui.controls import Button, Style, number_in, on, page_picked, picked
from bot.ui.sender import Reply, redraw, say, send, think
from bot.ui.worker import compute
from cogs.character.edits import edited
from cogs.imports import cards, several
from cogs.imports.pastes import ask_for_text, not_read, pasted_text, text_of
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


async def _offer(
    interaction: Interaction, draft: ImportRecord, id: int | None, paste: str, block: str = ""
) -> ImportPreview | Unreadable:
    """Read a paste, and any block filled in beside it, into a draft. What cannot be read is kept there too."""
    call = call_of(interaction)
    try:
        # One box takes milliseconds to read. More goes to the worker.
        if len(paste) <= MAX_TYPED:
            record = drafts.read(draft, paste, block)
        else:
            record = await compute(interaction, drafts.read, draft, paste, block)
    except Refusal as refusal:
        return await drafts.keep_refused(call, draft, id, refusal, paste, block)
    return await drafts.offer(call, record, id)


def _reply(result: ImportPreview | Unreadable, at: int | None = None) -> Reply:
    """The preview, of the reading at `at` if there are several; or the error, with Edit."""
    if isinstance(result, Unreadable):
        buttons = [Button("Edit", "import.mend", (result.id,), Style.primary)]
        if result.has_preview:
            buttons.append(Button("Back", "import.list", (result.id,)))
        return not_read(result, *buttons)
    if at is not None and len(result.action.record.readings) > 1:
        return several.one(result, at)
    return cards.preview(result)


async def show(interaction: Interaction, purpose: Purpose, text: str, player: Person | None = None) -> None:
    """Read a text into a new draft, and answer with its preview."""
    if len(text) > MAX_TYPED:
        await think(interaction)
    draft = ImportRecord(purpose, player or call_of(interaction).caller)
    await send(interaction, _reply(await _offer(interaction, draft, None, text)))


@on("import.pasted")
async def pasted(interaction: Interaction, id: int) -> None:
    """Read what the form was given, and answer with its preview."""
    draft = await drafts.draft(call_of(interaction), id)
    await send(interaction, _reply(await _offer(interaction, draft, id, await pasted_text(interaction))))


def _boxes(text: TextToEdit) -> tuple[LongText, LongText]:
    """The block and what is beneath it, which share a form's boxes."""
    if text.at is None:
        block = LongText("Fill this in, or mend your text below", "text", text.block, 2)
        return block, LongText("Your text", "beneath", text.beneath, MAX_BOXES - len(block.boxes()))
    block = LongText("As the bot read it", "text", text.block, MAX_BOXES - 1)
    return block, LongText("Not read: mend it, or move it up", "beneath", text.beneath, MAX_BOXES - len(block.boxes()))


async def _open(interaction: Interaction, text: TextToEdit, verb: str, *ids: int) -> None:
    block, beneath = _boxes(text)
    await open_form(interaction, "Edit", verb, ids, [*block.boxes(), *(beneath.boxes() if text.beneath else ())])


async def _take(interaction: Interaction, id: int, text: TextToEdit) -> None:
    """Read what the boxes of Edit now hold, and redraw the preview."""
    call = call_of(interaction)
    block, beneath = (part.as_edited(interaction) for part in _boxes(text))
    if text.at is None:
        result = await _offer(interaction, await drafts.draft(call, id), id, beneath, block)
    else:
        result = await drafts.edit(call, id, text.at, block, beneath)
    await redraw(interaction, _reply(result, text.at))


@on("import.fill")
async def edit_the_only_one(interaction: Interaction, id: int) -> None:
    await edit_one(interaction, id, 0)


@on("import.fill_one")
async def edit_one(interaction: Interaction, id: int, at: int) -> None:
    """Open a reading as plain text."""
    await _open(interaction, await drafts.text_to_edit(call_of(interaction), id, at), "import.edited", id, at)


@on("import.edited")
async def take_edits(interaction: Interaction, id: int, at: int) -> None:
    await _take(interaction, id, await drafts.text_to_edit(call_of(interaction), id, at))


@on("import.mend")
async def mend(interaction: Interaction, id: int) -> None:
    """Open a text that was refused."""
    await _open(interaction, await drafts.refused_text(call_of(interaction), id), "import.mended", id)


@on("import.mended")
async def take_mended(interaction: Interaction, id: int) -> None:
    await _take(interaction, id, await drafts.refused_text(call_of(interaction), id))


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
