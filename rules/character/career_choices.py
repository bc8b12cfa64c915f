"""A race's or a career's lists, whose entries may offer a choice: `Drive | Ride`, `Trade (any two)`."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from rules.book.skills import skill_as_listed, talent_as_listed
from rules.book.specialities import ANY, SPECIALITIES
from rules.text.amounts import number_of
from rules.text.names import fold, split_brackets


@dataclass(frozen=True, slots=True)
class Choice:
    """One skill or talent to have. With one option there is nothing to choose."""

    options: tuple[str, ...]
    # Skills or talents of which any speciality will do, also one that is not among the options.
    any_of: tuple[str, ...] = ()

    def allows(self, name: str) -> bool:
        """Whether a skill or talent meets this choice."""
        name = _as_listed(name)
        base = fold(split_brackets(name)[0])
        options = {fold(_as_listed(option)) for option in self.options}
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
    found = ANY.fullmatch(split_brackets(name)[1])
    if found is None:
        return 0
    return number_of(found[1] or "1")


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


def _as_listed(owned: str) -> str:
    return talent_as_listed(skill_as_listed(owned))


def on_offer(choices: Sequence[Choice], owned: Collection[str]) -> list[str]:
    """What can still be learnt from a list: first what meets an open choice, then the options that were passed over."""
    owned = [_as_listed(name) for name in owned]
    known = set(map(fold, owned)) | {fold(split_brackets(name)[0]) for name in owned}
    passed_over = [choice for choice in choices if not choice.any_of]
    names: list[str] = []
    for choice in unmet(choices, owned) + passed_over:
        names += choice.options
    return [name for name in dict.fromkeys(names) if fold(_as_listed(name)) not in known]
