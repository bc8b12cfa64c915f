"""The labels and headings that stat blocks use, in English, Polish and French, and what is found under them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.book.profile import FATE, INSANITY, LABELS, MAIN, SB, TB, Stat
from rules.errors import Refusal, quote
from rules.text.amounts import MINUS
from rules.text.names import fold

# Labels beside the profile's: the Wounds that are left, and the Fortune points.
LEFT = "Wounds left"
FORTUNE = "Fortune"
# Labels that give another edition away. The 1st has Dex too, so it comes first.
OTHER_EDITIONS = {"Ld": "1st", "Cl": "1st", "Dex": "4th"}


def _vocabulary(entries: Mapping[str, str]) -> dict[str, str]:
    """Each folded word's meaning, from each meaning's words with commas between them."""
    return {fold(word): meaning for meaning, words in entries.items() for word in words.split(",")}


ENGLISH = {
    **LABELS,
    **_vocabulary({"Ld": "Ld,Leadership", "Cl": "Cl,Cool", "Dex": "Dex,Dexterity", "I": "I,Initiative"}),
    **_vocabulary({FORTUNE: "Fortune,Fortune Points", LEFT: "Wounds Left,Current Wounds,Remaining Wounds"}),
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
        FATE: "PP,Punkty Przeznaczenia",
        FORTUNE: "PS,Punkty Szczęścia",
        "Ld": "CP",
        "Cl": "Op",
        "Dex": "Zw,Zwinność",
        "I": "I",
    }
)
FRENCH = _vocabulary(
    {
        Stat.WS: "CC,Capacité de Combat",
        Stat.BS: "CT,Capacité de Tir",
        Stat.S: "F,Force",
        Stat.T: "E,End,Endurance",
        Stat.AG: "Ag,Agi,Agilité",
        Stat.INT: "Int,Intelligence",
        Stat.WP: "FM,Force Mentale",
        Stat.FEL: "Soc,Sociabilité",
        Stat.A: "A,Attaques",
        Stat.W: "B,PB,Blessures,Points de Blessures",
        Stat.M: "M,Mv,Mvt,Mouv,Mouvement",
        Stat.MAG: "Mag,Magie",
        SB: "BF,Bonus de Force",
        TB: "BE,Bonus d'Endurance",
        INSANITY: "PF,Points de Folie",
        FATE: "PD,Points de Destin",
        FORTUNE: "Points de Fortune",
        "Ld": "Cd",
        "Cl": "Cl",
        "Dex": "Dex,Dextérité",
        "I": "I,Initiative",
    }
)
# Labels that give away a language which is not read.
_UNREAD_LANGUAGES = {
    "German": "KG BF ST WI GE IN WK CH Kampfgeschick Stärke Widerstand Gewandtheit Willenskraft Charisma",
    "Spanish": "HA HP V Em Habilidad Fuerza Resistencia Agilidad Voluntad Empatía",
    "Italian": "AC AB Vol Sim Simp Abilità Forza Resistenza Volontà Simpatia",
}

_HEADINGS = {
    "name": "Name,Character,Character Name,NPC,Creature,Monster,Imię,Nazwa,Postać,Nom",
    "career": "Career,Careers,Current Career,Career Path,Profession,Profesja,Obecna profesja,Aktualna profesja,"
    "Carrière,Carrière actuelle",
    "past": "Previous Career,Previous Careers,Former Careers,Past Careers,Poprzednia profesja,"
    "Poprzednie profesje,Anciennes carrières",
    "race": "Race,Species,Rasa",
    "skills": "Skills,Skills and Talents,Skills & Talents,Skills/Talents,"
    "Basic Skills,Advanced Skills,Umiejętności,Compétences",
    "talents": "Talents,Zdolności",
    # On a sheet these are on offer, and not taken.
    "career skills": "Career Skills,Available Skills,Skills Available,Skills to Learn,Skills to Buy,"
    "Career Skills and Talents,Career Skills & Talents",
    "career talents": "Career Talents,Available Talents,Talents Available,Talents to Learn,Talents to Buy",
    "armour": "Armour,Armor,Zbroja,Pancerz,Armure",
    "points": "Armour Points,Armor Points,AP,Punkty Zbroi,PZ,Points d'Armure,Points d’Armure",
    "weapons": "Weapons,Weapon,Melee Weapons,Missile Weapons,Ranged Weapons,Spells,Spells Known,Uzbrojenie,Broń,"
    "Zaklęcia,Czary,Armes,Weapons and Armour,Weapons & Armour,Weapons and Armor,Weapons & Armor,Arms and Armour,"
    "Arms & Armour",
    "traits": "Traits",
    "advances": "Advances",
    "entries": "Career Entries,Entries,Profesje wstępne",
    "exits": "Career Exits,Exits,Profesje wyjściowe",
    "trappings": "Trappings,Carried,Equipment,Gear,Inventory,Possessions,Wyposażenie,Ekwipunek,Dotations,Équipement",
    "money": "Money,Purse,Wealth,Pieniądze",
    "notes": "Notes,Notatki",
    "other": "Special Rules,Description,Mutations,Chaos Mutations,Insanities,Slaughter Margin,Zasady specjalne,Mutacje,"
    "Conditions,Criticals,Untrained,Untrained Skills",
}
HEADINGS = _vocabulary(_HEADINGS)
HEADING_WORDS = sorted((word for words in _HEADINGS.values() for word in words.split(",")), key=len, reverse=True)
# A sheet's other boxes, which are not read, and are never the character's name.
DETAILS = frozenset(
    map(
        fold,
        [
            "Player",
            "Player Name",
            "Played by",
            "Gracz",
            "Joueur",
            "Campaign",
            "Age",
            "Wiek",
            "Gender",
            "Sex",
            "Płeć",
            "Sexe",
            "Birthplace",
        ],
    )
)
COINS = _vocabulary(
    {
        "gc": "gc,gold,crown,crowns,gold crown,gold crowns,zk,korony,złote korony,co",
        "s": "s,ss,silver,shilling,shillings,schillings,silver shilling,silver shillings,szylingi",
        "p": "p,bp,d,brass,copper,penny,pennies,pence,brass penny,brass pennies,pensy",
    }
)
# What follows a profile on its line, which may be anything.
LOOSE = "loose"
# The heading of trappings that are known not to be in use.
CARRIED = "Carried"
# A key of JSON that is not read, and that no number rests on.
ASIDE = "aside"
LISTS = ("skills", "talents", "armour", "weapons", "trappings")
# A column that says whether a career is basic, and whether each of its words does.
TIER = "tier"
TIERS = {"basic": True, "podstawowa": True, "debase": True, "advanced": False, "zaawansowana": False, "avancee": False}
# The headings that put nothing on a character's sheet.
NOT_A_SHEETS = ("other", "entries", "exits", "career skills", "career talents", TIER)
ONE_LINE = ("name", "career", "past", "race")

# The captions of a profile's rows, where it has several.
STARTING = re.compile(r"(?i)(?:start(?:ing)?|base|basic|initial|rolled|pocz[aą]tkow\w+|bazow\w+)(?: \w+)?")
BOUGHT = re.compile(r"(?i)(?:adv(?:ances?|\.)?|scheme|taken|bought|rozw\w+|schemat|plan de|avanc\w+)(?: \w+)?")
CURRENT = re.compile(r"(?i)(?:current|total|final|actual|actuel|aktualn\w+|obecn\w+)(?: \w+)?")
CAPTION = re.compile(
    r"(?i)\b(?:(?P<main>(?:main|primary) (?:profile|characteristics)|cechy g[łl][óo]wne|profil principal|^main(?=:?$))"
    r"|(?P<secondary>second(?:ary)? (?:profile|characteristics)|cechy drugorz[ęe]dne|profil secondaire"
    r"|^secondary(?=:?$)))\b:?"
)
# What a row of bare numbers under each of the book's two captions means.
IMPLIED = {"main": list(map(str, MAIN)), "secondary": [Stat.A, Stat.W, SB, TB, Stat.M, Stat.MAG, INSANITY, FATE]}

_VALUE = re.compile(rf"(\+?)(\d{{1,6}})(?:[.,]0+)?%?[*†‡`'✓✔]*|{MINUS}{{1,3}}%?")


def labels_for(text: str) -> Mapping[str, str]:
    """The labels of the language that explains most of a text. Only one is used, since they disagree on `S`."""
    words = {fold(word) for word in set(re.findall(r"[^\W\d_]+", text)) if len(word) < 20}

    def explained(labels: Mapping[str, str]) -> set[str]:
        return {labels[word] for word in words & labels.keys()}

    labels = max(ENGLISH, POLISH, FRENCH, key=lambda labels: len(explained(labels)))
    if len(explained(labels) & set(MAIN)) <= len(MAIN) // 2:
        refuse_another_language(text, words)
    return labels


def refuse_another_language(text: str, words: set[str]) -> None:
    """Refuse a text whose profile has labels in a language that is not read."""
    advice = "The bot reads English, Polish and French labels: put WS BS S T Ag Int WP Fel in their place."
    for language, labels in _UNREAD_LANGUAGES.items():
        if len(words & set(map(fold, labels.split()))) >= 4:
            raise Refusal(f"That profile is in {language}. {advice}")
    row = re.search(r"(?m)^\W{0,9}((?:[^\W\d_]{1,4}[ \t,;|]{1,9}){7}[^\W\d_]{1,4})\W{1,40}(?:\d\d\W{1,9}){7}\d\d", text)
    pairs = re.search(r"(?:\b[^\W\d_]{1,4}[ :=]{1,3}\d\d%?\W{1,4}){7}[^\W\d_]{1,4}[ :=]{1,3}\d\d", text)
    if row:
        found = row[1]
    elif pairs:
        found = pairs[0]
    else:
        return
    raise Refusal(f"{quote(found)} looks like a profile in another language. {advice}")


def number(cell: str) -> int | None:
    """A cell's number, or None if it is not plainly one number. A printed dash is 0."""
    match = _VALUE.fullmatch(cell)
    if match is None:
        return None
    return int(match[2] or 0)


@dataclass(frozen=True, slots=True)
class Prose:
    """Text that belongs to no label or heading: a name, a title or a sentence."""

    text: str


@dataclass(frozen=True, slots=True)
class HeadedText:
    """The text under a heading, such as a list of skills."""

    heading: str
    # The heading as it was written, for saying what was left out.
    word: str
    text: str


@dataclass(frozen=True, slots=True)
class ValueRow:
    """One row of a profile's values, with its caption and whatever else its table says in that row."""

    caption: str
    # As written, by label.
    cells: Mapping[str, str]
    headed_texts: list[HeadedText] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class ValueRows:
    """The values under one run of labels: one row, a row for each character, or start, advances and current."""

    rows: list[ValueRow]


Finding = Prose | HeadedText | ValueRows
