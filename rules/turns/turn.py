"""One fighter's turn in a fight blow by blow: the action that they take, and each strike that comes of it."""

from dataclasses import dataclass, replace

from rules.book.profile import Stat
from rules.book.weapons import Kind, Weapon
from rules.checks.rating import SameDice
from rules.combat import magic
from rules.combat.ability import require_can_act
from rules.combat.actions import OUTNUMBERING, CombatAction, Situation, attack_terms
from rules.combat.attacks import Attack
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter
from rules.combat.magic import Spellcast
from rules.combat.reloading import FULL_ACTION, reload_time, with_reloading_left
from rules.dice import Rng, Roll, table_dice
from rules.errors import Refusal, counted
from rules.settings import Settings
from rules.turns import strike
from rules.turns.strike import Strike
from rules.turns.tactics import outnumbering, pick_target, worthwhile_targets


@dataclass(frozen=True, slots=True)
class Orders:
    """All that is chosen for a turn, before any die."""

    weapon: Weapon
    # One for a weapon. A spell deals its hits out to them in turn.
    targets: tuple[int, ...] = ()
    action: CombatAction = CombatAction.STANDARD
    situations: tuple[Situation, ...] = ()
    modifier: int = 0
    ingredient: int = 0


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


def why_not(fighter: Fighter, weapon: Weapon, action: CombatAction) -> str:
    """Why a fighter cannot take this action with this weapon. Empty if they can."""
    if action in (CombatAction.STANDARD, CombatAction.DEFENSIVE):
        return ""
    if action is CombatAction.RELOAD:
        if weapon.name in fighter.unloaded:
            return ""
        return f"{fighter.name}'s {weapon.name} needs no reloading."
    if weapon.kind is Kind.SPELL:
        return f"{weapon.name} is a spell, and is only cast."
    if action.needs_melee and weapon.kind is not Kind.MELEE:
        return f"{weapon.name} is no melee weapon, and the action “{action}” needs one."
    if action is CombatAction.SWIFT and fighter.sheet.profile[Stat.A] < 2:
        return f"A swift attack needs A 2 or more, and {fighter.name} has fewer."
    if action is CombatAction.SWIFT and reload_time(fighter.sheet, weapon):
        return f"{weapon.name} must be reloaded after each shot, so it makes no swift attack."
    return ""


def _require_possible(fighter: Fighter, orders: Orders) -> None:
    if obstacle := why_not(fighter, orders.weapon, orders.action):
        raise Refusal(obstacle)
    for situation in orders.situations:
        if situation.kind is not orders.weapon.kind:
            raise Refusal(f"“{situation}” is for a {situation.kind} weapon, and {orders.weapon.name} is not one.")


def perform(encounter: Encounter, id: int, orders: Orders, settings: Settings, rng: Rng) -> tuple[Encounter, Deed]:
    """Carry out a fighter's orders, in their turn or out of it."""
    fighter = encounter.by_id[id]
    weapon = orders.weapon
    require_can_act(fighter, encounter)
    _require_possible(fighter, orders)
    strikes: list[Strike] = []
    if orders.action is CombatAction.RELOAD:
        fighter = with_reloading_left(fighter, weapon, fighter.unloaded[weapon.name] - FULL_ACTION)
    elif orders.action.attacks:
        if weapon.kind is Kind.SPELL:
            strikes = _cast(encounter, fighter, orders, settings, rng)
            last_target = orders.targets[0]
        else:
            strikes = _attacks(encounter, fighter, orders, settings, rng)
            last_target = strikes[-1].target.id
        fighter = with_reloading_left(fighter, weapon, reload_time(fighter.sheet, weapon))
        fighter = replace(fighter, target=last_target)
    if orders.action.is_stance:
        fighter = replace(fighter, stance=orders.action)
    encounter = encounter.with_fighters([*(done.target for done in strikes), fighter])
    if encounter.turn == id:
        encounter = replace(encounter, plan=replace(encounter.plan, acted=True))
    return encounter, Deed(fighter, orders, tuple(strikes))


def _cast(encounter: Encounter, caster: Fighter, orders: Orders, settings: Settings, rng: Rng) -> list[Strike]:
    spell = orders.weapon
    targets = [encounter.by_id[id] for id in orders.targets]
    most = most_hits(caster, spell)
    if len(targets) > most:
        raise Refusal(f"{spell.name} makes {counted(most, 'hit')}, too few for {len(targets)} targets.")
    for target in targets:
        strike.require_reach(caster, spell, target)
    cast = magic.attempt(caster.sheet, spell, orders.modifier, table_dice(settings), rng, orders.ingredient)
    return strike.scatter(caster, cast, targets, encounter.round, settings, rng)


def most_hits(caster: Fighter, spell: Weapon) -> int:
    """The most hits that one casting of a spell can make, and so the most targets."""
    if spell.rolls_hits:
        return 10
    return max(1, magic.hits_of(spell, caster.sheet))


def _attacks(encounter: Encounter, fighter: Fighter, orders: Orders, settings: Settings, rng: Rng) -> list[Strike]:
    """Make a turn's attacks with a weapon. When the target of a swift attack falls, the rest of it goes to another."""
    weapon = orders.weapon
    target = encounter.by_id[orders.targets[0]]
    attacks = 1
    if orders.action is CombatAction.SWIFT:
        attacks = fighter.sheet.profile[Stat.A]
    strikes: list[Strike] = []
    for _ in range(attacks):
        if not target.standing:
            if not worthwhile_targets(fighter, weapon, encounter.opponents(fighter)):
                break
            target = pick_target(encounter, fighter, weapon)
            orders = _with_outnumbering_of(encounter, fighter, target, orders)
        terms = attack_terms(orders.action, orders.situations, fighter.sheet, weapon)
        intent = strike.declare(encounter, fighter, weapon, target, orders.modifier, settings, terms)
        done = strike.attack(encounter, fighter, intent, settings, rng)
        done = replace(done, action=orders.action, was_unloaded=weapon.name in fighter.unloaded)
        strikes.append(_with_offer(encounter, done))
        if done.target is not target:
            target = done.target
            encounter = encounter.with_fighters([target])
    return strikes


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
        cast = old.act.again(old.attacker.sheet, table_dice(settings), rng)
        targets = [encounter.by_id[each.target.id] for each in failed]
        return strike.scatter(old.attacker, cast, targets, old.round, settings, rng)
    again = strike.attack(encounter, old.attacker, old.act.intent, settings, rng, old.act.roll)
    return [_struck_again(encounter, old, again)]
