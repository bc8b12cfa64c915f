"""Checking a sheet that comes from a file."""

from dataclasses import replace

from rules.book.armour import MAX_POINTS, PIECES, Location
from rules.book.careers import checked_career
from rules.book.conditions import checked_condition
from rules.book.profile import FATE, INSANITY, RANGES, Stat, in_range
from rules.book.skills import MAX_MASTERY
from rules.book.talents import TalentEffect
from rules.book.weapons import checked_weapon
from rules.character.sheet import MAX_COUNT, MAX_WEAPONS, Sheet, within_limits
from rules.errors import Refusal, listed
from rules.text.money import MAX_PENNIES
from rules.text.names import tidy, valid_name


def checked(sheet: Sheet) -> Sheet:
    """A sheet from outside with its names tidied, or a refusal if it breaks anything that play relies on."""
    _require_complete(sheet)
    _require_legal_profile(sheet)
    _require_legal_values(sheet)
    return within_limits(_tidied(sheet))


def _require_complete(sheet: Sheet) -> None:
    missing_stats = [stat for stat in Stat if stat not in sheet.profile]
    missing_locations = set(Location) - set(sheet.armour)
    if missing := [*missing_stats, *missing_locations]:
        raise Refusal(f"The sheet lacks {listed(missing)}.")


def _require_legal_profile(sheet: Sheet) -> None:
    for stat, value in sheet.profile.items():
        advance = sheet.advances.get(stat, 0)
        low, high = RANGES[stat]
        # Advances and talents can carry a characteristic past what may be typed.
        highest = high + advance + sheet.bonus(TalentEffect.PROFILE, stat)
        if not (0 <= advance <= high and low <= value <= highest):
            raise Refusal(f"{stat} cannot be {value} with advances of {advance}.")
    in_range(FATE, sheet.fate)
    in_range(INSANITY, sheet.insanity)


def _require_legal_values(sheet: Sheet) -> None:
    listed_pieces = {name for name, _ in PIECES}
    worn = set(sheet.worn)
    for what, legal in (
        ("Wounds left", 0 <= sheet.wounds <= sheet.profile[Stat.W]),
        ("Fortune, which runs from 0 to its Fate", 0 <= sheet.fortune <= sheet.max_fortune),
        ("days of rest", 0 <= sheet.days_rested < 7),
        ("Insanity tested", 0 <= sheet.insanity_tested <= RANGES[INSANITY][1]),
        ("money", 0 <= sheet.pennies <= MAX_PENNIES),
        ("trappings", all(1 <= count <= MAX_COUNT for count in sheet.trappings.values())),
        ("armour worn", worn <= listed_pieces and len(worn) == len(sheet.worn)),
        ("armour", all(0 <= points <= MAX_POINTS for points in sheet.armour.values())),
        ("skill mastery", all(mastery in (0, 10, MAX_MASTERY) for mastery in sheet.skills.values())),
        ("criticals", all(1 <= critical.effect <= 10 for critical in sheet.criticals)),
    ):
        if not legal:
            raise Refusal(f"The sheet has an impossible value for {what}.")


def _tidied(sheet: Sheet) -> Sheet:
    """The sheet with every name tidied, and its weapons, careers and conditions checked."""
    return replace(
        sheet,
        name=valid_name(sheet.name),
        race=sheet.race and valid_name(sheet.race, "race"),
        skills={valid_name(name, "skill's name"): mastery for name, mastery in sheet.skills.items()},
        talents=tuple(valid_name(name, "talent's name") for name in sheet.talents),
        weapons=tuple(map(checked_weapon, sheet.weapons)),
        in_hand=sheet.in_hand and valid_name(sheet.in_hand, "weapon's name"),
        trappings={valid_name(name, "thing's name"): count for name, count in sheet.trappings.items()},
        counted_ammunition=tuple(
            valid_name(name, "ammunition's name") for name in sheet.counted_ammunition[:MAX_WEAPONS]
        ),
        notes=tidy(sheet.notes),
        schemes=tuple(map(checked_career, sheet.schemes)),
        conditions=tuple(map(checked_condition, sheet.conditions)),
        careers=tuple(valid_name(name, "career's name") for name in sheet.careers),
    )
