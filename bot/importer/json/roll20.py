"""A character of Roll20's WFRP-2nd-Ed sheet: a flat list of attributes, each with a current value and a maximum."""

import re
from collections import Counter

from bot.importer.block import Block
from bot.importer.json.general import FoundCharacter
from bot.importer.json.lists import ListItem, coin_entry
from bot.importer.json.nodes import Node
from bot.importer.json.unread import unread_keys
from rules.book.armour import ZONES
from rules.book.skills import SKILLS
from rules.book.weapons import WEAPONS
from rules.text.names import fold

# A row's id has no underscore. Old sheets number their rows.
_REPEATING = re.compile(r"(?i)repeating_([^_]+)_([^_]+)_(.+)")
# What each field of a row starts with, as in `MeleeName`.
_FIELD_PREFIX = re.compile(r"(?i)^(?:advancedskill|melee|ranged|talent|trapping)[-_]?(?=.)")
_RANK = re.compile(r"\[*@\{[\w-]+\}(?:\+([12]0))?\]*")
_HALVED = re.compile(r"\[*(?:ceil|floor|round)?\(*@\{[\w-]+\}\)?/2\)*\]*")
_LAYERS = ("leather", "studded", "mail", "plate")


def _attributes(record: Node) -> Node | None:
    """A record's list of Roll20 attributes, if it has one."""
    found = record.get("attribs", "attributes")
    if not found or not found.is_list:
        return None
    # Other tools list `attributes` too, but not with Roll20's pair of values.
    if found.word == "attribs" or any(child.get("current") and child.get("max") for child in found.children):
        return found
    return None


def is_roll20(node: Node) -> bool:
    """Whether a node is a Roll20 character."""
    return _attributes(node) is not None


def _regrouped(attributes: Node) -> Node:
    """The attributes by name, and each repeating section as a list of its rows."""
    values: dict[str, object] = {}
    sections: dict[str, dict[str, dict[str, str]]] = {}
    for attribute in attributes.children:
        name = attribute.filled("name")
        current = attribute.get("current")
        if not name or not current or current.children or name.text in values:
            continue
        name.use()
        current.use()
        if row := _REPEATING.fullmatch(name.text):
            fields = sections.setdefault(f"repeating_{row[1]}", {}).setdefault(row[2], {})
            fields[_FIELD_PREFIX.sub("", row[3])] = current.raw
            continue
        # A formula that the sheet works out from other attributes says nothing new, but a skill's does.
        derived = "@{" in current.raw and not SKILLS.exact(name.text) and not current.raw.startswith("[[")
        values[name.text] = "" if derived else current.raw
        if most := attribute.filled("max"):
            values.setdefault(f"{name.text}-Max", most.use())
    return Node(values | {section: list(rows.values()) for section, rows in sections.items()})


def _skill(name: str, rank: Node) -> str:
    """A skill's entry, from the formula to roll against. Empty for a halved one, which is untrained."""
    formula = rank.text.replace(" ", "")
    if _HALVED.fullmatch(formula):
        rank.use()
    elif match := _RANK.fullmatch(formula):
        rank.use()
        if match[1]:
            return f"{name} +{match[1]}"
        return name
    return ""


def _weapon(name: Node, row: Node, *, ranged: bool) -> ListItem:
    """A weapon's row as an item. Its modifier adds to SB in melee, and to the weapon's own damage at range."""
    if (written := row.filled("damage")) and written.integer is None and "@{" not in written.raw:
        # Someone has typed it whole, as `SB+2`.
        return ListItem(name, row)
    given = [node for word in ("damage", "damagemod") if (node := row.get(word)) and node.integer is not None]
    if not ranged:
        given = [node for node in given if node.word == "damagemod"]
    total = sum(int(node.integer or 0) for node in given)
    for node in row.children:
        if node in given or (node.word.startswith("damage") and "@{" in node.raw):
            node.use()
    details: dict[str, object] = {"ranged": ranged}
    # A field that was never touched is not stored, so a listed weapon keeps its damage.
    if ranged:
        if total:
            details["damage"] = f"damage {total}"
    elif given or not WEAPONS.exact(name.text):
        details["damage"] = f"SB{total:+}"
    merged = Node(details)
    merged.children += [node for node in row.children if node.word == "qualities"]
    return ListItem(name, merged)


def _read_row(character: FoundCharacter, section: str, row: Node) -> None:
    name = row.filled("name")
    if not name:
        return
    if "skill" in section:
        if rank := row.filled("rank"):
            character.add("skills", name.text, _skill(name.use(), rank))
        else:
            character.add_item("skills", ListItem(name, row))
        if characteristic := row.filled("characteristic"):
            characteristic.use()
    elif "weapon" in section:
        character.add_item("weapons", _weapon(name, row, ranged="ranged" in section))
    elif "talent" in section:
        character.add_item("talents", ListItem(name, row))
    elif "trapping" in section:
        character.add_item("trappings", ListItem(name, row))


def _read_armour(character: FoundCharacter, sheet: Node) -> None:
    """Read the points in each layer's box. The table of pieces counts where no box is ticked."""
    points: Counter[str] = Counter()
    for zone in ZONES:
        for layer in _LAYERS:
            if (box := sheet.get(zone + layer)) and box.integer and box.integer > 0:
                box.use()
                points[zone] += box.integer
        if name := sheet.filled(f"armor{zone}name"):
            character.wardrobe.pieces.append((name.use(), {}))
        if points[zone]:
            character.wardrobe.stated.update(dict.fromkeys(ZONES[zone], points[zone]))
            if (listed := sheet.get(f"armor{zone}ap")) and listed.integer == points[zone]:
                listed.use()


def read_roll20(record: Node) -> Block:
    """The block of a Roll20 character."""
    sheet = _regrouped(_attributes(record) or Node([]))
    character = FoundCharacter(sheet)
    if name := record.filled("name"):
        character.names.append((9, name))
    _read_armour(character, sheet)
    for node in sheet.children:
        if node.is_list:
            for row in node.children:
                _read_row(character, node.word, row)
        elif "@{" in node.raw:
            if skill := SKILLS.exact(node.key):
                character.add("skills", node.key, _skill(skill.name, node))
        elif node.word.startswith("wealth"):
            character.add("money", node.key, coin_entry(node.word.removeprefix("wealth"), node))
        elif node.word == fold("Previous-Carerrs") and node.text:
            # The sheet spells it so.
            character.past.append(node.use())
    character.walk(sheet)
    block = character.block()
    block.headed_texts += unread_keys(sheet)
    return block
