import pytest

from rules.book.typed_conditions import read_condition, read_hidden_condition
from rules.checks.typed_tests import read_modifier
from rules.errors import Refusal
from tests.dice import Dice


def read(text, lasts=None):
    return str(read_condition(text, lasts, Dice(seed=1), read_modifier))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Soaked, -10 to BS and Perception", "Soaked (−10 to BS and Perception)"),
        ("Soaked (–10% on bs, perception tests) for 2 days", "Soaked (−10 to BS and Perception, 2 days)"),
        ("Soaked: -10 BS/Perception", "Soaked (−10 to BS and Perception)"),
        ("Soaked, BS -10, Agility -20", "Soaked (−10 to BS, −20 to Ag)"),
        ("Drunk, -10 to all tests, +20 to Will Power", "Drunk (−10, +20 to WP)"),
        ("Hoarse, -20 to Speak Language (Tilean)", "Hoarse (−20 to Speak Language (Tilean))"),
        ("Soaked (−10 to BS and Perception, 2 days)", "Soaked (−10 to BS and Perception, 2 days)"),
        ("Blessed, +10 for luck", "Blessed, for luck (+10)"),
        ("Bleeding, 1 Wound a round", "Bleeding (1 Wound a round)"),
        ("Bleeding -2 W/turn for 3 rounds", "Bleeding (2 Wounds a round, 3 rounds)"),
        ("Starving, loses a wound each day, -10", "Starving (−10, 1 Wound a day)"),
        ("A Wound That Festers, -10", "A Wound That Festers (−10)"),
        ("Cursed, -10 to hit", "Cursed (−10 to WS and BS)"),
        ("Limp, -1 Movement, -10 on Dodge until tomorrow", "Limp (−10 to Dodge Blow, −1 to M, 1 day)"),
        ("the pox", "Green Pox (14 days)"),
        ("kruts", "Kruts (5 days)"),
        ("Kruts, 2 days", "Kruts (2 days)"),
        ("Galloping Trots, -10, 5 days", "Galloping Trots (−10, 5 days)"),
    ],
)
def test_a_condition_as_it_is_typed(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Soaked, -10 to Percepton", "Did you mean Perception"),
        ("Soaked, -10 to BS and shouting", "“shouting” is no skill"),
        ("Soaked, -10, -20", "more than one modifier"),
        ("Bleeding, 1 Wound", "how often"),
        ("Bleeding, 1d10 Wounds a round", "plain number"),
        ("Kruts and Green Pox", "is a list"),
    ],
)
def test_what_cannot_be_played_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


def test_a_disease_with_a_modifier_of_the_gms_is_the_gms_own():
    assert not read_condition("Galloping Trots, -10, 5 days", None, Dice(seed=1), read_modifier).is_disease


@pytest.mark.parametrize(
    ("text", "lasts", "expected", "days"),
    [
        ("Kruts", "2 days", "Kruts (5 days)", 2),
        ("Fever, -10, 4 days", None, "Fever (−10)", 4),
        ("Fever, -10, 4 days", "1 week", "Fever (−10, 4 days)", 7),
        ("Fever after 2 days", "4 days", "Fever (4 days)", 2),
        ("Poison, 1 Wound a day", None, "Poison (1 Wound a day)", None),
        ("Bleeding, 1 Wound a round, 3 days", None, "Bleeding (1 Wound a round)", 3),
        ("Stunned", "3 rounds", "Stunned (3 rounds)", None),
    ],
)
def test_the_days_of_a_hidden_condition(text, lasts, expected, days):
    condition, incubation = read_hidden_condition(text, lasts, Dice(seed=1), read_modifier)
    assert (str(condition), incubation) == (expected, days)
