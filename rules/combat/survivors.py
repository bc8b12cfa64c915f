"""The foes who outlast their fight: prisoners, those with a name who got away, and whoever holds a character."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter, Side, State, Trait
from rules.foes import STOCK
from rules.sheet import Sheet

Status = Literal["captured", "at large", "captor"]


@dataclass(frozen=True, slots=True)
class Survivor:
    """A foe who stays at the table, with the Wounds that their last fight left them."""

    id: int
    sheet: Sheet
    status: Status
    traits: tuple[Trait, ...] = ()
    true_name: str = ""

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def fighter(self) -> Fighter:
        """As they would enter a fight."""
        kept = (self.id, self.status)
        return Fighter(0, Side.FOES, self.sheet, traits=self.traits, true_name=self.true_name, survivor=kept)


def unnumbered(name: str) -> str:
    return re.sub(r" \d+$", "", name)


def is_someone(foe: Fighter) -> bool:
    """Whether a foe is a person in the story, and not just one of a kind."""
    if Trait.MAJOR in foe.traits or foe.leader:
        return True
    return unnumbered(foe.name) == foe.name and STOCK.exact(foe.name) is None


def id_at_the_table(encounter: Encounter, foe: Fighter) -> int:
    """Encounters' ids come from the clock and lie millions apart, so this is no other foe's."""
    return foe.survivor[0] if foe.survivor else encounter.id + foe.id


def survivors_of(encounter: Encounter) -> dict[int, Survivor | None]:
    """By id, whom the table should keep of this fight. None is one who was kept before, and is no longer."""
    holding = {f.side.other for f in encounter.fighters if f.is_character and f.state is State.CAPTURED}
    kept: dict[int, Survivor | None] = {}
    for foe in encounter.fighters:
        if foe.is_character or (foe.side is Side.PARTY and not foe.survivor):
            continue
        id = id_at_the_table(encounter, foe)
        if status := _status(foe, holds_someone=foe.side in holding):
            lasting = tuple(condition for condition in foe.sheet.conditions if not condition.ends_with_the_fight)
            kept[id] = Survivor(id, replace(foe.sheet, conditions=lasting), status, foe.traits, foe.true_name)
        elif foe.survivor:
            kept[id] = None
    return kept


def _status(foe: Fighter, holds_someone: bool) -> Status | None:
    if foe.state is State.DEAD:
        return None
    if foe.state is State.CAPTURED:
        return "captured"
    if foe.standing and holds_someone:
        return "captor"
    if foe.survivor and foe.state is not State.FLED and foe.survivor[1] != "captor":
        return foe.survivor[1]
    return "at large" if is_someone(foe) and (foe.survivor or foe.state is State.FLED) else None
