"""A stored change to what a table keeps for its GM, for Undo."""

from dataclasses import dataclass
from typing import ClassVar

from rules.book.careers import Career
from rules.campaign.gm_tables import Lookup
from rules.campaign.survivors import Survivor
from rules.combat.foes import Foe


@dataclass(frozen=True, slots=True)
class Shelf:
    """Some of a table's saved foes, imported careers, lookups and people."""

    foes: tuple[Foe, ...] = ()
    careers: tuple[Career, ...] = ()
    lookups: tuple[Lookup, ...] = ()
    survivors: tuple[Survivor, ...] = ()

    @property
    def names(self) -> list[str]:
        named: list[Career | Lookup | Survivor] = [*self.careers, *self.lookups, *self.survivors]
        return [*(foe.sheet.name for foe in self.foes), *(each.name for each in named)]


@dataclass(frozen=True, slots=True)
class LibraryRecord:
    """What one command deleted or saved over, and what it saved."""

    KIND: ClassVar[str] = "library"

    removed: Shelf
    added: Shelf
    undone: bool = False
    # The id of the journal's line, where it introduced someone.
    introduction: int = 0

    @property
    def users(self) -> set[int]:
        return set()
