"""Parsed JSON as nodes that remember whether they were used."""

import html
import re
from collections.abc import Iterator

from rules.errors import Refusal
from rules.text.names import fold, tidy

MAX_DEPTH = 40
NAME_WORDS = ("name", "nazwa", "nom", "title", "label")

_MARKUP = re.compile(r"</?[a-zA-Z][^<>]{0,200}>")
_YES = ("true", "yes", "y", "on", "x", "1", "tak")
_NO = ("false", "no", "n", "off", "0", "nie")


def _plain(value: object) -> str:
    if value is None or isinstance(value, dict | list):
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    # Editors in a browser leave their markup in a text.
    return html.unescape(_MARKUP.sub(" ", str(value))).strip()


class Node:
    """One value, with its key. Reading it changes nothing: a reader calls `use` for what reaches the block."""

    def __init__(self, value: object, key: str = "", depth: int = 0) -> None:
        if depth > MAX_DEPTH:
            raise Refusal("That JSON is nested too deeply to be a character.")
        self.key = key
        self.word = fold(key)
        self.is_list, self.is_object = isinstance(value, list), isinstance(value, dict)
        self.is_bool = isinstance(value, bool)
        self.raw = _plain(value)
        self.used = False
        # The part of a used value that meant nothing, such as one quality among several.
        self.remainder = ""
        self.children: list[Node] = []
        if isinstance(value, dict):
            self.children = [Node(inner, str(name), depth + 1) for name, inner in value.items()]
        elif isinstance(value, list):
            self.children = [Node(inner, "", depth + 1) for inner in value]
        self._by_word = {child.word: child for child in reversed(self.children)}

    def get(self, *words: str) -> "Node | None":
        """The child under the first of these folded keys that is there."""
        return next((self._by_word[word] for word in words if word in self._by_word), None)

    def filled(self, *words: str) -> "Node | None":
        """As `get`, but only a child that has a text."""
        return next((child for word in words if (child := self.get(word)) and child.text), None)

    def descendants(self) -> Iterator["Node"]:
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack += reversed(node.children)

    @property
    def leaf(self) -> "Node":
        """Many tools wrap a value, as in `{"label": "Race", "value": "Elf"}` or `{"en": "Elf"}`."""
        inner = self.get("value", "en")
        return inner.leaf if inner else self

    @property
    def text(self) -> str:
        return tidy(self.leaf.raw)

    @property
    def integer(self) -> int | None:
        match = re.fullmatch(r"([-+]?) ?(\d{1,9}) ?%?", self.text)
        return int(match[1] + match[2]) if match else None

    @property
    def flag(self) -> bool | None:
        """None for a value that says neither yes nor no."""
        text = self.text.lower()
        if text in _YES:
            return True
        return False if text in _NO else None

    @property
    def spaced_key(self) -> str:
        """`dodgeBlow` and `dodge_blow` as words."""
        words = tidy(re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", self.key))
        return words[:1].upper() + words[1:]

    def use(self) -> str:
        """The text, which now counts as read."""
        self.leaf.used = True
        return self.text

    def use_lines(self) -> str:
        """As `use`, for a list in one string, where a line's end parts entries as a comma does."""
        self.use()
        return ", ".join(line for line in (tidy(line).rstrip(",") for line in self.leaf.raw.splitlines()) if line)

    def use_flag(self, *words: str) -> bool | None:
        """What the first of these keys that holds a yes or a no says."""
        for word in words:
            child = self.get(word)
            if child and child.flag is not None:
                child.use()
                return child.flag
        return None

    def use_all(self) -> None:
        for node in self.descendants():
            node.used, node.remainder = True, ""

    def forget_use(self) -> None:
        for node in self.descendants():
            node.used, node.remainder = False, ""
