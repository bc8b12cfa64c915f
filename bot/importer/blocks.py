"""Dealing a text's findings out to the characters, or careers, that they describe."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import chain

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
from rules.text.amounts import DASHES
from rules.text.names import fold

__all__ = ["MAX_BLOCKS", "Block", "blocks_in", "is_json", "name_lines", "read_blocks", "read_json"]

_SUMMARY = re.compile(r"(?i)(?:grand |party )?(?:totals?|sum|average|avg|mean|median|razem|suma|średnia|moyenne)\W*")


def _is_advances(row: ValueRow) -> bool:
    return bool(BOUGHT.fullmatch(row.caption)) or any(cell.startswith("+") for cell in row.cells.values())


def _stages(rows: list[ValueRow]) -> list[re.Pattern[str]]:
    """The stage that each caption names, for those that name one."""
    stages = []
    for row in rows:
        stages += [stage for stage in (STARTING, BOUGHT, CURRENT) if stage.fullmatch(row.caption)]
    return stages


def _current(rows: list[ValueRow]) -> tuple[ValueRow, Mapping[str, str]] | None:
    """The current row and the starting values, if the rows are stages of one character."""
    stages = _stages(rows)
    captioned = [row for row in rows if row.caption]
    current = next((row for row in rows if CURRENT.fullmatch(row.caption)), rows[-1])
    if len(stages) < len(captioned):
        if CURRENT in stages and len(stages) > 1:
            # With rows of other kinds between them, the starting profile does not tell what was bought.
            return replace(current, caption=""), {}
        if len(rows) > 1:
            return None
        return rows[0], {}
    if len(rows) > 1:
        no_advances_yet = len(rows) == 3 and not any(map(number, rows[1].cells.values()))
        if not (stages or no_advances_yet or any(map(_is_advances, rows))):
            return None
        if _is_advances(current):
            raise Refusal(
                "That has a starting profile and advances, but no current profile. Add the row of current values."
            )
    first = rows[0]
    if first is current or _is_advances(first):
        return replace(current, caption=""), {}
    return replace(current, caption=""), first.cells


def _telling_words(caption: str) -> str:
    """What was read of a row's caption: of a stage's, such as “Starting profile”, only the first word."""
    if any(stage.fullmatch(caption) for stage in (STARTING, BOUGHT, CURRENT)):
        return caption.split()[0]
    return caption


def _without_summaries(rows: list[ValueRow]) -> list[ValueRow]:
    """Drop a row such as Total from a list of characters. Under a starting profile it stays, as the current one."""
    people = [row for row in rows if not _SUMMARY.fullmatch(_title(row)[:40])]
    if not people or not all(map(_is_named, people)):
        return rows
    if len(people) > 1 or people[0].cells == rows[-1].cells:
        return people
    return rows


def _title(row: ValueRow) -> str:
    """A row's caption, or in a list of careers its career."""
    return row.caption or next((found.text for found in row.headed_texts if found.heading == "career"), "")


def _is_blank(row: ValueRow) -> bool:
    return not any(cell.strip(f"{DASHES}% ") for cell in row.cells.values())


def _is_named(row: ValueRow) -> bool:
    return bool(_title(row)) and not STARTING.fullmatch(row.caption) and not _is_advances(row)


def _share_a_characteristic(row: ValueRow, block: Block) -> bool:
    return any(stat in row.cells and stat in block.cells for stat in MAIN)


class _Dealer:
    """Deals findings out to blocks, and starts another block when a characteristic comes again."""

    def __init__(self) -> None:
        self.blocks = [Block()]
        # Prose and headed texts that may yet turn out to introduce the next character.
        self.lead: list[Prose | HeadedText] = []
        # The characters of the last table with several rows, which a second table may go on describing.
        self.roster: list[Block] = []

    def settle(self) -> Block:
        """Give the lead to the last block, and return that block."""
        self.blocks[-1].keep(self.lead)
        self.lead = []
        return self.blocks[-1]

    def block_for(self, row: ValueRow) -> Block:
        """The block that a row belongs to: the last, unless that has one of the row's characteristics."""
        last = self.blocks[-1]
        if _share_a_characteristic(row, last):
            start = self._end_of(last)
            if start == len(self.lead) and not row.caption:
                start = self._last_name()
            last.keep(self.lead[:start])
            self.lead = self.lead[start:]
            self.blocks.append(Block())
            if len(self.blocks) > MAX_BLOCKS:
                raise Refusal(f"That has more than {MAX_BLOCKS} characters. Import it in parts.")
        return self.settle()

    def _end_of(self, last: Block) -> int:
        """Where the lead stops describing `last`: among the lines before the first list that it already has."""
        words = {fold(found.word) for found in last.headed_texts}
        start = 0
        end = len(self.lead)
        for at, found in enumerate(self.lead):
            if isinstance(found, HeadedText) and found.heading not in ONE_LINE:
                if fold(found.word) in words:
                    end = at
                    break
                start = at + 1
        known = {"name", *(found.heading for found in last.headed_texts)}
        for at, found in enumerate(self.lead[start:end], start):
            if isinstance(found, Prose) or found.heading in known:
                return at
        return end

    def _last_name(self) -> int:
        """Where the lead's last name is. A profile with no name right above it is that one's."""
        names = (n for n, found in enumerate(self.lead) if isinstance(found, Prose) and could_be_name(found.text))
        return max(names, default=len(self.lead))

    def deal(self, rows: list[ValueRow]) -> None:
        """Give a table's rows to one character as stages, to a character each, or to those of the last table."""
        rows = self._without_rules(_without_summaries(rows))
        if not rows:
            return
        if single := _current(rows):
            row, starting = single
            block = self.block_for(row)
            block.spent += [_telling_words(stage.caption) for stage in rows if stage.caption != row.caption]
            block.starting.update(starting)
            self._give(block, row)
        elif len(rows) != len(self.roster) or _share_a_characteristic(rows[0], self.roster[0]):
            self._start_roster(rows)
        else:
            self._add_to_roster(rows)

    def _without_rules(self, rows: list[ValueRow]) -> list[ValueRow]:
        """Drop the rows that hold only dashes: a rule between characters, or a form that was left empty."""
        filled = [row for row in rows if not _is_blank(row)]
        last = self.blocks[-1].cells
        if not filled:
            return [] if all(last.keys() >= row.cells.keys() for row in rows) else rows
        is_stages = len(rows) == 3 and _current(rows) is not None and not _is_blank(rows[-1])
        goes_on_with_roster = len(rows) == len(self.roster) and not _share_a_characteristic(rows[0], self.roster[0])
        return rows if is_stages or goes_on_with_roster else filled

    def _start_roster(self, rows: list[ValueRow]) -> None:
        self.roster = [self._give(self.block_for(row), row) for row in rows]
        for block in self.roster:
            block.above.clear()

    def _add_to_roster(self, rows: list[ValueRow]) -> None:
        """Give each row to the character whom it names, or else to the one in its place."""
        named = {fold(block.caption): block for block in self.roster}
        for block, row in zip(self.roster, rows, strict=True):
            if row.caption:
                block = named.get(fold(row.caption), block)
            self._give(block, row)

    def _give(self, block: Block, row: ValueRow) -> Block:
        block.caption = block.caption or row.caption
        block.take(row.cells)
        block.headed_texts += row.headed_texts
        return block


def blocks_in(*texts: str) -> list[Block]:
    """The blocks of texts that follow each other. No list runs on from one text into the next."""
    dealer = _Dealer()
    for found in chain.from_iterable(findings(without_markup(text)) for text in texts):
        if isinstance(found, ValueRows):
            dealer.deal(found.rows)
        else:
            dealer.lead.append(found)
    dealer.settle()
    return dealer.blocks


def read_json(text: str) -> object | None:
    """The parsed JSON, or None for text that is not meant as JSON."""
    return parsed_and_words(text)[0]


def read_blocks(text: str) -> list[Block]:
    """A block for each character or career in a text, or in someone else's JSON."""
    parsed, around = parsed_and_words(text)
    blocks = [block for block in blocks_in(text) if block.cells] if parsed is None else read_trees(parsed)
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
