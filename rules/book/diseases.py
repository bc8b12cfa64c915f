"""The book's diseases: how long each lasts, and what it takes off the profile meanwhile."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules import data
from rules.book.profile import MAIN, Stat
from rules.text.names import Index

# What each failed daily test takes off every main characteristic.
WORSE_BY = 5


@dataclass(frozen=True, slots=True)
class Disease:
    """A row of diseases.csv."""

    name: str
    days: int
    # What it adds to each characteristic that it touches: percent for the main ones, points for Movement.
    penalties: Mapping[Stat, int]
    # Whether the main characteristics are halved, rounding up.
    halves: bool
    # Whether each day calls for a Toughness test. It kills when the failures have used up Toughness.
    worsens: bool
    # What the bot does not play of it.
    for_the_gm: str

    def change_to(self, stat: Stat, value: int, failed_tests: int) -> int:
        """What it adds to a characteristic of this value, after so many failed daily tests."""
        change = self.penalties.get(stat, 0)
        if stat in MAIN:
            change -= WORSE_BY * failed_tests
            if self.halves:
                change -= value // 2
        return change


def _from_row(row: dict[str, str]) -> Disease:
    penalties = {stat: int(row["main"]) for stat in MAIN if row["main"]}
    penalties |= {Stat(stat): int(amount) for stat, amount in map(str.split, data.items(row["other_penalties"]))}
    return Disease(
        row["name"], int(row["days"]), penalties, bool(row["halves"]), bool(row["worsens"]), row["for_the_gm"]
    )


DISEASES = Index("disease", [(row["name"], _from_row(row)) for row in data.rows("diseases")])
