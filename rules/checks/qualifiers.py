"""A difficulty or a modifier that is typed with the name of a check: `Perception (hard)`, `Perception +10`."""

import re
from dataclasses import dataclass
from functools import lru_cache

from rules.checks.typed_tests import DIFFICULTIES, read_modifier
from rules.errors import Refusal, quote
from rules.text.amounts import MINUS, read_percent
from rules.text.names import tidy

# No check needs more, and the patterns are slow on a page of text.
_LONGEST = 120
_NAMED = "|".join(name for name, _ in DIFFICULTIES)
_SIGNED = rf"(?:\+|{MINUS}) ?\d{{1,3}} ?%?"
_QUALIFIER = re.compile(rf"(?i){_NAMED}|{_SIGNED}")
_TRAILING = re.compile(rf"(?i)(.+?)(?:[ ,;:]+(?:at )?({_NAMED})|[ ,;:]*({_SIGNED}))")
_LEADING = re.compile(rf"(?i)({_NAMED})[ ,:]+(.+)")
_LAST_BRACKET = re.compile(r"(.+?) ?\(([^()]*)\)")
_TEST = re.compile(r"(?i) (?:test|check|roll)$")
_DICE = re.compile(r"(?i)(?:\d+ ?x ?)?\d*[dw] ?(?:\d|%).*")


@dataclass(frozen=True, slots=True)
class QualifiedName:
    """What is to be tested, and what was typed around it."""

    name: str
    # One of the named difficulties.
    difficulty: str | None = None
    steps: int = 0
    # The skill mastery that the modifier could be instead, as a sheet writes `Dodge Blow +20`.
    mastery: int = 0


def looks_like_dice(text: str) -> bool:
    return _DICE.fullmatch(tidy(text)) is not None


def split_qualifiers(text: str) -> tuple[str, list[str]]:
    """Split a name from each difficulty or signed number around it. Anything else stays in the name."""
    name = tidy(text)
    found: list[str] = []
    if len(name) > _LONGEST:
        return name, found
    # Of `very hard` alone, `very` is not the name.
    while not _QUALIFIER.fullmatch(name):
        if match := _TRAILING.fullmatch(name):
            name = match[1]
            found.append(match[2] or match[3])
        elif match := _LEADING.fullmatch(name):
            name = match[2]
            found.append(match[1])
        elif match := _LAST_BRACKET.fullmatch(name):
            # What is left of `(the Empire, hard)` is a speciality.
            inside, qualifiers = split_qualifiers(match[2])
            if _QUALIFIER.fullmatch(inside):
                qualifiers = [inside, *qualifiers]
                inside = ""
            if not qualifiers:
                return name, found
            name = match[1]
            if inside:
                name += f" ({inside})"
            found += qualifiers
        else:
            break
    return name, found


@lru_cache(maxsize=128)
def read_qualified_name(text: str) -> QualifiedName:
    """Read the name of a check, with at most one difficulty and one modifier around it."""
    if looks_like_dice(text):
        raise Refusal(f"{quote(text)} is dice, not a skill. /roll throws dice, and a number such as 35% tests that.")
    name, qualifiers = split_qualifiers(text)
    name = _TEST.sub("", name)
    named = [qualifier for qualifier in qualifiers if qualifier[0].isalpha()]
    signed = [qualifier for qualifier in qualifiers if qualifier not in named]
    if len(named) > 1 or len(signed) > 1:
        raise Refusal(f"{quote(text)} has more than one difficulty or modifier. Give one of each at most.")
    difficulty = named[0] if named else None
    if not signed:
        return QualifiedName(name, difficulty)

    typed, is_percent = read_percent(signed[0])
    number = int(typed or 0)
    if is_percent and number % 10:
        raise Refusal(f"In {quote(text)}, a percentage must be in tens, such as -20%.")
    steps = read_modifier(number)
    if difficulty and steps == -DIFFICULTIES[difficulty]:
        # The book writes one difficulty both ways at once: Hard (-20%).
        return QualifiedName(name, difficulty)
    if number in (10, 20):
        return QualifiedName(name, difficulty, steps, mastery=number)
    return QualifiedName(name, difficulty, steps)
