"""The attacks that are made for something other than damage: to feint, grapple, stun, disarm or break free."""

from dataclasses import replace

from rules.book import conditions
from rules.book.armour import Location
from rules.book.conditions import GRAPPLED, STUNNED, Condition
from rules.book.profile import Stat
from rules.book.talents import TalentEffect, bonuses
from rules.book.weapons import UNARMED, Quality, Weapon
from rules.checks.rating import rate, with_bonuses
from rules.combat.actions import CombatAction
from rules.combat.attacks import Intent
from rules.combat.fighter import Fighter
from rules.combat.impacts import SideTest, Upshot
from rules.combat.weapon_skill import skill_with
from rules.dice import Dice, Rating, Rng, Test

# Those that take the place of a hit's damage.
TAKING_ALIVE = (CombatAction.GRAPPLE, CombatAction.STUN, CombatAction.DISARM)


def _wrestling(fighter: Fighter, rating: Rating) -> Rating:
    return with_bonuses(rating, bonuses(fighter.sheet.talents, TalentEffect.GRAPPLING))


def feint(attacker: Fighter, weapon: Weapon, target: Fighter) -> Intent:
    """The opposed test of WS that comes before a feinted attack."""
    test = Test(skill_with(attacker, weapon), against=rate(target.sheet, Stat.WS))
    return Intent(attacker.id, weapon, target.id, test, manoeuvre=CombatAction.FEINT)


def after_a_feint(attack: Intent) -> Intent:
    """An attack that cannot be parried or dodged. Where the dice have neither, the defence is two steps worse."""
    test = attack.test
    if test.against:
        test = replace(test, against=test.against.plus(CombatAction.FEINT.value, -2))
    return replace(attack, test=test, feinted=True)


def struggle(attacker: Fighter, other: Fighter, action: CombatAction, modifier: int, *, opposed: bool) -> Intent:
    """The test of Strength with which a holder hurts the one whom they hold, or that one breaks free."""
    own = _wrestling(attacker, rate(attacker.sheet, Stat.S)).plus("modifier", modifier)
    theirs = _wrestling(other, rate(other.sheet, Stat.S)) if opposed else None
    return Intent(attacker.id, UNARMED, other.id, Test(own, against=theirs), manoeuvre=action)


def to_take_alive(attacker: Fighter, attack: Intent, action: CombatAction) -> Intent:
    """An attack that grapples, stuns or disarms when it hits."""
    test = attack.test
    if action is CombatAction.GRAPPLE:
        test = replace(test, rating=_wrestling(attacker, test.rating))
    return replace(attack, test=test, manoeuvre=action)


def take_alive(
    attacker: Fighter, intent: Intent, target: Fighter, their_weapon: Weapon, encounter: int, dice: Dice, rng: Rng
) -> tuple[Upshot, Fighter]:
    """Play what follows a hit that grapples, stuns or disarms. Returns what came of it, and the target after it."""
    if intent.manoeuvre is CombatAction.GRAPPLE:
        return _grapple(Condition(GRAPPLED, by=attacker.id, within=encounter), target, dice, rng)
    if intent.manoeuvre is CombatAction.STUN:
        return _stun(attacker, intent.weapon, target, dice, rng)
    return _disarm(attacker, target, their_weapon, dice, rng)


def _afflicted(target: Fighter, condition: Condition, *tests: SideTest) -> tuple[Upshot, Fighter]:
    after = target.with_conditions(conditions.plus_if_longer(target.sheet.conditions, condition))
    return Upshot(tests, (condition,)), after


def _grapple(held: Condition, target: Fighter, dice: Dice, rng: Rng) -> tuple[Upshot, Fighter]:
    if target.is_overpowered:
        return _afflicted(target, held)
    slipping = SideTest.rolled(Test(rate(target.sheet, Stat.AG)), dice, rng)
    if slipping.roll.success:
        return Upshot((slipping,), result="resisted"), target
    return _afflicted(target, held, slipping)


def _stun(attacker: Fighter, weapon: Weapon, target: Fighter, dice: Dice, rng: Rng) -> tuple[Upshot, Fighter]:
    strength = rate(attacker.sheet, Stat.S).plus(Quality.PUMMELLING.value, Quality.PUMMELLING in weapon.qualities)
    blow = SideTest.rolled(Test(strength), dice, rng, by_the_attacker=True)
    if not blow.roll.success:
        return Upshot((blow,), result="weak"), target
    toughness = rate(target.sheet, Stat.T).plus("head armour", target.sheet.armour[Location.HEAD])
    enduring = SideTest.rolled(Test(toughness), dice, rng)
    if enduring.roll.success:
        return Upshot((blow, enduring), result="resisted"), target
    return _afflicted(target, Condition(STUNNED, rounds=rng.randint(1, 10), turn=attacker.id), blow, enduring)


def _disarm(attacker: Fighter, target: Fighter, held: Weapon, dice: Dice, rng: Rng) -> tuple[Upshot, Fighter]:
    if not held.is_a_thing:
        return Upshot(result="immune"), target
    test = Test(rate(attacker.sheet, Stat.AG), against=rate(target.sheet, Stat.AG))
    twist = SideTest.rolled(test, dice, rng, by_the_attacker=True)
    if not twist.roll.success:
        return Upshot((twist,), result="kept"), target
    return Upshot((twist,), result="disarmed"), replace(target, dropped=(*target.dropped, held.name))
