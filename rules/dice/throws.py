"""Dice that have been rolled by a formula, such as `2d10+20`, and how they fell."""

import math
import operator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from rules.settings import Degrees

Comparison = Literal["<=", "<", ">=", ">", "="]
_COMPARE = {"<=": operator.le, "<": operator.lt, ">=": operator.ge, ">": operator.gt, "=": operator.eq}


@dataclass(frozen=True, slots=True)
class Scale:
    """What a sum is multiplied by, and then divided by."""

    times: int = 1
    divisor: int = 1

    def of(self, number: int) -> int:
        """The number multiplied, and then divided."""
        # Rounded up, so that 1d10/2 runs from 1 to 5.
        return math.ceil(Fraction(number * self.times, self.divisor))


@dataclass(frozen=True, slots=True)
class Keep:
    """How many dice of a handful count, and from which end."""

    count: int
    lowest: bool = False


@dataclass(frozen=True, slots=True)
class Goal:
    """What a total is held against, as in `d100<=38`."""

    comparison: Comparison
    number: int
    # The table's `degrees` setting, when the dice fell.
    degrees: Degrees = "book"


@dataclass(frozen=True, slots=True)
class Handful:
    """Rolled dice of one size, which are added (sign 1) or taken away (sign -1)."""

    sign: int
    sides: int
    # In the order rolled, with the dropped dice and those that an explosion brought.
    faces: tuple[int, ...]
    keep: Keep | None = None
    explodes: bool = False
    # The places in `faces` of the dice that brought another.
    exploded: tuple[int, ...] = ()
    scale: Scale = Scale()

    @property
    def count(self) -> int:
        """How many dice were asked for."""
        return len(self.faces) - len(self.exploded)

    @property
    def dropped(self) -> set[int]:
        """The places in `faces` of the dice that do not count. Of equal dice, the first are kept."""
        if self.keep is None:
            return set()
        best_first = sorted(range(len(self.faces)), key=self.faces.__getitem__, reverse=not self.keep.lowest)
        return set(best_first[self.keep.count :])

    @property
    def cut_short(self) -> bool:
        """Whether a die would have exploded again, but for the limit."""
        return self.explodes and self.faces.count(self.sides) > len(self.exploded)

    @property
    def total(self) -> int:
        """What the kept dice add to the throw, scaled and with their sign."""
        kept = sum(self.faces) - sum(self.faces[place] for place in self.dropped)
        return self.sign * self.scale.of(kept)


@dataclass(frozen=True, slots=True)
class Throw:
    """The result of a plain roll: its dice, and the number added to them."""

    handfuls: tuple[Handful, ...]
    bonus: int
    # It scales the whole sum, as in `(d10+2)*5`.
    scale: Scale = Scale()
    goal: Goal | None = None
    # The dice of each repeat after the first, as in `6x 2d10+20`.
    repeats: tuple[tuple[Handful, ...], ...] = ()

    @property
    def total(self) -> int:
        """The sum of the dice and the bonus, scaled. With repeats, it is that of the first roll."""
        return self.scale.of(sum(handful.total for handful in self.handfuls) + self.bonus)

    @property
    def each(self) -> list["Throw"]:
        """The first roll and every repeat, as throws of their own."""
        return [replace(self, handfuls=handfuls, repeats=()) for handfuls in (self.handfuls, *self.repeats)]

    @property
    def success(self) -> bool | None:
        """Whether the total meets the goal; None without one."""
        if self.goal is None:
            return None
        return bool(_COMPARE[self.goal.comparison](self.total, self.goal.number))

    @property
    def degrees(self) -> int | None:
        """The degrees of success or of failure. Only one d100 that is rolled under a number has them."""
        if self.goal is None or self.goal.comparison not in ("<=", "<") or not self._is_one_d100:
            return None
        highest_success = self.goal.number
        if self.goal.comparison == "<":
            highest_success -= 1
        degrees = abs(highest_success - self.total) // 10
        if self.goal.degrees == "inclusive":
            degrees += 1
        return degrees

    @property
    def _is_one_d100(self) -> bool:
        first, *others = self.handfuls
        counted = len(first.faces) - len(first.dropped)
        unscaled = first.scale == self.scale == Scale()
        return not others and first.sides == 100 and first.sign > 0 and counted == 1 and unscaled
