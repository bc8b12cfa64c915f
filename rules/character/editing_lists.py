"""Editing one of a sheet's lists. A plain list replaces the old one; one with `+Swim` or `-Row` in it changes it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from rules.book.armour import pieces_in, read_armour, take_off, with_typed_points
from rules.book.skills import read_skill, read_talent, skill_in_english, skills_in_english, talent_in_english
from rules.book.weapons import Kind, Weapon, read_weapon
from rules.character import gear
from rules.character.ammunition import with_trappings
from rules.character.sheet import MAX_SKILLS, Sheet
from rules.text.money import money_among_things, without_reason
from rules.text.names import Index, fold, split_brackets, split_list
from rules.text.polish import POLISH

# Far past what any list may hold, so the sheet will be refused: the rest would only cost time.
_MOST_ENTRIES = 2 * MAX_SKILLS


def is_amendment(text: str) -> bool:
    """Whether a typed list has a signed entry, and so changes the old list instead of replacing it."""
    return not is_none(text) and any(entry[0] in "+-−" for entry in split_list(text))


def is_none(text: str) -> bool:
    """Whether the text asks for nothing at all: `none`, or a dash."""
    return fold(text) in ("none", "-", "—")


def entries(text: str) -> Iterator[tuple[bool, str]]:
    """Each entry of a typed list: whether it is to be taken away, and its text without the sign."""
    if is_none(text):
        return
    for entry in split_list(text)[:_MOST_ENTRIES]:
        remove = entry[0] in "-−"
        bare = re.sub(r"(?i)^(?:[-+−&]|and\b)\s*|\.$", "", entry)
        yield remove, bare


def _on_sheet(names: Iterable[str], typed: str) -> str:
    """The one of a sheet's names that was typed in whole or in part, or a refusal."""
    return Index("entry on the sheet", [(name, name) for name in names], POLISH).find(typed)


def _spelt_as(names: Iterable[str], name: str) -> str:
    """The name as it is spelt among `names`, or as it is if it is not among them."""
    return next((known for known in names if fold(known) == fold(name)), name)


def edit_skills(old: Mapping[str, int], text: str) -> dict[str, int]:
    """The skills, with their mastery, after a typed list has replaced or changed them."""
    skills = {}
    if is_amendment(text):
        skills = skills_in_english(old)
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
    """The talents after a typed list has replaced or changed them."""
    talents = []
    if is_amendment(text):
        talents = list(dict.fromkeys(map(talent_in_english, old)))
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
    """The sheet after a typed list has replaced or changed its weapons and spells."""
    amending = is_amendment(text)
    if not amending:
        # A whole new list says by its order what is in hand.
        sheet = replace(sheet, weapons=(), in_hand="")
    weapons = list(sheet.weapons)
    for remove, entry in entries(text):
        if remove:
            name = _on_sheet((weapon.name for weapon in weapons), entry)
            weapons = gear.without_copies(weapons, name, 1)
            continue
        _, bracketed = split_brackets(entry)
        new = read_weapon(entry)
        _add_weapon(weapons, new, may_correct=amending and bool(bracketed))
        if amending:
            sheet = gear.out_of_the_pack(sheet, partial(_is_weapon, new))
    return gear.with_weapons(sheet, weapons)


def _is_weapon(weapon: Weapon, trapping: str) -> bool:
    return gear.packed_weapon(trapping) == weapon


def _is_piece(piece: str, trapping: str) -> bool:
    return gear.as_piece(trapping) == piece


def edit_armour(sheet: Sheet, text: str) -> Sheet:
    """The sheet after its armour is changed as typed.

    `+Helmet`, `-Helmet`, `head 2` and `body +1` change only that. Pieces with no sign, or bare numbers, replace.
    """
    text = text.strip().replace("−", "-")
    if points := with_typed_points(sheet.armour, text):
        return replace(sheet, armour=points)
    if not any(re.match(r"[-+] ?[^\W\d_]", entry) for entry in split_list(text)):
        return replace(sheet, armour=read_armour(text), worn=tuple(dict.fromkeys(pieces_in(text))))
    for remove, entry in entries(text):
        for piece in pieces_in(entry):
            if remove:
                armour, worn = take_off(sheet.armour, sheet.worn, piece)
                sheet = replace(sheet, armour=armour, worn=worn)
            else:
                sheet = gear.wear(gear.out_of_the_pack(sheet, partial(_is_piece, piece)), piece)
    return sheet


def _add_weapon(weapons: list[Weapon], new: Weapon, *, may_correct: bool) -> None:
    """Add a weapon to the list, or put it in the place of the first with its name.

    A second dagger is one for each hand. Other numbers for a name correct the weapon that has it, and a spell is
    only known once.
    """
    namesakes = [at for at, weapon in enumerate(weapons) if fold(weapon.name) == fold(new.name)]
    if namesakes:
        first = namesakes[0]
        corrects = may_correct and weapons[first] != new
        if corrects or new.kind is Kind.SPELL:
            weapons[first] = new
            return
    weapons.append(new)


def edit_trappings(sheet: Sheet, text: str) -> Sheet:
    """The sheet after a typed list has replaced or changed its trappings.

    Money among them is the purse's. A plain list that names no money leaves the purse alone.
    """
    read = []
    for remove, entry in entries(text):
        pennies = money_among_things(without_reason(entry))
        read.append((remove, entry, pennies))
    if not is_amendment(text):
        sheet = with_trappings(sheet, {})
        names_money = any(pennies is not None for _, _, pennies in read)
        if names_money:
            sheet = replace(sheet, pennies=0)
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
