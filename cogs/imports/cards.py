"""What was read, and what was not understood."""

from collections.abc import Sequence

from bot.game.characters.imports import Preview
from bot.game.characters.sheets import Shown
from bot.game.records import ImportRecord
from cogs.advance.cards import career_lists, scheme
from cogs.character.cards import sheet as sheet_reply
from cogs.kit import sheets
from cogs.kit.card import Card, Colour
from cogs.kit.controls import Button, Style
from cogs.kit.differences import differences
from cogs.kit.sender import Reply
from cogs.kit.text import bold, dotted, names, safe
from rules.careers import Career, plan
from rules.errors import counted, listed
from rules.experience import balance
from rules.names import fold
from rules.profile import Stat
from rules.settings import Settings
from rules.statblock.doubts import word_doubts
from rules.statblock.reading import Reading


def _to_check(reading: Reading) -> list[str]:
    lines = []
    if reading.lacking:
        lines.append(f"❓ **Missing or unreadable: {listed(reading.lacking)}.** Press **Fill in**.")
    if reading.assumed:
        absent = listed(reading.assumed, "or")
        usual = listed(f"{label} {reading.sheet.profile[Stat(label)]}" for label in reading.assumed)
        lines.append(f"❓ The text has no {absent}. Is it the usual {usual}? If not, press **Fill in**.")
    # A draft that an older release stored has notes, and no doubts.
    notes = word_doubts(reading.doubts) or reading.notes
    return lines + [f"⚠️ {safe(note)}" for note in notes]


def _headline(reading: Reading) -> str:
    sheet = reading.sheet
    parts = [sheets.origin(sheet)]
    if sheet.fate:
        parts.append(f"Fate {sheet.fate}")
    if sheet.insanity:
        parts.append(f"Insanity {sheet.insanity}")
    if reading.ledger is not None:
        parts.append(f"XP {balance(reading.ledger)}")
    return dotted(*parts, names(reading.traits))


def _brief(reading: Reading) -> list[str]:
    sheet = reading.sheet
    values = []
    for stat, value in sheet.profile.items():
        if stat in reading.lacking:
            values.append(f"{stat} ?")
        else:
            values.append(f"{stat} {value}")
    lists = (f"{heading}: {'; '.join(lines)}" for heading, lines in sheets.lists(sheet).items() if any(lines))
    return [f"{bold(sheet.name)} {_headline(reading)}".strip(), " ".join(values), *lists, *_to_check(reading)]


def _careers_card(careers: Sequence[Career], settings: Settings) -> Card:
    lines = []
    for career in careers:
        lines.append(bold(career.name))
        lines.append(", ".join(f"{stat} +{value}" for stat, value in career.scheme.items()))
        if len(careers) == 1:
            lines += scheme(plan(career, settings), {})
        lines += [f"{heading}: {listing}" for heading, (listing,) in career_lists(career).items() if listing]
        lines.append(f"Entries: {names(career.entries) or 'none'} · Exits: {names(career.exits) or 'none'}")
    advice = "Anyone can enter a basic career for 200 XP; an advanced one, only through its entries or the GM."
    return Card(f"Read {counted(len(careers), 'career')}", [], {"Scheme": lines, "Basic or advanced?": [advice]})


def _card(preview: Preview) -> Card:
    record = preview.action.record
    if record.careers:
        return _careers_card(record.careers, preview.settings)
    if len(record.readings) > 1:
        lines = [line for reading in record.readings for line in _brief(reading)]
        return Card(f"Read {counted(len(record.readings), record.purpose)}", [], {"Profiles": lines})
    (reading,) = record.readings
    sheet = reading.sheet
    lines = [_headline(reading), *sheets.profile(sheet, preview.settings, reading.lacking)]
    return Card(f"Read: {safe(sheet.name)}", lines, {**sheets.lists(sheet), "Check this": _to_check(reading)})


def _consequences(preview: Preview) -> dict[str, list[str]]:
    """What Save would do to the sheets that exist, and what it would assume of anyone's advances."""
    sections = {}
    for reading in preview.action.record.readings:
        sheet, name = reading.sheet, safe(reading.sheet.name)
        if old := preview.olds.get(fold(sheet.name)):
            sections[f"What changes for {name}"] = differences(old, sheet) or ["Nothing."]
        if fold(sheet.name) in preview.unsure_of_advances:
            assumed = sheets.advances(sheet) or "none"
            sections[f"❓ Which advances does {name} own?"] = [
                f"The text does not say, so Save takes it to be: {assumed}.",
                "To say otherwise, press **Fill in** and write such as `advances WS 10, W 2`.",
            ]
    return sections


def preview(preview: Preview) -> Reply:
    """The private reply that shows what was read, with the buttons to save, mend or discard it."""
    record, ids, card = preview.action.record, (preview.action.id,), _card(preview)
    lines = list(card.lines)
    if preview.replaces:
        lines.insert(0, f"⚠️ **Save replaces {names(preview.replaces)}.**")
    save = Button("Save", "import.save", ids, Style.success)
    if record.careers:
        buttons = [save, Button("Save as basic", "import.basic", ids)]
    elif any(reading.lacking for reading in record.readings):
        buttons = [Button("Fill in", "import.fill", ids, Style.primary)]
    else:
        buttons = [save, Button("Fill in", "import.fill", ids, Style.secondary)]
    card = Card(
        card.title,
        lines,
        {**_consequences(preview), **card.sections},
        "Nothing is saved until you press Save.",
        Colour.WAITING,
    )
    return Reply(card, [[*buttons, Button("Discard", "import.discard", ids)]], private=True)


def announced(record: ImportRecord, saved: list[Shown]) -> Reply:
    """Characters arrive in public, with whatever XP they bring."""
    if len(saved) > 1:
        lines = [f"{bold(shown.character.name)} · {shown.xp} XP" for shown in saved]
        first = safe(saved[0].character.name)
        advice = f"{first} is the active one. /character use picks another, or hands one to a player."
        return Reply(Card(f"{safe(record.owner.name)} imports {len(saved)} characters", [advice, *lines]))
    news = "**Imported, and joins the party.**"
    if ledger := record.readings[0].ledger:
        earned = sum(entry.amount for entry in ledger if not entry.purchase)
        news += f" Brings **{balance(ledger)} XP** to spend, of {earned} earned."
    return sheet_reply(saved[0], news)
