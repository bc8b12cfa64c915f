"""What changed on a sheet, from what to what."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from bot.ui import blows, sheets
from bot.ui.text import bold, names, safe
from rules.book.armour import ZONES, describe_armour
from rules.book.profile import Stat
from rules.book.skills import with_mastery
from rules.character.experience import Entry, balance, earned
from rules.character.sheet import Sheet
from rules.text.money import describe_money


def _from_to(label: str, before: object, after: object) -> list[str]:
    """A line for a value that has changed, or no line."""
    if before == after:
        return []
    old = str(before) or "none"
    new = str(after) or "none"
    return [f"{label}: {safe(old)} → {bold(new)}"]


def _gained_and_lost(label: str, before: Iterable[str], after: Iterable[str]) -> list[str]:
    old = Counter(before)
    new = Counter(after)
    lines = []
    if gained := new - old:
        lines.append(f"{label} gained: **{names(sheets.counted_things(gained))}**")
    if lost := old - new:
        lines.append(f"{label} lost: **{names(sheets.counted_things(lost))}**")
    return lines


def _numbers(label: str, before: Mapping[str, int], after: Mapping[str, int], sign: str = "") -> list[str]:
    """A line for the entries that are on both sheets with different numbers, or no line."""
    changed = [name for name in after if name in before and before[name] != after[name]]
    parts = [f"{safe(name)} {sign}{before[name]} → **{sign}{after[name]}**" for name in changed]
    if not parts:
        return []
    return [f"{label}: {', '.join(parts)}"]


def _weapons(sheet: Sheet) -> list[str]:
    described = []
    for weapon in sheet.weapons:
        if weapon.numbers:
            described.append(f"{weapon.name} ({weapon.numbers})")
        else:
            described.append(weapon.name)
    return described


def _weapon_order(sheet: Sheet) -> str:
    return ", ".join(weapon.name for weapon in sheet.weapons)


def _state(sheet: Sheet) -> str:
    return "dead" if sheet.dead else "alive"


def _yes_or_no(fact: bool) -> str:
    return "yes" if fact else "no"


def _profile(sheet: Sheet) -> dict[str, int]:
    return {str(stat): sheet.profile[stat] for stat in Stat}


def _advances(sheet: Sheet) -> dict[str, int]:
    return {str(stat): sheet.advances.get(stat, 0) for stat in Stat}


def _skills_only_on(sheet: Sheet, other: Sheet) -> list[str]:
    return [with_mastery(name, mastery) for name, mastery in sheet.skills.items() if name not in other.skills]


def _has_uneven_zone(sheet: Sheet) -> bool:
    """Whether the armour differs within a zone, as between the two arms."""
    return any(len({sheet.armour[place] for place in places}) > 1 for places in ZONES.values())


def _points_by_zone(sheet: Sheet) -> dict[str, int]:
    return {zone: sheet.armour[places[0]] for zone, places in ZONES.items()}


def _armour(before: Sheet, after: Sheet) -> list[str]:
    lines = _gained_and_lost("Armour", before.worn, after.worn)
    if before.armour == after.armour:
        return lines
    if _has_uneven_zone(before) or _has_uneven_zone(after):
        return lines + _from_to("Armour points", describe_armour(before.armour), describe_armour(after.armour))
    return lines + _numbers("Armour points", _points_by_zone(before), _points_by_zone(after))


def differences(before: Sheet, after: Sheet) -> list[str]:
    """A line for each part of a sheet that differs. It is empty if none does."""
    lines = [
        *_from_to("Name", before.name, after.name),
        *_from_to("State", _state(before), _state(after)),
        *_from_to("Held prisoner", _yes_or_no(before.prisoner), _yes_or_no(after.prisoner)),
        *_from_to("Race", before.race, after.race),
        *_from_to("Careers", ", ".join(before.careers), ", ".join(after.careers)),
        *_numbers("Profile", _profile(before), _profile(after)),
        *_numbers("Advances owned", _advances(before), _advances(after), "+"),
        *_from_to("Wounds left", before.wounds, after.wounds),
        *_from_to("Fate", before.fate, after.fate),
        *_from_to("Fortune", before.fortune, after.fortune),
        *_from_to("Insanity", before.insanity, after.insanity),
        *_gained_and_lost("Criticals", map(blows.critical, before.criticals), map(blows.critical, after.criticals)),
        *_gained_and_lost("Conditions", map(str, before.conditions), map(str, after.conditions)),
        *_gained_and_lost("Skills", _skills_only_on(before, after), _skills_only_on(after, before)),
        *_numbers("Mastery", before.skills, after.skills, "+"),
        *_gained_and_lost("Talents", before.talents, after.talents),
        *_gained_and_lost("Weapons", _weapons(before), _weapons(after)),
        *_from_to("In hand", sheets.in_hand(before), sheets.in_hand(after)),
        *_armour(before, after),
        *_gained_and_lost("Trappings", Counter(before.trappings).elements(), Counter(after.trappings).elements()),
        *_from_to("Purse", describe_money(before.pennies), describe_money(after.pennies)),
    ]
    if before.notes != after.notes:
        # Their text is for the player and the GM.
        lines.append("Notes: **changed**")
    if not lines and before.weapons != after.weapons:
        return _from_to("Order of weapons", _weapon_order(before), _weapon_order(after))
    return lines


def xp_differences(before: Sequence[Entry], after: Sequence[Entry]) -> list[str]:
    """A line each for the XP to spend and the XP earned, where two ledgers differ in those."""
    return [*_from_to("XP", balance(before), balance(after)), *_from_to("XP earned", earned(before), earned(after))]
