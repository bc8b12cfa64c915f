"""The brawl: one attack roll each, every hit resolved, and a winner."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rules.armour import Armour, location_of
from rules.combat import magic
from rules.combat.attacks import Aim, Attack, Intent, blow_of, intend, locate
from rules.combat.ending import Ending
from rules.combat.fighter import Fighter, Guard, Side
from rules.combat.hands import harms, held, in_hand, reaches
from rules.combat.hits import Blow, Hit, best_guard, land
from rules.dice import Casting, Rng, Roll, combat_dice
from rules.errors import Refusal
from rules.settings import Scoring, Settings
from rules.weapons import Kind, Weapon

Verdict = Literal["wiped_out", "totals", "successes", "tie", "both_down", "broken"]

_DEFAULT_AIM = Aim()


@dataclass(frozen=True, slots=True)
class Turn:
    """What one fighter's roll came to."""

    attack: Attack
    castings: tuple[Casting, ...]
    hits: tuple[Hit, ...]


@dataclass(frozen=True, slots=True)
class HeadStart:
    """The degrees that one side is given before the dice."""

    # The party's; negative where it is the foes who have it.
    lead: int

    @property
    def side(self) -> Side | None:
        if self.lead == 0:
            return None
        return Side.PARTY if self.lead > 0 else Side.FOES

    @property
    def degrees(self) -> int:
        return abs(self.lead)


@dataclass(frozen=True, slots=True)
class Brawl:
    """A brawl once every die has fallen."""

    turns: tuple[Turn, ...]
    scoring: Scoring
    totals: Mapping[Side, int]
    winner: Side | None
    verdict: Verdict
    ending: Ending
    # It is part of the totals.
    head_start: HeadStart | None = None

    @property
    def fighters(self) -> tuple[Fighter, ...]:
        """As the blows left them, before anyone fled or was taken."""
        return self.ending.fighters

    def without(self, ids: Collection[int]) -> "Brawl":
        """With no trace of some fighters, their rolls or the hits on them. The totals and the verdict stand."""
        turns = tuple(
            replace(turn, hits=tuple(hit for hit in turn.hits if hit.target not in ids))
            for turn in self.turns
            if turn.attack.intent.attacker not in ids
        )
        fighters = tuple(fighter for fighter in self.fighters if fighter.id not in ids)
        return replace(self, turns=turns, ending=replace(self.ending, fighters=fighters))


def score(roll: Roll, scoring: Scoring) -> tuple[int, int]:
    """What a roll adds to its side's total, and to the count that breaks a tie."""
    if scoring != "successes":
        return (roll.degrees if roll.success else -roll.degrees), 0
    if roll.success:
        return roll.degrees, 1
    return 0, 0


def spots(first: int, n: int) -> dict[Literal[-1, 1], int]:
    """Where hit n beyond the first may land, by the way that it moves."""
    if n == 0:
        return {}
    ways: dict[Literal[-1, 1], int] = {-1: first - 10 * n, 1: first + 10 * n}
    return {way: spot for way, spot in ways.items() if 1 <= spot <= 100}


def spot_of(first: int, n: int, way: Literal[-1, 1] | None, armour: Armour) -> int:
    """Where hit n lands: the way chosen, else on the less armoured location, else where the first did."""
    legal = spots(first, n)
    if way is not None and way in legal:
        return legal[way]
    return min(legal.values(), key=lambda spot: (armour[location_of(spot)], spot), default=first)


class Field:
    """The two sides while a brawl is declared and resolved: who holds what, and who is on whom."""

    def __init__(
        self,
        fighters: Sequence[Fighter],
        settings: Settings,
        intents: Iterable[Intent] = (),
        wanted: Mapping[int, int] | None = None,
    ) -> None:
        """`wanted` holds the first targets of those who have picked one, or been shown one, but have not rolled."""
        self.settings, self.dice = settings, combat_dice(settings)
        self.sides = {side: [fighter for fighter in fighters if fighter.side is side] for side in Side}
        self.fighters = {fighter.id: fighter for side in Side for fighter in self.sides[side]}
        self.attackers: dict[int, set[int]] = {fighter.id: set() for fighter in fighters}
        self._held: dict[int, Weapon] = {}
        for intent in intents:
            self._note(intent)
        for attacker, target in (wanted or {}).items():
            if attacker in self.fighters and attacker not in self._held and target in self.attackers:
                self.attackers[target].add(attacker)

    def require_fight(self) -> None:
        for side, advice in (
            (
                Side.PARTY,
                "Players join with /character create or /character use; the GM can also name who fights.",
            ),
            (Side.FOES, "Name some, as in /brawl foes: 3 goblins, orc."),
        ):
            if not self.sides[side]:
                raise Refusal(f"Nobody is standing on the side of the {side}. {advice}")
        if not any(map(self.weapon_of, self.fighters.values())):
            raise Refusal(
                "Nobody in this brawl can attack anybody. Check reach, weapons and conditions with /encounter show."
            )

    def weapon_of(self, fighter: Fighter) -> Weapon | None:
        """What a fighter attacks with. None for one who cannot act, or can reach nobody."""
        return None if fighter.disabled_by else in_hand(fighter, self.opponents(fighter))

    def opponents(self, fighter: Fighter) -> list[Fighter]:
        """As they stood when the brawl began."""
        return self.sides[fighter.side.other]

    def targets(self, attacker: Fighter, weapon: Weapon) -> list[Fighter]:
        now = (self.fighters[opponent.id] for opponent in self.opponents(attacker))
        return [target for target in now if target.standing and reaches(attacker, weapon, target)]

    def default_target(self, attacker: Fighter, weapon: Weapon) -> Fighter | None:
        """The opponent with the fewest other attackers, among those whom the weapon can harm if there are any."""
        targets = self.targets(attacker, weapon)
        harmable = [target for target in targets if harms(weapon, target)]

        def other_attackers(target: Fighter) -> int:
            attackers = self.attackers[target.id]
            return len(attackers) - 1 if attacker.id in attackers else len(attackers)

        return min(harmable or targets, key=other_attackers, default=None)

    def declare(self, fighter: Fighter, wanted: int | None = None) -> Intent | None:
        """Fix a fighter's weapon and first target. None for one who cannot attack."""
        weapon = self.weapon_of(fighter)
        if weapon is None:
            return None
        target = self._within_reach(fighter, weapon, wanted) or self.default_target(fighter, weapon)
        if target is None:
            return None
        return self._note(intend(fighter, weapon, target, self._holding(target), self.dice))

    def take_turn(self, attack: Attack, first_round: bool, rng: Rng) -> Turn:
        attacker, weapon = self.fighters[attack.intent.attacker], attack.intent.weapon
        spent: dict[int, set[Guard]] = {}
        castings, hits = [], []
        for n in range(attack.hits):
            if weapon.kind is Kind.SPELL:
                castings.append(magic.cast(attacker.sheet, weapon, 0, self.dice, rng))
                blows = magic.blows_of(castings[-1], attacker.sheet, weapon, self.dice, rng)
            else:
                blows = [blow_of(attack, attacker.sheet, first_round)]
            hits += [self._hit(attack, n, blow, spent, rng) for blow in blows]
        return Turn(attack, tuple(castings), tuple(hits))

    def _hit(self, attack: Attack, n: int, blow: Blow, spent: dict[int, set[Guard]], rng: Rng) -> Hit:
        attacker, aim = self.fighters[attack.intent.attacker], attack.aims.get(n, _DEFAULT_AIM)
        aimed = self._within_reach(attacker, blow.weapon, attack.intent.target if aim.target is None else aim.target)
        target = aimed or self.default_target(attacker, blow.weapon)
        if target is None:
            return Hit(None)
        self.attackers[target.id].add(attacker.id)
        spot = None
        if attack.spot is not None:
            spot = spot_of(attack.spot, n, aim.way, target.sheet.armour)
        elif blow.weapon.kind is Kind.SPELL and self.settings.locations:
            spot = rng.randint(1, 100)
        used = spent.setdefault(target.id, set())
        guard = best_guard(blow, target.sheet, self._holding(target), used)
        hit, self.fighters[target.id] = land(blow, spot, target, guard, rng)
        if hit.defence:
            used.add(hit.defence.guard)
        return hit if aimed else replace(hit, moved=True)

    def _within_reach(self, attacker: Fighter, weapon: Weapon, wanted: int | None) -> Fighter | None:
        """The target that was wanted, if this attacker can still hit them."""
        target = self.fighters.get(wanted or 0)
        if target and target.standing and target.side is not attacker.side and reaches(attacker, weapon, target):
            return target
        return None

    def _holding(self, fighter: Fighter) -> Weapon:
        if fighter.id not in self._held:
            self._held[fighter.id] = held(fighter, self.opponents(fighter))
        return self._held[fighter.id]

    def _note(self, intent: Intent) -> Intent:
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
    head_start: HeadStart | None = None

    @property
    def intents(self) -> list[Intent]:
        return [entry.intent if isinstance(entry, Attack) else entry for entry in self.entries]


def line_up(
    fighters: Sequence[Fighter],
    settings: Settings,
    first_round: bool = True,
    rolled: Iterable[Attack] = (),
    wanted: Mapping[int, int] | None = None,
) -> Lineup:
    """Fill in the default choices for all who have not rolled. `wanted` holds first targets picked so far."""
    present = {fighter.id for fighter in fighters}
    attacks = {attack.intent.attacker: attack for attack in rolled if attack.intent.attacker in present}
    field = Field(fighters, settings, (attack.intent for attack in attacks.values()), wanted)
    field.require_fight()
    entries = [
        attacks.get(fighter.id) or field.declare(fighter, (wanted or {}).get(fighter.id))
        for fighter in field.fighters.values()
    ]
    return Lineup(tuple(field.fighters.values()), settings, first_round, tuple(filter(None, entries)))


def resolve(lineup: Lineup, rng: Rng) -> Brawl:
    """Roll for all who have not, land every hit, and name the winner."""
    settings = lineup.settings
    field = Field(lineup.fighters, settings, lineup.intents)
    # Every attack roll comes before any other die.
    rolls = [e if isinstance(e, Attack) else Attack(e, field.dice.roll(e.test, rng)) for e in lineup.entries]
    attacks = [attack if attack.spot else locate(attack, settings.locations, rng) for attack in rolls]
    turns = tuple(field.take_turn(attack, lineup.first_round, rng) for attack in attacks)
    return judged(turns, tuple(field.fighters.values()), settings.scoring, lineup.head_start)


def judged(
    turns: tuple[Turn, ...], fighters: tuple[Fighter, ...], scoring: Scoring, head_start: HeadStart | None
) -> Brawl:
    """Total the rolls and name the winner. `fighters` are as the blows left them."""
    sides = {fighter.id: fighter.side for fighter in fighters}
    scores = {side: [0, 0] for side in Side}
    if head_start and head_start.side:
        scores[head_start.side][0] = head_start.degrees
    for turn in turns:
        degrees, successes = score(turn.attack.roll, scoring)
        tally = scores[sides[turn.attack.intent.attacker]]
        tally[0] += degrees
        tally[1] += successes
    totals = {side: scores[side][0] for side in Side}
    winner, verdict = _verdict(fighters, scores)
    return Brawl(turns, scoring, totals, winner, verdict, Ending(fighters, winner), head_start)


def broken(fighters: Sequence[Fighter], loser: Side, scoring: Scoring) -> Brawl:
    """A fight blow by blow that one side gives up: a brawl's ending, with no rolls before it."""
    ending = Ending(tuple(fighters), loser.other)
    return Brawl((), scoring, dict.fromkeys(Side, 0), loser.other, "broken", ending)


def _verdict(fighters: Sequence[Fighter], scores: Mapping[Side, list[int]]) -> tuple[Side | None, Verdict]:
    standing = {fighter.side for fighter in fighters if fighter.standing}
    if not standing:
        return None, "both_down"
    if len(standing) == 1:
        return standing.pop(), "wiped_out"
    party, foes = scores[Side.PARTY], scores[Side.FOES]
    if party == foes:
        return None, "tie"
    winner = Side.PARTY if party > foes else Side.FOES
    if party[0] == foes[0]:
        return winner, "successes"
    return winner, "totals"
