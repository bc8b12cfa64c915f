"""A reading as a plain stat block, for its user to edit."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from bot.importer.doubts import DoubtKind
from bot.importer.sheet.reading import NAME, Reading
from rules.book.armour import describe_armour, points_of
from rules.book.profile import FATE, INSANITY, MAIN, SECONDARY, Stat
from rules.book.skills import with_mastery
from rules.book.weapons import Kind, Weapon, read_weapon
from rules.character.editing import new_sheet
from rules.character.sheet import Sheet
from rules.text.money import describe_money

# A long list takes several lines, so that a box can end between them.
_LONGEST_LINE = 1000
# The doubts that are about text which is not on the sheet, each with the heading that its text would be read under.
_LEFT_OUT = {
    DoubtKind.NOT_READ: "",
    DoubtKind.BAD_VALUE: "",
    DoubtKind.BAD_ENTRY: "",
    DoubtKind.BAD_ARMOUR_POINTS: "Armour points",
    DoubtKind.BAD_ADVANCES: "Advances",
    DoubtKind.UNKNOWN_ARMOUR: "Armour",
    DoubtKind.UNLISTED_PIECES: "Armour",
    DoubtKind.LONG_NAME: "Name",
}

BLANK = Reading(new_sheet("?", dict.fromkeys((*MAIN, Stat.W), 1)), lacking=(NAME, *map(str, MAIN), str(Stat.W)))
BLANK_SCHEME = """Name:
WS -, BS -, S -, T -, Ag -, Int -, WP -, Fel -
A -, W -, M -, Mag -
Skills:
Talents:
Trappings:
Career Entries:
Career Exits:"""


@dataclass(frozen=True, slots=True)
class BlockText:
    """What the boxes of Edit hold: a plain block, and beneath it the user's own text that was not read."""

    block: str
    beneath: str = ""


def _list_lines(heading: str, entries: Iterable[str]) -> Iterator[str]:
    line: list[str] = []
    for entry in entries:
        if sum(map(len, line)) > _LONGEST_LINE:
            yield f"{heading}: {', '.join(line)}"
            line = []
        line.append(entry)
    yield f"{heading}: {', '.join(line)}".rstrip()


def _weapon(weapon: Weapon) -> str:
    """A weapon's name, with its numbers unless the name alone gives them."""
    if weapon.kind is Kind.UNKNOWN or read_weapon(weapon.name) == weapon:
        return weapon.name
    details = weapon.numbers
    if weapon.kind is Kind.MISSILE:
        details += ", missile"
    if weapon.name.endswith(")"):
        return f"{weapon.name[:-1]}, {details})"
    return f"{weapon.name} ({details})"


def values_of(sheet: Sheet) -> dict[str, int]:
    """A sheet's characteristics, Fate and Insanity, by label."""
    return {**{str(stat): sheet.profile[stat] for stat in Stat}, FATE: sheet.fate, INSANITY: sheet.insanity}


def _profile_lines(reading: Reading) -> Iterator[str]:
    sheet = reading.sheet
    values = values_of(sheet)
    for labels in (MAIN, SECONDARY, (FATE, INSANITY)):
        yield ", ".join(f"{label} {'?' if label in reading.lacking else values[label]}" for label in labels)
    if Stat.W not in reading.lacking and sheet.wounds < sheet.profile[Stat.W]:
        yield f"Wounds left: {sheet.wounds}"
    if FATE not in reading.lacking and sheet.fortune < sheet.max_fortune:
        yield f"Fortune: {sheet.fortune}"


def plain_block(reading: Reading, *, of_a_foe: bool = False) -> str:
    """All that was read of a character, in a form that reads back. A value that is lacking is a question mark."""
    sheet = reading.sheet
    points = describe_armour(sheet.armour) if sheet.armour != points_of(sheet.worn) else ""
    lists: dict[str, list[str]] = {
        "Advances": [f"{stat} {value}" for stat, value in sheet.advances.items()],
        "Skills": [with_mastery(name, mastery) for name, mastery in sheet.skills.items()],
        "Talents": list(sheet.talents),
        "Weapons": list(map(_weapon, sheet.weapons)),
        "Armour": list(sheet.worn),
        "Armour points": [points],
        "Trappings": [f"{name} ×{count}" if count > 1 else name for name, count in sheet.trappings.items()],
        "Money": [describe_money(sheet.pennies)] if sheet.pennies else [],
        "Traits": list(reading.traits),
        "Notes": [sheet.notes],
    }
    hidden_if_empty = ("Armour points", "Advances" if of_a_foe else "Traits")
    lines = [
        *_list_lines("Name", [] if NAME in reading.lacking else [sheet.name]),
        *_list_lines("Race", [sheet.race]),
        *_list_lines("Career", sheet.careers[-1:]),
        *(_list_lines("Previous careers", sheet.careers[:-1]) if sheet.careers[:-1] else ()),
        *_profile_lines(reading),
    ]
    for heading, entries in lists.items():
        if any(entries) or heading not in hidden_if_empty:
            lines += _list_lines(heading, entries)
    return "\n".join(lines)


def not_read(reading: Reading) -> str:
    """The user's own text that is not on the sheet, a line for each piece."""
    lines = []
    for doubt in reading.doubts:
        for excerpt in doubt.excerpts if doubt.kind in _LEFT_OUT else ():
            heading = _LEFT_OUT[doubt.kind]
            if doubt.kind in (DoubtKind.BAD_ENTRY, DoubtKind.BAD_VALUE):
                heading = excerpt.under[:1].upper() + excerpt.under[1:]
            lines.append(": ".join(filter(None, (heading, excerpt.text, excerpt.rest))))
    return "\n".join(dict.fromkeys(lines))


def text_to_edit(reading: Reading, *, of_a_foe: bool = False) -> BlockText:
    return BlockText(plain_block(reading, of_a_foe=of_a_foe), not_read(reading))
