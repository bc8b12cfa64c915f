"""Exact chances on every dice system, and how they change with skill."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import get_args

from rules.book.profile import FULL_NAMES, Stat
from rules.book.skills import DODGE_BLOW, skill_named
from rules.book.weapons import Weapon
from rules.dice import Dice, Rating, Test, table_dice
from rules.settings import DiceName, Settings

ATTACK_AND_PARRY = "d100: attack, then parry"


@dataclass(frozen=True, slots=True)
class SpellTest:
    """A spell whose odds are asked for, and who would cast it."""

    spell: Weapon
    mag: int
    channelling: bool
    modifier: int


Question = Test | SpellTest


def _chance(question: Question, dice: Dice) -> Fraction:
    if isinstance(question, Test):
        return dice.chance(question)
    return dice.cast_chance(question.mag, question.channelling, question.spell.casting_number, question.modifier)


def attack_and_parry(attack: Rating, parry: Rating, settings: Settings) -> Fraction:
    """The book's way to settle a blow: one test must pass, and then another must fail."""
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
    """WS, or a bare number that may stand for it."""
    if rating.name in FULL_NAMES.values():
        return rating.name == FULL_NAMES[Stat.WS]
    return skill_named(rating.name) is None


def _is_blow(attack: Rating, defence: Rating) -> bool:
    return _could_be_swordplay(attack) and (defence.name == DODGE_BLOW or _could_be_swordplay(defence))


def chances(question: Question, settings: Settings) -> dict[str, Fraction]:
    """The chance of success on each dice system, the table's own first."""
    others = [name for name in get_args(DiceName) if name != settings.dice]
    names = [settings.dice, *others]
    found: dict[str, Fraction] = {name: _chance(question, table_dice(replace(settings, dice=name))) for name in names}
    if isinstance(question, Test) and question.against and _is_blow(question.rating, question.against):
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

    def over(values: Iterable[int], ask: Callable[[int], Question]) -> dict[int, dict[str, Fraction]]:
        return {value: chances(ask(value), settings) for value in values}

    if isinstance(question, SpellTest):
        points = over(range(1, max(4, question.mag) + 1), lambda mag: replace(question, mag=mag))
        return [Curves(f"Casting number {question.spell.casting_number}", "Magic", question.mag, points)]
    mine, theirs = question.rating, question.against
    skills, axis = range(10, 101), "Characteristic (%)"
    points = over(skills, lambda skill: replace(question, rating=replace(mine, percent=skill)))
    if theirs is None:
        return [Curves("At this difficulty", axis, mine.percent, points)]
    are_equal = replace(mine, name="", source="") == replace(theirs, name="", source="")
    # Both are trained as the roller is, so that the untrained are halved here too.
    like = mine if are_equal else replace(mine, steps=())

    def among_equals(skill: int) -> Test:
        return Test(replace(like, percent=skill), against=replace(like, name=theirs.name, percent=skill))

    equals = Curves("Between equals", "Both characteristics (%)", mine.percent, over(skills, among_equals))
    if are_equal:
        return [equals]
    return [Curves("Against this opponent", axis, mine.percent, points), replace(equals, mark=0)]
