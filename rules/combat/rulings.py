"""What an attack involves that the bot does not play, so that its reply can leave it to the GM in so many words."""

from collections.abc import Iterable

from rules.book import talents, weapons
from rules.book.spell_effects import effect_of
from rules.book.weapons import Weapon
from rules.combat.fighter import Fighter


def left_to_the_gm(used: Iterable[Weapon], fighters: Iterable[Fighter]) -> list[str]:
    """The qualities, parts of spells and talents that are not played. A foe in disguise keeps its talents hidden."""
    names: list[str] = []
    for weapon in used:
        names += [quality for quality in weapon.qualities if quality in weapons.LEFT_TO_THE_GM]
        names.append(effect_of(weapon).gm_rules_on)
    for fighter in fighters:
        if not fighter.true_name:
            names += talents.left_to_the_gm(fighter.sheet.talents, "in a fight")
    return list(dict.fromkeys(filter(None, names)))
