"""What every dice system takes and gives."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Protocol

from rules.settings import DiceName


class Rng(Protocol):
    """The source of every die."""

    def randint(self, a: int, b: int, /) -> int: ...


def throw(rng: Rng, count: int, sides: int) -> tuple[int, ...]:
    """Roll `count` dice, and give their faces in the order rolled."""
    return tuple(rng.randint(1, sides) for _ in range(count))


@dataclass(frozen=True, slots=True)
class Term:
    """One labelled number in a sum, such as +1 for training."""

    label: str
    value: int


@dataclass(frozen=True, slots=True)
class Rating:
    """How good someone is at something, before any dice system has read it."""

    name: str
    # The characteristic or number behind it, such as `Ag 35`.
    source: str
    percent: int
    # 1 when trained, 2 and 3 with mastery.
    training: int = 0
    untrained_basic: bool = False
    # M and Mag, which count as ten percent a point and have no top.
    points: bool = False
    steps: tuple[Term, ...] = ()

    def plus(self, label: str, steps: int) -> "Rating":
        """This rating with a labelled bonus or penalty, in steps. A bonus of 0 is left out."""
        if not steps:
            return self
        return replace(self, steps=(*self.steps, Term(label, int(steps))))


@dataclass(frozen=True, slots=True)
class Test:
    """Everything that decides a roll but the dice. Fortune rolls the same Test again."""

    __test__ = False

    rating: Rating
    # None is the table's standard task.
    difficulty: int | None = None
    against: Rating | None = None


@dataclass(frozen=True, slots=True)
class Roll:
    """The dice of one test, and how it came out."""

    dice: tuple[int, ...]
    total: int
    # The threshold to reach on 2d6 and 2d12, the number to stay within on d100.
    needed: int
    success: bool
    # The degrees of success or of failure, so never negative.
    degrees: int
    # None on d100.
    effect: int | None = None
    # The effect that the highest dice would have had.
    best_effect: int | None = None
    lineball: int | None = None
    # On d100 the other side of an opposed check rolls too.
    theirs: "Roll | None" = None
    stalemate: bool = False

    @property
    def is_percentile(self) -> bool:
        """Whether this was rolled by the book's d100 rules, its casting dice included."""
        return self.effect is None


@dataclass(frozen=True, slots=True)
class CastingTest:
    """Everything that decides a casting roll but the dice."""

    __test__ = False

    mag: int
    channelling: bool
    casting_number: int
    # A step adds 1 to the book's d10s.
    steps: tuple[Term, ...] = ()
    # These two are in the book's points. Armour's is 0 or less.
    ingredient: int = 0
    armour: int = 0
    # Dark Magic rolls one more die, and drops the lowest.
    dark: bool = False
    # Hedge Magic rolls one more, which counts only for a miscast.
    hedge: bool = False

    def throw(self, rng: Rng, count: int, sides: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """Roll a casting's dice. Returns the `count` that are added up, and those that count only for a miscast."""
        dice = list(throw(rng, count + self.dark, sides))
        spare = []
        if self.dark:
            spare.append(min(dice))
            dice.remove(min(dice))
        return tuple(dice), (*spare, *throw(rng, self.hedge, sides))


@dataclass(frozen=True, slots=True)
class Casting:
    """The roll to cast a spell, and any miscast."""

    roll: Roll
    # `minor`, `major` or `catastrophic` on d100; the reform has one kind, `miscast`.
    miscast: str = ""
    # The roll on the miscast's table.
    d100: int | None = None
    # The dice that count only for a miscast: the one that Dark Magic dropped, and Hedge Magic's.
    spare: tuple[int, ...] = ()
    # A character's test of Will Power after all 1s.
    nerve: Roll | None = None

    @property
    def is_all_ones(self) -> bool:
        return set(self.roll.dice) == {1}

    @property
    def costs_insanity(self) -> bool:
        return self.nerve is not None and not self.nerve.success


class Dice(Protocol):
    """A dice system: how it reads a rating, rolls a test and works out the odds."""

    @property
    def name(self) -> DiceName: ...

    @property
    def is_percentile(self) -> bool:
        """Whether these are the book's d100, and not 2d6 or 2d12."""

    @property
    def step(self) -> int:
        """What one step adds to a roll, or to its target."""

    @property
    def advance(self) -> int:
        """What one advance adds to a main characteristic, in percent."""

    @property
    def top(self) -> int:
        """The highest attribute, or 0 where the dice read the percentile value itself."""

    def attribute(self, rating: Rating) -> int:
        """The number that these dice use for a rating, before training and modifiers."""

    def terms(self, test: Test) -> tuple[list[Term], list[Term]]:
        """The numbers on the roller's side, and on the other."""

    def roll(self, test: Test, rng: Rng, failed: Roll | None = None) -> Roll:
        """Roll a test. `failed` is the roll that Fortune replaces: an opponent's part of it stands."""

    def chance(self, test: Test) -> Fraction:
        """The exact chance that a test succeeds."""

    def outcomes(self, test: Test) -> Iterator[Roll]:
        """Every equally likely roll of an attack."""

    def casting_terms(self, test: CastingTest) -> list[Term]:
        """Each thing that helps or hinders a casting, in steps."""

    def cast(self, test: CastingTest, rng: Rng) -> Casting:
        """Roll to cast a spell."""

    def cast_chance(self, test: CastingTest) -> Fraction:
        """The exact chance that `cast` succeeds."""
