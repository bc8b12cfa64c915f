import random
from collections import Counter
from dataclasses import replace
from itertools import chain

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from rules.book.conditions import Condition
from rules.book.profile import Stat
from rules.book.weapons import Kind
from rules.brawl.lineup import line_up
from rules.brawl.resolve import resolve_brawl, spots
from rules.combat.attacks import Aim, Attack, locate
from rules.combat.fighter import Guard, Reach, Side, State
from rules.combat.foes import STOCK
from rules.combat.hands import reaches
from rules.dice import combat_dice
from rules.errors import Refusal
from rules.forecast.simulate import forecast
from rules.settings import Settings
from rules.undo.changes import changes, revert
from tests.dice import Dice, foe, hero, stock
from tests.rules.exact_odds import odds_on_totals

TABLE_DICE = Settings(combat_dice="table")


def fight(fighters, *faces, settings=None):
    dice = Dice(*faces)
    brawl = resolve_brawl(line_up(fighters, settings or Settings()), dice)
    assert not dice.faces
    return brawl


def test_a_roll_of_23_with_three_hits():
    assert [sorted(spots(32, n).values()) for n in (1, 2)] == [[22, 42], [12, 52]]
    brawl = fight([hero(profile="WS 55", weapons="sword"), foe()], 23, 99, 1, 1, 1)
    assert [hit.spot for hit in brawl.turns[0].hits] == [32, 22, 12]


def test_later_hits_go_for_the_less_armoured_location():
    brawl = fight([hero(profile="WS 55", weapons="sword"), foe(armour="head 2, right arm 1")], 23, 99, 1, 1, 1)
    assert [hit.spot for hit in brawl.turns[0].hits] == [32, 42, 52]


def test_a_hit_with_no_legal_location_lands_on_the_first_again():
    brawl = fight([hero(profile="WS 75", weapons="sword"), foe()], 5, 99, *[1] * 7)
    assert [hit.spot for hit in brawl.turns[0].hits] == [50, 40, 30, 20, 10, 100, 50]


def test_a_player_aims_each_hit():
    fighters = [hero(profile="WS 55", weapons="sword"), foe("A"), foe("B")]
    intent = line_up(fighters, Settings()).intents[0]
    attack = locate(Attack(intent, combat_dice(Settings()).roll(intent.test, Dice(23))), True, Dice())
    attack = replace(attack, aims={1: Aim(fighters[2].id, 1), 2: Aim(way=1)})
    brawl = resolve_brawl(line_up(fighters, Settings(), rolled=[attack]), Dice(99, 99, 1, 1, 1))
    a, b = fighters[1].id, fighters[2].id
    assert [(hit.target, hit.spot) for hit in brawl.turns[0].hits] == [(a, 32), (b, 42), (a, 52)]


def test_a_bare_success_lands_no_hit_unless_degrees_are_inclusive():
    fighters = [hero(weapons="sword"), foe()]
    assert not fight(fighters, 35, 99).turns[0].hits
    assert len(fight(fighters, 35, 99, 4, settings=Settings(degrees="inclusive")).turns[0].hits) == 1


def test_a_defender_has_one_parry_and_one_dodge_for_each_attacker():
    fighters = [
        hero("A", weapons="sword"),
        hero("B", weapons="sword"),
        foe(weapons="sword, shield", skills="Dodge Blow"),
    ]
    brawl = fight(fighters, 10, 20, 99, 50, 30, 4, 51, 4, 31, 4)
    guards = [[hit.defence and hit.defence.guard for hit in turn.hits] for turn in brawl.turns[:2]]
    assert guards == [[Guard.PARRY, Guard.DODGE, None], [Guard.PARRY, Guard.DODGE]]
    assert brawl.fighters[2].sheet.wounds == 0


def test_targets_are_spread_and_skip_what_the_weapon_cannot_harm():
    fighters = [hero(), hero(), hero(), stock("Ghost"), foe("A"), foe("B")]
    targets = [intent.target for intent in line_up(fighters, Settings()).intents[:3]]
    assert targets == [fighters[4].id, fighters[5].id, fighters[4].id]


def test_hits_move_on_from_the_fallen_who_still_strike_and_count():
    fighters = [hero(profile="WS 55", weapons="sword"), foe("A", "W 1", weapons="sword"), foe("B", "W 1")]
    brawl = fight(fighters, 23, 30, 99, 9, 1, 9, 1, 5)
    a, b = fighters[1].id, fighters[2].id
    assert [(hit.target, hit.spot, hit.moved) for hit in brawl.turns[0].hits] == [
        (a, 32, False),
        (b, 22, True),
        (None, None, False),
    ]
    assert brawl.fighters[0].sheet.wounds == 7
    assert (brawl.winner, brawl.verdict, brawl.totals) == (Side.PARTY, "wiped_out", {Side.PARTY: 3, Side.FOES: -4})


def test_a_wiped_out_side_loses_whatever_its_total():
    brawl = fight([hero(weapons="sword"), foe(profile="W 1 WS 60")], 30, 30, 9, 1, 1, 1, 1)
    assert (brawl.winner, brawl.totals[Side.FOES]) == (Side.PARTY, 3)


def test_with_both_sides_down_nobody_wins():
    brawl = fight([hero(profile="W 1", weapons="sword"), foe(profile="W 1", weapons="sword")], 30, 30, 9, 1, 9, 1)
    assert (brawl.winner, brawl.verdict, brawl.ending.settled) == (None, "both_down", True)


@pytest.mark.parametrize(
    ("scoring", "winner", "verdict"), [("net", Side.FOES, "totals"), ("successes", Side.PARTY, "successes")]
)
def test_scoring(scoring, winner, verdict):
    brawl = fight([hero(), hero(), foe()], 40, 99, 45, settings=Settings(scoring=scoring))
    assert (brawl.winner, brawl.verdict) == (winner, verdict)


def test_without_locations_every_hit_meets_body_armour():
    brawl = fight([hero(weapons="sword"), foe(armour="body 3")], 20, 99, 5, 5, settings=Settings(locations=False))
    assert [(hit.location, hit.wounds) for hit in brawl.turns[0].hits] == [(None, 2), (None, 2)]


def test_a_shield_gives_a_shooter_minus_10_and_a_pistol_can_jam():
    brawl = fight(
        [hero(weapons="pistol", talents="Specialist Weapon Group (Gunpowder)"), foe(weapons="sword, shield")], 97, 99
    )
    assert (brawl.turns[0].attack.roll.needed, brawl.turns[0].attack.mishap) == (30, "jams")


def test_a_cult_magus_who_rolls_30_has_two_attempts_and_each_success_makes_two_hits():
    # Burning Blood is of a Dark Lore, so each casting has a third die.
    faces = (99, 30, 7, 1, 6, 5, 10, 95, 2, 6, 6, 2, 50)
    brawl = fight([hero(profile="W 30"), stock("Cult Magus")], *faces, settings=Settings(dice="d100"))
    turn = brawl.turns[1]
    assert [(c.roll.needed, c.roll.success, c.miscast) for c in turn.castings] == [(13, True, ""), (13, False, "minor")]
    assert [(hit.spot, hit.wounds) for hit in turn.hits] == [(5, 11), (95, 3)]
    assert brawl.totals[Side.FOES] == 2


def test_on_table_dice_each_hit_does_the_effect_and_nobody_parries():
    fighters = [hero(profile="S 40", weapons="sword"), foe(weapons="sword, dagger")]
    brawl = fight(fighters, 5, 5, 2, 3, 32, settings=TABLE_DICE)
    assert [(hit.spot, hit.defence, hit.wounds) for hit in brawl.turns[0].hits] == [
        (32, None, 3),
        (22, None, 3),
        (12, None, 3),
    ]
    assert brawl.totals == {Side.PARTY: 3, Side.FOES: -3}


def test_on_2d12_a_failure_counts_its_steps_rounded_up():
    assert fight([hero(), foe()], 6, 7, 5, 6, settings=replace(TABLE_DICE, dice="2d12")).totals == {
        Side.PARTY: -1,
        Side.FOES: -2,
    }


def test_an_empty_side_or_a_brawl_without_attacks_is_refused():
    with pytest.raises(Refusal, match="side of the foes"):
        line_up([hero()], Settings())
    with pytest.raises(Refusal, match="can attack"):
        line_up([hero(), foe(status={"reach": Reach.RANGED})], Settings())


def sides(party, foes, settings=None):
    fighters = [hero(profile="WS 31") for _ in range(party)] + [foe(profile="WS 31") for _ in range(foes)]
    return line_up(fighters, settings or Settings())


@pytest.mark.parametrize(("few", "many", "wins"), [(1, 10, "96.7%"), (4, 8, "76.8%"), (5, 5, "47.6%")])
def test_under_net_scoring_numbers_hurt(few, many, wins):
    assert f"{float(odds_on_totals(sides(few, many), 'net')[Side.PARTY]):.1%}" == wins


def test_five_against_five_ties():
    assert f"{float(odds_on_totals(sides(5, 5), 'net')[None]):.1%}" == "4.9%"


def test_where_nobody_can_fall_the_forecast_matches_the_exact_totals():
    lineup = line_up([hero(profile="W 500 T 90"), foe(profile="WS 31 W 500"), foe(profile="WS 31 W 500")], Settings())
    result = forecast(lineup, None, random.Random(1))
    assert result.runs == result.wins + result.ties + result.losses >= 2000
    assert abs(result.wins / result.runs - odds_on_totals(lineup, "net")[Side.PARTY]) < result.margin
    assert (result.risks[0].out, result.risks[0].killed) == (0, 0)


def fighters_of(side):
    def build(name, reach, modifier, owner):
        return replace(stock(name), side=side, reach=reach, modifier=modifier, owner=owner)

    reach = st.sampled_from([Reach.ANY, Reach.ANY, Reach.RANGED, Reach.NONE])
    one = st.builds(
        build, st.sampled_from([name for name, _ in STOCK]), reach, st.integers(-2, 6), st.none() | st.just(1)
    )
    return st.lists(one, min_size=1, max_size=8)


ANY_SETTINGS = st.builds(
    Settings,
    dice=st.sampled_from(["2d6", "2d12", "d100"]),
    combat_dice=st.sampled_from(["d100", "table"]),
    degrees=st.sampled_from(["book", "inclusive"]),
    scoring=st.sampled_from(["net", "successes"]),
    locations=st.booleans(),
    lineball=st.booleans(),
)


@given(fighters_of(Side.PARTY), fighters_of(Side.FOES), ANY_SETTINGS, st.integers())
def test_any_brawl_keeps_the_rules(party, foes, settings, seed):
    try:
        lineup = line_up([*foes, *party], settings)
    except Refusal:
        assume(False)
    brawl = resolve_brawl(lineup, Dice(seed=seed))
    before = {fighter.id: fighter for fighter in lineup.fighters}
    fallen, lost = set(), Counter()
    for turn in brawl.turns:
        attacker, weapon = before[turn.attack.intent.attacker], turn.attack.intent.weapon
        if weapon.kind is Kind.SPELL:
            assert len(turn.castings) == turn.attack.hits
            each = weapon.hits or attacker.sheet.profile[Stat.MAG]
            assert len(turn.hits) == each * sum(casting.roll.success for casting in turn.castings)
        else:
            assert len(turn.hits) == turn.attack.hits
        guards = [(hit.target, hit.defence.guard) for hit in turn.hits if hit.defence]
        assert len(guards) == len(set(guards))
        for hit in turn.hits:
            within_reach = {
                f.id for f in before.values() if f.side is not attacker.side and reaches(attacker, weapon, f)
            }
            if hit.target is None:
                assert within_reach <= fallen
                continue
            assert hit.target in within_reach - fallen
            assert 1 <= hit.spot <= 100 if settings.locations else hit.spot is None
            lost[hit.target] += hit.wounds
            if hit.state is not State.STANDING:
                fallen.add(hit.target)
    history = list(chain(changes(lineup.fighters, brawl.fighters), changes(brawl.fighters, brawl.ending.outcome)))
    for after, ended in zip(brawl.fighters, brawl.ending.outcome, strict=True):
        assert after.sheet.wounds == max(0, before[after.id].sheet.wounds - lost[after.id])
        assert after.standing is (after.id not in fallen)
        assert revert(ended, history) == before[after.id]


def test_a_heavy_forecast_has_fewer_runs_and_a_wider_margin(monkeypatch):
    monkeypatch.setattr("rules.forecast.simulate.MAX_WORK", 100_000)

    def forecast_of(each_side, profile):
        fighters = [fighter(profile=profile) for fighter in (hero, foe) for _ in range(each_side)]
        return forecast(line_up(fighters, Settings()), None, random.Random(1), runs=200)

    duel, crowd, champions = forecast_of(1, "WS 40"), forecast_of(30, "WS 40"), forecast_of(30, "WS 99 A 5 W 500")
    assert 200 == duel.runs > crowd.runs > champions.runs > 0
    assert champions.wins + champions.ties + champions.losses == champions.runs
    assert champions.margin > duel.margin


def test_the_free_hit_on_the_helpless_does_not_move_to_a_foe_who_is_fit():
    sleeper = foe(profile="W 1").with_conditions((Condition("Helpless"),))
    heroes = [replace(hero(profile="WS 1 S 99"), id=id) for id in (101, 102)]
    lineup = line_up([*heroes, sleeper, replace(foe(), id=9)], Settings(), wanted={101: sleeper.id, 102: sleeper.id})
    brawl = resolve_brawl(lineup, Dice(99, 99, 99, seed=1))
    assert [hit.target for hit in brawl.hits] == [sleeper.id, None]
