"""What a fighter's conditions, reloading and ammunition cost them in each round of the book's fight, without dice."""

from dataclasses import replace
from statistics import fmean

from rules.book import conditions
from rules.book.conditions import AFRAID, GRAPPLED, GRAPPLING, PRONE, SURPRISED, UNAWARE, Condition, Conditions
from rules.book.weapon_types import type_of
from rules.book.weapons import Kind, Weapon
from rules.checks import fear
from rules.combat.fighter import Fighter
from rules.combat.shooting import FULL_ACTION, ammunition_left, reload_time, shots_loaded, with_ammunition_spent
from rules.settings import Settings

# About as long as the book's fight lasts.
_USUAL_ROUNDS = 6
# About as long as it takes to break free of an equal.
_ROUNDS_HELD = 3
_HOLDS = (GRAPPLED, GRAPPLING)


def surprised_if_unaware(fighter: Fighter) -> Fighter:
    """Make one who is Unaware, with no end given, Surprised instead: nobody stays unaware of a fight."""
    now = fighter.sheet.conditions
    open_ended = [condition.name for condition in now if condition.rounds is None and condition.days is None]
    if UNAWARE not in open_ended:
        return fighter
    now = conditions.without(now, UNAWARE)
    if not conditions.has(now, SURPRISED):
        now = (*now, Condition(SURPRISED, rounds=1))
    return fighter.with_conditions(now)


def at_their_best(fighter: Fighter) -> Fighter:
    """A fighter without the conditions that they will shake off."""
    passing = (AFRAID, PRONE, *_HOLDS)
    lasting = (c for c in fighter.sheet.conditions if c.rounds is None and c.name not in passing)
    return fighter.with_conditions(tuple(lasting))


def conditions_after(
    rounds: float, fighter: Fighter, settings: Settings, failed_fear: bool = False
) -> list[tuple[float, Conditions]]:
    """The conditions that a fighter may be under once so many rounds have passed, each set with its chance.

    One who has `failed_fear` has had the first round's Fear test already.
    """
    left = tuple(
        replace(condition, rounds=None, turn=None)
        for condition in fighter.sheet.conditions
        if condition.rounds is None or condition.rounds > rounds
    )
    if rounds >= _ROUNDS_HELD:
        left = tuple(condition for condition in left if condition.name not in _HOLDS)
    has_stood_up = rounds >= 1 and not conditions.disabling(conditions.without(left, AFRAID))
    if has_stood_up:
        left = conditions.without(left, PRONE)
    if not conditions.has(left, AFRAID):
        return [(1, left)]
    tests = rounds if failed_fear else rounds + 1
    fails_one = 1 - float(fear.chance_to_master_fear(fighter.sheet, settings))
    afraid = fails_one**tests
    return [(afraid, left), (1 - afraid, conditions.without(left, AFRAID))]


def next_change(rounds: float, fighter: Fighter) -> float | None:
    """When `conditions_after` must next be asked, in rounds from the start. None if nothing will change."""
    ends: list[float] = [c.rounds for c in fighter.sheet.conditions if c.rounds and c.rounds > rounds]
    if rounds < 1 and fighter.has_condition(PRONE):
        ends.append(1)
    if rounds < _ROUNDS_HELD and any(map(fighter.has_condition, _HOLDS)):
        ends.append(_ROUNDS_HELD)
    if fighter.has_condition(AFRAID) and rounds < 3 * _USUAL_ROUNDS:
        ends.append(max(rounds + 1, 1.5 * rounds))
    return min(ends, default=None)


def rate_of_fire(rounds: float, fighter: Fighter, weapon: Weapon) -> float:
    """The share of their turns in which a fighter's weapon is loaded, once so many rounds have passed."""
    if weapon.kind is not Kind.MISSILE or rounds < shots_loaded(fighter, weapon):
        return 1
    if rounds < 1:
        return 0
    magazine = type_of(weapon).magazine
    return magazine / (magazine + reload_time(fighter.sheet, weapon) // FULL_ACTION)


def out_of_ammunition(fighter: Fighter, weapon: Weapon) -> tuple[float, Fighter] | None:
    """After how many rounds a fighter has shot their last, and the fighter then. None where nothing is counted."""
    shots = min(ammunition_left(fighter, weapon).values(), default=0)
    if not shots:
        return None
    rounds = 1 + (shots - 1) / rate_of_fire(shots + _USUAL_ROUNDS, fighter, weapon)
    return rounds, with_ammunition_spent(fighter, weapon, shots)


def share_of_turns(fighter: Fighter, weapon: Weapon, settings: Settings) -> float:
    """The share of the turns of a usual fight in which a fighter attacks."""
    loaded = rate_of_fire(_USUAL_ROUNDS, fighter, weapon)
    if not fighter.disabled_by:
        return loaded
    return loaded * fmean(_chance_to_act(rounds, fighter, settings) for rounds in range(_USUAL_ROUNDS))


def _chance_to_act(rounds: int, fighter: Fighter, settings: Settings) -> float:
    """The chance that a fighter's conditions let them act, once so many rounds have passed."""
    possible = conditions_after(rounds, fighter, settings)
    return sum(chance for chance, left in possible if not conditions.disabling(left))
