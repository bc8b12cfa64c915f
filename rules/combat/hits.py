"""One hit, from defence to critical. Brawls, single attacks and spells all land here."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from rules.armour import Location, location_of
from rules.checks import rate
from rules.combat.fighter import Fighter, Guard, State
from rules.combat.hands import can_parry, harms, has_quality
from rules.dice import Rng, throw
from rules.profile import Stat
from rules.sheet import Critical, Sheet
from rules.skills import DODGE_BLOW, SKILLS
from rules.weapons import Kind, Quality, Weapon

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
_MIGHTY = {Kind.MELEE: "Strike Mighty Blow", Kind.MISSILE: "Mighty Shot", Kind.SPELL: "Mighty Missile"}
# Only loaded dice get this far, and they must not hang a fight.
_MAX_FURY_DICE = 20


@dataclass(frozen=True, slots=True)
class Blow:
    """What is about to land."""

    attacker: Sheet
    weapon: Weapon
    first_round: bool
    # On 2d6 and 2d12 the check's effect stands in for the damage die, and there is no defence or Fury.
    effect: int | None = None
    best_effect: int | None = None
    # The number that Ulric's Fury must stay within. A spell has none.
    to_hit: int | None = None


@dataclass(frozen=True, slots=True)
class Defence:
    guard: Guard
    roll: int
    needed: int

    @property
    def success(self) -> bool:
        return self.roll <= self.needed


@dataclass(frozen=True, slots=True)
class Damage:
    # The d10, both d10s with Impact, or none where the effect stands in.
    dice: tuple[int, ...]
    effect: int | None
    fury_test: int | None
    fury_dice: tuple[int, ...]
    bonus: int
    toughness: int
    armour: int

    @property
    def total(self) -> int:
        return max(self.dice, default=0) + (self.effect or 0) + sum(self.fury_dice) + self.bonus

    @property
    def wounds(self) -> int:
        return max(0, self.total - self.toughness - self.armour)


@dataclass(frozen=True, slots=True)
class Hit:
    # None for a hit that was wasted, with nobody left to take it.
    target: int | None
    # The location's number; None where the table plays without locations.
    spot: int | None = None
    defence: Defence | None = None
    # None after a successful defence, and against the Ethereal.
    damage: Damage | None = None
    critical: Critical | None = None
    # How the hit left its target.
    state: State = State.STANDING
    # Even the best possible roll could not have wounded there.
    futile: bool = False
    moved: bool = False

    @property
    def location(self) -> Location | None:
        return None if self.spot is None else location_of(self.spot)

    @property
    def wounds(self) -> int:
        return self.damage.wounds if self.damage else 0


def best_guard(blow: Blow, target: Sheet, held: Weapon, spent: Collection[Guard]) -> tuple[Guard, int] | None:
    """The likelier of the defences still open to the target, and the number that it needs."""
    if blow.weapon.kind is not Kind.MELEE or blow.effect is not None:
        return None
    guards = []
    if Guard.PARRY not in spent and target.profile[Stat.WS] and can_parry(target, held):
        guards.append((Guard.PARRY, target.profile[Stat.WS] + 10 * has_quality(target, held, Quality.DEFENSIVE)))
    if Guard.DODGE not in spent and target.profile[Stat.AG] and DODGE_BLOW in target.skills:
        dodge = rate(target, SKILLS[DODGE_BLOW])
        guards.append((Guard.DODGE, dodge.percent + 10 * (dodge.training - 1)))
    if not guards:
        return None
    guard, needed = max(guards, key=lambda option: option[1])
    qualities = blow.weapon.qualities
    return guard, needed + 10 * (Quality.SLOW in qualities) - 10 * (Quality.FAST in qualities)


def land(
    blow: Blow, spot: int | None, target: Fighter, guard: tuple[Guard, int] | None, rng: Rng
) -> tuple[Hit, Fighter]:
    if not harms(blow.weapon, target):
        return Hit(target.id, spot), target
    defence = Defence(guard[0], rng.randint(1, 100), guard[1]) if guard else None
    if defence and defence.success:
        return Hit(target.id, spot, defence), target

    sheet, location = target.sheet, None if spot is None else location_of(spot)
    damage = _roll_damage(blow, sheet, location or Location.BODY, rng)
    critical, state = None, target.state
    if (excess := damage.wounds - sheet.wounds) > 0:
        critical = _roll_critical(blow, excess, location, rng)
        if critical.effect >= 6:
            state = State.DEAD if critical.effect >= 9 or target.minor else State.OUT
    if damage.wounds:
        criticals = (*sheet.criticals, critical) if critical else sheet.criticals
        sheet = replace(sheet, wounds=max(0, -excess), criticals=criticals, dead=state is State.DEAD)
        target = replace(target, sheet=sheet, state=state)
    futile = not can_wound(blow, sheet, location or Location.BODY)
    return Hit(target.id, spot, defence, damage, critical, state, futile), target


def can_wound(blow: Blow, target: Sheet, location: Location) -> bool:
    """False where, with no damage die, not even the best roll gets through."""
    if blow.best_effect is None:
        return True
    return blow.best_effect + _bonus(blow) > _toughness(blow, target) + _armour(blow, target, location)


def _impact(blow: Blow) -> bool:
    qualities = blow.weapon.qualities
    return Quality.IMPACT in qualities and (blow.first_round or Quality.TIRING not in qualities)


def _bonus(blow: Blow) -> int:
    weapon, talents = blow.weapon, blow.attacker.talents
    return (
        (weapon.damage or 0)
        + (blow.attacker.sb if weapon.adds_sb else 0)
        + (_MIGHTY[weapon.kind] in talents)
        + (Quality.UNARMED in weapon.qualities and "Street Fighting" in talents)
        + (blow.effect is not None and _impact(blow))
    )


def _toughness(blow: Blow, target: Sheet) -> int:
    return target.tb + 2 * ("Daemonic Aura" in target.talents and not blow.weapon.magical)


def _armour(blow: Blow, target: Sheet, location: Location) -> int:
    weapon = blow.weapon
    points = target.armour[location] * (2 if Quality.UNARMED in weapon.qualities else 1)
    points -= Quality.ARMOUR_PIERCING in weapon.qualities
    points -= weapon.kind is Kind.MISSILE and "Sure Shot" in blow.attacker.talents
    return max(0, points)


def _roll_damage(blow: Blow, target: Sheet, location: Location, rng: Rng) -> Damage:
    dice = throw(rng, 2 if _impact(blow) else 1, 10) if blow.effect is None else ()
    fury_test = None
    fury: list[int] = []
    if 10 in dice and blow.to_hit is not None:
        fury_test = rng.randint(1, 100)
        while fury_test <= blow.to_hit and set(fury) <= {10} and len(fury) < _MAX_FURY_DICE:
            fury.append(rng.randint(1, 10))
    toughness, armour = _toughness(blow, target), _armour(blow, target, location)
    return Damage(dice, blow.effect, fury_test, tuple(fury), _bonus(blow), toughness, armour)


def _roll_critical(blow: Blow, excess: int, location: Location | None, rng: Rng) -> Critical:
    extra = (Quality.PRECISE in blow.weapon.qualities) + ("Strike to Injure" in blow.attacker.talents)
    value, roll = min(10, excess + extra), rng.randint(1, 100)
    return Critical(value, roll, _CRITICAL_EFFECTS[(roll - 1) // 10][value - 1], location)
