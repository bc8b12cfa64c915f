"""The brawl: one attack roll each, every hit resolved, and a winner."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from rules.book.armour import Armour, location_of
from rules.book.conditions import hit_without_a_test
from rules.book.weapons import Kind
from rules.brawl.ending import Ending
from rules.brawl.head_start import HeadStart
from rules.brawl.lineup import Battlefield, FearTest, Lineup, face_fear
from rules.brawl.totals import score
from rules.combat import magic
from rules.combat.attacks import Aim, Attack, impact_of, locate
from rules.combat.defence import best_guard
from rules.combat.fighter import Fighter, Guard, Side, helpless_sides
from rules.combat.hits import land
from rules.combat.impacts import Hit, Impact
from rules.combat.shooting import ammunition_left, with_ammunition_spent
from rules.combat.spell_hits import land_spell
from rules.dice import Casting, CastingTest, Dice, Rng
from rules.settings import Scoring
from rules.turns.whole_fight import BookFight, BookTurn, Stop

# How a side gives up with no more fighting: it breaks in a fight turn by turn, or runs or surrenders from a muster.
Yielding = Literal["broken", "ran", "surrendered"]
Verdict = Literal["wiped_out", "totals", "successes", "tie", "both_down", Yielding, Stop]

_DEFAULT_AIM = Aim()


@dataclass(frozen=True, slots=True)
class Onslaught:
    """One fighter's roll in a brawl, and the castings and hits that came of it."""

    attack: Attack
    castings: tuple[Casting, ...]
    hits: tuple[Hit, ...]
    casting_test: CastingTest | None = None


@dataclass(frozen=True, slots=True)
class Brawl:
    """A brawl once every die has fallen, or a fight that came to a brawl's ending by another way."""

    turns: tuple[Onslaught, ...]
    scoring: Scoring
    totals: Mapping[Side, int]
    winner: Side | None
    verdict: Verdict
    ending: Ending
    # Its degrees are part of the totals.
    head_start: HeadStart | None = None
    fear_tests: Mapping[int, FearTest] = field(default_factory=dict)
    # Those of its ending who were no longer standing when it began.
    fell_before: tuple[int, ...] = ()
    # Of a fight that was played out by the book: how many rounds it took, and all that was done in them.
    rounds: int | None = None
    book_turns: tuple[BookTurn, ...] = ()
    # The prisoners whom a win by their side sets free. They have no other part in it.
    held: tuple[Fighter, ...] = ()

    @property
    def fighters(self) -> tuple[Fighter, ...]:
        """Everyone as the fighting left them, before anyone fled or was taken."""
        return self.ending.fighters

    @property
    def was_scored(self) -> bool:
        """Whether it was fought as a brawl, in one roll each."""
        return self.rounds is None and self.verdict not in ("broken", "ran", "surrendered")

    @property
    def hits(self) -> list[Hit]:
        """Every hit that was made in it."""
        hits = [hit for onslaught in self.turns for hit in onslaught.hits]
        for turn in self.book_turns:
            for swing in turn.swings:
                hits += swing.hits
        return hits

    @property
    def freed(self) -> list[Fighter]:
        """The prisoners whom this result sets free."""
        return [prisoner for prisoner in self.held if prisoner.side is self.ending.winner]

    def rolled(self, side: Side) -> int:
        """A side's total without its head start."""
        if self.head_start and self.head_start.side is side:
            return self.totals[side] - self.head_start.degrees
        return self.totals[side]

    def with_fallen(self, combatants: Iterable[Fighter]) -> "Brawl":
        """Add to its ending those of the `combatants` who had fallen or fled before it began."""
        fought = {fighter.id: fighter for fighter in self.fighters}
        everyone = {fighter.id: fighter for fighter in combatants} | fought
        earlier = tuple(id for id in everyone if id not in fought)
        return replace(self, ending=replace(self.ending, fighters=tuple(everyone.values())), fell_before=earlier)

    def without(self, ids: Collection[int]) -> "Brawl":
        """This brawl with no trace of some fighters, their rolls or the hits on them. Totals and verdict stand."""
        onslaughts = []
        for onslaught in self.turns:
            if onslaught.attack.intent.attacker not in ids:
                hits = tuple(hit for hit in onslaught.hits if hit.target not in ids)
                onslaughts.append(replace(onslaught, hits=hits))
        book_turns = []
        for turn in self.book_turns:
            if turn.fighter not in ids:
                swings = tuple(swing for swing in turn.swings if swing.target not in ids)
                book_turns.append(replace(turn, swings=swings))
        fighters = tuple(fighter for fighter in self.fighters if fighter.id not in ids)
        return replace(
            self,
            turns=tuple(onslaughts),
            book_turns=tuple(book_turns),
            fear_tests={id: test for id, test in self.fear_tests.items() if id not in ids},
            ending=replace(self.ending, fighters=fighters),
            held=tuple(prisoner for prisoner in self.held if prisoner.id not in ids),
        )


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


def resolve_brawl(lineup: Lineup, rng: Rng, head_start: HeadStart | None = None) -> Brawl:
    """Roll for all who have not, land every hit, and name the winner."""
    lineup = face_fear(lineup, rng)
    settings = lineup.settings
    battlefield = Battlefield(lineup.fighters, settings, lineup.intents)
    attacks = _roll_attacks(lineup, battlefield.dice, rng)
    onslaughts = tuple(_onslaught(battlefield, attack, lineup.first_round, rng) for attack in attacks)

    fighters = tuple(battlefield.fighters.values())
    scores = _scores(onslaughts, battlefield.fighters, settings.scoring, head_start)
    totals = {side: scores[side].total for side in Side}
    winner, verdict = _verdict(fighters, scores)
    ending = Ending(fighters, winner)
    return Brawl(onslaughts, settings.scoring, totals, winner, verdict, ending, head_start, lineup.fear_tests)


def _roll_attacks(lineup: Lineup, dice: Dice, rng: Rng) -> list[Attack]:
    """Make the attack rolls that are missing, and only then find the first locations."""
    rolled = []
    for entry in lineup.entries:
        if isinstance(entry, Attack):
            rolled.append(entry)
        else:
            rolled.append(Attack(entry, dice.roll(entry.test, rng)))
    located = []
    for attack in rolled:
        if attack.spot is None:
            attack = locate(attack, lineup.settings.locations, rng)
        located.append(attack)
    return located


def _onslaught(battlefield: Battlefield, attack: Attack, first_round: bool, rng: Rng) -> Onslaught:
    """Land all the hits of one fighter's roll. With a spell, each is first an attempt to cast."""
    attacker = battlefield.fighters[attack.intent.attacker]
    weapon = attack.intent.weapon
    # By target, the defences that they have used against this attacker.
    spent: dict[int, set[Guard]] = {}
    castings = []
    hits = []
    test = magic.casting_test(attacker.sheet, weapon) if weapon.kind is Kind.SPELL else None
    # Degrees past the last arrow count for the side, and hit nobody.
    for n in range(min([attack.hits, *ammunition_left(attacker, weapon).values()])):
        if test:
            casting = magic.cast(attacker, test, battlefield.settings, rng)
            castings.append(casting)
            impacts = magic.impacts_of(casting, attacker.sheet, weapon, battlefield.settings, rng)
        else:
            impacts = [impact_of(attack, attacker.sheet, first_round)]
        hits += [_hit(battlefield, attack, n, impact, spent, rng) for impact in impacts]
    attacker = with_ammunition_spent(attacker, weapon, shots=max(1, attack.hits))
    battlefield.fighters[attacker.id] = magic.after_casting(attacker, castings, hits)
    return Onslaught(attack, tuple(castings), tuple(hits), test)


def _hit(
    battlefield: Battlefield, attack: Attack, n: int, impact: Impact, spent: dict[int, set[Guard]], rng: Rng
) -> Hit:
    """Land hit n of an attack on whom it was aimed at, or on the default target if that one cannot be hit."""
    attacker = battlefield.fighters[attack.intent.attacker]
    aim = attack.aims.get(n, _DEFAULT_AIM)
    aimed = battlefield.within_reach(attacker, impact.weapon, aim.target or attack.intent.target)
    target = aimed or battlefield.default_target(attacker, impact.weapon)
    is_free_hit = not (attack.roll.success and attack.roll.degrees)
    # Only the Helpless can be hit without a degree of success.
    if target is None or (is_free_hit and not hit_without_a_test(target.sheet.conditions)):
        return Hit(None)
    battlefield.attackers[target.id].add(attacker.id)
    if impact.weapon.kind is Kind.SPELL:
        hit, target = land_spell(attacker, impact, target, battlefield.settings, rng, in_a_brawl=True)
    else:
        spot = attack.spot and spot_of(attack.spot, n, aim.way, target.sheet.armour)
        used = spent.setdefault(target.id, set())
        hit, target = land(impact, spot, target, best_guard(impact, target, battlefield.holding(target), used), rng)
        if hit.defence:
            used.add(hit.defence.guard)
    battlefield.fighters[target.id] = target
    if aimed is None:
        return replace(hit, moved=True)
    return hit


class _SideScore(NamedTuple):
    """What a side has scored. Two compare by their totals first."""

    total: int
    tie_break: int


def _scores(
    onslaughts: Iterable[Onslaught], fighters: Mapping[int, Fighter], scoring: Scoring, head_start: HeadStart | None
) -> dict[Side, _SideScore]:
    """Add up each side's rolls, and any head start."""
    totals = dict.fromkeys(Side, 0)
    tie_breaks = dict.fromkeys(Side, 0)
    if head_start and head_start.side:
        totals[head_start.side] = head_start.degrees
    for onslaught in onslaughts:
        side = fighters[onslaught.attack.intent.attacker].side
        degrees, successes = score(onslaught.attack.roll, scoring)
        totals[side] += degrees
        tie_breaks[side] += successes
    return {side: _SideScore(totals[side], tie_breaks[side]) for side in Side}


def _verdict(fighters: Sequence[Fighter], scores: Mapping[Side, _SideScore]) -> tuple[Side | None, Verdict]:
    """Who has won, and on what grounds."""
    standing = {fighter.side for fighter in fighters if fighter.standing}
    if not standing:
        return None, "both_down"
    if len(standing) == 1:
        return standing.pop(), "wiped_out"
    helpless = helpless_sides(fighters)
    if len(helpless) == 1:
        return helpless[0].other, "helpless"
    party = scores[Side.PARTY]
    foes = scores[Side.FOES]
    if party == foes:
        return None, "tie"
    winner = Side.PARTY if party > foes else Side.FOES
    if party.total == foes.total:
        return winner, "successes"
    return winner, "totals"


def given_up(fighters: Sequence[Fighter], loser: Side, how: Yielding, scoring: Scoring) -> Brawl:
    """A fight that one side gives up: a brawl's ending, with no rolls before it."""
    ending = Ending(tuple(fighters), loser.other, surrendered=how == "surrendered", chose_to_run=how == "ran")
    return Brawl((), scoring, dict.fromkeys(Side, 0), loser.other, how, ending)


def played_out(fight: BookFight, scoring: Scoring) -> Brawl:
    """The book's fight, once it has stopped, as a brawl's ending. Where neither side can win, both break off."""
    assert fight.stop
    ending = Ending(fight.encounter.fighters, fight.winner)
    if fight.winner is None:
        ending = replace(ending, ruling="break_off")
    totals = dict.fromkeys(Side, 0)
    book_turns = tuple(fight.turns)
    return Brawl((), scoring, totals, fight.winner, fight.stop, ending, rounds=fight.rounds, book_turns=book_turns)
