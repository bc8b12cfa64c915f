"""The entries of a stat block's lists: skills, talents, weapons and traits."""

import re
from collections.abc import Iterable
from contextlib import suppress

from rules.book.profile import STATS
from rules.book.skills import read_skill, skill_named
from rules.book.typed_armour import piece_named, unwrapped
from rules.book.weapons import WEAPONS, Quality, Weapon, read_weapon
from rules.character.gear import with_money, with_trapping
from rules.character.sheet import MAX_TRAPPINGS, Sheet
from rules.character.wares import read_count, read_weapon_count
from rules.errors import Refusal
from rules.text.amounts import MINUS, is_none, split_at_commas
from rules.text.money import money_among_things, read_money
from rules.text.names import fold, split_list

_OR = r"\b(?:or|lub|albo|ou)\b"
# A capital I is a numeral, and “czytanie i pisanie” is one skill.
_JOINER = re.compile(rf"(?i)(?:{_OR}|(?<!-)\b(?:and|oraz|et)\b|&|(?-i: i )(?!pisanie))(?![^()]{{0,200}}\))")
# As in `Sword: SB+1, Impact` and `Axe SB+2`, where there are no brackets.
_LOOSE_DAMAGE = re.compile(
    r"(?i)([^(),;:]{1,60}?)(?: ?:| [-–—])? "
    rf"((?:SB ?(?:\+|{MINUS}) ?\d|SB\b|1?[dk]10 ?\+ ?\d|(?:damage|dmg):? ?(?:SB[-+]?)?\d)[^():]*)"
)
# More of one weapon than this are a supply, and only one is listed.
MOST_ALIKE = 4
_AMMUNITION = re.compile(r"(?i)\d+ (?:arrows|bolts|shots|bullets|stones|strzał|bełtów|kul)")
_NOTHING = ("brak", "na", "no")
# The words around a weapon's name, as in `2 x Best Craftsmanship Pistol with 10 shots`.
_AROUND_WEAPON = re.compile(
    r"(?i)^(?:\d+ ?x? |an? )?(?:(?:best|good|common|poor)[- ](?:craftsmanship|quality) )?"
    r"| (?:with|w/) [^()]{0,60}$"
)
# A damage with no comma before the quality that follows it.
_UNPARTED = re.compile(rf"(?i)(\bSB(?: ?(?:\+|{MINUS}) ?\d)?) (?=(?:{'|'.join(Quality)})\b)")


def _is_empty(text: str) -> bool:
    return is_none(text[:20]) or fold(text[:20]) in _NOTHING


def offers_choice(text: str) -> bool:
    """Whether a list has an “or” in it."""
    return not _is_empty(text) and bool(re.search(_OR, text, re.IGNORECASE))


def split_entries(text: str) -> list[str]:
    """A list's entries. “And” and “or” part them as commas do."""
    if _is_empty(text):
        return []
    if text.startswith("[") and text.endswith("]"):
        text = text[1:-1]
    text = _JOINER.sub(",", text)
    try:
        entries = [entry.rstrip(".") for entry in split_list(text)]
    except Refusal:
        # A bracket is not closed, so none can be trusted.
        return split_list(re.sub(r"[()\[\]]", " ", text))
    return [entry for entry in entries if entry]


def read_skill_entry(entry: str) -> dict[str, int]:
    """Read an entry as `read_skill` does, but pass over a characteristic after it, as in `Swim (S)`."""

    def drop_characteristic(bracketed: re.Match[str]) -> str:
        if STATS.exact(bracketed[1]):
            return ""
        return bracketed[0]

    return read_skill(re.sub(r" ?\((\w{1,3})\)", drop_characteristic, _plain_skill(entry)))


def _plain_skill(entry: str) -> str:
    """Rewrite a skill in the form that `read_skill` takes."""
    entry = entry.replace("[", "(").replace("]", ")")
    # `Trade: Smith` or `Trade - Smith`.
    name, _, rest = re.sub(r" [-–—] (?=[^\W\d])", ": ", entry, count=1).partition(": ")
    if rest and skill_named(name):
        if rest[0].isalpha() and "(" not in rest:
            return f"{name} ({rest})"
        return _plain_skill(f"{name} {rest[:20]}")
    # `Search++`.
    if pluses := re.search(r"(?<![+])\+\+?$", entry):
        return f"{entry[: pluses.start()]} +{10 * len(pluses[0])}"
    # `Swim 35%`, with the number to roll under.
    return re.sub(r"(?<=[^\W\d]|\)) (?!10|20)\d\d%?$", "", entry)


def split_weapons(text: str) -> tuple[list[str], list[str]]:
    """A list's weapons, each with its damage and qualities in brackets; and what is over, such as ammunition."""
    # Each is a name, and then its details.
    weapons: list[list[str]] = []
    over = []
    for entry in split_entries(text):
        if _AMMUNITION.fullmatch(entry):
            over.append(entry)
        elif counted := _counted(entry):
            name, count = counted
            if count <= MOST_ALIKE:
                weapons += [[name] for _ in range(count)]
            else:
                weapons.append([name])
                over.append(f"{name} ×{count - 1}")
        elif loose := _LOOSE_DAMAGE.fullmatch(entry):
            weapons.append([loose[1], loose[2]])
        elif weapons and len(weapons[-1]) > 1 and _is_detail(entry):
            weapons[-1].append(entry)
        else:
            weapons.append([entry])
    return [with_details(name, details) for name, *details in weapons], over


def with_details(name: str, details: Iterable[str]) -> str:
    """`Axe (SB+1, Impact)`, or the bare name if there are no details."""
    if inside := ", ".join(details):
        return f"{name} ({inside})"
    return name


def _counted(entry: str) -> tuple[str, int] | None:
    """The name and the count of an entry such as `2 daggers`, or None if it has no count."""
    with suppress(Refusal):
        name, count = read_weapon_count(entry)
        if count is not None:
            return name, count
    return None


def _is_detail(entry: str) -> bool:
    """Whether an entry is a quality or a range. “Shield” is taken for the weapon, not the quality."""
    is_quality = fold(entry) in map(fold, Quality) and not WEAPONS.exact(entry)
    return is_quality or bool(re.fullmatch(r"(?i)(?:range:? )?\d+/\d+", entry))


def read_weapon_entry(entry: str) -> Weapon:
    """Read an entry as `read_weapon` does, but pass over a count, craftsmanship and ammunition."""
    entry = _AROUND_WEAPON.sub("", entry.replace("[", "(").replace("]", ")"))
    entry = _UNPARTED.sub(r"\1, ", re.sub(r"(?i)\bqualities: ", "", entry))
    inside, _, after = entry.rpartition(") ")
    if inside and _is_detail(after):
        entry = f"{inside}, {after})"
    # A “Good Dagger” is a dagger. With numbers of its own, it keeps its name.
    plain = re.sub(r"(?i)^(?:best|good|poor) ", "", entry)
    if WEAPONS.exact(plain) and "(" not in plain:
        return read_weapon(plain)
    return read_weapon(entry)


def split_trappings(text: str) -> list[str]:
    """The entries of a list of trappings. “Fish Hook and Line” is one thing, and `1,000 gc` one sum."""
    if _is_empty(text):
        return []
    try:
        entries = split_at_commas(text)
    except Refusal:
        entries = split_at_commas(re.sub(r"[()\[\]]", " ", text))
    if len(entries) > MAX_TRAPPINGS:
        raise Refusal(f"A sheet holds {MAX_TRAPPINGS} kinds of trapping, and that text has {len(entries)}.")
    entries = [re.sub(r"(?i)^and\b ?|\.$", "", entry) for entry in entries]
    return [entry for entry in entries if entry]


def with_belonging(sheet: Sheet, entry: str, *, spare: bool = False) -> Sheet:
    """The sheet with one entry of a list of trappings added, be it a thing or money.

    A weapon or a piece of armour that the sheet has in use is not added again, unless it is `spare`.
    """
    pennies = money_among_things(entry)
    if pennies is not None:
        return with_money(sheet, pennies)
    if entry.isdigit():
        return with_money(sheet, read_money(entry))
    name, count = read_count(entry)
    for thing in unwrapped(name):
        carried = count or 1
        if _is_in_use(sheet, thing) and not spare:
            carried -= 1
        sheet = with_trapping(sheet, thing, carried)
    return sheet


def _is_in_use(sheet: Sheet, thing: str) -> bool:
    spellings = {fold(thing)}
    if listed := WEAPONS.exact(thing):
        spellings.add(fold(listed.name))
    return piece_named(thing) in sheet.worn or any(fold(weapon.name) in spellings for weapon in sheet.weapons)
