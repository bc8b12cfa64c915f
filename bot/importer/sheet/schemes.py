"""From a block to a career."""

import re
from collections.abc import Callable
from dataclasses import replace

from bot.importer.blocks import Block, is_json, name_lines, read_blocks
from bot.importer.entries import split_entries, split_trappings, with_details
from bot.importer.sheet.identity import title_of
from bot.importer.sheet.leftovers import unused
from bot.importer.text.cells import without_markup
from bot.importer.words import ASIDE, number
from rules.book.careers import MAX_LINKS, MAX_PERCENT, MAX_POINTS, Career, checked_career
from rules.book.profile import MAIN, Stat
from rules.book.skills import skill_named, talent_named
from rules.errors import Refusal, quote, shorten
from rules.text.names import fold, split_brackets, valid_name

__all__ = ["not_in_schemes", "read_schemes"]

_LISTS = ("skills", "talents", "trappings", "entries", "exits")
_OR = re.compile(r"(?i),? or (?![^()]*\))")


def _links(text: str) -> tuple[str, ...]:
    """The names in a list of career entries or exits."""
    names = [name for name in split_entries(text) if fold(name) not in ("none", "brak", "any")]
    if len(names) > MAX_LINKS:
        raise Refusal(f"A career can have {MAX_LINKS} entries and {MAX_LINKS} exits.")
    return tuple(valid_name(name, "career's name") for name in names)


def _skill(name: str) -> str:
    skill = skill_named(name)
    return skill.name if skill else name


def _choices(text: str, spelt: Callable[[str], str]) -> tuple[str, ...]:
    """A career's list, with ` | ` between the options of a choice.

    `Drive or Ride` and `Speak Language (Breton or Tilean)` are choices; `(Breton, Tilean)` is two entries.
    """
    entries = []
    for entry in split_trappings(text):
        options = []
        for option in _OR.split(entry):
            base, bracketed = split_brackets(option)
            for speciality in re.split(r"(?i),? or |,? and |, ?", bracketed):
                options.append(spelt(with_details(base, [speciality])))
        if re.search(r"(?i)\bor\b", entry):
            entries.append(" | ".join(options))
        else:
            entries += options
    return tuple(entries)


def _title_line(block: Block) -> str:
    """The line above a scheme that names it: the one that says “advance scheme”, or else the nearest."""
    lines = name_lines(block)
    for line in lines:
        if "advance scheme" in line.lower():
            return line
    if not lines:
        return ""
    return lines[-1]


def _advance(stat: Stat, cell: str) -> int:
    """The advance in a cell. Refuses one that no career could offer."""
    value = number(cell)
    if stat in MAIN:
        if value is not None and value <= MAX_PERCENT and value % 5 == 0:
            return value
        steps = f"+5% to +{MAX_PERCENT}% in fives"
    else:
        if value is not None and value <= MAX_POINTS:
            return value
        steps = f"+1 to +{MAX_POINTS}"
    raise Refusal(f"That is no advance scheme: {stat} is {quote(cell)}, and an advance is {steps}, or a dash.")


def _read(block: Block) -> Career:
    scheme = {}
    for stat in Stat:
        if value := _advance(stat, block.cells.get(stat) or "0"):
            scheme[stat] = value
    name = block.caption or block.text("name") or block.text("career") or title_of(_title_line(block))
    name = re.sub(r"(?i) ?\((?:basic|advanced)(?: career)?\)", "", name)
    if not name:
        raise Refusal("That scheme has no name. Put one on a line above it.")
    if not scheme:
        raise Refusal("That scheme has no advances.")
    career = Career(name, False, scheme, _links(block.text("exits")), _links(block.text("entries")))
    return checked_career(
        replace(
            career,
            skills=_choices(block.text("skills"), _skill),
            talents=_choices(block.text("talents"), lambda name: talent_named(name) or name),
            trappings=tuple(" | ".join(_OR.split(entry)) for entry in split_trappings(block.text("trappings"))),
        )
    )


def read_schemes(text: str) -> list[Career]:
    """A career for each advance scheme in a text."""
    return [_read(block) for block in read_blocks(text)]


def not_in_schemes(text: str) -> list[str]:
    """The pieces of a text that `read_schemes` makes no use of, such as a career's description."""
    blocks = read_blocks(text)
    used = ["advance scheme basic advanced career"]
    for block in blocks:
        used.append(_read(block).name)
        used += [found.text for found in block.under(*_LISTS)]
    if is_json(text):
        keys = []
        for block in blocks:
            keys += [f"{key.word} {key.text}".strip() for key in block.under("other", ASIDE)]
        return [*keys, *map(shorten, blocks[0].below)]
    pieces = unused(without_markup(text), used)
    return list(dict.fromkeys(map(shorten, pieces)))
