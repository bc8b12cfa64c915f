"""From a block to a sheet, with all that was not understood said and nothing made up."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeVar

from rules.armour import NO_ARMOUR, PIECES, Armour, read_armour
from rules.careers import CAREERS
from rules.combat.fighter import Trait, read_traits
from rules.creation import RACES, Typed, edit, new_sheet, unknown_names, unknown_note, with_values
from rules.errors import Refusal, listed, quote
from rules.experience import Entry
from rules.names import MAX_NAME, fold, split_brackets, split_list, valid_name
from rules.profile import DEFAULTS, FATE, INSANITY, MAIN, RANGES, STATS, Stat, bonus_warnings, read_values
from rules.sheet import Sheet, within_limits
from rules.skills import read_skill, read_talent
from rules.statblock.blocks import Block, name_lines, read_blocks
from rules.statblock.words import number
from rules.weapons import read_weapon

T = TypeVar("T")

NAME = "name"

_JOINER = re.compile(r"(?i)(?:\b(?:and|or)\b|&)(?![^()]{0,200}\))")
_NOTHING = ("none", "brak", "na", "no", "-", "—", "–")
_POLISH_RACES = {"czlowiek": "Human", "krasnolud": "Dwarf", "niziolek": "Halfling"}
_POLISH_PLACES = {"głowa": "head", "ręce": "arms", "ramiona": "arms", "korpus": "body", "tułów": "body", "nogi": "legs"}
_DECORATION = re.compile(r"(?i)^[\W_]+(?<![(“\"'])|\b(?:statistics|stats|statystyki|advance scheme)\b")


@dataclass(frozen=True, slots=True)
class Reading:
    """One character as it was read. Whatever is `lacking` holds a placeholder, and must be given before saving."""

    sheet: Sheet
    lacking: tuple[str, ...] = ()
    # A, M and Mag, where the text has none and the usual value is proposed.
    assumed: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    traits: tuple[Trait, ...] = ()
    # Only an export has one.
    ledger: tuple[Entry, ...] | None = None


def title_of(line: str) -> str:
    return _DECORATION.sub("", line[:200]).strip(" -–—=~_,")


def _race(text: str) -> str | None:
    race = RACES.exact(_POLISH_RACES.get(fold(text), text))
    return race["name"] if race else None


def _careers(text: str) -> list[str]:
    """`Sergeant (ex-Watchman)`, oldest first."""
    now, past = split_brackets(text)
    earlier = [re.sub(r"(?i)^(?:ex|former(?:ly)?)\b\W*", "", name.strip()) for name in past.split(",")]
    return [career.name if (career := CAREERS.exact(name)) else name[:MAX_NAME] for name in (*earlier, now) if name]


def _identity(block: Block) -> tuple[str, str, list[str]]:
    """Name, race and careers: from their fields, else from the nearest line above that could be a name."""
    name = block.caption or block.text("name")
    race, careers = block.text("race")[:MAX_NAME], _careers(block.text("career")[:200])
    fallback, lines = "", [] if name else name_lines(block)
    if "," in name and not block.caption:
        lines = [name]
    past = [career for entry in block.text("past")[:200].split(",") for career in _careers(entry)]
    for line in reversed(lines):
        rest = []
        for part in filter(None, map(title_of, re.split(r"(?:,| [-–—] )(?![^()]*\))", title_of(line)))):
            if re.match(r"(?i)ex-", part):
                past = [*_careers(part[3:]), *past]
                continue
            first, _, others = part.partition(" ")
            trade = others if _race(first) else part
            if (trade and not CAREERS.exact(split_brackets(trade)[0])) or re.search(r"\d", part):
                rest.append(part)
                continue
            race, careers = race or _race(first) or "", careers or _careers(trade)
            fallback = fallback or part
        if name := ", ".join(rest):
            break
    return name or fallback, _race(race) or race, careers and [*past, *careers]


def entries_of(text: str, notes: list[str]) -> list[str]:
    if fold(text[:20]) in _NOTHING:
        return []
    if re.search(r"(?i)\bor\b", text):
        notes.append("Where the text offers a choice with “or”, both are taken.")
    text = _JOINER.sub(",", text)
    try:
        return [entry.rstrip(".") for entry in split_list(text) if entry.rstrip(".")]
    except Refusal:
        return split_list(re.sub(r"[()\[\]]", " ", text))


def _each(text: str, read: Callable[[str], T], notes: list[str]) -> Iterator[T]:
    for entry in entries_of(text, notes):
        try:
            yield read(entry)
        except Refusal as unreadable:
            notes.append(f"Left out: {unreadable}")


def _skill(entry: str) -> dict[str, int]:
    # Sheets print a skill's characteristic after it, as in `Swim (S)`.
    return read_skill(re.sub(r" ?\((\w{1,3})\)", lambda match: "" if STATS.exact(match[1]) else match[0], entry))


def _weapon_text(entry: str) -> str:
    return re.sub(
        r"(?i)^(?:\d+ ?x? |an? )?(?:pair of |(?:best|good) (?:craftsmanship|quality) )?| with [^()]{0,60}$", "", entry
    )


def _armour(block: Block, notes: list[str]) -> Armour:
    worn = block.text("armour")[:1000]
    for text in (block.text("points")[:200], split_brackets(worn)[1], worn):
        text = re.sub(r"\w+", lambda word: _POLISH_PLACES.get(word[0].lower(), word[0]), text).replace("+", " ")
        if re.search(r"\d", text):
            with suppress(Refusal):
                return read_armour(text.rstrip("."))
            notes.append(f"Not understood as armour points: {quote(text)}.")
    names = [re.sub(r"(?i) armou?r$", "", name) for name in entries_of(re.sub(r"[()]", ",", worn), notes)]
    pieces = [name for name in names if PIECES.exact(name)]
    if unknown := [name for name in names if name not in pieces and fold(name) not in ("light", "medium", "heavy")]:
        notes.append(f"Not understood as armour, so it gives no points: {listed(map(quote, unknown))}.")
    return read_armour(", ".join(pieces)) if pieces else NO_ARMOUR


def _advances(block: Block, values: Mapping[str, int]) -> dict[Stat, int]:
    """What lies between a starting and a current profile, if it could have been bought."""
    gains = {
        s: values[s] - start for s in Stat if s in values and (start := number(block.starting.get(s, ""))) is not None
    }
    legal = all(gain >= 0 and (stat not in MAIN or gain % 5 == 0) for stat, gain in gains.items())
    return {stat: gain for stat, gain in gains.items() if gain and legal}


def _values(block: Block, notes: list[str]) -> tuple[dict[str, int], list[str]]:
    """The values that are beyond doubt, and the labels of those that are there but unreadable."""
    values, unreadable = {}, []
    for label, cell in block.cells.items():
        value = None if cell.startswith("+") else number(cell)
        if label in RANGES and value is not None and RANGES[label][0] <= value <= RANGES[label][1]:
            values[label] = value
        elif label in RANGES and cell:
            unreadable.append(label)
            notes.append(f"{label} cannot be {quote(cell)}.")
    return values, unreadable


def is_scheme(block: Block) -> bool:
    given = [cell for label, cell in block.cells.items() if label in MAIN and number(cell)]
    titled = any("advance scheme" in line.lower() for line in block.above) and not block.starting
    return (bool(given) and all(cell.startswith("+") for cell in given)) or titled


def _read(block: Block) -> Reading:
    if is_scheme(block):
        raise Refusal("That is a career's advance scheme, not a character. The GM can add it with /career import.")
    notes: list[str] = []
    values, unreadable = _values(block, notes)
    name, race, careers = _identity(block)
    if len(name) > MAX_NAME:
        notes.append(f"A name can have {MAX_NAME} characters, so it cannot be {quote(name)}.")
    lacking = [stat.value for stat in Stat if stat not in values and (stat not in DEFAULTS or stat in unreadable)]
    lacking += [] if 0 < len(name) <= MAX_NAME else [NAME]
    sheet = replace(
        new_sheet("?" if NAME in lacking else name, {**{label: 1 for label in lacking if label != NAME}, **values}),
        race=race,
        careers=tuple(careers),
        advances=_advances(block, values),
        skills={
            name: mastery for found in _each(block.text("skills"), _skill, notes) for name, mastery in found.items()
        },
        talents=tuple(
            dict.fromkeys(name for found in _each(block.text("talents"), read_talent, notes) for name in found)
        ),
        weapons=tuple(_each(block.text("weapons"), lambda entry: read_weapon(_weapon_text(entry)), notes)),
        armour=_armour(block, notes),
    )
    within_limits(sheet)
    if block.text("advances"):
        try:
            sheet, _ = edit(sheet, Typed(advances=block.text("advances")[:200]))
        except Refusal as unread:
            notes.append(f"Advances left out: {unread}")
    traits = tuple(dict.fromkeys(t for found in _each(block.text("traits"), read_traits, notes) for t in found))
    notes += [*bonus_warnings(values), *unknown_note(unknown_names(sheet))]
    skipped = [found.word for found in block.fields if found.heading in ("other", "entries", "exits")]
    if skipped := list(dict.fromkeys([*skipped, *map(quote, block.below)])):
        notes.append(f"Not read: {listed(skipped[:8])}{f', and {len(skipped) - 8} more lines' * (len(skipped) > 8)}.")
    assumed = tuple(stat.value for stat in Stat if stat not in values and stat not in lacking)
    return Reading(sheet, tuple(lacking), assumed, tuple(dict.fromkeys(notes)), traits)


def read_sheets(text: str) -> list[Reading]:
    return [_read(block) for block in read_blocks(text)]


def fill_in(reading: Reading, answer: str) -> Reading:
    """Take `W 12, name Hans` for what a reading lacks or got wrong."""
    sheet, given = reading.sheet, set[str]()
    if named := re.search(r"(?i)(?:^|[,;\n])\s*name\b[ :=]*([^,;\n]*)", answer):
        sheet, answer = replace(sheet, name=valid_name(named[1])), answer.replace(named[0], ",")
        given.add(NAME)
    if answer.strip(" ,;\n") or not named:
        values = read_values(answer)
        sheet = with_values(sheet, values)
        given |= values.keys()
    return replace(
        reading,
        sheet=sheet,
        lacking=tuple(label for label in reading.lacking if label not in given),
        assumed=tuple(label for label in reading.assumed if label not in given),
        notes=tuple(note for note in reading.notes if note.partition(" cannot be ")[0] not in given),
    )


def over(reading: Reading, old: Sheet) -> Reading:
    """A stat block laid over a sheet keeps whatever it is silent on, and all that play has done. An export is whole."""
    if reading.ledger is not None:
        return reading
    new = reading.sheet
    values = {str(s): new.profile[s] for s in Stat if s not in (*reading.assumed, *reading.lacking)}
    sheet = replace(
        with_values(old, {**values, FATE: new.fate or old.fate, INSANITY: new.insanity or old.insanity}),
        name=new.name,
        race=new.race or old.race,
        skills=new.skills or old.skills,
        talents=new.talents or old.talents,
        weapons=new.weapons or old.weapons,
        armour=new.armour if any(new.armour.values()) else old.armour,
        careers=old.careers if new.career in ("", old.career) else new.careers,
    )
    advances = new.advances or {stat: min(owned, sheet.profile[stat]) for stat, owned in old.advances.items()}
    return replace(reading, sheet=replace(sheet, advances=advances), assumed=())
