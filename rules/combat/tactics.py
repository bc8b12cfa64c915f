"""A whole turn for a fighter whom nobody steers: a sensible target, and every attack that they have."""

from collections import Counter
from dataclasses import replace

from rules.combat import magic, strike
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter
from rules.combat.hands import harms, in_hand, reaches
from rules.combat.strike import Strike
from rules.dice import Rng, combat_dice
from rules.profile import Stat
from rules.settings import Settings
from rules.weapons import Kind, Weapon

# At three to one, and beyond it.
MAX_OUTNUMBERING = 2


def attacks_of(fighter: Fighter, weapon: Weapon) -> int:
    """In one turn: as many as A in melee, else one shot or one spell."""
    if weapon.kind is Kind.MELEE:
        return max(1, fighter.sheet.profile[Stat.A])
    return 1


def worthwhile_targets(fighter: Fighter, weapon: Weapon, opponents: list[Fighter]) -> list[Fighter]:
    """Those whom the weapon can reach and harm, else those whom it can only reach."""
    within_reach = [opponent for opponent in opponents if reaches(fighter, weapon, opponent)]
    return [opponent for opponent in within_reach if harms(weapon, opponent)] or within_reach


def pick_target(encounter: Encounter, fighter: Fighter, weapon: Weapon) -> Fighter:
    """Their last target while that one stands, else the one with the fewest attackers."""
    targets = worthwhile_targets(fighter, weapon, encounter.opponents(fighter))
    for target in targets:
        if target.id == fighter.target:
            return target
    attackers = Counter(other.target for other in encounter.fighters if other.standing)
    return min(targets, key=lambda target: attackers[target.id])


def outnumbering(encounter: Encounter, attacker: Fighter, target: Fighter) -> int:
    """The steps that a melee attacker gains from the comrades who are fighting the same target hand to hand."""
    comrades = 0
    for other in encounter.opponents(target):
        if other.id != attacker.id and other.target == target.id:
            weapon = in_hand(other, [target])
            if weapon and weapon.kind is Kind.MELEE:
                comrades += 1
    return min(MAX_OUTNUMBERING, comrades)


def take_turn(encounter: Encounter, id: int, settings: Settings, rng: Rng) -> tuple[Encounter, list[Strike]]:
    """Returns the encounter after the turn, and its strikes: none for a fighter who can reach nobody."""
    strikes: list[Strike] = []
    while True:
        fighter = encounter.by_id[id]
        weapon = in_hand(fighter, encounter.opponents(fighter))
        if weapon is None or len(strikes) >= attacks_of(fighter, weapon):
            return encounter, strikes
        target = pick_target(encounter, fighter, weapon)
        strikes.append(_strike(encounter, fighter, weapon, target, settings, rng))
        changed = [] if strikes[-1].target is target else [strikes[-1].target]
        if fighter.target != target.id:
            changed.append(replace(fighter, target=target.id))
        if changed:
            encounter = encounter.with_fighters(changed)


def _strike(
    encounter: Encounter, fighter: Fighter, weapon: Weapon, target: Fighter, settings: Settings, rng: Rng
) -> Strike:
    if weapon.kind is Kind.SPELL:
        cast = magic.attempt(fighter.sheet, weapon, fighter.modifier, combat_dice(settings), rng)
        return strike.blast(fighter, cast, target, encounter.round, settings, rng)
    steps = outnumbering(encounter, fighter, target) if weapon.kind is Kind.MELEE else 0
    intent = strike.declare(encounter, fighter, weapon, target, steps, settings)
    return strike.attack(encounter, fighter, intent, settings, rng)
