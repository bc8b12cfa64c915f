"""The book's fight, the estimate of it, and the head start."""

import csv
import random
from dataclasses import replace
from pathlib import Path
from statistics import mean

import pytest

from rules.book.conditions import Condition
from rules.brawl.estimate import book_chance
from rules.brawl.head_start import head_start
from rules.brawl.lineup import line_up
from rules.combat.encounter import Encounter
from rules.combat.fighter import Reach, Side
from rules.settings import Settings
from rules.strength.threats import Threats
from rules.strength.worth import is_half_down, worths
from rules.turns import whole_fight
from rules.turns.tactics import take_turn
from tests.dice import Dice, foe, hero, stock
from tests.rules import matchups, playtest
from tests.rules.exact_odds import odds_on_totals

# From a separate simulation of the book's melee, 300 fights each. It breaks a side by counting heads.
with Path(__file__).with_name("matchups.csv").open(encoding="utf-8") as file:
    KNOWN = [
        (matchups.typed(row["party"], row["foes"]), float(row["party_wins_by_the_book"]), float(row["rounds"]))
        for row in csv.DictReader(file)
    ]
RULES = Settings()


def with_head_start(fighters, settings=RULES):
    lineup = line_up(fighters, replace(settings, scoring="head_start"))
    return odds_on_totals(lineup, "head_start", head_start(lineup).lead)


def test_the_books_fight_agrees_with_a_separate_simulation(monkeypatch):
    monkeypatch.setattr(whole_fight, "worths", lambda fighters, side, _: {f.id: 1 for f in fighters if f.side is side})
    rng, gaps, rounds = random.Random(1), [], []
    for fighters, chance, length in KNOWN:
        fights = [whole_fight.fight(fighters, RULES, rng) for _ in range(40)]
        gaps.append(abs(playtest.party_share(fight.winner for fight in fights) - chance))
        rounds.append(mean(fight.rounds for fight in fights) / length)
    assert mean(gaps) < 0.05
    assert mean(rounds) == pytest.approx(1, abs=0.05)


def test_a_third_attacker_has_twenty_more_and_an_archer_gives_and_gets_nothing():
    orc, party = stock("Orc"), [hero(weapons=weapon) for weapon in ("sword", "bow", "sword", "sword", "sword")]
    encounter, needed = Encounter(1, (*party, orc)), []
    for member in party:
        encounter, taken = take_turn(encounter, member.id, RULES, Dice(99))
        needed.append(taken.strikes[0].act.roll.needed)
    assert needed == [40, 30, 50, 60, 60]


def test_a_turn_has_a_attacks_and_moves_on_when_its_target_falls():
    ogre, party = stock("Ogre"), [hero("Hans", "W 1"), hero("Kurt")]
    _, taken = take_turn(Encounter(1, (*party, ogre)), ogre.id, RULES, Dice(5, 9, 1, 99, 99))
    assert [strike.target.name for strike in taken.strikes] == ["Hans", "Kurt", "Kurt"]


def test_two_who_cannot_hurt_each_other_fight_to_no_end():
    ghosts = [stock("Ghost", side=Side.PARTY), stock("Ghost")]
    assert (whole_fight.fight(ghosts, RULES, random.Random(1)).winner, book_chance(ghosts, Threats(RULES))) == (
        None,
        0.5,
    )


@pytest.mark.parametrize("size", range(1, 8))
def test_a_side_of_equals_breaks_when_half_of_them_are_down_even_if_one_has_a_scratch(size):
    fighters = matchups.typed("2 Thug", f"{size} Goblin")
    fighters[2] = replace(fighters[2], sheet=fighters[2].sheet.with_wounds(7))
    worth = worths(fighters, Side.FOES, Threats(RULES))
    ids = list(worth)
    assert [is_half_down(worth, ids[:down]) for down in range(size + 1)] == [
        2 * down >= size for down in range(size + 1)
    ]


def test_the_books_fight_goes_on_until_the_champion_falls():
    rng = random.Random(1)
    fights = [
        whole_fight.fight(matchups.typed("4 Soldier", "1 Chaos Warrior, 1 Cultist"), RULES, rng) for _ in range(20)
    ]
    won = [fight.encounter.fighters for fight in fights if fight.winner is Side.PARTY]
    assert len(won) > 10
    assert not any(fighter.standing for fighters in won for fighter in fighters if fighter.name == "Chaos Warrior")


@pytest.mark.parametrize("kind", playtest.SETS)
def test_the_play_test_finds_a_head_start_near_the_book_and_net_far_from_it(kind):
    results = [playtest.play(kind, seed, runs=30) for seed in range(8)]
    assert playtest.summary(results, "head_start")[0] < 8
    assert playtest.summary(results, "net")[0] > 15


@pytest.mark.parametrize("settings", [RULES, Settings(combat_dice="table"), Settings(dice="2d12", combat_dice="table")])
@pytest.mark.parametrize(
    "sides", [("1 Townsperson", "20 Troll"), ("20 Goblin", "1 Townsperson"), ("1 Troll", "1 Snotling")]
)
def test_a_head_start_leaves_no_side_less_than_one_chance_in_a_hundred(sides, settings):
    odds = with_head_start(matchups.typed(*sides), settings)
    assert 0.01 <= min(odds[Side.PARTY], odds[Side.FOES]) < 0.04


def test_equals_have_no_head_start():
    assert head_start(line_up([hero(weapons="sword"), foe(weapons="sword")], RULES)).lead == 0


def test_the_estimate_counts_reach_magic_modifiers_and_wounds():
    def chance(opponent="Orc", **parts):
        return book_chance([hero(**{"weapons": "sword", **parts}), stock(opponent)], Threats(RULES))

    assert chance(weapons="bow", status={"reach": Reach.RANGED}) > 0.99
    assert chance("Ghost") < 0.01 < 0.7 < chance("Ghost", weapons="sword (Magical)")
    assert chance("Ghost", profile="Mag 2", skills="Channelling", weapons="Fire Ball") > 0.7
    assert chance(status={"modifier": -2}) < chance() - 0.1 < chance(status={"modifier": 2}) - 0.2
    assert chance(profile="W 3") < chance() - 0.1


@pytest.mark.parametrize("combat_dice", ["d100", "table"])
def test_the_gms_own_condition_counts_on_a_casters_threat(combat_dice):
    threats = Threats(Settings(combat_dice=combat_dice))
    magus = stock("Cult Magus")
    ill = magus.with_conditions((Condition("Galloping Trots", modifier=-3),))
    well, ill = threats.arm([magus, ill, hero()], Side.FOES)
    (target,) = threats.arm([magus, hero()], Side.PARTY)
    assert well.weapon.name == "Burning Blood"
    assert threats.between(ill, target).progress < threats.between(well, target).progress


@pytest.mark.parametrize(("attackers", "is_deadlock"), [(1, True), (3, False)])
def test_a_foe_whom_only_outnumbering_can_wound_is_no_deadlock(attackers, is_deadlock):
    party = [hero(weapons="dagger") for _ in range(attackers)]
    netter = foe(profile="T 40", weapons="net")
    played = whole_fight.fight([*party, netter], Settings(combat_dice="table"), random.Random(1))
    assert (played.stop == "deadlock") is is_deadlock
