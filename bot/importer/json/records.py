"""Finding the part of a tree that each character, or career, takes up."""

from bot.importer.block import MAX_BLOCKS
from bot.importer.json.foundry import is_foundry
from bot.importer.json.keys import ELSEWHERE, GROUPS, LANGUAGES, heading_of, label_of, stage_of, word_of
from bot.importer.json.nodes import Node
from bot.importer.json.roll20 import is_roll20
from rules.book.profile import MAIN
from rules.errors import Refusal


def _main_label(node: Node) -> str | None:
    """The main characteristic that a node's key names, in any language."""
    word = word_of(node)
    for labels in LANGUAGES:
        if meaning := label_of(word, labels):
            label, _ = meaning
            if label in MAIN:
                return label
    return None


def _has_name(node: Node) -> bool:
    return any(heading_of(child.word) == "name" or child.word == "title" for child in node.children if child.text)


def _is_part(node: Node) -> bool:
    """Whether a node with a profile in it is one side of a character, rather than a character or a list of them."""
    word = word_of(node)
    if stage_of(word):
        return True
    return bool(node.key) and word in GROUPS and not _has_name(node)


class _Finder:
    def __init__(self, root: Node) -> None:
        # The main characteristics anywhere under each node.
        self.labels: dict[Node, set[str]] = {}
        # Those that are its own keys.
        self.own: dict[Node, set[str]] = {}
        for node in reversed(list(root.descendants())):
            self.own[node] = {label for child in node.children if (label := _main_label(child))}
            self.labels[node] = self.own[node].union(*(self.labels[child] for child in node.children))

    def records(self, node: Node) -> list[Node]:
        """The nodes at or under this one that each hold one character."""
        if is_roll20(node) or is_foundry(node) or len(self.own[node]) > 1:
            return [node]
        holders = [child for child in node.children if len(self.labels[child]) > 1]
        found = {child: self.records(child) for child in holders}
        single = [child for child in holders if found[child] == [child]]
        if any(map(_is_part, single)) or (self.own[node] and not holders):
            return [node]
        if node.is_object and holders and single == holders and self._are_one(node, holders):
            return [node]
        return [record for records in found.values() for record in records]

    def _are_one(self, node: Node, holders: list[Node]) -> bool:
        """Whether what lies beside these profiles describes the same character as they do."""
        if any(is_roll20(child) or is_foundry(child) or child.word in ELSEWHERE for child in holders):
            return False
        if len(holders) > 1:
            return sum(len(self.labels[child]) for child in holders) == len(self.labels[node])
        beside = [child for child in node.children if child is not holders[0]]
        return any(heading_of(child.word) or child.word in (*GROUPS, "title") for child in beside)


def find_records(root: Node) -> list[Node]:
    """The node of each character or career in a tree, or the root if none is found."""
    records = _Finder(root).records(root)
    if len(records) > MAX_BLOCKS:
        raise Refusal(f"That has more than {MAX_BLOCKS} characters. Import it in parts.")
    return records or [root]
