"""One reading in full: what was read, what was not understood, and what Save would do."""

from bot.game.importing.blockers import numbered
from bot.game.importing.namesakes import Namesake
from bot.game.importing.previews import ImportPreview
from bot.game.records import Purpose
from bot.importer.doubts import word_doubts
from bot.importer.sheet.reading import Reading
from bot.ui import sheets
from bot.ui.card import Card, Colour
from bot.ui.differences import differences, xp_differences
from bot.ui.text import dotted, names, safe
from rules.book.profile import Stat
from rules.character.experience import balance
from rules.errors import listed
from rules.text.names import fold

UNSAVED = "Nothing is saved until you press Save."
_ADVANCES = "Advances owned"


def warnings(reading: Reading) -> tuple[str, ...]:
    """A reading's doubts as sentences."""
    # A draft that an older release stored has notes, and no doubts.
    return word_doubts(reading.doubts) or reading.notes


def _to_check(reading: Reading) -> list[str]:
    lines = []
    if reading.lacking:
        lines.append(f"❓ **Missing or unreadable: {listed(reading.lacking)}.** Press **Edit**.")
    if reading.assumed:
        absent = listed(reading.assumed, "or")
        usual = listed(f"{label} {reading.sheet.profile[Stat(label)]}" for label in reading.assumed)
        lines.append(f"❓ The text has no {absent}. Is it the usual {usual}? If not, press **Edit**.")
    return lines + [f"⚠️ {safe(note)}" for note in warnings(reading)]


def _headline(reading: Reading, purpose: Purpose) -> str:
    sheet = reading.sheet
    parts = [sheets.origin(sheet)]
    if Stat.W not in reading.lacking and sheet.wounds < sheet.profile[Stat.W]:
        wounds = f"Wounds {sheets.wounds(sheet)}"
        if purpose == "foe":
            wounds += " (a foe is saved unhurt)"
        parts.append(wounds)
    if sheet.fate:
        parts.append(f"Fate {sheet.fate}")
    if sheet.fortune < sheet.max_fortune:
        parts.append(f"Fortune {sheet.fortune}")
    if sheet.insanity:
        parts.append(f"Insanity {sheet.insanity}")
    if reading.ledger is not None:
        parts.append(f"XP {balance(reading.ledger)}")
    return dotted(*parts, names(reading.traits))


def _on_save(preview: ImportPreview, at: int) -> str:
    """A line on what Save would do, if it would skip this reading or replace something with it."""
    record = preview.action.record
    reading = record.readings[at]
    if at in record.left_out:
        return "➖ **Left out.** Save skips this one."
    # What is lacking has a line of its own, under Check this.
    if at in preview.blockers and not reading.lacking:
        return f"⛔ {safe(preview.blockers[at].advice)}"
    if reading.sheet.name in preview.replaces:
        return f"⚠️ **Save replaces {safe(reading.sheet.name)}.**"
    return ""


def _changes(old: Namesake, new: Reading, *, unsure: bool) -> list[str]:
    """What Save would change on a sheet. With `unsure`, its advances are only proposed."""
    changes = differences(old.sheet, new.sheet)
    if new.ledger is not None:
        changes += xp_differences(old.ledger, new.ledger)
    if not unsure:
        return changes or ["Nothing."]
    # Proposed advances are listed once, in the question about them.
    others = [line for line in changes if not line.startswith(_ADVANCES)]
    return others or ["Nothing else."]


def card(preview: ImportPreview, at: int) -> Card:
    """The card that shows one reading in full."""
    record = preview.action.record
    reading = record.readings[at]
    sheet = reading.sheet
    name = safe(sheet.name)
    unsure = at in preview.unsure_at
    sections = {}
    lists = sheets.lists(sheet)
    if old := preview.olds.get(fold(sheet.name)):
        sections[f"What changes for {name}"] = _changes(old, reading, unsure=unsure)
        if kept := preview.left_to_the_gm.get(at):
            sections["Left as it is"] = [f"Only the GM's import changes {listed(kept)}."]
        if kept := preview.kept_from_play.get(at):
            sections["Kept from play"] = [f"{names(kept)}. /character edit and /purse change those."]
    if unsure:
        del lists[_ADVANCES]
        sections[f"❓ Which advances does {name} own?"] = [
            f"The text does not say, so Save takes it to be: {sheets.advances(sheet) or 'none'}.",
            "To say otherwise, press **Edit** and change the line to such as `Advances: WS 10, W 2`.",
        ]
    lines = [
        _on_save(preview, at),
        _headline(reading, record.purpose),
        *sheets.profile(sheet, preview.settings, reading.lacking),
    ]
    title = f"Read: {name}"
    if len(record.readings) > 1:
        title = safe(numbered(reading, at))
    return Card(title, lines, {**sections, **lists, "Check this": _to_check(reading)}, UNSAVED, Colour.WAITING)
