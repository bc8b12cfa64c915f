"""The attack roll, which a brawl and a blow-by-blow fight share."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from rules.armour import swap_digits
from rules.checks import rate
from rules.combat.fighter import Fighter
from rules.combat.hands import SKILL_OF, has_quality
from rules.combat.hits import Blow
from rules.dice import Dice, Rating, Rng, Roll, Test
from rules.profile import Stat
from rules.sheet import Sheet
from rules.skills import CHANNELLING, DODGE_BLOW, SKILLS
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
        if Quality.UNRELIABLE not in self.intent.weapon.qualities or self.roll.effect is not None:
            return ""
        return "explodes" if self.roll.total == 100 else "jams" if self.roll.total >= 96 else ""


def intend(attacker: Fighter, weapon: Weapon, target: Fighter, their_weapon: Weapon, dice: Dice) -> Intent:
    sheet = attacker.sheet
    rating = rate(sheet, SKILLS[CHANNELLING] if weapon.kind is Kind.SPELL else SKILL_OF[weapon.kind])
    rating = rating.plus("Street Fighting", Quality.UNARMED in weapon.qualities and "Street Fighting" in sheet.talents)
    rating = rating.plus("modifier", attacker.modifier)
    shielded = weapon.kind is Kind.MISSILE and has_quality(target.sheet, their_weapon, Quality.SHIELD)
    if weapon.kind is Kind.SPELL or not dice.top:
        test = Test(rating.plus("Shield", -shielded))
    elif weapon.kind is Kind.MISSILE:
        test = Test(rating, against=rate(target.sheet, Stat.M).plus("Shield", shielded))
    else:
        test = Test(rating, against=_melee_defence(target.sheet, their_weapon, dice))
    return Intent(attacker.id, weapon, target.id, test)


def _melee_defence(sheet: Sheet, weapon: Weapon, dice: Dice) -> Rating:
    options = [rate(sheet, Stat.WS).plus("Defensive", has_quality(sheet, weapon, Quality.DEFENSIVE))]
    if DODGE_BLOW in sheet.skills:
        options.append(rate(sheet, SKILLS[DODGE_BLOW]))
    return max(options, key=lambda rating: sum(term.value for term in dice.terms(Test(rating))[0]))


def locate(attack: Attack, locations: bool, rng: Rng) -> Attack:
    """Give a successful attack its first location: the d100 with its digits swapped, else a d100 of its own."""
    if not locations or not attack.roll.success or attack.intent.weapon.kind is Kind.SPELL:
        return attack
    spot = swap_digits(attack.roll.total) if attack.roll.effect is None else rng.randint(1, 100)
    return replace(attack, spot=spot)


def roll_attack(intent: Intent, dice: Dice, locations: bool, rng: Rng, failed: Roll | None = None) -> Attack:
    return locate(Attack(intent, dice.roll(intent.test, rng), before_fortune=failed), locations, rng)


def blow_of(attack: Attack, attacker: Sheet, first_round: bool) -> Blow:
    weapon, roll = attack.intent.weapon, attack.roll
    if roll.effect is None:
        return Blow(attacker, weapon, first_round, to_hit=roll.needed)
    return Blow(attacker, weapon, first_round, roll.effect, roll.best_effect)
