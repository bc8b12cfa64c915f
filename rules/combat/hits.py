"""One hit, from defence to critical. Brawls, single attacks and spells all land here."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from rules.book import conditions
from rules.book.armour import Location, location_of
from rules.book.profile import Stat
from rules.book.spell_effects import Limit, effect_of
from rules.book.talents import Bonus, TalentEffect, bonuses
from rules.book.weapons import Kind, Quality, Weapon
from rules.character.sheet import Critical, Sheet
from rules.combat.defence import Guarding, defend
from rules.combat.fighter import Fighter, State
from rules.combat.hands import harms, is_daemon
from rules.combat.impacts import Damage, Hit, Impact
from rules.dice import Rng, throw

# Rows are tens of the d100; columns are critical values 1 to 10.
_CRITICAL_EFFECTS = (
    (5, 7, 9, 10, 10, 10, 10, 10, 10, 10),
    (5, 6, 8, 9, 10, 10, 10, 10, 10, 10),
    (4, 6, 8, 9, 9, 10, 10, 10, 10, 10),
    (4, 5, 7, 8, 9, 9, 10, 10, 10, 10),
    (3, 5, 7, 8, 8, 9, 9, 10, 10, 10),
    (3, 4, 6, 7, 8, 8, 9, 9, 10, 10),
    (2, 4, 6, 7, 7, 8, 8, 9, 9, 10),
    (2, 3, 5, 6, 7, 7, 8, 8, 9, 9),
    (1, 3, 5, 6, 6, 7, 7, 8, 8, 9),
    (1, 2, 4, 5, 6, 6, 7, 7, 8, 8),
)
# The least critical effect that takes a fighter out.
_DISABLING_EFFECT = 6
# The least that kills anyone.
_FATAL_EFFECT = 9
# Only loaded dice get this far, and they must not hang a fight.
_MAX_FURY_DICE = 20


def land(impact: Impact, spot: int | None, target: Fighter, guard: Guarding | None, rng: Rng) -> tuple[Hit, Fighter]:
    """Roll a hit's defence, damage and critical, in that order. Returns the hit, and the target after it."""
    if not harms(impact.weapon, target):
        return Hit(target.id, spot), target
    defence = defend(guard, rng)
    if defence and defence.success:
        return Hit(target.id, spot, defence), target
    if impact.weapon.damage is None:
        return Hit(target.id, spot, defence, snared=True), target

    sheet = target.sheet
    location = None if spot is None else location_of(spot)
    armour_at = location or Location.BODY
    damage = _roll_damage(impact, sheet, armour_at, rng)
    if damage.wounds:
        target = replace(target, sheet=sheet.wounded(damage.wounds))
    critical = None
    if damage.wounds > sheet.wounds:
        value = damage.wounds - sheet.wounds + critical_bonus(impact)
        critical = roll_critical(value, location, rng)
        if target.fists:
            target = _knocked_about(target, critical)
            critical = None
        else:
            target = with_critical(target, critical)
    futile = not can_wound(impact, sheet, armour_at)
    insanity = target.sheet.insanity - sheet.insanity
    snared = Quality.SNARE in impact.weapon.qualities
    return Hit(target.id, spot, defence, damage, critical, target.state, futile, False, snared, insanity), target


def with_critical(target: Fighter, critical: Critical) -> Fighter:
    """Record a critical, add an Insanity Point to a character, and update the fighter's state."""
    sheet = replace(target.sheet, criticals=(*target.sheet.criticals, critical))
    if target.is_character:
        sheet = sheet.with_insanity(1)
    return replace(target, sheet=sheet).in_state(_state_after(critical, target))


def _knocked_about(target: Fighter, critical: Critical) -> Fighter:
    """The target after a critical in a fist fight, which leaves no mark and at worst knocks out."""
    if critical.effect < _DISABLING_EFFECT:
        return target
    return target.in_state(State.OUT)


def _state_after(critical: Critical, target: Fighter) -> State:
    if critical.effect < _DISABLING_EFFECT:
        return target.state
    if critical.effect >= _FATAL_EFFECT or target.minor:
        return State.DEAD
    return State.OUT


def can_wound(impact: Impact, target: Sheet, location: Location) -> bool:
    """Whether the best roll would get through there. With a damage die this is always true."""
    if impact.best_effect is None or impact.weapon.damage is None or _is_helpless(impact, target):
        return True
    return impact.best_effect + past_defences(impact, target, location) > 0


def _is_helpless(impact: Impact, target: Sheet) -> bool:
    return impact.weapon.kind is not Kind.SPELL and conditions.hit_without_a_test(target.conditions)


def past_defences(impact: Impact, target: Sheet, location: Location) -> int:
    """What is added to the damage die, or the effect, to give the Wounds lost there. It can be negative."""
    return _bonus(impact, target) - _toughness(impact, target) - _armour(impact, target, location)


def past_defences_by_location(impact: Impact, target: Sheet, locations: Iterable[Location]) -> list[int]:
    """As `past_defences`, for each of several locations."""
    unarmoured = _bonus(impact, target) - _toughness(impact, target)
    return [unarmoured - _armour(impact, target, location) for location in locations]


def has_impact_quality(impact: Impact) -> bool:
    """Whether the weapon's Impact quality counts. With Tiring it does so only in the first round."""
    qualities = impact.weapon.qualities
    return Quality.IMPACT in qualities and (impact.first_round or Quality.TIRING not in qualities)


def damage_talents(attacker: Sheet, weapon: Weapon) -> list[Bonus]:
    """The attacker's talents that add to this weapon's damage."""
    if effect_of(weapon).ignores_toughness:
        return []
    subjects = [weapon.kind.value]
    if Quality.UNARMED in weapon.qualities:
        subjects.append("unarmed")
    return [bonus for bonus in bonuses(attacker.talents, TalentEffect.DAMAGE) if bonus.subject in subjects]


def _bonus(impact: Impact, target: Sheet) -> int:
    """What the weapon, Strength and talents add to the damage die or the effect."""
    weapon = impact.weapon
    bonus = (weapon.damage or 0) + sum(found.amount for found in damage_talents(impact.attacker, weapon))
    if weapon.adds_sb:
        bonus += impact.attacker.sb
        bonus += sum(term.value for term in conditions.on_profile(impact.attacker.conditions, Stat.S))
    if Limit.UNHOLY in effect_of(weapon).limits and (target.has(TalentEffect.UNDEAD) or is_daemon(target)):
        bonus += 2
    # With no die to roll twice, the Impact quality is a flat +1.
    if not impact.rolls_damage and has_impact_quality(impact):
        bonus += 1
    return bonus


def _toughness(impact: Impact, target: Sheet) -> int:
    if effect_of(impact.weapon).ignores_toughness:
        return 0
    if impact.weapon.magical:
        return target.tb
    return target.tb + target.bonus(TalentEffect.TOUGHNESS_AGAINST_THE_MUNDANE)


def _armour(impact: Impact, target: Sheet, location: Location) -> int:
    """The armour points that count against this weapon at a location."""
    weapon = impact.weapon
    points = target.armour[location]
    if not points or effect_of(weapon).ignores_armour:
        return 0
    if Quality.UNARMED in weapon.qualities:
        points *= 2
    if Quality.ARMOUR_PIERCING in weapon.qualities:
        points -= 1
    return max(0, points - impact.attacker.bonus(TalentEffect.ARMOUR_IGNORED, weapon.kind))


def _roll_damage(impact: Impact, target: Sheet, location: Location, rng: Rng) -> Damage:
    dice: tuple[int, ...] = ()
    if impact.rolls_damage:
        count = 2 if has_impact_quality(impact) else 1
        dice = throw(rng, count, 10)
    fury_test = None
    fury_dice: tuple[int, ...] = ()
    if 10 in dice and impact.to_hit is not None:
        fury_test = rng.randint(1, 100)
        if fury_test <= impact.to_hit:
            fury_dice = _roll_fury(rng)
    helpless_die = 0
    if _is_helpless(impact, target):
        helpless_die = rng.randint(1, 10)
    toughness = _toughness(impact, target)
    armour = _armour(impact, target, location)
    talents = tuple(bonus.talent for bonus in damage_talents(impact.attacker, impact.weapon))
    return Damage(
        dice, impact.effect, fury_test, fury_dice, _bonus(impact, target), toughness, armour, talents, helpless_die
    )


def _roll_fury(rng: Rng) -> tuple[int, ...]:
    """Roll Ulric's Fury: a d10, and another for each 10."""
    dice = [rng.randint(1, 10)]
    while dice[-1] == 10 and len(dice) < _MAX_FURY_DICE:
        dice.append(rng.randint(1, 10))
    return tuple(dice)


def critical_bonus(impact: Impact) -> int:
    """What the attacker's talents and weapon add to the value of a critical."""
    bonus = impact.attacker.bonus(TalentEffect.CRITICAL_VALUE)
    if Quality.PRECISE in impact.weapon.qualities:
        bonus += 1
    return bonus


@cache
def disabling_chance(value: int) -> float:
    """The chance that a critical of this value takes its victim out of the fight."""
    effects = [row[min(10, value) - 1] for row in _CRITICAL_EFFECTS]
    return len([effect for effect in effects if effect >= _DISABLING_EFFECT]) / len(effects)


def roll_critical(value: int, location: Location | None, rng: Rng) -> Critical:
    """Roll a d100 for the effect of a critical of this value."""
    value = min(10, value)
    roll = rng.randint(1, 100)
    row = _CRITICAL_EFFECTS[(roll - 1) // 10]
    return Critical(value, roll, row[value - 1], location)
