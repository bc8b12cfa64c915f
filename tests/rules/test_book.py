"""The book's fight, the estimate of it, and the head start."""

import csv
import random
from dataclasses import replace
from pathlib import Path
from statistics import mean

import pytest

from rules.combat import book
from rules.combat.brawl import line_up
from rules.combat.encounter import Encounter
from rules.combat.estimate import book_chance
from rules.combat.fighter import Reach, Side
from rules.combat.tactics import take_turn
from rules.combat.totals import head_start, odds_on_totals, party_chance
from rules.settings import Settings
from tests.dice import Dice, foe, hero, stock
from tests.rules import matchups, playtest

# From a separate simulation of the book's melee, 300 fights each.
with Path(__file__).with_name("matchups.csv").open(encoding="utf-8") as file:
    KNOWN = [
        (matchups.typed(row["party"], row["foes"]), float(row["party_wins_by_the_book"]), float(row["rounds"]))
        for row in csv.DictReader(file)
    ]
RULES = Settings()


def with_head_start(fighters, settings=RULES):
    lineup = line_up(fighters, replace(settings, scoring="head_start"))
    return odds_on_totals(replace(lineup, head_start=head_start(lineup)), "head_start")


def test_the_books_fight_agrees_with_a_separate_simulation():
    rng, gaps, rounds = random.Random(1), [], []
    for fighters, chance, length in KNOWN:
        fights = [book.fight(fighters, RULES, rng) for _ in range(40)]
        gaps.append(abs(playtest.party_share(fight.winner for fight in fights) - chance))
        rounds.append(mean(fight.rounds for fight in fights) / length)
    assert mean(gaps) < 0.05
    assert mean(rounds) == pytest.approx(1, abs=0.05)


def test_a_third_attacker_has_twenty_more_and_an_archer_gives_and_gets_nothing():
    orc, party = stock("Orc"), [hero(weapons=weapon) for weapon in ("sword", "bow", "sword", "sword", "sword")]
    encounter, needed = Encounter(1, (*party, orc)), []
    for member in party:
        encounter, (strike,) = take_turn(encounter, member.id, RULES, Dice(99))
        needed.append(strike.act.roll.needed)
    assert needed == [40, 30, 50, 60, 60]


def test_a_turn_has_a_attacks_and_moves_on_when_its_target_falls():
    ogre, party = stock("Ogre"), [hero("Hans", "W 1"), hero("Kurt")]
    _, strikes = take_turn(Encounter(1, (*party, ogre)), ogre.id, RULES, Dice(5, 9, 1, 99, 99))
    assert [strike.target.name for strike in strikes] == ["Hans", "Kurt", "Kurt"]


def test_two_who_cannot_hurt_each_other_fight_to_no_end():
    ghosts = [stock("Ghost", side=Side.PARTY), stock("Ghost")]
    assert (book.fight(ghosts, RULES, random.Random(1)).winner, book_chance(ghosts, RULES)) == (None, 0.5)


def test_a_head_start_gives_the_known_matchups_their_chances():
    chances = [(party_chance(with_head_start(fighters)), known) for fighters, known, _ in KNOWN]
    assert mean(abs(ours - known) for ours, known in chances) < 0.06
    assert [
        (ours, known) for ours, known in chances if abs(known - 0.5) >= 0.25 and (ours > 0.5) != (known > 0.5)
    ] == []


@pytest.mark.parametrize("kind", playtest.SETS)
def test_the_play_test_finds_a_head_start_near_the_book_and_net_far_from_it(kind):
    results = [playtest.play(kind, seed, runs=30) for seed in range(8)]
    assert playtest.summary(results, "head_start")[0] < 8
    assert playtest.summary(results, "net")[0] > 15


@pytest.mark.parametrize("settings", [RULES, Settings(combat_dice="table"), Settings(dice="2d12", combat_dice="table")])
@pytest.mark.parametrize(
    "sides", [("1 Townsperson", "20 Troll"), ("6 Chaos Warrior", "1 Snotling"), ("1 Troll", "1 Snotling")]
)
def test_no_side_is_left_less_than_one_chance_in_a_hundred(sides, settings):
    odds = with_head_start(matchups.typed(*sides), settings)
    assert 0.01 <= min(odds[Side.PARTY], odds[Side.FOES]) < 0.04


def test_equals_have_no_head_start():
    assert head_start(line_up([hero(weapons="sword"), foe(weapons="sword")], RULES)).lead == 0


def test_the_estimate_counts_reach_magic_modifiers_and_wounds():
    def chance(opponent="Orc", **parts):
        return book_chance([hero(**{"weapons": "sword", **parts}), stock(opponent)], RULES)

    assert chance(weapons="bow", status={"reach": Reach.RANGED}) > 0.99
    assert chance("Ghost") < 0.01 < 0.7 < chance("Ghost", weapons="sword (Magical)")
    assert chance("Ghost", profile="Mag 2", skills="Channelling", weapons="Fire Ball") > 0.7
    assert chance(status={"modifier": -2}) < chance() - 0.1 < chance(status={"modifier": 2}) - 0.2
    assert chance(profile="W 3") < chance() - 0.1
