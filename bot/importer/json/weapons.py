"""A weapon's or a spell's object, as the text that `read_weapon` reads."""

import re

from bot.importer.entries import MOST_ALIKE, with_details
from bot.importer.json.keys import words
from bot.importer.json.lists import ListItem, is_taken, use_count
from bot.importer.json.nodes import NAME_WORDS, Node
from bot.importer.weapon_words import detail_in_english
from rules.book.weapons import Kind, Weapon, read_weapon
from rules.errors import Refusal
from rules.text.names import fold, split_brackets

_PROBE = "Thing"


def _tried(text: str) -> Weapon:
    """The weapon that a text reads as, or an unknown one if it is refused."""
    try:
        return read_weapon(text[:200])
    except Refusal:
        return Weapon("", Kind.UNKNOWN)


def _is_quality(text: str) -> bool:
    weapon = _tried(f"{_PROBE} (SB, {detail_in_english(text)})")
    return weapon.name == _PROBE and bool(weapon.qualities)


def _damage_from_parts(details: Node) -> str:
    """The damage from a base, SB or flat, and a modifier. Empty if it is not given that way."""
    base = details.filled("damagebase")
    if not base or fold(base.text) not in ("sb", "flat"):
        return ""
    plus = 0
    if modifier := details.filled("damagemodifier", "damagemod", "damage"):
        if modifier.integer is None:
            return ""
        plus = modifier.integer
        modifier.use()
    if fold(base.use()) == "sb":
        return f"SB{plus:+}"
    return f"damage {plus}"


def _damage(item: ListItem, listed: Weapon) -> str:
    """The damage that one value gives. Empty if there is none that can be trusted."""
    node = item.details.filled("damage", "dmg", "obrazenia", "sila", "degats")
    if not node and item.value and not item.value.is_bool and item.value.integer is None:
        node = item.value
    if not node:
        return ""
    text = detail_in_english(node.text)
    if text.isdecimal() and len(text) < 4 and (listed.adds_sb or not int(text)):
        # A bare number may be the bonus to SB, or include it. The listed damage stands.
        if int(text) == listed.damage:
            node.use()
        return ""
    probe = _tried(f"{_PROBE} ({text})")
    if probe.damage is None or probe.name != _PROBE:
        return ""
    node.use()
    return text


def _qualities(details: Node) -> list[str]:
    """The known qualities that a weapon lists, and those that it has as keys such as `isFast`."""
    found = []
    flags = list(details.children)
    for node in details.children:
        if node.word not in words("qualities quality flaws special properties cechy cechyoreza attributs"):
            continue
        flags += node.children
        if node.leaf.is_list:
            for child in node.leaf.children:
                found += _use_qualities(child)
        else:
            found += _use_qualities(node)
    for node in flags:
        quality = node.word.removeprefix("has").removeprefix("is")
        if node.flag and _is_quality(quality):
            node.use()
            found.append(quality)
    return found


def _use_qualities(node: Node) -> list[str]:
    """Use and return the known qualities in a node's text or name. The others are left to be named."""
    if not node.text:
        node = node.filled(*NAME_WORDS) or node
    parts = [part.strip() for part in re.split("[,;]", node.text) if fold(part) not in ("", "none", "-")]
    known = [part for part in parts if _is_quality(part)]
    if known or not parts:
        node.use()
        node.leaf.remainder = ", ".join(sorted(set(parts) - set(known)))
    return known


def _kind(details: Node) -> str:
    ranged = details.use_flag("isranged", "ranged", "missile")
    if ranged is not None:
        return "missile" if ranged else ""
    kind = details.filled("kind", "type", "category")
    if kind and fold(kind.text) in ("melee", "missile", "ranged", "thrown"):
        return kind.use()
    return ""


def weapon_entry(item: ListItem) -> str:
    """A weapon's entry, such as `Old Axe (SB+1, Impact)`, once for each copy; empty if it is not taken."""
    if item.is_text:
        return item.use_name()
    details = item.details
    listed = _tried(item.name)
    damage = _damage_from_parts(details) or _damage(item, listed)
    if not damage and is_taken(item) is False:
        return ""
    count = details.filled("quantity", "qty", "count")
    copies = 1
    if count and count.integer in range(1, MOST_ALIKE + 1):
        copies = use_count(item)
    name, bracketed = split_brackets(item.use_whole_name())
    if damage:
        # With a damage of its own, “Ball and Chain” is one weapon.
        name = re.sub(r"(?i) (?:and|&) ", "-and-", name)
    parts = [bracketed, damage]
    casting = details.filled("cn", "castingnumber")
    if casting and casting.integer:
        parts.append(f"CN {casting.use()}")
    # Without a damage, the details would only lengthen an unknown name.
    if damage or listed.kind is not Kind.UNKNOWN:
        parts += [_kind(details), *_qualities(details)]
    entry = with_details(name, dict.fromkeys(filter(None, parts)))
    return ", ".join([entry] * copies)
