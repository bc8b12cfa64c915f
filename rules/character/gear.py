"""What a character owns: money, trappings, and the weapons and armour among them."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from rules.book.armour import put_on, take_off
from rules.book.craftsmanship import as_a_label
from rules.book.typed_armour import piece_named
from rules.book.weapons import WEAPONS, Kind, Quality, Weapon, read_weapon
from rules.character.ammunition import with_trappings
from rules.character.sheet import MAX_COUNT, Sheet, within_limits
from rules.character.wares import read_count
from rules.errors import Refusal, quote
from rules.text.money import MAX_PENNIES, describe_money
from rules.text.names import Index, fold, split_brackets
from rules.text.polish import POLISH


def read_count_for(sheet: Sheet, text: str) -> tuple[str, int]:
    """Read a thing and how many. The whole name of a trapping on the sheet is one of it, whatever numbers it has."""
    if any(fold(text) == fold(owned) for owned in sheet.trappings):
        return text, 1
    name, count = read_count(text)
    return name, count or 1


def with_money(sheet: Sheet, change: int) -> Sheet:
    """The sheet with pennies added or taken away, or a refusal if the purse would be below 0 or too full."""
    if sheet.pennies + change < 0:
        raise Refusal(f"That takes {describe_money(change)}, and {sheet.name} has {describe_money(sheet.pennies)}.")
    if sheet.pennies + change > MAX_PENNIES:
        raise Refusal(f"A purse holds {describe_money(MAX_PENNIES)} at most.")
    return replace(sheet, pennies=sheet.pennies + change)


def with_trapping(sheet: Sheet, name: str, count: int) -> Sheet:
    """The sheet with more of a trapping, or with a negative count fewer. The sheet's own spelling is kept."""
    name = _as_spelt(sheet, name)
    had = sheet.trappings.get(name, 0)
    if not 0 <= had + count <= MAX_COUNT:
        raise Refusal(f"{sheet.name} has {had} of {quote(name)}, and can have 0 to {MAX_COUNT:,}.")
    return within_limits(with_trappings(sheet, {**sheet.trappings, name: had + count}))


def with_things_back(sheet: Sheet, things: Mapping[str, int]) -> Sheet:
    """The sheet with so many more of each trapping, or fewer as far as it has them. Its own spelling is kept."""
    for typed, count in things.items():
        name = _as_spelt(sheet, typed)
        sheet = with_trappings(sheet, {**sheet.trappings, name: min(MAX_COUNT, sheet.trappings.get(name, 0) + count)})
    return sheet


def _as_spelt(sheet: Sheet, name: str) -> str:
    return Index("", [(owned, owned) for owned in sheet.trappings]).exact(name) or name


def as_weapon(name: str) -> Weapon | None:
    """The weapon that a thing is, if it is one: `Hand Weapon (Hatchet)`, `Old Axe (SB+1)`."""
    listed = WEAPONS.exact(split_brackets(name)[0])
    if listed and listed.kind is Kind.SPELL:
        return None
    weapon = read_weapon(name)
    if weapon.kind in (Kind.MELEE, Kind.MISSILE):
        return weapon
    return None


def acquire(sheet: Sheet, thing: str | Weapon, count: int = 1) -> Sheet:
    """Give a thing to a character.

    A weapon joins the weapons, armour is put on, and anything else, or a spare piece, is a trapping.
    """
    if isinstance(thing, str):
        piece = piece_named(thing)
        if piece and piece not in sheet.worn:
            sheet = wear(sheet, piece)
            count -= 1
        weapon = as_weapon(thing)
        if weapon is None:
            return with_trapping(sheet, thing, count)
        thing = weapon
    return within_limits(replace(sheet, weapons=sheet.weapons + (thing,) * count))


def wear(sheet: Sheet, piece: str) -> Sheet:
    """Put on a new piece of armour. Whichever piece is then needless goes into the pack."""
    armour, worn = put_on(sheet.armour, sheet.worn, piece)
    needless = [name for name in (*sheet.worn, piece) if name not in worn]
    sheet = replace(sheet, armour=armour, worn=worn)
    for name in needless:
        sheet = with_trapping(sheet, name, 1)
    return sheet


def out_of_the_pack(sheet: Sheet, is_it: Callable[[str], bool]) -> Sheet:
    """The sheet with one fewer of the first trapping that `is_it` picks, if there is one."""
    for name in sheet.trappings:
        if is_it(name):
            return with_trapping(sheet, name, -1)
    return sheet


@lru_cache(maxsize=2048)
def packed_weapon(trapping: str) -> Weapon | None:
    """The weapon that a trapping is, if it is a listed one or gives its damage. A trophy of claws is none."""
    base, details = split_brackets(as_a_label(trapping))
    if not (WEAPONS.exact(base) or re.search(r"(?i)\b(?:SB|damage)\b", details)):
        return None
    with suppress(Refusal):
        weapon = as_weapon(trapping)
        if weapon and weapon.is_a_thing:
            return weapon
    return None


def wield(sheet: Sheet, name: str) -> Sheet:
    """Take a weapon in hand. Nothing changes for a thing that is no weapon, or is Off-hand and so counts anyway."""
    weapon = as_weapon(name)
    if weapon is None or Quality.OFF_HAND in weapon.qualities:
        return sheet
    return replace(sheet, in_hand=weapon.name)


def possessions(sheet: Sheet) -> Index[str]:
    """All that a character could part with, by name: trappings, weapons and the armour that they wear."""
    weapons = [weapon.name for weapon in sheet.weapons if weapon.kind is not Kind.SPELL]
    names = [*sheet.trappings, *weapons, *sheet.worn]
    return Index(f"possession of {sheet.name}", [(name, name) for name in names], POLISH)


def part_with(sheet: Sheet, typed: str, count: int) -> tuple[Sheet, str | Weapon]:
    """The sheet without a possession, and the thing itself. A spare goes before one that is in use."""
    name = possessions(sheet).find(typed, "/purse lists what they have.")
    if name in sheet.trappings:
        return with_trapping(sheet, name, -count), name
    copies = [weapon for weapon in sheet.weapons if weapon.name == name]
    # What is no weapon is a piece of armour, and one of each is worn.
    owned = max(1, len(copies))
    if count > owned:
        raise Refusal(f"{sheet.name} has only {owned} of {quote(name)}.")
    if copies:
        return with_weapons(sheet, without_copies(sheet.weapons, name, count)), copies[-1]
    return without_piece(sheet, name), name


def without_piece(sheet: Sheet, piece: str) -> Sheet:
    """The sheet with a piece of armour taken off, and its points with it."""
    armour, worn = take_off(sheet.armour, sheet.worn, piece)
    return replace(sheet, armour=armour, worn=worn)


def without_copies(weapons: Iterable[Weapon], name: str, count: int) -> list[Weapon]:
    """The weapons without the last `count` of this name."""
    kept = list(weapons)
    places = [at for at, weapon in enumerate(kept) if fold(weapon.name) == fold(name)]
    last_first = places[::-1]
    for at in last_first[:count]:
        del kept[at]
    return kept


def with_weapons(sheet: Sheet, weapons: Iterable[Weapon]) -> Sheet:
    """The sheet with these weapons. One that has gone from the list is no longer in hand."""
    after = replace(sheet, weapons=tuple(weapons))
    gone = {weapon.name for weapon in sheet.weapons} - {weapon.name for weapon in after.weapons}
    if sheet.in_hand in gone:
        return replace(after, in_hand="")
    return after
