"""Sharing money or a bill, to the penny."""

from collections.abc import Sequence


def shares(pennies: int, purses: Sequence[int]) -> list[int]:
    """What each purse gains of a sum, or loses of a negative one. The poorest are best off by any odd pennies."""
    each, odd = divmod(pennies, len(purses))
    poorest_first = sorted(range(len(purses)), key=lambda at: purses[at])
    lucky = poorest_first[:odd]
    return [each + (at in lucky) for at in range(len(purses))]
