"""Whose stat block it is: the name, the race and the careers."""

import re

from rules.careers import CAREERS
from rules.creation import RACES
from rules.names import MAX_NAME, fold, split_brackets
from rules.statblock.blocks import Block, name_lines

_POLISH_RACES = {"czlowiek": "Human", "krasnolud": "Dwarf", "niziolek": "Halfling"}
_DECORATION = re.compile(r"(?i)^[\W_]+(?<![(“\"'])|\b(?:statistics|stats|statystyki|advance scheme)\b")


def title_of(line: str) -> str:
    """A line without its decoration, and without words such as “Statistics”."""
    return _DECORATION.sub("", line[:200]).strip(" -–—=~_,")


def _race(text: str) -> str | None:
    race = RACES.exact(_POLISH_RACES.get(fold(text), text))
    return race["name"] if race else None


def _careers(text: str) -> list[str]:
    """`Sergeant (ex-Watchman)`, oldest first."""
    now, past = split_brackets(text)
    earlier = [re.sub(r"(?i)^(?:ex|former(?:ly)?)\b\W*", "", name.strip()) for name in past.split(",")]
    careers = []
    for name in (*earlier, now):
        if not name:
            continue
        career = CAREERS.exact(name)
        careers.append(career.name if career else name[:MAX_NAME])
    return careers


def _title_parts(line: str) -> list[str]:
    """`Hans, Human Soldier` is two parts."""
    parts = [title_of(part) for part in re.split(r"(?:,| [-–—] )(?![^()]*\))", title_of(line))]
    return [part for part in parts if part]


def identity(block: Block) -> tuple[str, str, list[str]]:
    """Name, race and careers: from their fields, else from the nearest line above that could be a name."""
    name = block.caption or block.text("name")
    race, careers = block.text("race")[:MAX_NAME], _careers(block.text("career")[:200])
    fallback = ""
    lines = [] if name else name_lines(block)
    if "," in name and not block.caption:
        lines = [name]
    past = [career for entry in block.text("past")[:200].split(",") for career in _careers(entry)]
    for line in reversed(lines):
        rest = []
        for part in _title_parts(line):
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
    if careers:
        careers = [*past, *careers]
    return name or fallback, _race(race) or race, careers
