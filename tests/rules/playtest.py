"""`uv run python -m tests.rules.playtest [SEED]`: each scoring against the book. See docs/development/play-test.md."""

import random
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from statistics import mean

from rules.brawl.head_start import head_start
from rules.brawl.lineup import face_fear, line_up
from rules.brawl.resolve import resolve_brawl
from rules.combat.fighter import Side
from rules.errors import Refusal
from rules.turns import whole_fight
from tests.rules import matchups

# The estimate's constants were fitted to the matchups of other seeds.
SEED = 100
RUNS = 300
SETS = {matchups.melee: 150, matchups.mixed: 50, matchups.table_dice: 50, matchups.hindered: 100}
SCORINGS = ("net", "successes", "head_start")
LOPSIDED = 0.75


def party_share(winners):
    return mean({Side.PARTY: 1, None: 0.5, Side.FOES: 0}[winner] for winner in winners)


def wounds_lost(before, afterwards):
    def left(fighters):
        return sum(fighter.sheet.wounds for fighter in fighters if fighter.side is Side.PARTY)

    return mean(left(before) - left(after) for after in afterwards)


def whole_brawls(lineup, rng, runs):
    """As the bot resolves one: the Fear tests first, and then the head start of those who fight."""
    starts = {}
    for _ in range(runs):
        ready = face_fear(lineup, rng)
        rollers = tuple(intent.attacker for intent in ready.intents)
        if lineup.settings.scoring == "head_start" and rollers not in starts:
            starts[rollers] = head_start(ready)
        yield resolve_brawl(ready, rng, starts.get(rollers))


def play(kind, seed, runs=RUNS):
    """The party's chance in one matchup, by the book and in whole brawls under each scoring."""
    rng = random.Random(f"{kind.__name__} {seed}")
    while True:
        fighters, settings = kind(rng)
        try:
            lineup = line_up(fighters, settings)
            break
        except Refusal:
            continue
    fights = [whole_fight.fight(fighters, settings, rng) for _ in range(runs)]
    chances = {
        "book": party_share(fight.winner for fight in fights),
        "book wounds": wounds_lost(fighters, (fight.encounter.fighters for fight in fights)),
    }
    for scoring in SCORINGS:
        scored = replace(lineup, settings=replace(settings, scoring=scoring))
        brawls = list(whole_brawls(scored, rng, runs))
        chances[scoring] = party_share(brawl.winner for brawl in brawls)
    return chances | {"brawl wounds": wounds_lost(fighters, (brawl.fighters for brawl in brawls))}


def summary(results, scoring):
    """The mean gap in points, and in how many of how many lopsided matchups the other side is the favourite."""
    lopsided = [result for result in results if max(result["book"], 1 - result["book"]) >= LOPSIDED]
    wrong = [result for result in lopsided if (result[scoring] > 0.5) != (result["book"] > 0.5)]
    return 100 * mean(abs(result[scoring] - result["book"]) for result in results), len(wrong), len(lopsided)


def main(seed):
    with ProcessPoolExecutor() as pool:
        for kind, count in SETS.items():
            results = list(pool.map(play, [kind] * count, [f"{seed} {n}" for n in range(count)]))
            by_book, by_brawl = (mean(result[f"{way} wounds"] for result in results) for way in ("book", "brawl"))
            print(
                f"{kind.__name__}, {count} matchups: the party loses {by_book:.0f} Wounds, or in a brawl {by_brawl:.0f}"
            )
            for scoring in SCORINGS:
                gap, wrong, lopsided = summary(results, scoring)
                print(
                    f"  {scoring:<11} mean gap {gap:4.1f} points, wrong favourite in {wrong} of {lopsided}", flush=True
                )


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else SEED)
