"""A brawl before its hits land: who fights, with what and at whom, and who dares to."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from rules.book import conditions
from rules.book.conditions import AFRAID
from rules.book.weapons import Weapon
from rules.checks import fear
from rules.combat.attacks import Attack, Intent, intend
from rules.combat.fighter import Fighter, Side
from rules.combat.hands import at_hand, harms, held, in_hand, reaches
from rules.dice import Rng, Roll, combat_dice
from rules.errors import Refusal
from rules.settings import Settings


@dataclass(frozen=True, slots=True)
class FearTest:
    """The new test that someone who is Afraid makes before their attack roll."""

    roll: Roll
    before_fortune: Roll | None = None


def require_two_sides(fighters: Iterable[Fighter]) -> None:
    """Refuse unless each side has someone standing."""
    standing = {fighter.side for fighter in fighters if fighter.standing}
    for side, advice in (
        (Side.PARTY, "Players join with /character create or /character use; the GM can also name who fights."),
        (Side.FOES, "Name some, as in /brawl foes: 3 goblins, orc."),
    ):
        if side not in standing:
            raise Refusal(f"Nobody is standing on the side of the {side}. {advice}")


class Battlefield:
    """The two sides while a brawl is declared and resolved: who holds what, and who is on whom."""

    def __init__(
        self,
        fighters: Sequence[Fighter],
        settings: Settings,
        intents: Iterable[Intent] = (),
        wanted: Mapping[int, int] | None = None,
        tested_fear: Collection[int] = (),
    ) -> None:
        """Set out the sides with the `intents` that are fixed already.

        `wanted` holds the first targets of those who have picked one, or been shown one, but have not rolled.
        """
        self.settings = settings
        self.dice = combat_dice(settings)
        self.sides = {side: [fighter for fighter in fighters if fighter.side is side] for side in Side}
        self.fighters = {fighter.id: fighter for side in Side for fighter in self.sides[side]}
        self.attackers: dict[int, set[int]] = {fighter.id: set() for fighter in fighters}
        self._held: dict[int, Weapon] = {}
        self._tested_fear = tested_fear
        for intent in intents:
            self._note(intent)
        for attacker, target in (wanted or {}).items():
            if attacker in self.fighters and attacker not in self._held and target in self.attackers:
                self.attackers[target].add(attacker)

    def require_fight(self) -> None:
        """Refuse unless each side has someone standing, and somebody can attack."""
        require_two_sides(self.fighters.values())
        if not any(map(self.weapon_of, self.fighters.values())):
            raise Refusal(
                "Nobody in this brawl can attack anybody. Check reach, weapons and conditions with /encounter show."
            )

    def stopped_by(self, fighter: Fighter) -> str:
        """The condition that keeps a fighter from rolling. Fear does so only once their new test has been made."""
        if fighter.id in self._tested_fear:
            return fighter.disabled_by
        return conditions.disabling(conditions.without(fighter.sheet.conditions, AFRAID))

    def weapon_of(self, fighter: Fighter) -> Weapon | None:
        """What a fighter attacks with. None for one who cannot act, or can reach nobody."""
        if self.stopped_by(fighter):
            return None
        return in_hand(fighter, self.opponents(fighter), empty=False)

    def weapons_for(self, fighter: Fighter) -> list[Weapon]:
        """All that a fighter could attack with. A brawl leaves no time to reload."""
        loaded = [weapon for weapon in at_hand(fighter) if weapon.name not in fighter.unloaded]
        return [weapon for weapon in loaded if self.targets(fighter, weapon)]

    def opponents(self, fighter: Fighter) -> list[Fighter]:
        """The other side, as they stood when the brawl began."""
        return self.sides[fighter.side.other]

    def targets(self, attacker: Fighter, weapon: Weapon) -> list[Fighter]:
        """The opponents who still stand, and whom this weapon can reach."""
        now = (self.fighters[opponent.id] for opponent in self.opponents(attacker))
        return [target for target in now if target.standing and reaches(attacker, weapon, target)]

    def default_target(self, attacker: Fighter, weapon: Weapon) -> Fighter | None:
        """The opponent with the fewest other attackers, among those whom the weapon can harm if there are any."""
        targets = self.targets(attacker, weapon)
        harmable = [target for target in targets if harms(weapon, target)]

        def other_attackers(target: Fighter) -> int:
            attackers = self.attackers[target.id]
            if attacker.id in attackers:
                return len(attackers) - 1
            return len(attackers)

        return min(harmable or targets, key=other_attackers, default=None)

    def declare(self, fighter: Fighter, wanted: int | None = None) -> Intent | None:
        """Fix a fighter's weapon and first target. None for one who cannot attack."""
        weapon = self.weapon_of(fighter)
        if weapon is None:
            return None
        target = self.within_reach(fighter, weapon, wanted) or self.default_target(fighter, weapon)
        if target is None:
            return None
        return self._note(intend(fighter, weapon, target, self.holding(target), self.dice))

    def within_reach(self, attacker: Fighter, weapon: Weapon, wanted: int | None) -> Fighter | None:
        """The target that was wanted, if this attacker can still hit them."""
        target = self.fighters.get(wanted or 0)
        if target is None or not target.standing or target.side is attacker.side:
            return None
        if not reaches(attacker, weapon, target):
            return None
        return target

    def holding(self, fighter: Fighter) -> Weapon:
        """What a fighter defends with."""
        if fighter.id not in self._held:
            self._held[fighter.id] = held(fighter, self.opponents(fighter))
        return self._held[fighter.id]

    def _note(self, intent: Intent) -> Intent:
        """Record what an attacker holds, and whom they are on."""
        self._held[intent.attacker] = intent.weapon
        self.attackers.get(intent.target, set()).add(intent.attacker)
        return intent


@dataclass(frozen=True, slots=True)
class Lineup:
    """A brawl with nothing left to choose: only dice remain."""

    fighters: tuple[Fighter, ...]
    settings: Settings
    first_round: bool
    # In roster order: the attack of whoever has rolled, the intent of whoever has not.
    entries: tuple[Attack | Intent, ...]
    fear_tests: Mapping[int, FearTest] = field(default_factory=dict)

    @property
    def intents(self) -> list[Intent]:
        """The intent of each entry, whether it has been rolled or not."""
        intents = []
        for entry in self.entries:
            if isinstance(entry, Attack):
                intents.append(entry.intent)
            else:
                intents.append(entry)
        return intents

    @property
    def to_test_fear(self) -> list[Fighter]:
        """Those who will roll only if they first pass a Fear test."""
        waiting = {entry.attacker for entry in self.entries if isinstance(entry, Intent)}
        return [fighter for fighter in self.fighters if fighter.id in waiting and fighter.has_condition(AFRAID)]


def line_up(
    fighters: Sequence[Fighter],
    settings: Settings,
    first_round: bool = True,
    rolled: Iterable[Attack] = (),
    wanted: Mapping[int, int] | None = None,
    fear_tests: Mapping[int, FearTest] | None = None,
) -> Lineup:
    """Fill in the default choices for all who have not rolled. `wanted` holds first targets picked so far."""
    present = {fighter.id for fighter in fighters}
    attacks = {attack.intent.attacker: attack for attack in rolled if attack.intent.attacker in present}
    tests = {id: test for id, test in (fear_tests or {}).items() if id in present}
    wanted = wanted or {}
    intents = [attack.intent for attack in attacks.values()]
    battlefield = Battlefield(fighters, settings, intents, wanted, tests)
    battlefield.require_fight()
    roster = tuple(battlefield.fighters.values())
    entries: list[Attack | Intent] = []
    for fighter in roster:
        if fighter.id in attacks:
            entries.append(attacks[fighter.id])
        elif intent := battlefield.declare(fighter, wanted.get(fighter.id)):
            entries.append(intent)
    return Lineup(roster, settings, first_round, tuple(entries), tests)


def face_fear(lineup: Lineup, rng: Rng) -> Lineup:
    """Roll the Fear tests that are still to make. Whoever passes is no longer Afraid, and the others do not roll."""
    afraid = lineup.to_test_fear
    if not afraid:
        return lineup
    fighters = {fighter.id: fighter for fighter in lineup.fighters}
    tests = dict(lineup.fear_tests)
    frozen = set()
    for fighter in afraid:
        roll = fear.roll_to_master_fear(fighter.sheet, lineup.settings, rng)
        tests[fighter.id] = FearTest(roll)
        fighters[fighter.id] = replace(fighter, sheet=fear.after_fear(fighter.sheet, roll.success))
        if not roll.success:
            frozen.add(fighter.id)
    entries = tuple(entry for entry in lineup.entries if isinstance(entry, Attack) or entry.attacker not in frozen)
    return replace(lineup, fighters=tuple(fighters.values()), entries=entries, fear_tests=tests)
