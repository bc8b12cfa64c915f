"""A head start in words: who has it, the main reason, and how the fight looks."""

from math import gcd

from rules.brawl.head_start import HeadStart
from rules.combat.fighter import Side

_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_THE_SIDE_IS = {Side.PARTY: "the party is", Side.FOES: "the foes are"}
_EVEN_FROM = 0.4
_EVEN_UP_TO = 0.6
# Each word holds up to this chance of the party's in the book's fight.
_LOOKS = {
    0.05: "hopeless",
    0.2: "grim",
    _EVEN_FROM: "risky",
    _EVEN_UP_TO: "even",
    0.8: "promising",
    0.95: "easy",
    1: "like a walkover",
}


def _ratio(many: int, few: int) -> str:
    """A ratio in words: `five to one`, `three to two`, or where that would be no plainer, `23 to 20`."""
    common = gcd(many, few)
    if many // common > len(_NUMBERS):
        return f"{many} to {few}"
    return f"{_NUMBERS[many // common - 1]} to {_NUMBERS[few // common - 1]}"


def weakness(start: HeadStart) -> str:
    """What is wrong with the side that has no head start, such as `outclassed`. Empty where nothing stands out."""
    match start.reason:
        case "outnumbered" if start.numbers:
            return f"outnumbered {_ratio(*start.numbers)}"
        case "hindered":
            return start.condition or "ailing"
        case "outclassed" | "wounded":
            return start.reason
    return ""


def given(start: HeadStart) -> str:
    """Who has the head start and why: `Head start: **Foes +12**, as the party is outnumbered five to one.`"""
    assert start.side
    line = f"Head start: **{start.side.capitalize()} +{start.degrees}**"
    if start.reason == "lasting":
        return f"{line}, as {_THE_SIDE_IS[start.side]} tougher than one roll shows."
    if start.reason is None:
        # An earlier release kept no reason.
        return f"{line}."
    return f"{line}, as {_THE_SIDE_IS[start.side.other]} {weakness(start)}."


def outlook(start: HeadStart) -> str:
    """How the fight looks for the party, from hopeless to a walkover."""
    if start.chance is None:
        return ""
    word = next(word for most, word in _LOOKS.items() if start.chance <= most)
    party_is_favoured = start.chance > _EVEN_UP_TO
    foes_are_favoured = start.chance <= _EVEN_FROM
    party_wins_from_behind = start.side is Side.FOES and party_is_favoured
    foes_win_from_behind = start.side is Side.PARTY and foes_are_favoured
    if party_wins_from_behind or foes_win_from_behind:
        return f"Even so, for the party this looks **{word}**."
    return f"For the party, this looks **{word}**."
