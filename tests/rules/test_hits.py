import pytest

from rules.book.armour import Location, location_of, swap_digits
from rules.book.weapons import read_weapon
from rules.combat.defence import best_guard
from rules.combat.fighter import Guard, Reach, State, Trait
from rules.combat.hands import held, in_hand
from rules.combat.hits import land
from rules.combat.impacts import Impact
from tests.dice import Dice, foe, hero, sheet

BODY = 60


def blow(weapon="sword", first_round=True, **parts):
    return Impact(sheet(**parts), read_weapon(weapon), first_round, to_hit=40)


def strike(the_blow, target, *faces):
    dice = Dice(*faces)
    result = land(the_blow, BODY, target, None, dice)
    assert not dice.faces
    return result


@pytest.mark.parametrize(("roll", "spot"), [(23, 32), (10, 1), (5, 50), (100, 100)])
def test_the_location_is_the_roll_with_its_digits_swapped(roll, spot):
    assert swap_digits(roll) == spot


def test_the_location_table():
    edges = [1, 15, 16, 35, 36, 55, 56, 80, 81, 90, 91, 100]
    assert [location_of(spot) for spot in edges] == [place for place in Location for _ in range(2)]


@pytest.mark.parametrize(
    ("the_blow", "target", "faces", "wounds"),
    [
        (blow(), foe(armour="2"), [7], 5),
        (blow(), foe(armour="2"), [1], 0),
        (blow("halberd"), foe(), [2, 8], 8),
        (blow("flail", first_round=False), foe(), [2], 3),
        (blow("longbow"), foe(armour="2"), [5], 4),
        (blow("longbow", talents="Sure Shot, Mighty Shot"), foe(armour="2"), [5], 6),
        (blow(talents="Sure Shot, Mighty Shot"), foe(armour="2"), [5], 3),
        (blow(talents="Strike Mighty Blow"), foe(), [5], 6),
        (blow("Magic Dart", talents="Mighty Missile"), foe(), [5], 6),
        (blow("fists"), foe(armour="2"), [9], 1),
        (blow("fists", talents="Street Fighting"), foe(), [9], 6),
        (blow(), foe(talents="Daemonic Aura"), [5], 3),
        (blow("sword (Magical)"), foe(talents="Daemonic Aura, Ethereal"), [5], 5),
        (blow(), foe(talents="Ethereal"), [], 0),
        (blow(), foe(profile="W 40"), [10, 41], 10),
        (blow(), foe(profile="W 40"), [10, 40, 10, 10, 3], 33),
    ],
)
def test_wounds_lost(the_blow, target, faces, wounds):
    hit, after = strike(the_blow, target, *faces)
    assert (hit.wounds, target.sheet.wounds - after.sheet.wounds) == (wounds, wounds)


def test_0_wounds_is_not_a_critical():
    hit, after = strike(blow(), foe(profile="W 7"), 7)
    assert (hit.critical, after.sheet.wounds, after.state) == (None, 0, State.STANDING)


@pytest.mark.parametrize(
    ("target", "roll", "effect", "state"),
    [
        (foe(profile="W 4"), 81, 5, State.STANDING),
        (foe(profile="W 4"), 70, 6, State.DEAD),
        (foe(profile="W 4", status={"traits": (Trait.MAJOR,)}), 11, 8, State.OUT),
        (hero(profile="W 4"), 70, 6, State.OUT),
        (hero(profile="W 4"), 10, 9, State.DEAD),
    ],
)
def test_a_critical(target, roll, effect, state):
    hit, after = strike(blow(), target, 7, roll)
    assert (hit.critical.value, hit.critical.effect, after.state, after.sheet.wounds) == (3, effect, state, 0)
    assert after.sheet.criticals == (hit.critical,)
    assert after.sheet.dead is (state is State.DEAD)


# For each critical value, the effect of a d100 of 1–10, 11–20 and so on.
CRITICAL_EFFECTS = {
    1: "5 5 4 4 3 3 2 2 1 1",
    2: "7 6 6 5 5 4 4 3 3 2",
    3: "9 8 8 7 7 6 6 5 5 4",
    4: "10 9 9 8 8 7 7 6 6 5",
    5: "10 10 9 9 8 8 7 7 6 6",
    6: "10 10 10 9 9 8 8 7 7 6",
    7: "10 10 10 10 9 9 8 8 7 7",
    8: "10 10 10 10 10 9 9 8 8 7",
    9: "10 10 10 10 10 10 9 9 8 8",
    10: "10 10 10 10 10 10 10 9 9 8",
}


@pytest.mark.parametrize("value", CRITICAL_EFFECTS)
@pytest.mark.parametrize("rolls", [range(1, 92, 10), range(10, 101, 10)], ids=["band's lowest", "band's highest"])
def test_a_blow_past_the_last_wound_has_the_effect_on_the_critical_table(value, rolls):
    # A die of 9 and SB 5 against TB 3 cost 11 Wounds.
    sword, target = blow(profile="S 50"), foe(profile=f"W {11 - value}")
    criticals = [strike(sword, target, 9, roll)[0].critical for roll in rolls]
    assert {critical.value for critical in criticals} == {value}
    assert " ".join(str(critical.effect) for critical in criticals) == CRITICAL_EFFECTS[value]


def test_precise_and_strike_to_injure_raise_the_critical_value_to_at_most_10():
    assert strike(blow("foil", talents="Strike to Injure"), foe(profile="W 4"), 7, 99)[0].critical.value == 3
    assert strike(blow("foil", profile="S 90"), foe(profile="W 1"), 9, 99)[0].critical.value == 10


@pytest.mark.parametrize(
    ("weapon", "parts", "guard"),
    [
        ("sword", {"weapons": "sword"}, None),
        ("sword", {"weapons": "dagger"}, None),
        ("sword", {"weapons": "dagger, dagger"}, (Guard.PARRY, 40)),
        ("sword", {"weapons": "sword, dagger"}, (Guard.PARRY, 40)),
        ("sword", {"weapons": "sword, shield"}, (Guard.PARRY, 50)),
        ("rapier", {"weapons": "sword, shield"}, (Guard.PARRY, 40)),
        ("halberd", {"weapons": "staff"}, (Guard.PARRY, 60)),
        ("sword", {"weapons": "halberd, shield"}, None),
        ("sword", {"weapons": "bow, shield"}, None),
        ("sword", {"weapons": "halberd", "talents": "Lightning Parry"}, (Guard.PARRY, 40)),
        ("sword", {"weapons": "sword, dagger", "skills": "Dodge Blow +20"}, (Guard.DODGE, 50)),
        ("bow", {"weapons": "sword, shield", "skills": "Dodge Blow"}, None),
    ],
)
def test_the_likelier_defence(weapon, parts, guard):
    target = foe(**parts)
    found = best_guard(blow(weapon), target, held(target, [hero()]), ())
    assert (found and found[:2]) == guard


@pytest.mark.parametrize(
    ("weapons", "reach", "expected"),
    [
        ("shield, sword, bow", Reach.ANY, "Sword"),
        ("shield, sword, bow", Reach.RANGED, "Bow"),
        ("net, dagger", Reach.ANY, "Dagger"),
        ("Fire Ball", Reach.ANY, "Unarmed"),
        ("sword", Reach.RANGED, None),
        ("bow", Reach.NONE, None),
    ],
)
def test_the_default_weapon(weapons, reach, expected):
    weapon = in_hand(hero(weapons=weapons), [foe(status={"reach": reach})])
    assert (weapon and weapon.name) == expected
