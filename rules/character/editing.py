"""Making and changing a sheet from what people type, or by rolling one."""

import re
from bisect import bisect_left
from collections.abc import Container, Mapping
from dataclasses import dataclass, replace
from typing import Any

from rules import data
from rules.book.profile import (
    DEFAULTS,
    FATE,
    INSANITY,
    MAIN,
    Profile,
    Stat,
    bonus_warnings,
    changed_by,
    in_range,
    read_values,
)
from rules.book.skills import SKILLS, TALENTS, skill_named, talent_named
from rules.book.specialities import likely_slip
from rules.book.weapons import WEAPONS, Kind
from rules.character import editing_lists
from rules.character.sheet import Sheet, within_limits
from rules.character.spells import why_no_spells
from rules.dice import Rng, throw
from rules.errors import Refusal, listed, quote
from rules.text.amounts import Signed, is_none, plain_signs
from rules.text.names import Index, fold, tidy, valid_name
from rules.text.polish import POLISH

RACES = Index("race", [(row["name"], row) for row in data.rows("races")], POLISH)

_LISTED: Mapping[str, Index[Any]] = {"skills": SKILLS, "talents": TALENTS, "weapons": WEAPONS}
_SIGN_BEFORE_LABEL = re.compile(r"(?<!\w)([-+]) ?([^\W\d_][^\d,;+]{0,20}?)[ :=]*\+?(?=\d)")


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
    trappings: str | None = None
    notes: str | None = None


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
    fate = values.get(FATE, sheet.fate)
    fortune = sheet.fortune
    if fate != sheet.fate:
        # Fortune moves with Fate, so points already spent stay spent.
        fortune = max(0, min(sheet.max_fortune, fortune) + fate - sheet.fate)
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
    """Make a sheet of only what was typed, and return it with notes for its maker. An untyped profile is rolled."""
    if typed.profile is None:
        race = RACES.find(typed.race or "Human", "For another race, type the profile.")
        values = roll_values(race, rng)
        typed = replace(typed, race=race["name"])
    else:
        values = changed_by(read_values(typed.profile), {})
    sheet = new_sheet(typed.name or "", values)
    sheet, notes = edit(sheet, replace(typed, profile=None))
    return sheet, bonus_warnings(values) + notes


def edit(sheet: Sheet, typed: Typed) -> tuple[Sheet, list[str]]:
    """Change each typed part of a sheet, and return it with notes for whoever typed. A sign means a change."""
    before = sheet
    notes = []
    if typed.name is not None:
        sheet = replace(sheet, name=valid_name(typed.name))
    if typed.race is not None:
        sheet = replace(sheet, race=_read_race(typed.race))
    if typed.profile is not None:
        _require_clear_dashes(typed.profile)
        profile = {str(stat): value for stat, value in sheet.profile.items()}
        values = changed_by(read_values(typed.profile), {**profile, FATE: sheet.fate, INSANITY: sheet.insanity})
        sheet = with_values(sheet, values)
        notes += bonus_warnings(profile | values)
    if typed.armour is not None:
        sheet = editing_lists.edit_armour(sheet, typed.armour)
    if typed.skills is not None:
        sheet = replace(sheet, skills=editing_lists.edit_skills(sheet.skills, typed.skills))
    if typed.talents is not None:
        sheet = sheet.with_talents(editing_lists.edit_talents(sheet.talents, typed.talents))
    if typed.weapons is not None:
        sheet = editing_lists.edit_weapons(sheet, typed.weapons)
    if typed.trappings is not None:
        sheet = editing_lists.edit_trappings(sheet, typed.trappings)
    if typed.notes is not None:
        sheet = replace(sheet, notes=_edited_notes(sheet.notes, tidy(typed.notes)))
    if typed.advances is not None:
        sheet = replace(sheet, advances=read_advances(typed.advances, sheet.profile, sheet.advances))
    within_limits(sheet)
    return sheet, notes + _notes_on_additions(before, sheet)


def _require_clear_dashes(text: str) -> None:
    """Refuse `WS-5`, which could set WS or lower it. In `WS-41`, and in a whole profile, the dash only parts them."""
    if set(MAIN) <= read_values(text).keys():
        return
    if found := re.search(r"([^\W\d]+)-(1?\d|20)\b", plain_signs(text)):
        label, number = found.groups()
        raise Refusal(f"{quote(found[0])} could set {label} or lower it. Write {label} {number}, or {label} -{number}.")


def _notes_on_additions(before: Sheet, after: Sheet) -> list[str]:
    """What to tell of the names that an edit added: odd specialities, and whatever is not understood."""
    old = {*before.skills, *before.talents, *(weapon.name for weapon in before.weapons)}
    notes = [doubt_about_speciality(name) for name in (*after.skills, *after.talents) if name not in old]
    return [note for note in notes if note] + unknown_note(unknown_names(after, besides=old))


def doubt_about_speciality(name: str) -> str:
    """A sentence on a lore that gives no spells, or on a speciality that looks misspelt. Else an empty text."""
    return why_no_spells(name) or likely_slip(name)


def _read_race(text: str) -> str:
    """The listed name of a race, or any other as it was typed."""
    if race := RACES.exact(text):
        return race["name"]
    return valid_name(text, "race")


def _edited_notes(old: str, text: str) -> str:
    if text.startswith("+"):
        return tidy(f"{old} {text[1:]}")
    if is_none(text):
        return ""
    return text


def read_advances(text: str, profile: Profile, owned: Profile | None = None) -> dict[Stat, int]:
    """Read `WS 10, W 2` as the part of a profile that was bought. With a sign, `+BS 10` changes what is `owned`."""
    if fold(text) in ("none", "0"):
        return {}
    # The sign may stand before the label or before the number.
    values = read_values(_SIGN_BEFORE_LABEL.sub(r"\2 \1", plain_signs(text)))
    is_change = any(isinstance(value, Signed) for value in values.values())
    advances: dict[Stat, int] = {}
    if is_change and owned:
        advances = dict(owned)
    old = {str(stat): value for stat, value in advances.items()}
    for label, value in changed_by(values, old).items():
        if not isinstance(label, Stat):
            raise Refusal(f"{label} has no advances.")
        if label in MAIN and value % 5:
            raise Refusal(f"Advances in {label} are in percent and go by fives: {label} 10 is +10%.")
        if not 0 <= value <= profile[label]:
            raise Refusal(f"Advances are part of the profile, so {label}'s run from 0 to {profile[label]}.")
        advances[label] = value
    return {stat: value for stat, value in advances.items() if value}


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
