"""What goes with a weapon's type and not with its numbers: its specialist group, its reloading and its ammunition."""

from dataclasses import dataclass
from functools import lru_cache

from rules import data
from rules.book.skills import talent_as_listed
from rules.book.talents import TalentEffect, bonuses
from rules.book.weapons import Kind, Weapon
from rules.text.names import Index, fold, split_brackets
from rules.text.polish import POLISH


@dataclass(frozen=True, slots=True)
class WeaponType:
    """A row of weapons.csv, apart from the numbers that a sheet keeps for each weapon."""

    # Empty for an ordinary weapon, which anyone can use.
    group: str = ""
    # The shots that it holds, and the half actions that it takes to load them.
    magazine: int = 1
    reload: int = 0
    # What each shot uses up one of.
    ammunition: tuple[str, ...] = ()

    @property
    def talent(self) -> str:
        return f"Specialist Weapon Group ({self.group})"


def _types(kind: Kind) -> Index[WeaponType]:
    types = []
    for row in data.rows("weapons"):
        if row["kind"] == kind:
            magazine = int(row["magazine"] or 1)
            reload = int(row["reload_half_actions"] or 0)
            found = WeaponType(row["group"], magazine, reload, tuple(data.items(row["ammunition"])))
            types += [(name, found) for name in (row["name"], *data.items(row["also_called"]))]
    return Index("weapon", types, POLISH)


_TYPES = {kind: _types(kind) for kind in Kind}
_ORDINARY = WeaponType()


def type_of(weapon: Weapon) -> WeaponType:
    """A weapon's type. A table's own goes by its label or its last words: “Grandfather's Crossbow” is a crossbow."""
    return _type_named(weapon.name, weapon.kind)


@lru_cache(maxsize=1024)
def _type_named(name: str, kind: Kind) -> WeaponType:
    base, labels = split_brackets(name)
    words = base.split()
    endings = [" ".join(words[start:]) for start in range(1, len(words))]
    for like in (base, *labels.split(","), *endings):
        if found := _TYPES[kind].exact(like):
            return found
    return _ORDINARY


def lacks_talent(talents: tuple[str, ...], weapon: Weapon) -> bool:
    """Whether this is a specialist weapon, and none of these talents is for its group."""
    group = type_of(weapon).group
    return bool(group) and fold(group) not in _groups(talents)


@lru_cache(maxsize=256)
def _groups(talents: tuple[str, ...]) -> str:
    """All that these talents' brackets say of groups of weapons, folded into one text."""
    training = [name for name in talents if bonuses((name,), TalentEffect.WEAPON_GROUP)]
    return " ".join(fold(split_brackets(talent_as_listed(name))[1]) for name in training)
