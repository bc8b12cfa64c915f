"""The chance that the party wins the book's fight, with no dice and no sampling.

It plays that fight once, in averages. Each round takes a fighter some way towards being felled, which gives their
chance to be down; those give each side's chance to have broken; and the side that breaks first loses.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from math import erfc, sqrt
from operator import attrgetter

from rules.combat.book import breaking_point
from rules.combat.fighter import Fighter, Side
from rules.combat.hands import held, in_hand
from rules.combat.tactics import worthwhile_targets
from rules.combat.threat import Threat, one_round, threat
from rules.profile import Stat
from rules.settings import Settings
from rules.sheet import Sheet
from rules.weapons import Weapon

# These four are fitted to the book's fight. In it one stroke of luck brings on the next, which averages cannot show:
# so a fall is more scattered, a side that still holds has lost fewer than it seems, and the odds lie nearer to even.
_EXTRA_SCATTER = 1.3
_SURVIVAL = 1.8
_SHARPNESS = 0.85
# What a point of mean Agility over the other side adds to its share of the rounds in which both would break.
_INITIATIVE = 0.1

# A slow fight is played several rounds at a time, so that the busiest fighter makes about this much progress in each.
_PROGRESS_A_PASS = 0.2
_MAX_PASSES = 60
_NEGLIGIBLE = 0.005

# By the kinds of attacker and target.
Threats = dict[tuple[int, int], Threat]

# A threat takes longer to work out the more Wounds its target has, so both are counted in Wounds.
_THREAT_WORK, _MAX_WORK = 100, 60_000

# All that a fighter is, but for who they are.
_FIGHTER_PARTS = attrgetter(*(part.name for part in fields(Fighter) if part.name not in ("id", "owner", "sheet")))
_SHEET_PARTS = attrgetter(*(part.name for part in fields(Sheet) if part.name != "name"))


@dataclass(slots=True)
class _Average:
    """One fighter, over all the ways that the fight can go."""

    fighter: Fighter
    weapon: Weapon
    outnumbered: bool
    # The id of the first fighter who is their like in all but name, so that a pair's threat is worked out once.
    kind: int
    # Whom they attack: the first of these who is still standing.
    targets: list["_Average"] = field(default_factory=list)
    # The attacks on them so far, as a share of the mean number that it takes to fell them, and how that scatters.
    progress: float = 0
    scatter: float = 0
    # Their chance to be down at the end of the last pass, and halfway through the next.
    down: float = 0
    down_soon: float = 0
    # Their chance to stand in the next pass, given that their side has not broken.
    standing: float = 1


class _Threats:
    """Each attacker's threat to each target, worked out once for their kinds."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._by_pair: Threats = {}
        self._first_to: dict[int, Threat] = {}
        self._work = 0

    def between(self, attacker: _Average, target: _Average) -> Threat:
        pair = attacker.kind, target.kind
        if pair in self._by_pair:
            return self._by_pair[pair]
        # Dozens who all differ make too many pairs. Their later attackers are taken to be like their first.
        if self._work > _MAX_WORK and target.kind in self._first_to:
            return self._first_to[target.kind]
        self._work += _THREAT_WORK + target.fighter.sheet.wounds
        self._by_pair[pair] = threat(attacker.fighter, attacker.weapon, target.fighter, target.weapon, self._settings)
        self._first_to.setdefault(target.kind, self._by_pair[pair])
        return self._by_pair[pair]


def book_chance(fighters: Sequence[Fighter], settings: Settings) -> float:
    """The party's chance, from 0 to 1. A fight that neither side can end counts as half."""
    party, foes = _side(fighters, Side.PARTY), _side(fighters, Side.FOES)
    _deal_targets(party, foes)
    _deal_targets(foes, party)
    party_first = min(1, max(0, 0.5 + _INITIATIVE * (_agility(party) - _agility(foes))))

    threats = _Threats(settings)
    wins, party_holds, foes_hold = 0.0, 1.0, 1.0
    for passes in range(_MAX_PASSES):
        if party_holds * foes_hold < _NEGLIGIBLE or not _play([*party, *foes], threats, passes):
            break
        party_now, foes_now = min(party_holds, _holds(party)), min(foes_hold, _holds(foes))
        wins += (foes_hold - foes_now) * (party_now + party_first * (party_holds - party_now))
        party_holds, foes_hold = party_now, foes_now
    # What is left undecided goes mostly to the side that is further from breaking.
    if party_holds + foes_hold:
        wins += party_holds * foes_hold * party_holds / (party_holds + foes_hold)
    wins = min(1, max(0, wins))
    return float(wins**_SHARPNESS / (wins**_SHARPNESS + (1 - wins) ** _SHARPNESS))


def _side(fighters: Sequence[Fighter], side: Side) -> list[_Average]:
    members = [fighter for fighter in fighters if fighter.side is side]
    opponents = [fighter for fighter in fighters if fighter.side is not side]
    nameless = [(_FIGHTER_PARTS(fighter), _SHEET_PARTS(fighter.sheet)) for fighter in members]
    return [
        _Average(fighter, held(fighter, opponents), len(members) < len(opponents), members[nameless.index(like)].id)
        for fighter, like in zip(members, nameless, strict=True)
    ]


def _agility(side: list[_Average]) -> float:
    return sum(member.fighter.sheet.profile[Stat.AG] for member in side) / len(side)


def _deal_targets(attackers: list[_Average], defenders: list[_Average]) -> None:
    """As `tactics.pick_target` would: in order of Agility each takes the least crowded, and then moves on."""
    by_id = {defender.fighter.id: defender for defender in defenders}
    opponents = [defender.fighter for defender in defenders]
    crowd = dict.fromkeys(by_id, 0)
    choices = [
        (attacker, [target.id for target in worthwhile_targets(attacker.fighter, attacker.weapon, opponents)])
        for attacker in sorted(attackers, key=lambda member: member.fighter.sheet.profile[Stat.AG], reverse=True)
        if in_hand(attacker.fighter, opponents)
    ]
    while choices:
        for attacker, left in choices:
            chosen = min(left, key=crowd.__getitem__)
            left.remove(chosen)
            crowd[chosen] += 1
            attacker.targets.append(by_id[chosen])
        choices = [(attacker, left) for attacker, left in choices if left]


def _incoming(everyone: list[_Average], threats: _Threats) -> dict[int, list[tuple[float, Threat]]]:
    """By target, each attacker's chance to be at them in this pass, and that attacker's threat."""
    incoming: dict[int, list[tuple[float, Threat]]] = defaultdict(list)
    for attacker in everyone:
        there = attacker.standing
        for target in attacker.targets:
            if there < _NEGLIGIBLE:
                break
            incoming[target.fighter.id].append((there, threats.between(attacker, target)))
            # The outnumbered go on to someone fresh. The others gang up, which happens only while that side holds.
            there *= target.down_soon if attacker.outnumbered else 1 - target.standing
    return incoming


def _play(everyone: list[_Average], threats: _Threats, passes: int) -> bool:
    """One round or more, for everyone at once. False if nobody can be harmed."""
    incoming = _incoming(everyone, threats)
    rates = [(target, one_round(incoming[target.fighter.id], first=passes == 0)) for target in everyone]
    fastest = max(rate.progress * (1 - target.down) for target, rate in rates)
    if fastest < 1e-9:
        return False
    # The later passes are longer still, so that the largest fight ends within them.
    rounds = max(1, _PROGRESS_A_PASS / fastest) * max(1, passes / 20)
    for target, rate in rates:
        if rate.progress:
            gained = rounds * rate.progress
            target.progress += gained
            target.scatter += (rate.scatter - target.scatter) * gained / target.progress
            # Attacks come whole, so a smooth curve is read half an attack further on.
            target.down = _felled(target.progress + min(target.progress, rate.one_attack) / 2, target.scatter)
            target.down_soon = _felled(target.progress + gained / 2, target.scatter)
    return True


def _felled(progress: float, scatter: float) -> float:
    """The gamma distribution with a mean of 1, by Wilson and Hilferty's approximation."""
    variance = max(_EXTRA_SCATTER * scatter, 1e-6) / 9
    return erfc((1 - variance - progress ** (1 / 3)) / sqrt(2 * variance)) / 2


def _holds(side: list[_Average]) -> float:
    """The chance that a side has not broken. It also sets each member's chance to stand, given that."""
    # The chance of each number of fallen that is short of breaking.
    fallen = [1.0] + [0.0] * (breaking_point(len(side)) - 1)
    for down in (member.down for member in side if member.down):
        fallen = [same * (1 - down) + one_fewer * down for same, one_fewer in zip(fallen, [0, *fallen], strict=False)]
    holds, expected = sum(fallen), sum(member.down for member in side)
    if holds and expected:
        expected_if_it_holds = sum(count * chance for count, chance in enumerate(fallen)) / holds
        for member in side:
            member.standing = 1 - member.down_soon * (expected_if_it_holds / expected) ** _SURVIVAL
    return holds
