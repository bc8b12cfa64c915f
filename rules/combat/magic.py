"""Casting, and what a spell that was cast does."""

import re
from dataclasses import dataclass, replace

from rules.book import conditions
from rules.book.profile import Stat
from rules.book.skills import CHANNELLING
from rules.book.weapons import MAX_CASTING_NUMBER, WEAPONS, Kind, Weapon, read_weapon
from rules.character.sheet import Sheet
from rules.character.spells import armament
from rules.combat.hits import Impact
from rules.dice import Casting, Dice, Rng, Roll, Term
from rules.errors import Refusal
from rules.text.names import Index

MAX_INGREDIENT = 3


def spells(sheet: Sheet | None) -> Index[Weapon]:
    """An index of spells by name: the sheet's own, then the listed ones."""
    known = [weapon for _, weapon in WEAPONS]
    if sheet:
        known = [*armament(sheet), *known]
    return Index("spell", [(spell.name, spell) for spell in known if spell.kind is Kind.SPELL])


def likely_spell(text: str, sheet: Sheet | None) -> Weapon | None:
    """The spell that the start of a name means: one of the caster's own if it can, else one that does damage."""
    damaging = [spell for _, spell in spells(None) if spell.damage is not None]
    for likely in (own_spells(sheet), damaging):
        if found := Index("", [(spell.name, spell) for spell in likely]).get(text):
            return found
    return None


def own_spells(sheet: Sheet | None) -> list[Weapon]:
    """The spells written on a sheet, and those of its lores."""
    if sheet is None:
        return []
    return [spell for spell in armament(sheet) if spell.kind is Kind.SPELL]


def find_spell(text: str, sheet: Sheet | None) -> Weapon:
    """A spell by its name, written out, or as a bare casting number. That last has an empty name."""
    if match := re.fullmatch(r"(?i)\s*(?:CN)?\s*(\d{1,4})\s*", text):
        casting_number = int(match[1])
        if not 1 <= casting_number <= MAX_CASTING_NUMBER:
            raise Refusal(f"A spell needs a casting number from 1 to {MAX_CASTING_NUMBER}.")
        return Weapon("", Kind.SPELL, casting_number=casting_number)
    index = spells(sheet)
    if "(" in text and not index.exact(text):
        written = read_weapon(text)
        if written.kind is Kind.SPELL:
            return written
    if likely := index.exact(text) or likely_spell(text, sheet):
        return likely
    return index.find(text, "Give its casting number, or write it out: Witchfire (CN 9, damage 4).")


def magic_of(sheet: Sheet) -> tuple[int, bool]:
    """A caster's Mag, and whether they know Channelling. Refuses one with Mag 0."""
    if not sheet.profile[Stat.MAG]:
        raise Refusal(f"{sheet.name} has Mag 0 and cannot cast.")
    return sheet.profile[Stat.MAG], sheet.knows(CHANNELLING)


def cast(caster: Sheet, spell: Weapon, modifier: int, dice: Dice, rng: Rng) -> Casting:
    """Roll to cast a spell, with the caster's Mag, Channelling and conditions."""
    mag, channelling = magic_of(caster)
    steps = modifier + sum(condition.modifier for condition in caster.conditions)
    casting = dice.cast(mag, channelling, spell.casting_number, steps, rng)
    if casting.miscast:
        return replace(casting, d100=rng.randint(1, 100))
    return casting


def _ingredient_steps(ingredient: int, dice: Dice) -> int:
    """The steps that an ingredient adds. A level on 2d6 is three points of casting number, so there it is one."""
    if dice.is_percentile:
        return ingredient
    return min(1, ingredient)


def casting_terms(caster: Sheet, cast: "Spellcast", dice: Dice) -> list[Term]:
    """Each thing that was added to a casting roll, by name."""
    terms = [Term("modifier", cast.modifier), Term("ingredient", _ingredient_steps(cast.ingredient, dice))]
    return [term for term in (*terms, *conditions.terms(caster.conditions)) if term.value]


@dataclass(frozen=True, slots=True)
class Spellcast:
    """One attempt to cast outside a brawl, with what Fortune needs to make it again."""

    spell: Weapon
    modifier: int
    casting: Casting
    before_fortune: Roll | None = None
    ingredient: int = 0

    @property
    def roll(self) -> Roll:
        return self.casting.roll

    def again(self, caster: Sheet, dice: Dice, rng: Rng) -> "Spellcast":
        """The same attempt rolled again, for a Fortune point."""
        again = attempt(caster, self.spell, self.modifier, dice, rng, self.ingredient)
        return replace(again, before_fortune=self.roll)


def attempt(caster: Sheet, spell: Weapon, modifier: int, dice: Dice, rng: Rng, ingredient: int = 0) -> Spellcast:
    """Roll to cast a spell outside a brawl."""
    casting = cast(caster, spell, modifier + _ingredient_steps(ingredient, dice), dice, rng)
    return Spellcast(spell, modifier, casting, ingredient=ingredient)


def hits_of(spell: Weapon, caster: Sheet) -> int:
    """How many hits a damaging spell makes for this caster; for one that rolls them, the fewest."""
    return spell.hits or caster.profile[Stat.MAG]


def impacts_of(
    casting: Casting, caster: Sheet, spell: Weapon, fight_dice: Dice | None = None, rng: Rng | None = None
) -> list[Impact]:
    """One Impact for each of a spell's hits; none if it failed or does no damage.

    Its damage follows the dice that weapons roll, which are `fight_dice` if the spell was cast with others.
    """
    if not casting.roll.success or spell.damage is None:
        return []
    impact = Impact(caster, spell, first_round=False)
    if fight_dice is None or not fight_dice.is_percentile:
        impact = replace(impact, effect=casting.roll.effect, best_effect=casting.roll.best_effect)
    hits = hits_of(spell, caster)
    if spell.rolls_hits and rng:
        hits = max(hits, rng.randint(1, 10))
    return [impact] * hits
