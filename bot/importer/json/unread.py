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
    """A node that no reader used, and the path to it."""

    # Each step is `.key` or, in a list, `[name]`.
    steps: tuple[str, ...]
    node: Node

    @property
    def is_item(self) -> bool:
        """Whether it is a whole thing on a list, or a weapon's quality: what a player would miss most."""
        return self.steps[-1].startswith("[") or bool(self.node.remainder)

    @property
    def in_any_item(self) -> tuple[str, ...]:
        """The path with `[]` for each item of a list on the way, as in `weapons[].reach`."""
        steps = list(self.steps)
        for at, step in enumerate(steps[:-1]):
            if step.startswith("["):
                steps[at] = "[]"
        return tuple(steps)

    @property
    def in_any_sibling(self) -> tuple[str, ...]:
        """The path with `*` for the key above the last too, as in `characteristics.*.id`."""
        steps = self.in_any_item
        if len(steps) < 3 or steps[-2] == "[]":
            return steps
        return (*steps[:-2], ".*", steps[-1])


def _step(parent: Node, child: Node, place: int) -> str:
    if parent.is_object:
        return "." + (shorten(tidy(child.key)) or '""')
    name = child.filled(*NAME_WORDS) or child
    return f"[{shorten(name.text) or place}]"


def _says_something(node: Node) -> bool:
    """Whether a node has a value other than nothing, 0 or false."""
    return node.raw not in ("", "0") and not (node.is_bool and not node.flag)


def _is_aside(node: Node) -> bool:
    """Whether a node is only bookkeeping or description, of which nothing was used."""
    if node.word not in _ASIDES and node.key != "_stats":
        return False
    # Under `flags` a part may have been read. A wrapper's caption does not count.
    return not any(inner.used and inner.word not in ("type", "label") for inner in node.descendants())


def _goes_by_wrapper(parent: Node, child: Node) -> bool:
    """Whether a child is a wrapped value that is named by its wrapper's key."""
    if not parent.key or child is not parent.leaf:
        return False
    return bool(child.remainder or parent.get("label"))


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
        child_steps = steps
        if not (steps and _goes_by_wrapper(node, child)):
            child_steps += (_step(node, child, place),)
        used.append(_collect(child, child_steps, found, asides))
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


def unread_keys(root: Node) -> list[HeadedText]:
    """A headed text for each key with a value that was not used. A wholly unused subtree is one path."""
    found: list[_Unread] = []
    asides: list[Node] = []
    _collect(root, (), found, asides)
    found = sorted((unread for unread in found if unread.steps), key=lambda unread: not unread.is_item)
    in_items = Counter(unread.in_any_item for unread in found)
    in_siblings = Counter(unread.in_any_sibling for unread in found)
    by_path: dict[str, HeadedText] = {}
    for unread in found:
        if unread.is_item:
            steps = unread.steps
        elif in_siblings[unread.in_any_sibling] >= _ALIKE:
            steps = unread.in_any_sibling
        elif in_items[unread.in_any_item] > 1:
            steps = unread.in_any_item
        else:
            steps = unread.steps
        path = _path(steps)
        if unread.node.remainder:
            path += f" ({shorten(unread.node.remainder)})"
        if path not in by_path:
            by_path[path] = HeadedText("other", path, _summary(unread.node))
    keys = dict.fromkeys(shorten(tidy(node.key)) for node in asides)
    return [*by_path.values(), *(HeadedText(ASIDE, key, "") for key in keys)]
