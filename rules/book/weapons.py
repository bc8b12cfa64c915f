"""Weapons and spells: whatever a fighter can have in hand."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum

from rules import data
from rules.book.craftsmanship import as_a_label
from rules.errors import Refusal, quote
from rules.text.amounts import plain_signs
from rules.text.names import Index, fold, split_brackets, split_list, valid_name
from rules.text.polish import POLISH


class Kind(StrEnum):
    """How a weapon attacks."""

    MELEE = "melee"
    MISSILE = "missile"
    SPELL = "spell"
    # Kept on the sheet because someone wrote it there; it changes no number.
    UNKNOWN = "unknown"


class Quality(StrEnum):
    """A property that gives a weapon a rule of its own."""

    ARMOUR_PIERCING = "Armour Piercing"
    BALANCED = "Balanced"
    DEFENSIVE = "Defensive"
    EXPERIMENTAL = "Experimental"
    FAST = "Fast"
    IMPACT = "Impact"
    MAGICAL = "Magical"
    NATURAL = "Natural"
    OFF_HAND = "Off-hand"
    PRECISE = "Precise"
    PUMMELLING = "Pummelling"
    SHIELD = "Shield"
    SHRAPNEL = "Shrapnel"
    SLOW = "Slow"
    SNARE = "Snare"
    TIRING = "Tiring"
    TWO_HANDED = "Two-handed"
    UNARMED = "Unarmed"
    UNRELIABLE = "Unreliable"


# The qualities whose rules the bot does not play.
LEFT_TO_THE_GM = (Quality.BALANCED, Quality.SHRAPNEL, Quality.SNARE)


@dataclass(frozen=True, slots=True)
class Weapon:
    """A weapon or a spell. Its `damage` is flat, or added to SB if `adds_sb`."""

    name: str
    kind: Kind
    # None for a spell that does no damage, and for a net.
    damage: int | None = None
    adds_sb: bool = False
    qualities: tuple[Quality, ...] = ()
    casting_number: int = 0
    # For a spell; None is as many as the caster's Mag.
    hits: int | None = 1
    # Whether it makes a d10 of hits instead, where that is more.
    rolls_hits: bool = False

    @property
    def is_a_thing(self) -> bool:
        """Whether it can be dropped or carried off: it is no spell, claw or fist."""
        is_part_of_them = Quality.NATURAL in self.qualities or Quality.UNARMED in self.qualities
        return self.kind is not Kind.SPELL and not is_part_of_them

    @property
    def magical(self) -> bool:
        """Whether it is a spell or a Magical weapon."""
        return self.kind is Kind.SPELL or Quality.MAGICAL in self.qualities

    @property
    def numbers(self) -> str:
        """What goes in brackets after the name, in the form that `read_weapon` reads."""
        parts = []
        if self.kind is Kind.SPELL:
            parts.append(f"CN {self.casting_number}")
        if self.adds_sb and self.damage:
            parts.append(f"SB{self.damage:+}")
        elif self.adds_sb:
            parts.append("SB")
        elif self.damage is not None:
            parts.append(f"damage {self.damage}")
        if self.rolls_hits:
            parts.append("1d10 hits")
        elif self.hits != 1:
            parts.append(f"{self.hits or 'Mag'} hits")
        return ", ".join([*parts, *self.qualities])


MAX_CASTING_NUMBER = 99
MAX_DAMAGE = 30
MAX_HITS = 10

_DAMAGE = re.compile(
    r"(?:(?:damage|dmg)[\s:]*)?(?:1?[dk]10\s*\+\s*)?(?=SB|[-+\d])"
    r"(?:(?P<flat>\d{1,3})|(?P<sb>SB)?\s*(?P<plus>[-+]\s*\d{1,3})?)(?:\s*(?:damage|dmg))?",
    re.IGNORECASE,
)
_CASTING = re.compile(r"(?:CN|casting number)[\s:]*(\d{1,3})", re.IGNORECASE)
_HITS = re.compile(r"hits?[\s:]*(1?d10|\d{1,3}|mag)|(1?d10|\d{1,3}|mag)\s*hits?", re.IGNORECASE)
_QUALITIES = {fold(quality): quality for quality in Quality} | {
    "magic": Quality.MAGICAL,
    "pummeling": Quality.PUMMELLING,
    "armorpiercing": Quality.ARMOUR_PIERCING,
}
_KINDS = {"melee": Kind.MELEE, "missile": Kind.MISSILE, "ranged": Kind.MISSILE, "thrown": Kind.MISSILE}


def _with_detail(weapon: Weapon, detail: str) -> Weapon | None:
    """The weapon as one bracketed detail changes it, or None if the detail is only a label."""
    if match := _DAMAGE.fullmatch(plain_signs(detail)):
        damage = int((match["plus"] or match["flat"] or "0").replace(" ", ""))
        # A bare `+2` is added to whatever the weapon's damage rests on: SB, unless it is listed without.
        on_sb = bool(match["plus"]) and (weapon.adds_sb or weapon.kind is Kind.UNKNOWN)
        return replace(weapon, damage=damage, adds_sb=bool(match["sb"]) or on_sb)
    if match := _CASTING.fullmatch(detail):
        return replace(weapon, kind=Kind.SPELL, casting_number=int(match[1]))
    if match := _HITS.fullmatch(detail):
        hits = match[1] or match[2]
        if hits.isdigit():
            return replace(weapon, hits=int(hits), rolls_hits=False)
        return replace(weapon, hits=None, rolls_hits="d" in hits.lower())
    if quality := _QUALITIES.get(fold(detail)):
        return replace(weapon, qualities=tuple(dict.fromkeys((*weapon.qualities, quality))))
    if kind := _KINDS.get(fold(detail)):
        return replace(weapon, kind=kind)
    return None


def _listed_weapons() -> list[Weapon]:
    weapons = []
    for row in data.rows("weapons"):
        adds_sb = "SB" in row["damage"]
        qualities = tuple(map(Quality, data.items(row["qualities"])))
        damage = None
        if row["damage"]:
            damage = int(row["damage"].removeprefix("SB") or 0)
        names = [row["name"], *data.items(row["also_called"])]
        weapons += [Weapon(name, Kind(row["kind"]), damage, adds_sb, qualities) for name in names]
    return weapons


def _listed_spells() -> list[Weapon]:
    spells = []
    for row in data.rows("spells"):
        spell = Weapon(row["name"], Kind.SPELL, casting_number=int(row["casting_number"]))
        if row["damage"]:
            spell = _with_detail(replace(spell, damage=int(row["damage"])), f"{row['hits']} hits") or spell
        spells.append(spell)
    return spells


WEAPONS = Index("weapon or spell", [(weapon.name, weapon) for weapon in _listed_weapons() + _listed_spells()], POLISH)
UNARMED = WEAPONS["Unarmed"]


def _first_listed(names: list[str]) -> Weapon | None:
    """The first listed weapon, or spell that does damage, among these names."""
    for name in names:
        weapon = WEAPONS.exact(name)
        # “Sleep” or “Curse” after a name is only a note.
        if weapon and (weapon.kind is not Kind.SPELL or weapon.damage is not None):
            return weapon
    return None


def _guessed_kind(name: str) -> Kind:
    """Guess melee or missile from the name's last word: “Grandfather's Bow (4)” is shot, not swung."""
    like = WEAPONS.exact(name.rpartition(" ")[2])
    if like and like.kind is Kind.MISSILE:
        return Kind.MISSILE
    return Kind.MELEE


def _is_snare(weapon: Weapon) -> bool:
    return weapon.kind is not Kind.UNKNOWN and Quality.SNARE in weapon.qualities


def read_weapon(text: str) -> Weapon:
    """Read `sword`, `Hand Weapon (Mace)`, `Old Axe (SB+1, Impact)` or `Witchfire (CN 9, damage 4)`."""
    labelled = as_a_label(text)
    if WEAPONS.exact(split_brackets(labelled)[0]):
        text = labelled
    name, bracketed = split_brackets(text)
    details = split_list(bracketed)
    blank = Weapon(name, Kind.UNKNOWN)
    labels = [detail for detail in details if _with_detail(blank, detail) is None]
    named = WEAPONS.exact(name)
    weapon = named or _first_listed(labels) or blank
    for detail in details:
        weapon = _with_detail(weapon, detail) or weapon
    if weapon.kind is Kind.UNKNOWN and weapon.damage is not None:
        weapon = replace(weapon, kind=_guessed_kind(name))
    if weapon.damage is None and weapon.kind is not Kind.SPELL and not _is_snare(weapon):
        return Weapon(valid_name(text, "weapon's name"), Kind.UNKNOWN)
    if named:
        name = named.name
    if labels:
        name = f"{name} ({', '.join(labels)})"
    return checked_weapon(replace(weapon, name=name))


def checked_weapon(weapon: Weapon) -> Weapon:
    """The weapon with its name tidied, or a refusal if one of its numbers is impossible."""
    name = quote(weapon.name)
    if weapon.kind is Kind.SPELL and not 1 <= weapon.casting_number <= MAX_CASTING_NUMBER:
        raise Refusal(f"{name} needs a casting number from 1 to {MAX_CASTING_NUMBER}.")
    if weapon.damage is None and weapon.kind in (Kind.MELEE, Kind.MISSILE) and not _is_snare(weapon):
        raise Refusal(f"{name} needs a damage, such as SB+1 or 4.")
    if abs(weapon.damage or 0) > MAX_DAMAGE:
        raise Refusal(f"{name} can have a damage of {MAX_DAMAGE} at most.")
    if weapon.hits is not None and not 1 <= weapon.hits <= MAX_HITS:
        raise Refusal(f"{name} can make 1 to {MAX_HITS} hits, or Mag hits.")
    return replace(weapon, name=valid_name(weapon.name, "weapon's name"))
