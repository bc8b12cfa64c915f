"""A race's or a career's lists, whose entries may offer a choice: `Drive | Ride`, `Trade (any two)`."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from rules import data
from rules.book.careers import CAREERS
from rules.book.skills import TRADES, skill_in_english, talent_in_english
from rules.character.spells import LESSER_MAGIC, LORES
from rules.text.names import fold, split_brackets

_NUMBERS = ("one", "two", "three", "four", "five", "six")
_ANY = re.compile(rf"(?ai)any(?: ({'|'.join(_NUMBERS)}|[1-6]))?")


@dataclass(frozen=True, slots=True)
class Choice:
    """One skill or talent to have. With one option there is nothing to choose."""

    options: tuple[str, ...]
    # Skills or talents of which any speciality will do, also one that is not among the options.
    any_of: tuple[str, ...] = ()

    def allows(self, name: str) -> bool:
        """Whether a skill or talent meets this choice."""
        name = _in_english(name)
        base = fold(split_brackets(name)[0])
        options = set(map(fold, self.options))
        # An option without a speciality is met whatever note stands in brackets after it.
        if fold(name) in options or base in options:
            return True
        return base in map(fold, self.any_of)


def alternatives(entry: str) -> list[str]:
    """The options of an entry such as `Drive | Ride`."""
    return [option.strip() for option in entry.split("|")]


def in_words(entry: str) -> str:
    """An entry of a career's lists as a reader would write it."""
    return " or ".join(alternatives(entry)).replace(" & ", " and ")


def _how_many(name: str) -> int:
    """How many specialities a name leaves free to choose: 2 for `Trade (any two)`, and 0 for most names."""
    found = _ANY.fullmatch(split_brackets(name)[1])
    if found is None:
        return 0
    number = (found[1] or "1").lower()
    if number.isdigit():
        return int(number)
    return _NUMBERS.index(number) + 1


def _specialities() -> dict[str, list[str]]:
    """Every speciality that the book's lists name, by its skill or talent."""
    entries = [entry for row in data.rows("race_lists") for entry in data.entries(row["skills"])]
    entries += [entry for _, career in CAREERS for entry in (*career.skills, *career.talents)]
    names = [name for entry in entries for name in alternatives(entry)]
    names += [f"Trade ({trade})" for trade, _ in TRADES]
    names += [*LORES, *(f"{LESSER_MAGIC} ({spell.name})" for spell in LORES[LESSER_MAGIC])]
    found: dict[str, list[str]] = {}
    for name in sorted(set(names)):
        base, speciality = split_brackets(name)
        if speciality and not _how_many(name):
            found.setdefault(base, []).append(name)
    return found


SPECIALITIES = _specialities()


def choices_in(entries: Iterable[str]) -> list[Choice]:
    """The choices that a list's entries offer. `Trade (any two)` is two choices."""
    choices = []
    for entry in entries:
        names = alternatives(entry)
        free = [split_brackets(name)[0] for name in names if _how_many(name)]
        options = [name for name in names if not _how_many(name)]
        options += [speciality for base in free for speciality in SPECIALITIES.get(base, ())]
        times = 1
        if len(names) == 1:
            times = max(1, _how_many(names[0]))
        choices += [Choice(tuple(dict.fromkeys(options)), tuple(free))] * times
    return choices


def unmet(choices: Sequence[Choice], owned: Collection[str]) -> list[Choice]:
    """The choices that nothing owned meets. Each thing owned meets one, and they are dealt out to meet the most."""
    serves: dict[str, int] = {}

    def place(choice: int, tried: set[str]) -> bool:
        """Find something owned for a choice, moving an earlier choice on to something else if need be."""
        for name in owned:
            if name not in tried and choices[choice].allows(name):
                tried.add(name)
                if name not in serves or place(serves[name], tried):
                    serves[name] = choice
                    return True
        return False

    # The narrowest first, so that what is left open is as free as it can be.
    by_breadth = sorted(range(len(choices)), key=lambda n: (bool(choices[n].any_of), len(choices[n].options)))
    left = {choice for choice in by_breadth if not place(choice, set())}
    return [choice for n, choice in enumerate(choices) if n in left]


def _in_english(owned: str) -> str:
    return talent_in_english(skill_in_english(owned))


def on_offer(choices: Sequence[Choice], owned: Collection[str]) -> list[str]:
    """What can still be learnt from a list: first what meets an open choice, then the options that were passed over."""
    owned = [_in_english(name) for name in owned]
    known = set(map(fold, owned)) | {fold(split_brackets(name)[0]) for name in owned}
    passed_over = [choice for choice in choices if not choice.any_of]
    names: list[str] = []
    for choice in unmet(choices, owned) + passed_over:
        names += choice.options
    return [name for name in dict.fromkeys(names) if fold(name) not in known]
