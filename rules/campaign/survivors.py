"""The foes whom a table keeps: people it has met, prisoners, those who got away, and whoever holds a character."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace

from rules.book.profile import Stat
from rules.campaign.loot import stripped
from rules.character.sheet import Sheet
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter, Meeting, Past, Side, State, Status, Trait
from rules.combat.foes import STOCK, Foe


@dataclass(frozen=True, slots=True)
class Survivor:
    """A foe who stays at the table, with the Wounds that their last fight left them."""

    id: int
    sheet: Sheet
    status: Status
    traits: tuple[Trait, ...] = ()
    true_name: str = ""
    holds: tuple[int, ...] = ()
    # As on `Fighter`.
    person: bool = False
    met: Meeting | None = field(default=None, compare=False)

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def real_name(self) -> str:
        """The name that the GM knows them by."""
        return self.true_name or self.name

    @property
    def foe(self) -> Foe:
        """This one as the GM would save them."""
        return Foe(replace(self.sheet, name=self.real_name), self.traits, self.person)

    @property
    def fighter(self) -> Fighter:
        """This foe as they would enter a fight."""
        past = Past(self.id, self.status, self.name, self.true_name, self.holds, self.met)
        return Fighter(
            0, Side.FOES, self.sheet, traits=self.traits, true_name=self.true_name, past=past, person=self.person
        )


def with_sheet_of(one: Survivor, foe: Foe) -> Survivor:
    """A person with a sheet that the GM has saved anew. Their harm stays, and so does the name that they go by."""
    old = one.sheet
    sheet = replace(foe.sheet, name=one.name, criticals=old.criticals, conditions=old.conditions, dead=old.dead)
    sheet = replace(sheet, days_rested=old.days_rested).with_wounds(
        sheet.profile[Stat.W] - old.profile[Stat.W] + old.wounds
    )
    return replace(one, sheet=sheet, traits=foe.traits, person=True)


def unnumbered(name: str) -> str:
    """A foe's name without its number: “Goblin” for “Goblin 3”."""
    return re.sub(r" \d+$", "", name)


def is_someone(foe: Fighter) -> bool:
    """Whether a foe is a person in the story, and not just one of a kind."""
    if Trait.MAJOR in foe.traits or foe.leader or foe.person:
        return True
    return unnumbered(foe.name) == foe.name and STOCK.exact(foe.name) is None


def id_at_the_table(encounter: Encounter, fighter: Fighter) -> int:
    """The id that the table keeps a character or a foe under.

    Encounters' ids come from the clock and lie millions apart, so it is no other foe's.
    """
    if fighter.is_character:
        return fighter.id
    if fighter.past:
        return fighter.past.id
    return encounter.id + fighter.id


def survivors_of(encounter: Encounter) -> dict[int, Survivor | None]:
    """By id, whom the table should keep of this fight. None is one who was kept before, and is no longer."""
    kept: dict[int, Survivor | None] = {}
    for foe in encounter.fighters:
        if foe.is_character or (foe.side is Side.PARTY and not foe.past):
            continue
        id = id_at_the_table(encounter, foe)
        holds = _held_by(encounter, foe)
        foe = stripped(foe, encounter)
        if holds:
            kept[id] = _survivor(id, foe, "captor", holds)
        elif status := _status(foe, encounter.victor):
            kept[id] = _survivor(id, foe, status, holds)
        elif foe.past:
            kept[id] = None
    return kept


def _held_by(encounter: Encounter, foe: Fighter) -> tuple[int, ...]:
    """The ids of the characters whom a foe holds captive.

    Those who stand when their side has won hold its captives. Until a fight is decided, each holds whom they did.
    """
    if not foe.standing:
        return ()
    if encounter.victor is foe.side:
        beaten = [fighter for fighter in encounter.fighters if fighter.side is not foe.side]
        return tuple(fighter.id for fighter in beaten if fighter.is_character and fighter.state is State.CAPTURED)
    if foe.past and encounter.victor is None:
        return foe.past.holds
    return ()


def _status(foe: Fighter, victor: Side | None) -> Status | None:
    """What a foe who holds nobody is at the table after this fight. None for one who is not kept."""
    if foe.state is State.DEAD:
        return "dead" if foe.person else None
    if foe.side is Side.PARTY and foe.past and foe.past.status == "met":
        # A friend who fought beside the party is neither its prisoner nor on the run.
        return "met"
    if foe.state is State.CAPTURED:
        return "captured"
    got_away = victor is foe.side or foe.has_left
    if victor and not got_away and is_someone(foe):
        if Trait.IMMUNE_TO_CAPTURE in foe.traits:
            return "at large"
        # At the winners' mercy, until they say otherwise.
        return "captured"
    if foe.past and foe.past.status != "captor" and not got_away:
        return foe.past.status
    if is_someone(foe) and (foe.past or got_away):
        return "at large"
    return None


def _survivor(id: int, foe: Fighter, status: Status, holds: tuple[int, ...]) -> Survivor:
    name = foe.name
    true_name = foe.true_name
    if foe.past and foe.true_name:
        # A disguise that was put on for this fight would give itself away if the table's list took it up.
        name = foe.past.name
        true_name = foe.past.true_name
    lasting = tuple(condition for condition in foe.sheet.conditions if not condition.ends_with_the_fight)
    sheet = replace(foe.sheet, name=name, conditions=lasting)
    met = foe.past.met if foe.past else None
    return Survivor(id, sheet, status, foe.traits, true_name, holds, foe.person, met)


def still_of_note(survivors: Iterable[Survivor], prisoners: Collection[int]) -> list[Survivor]:
    """The survivors who still matter. A captor who holds nobody is at large if they have a name, and else is gone."""
    found = []
    for survivor in survivors:
        holds_someone = any(id in prisoners for id in survivor.holds)
        if survivor.status != "captor" or holds_someone:
            found.append(survivor)
        elif is_someone(survivor.fighter):
            found.append(replace(survivor, status="at large", holds=()))
    return found
