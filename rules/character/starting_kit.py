"""What a race and a first career give: skills, talents, trappings and money, with a default for every choice."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rules import data
from rules.book import talents
from rules.book.careers import Career
from rules.book.profile import Stat
from rules.book.skills import DODGE_BLOW, MAX_MASTERY
from rules.book.talents import TalentEffect
from rules.book.weapons import Kind, Quality, Weapon
from rules.character.career_choices import Choice, alternatives, choices_in, unmet
from rules.character.gear import acquire, as_piece, as_weapon, read_count, unwrapped, with_money
from rules.character.sheet import Sheet
from rules.dice import Rng
from rules.dice.notation import roll_total
from rules.text.money import money_in
from rules.text.names import fold, split_brackets

Part = Literal["skills", "talents", "trappings"]

RACE_LISTS = {row["race"]: row for row in data.rows("race_lists")}
(_EVERYONE,) = data.rows("starting_kit")
# Where an entry has dice that can be rolled.
_DICE = re.compile(r"[1-9]\d?d(?:[1-9]\d{1,2}|[2-9])")
# Where there is a choice, these skills are wanted most often.
_FAVOURITES = (DODGE_BLOW, "Perception", "Heal")


@dataclass(frozen=True, slots=True)
class Slot:
    """One entry of a kit. A trapping's option can be several things, joined by `&`."""

    part: Part
    choice: Choice
    from_race: bool = False


def _trapping_entries(career: Career | None) -> list[str]:
    return [*(career.trappings if career else ()), *data.entries(_EVERYONE["trappings"]), _EVERYONE["money"]]


def slots_of(race: str, career: Career | None) -> list[Slot]:
    """The race's come first, so they keep their places when the career is switched."""
    slots = []
    parts: tuple[Part, ...] = ("skills", "talents")
    for part in parts if race in RACE_LISTS else ():
        slots += [Slot(part, choice, from_race=True) for choice in choices_in(data.entries(RACE_LISTS[race][part]))]
    if career:
        slots += [Slot("skills", choice) for choice in choices_in(career.skills)]
        slots += [Slot("talents", choice) for choice in choices_in(career.talents)]
    slots += [Slot("trappings", Choice(tuple(alternatives(entry)))) for entry in _trapping_entries(career)]
    # An imported career may ask for any speciality of a skill that has none listed.
    return [slot for slot in slots if slot.choice.options]


def roll_amounts(careers: Sequence[Career | None], rng: Rng) -> dict[str, int]:
    """Roll every amount that is given in dice, as in `2d10 gc`, by the text of its entry."""
    amounts: dict[str, int] = {}
    for entry in (entry for career in careers for entry in _trapping_entries(career)):
        for thing in (thing.strip() for option in alternatives(entry) for thing in option.split("&")):
            dice = _DICE.search(thing)
            if dice and thing not in amounts:
                amounts[thing] = roll_total(dice[0], rng)
    return amounts


def picks_for(slots: Sequence[Slot], race: str, chosen: Mapping[int, str], owned: Collection[str] = ()) -> list[str]:
    """What each slot gives: its only option, the one `chosen` by the slot's number, else a sensible one."""
    picks = {n: slot.choice.options[0] for n, slot in enumerate(slots) if len(slot.choice.options) == 1} | dict(chosen)
    # Trappings first, as a weapon speaks for its talent, and then the narrowest choices.
    left = [n for n in range(len(slots)) if n not in picks]
    for n in sorted(left, key=lambda n: (slots[n].part != "trappings", len(slots[n].choice.options))):
        taken = {*owned, *picks.values()}
        picks[n] = max(slots[n].choice.options, key=lambda option: _appeal(option, slots[n].part, race, taken))
    return [picks[n] for n in range(len(slots))]


def _appeal(option: str, part: Part, race: str, taken: set[str]) -> tuple[bool, int]:
    """Something new, and then something that changes a number. The first of equals wins."""
    if part == "trappings":
        return True, int(fold(race) in fold(split_brackets(option.split("&")[0].strip())[1]) and bool(race))
    if part == "skills":
        return option not in taken, int(option in _FAVOURITES)
    weapons = [weapon for thing in taken if (weapon := as_weapon(thing.split("&")[0].strip()))]
    group = split_brackets(option)[1]
    if group and any(group in (weapon.name, *weapon.qualities) for weapon in weapons):
        return option not in taken, 3
    effects = [bonus for effect in TalentEffect for bonus in talents.bonuses((option,), effect)]
    if any(not bonus.when for bonus in effects):
        return option not in taken, 2
    return option not in taken, int(bool(effects))


def equip(sheet: Sheet, slots: Sequence[Slot], picks: Sequence[str], amounts: Mapping[str, int]) -> Sheet:
    """Give a new character their kit. A skill that comes twice gains +10."""
    for slot, pick in zip(slots, picks, strict=True):
        if slot.part == "skills":
            mastery = min(MAX_MASTERY, sheet.skills.get(pick, -10) + 10)
            sheet = replace(sheet, skills={**sheet.skills, pick: mastery})
        elif slot.part == "talents":
            sheet = replace(sheet, talents=tuple(dict.fromkeys((*sheet.talents, pick))))
        else:
            for thing in _things(pick, amounts):
                sheet = _with_thing(sheet, thing)
    weapons = sorted(sheet.weapons, key=lambda weapon: _worth(weapon, sheet), reverse=True)
    return replace(sheet, weapons=tuple(weapons), has_kit=True)


def complete(sheet: Sheet, career: Career, rng: Rng) -> Sheet:
    """Add to a typed or pasted sheet whatever it lacks of its kit. Its profile, and any armour or money, stand."""
    slots = slots_of(sheet.race, career)
    lacking = []
    for part, owned in (("skills", sheet.skills), ("talents", sheet.talents)):
        for from_race in (True, False):
            choices = [slot.choice for slot in slots if (slot.part, slot.from_race) == (part, from_race)]
            lacking += [Slot(part, choice) for choice in unmet(choices, owned)]  # type: ignore[arg-type]
    lacking += [slot for slot in slots if slot.part == "trappings"]
    picks = picks_for(lacking, sheet.race, {}, [*sheet.skills, *sheet.talents])
    kit = equip(Sheet(sheet.name, sheet.profile), lacking, picks, roll_amounts([career], rng))

    # A sword on the sheet is the kit's Hand Weapon.
    owned_weapons = {replace(weapon, name="") for weapon in sheet.weapons}
    weapons = [weapon for weapon in kit.weapons if replace(weapon, name="") not in owned_weapons]
    owned_things = set(map(fold, sheet.trappings))
    armoured = sheet if any(sheet.armour.values()) else kit
    return replace(
        sheet,
        skills={**sheet.skills, **{name: mastery for name, mastery in kit.skills.items() if not sheet.knows(name)}},
        weapons=(*sheet.weapons, *weapons),
        armour=armoured.armour,
        worn=armoured.worn,
        trappings={
            **sheet.trappings,
            **{name: n for name, n in kit.trappings.items() if fold(name) not in owned_things},
        },
        pennies=sheet.pennies or kit.pennies,
        has_kit=True,
    ).with_talents(dict.fromkeys((*sheet.talents, *kit.talents)))


def _things(option: str, amounts: Mapping[str, int]) -> list[str]:
    things = [piece for thing in option.split("&") for piece in unwrapped(thing.strip())]
    return [_DICE.sub(str(amounts.get(thing, 1)), thing) for thing in things]


def _with_thing(sheet: Sheet, thing: str) -> Sheet:
    pennies = money_in(split_brackets(thing)[0])
    if pennies is not None:
        return with_money(sheet, abs(pennies))
    name, count = read_count(thing)
    # The second of a kind comes from what everyone starts with, and is no use.
    if name in sheet.trappings or as_piece(name) in sheet.worn or as_weapon(name) in sheet.weapons:
        return sheet
    return acquire(sheet, name, count or 1)


def _worth(weapon: Weapon, sheet: Sheet) -> float:
    """Roughly the Wounds that an attack deals to a common foe, for choosing what to have in hand."""
    if weapon.damage is None:
        return 0
    damage = 2.5 + weapon.damage
    if weapon.adds_sb:
        damage += sheet.sb
    if Quality.IMPACT in weapon.qualities:
        damage += 1.5
    return damage * sheet.profile[Stat.WS if weapon.kind is Kind.MELEE else Stat.BS]
