"""The fight that a brawl stands in for, played out round by round on the real hit code.

It has initiative, A attacks, outnumbering, reloading, conditions, and one parry and one dodge a round. A side breaks
when half of its worth is down. Nobody spends Fortune or Fate.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rules.combat.actions import CombatAction, Plan
from rules.combat.attacks import Attack
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter, Side, helpless_sides
from rules.combat.impacts import Hit
from rules.dice import Casting, Rng, Roll
from rules.settings import Settings
from rules.strength.hindrances import at_their_best, surprised_if_unaware
from rules.strength.threat import one_round
from rules.strength.threats import Threats
from rules.strength.worth import as_they_came, is_half_down, worths
from rules.turns.initiative import pass_turn
from rules.turns.strike import Strike
from rules.turns.tactics import TurnTaken, take_turn

# A fight stops at either of these. The second bounds the work, and what is stored for Details.
MAX_ROUNDS = 200
MAX_ENTRIES = 6000

# broke: half of a side is down. deadlock: nobody who stands can harm anybody. endless: it met one of the limits.
Stop = Literal["broke", "helpless", "deadlock", "endless"]


@dataclass(frozen=True, slots=True)
class Swing:
    """One attack or casting of the book's fight: a Strike without the sheets, as there can be thousands."""

    target: int
    roll: Roll
    hits: tuple[Hit, ...] = ()
    mishap: str = ""
    casting: Casting | None = None
    manoeuvre: CombatAction | None = None


@dataclass(frozen=True, slots=True)
class BookTurn:
    """What one fighter did with a turn of the book's fight."""

    round: int
    fighter: int
    weapon: str = ""
    swings: tuple[Swing, ...] = ()
    fear_test: Roll | None = None
    stood_up: bool = False
    reloaded: bool = False
    # The condition that cost them the turn.
    lost_to: str = ""


class BookFight:
    """The book's fight in progress, which `play_turn` takes forward until it has a `stop`.

    It goes on from wherever the encounter stands, and those who have fallen already count towards the break.
    """

    def __init__(self, encounter: Encounter, settings: Settings, rng: Rng) -> None:
        self._settings = settings
        self._rng = rng
        encounter = encounter.with_fighters(map(surprised_if_unaware, encounter.fighters)).with_initiative(rng)
        if encounter.turn is None:
            encounter = replace(encounter, turn=encounter.first_to_act, plan=Plan())
        self.encounter = encounter
        self.turns: list[BookTurn] = []
        self.winner: Side | None = None
        self.stop: Stop | None = None
        self._first_round = encounter.round
        self._entries = 0
        # The last round in which someone was hurt, or was found able to be.
        self._last_harm = encounter.round - 2
        self._worth = {side: self._worth_to_break(side) for side in Side}
        self._judge()

    @property
    def rounds(self) -> int:
        """How many rounds have been begun."""
        if not self.turns:
            return 0
        return self.turns[-1].round - self._first_round + 1

    def _worth_to_break(self, side: Side) -> dict[int, float]:
        """By id, the worth of those who count towards a side's break.

        A side that fights on with half of it down breaks when half of the rest is.
        """
        fighters = [as_they_came(fighter) for fighter in self.encounter.fighters]
        worth = worths(fighters, side, Threats(self._settings))
        if is_half_down(worth, self._down()):
            standing = [fighter for fighter in fighters if fighter.standing]
            return worths(standing, side, Threats(self._settings))
        return worth

    def _down(self) -> list[int]:
        return [fighter.id for fighter in self.encounter.fighters if not fighter.standing]

    def play_turn(self) -> None:
        """Play whoever's turn it is, and pass the turn on unless that has decided the fight."""
        fighter = self.encounter.acting
        if fighter and fighter.standing and not self.encounter.plan.acted:
            self._act(fighter)
        if self.stop is None:
            self._pass_turn()

    def _act(self, fighter: Fighter) -> None:
        """Play and log one fighter's turn. If it fells someone, see whether that decides the fight."""
        self.encounter, taken = take_turn(self.encounter, fighter.id, self._settings, self._rng)
        self.turns.append(_logged(self.encounter.round, fighter.id, taken))
        self._entries += max(1, len(taken.strikes))
        if any(hit.wounds for strike in taken.strikes for hit in strike.hits):
            self._last_harm = self.encounter.round
        if not all(strike.target.standing for strike in taken.strikes):
            self._judge()

    def _pass_turn(self) -> None:
        """Pass the turn on, or stop at the end of a round if the fight is too long or cannot be won."""
        after = pass_turn(self.encounter, self._rng)
        is_new_round = after.round != self.encounter.round
        if is_new_round and (self.rounds >= MAX_ROUNDS or self._entries >= MAX_ENTRIES):
            self.stop = "endless"
        elif is_new_round and self._is_deadlocked():
            self.stop = "deadlock"
        else:
            self.encounter = after

    def _judge(self) -> None:
        """Stop if a side has broken, or has nobody left standing but the Helpless."""
        down = self._down()
        for side in Side:
            if is_half_down(self._worth[side], down):
                self.winner = side.other
                self.stop = "broke"
                return
        helpless = helpless_sides(self.encounter.fighters)
        if len(helpless) == 1:
            self.winner = helpless[0].other
            self.stop = "helpless"

    def _is_deadlocked(self) -> bool:
        """Whether nobody can ever be harmed again. It is worked out only after two rounds without a Wound."""
        if self.encounter.round - self._last_harm < 2:
            return False
        self._last_harm = self.encounter.round
        standing = [at_their_best(fighter) for fighter in self.encounter.fighters if fighter.standing]
        return not _anyone_can_harm(standing, Threats(self._settings))


def _anyone_can_harm(fighters: Sequence[Fighter], threats: Threats) -> bool:
    """Whether those who can act could in time fell an opponent, if only by outnumbering them."""
    armed = {side: threats.arm(fighters, side) for side in Side}
    for side in Side:
        able = [attacker for attacker in armed[side] if not attacker.fighter.disabled_by]
        for target in armed[side.other]:
            all_at_once = [(1.0, threats.between(attacker, target)) for attacker in able]
            if one_round(all_at_once, first=False).progress:
                return True
    return False


def _logged(round: int, fighter: int, taken: TurnTaken) -> BookTurn:
    weapon = taken.weapon.name if taken.weapon else ""
    swings = tuple(map(_swing, taken.strikes))
    return BookTurn(round, fighter, weapon, swings, taken.fear_test, taken.stood_up, taken.reloaded, taken.lost_to)


def _swing(strike: Strike) -> Swing:
    act = strike.act
    if isinstance(act, Attack):
        return Swing(strike.target.id, act.roll, strike.hits, act.mishap, manoeuvre=act.intent.manoeuvre)
    return Swing(strike.target.id, act.roll, strike.hits, casting=act.casting)


def fight(fighters: Sequence[Fighter], settings: Settings, rng: Rng) -> BookFight:
    """Play a whole fight between these fighters, from its first round."""
    played = BookFight(Encounter(0).with_fighters(fighters), settings, rng)
    while played.stop is None:
        played.play_turn()
    return played
