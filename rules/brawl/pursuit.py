"""Running down those who flee a brawl: one opposed check for each runner."""

from dataclasses import replace

from rules.book.profile import Stat
from rules.book.skills import SKILLS, Skill
from rules.book.talents import TalentEffect, bonuses
from rules.brawl.ending import Chase, Ending
from rules.checks.fortune import best_reroll
from rules.checks.rating import rate
from rules.combat.attacks import value_of
from rules.combat.fighter import Fighter
from rules.dice import Dice, Rng, Test
from rules.errors import Refusal

CONCEALMENT = SKILLS["Concealment"]
PERCEPTION = SKILLS["Perception"]


def movement_of(fighter: Fighter) -> int:
    """A fighter's Movement in their armour."""
    lamed = sum(condition.on.get(Stat.M, 0) for condition in fighter.sheet.conditions)
    return max(0, fighter.sheet.current(Stat.M) + fighter.sheet.hindrance.movement + lamed)


def _best(winners: list[Fighter], what: Skill | Stat, dice: Dice) -> Fighter:
    """The winner who is best at a skill or characteristic."""
    return max(winners, key=lambda winner: value_of(rate(winner.sheet, what), dice))


def _chase(ending: Ending, runner: Fighter, dice: Dice, rng: Rng) -> Chase:
    """Roll one runner's check against the best pursuer: Movement, or Concealment against Perception if they hide."""
    flees_with: Skill | Stat = Stat.M
    pursues_with: Skill | Stat = Stat.M
    if runner.id in ending.hiding:
        flees_with = CONCEALMENT
        pursues_with = PERCEPTION
    pursuer = _best(ending.pursuers, pursues_with, dice)
    running = rate(runner.sheet, flees_with)
    if flees_with is Stat.M:
        for bonus in bonuses(runner.sheet.talents, TalentEffect.FLIGHT):
            running = running.plus(bonus.talent, bonus.amount)
    test = Test(running, against=rate(pursuer.sheet, pursues_with))
    if not test.rating.percent:
        # A characteristic of 0 cannot start a test.
        return Chase(pursuer.id, test, None)
    roll = dice.roll(test, rng)
    at_best = Chase(pursuer.id, test, best_reroll(test, roll, dice))
    return Chase(pursuer.id, test, roll, hopeless=at_best.caught)


def pursue(ending: Ending, dice: Dice, rng: Rng) -> Ending:
    """Chase the runners, slowest first. A winner who catches one stops there, and the next best chases the rest."""
    if not ending.runners:
        if ending.chases:
            raise Refusal("The pursuit has been rolled.")
        raise Refusal("Nobody is running.")
    if not ending.pursuers:
        raise Refusal("No winner is free to pursue.")
    for runner in sorted(ending.runners, key=movement_of):
        if ending.pursuers:
            chase = _chase(ending, runner, dice, rng)
            ending = replace(ending, chases={**ending.chases, runner.id: chase})
        else:
            ending = replace(ending, unchased=(*ending.unchased, runner.id))
    return ending


def run_again(ending: Ending, runner: Fighter, dice: Dice, rng: Rng) -> Ending:
    """Roll a caught character's check once more, for a point of their Fortune."""
    if runner.id not in (other.id for other in ending.may_run_again):
        raise Refusal("Fortune rerolls a failed roll, once, for a runner whose fate is still open.")
    failed = ending.chases[runner.id]
    again = replace(failed, roll=dice.roll(failed.test, rng, failed.roll), before_fortune=failed.roll)
    return replace(ending, chases={**ending.chases, runner.id: again})


def switch_hiding(ending: Ending, runner: Fighter) -> Ending:
    """Switch a runner from Movement to Concealment, or back, before the pursuit is rolled."""
    if runner.id in ending.hiding:
        return replace(ending, hiding=tuple(id for id in ending.hiding if id != runner.id))
    return replace(ending, hiding=(*ending.hiding, runner.id))
