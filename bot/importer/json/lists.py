"""The entries of a list, in any of the shapes that JSON gives one, as the text that a stat block would have."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bot.importer.json.keys import heading_of, words
from bot.importer.json.nodes import NAME_WORDS, Node
from bot.importer.words import COINS
from rules.book.profile import STATS
from rules.book.skills import SKILLS, skill_named, talent_named
from rules.text.names import fold, split_brackets

_NESTED = words("skill talent weapon armour armor item trapping career trait spell race")
_KINDS = words("basic advanced common melee ranged missile list items pieces worn podstawowe zaawansowane")
_SPECIALITY = words("spec speciality specialty specialisation specialization specialities specs subject specjalizacja")
_TAKEN = words("taken istaken trained istrained known learned acquired owned has checked wykupiona wykupione")
_TAKEN += words("bought purchased isknown learnt possessed acquis acquise")
# Of a talent, a weapon or a career, these may only say that it is not in use just now.
_SKILL_TAKEN = words("selected isselected active enabled proficient")
_NOT_TAKEN = words("untrained nottaken none no")
_PLUS = re.compile(r"(?:is|has)?(?:adv|advance|advanced|mastery|bonus)?(?:plus|p)?([12]0)(?:percent)?")
# A skill is bought up to three times.
_BY_LEVEL = {1: 0, 2: 10, 3: 20, 10: 10, 20: 20}
_BY_POINTS = {10: 10, 20: 20}
_BY_BONUS = {0: 0, 1: 10, 2: 20, 10: 10, 20: 20}


@dataclass(frozen=True, slots=True)
class ListItem:
    # Where the name stands, or None if the key is the name.
    named: Node | None
    # What is said of it: an object, or the one value under its key.
    details: Node

    @property
    def name(self) -> str:
        return self.named.text if self.named else self.details.spaced_key

    @property
    def is_text(self) -> bool:
        """Whether it is a bare string, which may list several things."""
        return self.named is self.details

    @property
    def value(self) -> Node | None:
        """The `10` of `{"Swim": 10}`."""
        is_bare = not self.named or not (self.is_text or self.details.children)
        return self.details if is_bare and self.details.text else None

    def use_whole_name(self) -> str:
        """As `use_name`, for one thing: the comma of “Rope, 10 yards” must not part it in two."""
        name, comma, rest = self.use_name().partition(", ")
        return f"{name} ({rest})" if comma and "(" not in name + rest else name + comma + rest

    def use_name(self) -> str:
        if self.named:
            return self.named.use_lines()
        if self.details.children:
            # So that only what is unread inside it is named.
            self.details.used = True
        return self.name


def _name_in(node: Node) -> Node | None:
    nested = node.get(*_NESTED)
    prefixed = (kind + "name" for kind in _NESTED)
    return node.filled(*NAME_WORDS, *prefixed, *_NESTED) or (nested.filled(*NAME_WORDS) if nested else None)


def _is_pair(node: Node) -> bool:
    """`["Swim", 10]`, as an entry of a list."""
    if node.key or not node.is_list or len(node.children) != 2:
        return False
    name, value = node.children
    return bool(name.raw) and name.integer is None and (value.integer is not None or value.is_bool)


def _lacks_name(node: Node) -> bool:
    """The keys of a form's blank row are not the names of things."""
    return not node.key and bool(node.get("name", "nazwa", "nom", "damage"))


def entries(node: Node) -> Iterator[ListItem]:
    """From a string, a list, one object with a name, or an object whose keys are the names."""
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
            yield from entries(child)
    elif not _lacks_name(node):
        for child in node.children:
            if (
                child.word in _KINDS
                or child.word.isdigit()
                or heading_of(child.word)
                or child.filled("name", "nazwa")
                or (child.is_list and all(_name_in(inner) for inner in child.children))
            ):
                yield from entries(child)
            elif child.word not in ("id", "type") and not child.key.endswith(("Id", "_id")):
                yield ListItem(None, child)


def is_taken(entry: ListItem) -> bool | None:
    """None where nothing says. Under a key, a value that is no yes or number is taken for no entry at all."""
    if entry.details.is_list:
        return None
    if value := entry.value:
        if value.flag is not None:
            value.use()
            return value.flag
        if fold(value.text) in (*_TAKEN, *_NOT_TAKEN):
            return fold(value.use()) in _TAKEN
        return value.integer is not None
    mark = entry.details.get(*_TAKEN)
    if mark and mark.is_list:
        # The three boxes of a printed sheet.
        return any(box.flag for box in mark.children)
    # An empty box is not ticked.
    if mark and not mark.text and not mark.children:
        return False
    if entry.details.use_flag("untrained", "isuntrained"):
        return False
    return entry.details.use_flag(*_TAKEN)


def _with_speciality(entry: ListItem) -> str:
    name = entry.use_name()
    found = entry.details if entry.details.is_list else entry.details.get(*_SPECIALITY)
    if not found and fold(name).endswith("group"):
        found = entry.details.get("group")
    nodes = [] if not found else found.children if found.is_list else [found]
    base, bracketed = split_brackets(name)
    specialities = [node.use() for node in nodes if node.text and not node.is_bool]
    if not specialities:
        return name
    return f"{base} ({', '.join(dict.fromkeys(filter(None, [bracketed, *specialities])))})"


def plain_entry(entry: ListItem) -> str:
    """A talent, trait or career's name; empty if it is not taken."""
    if is_taken(entry) is False and not _use_described(entry):
        if entry.named:
            entry.use_name()
        return ""
    return _with_speciality(entry)


def _use_described(entry: ListItem) -> bool:
    """`{"Hardy": "+1 Wound"}` is a listed talent. What it does is left to be named."""
    value = entry.value
    if not value or value.leaf.used or not talent_named(entry.name):
        return False
    value.leaf.remainder = value.use()
    return True


def _stated_mastery(entry: ListItem) -> int | None:
    details, found = entry.details, []
    scales = [(details.get(word), _BY_LEVEL) for word in words("level lvl rank ranks poziom taken trained timestaken")]
    if (boxes := details.get(*_TAKEN)) and boxes.is_list:
        ticked = [box.use() for box in boxes.children if box.flag]
        found.append(_BY_LEVEL.get(len(ticked), 0))
    scales += [(details.get(word), _BY_BONUS) for word in words("advances advance adv mastery bonus plus")]
    scales += [(details.get(word), _BY_POINTS) for word in ("modifier", "mod")]
    for node, scale in [(entry.value, _BY_LEVEL), *scales]:
        if node and node.integer is not None and node.integer in scale and node.integer:
            node.use()
            found.append(scale[node.integer])
    for child in details.children:
        if child.flag and (plus := _PLUS.fullmatch(child.word)):
            child.use()
            found.append(int(plus[1]))
    return max(found, default=None)


def _use_repeats(entry: ListItem) -> None:
    """A listed skill's characteristic and kind are read by being what the bot has for it."""
    skill = skill_named(entry.name)
    nested = entry.details.get("skill")
    for node in [*entry.details.children, *(nested.children if nested else [])] if skill else []:
        if node.word in ("characteristic", "char", "stat") and skill and STATS.exact(node.text) is skill.stat:
            node.use()
        if node.word in ("category", "type", "advanced") and fold(node.text) in ("basic", "advanced", "bsc", "adv"):
            node.use()


def _from_code(name: str) -> str:
    """`COMMON_KNOWLEDGE_EMPIRE` is a listed skill and its speciality."""
    parts = re.split("[_-]", name) if re.fullmatch(r"[A-Za-z_-]{1,80}", name) else []
    for cut in range(len(parts) - 1, 0, -1):
        if not SKILLS.exact(name) and (skill := SKILLS.exact(" ".join(parts[:cut]))):
            return f"{skill.name} ({' '.join(parts[cut:]).title()})"
    return name


def skill_entries(node: Node) -> list[ListItem]:
    """Under a skill's name 0 is its mastery, unless others have 1, 2 or 3, which count the times that it was taken."""
    found = list(entries(node))
    if any(entry.value for entry in found):
        # Beside skills that have a value, an empty one is a box that is not ticked.
        found = [entry for entry in found if entry.named or entry.value or entry.details.children]
    if any(entry.value and entry.value.integer in (1, 2, 3) for entry in found):
        return [entry for entry in found if not (entry.value and entry.value.integer == 0)]
    return found


def skill_entry(entry: ListItem) -> str:
    """`Trade (Smith) +10`; empty if it is not taken."""
    if entry.is_text:
        return _from_code(entry.use_name())
    # Under a skill's name, 0 is its mastery.
    taken = True if entry.value and entry.value.integer == 0 else is_taken(entry)
    if taken is None:
        taken = entry.details.use_flag(*_SKILL_TAKEN)
    level = entry.details.get("level", "lvl", "rank", "ranks", "poziom")
    if taken is None and level and level.integer == 0:
        # Some tools count from 0 and some from 1, so it is left to be named.
        if not entry.named:
            level.remainder = "0"
        return ""
    state = level or entry.details.get("status", "state", "training")
    if taken is None and state and fold(state.text) in (*_TAKEN, *_NOT_TAKEN):
        taken = fold(state.use()) in _TAKEN
    _use_repeats(entry)
    if taken is False:
        if entry.named:
            entry.use_name()
        return ""
    name, mastery = _with_speciality(entry), _stated_mastery(entry)
    if entry.value and entry.value.integer is not None and not entry.value.leaf.used:
        # Any but 0 is most likely the number to roll under.
        entry.value.use()
        entry.value.leaf.remainder = entry.value.text if entry.value.integer else ""
    return f"{name} +{mastery}" if mastery else name


def use_count(entry: ListItem) -> int:
    count = entry.value or entry.details.filled(*words("quantity qty count amount number ilosc"))
    if count is None or count.integer is None or count.integer < 0:
        return 1
    count.use()
    return count.integer


def trapping_entry(entry: ListItem) -> str:
    if entry.is_text:
        return entry.use_name()
    if is_taken(entry) is False:
        return ""
    name, count = entry.use_whole_name(), use_count(entry)
    if not count:
        return ""
    return name if count == 1 else f"{name} x{count}"


def coin_entry(word: str, node: Node) -> str:
    """`3 gc`, if the word is a coin's and the node a number."""
    if word not in COINS or node.integer is None or node.integer < 0:
        return ""
    node.use()
    return f"{node.integer} {COINS[word]}"


def money_entry(entry: ListItem) -> str:
    if entry.is_text:
        return entry.use_name()
    amount = entry.value or entry.details.filled("quantity", "qty", "count", "amount", "value")
    coins = coin_entry(fold(entry.name), amount) if amount else ""
    if coins:
        entry.use_name()
    return coins
