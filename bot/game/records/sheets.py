"""Stored work on sheets: edits and new characters; and imports, until they are saved."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from bot.game.call import Person
from bot.game.records.effects import users_among
from bot.importer.lookups.rows import Numbering
from bot.importer.plain_block import BlockText
from bot.importer.sheet.reading import Reading
from rules.book.careers import Career
from rules.campaign.gm_tables import Lookup
from rules.campaign.journal import Line
from rules.character.experience import Entry
from rules.character.rolling_up import Newcomer
from rules.character.sheet import Sheet


@dataclass(frozen=True, slots=True)
class Edited:
    """One character's part of an edit."""

    character: int
    owner: int
    before: Sheet
    after: Sheet
    # The XP ledger before and after, where an import replaced it.
    ledgers: tuple[tuple[Entry, ...], tuple[Entry, ...]] | None = None

    @property
    def lines(self) -> list[Line]:
        """What the journal says of the edit: a death, a return to life or another career."""
        lines = []
        who = (self.after.name,)
        if self.after.dead and not self.before.dead:
            lines.append(Line("death", who, owner=self.owner))
        if self.before.dead and not self.after.dead:
            lines.append(Line("raised", who, owner=self.owner))
        if self.before.career and self.after.career and self.after.career != self.before.career:
            lines.append(Line("career", who, words=self.after.career, owner=self.owner))
        return lines


@dataclass(frozen=True, slots=True)
class EditRecord:
    """A change to a sheet, or with a gift to two, kept for Undo."""

    KIND: ClassVar[str] = "edit"

    by: str
    edits: tuple[Edited, ...]
    undone: bool = False
    # What its Undo changed, which is not the same once more has happened.
    reversals: tuple[Edited, ...] = ()
    imported: bool = False
    # The id of the encounter whose loot it took, or 0.
    loot_of: int = 0

    @property
    def users(self) -> set[int]:
        return users_among(edit.owner for edit in self.edits)

    @property
    def lines(self) -> tuple[Line, ...]:
        if self.undone:
            return ()
        return tuple(line for edit in self.edits for line in edit.lines)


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
class Editing:
    """A reading that its user has opened with Edit."""

    # Its place among the readings.
    at: int
    opened: BlockText
    # What they made of it, if that could not be read.
    refused: BlockText | None = None


@dataclass(frozen=True, slots=True)
class ImportRecord:
    """What was read, while it waits for Save."""

    KIND: ClassVar[str] = "import"

    purpose: Purpose
    # Who will own the characters.
    owner: Person
    readings: tuple[Reading, ...] = ()
    careers: tuple[Career, ...] = ()
    # The places among `readings` of those whom the user chose not to save.
    left_out: tuple[int, ...] = ()
    # The pieces of the text that no career has used. A reading has its own, among its doubts.
    unread: tuple[str, ...] = ()
    # A paste that could not be read, beneath a block to fill in.
    refused: BlockText | None = None
    editing: Editing | None = None

    @property
    def names(self) -> list[str]:
        return [*(reading.sheet.name for reading in self.readings), *(career.name for career in self.careers)]

    @property
    def users(self) -> set[int]:
        return {self.owner.id}


@dataclass(frozen=True, slots=True)
class PasteRecord:
    """A table for /lookup, while it waits for its text and then for Save."""

    KIND: ClassVar[str] = "paste"

    lookup: Lookup
    # As it was pasted, for Edit.
    text: str = ""
    # The lines above its first row, and how its numbers were come by.
    not_read: tuple[str, ...] = ()
    numbering: Numbering = "as written"

    @property
    def users(self) -> set[int]:
        return set()
