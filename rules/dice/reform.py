"""The house rule: two dice and a bonus against a threshold. 2d12 is 2d6, twice as fine."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product

from rules.dice.base import Casting, Rating, Rng, Roll, Term, Test, throw
from rules.settings import Settings

_BASE = {
    "2d6": {"standard": 8, "heroic": 7, "grimdark": 9},
    "2d12": {"standard": 14, "heroic": 12, "grimdark": 16},
}


def spell_level(casting_number: int) -> int:
    return max(0, min(10, (casting_number - 4) // 3))


def casting_test(mag: int, channelling: bool, casting_number: int, modifier: int) -> Test:
    rating = Rating("Magic", f"Mag {mag}", mag * 10, points=True)
    return Test(rating.plus("Channelling", int(channelling)).plus("modifier", modifier), spell_level(casting_number))


class Reform:
    def __init__(self, settings: Settings) -> None:
        self.name = settings.dice
        self.step = 2 if settings.dice == "2d12" else 1
        self.sides = 6 * self.step
        self.top = 10 * self.step
        self.advance = 10 // self.step
        self._settings = settings

    def attribute(self, rating: Rating) -> int:
        attribute = rating.percent // self.advance
        return attribute if rating.points or not rating.percent else max(1, min(self.top, attribute))

    def terms(self, test: Test) -> tuple[list[Term], list[Term]]:
        base = Term("base", _BASE[self.name][self._settings.tone])
        if test.against:
            return self._side(test.rating), [base, *self._side(test.against)]
        difficulty = self._settings.standard if test.difficulty is None else test.difficulty
        return self._side(test.rating), [base, Term("difficulty", difficulty * self.step)]

    def roll(self, test: Test, rng: Rng, failed: Roll | None = None) -> Roll:
        bonus, threshold = self._sums(test)
        dice = throw(rng, 2, self.sides)
        on_the_line = self._lineball(test) and sum(dice) + bonus == threshold - 1
        return self._judge(dice, bonus, threshold, rng.randint(1, 2) if on_the_line else None)

    def chance(self, test: Test) -> Fraction:
        bonus, threshold = self._sums(test)
        wins = sum(map(self._ways, range(max(2, threshold - bonus), 2 * self.sides + 1)))
        lineballs = self._ways(threshold - bonus - 1) if self._lineball(test) else 0
        return Fraction(2 * wins + lineballs, 2 * self.sides**2)

    def outcomes(self, test: Test) -> Iterator[Roll]:
        bonus, threshold = self._sums(test)
        for dice in product(range(1, self.sides + 1), repeat=2):
            for coin in (1, 2) if self._lineball(test) else (None,):
                yield self._judge(dice, bonus, threshold, coin)

    def cast(self, mag: int, channelling: bool, casting_number: int, modifier: int, rng: Rng) -> Casting:
        roll = self.roll(casting_test(mag, channelling, casting_number, modifier), rng)
        return Casting(roll, "miscast" if roll.dice == (1, 1) else "")

    def cast_chance(self, mag: int, channelling: bool, casting_number: int, modifier: int) -> Fraction:
        return self.chance(casting_test(mag, channelling, casting_number, modifier))

    def _side(self, rating: Rating) -> list[Term]:
        steps = [Term("training", rating.training), *rating.steps]
        return [
            Term(rating.source, self.attribute(rating)),
            *(Term(term.label, term.value * self.step) for term in steps if term.value),
        ]

    def _sums(self, test: Test) -> tuple[int, int]:
        mine, theirs = self.terms(test)
        return sum(term.value for term in mine), sum(term.value for term in theirs)

    def _lineball(self, test: Test) -> bool:
        return self._settings.lineball and test.against is not None

    def _ways(self, total: int) -> int:
        return max(0, self.sides - abs(total - self.sides - 1))

    def _judge(self, dice: tuple[int, ...], bonus: int, threshold: int, coin: int | None) -> Roll:
        total = sum(dice) + bonus
        effect = 0 if coin == 2 and total == threshold - 1 else (total - threshold) // self.step
        degrees = effect + 1 if effect >= 0 else -effect
        best = max(0, (2 * self.sides + bonus - threshold) // self.step)
        return Roll(dice, total, threshold, effect >= 0, degrees, effect, best, coin)
