"""Rolling a whole character."""

import random

import pytest

from rules.book.careers import CAREERS
from rules.book.profile import Stat
from rules.book.weapons import Kind, Quality
from rules.character import rolling_up
from rules.character.editing import RACES, Typed
from rules.character.spells import LORES, armament
from rules.checks import rating, typed_tests
from rules.combat.attacks import intend
from rules.combat.fighter import Fighter, Side
from rules.combat.hands import usable
from rules.dice import combat_dice
from rules.settings import Settings
from tests.dice import Dice, foe

RACE_NAMES = sorted({row["name"] for _, row in RACES})
BASIC = {career.name: career for _, career in CAREERS if career.basic}


def rolled(race, career=None, rng=None, **typed):
    rng = rng or random.Random(f"{race} {career}")
    return rolling_up.roll_newcomer(Typed("Hans", race=race, **typed), BASIC.get(career), CAREERS, rng)


@pytest.mark.parametrize("race", RACE_NAMES)
def test_every_basic_career_can_attack_with_a_real_weapon_and_roll_each_skill(race):
    assert len(BASIC) == 60
    for career in BASIC:
        sheet, notes = rolling_up.build(rolled(race, career))
        weapon = next(weapon for weapon in usable(sheet) if weapon.name == (sheet.in_hand or sheet.weapons[0].name))
        assert weapon.kind in (Kind.MELEE, Kind.MISSILE), career
        assert weapon.damage is not None, career
        assert Quality.UNARMED not in weapon.qualities or weapon.name != "Unarmed", career
        intent = intend(Fighter(1, Side.PARTY, sheet), weapon, foe(), weapon, combat_dice(Settings()))
        assert intent.test.rating.percent > 0, career
        for skill in sheet.skills:
            assert rating.rate(sheet, typed_tests.find_testable(skill, sheet)).percent > 0, (career, skill)
        assert sheet.pennies > 0, career
        assert not notes, career


@pytest.mark.parametrize("race", RACE_NAMES)
def test_with_no_career_two_are_rolled_on_the_races_table(race):
    new = rolled(race)
    first, second = (career.name for career in new.careers)
    assert first != second
    assert rolling_up.can_roll(race, first)
    assert rolling_up.can_roll(race, second)
    assert rolling_up.build(rolling_up.in_other_career(new))[0].career == second


def test_mercy_makes_one_characteristics_dice_11():
    new = rolled("Dwarf", "Troll Slayer", Dice(*[2] * 16, seed=1))
    before, after = (rolling_up.build(each)[0] for each in (new, rolling_up.with_mercy(new, Stat.FEL)))
    assert (before.profile[Stat.FEL], after.profile[Stat.FEL]) == (14, 21)


def test_a_rolled_talent_changes_the_profile():
    new = rolled("Dwarf", "Troll Slayer")
    sheet, _ = rolling_up.build(new)
    assert "Hardy" in sheet.talents
    assert sheet.wounds == sheet.profile[Stat.W] == new.values[Stat.W] + 1


def test_typed_options_win_over_the_kit():
    sheet, _ = rolling_up.build(rolled("Dwarf", "Troll Slayer", weapons="dagger"))
    assert [weapon.name for weapon in sheet.weapons] == ["Dagger"]
    assert "Dodge Blow" in sheet.skills


def test_each_lore_gives_its_spells():
    plain, _ = rolling_up.build(rolled("Human", "Peasant"))
    assert sum(map(len, LORES.values())) == 180
    for lore, spells in LORES.items():
        known = armament(plain.with_talents((lore,)))
        assert [spell for spell in known if spell.kind is Kind.SPELL] == spells, lore
        assert all(spell.numbers for spell in spells), lore
