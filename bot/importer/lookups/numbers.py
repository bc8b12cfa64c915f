"""The numbers that start a table's line, and what the lines around it say of them."""

import re
from dataclasses import dataclass, replace

from rules.campaign.gm_tables import DIE_SIZES, LookupRow
from rules.errors import Refusal, quote
from rules.text.amounts import DASHES, MINUS
from rules.text.names import tidy

_NUMBER = r"[0-9]{1,4}"
_ROW = re.compile(
    rf"""(?xi)["|\s]*(?:(?P<at_most>≤|<=?|up\ to)\s?|(?P<at_least>≥|>=?)\s?)?(?P<low>{_NUMBER})
    (?:(?P<joint>\s?(?:{MINUS}|\bto\b|\.\.)\s?|(?:[,/]\s?{_NUMBER}){{0,8}}?(?:[\t;,/]\s?|\ or\ |\ ?\|\ ?))
        (?P<high>{_NUMBER})(?!\w|[,/]\s?[0-9]+(?:\s|$))
      |(?P<upwards>\s?\+(?![0-9])|\ (?:or|and)\ (?:more|higher|above|over|up)\b)
      |(?P<downwards>{MINUS}(?=\s)|\ (?:or|and)\ (?:less|lower|below|under)\b))?
    %?(?:(?P<separator>"?\s*[\t;,|:.)=]\s*|\s+{MINUS}\s+)|\s+|$)(?P<text>.*)"""
)
# Only a range is written so.
_PLAIN_RANGE = re.compile(rf"{MINUS}\s?|\s?(?:to|\.\.)\s?")
_DICE = re.compile(r"(?i)\b([123])?[dk]([0-9]{1,4}|%)(?![0-9])")


@dataclass(frozen=True, slots=True)
class _Start:
    """A line that starts with a number."""

    row: LookupRow
    # The line as one number and its text, where its second number may be the text's: `2 - 2 teeth`, `1 -10 WS`.
    as_single: LookupRow | None
    # The character after its first number, such as a dash or a tab. Lines that share it are written alike.
    mark: str
    # Whether more than a space parts its numbers from its text.
    has_separator: bool
    is_open_upwards: bool
    is_open_downwards: bool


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
    low = _number(match["low"]) + (match["at_least"] == ">") - (match["at_most"] == "<")
    row = LookupRow(low, _number(match["high"]) if match["high"] else low, _text(match["text"]))
    after_low = line[match.end("low") :]
    as_single = None
    if match["joint"] and not _PLAIN_RANGE.fullmatch(match["joint"]):
        _require_neighbours(line[match.start("low") : match.end("high")])
        # A dash that hangs on the second number is its sign.
        as_single = LookupRow(low, low, _text(re.sub(rf"^\s*(?:{MINUS}\s|[,;|/])", "", after_low)))
    return _Start(
        row,
        as_single,
        mark=after_low.strip(" ")[:1],
        has_separator=bool(match["separator"]),
        is_open_upwards=bool(match["at_least"] or match["upwards"]),
        is_open_downwards=bool(match["at_most"] or match["downwards"]),
    )


def _require_neighbours(listed: str) -> None:
    """Refuse `1,3,5`, as a row has one unbroken range."""
    numbers = [int(number) or 10 for number in re.findall(_NUMBER, listed)]
    if len(numbers) > 2 and numbers != list(range(numbers[0], numbers[0] + len(numbers))):
        raise Refusal(f"The numbers {quote(listed)} do not follow each other. Give each its own row, in order.")


def _verdict(start: _Start, following: _Start | None) -> bool | None:
    """Whether a line's two numbers are a range, as far as it and the next line tell. None if they do not."""
    low, high = start.row.low, start.row.high or 10
    is_within_a_cell = start.mark in ("\t", ";", "|") and not start.has_separator
    if high < low or (is_within_a_cell and start.row.text):
        return False
    if not start.row.text:
        return True
    if following and high > low and following.row.low in (high + 1, low + 1):
        return following.row.low == high + 1
    return None


def _resolved(starts: list[_Start]) -> list[LookupRow]:
    """Each line's row, with a second number taken as the end of a range or as the start of the text."""
    followers: list[_Start | None] = [*starts[1:], None]
    verdicts = [
        _verdict(start, then) if start.as_single else None for start, then in zip(starts, followers, strict=True)
    ]
    ranged = {start.mark for start, verdict in zip(starts, verdicts, strict=True) if verdict}
    counted = {start.mark for start, verdict in zip(starts, verdicts, strict=True) if verdict is False}
    plain = {start.mark for start in starts if not start.as_single and start.row.low == start.row.high}

    def like_the_others(start: _Start, as_single: LookupRow) -> bool:
        if start.mark in ranged or (start.has_separator and start.mark not in counted):
            return True
        is_signed = as_single.text.startswith(tuple(DASHES))
        return not (start.mark in counted | plain or is_signed or start.row.low == start.row.high)

    rows = []
    for start, verdict in zip(starts, verdicts, strict=True):
        if start.as_single and not (like_the_others(start, start.as_single) if verdict is None else verdict):
            rows.append(start.as_single)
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
    return next((size for size in sizes if size >= low and size not in (2, 3, 5, 1000)), low)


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
    highest = max(range(len(rows)), key=lambda at: rows[at].low)
    for at, start in enumerate(starts):
        if start.is_open_upwards and at == highest:
            high = top if top >= start.row.low else _top_above(start.row.low, 1 if starts_open else rows[0].low)
            rows[at] = replace(rows[at], high=high)
    if starts_open:
        on_two_dice = rows[-1].high == 12 or (starts[-1].is_open_upwards and rows[-1].low in (10, 11))
        lowest = named[0] if named else 1 + on_two_dice
        rows[0] = replace(rows[0], low=min(lowest, rows[0].low))
        if on_two_dice and not named:
            rows[-1] = replace(rows[-1], high=12)
    return dict(zip(found, rows, strict=True))
