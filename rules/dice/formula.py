"""Dice that have been read and not yet rolled."""

from dataclasses import dataclass, replace

from rules.dice.base import Rng
from rules.dice.throws import Goal, Handful, Keep, Scale, Throw
from rules.settings import Degrees

MAX_REPEATS = 20
# For each die that was asked for.
MAX_EXPLOSIONS = 20


@dataclass(frozen=True, slots=True)
class Pool:
    """Dice of one size, such as `4d6k3`. Rolled, they are a Handful."""

    sign: int
    count: int
    sides: int
    keep: Keep | None
    explodes: bool
    scale: Scale

    def roll(self, rng: Rng) -> Handful:
        """Roll each die, and straight after it any that its explosion brings."""
        faces: list[int] = []
        exploded: list[int] = []
        for _ in range(self.count):
            faces.append(rng.randint(1, self.sides))
            for _ in range(MAX_EXPLOSIONS):
                if not self.explodes or faces[-1] != self.sides:
                    break
                exploded.append(len(faces) - 1)
                faces.append(rng.randint(1, self.sides))
        return Handful(self.sign, self.sides, tuple(faces), self.keep, self.explodes, tuple(exploded), self.scale)


@dataclass(frozen=True, slots=True)
class Formula:
    """All that one /roll asks for."""

    pools: tuple[Pool, ...]
    bonus: int
    scale: Scale
    goal: Goal | None
    # How often it is rolled.
    rolls: int

    def roll(self, rng: Rng, degrees: Degrees = "book") -> Throw:
        """Roll every pool, as often as was asked. `degrees` is the table's setting."""
        first, *repeats = [tuple(pool.roll(rng) for pool in self.pools) for _ in range(self.rolls)]
        goal = None
        if self.goal:
            goal = replace(self.goal, degrees=degrees)
        return Throw(first, self.bonus, self.scale, goal, tuple(repeats))
