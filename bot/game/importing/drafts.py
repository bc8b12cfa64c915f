"""An import while it waits for Save: reading a text into a draft, and changing the draft."""

from dataclasses import replace

from bot.game import access
from bot.game.call import Call, Person, Scene
from bot.game.characters.creation import owner_for
from bot.game.importing import fill_in
from bot.game.importing.exports import read_characters
from bot.game.importing.previews import ImportPreview, preview_of
from bot.game.importing.unreadable import Unreadable
from bot.game.records import Editing, ImportRecord, Purpose
from bot.importer.edited_block import filled_in, split_headed, with_edits
from bot.importer.plain_block import BLANK, BLANK_SCHEME, BlockText, plain_block, text_to_edit
from bot.importer.sheet.reading import Reading
from bot.importer.sheet.schemes import not_in_schemes, read_schemes
from bot.storage import actions
from bot.storage.actions import Action
from rules.errors import Refusal, shorten


def _read_paste(draft: ImportRecord, text: str) -> ImportRecord:
    if draft.purpose == "career":
        return replace(draft, careers=tuple(read_schemes(text)), unread=tuple(not_in_schemes(text)), refused=None)
    return replace(draft, readings=tuple(read_characters(text, of_foes=draft.purpose == "foe")), refused=None)


def _blank(purpose: Purpose) -> str:
    """A stat block or a scheme with nothing in it."""
    if purpose == "career":
        return BLANK_SCHEME
    return plain_block(BLANK, of_a_foe=purpose == "foe")


def read(draft: ImportRecord, paste: str, block: str = "") -> ImportRecord:
    """The draft with what a paste holds, or with the `block` that was filled in above a refused one.

    It is pure, so that a large file can be read in the worker process.
    """
    if block.split() in ([], _blank(draft.purpose).split()):
        return _read_paste(draft, paste)
    if draft.purpose == "career":
        lists, others = split_headed(paste)
        record = _read_paste(draft, f"{block}\n{lists}")
        return replace(record, unread=(*record.unread, *filter(None, [shorten(others)])))
    return replace(draft, readings=(filled_in(BlockText(block, paste)),), refused=None)


def _to_store(record: ImportRecord) -> ImportRecord:
    """The record without the notes that only put its doubts into words, since words are not stored."""
    readings = []
    for reading in record.readings:
        if reading.doubts:
            reading = replace(reading, notes=())
        readings.append(reading)
    return replace(record, readings=tuple(readings))


async def permit(scene: Scene, purpose: Purpose, player: Person | None) -> None:
    """Refuse a caller who may not import this kind of thing, or not for this player."""
    if purpose != "character":
        await access.act_as_gm(scene, f"import a {purpose}")
    await owner_for(scene, player)


async def start(call: Call, purpose: Purpose, player: Person | None) -> int:
    """Open an empty import for a pasted text to go into, and return its id."""
    async with call.write() as scene:
        if access.has_gm(scene):
            await permit(scene, purpose, player)
        return (await scene.begin(ImportRecord(purpose, player or call.caller))).id


async def load_draft(scene: Scene, id: int) -> Action[ImportRecord]:
    action = await actions.load(scene.db, scene.place, id, ImportRecord)
    if action is None:
        raise Refusal("That import has been saved or discarded already. Start a new one.")
    access.require_author(scene, action)
    return action


async def draft(call: Call, id: int) -> ImportRecord:
    """The caller's unsaved import with this id."""
    async with call.read() as scene:
        return (await load_draft(scene, id)).record


async def offer(call: Call, record: ImportRecord, id: int | None = None) -> ImportPreview:
    """Keep what was read, as a new draft or in the one that `start` opened."""
    async with call.write() as scene:
        await permit(scene, record.purpose, record.owner)
        if id is None:
            action = await scene.begin(_to_store(record))
        else:
            action = await scene.amend(await load_draft(scene, id), _to_store(record))
        return await preview_of(scene, action)


async def keep_refused(
    call: Call, record: ImportRecord, id: int | None, refusal: Refusal, paste: str, block: str = ""
) -> Unreadable:
    """Keep a paste that could not be read, beside a block to fill in, as a new draft or in an open one."""
    record = replace(record, refused=BlockText(block or _blank(record.purpose), paste))
    async with call.write() as scene:
        if access.has_gm(scene):
            await permit(scene, record.purpose, record.owner)
        if id is None:
            id = (await scene.begin(record)).id
        else:
            await scene.amend(await load_draft(scene, id), record)
        return Unreadable(id, str(refusal))


async def look(call: Call, id: int, at: int | None = None) -> ImportPreview:
    """The preview of a draft as it stands. With `at`, it must have a reading in that place."""
    async with call.read() as scene:
        action = await load_draft(scene, id)
        _require_reading(action.record, at or 0)
        return await preview_of(scene, action)


def _require_reading(record: ImportRecord, at: int) -> None:
    if not record.readings:
        raise Refusal("There is nothing to edit.")
    if at >= len(record.readings):
        raise Refusal(f"That import has no #{at + 1}.")


async def _amend(scene: Scene, action: Action[ImportRecord], record: ImportRecord) -> ImportPreview:
    return await preview_of(scene, await scene.amend(action, _to_store(record)))


async def _editing(scene: Scene, action: Action[ImportRecord], at: int) -> tuple[Editing, Reading]:
    """The edit of a reading that is under way, or else a new one; and that reading as the preview shows it."""
    record = action.record
    _require_reading(record, at)
    shown = (await preview_of(scene, action)).action.record.readings[at]
    if record.editing and record.editing.at == at:
        return record.editing, shown
    return Editing(at, text_to_edit(shown, of_a_foe=record.purpose == "foe")), shown


async def open_edit(call: Call, id: int, at: int) -> BlockText:
    """A reading as plain text. It is kept, as the sheet under it may change before the edited text comes back."""
    async with call.write() as scene:
        action = await load_draft(scene, id)
        editing, _ = await _editing(scene, replace(action, record=replace(action.record, editing=None)), at)
        await scene.amend(action, replace(action.record, editing=editing))
        return editing.opened


async def text_in_edit(call: Call, id: int, at: int) -> BlockText:
    """What the boxes of a reading's Edit were last given: its plain text, or an edit of it that was refused."""
    async with call.read() as scene:
        editing, _ = await _editing(scene, await load_draft(scene, id), at)
        return editing.refused or editing.opened


async def refused_paste(call: Call, id: int) -> BlockText:
    refused = (await draft(call, id)).refused
    if refused is None:
        raise Refusal("That text has been read since. Its preview has Edit.")
    return refused


async def edit(call: Call, id: int, at: int, edited: BlockText) -> ImportPreview | Unreadable:
    """Take a reading's edited text. One that cannot be read changes nothing, and is kept for Edit to bring back."""
    async with call.write() as scene:
        action = await load_draft(scene, id)
        record = action.record
        editing, shown = await _editing(scene, action, at)
        readings = list(record.readings)
        try:
            readings[at] = with_edits(readings[at], shown, editing.opened, edited)
        except Refusal as refusal:
            await scene.amend(action, replace(record, editing=replace(editing, refused=edited)))
            return Unreadable(id, str(refusal))
        return await _amend(scene, action, replace(record, readings=tuple(readings), editing=None))


async def fill_many(call: Call, id: int, text: str) -> ImportPreview:
    """Take answers to Fill in for several readings. Each line says whom it is about."""
    async with call.write() as scene:
        action = await load_draft(scene, id)
        _require_reading(action.record, 0)
        before = await preview_of(scene, action)
        only = None
        if len(before.in_trouble) == 1:
            only = before.in_trouble[0]
        record, faults = fill_in.with_answers(action.record, before.action.record.readings, text, only)
        call.outbox.notes += faults
        return await _amend(scene, action, record)


async def leave_out(call: Call, id: int, at: int, *, out: bool = True) -> ImportPreview:
    """Mark a reading for Save to skip, or with `out` false put it back."""
    async with call.write() as scene:
        action = await load_draft(scene, id)
        _require_reading(action.record, at)
        return await _amend(scene, action, fill_in.with_left_out(action.record, at, out))


async def discard(call: Call, id: int) -> None:
    """Delete a draft without saving anything."""
    async with call.write() as scene:
        await actions.remove(scene.db, (await load_draft(scene, id)).id)
