"""Dealing a text's findings out to the characters, or careers, that they describe."""

import re
from collections.abc import Mapping
from dataclasses import replace

from bot.importer.block import MAX_BLOCKS, Block, could_be_name, name_lines
from bot.importer.json import read_trees
from bot.importer.json.detection import is_json, parsed_and_words
from bot.importer.text.cells import without_markup
from bot.importer.text.scan import findings
from bot.importer.words import (
    BOUGHT,
    CURRENT,
    ONE_LINE,
    OTHER_EDITIONS,
    STARTING,
    HeadedText,
    Prose,
    ValueRow,
    ValueRows,
    number,
)
from rules.book.profile import MAIN
from rules.errors import Refusal
from rules.text.names import fold

__all__ = ["MAX_BLOCKS", "Block", "is_json", "name_lines", "read_blocks", "read_json"]

_SUMMARY = re.compile(r"(?i)(?:grand |party )?(?:totals?|sum|average|avg|mean|median|razem|suma|średnia|moyenne)\W*")


def _is_advances(row: ValueRow) -> bool:
    return bool(BOUGHT.fullmatch(row.caption)) or any(cell.startswith("+") for cell in row.cells.values())


def _current(rows: list[ValueRow]) -> tuple[ValueRow, Mapping[str, str]] | None:
    """If the rows are stages of one character: the current row, and the starting values."""
    stages = [pattern for row in rows for pattern in (STARTING, BOUGHT, CURRENT) if pattern.fullmatch(row.caption)]
    if len(stages) < len([row for row in rows if row.caption]):
        if CURRENT in stages and len(stages) > 1:
            # With rows of other kinds between them, the starting profile does not tell what was bought.
            return next(replace(row, caption="") for row in rows if CURRENT.fullmatch(row.caption)), {}
        if len(rows) > 1:
            return None
        return rows[0], {}
    no_advances_yet = len(rows) == 3 and not any(map(number, rows[1].cells.values()))
    if len(rows) > 1 and not (stages or no_advances_yet or any(map(_is_advances, rows))):
        return None
    now = next((row for row in rows if CURRENT.fullmatch(row.caption)), rows[-1])
    if len(rows) > 1 and _is_advances(now):
        raise Refusal(
            "That has a starting profile and advances, but no current profile. Add the row of current values."
        )
    current, first = ValueRow("", now.cells, now.fields), rows[0]
    if first is now or _is_advances(first):
        return current, {}
    return current, first.cells


def _without_summaries(rows: list[ValueRow]) -> list[ValueRow]:
    """Under a list of characters, a Total is nobody. Under a starting profile, it is the current one."""
    people = [row for row in rows if not _SUMMARY.fullmatch(row.caption[:40])]
    named = all(row.caption and not (STARTING.fullmatch(row.caption) or _is_advances(row)) for row in people)
    return people if named and (len(people) > 1 or (people and people[0].cells == rows[-1].cells)) else rows


class _Dealer:
    def __init__(self) -> None:
        self.blocks = [Block()]
        # Lines and fields that may yet turn out to introduce the next character.
        self.lead: list[Prose | HeadedText] = []
        # The characters of the last table with several rows, which a second table may go on describing.
        self.roster: list[Block] = []

    def settle(self) -> Block:
        self.blocks[-1].keep(self.lead)
        self.lead = []
        return self.blocks[-1]

    def block_for(self, row: ValueRow) -> Block:
        last = self.blocks[-1]
        if any(stat in last.cells for stat in MAIN if stat in row.cells):
            start = self._turn(last)
            if start == len(self.lead) and not row.caption:
                start = self._last_name()
            last.keep(self.lead[:start])
            self.lead = self.lead[start:]
            self.blocks.append(Block())
            if len(self.blocks) > MAX_BLOCKS:
                raise Refusal(f"That has more than {MAX_BLOCKS} characters. Import it in parts.")
        return self.settle()

    def _turn(self, last: Block) -> int:
        """Where the lead stops describing `last`: among the lines before the first list that it already has."""
        words, run, end = {fold(found.word) for found in last.fields}, 0, len(self.lead)
        for n, found in enumerate(self.lead):
            if isinstance(found, HeadedText) and found.heading not in ONE_LINE:
                if fold(found.word) in words:
                    end = n
                    break
                run = n + 1
        known = {"name", *(found.heading for found in last.fields)}
        starts = (n for n, f in enumerate(self.lead[run:end], run) if isinstance(f, Prose) or f.heading in known)
        return next(starts, end)

    def _last_name(self) -> int:
        """With no name right above it, a profile is that of the last name, whose lists come first."""
        names = (n for n, found in enumerate(self.lead) if isinstance(found, Prose) and could_be_name(found.text))
        return max(names, default=len(self.lead))

    def deal(self, rows: list[ValueRow]) -> None:
        rows = _without_summaries(rows)
        if single := _current(rows):
            row, starting = single
            block = self.block_for(row)
            block.spent += [stage.caption for stage in rows if stage.caption != row.caption]
            block.starting.update(starting)
            self._give(block, row)
            return
        if len(rows) != len(self.roster) or any(
            stat in rows[0].cells and stat in self.roster[0].cells for stat in MAIN
        ):
            self.roster = [self._give(self.block_for(row), row) for row in rows]
            for block in self.roster:
                block.above.clear()
            return
        named = {fold(block.caption): block for block in self.roster}
        for block, row in zip(self.roster, rows, strict=True):
            self._give(named.get(fold(row.caption), block) if row.caption else block, row)

    def _give(self, block: Block, row: ValueRow) -> Block:
        block.caption = block.caption or row.caption
        block.take(row.cells)
        block.fields += row.fields
        return block


def _from_text(text: str) -> list[Block]:
    dealer = _Dealer()
    for found in findings(without_markup(text)):
        if isinstance(found, ValueRows):
            dealer.deal(found.rows)
        else:
            dealer.lead.append(found)
    dealer.settle()
    return [block for block in dealer.blocks if block.cells]


def read_json(text: str) -> object | None:
    """None for text that is not meant as JSON."""
    return parsed_and_words(text)[0]


def read_blocks(text: str) -> list[Block]:
    """A block for each character or career in a text, or in someone else's JSON."""
    parsed, around = parsed_and_words(text)
    blocks = _from_text(text) if parsed is None else read_trees(parsed)
    if blocks:
        blocks[0].below += around
    for label, edition in OTHER_EDITIONS.items():
        if any(label in block.cells for block in blocks):
            raise Refusal(
                f"That is a WFRP {edition} edition profile. This bot plays the 2nd edition, and does not convert."
            )
    if not blocks:
        raise Refusal("There is no profile in that. It needs labels such as WS BS S T Ag Int WP Fel, and their values.")
    if len(blocks) > MAX_BLOCKS:
        raise Refusal(f"That has more than {MAX_BLOCKS} characters. Import it in parts.")
    return blocks
