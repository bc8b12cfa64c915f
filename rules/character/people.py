"""Rolling someone for the GM to play: a person who has been in their career for a while."""

from collections.abc import Container, Sequence
from dataclasses import replace
from string import ascii_uppercase
from typing import TypeVar

from rules import data
from rules.book.careers import Career
from rules.book.profile import MAIN, RANGES, Stat
from rules.character import rolling_up, starting_kit
from rules.character.editing import RACES, Typed
from rules.character.sheet import Sheet
from rules.dice import Rng
from rules.errors import Refusal
from rules.text.names import Index, fold

T = TypeVar("T")

_NAMES = data.rows("names")
# Of twenty people in the Empire, how many are of each race.
_FOLK = {"Human": 17, "Dwarf": 1, "Elf": 1, "Halfling": 1}
# What one advance of the book adds to a main characteristic.
_ADVANCE = 5


def _one_of(choices: Sequence[T], rng: Rng) -> T:
    return choices[rng.randint(1, len(choices)) - 1]


def _names_of(race: str, *kinds: str) -> list[str]:
    return [row["name"] for row in _NAMES if row["race"] == race and row["kind"] in kinds]


def roll_name(race: str, taken: Container[str], rng: Rng) -> str | None:
    """Roll a name whose folded form is not `taken`. None if the race has no names, or none is left."""
    surname = ""
    if surnames := _names_of(race, "surname"):
        surname = f" {_one_of(surnames, rng)}"
    free = [given + surname for given in _names_of(race, "male", "female") if fold(given + surname) not in taken]
    if not free:
        return None
    return _one_of(free, rng)


def another_name(kind: str, taken: Container[str]) -> str:
    """A free name for one more of a kind, such as Orc B."""
    for letter in ascii_uppercase[1:]:
        if fold(f"{kind} {letter}") not in taken:
            return f"{kind} {letter}"
    raise Refusal(f"The bot has run out of names for another {kind}. Give one in name.")


def _path_to(career: Career, known: Index[Career], rng: Rng) -> list[Career]:
    """Roll the careers that have led to this one, by a shortest way from a basic career. It comes last."""
    everything = [other for _, other in known]
    paths = [[career]]
    seen = {career.name}
    while paths:
        if whole := [path for path in paths if path[0].basic]:
            return _one_of(whole, rng)
        paths = [
            [other, *path]
            for path in paths
            for other in everything
            if other.name not in seen and other.leads_to(path[0])
        ]
        seen |= {path[0].name for path in paths}
    return [career]


def _roll_race(first_career: Career, rng: Rng) -> str:
    """Roll among the races that can start in a career."""
    races = [race for race in _FOLK if rolling_up.can_roll(race, first_career.name)] or ["Human"]
    return _one_of([race for race in races for _ in range(_FOLK[race])], rng)


def _roll_advances(careers: Sequence[Career], rng: Rng) -> dict[Stat, int]:
    """All the advances of the earlier careers, and on each characteristic some of what the last one adds."""
    *earlier, current = careers
    advances = {}
    for stat in Stat:
        owned = max((career.scheme.get(stat, 0) for career in earlier), default=0)
        size = _ADVANCE if stat in MAIN else 1
        if (left := (current.scheme.get(stat, 0) - owned) // size) > 0:
            owned += size * rng.randint(1, left)
        if owned:
            advances[stat] = owned
    return advances


def _with_training(sheet: Sheet, careers: Sequence[Career]) -> Sheet:
    """Add the skills and talents of earlier careers. A skill that is learnt again gains mastery."""
    for career in careers:
        slots = [slot for slot in starting_kit.slots_of("", career) if slot.part != "trappings"]
        picks = starting_kit.picks_for(slots, sheet.race, {}, [*sheet.skills, *sheet.talents])
        trained = starting_kit.equip(sheet, slots, picks, {})
        sheet = trained.with_gains_of(tuple(name for name in trained.talents if name not in sheet.talents))
    return sheet


def roll_person(career: Career, race: str | None, known: Index[Career], rng: Rng) -> Sheet:
    """Roll a person of a career, named after it. They have no Fate, which is for the players' characters."""
    careers = _path_to(career, known, rng)
    if race is None:
        race = _roll_race(careers[0], rng)
    RACES.find(race, "For another race, start from a stock foe or type the profile.")
    sheet, _ = rolling_up.build(rolling_up.roll_newcomer(Typed(career.name, race=race), career, known, rng))
    sheet = _with_training(sheet, careers[:-1])
    # A blanket and a tankard are for those who take to the road, and would bury what matters in the loot.
    sheet = replace(
        sheet, trappings={name: n for name, n in sheet.trappings.items() if not starting_kit.everyone_has(name)}
    )
    advances = _roll_advances(careers, rng)
    sheet = sheet.with_profile({stat: min(RANGES[stat][1], sheet.profile[stat] + advances[stat]) for stat in advances})
    return replace(sheet, careers=tuple(each.name for each in careers), advances=advances, fate=0, fortune=0)
