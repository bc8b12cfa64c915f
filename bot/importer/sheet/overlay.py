"""Laying a stat block over the sheet of the character whom it names."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.importer.doubts import Doubt, DoubtKind, Excerpt
from bot.importer.sheet.reading import ADVANCES, Reading
from bot.importer.words import FORTUNE, LEFT
from rules.book.profile import FATE, INSANITY, Stat
from rules.book.talents import TalentEffect, bonuses
from rules.character.ammunition import with_trappings
from rules.character.dealings import with_dealings_kept, with_purchases_kept
from rules.character.editing import with_values
from rules.character.experience import Purchase
from rules.character.gear import with_weapons
from rules.character.sheet import Sheet


def over(reading: Reading, old: Sheet, purchases: Sequence[Purchase] = ()) -> Reading:
    """Lay a reading over an old sheet, keeping what the text is silent on and all that play has done.

    `purchases` are what the old sheet's XP has bought. An export is whole, and comes back as it is.
    """
    if reading.ledger is not None:
        return reading
    new = reading.sheet

    def says(part: str, value: object) -> bool:
        """Whether the text gives this part. An explicit `FP 0` or `Armour: None` counts too."""
        return bool(value) or part in reading.stated

    sheet, behind = _with_profile(reading, old, purchases)
    sheet = replace(sheet, name=new.name, race=new.race or old.race, careers=_careers(old.careers, new.careers))
    points = {FATE: new.fate, INSANITY: new.insanity}
    sheet = with_values(sheet, {label: value for label, value in points.items() if says(label, value)})
    if says("skills", new.skills):
        sheet = replace(sheet, skills=new.skills)
    if says("talents", new.talents):
        sheet = sheet.with_talents(new.talents)
    if says("weapons", new.weapons):
        sheet = with_weapons(sheet, new.weapons)
    if says("armour", any(new.armour.values())) and (new.worn or new.armour != old.armour):
        sheet = replace(sheet, armour=new.armour, worn=new.worn)
    if says("trappings", new.trappings):
        sheet = with_trappings(sheet, new.trappings)
    if says("money", new.pennies):
        sheet = replace(sheet, pennies=new.pennies)
    if says("notes", new.notes):
        sheet = replace(sheet, notes=new.notes)
    sheet = with_dealings_kept(with_purchases_kept(sheet, old, purchases), old)
    doubts = reading.doubts
    if behind:
        values = tuple(Excerpt(str(new.profile[stat]), stat) for stat in behind)
        doubts += (Doubt(DoubtKind.WITHOUT_ADVANCES, values),)
    return replace(reading, sheet=sheet, assumed=(), doubts=(*doubts, *_not_taken(reading, sheet)))


def _not_taken(reading: Reading, laid: Sheet) -> list[Doubt]:
    """A doubt about the Wounds left and the Fortune that the text gives, where play has left others."""
    pairs = {LEFT: (reading.sheet.wounds, laid.wounds), FORTUNE: (reading.sheet.fortune, laid.fortune)}
    differing = {label: pair for label, pair in pairs.items() if label in reading.stated and pair[0] != pair[1]}
    if not differing:
        return []
    values = tuple(Excerpt(str(given), label) for label, (given, _) in differing.items())
    return [Doubt(DoubtKind.AS_PLAYED, values, tuple(kept for _, kept in differing.values()))]


def _with_profile(reading: Reading, old: Sheet, purchases: Sequence[Purchase]) -> tuple[Sheet, list[Stat]]:
    """The old sheet with the text's profile, and the characteristics that were not taken from it.

    Those are the ones in which the text is only behind the advances bought since.
    """
    new = reading.sheet
    values = {stat: new.profile[stat] for stat in Stat if stat not in (*reading.assumed, *reading.lacking)}
    if new.advances or ADVANCES in reading.stated:
        return replace(old.with_profile(values), advances=new.advances), []
    gained = Counter(old.advances)
    staying = old.talents
    if new.talents or "talents" in reading.stated:
        staying = with_purchases_kept(new, old, purchases).talents[len(new.talents) :]
    # What the talents that stay have added stays too.
    for bonus in bonuses(staying, TalentEffect.PROFILE):
        gained[Stat(bonus.subject)] += bonus.amount
    lower = [stat for stat, value in values.items() if value < old.profile[stat] and gained[stat]]
    behind = [stat for stat in lower if values[stat] >= old.profile[stat] - gained[stat]]
    # Below even what it was before any advance, a value cannot hold those advances any more.
    advances = {stat: owned for stat, owned in old.advances.items() if stat in behind or stat not in lower}
    sheet = old.with_profile({stat: value for stat, value in values.items() if stat not in behind})
    return replace(sheet, advances=advances), behind


def _careers(old: tuple[str, ...], new: tuple[str, ...]) -> tuple[str, ...]:
    """The old careers with any that the text adds. A text that names only an earlier one is an old copy."""
    if set(old) <= set(new) and old[-1:] == new[-1:]:
        return max(old, new, key=len)
    return (*old, *(career for career in new if career not in old))
