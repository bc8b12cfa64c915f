"""The attack roll, which a brawl and a blow-by-blow fight share."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from rules.book import conditions
from rules.book.armour import swap_digits
from rules.book.profile import Stat
from rules.book.skills import CHANNELLING, DODGE_BLOW, SKILLS
from rules.book.talents import TalentEffect, bonuses
from rules.book.weapons import Kind, Quality, Weapon
from rules.character.sheet import Sheet
from rules.checks.rating import rate, with_bonuses
from rules.combat.actions import CombatAction
from rules.combat.fighter import Fighter
from rules.combat.hands import has_quality
from rules.combat.impacts import Impact
from rules.combat.weapon_skill import parry_of, skill_with
from rules.dice import Dice, Rating, Rng, Roll, Term, Test

# The steps that outnumbering gives at three to one, and beyond it.
MAX_OUTNUMBERING = 2
_EXPLODES_FROM = {Quality.UNRELIABLE: 100, Quality.EXPERIMENTAL: 99}


@dataclass(frozen=True, slots=True)
class Intent:
    """Who attacks whom with what: all that is fixed when the roll is made."""

    attacker: int
    weapon: Weapon
    target: int
    test: Test
    # A Helpless target is hit whatever the dice say.
    helpless: bool = False
    # Set where the roll is for something other than a plain hit: a feint, a grapple, a stun, a struggle.
    manoeuvre: CombatAction | None = None
    # Whether a feint has left the target without a parry or a dodge.
    feinted: bool = False


@dataclass(frozen=True, slots=True)
class Aim:
    """A player's wish for one hit. None leaves that part to the default."""

    target: int | None = None
    way: Literal[-1, 1] | None = None


@dataclass(frozen=True, slots=True)
class Attack:
    """An attack that has been rolled, before any of its hits lands."""

    intent: Intent
    roll: Roll
    # The first hit's location number.
    spot: int | None = None
    # By hit, or by attempt to cast, counting from 0.
    aims: Mapping[int, Aim] = field(default_factory=dict)
    # The roll that Fortune replaced.
    before_fortune: Roll | None = None

    @property
    def lands(self) -> bool:
        """Whether it hits: on a success, or whatever the dice say against the Helpless."""
        return self.roll.success or self.intent.helpless

    @property
    def hits(self) -> int:
        """How many hits, or attempts to cast, it makes in a brawl."""
        degrees = self.roll.degrees if self.roll.success else 0
        if self.intent.helpless:
            return max(1, degrees)
        return degrees

    @property
    def mishap(self) -> str:
        """What befalls an Unreliable or Experimental weapon on d100: `jams`, `explodes`, or nothing."""
        explodes_from = [roll for quality, roll in _EXPLODES_FROM.items() if quality in self.intent.weapon.qualities]
        if not explodes_from or not self.roll.is_percentile:
            return ""
        if self.roll.total >= min(explodes_from):
            return "explodes"
        if self.roll.total >= 96:
            return "jams"
        return ""


def intend(
    attacker: Fighter, weapon: Weapon, target: Fighter, their_weapon: Weapon, dice: Dice, terms: Iterable[Term] = ()
) -> Intent:
    """Work out the test for an attack: unopposed on d100 and for spells, otherwise against the target's defence."""
    rating = _attack_rating(attacker, weapon, target)
    for term in (*terms, *_openings(attacker, weapon, target)):
        rating = rating.plus(term.label, term.value)
    shielded = weapon.kind is Kind.MISSILE and has_quality(target.sheet, their_weapon, Quality.SHIELD)
    if weapon.kind is Kind.SPELL or dice.is_percentile:
        if shielded:
            rating = rating.plus("Shield", -1)
        test = Test(rating)
    elif weapon.kind is Kind.MISSILE:
        movement = rate(target.sheet, Stat.M)
        if shielded:
            movement = movement.plus("Shield", 1)
        test = Test(rating, against=movement)
    else:
        test = Test(rating, against=_melee_defence(target, their_weapon, dice))
    helpless = weapon.kind is not Kind.SPELL and conditions.hit_without_a_test(target.sheet.conditions)
    return Intent(attacker.id, weapon, target.id, test, helpless)


def _openings(attacker: Fighter, weapon: Weapon, target: Fighter) -> list[Term]:
    """What the conditions of both, and the target's stance, add to an attack."""
    if weapon.kind is Kind.SPELL:
        return []
    melee = weapon.kind is Kind.MELEE
    terms = [Term(row.name, row.own_attacks) for row in conditions.by_the_book(attacker.sheet.conditions)]
    for row in conditions.by_the_book(target.sheet.conditions):
        steps = row.melee_against if melee else row.missiles_against
        terms.append(Term(f"target {row.name}", steps))
    if melee and target.stance is CombatAction.DEFENSIVE:
        terms.append(Term("target defensive", -2))
    return terms


def _attack_rating(attacker: Fighter, weapon: Weapon, target: Fighter) -> Rating:
    """What the attacker tests, with their talents and the GM's modifier."""
    sheet = attacker.sheet
    rating = rate(sheet, SKILLS[CHANNELLING]) if weapon.kind is Kind.SPELL else skill_with(attacker, weapon)
    if Quality.UNARMED in weapon.qualities:
        rating = with_bonuses(rating, bonuses(sheet.talents, TalentEffect.UNARMED_ATTACK))
    if weapon.kind is Kind.MELEE and (grudges := bonuses(sheet.talents, TalentEffect.ATTACK_ON)):
        # A pasted foe may have its race only in its name.
        words = f"{target.sheet.race} {target.name}".casefold().split()
        against_target = [grudge for grudge in grudges if grudge.subject in words]
        rating = with_bonuses(rating, against_target[:1])
    return rating.plus("modifier", attacker.modifier)


def _melee_defence(target: Fighter, weapon: Weapon, dice: Dice) -> Rating:
    """What the target resists a melee attack with, on 2d6 and 2d12.

    There is no parry or dodge to lose on these dice, so an all-out attack costs as many steps as it gains.
    """
    sheet = target.sheet
    if target.stance is CombatAction.ALL_OUT:
        return rate(sheet, Stat.WS).plus(CombatAction.ALL_OUT.value, -2)
    if conditions.defenceless(sheet.conditions):
        return rate(sheet, Stat.WS)
    best = _best_defence(target, weapon, dice)
    if target.stance is CombatAction.GUARDED:
        return best.plus(CombatAction.GUARDED.value, 1)
    return best


def _best_defence(target: Fighter, weapon: Weapon, dice: Dice) -> Rating:
    """The better of WS and Dodge Blow, and WS on a tie."""
    sheet = target.sheet
    parry = parry_of(target, weapon)
    if sheet.knows(DODGE_BLOW):
        dodge = rate(sheet, SKILLS[DODGE_BLOW])
        if value_of(dodge, dice) > value_of(parry, dice):
            return dodge
    return parry


def value_of(rating: Rating, dice: Dice) -> int:
    """A rating as one number on these dice: the sum of its terms."""
    terms, _ = dice.terms(Test(rating))
    return sum(term.value for term in terms)


def locate(attack: Attack, locations: bool, rng: Rng) -> Attack:
    """Give a successful attack its first location: the d100 with its digits swapped, else a d100 of its own."""
    if not locations or not attack.lands or attack.intent.weapon.kind is Kind.SPELL:
        return attack
    if attack.roll.is_percentile and attack.roll.dice:
        return replace(attack, spot=swap_digits(attack.roll.total))
    return replace(attack, spot=rng.randint(1, 100))


def roll_attack(intent: Intent, dice: Dice, locations: bool, rng: Rng, failed: Roll | None = None) -> Attack:
    """Roll an attack and its location. `failed` is the roll that Fortune replaces."""
    attack = Attack(intent, dice.roll(intent.test, rng), before_fortune=failed)
    return locate(attack, locations, rng)


def sure_attack(intent: Intent, dice: Dice, locations: bool, rng: Rng) -> Attack:
    """An attack on the Helpless, which hits without a test. Its number is kept for Ulric's Fury."""
    effect = None if dice.is_percentile else 0
    roll = Roll((), 0, value_of(intent.test.rating, dice), success=True, degrees=0, effect=effect)
    return locate(Attack(intent, roll), locations, rng)


def impact_of(attack: Attack, attacker: Sheet, first_round: bool) -> Impact:
    """The Impact that each of an attack's hits lands with."""
    weapon = attack.intent.weapon
    roll = attack.roll
    if roll.is_percentile:
        return Impact(attacker, weapon, first_round, to_hit=roll.needed)
    return Impact(attacker, weapon, first_round, effect=max(0, roll.effect or 0), best_effect=roll.best_effect)


def attacks_of(fighter: Fighter, weapon: Weapon) -> int:
    """How many attacks a turn holds: as many as A in melee, else one shot or one spell."""
    if weapon.kind is Kind.MELEE:
        return max(1, fighter.sheet.profile[Stat.A])
    return 1
