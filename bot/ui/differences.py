"""What changed on a sheet, from what to what."""

from collections import Counter
from collections.abc import Iterable, Mapping

from bot.ui import blows, sheets
from bot.ui.text import bold, names, safe
from rules.book.armour import ZONES, describe_armour
from rules.book.profile import Stat
from rules.character.sheet import Sheet
from rules.text.money import describe_money


def _from_to(label: str, before: object, after: object) -> list[str]:
    if before == after:
        return []
    old, new = ("none" if value == "" else str(value) for value in (before, after))
    return [f"{label}: {safe(old)} → {bold(new)}"]


def _gained_and_lost(label: str, before: Iterable[str], after: Iterable[str]) -> list[str]:
    old, new = Counter(before), Counter(after)
    lines = []
    if gained := new - old:
        lines.append(f"{label} gained: **{names(sheets.counted_things(gained))}**")
    if lost := old - new:
        lines.append(f"{label} lost: **{names(sheets.counted_things(lost))}**")
    return lines


def _numbers(label: str, before: Mapping[str, int], after: Mapping[str, int], sign: str = "") -> list[str]:
    """The entries that are on both sheets with another number."""
    changed = [name for name in after if name in before and before[name] != after[name]]
    parts = [f"{safe(name)} {sign}{before[name]} → **{sign}{after[name]}**" for name in changed]
    return [f"{label}: {', '.join(parts)}"] if parts else []


def _weapons(sheet: Sheet) -> list[str]:
    return [f"{weapon.name} ({weapon.numbers})" if weapon.numbers else weapon.name for weapon in sheet.weapons]


def _armour(before: Sheet, after: Sheet) -> list[str]:
    lines = _gained_and_lost("Armour", before.worn, after.worn)
    if before.armour == after.armour:
        return lines
    if any(len({sheet.armour[place] for place in zone}) > 1 for zone in ZONES.values() for sheet in (before, after)):
        return lines + _from_to("Armour points", describe_armour(before.armour), describe_armour(after.armour))
    old, new = ({zone: sheet.armour[places[0]] for zone, places in ZONES.items()} for sheet in (before, after))
    return lines + _numbers("Armour points", old, new)


def differences(before: Sheet, after: Sheet) -> list[str]:
    """A line for each part of a sheet that differs. It is empty if none does."""
    old, new = ({str(stat): sheet.profile[stat] for stat in Stat} for sheet in (before, after))
    old_advances, new_advances = (
        {str(stat): sheet.advances.get(stat, 0) for stat in Stat} for sheet in (before, after)
    )
    old_skills = [sheets.skill(name, n) for name, n in before.skills.items() if name not in after.skills]
    new_skills = [sheets.skill(name, n) for name, n in after.skills.items() if name not in before.skills]
    lines = [
        *_from_to("Name", before.name, after.name),
        *_from_to("State", *("dead" if sheet.dead else "alive" for sheet in (before, after))),
        *_from_to("Race", before.race, after.race),
        *_from_to("Careers", ", ".join(before.careers), ", ".join(after.careers)),
        *_numbers("Profile", old, new),
        *_numbers("Advances owned", old_advances, new_advances, "+"),
        *_from_to("Wounds left", before.wounds, after.wounds),
        *_from_to("Fate", before.fate, after.fate),
        *_from_to("Fortune", before.fortune, after.fortune),
        *_from_to("Insanity", before.insanity, after.insanity),
        *_gained_and_lost("Criticals", map(blows.critical, before.criticals), map(blows.critical, after.criticals)),
        *_gained_and_lost("Conditions", map(str, before.conditions), map(str, after.conditions)),
        *_gained_and_lost("Skills", old_skills, new_skills),
        *_numbers("Mastery", before.skills, after.skills, "+"),
        *_gained_and_lost("Talents", before.talents, after.talents),
        *_gained_and_lost("Weapons", _weapons(before), _weapons(after)),
        *_from_to("In hand", sheets.in_hand(before), sheets.in_hand(after)),
        *_armour(before, after),
        *_gained_and_lost("Trappings", Counter(before.trappings).elements(), Counter(after.trappings).elements()),
        *_from_to("Purse", describe_money(before.pennies), describe_money(after.pennies)),
        *_from_to("Notes", before.notes, after.notes),
    ]
    if not lines and before.weapons != after.weapons:
        return _from_to("Order of weapons", *(", ".join(w.name for w in sheet.weapons) for sheet in (before, after)))
    return lines
