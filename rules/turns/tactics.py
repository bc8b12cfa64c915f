"""A whole turn for a fighter whom nobody steers: a sensible target, and every attack that they have."""

from collections import Counter
from dataclasses import dataclass, replace

from rules.book.conditions import AFRAID, GRAPPLING, PRONE
from rules.book.weapons import UNARMED, Kind, Weapon
from rules.checks import fear
from rules.combat import holds, magic
from rules.combat.attacks import MAX_OUTNUMBERING, attacks_of
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter
from rules.combat.hands import harms, in_hand, reaches
from rules.combat.shooting import after_a_shot, after_reloading
from rules.dice import Rng, Roll
from rules.settings import Settings
from rules.turns import strike
from rules.turns.strike import Strike


def worthwhile_targets(fighter: Fighter, weapon: Weapon, opponents: list[Fighter]) -> list[Fighter]:
    """The opponents whom the weapon can reach and harm, else those whom it can only reach."""
    within_reach = [opponent for opponent in opponents if reaches(fighter, weapon, opponent)]
    return [opponent for opponent in within_reach if harms(weapon, opponent)] or within_reach


def pick_target(encounter: Encounter, fighter: Fighter, weapon: Weapon) -> Fighter:
    """Pick whom a fighter attacks: their last target while that one stands, else the one with the fewest attackers."""
    targets = worthwhile_targets(fighter, weapon, encounter.opponents(fighter))
    for target in targets:
        if target.id == fighter.target:
            return target
    attackers = Counter(other.target for other in encounter.fighters if other.standing)
    return min(targets, key=lambda target: attackers[target.id])


def melee_attackers(encounter: Encounter, target: Fighter) -> list[Fighter]:
    """Everyone who is fighting a target hand to hand."""
    attackers = []
    for other in encounter.opponents(target):
        if other.target == target.id:
            weapon = in_hand(other, [target])
            if weapon and weapon.kind is Kind.MELEE:
                attackers.append(other)
    return attackers


def outnumbering(encounter: Encounter, attacker: Fighter, target: Fighter) -> int:
    """The steps that a melee attacker gains from the comrades who are fighting the same target hand to hand."""
    comrades = [other for other in melee_attackers(encounter, target) if other.id != attacker.id]
    return min(MAX_OUTNUMBERING, len(comrades))


@dataclass(frozen=True, slots=True)
class TurnTaken:
    """What a fighter whom nobody steers did with a turn."""

    fear_test: Roll | None = None
    stood_up: bool = False
    # The condition that cost them the turn.
    lost_to: str = ""
    # None for one who could not act, or could reach nobody.
    weapon: Weapon | None = None
    reloaded: bool = False
    strikes: tuple[Strike, ...] = ()
    picked_up: str = ""

    @property
    def took_half(self) -> bool:
        """Whether getting ready has taken half of the turn."""
        return self.stood_up or bool(self.picked_up)


def get_ready(fighter: Fighter, may_test_fear: bool, settings: Settings, rng: Rng) -> tuple[Fighter, TurnTaken]:
    """Begin a turn: one who is Afraid tests again, and one who can act gets up, or else picks their weapon up."""
    fear_test = None
    if may_test_fear and fighter.has_condition(AFRAID):
        fear_test = fear.roll_to_master_fear(fighter.sheet, settings, rng)
        fighter = replace(fighter, sheet=fear.after_fear(fighter.sheet, fear_test.success))
    if holds.can_only_struggle(fighter):
        return fighter, TurnTaken(fear_test)
    if fighter.disabled_by:
        return fighter, TurnTaken(fear_test, lost_to=fighter.disabled_by)
    if fighter.has_condition(PRONE):
        fighter = fighter.without_condition(PRONE)
        return fighter, TurnTaken(fear_test, stood_up=True)
    if fighter.dropped and not fighter.has_condition(GRAPPLING):
        return replace(fighter, dropped=fighter.dropped[1:]), TurnTaken(fear_test, picked_up=fighter.dropped[0])
    return fighter, TurnTaken(fear_test)


def take_turn(encounter: Encounter, id: int, settings: Settings, rng: Rng) -> tuple[Encounter, TurnTaken]:
    """Play one fighter's turn of the book's fight. Returns the encounter after it, and what they did."""
    before = encounter.by_id[id]
    fighter, taken = get_ready(before, not encounter.plan.tested_fear, settings, rng)
    if fighter is not before:
        encounter = encounter.with_fighters([fighter])
    if taken.lost_to:
        return encounter, taken
    if holds.can_only_struggle(fighter) or holds.held_by(encounter, fighter):
        encounter, done = strike.struggled(encounter, fighter, 0, settings, rng)
        return encounter, replace(taken, weapon=UNARMED, strikes=(done,))
    weapon = in_hand(fighter, encounter.opponents(fighter), harmless=False)
    if weapon is None:
        return encounter, taken
    if weapon.name in fighter.unloaded:
        fighter = after_reloading(fighter, weapon)
        return encounter.with_fighters([fighter]), replace(taken, weapon=weapon, reloaded=True)

    attacks = attacks_of(fighter, weapon)
    if taken.took_half or encounter.plan.half_spent:
        attacks = 1
    strikes: list[Strike] = []
    while len(strikes) < attacks and worthwhile_targets(fighter, weapon, encounter.opponents(fighter)):
        encounter, done = _attack_once(encounter, fighter, weapon, settings, rng)
        strikes.append(done)
        fighter = encounter.by_id[id]
    return encounter, replace(taken, weapon=weapon, strikes=tuple(strikes))


def _attack_once(
    encounter: Encounter, fighter: Fighter, weapon: Weapon, settings: Settings, rng: Rng
) -> tuple[Encounter, Strike]:
    """Pick a target and make one strike. Returns the encounter after it, and the strike."""
    target = pick_target(encounter, fighter, weapon)
    done = _strike(encounter, fighter, weapon, target, settings, rng)
    after = strike.attacker_after(after_a_shot(fighter, weapon), [done])
    if after.target != target.id:
        after = replace(after, target=target.id)
    if after is not fighter or done.target is not target:
        encounter = holds.with_holds_in_step(encounter.with_fighters([after, done.target]))
    return encounter, done


def _strike(
    encounter: Encounter, fighter: Fighter, weapon: Weapon, target: Fighter, settings: Settings, rng: Rng
) -> Strike:
    if weapon.kind is Kind.SPELL:
        cast = magic.attempt(fighter, weapon, magic.casting_test(fighter.sheet, weapon), settings, rng)
        return strike.blast(fighter, cast, target, encounter.round, settings, rng)
    steps = 0
    if weapon.kind is Kind.MELEE:
        steps = outnumbering(encounter, fighter, target)
    intent = strike.declare(encounter, fighter, weapon, target, steps, settings)
    return strike.attack(encounter, fighter, intent, settings, rng)
