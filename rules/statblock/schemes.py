"""From a block to a career."""

import re

from rules.careers import Career
from rules.errors import Refusal, quote
from rules.names import fold, valid_name
from rules.profile import MAIN, Stat
from rules.statblock.blocks import Block, name_lines, read_blocks
from rules.statblock.entries import split_entries
from rules.statblock.sheets import title_of
from rules.statblock.words import number

MAX_PERCENT, MAX_POINTS, MAX_LINKS = 60, 10, 50


def _links(text: str) -> tuple[str, ...]:
    names = [name for name in split_entries(text) if fold(name) not in ("none", "brak", "any")]
    if len(names) > MAX_LINKS:
        raise Refusal(f"A career can have {MAX_LINKS} entries and {MAX_LINKS} exits.")
    return tuple(valid_name(name, "career's name") for name in names)


def _title_line(block: Block) -> str:
    lines = name_lines(block)
    for line in lines:
        if "advance scheme" in line.lower():
            return line
    return lines[-1] if lines else ""


def _read(block: Block) -> Career:
    scheme = {}
    for stat in Stat:
        cell = block.cells.get(stat) or "0"
        value = number(cell)
        most = MAX_PERCENT if stat in MAIN else MAX_POINTS
        if value is None or value > most or (stat in MAIN and value % 5):
            steps = f"+5% to +{most}% in fives" if stat in MAIN else f"+1 to +{most}"
            raise Refusal(f"That is no advance scheme: {stat} is {quote(cell)}, and an advance is {steps}, or a dash.")
        if value:
            scheme[stat] = value
    name = block.caption or block.text("name") or block.text("career") or title_of(_title_line(block))
    name = re.sub(r"(?i) ?\((?:basic|advanced)(?: career)?\)", "", name)
    if not name:
        raise Refusal("That scheme has no name. Put one on a line above it.")
    if not scheme:
        raise Refusal("That scheme has no advances.")
    return Career(
        valid_name(name, "career's name"), False, scheme, _links(block.text("exits")), _links(block.text("entries"))
    )


def read_schemes(text: str) -> list[Career]:
    """A career for each advance scheme in a text."""
    return [_read(block) for block in read_blocks(text)]
