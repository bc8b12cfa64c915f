"""What one fighter's turn does to one target on average, worked out from the hit rules without any dice."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from rules.book.armour import Location, location_of
from rules.book.spell_effects import effect_of
from rules.book.weapons import Kind, Weapon
from rules.combat import magic
from rules.combat.attacks import MAX_OUTNUMBERING, attacks_of, intend
from rules.combat.defence import best_guard
from rules.combat.fighter import Fighter, Guard
from rules.combat.hands import harms, reaches
from rules.combat.hits import critical_bonus, disabling_chance, has_impact_quality, past_defences_by_location
from rules.combat.impacts import Impact
from rules.combat.spell_hits import resistance_test, touch_test
from rules.dice import CastingTest, Roll, Test, combat_dice, table_dice
from rules.dice.reform import Reform
from rules.settings import Settings

_SHARE_OF_HITS = {place: spots / 100 for place, spots in Counter(map(location_of, range(1, 101))).items()}
# In the first round only the comrades who struck earlier, and lived to, are engaged yet. Fitted to the book's fight.
_ENGAGED_AT_FIRST = 0.25

# Values, each with its chance.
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


class _Victim(NamedTuple):
    """All that decides how many hits of one weapon it takes to fell one target."""

    # What is added to the dice to give the Wounds lost, for each location.
    bonuses: Spread
    wounds_left: int
    extra_critical: int


def threat(attacker: Fighter, weapon: Weapon, target: Fighter, their_weapon: Weapon, settings: Settings) -> Threat:
    """Work out what an attacker's turn with this weapon is worth against a target who holds `their_weapon`."""
    if weapon.damage is None or not harms(weapon, target) or not reaches(attacker, weapon, target):
        return NO_THREAT
    dice = combat_dice(settings)
    effect = None if magic.rolls_its_damage(weapon, settings) else 0
    # Most of a fight comes after its first round, when a Tiring weapon has lost its Impact quality.
    impact = Impact(attacker.sheet, weapon, first_round=False, effect=effect)
    victim = _victim(impact, target, settings)
    if weapon.kind is Kind.SPELL:
        return _spell_threat(attacker, weapon, target, victim, settings)

    intent = intend(attacker, weapon, target, their_weapon, dice)
    best_of_two = has_impact_quality(impact)
    most_steps = MAX_OUTNUMBERING if weapon.kind is Kind.MELEE else 0
    by_step = []
    for steps in range(most_steps + 1):
        rolls = _attack_rolls(intent.test, steps, best_of_two, intent.helpless, settings)
        by_step.append(_harm(rolls, 1, victim))
    return Threat(attacks_of(attacker, weapon), tuple(by_step), _guards(impact, target, their_weapon))


def _victim(impact: Impact, target: Fighter, settings: Settings) -> _Victim:
    shares = _SHARE_OF_HITS if settings.locations else {Location.BODY: 1.0}
    by_location = past_defences_by_location(impact, target.sheet, shares)
    bonuses = tuple(zip(by_location, shares.values(), strict=True))
    return _Victim(bonuses, target.sheet.wounds, critical_bonus(impact))


def _spell_threat(caster: Fighter, spell: Weapon, target: Fighter, victim: _Victim, settings: Settings) -> Threat:
    hits = magic.hits_of(spell, caster.sheet)
    if spell.rolls_hits:
        hits = round(sum(max(hits, face) for face in range(1, 11)) / 10)
    rolls = _spell_rolls(magic.casting_test(caster.sheet, spell), magic.rolls_its_damage(spell, settings), settings)
    lands = _chance_to_land(caster, spell, target, settings)
    return Threat(1, (_harm(tuple((roll, chance * lands) for roll, chance in rolls), hits, victim),))


def _chance_to_land(caster: Fighter, spell: Weapon, target: Fighter, settings: Settings) -> float:
    """The chance that a spell which is cast does its damage: that its touch succeeds, and no test stops it."""
    chance = 1.0
    if touch := touch_test(caster, spell, target, combat_dice(settings)):
        chance *= combat_dice(settings).chance(touch)
    effect = effect_of(spell)
    if effect.resist_stops_all:
        chance *= 1 - table_dice(settings).chance(resistance_test(effect, target.sheet))
    return chance


def _guards(impact: Impact, target: Fighter, held: Weapon) -> tuple[float, ...]:
    """The chance of each defence that the target has in a round, best first."""
    spent: list[Guard] = []
    chances = []
    while found := best_guard(impact, target, held, spent):
        spent.append(found.guard)
        chances.append(max(0, min(100, found.needed)) / 100)
    return tuple(chances)


def _effects(outcomes: Iterable[Roll]) -> Spread:
    """The effect of each success, which on 2d6 and 2d12 stands in for the damage die."""
    rolls = list(outcomes)
    effects = Counter(roll.effect or 0 for roll in rolls if roll.success)
    return tuple((effect, ways / len(rolls)) for effect, ways in effects.items())


@lru_cache(maxsize=512)
def _attack_rolls(test: Test, steps: int, best_of_two: bool, helpless: bool, settings: Settings) -> Spread:
    """What an attack's dice add to its damage. The chances leave out the misses."""
    dice = combat_dice(settings)
    test = Test(test.rating.plus("outnumbering", steps), against=test.against)
    if not dice.is_percentile:
        if helpless:
            # A sure hit, with an effect of 0.
            return _with_another_d10(((0, 1),))
        return _effects(dice.outcomes(test))
    hit = float(dice.chance(test))
    if best_of_two:
        # The better of two d10s shows a face in 2 × face − 1 ways of 100.
        faces = {face: (2 * face - 1) / 100 for face in range(1, 11)}
    else:
        faces = dict.fromkeys(range(1, 11), 1 / 10)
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
def _spell_rolls(test: CastingTest, rolls_damage: bool, settings: Settings) -> Spread:
    """What a casting's dice add to its damage. The chances leave out the failures."""
    if not rolls_damage:
        return _effects(Reform(settings).casting_outcomes(test))
    cast = float(table_dice(settings).cast_chance(test))
    return tuple((face, cast / 10) for face in range(1, 11))


@lru_cache(maxsize=1024)
def _harm(rolls: Spread, hits: int, victim: _Victim) -> Harm:
    """What one attack with these rolls is worth against a victim. `hits` is how many a spell makes, all at once."""
    bonuses, wounds_left, extra_critical = victim
    hit_chance = sum(chance for _, chance in rolls)
    wounds: dict[int, float] = defaultdict(float)
    for roll, roll_chance in rolls:
        for bonus, share in bonuses:
            if roll + bonus > 0:
                wounds[roll + bonus] += roll_chance * share
    can_fell = any(chance and disabling_chance(lost + extra_critical) for lost, chance in wounds.items())
    if not can_fell:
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
    """The mean and mean square of the number of wounding hits that fell a target, worked upwards from 0 Wounds."""
    finishing = sum(chance * disabling_chance(lost + extra_critical) for lost, chance in wounds.items())
    means = [1 / finishing]
    squares = [(2 - finishing) / finishing**2]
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
    """What one round of attacks does to one fighter.

    `attackers` holds each one's chance to be at this fighter, and their threat.
    """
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
        for harm, share in _harms_with(comrades, found):
            attacks = there * share * found.attacks
            weighted.append((attacks, harm, bool(found.guards)))
            if found.guards:
                swings += attacks
                hits += attacks * harm.hit_chance
                guards = found.guards
    unstopped = 1.0
    if hits:
        unstopped -= _stopped(swings, hits, guards) / hits
    return _rate(weighted, unstopped)


def _harms_with(comrades: float, found: Threat) -> list[tuple[Harm, float]]:
    """An attack's Harm beside so many comrades, and its share of the attack.

    Their number is seldom whole, so the steps of outnumbering on either side of it share the attack.
    """
    steps = min(comrades, len(found.harms) - 1)
    lower = int(steps)
    shared = [(found.harms[lower], lower + 1 - steps)]
    if steps > lower:
        shared.append((found.harms[lower + 1], steps - lower))
    return shared


def _rate(weighted: list[tuple[float, Harm, bool]], unstopped: float) -> Rate:
    """Add up a round's attacks, each given as how many there are, their Harm, and whether a defence can meet them."""
    progress = scatter = one_attack = 0.0
    for attacks, harm, guarded in weighted:
        wounding = harm.wound_chance
        if guarded:
            wounding *= unstopped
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
    no_hit = misses**swings
    stopped = guards[0] * (1 - no_hit)
    if len(guards) > 1:
        just_one_hit = hits * misses ** (swings - 1)
        stopped += guards[1] * (1 - no_hit - just_one_hit)
    return float(stopped)
