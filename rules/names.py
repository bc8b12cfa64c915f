"""Finding a thing by the name that someone typed."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from rapidfuzz import fuzz, process

from rules.errors import Refusal, listed, quote

T = TypeVar("T")

MAX_NAME = 60

# Control characters, and the invisible marks that reorder or hide the text around them.
_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)
# Letters that Unicode does not split into a base and an accent, and apostrophes.
_PLAIN = str.maketrans("łøđ", "lod", "'’‘`´ʼ")
_ENDINGS = (("men", "man"), ("magi", "magu"), ("ves", "f"), ("ve", "f"), ("ies", "y"), ("ie", "y"))


def tidy(text: str) -> str:
    """One line of visible text."""
    return " ".join(_UNSEEN.sub("", text).split())


def valid_name(text: str, what: str = "name") -> str:
    name = tidy(text)
    if not name:
        raise Refusal(f"A {what} cannot be empty.")
    if len(name) > MAX_NAME:
        raise Refusal(f"A {what} can have {MAX_NAME} characters; {quote(name)} has {len(name)}.")
    return name


def _stem(word: str) -> str:
    """The same for a singular and its plural. It need not be a word."""
    for ending, stem in _ENDINGS:
        if word.endswith(ending):
            return word.removesuffix(ending) + stem
    return (word.rstrip("es") if len(word) > 3 else word.removesuffix("e")) or word


class _Forms(NamedTuple):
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


def split_list(text: str) -> list[str]:
    """Split at commas, semicolons and line ends, except inside brackets."""
    parts, depth, start = [], 0, 0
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
    return [part for part in map(tidy, [*parts, text[start:]]) if part]


def split_brackets(text: str) -> tuple[str, str]:
    """`Trade (Cook)` is `Trade` and `Cook`."""
    head, bracket, rest = text.partition("(")
    if not bracket or not rest.rstrip().endswith(")"):
        return text.strip(), ""
    return head.strip(), rest.rstrip()[:-1].strip()


class Index(Generic[T]):
    """Things by name. Where two have one name, the first shadows the second."""

    def __init__(self, what: str, entries: Iterable[tuple[str, T]]) -> None:
        self.what = what
        self._entries: dict[str, tuple[str, _Forms, T]] = {}
        for name, value in entries:
            forms = _forms(name)
            self._entries.setdefault(forms.key, (name, forms, value))

    def __iter__(self) -> Iterator[tuple[str, T]]:
        return ((name, value) for name, _, value in self._entries.values())

    def __getitem__(self, name: str) -> T:
        return self._entries[fold(name)][2]

    def exact(self, typed: str) -> T | None:
        """The thing of that very name, singular or plural."""
        matches = self._same(typed)
        return matches[0][1] if len(matches) == 1 else None

    def get(self, typed: str) -> T | None:
        matches = self._matches(typed)
        return matches[0][1] if len(matches) == 1 else None

    def find(self, typed: str, advice: str = "") -> T:
        matches = self._matches(typed)
        if len(matches) == 1:
            return matches[0][1]
        if matches:
            names = [name for name, _ in matches[:6]]
            if len(matches) > 6:
                names.append(f"{len(matches) - 6} more")
            raise Refusal(f"{quote(typed)} could be {listed(names, 'or')}. Which one?")
        near = self.nearest(typed)
        hint = f" Did you mean {listed(near, 'or')}?" if near else ""
        raise Refusal(f"There is no {self.what} called {quote(typed)}.{hint} {advice}".strip())

    def nearest(self, typed: str, limit: int = 3, cutoff: int = 55) -> list[str]:
        keys = process.extract(fold(typed), list(self._entries), scorer=fuzz.ratio, limit=limit, score_cutoff=cutoff)
        return [self._entries[key][0] for key, _, _ in keys]

    def suggest(self, typed: str) -> list[str]:
        """Names for autocomplete: those that start so, then those that contain it, else near misses."""
        key = fold(typed)
        found = [(not have.startswith(key), entry[0]) for have, entry in self._entries.items() if key in have]
        return [name for _, name in sorted(found, key=lambda pair: pair[0])] or self.nearest(typed, 10)

    def _same(self, typed: str) -> list[tuple[str, T]]:
        wanted = _forms(typed)
        if entry := self._entries.get(wanted.key):
            return [(entry[0], entry[2])]
        return [(name, value) for name, forms, value in self._entries.values() if forms.stem == wanted.stem]

    def _matches(self, typed: str) -> list[tuple[str, T]]:
        wanted = _forms(typed)
        if not wanted.key:
            return []
        entries = self._entries.values()
        found = (
            self._same(typed)
            or [(name, value) for name, forms, value in entries if forms.key.startswith(wanted.key)]
            or [(name, value) for name, forms, value in entries if forms.stem.rstrip("0123456789") == wanted.stem]
            or [
                (name, value)
                for name, forms, value in entries
                if wanted.words in forms.words or _forms(forms.words.split()[-1]).stem == wanted.stem
            ]
        )
        # Two names for one thing, such as Ag and Agility, are no ambiguity.
        return list({id(value): (name, value) for name, value in found}.values())
