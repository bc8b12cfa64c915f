"""How good a sheet is at a skill or characteristic, with its talents, conditions and armour."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from rules.book import conditions
from rules.book.profile import FULL_NAMES, MAIN, Stat
from rules.book.skills import DODGE_BLOW, Skill
from rules.book.talents import Bonus, on_test
from rules.character.sheet import Sheet
from rules.dice import Dice, Rating, Rng, Roll, Test
from rules.errors import Refusal, listed
from rules.text.names import split_brackets


class CannotTry(Refusal):
    """A sheet cannot start a test. `lacks` is the advanced skill, the characteristic that is 0, or the condition."""

    def __init__(self, message: str, why: Literal["untrained", "zero", "fearless", "disabled"], lacks: str) -> None:
        super().__init__(message)
        self.why = why
        self.lacks = lacks


def specialities_of(sheet: Sheet, skill: Skill) -> list[str]:
    """Each speciality of a skill that a sheet has, by its whole name."""
    start = f"{split_brackets(skill.name)[0]} ("
    return [name for name in sheet.trained if name.startswith(start)]


def rate(sheet: Sheet, what: Skill | Stat) -> Rating:
    """How good a sheet is at a skill or characteristic, with conditions, armour and each talent that always helps."""
    rating = _without_talents(sheet, what)
    stat = what if isinstance(what, Stat) else what.stat
    if sheet.conditions:
        steps = (*conditions.terms(sheet.conditions, stat, rating.name), *conditions.on_profile(sheet.conditions, stat))
        rating = _when_sick(replace(rating, steps=steps), sheet, stat)
        if rating.name == DODGE_BLOW:
            for row in conditions.by_the_book(sheet.conditions):
                rating = rating.plus(row.name, row.dodges)
    if sheet.worn and stat is Stat.AG:
        rating = rating.plus("armour", sheet.hindrance.agility // 10)
    elif sheet.worn and stat is Stat.M:
        rating = rating.plus("armour", sheet.hindrance.movement)
    unconditional = [bonus for bonus in on_test(sheet.talents, rating.name) if not bonus.when]
    return with_bonuses(rating, unconditional)


def _when_sick(rating: Rating, sheet: Sheet, stat: Stat) -> Rating:
    """The rating with what each disease takes off its characteristic, which always keeps 1."""
    unit = 10 if rating.points else 1
    for disease, change in sheet.sickness(stat).items():
        rating = with_percent(rating, disease, min(0, max(unit * change, unit - rating.percent)))
    return rating


def with_bonuses(rating: Rating, bonuses: Iterable[Bonus]) -> Rating:
    """The rating with these bonuses, each under its talent's name.

    A +5 is no whole step, so it goes on the characteristic.
    """
    for bonus in bonuses:
        if bonus.amount % 10:
            rating = with_percent(rating, bonus.talent, bonus.amount)
        else:
            rating = rating.plus(bonus.talent, bonus.amount // 10)
    return rating


def with_percent(rating: Rating, label: str, percent: int) -> Rating:
    """The rating with a named change to its characteristic."""
    if not percent:
        return rating
    source = f"{rating.source}, {label} {percent:+}".replace(" -", " −")
    return replace(rating, source=source, percent=rating.percent + percent)


def conditional(talents: tuple[str, ...], test: Test) -> list[Bonus]:
    """The bonuses that would help a test if the table agrees that their condition holds."""
    return [bonus for bonus in on_test(talents, test.rating.name) if bonus.when]


class SameDice:
    """An `Rng` that gives the faces of an earlier roll again, and only after them any new die."""

    def __init__(self, roll: Roll, rng: Rng, coin: int | None = None) -> None:
        self._faces = iter([*roll.dice, coin or 0])
        self._rng = rng

    def randint(self, low: int, high: int, /) -> int:
        if face := next(self._faces, 0):
            return face
        return self._rng.randint(low, high)


def judge_again(test: Test, roll: Roll, dice: Dice, rng: Rng) -> Roll:
    """Judge a roll's own dice against a changed test. Only a lineball that it newly comes to needs `rng`."""
    return dice.roll(test, SameDice(roll, rng, roll.lineball), roll)


def _without_talents(sheet: Sheet, what: Skill | Stat) -> Rating:
    if isinstance(what, Stat):
        value = sheet.profile[what]
        if what in MAIN:
            return Rating(FULL_NAMES[what], f"{what} {value}", value)
        return Rating(FULL_NAMES[what], f"{what} {value}", value * 10, points=True)
    value = sheet.profile[what.stat]
    source = f"{what.stat} {value}"
    if (mastery := sheet.trained.get(what.name)) is not None:
        return Rating(what.name, source, value, training=1 + mastery // 10)
    return Rating(what.name, source, value, untrained_basic=not what.advanced)


def rate_to_start(sheet: Sheet, what: Skill | Stat) -> Rating:
    """Rate the one who starts a test, or refuse if they cannot try it. A defender is never refused."""
    rating = rate(sheet, what)
    if isinstance(what, Skill) and what.advanced and not rating.training:
        message = f"{what.name} is an advanced skill that {sheet.name} lacks, so it cannot be tried."
        if others := specialities_of(sheet, what):
            message += f" {sheet.name} has {listed(others)}."
        raise CannotTry(message, "untrained", what.name)
    if not rating.percent:
        message = f"{sheet.name} has {rating.source}, and a characteristic of 0 cannot start a test."
        raise CannotTry(message, "zero", rating.source)
    if rating.name == DODGE_BLOW and (condition := conditions.defenceless(sheet.conditions)):
        raise CannotTry(f"{sheet.name} is {condition}, and cannot dodge.", "disabled", condition)
    return rating
