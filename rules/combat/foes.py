"""Stock foes, and reading a list such as `3 goblins, orc (W 14, major)`."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from rules import data
from rules.book.armour import by_zone
from rules.book.profile import Stat
from rules.book.weapons import WEAPONS
from rules.character.editing import Typed, edit, new_sheet
from rules.character.sheet import Sheet
from rules.combat.fighter import TRAITS, Fighter, Trait
from rules.errors import Refusal, listed, quote
from rules.text.names import Index, split_brackets, split_list, valid_name


@dataclass(frozen=True, slots=True)
class Member:
    """One foe of a saved encounter."""

    fighter: Fighter
    hidden: bool = False


@dataclass(frozen=True, slots=True)
class Foe:
    """A stock or saved foe, of which an encounter takes copies."""

    sheet: Sheet
    traits: tuple[Trait, ...] = ()
    # As on `Fighter`.
    person: bool = False
    # For a saved encounter, its foes. Its own sheet then has only a name.
    band: tuple[Member, ...] = ()

    def alone(self) -> "Foe":
        """This foe, or a refusal if it is a saved encounter."""
        if self.band:
            raise Refusal(f"{self.sheet.name} is a saved encounter, which only a list of foes takes: see /brawl.")
        return self


def _stock(row: dict[str, str]) -> Foe:
    sheet = replace(
        new_sheet(row["name"], {stat: int(row[stat.lower()]) for stat in Stat}),
        race=row["race"],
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
    # Whether a number was typed: “1 ghoul” is one of them, where “ghouls” can be all.
    counted: bool = field(default=False, compare=False)


_COUNTING = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_NUMBERS = {"a": 1, "an": 1, "the": 1} | {word: number for number, word in enumerate(_COUNTING, 1)}
_COUNT_FIRST = re.compile(rf"(?i)(?:(-?\d{{1,9}})\s*(?:[x×*]\s|[×*])?|({'|'.join(_NUMBERS)})\s)\s*(\D.*)")
_COUNT_LAST = re.compile(r"(?i)(.+?)(?:\sx|\s?[×*])\s?(\d{1,9})(\s?\(.*\))?")
_AND = re.compile(r"(?i)(?:\band\b|[&+])(?![^()]*\))")


def read_mentions(text: str, is_name: Callable[[str], bool]) -> list[Mention]:
    """Read a list of fighters. A name that `is_name` knows stays whole, even with “and”, a comma or a number in it."""
    if is_name(text):
        return [Mention(text)]
    mentions = []
    for entry in split_list(text):
        whole = _mention(entry, is_name)
        if is_name(whole.name):
            mentions.append(whole)
        else:
            parts = [part.strip() for part in _AND.split(entry)]
            mentions += [_mention(part, is_name) for part in parts if part]
    if not mentions:
        raise Refusal(f"Nobody is named in {quote(text)}. Write a list such as 3 goblins, orc.")
    for mention in mentions:
        if mention.copies < 1:
            raise Refusal(f"There cannot be {mention.copies} of {quote(mention.name)}.")
    return mentions


def split_names(text: str, is_name: Callable[[str], bool]) -> list[str]:
    """Split a list of names, such as `Borri, Gerda and Pip`. One that `is_name` knows keeps its “and”."""
    entries = ([entry] if is_name(entry) else _AND.split(entry) for entry in split_list(text))
    return [name.strip() for names in entries for name in names if name.strip()]


def _split_count(entry: str) -> tuple[int, str]:
    """Split an entry into its number and the rest. `3 goblins`, `three goblins` and `goblins x3` read alike."""
    if match := _COUNT_FIRST.fullmatch(entry):
        digits, word, rest = match.groups()
        if digits:
            return int(digits), rest
        return _NUMBERS[word.lower()], rest
    if match := _COUNT_LAST.fullmatch(entry):
        name, digits, brackets = match.groups(default="")
        return int(digits), name + brackets
    return 1, entry


def _mention(entry: str, is_name: Callable[[str], bool]) -> Mention:
    """Read one entry, such as `3 goblins (W 5)`."""
    if is_name(entry):
        return Mention(entry)
    name, tweaks = split_brackets(entry)
    if is_name(name):
        return Mention(name, tweaks=tweaks)
    copies, rest = _split_count(entry)
    counted = rest != entry and not entry.casefold().startswith("the ")
    if is_name(rest):
        return Mention(rest, copies, counted=counted)
    name, tweaks = split_brackets(rest)
    return Mention(name, copies, tweaks, counted)


def tweak(foe: Foe, tweaks: str) -> tuple[Foe, list[str]]:
    """Apply `WS 40, name Etelka, major, weapon bow, armour 2`. Also returns what to tell the GM."""
    notes = []
    for entry in split_list(tweaks):
        if trait := TRAITS.exact(entry):
            traits = [kept for kept in foe.traits if kept is not trait]
            if not entry.startswith(("-", "−")):
                traits.append(trait)
            foe = replace(foe, traits=tuple(traits))
        else:
            sheet, said = edit(foe.sheet, _sheet_tweak(entry))
            foe = replace(foe, sheet=sheet)
            notes += said
    return foe, notes


def _sheet_tweak(entry: str) -> Typed:
    """Read a tweak that is no trait, as an edit of the foe's sheet."""
    word, _, rest = re.sub(r"[\s:=]+", " ", entry, count=1).partition(" ")
    match word.casefold():
        case "name" | "named" | "called":
            return Typed(name=rest)
        case "armour" | "armor":
            return Typed(armour=rest)
        case "weapon" | "weapons" | "with":
            return Typed(weapons=_AND.sub(",", rest))
        case "note" | "notes":
            return Typed(notes=f"+{rest}")
        case "skill":
            return Typed(skills=f"+{rest}")
        case "talent":
            return Typed(talents=f"+{rest}")
    if re.search(r"\d|[-–—]$", entry):
        return Typed(profile=entry)
    raise Refusal(
        f"{quote(entry)} is no tweak. Write a characteristic (WS 40); name, weapon, armour, note, skill or "
        f"talent and its value; hidden; as and a name to show; or a trait: {listed(Trait, 'or')}."
    )


@dataclass(frozen=True, slots=True)
class Guise:
    """How a foe comes into a fight: unseen, under another name, both or neither."""

    hidden: bool = False
    alias: str = ""


def tweaked(foe: Fighter, tweaks: str, alias: str = "") -> tuple[Fighter, list[str]]:
    """A fighter with their tweaks, and shown under `alias` if there is one. Also returns what to tell the GM."""
    changed, notes = tweak(Foe(foe.sheet, foe.traits), tweaks)
    if foe.past and foe.person and changed.sheet.name != foe.name:
        # Another name for one whom the party knows is a disguise, and must not rename them in People.
        alias = alias or changed.sheet.name
        changed = replace(changed, sheet=replace(changed.sheet, name=foe.name))
    foe = replace(foe, sheet=changed.sheet, traits=changed.traits)
    if alias:
        foe = replace(foe, sheet=replace(foe.sheet, name=alias), true_name=foe.true_name or foe.name)
    return foe, notes


def read_guise(tweaks: str) -> tuple[Guise, str]:
    """Take `hidden` and `as Hooded Figure` out of a foe's tweaks. Also returns the others."""
    guise = Guise()
    others = []
    for entry in split_list(tweaks):
        if entry.casefold() in ("hidden", "unseen"):
            guise = replace(guise, hidden=True)
        elif match := re.fullmatch(r"(?i)(?:(?:shown|seen|disguised) )?as[ :]+(.+)", entry):
            guise = replace(guise, alias=valid_name(match[1]))
        else:
            others.append(entry)
    return guise, ", ".join(others)
