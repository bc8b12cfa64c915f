"""The threats between the fighters of one fight, each worked out once for all who are alike."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from operator import attrgetter

from rules.book.conditions import Conditions
from rules.book.weapons import Weapon
from rules.character.sheet import Sheet
from rules.combat.fighter import Fighter, Side
from rules.combat.hands import held, in_hand, usable
from rules.combat.shooting import lacking_for
from rules.settings import Settings
from rules.strength.threat import NO_THREAT, Threat, threat

# A threat takes longer to work out the more Wounds its target has, so both are counted in Wounds.
_THREAT_WORK = 100
_MAX_WORK = 60_000

# Fighters are alike if they differ only in these: who they are, and how their fight has gone.
_PASSING = (
    "id",
    "owner",
    "sheet",
    "state",
    "target",
    "spent",
    "stance",
    "unloaded",
    "old_hurts",
    "name",
    "dead",
    "fired",
    "loosed",
    "retrieved",
)
_FIGHTER_PARTS = attrgetter(*(part.name for part in fields(Fighter) if part.name not in _PASSING))
_SHEET_PARTS = attrgetter(*(part.name for part in fields(Sheet) if part.name not in _PASSING))


@dataclass(frozen=True, slots=True)
class Armed:
    """A fighter, and the weapon that they fight with."""

    fighter: Fighter
    weapon: Weapon
    # The same for all who are alike in everything but name.
    kind: int


class Threats:
    """Each attacker's threat to each target, kept by their kinds."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._kinds: list[object] = []
        self._by_pair: dict[tuple[int, int], Threat] = {}
        self._first_to: dict[int, Threat] = {}
        self._work = 0

    def arm(self, fighters: Sequence[Fighter], side: Side) -> list[Armed]:
        """One side's fighters, each with the weapon that they would use on the other's."""
        opponents = [fighter for fighter in fighters if fighter.side is not side]
        return [self.against(opponents, fighter) for fighter in fighters if fighter.side is side]

    def against(self, opponents: Sequence[Fighter], fighter: Fighter) -> Armed:
        """A fighter with the weapon that they would use on these opponents. One that was dropped is soon picked up."""
        if fighter.dropped:
            fighter = replace(fighter, dropped=())
        return self._armed(fighter, in_hand(fighter, opponents, harmless=False) or held(fighter, opponents))

    def under(self, conditions: Conditions, armed: Armed) -> Armed:
        """The same fighter under other conditions."""
        return self._armed(armed.fighter.with_conditions(conditions), armed.weapon)

    def _armed(self, fighter: Fighter, weapon: Weapon) -> Armed:
        if fighter.stance:
            # It ends with their next turn.
            fighter = replace(fighter, stance=None)
        nameless = (weapon.name, _SHEET_PARTS(fighter.sheet), _FIGHTER_PARTS(fighter))
        if nameless not in self._kinds:
            self._kinds.append(nameless)
        return Armed(fighter, weapon, self._kinds.index(nameless))

    def between(self, attacker: Armed, target: Armed) -> Threat:
        """One attacker's threat to one target."""
        pair = (attacker.kind, target.kind)
        if pair in self._by_pair:
            return self._by_pair[pair]
        # Dozens who all differ make too many pairs. Their later attackers are taken to be like their first.
        if self._work > _MAX_WORK and target.kind in self._first_to:
            return self._first_to[target.kind]
        self._work += _THREAT_WORK + target.fighter.sheet.wounds
        found = NO_THREAT
        if usable(attacker.fighter.sheet) and not lacking_for(attacker.fighter, attacker.weapon):
            found = threat(attacker.fighter, attacker.weapon, target.fighter, target.weapon, self.settings)
        self._by_pair[pair] = found
        if found.progress:
            self._first_to.setdefault(target.kind, found)
        return found
