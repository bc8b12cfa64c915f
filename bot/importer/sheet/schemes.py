"""From a block to a career."""

import re
import textwrap
from collections.abc import Callable
from dataclasses import replace

from bot.importer.blocks import Block, is_json, name_lines, read_blocks
from bot.importer.entries import split_entries, split_trappings, with_details
from bot.importer.sheet.identity import title_of
from bot.importer.sheet.leftovers import unused
from bot.importer.text.cells import without_markup
from bot.importer.words import ASIDE, TIER, TIERS, number
from rules.book.careers import MAX_LINKS, MAX_PERCENT, MAX_POINTS, Career, checked_career
from rules.book.profile import MAIN, Stat
from rules.book.skills import skill_as_listed, talent_as_listed
from rules.errors import Refusal, quote, shorten
from rules.text.names import MAX_NAME, fold, split_brackets, valid_name

__all__ = ["not_in_schemes", "read_schemes"]

_LISTS = ("skills", "career skills", "talents", "career talents", TIER, "trappings", "entries", "exits")
_TIER = re.compile(r"(?i) ?\((basic|advanced)(?: career)?\)")
_OR = re.compile(r"(?i),? or (?![^()]*\))")


def _links(text: str) -> tuple[str, ...]:
    """The names in a list of career entries or exits."""
    names = [name for name in split_entries(text) if fold(name) not in ("none", "brak", "any")]
    if len(names) > MAX_LINKS:
        raise Refusal(f"A career can have {MAX_LINKS} entries and {MAX_LINKS} exits.")
    return tuple(valid_name(_fitting(name), "career's name") for name in names)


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
                options.append(_fitting(spelt(with_details(base, [speciality]))))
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


def _name(block: Block) -> str:
    """A career's name. A column headed Career has it, though another, such as Class, gave the row its caption."""
    headed = [found.text for found in block.under("career") if fold(found.word) not in ("careerpath", "careers")]
    if block.caption and any(headed):
        return next(filter(None, headed))
    return block.caption or block.text("name") or block.text("career") or title_of(_title_line(block))


def _fitting(name: str) -> str:
    """A name that is too long for a list without its remark in brackets, or else without its last words."""
    if len(name) <= MAX_NAME:
        return name
    return textwrap.shorten(name.partition("(")[0] or name, MAX_NAME, placeholder="") or name[:MAX_NAME]


def _entries(block: Block, *headings: str) -> str:
    return ", ".join(filter(None, map(block.text, headings)))


def _read(block: Block) -> Career:
    scheme = {}
    for stat in Stat:
        if value := _advance(stat, block.cells.get(stat) or "0"):
            scheme[stat] = value
    name = _name(block)
    tier = _TIER.search(name)
    is_basic = TIERS.get(fold(tier[1] if tier else block.text(TIER)), False)
    name = _TIER.sub("", name)
    if not name:
        raise Refusal("That scheme has no name. Put one on a line above it.")
    if not scheme:
        raise Refusal("That scheme has no advances.")
    career = Career(name, is_basic, scheme, _links(block.text("exits")), _links(block.text("entries")))
    choices = map(_OR.split, split_trappings(block.text("trappings")))
    return checked_career(
        replace(
            career,
            skills=_choices(_entries(block, "skills", "career skills"), skill_as_listed),
            talents=_choices(_entries(block, "talents", "career talents"), talent_as_listed),
            trappings=tuple(" | ".join(map(_fitting, options)) for options in choices),
        )
    )


def read_schemes(text: str) -> list[Career]:
    """A career for each advance scheme in a text."""
    return [_read(block) for block in read_blocks(text)]


def _cut_off(block: Block) -> list[str]:
    """The ends of the entries that are too long for a career's lists."""
    entries = split_trappings(block.text("trappings"))
    for found in block.under(*_LISTS):
        # The specialities in a skill's brackets become entries of their own.
        entries += [entry for entry in split_entries(found.text) if found.heading != "trappings" and "," not in entry]
    options = [option for entry in entries for option in _OR.split(entry) if len(option) > MAX_NAME]
    return [option.removeprefix(_fitting(option)).strip() for option in options]


def not_in_schemes(text: str) -> list[str]:
    """The pieces of a text that `read_schemes` makes no use of, such as a career's description."""
    blocks = read_blocks(text)
    used = ["advance scheme basic advanced career"]
    for block in blocks:
        used.append(_read(block).name)
        used += [f"{found.word} {found.text}" for found in block.under(*_LISTS)]
    cut_off = [shorten(words) for block in blocks for words in _cut_off(block)]
    if is_json(text):
        keys = []
        for block in blocks:
            keys += [f"{key.word} {key.text}".strip() for key in block.under("other", ASIDE)]
        return [*cut_off, *keys, *map(shorten, blocks[0].below)]
    pieces = unused(without_markup(text), used)
    return list(dict.fromkeys([*cut_off, *map(shorten, pieces)]))
