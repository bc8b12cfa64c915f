"""The house rule: two dice and a bonus against a threshold. 2d12 is 2d6, twice as fine."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product

from rules.dice.base import Casting, CastingTest, Rating, Rng, Roll, Term, Test, throw
from rules.settings import Settings

_BASE = {
    "2d6": {"standard": 8, "heroic": 7, "grimdark": 9},
    "2d12": {"standard": 14, "heroic": 12, "grimdark": 16},
}


def spell_level(casting_number: int) -> int:
    """A spell's difficulty on 2d6 and 2d12, from 0 to 10."""
    return max(0, min(10, (casting_number - 4) // 3))


def _casting_terms(test: CastingTest) -> list[Term]:
    """What helps or hinders a casting, in steps. A level is three points of casting number, and so is a step."""
    terms = (*test.steps, Term("ingredient", min(1, test.ingredient)), Term("armour", test.armour // 3))
    return [term for term in terms if term.value]


def casting_check(test: CastingTest) -> Test:
    """Casting as a check on Mag, with the spell's level as its difficulty."""
    steps = _casting_terms(test)
    if test.channelling:
        steps.insert(0, Term("Channelling", 1))
    rating = Rating("Magic", f"Mag {test.mag}", test.mag * 10, points=True, steps=tuple(steps))
    return Test(rating, spell_level(test.casting_number))


class Reform:
    """The house rule's `Dice`: 2d6 or 2d12, plus a bonus, must reach a threshold."""

    is_percentile = False

    def __init__(self, settings: Settings) -> None:
        self.name = settings.dice
        self.step = 2 if settings.dice == "2d12" else 1
        self.sides = 6 * self.step
        self.top = 10 * self.step
        self.advance = 10 // self.step
        self._settings = settings

    def attribute(self, rating: Rating) -> int:
        attribute = rating.percent // self.advance
        if rating.points or rating.percent == 0:
            return attribute
        return max(1, min(self.top, attribute))

    def terms(self, test: Test) -> tuple[list[Term], list[Term]]:
        base = Term("base", _BASE[self.name][self._settings.tone])
        if test.against:
            return self._side(test.rating), [base, *self._side(test.against)]
        difficulty = test.difficulty
        if difficulty is None:
            difficulty = self._settings.standard
        return self._side(test.rating), [base, Term("difficulty", difficulty * self.step)]

    def roll(self, test: Test, rng: Rng, failed: Roll | None = None) -> Roll:
        bonus, threshold = self._sums(test)
        dice = throw(rng, 2, self.sides)
        coin = None
        if self._lineball(test) and sum(dice) + bonus == threshold - 1:
            coin = rng.randint(1, 2)
        return self._judge(dice, bonus, threshold, coin)

    def chance(self, test: Test) -> Fraction:
        bonus, threshold = self._sums(test)
        lowest_win = threshold - bonus
        wins = sum(self._ways(total) for total in range(max(2, lowest_win), 2 * self.sides + 1))
        lineballs = 0
        if self._lineball(test):
            lineballs = self._ways(lowest_win - 1)
        # Counted in halves, as the coin wins half of the lineballs.
        return Fraction(2 * wins + lineballs, 2 * self.sides**2)

    def outcomes(self, test: Test) -> Iterator[Roll]:
        bonus, threshold = self._sums(test)
        coins = (1, 2) if self._lineball(test) else (None,)
        for dice in product(range(1, self.sides + 1), repeat=2):
            for coin in coins:
                yield self._judge(dice, bonus, threshold, coin)

    def casting_terms(self, test: CastingTest) -> list[Term]:
        return _casting_terms(test)

    def cast(self, test: CastingTest, rng: Rng) -> Casting:
        dice, spare = test.throw(rng, 2, self.sides)
        roll = self._judge(dice, *self._sums(casting_check(test)), coin=None)
        if (*dice, *spare).count(1) >= 2:
            return Casting(roll, "miscast", spare=spare)
        return Casting(roll, spare=spare)

    def cast_chance(self, test: CastingTest) -> Fraction:
        rolls = list(self.casting_outcomes(test))
        return Fraction(sum(roll.success for roll in rolls), len(rolls))

    def casting_outcomes(self, test: CastingTest) -> Iterator[Roll]:
        """Every equally likely roll of a casting."""
        bonus, threshold = self._sums(casting_check(test))
        for dice in product(range(1, self.sides + 1), repeat=2 + test.dark):
            yield self._judge(tuple(sorted(dice)[-2:]), bonus, threshold, None)

    def _side(self, rating: Rating) -> list[Term]:
        terms = [Term(rating.source, self.attribute(rating))]
        if rating.training:
            terms.append(Term("training", rating.training * self.step))
        for term in rating.steps:
            if term.value:
                terms.append(Term(term.label, term.value * self.step))
        return terms

    def _sums(self, test: Test) -> tuple[int, int]:
        """The roller's bonus, and the threshold."""
        mine, theirs = self.terms(test)
        return sum(term.value for term in mine), sum(term.value for term in theirs)

    def _lineball(self, test: Test) -> bool:
        """Whether a coin decides this test when it falls short by one."""
        return self._settings.lineball and test.against is not None

    def _ways(self, total: int) -> int:
        """How many throws of the two dice make this total."""
        return max(0, self.sides - abs(total - self.sides - 1))

    def _judge(self, dice: tuple[int, ...], bonus: int, threshold: int, coin: int | None) -> Roll:
        total = sum(dice) + bonus
        effect = (total - threshold) // self.step
        if coin == 2 and total == threshold - 1:
            effect = 0
        success = effect >= 0
        degrees = abs(effect)
        if success:
            degrees += 1
        best_effect = max(0, (2 * self.sides + bonus - threshold) // self.step)
        return Roll(dice, total, threshold, success, degrees, effect, best_effect, coin)
