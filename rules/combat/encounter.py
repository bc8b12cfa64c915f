"""A channel's fight: who is in it, which round it is and whose turn."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Literal

from rules.combat.fighter import Fighter, Side
from rules.dice import Rng
from rules.errors import Refusal
from rules.names import Index, fold
from rules.profile import Stat

MAX_FIGHTERS = 100

# open: being set up, or fought blow by blow. muster: a brawl waits for its rolls.
# ending: a brawl is fought, and a tie or a loser waits for a decision. settled: nothing does.
Stage = Literal["open", "muster", "ending", "settled"]


@dataclass(frozen=True, slots=True)
class Encounter:
    id: int
    # The roster: party first.
    fighters: tuple[Fighter, ...] = ()
    stage: Stage = "open"
    round: int = 1
    # Whether a blow has been struck in this round.
    struck: bool = False
    # The d10 that each fighter rolled for initiative, and whose turn it is.
    initiative: Mapping[int, int] = field(default_factory=dict)
    turn: int | None = None
    # The id last given to a foe. None is given twice, so an old roll cannot reach a newcomer.
    last_foe: int = 0
    # Those whom an undone brawl had brought in. A brawl with new foes replaces them.
    provisional: tuple[int, ...] = ()

    @property
    def by_id(self) -> dict[int, Fighter]:
        return {fighter.id: fighter for fighter in self.fighters}

    @property
    def names(self) -> Index[Fighter]:
        return Index("fighter in this encounter", [(fighter.name, fighter) for fighter in self.fighters])

    @property
    def brawlers(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters if fighter.standing and not fighter.sitting_out]

    @property
    def finished(self) -> bool:
        """Whether newcomers belong to the next fight rather than to this one."""
        beaten = {f.side for f in self.fighters} - {f.side for f in self.fighters if f.standing}
        return self.stage == "settled" or (self.stage == "open" and bool(beaten))

    @property
    def still_open(self) -> bool:
        return bool(self.fighters) and not self.finished

    @property
    def order(self) -> list[tuple[Fighter, int]]:
        """By Ag + d10; on a tie the higher Ag, then the roster."""
        scores = [
            (f, f.sheet.profile[Stat.AG] + self.initiative[f.id]) for f in self.fighters if f.id in self.initiative
        ]
        return sorted(scores, key=lambda pair: (-pair[1], -pair[0].sheet.profile[Stat.AG]))

    @property
    def first_to_act(self) -> int | None:
        return next((fighter.id for fighter, _ in self.order if fighter.standing), None)

    def opponents(self, fighter: Fighter) -> list[Fighter]:
        return [other for other in self.fighters if other.side is not fighter.side and other.standing]

    def with_fighters(self, changed: Iterable[Fighter]) -> "Encounter":
        """Replace fighters by id, and add those who are new."""
        fighters = self.by_id | {fighter.id: fighter for fighter in changed}
        require_room(len(fighters))
        return replace(self, fighters=tuple(sorted(fighters.values(), key=lambda f: f.side is Side.FOES)))

    def with_foes(self, foes: Iterable[tuple[Fighter, int]], taken: Iterable[str] = ()) -> "Encounter":
        """Add so many copies of each foe, named Goblin 1, Goblin 2, … past any name already `taken`."""
        wanted = list(foes)
        require_room(len(self.fighters) + sum(copies for _, copies in wanted))
        foes_to_add = [foe for foe, copies in wanted for _ in range(copies)]
        kinds = [fold(foe.name) for foe in foes_to_add]
        names = {fold(name) for name in (*taken, *(fighter.name for fighter in self.fighters))}
        numbers = {kind: count(2 if kind in names else 1) for kind in kinds}
        added = []
        for number, (foe, kind) in enumerate(zip(foes_to_add, kinds, strict=True), self.last_foe + 1):
            name = foe.name
            if kinds.count(kind) > 1 or kind in names or f"{kind}1" in names:
                name = next(f"{name} {n}" for n in numbers[kind] if f"{kind}{n}" not in names)
            names.add(fold(name))
            added.append(replace(foe, id=number, sheet=replace(foe.sheet, name=name)))
        return replace(self.with_fighters(added), last_foe=self.last_foe + len(added))

    def without(self, ids: Collection[int]) -> "Encounter":
        turn = self.turn
        if turn in ids:
            # Step back, so that the next turn is still that of whoever followed them.
            order = [fighter.id for fighter, _ in self.order if fighter.id not in ids or fighter.id == turn]
            turn = order[order.index(turn) - 1] if turn in order[1:] else None
        return replace(
            self,
            fighters=tuple(fighter for fighter in self.fighters if fighter.id not in ids),
            initiative={fighter: die for fighter, die in self.initiative.items() if fighter not in ids},
            turn=turn,
        )

    def next_round(self) -> "Encounter":
        fighters = tuple(replace(fighter, spent=()) if fighter.spent else fighter for fighter in self.fighters)
        return replace(self, fighters=fighters, round=self.round + 1, struck=False, turn=self.first_to_act)

    def with_initiative(self, rng: Rng) -> "Encounter":
        """Roll for each standing fighter who has not rolled yet."""
        new = {f.id: rng.randint(1, 10) for f in self.fighters if f.standing and f.id not in self.initiative}
        return replace(self, initiative={**self.initiative, **new})

    def next_turn(self) -> "Encounter":
        order = [fighter for fighter, _ in self.order]
        done = next((n + 1 for n, fighter in enumerate(order) if fighter.id == self.turn), 0)
        following = next((fighter for fighter in order[done:] if fighter.standing), None)
        return replace(self, turn=following.id) if following else self.next_round()


def require_room(fighters: int) -> None:
    if fighters > MAX_FIGHTERS:
        raise Refusal(f"An encounter holds {MAX_FIGHTERS} fighters, and that would make {fighters}.")
