"""Fear, Terror and Insanity: three tests of Will Power, and what failing each one costs."""

from dataclasses import replace
from enum import StrEnum
from fractions import Fraction

from rules.book import conditions
from rules.book.conditions import AFRAID, Condition
from rules.book.profile import Stat
from rules.book.talents import TalentEffect, on_test
from rules.character.sheet import Sheet
from rules.checks.rating import CannotTry, rate, rate_to_start, with_bonuses
from rules.dice import Rating, Rng, Roll, Test, table_dice
from rules.settings import Settings
from rules.text.names import fold

# The Insanity Points at which a disorder threatens. Gaining one takes as many away.
DISORDER_AT = 6
# The Insanity Points at which a disorder is certain.
CERTAIN_AT = 12


class Trial(StrEnum):
    """A test of nerve."""

    FEAR = "Fear"
    TERROR = "Terror"
    DISORDER = "Disorder"


_TRIALS = {fold(trial): trial for trial in Trial} | {"insanity": Trial.DISORDER}


def trial_named(text: str) -> Trial | None:
    """The trial that `fear`, `Terror test` or `insanity` names; None for any other text."""
    return _TRIALS.get(fold(text).removesuffix("test"))


def caused_by(sheet: Sheet) -> Trial | None:
    """The trial that the sight of someone calls for, if any."""
    if sheet.has(TalentEffect.TERRIFYING):
        return Trial.TERROR
    if sheet.has(TalentEffect.FRIGHTENING):
        return Trial.FEAR
    return None


def nerve_of(sheet: Sheet, trial: Trial) -> Rating:
    """A sheet's Will Power for a trial, with the talents that help in it."""
    rating = replace(rate(sheet, Stat.WP), name=trial.value)
    return with_bonuses(rating, on_test(sheet.talents, trial))


def nerve_to_start(sheet: Sheet, trial: Trial) -> Rating:
    """A sheet's rating for a trial, or a refusal for one who cannot or need not test."""
    if trial is not Trial.DISORDER and sheet.has(TalentEffect.FEARLESS):
        raise CannotTry(f"{sheet.name} is Fearless, and need not test.", "fearless", trial.value)
    # Called for its refusal of a Will Power of 0.
    rate_to_start(sheet, Stat.WP)
    return nerve_of(sheet, trial)


def roll_to_master_fear(sheet: Sheet, settings: Settings, rng: Rng) -> Roll:
    """Roll the new Fear test of someone who is Afraid."""
    return table_dice(settings).roll(Test(nerve_of(sheet, Trial.FEAR)), rng)


def chance_to_master_fear(sheet: Sheet, settings: Settings) -> Fraction:
    """The chance that `roll_to_master_fear` succeeds."""
    return table_dice(settings).chance(Test(nerve_of(sheet, Trial.FEAR)))


def after_fear(sheet: Sheet, passed: bool, after: int | None = None) -> Sheet:
    """The sheet after a Fear test: Afraid if it failed, and else not.

    `after` is the encounter that is over already, if there is one.
    """
    if passed:
        return replace(sheet, conditions=conditions.without(sheet.conditions, AFRAID))
    if conditions.has(sheet.conditions, AFRAID):
        return sheet
    return replace(sheet, conditions=(*sheet.conditions, Condition(AFRAID, after=after)))


def is_disorder(condition: Condition) -> bool:
    return condition.name.startswith(f"{Trial.DISORDER} ")


def disorder_due(sheet: Sheet) -> bool:
    """Whether a living character has enough Insanity Points for a disorder test, and more than at the last."""
    threatens = sheet.insanity >= DISORDER_AT + sheet.bonus(TalentEffect.INSANITY_BORNE)
    return threatens and sheet.insanity > sheet.insanity_tested and not sheet.dead


def disorder_certain(sheet: Sheet) -> bool:
    """Whether a character has so many Insanity Points that no test can keep a disorder off."""
    return sheet.insanity >= CERTAIN_AT + sheet.bonus(TalentEffect.INSANITY_BORNE)


def after_disorder_test(sheet: Sheet, disorder: int | None) -> Sheet:
    """The sheet after a disorder test. `disorder` is the d100 for the book's table, or None for one who held on."""
    if disorder is not None:
        gained = conditions.plus(sheet.conditions, Condition(f"{Trial.DISORDER} {disorder}"))
        sheet = replace(sheet.with_insanity(-DISORDER_AT), conditions=gained)
    return replace(sheet, insanity_tested=sheet.insanity)
