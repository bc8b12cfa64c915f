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
    if section == "Trappings":
        return [f"Carried: {line}"]
    if section == "Weapons" and (weapon := _WEAPON.fullmatch(line)):
        entry = _with_numbers(weapon["name"], weapon["numbers"])
        return [f"Weapons: {entry}"] * int(weapon["count"] or 1)
    return [f"{section}: {line}"]


def _with_numbers(name: str, numbers: str) -> str:
    if numbers == "changes no number":
        return name
    if name.endswith(")"):
        return f"{name[:-1]}, {numbers})"
    return f"{name} ({numbers})"
