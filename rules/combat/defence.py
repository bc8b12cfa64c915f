"""Parrying and dodging, on the book's dice."""

from collections.abc import Collection
from typing import NamedTuple

from rules.book import conditions
from rules.book.profile import Stat
from rules.book.skills import DODGE_BLOW, SKILLS
from rules.book.weapons import Kind, Quality, Weapon
from rules.checks.rating import rate
from rules.combat.actions import CombatAction
from rules.combat.fighter import Fighter, Guard
from rules.combat.hands import can_parry
from rules.combat.impacts import Defence, Impact
from rules.combat.weapon_skill import on_d100, parry_of
from rules.dice import Rating, Rng


class Guarding(NamedTuple):
    """The defence that a target will try, the number that it needs, and what that rests on."""

    guard: Guard
    needed: int
    rating: Rating | None = None


def best_guard(
    impact: Impact, target: Fighter, held: Weapon, spent: Collection[Guard], stance: CombatAction | None = None
) -> Guarding | None:
    """The likelier of the defences still open to the target."""
    if impact.weapon.kind is not Kind.MELEE or not impact.rolls_damage:
        return None
    if stance is CombatAction.ALL_OUT or conditions.defenceless(target.sheet.conditions):
        return None
    guards = _open_guards(target, held, spent)
    if not guards:
        return None
    guard = max(guards, key=lambda guard: on_d100(guards[guard]))
    rating = guards[guard]
    if Quality.SLOW in impact.weapon.qualities:
        rating = rating.plus(Quality.SLOW.value, 1)
    if Quality.FAST in impact.weapon.qualities:
        rating = rating.plus(Quality.FAST.value, -1)
    if stance is CombatAction.GUARDED:
        rating = rating.plus(CombatAction.GUARDED.value, 1)
    return Guarding(guard, on_d100(rating), rating)


def _open_guards(target: Fighter, held: Weapon, spent: Collection[Guard]) -> dict[Guard, Rating]:
    """The rating of each defence. The parry comes first, so it wins a tie."""
    sheet = target.sheet
    guards = {}
    if Guard.PARRY not in spent and sheet.profile[Stat.WS] and can_parry(sheet, held):
        guards[Guard.PARRY] = parry_of(target, held)
    if Guard.DODGE not in spent and sheet.profile[Stat.AG] and sheet.knows(DODGE_BLOW):
        guards[Guard.DODGE] = rate(sheet, SKILLS[DODGE_BLOW])
    return guards


def defend(guarding: Guarding | None, rng: Rng) -> Defence | None:
    """Roll the parry or the dodge, if there is one."""
    if guarding is None:
        return None
    return Defence(guarding.guard, rng.randint(1, 100), guarding.needed, guarding.rating)
