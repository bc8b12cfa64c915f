"""What a fighter has in hand, whom it reaches, and what it does for their defence."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from rules.book.conditions import FRENZIED, GRAPPLING
from rules.book.profile import Stat
from rules.book.skills import CHANNELLING
from rules.book.spell_effects import Limit, effect_of
from rules.book.talents import TalentEffect
from rules.book.weapons import UNARMED, Kind, Quality, Weapon
from rules.character.sheet import Sheet
from rules.character.spells import armament_of
from rules.combat.fighter import Fighter, Reach
from rules.combat.shooting import lacking_for

SKILL_OF = {Kind.MELEE: Stat.WS, Kind.MISSILE: Stat.BS, Kind.SPELL: Stat.WP}


def reaches(attacker: Fighter, weapon: Weapon, target: Fighter) -> bool:
    """Whether the attacker can get at the target with this weapon."""
    if weapon.kind is Kind.MELEE or effect_of(weapon).is_touch:
        # Whoever no sword can reach cannot use one either.
        return target.reach is Reach.ANY and attacker.reach is Reach.ANY
    return target.reach is not Reach.NONE


def harms(weapon: Weapon, target: Fighter) -> bool:
    """Whether this weapon can hurt the target at all: the Ethereal need magic, and some spells spare some beings."""
    limits = effect_of(weapon).limits
    if Limit.NOT_UNDEAD in limits and target.sheet.has(TalentEffect.UNDEAD):
        return False
    if Limit.NOT_DAEMONS in limits and is_daemon(target.sheet):
        return False
    return weapon.magical or not target.sheet.has(TalentEffect.HARMED_ONLY_BY_MAGIC)


def is_daemon(sheet: Sheet) -> bool:
    """Whether this is a Daemon, by a talent or by name: the least of them have no Daemonic Aura."""
    return sheet.has(TalentEffect.DAEMON) or "daemon" in f"{sheet.race} {sheet.name}".casefold().split()


def usable(sheet: Sheet) -> list[Weapon]:
    """What this sheet can attack with, in the order that the default is picked."""
    kinds = tuple(kind for kind, stat in SKILL_OF.items() if sheet.profile[stat])
    casts = sheet.profile[Stat.MAG] > 0 and sheet.knows(CHANNELLING)
    return list(_usable(sheet.weapons, sheet.talents, tuple(sheet.trappings), kinds, casts))


@lru_cache(maxsize=256)
def _usable(
    own: tuple[Weapon, ...], talents: tuple[str, ...], trappings: tuple[str, ...], kinds: tuple[Kind, ...], casts: bool
) -> list[Weapon]:
    weapons = armament_of(own, talents, trappings)
    if UNARMED not in weapons:
        weapons.append(UNARMED)
    if not casts:
        weapons = [weapon for weapon in weapons if weapon.kind is not Kind.SPELL]
    return sorted((weapon for weapon in weapons if weapon.kind in kinds), key=_drawbacks)


def _drawbacks(weapon: Weapon) -> tuple[bool, bool, bool]:
    """Sorts main weapons first, then Off-hand ones, then Unarmed, then whatever does no damage."""
    harmless = weapon.damage is None
    unarmed = weapon == UNARMED
    off_hand = Quality.OFF_HAND in weapon.qualities
    return harmless, unarmed, off_hand


def at_hand(fighter: Fighter) -> list[Weapon]:
    """What a fighter can attack with now, in the order that the default is picked."""
    weapons = usable(fighter.sheet)
    if fighter.has_condition(GRAPPLING):
        return [weapon for weapon in weapons if weapon == UNARMED]
    weapons = [weapon for weapon in weapons if not (fighter.has_dropped(weapon) or lacking_for(fighter, weapon))]
    if fighter.has_condition(FRENZIED):
        return [weapon for weapon in weapons if weapon.kind is Kind.MELEE]
    return weapons


def in_hand(
    fighter: Fighter, opponents: Sequence[Fighter], *, spells: bool = True, empty: bool = True, harmless: bool = True
) -> Weapon | None:
    """The chosen weapon, else the default; None if nothing they have can reach anybody.

    Without `spells` it passes over spells, without `empty` over weapons that need reloading, and without `harmless`
    over spells that do no damage.
    """
    weapons = at_hand(fighter)
    chosen = [weapon for weapon in weapons if weapon.name == fighter.chosen_weapon]
    for weapon in chosen + weapons:
        if weapon.kind is Kind.SPELL and not (spells and (harmless or weapon.damage is not None)):
            continue
        if weapon.name in fighter.unloaded and not empty:
            continue
        if any(reaches(fighter, weapon, opponent) for opponent in opponents):
            return weapon
    return None


def first_choice(fighter: Fighter, opponents: Sequence[Fighter], *, spells: bool = True) -> Weapon | None:
    """What a fighter would have in hand if nothing were dropped, or out of ammunition."""
    everything = tuple(weapon.name for weapon in usable(fighter.sheet))
    return in_hand(replace(fighter, dropped=(), supplied=everything), opponents, spells=spells)


def held(fighter: Fighter, opponents: Sequence[Fighter]) -> Weapon:
    """The weapon that a fighter defends with. Someone who can reach nobody still has a shield up."""
    return in_hand(fighter, opponents) or next(iter(usable(fighter.sheet)), UNARMED)


def off_hand_items(sheet: Sheet, weapon: Weapon) -> list[Weapon]:
    """The Off-hand items that count beside the weapon in hand."""
    if weapon.kind is Kind.MISSILE or Quality.TWO_HANDED in weapon.qualities:
        return []
    items = [item for item in sheet.weapons if Quality.OFF_HAND in item.qualities]
    if weapon in items:
        items.remove(weapon)
    return items


def has_quality(sheet: Sheet, weapon: Weapon, quality: Quality) -> bool:
    """Whether the weapon in hand, or an Off-hand item that counts beside it, has a quality."""
    return any(quality in item.qualities for item in (weapon, *off_hand_items(sheet, weapon)))


def can_parry(sheet: Sheet, weapon: Weapon) -> bool:
    """Whether someone with this weapon in hand has a free parry."""
    if Quality.DEFENSIVE in weapon.qualities or sheet.has(TalentEffect.FREE_PARRY):
        return True
    return weapon.kind is Kind.MELEE and bool(off_hand_items(sheet, weapon))
