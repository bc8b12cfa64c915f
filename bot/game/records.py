"""What the `actions` table holds. Each record is a stored format: see `bot.storage.formats` before changing one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar, Literal

from bot.game.scene import Person
from bot.storage.actions import Record
from rules.careers import Career
from rules.combat.attacks import Attack
from rules.combat.brawl import Brawl, HeadStart
from rules.combat.changes import Change
from rules.combat.encounter import Encounter, Stage
from rules.combat.fighter import Fighter
from rules.combat.magic import Spellcast
from rules.combat.revisions import Revision
from rules.combat.strike import Strike
from rules.dice import Roll, Test
from rules.dice.plain import Throw
from rules.newcomer import Newcomer
from rules.settings import Settings
from rules.sheet import Sheet
from rules.statblock.reading import Reading

Secret = Literal["gm", "blind"]


def _users(owners: Iterable[int | None]) -> set[int]:
    return {owner for owner in owners if owner}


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
    unable: Literal["", "untrained", "zero", "unclear", "dead", "gone"] = ""
    roll: Roll | None = None
    before_fortune: Roll | None = None
    has_fortune: bool = False
    # The skill or characteristic that they are unable for.
    lacks: str = ""
    # The talents that would help if their condition holds, and have not been counted yet.
    talents: tuple[str, ...] = ()

    @property
    def waiting(self) -> bool:
        return self.test is not None and self.roll is None and not self.unable

    @property
    def may_reroll(self) -> bool:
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

    @property
    def users(self) -> set[int]:
        return _users([self.opponent_owner, *(check.owner for check in self.checks)])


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
    """A spell that lands no hits on anyone."""

    KIND: ClassVar[str] = "spell"

    settings: Settings
    by: str
    caster: Fighter
    cast: Spellcast
    target: str = ""
    target_owner: int | None = None

    @property
    def users(self) -> set[int]:
        return _users([self.caster.owner, self.target_owner])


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

    @property
    def fighters(self) -> list[Fighter]:
        states = [state for revision in self.revisions for state in (revision.before, revision.after)]
        if self.replaced:
            states.append(self.replaced)
        return [fighter for state in states for fighter in (*state.fighters, *state.rematch)]

    def plus(self, changes: tuple[Change, ...]) -> "Trail":
        return replace(self, changes=self.changes + changes)


@dataclass(frozen=True, slots=True)
class BrawlRecord:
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
    # Under `scoring: head_start`, once the first roll has fixed it.
    head_start: HeadStart | None = None

    @property
    def fighters(self) -> list[Fighter]:
        """Every copy of a fighter that it holds."""
        return [*self.trail.fighters, *(self.brawl.fighters if self.brawl else ())]

    @property
    def users(self) -> set[int]:
        return _users(fighter.owner for fighter in self.fighters)


@dataclass(frozen=True, slots=True)
class StrikeRecord:
    """One attack, or one damaging spell, in a fight blow by blow."""

    KIND: ClassVar[str] = "strike"

    settings: Settings
    trail: Trail
    by: str
    strike: Strike

    @property
    def owners(self) -> set[int]:
        """The players of the attacker and the target."""
        return _users([self.strike.attacker.owner, self.strike.target.owner])

    @property
    def fighters(self) -> list[Fighter]:
        """Every copy of a fighter that it holds."""
        return [*self.trail.fighters, self.strike.attacker, self.strike.target]

    @property
    def users(self) -> set[int]:
        return _users(fighter.owner for fighter in self.fighters)


Combat = BrawlRecord | StrikeRecord
COMBAT: tuple[type[Combat], ...] = (BrawlRecord, StrikeRecord)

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


@dataclass(frozen=True, slots=True)
class Edited:
    """One character's part of an edit."""

    character: int
    owner: int
    before: Sheet
    after: Sheet


@dataclass(frozen=True, slots=True)
class EditRecord:
    """A change to a sheet, or with a gift to two, kept for Undo."""

    KIND: ClassVar[str] = "edit"

    by: str
    edits: tuple[Edited, ...]
    undone: bool = False

    @property
    def users(self) -> set[int]:
        return _users(edit.owner for edit in self.edits)


@dataclass(frozen=True, slots=True)
class NewcomerRecord:
    """A rolled character's dice and choices, kept for their panel."""

    KIND: ClassVar[str] = "newcomer"

    character: int
    owner: int
    newcomer: Newcomer

    @property
    def users(self) -> set[int]:
        return {self.owner}


Purpose = Literal["character", "foe", "career"]


@dataclass(frozen=True, slots=True)
class ImportRecord:
    """What was read, while it waits for Save."""

    KIND: ClassVar[str] = "import"

    purpose: Purpose
    # Who will own the characters.
    owner: Person
    readings: tuple[Reading, ...] = ()
    careers: tuple[Career, ...] = ()

    @property
    def names(self) -> list[str]:
        return [*(reading.sheet.name for reading in self.readings), *(career.name for career in self.careers)]

    @property
    def users(self) -> set[int]:
        return {self.owner.id}


KINDS: tuple[type[Record], ...] = (
    CheckRecord,
    RollRecord,
    SpellRecord,
    *COMBAT,
    QuestionRecord,
    EditRecord,
    NewcomerRecord,
    ImportRecord,
)
