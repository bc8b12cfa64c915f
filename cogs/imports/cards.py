"""The replies of an import: its preview, its receipt and the public announcement."""

from collections.abc import Sequence

from bot.game.characters.sheets import Shown
from bot.game.importing.previews import ImportPreview
from bot.game.importing.saving import Saved
from bot.game.records import ImportRecord
from bot.ui.card import Card, Colour
from bot.ui.controls import Button, Style, undo_button
from bot.ui.sender import Reply
from bot.ui.text import bold, names, safe
from cogs.advance.cards import career_lists, scheme
from cogs.character.cards import sheet as sheet_reply
from cogs.imports import reading_card, several
from rules.book.careers import Career, plan
from rules.character.experience import balance, earned
from rules.errors import counted
from rules.settings import Settings


def _career_lines(careers: Sequence[Career], settings: Settings) -> list[str]:
    lines = []
    for career in careers:
        lines.append(f"{bold(career.name)} (basic)" if career.basic else bold(career.name))
        lines.append(", ".join(f"{stat} +{value}" for stat, value in career.scheme.items()))
        if len(careers) == 1:
            lines += scheme(plan(career, settings), {})
        lines += [f"{heading}: {listing}" for heading, (listing,) in career_lists(career).items() if listing]
        lines.append(f"Entries: {names(career.entries) or 'none'} · Exits: {names(career.exits) or 'none'}")
    return lines


def _careers_preview(preview: ImportPreview) -> Card:
    record = preview.action.record
    warnings = []
    if preview.replaces:
        warnings.append(f"⚠️ **Save replaces {names(preview.replaces)}.**")
    advice = "Anyone can enter a basic career for 200 XP; an advanced one, only through its entries or the GM."
    sections = {
        "Scheme": _career_lines(record.careers, preview.settings),
        "Basic or advanced?": [advice],
        "⚠️ Not read": [f"“{safe(piece)}”" for piece in record.unread],
    }
    title = f"Read {counted(len(record.careers), 'career')}"
    return Card(title, warnings, sections, reading_card.UNSAVED, Colour.WAITING)


def preview(preview: ImportPreview) -> Reply:
    """The private reply that shows what was read, with the buttons to save, mend or discard it."""
    record = preview.action.record
    ids = (preview.action.id,)
    if len(record.readings) > 1:
        return several.listing(preview)
    save = Button("Save", "import.save", ids, Style.success)
    if record.careers:
        card = _careers_preview(preview)
        buttons = [save, Button("Save as basic", "import.basic", ids)]
    else:
        card = reading_card.card(preview, 0)
        if record.readings[0].lacking:
            buttons = [Button("Edit", "import.fill", ids, Style.primary)]
        else:
            buttons = [save, Button("Edit", "import.fill", ids)]
    return Reply(card, [[*buttons, Button("Discard", "import.discard", ids)]], private=True)


def receipt(saved: Saved) -> Reply:
    """The reply that says who was saved, and who was not and why."""
    done = names(saved.record.names)
    rows = [undo_button("library.undo", saved.undo)]
    if not saved.skipped:
        return Reply(Card("Saved", [done]), rows)
    count = len(saved.record.names)
    skipped = [f"{bold(name)}: {safe(blocker.cause)}" for name, blocker in saved.skipped.items()]
    footer = "To add those later, import them again."
    return Reply(Card(f"Saved {count} of {count + len(skipped)}", [done], {"Not saved": skipped}, footer), rows)


def announced(record: ImportRecord, saved: list[Shown], *, is_update: bool) -> Reply:
    """The public reply that announces imported characters, with whatever XP they bring."""
    if len(saved) > 1:
        lines = [f"{bold(shown.character.name)} · {shown.xp} XP" for shown in saved]
        first = safe(saved[0].character.name)
        advice = f"{first} is the active one. /character use picks another, or hands one to a player."
        return Reply(Card(f"{safe(record.owner.name)} imports {len(saved)} characters", [advice, *lines]))
    news = "**Updated by an import.**" if is_update else "**Imported, and joins the party.**"
    if ledger := record.readings[0].ledger:
        news += f" Brings **{balance(ledger)} XP** to spend, of {earned(ledger)} earned."
    return sheet_reply(saved[0], news)
