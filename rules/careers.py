"""Careers, and what their advance schemes allow on each dice system."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass

from rules import data
from rules.dice import table_dice
from rules.names import Index, fold
from rules.profile import MAIN, SECONDARY, Profile, Stat
from rules.settings import Settings


@dataclass(frozen=True, slots=True)
class Career:
    name: str
    basic: bool
    # The book's lifetime cap on advances: percent for main characteristics, points for the others.
    scheme: Profile
    exits: tuple[str, ...] = ()
    # For a career from another book, which no listed career names as an exit.
    entries: tuple[str, ...] = ()

    def leads_to(self, other: "Career") -> bool:
        return fold(other.name) in map(fold, self.exits) or fold(self.name) in map(fold, other.entries)


CAREERS = Index(
    "career",
    [
        (
            row["name"],
            Career(
                row["name"],
                row["tier"] == "basic",
                {stat: int(row[stat.lower()]) for stat in Stat if int(row[stat.lower()])},
                tuple(data.items(row["exits"])),
            ),
        )
        for row in data.rows("careers")
    ],
)


@dataclass(frozen=True, slots=True)
class Plan:
    """A scheme counted in one table's advances."""

    # The percent that one advance adds to a main characteristic.
    size: int
    fixed: Mapping[Stat, int]
    # Under `combine`: how many advances are free, and where they may go, one on each at most.
    free: int = 0
    choices: tuple[Stat, ...] = ()

    @property
    def total(self) -> int:
        return sum(self.fixed.values()) + self.free

    def amount(self, stat: Stat) -> int:
        return self.size if stat in MAIN else 1

    def owned(self, advances: Profile, stat: Stat) -> int:
        return advances.get(stat, 0) // self.amount(stat)

    def free_left(self, advances: Profile) -> int:
        return max(0, self.free - sum(self.owned(advances, stat) > self.fixed[stat] for stat in self.choices))

    def left(self, advances: Profile) -> int:
        fixed = sum(max(0, cap - self.owned(advances, stat)) for stat, cap in self.fixed.items())
        return fixed + self.free_left(advances)

    def on_offer(self, advances: Profile) -> list[Stat]:
        free = self.choices if self.free_left(advances) else ()
        return [stat for stat, cap in self.fixed.items() if self.owned(advances, stat) < cap + (stat in free)]


def plan(career: Career, settings: Settings) -> Plan:
    size, scheme = table_dice(settings).advance, {stat: career.scheme.get(stat, 0) for stat in Stat}
    fixed = {stat: scheme[stat] // size for stat in MAIN} | {stat: scheme[stat] for stat in SECONDARY}
    fives = [stat for stat in MAIN if scheme[stat] % size]
    if settings.fives == "drop":
        return Plan(size, fixed)
    if settings.fives == "round_up":
        return Plan(size, fixed | {stat: fixed[stat] + 1 for stat in fives})
    if len(fives) % 2:
        highest = max(reversed(MAIN), key=lambda stat: scheme[stat])
        fixed[highest] += 1
        fives = [stat for stat in fives if stat is not highest]
    return Plan(size, fixed, len(fives) // 2, tuple(fives))


def exits(career: Career, careers: Index[Career]) -> list[Career]:
    # `leads_to` for every career at once, folding the exits only once: a search for a path asks this of each.
    named, key = set(map(fold, career.exits)), fold(career.name)
    return [other for _, other in careers if fold(other.name) in named or key in map(fold, other.entries)]


def path(start: Career, goal: Career, careers: Index[Career], *, any_basic: bool) -> list[Career] | None:
    """The fewest moves by listed exits and, with `any_basic`, by paying double for a basic career."""
    routes = {start.name: [start]}
    queue = deque([start])
    while queue and goal.name not in routes:
        here = queue.popleft()
        # One jump at the start is enough: it reaches whatever a later jump would, sooner.
        jumps = [other for _, other in careers if other.basic] if any_basic and here is start else []
        for other in [*exits(here, careers), *jumps]:
            if other.name not in routes:
                routes[other.name] = [*routes[here.name], other]
                queue.append(other)
    return routes.get(goal.name)
