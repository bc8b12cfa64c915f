"""The default scoring: nothing that hurts a side may help it, and the head start says why it is given."""

import random
from dataclasses import replace

import pytest

from rules.book.conditions import Condition
from rules.brawl.head_start import head_start
from rules.brawl.lineup import face_fear, line_up
from rules.brawl.resolve import resolve_brawl
from rules.combat.fighter import Fighter, Side
from rules.combat.foes import STOCK
from rules.errors import Refusal
from rules.settings import Settings
from tests.dice import Dice, foe, hero
from tests.rules import matchups
from tests.rules.exact_odds import odds_on_totals, party_chance
from tests.rules.matchups import typed

RULES = Settings()


def chance(fighters, settings=RULES):
    """The party's exact chance on totals, with its head start."""
    lineup = line_up(fighters, settings)
    return party_chance(odds_on_totals(lineup, settings.scoring, head_start(lineup).lead))


def under(fighters, side, name, **lasts):
    return [f.with_conditions((Condition(name, **lasts),)) if f.side is side else f for f in fighters]


def worse_for(side, fighters, rng):
    """The same matchup after each kind of change that should not help `side`."""
    victim = rng.choice([fighter for fighter in fighters if fighter.side is side])
    wounded = replace(victim, sheet=victim.sheet.with_wounds(victim.sheet.wounds - rng.choice((1, 1, 3, 6, 20))))
    condition = rng.choice([new for new in matchups.CONDITIONS if not victim.has_condition(new.name)])
    hindered = victim.with_conditions((*victim.sheet.conditions, condition))
    for changed in (wounded, hindered):
        yield [changed if fighter is victim else fighter for fighter in fighters]
    # For the other side, this is one more ally.
    yield [*fighters, Fighter(99, side.other, STOCK[rng.choice(matchups.EVERYONE)].sheet)]


def gains_from_harm(kind, seed):
    """By how much each such change raises the chance of the side that suffers it, in one random matchup."""
    rng = random.Random(f"{kind.__name__} {seed}")
    everyone, _ = kind(rng)
    # Small sides, where one fighter more or less matters most.
    fighters = [f for side in Side for f in [f for f in everyone if f.side is side][: rng.randint(1, 6)]]
    side = rng.choice(list(Side))
    sign = 1 if side is Side.PARTY else -1
    try:
        before = chance(fighters)
        return [sign * (chance(changed) - before) for changed in worse_for(side, fighters, rng)]
    except Refusal:
        return []


@pytest.mark.parametrize("kind", [matchups.melee, matchups.mixed, matchups.hindered])
def test_a_foe_a_wound_or_a_condition_never_helps_and_an_ally_never_hurts(kind):
    gains = {seed: gains_from_harm(kind, seed) for seed in range(100)}
    assert {seed: found for seed, found in gains.items() if max(found, default=0) > 0.05} == {}
    assert len([found for found in gains.values() if min(found, default=0) < -0.05]) > 20


def test_a_new_table_gives_a_head_start():
    assert Settings().scoring == "head_start"


def test_each_clanrat_more_is_worse_for_two_swordsmen():
    chances = [chance(typed("2 Watchman", f"{rats} Clanrat")) for rats in (1, 2, 3, 4, 12)]
    assert chances == sorted(chances, reverse=True)
    assert chances[0] > 0.85
    assert chances[-1] < 0.03


def test_a_weakling_does_not_sink_a_champion():
    alone = chance(typed("3 Thug", "1 Chaos Warrior"))
    assert chance(typed("3 Thug", "1 Chaos Warrior, 1 Cultist")) < alone < 0.3


@pytest.mark.parametrize(
    ("name", "lasts"),
    [("Afraid", {}), ("Stunned", {"rounds": 2}), ("Surprised", {"rounds": 1}), ("Unaware", {}), ("Stunned", {})],
)
def test_lost_turns_cost_the_side_that_loses_them(name, lasts):
    fighters = typed("4 Watchman", "4 Thug")
    assert chance(under(fighters, Side.PARTY, name, **lasts)) < chance(fighters) - 0.1
    assert chance(under(fighters, Side.FOES, name, **lasts)) > chance(fighters) + 0.1


def test_failing_the_new_fear_test_is_worse_than_passing_it():
    lineup = line_up(under(typed("2 Watchman", "2 Skeleton"), Side.PARTY, "Afraid"), RULES)
    passed, failed = face_fear(lineup, Dice(6, 6, 6, 6)), face_fear(lineup, Dice(1, 1, 1, 1))
    assert (len(passed.entries), len(failed.entries)) == (4, 2)
    chances = [party_chance(odds_on_totals(ready, "head_start", head_start(ready).lead)) for ready in (passed, failed)]
    assert chances[0] > chances[1] + 0.1


def test_a_crossbow_counts_for_its_reloading_and_less_if_it_is_empty():
    def book(weapon, **status):
        archer = hero(weapons=weapon, status=status)
        return head_start(line_up([archer, foe(weapons="sword")], RULES)).chance

    assert book("crossbow", unloaded={"Crossbow": 2}) < book("crossbow") < book("bow")


@pytest.mark.parametrize("scoring", ["head_start", "net", "successes"])
def test_a_side_that_is_all_helpless_loses(scoring):
    fighters = under([hero(profile="W 90"), hero(profile="W 90"), foe()], Side.PARTY, "Helpless")
    lineup = line_up(fighters, Settings(scoring=scoring))
    brawl = resolve_brawl(lineup, Dice(99, 1, 1), head_start(lineup))
    assert (brawl.winner, brawl.verdict, brawl.totals[Side.FOES] <= 0) == (Side.FOES, "helpless", True)
    assert odds_on_totals(lineup, scoring)[Side.FOES] == 1


def test_there_is_a_head_start_only_where_net_degrees_are_over_five_points_from_the_book():
    rng, found = random.Random(1), set()
    for _ in range(60):
        lineup = line_up(*matchups.melee(rng))
        start = head_start(lineup)
        if abs(party_chance(odds_on_totals(lineup, "net")) - start.chance) <= 0.05:
            assert start.lead == 0
        found.add(start.lead == 0)
    assert found == {True, False}


def wounded(fighters, side):
    return [replace(f, sheet=f.sheet.with_wounds(1)) if f.side is side else f for f in fighters]


@pytest.mark.parametrize(
    ("fighters", "side", "reason"),
    [
        (typed("4 Watchman", "20 Goblin"), Side.FOES, "outnumbered"),
        (typed("2 Watchman", "1 Clanrat"), Side.PARTY, "outnumbered"),
        (typed("1 Watchman", "1 Troll"), Side.FOES, "outclassed"),
        (wounded(typed("3 Thug", "3 Thug"), Side.PARTY), Side.FOES, "wounded"),
        (under(typed("3 Thug", "3 Thug"), Side.FOES, "Afraid"), Side.PARTY, "hindered"),
    ],
)
def test_a_head_start_has_its_main_reason(fighters, side, reason):
    start = head_start(line_up(fighters, RULES))
    assert (start.side, start.reason) == (side, reason)
