"""The preview of many: a line for each, and a menu that opens one in full."""

from dataclasses import replace

from bot.game.importing.blockers import name_of, numbered
from bot.game.importing.previews import ImportPreview
from bot.importer.sheet.reading import Reading
from bot.ui.card import Card, Colour, length
from bot.ui.controls import MAX_OPTIONS, Button, Menu, Option, Style
from bot.ui.sender import Reply
from bot.ui.text import bold, dotted, names, plain, safe
from cogs.imports import reading_card
from rules.book.profile import Stat
from rules.errors import counted
from rules.text.names import fold

_BLOCKED = "⛔"
_ASKED = "❓"
_DOUBTED = "⚠️"
_READY = "✅"
_LEFT_OUT = "➖"
# In the order of the list.
_MARKS = (_BLOCKED, _ASKED, _DOUBTED, _READY, _LEFT_OUT)
# More warnings than a phone's screen holds go into a file.
_MAX_WARNINGS = 600


def _numbers(reading: Reading, stats: tuple[Stat, ...] = tuple(Stat)) -> str:
    parts = []
    for stat in stats:
        if stat in reading.lacking:
            parts.append(f"{stat} ?")
        else:
            parts.append(f"{stat} {reading.sheet.profile[stat]}")
    return " ".join(parts)


def _state(preview: ImportPreview, at: int) -> tuple[str, str]:
    """A reading's mark, and a few plain words to follow its name."""
    record = preview.action.record
    reading = record.readings[at]
    if at in record.left_out:
        return _LEFT_OUT, "left out"
    if at in preview.blockers:
        return _BLOCKED, preview.blockers[at].cause
    questions = []
    if reading.assumed:
        questions.append(", ".join(f"{label} {reading.sheet.profile[Stat(label)]}" for label in reading.assumed) + "?")
    if at in preview.unsure_at:
        questions.append("which advances?")
    warnings = reading_card.warnings(reading)
    to_check = f"{len(warnings)} to check" if warnings else ""
    if questions:
        return _ASKED, dotted(*questions, to_check)
    if warnings:
        return _DOUBTED, to_check
    return _READY, _numbers(reading, (Stat.WS, Stat.T, Stat.W))


def _in_order(preview: ImportPreview) -> list[tuple[int, str, str]]:
    """Each one's place, mark and words. Those who need attention come first."""
    states = [(at, *_state(preview, at)) for at in range(len(preview.action.record.readings))]
    return sorted(states, key=lambda state: _MARKS.index(state[1]))


def _menu(preview: ImportPreview, page: int) -> Menu:
    readings = preview.action.record.readings
    options = [
        Option(numbered(readings[at], at), str(at), f"{mark} {_numbers(readings[at])}")
        for at, mark, _ in _in_order(preview)
    ]
    return Menu("Look at one in full", "import.pick", (preview.action.id,), options, page)


def _in_full(preview: ImportPreview) -> tuple[str, bytes]:
    """The name and the contents of a text file with every reading's card."""
    cards = [reading_card.card(preview, at) for at in range(len(preview.action.record.readings))]
    parts = []
    for card in cards:
        lines = [card.title, *card.lines]
        for heading, section in card.sections.items():
            if any(section):
                lines += [f"{heading}:", *section]
        parts.append("\n".join(filter(None, lines)))
    return "all-that-was-read.txt", (plain("\n\n\n".join(parts)) + "\n").encode()


def _advice(preview: ImportPreview, marks: set[str]) -> list[str]:
    """The lines under “Before you save”: what Save replaces, and what the marks in the list mean."""
    record = preview.action.record
    lines = []
    ready = [one.sheet.name for at, one in enumerate(record.readings) if at not in preview.blockers]
    old = set(map(fold, preview.replaces))
    if replaced := [name for name in ready if fold(name) in old]:
        lines.append(f"⚠️ **Save replaces {names(replaced)}.**")
    legend = {_BLOCKED: "cannot be saved yet", _ASKED: "is saved as proposed"}
    lines += [f"{mark} {meaning}" for mark, meaning in legend.items() if mark in marks]
    if marks & {_BLOCKED, _ASKED}:
        lines.append("**Fill in** answers for many at once. To **Edit** one, pick it from the menu.")
    return lines


def _warnings(preview: ImportPreview) -> list[str]:
    """Each warning after its reading's name, for all who are not left out."""
    record = preview.action.record
    lines = []
    for at, reading in enumerate(record.readings):
        if at not in record.left_out:
            name = bold(numbered(reading, at))
            lines += [f"{name}: {safe(warning)}" for warning in reading_card.warnings(reading)]
    return lines


def _fill_in_style(*, needed: bool) -> Style:
    return Style.primary if needed else Style.secondary


def _list_buttons(preview: ImportPreview) -> list[Button]:
    ids = (preview.action.id,)
    total = len(preview.action.record.readings)
    ready = total - len(preview.blockers)
    buttons = []
    if ready:
        label = "Save"
        if preview.blockers:
            label += f" ({ready} of {total})"
        buttons.append(Button(label, "import.save", ids, Style.success))
    buttons.append(Button("Fill in", "import.fill_many", ids, _fill_in_style(needed=bool(preview.in_trouble))))
    buttons.append(Button("Discard", "import.discard", ids))
    return buttons


def listing(preview: ImportPreview, page: int = 0) -> Reply:
    """The reply that lists every reading, with the menu at this page."""
    record = preview.action.record
    readings = record.readings
    states = _in_order(preview)
    lines = [f"{mark} #{at + 1} {bold(name_of(readings[at]))} · {safe(words)}" for at, mark, words in states]
    warnings = _warnings(preview)
    file = None
    if length("\n".join(warnings)) > _MAX_WARNINGS:
        file = _in_full(preview)
        warnings = [f"{counted(len(warnings), 'warning')}: pick one from the menu, or see all in the attached file."]
    # The buttons are under the list, so what concerns them is too.
    sections = {"Check this": warnings, "Before you save": _advice(preview, {mark for _, mark, _ in states})}
    card = Card(f"Read {counted(len(readings), record.purpose)}", lines, sections, reading_card.UNSAVED, Colour.WAITING)
    return Reply(card, [[_menu(preview, page)], _list_buttons(preview)], private=True, file=file)


def one(preview: ImportPreview, at: int) -> Reply:
    """The reply that shows one of many in full. It keeps the menu, so that the next is one tap away."""
    id = preview.action.id
    buttons = [Button("Edit", "import.fill_one", (id, at), _fill_in_style(needed=at in preview.in_trouble))]
    if at in preview.action.record.left_out:
        buttons.append(Button("Put back", "import.put_back", (id, at)))
    else:
        buttons.append(Button("Leave out", "import.leave_out", (id, at)))
    buttons.append(Button("Back", "import.list", (id,)))
    places = [place for place, _, _ in _in_order(preview)]
    page = places.index(at) // (MAX_OPTIONS - 1)
    card = replace(reading_card.card(preview, at), footer="Nothing is saved until you go Back and press Save.")
    return Reply(card, [[_menu(preview, page)], buttons], private=True)
