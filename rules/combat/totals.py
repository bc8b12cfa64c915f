"""A brawl on its totals alone, exactly: each side's chance, and the head start that makes it the book's."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import ceil, prod

from rules.combat.brawl import HeadStart, Lineup, score
from rules.combat.estimate import book_chance
from rules.combat.fighter import Side
from rules.dice import Test, combat_dice
from rules.settings import Scoring, Settings

# Whatever the book says, no side's chance is made smaller than this.
LEAST_CHANCE = Fraction(1, 100)
# The GM is asked about a head start when `net` is further than this from the book.
FAR_FROM_THE_BOOK = 0.3

Odds = Mapping[Side | None, Fraction]


@lru_cache(maxsize=512)
def _scores(test: Test, settings: Settings, scoring: Scoring) -> tuple[tuple[tuple[int, int], int], ...]:
    """Each score that one roll can add, and in how many ways."""
    return tuple(Counter(score(roll, scoring) for roll in combat_dice(settings).outcomes(test)).items())


def _leads(lineup: Lineup, scoring: Scoring) -> Counter[int]:
    """In how many ways the party ends each distance ahead of the foes, before any head start."""
    party = {fighter.id for fighter in lineup.fighters if fighter.side is Side.PARTY}
    # A total and its tie-break are counted as one number, in which a degree outweighs every successful roll.
    degree = len(lineup.entries) + 1 if scoring == "successes" else 1
    rolls = []
    for intent in lineup.intents:
        sign = 1 if intent.attacker in party else -1
        scores = _scores(intent.test, lineup.settings, scoring)
        rolls.append({sign * (degrees * degree + successes): ways for (degrees, successes), ways in scores})
    return _sums(rolls)


def _sums(rolls: list[dict[int, int]]) -> Counter[int]:
    """In how many ways these rolls add up to each sum, from the ways that each has to add each number."""
    # The counts lie side by side in one long integer, `width` bytes each, so one shift moves them all.
    width = prod(sum(roll.values()) for roll in rolls).bit_length() // 8 + 1
    lowest, highest, packed = sum(map(min, rolls)), sum(map(max, rolls)), 1
    for roll in rolls:
        least = min(roll)
        packed = sum((packed * ways) << (8 * width * (number - least)) for number, ways in roll.items())
    row = packed.to_bytes(width * (highest - lowest + 1), "little")
    counts = (int.from_bytes(row[start : start + width], "little") for start in range(0, len(row), width))
    return Counter(dict(enumerate(counts, lowest)))


def odds_on_totals(lineup: Lineup, scoring: Scoring) -> Odds:
    """The exact chance that each side, or neither, out-scores the other, before any roll or casualty."""
    leads = _leads(lineup, scoring)
    level = -lineup.head_start.lead if lineup.head_start and scoring == "head_start" else 0
    wins, ways = sum(count for lead, count in leads.items() if lead > level), leads.total()
    return {
        Side.PARTY: Fraction(wins, ways),
        None: Fraction(leads[level], ways),
        Side.FOES: Fraction(ways - wins - leads[level], ways),
    }


def party_chance(odds: Odds) -> float:
    """With a tie counted as half, as the GM may give it to either side."""
    return float(odds[Side.PARTY] + odds[None] / 2)


def head_start(lineup: Lineup) -> HeadStart:
    """The degrees that bring the party's chance on totals nearest to the book's. No roll made so far counts."""
    book, leads = book_chance(lineup.fighters, lineup.settings), _leads(lineup, "net")
    ways, losses = leads.total(), 0
    least, candidates = ceil(LEAST_CHANCE * ways), []
    # With a head start of −level, the party ties when it ends that far ahead, and loses when it ends less.
    for level in range(min(leads), max(leads) + 1):
        wins = ways - losses - leads[level]
        hopeless = min(wins, losses) < least
        gap = abs((2 * wins + leads[level]) / (2 * ways) - book)
        candidates.append((hopeless, gap, abs(level), -level))
        losses += leads[level]
    *_, lead = min(candidates)
    return HeadStart(lead)


def chances_if_far_apart(lineup: Lineup) -> tuple[float, float] | None:
    """The party's chance under `net` and by the book, where the two tell different stories."""
    net, book = party_chance(odds_on_totals(lineup, "net")), book_chance(lineup.fighters, lineup.settings)
    if abs(net - book) > FAR_FROM_THE_BOOK:
        return net, book
    return None
