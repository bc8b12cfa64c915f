"""Reading a typed list of money and things: what is gained, lost, given or to be bought."""

import re
from typing import NamedTuple

from rules.book.typed_armour import piece_after, piece_named
from rules.character.wares import read_count, ware_named
from rules.errors import Refusal, quote
from rules.text.amounts import AND, Change, joined_in, read_changes, split_count
from rules.text.money import is_meant_as_money, money_among_things, money_in, read_money, split_price, without_reason


def _is_a_sum(text: str) -> bool:
    return money_in(without_reason(text)) is not None


def _stands_alone(text: str) -> bool:
    """Whether one side of an “and” is plainly a thing of its own: money, something counted, or something listed."""
    name, count = split_count(split_price(text)[0])
    return _is_a_sum(text) or (count or 0) > 1 or ware_named(name) is not None


def things_in(entry: Change) -> list[Change]:
    """Split `crossbow and 10 bolts` into its things. `Fish Hook and Line` and `salt and pepper` are one each."""
    parts = joined_in(entry)
    first, *others = (part.text for part in parts)
    name, _ = split_count(split_price(entry.text)[0])
    is_one = money_in(entry.text) is not None or ware_named(AND.sub(" and ", name)) is not None
    # In `2 gc for bed and board`, the rest is the reason's.
    ends_in_a_reason = without_reason(first) != first and not any(map(_is_a_sum, others))
    if not others or is_one or ends_in_a_reason or not any(map(_stands_alone, (first, *others))):
        return [entry]
    return parts


def _entries(text: str) -> list[list[Change]]:
    """The things of each entry of a list. The leggings of `leather jack, leggings` get their whole name."""
    entries = []
    previous = None
    for entry in read_changes(text):
        things = []
        for sign, thing in things_in(entry):
            name, _ = split_price(thing)
            previous = piece_after(previous, name)
            things.append(Change(sign, previous + thing[len(name) :] if previous and not piece_named(name) else thing))
        entries.append(things)
    return entries


def read_sums_and_things(text: str) -> list[int | Change]:
    """Read `-2 gc for ale, 5 s for room, +rope` as pennies gained or lost, and things.

    A sign carries from one sum of money to the next, and to nothing else.
    """
    found: list[int | Change] = []
    sign_of_money = ""
    for change in (change for entry in _entries(text) for change in entry):
        amount = without_reason(change.text)
        pennies = money_among_things(amount)
        if pennies is None and not is_meant_as_money(amount):
            found.append(change)
            continue
        sign_of_money = change.sign or sign_of_money
        if pennies is None or money_in(amount) is not None:
            # A later part of it may have a sign of its own. For what is no sum, `read_money` says why.
            found.append(read_money(sign_of_money + amount))
        else:
            found.append(-pennies if sign_of_money == "-" else pennies)
    return found


def sums_with_reasons(text: str) -> list[str]:
    """The entries of such a list of which only the sum is kept."""
    return [part.text for entry in _entries(text) for part in entry if without_reason(part.text) != part.text]


class Order(NamedTuple):
    """Things to buy, as they were typed, and the price that was typed for all of them together."""

    things: list[str]
    price: int | None


def _order(text: str) -> Order:
    """Read one thing, with any price: `sword for 8 gc`, `3 torches at 5 p each`."""
    text, is_for_each = re.subn(r"(?i) (?:each|apiece)$", "", text)
    thing, price = split_price(text)
    if re.search(r"(?i) (?:for|at) [\d.,]+$", thing):
        raise Refusal(f"The price in {quote(text)} cannot be read. Write it as 1 gc 10 s.")
    if price and is_for_each:
        price *= read_count(thing)[1] or 1
    return Order([thing], price)


def read_orders(text: str) -> list[Order]:
    """Read `rope, 3 torches`, `sword for 8 gc, shield` or `crossbow and 10 bolts for 20 gc`.

    One price after things that “and” joins is for all of them.
    """
    orders: list[Order] = []
    for entry in _entries(re.sub(r"(?i)(?<!quiver)(?<!case) with (?=\d+ (?:arrows|bolts|shots))", " and ", text)):
        start = len(orders)
        for _, part in entry:
            pennies = money_in(re.sub(r"(?i)^(?:for|at) ", "", part))
            if orders and pennies is not None:
                # As in `sword, 8 gc, 3 s`.
                orders[-1] = Order(orders[-1].things, (orders[-1].price or 0) + abs(pennies))
            else:
                orders.append(_order(part))
        joined = orders[start:]
        if joined and joined[-1].price is not None and all(order.price is None for order in joined[:-1]):
            orders[start:] = [Order([thing for order in joined for thing in order.things], joined[-1].price)]
    if not orders:
        raise Refusal(f"{quote(text)} names nothing to buy.")
    return orders
