"""What becomes of the losers. An Ending is only the decisions: every fighter's state follows from it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from rules.book.skills import COMMAND, SKILLS
from rules.book.talents import TalentEffect
from rules.checks.rating import rate
from rules.combat.fighter import Fighter, Side, State, Trait
from rules.combat.hands import usable
from rules.dice import Dice, Rng, Roll, Test
from rules.errors import Refusal


@dataclass(frozen=True, slots=True)
class Hold:
    """The Command test of the losers' leader."""

    leader: int
    # None where the test fails without a roll: before something Terrifying, or with Fel 0.
    roll: Roll | None
    terrified_by: int | None = None
    before_fortune: Roll | None = None
    # Whether not even the best dice would pass it.
    hopeless: bool = False

    @property
    def success(self) -> bool:
        return self.roll is not None and self.roll.success


@dataclass(frozen=True, slots=True)
class Chase:
    """One runner's check against the best of those who pursue."""

    pursuer: int
    test: Test
    # None for a runner who cannot even try.
    roll: Roll | None
    before_fortune: Roll | None = None
    # Whether not even the best dice would get them away.
    hopeless: bool = False

    @property
    def may_reroll(self) -> bool:
        """Whether Fortune could be spent on it: it was rolled, only once, and could succeed."""
        return self.roll is not None and not self.before_fortune and not self.hopeless

    @property
    def caught(self) -> bool:
        """Whether the runner is caught. In a stalemate they keep their lead."""
        if self.roll is None:
            return True
        return not self.roll.success and not self.roll.stalemate


@dataclass(frozen=True, slots=True)
class Ending:
    """Who won a brawl, and all that has been decided since."""

    # As the fighting left them.
    fighters: tuple[Fighter, ...]
    winner: Side | None
    ruling: Literal["", "named", "break_off", "fights_on"] = ""
    hold: Hold | None = None
    nobody_flees: bool = False
    precautions: bool = False
    # What the winners or the GM chose for single losers: fled, captured or dead.
    fates: Mapping[int, State] = field(default_factory=dict)
    # Those whom Fate has put beyond the winners' reach.
    spared: tuple[int, ...] = ()
    # Those who have been taken out of the encounter since, and so have no more part in it.
    gone: tuple[int, ...] = ()
    # The characters who will hide rather than run if pursued, and by runner the checks once they are.
    hiding: tuple[int, ...] = ()
    chases: Mapping[int, Chase] = field(default_factory=dict)
    # The runners who got away because every pursuer had caught someone else.
    unchased: tuple[int, ...] = ()
    # Whether the losers gave themselves up, or ran without being beaten.
    surrendered: bool = False
    chose_to_run: bool = False
    # The losers who have been stood up since, by hand or by an Undo. They stay where they are.
    stood_up: tuple[int, ...] = ()

    @property
    def fists(self) -> bool:
        """Whether it ends a fist fight, in which nobody dies."""
        return any(fighter.fists for fighter in self.fighters)

    @property
    def winners(self) -> list[Fighter]:
        """Those of the winning side who still stand."""
        return [fighter for fighter in self._standing if fighter.side is self.winner]

    @property
    def pursuers(self) -> list[Fighter]:
        """The winners who can run, and have caught nobody yet."""
        busy = {chase.pursuer for chase in self.chases.values() if chase.caught}
        return [winner for winner in self.winners if winner.can_pursue and winner.id not in busy]

    @property
    def sides_standing(self) -> set[Side]:
        """The sides with someone who could fight on, if only by coming back."""
        return {fighter.side for fighter in self._standing}

    @property
    def _standing(self) -> list[Fighter]:
        """Those whom the fighting left standing, and who have met no fate since."""
        return [f for f in self.fighters if f.standing and f.id not in self.fates and f.id not in self.gone]

    @property
    def losers(self) -> list[Fighter]:
        """Those of the losing side who were alive and present after the fighting."""
        return [fighter for fighter in self.fighters if self._lost(fighter)]

    @property
    def within_the_winners_power(self) -> list[Fighter]:
        """The losers whose fate a ruling can still change: all but those who have been freed since."""
        return [loser for loser in self.losers if self.fates.get(loser.id) is not State.FREED]

    @property
    def staying(self) -> list[Fighter]:
        """The losers who neither ran nor have met a fate yet."""
        undecided = [loser for loser in self.losers if loser.id not in self.fates and loser.id not in self.spared]
        return [loser for loser in undecided if not self._flees(loser)]

    @property
    def settled(self) -> bool:
        """Whether nothing is left to decide."""
        if self.winner is None:
            return self.ruling == "break_off" or len(self.sides_standing) < 2
        return not any(self.may_capture(loser) or self.may_kill(loser) for loser in self.staying)

    @property
    def runners(self) -> list[Fighter]:
        """The losers who flee of their own accord, and have not been pursued."""
        return [loser for loser in self.fleeing if loser.id not in self.chases and loser.id not in self.unchased]

    @property
    def fleeing(self) -> list[Fighter]:
        """The losers who flee of their own accord, and have not been caught."""
        return [loser for loser in self.losers if self._flees(loser) and loser.id not in self.fates]

    @property
    def may_hold(self) -> bool:
        """Whether the losers' leader can still test Command."""
        return self.hold is None and not self.chases and not self.chose_to_run and bool(self.runners)

    @property
    def may_pursue(self) -> bool:
        """Whether someone is running, and a winner is free to chase them."""
        return bool(self.runners and self.pursuers)

    @property
    def may_run_again(self) -> list[Fighter]:
        """The caught characters who can still spend Fortune on their check."""
        if self.nobody_flees:
            return []
        caught = [(f, self.chases[f.id]) for f in self.staying if f.standing and f.id in self.chases]
        return [f for f, chase in caught if f.is_character and f.sheet.fortune and chase.may_reroll]

    @property
    def may_reroll_hold(self) -> bool:
        """Whether the leader can spend Fortune on a failed Command test."""
        hold = self.hold
        if self.chases or hold is None or hold.roll is None:
            return False
        if hold.success or hold.before_fortune or hold.hopeless:
            return False
        return any(f.id == hold.leader and f.is_character and f.sheet.fortune for f in self._standing)

    @property
    def outcome(self) -> list[Fighter]:
        """Everyone, as the ending leaves them."""
        return [fighter.in_state(self.state_of(fighter)) for fighter in self.fighters]

    def state_of(self, fighter: Fighter) -> State:
        """The state that the ending leaves a fighter in."""
        if self.dies_when_taken(fighter):
            return State.DEAD
        if fighter.id in self.fates:
            return self.fates[fighter.id]
        if self._lost(fighter) and self._flees(fighter):
            return State.FLED
        return fighter.state

    def dies_when_taken(self, loser: Fighter) -> bool:
        """Whether a loser has been captured and dies of it, by `capture_kills`."""
        taken = self.fates.get(loser.id) is State.CAPTURED
        if not taken or Trait.CAPTURE_KILLS not in loser.traits:
            return False
        return not self.precautions and not self.fists

    def may_capture(self, loser: Fighter) -> bool:
        return Trait.IMMUNE_TO_CAPTURE not in loser.traits

    def may_kill(self, loser: Fighter) -> bool:
        """Whether the winners can kill a loser: never after a fist fight, and the Ethereal only with magic."""
        if self.fists:
            return False
        if not loser.sheet.has(TalentEffect.HARMED_ONLY_BY_MAGIC):
            return True
        weapons = (weapon for winner in self.winners for weapon in usable(winner.sheet))
        return any(weapon.magical and weapon.damage is not None for weapon in weapons)

    def with_fates(self, losers: Sequence[Fighter], fate: State) -> "Ending":
        """Record that these losers have fled, been captured or been killed."""
        return replace(self, fates={**self.fates, **{loser.id: fate for loser in losers}})

    def overruled(self, winner: Side | None, ruling: Literal["named", "break_off", "fights_on"]) -> "Ending":
        """Replace the verdict with the GM's word. Those who only ran come back, and each chosen fate stands."""
        unpursued = replace(self, hold=None, hiding=(), chases={}, unchased=(), stood_up=())
        return replace(unpursued, winner=winner, ruling=ruling, surrendered=False, chose_to_run=False)

    def among(self, present: Collection[int]) -> "Ending":
        """The ending for those who are still in the encounter."""
        return replace(self, gone=tuple(fighter.id for fighter in self.fighters if fighter.id not in present))

    def in_step_with(self, live: Mapping[int, Fighter]) -> "Ending":
        """Take in what has happened outside the brawl since: traits, a leader, a state set by hand, Fate, Fortune."""
        fighters = []
        fates = dict(self.fates)
        spared = list(self.spared)
        stood_up = list(self.stood_up)
        for fighter in self.fighters:
            now = live.get(fighter.id)
            if now is None:
                fighters.append(fighter)
                continue
            expected = self.state_of(fighter)
            fighter = _with_traits_and_fortune_of(now, fighter)
            if now.state is not expected:
                if expected is State.DEAD and now.sheet.fate < fighter.sheet.fate:
                    spared.append(fighter.id)
                if self._lost(fighter) and (now.has_left or now.state is State.CAPTURED):
                    fates[fighter.id] = now.state
                else:
                    fates.pop(fighter.id, None)
                    fighter = fighter.in_state(now.state)
                    if now.standing:
                        stood_up.append(fighter.id)
            fighters.append(fighter)
        return replace(self, fighters=tuple(fighters), fates=fates, spared=tuple(spared), stood_up=tuple(stood_up))

    def _lost(self, fighter: Fighter) -> bool:
        """Whether a fighter is on the losing side, and is there for the winners to deal with."""
        present = fighter.state in (State.STANDING, State.OUT) and fighter.id not in self.gone
        return present and self.winner is fighter.side.other

    def _flees(self, loser: Fighter) -> bool:
        """Whether a loser runs: they stand, and nothing holds, catches or stops them."""
        held = self.nobody_flees or self.surrendered or (self.hold is not None and self.hold.success)
        caught = loser.id in self.chases and self.chases[loser.id].caught
        stuck = Trait.CANNOT_FLEE in loser.traits or not loser.can_run or loser.id in self.stood_up
        return loser.standing and not (held or caught or stuck)


def _with_traits_and_fortune_of(now: Fighter, fighter: Fighter) -> Fighter:
    """An ending's fighter with the traits, the leadership and the Fortune that they have in the encounter."""
    if now.traits != fighter.traits or now.leader != fighter.leader:
        fighter = replace(fighter, traits=now.traits, leader=now.leader)
    if now.sheet.fortune != fighter.sheet.fortune:
        fighter = replace(fighter, sheet=replace(fighter.sheet, fortune=now.sheet.fortune))
    return fighter


def command_test(fighter: Fighter) -> Test:
    return Test(rate(fighter.sheet, SKILLS[COMMAND]))


def _leader(ending: Ending, dice: Dice) -> Fighter:
    """The loser who tests Command: the one whom the GM named, else the likeliest to pass."""
    standing = [loser for loser in ending.losers if loser.standing and loser.id not in ending.fates]
    named = [loser for loser in standing if loser.leader]
    with_a_voice = [loser for loser in standing if command_test(loser).rating.percent]
    candidates = named or with_a_voice or standing
    return max(candidates, key=lambda loser: dice.chance(command_test(loser)))


def hold(ending: Ending, dice: Dice, rng: Rng) -> Ending:
    """Roll the Command test by which the losers' leader keeps them from running."""
    if ending.hold:
        raise Refusal("The Command test has been made.")
    if not ending.may_hold:
        raise Refusal("Nobody is running, so nobody need hold.")
    leader = _leader(ending, dice)
    terror = next((winner.id for winner in ending.winners if winner.sheet.has(TalentEffect.TERRIFYING)), None)
    test = command_test(leader)
    if terror is not None or not test.rating.percent:
        return replace(ending, hold=Hold(leader.id, None, terror))
    return replace(ending, hold=Hold(leader.id, dice.roll(test, rng), hopeless=not dice.chance(test)))


def hold_again(ending: Ending, dice: Dice, rng: Rng) -> Ending:
    """Roll the Command test once more, for a point of the leader's Fortune."""
    failed = ending.hold
    if failed is None or not ending.may_reroll_hold:
        raise Refusal("Fortune rerolls a failed roll, once, for a leader who still stands and could pass.")
    leader = next(fighter for fighter in ending.fighters if fighter.id == failed.leader)
    roll = dice.roll(command_test(leader), rng)
    return replace(ending, hold=Hold(leader.id, roll, before_fortune=failed.roll))
