"""The book's d100, and its casting dice."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache

from rules.dice.base import Casting, CastingTest, Rating, Rng, Roll, Term, Test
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


@cache
def _casting_sums(mag: int, dark: bool) -> Counter[int]:
    """In how many ways the casting dice make each sum. With `dark`, one more is rolled and the lowest is dropped."""
    # By the sum so far, and the lowest face in it.
    throws = Counter({(0, 10): 1})
    for _ in range(mag + dark):
        further: Counter[tuple[int, int]] = Counter()
        for (total, lowest), ways in throws.items():
            for face in range(1, 11):
                further[total + face, min(lowest, face)] += ways
        throws = further
    sums: Counter[int] = Counter()
    for (total, lowest), ways in throws.items():
        sums[total - lowest if dark else total] += ways
    return sums


class Percentile:
    """The book's `Dice`: a d100 that must stay within a target number."""

    name: DiceName = "d100"
    is_percentile = True
    step = 10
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

    def casting_terms(self, test: CastingTest) -> list[Term]:
        terms = (*test.steps, Term("ingredient", test.ingredient), Term("armour", test.armour))
        return [term for term in terms if term.value]

    def cast(self, test: CastingTest, rng: Rng) -> Casting:
        dice, spare = test.throw(rng, test.mag, 10)
        total = sum(dice) + sum(term.value for term in self.casting_terms(test))
        success = total >= test.casting_number and set(dice) != {1}
        alike = min(4, max(Counter((*dice, *spare)).values()))
        return Casting(Roll(dice, total, test.casting_number, success, 0), _MISCASTS[alike - 1], spare=spare)

    def cast_chance(self, test: CastingTest) -> Fraction:
        sums = _casting_sums(test.mag, test.dark)
        # The lowest sum is all 1s, which always fails.
        lowest = max(test.casting_number - sum(term.value for term in self.casting_terms(test)), test.mag + 1)
        return Fraction(sum(ways for total, ways in sums.items() if total >= lowest), sums.total())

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
