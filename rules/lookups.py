"""The GM's own tables: reading one as it was pasted, rolling on it, and which result quotes it."""

import re
from dataclasses import dataclass, replace

from rules.armour import Location
from rules.dice import Rng, throw
from rules.errors import Refusal, quote
from rules.names import tidy

MAX_ROWS, MAX_TEXT, MAX_NUMBER = 200, 1000, 1000

_ROW = re.compile(
    r"""["|\s]*(?P<low>\d{1,4})
    (?:(?:\s?(?:[-–—−]|\bto\b|\.\.)\s?|[\t;,]\s?(?=\d{1,4}[\t;,]))(?P<high>\d{1,4})(?!\w)|(?P<open>\+))?
    (?:"?\s*[\t;,|:.)]\s*|\s+[-–—]\s+|\s+|$)(?P<text>.*)""",
    re.VERBOSE,
)
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(rf'(?i)"?(?:\d\d?[- ]{_MONTH}|{_MONTH}[- ]\d\d?|\d{{4}}-\d\d-\d\d|\d\d?/\d\d?/\d{{2,4}})"?[\t,;]')


@dataclass(frozen=True, slots=True)
class Row:
    low: int
    high: int
    text: str

    @property
    def numbers(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"


@dataclass(frozen=True, slots=True)
class Lookup:
    """A table of the GM's own. Its rows are in order, and none overlaps another."""

    name: str
    rows: tuple[Row, ...] = ()

    @property
    def dice(self) -> tuple[int, int]:
        """How many dice, and of what size. A table from 2 to 12 is for 2d6."""
        low, high = self.rows[0].low, self.rows[-1].high
        if low in (2, 3) and high % low == 0 and high // low in (6, 10):
            return low, high // low
        return 1, high

    @property
    def gaps(self) -> list[Row]:
        """The numbers that its dice can show and no row has."""
        gaps, expected = [], self.dice[0]
        for row in self.rows:
            if row.low > expected:
                gaps.append(Row(expected, row.low - 1, ""))
            expected = row.high + 1
        return gaps

    def row(self, number: int) -> Row | None:
        return next((row for row in self.rows if row.low <= number <= row.high), None)

    def roll(self, rng: Rng) -> tuple[int, ...]:
        return throw(rng, *self.dice)


def read_lookup(name: str, text: str) -> tuple[Lookup, list[str]]:
    """Also returns the lines above the first row, such as a title or a header, which are not part of it."""
    rows: list[Row] = []
    above = []
    for line in filter(str.strip, text.splitlines()):
        if _DATE.match(line):
            raise Refusal(f"A spreadsheet has made a date of the numbers in {quote(line)}. Format that column as text.")
        row = _row(line)
        if row and not _runs_on(row, rows):
            _require_next(row, rows, line)
            rows.append(row)
        elif not rows:
            above.append(tidy(line))
        elif line.strip(" \t,;|-"):
            rows[-1] = replace(rows[-1], text=_joined(rows[-1].text, tidy(line)))
    return Lookup(name, _checked(rows)), above


def _row(line: str) -> Row | None:
    match = _ROW.fullmatch(line.rstrip())
    if match is None:
        return None
    low = _number(match["low"])
    high = _number(match["high"]) if match["high"] else low
    if match["open"] and 20 < low <= 100:
        high = 100
    return Row(low, high, tidy(re.sub(r"\t+", " – ", match["text"].strip(" \t,;|"))))


def _number(digits: str) -> int:
    return 100 if digits == "00" else int(digits)


def _runs_on(row: Row, rows: list[Row]) -> bool:
    """Whether a line that starts with a number is only the rest of a sentence, as in “for / 2 rounds”."""
    if not rows:
        return False
    last = rows[-1]
    if not last.text:
        return bool(row.text) and row.low != last.high + 1
    unfinished = not last.text.endswith((".", "!", "?", '"', "”", ")"))
    if row.low == last.high + 1:
        return unfinished and row.text[:1].islower() and last.text[:1].isupper()
    return row.text[:1].islower() and (unfinished or row.low <= last.high) and last.text[:1].isupper()


def _require_next(row: Row, rows: list[Row], line: str) -> None:
    if not 1 <= row.low <= row.high <= MAX_NUMBER:
        raise Refusal(f"In {quote(line)}, the numbers must rise, from 1 to {MAX_NUMBER:,} at most.")
    if rows and row.low <= rows[-1].high:
        raise Refusal(
            f"{quote(line)} comes after row {rows[-1].numbers}. Paste one table at a time, in order, "
            "and without page numbers."
        )
    if len(rows) == MAX_ROWS:
        raise Refusal(f"A table can have {MAX_ROWS} rows.")


def _joined(start: str, rest: str) -> str:
    """A PDF breaks words at the ends of its lines."""
    if re.search(r"[^\W\d]-$", start) and rest[:1].islower():
        return start[:-1] + rest
    # Past this it is refused anyway, and joining more would take ever longer.
    return f"{start[: 2 * MAX_TEXT]} {rest}".strip()


def _checked(rows: list[Row]) -> tuple[Row, ...]:
    if len(rows) < 2:
        raise Refusal("That is no table. Start each row with its number or numbers, as in “01-10 Witchery”.")
    for row in rows:
        if not row.text:
            raise Refusal(f"Row {row.numbers} has no text. Each row's text must follow its own number.")
        if len(row.text) > MAX_TEXT:
            raise Refusal(f"A row can have {MAX_TEXT:,} characters, and row {row.numbers} has more.")
    return tuple(replace(row, text=_unquoted(row.text)) for row in rows)


def _unquoted(text: str) -> str:
    """A spreadsheet puts quotes around a cell that holds a comma or a line break."""
    if len(text) > 1 and text[0] == text[-1] == '"' and '"' not in text[1:-1].replace('""', ""):
        return text[1:-1].replace('""', '"')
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
    words = {word.removesuffix("s") or word for word in re.findall(r"[^\W\d_]+", name.casefold())} - _FILLER
    for use, (keys, beside) in _USES.items():
        if any(key <= words <= key | beside for key in keys):
            return use
    return None


def uses_for_critical(location: Location | None) -> tuple[str, ...]:
    """The best first."""
    place = location or Location.BODY
    return f"{place} critical", f"{place.split()[-1]} critical", "critical"


def uses_for_miscast(severity: str, priest: bool) -> tuple[str, ...]:
    """The best first. The house rule's one kind of miscast falls back on the minor table."""
    if priest:
        return "priest's miscast", "miscast"
    if severity == "miscast":
        return "miscast", "minor miscast"
    return f"{severity} miscast", "miscast"
