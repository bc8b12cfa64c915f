"""The labels and headings that stat blocks use, in English and Polish, and what is found under them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.names import fold
from rules.profile import FATE, INSANITY, LABELS, MAIN, SB, TB, Stat

# Labels beside the profile's: the Wounds that are left, and the Fortune points.
LEFT, FORTUNE = "Wounds left", "Fortune"
# Labels that give another edition away. The 1st has Dex too, so it comes first.
OTHER_EDITIONS = {"Ld": "1st", "Cl": "1st", "Dex": "4th"}


def _vocabulary(entries: Mapping[str, str]) -> dict[str, str]:
    return {fold(word): meaning for meaning, words in entries.items() for word in words.split(",")}


ENGLISH = {
    **LABELS,
    **_vocabulary({"Ld": "Ld,Leadership", "Cl": "Cl,Cool", "Dex": "Dex,Dexterity", "I": "I,Initiative"}),
}
POLISH = _vocabulary(
    {
        Stat.WS: "WW,Walka Wręcz",
        Stat.BS: "US,Umiejętności Strzeleckie",
        Stat.S: "K,Krzepa",
        Stat.T: "Odp,Odporność",
        Stat.AG: "Zr,Zręczność",
        Stat.INT: "Int,Inteligencja",
        Stat.WP: "SW,Siła Woli",
        Stat.FEL: "Ogd,Ogłada",
        Stat.A: "A,Ataki",
        Stat.W: "Żyw,Żw,Żywotność",
        Stat.M: "Sz,Szybkość",
        Stat.MAG: "Mag,Magia",
        SB: "S,Siła",
        TB: "Wt,Wytrzymałość",
        INSANITY: "PO,Punkty Obłędu",
        FATE: "PP,PS,Punkty Przeznaczenia",
        "Ld": "CP",
        "Cl": "Op",
        "Dex": "Zw,Zwinność",
        "I": "I",
    }
)

_HEADINGS = {
    "name": "Name,Character,Character Name,NPC,Creature,Imię,Nazwa,Postać",
    "career": "Career,Current Career,Profession,Profesja",
    "past": "Previous Career,Previous Careers,Former Careers,Past Careers,Poprzednia profesja",
    "race": "Race,Species,Rasa",
    "skills": "Skills,Basic Skills,Advanced Skills,Umiejętności",
    "talents": "Talents,Zdolności",
    "armour": "Armour,Armor,Zbroja,Pancerz",
    "points": "Armour Points,Armor Points,AP,Punkty Zbroi,PZ",
    "weapons": "Weapons,Weapon,Melee Weapons,Missile Weapons,Ranged Weapons,Spells,Uzbrojenie,Broń,Zaklęcia",
    "traits": "Traits",
    "advances": "Advances",
    "entries": "Career Entries,Entries,Profesje wstępne",
    "exits": "Career Exits,Exits,Profesje wyjściowe",
    "trappings": "Trappings,Equipment,Gear,Possessions,Wyposażenie,Ekwipunek",
    "money": "Money,Purse,Wealth,Pieniądze",
    "notes": "Notes,Notatki",
    "other": "Special Rules,Description,Mutations,Chaos Mutations,Insanities,Slaughter Margin,Zasady specjalne,Mutacje",
}
HEADINGS = _vocabulary(_HEADINGS)
HEADING_WORDS = sorted((word for words in _HEADINGS.values() for word in words.split(",")), key=len, reverse=True)
ONE_LINE = ("name", "career", "past", "race")

# What a row of bare numbers under each of the book's two captions means.
IMPLIED = {"main": list(map(str, MAIN)), "secondary": [Stat.A, Stat.W, SB, TB, Stat.M, Stat.MAG, INSANITY, FATE]}

_VALUE = re.compile(r"(\+?)(\d{1,6})(?:[.,]0+)?%?[*†‡`'✓✔]*|[-–—−‒]{1,2}%?")


def labels_for(text: str) -> Mapping[str, str]:
    """The two languages disagree on `S`, so a text is read in one of them."""
    words = {fold(word) for word in set(re.findall(r"[^\W\d_]+", text)) if len(word) < 20}
    return max(ENGLISH, POLISH, key=lambda labels: len({labels[word] for word in words & labels.keys()}))


def number(cell: str) -> int | None:
    """A printed dash is 0. None is whatever is not plainly one number."""
    match = _VALUE.fullmatch(cell)
    return int(match[2] or 0) if match else None


@dataclass(frozen=True, slots=True)
class Line:
    """Text that is neither a label's nor a heading's: a name, a title, prose."""

    text: str


@dataclass(frozen=True, slots=True)
class Field:
    heading: str
    # As it was written, for saying what was left out.
    word: str
    text: str


@dataclass(frozen=True, slots=True)
class Row:
    caption: str
    # As written, by label.
    cells: Mapping[str, str]
    fields: list[Field] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Rows:
    """The values under one run of labels: one row, a row for each character, or start, advances and current."""

    rows: list[Row]


Finding = Line | Field | Rows
