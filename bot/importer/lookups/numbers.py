"""The numbers that start a table's line, and what the lines around it say of them."""

import re
from dataclasses import dataclass, replace

from rules.campaign.gm_tables import DIE_SIZES, LookupRow
from rules.text.amounts import DASHES, MINUS
from rules.text.names import tidy

_NUMBER = r"[0-9]{1,4}"
_ROW = re.compile(
    rf"""(?xi)["|\s]*(?P<at_most>(?:≤|<=|up\ to)\s?)?(?P<at_least>(?:≥|>=)\s?)?(?P<low>{_NUMBER})
    (?:(?P<joint>\s?(?:{MINUS}|\bto\b|\.\.)\s?|(?:[,/]\s?{_NUMBER}){{0,8}}?(?:[\t;,/]\s?|\ or\ |\ ?\|\ ?))
        (?P<high>{_NUMBER})(?![\w%]|[,/]\s?[0-9]+(?:\s|$))
      |(?P<upwards>\s?\+(?![0-9])|\ (?:or|and)\ (?:more|higher|above|over|up)\b)
      |(?P<downwards>{MINUS}(?=\s)|\ (?:or|and)\ (?:less|lower|below|under)\b))?
    (?:"?\s*[\t;,|:.)]\s*|\s+{MINUS}\s+|\s+|$)(?P<text>.*)"""
)
_DICE = re.compile(r"(?i)\b([123])?[dk]([0-9]{1,4}|%)(?![0-9])")


@dataclass(frozen=True, slots=True)
class _Start:
    """A line that starts with a number."""

    row: LookupRow
    # The line as one number and its text, where its second number may be the text's: `2 - 2 teeth`, `1 -10 WS`.
    single: LookupRow | None = None
    # What follows its first number, without spaces.
    mark: str = ""
    is_open_upwards: bool = False
    is_open_downwards: bool = False


def _number(digits: str) -> int:
    if digits == "00":
        return 100
    return int(digits)


def _text(cells: str) -> str:
    return tidy(re.sub(r"\t+", " – ", cells.strip(" \t,;|")))


def _start_of(line: str) -> _Start | None:
    """Read a line that starts with a number or a range. None for any other line."""
    line = line.rstrip()
    match = _ROW.fullmatch(line)
    if match is None:
        return None
    low = _number(match["low"])
    row = LookupRow(low, _number(match["high"] or match["low"]), _text(match["text"]))
    after_low = line[match.end("low") :]
    single = None
    if match["joint"] and not re.fullmatch(rf"{MINUS}\s?|\s?(?:to|\.\.)\s?", match["joint"]):
        # A dash that hangs on the second number is its sign.
        single = LookupRow(low, low, _text(re.sub(rf"^\s*(?:{MINUS}\s|[,;|/])", "", after_low)))
    return _Start(
        row,
        single,
        mark=after_low.strip(" ")[:1],
        is_open_upwards=bool(match["at_least"] or match["upwards"]),
        is_open_downwards=bool(match["at_most"] or match["downwards"]),
    )


def _is_range(start: _Start, following: _Start | None, *, others_are_single: bool) -> bool:
    """Whether a line's two numbers are a range, by where the next row starts or else by the other rows."""
    row = start.row
    high = row.high or 10
    if high < row.low or not row.text or (high == row.low and start.mark in DASHES):
        return not row.text and high >= row.low
    if following and following.row.low in (high + 1, row.low + 1):
        return following.row.low == high + 1
    return not others_are_single


def _resolved(starts: list[_Start]) -> list[LookupRow]:
    """Each line's row, with a second number taken as the end of a range or as the start of the text."""
    followers: list[_Start | None] = [*starts[1:], None]
    pairs = list(zip(starts, followers, strict=False))
    ranged_marks = {
        start.mark for start, following in pairs if start.single and _is_range(start, following, others_are_single=True)
    }
    single_marks = {start.mark for start in starts if start.row.low == start.row.high} - ranged_marks
    has_ranges = bool(ranged_marks) or any(start.row.high > start.row.low and not start.single for start in starts)
    rows = []
    for start, following in pairs:
        is_signed = start.single is not None and start.single.text[:1] in DASHES
        others_are_single = start.mark in single_marks or (is_signed and not has_ranges)
        if start.single and not _is_range(start, following, others_are_single=others_are_single):
            rows.append(start.single)
        else:
            rows.append(start.row)
    return rows


def _with_zero_as_ten(rows: list[LookupRow]) -> list[LookupRow]:
    """Read a last row that ends in 0 as ending in 10, which is how a d10 shows it."""
    if len(rows) < 2:
        return rows
    *earlier, last = rows
    if last.high == 0 and last.low < 10 and earlier[-1].high < 10:
        return [*earlier, replace(last, low=last.low or 10, high=10)]
    return rows


def _named_dice(titles: list[str]) -> tuple[int, int] | None:
    """The least and the most that the dice in a table's title or heading can show."""
    found = _DICE.search(" ".join(titles)[:500])
    if found is None:
        return None
    count = int(found[1] or 1)
    return count, count * (100 if found[2] == "%" else int(found[2]))


def _top_above(low: int, first: int) -> int:
    """The most that the smallest fitting dice can show, for a table that starts at `first` and must reach `low`."""
    sizes: tuple[int, ...] = DIE_SIZES
    if first in (2, 3):
        sizes = (6 * first, 10 * first, 100)
    return next((size for size in sizes if size >= low and size not in (2, 3, 5)), low)


def numbered_lines(lines: list[str]) -> dict[int, LookupRow]:
    """By its place, the row that each line would be, if it starts with a number."""
    found = {at: start for at, line in enumerate(lines) if (start := _start_of(line))}
    if not found:
        return {}
    starts = list(found.values())
    rows = _with_zero_as_ten(_resolved(starts))
    named = _named_dice(lines[: min(found)])
    top = named[1] if named else 0
    # In `2- Rain, 3- Sleet` the dash only parts a number from its text.
    starts_open = starts[0].is_open_downwards and not all(start.is_open_downwards for start in starts)
    for at, start in enumerate(starts):
        if start.is_open_upwards and all(row.low <= start.row.low for row in rows[at:]):
            high = top if top >= start.row.low else _top_above(start.row.low, 1 if starts_open else rows[0].low)
            rows[at] = replace(rows[at], high=high)
    if starts_open:
        on_two_dice = rows[-1].high == 12 or (starts[-1].is_open_upwards and rows[-1].low in (10, 11))
        lowest = named[0] if named else 1 + on_two_dice
        rows[0] = replace(rows[0], low=min(lowest, rows[0].low))
        if on_two_dice and not named:
            rows[-1] = replace(rows[-1], high=12)
    return dict(zip(found, rows, strict=True))
