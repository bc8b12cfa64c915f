"""Things by name and number: how many are meant, and what has a listed price."""

import math
import re
from dataclasses import dataclass, replace
from fractions import Fraction

from rules import data
from rules.book.craftsmanship import as_a_label, craftsmanship_of
from rules.book.typed_armour import piece_named
from rules.book.weapons import WEAPONS
from rules.character.ammunition import kind_of, unbundled
from rules.character.sheet import MAX_COUNT
from rules.errors import Refusal, quote
from rules.text.amounts import is_plural, read_measure, split_count
from rules.text.names import Index, split_brackets, valid_name
from rules.text.polish import POLISH

_PAIR = re.compile(r"(?i)(?:an? )?(?:pair|brace) of (.+)")


@dataclass(frozen=True, slots=True)
class Ware:
    """Something with a listed price, which is for a `bundle` of them."""

    name: str
    pennies: int
    bundle: int = 1
    # A bath or a bed is used up on the spot.
    is_service: bool = False

    def price_of(self, count: int) -> int:
        """What so many cost, rounded up to a penny."""
        return math.ceil(Fraction(self.pennies * count, self.bundle))


def _is_plural_of_a_weapon(name: str) -> bool:
    """Whether a name is such as `Pistols`. Claws and Fangs are listed in the plural, so they are one weapon."""
    listed = WEAPONS.exact(name)
    return listed is not None and is_plural(name) and not is_plural(listed.name)


def _is_plural_of_a_thing(name: str) -> bool:
    """Whether a number in brackets after this name is a count, and not damage or armour points."""
    if WEAPONS.exact(name):
        return _is_plural_of_a_weapon(name)
    return is_plural(name) and not piece_named(name)


def _in_range(count: int | None, text: str) -> int | None:
    if count is not None and not 1 <= count <= MAX_COUNT:
        raise Refusal(f"There can be 1 to {MAX_COUNT:,} of a thing, so not {quote(text)}.")
    return count


def read_count(text: str) -> tuple[str, int | None]:
    """Read `3 torches` or `quiver with 20 arrows` as a thing's name and a count, which is None where none is given."""
    if (pair := _PAIR.fullmatch(text)) and _is_plural_of_a_weapon(pair[1]):
        return pair[1], 2
    name, count = unbundled(text.strip()) or split_count(text, _is_plural_of_a_thing)
    return valid_name(name, "thing's name"), _in_range(count, text)


def read_weapon_count(text: str) -> tuple[str, int | None]:
    """Read `2 pistols`, `Pistols (2)` or `a brace of pistols` as a weapon and a count. `Axe (4)` gives a damage."""
    if pair := _PAIR.fullmatch(text):
        return pair[1], 2
    name, count = split_count(text, _is_plural_of_a_weapon)
    return name, _in_range(count, text)


def _wares() -> list[tuple[str, Ware]]:
    wares = {}
    for row in data.rows("prices"):
        name, bundle = read_count(row["name"])
        wares[name] = Ware(name, int(row["pennies"]), bundle or 1, row["kind"] == "service")
    # A sword costs what any hand weapon does.
    for row in data.rows("weapons"):
        if row["name"] not in wares:
            continue
        for name in data.items(row["also_called"]):
            wares[name] = replace(wares[row["name"]], name=name)
    return list(wares.items())


WARES = Index("thing with a listed price", _wares(), POLISH)
_MEASURED = Index("", [(measure.name, ware) for name, ware in WARES if (measure := read_measure(name))])


def _by_any_name(name: str) -> Ware | None:
    return WARES.exact(name) or WARES.exact(piece_named(name) or kind_of(name) or "") or _MEASURED.exact(name)


def _by_the_measure(name: str) -> Ware | None:
    """`10 yards of rope` at its share of the listed price, which is for 20."""
    wanted = read_measure(name)
    if wanted is None or (ware := _MEASURED.exact(wanted.name)) is None:
        return None
    listed = read_measure(ware.name)
    if listed is None or listed.unit != wanted.unit or not wanted.number:
        return None
    if listed.number == wanted.number:
        return ware
    return replace(ware, name=name, pennies=math.ceil(Fraction(ware.pennies * wanted.number, listed.number)))


def ware_named(name: str) -> Ware | None:
    """A listed thing, with any label in its name: `Hand Weapon (Mace)`, or `best sword` at ten times."""
    if ware := WARES.exact(name) or _by_the_measure(name):
        return ware
    base, labels = split_brackets(as_a_label(name))
    kind = _by_any_name(base)
    if kind is None or not labels:
        return kind
    pennies = math.ceil(kind.pennies * craftsmanship_of(name).price)
    return replace(kind, name=f"{kind.name} ({labels})", pennies=pennies)
