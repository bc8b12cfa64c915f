from dataclasses import replace
from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.checks.odds import ATTACK_AND_PARRY, SpellTest, chances, curves
from rules.combat import magic
from rules.combat.encounter import Encounter
from rules.combat.fighter import Reach
from rules.dice import CastingTest, Rating, Term, Test, table_dice
from rules.dice.notation import roll_total
from rules.dice.reform import spell_level
from rules.errors import Refusal
from rules.settings import Settings
from rules.turns import strike
from tests.dice import Dice, foe, hero

TABLE = Settings(combat_dice="table")


def attack(attacker, target, *faces, settings=TABLE, round=1):
    encounter, dice = Encounter(1, (attacker, target), round=round), Dice(*faces)
    intent = strike.declare(encounter, attacker, strike.weapon_for(attacker, target, None), target, 0, settings)
    result = strike.attack(encounter, attacker, intent, settings, dice)
    assert not dice.faces
    return result


@pytest.mark.parametrize(("faces", "damage"), [((3, 4), []), ((4, 4, 60), [4]), ((6, 6, 60), [8])])
def test_s_4_with_a_hand_weapon_against_equal_ws_hits_on_8_and_does_4_to_8(faces, damage):
    result = attack(hero(profile="S 40", weapons="sword"), foe(), *faces)
    assert [hit.damage.total for hit in result.hits] == damage
    assert result.target.sheet.wounds == 12 - sum(total - 3 for total in damage)


@pytest.mark.parametrize(
    ("weapon", "target", "threshold"),
    [
        ("bow", {"profile": "M 6"}, 14),
        ("bow", {"weapons": "sword, shield"}, 13),
        ("sword", {"weapons": "sword, shield"}, 13),
        ("sword", {"profile": "Ag 50", "skills": "Dodge Blow"}, 14),
    ],
)
def test_what_defends_on_the_tables_dice(weapon, target, threshold):
    assert attack(hero(weapons=weapon), foe(**target), 1, 1).act.roll.needed == threshold


@pytest.mark.parametrize(("round", "damage"), [(1, 4), (2, 3)])
def test_impact_adds_one_and_tires_after_the_first_round(round, damage):
    result = attack(hero(weapons="Maul (SB, Impact, Tiring)"), foe(), 4, 4, 60, round=round)
    assert result.hits[0].damage.total == damage


def test_a_dagger_cannot_wound_through_plate_but_can_where_there_is_none():
    assert attack(hero(weapons="dagger"), foe(armour="5"), 1, 1).hopeless
    assert not attack(hero(weapons="dagger"), foe(armour="body 5"), 1, 1).hopeless


def test_on_d100_a_defender_has_one_parry_and_one_dodge_a_round():
    attacker, target, guards = hero(weapons="sword"), foe(weapons="sword, shield", skills="Dodge Blow"), []
    for _ in range(3):
        result = attack(attacker, target, 5, 1, settings=Settings())
        target = result.target
        guards.append(result.hits[0].defence and result.hits[0].defence.guard)
    assert guards == ["parry", "dodge", None]


@pytest.mark.parametrize(("roll", "mishap"), [(95, ""), (96, "jams"), (99, "jams"), (100, "explodes")])
def test_an_unreliable_gun_jams_from_96_and_explodes_on_100(roll, mishap):
    assert attack(hero(weapons="pistol"), foe(), roll, settings=Settings()).act.mishap == mishap


@pytest.mark.parametrize("roll", [96, 100])
def test_a_bow_never_jams(roll):
    assert attack(hero(weapons="bow"), foe(), roll, settings=Settings()).act.mishap == ""


@pytest.mark.parametrize("total", [6, 96, 99, 100])
def test_an_unreliable_gun_never_jams_on_2d6_whatever_the_total(total):
    shot = attack(hero(weapons="pistol"), foe(), 1, 1).act
    assert replace(shot, roll=replace(shot.roll, total=total)).mishap == ""


def spell(number, mag, channelling=True, modifier=0, dark=False):
    test = CastingTest(mag, channelling, number, (Term("modifier", modifier),), dark=dark)
    return SpellTest(magic.find_spell(str(number), None), test)


@pytest.mark.parametrize(
    ("mag", "number", "book", "reform"),
    [(1, 6, "50.00%", "72.2%"), (4, 25, "33.72%", "16.7%"), (2, 31, "0.00%", "0.0%"), (4, 31, "7.15%", "2.8%")],
)
def test_early_magic_is_easier_and_late_magic_harder(mag, number, book, reform):
    found = chances(spell(number, mag), Settings())
    assert (f"{float(found['d100']):.2%}", f"{float(found['2d6']):.1%}") == (book, reform)


def test_a_spell_given_by_its_casting_number_has_no_name_and_its_refusals_still_read_well():
    nameless = magic.find_spell("CN 13", None)
    assert (nameless.name, nameless.casting_number) == ("", 13)
    with pytest.raises(Refusal, match=r"^A spell needs a casting number from 1 to 99\.$"):
        magic.find_spell("100", None)
    with pytest.raises(Refusal, match="Hans cannot reach Foe with a spell"):
        strike.require_reach(hero(), nameless, foe(status={"reach": Reach.NONE}))


def test_a_spells_level():
    assert [spell_level(number) for number in (1, 6, 7, 13, 33, 34, 99)] == [0, 0, 1, 3, 9, 10, 10]


@given(st.integers(1, 6), st.integers(1, 45), st.booleans(), st.integers(-4, 4))
def test_casting_odds_agree_with_icepool(mag, number, channelling, modifier):
    found, steps = chances(spell(number, mag, channelling, modifier), Settings()), mag + channelling + modifier
    book = (mag @ icepool.d10).map(lambda total: total > mag and total + modifier >= number)
    level = min(10, max(0, (number - 4) // 3))
    assert found == {
        "d100": book.probability(True),
        "2d6": (2 @ icepool.d6 + steps).probability(">=", 8 + level),
        "2d12": (2 @ icepool.d12 + 2 * steps).probability(">=", 14 + 2 * level),
    }


@given(st.integers(1, 4), st.integers(1, 35))
def test_dark_magics_odds_agree_with_icepool(mag, number):
    level = min(10, max(0, (number - 4) // 3))
    assert chances(spell(number, mag, dark=True), Settings()) == {
        "d100": icepool.d10.highest(mag + 1, mag).probability(">=", max(number, mag + 1)),
        "2d6": (icepool.d6.highest(3, 2) + mag + 1).probability(">=", 8 + level),
        "2d12": (icepool.d12.highest(3, 2) + 2 * mag + 2).probability(">=", 14 + 2 * level),
    }


@pytest.mark.parametrize(
    ("name", "faces", "success", "miscast"),
    [
        ("d100", (1, 1, 1, 1), False, "catastrophic"),
        ("d100", (2, 2, 2, 9), True, "major"),
        ("d100", (2, 2, 3, 3), True, "minor"),
        ("d100", (1, 2, 3, 4), True, ""),
        ("2d6", (1, 1), False, "miscast"),
        ("2d6", (2, 2), True, ""),
        ("2d12", (1, 1), False, "miscast"),
    ],
)
def test_miscasts(name, faces, success, miscast):
    casting = table_dice(Settings(dice=name)).cast(CastingTest(4, True, 3), Dice(*faces))
    assert (casting.roll.success, casting.miscast) == (success, miscast)


def test_the_chart_of_equals_has_the_hump_beside_the_flat_line():
    equal = Test(Rating("a", "a", 40), against=Rating("b", "b", 40))
    (panel,) = curves(equal, Settings())
    assert {found["2d6"] for found in panel.points.values()} == {Fraction(15, 36)}
    assert max((found[ATTACK_AND_PARRY], skill) for skill, found in panel.points.items()) == (Fraction(1, 4), 50)
    unequal, equals = curves(replace(equal, against=Rating("b", "b", 60)), Settings())
    assert (unequal.points[40]["2d6"], equals.points) == (Fraction(6, 36), panel.points)


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [
        ("d100", [73], 73),
        ("D%", [100], 100),
        (" 2 d10 + 20", [3, 4], 27),
        ("k10 − 1k6-2", [1, 6], -7),
        ("5+d4", [2], 7),
    ],
)
def test_plain_dice(typed, faces, total):
    assert roll_total(typed, Dice(*faces)) == total


@pytest.mark.parametrize("typed", ["", "20", "2d", "d10 5", "0d6", "d0", "101d6", "60d6+41d4", "d1001", "d6+"])
def test_unclear_dice_are_refused_unrolled(typed):
    with pytest.raises(Refusal):
        roll_total(typed, Dice())
