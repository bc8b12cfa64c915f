"""How a brawl is likely to go, sampled from the real engine."""

from collections import Counter
from dataclasses import dataclass
from math import sqrt

from rules.brawl.estimate import book_chance
from rules.brawl.head_start import HeadStart
from rules.brawl.lineup import Lineup
from rules.brawl.resolve import resolve_brawl
from rules.combat.fighter import Fighter, Side, State
from rules.dice import Rng
from rules.errors import Refusal
from rules.forecast.workload import Workload, most_hits_possible
from rules.strength.threats import Threats

RUNS = 2000
# In the units of `workload`. Every other table waits for a forecast.
MAX_WORK = 2_500_000
# Only massed casters average more in one brawl, and `MAX_WORK` would pay for too few runs to tell anything.
MAX_HITS = 600
# Past this a single run could overspend it.
_MAX_HITS_POSSIBLE = 20 * MAX_HITS
_TOO_MANY_HITS = f"This brawl could have over {MAX_HITS} hits, too many to forecast. Resolve still plays it."


@dataclass(frozen=True, slots=True)
class Risk:
    """In how many runs a character ends each way. No run counts twice."""

    name: str
    hurt: int
    out: int
    killed: int


@dataclass(frozen=True, slots=True)
class Forecast:
    """In how many runs the party wins, ties and loses."""

    runs: int
    wins: int
    ties: int
    losses: int
    risks: tuple[Risk, ...]
    # The party's chance in the book's fight.
    book: float
    head_start: HeadStart | None

    @property
    def margin(self) -> float:
        """The margin of error at 95% confidence, for the least certain figure there can be."""
        return 1.96 * sqrt(0.25 / self.runs)


def forecast(lineup: Lineup, start: HeadStart | None, rng: Rng, runs: int = RUNS) -> Forecast:
    """Play a brawl many times, with its head start. A heavy fight gets as many runs as `MAX_WORK` pays for."""
    if most_hits_possible(lineup) > _MAX_HITS_POSSIBLE:
        raise Refusal(_TOO_MANY_HITS)
    winners: Counter[Side | None] = Counter()
    ends: Counter[tuple[int, State]] = Counter()
    workload = Workload(lineup)
    work = 0.0
    hits = 0
    while winners.total() < runs and work < MAX_WORK:
        brawl = resolve_brawl(lineup, rng, start)
        work += workload.of(brawl)
        winners[brawl.winner] += 1
        hits += sum(len(onslaught.hits) for onslaught in brawl.turns)
        if hits > MAX_HITS * max(10, winners.total()):
            raise Refusal(_TOO_MANY_HITS)
        wounded = {hit.target for hit in brawl.hits if hit.wounds}
        for after in brawl.fighters:
            if after.is_character and after.id in wounded:
                ends[after.id, after.state] += 1
    risks = tuple(_risk(fighter, ends) for fighter in lineup.fighters if fighter.is_character)
    book = book_chance(lineup.fighters, Threats(lineup.settings), lineup.fear_tests)
    return Forecast(winners.total(), winners[Side.PARTY], winners[None], winners[Side.FOES], risks, book, start)


def _risk(character: Fighter, ends: Counter[tuple[int, State]]) -> Risk:
    """A character's Risk, from the count of runs that left each wounded character in each state."""
    id = character.id
    return Risk(character.name, hurt=ends[id, State.STANDING], out=ends[id, State.OUT], killed=ends[id, State.DEAD])
