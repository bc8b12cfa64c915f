"""Things by name and number: what has a listed price, and reading a typed list of money and things."""

import math
import re
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from rules import data
from rules.book.craftsmanship import as_a_label, craftsmanship_of
from rules.book.typed_armour import piece_after, piece_named
from rules.book.weapons import WEAPONS
from rules.character.ammunition import kind_of, unbundled
from rules.character.sheet import MAX_COUNT
from rules.errors import Refusal, quote
from rules.text.amounts import AND, Change, is_plural, read_changes, read_measure, split_count, split_sign
from rules.text.money import money_among_things, money_in, read_money, split_price, without_reason
from rules.text.names import Index, split_brackets, valid_name
from rules.text.polish import POLISH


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
    name, count = unbundled(text.strip()) or split_count(text, _is_plural_of_a_thing)
    return valid_name(name, "thing's name"), _in_range(count, text)


def read_weapon_count(text: str) -> tuple[str, int | None]:
    """Read `2 pistols`, `Pistols (2)` or `a brace of pistols` as a weapon and a count. `Axe (4)` gives a damage."""
    if pair := re.fullmatch(r"(?i)(?:an? )?(?:pair|brace) of (.+)", text):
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
    return WARES.exact(name) or WARES.exact(piece_named(name) or kind_of(name) or "")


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


def _stands_alone(part: str) -> bool:
    """Whether one side of an “and” is plainly a thing of its own: money, something counted, or something listed."""
    _, text = split_sign(part)
    if not text:
        return False
    name, count = split_count(split_price(text)[0])
    return money_in(without_reason(text)) is not None or (count or 0) > 1 or ware_named(name) is not None


def _split_at_and(entry: str) -> list[str]:
    """Split `crossbow and 10 bolts` into its things. `Fish Hook and Line` and `salt and pepper` are one each."""
    parts = [part.strip() for part in AND.split(entry[:300]) if part.strip()]
    is_one = money_in(entry) is not None or ware_named(split_count(split_price(entry)[0])[0]) is not None
    if len(parts) < 2 or len(entry) > 300 or is_one or not any(map(_stands_alone, parts)):
        return [entry]
    # In `2 gc for bed and board`, the rest is the reason's.
    starts_a_reason = without_reason(parts[0]) != parts[0]
    if starts_a_reason and all(money_in(without_reason(part)) is None for part in parts[1:]):
        return [entry]
    return _with_materials(parts)


def _with_materials(parts: list[str]) -> list[str]:
    """The parts, with the leggings of `leather jack and leggings` by their whole name."""
    named = []
    previous = None
    for part in parts:
        name, _ = split_price(part)
        piece = piece_after(previous, name)
        named.append(piece + part[len(name) :] if piece and not piece_named(name) else part)
        previous = piece
    return named


def _parts(text: str) -> list[Change]:
    """A list's entries, parted by commas and by “and”. Those that “and” joins share a sign."""
    parts = []
    for sign, entry in read_changes(text):
        for own_sign, part in map(split_sign, _split_at_and(entry)):
            parts.append(Change(own_sign or sign, part))
    return parts


def read_sums_and_things(text: str) -> list[int | Change]:
    """Read `-2 gc for ale, 5 s for room, +rope` as pennies gained or lost, and things.

    A sign carries from one sum of money to the next, and to nothing else.
    """
    found: list[int | Change] = []
    sign_of_money = ""
    for change in _parts(text):
        entry = without_reason(change.text)
        if money_among_things(entry) is None and any(map(str.isalpha, entry)):
            found.append(change)
            continue
        sign_of_money = change.sign or sign_of_money
        pennies = money_among_things(entry)
        if pennies is None or money_in(entry) is not None:
            # A later part of it may have a sign of its own. For a bare number, `read_money` says why it is no sum.
            found.append(read_money(sign_of_money + entry))
        else:
            found.append(-pennies if sign_of_money == "-" else pennies)
    return found


class Order(NamedTuple):
    """Things to buy, as they were typed, and the price that was typed for all of them together."""

    things: list[str]
    price: int | None


def read_orders(text: str) -> list[Order]:
    """Read `rope, 3 torches`, `sword for 8 gc, shield` or `crossbow and 10 bolts for 20 gc`.

    One price at the very end is for everything. Otherwise each price is for the thing before it.
    """
    orders: list[Order] = []
    for _, part in _parts(re.sub(r"(?i)(?<!quiver)(?<!case) with (?=\d+ (?:arrows|bolts|shots))", " and ", text)):
        pennies = money_in(re.sub(r"(?i)^(?:for|at) ", "", part))
        if orders and pennies is not None:
            # As in `sword, 8 gc, 3 s`.
            orders[-1] = Order(orders[-1].things, (orders[-1].price or 0) + abs(pennies))
        else:
            thing, price = split_price(part)
            orders.append(Order([thing], price))
    if not orders:
        raise Refusal(f"{quote(text)} names nothing to buy.")
    *earlier, last = orders
    if last.price is not None and all(order.price is None for order in earlier):
        return [Order([thing for order in orders for thing in order.things], last.price)]
    return orders
