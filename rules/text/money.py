"""Gold crowns, shillings and pennies, as people type them. Every sum is kept in pennies."""

import re
from fractions import Fraction

from rules.errors import Refusal, quote
from rules.text.amounts import DIGITS, NUMBER_WORDS, number_of, plain_signs, split_count, split_sign
from rules.text.names import tidy

SHILLING = 12
CROWN = 240
MAX_PENNIES = 1_000_000 * CROWN

_COINS = {
    CROWN: r"gold(?: crowns?| coins?| pieces?)?|crowns?|gc|gp|g|zk",
    SHILLING: r"silver(?: shillings?| coins?| pieces?)?|shillings?|ss|sh|s",
    1: r"(?:brass|copper)(?: penn(?:y|ies)| coins?| pieces?)?|penn(?:y|ies)|pence|bp|p|d",
}
_COIN = "|".join(_COINS.values())
_NUMBER = rf"\d{{1,9}}\.\d{{1,3}}|{DIGITS}|(?a:{'|'.join(NUMBER_WORDS)}|an?(?= (?:crown|shilling|penny)))(?= )"
# `3 s`, or shillings and pence as `3/6` and `3/-`. The `2d` of `2d10` is no twopence.
_PART = (
    rf"(?P<sign>[-+])? ?(?:(?P<shillings>\d{{1,9}}) ?/ ?(?P<pence>\d{{1,2}}|-)(?!\d)"
    rf"|(?P<number>{_NUMBER}) ?(?P<coin>{_COIN})(?![a-z]|(?<=\dd)\d)\.?(?: ?\((?:{_COIN})\))?)"
)
_ONE_PART = re.compile(rf"{_PART}(?:,| and\b)? ?", re.IGNORECASE)
_REASON = re.compile(
    rf"(?P<sum>.*(?:\d ?|\b(?:{'|'.join(NUMBER_WORDS)}|an?) )"
    r"(?:gc|gp|ss|bp|[spd]|crowns|shillings|pennies|pence|[a-z]+(?= (?:for|from|to)\b))) (?!worth\b)\D+",
    re.IGNORECASE,
)
_BEFORE_A_REASON = re.compile(r"(?i) (?:for|from|to|on) ")
_SURELY_A_COIN = r"(?:gc|gp|ss|bp|zk|crowns|shillings|pennies|pence)"
_A_SUM = re.compile(rf"(?i)\d ?(?:{_SURELY_A_COIN}|[sp])\b")
_MEANT_AS_MONEY = re.compile(
    rf"(?i)(?:[\d ,.×x]+ )?{_SURELY_A_COIN}\b(?! worth| of).*|.*\b{_SURELY_A_COIN}|half an? (?:crown|shilling)"
)
_IN_A_PURSE = re.compile(r"(?i)(?:an? )?(?:purse|pouch)(?: with | containing | holding | of |: ?| ?\()(.+?)\)?")
_ADVICE = "Write it as +2 gc, -3 s 4 p or 3/6."


def _plain(text: str) -> str:
    return plain_signs(tidy(text))


def _pennies(part: re.Match[str]) -> Fraction:
    if part["shillings"]:
        return Fraction(int(part["shillings"]) * SHILLING + int(part["pence"].replace("-", "0")))
    number = part["number"]
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", number):
        raise Refusal(f"{quote(number)} could be thousands or a fraction. Write thousands with no dot, as 2500 gc.")
    if "." in number:
        return Fraction(number) * _worth(part["coin"])
    return Fraction(number_of(number) * _worth(part["coin"]))


def _worth(coin: str) -> int:
    return next(worth for worth, words in _COINS.items() if re.fullmatch(words, coin, re.IGNORECASE))


def _with_number_first(text: str) -> str:
    """Turn `Gold Crowns x10` and `10 x gc` into `10 gc`. Any other text stays as it is."""
    sign, rest = split_sign(text)
    coin, count = split_count(re.sub(r": ?(?=\d+$)", " x", rest))
    if count is not None and count > 1 and re.fullmatch(rf"(?i)(?:{_COIN})(?: ?\((?:{_COIN})\))?", coin):
        return f"{sign}{count} {coin}"
    return text


def money_in(text: str) -> int | None:
    """The pennies that a text names, or None if it is anything but a sum.

    A sign holds until the next, so `-3 s 4 p` is 40 pennies less.
    """
    text = _with_number_first(_plain(text))
    at = 0
    total = Fraction(0)
    sign = 1
    while part := _ONE_PART.match(text, at):
        if part["sign"] == "-":
            sign = -1
        elif part["sign"] == "+":
            sign = 1
        total += sign * _pennies(part)
        at = part.end()
    if not text or at < len(text):
        return None
    if total.denominator != 1 or abs(total) > MAX_PENNIES:
        raise Refusal(f"{quote(text)} is not a whole number of pennies up to {describe_money(MAX_PENNIES)}.")
    return int(total)


def money_among_things(entry: str) -> int | None:
    """As `money_in`, for one entry of a list of things, where it may be `Purse with 12 gc` or `Pouch (3/6)`."""
    if held := _IN_A_PURSE.fullmatch(_plain(entry)):
        return money_in(held[1])
    return money_in(entry)


def is_meant_as_money(entry: str) -> bool:
    """Whether an entry that is no sum was surely meant for one: `two hundred gc`, `gc 5` or a bare number."""
    return not any(map(str.isalpha, entry)) or _MEANT_AS_MONEY.fullmatch(_plain(entry)[:200]) is not None


def without_reason(entry: str) -> str:
    """Cut the reason off `5 gc reward` or `2 crowns for the job`.

    `2 silver spoons` and `5 gc worth of tin` stay whole.
    """
    amount, *reason = _BEFORE_A_REASON.split(_plain(entry), maxsplit=1)
    if reason and money_in(amount) is not None and not _A_SUM.search(reason[0]):
        return amount
    found = _REASON.fullmatch(_plain(entry))
    if found and money_in(entry) is None and money_in(found["sum"]) is not None:
        return found["sum"]
    return entry


def read_money(text: str) -> int:
    """The pennies that a text names, or a refusal if it is no sum."""
    pennies = money_in(text)
    if pennies is not None:
        return pennies
    if re.fullmatch(r"[-+]? ?[\d.,]+", _plain(text)):
        raise Refusal(f"{quote(text)} could be crowns, shillings or pennies. {_ADVICE}")
    raise Refusal(f"{quote(text)} cannot be read as money. {_ADVICE}")


def split_price(text: str) -> tuple[str, int | None]:
    """Split a thing from the price after it, if there is one: `sword for 8 gc`, `rope 3/6`, `ale (2 p)`."""
    text = tidy(text)
    # The number after an x is a count, though it and the price could be read as one: `horse x 2 100 gc`.
    for start in re.finditer(r"(?i)(?<! x)[ ,:(]+(?:(?:for|at|@) ?)?(?=\d)| for ", text[:200]):
        rest = text[start.end() :]
        if "(" in start[0]:
            rest = rest.removesuffix(")")
        price = money_in(rest)
        if price is not None:
            return text[: start.start()], abs(price)
    return text, None


def describe_money(pennies: int) -> str:
    """A sum without its sign, as `12 gc 3 s 4 p`, which `read_money` reads back."""
    crowns, rest = divmod(abs(pennies), CROWN)
    shillings, pence = divmod(rest, SHILLING)
    coins = {"gc": crowns, "s": shillings, "p": pence}
    parts = [f"{count:,} {coin}" for coin, count in coins.items() if count]
    return " ".join(parts) or "0 gc"
