"""The chance that the party wins the book's fight, with no dice and no sampling.

It plays that fight once, in averages. Each round takes a fighter some way towards being felled, which gives their
chance to be down; those give each side's chance to have broken; and the side that breaks first loses.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from math import erfc, gcd, log, sqrt
from operator import mul

from rules.book.profile import Stat
from rules.combat.fighter import Fighter, Side, helpless_sides
from rules.combat.hands import in_hand
from rules.strength import hindrances
from rules.strength.threat import Threat, one_round
from rules.strength.threats import Armed, Threats
from rules.strength.worth import LEEWAY, worths
from rules.turns.tactics import worthwhile_targets
from rules.turns.whole_fight import MAX_ROUNDS

# These are fitted to the book's fight. In it one stroke of luck brings on the next, which averages cannot show:
# so a fall is more scattered, a side that still holds has lost fewer than it seems, and the odds lie nearer to even.
_EXTRA_SCATTER = 1.25
_SURVIVAL = 1.8
_SHARPNESS = 0.85
# What a point of mean Agility over the other side adds to its share of the rounds in which both would break.
_INITIATIVE = 0.05
# How outnumbered a side acts at even numbers, and how fast that grows with the enemy's.
_AT_EVEN_NUMBERS = 0.3
_WITH_NUMBERS = 0.5

# A slow fight is played several rounds at a time, so that the busiest fighter makes about this much progress in each.
_PROGRESS_A_PASS = 0.2
_MAX_PASSES = 60
_NEGLIGIBLE = 0.005
# A side's worth is counted in about this many whole parts, and in at least two for an average fighter.
_PARTS = 80

_Incoming = dict[tuple[int, int], list[tuple[float, Threat]]]


@dataclass(slots=True)
class _Average:
    """One fighter, over all the ways that the fight can go."""

    armed: Armed
    # From 0 for a side that has the numbers, to 1 for one that is outnumbered.
    outnumbered: float
    failed_fear: bool
    # Their worth, in whole parts.
    parts: int
    # Whom they attack: the first of these who is still standing.
    targets: list["_Average"] = field(default_factory=list)
    # How their conditions may leave them in this pass, each way with its chance.
    states: list[tuple[float, Armed]] = field(default_factory=list)
    # The attacks on them so far, as a share of the mean number that it takes to fell them, and how that scatters.
    progress: float = 0
    scatter: float = 0
    # Their chance to be down at the end of the last pass, and halfway through the next.
    down: float = 0
    down_soon: float = 0
    # Their chance to stand in the next pass, given that their side has not broken.
    standing: float = 1
    # For one whose ammunition is counted: after how many rounds it is gone, and how they are armed then.
    fallback: tuple[float, Armed] | None = None

    @property
    def fighter(self) -> Fighter:
        return self.armed.fighter


def book_chance(fighters: Sequence[Fighter], threats: Threats, failed_fear: Collection[int] = ()) -> float:
    """The party's chance, from 0 to 1. A fight that neither side can end counts as half.

    Those who have `failed_fear` have had the first round's Fear test already.
    """
    helpless = helpless_sides(fighters)
    if len(helpless) == 1:
        return float(helpless[0] is Side.FOES)
    fighters = [hindrances.surprised_if_unaware(fighter) for fighter in fighters]
    party = _side(fighters, Side.PARTY, threats, failed_fear)
    foes = _side(fighters, Side.FOES, threats, failed_fear)
    _deal_targets(party, foes)
    _deal_targets(foes, party)
    wins = _clamped(_chance_to_outlast(party, foes, threats))
    return float(wins**_SHARPNESS / (wins**_SHARPNESS + (1 - wins) ** _SHARPNESS))


def _chance_to_outlast(party: list[_Average], foes: list[_Average], threats: Threats) -> float:
    """Play the fight in averages, pass by pass, and return the chance that the foes break before the party."""
    party_first = _clamped(0.5 + _INITIATIVE * (_agility(party) - _agility(foes)))
    wins = rounds = 0.0
    party_holds = foes_hold = 1.0
    for passes in range(_MAX_PASSES):
        played = _play([*party, *foes], threats, rounds, passes)
        if not played:
            break
        rounds += played
        party_now = min(party_holds, _holds(party))
        foes_now = min(foes_hold, _holds(foes))
        foes_break = foes_hold - foes_now
        party_breaks = party_holds - party_now
        # Where both would break in this pass, the side that strikes first wins.
        wins += foes_break * (party_now + party_first * party_breaks)
        party_holds = party_now
        foes_hold = foes_now
        if party_holds * foes_hold < _NEGLIGIBLE or rounds >= MAX_ROUNDS:
            break
    # What is left undecided goes mostly to the side that is further from breaking.
    if party_holds + foes_hold:
        wins += party_holds * foes_hold * party_holds / (party_holds + foes_hold)
    return wins


def _clamped(share: float) -> float:
    return min(1, max(0, share))


def _side(fighters: Sequence[Fighter], side: Side, threats: Threats, failed_fear: Collection[int]) -> list[_Average]:
    """One side's fighters at the start of the fight, each with their worth in whole parts."""
    members = threats.arm(fighters, side)
    opponents_each = len(fighters) / len(members) - 1
    outnumbered = _clamped(_AT_EVEN_NUMBERS + _WITH_NUMBERS * log(opponents_each))
    parts_each = max(2, _PARTS // len(members))
    parts = {id: round(worth * parts_each) for id, worth in worths(fighters, side, threats).items()}
    # Fighters who are all alike come to one part each.
    common = gcd(*parts.values())
    opponents = [fighter for fighter in fighters if fighter.side is not side]
    averages = []
    for member in members:
        average = _Average(member, outnumbered, member.fighter.id in failed_fear, parts[member.fighter.id] // common)
        if running_out := hindrances.out_of_ammunition(member.fighter, member.weapon):
            rounds, emptied = running_out
            average.fallback = (rounds, threats.against(opponents, emptied))
        averages.append(average)
    return averages


def _agility(side: list[_Average]) -> float:
    """A side's mean Agility."""
    return sum(member.fighter.sheet.profile[Stat.AG] for member in side) / len(side)


def _deal_targets(attackers: list[_Average], defenders: list[_Average]) -> None:
    """Give each attacker their targets in order, as `tactics.pick_target` would: each takes the least crowded."""
    by_id = {defender.fighter.id: defender for defender in defenders}
    opponents = [defender.fighter for defender in defenders]
    crowd = dict.fromkeys(by_id, 0)
    quickest_first = sorted(attackers, key=lambda member: member.fighter.sheet.profile[Stat.AG], reverse=True)
    choices = []
    for attacker in quickest_first:
        if in_hand(attacker.fighter, opponents):
            targets = worthwhile_targets(attacker.fighter, attacker.armed.weapon, opponents)
            choices.append((attacker, [target.id for target in targets]))
    while choices:
        for attacker, left in choices:
            chosen = min(left, key=crowd.__getitem__)
            left.remove(chosen)
            crowd[chosen] += 1
            attacker.targets.append(by_id[chosen])
        choices = [(attacker, left) for attacker, left in choices if left]


def _states(member: _Average, threats: Threats, rounds: float) -> list[tuple[float, Armed]]:
    """How a fighter's conditions may leave them after so many rounds, each way with its chance."""
    fighter = member.fighter
    if not fighter.sheet.conditions:
        return [(1, member.armed)]
    possible = hindrances.conditions_after(rounds, fighter, threats.settings, member.failed_fear)
    return [(chance, threats.under(left, member.armed)) for chance, left in possible if chance > _NEGLIGIBLE]


def _incoming(everyone: list[_Average], threats: Threats, rounds: float) -> _Incoming:
    """By target and state of that target, each attacker's chance to be at them in this pass, and their threat."""
    incoming: _Incoming = defaultdict(list)
    for attacker in everyone:
        loaded = hindrances.rate_of_fire(rounds, attacker.fighter, attacker.armed.weapon)
        for chance, armed in attacker.states:
            if armed.fighter.disabled_by:
                continue
            there = attacker.standing * chance * loaded
            for target in attacker.targets:
                if there < _NEGLIGIBLE:
                    break
                for _, state in target.states:
                    incoming[target.fighter.id, state.kind].append((there, threats.between(armed, state)))
                # The outnumbered go on to someone fresh. The others gang up, which happens only while that side holds.
                there *= attacker.outnumbered * target.down_soon + (1 - attacker.outnumbered) * (1 - target.standing)
    return incoming


def _play(everyone: list[_Average], threats: Threats, rounds: float, passes: int) -> float:
    """Play on from so many `rounds`, for everyone at once. Returns the rounds played: none if nobody can be harmed."""
    for member in everyone:
        if member.fallback and rounds >= member.fallback[0]:
            member.armed = member.fallback[1]
            member.fallback = None
        member.states = _states(member, threats, rounds)
    incoming = _incoming(everyone, threats, rounds)
    rates = [
        (target, chance, one_round(incoming[target.fighter.id, state.kind], first=passes == 0))
        for target in everyone
        for chance, state in target.states
    ]
    fastest = max(rate.progress * (1 - target.down) for target, _, rate in rates)
    length = _length_of_pass(everyone, fastest, rounds, passes)
    before = {target.fighter.id: target.progress for target in everyone}
    for target, chance, rate in rates:
        gained = length * chance * rate.progress
        if gained:
            target.progress += gained
            target.scatter += (rate.scatter - target.scatter) * gained / target.progress
            # Attacks come whole, so a smooth curve is read half an attack further on.
            target.down = _felled(target.progress + min(target.progress, rate.one_attack) / 2, target.scatter)
            in_this_pass = target.progress - before[target.fighter.id]
            target.down_soon = _felled(target.progress + in_this_pass / 2, target.scatter)
    return length


def _length_of_pass(everyone: list[_Average], fastest: float, rounds: float, passes: int) -> float:
    """How many rounds the next pass lasts: the first is one, and each ends where someone's state changes."""
    if passes == 0:
        return 1
    changes = (hindrances.next_change(rounds, member.fighter) for member in everyone if member.fighter.sheet.conditions)
    until_a_change = [change - rounds for change in changes if change]
    until_a_change += [member.fallback[0] - rounds for member in everyone if member.fallback]
    if fastest < 1e-9:
        return min(until_a_change, default=0)
    # The later passes are longer still, so that the largest fight ends within them.
    length = max(1, _PROGRESS_A_PASS / fastest) * max(1, passes / 20)
    return min(length, MAX_ROUNDS - rounds, *until_a_change)


def _felled(progress: float, scatter: float) -> float:
    """The chance that a fighter is down after this much progress.

    It is the gamma distribution with a mean of 1, by Wilson and Hilferty's approximation.
    """
    variance = max(_EXTRA_SCATTER * scatter, 1e-6) / 9
    return erfc((1 - variance - progress ** (1 / 3)) / sqrt(2 * variance)) / 2


def _holding_on(side: list[_Average]) -> list[float]:
    """A side's chance to hold with each number of parts down, as far as it has any.

    It falls smoothly across the `LEEWAY`, so that a small change in someone's worth makes only a small one here.
    """
    total = sum(member.parts for member in side)
    slope = 2 * LEEWAY * total / len(side)
    return [min(1.0, (total / 2 - lost) / slope) for lost in range((total + 1) // 2)]


def _holds(side: list[_Average]) -> float:
    """The chance that a side has not broken. It also sets each member's chance to stand, given that."""
    at_risk = [member for member in side if member.down]
    if not at_risk:
        return 1
    # For each of those, and by the parts lost up to and with them: the chance to hold, whatever befalls the rest.
    holding = [_holding_on(side)]
    for member in reversed(at_risk):
        if_standing = holding[-1]
        if_fallen = if_standing[member.parts :] + [0.0] * member.parts
        holding.append(_either(if_standing, if_fallen, member.down))
    holds = holding.pop()[0]
    if not holds:
        return 0
    # The chance of each number of parts lost by the members so far.
    lost = [1.0] + [0.0] * (len(holding[0]) - 1)
    for member in at_risk:
        lost_if_fallen = [0.0] * member.parts + lost
        holds_if_fallen = sum(map(mul, lost_if_fallen, holding.pop()))
        member.standing = 1 - member.down_soon * min(1, holds_if_fallen / holds) ** _SURVIVAL
        lost = _either(lost, lost_if_fallen, member.down)
    return holds


def _either(standing: list[float], fallen: list[float], down: float) -> list[float]:
    """Two lists of chances, mixed by one fighter's chance to be down."""
    return [up + (fell - up) * down for up, fell in zip(standing, fallen, strict=False)]
