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
    """A value as text without markup. Empty for null, a list or an object."""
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
        self.is_list = isinstance(value, list)
        self.is_object = isinstance(value, dict)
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
        """The child under the first of these folded keys that has a text."""
        for word in words:
            child = self.get(word)
            if child and child.text:
                return child
        return None

    def as_list(self) -> "list[Node]":
        """A list's children, or any other node by itself."""
        if self.is_list:
            return self.children
        return [self]

    def descendants(self) -> Iterator["Node"]:
        """This node and all that are under it, in the order of the text."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack += reversed(node.children)

    @property
    def leaf(self) -> "Node":
        """The node with the value itself, which may be wrapped, as in `{"value": "Elf"}` or `{"en": "Elf"}`."""
        inner = self.get("value", "en")
        return inner.leaf if inner else self

    @property
    def text(self) -> str:
        """The value on one line."""
        return tidy(self.leaf.raw)

    @property
    def integer(self) -> int | None:
        """The value as a whole number, if it is one, with perhaps a sign or a percent sign."""
        match = re.fullmatch(r"([-+]?) ?(\d{1,9}) ?%?", self.text)
        if match is None:
            return None
        return int(match[1] + match[2])

    @property
    def flag(self) -> bool | None:
        """The value as yes or no, or None if it says neither."""
        text = self.text.lower()
        if text in _YES:
            return True
        if text in _NO:
            return False
        return None

    @property
    def spaced_key(self) -> str:
        """The key as words: `dodgeBlow` is `Dodge Blow`, and `dodge_blow` is `Dodge blow`."""
        words = tidy(re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", self.key))
        return words[:1].upper() + words[1:]

    def use(self) -> str:
        """Mark the value as used, and return its text."""
        self.leaf.used = True
        return self.text

    def use_lines(self) -> str:
        """Mark the value as used, and return its lines joined with commas: a line's end parts a list's entries."""
        self.use()
        lines = [tidy(line).rstrip(",") for line in self.leaf.raw.splitlines()]
        return ", ".join(filter(None, lines))

    def use_flag(self, *words: str) -> bool | None:
        """Use the first of these keys that holds a yes or a no, and return what it says."""
        for word in words:
            child = self.get(word)
            if child and child.flag is not None:
                child.use()
                return child.flag
        return None

    def use_all(self) -> None:
        """Mark this node and all under it as wholly used."""
        for node in self.descendants():
            node.used = True
            node.remainder = ""

    def forget_use(self) -> None:
        """Mark this node and all under it as unused."""
        for node in self.descendants():
            node.used = False
            node.remainder = ""
