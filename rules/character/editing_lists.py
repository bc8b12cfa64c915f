"""Editing one of a sheet's lists. A plain list replaces the old one; one with `+Swim` or `-Row` in it changes it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from rules.book.skills import read_skill, read_talent, skill_in_english, skills_in_english, talent_in_english
from rules.book.weapons import Kind, read_weapon
from rules.character import gear
from rules.character.sheet import MAX_SKILLS, Sheet
from rules.text.money import money_among_things, without_reason
from rules.text.names import Index, fold, split_brackets, split_list
from rules.text.polish import POLISH

# Far past what any list may hold, so the sheet will be refused: the rest would only cost time.
_MOST_ENTRIES = 2 * MAX_SKILLS


def is_amendment(text: str) -> bool:
    return not is_none(text) and any(entry[0] in "+-−" for entry in split_list(text))


def is_none(text: str) -> bool:
    return fold(text) in ("none", "-", "—")


def entries(text: str) -> Iterator[tuple[bool, str]]:
    """Each entry: whether it is to be taken away, and its text."""
    for entry in [] if is_none(text) else split_list(text)[:_MOST_ENTRIES]:
        yield entry[0] in "-−", re.sub(r"(?i)^(?:[-+−&]|and\b)\s*|\.$", "", entry)


def _on_sheet(names: Iterable[str], typed: str) -> str:
    return Index("entry on the sheet", [(name, name) for name in names], POLISH).find(typed)


def _spelt_as(names: Iterable[str], name: str) -> str:
    return next((known for known in names if fold(known) == fold(name)), name)


def edit_skills(old: Mapping[str, int], text: str) -> dict[str, int]:
    skills = skills_in_english(old) if is_amendment(text) else {}
    for remove, entry in entries(text):
        if remove:
            del skills[_on_sheet(skills, skill_in_english(entry))]
            continue
        for name, mastery in list(read_skill(entry).items())[:_MOST_ENTRIES]:
            name = _spelt_as(skills, name)
            # Naming a skill that is there already takes none of its mastery away.
            skills[name] = mastery or skills.get(name, 0)
        if len(skills) > _MOST_ENTRIES:
            break
    return skills


def edit_talents(old: Iterable[str], text: str) -> list[str]:
    talents = list(dict.fromkeys(map(talent_in_english, old))) if is_amendment(text) else []
    for remove, entry in entries(text):
        if remove:
            talents.remove(_on_sheet(talents, talent_in_english(entry)))
            continue
        for name in read_talent(entry)[:_MOST_ENTRIES]:
            if _spelt_as(talents, name) not in talents:
                talents.append(name)
        if len(talents) > _MOST_ENTRIES:
            break
    return talents


def edit_weapons(sheet: Sheet, text: str) -> Sheet:
    amending = is_amendment(text)
    weapons = list(sheet.weapons) if amending else []
    for remove, entry in entries(text):
        if remove:
            weapons = gear.without_copies(weapons, _on_sheet((weapon.name for weapon in weapons), entry), 1)
            continue
        new = read_weapon(entry)
        namesakes = [at for at, weapon in enumerate(weapons) if fold(weapon.name) == fold(new.name)]
        # A second dagger is one for each hand. Other numbers for a name correct the weapon that has it.
        corrects = namesakes and amending and split_brackets(entry)[1] and weapons[namesakes[0]] != new
        if corrects or (namesakes and new.kind is Kind.SPELL):
            weapons[namesakes[0]] = new
        else:
            weapons.append(new)
    # A whole new list says by its order what is in hand.
    return gear.with_weapons(sheet if amending else replace(sheet, in_hand=""), weapons)


def edit_trappings(sheet: Sheet, text: str) -> Sheet:
    """Money among them is the purse's. A plain list that names no money leaves the purse alone."""
    read = [(remove, entry, money_among_things(without_reason(entry))) for remove, entry in entries(text)]
    if not is_amendment(text):
        names_money = any(pennies is not None for _, _, pennies in read)
        sheet = replace(sheet, trappings={}, pennies=0 if names_money else sheet.pennies)
    for remove, entry, pennies in read:
        sign = -1 if remove else 1
        if pennies is not None:
            sheet = gear.with_money(sheet, sign * pennies)
            continue
        name, count = gear.read_count(entry)
        if remove:
            name = _on_sheet(sheet.trappings, name)
        sheet = gear.with_trapping(sheet, name, sign * (count or 1))
    return sheet
