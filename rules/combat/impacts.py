"""A hit as plain data: before it lands, and all that came of it."""

from dataclasses import dataclass
from typing import Literal

from rules.book.armour import Location, location_of
from rules.book.conditions import Conditions
from rules.book.weapons import Weapon
from rules.character.sheet import Critical, Sheet
from rules.combat.fighter import Guard, State
from rules.dice import Dice, Rating, Rng, Roll, Test


@dataclass(frozen=True, slots=True)
class Impact:
    """A hit before it lands: who strikes, with what, and what their roll passes on to the damage."""

    attacker: Sheet
    weapon: Weapon
    first_round: bool
    # On 2d6 and 2d12 the check's effect stands in for the damage die, and there is no defence or Fury.
    effect: int | None = None
    best_effect: int | None = None
    # The number that Ulric's Fury must stay within. A spell has none.
    to_hit: int | None = None

    @property
    def rolls_damage(self) -> bool:
        """Whether its damage comes from a d10, as in the book, rather than from the check's effect."""
        return self.effect is None


@dataclass(frozen=True, slots=True)
class Defence:
    """A parry or dodge that has been rolled."""

    guard: Guard
    roll: int
    needed: int
    rating: Rating | None = None

    @property
    def success(self) -> bool:
        return self.roll <= self.needed


@dataclass(frozen=True, slots=True)
class Damage:
    """The dice and numbers behind the Wounds that one hit costs."""

    # The d10, both d10s with the Impact quality, or none where the effect stands in.
    dice: tuple[int, ...]
    effect: int | None
    fury_test: int | None
    fury_dice: tuple[int, ...]
    bonus: int
    toughness: int
    armour: int
    # The talents whose bonuses are part of `bonus`.
    talents: tuple[str, ...] = ()
    # The extra d10 against the Helpless.
    helpless_die: int = 0

    @property
    def total(self) -> int:
        """The damage before toughness and armour."""
        return max(self.dice, default=0) + (self.effect or 0) + sum(self.fury_dice) + self.helpless_die + self.bonus

    @property
    def wounds(self) -> int:
        """The Wounds that it costs, after toughness and armour."""
        return max(0, self.total - self.toughness - self.armour)


@dataclass(frozen=True, slots=True)
class SideTest:
    """A test that a hit calls for, such as the Will Power that resists a spell."""

    test: Test
    roll: Roll
    by_the_attacker: bool
    # What a step is worth on the dice that it was rolled with.
    step: int

    @classmethod
    def rolled(cls, test: Test, dice: Dice, rng: Rng, *, by_the_attacker: bool = False) -> "SideTest":
        return cls(test, dice.roll(test, rng), by_the_attacker, dice.step)


@dataclass(frozen=True, slots=True)
class Upshot:
    """What a spell or a manoeuvre did to its target, besides any damage."""

    tests: tuple[SideTest, ...] = ()
    conditions: Conditions = ()
    # untouched: a touch spell missed. weak, kept: a stun or a disarm failed. freed: the attacker has broken a hold.
    result: Literal["", "resisted", "immune", "untouched", "weak", "kept", "disarmed", "freed", "fled", "terrified"] = (
        ""
    )
    # The d100 of a spell that says by it what befalls the victim.
    d100: int | None = None
    # The Wounds that the caster takes for themself.
    drained: int = 0


@dataclass(frozen=True, slots=True)
class Hit:
    """What came of one Impact: its defence, its damage and any critical."""

    # None for a hit that was wasted, with nobody left to take it.
    target: int | None
    # The location's number; None where the table plays without locations.
    spot: int | None = None
    defence: Defence | None = None
    # None after a successful defence, and against the Ethereal.
    damage: Damage | None = None
    critical: Critical | None = None
    # How the hit left its target.
    state: State = State.STANDING
    # Even the best possible roll could not have wounded there.
    futile: bool = False
    moved: bool = False
    # By a weapon with the Snare quality.
    snared: bool = False
    # The Insanity Points that it cost a character.
    insanity: int = 0
    upshot: Upshot | None = None

    @property
    def location(self) -> Location | None:
        if self.spot is None:
            return None
        return location_of(self.spot)

    @property
    def wounds(self) -> int:
        if self.damage is None:
            return 0
        return self.damage.wounds
