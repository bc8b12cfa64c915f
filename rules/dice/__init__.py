"""The three dice systems, behind one protocol."""

from rules.dice.base import Casting, CastingTest, Dice, Rating, Rng, Roll, Term, Test, throw
from rules.dice.percentile import Percentile
from rules.dice.reform import Reform
from rules.settings import DiceName, Settings

__all__ = [
    "Casting",
    "CastingTest",
    "Dice",
    "Rating",
    "Rng",
    "Roll",
    "Term",
    "Test",
    "combat_dice",
    "table_dice",
    "throw",
]

_SYSTEMS: dict[DiceName, type[Reform] | type[Percentile]] = {
    "2d6": Reform,
    "2d12": Reform,
    "d100": Percentile,
}


def table_dice(settings: Settings) -> Dice:
    """The dice for checks, and for spells."""
    return _SYSTEMS[settings.dice](settings)


def combat_dice(settings: Settings) -> Dice:
    """The dice for attacks, and for the tests that go with them."""
    if settings.combat_dice == "table":
        return table_dice(settings)
    return Percentile(settings)
