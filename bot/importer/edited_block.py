"""Taking back a plain block that its user has edited or filled in."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.importer.blocks import blocks_in
from bot.importer.doubts import Doubt, DoubtKind
from bot.importer.plain_block import BLANK, BlockText, plain_block, values_of
from bot.importer.sheet.reading import ADVANCES, NAME, Reading
from bot.importer.sheet.sheets import name_doubts, readings_of
from bot.importer.words import CARRIED, FORTUNE, HEADINGS, LEFT, HeadedText
from rules.book.armour import Location, points_of
from rules.book.profile import FATE, INSANITY, Stat
from rules.book.typed_armour import with_extra
from rules.character.editing import with_values
from rules.character.sheet import Sheet, within_limits
from rules.errors import Refusal
from rules.text.names import fold, tidy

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
_UNTOUCHED_DEFAULT = re.compile(r"\b(?:A 1|M 4|Mag 0|Fate 0|Insanity 0)\b,?")


def _read(*texts: str) -> Reading:
    """Read a plain block, and lines from beneath it. Its name and notes are taken as they stand, whatever they say."""
    taken: dict[str, list[str]] = {"name": [], "notes": []}
    # Each ends any list, so that a stray line is not taken for one more trapping.
    parts: list[list[str]] = []
    for text in texts:
        parts.append([])
        for line in text.splitlines():
            found = _HEADING.fullmatch(line)
            heading = found[1].lower() if found else ""
            if found and heading in taken:
                taken[heading].append(tidy(found[2]))
                parts.append([])
            elif found and heading == "trappings":
                # So that a spare weapon or piece of armour stays in the pack.
                parts[-1].append(f"{CARRIED}:{found[2]}")
            else:
                parts[-1].append(line if found else _NO_VALUE.sub("", line))
    others = ["\n".join(lines) for lines in parts]
    block, *more = blocks_in(*others)
    if more:
        raise Refusal("That has two profiles, and Edit takes one character. Delete one of them.")
    block.caption = next(filter(None, taken["name"]), block.caption)
    block.headed_texts.append(HeadedText("notes", "Notes", " ".join(filter(None, taken["notes"]))))
    (reading,) = readings_of([block], "\n".join(others))
    return reading


def with_edits(reading: Reading, shown: Reading, opened: BlockText, edited: BlockText) -> Reading:
    """The reading with whatever the user changed in the text that was `opened` for them.

    `shown` is the reading as the preview has it, which may be laid over a stored sheet. Both texts are read, and only
    where they differ does the reading change. A line beneath the block is read if it was changed.
    """
    unread = set(opened.beneath.splitlines())
    beneath = [line for line in map(tidy, edited.beneath.splitlines()) if line]
    before = _read(opened.block)
    after = _read(edited.block, "\n".join(line for line in beneath if line not in unread))
    if NAME not in after.lacking and fold(after.sheet.name) != fold(shown.sheet.name):
        # Under another name it is laid over no stored sheet, so it must hold all that was shown.
        reading = _as_shown(reading, shown)

    values = _changed_values(before, after)
    parts = _changed_parts(shown.sheet, before, after)
    sheet = with_values(reading.sheet, values)
    sheet = replace(sheet.with_talents(parts.get("talents", sheet.talents)), **parts)
    stated = [*reading.stated, *values, *(_PARTS[part] for part in parts)]
    if (after.sheet.armour, after.sheet.worn) != (before.sheet.armour, before.sheet.worn):
        sheet = _with_armour(sheet, shown.sheet, before.sheet, after.sheet)
        stated.append("armour")
    if NAME not in after.lacking:
        sheet = replace(sheet, name=after.sheet.name)
    sheet = replace(sheet, wounds=min(sheet.wounds, sheet.profile[Stat.W]))
    still_lacking = [label for label in reading.lacking if label not in (*_given_values(after), NAME)]
    return replace(
        reading,
        sheet=within_limits(replace(sheet, fortune=min(sheet.fortune, sheet.max_fortune))),
        lacking=tuple(dict.fromkeys((*still_lacking, *after.lacking))),
        assumed=tuple(label for label in reading.assumed if label not in (*shown.assumed, *values)),
        traits=after.traits if after.traits != before.traits else reading.traits,
        notes=(),
        doubts=_doubts_left(sheet, before, after, [line for line in beneath if line in unread]),
        stated=tuple(dict.fromkeys(stated)),
    )


def filled_in(text: BlockText) -> Reading:
    """Read the blank block as it was filled in, together with as much of the refused paste beneath it as can be."""
    blank = plain_block(BLANK)
    # The paste may have its own A or Fate.
    block = "\n".join(
        line if _HEADING.match(line) else _UNTOUCHED_DEFAULT.sub("", line) for line in text.block.split("\n")
    )
    with suppress(Refusal):
        return with_edits(BLANK, BLANK, BlockText(blank), BlockText(block, text.beneath))
    _, others = split_headed(text.beneath)
    return with_edits(BLANK, BLANK, BlockText(blank, others), BlockText(block, text.beneath))


def split_headed(text: str) -> tuple[str, str]:
    """The lines of a text that start with a heading and a colon, and the others."""
    lines = [line for line in map(tidy, text.splitlines()) if line]
    headed = dict.fromkeys(line for line in lines if ":" in line and fold(line.partition(":")[0][:40]) in HEADINGS)
    return "\n".join(headed), "\n".join(line for line in lines if line not in headed)


def _as_shown(reading: Reading, shown: Reading) -> Reading:
    """The reading with all that the plain block of `shown` says. Advances that were only proposed stay so."""
    parts = {part: getattr(shown.sheet, part) for part in (*_PARTS, "armour", "worn", "profile", "fate", "insanity")}
    if shown.sheet == replace(reading.sheet, advances=shown.sheet.advances):
        return reading
    return replace(reading, sheet=replace(reading.sheet, **parts), assumed=())


def _given_values(reading: Reading) -> dict[str, int]:
    """The characteristics, Fate and Insanity that a text gives a number for."""
    absent = {*reading.lacking, *reading.assumed, *({FATE, INSANITY} - set(reading.stated))}
    return {label: value for label, value in values_of(reading.sheet).items() if label not in absent}


def _changed_values(before: Reading, after: Reading) -> dict[str, int]:
    """The values that an edit has given or changed. Fate or Insanity that was deleted is 0."""
    old = _given_values(before)
    deleted = {label: 0 for label in (FATE, INSANITY) if label in old and label not in after.lacking}
    return {label: value for label, value in (deleted | _given_values(after)).items() if value != old.get(label)}


def _changed_parts(shown: Sheet, before: Reading, after: Reading) -> dict[str, Any]:
    """Each part in which two readings differ, as it is to be. Wounds and Fortune count only where a line gives them."""
    unsaid = {LEFT, FORTUNE} - {*before.stated, *after.stated}
    changed = {}
    for part, stated_as in _PARTS.items():
        true, old, new = (getattr(sheet, part) for sheet in (shown, before.sheet, after.sheet))
        if new != old and stated_as not in unsaid:
            changed[part] = _with_entries_changed(true, old, new)
    return changed


def _with_entries_changed(true: Any, old: Any, new: Any) -> Any:
    """A part as it was edited. A skill or trapping that does not read back, and was not touched, stays as it is."""
    if true == old or not isinstance(true, dict) or not new:
        return new
    kept = {name: value for name, value in true.items() if name in new or name not in old}
    return kept | {name: value for name, value in new.items() if old.get(name) != value}


def _with_armour(sheet: Sheet, shown: Sheet, before: Sheet, after: Sheet) -> Sheet:
    """The sheet with the armour that was edited. Where only the pieces were, the points follow them."""
    if after.armour != before.armour or after.worn == before.worn:
        return replace(sheet, armour=after.armour, worn=after.worn)
    old, new = points_of(before.worn), points_of(after.worn)
    armour = with_extra(shown.armour, {place: new[place] - old[place] for place in Location})
    return replace(sheet, armour=armour, worn=after.worn)


def _doubts_left(sheet: Sheet, before: Reading, after: Reading, unread: list[str]) -> tuple[Doubt, ...]:
    """What is in doubt after an edit: what the edit brought in, unknown names, and the lines still beneath."""
    about_names = (DoubtKind.UNKNOWN_NAMES, DoubtKind.ODD_SPECIALITY)
    doubts = [doubt for doubt in after.doubts if doubt not in before.doubts and doubt.kind not in about_names]
    doubts += name_doubts(sheet)
    if unread:
        doubts.append(Doubt.unread(unread))
    return tuple(doubts)
