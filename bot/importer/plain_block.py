"""A reading as a plain stat block to edit, and taking the edited text back."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.importer.blocks import read_blocks
from bot.importer.doubts import Doubt, DoubtKind
from bot.importer.sheet.reading import ADVANCES, NAME, Reading
from bot.importer.sheet.sheets import name_doubts, readings_of
from bot.importer.words import CARRIED, FORTUNE, LEFT, HeadedText
from rules.book.armour import Location, describe_armour, points_of
from rules.book.profile import FATE, INSANITY, MAIN, SECONDARY, Stat
from rules.book.typed_armour import with_extra
from rules.book.weapons import Kind, Weapon, read_weapon
from rules.character.editing import new_sheet, with_values
from rules.character.sheet import Sheet, within_limits
from rules.errors import Refusal
from rules.text.money import describe_money
from rules.text.names import tidy

# A long list takes several lines, so that a box can end between them.
_LONGEST_LINE = 1000
_HEADING = re.compile(
    r"(?i)\s*(name|race|career|previous careers|advances|skills|talents|weapons|armour|armour points|trappings|money"
    r"|traits|notes)\s*:(.*)"
)
_NO_VALUE = re.compile(r"\b\w+ \?(?:,|$)")
# The parts of a sheet that an edit takes whole, each with the name that `Reading.stated` has for it.
_PARTS = {
    "race": "race",
    "careers": "careers",
    "advances": ADVANCES,
    "skills": "skills",
    "talents": "talents",
    "weapons": "weapons",
    "trappings": "trappings",
    "pennies": "money",
    "notes": "notes",
    "wounds": LEFT,
    "fortune": FORTUNE,
}
# The doubts that are about text which is not on the sheet.
_LEFT_OUT = (
    DoubtKind.NOT_READ,
    DoubtKind.BAD_VALUE,
    DoubtKind.BAD_ENTRY,
    DoubtKind.BAD_ARMOUR_POINTS,
    DoubtKind.BAD_ADVANCES,
    DoubtKind.UNKNOWN_ARMOUR,
    DoubtKind.UNLISTED_PIECES,
    DoubtKind.LONG_NAME,
)

BLANK = Reading(new_sheet("?", dict.fromkeys((*MAIN, Stat.W), 1)), lacking=(NAME, *map(str, MAIN), str(Stat.W)))
BLANK_SCHEME = """Name:
WS -, BS -, S -, T -, Ag -, Int -, WP -, Fel -
A -, W -, M -, Mag -
Skills:
Talents:
Trappings:
Career Entries:
Career Exits:"""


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


def _values(sheet: Sheet) -> dict[str, int]:
    return {**{str(stat): sheet.profile[stat] for stat in Stat}, FATE: sheet.fate, INSANITY: sheet.insanity}


def _profile_lines(reading: Reading) -> Iterator[str]:
    sheet = reading.sheet
    values = _values(sheet)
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
        "Skills": [f"{name} +{mastery}" if mastery else name for name, mastery in sheet.skills.items()],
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
            if excerpt.rest:
                lines.append(f"{excerpt.text}: {excerpt.rest}")
            elif doubt.kind in (DoubtKind.BAD_ENTRY, DoubtKind.BAD_VALUE):
                lines.append(f"{excerpt.under[:1].upper()}{excerpt.under[1:]}: {excerpt.text}")
            else:
                lines.append(excerpt.text)
    return "\n".join(dict.fromkeys(lines))


def _read(text: str, more_lines: Iterable[str] = ()) -> Reading:
    """Read a plain block, and lines from beneath it. Its name and notes are taken as they stand, whatever they say."""
    taken: dict[str, list[str]] = {"name": [], "notes": []}
    others = []
    heading = ""
    for line in text.splitlines():
        words = line
        if found := _HEADING.fullmatch(line):
            heading, words = found[1].lower(), found[2]
        if heading == "notes" or (found and heading == "name"):
            taken[heading].append(tidy(words))
        elif found and heading == "trappings":
            # So that a spare weapon or piece of armour stays in the pack.
            others.append(f"{CARRIED}:{words}")
        else:
            others.append(line if found else _NO_VALUE.sub("", line))
    rest = "\n".join([*others, "", *more_lines])
    block, *more = read_blocks(rest)
    if more:
        raise Refusal("That has two profiles, and Edit takes one character. Delete one of them.")
    block.caption = next(filter(None, taken["name"]), block.caption)
    block.headed_texts.append(HeadedText("notes", "Notes", " ".join(filter(None, taken["notes"]))))
    (reading,) = readings_of([block], rest)
    return reading


def _with_armour(sheet: Sheet, shown: Sheet, before: Sheet, after: Sheet) -> Sheet:
    """The sheet with the armour that was edited. Where only the pieces were, the points follow them."""
    if after.armour != before.armour or after.worn == before.worn:
        return replace(sheet, armour=after.armour, worn=after.worn)
    old, new = points_of(before.worn), points_of(after.worn)
    armour = with_extra(shown.armour, {place: new[place] - old[place] for place in Location})
    return replace(sheet, armour=armour, worn=after.worn)


def with_edits(reading: Reading, shown: Reading, block: str, beneath: str, *, of_a_foe: bool = False) -> Reading:
    """The reading with whatever the user changed in the plain block of `shown`, and in the lines beneath it.

    `shown` is the reading as the preview has it, which may be laid over a stored sheet. Both its text and the edited
    one are read, and only where the two differ does the reading change. A line beneath is read if it was changed.
    """
    unread = set(not_read(shown).splitlines())
    lines_beneath = [line for line in map(tidy, beneath.splitlines()) if line]
    before = _read(plain_block(shown, of_a_foe=of_a_foe))
    after = _read(block, [line for line in lines_beneath if line not in unread])

    given = _given_values(after)
    values = {label: value for label, value in given.items() if value != _given_values(before).get(label)}
    parts = _changed_parts(before, after)
    sheet = replace(with_values(reading.sheet, values), **{part: getattr(after.sheet, part) for part in parts})
    stated = [*reading.stated, *values, *(_PARTS[part] for part in parts)]
    if (after.sheet.armour, after.sheet.worn) != (before.sheet.armour, before.sheet.worn):
        sheet = _with_armour(sheet, shown.sheet, before.sheet, after.sheet)
        stated.append("armour")
    if NAME not in after.lacking:
        sheet = replace(sheet, name=after.sheet.name)
    sheet = replace(sheet, wounds=min(sheet.wounds, sheet.profile[Stat.W]))
    still_lacking = [label for label in reading.lacking if label not in (*given, NAME)]
    return replace(
        reading,
        sheet=within_limits(replace(sheet, fortune=min(sheet.fortune, sheet.max_fortune))),
        lacking=tuple(dict.fromkeys((*still_lacking, *after.lacking))),
        assumed=tuple(label for label in reading.assumed if label not in (*shown.assumed, *values)),
        traits=after.traits if after.traits != before.traits else reading.traits,
        notes=(),
        doubts=_doubts_left(sheet, before, after, [line for line in lines_beneath if line in unread]),
        stated=tuple(dict.fromkeys(stated)),
    )


def _given_values(reading: Reading) -> dict[str, int]:
    """The characteristics, Fate and Insanity that a text gives a number for."""
    absent = {*reading.lacking, *reading.assumed, *({FATE, INSANITY} - set(reading.stated))}
    return {label: value for label, value in _values(reading.sheet).items() if label not in absent}


def _changed_parts(before: Reading, after: Reading) -> list[str]:
    """The parts in which two readings differ. Wounds and Fortune count only where a line gives them."""
    unsaid = {LEFT, FORTUNE} - {*before.stated, *after.stated}
    differing = [part for part in _PARTS if getattr(after.sheet, part) != getattr(before.sheet, part)]
    return [part for part in differing if _PARTS[part] not in unsaid]


def _doubts_left(sheet: Sheet, before: Reading, after: Reading, unread: list[str]) -> tuple[Doubt, ...]:
    """What is in doubt after an edit: what the edit brought in, unknown names, and the lines still beneath."""
    about_names = (DoubtKind.UNKNOWN_NAMES, DoubtKind.ODD_SPECIALITY)
    doubts = [doubt for doubt in after.doubts if doubt not in before.doubts and doubt.kind not in about_names]
    doubts += name_doubts(sheet)
    if unread:
        doubts.append(Doubt.unread(unread))
    return tuple(doubts)
