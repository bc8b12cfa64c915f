"""The answer to a change of a sheet: what changed, and Undo."""

from bot.game.characters import edits
from bot.game.records import EditRecord
from bot.storage.actions import Action
from bot.ui import blows
from bot.ui.card import Card, Colour
from bot.ui.client import Interaction, call_of
from bot.ui.controls import Button, on
from bot.ui.differences import differences
from bot.ui.sender import Reply, redraw, send
from bot.ui.text import safe
from rules.errors import listed


def edited(action: Action[EditRecord]) -> Reply:
    """The reply to an edit: what changed on each sheet, or what changed back if it was undone."""
    record = action.record
    title = safe(listed(edit.after.name for edit in record.edits))
    if not action.id:
        return Reply(Card(title, ["Nothing changed: the sheet said that already."], colour=Colour.VOID), private=True)
    changes = {}
    for edit in record.edits:
        before = edit.before
        after = edit.after
        if record.undone:
            before, after = after, before
        changes[safe(after.name)] = differences(before, after) or ["Only the order or the spelling."]
    lines: list[str] = []
    sections = {}
    if len(changes) > 1:
        sections = changes
    else:
        # The title names the one sheet, so it needs no heading.
        (lines,) = changes.values()
    if record.undone:
        return Reply(Card(f"↩️ Undone: {title}", lines, sections, colour=Colour.VOID))
    dead = [edit for edit in record.edits if edit.after.dead and edit.after.fate]
    buttons = [Button("Undo", "edit.undo", (action.id,))]
    buttons += [blows.fate_button(edit.after.name, edit.character) for edit in dead]
    return Reply(Card(title, lines, sections, f"Changed by {record.by}"), [buttons])


@on("edit.undo")
async def undo(interaction: Interaction, id: int) -> None:
    await redraw(interaction, edited(await edits.undo(call_of(interaction), id)))


@on("character.kit")
async def add_kit(interaction: Interaction, character: int) -> None:
    await send(interaction, edited(await edits.add_kit(call_of(interaction), character)))
