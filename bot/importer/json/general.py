"""One character in JSON of no known schema, read by what its keys say."""

from collections.abc import Callable, Mapping

from bot.importer.block import Block
from bot.importer.json import keys
from bot.importer.json.armour import Wardrobe, places_in_key
from bot.importer.json.keys import ELSEWHERE, GROUPS, Stage, heading_of, label_of, stage_of
from bot.importer.json.lists import ListItem, coin_entry, items_in, money_entry, plain_entry, trapping_entry
from bot.importer.json.nodes import Node
from bot.importer.json.skills import skill_entry, skill_items
from bot.importer.json.values import Values
from bot.importer.json.weapons import weapon_entry
from bot.importer.words import CARRIED, IMPLIED, HeadedText
from rules.book.skills import SKILLS, TALENTS
from rules.text.names import fold, tidy

_ENTRY_READERS: Mapping[str, Callable[[ListItem], str]] = {
    "skills": skill_entry,
    "talents": plain_entry,
    "traits": plain_entry,
    "entries": plain_entry,
    "exits": plain_entry,
    "weapons": weapon_entry,
    "trappings": trapping_entry,
    "money": money_entry,
}


class FoundCharacter:
    """What has been found in one record so far."""

    def __init__(self, record: Node, *, summed: bool = False) -> None:
        self.record = record
        self.labels = keys.language_of(record)
        self.values = Values(summed=summed)
        self.wardrobe = Wardrobe()
        self.headed_texts: list[HeadedText] = []
        # Each possible name, with how much speaks for it.
        self.names: list[tuple[int, Node]] = []
        self.surname: Node | None = None
        self.careers: list[str] = []
        self.past: list[str] = []
        self.race = ""

    def add(self, heading: str, word: str, text: str) -> None:
        """Keep a text under a heading, unless it is empty. `word` is the heading as it was written."""
        if text:
            self.headed_texts.append(HeadedText(heading, word, text))

    def add_item(self, heading: str, item: ListItem) -> None:
        """Put an item on the list that a heading names."""
        if heading == "armour":
            self.wardrobe.add_piece(item)
            return
        word = heading
        if heading == "trappings" and item.details.use_flag("equipped", "worn") is False:
            word = CARRIED
        self.add(heading, word, _ENTRY_READERS[heading](item))

    def add_careers(self, found: list[ListItem]) -> None:
        """Add careers, oldest first. The last is the current one, unless another is marked so."""
        marks = [item.details.use_flag("current", "iscurrent", "active") for item in found]
        names = [plain_entry(item) for item in found]
        self.careers += [name for name, mark in zip(names, marks, strict=True) if not mark]
        self.careers += [name for name, mark in zip(names, marks, strict=True) if mark]

    def walk(self, node: Node, stage: Stage = Stage.PLAIN, *, trusted: bool = True) -> None:
        """Read a node's keys. Where it is not `trusted`, nothing says that it is about the character itself."""
        has_profile = self._labels_in(node) > 1
        about_someone = any(heading_of(child.word) in ("race", "career") for child in node.children)
        for child in node.children:
            word = keys.word_of(child)
            meaning = label_of(word, self.labels)
            # Alone in an unknown object, `a` or `w` could be anything.
            if meaning and (trusted or has_profile or len(word) > 3):
                label, own_stage = meaning
                self._read_labelled(child, word, label, own_stage or stage)
            elif trusted and heading_of(word) == "name" and (first := child.filled("first", "firstname", "given")):
                self.names.append((1, first))
                self.surname = child.filled("last", "family", *keys.SURNAMES)
            elif trusted and word in keys.SURNAMES and child.text:
                self.surname = child
            elif child.key and child.text and (heading_of(word) == "name" or word == "title"):
                if trusted or has_profile or about_someone:
                    self.names.append((self._likelihood(node, child, has_profile=has_profile), child))
            elif word not in ELSEWHERE:
                self._read_other(child, word, stage, trusted=trusted)

    def _read_labelled(self, node: Node, word: str, label: str, stage: Stage) -> None:
        """Read a key that is a label. `attacks` may hold weapons instead of a value, and `magic` may hold spells."""
        is_attack = word in ("attack", "attacks")
        names_weapon = is_attack and node.text[:4].isalpha()
        if not names_weapon and self.values.add(label, stage, node):
            self._use_naming(node)
        elif is_attack:
            self._read_heading("weapons", node)
        elif node.is_object and word == "magic":
            self.walk(node, trusted=False)

    def _labels_in(self, node: Node) -> int:
        return sum(1 for child in node.children if label_of(keys.word_of(child), self.labels))

    @staticmethod
    def _use_naming(node: Node) -> None:
        if name := keys.naming(node):
            name.use()

    @staticmethod
    def _likelihood(parent: Node, name: Node, *, has_profile: bool) -> int:
        """How much speaks for this being the character's name. The highest wins."""
        if name.word == "title":
            return 0
        if name.word.startswith("char") or parent.word in ("character", "postac"):
            return 3
        return 2 if has_profile else 1

    def _read_other(self, node: Node, word: str, stage: Stage, *, trusted: bool) -> None:
        """Read a key that is neither a label nor a name."""
        heading = heading_of(word)
        own_stage = stage_of(word)
        # `career` and `talents` can head a row of numbers too.
        is_row = self._labels_in(node) > 1 or (heading in (None, "advances") and bool(node.children))
        is_named_thing = node.key and node.filled("name")
        if own_stage and is_row and not is_named_thing:
            self._use_naming(node)
            self.walk(node, own_stage)
        elif heading and heading != "name" and node.key:
            self._read_heading(heading, node)
        elif places := places_in_key(word):
            self.wardrobe.add_points(places, node)
        elif node.is_object and node.key and not node.text:
            self._descend(node, stage)
        elif word in GROUPS and self._read_unlabelled(node, stage):
            return
        elif node.is_list and (word in GROUPS or self._labels_in(node) > 1):
            self.walk(node, stage)
        elif trusted and node.key:
            self._read_loose(node)

    def _read_unlabelled(self, node: Node, stage: Stage) -> bool:
        """Read eight bare numbers under a key such as `mainProfile`. Returns whether it did."""
        if node.word.startswith(("main", "primary")):
            labels = IMPLIED["main"]
        elif node.word.startswith("secondary"):
            labels = IMPLIED["secondary"]
        else:
            return False
        if len(node.children) != len(labels) or any(child.integer is None for child in node.children):
            return False
        for label, child in zip(labels, node.children, strict=True):
            self.values.add(label, stage, child)
        return True

    def _descend(self, node: Node, stage: Stage) -> None:
        if node.word in GROUPS:
            self.walk(node, stage)
        elif not self._is_someone_else(node):
            self.walk(node, stage, trusted=False)

    def _is_someone_else(self, node: Node) -> bool:
        """Whether an object with a name of its own is about another, such as a horse, a god or a patron."""
        if not node.filled("name", "nazwa"):
            return False
        if self._labels_in(node) > 1:
            return self._repeats_labels(node)
        if self.record.filled("name"):
            return True
        is_person = any(heading_of(child.word) in ("race", "career") or child.word in GROUPS for child in node.children)
        return not is_person

    def _repeats_labels(self, node: Node) -> bool:
        meanings = (label_of(keys.word_of(child), self.labels) for child in node.children)
        return any(label in self.values.parts for label, _ in filter(None, meanings))

    def _read_loose(self, node: Node) -> None:
        """Read a key that is itself a coin, a talent or a skill: `"StrikeMightyBlow": true`."""
        if len(node.word) > 1 and (coins := coin_entry(node.word, node)):
            self.add("money", node.key, coins)
        elif node.flag and (talent := TALENTS.exact(node.key)):
            node.use()
            self.add("talents", node.key, talent)
        elif (node.flag or node.integer in (10, 20)) and SKILLS.exact(node.key):
            self.add_item("skills", ListItem(None, node))

    def _read_heading(self, heading: str, node: Node) -> None:
        if heading in ("armour", "points"):
            self.wardrobe.add(node, heading)
        elif heading == "trappings":
            self._read_trappings(node)
        elif heading == "skills":
            for item in skill_items(node):
                self.add_item(heading, item)
        elif heading in _ENTRY_READERS:
            for item in items_in(node):
                self.add_item(heading, item)
        elif heading == "career":
            self._read_career(node)
        elif heading == "past":
            self.past += [item.use_name() for item in items_in(node) if item.named]
        elif heading == "race" and not self.race:
            self.race = next((item.use_name() for item in items_in(node) if item.named), "")
        elif heading == "advances" and node.text:
            self.add(heading, node.key, node.use())
        elif heading == "notes":
            for note in node.as_list():
                if note.text and not note.is_bool:
                    self.add(heading, node.key, note.use())

    def _read_career(self, node: Node) -> None:
        current = node.get("current")
        if current and not current.leaf.is_bool:
            if past := node.get("previous", "past", "former", "history"):
                self._read_heading("past", past)
            node = current
        self.add_careers([item for item in items_in(node) if item.named])

    def _read_trappings(self, node: Node) -> None:
        """Read an inventory, which may be sorted into lists by its keys or by each thing's type."""
        if any(heading_of(child.word) in ("weapons", "armour", "money", "trappings") for child in node.children):
            self.walk(node, trusted=False)
            for child in node.children:
                if child.word in ("other", "misc", "miscellaneous", "general", "backpack", "inne"):
                    self._read_trappings(child)
            return
        for item in items_in(node):
            self.add_item(self._heading_by_type(item), item)

    @staticmethod
    def _heading_by_type(item: ListItem) -> str:
        """The list that a thing in an inventory belongs on."""
        if kind := item.details.filled("type", "kind", "category"):
            word = fold(kind.text)
            heading = heading_of(word) or heading_of(word + "s")
            if heading and heading in ("weapons", "armour", "skills", "talents"):
                kind.use()
                return heading
        return "trappings"

    def _name(self) -> str:
        if not self.names:
            if self.record.word in GROUPS:
                return ""
            # In `{"Hans": {...}}` the key is the name.
            return tidy(self.record.key)
        _, best = max(self.names, key=lambda name: name[0])
        for _, node in self.names:
            if node.text == best.text:
                node.use()
        if self.surname and self.surname.use() not in best.text:
            return f"{best.text} {self.surname.text}"
        return best.text

    def block(self) -> Block:
        """Settle what was found, and return it as a block. Call it once, at the end."""
        self.values.settle()
        *earlier, career = list(filter(None, self.careers)) or [""]
        past = [name for name in dict.fromkeys([*self.past, *earlier]) if name != career]
        self.add("name", "name", self._name())
        self.add("race", "race", self.race)
        self.add("career", "career", career)
        # Earlier careers are kept only beside a current one.
        past_heading = "past" if career else "other"
        self.add(past_heading, "previous careers", ", ".join(past))
        if self.values.bought:
            gains = [f"{label} {gain}" for label, gain in self.values.bought.items() if gain]
            self.add("advances", "advances", ", ".join(gains) or "none")
        return Block(cells=self.values.cells, headed_texts=self.headed_texts + self.wardrobe.headed_texts())
