"""What a shot uses up: the weapon's load, which takes half actions to renew, and the ammunition on the sheet."""

from collections import Counter
from dataclasses import replace

from rules.book.talents import TalentEffect
from rules.book.weapon_types import type_of
from rules.book.weapons import Kind, Quality, Weapon
from rules.character import ammunition
from rules.character.gear import packed_weapon, with_things_back
from rules.character.sheet import Sheet
from rules.combat.fighter import Fighter
from rules.errors import listed

FULL_ACTION = 2


def reload_time(sheet: Sheet, weapon: Weapon) -> int:
    """The half actions that this sheet needs to load an empty weapon, after its talents."""
    if weapon.kind is not Kind.MISSILE:
        return 0
    time = type_of(weapon).reload - sheet.bonus(TalentEffect.RELOAD)
    if Quality.UNRELIABLE in weapon.qualities or Quality.EXPERIMENTAL in weapon.qualities:
        time -= sheet.bonus(TalentEffect.RELOAD, "gunpowder")
    return max(0, time)


def shots_loaded(fighter: Fighter, weapon: Weapon) -> int:
    """The shots left before reloading: a repeater's magazine, and one for each of several pistols."""
    if weapon.name in fighter.unloaded:
        return 0
    return max(1, _capacity(fighter.sheet, weapon) - fighter.fired.get(weapon.name, 0))


def _capacity(sheet: Sheet, weapon: Weapon) -> int:
    carried = [own for own in sheet.weapons if own.name == weapon.name]
    packed = sum(count for name, count in sheet.trappings.items() if packed_weapon(name) == weapon)
    return max(1, len(carried) + packed) * type_of(weapon).magazine


def ammunition_left(fighter: Fighter, weapon: Weapon) -> dict[str, int]:
    """By kind, what a fighter has left for a weapon. It is empty where nothing is counted, as for any foe."""
    if weapon.kind is not Kind.MISSILE or not fighter.is_character or weapon.name in fighter.supplied:
        return {}
    return ammunition.left_for(fighter.sheet, weapon)


def lacking_for(fighter: Fighter, weapon: Weapon) -> str:
    """The ammunition that a fighter has run out of for this weapon. Empty if it can be shot."""
    left = ammunition_left(fighter, weapon)
    if all(left.values()):
        return ""
    return listed(kind for kind, count in left.items() if not count)


def supplied_with(fighter: Fighter, weapon: Weapon) -> Fighter:
    """The fighter, allowed to shoot this weapon for the rest of the fight with no ammunition."""
    return replace(fighter, supplied=(*fighter.supplied, weapon.name))


def _with_reloading_left(fighter: Fighter, weapon: Weapon, half_actions: int) -> Fighter:
    """Note how much reloading a weapon still needs. A last half action fits into the turn of the next shot."""
    unloaded = {name: left for name, left in fighter.unloaded.items() if name != weapon.name}
    if half_actions >= FULL_ACTION:
        unloaded[weapon.name] = half_actions
    if unloaded == fighter.unloaded:
        return fighter
    return replace(fighter, unloaded=unloaded)


def after_reloading(fighter: Fighter, weapon: Weapon) -> Fighter:
    """The fighter after a turn spent on an unloaded weapon."""
    return _with_reloading_left(fighter, weapon, fighter.unloaded[weapon.name] - FULL_ACTION)


def after_a_shot(fighter: Fighter, weapon: Weapon) -> Fighter:
    """The fighter once they have attacked with a weapon. Only a missile weapon uses anything up."""
    if weapon.kind is not Kind.MISSILE:
        return fighter
    capacity = _capacity(fighter.sheet, weapon)
    fired = fighter.fired.get(weapon.name, 0) + 1
    if fired >= capacity:
        fighter = _with_reloading_left(fighter, weapon, reload_time(fighter.sheet, weapon))
        # Of several pistols, that time loads one.
        fired = capacity - type_of(weapon).magazine
    if capacity > 1:
        fighter = replace(fighter, fired={**fighter.fired, weapon.name: fired})
    return with_ammunition_spent(fighter, weapon, 1)


def with_ammunition_spent(fighter: Fighter, weapon: Weapon, shots: int) -> Fighter:
    """The fighter without the ammunition of so many shots, where it is counted."""
    if not ammunition_left(fighter, weapon):
        return fighter
    used = Counter(ammunition.used_by(fighter.sheet, weapon, shots))
    loosed = Counter(fighter.loosed)
    loosed.update({name: count for name, count in used.items() if ammunition.can_be_found_again(name)})
    sheet = ammunition.with_trappings(fighter.sheet, Counter(fighter.sheet.trappings) - used)
    return replace(fighter, sheet=sheet, loosed=dict(loosed))


def with_arrows_retrieved(fighter: Fighter, *, holds_the_field: bool) -> Fighter:
    """Give a winner half of their arrows and bolts back. What was found stays found, unless Undo unshoots it."""
    halves = Counter({name: count // 2 for name, count in fighter.loosed.items()})
    due = dict(+halves if holds_the_field else halves & Counter(fighter.retrieved))
    if due == fighter.retrieved:
        return fighter
    owed = Counter(due)
    owed.subtract(fighter.retrieved)
    return replace(fighter, sheet=with_things_back(fighter.sheet, owed), retrieved=due)
