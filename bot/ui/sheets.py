"""A sheet as text, for characters, foes and imports alike."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from bot.ui import blows
from bot.ui.conditions import explained
from bot.ui.text import names, safe
from rules.book.armour import describe_armour
from rules.book.profile import MAIN, SECONDARY, Stat
from rules.book.skills import with_mastery
from rules.book.spell_effects import effect_of
from rules.book.talents import left_to_the_gm
from rules.book.weapons import Weapon
from rules.character.remarks import hindrances
from rules.character.sheet import Sheet
from rules.character.spells import as_listed_now, lore_spells
from rules.checks.rating import rate
from rules.dice import table_dice
from rules.settings import Settings
from rules.text.money import describe_money


def grid(rows: Sequence[Sequence[object]], width: int = 4) -> str:
    """A table narrow enough for a phone. Only for our own labels and numbers."""
    lines = []
    for row in rows:
        line = "".join(str(cell).rjust(width) for cell in row)
        # The first column needs no gap before it.
        lines.append(line[1:])
    return "```\n" + "\n".join(lines) + "\n```"


def profile(sheet: Sheet, settings: Settings, unknown: Collection[str] = ()) -> list[str]:
    """A sheet's characteristics as a grid, with `?` for those that are `unknown`."""

    def row(stats: Sequence[Stat], values: Sequence[object]) -> list[object]:
        return ["?" if stat in unknown else value for stat, value in zip(stats, values, strict=True)]

    dice = table_dice(settings)
    rows: list[Sequence[object]] = [MAIN, row(MAIN, [sheet.profile[stat] or "—" for stat in MAIN])]
    if not dice.is_percentile:
        rows.append(row(MAIN, [f"+{dice.attribute(rate(sheet, stat))}" for stat in MAIN]))
    # SB and TB are unknown when S and T are.
    bonuses = row([Stat.S, Stat.T], [sheet.profile[Stat.S] // 10, sheet.profile[Stat.T] // 10])
    secondary = row(SECONDARY, [sheet.profile[stat] for stat in SECONDARY])
    rows += [[], [*SECONDARY, "SB", "TB"], secondary + bonuses]
    return [grid(rows)]


def wounds(sheet: Sheet) -> str:
    """Wounds left, out of the most there can be."""
    return f"**{sheet.wounds}**/{sheet.profile[Stat.W]}"


def wounds_change(before: Sheet, after: Sheet) -> str:
    """A change of Wounds: `Wounds 4 → **7**/12`, without the arrow if nothing changed."""
    if before.wounds == after.wounds:
        return f"Wounds {wounds(after)}"
    return f"Wounds {before.wounds} → {wounds(after)}"


def counted_things(things: Mapping[str, int]) -> list[str]:
    """Each thing, with its number if there are several: `Rope`, `Torch ×3`."""
    return [counted_thing(name, count) for name, count in things.items()]


def counted_thing(name: str, count: int) -> str:
    if count == 1:
        return name
    return f"{name} ×{count}"


def in_hand(sheet: Sheet) -> str:
    """The name of the weapon that was chosen, or else of the first."""
    return sheet.in_hand or next((weapon.name for weapon in sheet.weapons), "")


def weapon_facts(weapon: Weapon) -> str:
    """A weapon's numbers, or a spell's with what else it does."""
    effect = effect_of(weapon)
    facts = [weapon.numbers]
    if effect.ignores_toughness:
        facts = [f"CN {weapon.casting_number}", "1d10 Wounds past armour and TB"]
    elif effect.ignores_armour:
        facts.append("ignores armour")
    if effect.heals:
        facts.append(f"heals {effect.heals}")
    facts += [effect.also, effect.condition]
    if effect.resist:
        facts.append(f"{effect.resist} test to resist")
    if effect.is_touch:
        facts.append("touch")
    elif effect.is_area:
        facts.append("area")
    return ", ".join(filter(None, facts))


def _weapon(sheet: Sheet, weapon: Weapon, count: int) -> str:
    name = safe(counted_thing(weapon.name, count))
    numbers = weapon_facts(weapon) or "changes no number"
    if weapon.name == sheet.in_hand:
        return f"{name}: {numbers} (in hand)"
    return f"{name}: {numbers}"


def advances(sheet: Sheet) -> str:
    """The advances that are owned: `WS +10, W +2`."""
    return ", ".join(f"{stat} +{owned}" for stat, owned in sheet.advances.items())


def _armour(sheet: Sheet) -> list[str]:
    if sheet.worn:
        return [names(sheet.worn), describe_armour(sheet.armour), ", ".join(hindrances(sheet))]
    if any(sheet.armour.values()):
        return [describe_armour(sheet.armour)]
    return [""]


def lists(sheet: Sheet) -> dict[str, list[str]]:
    """A card's sections for everything on a sheet but its numbers."""
    weapons = Counter(map(as_listed_now, sheet.weapons))
    trappings = counted_things(sheet.trappings)
    if sheet.pennies:
        trappings.insert(0, describe_money(sheet.pennies))
    return {
        "Conditions": [blows.ailments(sheet), *(explained(each) for each in sheet.conditions if each.is_disease)],
        "Criticals": [", ".join(map(blows.critical, sheet.criticals))],
        "Weapons and spells": [_weapon(sheet, weapon, count) for weapon, count in weapons.items()],
        "Spells of their lores": [names(spell.name for spell in lore_spells(sheet.talents))],
        "Armour": _armour(sheet),
        "Skills": [names(with_mastery(name, mastery) for name, mastery in sheet.skills.items())],
        "Talents": [names(sheet.talents)],
        "The GM rules on": [names(left_to_the_gm(sheet.talents))],
        "Trappings": [names(trappings)],
        "Notes": [safe(sheet.notes)],
        "Advances owned": [advances(sheet)],
    }


def origin(sheet: Sheet) -> str:
    """Race and careers: `Human Sergeant (once Watchman)`."""
    text = " ".join(safe(part) for part in (sheet.race, sheet.career) if part)
    if past := sheet.careers[:-1]:
        text += f" (once {names(past)})"
    return text
