from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.book.profile import Stat
from rules.checks import rating, typed_tests
from rules.dice import Rating, Test, table_dice
from rules.errors import Refusal
from rules.settings import Settings
from tests.dice import Dice, sheet

D6, D12, D100 = (table_dice(Settings(dice=name)) for name in ("2d6", "2d12", "d100"))


def rated(percent, training=0):
    return Rating("skill", "skill", percent, training)


def rate(who, name):
    return rating.rate(who, typed_tests.find_testable(name, who))


@pytest.mark.parametrize(("attribute", "ways"), [(4, 15), (3, 10), (2, 6)])
def test_a_standard_task(attribute, ways):
    assert D6.chance(Test(rated(attribute * 10))) == Fraction(ways, 36)


@pytest.mark.parametrize("level", range(10, 101, 10))
@pytest.mark.parametrize(
    ("settings", "chance"),
    [
        (Settings(), Fraction(15, 36)),
        (Settings(tone="heroic"), Fraction(21, 36)),
        (Settings(tone="grimdark"), Fraction(10, 36)),
        (Settings(lineball=True), Fraction(1, 2)),
        (Settings(dice="2d12"), Fraction(66, 144)),
        (Settings(dice="2d12", lineball=True), Fraction(1, 2)),
    ],
)
def test_equal_opponents_have_the_same_chance_at_every_level(settings, chance, level):
    assert table_dice(settings).chance(Test(rated(level), against=rated(level))) == chance


@pytest.mark.parametrize(
    ("name", "tone", "just_enough", "one_short"),
    [
        ("2d6", "heroic", (3, 4), (3, 3)),
        ("2d6", "standard", (4, 4), (3, 4)),
        ("2d6", "grimdark", (4, 5), (4, 4)),
        ("2d12", "heroic", (6, 6), (5, 6)),
        ("2d12", "standard", (7, 7), (6, 7)),
        ("2d12", "grimdark", (8, 8), (7, 8)),
    ],
)
def test_against_an_equal_the_dice_must_reach_the_base_of_the_tables_tone(name, tone, just_enough, one_short):
    dice, test = table_dice(Settings(dice=name, tone=tone)), Test(rated(40), against=rated(40))
    assert dice.roll(test, Dice(*just_enough)).success
    assert not dice.roll(test, Dice(*one_short)).success


def test_the_books_attack_then_parry_peaks_at_a_quarter():
    lands = {skill: D100.chance(Test(rated(skill))) * (1 - D100.chance(Test(rated(skill)))) for skill in range(1, 101)}
    assert max(lands.items(), key=lambda pair: pair[1]) == (50, Fraction(1, 4))


@pytest.mark.parametrize(("percent", "d6", "d12"), [(0, 0, 0), (3, 1, 1), (39, 3, 7), (40, 4, 8), (115, 10, 20)])
def test_the_attribute_comes_from_the_percentile_value(percent, d6, d12):
    assert (D6.attribute(rated(percent)), D12.attribute(rated(percent))) == (d6, d12)


def test_movement_is_used_as_it_stands_and_doubled_on_2d12():
    movement = rate(sheet(profile="M 12"), "M")
    assert (D6.attribute(movement), D12.attribute(movement)) == (12, 24)


@pytest.mark.parametrize(
    ("skills", "on_2d6", "on_2d12", "on_d100"),
    [("Row", 3, 6, 17), ("Swim", 4, 8, 33), ("Swim +10", 5, 10, 43), ("Swim +20", 6, 12, 53)],
)
def test_training_and_mastery(skills, on_2d6, on_2d12, on_d100):
    test = Test(rate(sheet(profile="S 33", skills=skills), "swim"))
    assert [sum(term.value for term in dice.terms(test)[0]) for dice in (D6, D12, D100)] == [on_2d6, on_2d12, on_d100]


def test_an_untrained_advanced_skill_cannot_be_tried_but_resists_with_the_bare_attribute():
    hans = sheet(profile="Ag 33")
    with pytest.raises(Refusal, match="advanced skill"):
        rating.rate_to_start(hans, typed_tests.find_testable("pick lock", hans))
    assert [dice.attribute(rate(hans, "pick lock")) for dice in (D6, D100)] == [3, 33]


def test_a_characteristic_of_0_cannot_start_a_test_and_fails_on_d100():
    with pytest.raises(Refusal, match="of 0"):
        rating.rate_to_start(sheet(profile="WP —"), Stat.WP)
    assert D100.chance(Test(rated(40), against=rated(0, training=3))) == Fraction(40, 100)
    assert D6.roll(Test(rated(40), against=rated(0)), Dice(2, 2)).needed == 8


def test_effect_is_the_margin_and_no_roll_is_automatic():
    assert D6.roll(Test(rated(40)), Dice(6, 5)).effect == 3
    assert D6.roll(Test(rated(100), 0), Dice(1, 1)).success
    assert not D6.roll(Test(rated(10), 10), Dice(6, 6)).success
    assert [D12.roll(Test(rated(40)), Dice(7, die)).effect for die in (6, 7, 8, 9)] == [-1, 0, 0, 1]
    assert D100.roll(Test(rated(100)), Dice(100)).success


@pytest.mark.parametrize(("coin", "success", "effect"), [(1, False, -1), (2, True, 0)])
def test_lineball_tosses_for_an_opposed_total_one_short(coin, success, effect):
    dice = table_dice(Settings(lineball=True))
    roll = dice.roll(Test(rated(40), against=rated(40)), Dice(3, 4, coin))
    assert (roll.success, roll.effect) == (success, effect)
    assert dice.roll(Test(rated(40)), Dice(3, 4)).lineball is None


@pytest.mark.parametrize(
    ("roll", "success", "degrees"), [(45, True, 0), (36, True, 0), (35, True, 1), (54, False, 0), (76, False, 3)]
)
def test_degrees(roll, success, degrees):
    book = D100.roll(Test(rated(45)), Dice(roll))
    assert (book.success, book.degrees) == (success, degrees)
    assert (
        table_dice(Settings(dice="d100", degrees="inclusive")).roll(Test(rated(45)), Dice(roll)).degrees == degrees + 1
    )


@pytest.mark.parametrize(
    ("mine", "theirs", "success", "stalemate"),
    [
        (50, 41, True, False),
        (51, 40, False, False),
        (30, 25, True, False),
        (35, 28, False, False),
        (39, 40, True, False),
        (60, 60, False, True),
    ],
)
def test_opposed_on_d100(mine, theirs, success, stalemate):
    roll = D100.roll(Test(rated(50), against=rated(40)), Dice(mine, theirs))
    assert (roll.success, roll.stalemate) == (success, stalemate)


@pytest.mark.parametrize(
    ("typed", "difficulty"),
    [
        (None, 4),
        ("0", 0),
        ("10", 10),
        ("hard", 6),
        ("VERY  hard", 7),
        ("+10", 3),
        ("−20%", 6),
        ("Hard (-20)", 6),
        ("+0", 4),
    ],
)
def test_difficulty_as_typed(typed, difficulty):
    assert typed_tests.read_difficulty(typed, 4) == difficulty


@pytest.mark.parametrize("typed", ["11", "20", "-2", "very", "+50", "10%", "tricky"])
def test_an_unclear_difficulty_is_refused(typed):
    with pytest.raises(Refusal):
        typed_tests.read_difficulty(typed, 4)


def test_a_modifier_is_steps_or_tens():
    assert [typed_tests.read_modifier(typed) for typed in (-20, -2, 9, 10)] == [-2, -2, 9, 1]
    with pytest.raises(Refusal, match="15 is neither"):
        typed_tests.read_modifier(15)


@pytest.mark.parametrize(
    ("typed", "dice", "percent"),
    [("4", D6, 40), ("11", D6, 11), ("4%", D6, 4), ("11", D12, 55), ("21", D12, 21), ("4", D100, 4)],
)
def test_a_bare_number_is_an_attribute_up_to_the_top_of_the_scale(typed, dice, percent):
    assert typed_tests.read_number(typed, dice).percent == percent


def test_a_trade_has_its_own_characteristic_and_is_found_by_its_short_name():
    smith = sheet(profile="S 45", skills="trade (smith)")
    assert rate(smith, "Trade") == rate(smith, "smith") == Rating("Trade (Smith)", "S 45", 45, 1)


@given(st.sampled_from(["2d6", "2d12"]), st.integers(1, 100), st.integers(0, 100), st.integers(-9, 9), st.booleans())
def test_the_reforms_odds_agree_with_icepool(name, mine, theirs, modifier, lineball):
    step = 1 if name == "2d6" else 2
    mine_, theirs_ = (max(1, value * step // 10) if value else 0 for value in (mine, theirs))
    margin = 2 @ icepool.d(6 * step) + mine_ + modifier * step - (8 if step == 1 else 14) - theirs_
    wins = icepool.map(lambda m, coin: m >= 0 or (lineball and m == -1 and coin == 2), margin, icepool.d2)
    test = Test(rated(mine).plus("modifier", modifier), against=rated(theirs))
    assert table_dice(Settings(dice=name, lineball=lineball)).chance(test) == wins.probability(True)


@pytest.mark.parametrize(("mine", "theirs"), [(50, 50), (35, 62), (120, 7), (5, 100)])
def test_opposed_percentile_odds_agree_with_icepool(mine, theirs):
    def wins(a, b):
        return a <= mine and (b > theirs or ((mine - a) // 10, b) > ((theirs - b) // 10, a))

    oracle = icepool.map(wins, icepool.d100, icepool.d100).probability(True)
    assert D100.chance(Test(rated(mine), against=rated(theirs))) == oracle
