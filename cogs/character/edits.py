"""The answer to a change of a sheet: what changed, and Undo."""

from collections.abc import Sequence
from dataclasses import replace

from bot.game.characters import edits, undoing
from bot.game.characters.undoing import InTheWay
from bot.game.records import Edited, EditRecord
from bot.storage.actions import Action
from bot.ui import blows
from bot.ui.card import Card, Colour
from bot.ui.client import Interaction, call_of
from bot.ui.controls import Button, on
from bot.ui.differences import differences, xp_differences
from bot.ui.sender import Reply, redraw, send
from bot.ui.text import plain, safe
from rules.errors import Refusal, listed


def _changes(edit: Edited) -> list[str]:
    lines = differences(edit.before, edit.after)
    if edit.ledgers:
        lines += xp_differences(*edit.ledgers)
    return lines


def _card(title: str, edits: Sequence[Edited], nothing: str) -> Card:
    """A card of what changed on each sheet. `nothing` stands for a sheet on which no difference shows."""
    changes = {safe(edit.after.name): _changes(edit) or [nothing] for edit in edits}
    if len(changes) != 1:
        return Card(title, [], changes)
    # The title names the one sheet, so it needs no heading.
    (lines,) = changes.values()
    return Card(title, lines)


def edited(action: Action[EditRecord]) -> Reply:
    """The reply to an edit: what it changed on each sheet, or once it is undone what that changed."""
    record = action.record
    if record.undone:
        title = safe(listed(edit.after.name for edit in record.reversals))
        card = _card(f"↩️ Undone: {title}", record.reversals, "Nothing was left to change.")
        return Reply(replace(card, colour=Colour.VOID))
    title = safe(listed(edit.after.name for edit in record.edits))
    if not action.id:
        return Reply(Card(title, ["Nothing changed: the sheet said that already."], colour=Colour.VOID), private=True)
    dead = [edit for edit in record.edits if edit.after.dead and edit.after.fate]
    buttons = [Button("Undo", "edit.undo", (action.id,))]
    buttons += [blows.fate_button(edit.after.name, edit.character) for edit in dead]
    footer = f"{'Imported' if record.imported else 'Changed'} by {record.by}"
    card = _card(title, record.edits, "Only the order or the spelling.")
    return Reply(replace(card, footer=footer), [buttons])


def in_the_way(later: EditRecord) -> Refusal:
    """The refusal that names a later change."""
    changes = "; ".join(f"{edit.after.name}: {plain(', '.join(_changes(edit)))}" for edit in later.edits)
    if later.by:
        return Refusal(f"A later change by {later.by} is in the way. Undo that first: {changes}.")
    return Refusal(f"This cannot be undone, as the same part has changed again since: {changes}.")


@on("edit.undo")
async def undo(interaction: Interaction, id: int) -> None:
    try:
        action = await undoing.undo(call_of(interaction), id)
    except InTheWay as obstacle:
        raise in_the_way(obstacle.later) from None
    await redraw(interaction, edited(action))


@on("character.kit")
async def add_kit(interaction: Interaction, character: int) -> None:
    await send(interaction, edited(await edits.add_kit(call_of(interaction), character)))
