"""Whether a Fortune point could change anything."""

from rules.dice import Dice, Roll, Test

NO_HOPE = "Not even the best dice could make that roll succeed, so no Fortune is spent."


class _BestFaces:
    """Dice that fall as well as they can: low on d100, and else high."""

    def __init__(self, dice: Dice) -> None:
        self._low_is_good = dice.is_percentile

    def randint(self, low: int, high: int, /) -> int:
        if self._low_is_good:
            return low
        return high


def best_reroll(test: Test, failed: Roll, dice: Dice) -> Roll:
    """The best that a failed roll could become. An opponent's own roll stands."""
    return dice.roll(test, _BestFaces(dice), failed)
