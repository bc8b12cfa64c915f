"""How a brawl is likely to go: sampled from the real engine, or exact on the totals alone."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt

from rules.combat.brawl import Lineup, resolve, score
from rules.combat.fighter import Side, State
from rules.dice import Rng, combat_dice
from rules.errors import Refusal
from rules.settings import Scoring

RUNS = 2000
# Only massed casters make more in one brawl, and their forecast would keep every other table waiting for minutes.
MAX_HITS = 600

# A side's total and its tie-break are counted as one number; no side has this many successful rolls.
_TIE_BREAK = 1000


@dataclass(frozen=True, slots=True)
class Risk:
    """In how many runs a character ends each way. No run counts twice."""

    name: str
    hurt: int
    out: int
    killed: int


@dataclass(frozen=True, slots=True)
class Forecast:
    runs: int
    wins: int
    ties: int
    losses: int
    risks: tuple[Risk, ...]

    @property
    def margin(self) -> float:
        """At 95% confidence, for the least certain figure there can be."""
        return 1.96 * sqrt(0.25 / self.runs)


def forecast(lineup: Lineup, rng: Rng, runs: int = RUNS) -> Forecast:
    winners: Counter[Side | None] = Counter()
    ends: Counter[tuple[int, State]] = Counter()
    hits = 0
    for run in range(1, runs + 1):
        brawl = resolve(lineup, rng)
        hits += sum(len(turn.hits) for turn in brawl.turns)
        if hits > MAX_HITS * max(10, run):
            raise Refusal(f"This brawl would have over {MAX_HITS} hits, too many to forecast. Resolve still plays it.")
        winners[brawl.winner] += 1
        for before, after in zip(lineup.fighters, brawl.fighters, strict=True):
            if before.is_character and after.sheet is not before.sheet:
                ends[after.id, after.state] += 1
    risks = tuple(
        Risk(f.name, ends[f.id, State.STANDING], ends[f.id, State.OUT], ends[f.id, State.DEAD])
        for f in lineup.fighters
        if f.is_character
    )
    return Forecast(runs, winners[Side.PARTY], winners[None], winners[Side.FOES], risks)


def _totals(lineup: Lineup, side: Side, scoring: Scoring) -> Counter[int]:
    dice, sides = combat_dice(lineup.settings), {fighter.id: fighter.side for fighter in lineup.fighters}
    totals = Counter({0: 1})
    for intent in lineup.intents:
        if sides[intent.attacker] is side:
            scores = Counter(score(roll, scoring) for roll in dice.outcomes(intent.test))
            before, totals = totals, Counter()
            for (degrees, successes), ways in scores.items():
                for total, ways_before in before.items():
                    totals[total + degrees * _TIE_BREAK + successes] += ways * ways_before
    return totals


def odds_on_totals(lineup: Lineup, scoring: Scoring) -> Mapping[Side | None, Fraction]:
    """The exact chance that each side, or neither, out-scores the other, before any roll or casualty."""
    party, foes = _totals(lineup, Side.PARTY, scoring), _totals(lineup, Side.FOES, scoring)
    wins = ties = lower = 0
    for total in sorted(party | foes):
        wins += party[total] * lower
        ties += party[total] * foes[total]
        lower += foes[total]
    ways = party.total() * foes.total()
    return {
        Side.PARTY: Fraction(wins, ways),
        None: Fraction(ties, ways),
        Side.FOES: Fraction(ways - wins - ties, ways),
    }


@dataclass(frozen=True, slots=True)
class Handicap:
    """The `net` rule works against the bigger side."""

    side: Side
    fighters: int
    opponents: int
    loses_on_net: Fraction
    wins_on_successes: Fraction


def outnumbering(lineup: Lineup) -> Side | None:
    sizes = Counter(fighter.side for fighter in lineup.fighters)
    return next((side for side in Side if sizes[side] >= 2 * sizes[side.other]), None)


def handicap(lineup: Lineup) -> Handicap | None:
    side = outnumbering(lineup)
    if side is None or (loses := odds_on_totals(lineup, "net")[side.other]) * 2 <= 1:
        return None
    if (wins := odds_on_totals(lineup, "successes")[side]) * 2 <= 1:
        return None
    size = sum(fighter.side is side for fighter in lineup.fighters)
    return Handicap(side, size, len(lineup.fighters) - size, loses, wins)
