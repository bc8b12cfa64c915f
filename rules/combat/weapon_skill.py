"""How good a fighter is with one weapon: its specialist talent, its craftsmanship and its ammunition's."""

from dataclasses import replace

from rules.book.craftsmanship import craftsmanship_of
from rules.book.profile import Stat
from rules.book.weapon_types import lacks_talent, type_of
from rules.book.weapons import Kind, Quality, Weapon
from rules.character import ammunition
from rules.checks.rating import rate, with_percent
from rules.combat.fighter import Fighter
from rules.combat.hands import SKILL_OF, off_hand_items
from rules.dice import Rating


def is_untrained(fighter: Fighter, weapon: Weapon) -> bool:
    """Whether a fighter lacks a specialist weapon's talent. A foe is trained in whatever the GM gives it."""
    return fighter.is_character and lacks_talent(fighter.sheet.talents, weapon)


def skill_with(fighter: Fighter, weapon: Weapon) -> Rating:
    """A fighter's WS or BS with a weapon. It is halved before anything is added."""
    rating = rate(fighter.sheet, SKILL_OF[weapon.kind])
    if is_untrained(fighter, weapon):
        source = f"half of {rating.source}, without {type_of(weapon).talent}"
        rating = replace(rating, source=source, percent=rating.percent // 2)
    grade = craftsmanship_of(weapon.name)
    rating = with_percent(rating, grade.name, grade.weapon)
    if weapon.kind is Kind.MISSILE and fighter.is_character:
        grades = map(craftsmanship_of, ammunition.used_by(fighter.sheet, weapon, shots=1))
        if worst := min(grades, key=lambda each: each.ammunition, default=None):
            rating = with_percent(rating, f"{worst.name} ammunition", worst.ammunition)
    return rating


def parry_of(fighter: Fighter, held: Weapon) -> Rating:
    """A fighter's WS for a parry, with the best of the weapon in hand and the Off-hand items beside it."""
    if held.kind is Kind.MISSILE:
        return rate(fighter.sheet, Stat.WS)
    ratings = []
    for item in (held, *off_hand_items(fighter.sheet, held)):
        if item.kind is not Kind.MELEE:
            ratings.append(rate(fighter.sheet, Stat.WS))
        elif Quality.DEFENSIVE in item.qualities:
            ratings.append(skill_with(fighter, item).plus(Quality.DEFENSIVE.value, 1))
        else:
            ratings.append(skill_with(fighter, item))
    return max(ratings, key=on_d100)


def on_d100(rating: Rating) -> int:
    """The number that a parry or a dodge with this rating needs."""
    mastery = max(0, rating.training - 1)
    return rating.percent + 10 * (mastery + sum(term.value for term in rating.steps))
