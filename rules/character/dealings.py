"""What a character has gained and lost in play, so that pasting an old copy of their sheet does not take it back."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from rules.book.skills import skill_as_listed
from rules.character import gear
from rules.character.experience import Purchase
from rules.character.sheet import Dealings, Sheet

T = TypeVar("T")

_MOST_NOTES = 60


def belongings(sheet: Sheet) -> Counter[str]:
    """Count everything on a sheet by name: trappings, weapons and spells, and the armour that is worn."""
    return Counter([*(weapon.name for weapon in sheet.weapons), *sheet.worn]) + Counter(sheet.trappings)


def with_dealings_noted(before: Sheet, after: Sheet) -> Sheet:
    """Return `after` with a note of the money and the things that it had as `before`, where those differ."""
    purses = list(before.dealings.purses)
    if before.pennies != after.pennies and before.pennies not in purses:
        purses.append(before.pennies)
    had = belongings(before)
    has = belongings(after)
    counts = {name: (fewest, most) for name, fewest, most in before.dealings.things}
    for name in (had - has) + (has - had):
        known = (*counts.pop(name, ()), had[name], has[name])
        counts[name] = (min(known), max(known))
    things = [(name, fewest, most) for name, (fewest, most) in counts.items()]
    return replace(after, dealings=Dealings(_remembered(purses), _remembered(things)))


def _remembered(notes: list[T]) -> tuple[T, ...]:
    """The first note, which tells of the sheet as it was made, and the newest of the others."""
    return (*notes[:1], *notes[1:][-_MOST_NOTES:])


def with_dealings_kept(pasted: Sheet, old: Sheet) -> Sheet:
    """Keep the old sheet's money, and its count of each thing, where the pasted one shows what it once had."""
    sheet = pasted
    owned = belongings(old)
    for name, fewest, most in old.dealings.things:
        listed = belongings(sheet)[name]
        if fewest <= listed <= most:
            sheet = _with_more(sheet, old, name, owned[name] - listed)
    if sheet.pennies in old.dealings.purses:
        sheet = replace(sheet, pennies=old.pennies)
    if old.in_hand in (weapon.name for weapon in sheet.weapons) and not sheet.in_hand:
        sheet = replace(sheet, in_hand=old.in_hand)
    return sheet


def _with_more(sheet: Sheet, old: Sheet, name: str, count: int) -> Sheet:
    """Add so many of one of the old sheet's things, or with a negative count take them away."""
    if count > 0:
        weapon = next((weapon for weapon in old.weapons if weapon.name == name), None)
        if weapon or name in old.worn:
            return gear.acquire(sheet, weapon or name, count)
        return gear.with_trapping(sheet, name, count)
    spares = min(-count, sheet.trappings.get(name, 0))
    if spares:
        sheet = gear.with_trapping(sheet, name, -spares)
    left = -count - spares
    if left and name in sheet.worn:
        return gear.without_piece(sheet, name)
    return gear.with_weapons(sheet, gear.without_copies(sheet.weapons, name, left))


def with_purchases_kept(pasted: Sheet, old: Sheet, purchases: Iterable[Purchase]) -> Sheet:
    """Keep the skills and talents that the old sheet has from XP, where the pasted one lacks them."""
    sheet = pasted
    for purchase in purchases:
        name = skill_as_listed(purchase.name) if purchase.kind == "skill" else purchase.name
        if purchase.kind == "skill" and name in old.trained and sheet.trained.get(name, -1) < purchase.amount:
            sheet = replace(sheet, skills={**sheet.trained, name: min(purchase.amount, old.trained[name])})
        if purchase.kind == "talent" and name in old.talents and not sheet.has_talent(name):
            sheet = sheet.with_talents((*sheet.talents, name))
    return sheet
