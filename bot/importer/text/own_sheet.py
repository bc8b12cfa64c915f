"""The bot's own sheet, copied out of Discord, as an ordinary stat block."""

import re

from rules.book.weapons import WEAPONS, Kind, Weapon
from rules.text.names import tidy

# No other layout has these labels in this order.
_SECONDARY = re.compile(r"(?m)^[^\w\n]*A\s+W\s+M\s+Mag\s+SB\s+TB[^\w\n]*$")
_SECTIONS = {
    "Conditions": "Conditions",
    "Criticals": "Criticals",
    "Weapons and spells": "Weapons",
    # These follow from the talents.
    "Spells of their lores": "",
    "The GM rules on": "",
    "Armour": "Armour",
    "Skills": "Skills",
    "Talents": "Talents",
    "Trappings": "Trappings",
    "Notes": "Notes",
    "Advances owned": "Advances",
    "Traits": "Traits",
    # What the bot had to say of the command that showed the sheet.
    "Note": "Remark",
}
_ATTRIBUTES = re.compile(r"\+\d+(?: \+\d+){7}")
_WEAPON = re.compile(r"(?P<name>.+?)(?: ×(?P<count>\d\d?))?: (?P<numbers>[^:]+?)(?: \(in hand\))?")
_STATE = re.compile(r"^(\W*.+) (\((?:dead|prisoner)\))$")


def as_stat_block(text: str) -> str:
    """Rewrite the bot's own sheet as an ordinary stat block. Any other text comes back as it is."""
    if not _SECONDARY.search(text):
        return text
    lines: list[str] = []
    section: str | None = None
    for written in text.split("\n"):
        line = tidy(re.sub(r"\\(\W|_)", r"\1", written.replace("**", "")))
        if line in _SECTIONS:
            section = _SECTIONS[line]
        elif not line or _ATTRIBUTES.fullmatch(line):
            continue
        elif section is None or (section != "Notes" and re.match(r"WS BS|.* · played by |```", line)):
            section = None
            lines += _STATE.sub(r"\1\n\2", line).split("\n")
        elif section:
            lines += _headed_lines(section, line)
    return "\n".join(lines)


def _headed_lines(section: str, line: str) -> list[str]:
    """A line of a section, with its heading in front. A weapon comes once for each copy."""
    if section == "Armour" and re.match(r"head \d", line):
        return [f"Armour Points: {line}"]
    if section == "Armour" and line.startswith("−"):
        # What the pieces hinder follows from them.
        return []
    if section == "Trappings":
        return [f"Carried: {line}"]
    if section == "Weapons" and (weapon := _WEAPON.fullmatch(line)):
        entry = _with_numbers(weapon["name"], weapon["numbers"])
        return [f"Weapons: {entry}"] * int(weapon["count"] or 1)
    return [f"{section}: {line}"]


def _with_numbers(name: str, numbers: str) -> str:
    listed = WEAPONS.exact(name)
    # What else a listed spell does follows from its name.
    is_listed_spell = listed and listed.kind is Kind.SPELL and _says_only_what_is_listed(listed, numbers)
    if numbers == "changes no number" or is_listed_spell:
        return name
    if name.endswith(")"):
        return f"{name[:-1]}, {numbers})"
    return f"{name} ({numbers})"


def _says_only_what_is_listed(spell: Weapon, numbers: str) -> bool:
    """Whether a spell's casting number and damage, as far as they are given, are the book's."""
    return set(re.findall(r"(?:CN|damage) \d+", numbers)) <= set(spell.numbers.split(", "))
