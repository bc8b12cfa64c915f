"""The bot's own sheet, copied out of Discord, as an ordinary stat block."""

import re

from rules.text.names import tidy

# No other layout has these labels in this order.
_SECONDARY = re.compile(r"(?m)^[^\w\n]*A\s+W\s+M\s+Mag\s+SB\s+TB[^\w\n]*$")
_SECTIONS = {
    "Conditions": "Conditions",
    "Criticals": "Criticals",
    "Weapons and spells": "Weapons",
    # These follow from the talents.
    "Spells of their lores": "",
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
    """Any other text comes back as it is."""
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
            lines += _entry(section, line)
    return "\n".join(lines)


def _entry(section: str, line: str) -> list[str]:
    if section == "Armour" and re.match(r"head \d", line):
        return [f"Armour Points: {line}"]
    if section == "Trappings":
        return [f"Carried: {line}"]
    weapon = _WEAPON.fullmatch(line) if section == "Weapons" else None
    if weapon is None:
        return [f"{section}: {line}"]
    name, numbers = weapon["name"], weapon["numbers"]
    if numbers != "changes no number":
        name = f"{name[:-1]}, {numbers})" if name.endswith(")") else f"{name} ({numbers})"
    return [f"Weapons: {name}"] * int(weapon["count"] or 1)
