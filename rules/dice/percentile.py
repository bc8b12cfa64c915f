"""The book's d100, and its casting dice."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from rules.dice.base import Casting, Rating, Rng, Roll, Term, Test, throw
from rules.settings import DiceName, Settings

_MISCASTS = ("", "minor", "major", "catastrophic")
_FACES = range(1, 101)


def _rank(roll: int, target: int) -> tuple[int, int]:
    """How good a roll is in an opposed test, as a key that sorts the worst first.

    Successes rank by degrees, then by the lower roll. All failures rank alike, below them.
    """
    if roll > target:
        return -1, 0
    return (target - roll) // 10, -roll


class Percentile:
    """The book's `Dice`: a d100 that must stay within a target number."""

    name: DiceName = "d100"
    is_percentile = True
    advance = 5
    top = 0

    def __init__(self, settings: Settings) -> None:
        self._standard = settings.standard
        self._bare_degrees = 1 if settings.degrees == "inclusive" else 0

    def attribute(self, rating: Rating) -> int:
        if rating.untrained_basic:
            # Half, rounded up.
            return (rating.percent + 1) // 2
        return rating.percent

    def terms(self, test: Test) -> tuple[list[Term], list[Term]]:
        mine = self._side(test.rating)
        if test.difficulty is not None and test.difficulty != self._standard:
            mine.append(Term("difficulty", 10 * (self._standard - test.difficulty)))
        if test.against is None:
            return mine, []
        return mine, self._side(test.against)

    def roll(self, test: Test, rng: Rng, failed: Roll | None = None) -> Roll:
        target, their_target = self._targets(test)
        mine = self._judge(rng.randint(1, 100), target)
        if test.against is None:
            return mine
        theirs = failed.theirs if failed else None
        if theirs is None:
            theirs = self._judge(rng.randint(1, 100), their_target)
        my_rank = _rank(mine.total, target)
        their_rank = _rank(theirs.total, their_target)
        return replace(mine, success=my_rank > their_rank, stalemate=my_rank == their_rank, theirs=theirs)

    def chance(self, test: Test) -> Fraction:
        target, their_target = self._targets(test)
        if test.against is None:
            return Fraction(max(0, min(100, target)), 100)
        their_ranks = sorted(_rank(roll, their_target) for roll in _FACES)
        # A rank's place among theirs is the number of their rolls that it beats.
        wins = sum(bisect_left(their_ranks, _rank(roll, target)) for roll in _FACES)
        return Fraction(wins, 100 * 100)

    def outcomes(self, test: Test) -> Iterator[Roll]:
        target, _ = self._targets(test)
        return (self._judge(roll, target) for roll in _FACES)

    def cast(self, mag: int, channelling: bool, casting_number: int, modifier: int, rng: Rng) -> Casting:
        dice = throw(rng, mag, 10)
        total = sum(dice) + modifier
        success = total >= casting_number and set(dice) != {1}
        alike = min(4, max(Counter(dice).values()))
        return Casting(Roll(dice, total, casting_number, success, 0), _MISCASTS[alike - 1])

    def cast_chance(self, mag: int, channelling: bool, casting_number: int, modifier: int) -> Fraction:
        sums = Counter({0: 1})
        for _ in range(mag):
            rolled: Counter[int] = Counter()
            for total, ways in sums.items():
                rolled.update({total + face: ways for face in range(1, 11)})
            sums = rolled
        # The lowest sum is all 1s, which always fails.
        lowest = max(casting_number - modifier, mag + 1)
        return Fraction(sum(ways for total, ways in sums.items() if total >= lowest), 10**mag)

    def _side(self, rating: Rating) -> list[Term]:
        source = rating.source
        if rating.untrained_basic:
            source = f"half of {source}, untrained"
        terms = [Term(source, self.attribute(rating))]
        if rating.training > 1:
            terms.append(Term("mastery", 10 * (rating.training - 1)))
        return terms + [Term(term.label, 10 * term.value) for term in rating.steps]

    def _targets(self, test: Test) -> tuple[int, int]:
        """The roller's target number, and the opponent's or 0."""
        mine, theirs = self.terms(test)
        target = sum(term.value for term in mine)
        # A characteristic of 0 fails, however well trained.
        if test.against is None or test.against.percent <= 0:
            return target, 0
        return target, sum(term.value for term in theirs)

    def _judge(self, roll: int, target: int) -> Roll:
        degrees = abs(target - roll) // 10 + self._bare_degrees
        return Roll((roll,), roll, target, roll <= target, degrees)
