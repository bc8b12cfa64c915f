"""Stored changes to someone that are no combat action, and so have an Undo of their own."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from rules.campaign import journal
from rules.campaign.journal import Line
from rules.combat.fighter import Fighter
from rules.undo.changes import changes


def users_among(owners: Iterable[int | None]) -> set[int]:
    """The users among some owners. A foe has none."""
    return {owner for owner in owners if owner}


@dataclass(frozen=True, slots=True)
class Effect:
    """A character or a foe, before and after one command."""

    before: Fighter
    after: Fighter
    # The channel's encounter at the time. A foe exists only there.
    encounter: int
    # The d10 of a Heal, or the d100 of a disorder.
    die: int | None = None


@dataclass(frozen=True, slots=True)
class ConditionRecord:
    """A condition that was put on some, or taken off them."""

    KIND: ClassVar[str] = "condition"

    by: str
    effects: tuple[Effect, ...]
    undone: bool = False

    @property
    def users(self) -> set[int]:
        return users_among(effect.after.owner for effect in self.effects)


@dataclass(frozen=True, slots=True)
class CriticalRecord:
    """Harm by hand that went past 0 Wounds, and the critical once it is rolled."""

    KIND: ClassVar[str] = "critical"

    character: int
    owner: int
    value: int
    # Empty until it is rolled.
    effects: tuple[Effect, ...] = ()
    undone: bool = False

    @property
    def users(self) -> set[int]:
        return {self.owner}

    @property
    def lines(self) -> tuple[Line, ...]:
        if self.undone:
            return ()
        before = [effect.before for effect in self.effects]
        after = [effect.after for effect in self.effects]
        return journal.of_changes(changes(before, after), after)
