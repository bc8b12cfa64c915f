"""A brawl's exact odds on its totals, to hold the head start and the Forecast against."""

from fractions import Fraction

from rules.brawl.totals import leads
from rules.combat.fighter import Side, helpless_sides


def odds_on_totals(lineup, scoring, lead=0):
    """The exact chance that each side wins, or neither, before any roll. `lead` is the party's head start."""
    helpless = helpless_sides(lineup.fighters)
    if len(helpless) == 1:
        return {helpless[0].other: Fraction(1), None: Fraction(0), helpless[0]: Fraction(0)}
    ahead = leads(lineup, scoring)
    wins = sum(count for distance, count in ahead.items() if distance + lead > 0)
    ties = ahead[-lead]
    ways = ahead.total()
    return {Side.PARTY: Fraction(wins, ways), None: Fraction(ties, ways), Side.FOES: Fraction(ways - wins - ties, ways)}


def party_chance(odds):
    """With a tie counted as half, as the GM may give it to either side."""
    return float(odds[Side.PARTY] + odds[None] / 2)
