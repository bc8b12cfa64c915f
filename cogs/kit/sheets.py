"""A sheet as text, for characters, foes and imports alike."""

from collections.abc import Collection, Sequence

from cogs.kit import blows
from cogs.kit.text import names, safe
from rules.armour import describe_armour
from rules.checks import rate
from rules.dice import table_dice
from rules.profile import MAIN, SECONDARY, Stat
from rules.settings import Settings
from rules.sheet import Sheet


def grid(rows: Sequence[Sequence[object]], width: int = 4) -> str:
    """A table narrow enough for a phone. Only for our own labels and numbers."""
    return "```\n" + "\n".join("".join(f"{cell!s:>{width}}" for cell in row)[1:] for row in rows) + "\n```"


def profile(sheet: Sheet, settings: Settings, unknown: Collection[str] = ()) -> list[str]:
    def row(stats: Sequence[Stat], values: Sequence[object]) -> list[object]:
        return ["?" if stat in unknown else value for stat, value in zip(stats, values, strict=True)]

    dice = table_dice(settings)
    rows: list[Sequence[object]] = [MAIN, row(MAIN, [sheet.profile[stat] or "—" for stat in MAIN])]
    if dice.top:
        rows.append(row(MAIN, [f"+{dice.attribute(rate(sheet, stat))}" for stat in MAIN]))
    secondary = row([*SECONDARY, Stat.S, Stat.T], [*(sheet.profile[stat] for stat in SECONDARY), sheet.sb, sheet.tb])
    return [grid([*rows, [], [*SECONDARY, "SB", "TB"], secondary])]


def wounds(sheet: Sheet) -> str:
    return f"**{sheet.wounds}**/{sheet.profile[Stat.W]}"


def lists(sheet: Sheet) -> dict[str, list[str]]:
    return {
        "Criticals": [", ".join(map(blows.critical, sheet.criticals))],
        "Weapons and spells": [f"{safe(w.name)}: {w.numbers or 'changes no number'}" for w in sheet.weapons],
        "Armour": [describe_armour(sheet.armour) if any(sheet.armour.values()) else ""],
        "Skills": [names(f"{name} +{mastery}" if mastery else name for name, mastery in sheet.skills.items())],
        "Talents": [names(sheet.talents)],
        "Advances owned": [", ".join(f"{stat} +{owned}" for stat, owned in sheet.advances.items())],
    }


def origin(sheet: Sheet) -> str:
    past = f" (once {names(sheet.careers[:-1])})" if len(sheet.careers) > 1 else ""
    return " ".join(map(safe, filter(None, (sheet.race, sheet.career)))) + past
