"""The listed skills and talents, and reading their names as people type them."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from rules import data
from rules.book.profile import Stat
from rules.book.specialities import speciality_named
from rules.errors import Refusal, quote
from rules.text.names import Index, fold, split_brackets, split_list, valid_name
from rules.text.polish import POLISH

MAX_MASTERY = 20
CHANNELLING = "Channelling"
COMMAND = "Command"
DODGE_BLOW = "Dodge Blow"


@dataclass(frozen=True, slots=True)
class Skill:
    """A listed skill, and the characteristic that it is tested on."""

    name: str
    stat: Stat
    advanced: bool
    has_specialities: bool
    opposed_by: str


def _listed_skill(row: dict[str, str]) -> Skill:
    return Skill(
        name=row["name"],
        stat=Stat(row["characteristic"]),
        advanced=row["kind"] == "advanced",
        has_specialities=bool(row["has_specialities"]),
        opposed_by=row["opposed_by"],
    )


SKILLS = Index("skill", [(row["name"], _listed_skill(row)) for row in data.rows("skills")], POLISH)
# What people call a skill or a characteristic, here or in other games. Some could be one of several.
OTHER_NAMES = Index("skill", [(row["name"], data.items(row["means"])) for row in data.rows("skill_names")])
TRADES = Index("trade", [(row["name"], row) for row in data.rows("trades")])
TALENTS = Index("talent", [(row["name"], row["name"]) for row in data.rows("talents")], POLISH)

_TALENTS_WITH_SPECIALITIES = (
    "Arcane Lore",
    "Dark Lore",
    "Divine Lore",
    "Lesser Magic",
    "Petty Magic",
    "Specialist Weapon Group",
)

_MASTERY = re.compile(r"(?P<open>\()?\+ ?(?P<plus>\d{1,3}) ?%?(?(open)\))|(?<=[ (])(?P<bare>[12]0)%?\)?$")
# `Search x2` and `Search (2)` were taken twice, which is +10.
_TIMES_TAKEN = re.compile(r" ?\([x×]? ?([123])\)$| [x×] ?([123])$")


def skill_named(name: str, *, abbreviated: bool = False) -> Skill | None:
    """The listed skill that a name stands for, speciality included."""
    base, speciality = split_brackets(name)
    base = re.sub(r"(?i)^channeling$", CHANNELLING, base)
    skill = SKILLS.get(base) if abbreviated else SKILLS.exact(base)
    if skill is None or not speciality or not skill.has_specialities:
        return skill
    speciality = speciality_named(skill.name, speciality)
    if skill.name == "Trade" and (trade := TRADES.exact(speciality)):
        return replace(skill, name=f"Trade ({trade['name']})", stat=Stat(trade["characteristic"]))
    return replace(skill, name=f"{skill.name} ({speciality})")


def talent_named(name: str) -> str | None:
    """The listed spelling of a talent, speciality included; None if it is not listed."""
    base, speciality = split_brackets(name)
    talent = TALENTS.exact(base)
    if talent and speciality:
        speciality = speciality_named(talent, speciality)
        return f"{talent} ({speciality[0].upper()}{speciality[1:]})"
    return talent


@lru_cache(maxsize=1024)
def skill_as_listed(name: str) -> str:
    """The listed name of a skill that a stored sheet has in Polish or in another spelling. Any other stays as it is."""
    skill = skill_named(name)
    return skill.name if skill else name


@lru_cache(maxsize=1024)
def talent_as_listed(name: str) -> str:
    """As `skill_as_listed`, for a talent."""
    return talent_named(name) or name


def with_mastery(name: str, mastery: int) -> str:
    """A skill with any mastery of it: `Perception +10`."""
    if mastery:
        return f"{name} +{mastery}"
    return name


def skills_as_listed(skills: Mapping[str, int]) -> dict[str, int]:
    """A sheet's skills by their listed names. One that is there in two English spellings was taken twice."""
    written = tuple(skills)
    names = skill_names_as_listed(written)
    if names == written:
        return dict(skills)
    merged: dict[str, int] = {}
    in_english: Counter[str] = Counter()
    for name, (spelling, mastery) in zip(names, skills.items(), strict=True):
        in_english[name] += SKILLS.lists(split_brackets(spelling)[0])
        highest = max(mastery, merged.get(name, 0))
        merged[name] = min(MAX_MASTERY, highest + 10) if in_english[name] > 1 else highest
    return merged


@lru_cache(maxsize=256)
def skill_names_as_listed(written: tuple[str, ...]) -> tuple[str, ...]:
    """The listed names of a sheet's skills.

    They are cached by the sheet, as a large fight can have more skills than `skill_as_listed` remembers.
    """
    return tuple(map(skill_as_listed, written))


def _specialities(entry: str) -> list[str]:
    """Split an entry into one name for each speciality: `Speak Language (Reikspiel, Tilean)` is two."""
    base, bracketed = split_brackets(entry)
    return [f"{base} ({speciality})" for speciality in split_list(bracketed)] or [base]


def read_skill(entry: str) -> dict[str, int]:
    """Read one entry of a list as skills and their mastery. A name that is not listed is kept as written."""
    entry = _TIMES_TAKEN.sub(lambda times: f" +{10 * int(times[1] or times[2]) - 10}", entry)
    parts = [entry]
    _, bracketed = split_brackets(entry)
    # In `Common Knowledge (the Empire +10, Kislev)` the mastery is one speciality's.
    if "+" in bracketed[1:] and entry.count("(") == 1:
        parts = _specialities(entry)
    skills = {}
    for part in parts:
        mastery = 0
        if match := _MASTERY.search(part):
            mastery = int(match["plus"] or match["bare"])
        if mastery not in (0, 10, MAX_MASTERY):
            raise Refusal(f"In {quote(entry)}, skill mastery can be +10 or +20.")
        for name in _specialities(_MASTERY.sub("", part, count=1).removesuffix("(")):
            if skill := skill_named(name, abbreviated=len(name) > 3):
                name = skill.name
            skills[valid_name(name, "skill's name")] = mastery
    return skills


def _takes_speciality(talent: str) -> bool:
    """Whether a talent's brackets hold a speciality and not a note. An unlisted talent counts as having one."""
    base, _ = split_brackets(talent)
    listed = TALENTS.exact(base)
    return listed is None or listed in _TALENTS_WITH_SPECIALITIES


def read_talent(entry: str) -> list[str]:
    """Read one entry of a list as a talent for each speciality. A name that is not listed is kept as written."""
    names = [entry]
    if _takes_speciality(entry):
        names = _specialities(entry)
    return [valid_name(talent_named(name) or name, "talent's name") for name in names]


def same_talent(one: str, other: str) -> bool:
    """Whether two names are one talent. A speciality makes another talent, and a note in brackets does not."""
    one = talent_as_listed(one)
    other = talent_as_listed(other)
    if _takes_speciality(one):
        return fold(one) == fold(other)
    return fold(split_brackets(one)[0]) == fold(split_brackets(other)[0])
