"""Finding a thing by the name that someone typed."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Generic, NamedTuple, TypeVar

from rapidfuzz import fuzz, process

from rules.errors import Refusal, listed, quote

T = TypeVar("T")

MAX_NAME = 60
_NUMBERED = re.compile(r" [1-9][0-9]{0,2}$")
_CROWD = 4
# Fewer letters of a name in another language are more likely a slip in English.
_SHORTEST_PART = 3

# Control characters, and the invisible marks that reorder or hide the text around them.
_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)
# Letters that Unicode does not split into a base and an accent, and apostrophes.
_PLAIN = str.maketrans("łøđ", "lod", "'’‘`´ʼ")
_ENDINGS = (("men", "man"), ("magi", "magu"), ("ves", "f"), ("ve", "f"), ("ies", "y"), ("ie", "y"))


def tidy(text: str) -> str:
    """Text on one line, with single spaces and no invisible characters."""
    return " ".join(_UNSEEN.sub("", text).split())


def valid_name(text: str, what: str = "name") -> str:
    """The name tidied, or a refusal if it is empty or too long."""
    name = tidy(text)
    if not name:
        raise Refusal(f"A {what} cannot be empty.")
    if len(name) > MAX_NAME:
        raise Refusal(f"A {what} can have {MAX_NAME} characters; {quote(name)} has {len(name)}.")
    return name


def _stem(word: str) -> str:
    """The stem that a singular and its plural share. It need not be a word."""
    for ending, stem in _ENDINGS:
        if word.endswith(ending):
            return word.removesuffix(ending) + stem
    if len(word) > 3:
        return word.rstrip("es") or word
    return word.removesuffix("e") or word


class _Forms(NamedTuple):
    # For `Giant Rats`: `giantrats`, `giantrat` and ` giant rats`.
    key: str
    stem: str
    words: str


@lru_cache(maxsize=2048)
def _forms(text: str) -> _Forms:
    letters = unicodedata.normalize("NFKD", tidy(text).casefold().translate(_PLAIN))
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    words = re.findall(r"[^\W_]+", bare) or bare.split()
    return _Forms("".join(words), "".join(map(_stem, words)), " " + " ".join(words))


def fold(text: str) -> str:
    """A name without its case, accents, spaces and punctuation."""
    return _forms(text).key


def by_kind(names: Iterable[str]) -> list[str]:
    """Names for a list, in which four or more numbered copies become one entry: `Goblin 1–3, 5`."""
    entries = []
    for kind, group in groupby(names, key=lambda name: _NUMBERED.sub("", name)):
        alike = list(group)
        numbers = [int(found[0]) for found in map(_NUMBERED.search, alike) if found]
        if len(numbers) == len(alike) >= _CROWD:
            entries.append(f"{kind} {_ranges(numbers)}")
        else:
            entries += alike
    return entries


def _ranges(numbers: list[int]) -> str:
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return ", ".join(map(_range, runs))


def _range(run: list[int]) -> str:
    if len(run) == 1:
        return str(run[0])
    return f"{run[0]}–{run[-1]}"


def split_list(text: str) -> list[str]:
    """Split at commas, semicolons and line ends, except inside brackets."""
    parts = []
    depth = 0
    start = 0
    for mark in re.finditer(r"[()\[\],;|\n]", text):
        if mark[0] in "([":
            depth += 1
        elif mark[0] in ")]":
            depth = max(0, depth - 1)
        elif not depth:
            parts.append(text[start : mark.start()])
            start = mark.end()
    if depth:
        raise Refusal(f"A bracket is not closed in {quote(text[start:])}.")
    parts.append(text[start:])
    return [part for part in map(tidy, parts) if part]


def split_brackets(text: str) -> tuple[str, str]:
    """Split a name from what follows it in brackets: `Trade (Cook)` is `Trade` and `Cook`."""
    head, bracket, rest = text.partition("(")
    if not bracket or not rest.rstrip().endswith(")"):
        return text.strip(), ""
    return head.strip(), rest.rstrip()[:-1].strip()


def _has_word(name: _Forms, wanted: _Forms) -> bool:
    """Whether a word of the name starts with what is wanted, or its last word is that, singular or plural."""
    return wanted.words in name.words or _forms(name.words.split()[-1]).stem == wanted.stem


def _is_among(name: str, forms: _Forms, keys: set[str]) -> bool:
    """Whether a name is among these folded ones: whole, or by what stands before or in its brackets."""
    if forms.key in keys:
        return True
    return "(" in name and not keys.isdisjoint(map(fold, split_brackets(name)))


def _distinct(found: list[tuple[str, T]]) -> list[tuple[str, T]]:
    """Keep one match for each thing, so that two names for it, such as Ag and Agility, are no ambiguity."""
    return list({id(value): (name, value) for name, value in found}.values())


def _only(matches: list[tuple[str, T]]) -> T | None:
    if len(matches) != 1:
        return None
    _, value = matches[0]
    return value


class OtherNames:
    """Names in another language, each with the English that it stands for. Any number of indexes share one."""

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        self._names = [(_forms(other), fold(english)) for other, english in pairs]
        self._english: dict[str, list[str]] = {}
        for forms, english in self._names:
            self._english.setdefault(forms.key, []).append(english)

    def whole(self, typed: str) -> list[str]:
        """The English, folded, for this very name. What is in brackets may be anyone's own label."""
        if english := self._english.get(fold(typed)):
            return english
        base, label = split_brackets(typed)
        if not label:
            return []
        return [english + fold(label) for english in self._english.get(fold(base), ())]

    def meanings(self, typed: str) -> Iterator[set[str]]:
        """The English, folded, for this very name; then for those that start so; then for those with such a word."""
        wanted = _forms(typed)
        yield set(self.whole(typed))
        if len(wanted.key) >= _SHORTEST_PART:
            yield {english for forms, english in self._names if forms.key.startswith(wanted.key)}
            yield {english for forms, english in self._names if wanted.words in forms.words}


class Index(Generic[T]):
    """Things by name. Where two have one name, the first shadows the second.

    `other_names` are tried only where English finds no one thing, and what they find is listed by its own name.
    """

    def __init__(self, what: str, entries: Iterable[tuple[str, T]], other_names: OtherNames | None = None) -> None:
        self.what = what
        self._other_names = other_names
        self._entries: dict[str, tuple[str, _Forms, T]] = {}
        for name, value in entries:
            forms = _forms(name)
            self._entries.setdefault(forms.key, (name, forms, value))

    @cached_property
    def _by_stem(self) -> dict[str, list[tuple[str, T]]]:
        by_stem: dict[str, list[tuple[str, T]]] = {}
        for name, forms, value in self._entries.values():
            by_stem.setdefault(forms.stem, []).append((name, value))
        return by_stem

    def __iter__(self) -> Iterator[tuple[str, T]]:
        return ((name, value) for name, _, value in self._entries.values())

    def __getitem__(self, name: str) -> T:
        return self._entries[fold(name)][2]

    def exact(self, typed: str) -> T | None:
        """The thing of that very name, singular or plural."""
        return _only(self._same(typed) or self._same_translated(typed))

    def lists(self, name: str) -> bool:
        """Whether this is a thing's own name, singular or plural, and not one in another language."""
        return len(self._same(name)) == 1

    def get(self, typed: str) -> T | None:
        """The one thing that a name, or part of one, stands for; None if there are none or several."""
        return _only(self._matches(typed))

    def candidates(self, typed: str) -> list[str]:
        """The name of each thing that a name, or part of one, could stand for."""
        return [name for name, _ in self._matches(typed)]

    def find(self, typed: str, advice: str = "") -> T:
        """The one thing that a name, or part of one, stands for, or a refusal that gives the likely names.

        `advice` is added to the refusal when nothing matches.
        """
        matches = self._matches(typed)
        if len(matches) == 1:
            return matches[0][1]
        if matches:
            names = [name for name, _ in matches[:6]]
            if len(matches) > 6:
                names.append(f"{len(matches) - 6} more")
            raise Refusal(f"{quote(typed)} could be {listed(names, 'or')}. Which one?")
        message = f"There is no {self.what} called {quote(typed)}."
        if near := self.nearest(typed):
            message += f" Did you mean {listed(near, 'or')}?"
        raise Refusal(f"{message} {advice}".strip())

    def nearest(self, typed: str, limit: int = 3, cutoff: int = 55) -> list[str]:
        """The names most like a misspelt one, best first. `cutoff` is the least likeness, out of 100."""
        keys = process.extract(fold(typed), list(self._entries), scorer=fuzz.ratio, limit=limit, score_cutoff=cutoff)
        return [self._entries[key][0] for key, _, _ in keys]

    def suggest(self, typed: str) -> list[str]:
        """Names for autocomplete: those that start so, then those that contain it, else near misses."""
        key = fold(typed)
        starting = []
        containing = []
        for name, forms, _ in self._entries.values():
            if forms.key.startswith(key):
                starting.append(name)
            elif key in forms.key:
                containing.append(name)
        if starting or containing:
            return starting + containing
        if translated := self._translated(typed):
            return [name for name, _ in translated]
        return self.nearest(typed, 10)

    def _same(self, typed: str) -> list[tuple[str, T]]:
        wanted = _forms(typed)
        if entry := self._entries.get(wanted.key):
            name, _, value = entry
            return [(name, value)]
        return self._by_stem.get(wanted.stem, [])

    def _same_translated(self, typed: str) -> list[tuple[str, T]]:
        if self._other_names is None:
            return []
        meanings = self._other_names.whole(typed)
        entry = next((self._entries[key] for key in meanings if key in self._entries), None)
        if entry is None:
            return []
        name, _, value = entry
        # `sw` is the start of Swim before it is Polish for Will Power.
        in_english = _only(self._in_english(typed))
        if in_english is not None and in_english is not value:
            return []
        return [(name, value)]

    def _translated(self, typed: str) -> list[tuple[str, T]]:
        """What a name in another language, or part of one, could stand for. `wiedza` fits each Common Knowledge."""
        if self._other_names is None:
            return []
        for keys in self._other_names.meanings(typed):
            if not keys:
                continue
            found = [(name, value) for name, forms, value in self._entries.values() if _is_among(name, forms, keys)]
            if found:
                return _distinct(found)
        return []

    def _matches(self, typed: str) -> list[tuple[str, T]]:
        found = self._in_english(typed)
        if len(found) == 1:
            return found
        return self._same_translated(typed) or found or self._translated(typed)

    def _in_english(self, typed: str) -> list[tuple[str, T]]:
        wanted = _forms(typed)
        if not wanted.key:
            return []
        entries = self._entries.values()
        found = self._same(typed)
        if not found:
            found = [(name, value) for name, forms, value in entries if forms.key.startswith(wanted.key)]
        if not found:
            # `goblins` finds Goblin 1.
            found = [(name, value) for name, forms, value in entries if forms.stem.rstrip("0123456789") == wanted.stem]
        if not found:
            found = [(name, value) for name, forms, value in entries if _has_word(forms, wanted)]
        return _distinct(found)
