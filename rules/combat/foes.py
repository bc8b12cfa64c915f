"""Stock foes, and reading a list such as `3 goblins, orc (W 14, major)`."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from rules import data
from rules.book.armour import by_zone
from rules.book.profile import Stat
from rules.book.weapons import WEAPONS
from rules.character.editing import Typed, edit, new_sheet
from rules.character.sheet import Sheet
from rules.combat.fighter import TRAITS, Fighter, Trait, read_traits
from rules.errors import Refusal, listed, quote
from rules.text.amounts import AND, MINUS, split_head_count, split_sign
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


def stock_besides(saved: Iterable[str]) -> list[tuple[str, Foe]]:
    """The stock foes for whom no saved foe stands in. One saved as Skeletons stands in for the Skeleton."""
    shadowed = {foe.sheet.name for foe in map(STOCK.exact, saved) if foe}
    return [(name, foe) for name, foe in STOCK if name not in shadowed]


@dataclass(frozen=True, slots=True)
class Mention:
    """One entry of a typed list of fighters."""

    name: str
    copies: int = 1
    tweaks: str = ""
    # Whether a number was typed: “1 ghoul” is one of them, where “ghouls” can be all.
    counted: bool = field(default=False, compare=False)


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
            parts = [part.strip() for part in AND.split(entry)]
            mentions += [_mention(part, is_name) for part in parts if part]
    if not mentions:
        raise Refusal(f"Nobody is named in {quote(text)}. Write a list such as 3 goblins, orc.")
    for mention in mentions:
        if mention.copies < 1:
            raise Refusal(f"There cannot be {mention.copies} of {quote(mention.name)}.")
    return mentions


def split_names(text: str, is_name: Callable[[str], bool]) -> list[str]:
    """Split a list of names, such as `Borri, Gerda and Pip`. One that `is_name` knows keeps its “and”."""
    entries = ([entry] if is_name(entry) else AND.split(entry) for entry in split_list(text))
    return [name.strip() for names in entries for name in names if name.strip()]


def _split_count(entry: str) -> tuple[int | None, str]:
    """Split an entry into its number, if it has one, and the rest. `-3 goblins` keeps its sign, to be refused."""
    sign, rest = split_sign(entry)
    name, count = split_head_count(rest)
    if count is None:
        return None, re.sub("(?i)^the ", "", entry)
    return (-count if sign == "-" else count), name


def _mention(entry: str, is_name: Callable[[str], bool]) -> Mention:
    """Read one entry, such as `3 goblins (W 5)`."""
    if is_name(entry):
        return Mention(entry)
    name, tweaks = split_brackets(entry)
    count, rest = _split_count(entry)
    if is_name(name) and rest != name:
        return Mention(name, tweaks=tweaks)
    counted = count is not None
    copies = 1 if count is None else count
    if is_name(rest):
        return Mention(rest, copies, counted=counted)
    name, tweaks = split_brackets(rest)
    return Mention(name, copies, tweaks, counted)


def tweak(foe: Foe, tweaks: str) -> tuple[Foe, list[str]]:
    """Apply `WS 40, name Etelka, major, weapon bow, armour 2`. Also returns what to tell the GM."""
    notes = []
    for entry in split_list(tweaks):
        if TRAITS.exact(entry):
            foe = replace(foe, traits=read_traits(entry, foe.traits))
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
            return Typed(weapons=AND.sub(",", rest))
        case "note" | "notes":
            return Typed(notes=f"+{rest}")
        case "skill":
            return Typed(skills=f"+{rest}")
        case "talent":
            return Typed(talents=f"+{rest}")
    if re.search(rf"\d|{MINUS}$", entry):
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
        foe = replace(foe, sheet=replace(foe.sheet, name=alias), true_name=foe.real_name)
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
