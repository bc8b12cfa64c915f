"""Exact chances on every dice system, and how they change with skill."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import get_args

from rules.book.profile import FULL_NAMES, Stat
from rules.book.skills import DODGE_BLOW, skill_named
from rules.book.weapons import Weapon
from rules.dice import CastingTest, Dice, Rating, Test, table_dice
from rules.settings import DiceName, Settings

ATTACK_AND_PARRY = "d100: attack, then parry"
_PERCENTS = range(10, 101)


@dataclass(frozen=True, slots=True)
class SpellTest:
    """A spell whose odds are asked for, and who would cast it."""

    spell: Weapon
    test: CastingTest

    def with_mag(self, mag: int) -> "SpellTest":
        return replace(self, test=replace(self.test, mag=mag))


Question = Test | SpellTest


def _chance(question: Question, dice: Dice) -> Fraction:
    if isinstance(question, Test):
        return dice.chance(question)
    return dice.cast_chance(question.test)


def attack_and_parry(attack: Rating, parry: Rating, settings: Settings) -> Fraction:
    """The chance that an attack lands by the book: its test must pass, and then the parry must fail."""
    dice = table_dice(replace(settings, dice="d100"))
    hits = dice.chance(Test(attack))
    if not parry.percent:
        return hits
    return hits * (1 - dice.chance(Test(parry)))


def between_equals(settings: Settings) -> Fraction:
    """The roller's chance against an equal. On 2d6 and 2d12 it is the same at every level."""
    equal = Rating("", "", 50)
    return table_dice(settings).chance(Test(equal, against=equal))


def _could_be_swordplay(rating: Rating) -> bool:
    """Whether a rating is WS, or a bare number that may stand for it."""
    if rating.name in FULL_NAMES.values():
        return rating.name == FULL_NAMES[Stat.WS]
    return skill_named(rating.name) is None


def _is_melee_attack(attack: Rating, defence: Rating) -> bool:
    return _could_be_swordplay(attack) and (defence.name == DODGE_BLOW or _could_be_swordplay(defence))


def chances(question: Question, settings: Settings) -> dict[str, Fraction]:
    """The chance of success on each dice system, the table's own first."""
    others = [name for name in get_args(DiceName) if name != settings.dice]
    found: dict[str, Fraction] = {}
    for name in (settings.dice, *others):
        dice = table_dice(replace(settings, dice=name))
        found[name] = _chance(question, dice)
    if isinstance(question, Test) and question.against and _is_melee_attack(question.rating, question.against):
        found[ATTACK_AND_PARRY] = attack_and_parry(question.rating, question.against, settings)
    return found


@dataclass(frozen=True, slots=True)
class Curves:
    """One panel of a chart: the `chances` at each value along its axis."""

    title: str
    axis: str
    # Where the one who asked stands on the axis, or 0 if the panel is not about their check.
    mark: int
    points: Mapping[int, Mapping[str, Fraction]]


def curves(question: Question, settings: Settings) -> list[Curves]:
    """The panels that show how a question's odds change with skill, or with Mag."""
    if isinstance(question, SpellTest):
        return [_by_mag(question, settings)]
    mine = question.rating
    theirs = question.against
    if theirs is None:
        return [_by_skill("At this difficulty", question, settings)]
    are_equal = replace(mine, name="", source="") == replace(theirs, name="", source="")
    if are_equal:
        return [_among_equals(mine, theirs.name, settings)]
    equals = _among_equals(replace(mine, steps=()), theirs.name, settings)
    return [_by_skill("Against this opponent", question, settings), replace(equals, mark=0)]


def _by_mag(question: SpellTest, settings: Settings) -> Curves:
    highest = max(4, question.test.mag)
    points = {mag: chances(question.with_mag(mag), settings) for mag in range(1, highest + 1)}
    return Curves(f"Casting number {question.spell.casting_number}", "Magic", question.test.mag, points)


def _by_skill(title: str, test: Test, settings: Settings) -> Curves:
    points = {}
    for percent in _PERCENTS:
        rating = replace(test.rating, percent=percent)
        points[percent] = chances(replace(test, rating=rating), settings)
    return Curves(title, "Characteristic (%)", test.rating.percent, points)


def _among_equals(rating: Rating, their_name: str, settings: Settings) -> Curves:
    """The panel in which both sides rise together. Both are trained as the roller is, or halved if untrained."""
    points = {}
    for percent in _PERCENTS:
        mine = replace(rating, percent=percent)
        theirs = replace(mine, name=their_name)
        points[percent] = chances(Test(mine, against=theirs), settings)
    return Curves("Between equals", "Both characteristics (%)", rating.percent, points)
