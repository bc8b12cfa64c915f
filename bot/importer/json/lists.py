"""The items of a list, in any of the shapes that JSON gives one, as the entries that a stat block would have."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.importer.entries import with_details
from bot.importer.json.keys import heading_of, words
from bot.importer.json.nodes import NAME_WORDS, Node
from bot.importer.words import COINS
from rules.book.skills import talent_named
from rules.text.names import fold, split_brackets

_NESTED = words("skill talent weapon armour armor item trapping career trait spell race")
_KINDS = words("basic advanced common melee ranged missile list items pieces worn podstawowe zaawansowane")
_SPECIALITY = words("spec speciality specialty specialisation specialization specialities specs subject specjalizacja")
TAKEN = words("taken istaken trained istrained known learned acquired owned has checked wykupiona wykupione")
TAKEN += words("bought purchased isknown learnt possessed acquis acquise")
NOT_TAKEN = words("untrained nottaken none no")


@dataclass(frozen=True, slots=True)
class ListItem:
    """One thing on a list, such as a skill, a weapon or a career."""

    # Where the name stands, or None if the key is the name.
    named: Node | None
    # What is said of it: an object, or the one value under its key.
    details: Node

    @property
    def name(self) -> str:
        if self.named:
            return self.named.text
        return self.details.spaced_key

    @property
    def is_text(self) -> bool:
        """Whether it is a bare string, which may list several things."""
        return self.named is self.details

    @property
    def value(self) -> Node | None:
        """The one value beside the name, if that is all there is: the `10` of `{"Swim": 10}`."""
        if self.named and (self.is_text or self.details.children):
            return None
        if not self.details.text:
            return None
        return self.details

    def use_whole_name(self) -> str:
        """Use the name and return it as one entry: “Rope, 10 yards” becomes “Rope (10 yards)”."""
        whole = self.use_name()
        name, comma, rest = whole.partition(", ")
        if comma and "(" not in whole:
            return f"{name} ({rest})"
        return whole

    def use_name(self) -> str:
        """Mark the name as used, and return it."""
        if self.named:
            return self.named.use_lines()
        if self.details.children:
            # So that only what is unread inside it is named.
            self.details.used = True
        return self.name


def _name_in(node: Node) -> Node | None:
    """The child that holds an object's name, be it `name`, `skillName`, `skill` or `skill.name`."""
    prefixed = (kind + "name" for kind in _NESTED)
    if name := node.filled(*NAME_WORDS, *prefixed, *_NESTED):
        return name
    if nested := node.get(*_NESTED):
        return nested.filled(*NAME_WORDS)
    return None


def _is_pair(node: Node) -> bool:
    """Whether a node in a list is a name and a value, as `["Swim", 10]` is."""
    if node.key or not node.is_list or len(node.children) != 2:
        return False
    name, value = node.children
    return bool(name.raw) and name.integer is None and (value.integer is not None or value.is_bool)


def _is_blank_row(node: Node) -> bool:
    """Whether a node with no name is a form's blank row, whose keys are not the names of things."""
    return not node.key and bool(node.get("name", "nazwa", "nom", "damage"))


def _holds_items(node: Node) -> bool:
    """Whether a key only groups or numbers what is under it, rather than being an item's name."""
    if node.word in _KINDS or node.word.isdigit() or heading_of(node.word):
        return True
    if node.filled("name", "nazwa"):
        return True
    return node.is_list and all(_name_in(child) for child in node.children)


def items_in(node: Node) -> Iterator[ListItem]:
    """The items in a string, a list, one object with a name, or an object whose keys are the names."""
    if node.text and not node.leaf.is_bool and not node.filled("name", "nazwa"):
        # A bare number in a list is an id in some other table.
        if node.key or node.integer is None:
            yield ListItem(node, node)
    elif _is_pair(node):
        yield ListItem(node.children[0], node.children[1])
    elif name := _name_in(node):
        yield ListItem(name, node)
    elif node.is_list:
        for child in node.children:
            yield from items_in(child)
    elif not _is_blank_row(node):
        for child in node.children:
            if _holds_items(child):
                yield from items_in(child)
            elif child.word not in ("id", "type") and not child.key.endswith(("Id", "_id")):
                yield ListItem(None, child)


def is_taken(item: ListItem) -> bool | None:
    """Whether the character has an item, or None where nothing says. A bare value must be a yes or a number."""
    if item.details.is_list:
        return None
    if value := item.value:
        if value.flag is not None:
            value.use()
            return value.flag
        if fold(value.text) in (*TAKEN, *NOT_TAKEN):
            return fold(value.use()) in TAKEN
        return value.integer is not None
    mark = item.details.get(*TAKEN)
    if mark and mark.is_list:
        # The three boxes of a printed sheet.
        return any(box.flag for box in mark.children)
    # An empty box is not ticked.
    if mark and not mark.text and not mark.children:
        return False
    if item.details.use_flag("untrained", "isuntrained"):
        return False
    return item.details.use_flag(*TAKEN)


def with_speciality(item: ListItem) -> str:
    """Use an item's name, and return it with its specialities in brackets."""
    name = item.use_name()
    specialities = [node.use() for node in _speciality_nodes(item, name) if node.text and not node.is_bool]
    if not specialities:
        return name
    base, bracketed = split_brackets(name)
    return with_details(base, dict.fromkeys(filter(None, [bracketed, *specialities])))


def _speciality_nodes(item: ListItem, name: str) -> list[Node]:
    if item.details.is_list:
        return item.details.children
    found = item.details.get(*_SPECIALITY)
    if not found and fold(name).endswith("group"):
        found = item.details.get("group")
    if not found:
        return []
    return found.as_list()


def plain_entry(item: ListItem) -> str:
    """A talent, trait or career's name; empty if it is not taken."""
    if is_taken(item) is False and not _use_described(item):
        if item.named:
            item.use_name()
        return ""
    return with_speciality(item)


def _use_described(item: ListItem) -> bool:
    """Use a listed talent that is given with what it does, as `{"Hardy": "+1 Wound"}` is.

    Returns whether the item is one. What it does is left to be named as unread.
    """
    value = item.value
    if not value or value.leaf.used or not talent_named(item.name):
        return False
    value.leaf.remainder = value.use()
    return True


def use_count(item: ListItem) -> int:
    """Use an item's quantity and return it, or 1 if it has none."""
    count = item.value or item.details.filled(*words("quantity qty count amount number ilosc"))
    if count is None or count.integer is None or count.integer < 0:
        return 1
    count.use()
    return count.integer


def trapping_entry(item: ListItem) -> str:
    """A trapping's entry, such as `Torch x3`; empty if the character has none."""
    if item.is_text:
        return item.use_name()
    if is_taken(item) is False:
        return ""
    name = item.use_whole_name()
    count = use_count(item)
    if not count:
        return ""
    return name if count == 1 else f"{name} x{count}"


def coin_entry(word: str, node: Node) -> str:
    """An entry such as `3 gc`; empty unless the word is a coin's and the node a number."""
    if word not in COINS or node.integer is None or node.integer < 0:
        return ""
    node.use()
    return f"{node.integer} {COINS[word]}"


def money_entry(item: ListItem) -> str:
    """The entry for a sum of money; empty if the item is none."""
    if item.is_text:
        return item.use_name()
    amount = item.value or item.details.filled("quantity", "qty", "count", "amount", "value")
    if not amount:
        return ""
    coins = coin_entry(fold(item.name), amount)
    if coins:
        item.use_name()
    return coins
