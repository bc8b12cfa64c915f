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

# The Insanity Points at which a disorder threatens, which are also those that it takes away; and at which it is sure.
DISORDER_AT, CERTAIN_AT = 6, 12


class Trial(StrEnum):
    """A test of nerve."""

    FEAR = "Fear"
    TERROR = "Terror"
    DISORDER = "Disorder"


_TRIALS = {fold(trial): trial for trial in Trial} | {"insanity": Trial.DISORDER}


def trial_named(text: str) -> Trial | None:
    return _TRIALS.get(fold(text).removesuffix("test"))


def caused_by(sheet: Sheet) -> Trial | None:
    """What the sight of someone calls for."""
    if sheet.has(TalentEffect.TERRIFYING):
        return Trial.TERROR
    return Trial.FEAR if sheet.has(TalentEffect.FRIGHTENING) else None


def nerve_of(sheet: Sheet, trial: Trial) -> Rating:
    return with_bonuses(replace(rate(sheet, Stat.WP), name=trial.value), on_test(sheet.talents, trial))


def nerve_to_start(sheet: Sheet, trial: Trial) -> Rating:
    """As `nerve_of`, or a refusal for one who cannot or need not test."""
    if trial is not Trial.DISORDER and sheet.has(TalentEffect.FEARLESS):
        raise CannotTry(f"{sheet.name} is Fearless, and need not test.", "fearless", trial.value)
    rate_to_start(sheet, Stat.WP)
    return nerve_of(sheet, trial)


def roll_to_master_fear(sheet: Sheet, settings: Settings, rng: Rng) -> Roll:
    """Roll the new Fear test of someone who is Afraid."""
    return table_dice(settings).roll(Test(nerve_of(sheet, Trial.FEAR)), rng)


def chance_to_master_fear(sheet: Sheet, settings: Settings) -> Fraction:
    """The chance that `roll_to_master_fear` succeeds."""
    return table_dice(settings).chance(Test(nerve_of(sheet, Trial.FEAR)))


def after_fear(sheet: Sheet, passed: bool, after: int | None = None) -> Sheet:
    """`after` is the encounter that is over already, if there is one."""
    if passed:
        return replace(sheet, conditions=conditions.without(sheet.conditions, AFRAID))
    if conditions.has(sheet.conditions, AFRAID):
        return sheet
    return replace(sheet, conditions=(*sheet.conditions, Condition(AFRAID, after=after)))


def is_disorder(condition: Condition) -> bool:
    return condition.name.startswith(f"{Trial.DISORDER} ")


def disorder_due(sheet: Sheet) -> bool:
    threatens = sheet.insanity >= DISORDER_AT + sheet.bonus(TalentEffect.INSANITY_BORNE)
    return threatens and sheet.insanity > sheet.insanity_tested and not sheet.dead


def disorder_certain(sheet: Sheet) -> bool:
    return sheet.insanity >= CERTAIN_AT + sheet.bonus(TalentEffect.INSANITY_BORNE)


def after_disorder_test(sheet: Sheet, disorder: int | None) -> Sheet:
    """`disorder` is the d100 for the book's table, or None for one who held on."""
    if disorder is not None:
        gained = conditions.plus(sheet.conditions, Condition(f"{Trial.DISORDER} {disorder}"))
        sheet = replace(sheet.with_insanity(-DISORDER_AT), conditions=gained)
    return replace(sheet, insanity_tested=sheet.insanity)
