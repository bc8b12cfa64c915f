"""How much work a brawl is to play. It is counted and not timed, so a busy machine gives the same Forecast.

A unit is about a microsecond on the machine of docs/development/performance.md.
"""

from collections import Counter

from rules.book.weapons import Kind
from rules.brawl.lineup import Lineup
from rules.brawl.resolve import Brawl
from rules.combat.attacks import Attack, Intent
from rules.combat.fighter import Fighter
from rules.combat.magic import most_hits
from rules.dice import combat_dice

# What one of each costs.
_FIGHTER = 26
_CASTING = 75
_HIT = 70
_DEFENCE = 30
_CRITICAL = 70
# A hit whose target has fallen looks at every opponent for another.
_OPPONENT = 1.6
# A hit takes twice as long where a sheet lists this many things.
_LONG_SHEET = 150


class Workload:
    """What each run of one lineup costs."""

    def __init__(self, lineup: Lineup) -> None:
        sizes = Counter(fighter.side for fighter in lineup.fighters)
        self._opponents = {fighter.id: sizes[fighter.side.other] for fighter in lineup.fighters}
        self._slowness = 1 + max(map(_things_listed, lineup.fighters)) / _LONG_SHEET

    def of(self, brawl: Brawl) -> float:
        """The work that this run took."""
        work = 0.0
        for onslaught in brawl.turns:
            work += _CASTING * len(onslaught.castings)
            for hit in onslaught.hits:
                work += _HIT
                if hit.defence:
                    work += _DEFENCE
                if hit.critical:
                    work += _CRITICAL
                if hit.moved or hit.target is None:
                    work += _OPPONENT * self._opponents[onslaught.attack.intent.attacker]
        return _FIGHTER * len(brawl.fighters) + work * self._slowness


def _things_listed(fighter: Fighter) -> int:
    sheet = fighter.sheet
    return len(sheet.skills) + len(sheet.talents) + len(sheet.weapons) + len(sheet.conditions)


def most_hits_possible(lineup: Lineup) -> int:
    """How many hits one run would have if every die fell as well as it can."""
    dice = combat_dice(lineup.settings)
    fighters = {fighter.id: fighter for fighter in lineup.fighters}

    def attempts(entry: Attack | Intent) -> int:
        if isinstance(entry, Attack):
            return entry.hits
        return max(Attack(entry, roll).hits for roll in dice.outcomes(entry.test))

    total = 0
    for entry, intent in zip(lineup.entries, lineup.intents, strict=True):
        hits_each = 1
        if intent.weapon.kind is Kind.SPELL:
            hits_each = most_hits(intent.weapon, fighters[intent.attacker].sheet)
        total += attempts(entry) * hits_each
    return total
