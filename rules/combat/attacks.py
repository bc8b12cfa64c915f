"""The attack roll, which a brawl and a blow-by-blow fight share."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from rules.armour import swap_digits
from rules.checks import rate, with_bonuses
from rules.combat.fighter import Fighter
from rules.combat.hands import SKILL_OF, has_quality
from rules.combat.hits import Blow
from rules.dice import Dice, Rating, Rng, Roll, Test
from rules.profile import Stat
from rules.sheet import Sheet
from rules.skills import CHANNELLING, DODGE_BLOW, SKILLS
from rules.talents import Effect, bonuses
from rules.weapons import Kind, Quality, Weapon


@dataclass(frozen=True, slots=True)
class Intent:
    """Who attacks whom with what: all that is fixed when the roll is made."""

    attacker: int
    weapon: Weapon
    target: int
    test: Test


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
    def hits(self) -> int:
        """In a brawl: hits, or attempts to cast."""
        return self.roll.degrees if self.roll.success else 0

    @property
    def mishap(self) -> str:
        """What befalls an Unreliable weapon on d100: `jams`, `explodes`, or nothing."""
        if Quality.UNRELIABLE not in self.intent.weapon.qualities or not self.roll.is_percentile:
            return ""
        if self.roll.total == 100:
            return "explodes"
        if self.roll.total >= 96:
            return "jams"
        return ""


def intend(attacker: Fighter, weapon: Weapon, target: Fighter, their_weapon: Weapon, dice: Dice) -> Intent:
    """Work out the test for an attack: unopposed on d100 and for spells, otherwise against the target's defence."""
    rating = _attack_rating(attacker, weapon, target)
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
        test = Test(rating, against=_melee_defence(target.sheet, their_weapon, dice))
    return Intent(attacker.id, weapon, target.id, test)


def _attack_rating(attacker: Fighter, weapon: Weapon, target: Fighter) -> Rating:
    sheet = attacker.sheet
    tested = SKILLS[CHANNELLING] if weapon.kind is Kind.SPELL else SKILL_OF[weapon.kind]
    rating = rate(sheet, tested)
    if Quality.UNARMED in weapon.qualities:
        rating = with_bonuses(rating, bonuses(sheet.talents, Effect.UNARMED_ATTACK))
    if weapon.kind is Kind.MELEE and (grudges := bonuses(sheet.talents, Effect.ATTACK_ON)):
        # A pasted foe may have its race only in its name.
        words = f"{target.sheet.race} {target.name}".casefold().split()
        rating = with_bonuses(rating, [grudge for grudge in grudges if grudge.subject in words][:1])
    return rating.plus("modifier", attacker.modifier)


def _melee_defence(sheet: Sheet, weapon: Weapon, dice: Dice) -> Rating:
    """The better of WS and Dodge Blow, and WS on a tie."""
    parry = rate(sheet, Stat.WS)
    if has_quality(sheet, weapon, Quality.DEFENSIVE):
        parry = parry.plus("Defensive", 1)
    if DODGE_BLOW in sheet.skills:
        dodge = rate(sheet, SKILLS[DODGE_BLOW])
        if _worth(dodge, dice) > _worth(parry, dice):
            return dodge
    return parry


def _worth(rating: Rating, dice: Dice) -> int:
    terms, _ = dice.terms(Test(rating))
    return sum(term.value for term in terms)


def locate(attack: Attack, locations: bool, rng: Rng) -> Attack:
    """Give a successful attack its first location: the d100 with its digits swapped, else a d100 of its own."""
    if not locations or not attack.roll.success or attack.intent.weapon.kind is Kind.SPELL:
        return attack
    if attack.roll.is_percentile:
        return replace(attack, spot=swap_digits(attack.roll.total))
    return replace(attack, spot=rng.randint(1, 100))


def roll_attack(intent: Intent, dice: Dice, locations: bool, rng: Rng, failed: Roll | None = None) -> Attack:
    """Roll an attack and its location. `failed` is the roll that Fortune replaces."""
    attack = Attack(intent, dice.roll(intent.test, rng), before_fortune=failed)
    return locate(attack, locations, rng)


def blow_of(attack: Attack, attacker: Sheet, first_round: bool) -> Blow:
    """The blow that each of an attack's hits lands."""
    weapon, roll = attack.intent.weapon, attack.roll
    if roll.is_percentile:
        return Blow(attacker, weapon, first_round, to_hit=roll.needed)
    return Blow(attacker, weapon, first_round, roll.effect, roll.best_effect)
