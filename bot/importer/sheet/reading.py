"""What the reader makes of one stat block."""

from dataclasses import dataclass

from bot.importer.doubts import Doubt
from rules.character.experience import Entry
from rules.character.sheet import Sheet
from rules.combat.fighter import Trait

NAME = "name"
ADVANCES = "advances"


@dataclass(frozen=True, slots=True)
class Reading:
    """One character as it was read. Whatever is `lacking` holds a placeholder, and must be given before saving."""

    sheet: Sheet
    lacking: tuple[str, ...] = ()
    # A, M and Mag, where the text has none and the usual value is proposed.
    assumed: tuple[str, ...] = ()
    # The doubts as sentences. A draft that an older release stored has only these.
    notes: tuple[str, ...] = ()
    traits: tuple[Trait, ...] = ()
    # Only an export has one.
    ledger: tuple[Entry, ...] | None = None
    doubts: tuple[Doubt, ...] = ()
    # The labels and headings that the text gives a value for, be it 0 or “None”.
    stated: tuple[str, ...] = ()
