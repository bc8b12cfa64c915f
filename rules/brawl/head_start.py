"""The head start: the degrees that give a brawl the odds of the book's fight, and the main reason for them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import log
from typing import Literal

from rules.book import conditions
from rules.book.profile import Stat
from rules.brawl.estimate import book_chance
from rules.brawl.lineup import Lineup
from rules.brawl.totals import leads
from rules.combat.fighter import Fighter, Side, helpless_sides
from rules.strength.hindrances import surprised_if_unaware
from rules.strength.threats import Threats
from rules.strength.worth import pace

# There is no head start where net degrees alone come this near to the book's chance.
NEAR_ENOUGH = 0.05
# A head start leaves each side this chance, unless the dice are so coarse that it would be `NEAR_ENOUGH` further out.
LEAST_CHANCE = 0.01
# An advantage that is worth fewer extra fighters than this, as a share of the side, is no reason.
_LEAST_ADVANTAGE = 0.08

# All but the last say what is wrong with the other side. `lasting` is a side that has no such advantage, and still does
# better over many rounds than in one roll.
Reason = Literal["outnumbered", "outclassed", "wounded", "hindered", "lasting"]


@dataclass(frozen=True, slots=True)
class HeadStart:
    """The degrees that one side is given before the dice, and why."""

    # The party's; negative where it is the foes who have it.
    lead: int
    reason: Reason | None = None
    # How many fight on the side that has it, and on the other.
    numbers: tuple[int, int] | None = None
    # The book's condition that most of the hindered are under.
    condition: str = ""
    # The party's chance in the book's fight.
    chance: float | None = None

    @property
    def side(self) -> Side | None:
        """The side that has the head start, if either does."""
        if self.lead == 0:
            return None
        if self.lead > 0:
            return Side.PARTY
        return Side.FOES

    @property
    def degrees(self) -> int:
        return abs(self.lead)


def head_start(lineup: Lineup) -> HeadStart:
    """The degrees that bring the party's chance on totals nearest to the book's. No attack roll made so far counts."""
    threats = Threats(lineup.settings)
    chance = book_chance(lineup.fighters, threats, lineup.fear_tests)
    start = HeadStart(0, chance=chance)
    if not helpless_sides(lineup.fighters):
        start = replace(start, lead=_lead_for(chance, leads(lineup, "net")))
    if start.side is None:
        return start
    ours = [fighter for fighter in lineup.fighters if fighter.side is start.side]
    theirs = [fighter for fighter in lineup.fighters if fighter.side is not start.side]
    reason = _main_reason(ours, theirs, threats)
    condition = ""
    if reason == "hindered":
        condition = _commonest_condition(theirs)
    return replace(start, reason=reason, numbers=(len(ours), len(theirs)), condition=condition)


def _lead_for(chance: float, ahead: Counter[int]) -> int:
    """The party's lead that gives it most nearly this chance, with a tie counted as half."""
    ways = ahead.total()
    lowest = min(0, min(ahead) - 1)
    highest = max(0, max(ahead) + 1)
    losses = 0
    misses = {}
    # With a lead of −level, the party ties when it ends that far ahead, and loses when it ends less.
    for level in range(lowest, highest + 1):
        ties = ahead[level]
        wins = ways - losses - ties
        # The counts can be too large for a float, so they stay whole until the division.
        on_totals = (2 * wins + ties) / (2 * ways)
        miss = abs(on_totals - chance)
        if level == 0 and miss <= NEAR_ENOUGH:
            return 0
        if min(wins, losses) / ways < LEAST_CHANCE:
            miss += NEAR_ENOUGH
        misses[-level] = miss
        losses += ties
    return min(misses, key=lambda lead: (misses[lead], abs(lead)))


def _main_reason(ours: Sequence[Fighter], theirs: Sequence[Fighter], threats: Threats) -> Reason:
    """The greatest advantage that one side has over the other. Each is weighed as the numbers that would match it."""
    side = ours[0].side

    def edge(fighters: Sequence[Fighter]) -> float:
        # Twice as many deal twice the harm and take twice as long to fell, so pace counts by its square root.
        return log(pace(fighters, side, threats) / pace(fighters, side.other, threats)) / 2

    as_they_are = [surprised_if_unaware(fighter) for fighter in (*ours, *theirs)]
    unhindered = [fighter.with_conditions(()) for fighter in as_they_are]
    unhurt = [_healed(fighter) for fighter in unhindered]
    fit_edge = edge(unhurt)
    hurt_edge = fit_edge
    if unhindered != unhurt:
        hurt_edge = edge(unhindered)
    whole_edge = hurt_edge
    if as_they_are != unhindered:
        whole_edge = edge(as_they_are)
    advantages: dict[Reason, float] = {
        "lasting": _LEAST_ADVANTAGE,
        "outnumbered": log(len(ours) / len(theirs)),
        "outclassed": fit_edge,
        "wounded": hurt_edge - fit_edge,
    }
    if any(fighter.sheet.conditions for fighter in theirs):
        advantages["hindered"] = whole_edge - hurt_edge
    return max(advantages, key=lambda reason: advantages[reason])


def _healed(fighter: Fighter) -> Fighter:
    most = fighter.sheet.profile[Stat.W]
    if fighter.sheet.wounds == most:
        return fighter
    return replace(fighter, sheet=fighter.sheet.with_wounds(most))


def _commonest_condition(fighters: Sequence[Fighter]) -> str:
    """The book's condition that most of these fighters are under. Empty where all theirs are the GM's own."""
    names = Counter(row.name for fighter in fighters for row in conditions.by_the_book(fighter.sheet.conditions))
    return max(names, key=lambda name: names[name], default="")
