"""From a block to a sheet. Whatever is not understood becomes a doubt, and nothing is made up."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from itertools import chain
from typing import TypeVar

from bot.importer.blocks import Block, is_json, read_blocks
from bot.importer.doubts import MAX_NOT_READ, Doubt, DoubtKind, Excerpt, word_doubt, word_doubts
from bot.importer.entries import (
    offers_choice,
    read_skill_entry,
    read_weapon_entry,
    split_entries,
    split_trappings,
    with_belonging,
)
from bot.importer.sheet.description import keep_as_notes
from bot.importer.sheet.identity import identity
from bot.importer.sheet.leftovers import leftovers
from bot.importer.sheet.reading import ADVANCES, NAME, Reading
from bot.importer.sheet.sorting import sort_entries, sort_gear
from bot.importer.text.cells import without_markup
from bot.importer.words import ASIDE, CARRIED, FORTUNE, LEFT, NOT_A_SHEETS, number
from bot.importer.worn import armour_of
from rules.book.profile import (
    BONUS_STATS,
    DEFAULTS,
    FATE,
    INSANITY,
    MAIN,
    RANGES,
    Stat,
    wrong_bonuses,
)
from rules.book.skills import read_talent, with_mastery
from rules.character.editing import doubt_about_speciality, new_sheet, read_advances, unknown_entries
from rules.character.sheet import MAX_NOTES, Sheet, within_limits
from rules.combat.fighter import read_traits
from rules.errors import Refusal, shorten
from rules.text.amounts import is_plural, split_head_count
from rules.text.names import MAX_NAME, tidy

T = TypeVar("T")

# How many characters of an unread piece a doubt has.
_MAX_SHOWN = 200


def _read_list(block: Block, heading: str, read: Callable[[str], T], doubts: list[Doubt]) -> list[T]:
    """Each entry under a heading that can be read. The others become doubts."""
    text = block.text(heading)
    if offers_choice(text):
        doubts.append(Doubt(DoubtKind.CHOICE))
    found = []
    for entry in split_entries(text):
        try:
            found.append(read(entry))
        except Refusal:
            doubts.append(Doubt.about(DoubtKind.BAD_ENTRY, entry, heading))
    return found


def _skills(block: Block, doubts: list[Doubt]) -> dict[str, int]:
    skills: dict[str, int] = {}
    with_numbers = []
    for entry, found in _read_list(block, "skills", lambda entry: (entry, read_skill_entry(entry)), doubts):
        for name, mastery in found.items():
            skills[name] = max(mastery, skills.get(name, 0))
            if re.search(r"\(\d+%?\)$", entry) and name != entry:
                with_numbers.append(Excerpt(entry, with_mastery(name, mastery)))
    if with_numbers:
        doubts.append(Doubt(DoubtKind.READ_AS, tuple(with_numbers)))
    return skills


def _each_once(groups: Iterable[Iterable[T]]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(chain.from_iterable(groups)))


def _with_belongings(sheet: Sheet, block: Block, doubts: list[Doubt]) -> Sheet:
    """The sheet with the block's trappings, money and notes."""
    entries = split_trappings(block.text("trappings")) + split_trappings(block.text("money"))
    spares: set[str] = set()
    for found in block.headed_texts:
        if found.word == CARRIED:
            spares.update(split_trappings(found.text))
    for entry in entries:
        try:
            sheet = with_belonging(sheet, entry, spare=entry in spares)
        except Refusal:
            doubts.append(Doubt.about(DoubtKind.BAD_ENTRY, entry, "trappings"))
    notes = tidy(block.text("notes"))
    if len(notes) > MAX_NOTES:
        doubts.append(Doubt(DoubtKind.LONG_NOTES))
    return replace(sheet, notes=notes[:MAX_NOTES].strip())


def _advances(block: Block, values: Mapping[str, int]) -> dict[Stat, int]:
    """What lies between a starting and a current profile, if it could have been bought."""
    gains = {}
    for stat in Stat:
        start = number(block.starting.get(stat, ""))
        if stat not in values or start is None:
            continue
        gain = values[stat] - start
        if gain < 0 or (stat in MAIN and gain % 5):
            return {}
        if gain:
            gains[stat] = gain
    return gains


def _with_stated_advances(sheet: Sheet, block: Block, doubts: list[Doubt]) -> Sheet:
    text = block.text("advances")[:200]
    if not text:
        return sheet
    try:
        return replace(sheet, advances=read_advances(text, sheet.profile))
    except Refusal:
        profile = tuple(sheet.profile[stat] for stat in Stat)
        doubts.append(Doubt.about(DoubtKind.BAD_ADVANCES, text, numbers=profile))
        return sheet


def _values(block: Block, doubts: list[Doubt]) -> tuple[dict[str, int], list[str]]:
    """The values that are beyond doubt, and the labels of those that are there but unreadable."""
    values = {}
    unreadable = []
    for label, cell in block.cells.items():
        if label not in RANGES or not cell:
            continue
        low, high = RANGES[label]
        value = number(cell)
        if value is not None and low <= value <= high and not cell.startswith("+"):
            values[label] = value
        else:
            unreadable.append(label)
            doubts.append(Doubt.about(DoubtKind.BAD_VALUE, cell, label))
    return values, unreadable


def _with_what_is_left(sheet: Sheet, block: Block, doubts: list[Doubt]) -> Sheet:
    """The sheet with the Wounds and Fortune that are left. Both are full unless the text says."""
    amounts = {LEFT: sheet.profile[Stat.W], FORTUNE: sheet.max_fortune}
    for label, most in amounts.items():
        if cell := block.cells.get(label):
            value = number(cell)
            if value is not None and value <= most:
                amounts[label] = value
            else:
                doubts.append(Doubt.about(DoubtKind.BAD_VALUE, cell, label))
    return replace(sheet, wounds=amounts[LEFT], fortune=amounts[FORTUNE])


def is_scheme(block: Block) -> bool:
    """Whether a block is a career's advance scheme rather than a character."""
    given = [cell for label, cell in block.cells.items() if label in MAIN and number(cell)]
    if given and all(cell.startswith("+") for cell in given):
        return True
    titled = any("advance scheme" in line.lower() for line in block.above)
    return titled and not block.starting


def _leftover_doubts(block: Block, values: Mapping[str, int], sheet: Sheet) -> list[Doubt]:
    """The doubts about what changes no number: a wrong SB or TB, and unknown names."""
    doubts = []
    for bonus in wrong_bonuses(values):
        percent = values[BONUS_STATS[bonus]]
        doubts.append(Doubt.about(DoubtKind.WRONG_BONUS, str(values[bonus]), bonus, (percent,)))
    return doubts + name_doubts(sheet)


def name_doubts(sheet: Sheet) -> list[Doubt]:
    """The doubts about a sheet's names: specialities that look wrong, and whatever is not understood."""
    odd = [name for name in (*sheet.skills, *sheet.talents) if doubt_about_speciality(name)]
    doubts = [Doubt.about(DoubtKind.ODD_SPECIALITY, name) for name in odd]
    unknown = tuple(Excerpt(name, list_name) for name, list_name in unknown_entries(sheet))
    if unknown:
        doubts.append(Doubt(DoubtKind.UNKNOWN_NAMES, unknown))
    return doubts


def _cut_short(line: str) -> str:
    if len(line) <= _MAX_SHOWN:
        return line
    return f"{line[:_MAX_SHOWN]}…"


def _with_unread(reading: Reading, block: Block, strays: list[str]) -> Reading:
    """The reading with a doubt that names the headings, lines and keys that were not read, if there are any."""
    headings = [Excerpt(found.word, "heading", found.text[:MAX_NOTES]) for found in block.under(*NOT_A_SHEETS)]
    numbers = [line for line in block.above if not any(map(str.isalpha, line))]
    lines = [Excerpt(_cut_short(line), "line") for line in (*numbers, *strays, *block.below)]
    asides = [Excerpt(found.word, ASIDE) for found in block.under(ASIDE)]
    skipped = _each_once([headings, lines, asides])
    if not skipped:
        return reading
    named = skipped[:MAX_NOT_READ]
    return _with_doubt(reading, Doubt(DoubtKind.NOT_READ, named, (len(skipped) - len(named),)))


def _with_doubt(reading: Reading, doubt: Doubt) -> Reading:
    return replace(reading, doubts=(*reading.doubts, doubt), notes=(*reading.notes, word_doubt(doubt)))


def _read(block: Block) -> Reading:
    doubts: list[Doubt] = []
    sort_entries(block, doubts)
    sort_gear(block, doubts)
    armour, worn = armour_of(block, doubts)
    values, unreadable = _values(block, doubts)
    absent = [stat.value for stat in Stat if stat not in values]
    assumed = [label for label in absent if label in DEFAULTS and label not in unreadable]
    lacking = [label for label in absent if label not in assumed]
    placeholders = dict.fromkeys(lacking, 1)
    # `Fate 2/3` could be either number, and is surely not 0.
    lacking += [label for label in (FATE, INSANITY) if label in unreadable and re.search(r"[\d?]", block.cells[label])]

    name, race, careers = identity(block)
    if len(name) > MAX_NAME:
        doubts.append(Doubt.about(DoubtKind.LONG_NAME, shorten(name)))
    if not 0 < len(name) <= MAX_NAME:
        lacking.append(NAME)
        name = "?"

    sheet = replace(
        new_sheet(name, placeholders | values),
        race=race,
        careers=tuple(careers),
        advances=_advances(block, values),
        skills=_skills(block, doubts),
        talents=_each_once(_read_list(block, "talents", read_talent, doubts)),
        weapons=tuple(_read_list(block, "weapons", read_weapon_entry, doubts)),
        armour=armour,
        worn=worn,
    )
    sheet = _with_what_is_left(sheet, block, doubts)
    sheet = _with_belongings(sheet, block, doubts)
    within_limits(sheet)
    sheet = _with_stated_advances(sheet, block, doubts)
    traits = _each_once(_read_list(block, "traits", read_traits, doubts))
    distinct = _each_once([doubts, _leftover_doubts(block, values, sheet)])
    stated_labels = [label for label in (FATE, INSANITY) if label in values]
    stated_labels += [label for label in (LEFT, FORTUNE) if number(block.cells.get(label, "")) is not None]
    return Reading(
        sheet,
        lacking=tuple(lacking),
        assumed=tuple(assumed),
        notes=word_doubts(distinct),
        traits=traits,
        doubts=distinct,
        stated=(*stated_labels, *_stated_headings(block)),
    )


def _without_counts(readings: list[Reading]) -> list[Reading]:
    """Foes without the number in a name such as `Skeletons (6)`, unless it tells `Guard (1)` from `Guard (2)`."""
    names = [_without_count(reading.sheet.name) for reading in readings]
    uses = Counter(names)
    renamed = []
    for reading, name in zip(readings, names, strict=True):
        if name != reading.sheet.name and uses[name] == 1:
            doubt = Doubt.about(DoubtKind.READ_AS, reading.sheet.name, name)
            reading = _with_doubt(replace(reading, sheet=replace(reading.sheet, name=name)), doubt)
        renamed.append(reading)
    return renamed


def _without_count(written: str) -> str:
    name, count = split_head_count(written)
    # One Eye is one foe.
    is_counted = count is not None and (str(count) in written or (count > 1 and is_plural(name)))
    return name if is_counted else written


def _stated_headings(block: Block) -> list[str]:
    """The headings that say “None” or 0, and the advances if a starting profile shows them.

    Text that could not be read does not count: it is no word on what there is.
    """
    empty = [found.heading for found in block.headed_texts if found.text and not split_entries(found.text)]
    if re.fullmatch(r"\D*(?:0\D*)+", block.text("points")[:200] or block.text("armour")[:200]):
        empty.append("armour")
    if re.fullmatch(r"\D*(?:0\D*)+", block.text("money")[:200]):
        empty.append("money")
    if block.starting:
        empty.append(ADVANCES)
    return list(dict.fromkeys(empty))


def read_sheets(text: str, *, of_foes: bool = False) -> list[Reading]:
    """A reading for each character in a text. Foes keep their special rules and description, as notes."""
    return readings_of(read_blocks(text), text, of_foes=of_foes)


def readings_of(everything: list[Block], text: str, *, of_foes: bool = False) -> list[Reading]:
    """A reading for each character among the blocks that were found in a text."""
    blocks = [block for block in everything if not is_scheme(block)]
    if not blocks:
        raise Refusal("That is a career's advance scheme, not a character. The GM can add it with /career import.")
    if of_foes:
        for block in blocks:
            keep_as_notes(block)
    readings = [_read(block) for block in blocks]
    if of_foes:
        readings = _without_counts(readings)
    if templates := [block for block in everything if is_scheme(block)]:
        names = tuple(Excerpt(shorten(identity(block)[0]) or "?") for block in templates)
        readings[0] = _with_doubt(readings[0], Doubt(DoubtKind.TEMPLATE, names))
        for block in templates:
            block.spent += [*block.above, *(found.text for found in block.headed_texts)]
    if is_json(text):
        # JSON's own reader names each key that it has not used.
        strays: list[list[str]] = [[] for _ in blocks]
    else:
        strays = leftovers(without_markup(text), everything, readings)
    return [_with_unread(*each) for each in zip(readings, blocks, strays, strict=True)]
