"""The GM's own tables: rolling on one, and which result quotes it."""

import math
import re
from dataclasses import dataclass

from rules.book.armour import Location
from rules.dice import Rng, throw

MAX_ROWS = 200
MAX_TEXT = 1000
MAX_NUMBER = 1000

DIE_SIZES = (2, 3, 4, 5, 6, 8, 10, 12, 20, 100, 1000)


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
    # One of `USES`, or empty for none, as its preview showed. A table that has none goes by its name.
    chosen_use: str | None = None

    @property
    def use(self) -> str:
        """What it is quoted for. Empty if it is only rolled by name."""
        if self.chosen_use is None:
            return use_of(self.name)
        return self.chosen_use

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
        return self.dice[1] in DIE_SIZES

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

    def nearest(self, number: int) -> int:
        """The number, or the table's first or last if it lies past that end."""
        return max(self.rows[0].low, min(self.rows[-1].high, number))

    @property
    def is_scaled(self) -> bool:
        """Whether it is quoted for a d10 and numbered for a d100, or the other way about."""
        count, sides = self.dice
        wanted = highest_cited(self.use)
        return bool(self.use) and count == 1 and self.has_real_dice and sides != wanted and 100 in (sides, wanted)

    def quoted_for(self, number: int) -> LookupRow | None:
        """The row for a critical, a miscast or a disorder of this number. On a d100, critical 3 is row 30."""
        if self.is_scaled:
            number = math.ceil(number * self.rows[-1].high / highest_cited(self.use))
        return self.row(number)

    def roll(self, rng: Rng) -> tuple[int, ...]:
        """Throw its dice."""
        return throw(rng, *self.dice)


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


_PLAIN_WORD = re.compile(r"(?i)\b(?:criticals|crits?|critical (?:hit|effect|wound|inj)\w*|miscasts?|disorders)\b")
USES = tuple(_USES)


def highest_cited(use: str) -> int:
    """The highest number that a result of this kind can have."""
    return 10 if "critical" in use else 100


def use_of(name: str) -> str:
    """What a name plainly says that its table is for: `Critical hits (arm)` for an `arm critical`. Else nothing."""
    typed = re.findall(r"[^\W\d_]+", name.casefold())
    words = {word.removesuffix("s") or word for word in typed} - _FILLER
    for use, (keys, beside) in _USES.items():
        if any(key <= words <= key | beside for key in keys):
            return use
    return ""


def likely_use(name: str) -> str:
    """As `use_of`, to propose a use for a new table. Other words may stand beside a plain one: `My criticals`."""
    words = re.findall(r"[^\W\d_]+", re.sub(r"torso|chest", "body", name.casefold()))
    is_plain = _PLAIN_WORD.search(name)
    known = {word for keys, beside in _USES.values() for word in beside.union(*keys)}
    telling = [word for word in words if word.removesuffix("s") in known and word != "s"]
    return use_of(name) or (use_of(" ".join(telling)) if is_plain else "")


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
