"""Stored rolls that touch no fight: checks, plain dice, and spells with no hits to land."""

from dataclasses import dataclass, field, replace
from typing import ClassVar, Literal

from bot.game.records.effects import Effect, users_among
from rules.campaign.moments import Moment
from rules.checks.fear import Trial
from rules.checks.fortune import best_reroll
from rules.checks.rating import conditional, with_bonuses
from rules.combat.fighter import Fighter
from rules.combat.magic import Spellcast
from rules.dice import Roll, Test, table_dice
from rules.dice.throws import Throw
from rules.settings import Settings

Secret = Literal["gm", "blind"]
Stakes = Trial | Literal["Heal"]


@dataclass(frozen=True, slots=True)
class Check:
    """One roller's part of a check."""

    # Empty for a bare number, rolled by nobody's character.
    name: str = ""
    character: int | None = None
    owner: int | None = None
    is_foe: bool = False
    test: Test | None = None
    # In a party check, why they cannot roll.
    unable: Literal["", "untrained", "zero", "unclear", "dead", "gone", "fearless", "disabled"] = ""
    roll: Roll | None = None
    before_fortune: Roll | None = None
    has_fortune: bool = False
    # The skill, characteristic or condition that they are unable for.
    lacks: str = ""
    # The talents that would help if their condition holds, and have not been counted yet.
    talents: tuple[str, ...] = ()
    # What came of a check with stakes: for the roller, or for a healer's patient.
    effect: Effect | None = None
    # What keeps the roller from acting: a condition, or `out`. They may still have to resist something.
    disabled_by: str = ""
    # The points that they had when they rolled. 0 in a check from before these were kept.
    fortune: int = 0
    # In a party check, a test for each speciality that they could mean, until one is picked. `test` is the first.
    choices: tuple[Test, ...] = ()
    # When it was rolled, and until then the day on which it was called.
    moment: Moment = field(default_factory=Moment)

    @property
    def waiting(self) -> bool:
        """Whether this part has yet to be rolled."""
        return self.test is not None and self.roll is None and not self.unable

    @property
    def may_reroll(self) -> bool:
        """Whether it failed, has not been rolled again, and its roller had Fortune."""
        return self.has_fortune and self.before_fortune is None and self.roll is not None and not self.roll.success


@dataclass(frozen=True, slots=True)
class CheckRecord:
    """A check, by one roller or by the party."""

    KIND: ClassVar[str] = "check"

    settings: Settings
    checks: tuple[Check, ...]
    # The name of whoever ran the command.
    by: str
    reason: str = ""
    secret: Secret | None = None
    group: bool = False
    opponent: str = ""
    opponent_is_foe: bool = False
    opponent_owner: int | None = None
    stakes: Stakes | None = None
    # For the party's test of nerve: the fight that it was called in, if there was one.
    encounter: int | None = None
    # For a Fear test from a turn card: the encounter, round and fighter of that turn.
    turn: tuple[int, int, int] | None = None
    undone: bool = False
    # Whether the group was named one by one, and so need not be the whole party.
    named: bool = False

    def may_reroll(self, check: Check) -> bool:
        """Whether a part may be rolled again and could then succeed, with every talent still to be counted."""
        if not (check.may_reroll and check.test and check.roll):
            return False
        rating = with_bonuses(check.test.rating, conditional(check.talents, check.test))
        return best_reroll(replace(check.test, rating=rating), check.roll, table_dice(self.settings)).success

    @property
    def waiting(self) -> bool:
        """Whether anyone has yet to roll."""
        return not self.undone and any(check.waiting for check in self.checks)

    @property
    def effects(self) -> tuple[Effect, ...]:
        return tuple(check.effect for check in self.checks if check.effect)

    @property
    def users(self) -> set[int]:
        affected = (effect.after.owner for effect in self.effects)
        return users_among([self.opponent_owner, *(check.owner for check in self.checks), *affected])


@dataclass(frozen=True, slots=True)
class RollRecord:
    """Plain dice."""

    KIND: ClassVar[str] = "roll"

    throw: Throw
    by: str
    reason: str = ""
    secret: Secret | None = None

    @property
    def users(self) -> set[int]:
        return set()


@dataclass(frozen=True, slots=True)
class SpellRecord:
    """A spell that lands no hits on anyone. It may heal."""

    KIND: ClassVar[str] = "spell"

    settings: Settings
    by: str
    caster: Fighter
    cast: Spellcast
    target: str = ""
    target_owner: int | None = None
    # The players of any further targets.
    other_owners: tuple[int, ...] = ()
    moment: Moment = field(default_factory=Moment)
    # Those whom it is to heal, who are unchanged until it is cast.
    patients: tuple[Effect, ...] = ()
    # The Insanity that each casting cost the caster.
    shaken: tuple[Effect, ...] = ()
    undone: bool = False

    @property
    def effects(self) -> tuple[Effect, ...]:
        """All that it has changed."""
        return tuple(effect for effect in (*self.shaken, *self.patients) if effect.before != effect.after)

    @property
    def users(self) -> set[int]:
        return users_among([self.caster.owner, self.target_owner, *self.other_owners])
