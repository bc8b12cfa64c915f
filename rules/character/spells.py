"""The spells that a lore gives, and so all that a sheet can have in hand."""

import re
from dataclasses import replace
from functools import lru_cache

from rules import data
from rules.book.skills import talent_as_listed
from rules.book.specialities import LESSER_MAGIC, speciality_named
from rules.book.spell_effects import listed_spell
from rules.book.weapons import WEAPONS, Kind, Weapon
from rules.character.gear import packed_weapon
from rules.character.sheet import Sheet
from rules.errors import listed, quote
from rules.text.names import fold, split_brackets

LORES: dict[str, list[Weapon]] = {}
for _row in data.rows("spells"):
    LORES.setdefault(_row["lore"], []).append(WEAPONS[_row["name"]])
_LORE_OF = {spell.name: lore for lore, spells in LORES.items() for spell in spells}

# Wrong numbers for two spells, which stored sheets may carry. The listed ones count instead.
_MISTAKEN = [
    Weapon("Fiery Blast", Kind.SPELL, 4, casting_number=22, hits=None),
    Weapon("Conflagration of Doom", Kind.SPELL, 4, casting_number=31, hits=None),
]


def _spells_of(talent: str) -> list[Weapon]:
    """The spells that one talent gives. Lesser Magic is learnt spell by spell."""
    base, speciality = split_brackets(talent_as_listed(talent))
    if base == LESSER_MAGIC:
        # A stat block often does not say which.
        unsaid = not speciality or bool(re.search(r"(?i)\bany\b", speciality))
        return [spell for spell in LORES[LESSER_MAGIC] if unsaid or spell.name == speciality]
    # Beside the lore there may be a note, as in `Arcane Lore (Fire Elemental)`.
    for words in (speciality, *re.findall(r"[^\W\d_]+", speciality)):
        if spells := LORES.get(f"{base} ({speciality_named(base, words)})"):
            return spells
    return []


def why_no_spells(talent: str) -> str:
    """For a lore that is not one of those listed, a sentence that names them. Empty for any other talent."""
    base = split_brackets(talent)[0]
    kinds = [split_brackets(lore) for lore in LORES]
    kinds += [(LESSER_MAGIC, spell.name) for spell in LORES[LESSER_MAGIC]]
    known = [name for kind, name in kinds if name and fold(kind) == fold(base)]
    if not known or _spells_of(talent):
        return ""
    return f"{quote(talent)} gives no spells. In its brackets the bot knows {listed(known)}."


@lru_cache(maxsize=1024)
def lore_spells(talents: tuple[str, ...]) -> tuple[Weapon, ...]:
    """Every spell that these talents give, once each."""
    return tuple(dict.fromkeys(spell for talent in talents for spell in _spells_of(talent)))


@lru_cache(maxsize=1024)
def _listed_since(weapon: Weapon) -> Weapon:
    """The listed weapon that has this one's name, or else the weapon itself."""
    if found := WEAPONS.exact(weapon.name):
        return found
    base, _ = split_brackets(weapon.name)
    if WEAPONS.lists(base):
        return weapon
    # A Polish name may have a label after it, as in `broń jednoręczna (topór)`.
    return WEAPONS.exact(base) or weapon


def as_listed_now(weapon: Weapon) -> Weapon:
    """The weapon with its listed numbers, if a sheet stored it as unknown or with wrong ones. Its spelling stays."""
    if weapon.kind is Kind.UNKNOWN or (weapon.hits is None and weapon in _MISTAKEN):
        return replace(_listed_since(weapon), name=weapon.name)
    return weapon


def armament(sheet: Sheet) -> list[Weapon]:
    """The sheet's own weapons and spells, then those of its lores, and then the weapons in its pack."""
    return armament_of(sheet.weapons, sheet.talents, tuple(sheet.trappings))


def armament_of(weapons: tuple[Weapon, ...], talents: tuple[str, ...], trappings: tuple[str, ...]) -> list[Weapon]:
    """These weapons and spells, and then any others that the talents' lores give or that lie among the trappings."""
    own = [as_listed_now(weapon) for weapon in weapons]
    names = {weapon.name for weapon in own}
    others = [*lore_spells(talents), *filter(None, map(packed_weapon, trappings))]
    return own + [weapon for weapon in others if weapon.name not in names]


def lore_of(spell: Weapon) -> str:
    """The lore that lists a spell of this name. Empty if none does."""
    listed_as = listed_spell(spell)
    if listed_as is None:
        return ""
    return _LORE_OF[listed_as.name]


def is_priest(sheet: Sheet) -> bool:
    """Whether their magic is divine: a Divine Lore, or Petty Magic (Divine)."""
    return any("divine" in talent_as_listed(talent).casefold() for talent in sheet.talents)
