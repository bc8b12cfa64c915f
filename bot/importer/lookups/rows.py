"""From a pasted table's lines to its rows."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from typing import Literal, NamedTuple

from bot.importer.lookups.layouts import lines_of
from bot.importer.lookups.numbers import numbered_lines
from rules.campaign.gm_tables import DIE_SIZES, MAX_NUMBER, MAX_ROWS, MAX_TEXT, LookupRow
from rules.errors import Refusal, quote
from rules.text.amounts import MINUS
from rules.text.names import tidy

_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(rf'(?i)"?(?:\d\d?[- ]{_MONTH}|{_MONTH}[- ]\d\d?|\d{{4}}-\d\d-\d\d|\d\d?/\d\d?/\d{{2,4}})"?[\t,;]')
# What a row adds to the score of a run when it is row 1, or follows the row before with no gap.
_UNBROKEN = 4
# A number in a row's text that may be a second column's. One that counts Wounds or crowns is none.
_SECOND_NUMBER = re.compile(
    rf"(?<=[\s,;|])([0-9]{{1,4}})({MINUS}[0-9]{{1,4}})?[\s,;|.:)–]+"
    r"(?!(?i:wound|insanit|fortune|fate|damage|armour|critical|round|day|week|point|xp|gc|gold|crown))(\w)"
)

Numbering = Literal["as written", "in order", "upper ends"]


class ReadTable(NamedTuple):
    """A table as it was read."""

    rows: tuple[LookupRow, ...]
    # The lines above its first row, such as a title, which are no part of it.
    above: list[str]
    numbering: Numbering = "as written"


def read_table(text: str) -> ReadTable:
    """Read a pasted table, or refuse it and say why."""
    lines = lines_of(text)
    if dated := next(filter(_DATE.match, lines), None):
        raise Refusal(f"A spreadsheet has made a date of the numbers in {quote(dated)}. Format that column as text.")
    numbered = numbered_lines(lines)
    if len(numbered) > 3 * MAX_ROWS:
        raise Refusal(f"A table can have {MAX_ROWS} rows.")
    if _has_no_numbers(numbered, lines):
        return _numbered_in_order(lines, text)
    starts = _row_starts(numbered, lines)
    rows: list[LookupRow] = []
    above = []
    for at, line in enumerate(lines):
        if at in starts:
            rows.append(numbered[at])
        elif at in numbered and not _may_run_on(at, numbered[at], lines):
            raise Refusal(
                f"{quote(line)} overlaps another row, or is out of order. Paste one table at a time, "
                f"numbered from 1 to {MAX_NUMBER:,} at most, and without page numbers."
            )
        elif rows:
            rows[-1] = replace(rows[-1], text=_joined(rows[-1].text, tidy(line)))
        else:
            above.append(tidy(line))
    if _gives_upper_ends(rows):
        lows = [1, *(row.high + 1 for row in rows)]
        rows = [replace(row, low=low) for row, low in zip(rows, lows, strict=False)]
        return ReadTable(_checked(rows), above, "upper ends")
    return ReadTable(_checked(rows), above)


def _has_no_numbers(numbered: dict[int, LookupRow], lines: list[str]) -> bool:
    """Whether the few lines that start with a number, if any, only happen to: “2 teeth fly out”."""
    rows = list(numbered.values())
    has_a_run = any(later.low == earlier.high + 1 for earlier, later in pairwise(rows))
    uses_capitals = all(line[:1].isupper() for at, line in enumerate(lines) if at not in numbered)
    only_count_things = uses_capitals and all(row.text[:1].islower() and row.low > 1 for row in rows)
    return (
        (only_count_things or not has_a_run)
        and 2 * len(rows) < len(lines)
        and all(row.low == row.high and row.text for row in rows)
    )


def _numbered_in_order(lines: list[str], text: str) -> ReadTable:
    """A row for each line. One that starts in lower case, among capitals, goes on with the line before."""
    lines = [re.sub(r"^[-*•] ", "", tidy(line).strip("| ")) for line in lines]
    uses_capitals = 2 * sum(line[:1].isupper() for line in lines) > len(lines)
    texts: list[str] = []
    for line in lines:
        if texts and uses_capitals and line[:1].islower() and not texts[-1].endswith((".", "!", "?")):
            texts[-1] = _joined(texts[-1], line)
        else:
            texts.append(line)
    stands_apart = len(re.split(r"\n\s*\n", text.strip())) == 2 and re.match(r".*\n\s*\n", text.strip())
    titles = int(len(texts) > 2 and bool(stands_apart or _has_a_title(texts)))
    rows = [LookupRow(number, number, words) for number, words in enumerate(texts[titles:], 1)]
    return ReadTable(_checked(rows), texts[:titles], "in order")


def _has_a_title(texts: list[str]) -> bool:
    """Whether the first of these lines heads the others."""
    first, *others = texts
    if re.search(
        r"(?i)^#|^\*\*.*\*\*$|:$|^(?!an? ).*\btable\b|^\(?[123]?d[0-9]+\b(?! [a-z])|\([123]?d[0-9]+\)$", first
    ):
        return True
    lacks_their_stop = not first.endswith((".", "!")) and all(text.endswith((".", "!")) for text in others)
    return lacks_their_stop and len(others) in DIE_SIZES


def _gives_upper_ends(rows: list[LookupRow]) -> bool:
    """Whether each row has only the number that it goes up to, as in 35, 70, 95 and 100."""
    if len(rows) < 2 or any(row.low != row.high for row in rows) or rows[-1].high not in DIE_SIZES:
        return False
    return 2 * len(rows) <= rows[-1].high


def _may_run_on(at: int, row: LookupRow, lines: list[str]) -> bool:
    """Whether a line that starts with a number could be only the rest of a sentence, as in “for / 2 rounds”."""
    in_a_column = re.match(r"\s*\d+\t", lines[at])
    if row.low != row.high or not row.text or in_a_column:
        return False
    unfinished = at > 0 and not lines[at - 1].rstrip().endswith((".", "!", "?", '"', "”", ")", "|"))
    return unfinished or row.text[0].islower()


class _Run(NamedTuple):
    """Lines with rising numbers that could be a table's rows, and how much they look like it."""

    score: int = 0
    starts: tuple[int, ...] = ()


def _row_starts(numbered: dict[int, LookupRow], lines: list[str]) -> set[int]:
    """Of the lines that start with a number, those that make the best run: rising, unbroken and capitalised."""
    best_ending_at: dict[int, _Run] = {}
    uses_capitals = any(row.text[:1].isupper() for row in numbered.values())
    for at, row in numbered.items():
        if not 1 <= row.low <= row.high <= MAX_NUMBER:
            continue
        doubtful = uses_capitals and row.text[:1].islower() and _may_run_on(at, row, lines)
        points = 1 if doubtful else 2
        runs = [_Run(points, (at,))]
        if row.low == 1:
            runs.append(_Run(points + _UNBROKEN, (at,)))
        for earlier, run in best_ending_at.items():
            gap = row.low - numbered[earlier].high - 1
            if gap == 0:
                runs.append(_Run(run.score + points + _UNBROKEN, (*run.starts, at)))
            elif gap > 0 and not doubtful:
                runs.append(_Run(run.score + points, (*run.starts, at)))
        best_ending_at[at] = max(runs)
    return set(max(best_ending_at.values(), default=_Run()).starts)


def _joined(start: str, rest: str) -> str:
    """Join the next line to a row's text, mending a word that a PDF broke at the end of a line."""
    if re.search(r"[^\W\d]-$", start) and rest[:1].islower():
        return start[: 2 * MAX_TEXT].removesuffix("-") + rest
    # Past this it is refused anyway, and joining more would take ever longer.
    return f"{start[: 2 * MAX_TEXT]} {rest}".strip()


def _checked(rows: list[LookupRow]) -> tuple[LookupRow, ...]:
    """Return the rows without a spreadsheet's quotes, or refuse if they make no usable table."""
    if len(rows) < 2:
        raise Refusal("That is no table. Start each row with its number or numbers, as in “01-10 Witchery”.")
    if len(rows) > MAX_ROWS:
        raise Refusal(f"A table can have {MAX_ROWS} rows.")
    if _is_two_columns(rows):
        raise Refusal("Each line has a second row in it, as if two columns were copied together. Copy one at a time.")
    for row in rows:
        if not row.text:
            raise Refusal(f"Row {row.numbers} has no text. Each row's text must follow its own number.")
        if len(row.text) > MAX_TEXT:
            raise Refusal(f"A row can have {MAX_TEXT:,} characters, and row {row.numbers} has more.")
    return tuple(replace(row, text=_unquoted(row.text)) for row in rows)


def _unquoted(text: str) -> str:
    """Take off the quotes that a spreadsheet puts around a cell with a comma or a line break."""
    inside = text[1:-1]
    is_quoted = len(text) > 1 and text[0] == text[-1] == '"'
    has_a_lone_quote = '"' in inside.replace('""', "")
    if is_quoted and not has_a_lone_quote:
        return inside.replace('""', '"')
    return text


def _is_two_columns(rows: list[LookupRow]) -> bool:
    """Whether the rows' texts hold the numbers of a second table, or of this one's other half."""
    offsets: Counter[int] = Counter()
    ranges = []
    for row in rows:
        seconds = list(_SECOND_NUMBER.finditer(row.text))
        ranges += [(int(second[1]), int(second[2][1:]) or 100) for second in seconds if second[2]][-1:]
        # In lower case, a number that is the row's own counts something: “2 Blind for 2 hours”.
        in_lower_case = {int(second[1]) - row.low for second in seconds if row.text[0].islower()} - {0}
        offsets.update(in_lower_case | {int(second[1]) - row.low for second in seconds if second[3].isupper()})
    # The second column may be a row shorter.
    enough = max(2, len(rows) - 1)
    ranges_run_on = all(later == earlier + 1 for (_, earlier), (later, _) in pairwise(ranges))
    return (ranges_run_on and len(ranges) >= enough) or max(offsets.values(), default=0) >= enough
