"""One fighter's turn in a fight blow by blow: the action that they take, and each strike that comes of it."""

from dataclasses import dataclass, replace

from rules.book.conditions import FRENZIED, Condition
from rules.book.profile import Stat
from rules.book.weapons import UNARMED, Kind, Weapon
from rules.checks import healing
from rules.checks.rating import SameDice
from rules.combat import holds, magic, manoeuvres, shooting
from rules.combat.actions import OUTNUMBERING, CombatAction, Plan, Situation, attack_terms
from rules.combat.attacks import Attack, Intent
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter
from rules.combat.magic import Spellcast
from rules.combat.shooting import after_reloading
from rules.dice import Rng, Roll
from rules.errors import Refusal, counted
from rules.settings import Settings
from rules.turns import strike
from rules.turns.choices import Orders, require_possible
from rules.turns.strike import Strike
from rules.turns.tactics import outnumbering, pick_target, worthwhile_targets


@dataclass(frozen=True, slots=True)
class Deed:
    """What one fighter did with a turn."""

    # As the turn left them.
    fighter: Fighter
    # None for one who could not act, or could reach nobody.
    orders: Orders | None = None
    strikes: tuple[Strike, ...] = ()
    # What a foe whom nobody steers did first.
    fear_test: Roll | None = None
    stood_up: bool = False
    picked_up: str = ""
    # The Wounds that a draught or a spell gave them.
    healed: int = 0


def perform(encounter: Encounter, id: int, orders: Orders, settings: Settings, rng: Rng) -> tuple[Encounter, Deed]:
    """Carry out a fighter's orders, in their turn or out of it."""
    before = encounter.by_id[id]
    action = orders.action
    if action.is_unarmed:
        orders = replace(orders, weapon=UNARMED)
    require_possible(encounter, before, orders)
    strikes: list[Strike] = []
    if not action.attacks:
        encounter = _without_a_roll(encounter, before, orders)
    elif orders.weapon.kind is Kind.SPELL:
        strikes = _cast(encounter, before, orders, settings, rng)
        caster = replace(strike.attacker_after(before, strikes), target=orders.targets[0])
        encounter = encounter.with_fighters([*(done.target for done in strikes), caster])
    elif action.is_a_struggle:
        encounter, done = strike.struggled(encounter, before, orders.modifier, settings, rng)
        strikes = [done]
    else:
        encounter, strikes = _attacks(encounter, before, orders, settings, rng)
    fighter = encounter.by_id[id]
    if action.is_stance:
        fighter = replace(fighter, stance=action)
    elif fighter.stance is CombatAction.DELAY:
        fighter = replace(fighter, stance=None)
    encounter = holds.with_holds_in_step(encounter.with_fighters([fighter]))
    if encounter.turn == id:
        encounter = replace(encounter, plan=_plan_after(encounter.plan, action))
    healed = fighter.sheet.wounds - before.sheet.wounds
    return encounter, Deed(encounter.by_id[id], orders, tuple(strikes), healed=healed)


def _plan_after(plan: Plan, action: CombatAction) -> Plan:
    if action is CombatAction.LET_GO:
        return replace(plan, action=None)
    if action.leaves_the_turn:
        return plan.after_a_half_action()
    return replace(plan, acted=True)


def _without_a_roll(encounter: Encounter, fighter: Fighter, orders: Orders) -> Encounter:
    """Take an action that needs no dice. A stance changes nothing yet."""
    match orders.action:
        case CombatAction.RELOAD:
            fighter = after_reloading(fighter, orders.weapon)
        case CombatAction.FRENZY:
            fighter = fighter.with_conditions((*fighter.sheet.conditions, Condition(FRENZIED)))
        case CombatAction.PICK_UP:
            fighter = replace(fighter, dropped=fighter.dropped[1:])
        case CombatAction.DRINK:
            fighter = replace(fighter, sheet=healing.after_a_draught(healing.without_a_draught(fighter.sheet)))
        case CombatAction.LET_GO if victim := holds.held_by(encounter, fighter):
            return encounter.with_fighters([holds.released(victim)])
    return encounter.with_fighters([fighter])


def _cast(encounter: Encounter, caster: Fighter, orders: Orders, settings: Settings, rng: Rng) -> list[Strike]:
    spell = orders.weapon
    targets = [encounter.by_id[id] for id in orders.targets]
    most = magic.most_targets(spell, caster.sheet)
    if len(targets) > most:
        raise Refusal(f"{spell.name} makes {counted(most, 'hit')}, too few for {len(targets)} targets.")
    for target in targets:
        strike.require_reach(caster, spell, target)
    test = magic.casting_test(caster.sheet, spell, orders.modifier, orders.ingredient, orders.dark_magic)
    cast = magic.attempt(caster, spell, test, settings, rng)
    return strike.scatter(caster, cast, targets, encounter.round, settings, rng)


def _attacks(
    encounter: Encounter, fighter: Fighter, orders: Orders, settings: Settings, rng: Rng
) -> tuple[Encounter, list[Strike]]:
    """Make a turn's attacks with a weapon. When the target of a swift attack falls, the rest of it goes to another."""
    weapon = orders.weapon
    target = encounter.by_id[orders.targets[0]]
    strikes: list[Strike] = []
    if orders.action is CombatAction.FEINT:
        strike.require_reach(fighter, weapon, target)
        feint = strike.attack(encounter, fighter, manoeuvres.feint(fighter, weapon, target), settings, rng)
        strikes.append(replace(feint, action=orders.action))
    feinted = any(done.act.roll.success for done in strikes)
    for _ in range(_number_of_attacks(fighter, orders)):
        if not target.standing:
            if not worthwhile_targets(fighter, weapon, encounter.opponents(fighter)):
                break
            target = pick_target(encounter, fighter, weapon)
            orders = _with_outnumbering_of(encounter, fighter, target, orders)
        intent = _declared(encounter, fighter, target, orders, settings)
        if feinted:
            intent = manoeuvres.after_a_feint(intent)
        done = strike.attack(encounter, fighter, intent, settings, rng)
        done = replace(done, action=orders.action, was_unloaded=weapon.name in fighter.unloaded)
        strikes.append(_with_offer(encounter, done))
        target = done.target
        fighter = replace(shooting.after_a_shot(fighter, weapon), target=target.id)
        encounter = encounter.with_fighters([target, fighter])
    return encounter, strikes


def _number_of_attacks(fighter: Fighter, orders: Orders) -> int:
    """How many attacks the orders make. A swift attack with a missile weapon stops when it is empty."""
    if orders.action is not CombatAction.SWIFT:
        return 1
    most = [fighter.sheet.profile[Stat.A], *shooting.ammunition_left(fighter, orders.weapon).values()]
    if shooting.reload_time(fighter.sheet, orders.weapon):
        most.append(shooting.shots_loaded(fighter, orders.weapon))
    return min(most)


def _declared(encounter: Encounter, fighter: Fighter, target: Fighter, orders: Orders, settings: Settings) -> Intent:
    terms = attack_terms(orders.action, orders.situations, fighter.sheet, orders.weapon)
    intent = strike.declare(encounter, fighter, orders.weapon, target, orders.modifier, settings, terms)
    if orders.action in manoeuvres.TAKING_ALIVE:
        return manoeuvres.to_take_alive(fighter, intent, orders.action)
    return intent


def shown_outnumbering(encounter: Encounter, fighter: Fighter, weapon: Weapon, target: Fighter) -> list[Situation]:
    """The outnumbering that everyone's targets show, if they show any."""
    if weapon.kind is not Kind.MELEE:
        return []
    steps = outnumbering(encounter, fighter, target)
    if not steps:
        return []
    return [OUTNUMBERING[steps - 1]]


def _with_outnumbering_of(encounter: Encounter, fighter: Fighter, target: Fighter, orders: Orders) -> Orders:
    """Count outnumbering anew for another target, if the orders count it at all."""
    if not set(orders.situations) & set(OUTNUMBERING):
        return orders
    return replace(orders, situations=tuple(shown_outnumbering(encounter, fighter, orders.weapon, target)))


def _with_offer(encounter: Encounter, done: Strike) -> Strike:
    """Offer outnumbering on a miss that left it out, and that it would turn."""
    attack = done.act
    if not isinstance(attack, Attack) or attack.roll.success or attack.intent.weapon.kind is not Kind.MELEE:
        return done
    if done.action.is_a_struggle:
        return done
    if any(term.label in OUTNUMBERING for term in attack.intent.test.rating.steps):
        return done
    steps = outnumbering(encounter, done.attacker, done.target)
    if not _would_hit(attack.roll, steps):
        return done
    return replace(done, outnumbering=steps)


def _would_hit(miss: Roll, steps: int) -> bool:
    """Whether so many more steps would turn a miss into a hit."""
    if miss.is_percentile:
        return miss.total <= miss.needed + 10 * steps
    return miss.degrees <= steps


def _struck_again(encounter: Encounter, old: Strike, again: Strike) -> Strike:
    """A strike that was made again, with the action and the empty weapon of the old one."""
    return _with_offer(encounter, replace(again, action=old.action, was_unloaded=old.was_unloaded))


def with_outnumbering(encounter: Encounter, old: Strike, settings: Settings, rng: Rng) -> Strike:
    """Judge a miss again on its own dice, with the outnumbering that was offered."""
    assert isinstance(old.act, Attack)
    intent = old.act.intent
    situation = OUTNUMBERING[old.outnumbering - 1]
    test = replace(intent.test, rating=intent.test.rating.plus(situation.value, situation.steps))
    dice = SameDice(old.act.roll, rng)
    again = strike.attack(encounter, old.attacker, replace(intent, test=test), settings, dice, old.act.before_fortune)
    return _struck_again(encounter, old, again)


def with_fortune(encounter: Encounter, failed: list[Strike], settings: Settings, rng: Rng) -> list[Strike]:
    """Make a failed roll again, for Fortune: an attack's one strike, or all those of a spell."""
    old = failed[0]
    if isinstance(old.act, Spellcast):
        cast = old.act.again(old.attacker, settings, rng)
        targets = [encounter.by_id[each.target.id] for each in failed]
        return strike.scatter(old.attacker, cast, targets, old.round, settings, rng)
    again = strike.attack(encounter, old.attacker, old.act.intent, settings, rng, old.act.roll)
    return [_struck_again(encounter, old, again)]
