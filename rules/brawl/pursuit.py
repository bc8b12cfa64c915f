"""Running down those who flee a brawl: one opposed check for each runner."""

from dataclasses import replace

from rules.book.profile import Stat
from rules.book.skills import SKILLS, Skill
from rules.brawl.ending import Chase, Ending
from rules.checks.fortune import best_reroll
from rules.checks.rating import rate
from rules.combat.fighter import Fighter
from rules.dice import Dice, Rating, Rng, Test
from rules.errors import Refusal

CONCEALMENT, PERCEPTION = SKILLS["Concealment"], SKILLS["Perception"]


def _best(winners: list[Fighter], what: Skill | Stat, dice: Dice) -> tuple[Fighter, Rating]:
    def worth(rating: Rating) -> int:
        terms, _ = dice.terms(Test(rating))
        return sum(term.value for term in terms)

    return max(((winner, rate(winner.sheet, what)) for winner in winners), key=lambda pair: worth(pair[1]))


def _chase(ending: Ending, runner: Fighter, dice: Dice, rng: Rng) -> Chase:
    hides = runner.id in ending.hiding
    pursuer, theirs = _best(ending.pursuers, PERCEPTION if hides else Stat.M, dice)
    test = Test(rate(runner.sheet, CONCEALMENT if hides else Stat.M), against=theirs)
    if not test.rating.percent:
        # A characteristic of 0 cannot start a test.
        return Chase(pursuer.id, test, None)
    roll = dice.roll(test, rng)
    at_best = Chase(pursuer.id, test, best_reroll(test, roll, dice))
    return Chase(pursuer.id, test, roll, hopeless=at_best.caught)


def pursue(ending: Ending, dice: Dice, rng: Rng) -> Ending:
    """Chase the runners, slowest first. A winner who catches one stops there, and the next best chases the rest."""
    if not ending.runners:
        raise Refusal("The pursuit has been rolled." if ending.chases else "Nobody is running.")
    if not ending.pursuers:
        raise Refusal("No winner is free to pursue.")
    for runner in sorted(ending.runners, key=lambda runner: runner.sheet.profile[Stat.M]):
        if ending.pursuers:
            ending = replace(ending, chases={**ending.chases, runner.id: _chase(ending, runner, dice, rng)})
        else:
            ending = replace(ending, unchased=(*ending.unchased, runner.id))
    return ending


def run_again(ending: Ending, runner: Fighter, dice: Dice, rng: Rng) -> Ending:
    """A caught character's check once more, for a point of their Fortune."""
    if runner.id not in (other.id for other in ending.may_run_again):
        raise Refusal("Fortune rerolls a failed roll, once, for a runner whose fate is still open.")
    failed = ending.chases[runner.id]
    again = replace(failed, roll=dice.roll(failed.test, rng, failed.roll), before_fortune=failed.roll)
    return replace(ending, chases={**ending.chases, runner.id: again})


def switch_hiding(ending: Ending, runner: Fighter) -> Ending:
    """A runner's choice of Concealment over Movement, or back, until the pursuit is rolled."""
    if runner.id in ending.hiding:
        return replace(ending, hiding=tuple(id for id in ending.hiding if id != runner.id))
    return replace(ending, hiding=(*ending.hiding, runner.id))
