"""A channel's fight: who is in it, which round it is and whose turn."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Literal

from rules.book.conditions import Conditions
from rules.book.profile import Stat
from rules.book.weapons import Weapon
from rules.combat.actions import Plan
from rules.combat.fighter import Fighter, Side, State
from rules.dice import Rng
from rules.errors import Refusal
from rules.text.names import Index, fold

MAX_FIGHTERS = 100

# open: being set up. fighting: blow by blow. lull: the same, with only one side standing.
# muster: a brawl waits for its rolls. ending: it is fought, and a tie or a loser waits for a decision.
# settled: nothing does. `rules.combat.stages` moves an encounter between them.
Stage = Literal["open", "fighting", "lull", "muster", "ending", "settled"]


@dataclass(frozen=True, slots=True)
class Release:
    """That the GM has freed a prisoner: what Undo needs to keep that, or to take it back with the capture."""

    # The id of the journal's line, which also tells when it was.
    line: int
    # How they lay in this fight until then.
    was: State = State.CAPTURED


@dataclass(frozen=True, slots=True)
class Taken:
    """So many of a thing, or so many pennies, that the winners have taken from one foe."""

    foe: int
    thing: str | Weapon = ""
    count: int = 0
    pennies: int = 0


@dataclass(frozen=True, slots=True)
class Encounter:
    """One fight, from its first fighter until the next fight takes its place."""

    id: int
    # The roster: party first.
    fighters: tuple[Fighter, ...] = ()
    stage: Stage = "open"
    round: int = 1
    # Whether a blow has been struck in this round.
    struck: bool = False
    # What each fighter adds to Ag for initiative: a d10, unless the GM has set it. And whose turn it is.
    initiative: Mapping[int, int] = field(default_factory=dict)
    turn: int | None = None
    # The id last given to a foe. None is given twice, so an old roll cannot reach a newcomer.
    last_foe: int = 0
    # Those whom an undone brawl had brought in. A brawl with new foes replaces them.
    provisional: tuple[int, ...] = ()
    # Those of an undone brawl that had taken this fight's place. They wait outside it, to be fought again.
    rematch: tuple[Fighter, ...] = ()
    # Those whom the GM has brought in, or stood up, since one side won.
    reinforcements: tuple[int, ...] = ()
    # By fighter, the fields that the GM has set since the dice last fell. They hold for the next fight too.
    arranged: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    # Whether the party has rested since the dice last fell.
    rested: bool = False
    # Who won, while the stage is ending or settled.
    winner: Side | None = None
    plan: Plan = field(default_factory=Plan)
    # The id of the last foe for whom the GM's button has called a Fear or Terror test.
    last_feared: int = 0
    # Whether ordinary foes act as soon as a turn is ended, without waiting for the GM.
    automatic: bool = False
    # The foes whom the GM has not revealed. They are outside the roster, so that no rule or card comes upon them.
    unseen: tuple[Fighter, ...] = ()
    # How many fights the channel has had before this one.
    number: int = 0
    # By character, the conditions that ended as the fight was decided. They come back if it goes on.
    lifted: Mapping[int, Conditions] = field(default_factory=dict)
    # By id at the table, the prisoners who have been freed while this was the channel's fight.
    releases: Mapping[int, Release] = field(default_factory=dict)
    # The foes whom the GM has taken off the roster after their fate was met. The journal still counts them.
    cleared: tuple[Fighter, ...] = ()
    # The loot that has been taken, by the id of the action that took it.
    looted: Mapping[int, tuple[Taken, ...]] = field(default_factory=dict)

    @property
    def by_id(self) -> dict[int, Fighter]:
        return {fighter.id: fighter for fighter in self.fighters}

    @property
    def character_ids(self) -> set[int]:
        """The ids of the characters in it, and of those who wait for a rematch."""
        return {fighter.id for fighter in (*self.fighters, *self.rematch) if fighter.is_character}

    @property
    def names(self) -> Index[Fighter]:
        """The fighters by name, for the GM: a foe who is shown under another name is found by either."""
        shown = [(fighter.name, fighter) for fighter in self.fighters]
        disguised = [(fighter.true_name, fighter) for fighter in self.fighters if fighter.true_name]
        return Index("fighter in this encounter", shown + disguised)

    @property
    def disguises(self) -> dict[str, str]:
        """By true name, the name that each living foe in disguise is shown under."""
        foes = (*self.fighters, *self.unseen)
        return {foe.true_name: foe.name for foe in foes if foe.true_name and foe.state is not State.DEAD}

    @property
    def acting(self) -> Fighter | None:
        """The fighter whose turn it is."""
        return next((fighter for fighter in self.fighters if fighter.id == self.turn), None)

    @property
    def brawlers(self) -> list[Fighter]:
        """Those who would roll in a brawl."""
        return [fighter for fighter in self.fighters if fighter.standing and not fighter.sitting_out]

    @property
    def combatants(self) -> list[Fighter]:
        """Those whose fight this is, standing or not: all but who sit it out on their feet, or wait to be rescued."""
        held = {id for foe in self.fighters if foe.past for id in foe.past.holds}
        combatants = []
        for fighter in self.fighters:
            looks_on = fighter.sitting_out and fighter.state is not State.OUT
            awaits_rescue = fighter.id in held and fighter.sheet.prisoner
            if not looks_on and not awaits_rescue:
                combatants.append(fighter)
        return combatants

    @property
    def contested(self) -> bool:
        """Whether each side has someone standing."""
        return len({fighter.side for fighter in self.fighters if fighter.standing}) == 2

    @property
    def reinforced(self) -> bool:
        """Whether someone stands here who came too late to fight. A character with nobody to face does not count."""
        standing = (f for f in self.fighters if f.id in self.reinforcements and f.standing)
        return any(self.contested or not fighter.is_character for fighter in standing)

    @property
    def finished(self) -> bool:
        """Whether a side has lost, and nothing waits for a decision."""
        if self.stage == "open":
            sides = {fighter.side for fighter in self.fighters}
            sides_standing = {fighter.side for fighter in self.fighters if fighter.standing}
            return sides != sides_standing
        return self.stage in ("lull", "settled")

    @property
    def victor(self) -> Side | None:
        """The side that has won, by a brawl's ending or by being the only one left standing."""
        if self.stage == "lull":
            return next((fighter.side for fighter in self.fighters if fighter.standing), None)
        if self.stage in ("ending", "settled"):
            return self.winner
        return None

    @property
    def decided(self) -> bool:
        """Whether the fighting is over, though the losers may still wait for their fate."""
        return self.finished or self.victor is not None

    @property
    def is_empty(self) -> bool:
        return not (self.fighters or self.unseen or self.rematch)

    @property
    def still_open(self) -> bool:
        """Whether it has fighters, and is not finished."""
        return bool(self.fighters) and not self.finished

    @property
    def order(self) -> list[tuple[Fighter, int]]:
        """Each fighter and their initiative, Ag + d10. A tie goes to the higher Ag, then by the roster."""
        scores = [(f, _agility(f) + self.initiative[f.id]) for f in self.fighters if f.id in self.initiative]
        return sorted(scores, key=lambda pair: (pair[1], _agility(pair[0])), reverse=True)

    @property
    def first_to_act(self) -> int | None:
        """The id of the standing fighter with the best initiative."""
        return next((fighter.id for fighter, _ in self.order if fighter.standing), None)

    def opponents(self, fighter: Fighter) -> list[Fighter]:
        """Those who stand on the other side."""
        return [other for other in self.fighters if other.side is not fighter.side and other.standing]

    def with_fighters(self, changed: Iterable[Fighter]) -> "Encounter":
        """Replace fighters by id, and add those who are new."""
        fighters = self.by_id
        for fighter in changed:
            if fighter.id not in fighters:
                fighter = fighter.entering()
            fighters[fighter.id] = fighter
        require_room(len(fighters))
        party_first = sorted(fighters.values(), key=lambda fighter: fighter.side is Side.FOES)
        return replace(self, fighters=tuple(party_first))

    def with_foes(self, foes: Iterable[tuple[Fighter, int]], taken: Iterable[str] = ()) -> "Encounter":
        """Add so many copies of each foe, named Goblin 1, Goblin 2, … past any name already `taken`."""
        wanted = list(foes)
        require_room(len(self.fighters) + sum(copies for _, copies in wanted))
        foes_to_add = [foe for foe, copies in wanted for _ in range(copies)]
        kinds = [fold(foe.name) for foe in foes_to_add]
        names = {fold(name) for name in (*taken, *(fighter.name for fighter in self.fighters))}
        # A lone “Goblin” counts as the first.
        numbers = {kind: count(2 if kind in names else 1) for kind in kinds}
        added = []
        for id, (foe, kind) in enumerate(zip(foes_to_add, kinds, strict=True), self.last_foe + 1):
            name = foe.name
            has_namesakes = kinds.count(kind) > 1 or kind in names or f"{kind}1" in names
            # One who is back from an earlier fight keeps the name that the table knows.
            if has_namesakes and not foe.past:
                name = next(f"{name} {n}" for n in numbers[kind] if f"{kind}{n}" not in names)
            names.add(fold(name))
            added.append(replace(foe, id=id, sheet=replace(foe.sheet, name=name)))
        return replace(self.with_fighters(added), last_foe=self.last_foe + len(added))

    def with_unseen(self, foes: Iterable[tuple[Fighter, int]]) -> "Encounter":
        """Add so many copies of each foe, unseen. They are numbered when revealed, as a gap would give them away."""
        added = [foe for foe, copies in foes for _ in range(copies)]
        require_room(len(self.fighters) + len(self.unseen) + len(added))
        unseen = (replace(foe, id=id) for id, foe in enumerate(added, self.last_foe + 1))
        return replace(self, unseen=(*self.unseen, *unseen), last_foe=self.last_foe + len(added))

    def with_reinforcements(self, ids: Iterable[int]) -> "Encounter":
        """Mark fighters as having come after the fight was decided, if it has been."""
        if self.stage in ("open", "fighting", "muster"):
            return self
        return replace(self, reinforcements=tuple(dict.fromkeys((*self.reinforcements, *ids))))

    def with_arranged(self, id: int, names: Iterable[str]) -> "Encounter":
        """Note which of a fighter's fields the GM has just set."""
        merged = tuple(dict.fromkeys((*self.arranged.get(id, ()), *names)))
        if not merged:
            return self
        return replace(self, arranged={**self.arranged, id: merged})

    def without(self, ids: Collection[int]) -> "Encounter":
        """Take fighters out, with their initiative and whatever the GM arranged for them."""
        plan = self.plan
        if self.turn in ids:
            # The turn steps back to someone who has had theirs.
            plan = Plan(acted=True)
        return replace(
            self,
            fighters=tuple(fighter for fighter in self.fighters if fighter.id not in ids),
            rematch=tuple(fighter for fighter in self.rematch if fighter.id not in ids),
            initiative={id: die for id, die in self.initiative.items() if id not in ids},
            arranged={id: names for id, names in self.arranged.items() if id not in ids},
            lifted={id: conditions for id, conditions in self.lifted.items() if id not in ids},
            turn=self._turn_without(ids),
            plan=plan,
            unseen=tuple(fighter for fighter in self.unseen if fighter.id not in ids),
        )

    def _turn_without(self, ids: Collection[int]) -> int | None:
        """Step back from a fighter who leaves, so that the next turn is still that of whoever followed them."""
        if self.turn not in ids:
            return self.turn
        earlier = None
        for fighter, _ in self.order:
            if fighter.id == self.turn:
                if Stat.AG not in fighter.sheet.profile:
                    # Without Agility their place in the order is unknown.
                    return None
                return earlier
            if fighter.id not in ids:
                earlier = fighter.id
        return None

    def next_round(self) -> "Encounter":
        """Begin the next round: everyone has their parry and dodge again, and the first in the order acts."""
        fighters = tuple(map(_with_defences_back, self.fighters))
        return replace(self, fighters=fighters, round=self.round + 1, struck=False, turn=self.first_to_act, plan=Plan())

    def with_initiative(self, rng: Rng) -> "Encounter":
        """Roll for each standing fighter who has not rolled yet."""
        to_roll = [fighter for fighter in self.fighters if fighter.standing and fighter.id not in self.initiative]
        if not to_roll:
            return self
        rolled = {fighter.id: rng.randint(1, 10) for fighter in to_roll}
        return replace(self, initiative={**self.initiative, **rolled})

    def with_score(self, fighter: Fighter, score: int) -> "Encounter":
        """Give a fighter this initiative, in the place of Ag + d10."""
        return replace(self, initiative={**self.initiative, fighter.id: score - _agility(fighter)})

    def with_nobody_sitting_out(self) -> "Encounter":
        """Bring back whoever sat a brawl out, for a fight in which everyone has a turn."""
        return self.with_fighters(replace(f, sitting_out=False) for f in self.fighters if f.sitting_out and f.standing)

    def next_turn(self) -> "Encounter":
        """Give the turn to the next standing fighter in the order. After the last, begin the next round."""
        order = [fighter for fighter, _ in self.order]
        done = next((n + 1 for n, fighter in enumerate(order) if fighter.id == self.turn), 0)
        following = next((fighter for fighter in order[done:] if fighter.standing), None)
        if following is None:
            return self.next_round()
        return replace(self, turn=following.id, plan=Plan())


def _with_defences_back(fighter: Fighter) -> Fighter:
    if not fighter.spent:
        return fighter
    return replace(fighter, spent=())


def _agility(fighter: Fighter) -> int:
    # An encounter stored by the first release has no Agility for a character who has been deleted since.
    return fighter.sheet.profile.get(Stat.AG, 0)


def require_room(fighters: int) -> None:
    """Refuse if an encounter cannot hold so many fighters."""
    if fighters > MAX_FIGHTERS:
        raise Refusal(f"An encounter holds {MAX_FIGHTERS} fighters, and that would make {fighters}.")
