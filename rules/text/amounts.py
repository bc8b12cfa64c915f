"""Signs, counts and lists of changes, as people type them. Everything that reads one of these reads it here."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from rules.errors import Refusal, quote
from rules.text.names import split_list, tidy

Sign = Literal["+", "-", ""]

# Phones, word processors and PDFs each have their own minus.
DASHES = "-‐‑‒–—―−﹣－"
MINUS = f"[{DASHES}]"
_PLAIN_SIGNS = str.maketrans(DASHES + "＋", "-" * len(DASHES) + "+")

_COUNTING = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen twenty"""
NUMBER_WORDS = {word: number for number, word in enumerate(_COUNTING.split(), 1)}
NUMBER_WORDS |= {"thirty": 30, "forty": 40, "fifty": 50, "a dozen": 12, "half a dozen": 6}
_IN_WORDS = {**NUMBER_WORDS, "a": 1, "an": 1}
_WORD = "|".join(sorted(_IN_WORDS, key=len, reverse=True))
# `1,000` and `1 000` are a thousand.
DIGITS = r"(?:[1-9]\d{0,2}(?:[, ']\d{3}){1,2}(?!\d)|\d{1,9})"

_UNITS = {
    "yard": "yards?|yds?",
    "foot": "foot|feet|ft",
    "inch": "inch(?:es)?",
    "metre": "met(?:re|er)s?|m",
    "pound": "pounds?|lbs?",
    "ounce": "ounces?|oz",
    "pint": "pints?",
    "gallon": "gallons?",
    "night": "nights?",
    "day": "days?",
    "week": "weeks?",
    "month": "months?",
}
_MEASURE = rf"(?P<number>{DIGITS}|(?:{_WORD})(?=[- ]))[- ]?(?P<unit>{'|'.join(_UNITS.values())})\b(?:['’]s?|\.)?"
_MEASURE_FIRST = re.compile(rf"(?ai){_MEASURE} (?:worth )?(?:of )?(?P<name>.+)")
_MEASURE_LAST = re.compile(rf"(?ai)(?P<name>.+?) \(?{_MEASURE}\)?")
_COUNT_FIRST = re.compile(
    rf"(?i)(?:(?P<times>{DIGITS})(?: ?[×*] ?| ?x |x)"
    # Digits with no space after them count in `3goblins`, and not in `2H sword`, `2nd key` or `2d10 gc`.
    rf"|(?P<digits>{DIGITS})(?: (?=[^\W\d]|[\"“])|(?=[^\W\d]{{3}}))"
    rf"|(?P<word>(?a:{_WORD})) )"
    r"(?!(?:handed|headed|legged|eyed|\w+ worth)\b)(?P<dozens>dozen )?(?P<name>.+)"
)
_COUNT_LAST = re.compile(rf"(?i)(?P<name>.+?)(?: x| ?[×*]) ?(?P<digits>{DIGITS})(?P<brackets> ?\(.*\))?")
_COUNT_IN_BRACKETS = re.compile(r"(?i)(?P<name>.+?) ?[(\[](?P<times>[x×] ?)?(?P<digits>\d{1,3})[)\]]")
# No name is longer, and the patterns are slow on a page of text.
_LONGEST = 300

_THOUSANDS_COMMA = re.compile(r"(?<=[0-9]),(?=[0-9]{3}\b)")
_OUTSIDE_BRACKETS = r"(?![^()]{0,200}\))"
# In `+Swim -Row` and `+rope -2 torches`, but not in `Swim +10`.
_NEXT_SIGN = re.compile(rf" (?=[+{DASHES[1:]}-](?:[0-9]{{1,9}} ?)?[^\W\d_]){_OUTSIDE_BRACKETS}")
AND = re.compile(rf"(?i)(?:(?<!-)\band\b|[&+]){_OUTSIDE_BRACKETS}")
_JOINT = re.compile(rf"(?i)(?:(?<!-)\band\b|&|(?<=\S) ?(?=\+ ?[^\W\d]|\+ ?\d+ ?[^\W\d])){_OUTSIDE_BRACKETS}")


class Signed(int):
    """A number that was typed with its sign, and so in an edit is a change."""


def plain_signs(text: str) -> str:
    """The text with `-` for each kind of dash, letter for letter."""
    return text.translate(_PLAIN_SIGNS)


def split_sign(text: str) -> tuple[Sign, str]:
    """Split the sign that a text starts with, if any, from the rest."""
    text = tidy(text)
    first = plain_signs(text[:1])
    if first == "+":
        return "+", text[1:].strip()
    if first == "-":
        return "-", text.lstrip(DASHES).strip()
    return "", text


def number_of(written: str) -> int:
    """The number in something that matches `DIGITS`, or is a number in words."""
    return _IN_WORDS.get(written.lower()) or int(re.sub("[, ']", "", written))


def read_integer(text: str) -> int | None:
    """The whole number that a text is, as a `Signed` if it has a sign. None for any other text."""
    sign, digits = split_sign(text)
    if not re.fullmatch("[0-9]{1,9}", digits):
        return None
    if sign:
        return Signed(sign + digits)
    return int(digits)


def read_percent(text: str) -> tuple[int | None, bool]:
    """As `read_integer`, for a number that may end in `%`. Also returns whether it does."""
    text = tidy(text)
    return read_integer(text.removesuffix("%")), text.endswith("%")


class Measure(NamedTuple):
    """So much of something that is not counted in pieces."""

    name: str
    number: int
    unit: str


def read_measure(text: str) -> Measure | None:
    """Read `10 yards of rope` or `Rope (10 yards)`. None for a text that gives no measure."""
    text = tidy(text)[:_LONGEST]
    found = _MEASURE_FIRST.fullmatch(text) or _MEASURE_LAST.fullmatch(text)
    if found is None:
        return None
    unit = next(unit for unit, words in _UNITS.items() if re.fullmatch(words, found["unit"].lower()))
    return Measure(found["name"], number_of(found["number"]), unit)


def is_plural(name: str) -> bool:
    """Whether a name looks like an English plural: `Torches`, `Beastmen`, `bottles of wine`."""
    return bool(re.search(r"(?i)(?:[^s]s|men)(?:$| of | ?\()", name))


def _count_first(text: str) -> tuple[str, int] | None:
    found = _COUNT_FIRST.fullmatch(text)
    if found is None:
        return None
    name = found["name"]
    count = number_of(found["times"] or found["digits"] or found["word"]) * (12 if found["dozens"] else 1)
    # Capitals make a name of `Three Section Staff`.
    is_a_name = found["word"] and count > 1 and text[0].isupper() and name[0].isupper() and not is_plural(name)
    return None if is_a_name else (name, count)


def _count_last(text: str, counted_in_brackets: Callable[[str], bool]) -> tuple[str, int] | None:
    if last := _COUNT_LAST.fullmatch(text):
        return last["name"] + (last["brackets"] or ""), number_of(last["digits"])
    bracketed = _COUNT_IN_BRACKETS.fullmatch(text)
    if bracketed and (bracketed["times"] or counted_in_brackets(bracketed["name"])):
        return bracketed["name"], number_of(bracketed["digits"])
    return None


def split_count(text: str, counted_in_brackets: Callable[[str], bool] = is_plural) -> tuple[str, int | None]:
    """Read `3 torches`, `three torches`, `Torch x3` or `Torches (3)` as a name and a count, or None for no count.

    A measure, as in `10 yards of rope`, is part of the name. So is a bare number in brackets, which may be a weapon's
    damage, unless the name is `counted_in_brackets`.
    """
    text = tidy(text)
    if len(text) > _LONGEST:
        return text, None
    first = None if _MEASURE_FIRST.fullmatch(text) else _count_first(text)
    return first or _count_last(text, counted_in_brackets) or (text, None)


def split_head_count(text: str) -> tuple[str, int | None]:
    """As `split_count`, for creatures. They have no measure or damage, so `6 night goblins` and `Orc (2)` count."""
    text = tidy(text)
    if len(text) > _LONGEST:
        return text, None
    return _count_first(text) or _count_last(text, lambda _: True) or (text, None)


def split_at_commas(text: str) -> list[str]:
    """As `split_list`, but the comma of `1,000` parts nothing."""
    return split_list(_THOUSANDS_COMMA.sub("", text))


class Change(NamedTuple):
    """One entry of a typed list, and the sign that it was typed with."""

    sign: Sign
    text: str

    @property
    def removes(self) -> bool:
        return self.sign == "-"


def is_none(text: str) -> bool:
    """Whether the text asks for nothing at all: `none`, or a dash."""
    return plain_signs(tidy(text)).casefold().rstrip(".") in ("none", "-", "--")


def read_changes(text: str) -> list[Change]:
    """The entries of a typed list such as `+Swim, -Row`. A sign holds for its own entry only."""
    if is_none(text):
        return []
    changes = []
    for entry in split_at_commas(text):
        entry = re.sub(r"(?i)^(?:&|and\b) ?|\.$", "", entry)
        sign, _ = split_sign(entry)
        parts = _NEXT_SIGN.split(entry) if sign else [entry]
        changes += [Change(*split_sign(re.sub(r"(?i) (?:&|and)$", "", part))) for part in parts]
    changes = [change for change in changes if change.text]
    if text.strip() and not changes:
        raise Refusal(f"{quote(text)} names nothing. To empty a list, write none.")
    return changes


def joined_in(change: Change) -> list[Change]:
    """The parts of `-sword and shield`, which share the entry's sign unless one has its own."""
    parts = [split_sign(part) for part in _JOINT.split(change.text[:_LONGEST]) if part.strip()]
    if len(change.text) > _LONGEST or not all(text for _, text in parts):
        return [change]
    return [Change(sign or change.sign, text) for sign, text in parts] or [change]


def is_amendment(text: str) -> bool:
    """Whether a typed list has a signed entry, and so changes the old list instead of replacing it."""
    return not is_none(text) and any(split_sign(entry)[0] for entry in split_at_commas(text))
