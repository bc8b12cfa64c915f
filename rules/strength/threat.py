"""What one fighter's turn does to one target on average, worked out from the hit rules without any dice."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from rules.book.armour import Location, location_of
from rules.book.weapons import Kind, Weapon
from rules.combat import magic
from rules.combat.attacks import MAX_OUTNUMBERING, attacks_of, intend
from rules.combat.fighter import Fighter, Guard
from rules.combat.hands import harms, reaches
from rules.combat.hits import (
    Impact,
    best_guard,
    critical_bonus,
    disabling_chance,
    has_impact,
    past_defences_by_location,
)
from rules.dice import Dice, Test, combat_dice
from rules.dice.reform import casting_test
from rules.settings import Settings

_SHARE_OF_HITS = {place: spots / 100 for place, spots in Counter(map(location_of, range(1, 101))).items()}
# In the first round only the comrades who struck earlier, and lived to, are engaged yet. Fitted to the book's fight.
_ENGAGED_AT_FIRST = 0.25

# A value, and its chance.
Spread = tuple[tuple[int, float], ...]


@dataclass(frozen=True, slots=True)
class Harm:
    """What one attack is worth, before any parry or dodge."""

    hit_chance: float = 0
    wound_chance: float = 0
    # How many wounding attacks it takes to fell the target: the mean, and the variance as a share of its square.
    needed: float = 1
    scatter: float = 0
    # The Wounds that it deals on average, misses included.
    wounds: float = 0


@dataclass(frozen=True)
class Threat:
    """What one attacker's turn is worth against one target."""

    attacks: int
    # With no outnumbering and then each step of it. A shot or a spell has only the first.
    harms: tuple[Harm, ...]
    # The chance of each defence that the target has in a round, best first.
    guards: tuple[float, ...] = ()

    @property
    def is_melee(self) -> bool:
        return len(self.harms) > 1

    @cached_property
    def progress(self) -> float:
        """How far a round of it alone gets towards felling the target."""
        return one_round([(1, self)], first=False).progress

    @property
    def wounds(self) -> float:
        """The Wounds that a round of it alone deals, after parries and dodges."""
        harm = self.harms[0]
        if not harm.wound_chance:
            return 0
        wounding_attacks = self.progress * harm.needed
        return wounding_attacks * harm.wounds / harm.wound_chance


NO_THREAT = Threat(1, (Harm(),))


def threat(attacker: Fighter, weapon: Weapon, target: Fighter, their_weapon: Weapon, settings: Settings) -> Threat:
    if weapon.damage is None or not harms(weapon, target) or not reaches(attacker, weapon, target):
        return NO_THREAT
    dice = combat_dice(settings)
    # Most of a fight comes after its first round, when a Tiring weapon has lost its Impact.
    impact = Impact(attacker.sheet, weapon, first_round=False, effect=None if dice.is_percentile else 0)
    shares = _SHARE_OF_HITS if settings.locations else {Location.BODY: 1.0}
    bonuses = tuple(zip(past_defences_by_location(impact, target.sheet, shares), shares.values(), strict=True))
    victim = (bonuses, target.sheet.wounds, critical_bonus(impact))
    if weapon.kind is Kind.SPELL:
        hits = magic.hits_of(weapon, attacker.sheet)
        if weapon.rolls_hits:
            hits = round(sum(max(hits, face) for face in range(1, 11)) / 10)
        rolls = _spell_rolls(*magic.magic_of(attacker.sheet), weapon.casting_number, attacker.modifier, settings)
        return Threat(1, (_harm(rolls, hits, *victim),))

    intent = intend(attacker, weapon, target, their_weapon, dice)
    steps = range(MAX_OUTNUMBERING + 1) if weapon.kind is Kind.MELEE else range(1)
    spreads = (_attack_rolls(intent.test, step, has_impact(impact), intent.helpless, settings) for step in steps)
    by_step = tuple(_harm(rolls, 1, *victim) for rolls in spreads)
    return Threat(attacks_of(attacker, weapon), by_step, _guards(impact, target, their_weapon))


def _guards(impact: Impact, target: Fighter, held: Weapon) -> tuple[float, ...]:
    spent: list[Guard] = []
    chances = []
    while found := best_guard(impact, target.sheet, held, spent):
        spent.append(found[0])
        chances.append(max(0, min(100, found[1])) / 100)
    return tuple(chances)


def _effects(dice: Dice, test: Test) -> Spread:
    """On 2d6 and 2d12, the effect of each success stands in for the damage die."""
    rolls = list(dice.outcomes(test))
    effects = Counter(roll.effect or 0 for roll in rolls if roll.success)
    return tuple((effect, ways / len(rolls)) for effect, ways in effects.items())


@lru_cache(maxsize=512)
def _attack_rolls(test: Test, steps: int, impact: bool, helpless: bool, settings: Settings) -> Spread:
    """What an attack's dice add to its damage. The chances leave out the misses."""
    dice, test = combat_dice(settings), Test(test.rating.plus("outnumbering", steps), against=test.against)
    if not dice.is_percentile:
        return _with_another_d10(((0, 1),)) if helpless else _effects(dice, test)
    hit = float(dice.chance(test))
    # The better of two d10s shows a face in 2 × face − 1 ways of 100.
    faces = {face: (2 * face - 1) / 100 if impact else 1 / 10 for face in range(1, 11)}
    # Ulric's Fury, to its first extra die.
    fury = faces[10] * hit
    faces[10] -= fury
    faces |= {10 + face: fury / 10 for face in range(1, 11)}
    if helpless:
        return _with_another_d10(tuple(faces.items()))
    return tuple((face, hit * chance) for face, chance in faces.items())


def _with_another_d10(rolls: Spread) -> Spread:
    sums: dict[int, float] = defaultdict(float)
    for roll, chance in rolls:
        for face in range(1, 11):
            sums[roll + face] += chance / 10
    return tuple(sums.items())


@lru_cache(maxsize=128)
def _spell_rolls(mag: int, channelling: bool, casting_number: int, modifier: int, settings: Settings) -> Spread:
    dice = combat_dice(settings)
    if not dice.is_percentile:
        return _effects(dice, casting_test(mag, channelling, casting_number, modifier))
    cast = float(dice.cast_chance(mag, channelling, casting_number, modifier))
    return tuple((face, cast / 10) for face in range(1, 11))


@lru_cache(maxsize=1024)
def _harm(rolls: Spread, hits: int, bonuses: Spread, wounds_left: int, extra_critical: int) -> Harm:
    """`hits` is how many a spell makes, all at once."""
    hit_chance = sum(chance for _, chance in rolls)
    wounds: dict[int, float] = defaultdict(float)
    for roll, roll_chance in rolls:
        for bonus, share in bonuses:
            if roll + bonus > 0:
                wounds[roll + bonus] += roll_chance * share
    if not any(chance and disabling_chance(lost + extra_critical) for lost, chance in wounds.items()):
        return Harm(hit_chance)
    wound_chance = sum(wounds.values())
    given_one = {lost: chance / wound_chance for lost, chance in wounds.items()}
    mean, mean_square = _hits_to_fell(given_one, wounds_left, extra_critical)
    scatter = mean_square / mean**2 - 1
    dealt = hits * sum(lost * chance for lost, chance in wounds.items())
    if hits == 1:
        return Harm(hit_chance, wound_chance, mean, scatter, dealt)
    # The casting that fells the target wastes about half of its other hits.
    castings = max(1, (mean * hit_chance / wound_chance + (hits - 1) / 2) / hits)
    return Harm(hit_chance, hit_chance, castings, scatter, dealt)


def _hits_to_fell(wounds: dict[int, float], wounds_left: int, extra_critical: int) -> tuple[float, float]:
    """The mean and mean square of the number of wounding hits, worked upwards from 0 Wounds left."""
    finishing = sum(chance * disabling_chance(lost + extra_critical) for lost, chance in wounds.items())
    means, squares = [1 / finishing], [(2 - finishing) / finishing**2]
    for left in range(1, wounds_left + 1):
        more = more_squared = 0.0
        for lost, chance in wounds.items():
            if lost <= left:
                more += chance * means[left - lost]
                more_squared += chance * squares[left - lost]
            else:
                stands = chance * (1 - disabling_chance(lost - left + extra_critical))
                more += stands * means[0]
                more_squared += stands * squares[0]
        means.append(1 + more)
        squares.append(1 + 2 * more + more_squared)
    return means[-1], squares[-1]


class Rate(NamedTuple):
    """What one round does to one fighter, as a share of what it takes on average to fell them."""

    progress: float = 0
    scatter: float = 0
    # The progress that a single attack makes.
    one_attack: float = 0


def one_round(attackers: list[tuple[float, Threat]], *, first: bool) -> Rate:
    """`attackers` holds each one's chance to be at this fighter, and their threat."""
    if not attackers:
        return Rate()
    in_melee = sum(there for there, found in attackers if found.is_melee)
    weighted = []
    swings = hits = 0.0
    guards: tuple[float, ...] = ()
    for there, found in attackers:
        comrades = max(0, in_melee - there)
        if first:
            comrades *= _ENGAGED_AT_FIRST
        # Their number is seldom whole, so the steps on either side of it share the attack.
        steps = min(comrades, len(found.harms) - 1)
        lower = int(steps)
        shared = [(found.harms[lower], lower + 1 - steps)]
        if steps > lower:
            shared.append((found.harms[lower + 1], steps - lower))
        for harm, share in shared:
            attacks = there * share * found.attacks
            weighted.append((attacks, harm, bool(found.guards)))
            if found.guards:
                swings, hits, guards = swings + attacks, hits + attacks * harm.hit_chance, found.guards
    unstopped = 1 - _stopped(swings, hits, guards) / hits if hits else 1
    progress = scatter = one_attack = 0.0
    for attacks, harm, guarded in weighted:
        wounding = harm.wound_chance * unstopped if guarded else harm.wound_chance
        gained = attacks * wounding / harm.needed
        progress += gained
        scatter += gained * (harm.scatter + (1 - wounding) / harm.needed)
        one_attack += gained * wounding / harm.needed
    if progress <= 0:
        return Rate()
    return Rate(progress, scatter / progress, one_attack / progress)


def _stopped(swings: float, hits: float, guards: tuple[float, ...]) -> float:
    """How many of a round's hits are parried or dodged: the best defence meets the first hit, the other the second."""
    if swings <= 1:
        return hits * guards[0]
    misses = max(0, 1 - hits / swings)
    none, just_one = misses**swings, hits * misses ** (swings - 1)
    second = guards[1] if len(guards) > 1 else 0
    return float(guards[0] * (1 - none) + second * (1 - none - just_one))
