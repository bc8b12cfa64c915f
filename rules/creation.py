"""Making and changing a sheet from what people type, or by rolling one."""

import re
from bisect import bisect_left
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from rules import data
from rules.armour import read_armour
from rules.dice import Rng, throw
from rules.errors import Refusal, listed, quote
from rules.names import Index, fold, split_list, valid_name
from rules.profile import DEFAULTS, FATE, INSANITY, MAIN, Profile, Stat, bonus_warnings, in_range, read_values
from rules.sheet import MAX_SKILLS, Sheet, within_limits
from rules.skills import SKILLS, TALENTS, read_skill, read_talent, skill_named, talent_named
from rules.weapons import WEAPONS, Kind, Weapon, read_weapon

T = TypeVar("T")

RACES = Index("race", [(row["name"], row) for row in data.rows("races")])

_LISTED: Mapping[str, Index[Any]] = {"skills": SKILLS, "talents": TALENTS, "weapons": WEAPONS}


@dataclass(frozen=True, slots=True)
class Typed:
    """The parts of a sheet as someone typed them. None leaves that part alone."""

    name: str | None = None
    profile: str | None = None
    race: str | None = None
    skills: str | None = None
    talents: str | None = None
    armour: str | None = None
    weapons: str | None = None
    advances: str | None = None


def new_sheet(name: str, values: Mapping[str, int]) -> Sheet:
    """A sheet with only a name and a profile. A, M, Mag, Fate and Insanity have defaults."""
    values = {**DEFAULTS, **values}
    if missing := [stat for stat in Stat if stat not in values]:
        raise Refusal(
            f"The profile lacks {listed(missing)}. A whole one reads: "
            "WS 41 BS 30 S 35 T 40 Ag 32 Int 28 WP 30 Fel 25 W 12."
        )
    return with_values(Sheet(valid_name(name)), {label: values[label] for label in (*Stat, *DEFAULTS)})


def with_values(sheet: Sheet, values: Mapping[str, int]) -> Sheet:
    """The sheet with these characteristics, Fate and Insanity, each checked for its range."""
    for label, value in values.items():
        in_range(label, value)
    fate, fortune = values.get(FATE, sheet.fate), sheet.fortune
    if fate != sheet.fate:
        # Fortune moves with Fate, so points already spent stay spent.
        fortune = max(0, min(fate, fortune + fate - sheet.fate))
    return replace(
        sheet.with_profile({stat: values[stat] for stat in Stat if stat in values}),
        fate=fate,
        fortune=fortune,
        insanity=values.get(INSANITY, sheet.insanity),
    )


def roll_values(race: Mapping[str, str], rng: Rng) -> dict[str, int]:
    """Roll a new character's profile and Fate, for a row of `RACES`."""
    values: dict[str, int] = {stat: sum(throw(rng, 2, 10)) + int(race[stat.lower()]) for stat in MAIN}
    values[Stat.W] = _roll_on(race["wounds"], (3, 6, 9, 10), rng)
    values[FATE] = _roll_on(race["fate"], (4, 7, 10), rng)
    values[Stat.M] = int(race["m"])
    return values


def _roll_on(results: str, band_ends: tuple[int, ...], rng: Rng) -> int:
    """Roll a d10 on a table that has one result for each band of faces."""
    band = bisect_left(band_ends, rng.randint(1, 10))
    return int(data.items(results)[band])


def create(typed: Typed, rng: Rng) -> tuple[Sheet, list[str]]:
    """A sheet from its typed profile or, without one, rolled for its race; and what to tell its maker."""
    if typed.profile is None:
        race = RACES.find(typed.race or "Human", "For another race, type the profile.")
        values, typed = roll_values(race, rng), replace(typed, race=race["name"])
    else:
        values = read_values(typed.profile)
    return edit(new_sheet(typed.name or "", values), typed)


def edit(sheet: Sheet, typed: Typed) -> tuple[Sheet, list[str]]:
    """The sheet with each typed part changed, and what to tell whoever typed it."""
    before, notes = sheet, []
    if typed.name is not None:
        sheet = replace(sheet, name=valid_name(typed.name))
    if typed.race is not None:
        race = RACES.exact(typed.race)
        sheet = replace(sheet, race=race["name"] if race else valid_name(typed.race, "race"))
    if typed.profile is not None:
        values = read_values(typed.profile)
        sheet = with_values(sheet, values)
        profile = {str(stat): value for stat, value in sheet.profile.items()}
        notes += bonus_warnings(profile | values)
    if typed.armour is not None:
        sheet = replace(sheet, armour=read_armour(typed.armour))
    if typed.skills is not None:
        skills = _edit_list(sheet.skills.items(), typed.skills, lambda entry: read_skill(entry).items())
        sheet = replace(sheet, skills=dict(skills))
    if typed.talents is not None:
        talents = _edit_list(((name, name) for name in sheet.talents), typed.talents, _talents)
        sheet = replace(sheet, talents=tuple(name for name, _ in talents))
    if typed.weapons is not None:
        weapons = _edit_list(((weapon.name, weapon) for weapon in sheet.weapons), typed.weapons, _weapons)
        sheet = replace(sheet, weapons=tuple(weapon for _, weapon in weapons))
        # A whole new list says by its order what is in hand.
        if sheet.in_hand not in dict(weapons) or not typed.weapons.lstrip().startswith(("+", "-", "−")):
            sheet = replace(sheet, in_hand="")
    if typed.advances is not None:
        sheet = replace(sheet, advances=read_advances(typed.advances, sheet.profile))
    within_limits(sheet)
    old = {*before.skills, *before.talents, *(weapon.name for weapon in before.weapons)}
    return sheet, notes + unknown_note(unknown_names(sheet, besides=old))


def _talents(entry: str) -> list[tuple[str, str]]:
    return [(name, name) for name in read_talent(entry)]


def _weapons(entry: str) -> list[tuple[str, Weapon]]:
    weapon = read_weapon(entry)
    return [(weapon.name, weapon)]


def _edit_list(
    old: Iterable[tuple[str, T]], text: str, read: Callable[[str], Iterable[tuple[str, T]]]
) -> list[tuple[str, T]]:
    """A plain list replaces the old one. One that starts `+Swim` or `-Row` changes it."""
    if fold(text) in ("none", "-", "—"):
        return []
    entries = split_list(text)
    amending = bool(entries) and entries[0][0] in "+-−"
    kept = list(old) if amending else []
    for entry in entries:
        bare = re.sub(r"(?i)^(?:[-+−&]|and\b)\s*|\.$", "", entry)
        if amending and entry[0] in "-−":
            gone = Index("entry on the sheet", [(name, name) for name, _ in kept]).find(bare)
            kept = [pair for pair in kept if pair[0] != gone]
            continue
        for name, value in read(bare):
            # Two daggers are one for each hand, not a slip.
            if isinstance(value, Weapon) and not amending:
                kept.append((name, value))
            else:
                _put(kept, name, value)
            if len(kept) > 2 * MAX_SKILLS:
                # Far past what any list may hold, so the sheet will be refused: the rest would only cost time.
                return kept
    return kept


def _put(entries: list[tuple[str, T]], name: str, value: T) -> None:
    """Replace the first entry of that name, or add one."""
    for at, (old_name, _) in enumerate(entries):
        if fold(old_name) == fold(name):
            entries[at] = (name, value)
            return
    entries.append((name, value))


def read_advances(text: str, profile: Profile) -> dict[Stat, int]:
    """Read `WS 10, W 2` as the part of a profile that was bought."""
    if fold(text) in ("none", "0"):
        return {}
    advances = {}
    for label, value in read_values(text).items():
        if not isinstance(label, Stat):
            raise Refusal(f"{label} has no advances.")
        if label in MAIN and value % 5:
            raise Refusal(f"Advances in {label} are in percent and go by fives: {label} 10 is +10%.")
        if not 0 <= value <= profile[label]:
            raise Refusal(f"Advances are part of the profile, so {label}'s run from 0 to {profile[label]}.")
        if value:
            advances[label] = value
    return advances


def unknown_entries(sheet: Sheet, besides: Container[str] = ()) -> list[tuple[str, str]]:
    """What the sheet keeps without understanding it: each name, and its list (`skills`, `talents` or `weapons`)."""
    unknown = []
    for name in sheet.skills:
        if name not in besides and not skill_named(name):
            unknown.append((name, "skills"))
    for name in sheet.talents:
        if name not in besides and not talent_named(name):
            unknown.append((name, "talents"))
    for weapon in sheet.weapons:
        if weapon.name not in besides and weapon.kind is Kind.UNKNOWN:
            unknown.append((weapon.name, "weapons"))
    return unknown


def with_near_miss(name: str, list_name: str) -> str:
    """An unknown name in quotes, with the listed name that it may be a slip for."""
    near = _LISTED[list_name].nearest(name, 1, cutoff=80)
    if near:
        return f"{quote(name)} (did you mean {near[0]}?)"
    return quote(name)


def unknown_names(sheet: Sheet, besides: Container[str] = ()) -> list[str]:
    """What the sheet keeps without understanding it, each with a near miss if it has one."""
    return [with_near_miss(name, list_name) for name, list_name in unknown_entries(sheet, besides)]


def unknown_note(names: list[str]) -> list[str]:
    """The one note about `unknown_names`, or none if there are none."""
    if not names:
        return []
    return [f"Not understood, so it is kept but changes no number: {listed(names)}."]
