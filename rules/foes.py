"""Stock foes, and reading a list such as `3 goblins, orc (W 14, major)`."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from rules import data
from rules.armour import by_zone
from rules.combat.fighter import TRAITS, Trait
from rules.creation import Typed, edit, new_sheet
from rules.errors import Refusal, listed, quote
from rules.names import Index, split_brackets, split_list
from rules.profile import Stat
from rules.sheet import Sheet
from rules.weapons import WEAPONS


@dataclass(frozen=True, slots=True)
class Foe:
    sheet: Sheet
    traits: tuple[Trait, ...] = ()


def _stock(row: dict[str, str]) -> Foe:
    sheet = replace(
        new_sheet(row["name"], {stat: int(row[stat.lower()]) for stat in Stat}),
        armour=by_zone(*map(int, row["armour"].split("/"))),
        weapons=tuple(WEAPONS[name] for name in data.items(row["weapons"])),
        skills=dict.fromkeys(data.items(row["skills"]), 0),
        talents=tuple(data.items(row["talents"])),
    )
    return Foe(sheet, tuple(map(Trait, data.items(row["traits"]))))


STOCK = Index("foe", [(row["name"], _stock(row)) for row in data.rows("foes")])


@dataclass(frozen=True, slots=True)
class Mention:
    """One entry of a typed list of fighters."""

    name: str
    copies: int = 1
    tweaks: str = ""


_NUMBERS = {"a": 1, "an": 1, "the": 1} | {
    word: number
    for number, word in enumerate(
        ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"), 1
    )
}
_COUNT_FIRST = re.compile(rf"(?i)(?:(-?\d{{1,9}})\s*(?:[x×*]\s|[×*])?|({'|'.join(_NUMBERS)})\s)\s*(\D.*)")
_COUNT_LAST = re.compile(r"(?i)(.+?)(?:\sx|\s?[×*])\s?(\d{1,9})(\s?\(.*\))?")
_AND = re.compile(r"(?i)(?:\band\b|[&+])(?![^()]*\))")


def read_mentions(text: str, is_name: Callable[[str], bool]) -> list[Mention]:
    """`is_name` knows the names in play, so that one with “and”, a comma or a number in it stays whole."""
    if is_name(text):
        return [Mention(text)]
    mentions = []
    for entry in split_list(text):
        whole = _mention(entry, is_name)
        parts = [part.strip() for part in _AND.split(entry) if part.strip()]
        mentions += [whole] if is_name(whole.name) else [_mention(part, is_name) for part in parts]
    if not mentions:
        raise Refusal(f"Nobody is named in {quote(text)}. Write a list such as 3 goblins, orc.")
    if none := next((mention for mention in mentions if mention.copies < 1), None):
        raise Refusal(f"There cannot be {none.copies} of {quote(none.name)}.")
    return mentions


def _mention(entry: str, is_name: Callable[[str], bool]) -> Mention:
    copies = 1
    if not (is_name(entry) or is_name(split_brackets(entry)[0])):
        if match := _COUNT_FIRST.fullmatch(entry):
            copies, entry = int(match[1]) if match[1] else _NUMBERS[match[2].lower()], match[3]
        elif match := _COUNT_LAST.fullmatch(entry):
            copies, entry = int(match[2]), match[1] + (match[3] or "")
    name, tweaks = (entry, "") if is_name(entry) else split_brackets(entry)
    return Mention(name, copies, tweaks)


def tweak(foe: Foe, tweaks: str) -> tuple[Foe, list[str]]:
    """Apply `WS 40, name Etelka, major, weapon bow, armour 2`. Also returns what to tell the GM."""
    notes = []
    for entry in split_list(tweaks):
        word, rest = [*re.split(r"[\s:=]+", entry, maxsplit=1), ""][:2]
        if trait := TRAITS.exact(entry):
            others = tuple(kept for kept in foe.traits if kept is not trait)
            foe = replace(foe, traits=others if entry[0] in "-−" else (*others, trait))
            continue
        match word.casefold():
            case "name" | "named" | "called":
                typed = Typed(name=rest)
            case "armour" | "armor":
                typed = Typed(armour=rest)
            case "weapon" | "weapons" | "with":
                typed = Typed(weapons=_AND.sub(",", rest))
            case "skill":
                typed = Typed(skills=f"+{rest}")
            case "talent":
                typed = Typed(talents=f"+{rest}")
            case _ if re.search(r"\d|[-–—]$", entry):
                typed = Typed(profile=entry)
            case _:
                raise Refusal(
                    f"{quote(entry)} is no tweak. Write a characteristic (WS 40); name, weapon, armour, skill or "
                    f"talent and its value; or a trait: {listed(Trait, 'or')}."
                )
        sheet, said = edit(foe.sheet, typed)
        foe = replace(foe, sheet=sheet)
        notes += said
    return foe, notes
