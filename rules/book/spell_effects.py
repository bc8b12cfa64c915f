"""What a spell does beyond its plain hits, from `spell_effects.csv`. The GM narrates a spell that has no row."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache

from rules import data
from rules.book.weapons import WEAPONS, Kind, Weapon
from rules.text.names import split_brackets


class Limit(StrEnum):
    """A rule that one spell or a few have to themselves."""

    ONCE_A_FIGHT = "once a fight"
    HEALS_THE_CASTER = "heals the caster"
    NOT_DAEMONS = "not daemons"
    NOT_UNDEAD = "not undead"
    # The victim rolls a d100, and only such a roll brings the condition.
    HIGH_D100 = "81 or more"
    # Daemons and the Undead.
    UNHOLY = "2 more to the unholy"


@dataclass(frozen=True, slots=True)
class SpellEffect:
    """A row of spell_effects.csv. Amounts are a sum of numbers, `1d10` and `Mag`."""

    is_touch: bool = False
    # Whether it takes everyone who is named, with one hit each.
    is_area: bool = False
    ignores_armour: bool = False
    # Its d10 is then Wounds lost, with nothing added or taken off.
    ignores_toughness: bool = False
    # An amount of Wounds, or `3 days` of rest.
    heals: str = ""
    # A characteristic, `Fear` or `Terror`. A pass stops the condition, or with `resist_stops_all` the whole spell.
    resist: str = ""
    resist_stops_all: bool = False
    condition: str = ""
    rounds: str = ""
    # A condition that lands without a test.
    also: str = ""
    limits: tuple[Limit, ...] = ()
    gm_rules_on: str = ""


PLAIN = SpellEffect()

_EFFECTS = {
    row["name"]: SpellEffect(
        is_touch=row["reach"] == "touch",
        is_area=row["reach"] == "area",
        ignores_armour="armour" in data.items(row["ignores"]),
        ignores_toughness="TB" in data.items(row["ignores"]),
        heals=row["heals"],
        resist=row["resist"],
        resist_stops_all=row["resist_stops"] == "all",
        condition=row["condition"],
        rounds=row["rounds"],
        also=row["also"],
        limits=tuple(map(Limit, data.items(row["limit"]))),
        gm_rules_on=row["gm_rules_on"],
    )
    for row in data.rows("spell_effects")
}


@lru_cache(maxsize=1024)
def listed_spell(spell: Weapon) -> Weapon | None:
    """The listed spell that has this one's name, whatever numbers this one has."""
    listed = WEAPONS.exact(split_brackets(spell.name)[0])
    if listed is None or listed.kind is not Kind.SPELL:
        return None
    return listed


def is_home_made(spell: Weapon) -> bool:
    """Whether a spell is not listed, or has other numbers than the listed one of its name."""
    listed = listed_spell(spell)
    return listed is None or replace(listed, name=spell.name) != spell


def effect_of(weapon: Weapon) -> SpellEffect:
    """What a listed spell does. A weapon or a home-made spell is `PLAIN`."""
    if weapon.kind is not Kind.SPELL:
        return PLAIN
    listed = listed_spell(weapon)
    if listed is None or is_home_made(weapon):
        return PLAIN
    return _EFFECTS.get(listed.name, PLAIN)


def is_an_attack(spell: Weapon) -> bool:
    """Whether a spell does something to a foe that the bot plays."""
    return spell.damage is not None or bool(effect_of(spell).resist)
