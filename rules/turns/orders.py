"""From a turn card's picks to orders, with a sensible default for each; and whole turns for the GM's fighters."""

from collections.abc import Sequence
from dataclasses import replace

from rules.book.conditions import FRENZIED, GRAPPLING
from rules.book.spell_effects import is_an_attack
from rules.book.weapons import UNARMED, Kind, Weapon
from rules.combat import holds, magic
from rules.combat.actions import CombatAction, Plan, Situation
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter
from rules.combat.hands import at_hand, in_hand, reaches
from rules.dice import Rng
from rules.settings import Settings
from rules.turns.choices import Orders, why_not, why_not_at
from rules.turns.initiative import pass_turn
from rules.turns.tactics import get_ready, melee_attackers, pick_target
from rules.turns.turn import Deed, perform, shown_outnumbering

_IN_A_GRAPPLE = (CombatAction.WRESTLE, CombatAction.LET_GO)
_WITH_HALF_A_TURN = (
    *(CombatAction.STANDARD, CombatAction.RELOAD, CombatAction.GRAPPLE, CombatAction.STUN, CombatAction.DISARM),
    *(CombatAction.DELAY, CombatAction.PICK_UP, CombatAction.DRINK, *_IN_A_GRAPPLE),
)
_IN_A_FRENZY = (CombatAction.CHARGE, CombatAction.ALL_OUT, CombatAction.SWIFT, CombatAction.PICK_UP, *_IN_A_GRAPPLE)
# What a card starts with: the first of these that can be done.
_DEFAULTS = (CombatAction.RELOAD, CombatAction.SWIFT, CombatAction.STANDARD, CombatAction.ALL_OUT, CombatAction.WRESTLE)


def weapons_for(encounter: Encounter, fighter: Fighter) -> list[Weapon]:
    """What a fighter can attack someone here with. Any other spell is for /cast."""
    weapons = [weapon for weapon in at_hand(fighter) if not _is_harmless_spell(weapon)]
    return [weapon for weapon in dict.fromkeys(weapons) if targets_for(encounter, fighter, weapon)]


def _is_harmless_spell(weapon: Weapon) -> bool:
    return weapon.kind is Kind.SPELL and not is_an_attack(weapon)


def targets_for(encounter: Encounter, fighter: Fighter, weapon: Weapon) -> list[Fighter]:
    """The standing opponents whom this weapon can reach."""
    return [opponent for opponent in encounter.opponents(fighter) if reaches(fighter, weapon, opponent)]


def actions_for(encounter: Encounter, fighter: Fighter) -> list[CombatAction]:
    """The actions that a fighter can still take in this turn, with the weapon and the target that their card shows."""
    orders = orders_for(encounter, fighter, replace(encounter.plan, action=None))
    if orders is None or not orders.targets:
        return []
    return _possible(encounter, fighter, orders.weapon, encounter.by_id[orders.targets[0]], encounter.plan)


def _possible(
    encounter: Encounter, fighter: Fighter, weapon: Weapon, target: Fighter, plan: Plan
) -> list[CombatAction]:
    actions: Sequence[CombatAction] = list(CombatAction)
    if plan.half_spent:
        actions = _WITH_HALF_A_TURN
    elif fighter.has_condition(FRENZIED):
        actions = _IN_A_FRENZY
    if not reaches(fighter, UNARMED, target):
        actions = [action for action in actions if action is not CombatAction.GRAPPLE]
    return [
        action for action in actions if not (why_not(fighter, weapon, action) or why_not_at(encounter, target, action))
    ]


def situations_for(encounter: Encounter, fighter: Fighter, orders: Orders) -> list[Situation]:
    """The named modifiers that a card offers. Outnumbering counts unless it is switched off, and the others if on."""
    if not orders.action.attacks or orders.action.is_a_struggle:
        return []
    if orders.weapon.kind is Kind.MISSILE:
        return [Situation.LONG_RANGE, Situation.INTO_MELEE]
    return shown_outnumbering(encounter, fighter, orders.weapon, encounter.by_id[orders.targets[0]])


def _weapon(encounter: Encounter, fighter: Fighter) -> Weapon | None:
    """The weapon that a card starts with: the one in hand, unless that is a spell that is no attack."""
    weapon = in_hand(fighter, encounter.opponents(fighter))
    if weapon and _is_harmless_spell(weapon):
        return next(iter(weapons_for(encounter, fighter)), None)
    return weapon


def orders_for(encounter: Encounter, fighter: Fighter, plan: Plan) -> Orders | None:
    """The orders that Attack would carry out, with a default for all that is not picked. None with nobody in reach."""
    if holds.can_only_struggle(fighter):
        return Orders(UNARMED, action=CombatAction.BREAK_FREE)
    weapon = _weapon(encounter, fighter)
    if weapon is None and fighter.dropped and not fighter.has_condition(GRAPPLING):
        return Orders(UNARMED, action=CombatAction.PICK_UP)
    if weapon is None:
        return None
    within_reach = [target.id for target in targets_for(encounter, fighter, weapon)]
    first = fighter.target
    if victim := holds.held_by(encounter, fighter):
        first = victim.id
    if first is None or first not in within_reach:
        first = pick_target(encounter, fighter, weapon).id
    possible = _possible(encounter, fighter, weapon, encounter.by_id[first], plan)
    action = next(action for action in (plan.action, *_DEFAULTS) if action and action in possible)
    if action.is_unarmed:
        weapon = UNARMED
    if weapon.kind is Kind.SPELL:
        others = [id for id in plan.others if id in within_reach and id != first]
        targets = (first, *others)[: magic.most_targets(weapon, fighter.sheet)]
        dark_magic = plan.dark_magic and magic.may_choose_dark_magic(fighter.sheet, weapon)
        return Orders(weapon, targets, action, ingredient=plan.ingredient, dark_magic=dark_magic)
    orders = Orders(weapon, (first,), action)
    offered = situations_for(encounter, fighter, orders)
    return replace(orders, situations=tuple(situation for situation in offered if _is_on(situation, plan)))


def _is_on(situation: Situation, plan: Plan) -> bool:
    """Whether a named modifier counts: a bonus does until it is switched, and a penalty once it is."""
    on_by_default = situation.steps > 0
    if situation in plan.switched:
        return not on_by_default
    return on_by_default


def _with_sensible_weapon(encounter: Encounter, fighter: Fighter) -> Fighter:
    """Give an archer who is set upon a blade, unless the GM has chosen the bow."""
    weapon = _weapon(encounter, fighter)
    shoots = weapon is not None and weapon.kind is Kind.MISSILE
    if fighter.weapon or not shoots or not melee_attackers(encounter, fighter):
        return fighter
    for other in weapons_for(encounter, fighter):
        if other.kind is Kind.MELEE and other in fighter.sheet.weapons:
            return fighter.wielding(other.name)
    return fighter


def _play(encounter: Encounter, fighter: Fighter, settings: Settings, rng: Rng) -> tuple[Encounter, Deed]:
    """Play a whole turn: master any fear, get up, and then charge in, strike as often as they can, or reload."""
    plan = encounter.plan
    fighter, begun = get_ready(fighter, not plan.tested_fear, settings, rng)
    deed = Deed(fighter)
    if begun.lost_to:
        return encounter.with_fighters([fighter]), replace(deed, fear_test=begun.fear_test)
    fighter = _with_sensible_weapon(encounter, fighter)
    if fighter is not encounter.acting:
        encounter = encounter.with_fighters([fighter])
    if begun.took_half:
        plan = replace(plan, half_spent=True)
    if orders := orders_for(encounter, fighter, plan):
        if plan.action is None and not plan.half_spent and _closes_in(encounter, fighter, orders):
            orders = replace(orders, action=CombatAction.CHARGE)
        encounter, deed = perform(encounter, fighter.id, orders, settings, rng)
    return encounter, replace(deed, fear_test=begun.fear_test, stood_up=begun.stood_up, picked_up=begun.picked_up)


def _closes_in(encounter: Encounter, fighter: Fighter, orders: Orders) -> bool:
    """Whether this is a fighter's first melee attack, with nobody upon them yet, and so can be a charge."""
    single_blow = orders.weapon.kind is Kind.MELEE and orders.action is CombatAction.STANDARD
    return single_blow and fighter.target is None and not melee_attackers(encounter, fighter)


def play_foes(encounter: Encounter, settings: Settings, rng: Rng) -> tuple[Encounter, list[Deed]]:
    """Play whoever's turn it is, and on up to the next character or major foe. Nobody plays twice."""
    deeds: list[Deed] = []
    played: set[int] = set()
    while (fighter := encounter.acting) and fighter.id not in played:
        waits_for_the_table = not fighter.minor or not encounter.contested
        if played and waits_for_the_table:
            break
        played.add(fighter.id)
        if fighter.standing and not encounter.plan.acted:
            encounter, deed = _play(encounter, fighter, settings, rng)
            deeds.append(deed)
            if not encounter.struck:
                encounter = replace(encounter, struck=True)
        encounter = pass_turn(encounter, rng)
    return encounter, deeds
