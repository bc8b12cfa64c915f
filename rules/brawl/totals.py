"""A brawl on its totals alone, exactly: in how many ways each side ends how far ahead."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from math import prod

from rules.brawl.lineup import Lineup
from rules.checks import fear
from rules.combat.fighter import Side
from rules.dice import Roll, Test, combat_dice
from rules.settings import Scoring, Settings


def score(roll: Roll, scoring: Scoring) -> tuple[int, int]:
    """What a roll adds to its side's total, and to the count that breaks a tie."""
    if scoring == "successes":
        if roll.success:
            return roll.degrees, 1
        return 0, 0
    if roll.success:
        return roll.degrees, 0
    return -roll.degrees, 0


@lru_cache(maxsize=512)
def _scores(test: Test, settings: Settings, scoring: Scoring) -> tuple[tuple[tuple[int, int], int], ...]:
    """Each score that one roll can add, and in how many ways."""
    ways = Counter(score(roll, scoring) for roll in combat_dice(settings).outcomes(test))
    return tuple(ways.items())


def leads(lineup: Lineup, scoring: Scoring) -> Counter[int]:
    """In how many ways the party ends each distance ahead of the foes, before any head start."""
    party = {fighter.id for fighter in lineup.fighters if fighter.side is Side.PARTY}
    afraid = {fighter.id: fighter for fighter in lineup.to_test_fear}
    degree = 1
    if scoring == "successes":
        # A total and its tie-break are counted as one number, in which a degree outweighs every successful roll.
        degree = len(lineup.entries) + 1
    rolls = []
    for intent in lineup.intents:
        sign = 1 if intent.attacker in party else -1
        scores = _scores(intent.test, lineup.settings, scoring)
        roll = {sign * (degrees * degree + successes): ways for (degrees, successes), ways in scores}
        if intent.attacker in afraid:
            dares = fear.chance_to_master_fear(afraid[intent.attacker].sheet, lineup.settings)
            roll = _made_by_chance(roll, dares)
        rolls.append(roll)
    return _sums(rolls)


def _made_by_chance(roll: dict[int, int], chance: Fraction) -> dict[int, int]:
    """The ways of a roll that is made only with some chance, and otherwise adds 0."""
    ways = {number: count * chance.numerator for number, count in roll.items()}
    ways[0] = ways.get(0, 0) + sum(roll.values()) * (chance.denominator - chance.numerator)
    return ways


def _sums(rolls: list[dict[int, int]]) -> Counter[int]:
    """In how many ways these rolls add up to each sum, from the ways that each has to add each number."""
    # The counts lie side by side in one long integer, `width` bytes each, so one shift moves them all.
    width = prod(sum(roll.values()) for roll in rolls).bit_length() // 8 + 1
    lowest = sum(min(roll) for roll in rolls)
    highest = sum(max(roll) for roll in rolls)
    packed = 1
    for roll in rolls:
        least = min(roll)
        packed = sum((packed * ways) << (8 * width * (number - least)) for number, ways in roll.items())
    row = packed.to_bytes(width * (highest - lowest + 1), "little")
    counts = (int.from_bytes(row[start : start + width], "little") for start in range(0, len(row), width))
    return Counter(dict(enumerate(counts, lowest)))
