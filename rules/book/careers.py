"""Careers, and what their advance schemes allow on each dice system."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, replace

from rules import data
from rules.book.profile import MAIN, SECONDARY, Profile, Stat
from rules.dice import table_dice
from rules.errors import Refusal
from rules.settings import Settings
from rules.text.names import Index, fold, valid_name
from rules.text.polish import POLISH


@dataclass(frozen=True, slots=True)
class Career:
    """A career's advance scheme, and the careers that it links to."""

    name: str
    basic: bool
    # The book's lifetime cap on advances: percent for main characteristics, points for the others.
    scheme: Profile
    exits: tuple[str, ...] = ()
    # For a career from another book, which no listed career names as an exit.
    entries: tuple[str, ...] = ()
    # Each entry may offer a choice, as `rules.character.career_choices` reads them.
    skills: tuple[str, ...] = ()
    talents: tuple[str, ...] = ()
    trappings: tuple[str, ...] = ()

    def leads_to(self, other: "Career") -> bool:
        """Whether the other career is an exit of this one, or names this one as an entry."""
        return fold(other.name) in map(fold, self.exits) or fold(self.name) in map(fold, other.entries)


LISTS = ("skills", "talents", "trappings")
MAX_PERCENT = 60
MAX_POINTS = 10
MAX_LINKS = 50
MAX_OPTIONS = 12

_LISTS = {row["career"]: row for row in data.rows("career_lists")}


def checked_career(career: Career) -> Career:
    """A career from outside with its names tidied, or a refusal if it breaks a limit."""
    for stat, cap in career.scheme.items():
        if not _is_legal_cap(stat, cap):
            raise Refusal(f"A scheme cannot have {stat} +{cap}.")
    parts = {part: getattr(career, part) for part in ("exits", "entries", *LISTS)}
    for part, entries in parts.items():
        if len(entries) > MAX_LINKS or any(entry.count("|") >= MAX_OPTIONS for entry in entries):
            raise Refusal(f"A career can have {MAX_LINKS} {part}, and a choice {MAX_OPTIONS} options.")
        parts[part] = tuple(map(_checked_entry, entries))
    return replace(career, name=valid_name(career.name, "career's name"), **parts)


def _is_legal_cap(stat: Stat, cap: int) -> bool:
    if stat in MAIN:
        return 0 < cap <= MAX_PERCENT and cap % 5 == 0
    return 0 < cap <= MAX_POINTS


def _checked_entry(entry: str) -> str:
    return " | ".join(valid_name(option) for option in entry.split("|"))


def _listed_career(row: dict[str, str]) -> Career:
    caps = {stat: int(row[stat.lower()]) for stat in Stat}
    scheme = {stat: cap for stat, cap in caps.items() if cap}
    lists = _LISTS[row["name"]]
    return Career(
        name=row["name"],
        basic=row["tier"] == "basic",
        scheme=scheme,
        exits=tuple(data.items(row["exits"])),
        skills=tuple(data.entries(lists["skills"])),
        talents=tuple(data.entries(lists["talents"])),
        trappings=tuple(data.entries(lists["trappings"])),
    )


CAREERS = Index("career", [(row["name"], _listed_career(row)) for row in data.rows("careers")], POLISH)


@dataclass(frozen=True, slots=True)
class AdvancePlan:
    """A scheme counted in one table's advances."""

    # The percent that one advance adds to a main characteristic.
    size: int
    fixed: Mapping[Stat, int]
    # Under `combine`: how many advances are free, and where they may go, one on each at most.
    free: int = 0
    choices: tuple[Stat, ...] = ()

    @property
    def total(self) -> int:
        """How many advances the whole scheme has."""
        return sum(self.fixed.values()) + self.free

    def amount(self, stat: Stat) -> int:
        """What one advance adds to this characteristic."""
        if stat in MAIN:
            return self.size
        return 1

    def owned(self, advances: Profile, stat: Stat) -> int:
        """How many whole advances have been bought in this characteristic."""
        return advances.get(stat, 0) // self.amount(stat)

    def free_left(self, advances: Profile) -> int:
        """How many of the free advances are still to be placed."""
        used = [stat for stat in self.choices if self.owned(advances, stat) > self.fixed[stat]]
        return max(0, self.free - len(used))

    def left(self, advances: Profile) -> int:
        """How many advances are still to be bought."""
        fixed = sum(max(0, cap - self.owned(advances, stat)) for stat, cap in self.fixed.items())
        return fixed + self.free_left(advances)

    def on_offer(self, advances: Profile) -> list[Stat]:
        """The characteristics in which an advance can still be bought."""
        return [stat for stat, cap in self._caps(advances).items() if self.owned(advances, stat) < cap]

    def next_gain(self, advances: Profile, stat: Stat) -> int:
        """What the next advance adds. On top of an odd +5% it is only the +5% that the cap still allows."""
        room = self._caps(advances)[stat] * self.amount(stat) - advances.get(stat, 0)
        return min(self.amount(stat), room)

    def _caps(self, advances: Profile) -> dict[Stat, int]:
        caps = dict(self.fixed)
        if self.free_left(advances):
            for stat in self.choices:
                caps[stat] += 1
        return caps


def plan(career: Career, settings: Settings) -> AdvancePlan:
    """A career's scheme on this table's dice, with left-over 5%s treated as `fives` says."""
    size = table_dice(settings).advance
    scheme = {stat: career.scheme.get(stat, 0) for stat in Stat}
    fixed = {stat: scheme[stat] // size for stat in MAIN} | {stat: scheme[stat] for stat in SECONDARY}
    fives = [stat for stat in MAIN if scheme[stat] % size]
    if settings.fives == "drop":
        return AdvancePlan(size, fixed)
    if settings.fives == "round_up":
        return AdvancePlan(size, fixed | {stat: fixed[stat] + 1 for stat in fives})
    if len(fives) % 2:
        # Reversed, so that the later one wins a tie.
        highest = max(reversed(MAIN), key=lambda stat: scheme[stat])
        fixed[highest] += 1
        fives = [stat for stat in fives if stat is not highest]
    return AdvancePlan(size, fixed, len(fives) // 2, tuple(fives))


def exits(career: Career, careers: Index[Career]) -> list[Career]:
    """Every career that this one leads to."""
    # `leads_to` for every career at once, folding the exits only once: a search for a path asks this of each.
    exit_names = set(map(fold, career.exits))
    own_name = fold(career.name)
    return [other for _, other in careers if fold(other.name) in exit_names or own_name in map(fold, other.entries)]


def path(start: Career, goal: Career, careers: Index[Career], *, any_basic: bool) -> list[Career] | None:
    """The shortest route from one career to another, both included; None if there is none.

    It goes by listed exits and, with `any_basic`, by paying double for a basic career.
    """
    routes = {start.name: [start]}
    queue = deque([start])
    while queue and goal.name not in routes:
        here = queue.popleft()
        moves = exits(here, careers)
        # One jump at the start is enough: it reaches whatever a later jump would, sooner.
        if any_basic and here is start:
            moves += [other for _, other in careers if other.basic]
        for other in moves:
            if other.name not in routes:
                routes[other.name] = [*routes[here.name], other]
                queue.append(other)
    return routes.get(goal.name)
