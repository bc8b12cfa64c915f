"""Plain dice, such as `2d10+20`."""

import re
from dataclasses import dataclass

from rules.dice.base import Rng, throw
from rules.errors import Refusal, quote
from rules.names import tidy

MAX_DICE, MAX_SIDES, MAX_LENGTH = 100, 1000, 200
# Polish players write k for d.
_TERM = re.compile(r" ?([-+]) ?(?:(?:(\d{1,9}) ?)?[dk] ?(\d{1,9}|%)|(\d{1,6}))", re.ASCII)


@dataclass(frozen=True, slots=True)
class Handful:
    """Rolled dice of one size, which are added (sign 1) or taken away (sign -1)."""

    sign: int
    sides: int
    faces: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Throw:
    """The result of a plain roll: its dice, and the number added to them."""

    handfuls: tuple[Handful, ...]
    bonus: int

    @property
    def total(self) -> int:
        return sum(handful.sign * sum(handful.faces) for handful in self.handfuls) + self.bonus


def roll_plain(text: str, rng: Rng) -> Throw:
    """Read dice such as `2d10+20`, and roll them. Nothing is rolled if they are refused."""
    typed = re.sub("[−–—]", "-", tidy(text).lower())
    if not typed.startswith(("+", "-")):
        typed = f"+{typed}"
    dice, bonus = [], 0
    for sign, count, sides, number in _TERM.findall(typed):
        if number:
            bonus += int(sign + number)
        else:
            dice.append((int(f"{sign}1"), int(count or 1), int(sides.replace("%", "100"))))
    if not dice or _TERM.sub("", typed) or len(typed) > MAX_LENGTH:
        raise Refusal(f"{quote(text)} cannot be read as dice. Write them as in d100, 2d10+20 or d10+d6-1.")
    counts = [count for _, count, _ in dice]
    if 0 in counts or sum(counts) > MAX_DICE:
        raise Refusal(f"A roll takes 1 to {MAX_DICE} dice.")
    if not all(2 <= sides <= MAX_SIDES for _, _, sides in dice):
        raise Refusal(f"A die has 2 to {MAX_SIDES:,} sides.")
    return Throw(tuple(Handful(sign, sides, throw(rng, count, sides)) for sign, count, sides in dice), bonus)
