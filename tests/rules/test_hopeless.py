"""Rolls that Fortune cannot mend, and the chart's agreement with its card."""

from dataclasses import replace

import pytest

from rules.book.profile import Stat
from rules.brawl import ending, pursuit
from rules.checks.odds import ATTACK_AND_PARRY, chances, curves
from rules.combat.fighter import Fighter, Side
from rules.combat.foes import STOCK
from rules.dice import Rating, Test, table_dice
from rules.settings import Settings
from tests.dice import Dice


def beaten(**profile):
    sheet = STOCK["Goblin"].sheet
    own = replace(sheet, profile={**sheet.profile, **{Stat(k): v for k, v in profile.items()}}, fate=1, fortune=1)
    orc = replace(sheet, profile={**sheet.profile, Stat.M: 6})
    return ending.Ending((Fighter(1, Side.PARTY, own, owner=1), Fighter(2, Side.FOES, orc)), Side.FOES)


@pytest.mark.parametrize(("movement", "offered"), [(1, False), (2, True)])
def test_a_runner_too_slow_for_any_dice(movement, offered):
    caught = pursuit.pursue(beaten(M=movement), table_dice(Settings()), Dice(1, 1))
    assert bool(caught.may_run_again) is offered


@pytest.mark.parametrize(("fellowship", "offered"), [(10, False), (20, True)])
def test_a_leader_whom_no_dice_can_help(fellowship, offered):
    dice = table_dice(Settings(tone="grimdark", standard=5))
    assert ending.hold(beaten(Fel=fellowship), dice, Dice(1, 1)).may_reroll_hold is offered


def test_the_chart_halves_the_untrained_as_its_card_does():
    haggle = Rating("Haggle", "Fel 30", 30, untrained_basic=True)
    test = Test(haggle, against=haggle)
    (panel,) = curves(test, Settings())
    assert panel.points[panel.mark] == chances(test, Settings())
    assert ATTACK_AND_PARRY not in panel.points[panel.mark]
