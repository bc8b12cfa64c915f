"""Naming what no reader used, in as few paths as will do."""

from collections import Counter
from dataclasses import dataclass
from itertools import islice

from rules.errors import shorten
from rules.names import tidy
from rules.statblock.trees.nodes import NAME_WORDS, Node
from rules.statblock.words import Field

# This many siblings with the same unread key are named as one: `characteristics.*.id`.
_ALIKE = 3


@dataclass(frozen=True, slots=True)
class _Unread:
    # Each step is `.key` or, in a list, `[name]`.
    steps: tuple[str, ...]
    node: Node

    @property
    def in_any_entry(self) -> tuple[str, ...]:
        *above, last = self.steps
        return (*("[]" if step.startswith("[") else step for step in above), last)

    @property
    def in_any_sibling(self) -> tuple[str, ...]:
        steps = self.in_any_entry
        if len(steps) < 3 or steps[-2] == "[]":
            return steps
        return (*steps[:-2], ".*", steps[-1])


def _step(parent: Node, child: Node, place: int) -> str:
    if parent.is_object:
        return "." + (shorten(tidy(child.key)) or '""')
    name = child.filled(*NAME_WORDS) or child
    return f"[{shorten(name.text) or place}]"


def _says_something(node: Node) -> bool:
    return node.raw not in ("", "0") and not (node.is_bool and not node.flag)


def _collect(node: Node, steps: tuple[str, ...], found: list[_Unread]) -> bool:
    """Add what is unread under a node. Returns whether any of it was used."""
    if not node.children:
        if node.remainder or (not node.used and _says_something(node)):
            found.append(_Unread(steps, node))
        return node.used
    before = len(found)
    used = [_collect(child, (*steps, _step(node, child, place)), found) for place, child in enumerate(node.children, 1)]
    if node.used or any(used):
        return True
    if steps and len(found) > before:
        found[before:] = [_Unread(steps, node)]
    return False


def _summary(node: Node) -> str:
    texts = (inner.raw for inner in node.descendants() if _says_something(inner))
    return shorten(tidy(node.remainder or ", ".join(islice(texts, 8))))


def unread_fields(root: Node) -> list[Field]:
    """A field for each key with a value that was not used. A subtree that is wholly unused is one path."""
    found: list[_Unread] = []
    _collect(root, (), found)
    found = [unread for unread in found if unread.steps]
    in_entries = Counter(unread.in_any_entry for unread in found)
    in_siblings = Counter(unread.in_any_sibling for unread in found)
    fields: dict[str, Field] = {}
    for unread in found:
        steps = unread.steps
        if in_siblings[unread.in_any_sibling] >= _ALIKE:
            steps = unread.in_any_sibling
        elif in_entries[unread.in_any_entry] > 1:
            steps = unread.in_any_entry
        path = "".join(steps).removeprefix(".")
        if unread.node.remainder:
            path += f" ({shorten(unread.node.remainder)})"
        if path not in fields:
            fields[path] = Field("other", path, _summary(unread.node))
    return list(fields.values())
