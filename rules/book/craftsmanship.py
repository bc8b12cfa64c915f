"""How well a thing is made, which its name says: `Sword (Best)`, `best sword`, `Poor Craftsmanship Bow`."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from rules import data
from rules.text.names import split_brackets


@dataclass(frozen=True, slots=True)
class Craftsmanship:
    """A grade of craftsmanship: what it multiplies a price by, and adds to WS or BS as a weapon or as ammunition."""

    name: str
    price: Fraction
    weapon: int
    ammunition: int


_GRADES = {
    row["name"].casefold(): Craftsmanship(
        row["name"], Fraction(row["price"]), int(row["weapon"]), int(row["ammunition"])
    )
    for row in data.rows("craftsmanship")
}
COMMON = _GRADES["common"]

_GRADE = rf"({'|'.join(_GRADES)})(?:[- ](?:craftsmanship|craft|quality))?"
_LABEL = re.compile(rf"(?i){_GRADE}")
_BEFORE_THE_NAME = re.compile(rf"(?i){_GRADE} (.+)")


@lru_cache(maxsize=1024)
def craftsmanship_of(name: str) -> Craftsmanship:
    """The grade that a thing's name gives it."""
    _, labels = split_brackets(as_a_label(name))
    for label in labels.split(","):
        if grade := _LABEL.fullmatch(label.strip()):
            return _GRADES[grade[1].casefold()]
    return COMMON


def as_a_label(name: str) -> str:
    """Move a grade from before a name into its brackets: `best sword` is `sword (Best)`."""
    graded = _BEFORE_THE_NAME.fullmatch(name.strip())
    if graded is None:
        return name
    base, labels = split_brackets(graded[2])
    grade = _GRADES[graded[1].casefold()].name
    return f"{base} ({', '.join(filter(None, [labels, grade]))})"
