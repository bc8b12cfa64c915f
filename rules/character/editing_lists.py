"""Editing one of a sheet's lists. A plain list replaces the old one; one with `+Swim` or `-Row` in it changes it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial

from rules.book.armour import points_of
from rules.book.skills import read_skill, read_talent, skill_as_listed, skills_as_listed, talent_as_listed
from rules.book.typed_armour import (
    PieceChange,
    piece_named,
    read_armour_changes,
    read_bare_points,
    with_extra,
    with_points,
)
from rules.book.weapons import Kind, Weapon, read_weapon
from rules.character import gear
from rules.character.ammunition import kind_of, supplies, with_trappings
from rules.character.purse_lists import read_sums_and_things, things_in
from rules.character.sheet import MAX_SKILLS, Sheet
from rules.character.wares import read_weapon_count
from rules.errors import Refusal, quote
from rules.text.amounts import Change, is_amendment, read_changes
from rules.text.names import Index, fold, split_brackets
from rules.text.polish import POLISH

# Far past what any list may hold, so the sheet will be refused: the rest would only cost time.
_MOST_ENTRIES = 2 * MAX_SKILLS


def _changes(text: str) -> list[Change]:
    return read_changes(text)[:_MOST_ENTRIES]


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
        skills = skills_as_listed(old)
    for sign, entry in _changes(text):
        if sign == "-":
            del skills[_on_sheet(skills, skill_as_listed(entry))]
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
        talents = list(dict.fromkeys(map(talent_as_listed, old)))
    for sign, entry in _changes(text):
        if sign == "-":
            talents.remove(_on_sheet(talents, talent_as_listed(entry)))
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
    for sign, entry in (thing for change in _changes(text) for thing in _weapons_in(change)):
        typed, count = read_weapon_count(entry)
        if count and kind_of(typed):
            sheet = _with_ammunition(sheet, typed, -count if sign == "-" else count, amending=amending)
            continue
        if sign == "-":
            weapons = _without_weapons(weapons, typed, count or 1)
            continue
        _, bracketed = split_brackets(typed)
        new = read_weapon(typed)
        for _copy in range(min(count or 1, _MOST_ENTRIES)):
            _add_weapon(weapons, new, may_correct=amending and bool(bracketed) and count is None)
            if amending:
                sheet = gear.out_of_the_pack(sheet, partial(_is_weapon, new))
        if len(weapons) > _MOST_ENTRIES:
            break
    return gear.with_weapons(sheet, weapons)


def _weapons_in(change: Change) -> list[Change]:
    """Split `sword and shield`. A weapon with numbers of its own, such as `Ball and Chain (SB+1)`, is one."""
    return [change] if change.text.endswith(")") else things_in(change)


def _with_ammunition(sheet: Sheet, name: str, count: int, *, amending: bool) -> Sheet:
    """Put the `10 bolts` of a list of weapons among the trappings. In a whole new list, that is how many there are."""
    if not amending:
        count -= sum(supplies(sheet, kind_of(name) or "").values())
    return gear.with_trapping(sheet, next(iter(supplies(sheet, kind_of(name) or "")), name), count)


def _without_weapons(weapons: list[Weapon], typed: str, count: int) -> list[Weapon]:
    """The weapons without so many of one, or a refusal if there are fewer."""
    name = _on_sheet((weapon.name for weapon in weapons), typed)
    kept = gear.without_copies(weapons, name, count)
    if len(weapons) - len(kept) < count:
        raise Refusal(f"The sheet has only {len(weapons) - len(kept)} of {quote(name)}.")
    return kept


def _is_weapon(weapon: Weapon, trapping: str) -> bool:
    return gear.packed_weapon(trapping) == weapon


def _is_piece(piece: str, trapping: str) -> bool:
    return piece_named(trapping) == piece


def edit_armour(sheet: Sheet, text: str) -> Sheet:
    """The sheet after its armour is changed as typed.

    `+Helmet`, `-Helmet`, `head 2` and `body +1` change only that. Pieces with no sign, or bare numbers, replace.
    """
    if points := read_bare_points(text):
        return replace(sheet, armour=points, worn=())
    changes = read_armour_changes(text)
    pieces = [change for change in changes if isinstance(change, PieceChange)]
    if pieces and not any(piece.sign for piece in pieces):
        worn = tuple(dict.fromkeys(piece.piece for piece in pieces))
        sheet = replace(sheet, armour=points_of(worn), worn=worn)
    else:
        for piece in pieces:
            sheet = _with_piece_changed(sheet, piece)
    armour = sheet.armour
    for change in changes:
        if isinstance(change, str):
            armour = with_points(armour, change)
        elif change.sign != "-":
            armour = with_extra(armour, change.extra)
    return replace(sheet, armour=armour)


def _with_piece_changed(sheet: Sheet, change: PieceChange) -> Sheet:
    if change.sign == "-":
        return gear.without_piece(sheet, change.piece)
    return gear.wear(gear.out_of_the_pack(sheet, partial(_is_piece, change.piece)), change.piece)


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
    changes = read_sums_and_things(text)[:_MOST_ENTRIES]
    if not is_amendment(text):
        sheet = with_trappings(sheet, {})
        if any(isinstance(change, int) for change in changes):
            sheet = replace(sheet, pennies=0)
    for change in changes:
        if isinstance(change, int):
            sheet = gear.with_money(sheet, change)
            continue
        name, count = gear.read_count_for(sheet, change.text)
        if change.removes:
            sheet = gear.with_trapping(sheet, _on_sheet(sheet.trappings, name), -count)
        else:
            sheet = gear.with_trapping(sheet, name, count)
    return sheet
