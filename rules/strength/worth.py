"""What each fighter is worth to their side, and how much of a side must be down for it to break."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from math import sqrt
from statistics import fmean

from rules.combat.fighter import Fighter, Side
from rules.strength.hindrances import at_their_best, share_of_turns
from rules.strength.threats import Armed, Threats

# A side breaks when this much of an average fighter's worth is all that is missing from half. Without it, a scratch on
# one of two equals would keep their side in the fight after that one had fallen.
LEEWAY = 0.25
# So that one who can harm nobody, or whom nobody can harm, still has a worth to compare.
_LEAST_WOUNDS = 0.01
_LEAST_PROGRESS = 1e-5
# In rounds. An opponent who lasts longer counts for no more.
_LONG_TIME = 100
# A fighter is measured against this many opponents at most, picked evenly from the roster.
_MOST_OPPONENTS = 12


def worths(fighters: Sequence[Fighter], side: Side, threats: Threats) -> dict[int, float]:
    """By id, the worth of each fighter of one side. Their average is 1.

    It is the square root of the Wounds that they deal the enemy in a round times the rounds that they last. Conditions
    count only where they keep someone from ever acting.
    """
    idle = {fighter.id for fighter in fighters if at_their_best(fighter).disabled_by}
    unhindered = [fighter.with_conditions(()) for fighter in fighters]
    members = threats.arm(unhindered, side)
    are_alike = len({(member.kind, member.fighter.id in idle) for member in members}) == 1
    if are_alike and not any(member.fighter.unloaded for member in members):
        return {member.fighter.id: 1.0 for member in members}
    opponents = _sample(threats.arm(unhindered, side.other))
    # An opponent counts for as long as they last, so a weakling among the enemy changes little.
    weights = [min(_rounds_lasted(opponent, _sample(members), threats), _LONG_TIME) for opponent in opponents]
    found = {}
    for member in members:
        dealt = [threats.between(member, opponent).wounds for opponent in opponents]
        wounds = 0.0
        if member.fighter.id not in idle:
            wounds = fmean(dealt, weights) * share_of_turns(member.fighter, member.weapon, threats.settings)
        rounds = _rounds_lasted(member, opponents, threats)
        found[member.fighter.id] = sqrt(max(wounds, _LEAST_WOUNDS) * rounds)
    average = fmean(found.values())
    return {id: worth / average for id, worth in found.items()}


def _rounds_lasted(target: Armed, attackers: list[Armed], threats: Threats) -> float:
    """How many rounds the target lasts against an average one of these attackers."""
    progress = fmean(threats.between(attacker, target).progress for attacker in attackers)
    return 1 / max(progress, _LEAST_PROGRESS)


def pace(fighters: Sequence[Fighter], side: Side, threats: Threats) -> float:
    """How far an average fighter of one side gets, in a round, towards felling an average opponent."""
    opponents = _sample(threats.arm(fighters, side.other))
    paces = []
    for member in _sample(threats.arm(fighters, side)):
        progress = fmean(threats.between(member, opponent).progress for opponent in opponents)
        paces.append(share_of_turns(member.fighter, member.weapon, threats.settings) * progress)
    return max(fmean(paces), _LEAST_PROGRESS)


def _sample(side: list[Armed]) -> list[Armed]:
    """At most `_MOST_OPPONENTS` of a side, picked evenly."""
    count = min(len(side), _MOST_OPPONENTS)
    return [side[n * len(side) // count] for n in range(count)]


def is_half_down(worth: Mapping[int, float], down: Collection[int]) -> bool:
    """Whether those who are `down` make up half of their side's worth."""
    lost = sum(worth[id] for id in down if id in worth)
    return lost >= len(worth) / 2 - LEEWAY


def as_they_came(fighter: Fighter) -> Fighter:
    """A fighter with the Wounds that they brought to the fight, which is what their worth is measured on."""
    return replace(fighter, sheet=fighter.sheet.with_wounds(fighter.wounds_at_the_start))
