"""Finding a spell, and the roll to cast it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.book import conditions
from rules.book.profile import Stat
from rules.book.skills import CHANNELLING
from rules.book.specialities import LESSER_MAGIC
from rules.book.spell_effects import effect_of, is_an_attack, listed_spell
from rules.book.talents import TalentEffect
from rules.book.weapons import MAX_CASTING_NUMBER, MAX_HITS, WEAPONS, Kind, Quality, Weapon, read_weapon
from rules.character.sheet import Sheet
from rules.character.spells import armament, is_priest, lore_of
from rules.checks.rating import rate
from rules.combat.fighter import Fighter
from rules.combat.impacts import Hit, Impact
from rules.dice import Casting, CastingTest, Rng, Roll, Term, Test, combat_dice, table_dice
from rules.errors import Refusal
from rules.settings import Settings
from rules.text.names import Index

MAX_INGREDIENT = 3
# As many as a menu of Discord's can pick.
MAX_IN_AN_AREA = 25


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


def require_known(spell: Weapon, sheet: Sheet) -> None:
    """Refuse a listed spell that is neither on a sheet nor in one of its lores."""
    listed = listed_spell(spell)
    if listed is None or listed in map(listed_spell, own_spells(sheet)):
        return
    raise Refusal(
        f"{sheet.name} does not know {listed.name}, a spell of {lore_of(listed)}. "
        "/character show lists their spells, and the GM can cast any for them."
    )


def require_magic(sheet: Sheet) -> None:
    if not sheet.profile[Stat.MAG]:
        raise Refusal(f"{sheet.name} has Mag 0 and cannot cast.")


def may_choose_dark_magic(caster: Sheet, spell: Weapon) -> bool:
    """Whether Dark Magic is the caster's to choose. A Dark Lore's spells are always cast with it."""
    return caster.has(TalentEffect.DARK_MAGIC) and not _is_dark(spell)


def _is_dark(spell: Weapon) -> bool:
    return lore_of(spell).startswith("Dark Lore")


def _armour_penalty(caster: Sheet, spell: Weapon) -> int:
    """What armour and a shield take off a casting roll, after Armoured Casting."""
    penalty = caster.hindrance.casting
    if any(Quality.SHIELD in weapon.qualities for weapon in caster.weapons):
        penalty -= 1
    lore = lore_of(spell)
    belongs_to_no_lore = lore in ("", LESSER_MAGIC)
    if "Divine" in lore or "Chaos" in lore or (belongs_to_no_lore and is_priest(caster)):
        penalty += caster.bonus(TalentEffect.CASTING_IN_ARMOUR)
    return min(0, penalty)


def _is_hedge_wizard(caster: Sheet) -> bool:
    has_a_language = any(skill.startswith("Speak Arcane Language") for skill in caster.trained)
    return caster.has(TalentEffect.HEDGE_MAGIC) and not has_a_language


def casting_test(
    caster: Sheet, spell: Weapon, modifier: int = 0, ingredient: int = 0, dark: bool = False
) -> CastingTest:
    """All that decides a caster's roll for a spell, wherever it is cast. `dark` chooses Dark Magic."""
    if dark and not (caster.has(TalentEffect.DARK_MAGIC) or _is_dark(spell)):
        raise Refusal(f"{caster.name} lacks the talent Dark Magic.")
    return CastingTest(
        caster.profile[Stat.MAG],
        caster.knows(CHANNELLING),
        spell.casting_number,
        (Term("modifier", modifier), *conditions.terms(caster.conditions, Stat.MAG)),
        ingredient,
        _armour_penalty(caster, spell),
        dark=dark or _is_dark(spell),
        hedge=_is_hedge_wizard(caster),
    )


def cast(caster: Fighter, test: CastingTest, settings: Settings, rng: Rng) -> Casting:
    """Roll to cast on the table's dice, and then for any miscast, and a character's Will Power after all 1s."""
    require_magic(caster.sheet)
    dice = table_dice(settings)
    casting = dice.cast(test, rng)
    if casting.miscast:
        casting = replace(casting, d100=rng.randint(1, 100))
    if casting.is_all_ones and caster.is_character:
        casting = replace(casting, nerve=dice.roll(Test(rate(caster.sheet, Stat.WP)), rng))
    return casting


def after_casting(caster: Fighter, castings: Iterable[Casting], hits: Iterable[Hit] = ()) -> Fighter:
    """The caster with the Insanity Points that their castings cost, and the Wounds that their hits stole."""
    insanity = sum(casting.costs_insanity for casting in castings)
    drained = sum(hit.upshot.drained for hit in hits if hit.upshot)
    if not caster.standing:
        drained = 0
    if not (insanity or drained):
        return caster
    return replace(caster, sheet=caster.sheet.with_insanity(insanity).with_wounds(caster.sheet.wounds + drained))


@dataclass(frozen=True, slots=True)
class Spellcast:
    """One attempt to cast outside a brawl, with what Fortune needs to make it again."""

    spell: Weapon
    test: CastingTest
    casting: Casting
    # The casting that Fortune replaced. Its miscast stands.
    before_fortune: Casting | None = None

    @property
    def roll(self) -> Roll:
        return self.casting.roll

    @property
    def castings(self) -> tuple[Casting, ...]:
        """The casting, after any that Fortune replaced."""
        if self.before_fortune:
            return self.before_fortune, self.casting
        return (self.casting,)

    def again(self, caster: Fighter, settings: Settings, rng: Rng) -> "Spellcast":
        """The same attempt rolled again, for a Fortune point."""
        return replace(self, casting=cast(caster, self.test, settings, rng), before_fortune=self.casting)


def attempt(caster: Fighter, spell: Weapon, test: CastingTest, settings: Settings, rng: Rng) -> Spellcast:
    """Roll to cast a spell outside a brawl."""
    return Spellcast(spell, test, cast(caster, test, settings, rng))


def hits_of(spell: Weapon, caster: Sheet) -> int:
    """How many hits a damaging spell makes for this caster; for one that rolls them, the fewest."""
    return spell.hits or caster.profile[Stat.MAG]


def most_hits(spell: Weapon, caster: Sheet) -> int:
    """The most hits that one casting can make on one target."""
    if spell.rolls_hits:
        return MAX_HITS
    return max(1, hits_of(spell, caster))


def most_targets(spell: Weapon, caster: Sheet) -> int:
    if effect_of(spell).is_area:
        return MAX_IN_AN_AREA
    return most_hits(spell, caster)


def rolls_its_damage(spell: Weapon, settings: Settings) -> bool:
    """Whether a spell's damage is a d10, as that of weapons is, and not the casting's effect."""
    return combat_dice(settings).is_percentile or effect_of(spell).ignores_toughness


def impacts_of(casting: Casting, caster: Sheet, spell: Weapon, settings: Settings, rng: Rng) -> list[Impact]:
    """One Impact for each of a spell's hits; none if it failed, or is no attack."""
    if not casting.roll.success or not is_an_attack(spell):
        return []
    impact = Impact(caster, spell, first_round=False)
    if not rolls_its_damage(spell, settings):
        impact = replace(impact, effect=casting.roll.effect, best_effect=casting.roll.best_effect)
    hits = hits_of(spell, caster)
    if spell.rolls_hits:
        hits = max(hits, rng.randint(1, 10))
    return [impact] * hits
