"""One character in JSON of no known schema, read by what its keys say."""

from collections.abc import Callable, Mapping

from bot.importer.block import Block
from bot.importer.json import keys
from bot.importer.json.armour import Wardrobe, places_in_key
from bot.importer.json.keys import ELSEWHERE, GROUPS, Stage, heading_of, label_of, stage_of
from bot.importer.json.lists import (
    ListItem,
    coin_entry,
    entries,
    money_entry,
    plain_entry,
    skill_entries,
    skill_entry,
    trapping_entry,
)
from bot.importer.json.nodes import Node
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
        self.fields: list[HeadedText] = []
        # Each possible name, with how much speaks for it.
        self.names: list[tuple[int, Node]] = []
        self.surname: Node | None = None
        self.careers: list[str] = []
        self.past: list[str] = []
        self.race = ""

    def add(self, heading: str, word: str, text: str) -> None:
        if text:
            self.fields.append(HeadedText(heading, word, text))

    def add_entry(self, heading: str, entry: ListItem) -> None:
        if heading == "armour":
            self.wardrobe.add_piece(entry)
        else:
            put_away = heading == "trappings" and entry.details.use_flag("equipped", "worn") is False
            self.add(heading, CARRIED if put_away else heading, _ENTRY_READERS[heading](entry))

    def add_careers(self, found: list[ListItem]) -> None:
        """Oldest first, so the last is the current one unless another is marked."""
        marks = [entry.details.use_flag("current", "iscurrent", "active") for entry in found]
        names = [plain_entry(entry) for entry in found]
        current = [name for name, mark in zip(names, marks, strict=True) if mark]
        self.careers += [name for name, mark in zip(names, marks, strict=True) if not mark] + current

    def walk(self, node: Node, stage: Stage = Stage.PLAIN, *, trusted: bool = True) -> None:
        """Read a node's keys. Where it is not `trusted`, nothing says that it is about the character itself."""
        labels = self._labels_in(node)
        has_profile = labels > 1
        about_someone = any(heading_of(child.word) in ("race", "career") for child in node.children)
        for child in node.children:
            word = keys.word_of(child)
            meaning = label_of(word, self.labels)
            # Alone in an unknown object, `a` or `w` could be anything.
            if meaning and (trusted or has_profile or len(word) > 3):
                is_attack = word in ("attack", "attacks")
                names_weapon = is_attack and child.text[:4].isalpha()
                if not names_weapon and self.values.add(meaning[0], meaning[1] or stage, child):
                    self._use_naming(child)
                elif is_attack:
                    self._read_heading("weapons", child)
                elif child.is_object and word == "magic":
                    self.walk(child, trusted=False)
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

    def _labels_in(self, node: Node) -> int:
        return sum(1 for child in node.children if label_of(keys.word_of(child), self.labels))

    @staticmethod
    def _use_naming(node: Node) -> None:
        if name := keys.naming(node):
            name.use()

    @staticmethod
    def _likelihood(parent: Node, name: Node, *, has_profile: bool) -> int:
        if name.word == "title":
            return 0
        if name.word.startswith("char") or parent.word in ("character", "postac"):
            return 3
        return 2 if has_profile else 1

    def _read_other(self, node: Node, word: str, stage: Stage, *, trusted: bool) -> None:
        heading, own_stage = heading_of(word), stage_of(word)
        # `career` and `talents` can head a row of numbers too.
        is_row = self._labels_in(node) > 1 or (heading in (None, "advances") and bool(node.children))
        if own_stage and is_row and not (node.key and node.filled("name")):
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
        """Under `mainProfile` or `secondaryProfile`, eight numbers in the book's order."""
        kind = "main" if node.word.startswith(("main", "primary")) else node.word[: len("secondary")]
        labels = IMPLIED.get(kind, [])
        if len(node.children) != len(labels) or any(child.integer is None for child in node.children):
            return False
        for label, child in zip(labels, node.children, strict=True):
            self.values.add(label, stage, child)
        return bool(labels)

    def _descend(self, node: Node, stage: Stage) -> None:
        if node.word in GROUPS:
            self.walk(node, stage)
            return
        # A second profile, or anything else with a name of its own, is someone else: a horse, a god, a patron.
        is_profile = self._labels_in(node) > 1
        if is_profile and self._repeats_labels(node):
            return
        is_person = any(heading_of(child.word) in ("race", "career") or child.word in GROUPS for child in node.children)
        if node.filled("name", "nazwa") and not is_profile and not (is_person and not self.record.filled("name")):
            return
        self.walk(node, stage, trusted=False)

    def _repeats_labels(self, node: Node) -> bool:
        meanings = (label_of(keys.word_of(child), self.labels) for child in node.children)
        return bool(node.filled("name", "nazwa")) and any(m and m[0] in self.values.parts for m in meanings)

    def _read_loose(self, node: Node) -> None:
        """A key that is itself a coin, a talent or a skill: `"StrikeMightyBlow": true`."""
        if len(node.word) > 1 and (coins := coin_entry(node.word, node)):
            self.add("money", node.key, coins)
        elif node.flag and (talent := TALENTS.exact(node.key)):
            node.use()
            self.add("talents", node.key, talent)
        elif (node.flag or node.integer in (10, 20)) and SKILLS.exact(node.key):
            self.add_entry("skills", ListItem(None, node))

    def _read_heading(self, heading: str, node: Node) -> None:
        if heading in ("armour", "points"):
            self.wardrobe.add(node, heading)
        elif heading == "trappings":
            self._read_trappings(node)
        elif heading == "skills":
            for entry in skill_entries(node):
                self.add_entry(heading, entry)
        elif heading in _ENTRY_READERS:
            for entry in entries(node):
                self.add_entry(heading, entry)
        elif heading == "career":
            self._read_career(node)
        elif heading == "past":
            self.past += [entry.use_name() for entry in entries(node) if entry.named]
        elif heading == "race" and not self.race:
            self.race = next((entry.use_name() for entry in entries(node) if entry.named), "")
        elif heading == "advances" and node.text:
            self.add(heading, node.key, node.use())
        elif heading == "notes":
            for note in node.children if node.is_list else [node]:
                if note.text and not note.is_bool:
                    self.add(heading, node.key, note.use())

    def _read_career(self, node: Node) -> None:
        current = node.get("current")
        if current and not current.leaf.is_bool:
            if past := node.get("previous", "past", "former", "history"):
                self._read_heading("past", past)
            node = current
        self.add_careers([entry for entry in entries(node) if entry.named])

    def _read_trappings(self, node: Node) -> None:
        """An inventory may be sorted into weapons, armour and money, by its keys or by each thing's type."""
        if any(heading_of(child.word) in ("weapons", "armour", "money", "trappings") for child in node.children):
            self.walk(node, trusted=False)
            for child in node.children:
                if child.word in ("other", "misc", "miscellaneous", "general", "backpack", "inne"):
                    self._read_trappings(child)
            return
        for entry in entries(node):
            kind = entry.details.filled("type", "kind", "category")
            heading = kind and (heading_of(fold(kind.text)) or heading_of(fold(kind.text) + "s"))
            if kind and heading and heading in ("weapons", "armour", "skills", "talents"):
                kind.use()
                self.add_entry(heading, entry)
            else:
                self.add_entry("trappings", entry)

    def _name(self) -> str:
        if not self.names:
            # In `{"Hans": {...}}` the key is the name.
            return "" if self.record.word in GROUPS else tidy(self.record.key)
        _, best = max(self.names, key=lambda name: name[0])
        for _, node in self.names:
            if node.text == best.text:
                node.use()
        if self.surname and self.surname.use() not in best.text:
            return f"{best.text} {self.surname.text}"
        return best.text

    def block(self) -> Block:
        self.values.settle()
        *earlier, career = list(filter(None, self.careers)) or [""]
        past = [name for name in dict.fromkeys([*self.past, *earlier]) if name != career]
        self.add("name", "name", self._name())
        self.add("race", "race", self.race)
        self.add("career", "career", career)
        # Earlier careers are kept only beside a current one.
        self.add("past" if career else "other", "previous careers", ", ".join(past))
        if self.values.bought:
            gains = [f"{label} {gain}" for label, gain in self.values.bought.items() if gain]
            self.add("advances", "advances", ", ".join(gains) or "none")
        return Block(cells=self.values.cells, fields=self.fields + self.wardrobe.fields())
