"""What a spell that was cast does to one target: its touch, the test to resist it, its damage and its condition."""

from dataclasses import replace

from rules.book import conditions
from rules.book.conditions import UNAWARE, Condition
from rules.book.profile import Stat
from rules.book.spell_effects import Limit, SpellEffect, effect_of
from rules.book.talents import TalentEffect, bonuses
from rules.book.weapons import Weapon
from rules.character.sheet import Sheet, rest
from rules.checks import fear
from rules.checks.fear import Trial
from rules.checks.rating import rate, with_bonuses
from rules.combat.fighter import Fighter
from rules.combat.hands import harms
from rules.combat.hits import land
from rules.combat.impacts import Hit, Impact, SideTest, Upshot
from rules.dice import Dice, Rng, Test, combat_dice, table_dice
from rules.errors import Refusal
from rules.settings import Settings

_HIGH_D100 = 81


def touch_test(caster: Fighter, spell: Weapon, target: Fighter, dice: Dice) -> Test | None:
    """The test of WS that lays a touch spell on someone. There is none against one who cannot see it coming."""
    if not effect_of(spell).is_touch or target.disabled_by or target.has_condition(UNAWARE):
        return None
    rating = with_bonuses(rate(caster.sheet, Stat.WS), bonuses(caster.sheet.talents, TalentEffect.TOUCH))
    if dice.is_percentile:
        return Test(rating)
    return Test(rating, against=rate(target.sheet, Stat.WS))


def resistance_test(effect: SpellEffect, target: Sheet) -> Test:
    """The test with which a target resists a spell."""
    if trial := fear.trial_named(effect.resist):
        return Test(fear.nerve_of(target, trial))
    rating = rate(target, Stat(effect.resist))
    if effect.resist == Stat.WP:
        rating = with_bonuses(rating, bonuses(target.talents, TalentEffect.RESISTING_MAGIC))
    return Test(rating)


def _is_immune(spell: Weapon, target: Fighter) -> bool:
    frightens = fear.trial_named(effect_of(spell).resist) is not None
    return not harms(spell, target) or (frightens and target.sheet.has(TalentEffect.FEARLESS))


def land_spell(
    caster: Fighter, impact: Impact, target: Fighter, settings: Settings, rng: Rng, *, in_a_brawl: bool = False
) -> tuple[Hit, Fighter]:
    """Land one hit of a spell. Returns the hit, and the target after it.

    In a brawl, the Channelling roll has stood in for a touch.
    """
    spell = impact.weapon
    effect = effect_of(spell)
    if _is_immune(spell, target):
        return Hit(target.id, upshot=Upshot(result="immune")), target
    tests = []
    if not in_a_brawl and (touch := touch_test(caster, spell, target, combat_dice(settings))):
        tests.append(SideTest.rolled(touch, combat_dice(settings), rng, by_the_attacker=True))
        if not tests[-1].roll.success:
            return Hit(target.id, upshot=Upshot(tuple(tests), result="untouched")), target
    resisted = False
    if effect.resist:
        test = resistance_test(effect, target.sheet)
        tests.append(SideTest.rolled(test, table_dice(settings), rng))
        resisted = tests[-1].roll.success
    upshot = Upshot(tuple(tests), result="resisted" if resisted else "")

    hit = Hit(target.id)
    if spell.damage is not None and not (resisted and effect.resist_stops_all):
        spot = rng.randint(1, 100) if settings.locations else None
        hit, target = land(impact, spot, target, guard=None, rng=rng)
    if Limit.HEALS_THE_CASTER in effect.limits:
        upshot = replace(upshot, drained=hit.wounds)
    if target.standing:
        upshot, target = _afflict(caster, effect, upshot, target, rng)
    if upshot == Upshot():
        return hit, target
    return replace(hit, upshot=upshot, state=target.state), target


def _afflict(caster: Fighter, effect: SpellEffect, upshot: Upshot, target: Fighter, rng: Rng) -> tuple[Upshot, Fighter]:
    """Put a spell's conditions on its target, or send them running in Terror."""
    takes_hold = upshot.result != "resisted"
    if takes_hold and effect.resist == Trial.TERROR:
        target = target.terrified(flees=True)
        return replace(upshot, result="terrified" if target.standing else "fled"), target
    if takes_hold and Limit.HIGH_D100 in effect.limits:
        d100 = rng.randint(1, 100)
        upshot = replace(upshot, d100=d100)
        takes_hold = d100 >= _HIGH_D100
    new = []
    if effect.also:
        new.append(Condition(effect.also))
    if takes_hold and effect.rounds:
        new.append(Condition(effect.condition, rounds=amount(effect.rounds, caster.sheet, rng), turn=caster.id))
    elif takes_hold and effect.condition:
        new.append(Condition(effect.condition))
    for condition in new:
        target = target.with_conditions(conditions.plus_if_longer(target.sheet.conditions, condition))
    return replace(upshot, conditions=tuple(new)), target


def amount(formula: str, caster: Sheet, rng: Rng) -> int:
    """Roll one of a spell's amounts, such as `1d10+Mag`."""
    total = 0
    for part in formula.split("+"):
        if part == Stat.MAG:
            total += caster.profile[Stat.MAG]
        elif part == "1d10":
            total += rng.randint(1, 10)
        else:
            total += int(part)
    return total


def require_can_be_healed(spell: Weapon, patient: Sheet) -> None:
    """Refuse a patient for whom a healing spell could do nothing, before it is rolled."""
    if patient.dead:
        raise Refusal(f"{patient.name} is dead, and past healing.")
    if Limit.ONCE_A_FIGHT in effect_of(spell).limits and patient.blessed:
        raise Refusal(f"{patient.name} has had {spell.name} already. It works again once they are wounded anew.")


def healed_by(spell: Weapon, caster: Sheet, patient: Sheet, rng: Rng) -> Sheet:
    """The patient after a healing spell that was cast."""
    effect = effect_of(spell)
    if effect.heals.endswith(" days"):
        rested = rest(patient, int(effect.heals.removesuffix(" days")))
        return replace(patient, wounds=rested.wounds, days_rested=rested.days_rested)
    healed = patient.with_wounds(patient.wounds + amount(effect.heals, caster, rng))
    if Limit.ONCE_A_FIGHT in effect.limits and healed != patient:
        return replace(healed, blessed=True)
    return healed
