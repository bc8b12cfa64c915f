"""Naming what no reader used, in as few paths as will do."""

from collections import Counter
from dataclasses import dataclass
from itertools import islice

from bot.importer.json.keys import words
from bot.importer.json.nodes import NAME_WORDS, Node
from bot.importer.words import ASIDE, HeadedText
from rules.errors import shorten
from rules.text.names import tidy

# This many siblings with the same unread key are named as one: `characteristics.*.id`.
_ALIKE = 3
# A tool's bookkeeping, a shop's details and a person's looks. Each is named once and last, to bury no lost weapon.
_ASIDES = frozenset(
    words(
        "id uuid img image avatar portrait icon sort folder ownership permission flags token prototypetoken "
        "schemaversion createdat updatedat description gmdescription biography cost price encumbrance enc weight "
        "availability grouped gender sex age height build eyes eyecolour eyecolor hair haircolour haircolor skin "
        "starsign doom birthplace siblings distinguishingmark distinguishingmarks"
    )
)
# Steps that tell a reader nothing about where a key is.
_WRAPPERS = (".system", ".data")


@dataclass(frozen=True, slots=True)
class _Unread:
    # Each step is `.key` or, in a list, `[name]`.
    steps: tuple[str, ...]
    node: Node

    @property
    def is_entry(self) -> bool:
        """Whether it is a whole thing on a list, or a weapon's quality: what a player would miss most."""
        return self.steps[-1].startswith("[") or bool(self.node.remainder)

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


def _is_aside(node: Node) -> bool:
    if node.word not in _ASIDES and node.key != "_stats":
        return False
    # Under `flags` a part may have been read. A wrapper's caption does not count.
    return not any(inner.used and inner.word not in ("type", "label") for inner in node.descendants())


def _collect(node: Node, steps: tuple[str, ...], found: list[_Unread], asides: list[Node]) -> bool:
    """Add what is unread under a node. Returns whether any of it was used."""
    if _is_aside(node):
        if any(map(_says_something, node.descendants())):
            asides.append(node)
        return False
    if not node.children:
        if node.remainder or (not node.used and _says_something(node)):
            found.append(_Unread(steps, node))
        return node.used
    before = len(found)
    used = []
    for place, child in enumerate(node.children, 1):
        # A wrapped value goes by its wrapper's key.
        wrapped = bool(steps and node.key) and child is node.leaf and (bool(child.remainder) or bool(node.get("label")))
        used.append(_collect(child, steps if wrapped else (*steps, _step(node, child, place)), found, asides))
    if node.used or any(used):
        return True
    if steps and len(found) > before:
        found[before:] = [_Unread(steps, node)]
    return False


def _path(steps: tuple[str, ...]) -> str:
    *above, last = steps
    return "".join([*(step for step in above if step not in _WRAPPERS), last]).removeprefix(".")


def _summary(node: Node) -> str:
    texts = (inner.raw for inner in node.descendants() if _says_something(inner))
    return shorten(tidy(node.remainder or ", ".join(islice(texts, 8))))


def unread_fields(root: Node) -> list[HeadedText]:
    """A field for each key with a value that was not used. A subtree that is wholly unused is one path."""
    found: list[_Unread] = []
    asides: list[Node] = []
    _collect(root, (), found, asides)
    found = sorted((unread for unread in found if unread.steps), key=lambda unread: not unread.is_entry)
    in_entries = Counter(unread.in_any_entry for unread in found)
    in_siblings = Counter(unread.in_any_sibling for unread in found)
    fields: dict[str, HeadedText] = {}
    for unread in found:
        if unread.is_entry:
            steps = unread.steps
        elif in_siblings[unread.in_any_sibling] >= _ALIKE:
            steps = unread.in_any_sibling
        elif in_entries[unread.in_any_entry] > 1:
            steps = unread.in_any_entry
        else:
            steps = unread.steps
        path = _path(steps)
        if unread.node.remainder:
            path += f" ({shorten(unread.node.remainder)})"
        if path not in fields:
            fields[path] = HeadedText("other", path, _summary(unread.node))
    keys = dict.fromkeys(shorten(tidy(node.key)) for node in asides)
    return [*fields.values(), *(HeadedText(ASIDE, key, "") for key in keys)]
