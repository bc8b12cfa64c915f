"""A fist fight. It is fought by disarmed copies of the fighters, so that nobody's weapons ever leave their sheet."""

from dataclasses import replace

from rules.book.profile import Stat
from rules.combat.fighter import Fighter


def disarmed(fighter: Fighter) -> Fighter:
    """A copy of a fighter that has no weapon, shield or spell, and takes no critical."""
    profile = {**fighter.sheet.profile, Stat.MAG: 0}
    sheet = replace(fighter.sheet, weapons=(), trappings={}, in_hand="", profile=profile)
    return replace(fighter, sheet=sheet, weapon="", fists=True)


def rearmed(copy: Fighter, fighter: Fighter) -> Fighter:
    """A fighter with all that has befallen their disarmed copy."""
    own = fighter.sheet
    sheet = replace(copy.sheet, weapons=own.weapons, trappings=own.trappings, in_hand=own.in_hand, profile=own.profile)
    return replace(copy, sheet=sheet, weapon=fighter.weapon, fists=False)
