"""Reading dice as people type them into other bots: `6x 4d6k3`, `d100<=38`, `1d10!+3 damage`."""

import re

from rules.dice.base import Rng
from rules.dice.formula import MAX_REPEATS, Formula, Pool
from rules.dice.throws import Comparison, Goal, Keep, Scale
from rules.errors import Refusal, counted, quote
from rules.text.amounts import plain_signs
from rules.text.names import tidy

MAX_DICE = 100
MAX_SIDES = 1000
MAX_LENGTH = 200

_SIGNS = str.maketrans("×÷", "x/")
_NUMBER = r"([0-9]{1,6})(?![0-9])"
# Polish players write k for d, and Germans W. As w is a Polish word too, no space may follow it.
_DIE = r"(?:[dk] ?|w)([0-9]{1,9}|%)"
_NO_LETTER = r"(?![^\W\d])"
# The longer of two that start alike comes first.
_COMPARISONS: dict[str, Comparison] = {
    "<=": "<=",
    "=<": "<=",
    "≤": "<=",
    ">=": ">=",
    "=>": ">=",
    "≥": ">=",
    "<": "<",
    ">": ">",
    "==": "=",
    "=": "=",
}
# A reason that matches is more likely a piece of dice that was mistyped, or that is not understood.
_DICE_LIKE = re.compile(
    r"""
      ^(?: [^\W\d]{1,3}\d | (?:[dkx]|[dk][hl]|adv|dis|advantage|disadvantage|explod\w+)(?:$|\ \d) )
    | ^(?:keep|drop|reroll)\ (?:the\ )?(?:\d|high|low|best|worst)
    | ^(?:vs\.?|versus|against|under|over)\ ?\d+%?$
    | ^(?:plus|minus|times)\b | \b(?:plus|minus|times)\ \d
    | \b\d*[dkw](?:\d+\b|%) | \b\d+d\b | \bx\d
    | [-+*<>=≤≥]\ ?\d
    """,
    re.IGNORECASE | re.VERBOSE,
)


class _Reader:
    """A place in the typed text, which moves on with each piece that is read."""

    def __init__(self, text: str) -> None:
        self.typed = tidy(text)
        # Letter for letter, so that a place is the same in both.
        self.text = plain_signs(self.typed).translate(_SIGNS)
        self.place = 0

    def take(self, pattern: str) -> re.Match[str] | None:
        """Read the pattern if it comes next, with or without a space before it."""
        match = re.compile(f" ?(?:{pattern})", re.IGNORECASE).match(self.text, self.place)
        if match:
            self.place = match.end()
        return match

    def unreadable(self) -> Refusal:
        """The refusal for a text that is not dice."""
        return Refusal(
            f"{quote(self.typed)} cannot be read as dice. Write them as in d100, 2d10+20, d100<=38, 4d6k3, 1d10! "
            "or 6x 2d10, with any reason after a space."
        )


def read_dice(text: str) -> tuple[Formula, str]:
    """Read the dice, and the reason that follows them. Every refusal comes from here, before any die is rolled."""
    reader = _Reader(text)
    # Another bot's command, typed from habit.
    reader.take(r"[/!]?(?:roll|r) ")
    rolls = _rolls(reader)
    pools, bonus, scale = _bracketed_sum(reader)
    goal = _goal(reader, pools)
    if not pools or reader.place > MAX_LENGTH:
        raise reader.unreadable()
    reason = _reason(reader)
    if not 1 <= rolls <= MAX_REPEATS:
        raise Refusal(f"Dice can be rolled 1 to {MAX_REPEATS} times at once.")
    counts = [rolls * pool.count for pool in pools]
    if 0 in counts or sum(counts) > MAX_DICE:
        raise Refusal(f"A roll takes 1 to {MAX_DICE} dice.")
    if not all(2 <= pool.sides <= MAX_SIDES for pool in pools):
        raise Refusal(f"A die has 2 to {MAX_SIDES:,} sides.")
    return Formula(tuple(pools), bonus, scale, goal, rolls), reason


def roll_total(dice: str, rng: Rng) -> int:
    """Roll an amount that is given in dice, such as the `1d10+2` of a duration."""
    formula, _ = read_dice(dice)
    return formula.roll(rng).total


def _rolls(reader: _Reader) -> int:
    """Read how often to roll: the 6 of `6x 2d10`, `6#2d10` or `6 2d10`."""
    if match := reader.take(rf"{_NUMBER}(?: ?[x#]|(?= [0-9]+{_DIE}))"):
        return int(match[1])
    return 1


def _bracketed_sum(reader: _Reader) -> tuple[list[Pool], int, Scale]:
    """Read a sum, or one in brackets that is multiplied or divided as a whole."""
    opening = reader.take(rf"(?:{_NUMBER} ?\* ?)?\(")
    pools, bonus = _sum(reader)
    if not opening:
        return pools, bonus, Scale()
    if not reader.take(r"\)"):
        raise reader.unreadable()
    return pools, bonus, _scale(reader, int(opening[1] or 1))


def _sum(reader: _Reader) -> tuple[list[Pool], int]:
    """Read dice and numbers joined by signs, and return the pools and what the numbers add up to."""
    pools = []
    bonus = 0
    mark = reader.take("[-+]")
    while True:
        sign = 1
        if mark and mark[0].endswith("-"):
            sign = -1
        if pool := _pool(reader, sign):
            pools.append(pool)
        # No x here: `2d10+20 x6` might mean six rolls, six times the sum, or 120.
        elif number := reader.take(rf"{_NUMBER}(?: ?\* ?{_NUMBER})?"):
            bonus += sign * int(number[1]) * int(number[2] or 1)
        else:
            raise reader.unreadable()
        mark = reader.take("[-+]")
        if not mark:
            return pools, bonus


def _pool(reader: _Reader, sign: int) -> Pool | None:
    """Read dice of one size, such as `4d6k3` or `1d10!`, if they come next."""
    match = reader.take(rf"(?:{_NUMBER} ?\* ?)?(?:([0-9]{{1,9}}) ?)?{_DIE}")
    if not match:
        return None
    times = int(match[1] or 1)
    count = int(match[2] or 1)
    sides = 100
    if match[3] not in ("%", "00"):
        sides = int(match[3])
    # After a space, ! begins a reason, as it does in other bots.
    explosion = r"(?<! )!"
    explodes = reader.take(explosion)
    keep = _keep(reader, count)
    explodes = explodes or reader.take(explosion)
    return Pool(sign, count, sides, keep, bool(explodes), _scale(reader, times))


def _keep(reader: _Reader, count: int) -> Keep | None:
    """Read which dice count: `k3`, `kh3` and `kl3` keep, and `d1`, `dl1` and `dh1` drop. No number is one die."""
    match = reader.take(rf"(k[hl]|d[hl]|k(?=[0-9])|(?<! )d(?=[0-9]))(?:{_NUMBER}|{_NO_LETTER})")
    if not match:
        return None
    kind = match[1].lower()
    kept = int(match[2] or 1)
    if kind.startswith("d"):
        kept = count - kept
    if not 1 <= kept <= count:
        raise Refusal(
            f"{quote(match[0])} cannot be done with {counted(count, 'roll')} of that die. Write it as in 4d6k3."
        )
    return Keep(kept, lowest=kind in ("kl", "dh"))


def _scale(reader: _Reader, times: int) -> Scale:
    divisor = 1
    if match := reader.take(rf"[*x] ?{_NUMBER}"):
        times *= int(match[1])
    if match := reader.take(rf"/ ?{_NUMBER}"):
        divisor = int(match[1])
    if not divisor:
        raise Refusal("Dice cannot be divided by 0.")
    return Scale(times, divisor)


def _goal(reader: _Reader, pools: list[Pool]) -> Goal | None:
    """Read what the total is held against: `<=38`, or with modifiers `<=38+10`."""
    comparison: Comparison
    is_d100 = [pool.sides for pool in pools] == [100]
    if match := reader.take(rf"({'|'.join(_COMPARISONS)}) ?{_NUMBER}%?"):
        comparison = _COMPARISONS[match[1]]
    # Only on d100 is it plain which way these words point.
    elif is_d100 and (match := reader.take(rf"(vs\.?|under) ?{_NUMBER}%?")):
        comparison = "<="
    else:
        return None
    number = int(match[2])
    while modifier := reader.take(rf"([-+]) ?{_NUMBER}%?"):
        number += int(modifier[1] + modifier[2])
    return Goal(comparison, number)


def _reason(reader: _Reader) -> str:
    """Read what is left as the reason. It must not look like dice, unless a mark says that it is the reason."""
    if reader.take(r"#|//|(?<= )!(?= ?[^\W\d])"):
        return reader.typed[reader.place :].strip()
    if reader.place == len(reader.text):
        return ""
    # Words after a space, perhaps in quotes or brackets, or after an emoji.
    if not reader.take(r"[,:;]? (?=[\"'“„‘(\[]?[^\W\d]|[\u2600-\u27bf\U0001f300-\U0001faff])"):
        raise reader.unreadable()
    reason = reader.typed[reader.place :]
    if _DICE_LIKE.search(reader.text[reader.place :]):
        raise Refusal(
            f"{quote(reason)} looks like more dice, but cannot be read as such. Keep the dice together, "
            "as in 1d10+3 damage. If it is the reason, put # before it."
        )
    return reason
