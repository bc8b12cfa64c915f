"""What a fighter can be ordered to do with a turn, and why not."""

from dataclasses import dataclass

from rules.book.conditions import FRENZIED, GRAPPLING
from rules.book.profile import Stat
from rules.book.talents import TalentEffect
from rules.book.weapon_types import type_of
from rules.book.weapons import Kind, Weapon
from rules.checks import healing
from rules.combat import holds, shooting
from rules.combat.ability import require_can_act
from rules.combat.actions import CombatAction, Situation
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter
from rules.errors import Refusal
from rules.turns.strike import holding

_TOO_CAREFUL = (CombatAction.AIM, CombatAction.GUARDED, CombatAction.DEFENSIVE, CombatAction.FEINT, CombatAction.DELAY)
_TALENTS = {CombatAction.STUN: "Strike to Stun", CombatAction.DISARM: "Disarm", CombatAction.FRENZY: "Frenzy"}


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
    dark_magic: bool = False


def why_not(fighter: Fighter, weapon: Weapon, action: CombatAction) -> str:
    """Why a fighter cannot take this action with this weapon. Empty if they can."""
    if action in _TALENTS and not fighter.sheet.bonus(TalentEffect.ACTION, action):
        return f"{fighter.name} lacks the talent {_TALENTS[action]}."
    if why := _why_not_in_a_grapple(fighter, action):
        return why
    if fighter.has_condition(FRENZIED) and (
        action in _TOO_CAREFUL or (action.attacks and weapon.kind is not Kind.MELEE)
    ):
        return f"{fighter.name} is Frenzied, and only attacks hand to hand, without care."
    if not action.attacks:
        return _why_needless(fighter, weapon, action)
    if action is CombatAction.GRAPPLE and not fighter.sheet.profile[Stat.WS]:
        return f"{fighter.name} has WS 0, and cannot grapple."
    if action.is_unarmed:
        return ""
    return _why_not_with(fighter, weapon, action)


def _why_not_in_a_grapple(fighter: Fighter, action: CombatAction) -> str:
    holds_someone = fighter.has_condition(GRAPPLING)
    is_the_holders = action in (CombatAction.WRESTLE, CombatAction.LET_GO)
    if holds_someone and not is_the_holders:
        return f"{fighter.name} is holding someone, and can only keep hold, or take the action “wrestle” or “let go”."
    if is_the_holders and not holds_someone:
        return f"{fighter.name} holds nobody. The action “grapple” takes hold."
    if action is CombatAction.BREAK_FREE and not holds.can_only_struggle(fighter):
        return f"{fighter.name} is not Grappled, or cannot struggle."
    return ""


def _why_needless(fighter: Fighter, weapon: Weapon, action: CombatAction) -> str:
    """Why an action that is no attack would do nothing."""
    match action:
        case CombatAction.RELOAD if weapon.name not in fighter.unloaded:
            return f"{fighter.name}'s {weapon.name} needs no reloading."
        case CombatAction.FRENZY if fighter.has_condition(FRENZIED):
            return f"{fighter.name} is Frenzied already."
        case CombatAction.PICK_UP if not fighter.dropped:
            return f"{fighter.name} has dropped nothing."
        case CombatAction.DRINK if not healing.draught_of(fighter.sheet):
            return f"{fighter.name} has no Healing Draught."
        case CombatAction.DRINK:
            return healing.why_no_draught(fighter.sheet)
    return ""


def _why_not_with(fighter: Fighter, weapon: Weapon, action: CombatAction) -> str:
    """Why a fighter cannot make this attack with this weapon."""
    if fighter.has_dropped(weapon):
        return f"{fighter.name} has been disarmed of {weapon.name}. The action “pick up” takes half a turn."
    if lacking := shooting.lacking_for(fighter, weapon):
        return f"{fighter.name} has no {lacking} left for {weapon.name}. Name another weapon, or ask the GM."
    if action is CombatAction.STANDARD:
        return ""
    if weapon.kind is Kind.SPELL:
        return f"{weapon.name} is a spell, and is only cast."
    if action.needs_melee and weapon.kind is not Kind.MELEE:
        return f"{weapon.name} is no melee weapon, and the action “{action}” needs one."
    if action is CombatAction.SWIFT:
        return _why_not_swift(fighter, weapon)
    return ""


def _why_not_swift(fighter: Fighter, weapon: Weapon) -> str:
    if fighter.sheet.profile[Stat.A] < 2:
        return f"A swift attack needs A 2 or more, and {fighter.name} has fewer."
    repeats = type_of(weapon).magazine > 1 and weapon.name not in fighter.unloaded
    if shooting.reload_time(fighter.sheet, weapon) and not repeats:
        return f"{weapon.name} must be reloaded after each shot, so it makes no swift attack."
    return ""


def why_not_at(encounter: Encounter, target: Fighter, action: CombatAction) -> str:
    """Why an action cannot be aimed at this target. Empty if it can."""
    if action is CombatAction.DISARM and not holding(encounter, target).is_a_thing:
        return f"{target.name} holds no weapon that could be struck away."
    if action is CombatAction.GRAPPLE and holds.holder_of(encounter, target):
        return f"{target.name} is held already."
    return ""


def require_possible(encounter: Encounter, fighter: Fighter, orders: Orders) -> None:
    """Refuse orders that a fighter cannot carry out."""
    if orders.action is not CombatAction.BREAK_FREE:
        require_can_act(fighter, encounter)
    obstacles = [why_not(fighter, orders.weapon, orders.action)]
    obstacles += [why_not_at(encounter, encounter.by_id[id], orders.action) for id in orders.targets]
    if orders.action is CombatAction.WRESTLE and holds.held_by(encounter, fighter) is None:
        obstacles.append(f"Whoever {fighter.name} holds is in another channel's fight.")
    if obstacle := next(filter(None, obstacles), ""):
        raise Refusal(obstacle)
    for situation in orders.situations:
        if situation.kind is not orders.weapon.kind:
            raise Refusal(f"“{situation}” is for a {situation.kind} weapon, and {orders.weapon.name} is not one.")
