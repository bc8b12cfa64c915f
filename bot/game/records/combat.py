"""Stored combat actions, each with the trail that Undo follows."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar

from bot.game.records.effects import users_among
from rules.brawl.head_start import HeadStart
from rules.brawl.lineup import FearTest
from rules.brawl.resolve import Brawl
from rules.campaign import journal
from rules.campaign.journal import Line
from rules.combat.attacks import Attack
from rules.combat.encounter import Encounter, Stage
from rules.combat.fighter import Fighter
from rules.settings import Settings
from rules.turns.strike import Strike
from rules.turns.turn import Deed
from rules.undo.changes import Change
from rules.undo.revisions import Revision


@dataclass(frozen=True, slots=True)
class Trail:
    """All that Undo needs to take a combat action back."""

    encounter: int
    # The combat action before this one.
    previous: int | None
    # Only the first release stored these four and `replaced`, in place of a first revision.
    stage: Stage | None = None
    round: int = 1
    struck: bool = False
    turn: int | None = None
    # Those whom it brought in, and what it cost each fighter.
    joined: tuple[int, ...] = ()
    changes: tuple[Change, ...] = ()
    undone: bool = False
    replaced: Encounter | None = None
    # The whole encounter before and after each part of the action, oldest first. The first gathers its fighters.
    revisions: tuple[Revision, ...] = ()
    # The table's day when its dice last fell.
    day: int = 0

    @property
    def fighters(self) -> list[Fighter]:
        """Every copy of a fighter that it holds."""
        states = [state for revision in self.revisions for state in (revision.before, revision.after)]
        if self.replaced:
            states.append(self.replaced)
        return [fighter for state in states for fighter in (*state.fighters, *state.rematch)]

    @property
    def lines(self) -> tuple[Line, ...]:
        """What the journal says of the action: its criticals and changes of state."""
        if self.undone or not any(change.criticals or change.was is not change.became for change in self.changes):
            return ()
        return journal.of_changes(self.changes, self.fighters)

    def plus(self, changes: tuple[Change, ...]) -> "Trail":
        return replace(self, changes=self.changes + changes)


class _CombatAction(ABC):
    """What the journal and erasure need of every record that has a trail."""

    __slots__ = ()
    trail: Trail

    @property
    @abstractmethod
    def fighters(self) -> list[Fighter]:
        """Every copy of a fighter that it holds."""

    @property
    def lines(self) -> tuple[Line, ...]:
        return self.trail.lines

    @property
    def users(self) -> set[int]:
        return users_among(fighter.owner for fighter in self.fighters)


@dataclass(frozen=True, slots=True)
class BrawlRecord(_CombatAction):
    """A brawl, from its muster to the last decision of its ending."""

    KIND: ClassVar[str] = "brawl"

    settings: Settings
    trail: Trail
    round: int
    # During the muster: the rolls made, and the first targets that players have picked.
    rolls: Mapping[int, Attack] = field(default_factory=dict)
    wanted: Mapping[int, int] = field(default_factory=dict)
    cancelled: bool = False
    brawl: Brawl | None = None
    # Where fleeing players say that they run.
    words: Mapping[int, str] = field(default_factory=dict)
    fear_tests: Mapping[int, FearTest] = field(default_factory=dict)
    fists: bool = False
    # A muster from before format 4 finishes as it was called: with the head start that its first roll fixed, or on net.
    head_start: HeadStart | None = None
    called_on_net: bool = False

    def rolled_on(self, day: int) -> "BrawlRecord":
        """The record, as one whose dice last fell on this day of the table's."""
        return replace(self, trail=replace(self.trail, day=day))

    @property
    def was_mustered(self) -> bool:
        """Whether it had a muster. The ending of a fight that came straight from its turn cards had none."""
        revisions = self.trail.revisions
        return self.trail.stage is not None or any(revision.after.stage == "muster" for revision in revisions)

    @property
    def fighters(self) -> list[Fighter]:
        if self.brawl is None:
            return self.trail.fighters
        return [*self.trail.fighters, *self.brawl.fighters, *self.brawl.held]


@dataclass(frozen=True, slots=True)
class StrikeRecord(_CombatAction):
    """One attack, or one damaging spell, in a fight blow by blow."""

    KIND: ClassVar[str] = "strike"

    settings: Settings
    trail: Trail
    by: str
    strike: Strike
    # Whether it was struck in the attacker's own turn, which its message has yet to end.
    turn_open: bool = False

    @property
    def strikes(self) -> tuple[Strike, ...]:
        return (self.strike,)

    def with_strikes(self, strikes: Sequence[Strike]) -> "StrikeRecord":
        return replace(self, strike=strikes[0])

    @property
    def owners(self) -> set[int]:
        """The players of the attacker and the target."""
        return users_among([self.strike.attacker.owner, self.strike.target.owner])

    @property
    def fighters(self) -> list[Fighter]:
        return [*self.trail.fighters, self.strike.attacker, self.strike.target]


@dataclass(frozen=True, slots=True)
class TurnRecord(_CombatAction):
    """A whole turn in a fight blow by blow, or those of several foes in a row."""

    KIND: ClassVar[str] = "turn"

    settings: Settings
    trail: Trail
    by: str
    round: int
    deeds: tuple[Deed, ...]
    turn_open: bool = False
    # Whether its message took the place of a turn card, which Undo must then bring back.
    from_card: bool = False
    # Whether the foes had been told to act without waiting for the GM.
    automatic: bool = False

    @property
    def strikes(self) -> tuple[Strike, ...]:
        return tuple(strike for deed in self.deeds for strike in deed.strikes)

    def with_strikes(self, strikes: Sequence[Strike]) -> "TurnRecord":
        """The record with each of its strikes replaced by the one in the same place."""
        new = iter(strikes)
        deeds = (replace(deed, strikes=tuple(next(new) for _ in deed.strikes)) for deed in self.deeds)
        return replace(self, deeds=tuple(deeds))

    @property
    def owners(self) -> set[int]:
        """The players of those whose turns it holds."""
        return users_among(deed.fighter.owner for deed in self.deeds)

    @property
    def fighters(self) -> list[Fighter]:
        struck = (fighter for strike in self.strikes for fighter in (strike.attacker, strike.target))
        return [*self.trail.fighters, *(deed.fighter for deed in self.deeds), *struck]


@dataclass(frozen=True, slots=True)
class RosterRecord:
    """An /encounter remove or end, kept for Undo."""

    KIND: ClassVar[str] = "roster"

    revision: Revision
    # The fight's latest combat action at the time.
    action: int | None
    # What it cost those who were in the fight, such as the conditions that ended with it.
    changes: tuple[Change, ...]
    day: int
    # The muster that closing the fight called off.
    muster: BrawlRecord | None = None
    undone: bool = False

    @property
    def users(self) -> set[int]:
        before = self.revision.before
        users = users_among(fighter.owner for fighter in (*before.fighters, *before.rematch))
        if self.muster:
            users |= self.muster.users
        return users


Blows = StrikeRecord | TurnRecord
BLOWS: tuple[type[Blows], ...] = (StrikeRecord, TurnRecord)
Combat = BrawlRecord | Blows
COMBAT: tuple[type[Combat], ...] = (BrawlRecord, *BLOWS)

Options = Mapping[str, str | int | bool | None]


@dataclass(frozen=True, slots=True)
class QuestionRecord:
    """A command as it was typed, while the GM is asked whether it begins a new fight."""

    KIND: ClassVar[str] = "question"

    encounter: int
    command: str
    options: Options
    # The players whose characters the options name.
    owners: tuple[int, ...] = ()

    @property
    def users(self) -> set[int]:
        return set(self.owners)
