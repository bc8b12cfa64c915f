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
from rules.book.typed_armour import piece_named, unwrapped
from rules.book.weapon_types import lacks_talent, type_of
from rules.book.weapons import Kind, Quality, Weapon
from rules.character.career_choices import Choice, alternatives, choices_in, unmet
from rules.character.gear import acquire, as_weapon, with_money
from rules.character.sheet import Sheet
from rules.character.wares import read_count
from rules.dice import Rng
from rules.dice.notation import roll_total
from rules.text.money import money_in
from rules.text.names import fold, split_brackets

Part = Literal["skills", "talents", "trappings"]
_LEARNT: tuple[Part, ...] = ("skills", "talents")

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
    """A career's trappings, and then what everyone starts with."""
    for_everyone = [*data.entries(_EVERYONE["trappings"]), _EVERYONE["money"]]
    if career is None:
        return for_everyone
    return [*career.trappings, *for_everyone]


def everyone_has(thing: str) -> bool:
    """Whether a thing is among those that every new character starts with."""
    return thing in _things_on_offer(None)


def _things_on_offer(career: Career | None) -> list[str]:
    """Every thing in every option of a kit's trappings."""
    things = []
    for entry in _trapping_entries(career):
        for option in alternatives(entry):
            things += _joined_in(option)
    return things


def _joined_in(option: str) -> list[str]:
    """The things that an option joins with `&`."""
    return [thing.strip() for thing in option.split("&")]


def slots_of(race: str, career: Career | None) -> list[Slot]:
    """The slots of a kit. The race's come first, so they keep their places when the career is switched."""
    slots = []
    if race in RACE_LISTS:
        for part in _LEARNT:
            entries = data.entries(RACE_LISTS[race][part])
            slots += [Slot(part, choice, from_race=True) for choice in choices_in(entries)]
    if career:
        slots += [Slot("skills", choice) for choice in choices_in(career.skills)]
        slots += [Slot("talents", choice) for choice in choices_in(career.talents)]
    slots += [Slot("trappings", Choice(tuple(alternatives(entry)))) for entry in _trapping_entries(career)]
    # An imported career may ask for any speciality of a skill that has none listed.
    return [slot for slot in slots if slot.choice.options]


def roll_amounts(careers: Sequence[Career | None], rng: Rng) -> dict[str, int]:
    """Roll every amount that is given in dice, as in `2d10 gc`, by the text of its entry."""
    amounts: dict[str, int] = {}
    for career in careers:
        for thing in _things_on_offer(career):
            dice = _DICE.search(thing)
            if dice and thing not in amounts:
                amounts[thing] = roll_total(dice[0], rng)
    return amounts


def picks_for(slots: Sequence[Slot], race: str, chosen: Mapping[int, str], owned: Collection[str] = ()) -> list[str]:
    """What each slot gives: its only option, the one `chosen` by the slot's number, else a sensible one."""
    picks = {n: slot.choice.options[0] for n, slot in enumerate(slots) if len(slot.choice.options) == 1}
    picks.update(chosen)
    # Trappings first, as a weapon speaks for its talent, and then the narrowest choices.
    left = [n for n in range(len(slots)) if n not in picks]
    for n in sorted(left, key=lambda n: (slots[n].part != "trappings", len(slots[n].choice.options))):
        taken = {*owned, *picks.values()}
        picks[n] = max(slots[n].choice.options, key=lambda option: _appeal(option, slots[n].part, race, taken))
    return [picks[n] for n in range(len(slots))]


def _appeal(option: str, part: Part, race: str, taken: set[str]) -> tuple[bool, int]:
    """How good a default an option is, as a key: first whether it is new, then how useful. The first of equals wins."""
    if part == "trappings":
        return True, int(_is_for_race(option, race))
    is_new = option not in taken
    if part == "skills":
        return is_new, int(option in _FAVOURITES)
    return is_new, _talent_appeal(option, taken)


def _is_for_race(option: str, race: str) -> bool:
    """Whether the brackets after an option's first thing name this race."""
    _, note = split_brackets(_joined_in(option)[0])
    return bool(race) and fold(race) in fold(note)


def _talent_appeal(talent: str, taken: set[str]) -> int:
    """Rank a talent: 3 if it is for a weapon in the kit, 2 if it always changes a number, 1 if it may, else 0."""
    weapons = (weapon for option in taken if (weapon := as_weapon(_joined_in(option)[0])))
    _, group = split_brackets(talent)
    if group and any(group == type_of(weapon).group for weapon in weapons):
        return 3
    bonuses = [bonus for effect in TalentEffect for bonus in talents.bonuses((talent,), effect) if bonus.amount]
    if any(not bonus.when for bonus in bonuses):
        return 2
    if bonuses:
        return 1
    return 0


def equip(sheet: Sheet, slots: Sequence[Slot], picks: Sequence[str], amounts: Mapping[str, int]) -> Sheet:
    """Give a new character their kit. A skill that comes twice gains +10."""
    for slot, pick in zip(slots, picks, strict=True):
        if slot.part == "skills":
            mastery = 0
            if pick in sheet.skills:
                mastery = min(MAX_MASTERY, sheet.skills[pick] + 10)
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
    lacking = _lacking_slots(sheet, career)
    picks = picks_for(lacking, sheet.race, {}, [*sheet.skills, *sheet.talents])
    kit = equip(Sheet(sheet.name, sheet.profile), lacking, picks, roll_amounts([career], rng))
    return _with_kit(sheet, kit)


def _lacking_slots(sheet: Sheet, career: Career) -> list[Slot]:
    """The slots of a kit that a sheet's skills and talents do not meet, and those of all its trappings."""
    slots = slots_of(sheet.race, career)
    owned: dict[Part, Collection[str]] = {"skills": sheet.skills, "talents": sheet.talents}
    lacking = []
    for part in _LEARNT:
        for from_race in (True, False):
            choices = [slot.choice for slot in slots if slot.part == part and slot.from_race == from_race]
            lacking += [Slot(part, choice) for choice in unmet(choices, owned[part])]
    return lacking + [slot for slot in slots if slot.part == "trappings"]


def _with_kit(sheet: Sheet, kit: Sheet) -> Sheet:
    """The sheet with whatever it lacks of `kit`, which is a blank sheet that has been equipped."""
    skills = {name: mastery for name, mastery in kit.skills.items() if not sheet.knows(name)}
    # A sword on the sheet is the kit's Hand Weapon.
    owned_weapons = {replace(weapon, name="") for weapon in sheet.weapons}
    weapons = [weapon for weapon in kit.weapons if replace(weapon, name="") not in owned_weapons]
    owned_things = set(map(fold, sheet.trappings))
    trappings = {name: count for name, count in kit.trappings.items() if fold(name) not in owned_things}

    if not any(sheet.armour.values()):
        sheet = replace(sheet, armour=kit.armour, worn=kit.worn)
    sheet = replace(
        sheet,
        skills={**sheet.skills, **skills},
        weapons=(*sheet.weapons, *weapons),
        trappings={**sheet.trappings, **trappings},
        pennies=sheet.pennies or kit.pennies,
        has_kit=True,
    )
    return sheet.with_talents(dict.fromkeys((*sheet.talents, *kit.talents)))


def _things(option: str, amounts: Mapping[str, int]) -> list[str]:
    """The single things of an option, with the rolled amounts in place of their dice."""
    things = [piece for thing in _joined_in(option) for piece in unwrapped(thing)]
    return [_DICE.sub(str(amounts.get(thing, 1)), thing) for thing in things]


def _with_thing(sheet: Sheet, thing: str) -> Sheet:
    """Give a sheet one thing of its kit, which may be money."""
    pennies = money_in(split_brackets(thing)[0])
    if pennies is not None:
        return with_money(sheet, abs(pennies))
    name, count = read_count(thing)
    # The second of a kind comes from what everyone starts with, and is no use.
    if name in sheet.trappings or piece_named(name) in sheet.worn or as_weapon(name) in sheet.weapons:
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
    if lacks_talent(sheet.talents, weapon):
        damage /= 2
    if weapon.kind is Kind.MELEE:
        return damage * sheet.profile[Stat.WS]
    return damage * sheet.profile[Stat.BS]
