"""The GM's own tables: reading one as it was pasted, rolling on it, and which result quotes it."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.book.armour import Location
from rules.dice import Rng, throw
from rules.errors import Refusal, quote
from rules.text.names import tidy

MAX_ROWS = 200
MAX_TEXT = 1000
MAX_NUMBER = 1000

_ROW = re.compile(
    r"""["|\s]*(?P<low>\d{1,4})
    (?:(?:\s?(?:[-–—−‐‑]|\bto\b|\.\.)\s?|[\t;,]\s?(?=\d{1,4}[\t;,]))(?P<high>\d{1,4})(?!\w)|(?P<open>\+))?
    (?:"?\s*[\t;,|:.)]\s*|\s+[-–—]\s+|\s+|$)(?P<text>.*)""",
    re.VERBOSE,
)
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(rf'(?i)"?(?:\d\d?[- ]{_MONTH}|{_MONTH}[- ]\d\d?|\d{{4}}-\d\d-\d\d|\d\d?/\d\d?/\d{{2,4}})"?[\t,;]')
# What a row adds to the score of a run when it is row 1, or follows the row before with no gap.
_UNBROKEN = 4


@dataclass(frozen=True, slots=True)
class LookupRow:
    """One row of a GM's table: the numbers that give it, and its text."""

    low: int
    high: int
    text: str

    @property
    def numbers(self) -> str:
        """Its numbers as they are shown: `7`, or `1–10`."""
        if self.low == self.high:
            return str(self.low)
        return f"{self.low}–{self.high}"


@dataclass(frozen=True, slots=True)
class Lookup:
    """A table of the GM's own. Its rows are in order, and none overlaps another."""

    name: str
    rows: tuple[LookupRow, ...] = ()

    @property
    def dice(self) -> tuple[int, int]:
        """How many dice, and of what size. A table from 2 to 12 is for 2d6."""
        low = self.rows[0].low
        high = self.rows[-1].high
        if low in (2, 3) and high % low == 0 and high // low in (6, 10):
            return low, high // low
        return 1, high

    @property
    def has_real_dice(self) -> bool:
        """Whether its dice are of a size that exists."""
        return self.dice[1] in (2, 3, 4, 5, 6, 8, 10, 12, 20, 100, 1000)

    @property
    def gaps(self) -> list[LookupRow]:
        """The numbers that its dice can show and no row has."""
        gaps = []
        expected = self.dice[0]
        for row in self.rows:
            if row.low > expected:
                gaps.append(LookupRow(expected, row.low - 1, ""))
            expected = row.high + 1
        return gaps

    def row(self, number: int) -> LookupRow | None:
        """The row that has this number, if any does."""
        return next((row for row in self.rows if row.low <= number <= row.high), None)

    def roll(self, rng: Rng) -> tuple[int, ...]:
        """Throw its dice."""
        return throw(rng, *self.dice)


def read_lookup(name: str, text: str) -> tuple[Lookup, list[str]]:
    """Read a pasted table. Also returns the lines above its first row, such as a title, which are no part of it."""
    lines = [line for line in text.splitlines() if line.strip(" \t,;|-")]
    if dated := next(filter(_DATE.match, lines), None):
        raise Refusal(f"A spreadsheet has made a date of the numbers in {quote(dated)}. Format that column as text.")
    numbered = {at: row for at, line in enumerate(lines) if (row := _row(line))}
    if len(numbered) > 3 * MAX_ROWS:
        raise Refusal(f"A table can have {MAX_ROWS} rows.")
    numbered = _with_zero_as_ten(numbered)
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
    return Lookup(name, _checked(rows)), above


def _with_zero_as_ten(numbered: dict[int, LookupRow]) -> dict[int, LookupRow]:
    """Read a last row that ends in 0 as ending in 10, which is how a d10 shows it."""
    if len(numbered) < 2:
        return numbered
    previous_at, at = list(numbered)[-2:]
    previous = numbered[previous_at]
    last = numbered[at]
    if last.high == 0 and last.low < 10 and previous.high < 10:
        return {**numbered, at: replace(last, low=last.low or 10, high=10)}
    return numbered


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


def _row(line: str) -> LookupRow | None:
    """Read a line that starts with a number or a range. None for any other line."""
    match = _ROW.fullmatch(line.rstrip())
    if match is None:
        return None
    low = _number(match["low"])
    high = _number(match["high"] or match["low"])
    if match["open"] and 20 < low <= 100:
        high = 100
    cells = match["text"].strip(" \t,;|")
    return LookupRow(low, high, tidy(re.sub(r"\t+", " – ", cells)))


def _number(digits: str) -> int:
    if digits == "00":
        return 100
    return int(digits)


def _joined(start: str, rest: str) -> str:
    """Join the next line to a row's text, mending a word that a PDF broke at the end of a line."""
    if re.search(r"[^\W\d]-$", start) and rest[:1].islower():
        return start[:-1] + rest
    # Past this it is refused anyway, and joining more would take ever longer.
    return f"{start[: 2 * MAX_TEXT]} {rest}".strip()


def _checked(rows: list[LookupRow]) -> tuple[LookupRow, ...]:
    """Return the rows without a spreadsheet's quotes, or refuse if they make no usable table."""
    if len(rows) < 2:
        raise Refusal("That is no table. Start each row with its number or numbers, as in “01-10 Witchery”.")
    if len(rows) > MAX_ROWS:
        raise Refusal(f"A table can have {MAX_ROWS} rows.")
    if all(re.search(r"\s\d+[-–]\d+\s", row.text) for row in rows):
        raise Refusal("Each line has a second range in it, as if two columns were copied together. Copy one at a time.")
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


_CRITICAL = {"critical", "crit", "hit", "effect", "wound", "injury", "injurie"}
_MISCAST = {"miscast", "chao", "manifestation", "tzeentch", "curse", "s"}
_FILLER = {"the", "of", "to", "table"}
# What a table can be quoted for. Each has the words that name it, and those that may stand beside them.
_USES: dict[str, tuple[list[set[str]], set[str]]] = {
    **{f"{place} critical": ([set(place.split())], _CRITICAL) for place in (*Location, "arm", "leg")},
    "critical": ([{"critical"}, {"crit"}], _CRITICAL),
    **{f"{grade} miscast": ([{grade}], _MISCAST) for grade in ("minor", "major", "catastrophic")},
    "priest's miscast": ([{"wrath"}, {"priest"}, {"divine"}], _MISCAST | {"god"}),
    "miscast": ([{"miscast"}, {"manifestation"}, {"tzeentch"}], _MISCAST),
    "disorder": ([{"disorder"}, {"insanity"}, {"insanitie"}], {"disorder", "insanity", "mental"}),
}


def use_of(name: str) -> str | None:
    """What a table of this name is quoted for: `Critical hits (arm)` for an `arm critical`."""
    typed = re.findall(r"[^\W\d_]+", name.casefold())
    words = {word.removesuffix("s") or word for word in typed} - _FILLER
    for use, (keys, beside) in _USES.items():
        if any(key <= words <= key | beside for key in keys):
            return use
    return None


def uses_for_critical(location: Location | None) -> tuple[str, ...]:
    """The tables that a critical at this location can quote, the best first."""
    place = location or Location.BODY
    return f"{place} critical", f"{place.split()[-1]} critical", "critical"


def uses_for_miscast(severity: str, priest: bool) -> tuple[str, ...]:
    """The tables that a miscast can quote, the best first. The house rule's one kind falls back on the minor table."""
    if priest:
        return "priest's miscast", "miscast"
    if severity == "miscast":
        return "miscast", "minor miscast"
    return f"{severity} miscast", "miscast"
