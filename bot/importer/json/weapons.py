"""A weapon's or a spell's object, as the text that `read_weapon` reads."""

import re

from bot.importer.entries import MOST_ALIKE
from bot.importer.json.keys import words
from bot.importer.json.lists import ListItem, is_taken, use_count
from bot.importer.json.nodes import NAME_WORDS, Node
from bot.importer.weapon_words import detail_in_english
from rules.book.weapons import Kind, Weapon, read_weapon
from rules.errors import Refusal
from rules.text.names import fold, split_brackets

_PROBE = "Thing"


def _tried(text: str) -> Weapon:
    try:
        return read_weapon(text[:200])
    except Refusal:
        return Weapon("", Kind.UNKNOWN)


def _is_quality(text: str) -> bool:
    weapon = _tried(f"{_PROBE} (SB, {detail_in_english(text)})")
    return weapon.name == _PROBE and bool(weapon.qualities)


def _damage_from_parts(details: Node) -> str:
    base, modifier = details.filled("damagebase"), details.filled("damagemodifier", "damagemod", "damage")
    if not base or fold(base.text) not in ("sb", "flat") or (modifier and modifier.integer is None):
        return ""
    plus = int(modifier.integer or 0) if modifier else 0
    if modifier:
        modifier.use()
    return f"SB{plus:+}" if fold(base.use()) == "sb" else f"damage {plus}"


def _damage(entry: ListItem, listed: Weapon) -> str:
    node = entry.details.filled("damage", "dmg", "obrazenia", "sila", "degats")
    if not node and entry.value and not entry.value.is_bool and entry.value.integer is None:
        node = entry.value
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
    found = []
    flags = list(details.children)
    for node in details.children:
        if node.word not in words("qualities quality flaws special properties cechy cechyoreza attributs"):
            continue
        flags += node.children
        for item in node.leaf.children if node.leaf.is_list else [node]:
            named = item if item.text else item.filled(*NAME_WORDS) or item
            parts = [part.strip() for part in re.split("[,;]", named.text) if fold(part) not in ("", "none", "-")]
            known = [part for part in parts if _is_quality(part)]
            if known or not parts:
                named.use()
                named.leaf.remainder = ", ".join(sorted(set(parts) - set(known)))
            found += known
    for node in flags:
        quality = node.word.removeprefix("has").removeprefix("is")
        if node.flag and _is_quality(quality):
            node.use()
            found.append(quality)
    return found


def _kind(details: Node) -> str:
    ranged = details.use_flag("isranged", "ranged", "missile")
    if ranged is not None:
        return "missile" if ranged else ""
    kind = details.filled("kind", "type", "category")
    if kind and fold(kind.text) in ("melee", "missile", "ranged", "thrown"):
        return kind.use()
    return ""


def weapon_entry(entry: ListItem) -> str:
    """`Old Axe (SB+1, Impact)`; empty if it is not taken."""
    if entry.is_text:
        return entry.use_name()
    details, listed = entry.details, _tried(entry.name)
    damage = _damage_from_parts(details) or _damage(entry, listed)
    if not damage and is_taken(entry) is False:
        return ""
    count = details.filled("quantity", "qty", "count")
    copies = use_count(entry) if count and count.integer in range(1, MOST_ALIKE + 1) else 1
    name, bracketed = split_brackets(entry.use_whole_name())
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
    inside = ", ".join(dict.fromkeys(filter(None, parts)))
    return ", ".join([f"{name} ({inside})" if inside else name] * copies)
