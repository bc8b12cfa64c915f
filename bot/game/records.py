"""What the `actions` table holds. These fields are a stored format: add to them only with defaults.

A record that names a character holds its player's id in a field that ends in `owner`, which is how /erase finds it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar, Literal

from bot.game.scene import Person
from rules.careers import Career
from rules.combat.attacks import Attack
from rules.combat.brawl import Brawl
from rules.combat.changes import Change
from rules.combat.encounter import Encounter, Stage
from rules.combat.fighter import Fighter
from rules.combat.magic import Spellcast
from rules.combat.strike import Strike
from rules.dice import Roll, Test
from rules.dice.plain import Throw
from rules.settings import Settings
from rules.statblock.sheets import Reading

Secret = Literal["gm", "blind"]


@dataclass(frozen=True, slots=True)
class Check:
    # Empty for a bare number, rolled by nobody's character.
    name: str = ""
    character: int | None = None
    owner: int | None = None
    is_foe: bool = False
    # In a group check, someone who cannot try has the reason in place of a test.
    test: Test | None = None
    unable: str = ""
    roll: Roll | None = None
    before_fortune: Roll | None = None
    has_fortune: bool = False

    @property
    def waiting(self) -> bool:
        return self.test is not None and self.roll is None

    @property
    def may_reroll(self) -> bool:
        return self.has_fortune and self.before_fortune is None and self.roll is not None and not self.roll.success


@dataclass(frozen=True, slots=True)
class CheckRecord:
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


@dataclass(frozen=True, slots=True)
class RollRecord:
    KIND: ClassVar[str] = "roll"

    throw: Throw
    by: str
    reason: str = ""
    secret: Secret | None = None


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


@dataclass(frozen=True, slots=True)
class Trail:
    """All that Undo needs to take a combat action back."""

    encounter: int
    # The combat action before this one, and how the encounter stood.
    previous: int | None
    stage: Stage
    round: int
    struck: bool
    turn: int | None
    joined: tuple[int, ...] = ()
    changes: tuple[Change, ...] = ()
    undone: bool = False
    # The finished encounter that a blow at a new foe did away with.
    replaced: Encounter | None = None

    def plus(self, changes: tuple[Change, ...]) -> "Trail":
        return replace(self, changes=self.changes + changes)


@dataclass(frozen=True, slots=True)
class BrawlRecord:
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


@dataclass(frozen=True, slots=True)
class StrikeRecord:
    KIND: ClassVar[str] = "strike"

    settings: Settings
    trail: Trail
    by: str
    strike: Strike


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
