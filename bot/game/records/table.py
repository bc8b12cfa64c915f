"""Stored changes to a table as a whole, for Undo: a rest, a release, an award of XP, and the GM's secrets."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Literal

from bot.game.records.effects import Effect, users_among
from bot.game.records.sheets import Edited
from rules.campaign.journal import Line
from rules.campaign.survivors import Survivor
from rules.character.experience import Entry
from rules.combat.encounter import Encounter


@dataclass(frozen=True, slots=True)
class FightChange:
    """One channel's fight before and after, as it is stored: without its characters' sheets."""

    before: Encounter
    after: Encounter


@dataclass(frozen=True, slots=True)
class TableRecord:
    """All that a rest, a journey or a release of prisoners changed at a table."""

    KIND: ClassVar[str] = "table_change"

    deed: Literal["rest", "journey", "release"]
    # The table's day before and after.
    days: tuple[int, int]
    edits: tuple[Edited, ...] = ()
    people_before: tuple[Survivor, ...] = ()
    people_after: tuple[Survivor, ...] = ()
    # By channel, each fight that it changed.
    fights: Mapping[int, FightChange] = field(default_factory=dict)
    # The id of what it wrote in the journal, or 0.
    told: int = 0
    # By their ids, the hidden conditions that have shown themselves.
    revealed: Mapping[int, Line] = field(default_factory=dict)
    undone: bool = False

    @property
    def users(self) -> set[int]:
        return users_among(edit.owner for edit in self.edits) | _users_of(self.revealed)


@dataclass(frozen=True, slots=True)
class AwardRecord:
    """An award of XP."""

    KIND: ClassVar[str] = "award"

    entry: Entry
    # By character, its owner.
    receivers: Mapping[int, int]
    told: int
    undone: bool = False

    @property
    def users(self) -> set[int]:
        return set(self.receivers.values())


@dataclass(frozen=True, slots=True)
class SecretRecord:
    """Private notes or hidden conditions that the GM has written down, revealed or struck out."""

    KIND: ClassVar[str] = "secret"

    deed: Literal["kept", "revealed", "struck"]
    # By the id under which the journal has each.
    secrets: Mapping[int, Line]
    # What a revealed condition did.
    effects: tuple[Effect, ...] = ()
    undone: bool = False

    @property
    def users(self) -> set[int]:
        return _users_of(self.secrets)


def _users_of(lines: Mapping[int, Line]) -> set[int]:
    return users_among(user for line in lines.values() for user in (line.owner, line.author))
