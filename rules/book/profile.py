"""Characteristics, and reading them as people type them."""

import re
from collections.abc import Mapping
from enum import StrEnum
from itertools import chain, groupby

from rules import data
from rules.errors import Refusal, listed, quote
from rules.text.amounts import Signed, plain_signs, read_integer
from rules.text.names import Index, fold
from rules.text.polish import POLISH


class Stat(StrEnum):
    """A characteristic, by the book's abbreviation."""

    WS = "WS"
    BS = "BS"
    S = "S"
    T = "T"
    AG = "Ag"
    INT = "Int"
    WP = "WP"
    FEL = "Fel"
    A = "A"
    W = "W"
    M = "M"
    MAG = "Mag"


Profile = Mapping[Stat, int]

MAIN = (Stat.WS, Stat.BS, Stat.S, Stat.T, Stat.AG, Stat.INT, Stat.WP, Stat.FEL)
SECONDARY = (Stat.A, Stat.W, Stat.M, Stat.MAG)
FATE = "Fate"
INSANITY = "Insanity"
SB = "SB"
TB = "TB"
DEFAULTS: Mapping[str, int] = {Stat.A: 1, Stat.M: 4, Stat.MAG: 0, FATE: 0, INSANITY: 0}

# Each bonus is the tens of this characteristic.
BONUS_STATS: Mapping[str, Stat] = {SB: Stat.S, TB: Stat.T}

FULL_NAMES: Mapping[Stat, str] = {
    Stat.WS: "Weapon Skill",
    Stat.BS: "Ballistic Skill",
    Stat.S: "Strength",
    Stat.T: "Toughness",
    Stat.AG: "Agility",
    Stat.INT: "Intelligence",
    Stat.WP: "Will Power",
    Stat.FEL: "Fellowship",
    Stat.A: "Attacks",
    Stat.W: "Wounds",
    Stat.M: "Movement",
    Stat.MAG: "Magic",
}
STATS = Index("characteristic", [(name, stat) for stat in Stat for name in (FULL_NAMES[stat], stat.value)], POLISH)

_OTHER_LABELS = {
    Stat.AG: ("Agi",),
    Stat.S: ("Str",),
    Stat.M: ("Move",),
    FATE: ("Fate", "FP", "Fate Points"),
    INSANITY: ("Insanity", "IP", "Insanity Points"),
    SB: ("SB", "Strength Bonus"),
    TB: ("TB", "Toughness Bonus"),
}
# Every English label of a profile, folded, to the label that the sheet uses.
LABELS: Mapping[str, str] = {
    **{fold(name): stat for name, stat in STATS},
    **{fold(name): label for label, names in _OTHER_LABELS.items() for name in names},
}
# The same for what is typed, which may be Polish too. English wins, so `S` is Strength.
_TYPED_LABELS: Mapping[str, str] = {
    **{
        fold(row["polish"]): LABELS[fold(row["english"])]
        for row in data.rows("polish")
        if row["kind"] in ("characteristic", "abbreviation")
    },
    **LABELS,
}
RANGES: Mapping[str, tuple[int, int]] = {
    **dict.fromkeys(MAIN, (0, 100)),
    Stat.A: (0, 20),
    Stat.W: (1, 500),
    Stat.M: (0, 30),
    Stat.MAG: (0, 10),
    FATE: (0, 20),
    INSANITY: (0, 100),
    SB: (0, 20),
    TB: (0, 20),
}

# A minus that hangs on a number is a sign. A dash is a printed 0 if a label still lacks its value, else punctuation.
_TOKEN = re.compile(
    r"(?P<word>[^\W\d_]+(?: (?:skill|power|bonus|points|wr[eę]cz|strzeleckie|woli|ob[lł][eę]du|przeznaczenia)\b)?)"
    r"|(?P<number>(?:(?<!\w)-|\+ ?)?\d+(?:\.\d+)?)"
    r"|(?P<dash>(?<![\d%])-+)(?=\s*(?P<before_number>\d)?)",
    re.IGNORECASE,
)


def in_range(label: str, value: int) -> int:
    """The value, or a refusal if a sheet cannot hold it under this label."""
    low, high = RANGES[label]
    if not low <= value <= high:
        raise Refusal(f"{label} runs from {low} to {high}, so it cannot be {value}.")
    return value


def _tokens(text: str) -> list[str | int]:
    """The labels and the numbers of a typed profile, in order."""
    tokens: list[str | int] = []
    labels = _TYPED_LABELS
    # Where K gives the Strength, as in a whole Polish profile, S can only be its bonus.
    has_k = re.search(r"(?i)(?<![^\W\d_])k(?![^\W\d_])", text)
    if has_k:
        labels = {**labels, "s": SB}
    for token in _TOKEN.finditer(plain_signs(text)):
        if token["word"]:
            if fold(token[0]) not in labels:
                raise Refusal(f"{quote(token[0])} is no characteristic. They are {listed([*Stat, FATE])}.")
            tokens.append(labels[fold(token[0])])
        elif token["number"]:
            tokens.append(_read_number(token[0]))
        else:
            waiting = _labels_without_value(tokens)
            if token["before_number"]:
                # That number will serve one of them.
                waiting -= 1
            if waiting > 0:
                tokens.append(0)
    return tokens


def _read_number(text: str) -> int:
    number = read_integer(text)
    if number is None or len(text) > 6:
        raise Refusal(f"{quote(text)} cannot be the value of a characteristic.")
    return number


def _labels_without_value(tokens: list[str | int]) -> int:
    labels = [token for token in tokens if isinstance(token, str)]
    numbers = [token for token in tokens if isinstance(token, int)]
    return len(labels) - len(numbers)


def read_values(text: str) -> dict[str, int]:
    """Read `WS 41, bs:30`, or a row of labels and then a row of values."""
    runs = [list(run) for _, run in groupby(_tokens(text), key=lambda token: isinstance(token, str))]
    values: dict[str, int] = {}
    # Each run of labels goes with the run of numbers beside it.
    for at in range(0, len(runs), 2):
        tokens = list(chain.from_iterable(runs[at : at + 2]))
        labels = [token for token in tokens if isinstance(token, str)]
        numbers = [token for token in tokens if isinstance(token, int)]
        if len(labels) != len(numbers):
            typed = quote(" ".join(map(str, tokens)))
            raise Refusal(f"In {typed}, each characteristic needs one number, as in WS 41 BS 30.")
        for label, number in zip(labels, numbers, strict=True):
            if values.setdefault(label, number) != number:
                raise Refusal(f"{label} is given twice, as {values[label]} and {number}.")
    if not values:
        raise Refusal(f"There is no characteristic in {quote(text)}. Write them as in WS 41 BS 30.")
    return values


def changed_by(values: Mapping[str, int], old: Mapping[str, int]) -> dict[str, int]:
    """Apply what `read_values` read to the old values: `WS +10` is ten more than the old, and `WS 10` is 10."""
    changed = dict(values)
    for label, number in values.items():
        if isinstance(number, Signed):
            changed[label] = old.get(label, 0) + number
    return changed


def wrong_bonuses(values: Mapping[str, int]) -> list[str]:
    """Which of SB and TB are given, and disagree with the S or T beside them."""
    wrong = []
    for bonus, stat in BONUS_STATS.items():
        if bonus in values and stat in values and values[bonus] != values[stat] // 10:
            wrong.append(bonus)
    return wrong


def bonus_warning(bonus: str, given: int, percent: int) -> str:
    """The sentence that says a given SB or TB does not follow from its characteristic."""
    return f"{bonus} is given as {given}, but {BONUS_STATS[bonus]} {percent} makes it {percent // 10}."


def bonus_warnings(values: Mapping[str, int]) -> list[str]:
    """A warning for each SB or TB that was written differently from what the sheet derives."""
    return [bonus_warning(bonus, values[bonus], values[BONUS_STATS[bonus]]) for bonus in wrong_bonuses(values)]
