"""What a fighter has in hand, whom it reaches, and what it does for their defence."""

from collections.abc import Sequence

from rules.combat.fighter import Fighter, Reach
from rules.profile import Stat
from rules.sheet import Sheet
from rules.skills import CHANNELLING
from rules.weapons import UNARMED, Kind, Quality, Weapon

SKILL_OF = {Kind.MELEE: Stat.WS, Kind.MISSILE: Stat.BS, Kind.SPELL: Stat.WP}


def reaches(attacker: Fighter, weapon: Weapon, target: Fighter) -> bool:
    if weapon.kind is Kind.MELEE:
        # Whoever no sword can reach cannot use one either.
        return target.reach is Reach.ANY and attacker.reach is Reach.ANY
    return target.reach is not Reach.NONE


def harms(weapon: Weapon, target: Fighter) -> bool:
    return "Ethereal" not in target.sheet.talents or weapon.magical


def usable(sheet: Sheet) -> list[Weapon]:
    """What this sheet can attack with, in the order that the default is picked."""
    casts = CHANNELLING in sheet.skills and sheet.profile[Stat.MAG] > 0
    weapons = [
        weapon
        for weapon in (*sheet.weapons, *(() if UNARMED in sheet.weapons else (UNARMED,)))
        if weapon.kind is not Kind.UNKNOWN
        and sheet.profile[SKILL_OF[weapon.kind]]
        and (casts or weapon.kind is not Kind.SPELL)
    ]
    return sorted(weapons, key=lambda w: (w.damage is None, w == UNARMED, Quality.OFF_HAND in w.qualities))


def in_hand(fighter: Fighter, opponents: Sequence[Fighter], *, spells: bool = True) -> Weapon | None:
    """The chosen weapon, else the default; None if nothing they have can reach anybody."""
    weapons = sorted(usable(fighter.sheet), key=lambda weapon: weapon.name != fighter.weapon)
    for weapon in weapons:
        if (spells or weapon.kind is not Kind.SPELL) and any(reaches(fighter, weapon, o) for o in opponents):
            return weapon
    return None


def held(fighter: Fighter, opponents: Sequence[Fighter]) -> Weapon:
    """What they defend with: someone who can reach nobody still has a shield up."""
    return in_hand(fighter, opponents) or next(iter(usable(fighter.sheet)), UNARMED)


def _beside(sheet: Sheet, weapon: Weapon) -> list[Weapon]:
    if weapon.kind is Kind.MISSILE or Quality.TWO_HANDED in weapon.qualities:
        return []
    items = [item for item in sheet.weapons if Quality.OFF_HAND in item.qualities]
    if weapon in items:
        items.remove(weapon)
    return items


def has_quality(sheet: Sheet, weapon: Weapon, quality: Quality) -> bool:
    """Whether the weapon in hand, or an Off-hand item that counts beside it, has a quality."""
    return any(quality in item.qualities for item in (weapon, *_beside(sheet, weapon)))


def can_parry(sheet: Sheet, weapon: Weapon) -> bool:
    return (
        Quality.DEFENSIVE in weapon.qualities
        or "Lightning Parry" in sheet.talents
        or (weapon.kind is Kind.MELEE and bool(_beside(sheet, weapon)))
    )
