"""The foes whom a table keeps: people it has met, prisoners, those who got away, and whoever holds a character."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace

from rules.campaign.loot import stripped
from rules.character.sheet import Sheet
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter, LastFight, Meeting, Past, Side, State, Status, Trait
from rules.combat.foes import STOCK, Foe


@dataclass(frozen=True, slots=True)
class Mask:
    """A disguise in which the players have met someone whom they know, and take for somebody else."""

    name: str
    # What the players last knew of them under their own name.
    status: Status
    wounds: int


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
    last_fight: LastFight | None = field(default=None, compare=False)
    mask: Mask | None = None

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
    def health(self) -> str:
        """How hurt they are, in words."""
        if self.sheet.dead:
            return "dead"
        return self.fighter.health if self.sheet.wounds else "on 0 Wounds"

    @property
    def faces(self) -> list["Survivor"]:
        """Whom the players take this one for. With a mask that is two people, who are for showing and never stored."""
        if self.mask is None:
            return [self]
        known = replace(self.sheet, dead=False).with_wounds(max(self.sheet.wounds, self.mask.wounds))
        own = replace(self, sheet=known, status=self.mask.status, holds=(), mask=None)
        if self.status == self.mask.status:
            return [own]
        sheet = replace(self.sheet, name=self.mask.name)
        return [own, replace(self, sheet=sheet, true_name=self.real_name, met=None, mask=None)]

    @property
    def as_last_seen(self) -> Fighter:
        """This foe as they would enter a fight, in any mask that they wore in the last."""
        if self.mask is None:
            return self.fighter
        return replace(self.fighter, sheet=replace(self.sheet, name=self.mask.name), true_name=self.real_name)

    @property
    def is_left_by_a_fight(self) -> bool:
        """Whether /prisoners lists them. People has the others too."""
        return self.status not in ("met", "dead")

    def met_on(self, day: int, at: int, introduction: int = 0) -> "Survivor":
        """This one as met again. The line that last introduced them stays theirs."""
        earlier = self.met.introduction if self.met else 0
        return replace(self, met=Meeting(day, at, introduction or earlier))

    @property
    def past(self) -> Past:
        known = (self.mask.status, self.mask.wounds) if self.mask else None
        return Past(self.id, self.status, self.name, self.true_name, self.holds, known, self.met, self.last_fight)

    @property
    def fighter(self) -> Fighter:
        """This foe as they would enter a fight."""
        return Fighter(
            0, Side.FOES, self.sheet, traits=self.traits, true_name=self.true_name, past=self.past, person=self.person
        )


def unnumbered(name: str) -> str:
    """A foe's name without its number: “Goblin” for “Goblin 3”."""
    return re.sub(r" \d+$", "", name)


def is_someone(foe: Fighter) -> bool:
    """Whether a foe is a person in the story, and not just one of a kind."""
    if Trait.MAJOR in foe.traits or foe.leader or foe.person:
        return True
    return _is_a_proper_name(foe.name)


def _is_a_proper_name(name: str) -> bool:
    return unnumbered(name) == name and STOCK.exact(name) is None


def has_own_name(foe: Fighter) -> bool:
    """Whether a foe's true name could be that of a person whom the table knows."""
    return foe.person or _is_a_proper_name(foe.real_name)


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
        if foe.is_character or (foe.side is Side.PARTY and not (foe.past or foe.person)):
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
        elif foe.person and encounter.stage not in ("open", "muster"):
            kept[id] = _survivor(id, foe, "met", holds)
    return kept


def left_by(encounter: Encounter) -> list[Fighter]:
    """The foes of a fight whom /prisoners lists after it, under the names that they have in it."""
    kept = survivors_of(encounter)
    foes = [foe for foe in encounter.fighters if not foe.is_character]
    pairs = ((foe, kept.get(id_at_the_table(encounter, foe))) for foe in foes)
    return [foe for foe, one in pairs if one and one.is_left_by_a_fight]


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
    if foe.side is Side.PARTY and (foe.past is None or foe.past.status == "met"):
        # A friend who fought beside the party is neither its prisoner nor on the run.
        return "met" if foe.past else None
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
    one = Survivor(id, sheet, status, foe.traits, true_name, holds, foe.person)
    if foe.past is None:
        return one
    mask = None
    if foe.is_in_a_new_disguise:
        known = foe.past.known or (foe.past.status, foe.wounds_at_the_start)
        mask = Mask(foe.name, *known)
    return replace(one, met=foe.past.met, mask=mask)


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
