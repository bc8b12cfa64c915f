"""The fight that a brawl stands in for, played out round by round on the real hit code.

It has initiative, A attacks, outnumbering, and one parry and one dodge a round. A side breaks when half of it is down.
There is no Fear, Fortune or Fate.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter, Side
from rules.combat.tactics import take_turn
from rules.dice import Rng
from rules.settings import Settings

# Two sides that cannot hurt each other would never stop.
MAX_ROUNDS = 200


@dataclass(frozen=True, slots=True)
class BookFight:
    """How one such fight ended."""

    # None if neither side broke.
    winner: Side | None
    rounds: int
    fighters: tuple[Fighter, ...]


def breaking_point(fighters: int) -> int:
    """How many of a side must be down for it to break."""
    return (fighters + 1) // 2


def fight(fighters: Sequence[Fighter], settings: Settings, rng: Rng) -> BookFight:
    encounter = Encounter(0).with_fighters(replace(fighter, target=None) for fighter in fighters).with_initiative(rng)
    order = [fighter.id for fighter, _ in encounter.order]
    sizes = Counter(fighter.side for fighter in fighters)
    down: dict[Side, set[int]] = {side: set() for side in Side}
    while encounter.round <= MAX_ROUNDS:
        for id in order:
            if id in down[Side.PARTY] or id in down[Side.FOES]:
                continue
            encounter, strikes = take_turn(encounter, id, settings, rng)
            for fallen in (strike.target for strike in strikes if not strike.target.standing):
                down[fallen.side].add(fallen.id)
                if len(down[fallen.side]) >= breaking_point(sizes[fallen.side]):
                    return BookFight(fallen.side.other, encounter.round, encounter.fighters)
        encounter = encounter.next_round()
    return BookFight(None, MAX_ROUNDS, encounter.fighters)
