"""Dice as people type them into /roll."""

import pytest

from rules.dice import Rating, Test
from rules.dice.formula import MAX_EXPLOSIONS
from rules.dice.notation import read_dice
from rules.dice.percentile import Percentile
from rules.errors import Refusal
from rules.settings import Settings


class Loaded:
    """Gives these faces, and notes the size of each die."""

    def __init__(self, *faces):
        self.faces, self.sides = list(faces), []

    def randint(self, low, high):
        assert low == 1 <= self.faces[0] <= high
        self.sides.append(high)
        return self.faces.pop(0)


def rolled(typed, *faces, degrees="book"):
    dice = Loaded(*faces)
    throw = read_dice(typed)[0].roll(dice, degrees)
    assert not dice.faces
    return throw


@pytest.mark.parametrize("typed", ["1W100", "w100", "d00", "D%", "k100", "1 k 100", "/r d100", "!roll 1d100"])
def test_every_name_of_the_d100(typed):
    dice = Loaded(73)
    assert read_dice(typed)[0].roll(dice).total == 73
    assert dice.sides == [100]


@pytest.mark.parametrize(
    ("typed", "faces", "totals"),
    [
        ("2k10", [3, 4], [7]),
        ("2d10*5", [3, 4], [35]),
        ("2d10 × 5 + 1", [3, 4], [36]),
        ("5*2d10", [3, 4], [35]),
        ("d10+2*5", [3], [13]),
        ("(d10+2)x5", [3], [25]),
        ("5*(d10+2)", [3], [25]),
        ("1d10/2", [1], [1]),
        ("10-1d10/2", [3], [8]),
        ("4d6k3", [2, 6, 1, 5], [13]),
        ("4k6k3", [2, 2, 2, 2], [6]),
        ("4d6 KH3+1", [2, 6, 1, 5], [14]),
        ("4d6dl1", [2, 6, 1, 5], [13]),
        ("4d6d1", [2, 6, 1, 5], [13]),
        ("4d6dh", [2, 6, 1, 5], [8]),
        ("2d100kl", [70, 20], [20]),
        ("1d10!+3", [10, 10, 4], [27]),
        ("2d6!k2", [6, 1, 5], [11]),
        ("2d6k2!", [6, 1, 5], [11]),
        ("3x 2d10+20", [1, 2, 3, 4, 5, 6], [23, 27, 31]),
        ("2xd6", [1, 2], [1, 2]),
        ("2#d6", [1, 2], [1, 2]),
        ("2 1d6", [1, 2], [1, 2]),
    ],
)
def test_totals(typed, faces, totals):
    assert [throw.total for throw in rolled(typed, *faces).each] == totals


def test_an_explosion_ends():
    throw = rolled("d2!", *[2] * (MAX_EXPLOSIONS + 1))
    assert throw.total == 42
    assert throw.handfuls[0].cut_short


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("1d10+3 damage", "damage"),
        ("1d10+3 Wounds to Goblin 2", "Wounds to Goblin 2"),
        ("1d10 kill", "kill"),
        ("1d10 klątwa", "klątwa"),
        ("1d10+3 w plecy", "w plecy"),
        ("1d10! Ulric's Fury!", "Ulric's Fury!"),
        ("1d10 ! fury", "fury"),
        ("d100<=38, Hans’s nerve", "Hans’s nerve"),
        ("d6 (who is hit)", "(who is hit)"),
        ("d6 # 3 goblins at +10", "3 goblins at +10"),
    ],
)
def test_a_trailing_reason(typed, reason):
    assert read_dice(typed)[1] == reason


@pytest.mark.parametrize(
    "typed",
    [
        *("", "20", "damage", "2d", "d10 5", "d6+", "1d1O", "1d10+3damage", "1d10 + SB", "1d10 d6", "1d10 dl0x"),
        *("1d10 damage +3", "1d10 and 1d6", "1d10 plus 3", "4d6 keep 3", "4d6 drop lowest", "4d6 k", "4d6 r1"),
        *("2d10 x", "2d10+20 x6", "2d10*", "2d10*1.5", "2d10*d6", "1d10!!", "1d10 !", "d20 adv", "2d6 vs 8"),
        *("d100<=", "d100<=WS", "d100<=3d6", "(d10+2", "(d10+2)*5+1", "d6+1234567", "d6" + "+1" * 100),
        *("0d6", "d0", "d1!", "d1001", "101d6", "0x d6", "21x d6", "20x 6d6", "4d6k5", "4d6k0", "4d6dl4", "d6/0"),
    ],
)
def test_mistyped_or_boundless_dice_are_refused(typed):
    with pytest.raises(Refusal):
        read_dice(typed)


@pytest.mark.parametrize("degrees", ["book", "inclusive"])
def test_rolling_under_agrees_with_a_check(degrees):
    for roll in Percentile(Settings(degrees=degrees)).outcomes(Test(Rating("38", "38", 38))):
        for typed in ("d100<=38", "d100 < 39", "d% vs 48-10"):
            throw = rolled(typed, roll.total, degrees=degrees)
            assert (throw.success, throw.degrees) == (roll.success, roll.degrees)


@pytest.mark.parametrize(
    ("typed", "success"), [("2d6>=8", True), ("2d6>8", False), ("2d6=8", True), ("2d6≤7", False), ("2d100<=9", True)]
)
def test_other_comparisons_judge_the_total_without_degrees(typed, success):
    throw = rolled(typed, 3, 5)
    assert (throw.success, throw.degrees) == (success, None)
