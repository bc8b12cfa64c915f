"""A JSON list of skills: which are taken, and with what mastery."""

import re

from bot.importer.json.keys import words
from bot.importer.json.lists import NOT_TAKEN, TAKEN, ListItem, is_taken, items_in, with_speciality
from bot.importer.json.nodes import Node
from rules.book.profile import STATS
from rules.book.skills import SKILLS, skill_named, with_mastery
from rules.text.names import fold

# Of a talent, a weapon or a career, these may only say that it is not in use just now.
_SKILL_TAKEN = words("selected isselected active enabled proficient")
_PLUS = re.compile(r"(?:is|has)?(?:adv|advance|advanced|mastery|bonus)?(?:plus|p)?([12]0)(?:percent)?")
# A skill is bought up to three times.
_BY_LEVEL = {1: 0, 2: 10, 3: 20, 10: 10, 20: 20}
_BY_POINTS = {10: 10, 20: 20}
_BY_BONUS = {0: 0, 1: 10, 2: 20, 10: 10, 20: 20}


def _stated_mastery(item: ListItem) -> int | None:
    """The highest mastery that anything in a skill's item gives, if anything does."""
    details = item.details
    found = []
    boxes = details.get(*TAKEN)
    if boxes and boxes.is_list:
        ticked = [box.use() for box in boxes.children if box.flag]
        found.append(_BY_LEVEL.get(len(ticked), 0))
    scales = [(item.value, _BY_LEVEL)]
    scales += [(details.get(word), _BY_LEVEL) for word in words("level lvl rank ranks poziom taken trained timestaken")]
    scales += [(details.get(word), _BY_BONUS) for word in words("advances advance adv mastery bonus plus")]
    scales += [(details.get(word), _BY_POINTS) for word in ("modifier", "mod")]
    for node, scale in scales:
        if node and node.integer and node.integer in scale:
            node.use()
            found.append(scale[node.integer])
    for child in details.children:
        if child.flag and (plus := _PLUS.fullmatch(child.word)):
            child.use()
            found.append(int(plus[1]))
    return max(found, default=None)


def _use_repeats(item: ListItem) -> None:
    """Use the keys that only repeat what the bot knows of a listed skill: its characteristic and its kind."""
    skill = skill_named(item.name)
    if not skill:
        return
    nodes = list(item.details.children)
    if nested := item.details.get("skill"):
        nodes += nested.children
    for node in nodes:
        if node.word in ("characteristic", "char", "stat") and STATS.exact(node.text) is skill.stat:
            node.use()
        if node.word in ("category", "type", "advanced") and fold(node.text) in ("basic", "advanced", "bsc", "adv"):
            node.use()


def _from_code(name: str) -> str:
    """Rewrite a code such as `COMMON_KNOWLEDGE_EMPIRE` as a listed skill and its speciality."""
    if not re.fullmatch(r"[A-Za-z_-]{1,80}", name) or SKILLS.exact(name):
        return name
    parts = re.split("[_-]", name)
    for cut in range(len(parts) - 1, 0, -1):
        if skill := SKILLS.exact(" ".join(parts[:cut])):
            speciality = " ".join(parts[cut:]).title()
            return f"{skill.name} ({speciality})"
    return name


def skill_items(node: Node) -> list[ListItem]:
    """The items of a list of skills, without those that an empty value or a 0 shows to be untaken.

    Under a skill's name 0 is its mastery, unless others have 1, 2 or 3, which count the times that it was taken.
    """
    found = list(items_in(node))
    if any(item.value for item in found):
        # Beside skills that have a value, an empty one is a box that is not ticked.
        found = [item for item in found if item.named or item.value or item.details.children]
    if any(item.value and item.value.integer in (1, 2, 3) for item in found):
        return [item for item in found if not (item.value and item.value.integer == 0)]
    return found


def skill_entry(item: ListItem) -> str:
    """A skill's entry, such as `Trade (Smith) +10`; empty if it is not taken."""
    if item.is_text:
        return _from_code(item.use_name())
    taken = _is_skill_taken(item)
    level = item.details.get("level", "lvl", "rank", "ranks", "poziom")
    if taken is None and level and level.integer == 0:
        # Some tools count from 0 and some from 1, so it is left to be named.
        if not item.named:
            level.remainder = "0"
        return ""
    state = level or item.details.get("status", "state", "training")
    if taken is None and state and fold(state.text) in (*TAKEN, *NOT_TAKEN):
        taken = fold(state.use()) in TAKEN
    _use_repeats(item)
    if taken is False:
        if item.named:
            item.use_name()
        return ""
    name = with_speciality(item)
    mastery = _stated_mastery(item)
    value = item.value
    if value and value.integer is not None and not value.leaf.used:
        value.use()
        if value.integer:
            # It is most likely the number to roll under.
            value.leaf.remainder = value.text
    return with_mastery(name, mastery or 0)


def _is_skill_taken(item: ListItem) -> bool | None:
    if item.value and item.value.integer == 0:
        # Under a skill's name, 0 is its mastery.
        return True
    taken = is_taken(item)
    if taken is None:
        return item.details.use_flag(*_SKILL_TAKEN)
    return taken
