"""Whether someone can act, and on whom. Every command and button that makes someone act comes here for the answer.

Resisting is not acting: anyone alive can still make a check.
"""

from rules.book.conditions import AFRAID, GRAPPLED
from rules.character.sheet import require_alive
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter, State
from rules.errors import Refusal


def is_out(fighter: Fighter, encounter: Encounter) -> bool:
    """Whether a fighter still lies out. Once their fight is over, a rest or a Wound healed brings them round."""
    if fighter.state is not State.OUT:
        return False
    has_come_round = encounter.finished and (encounter.rested or fighter.sheet.wounds > 0)
    return not has_come_round


def hindrance(fighter: Fighter, encounter: Encounter) -> str:
    """What keeps a living fighter from acting: `out`, or a condition. Empty if nothing does."""
    if is_out(fighter, encounter):
        return State.OUT.value
    return fighter.disabled_by


def require_can_act(actor: Fighter, encounter: Encounter) -> None:
    """Refuse one who is dead, out, or under a condition that stops them."""
    require_alive(actor.sheet)
    why = hindrance(actor, encounter)
    if why == State.OUT:
        raise Refusal(
            f"{actor.name} is not standing (out), and cannot act. "
            "Once the fight is over, a Wound healed, a rest or the GM's /encounter end brings them round."
        )
    if why == AFRAID:
        raise Refusal(f"{actor.name} is Afraid, and cannot act until they pass a test: /check what: Fear.")
    if why == GRAPPLED:
        raise Refusal(f"{actor.name} is Grappled, and can only take the action “break free”.")
    if why:
        raise Refusal(f"{actor.name} is {why}, and cannot act. /condition with remove ends that.")


def _whereabouts(fighter: Fighter, encounter: Encounter) -> str:
    """Where someone is, if not with the party and its fight."""
    if fighter.sheet.prisoner:
        return "is held prisoner"
    if fighter.has_left and encounter.still_open:
        return "has left the fight"
    return ""


def require_within_reach(actor: Fighter, other: Fighter, encounter: Encounter) -> None:
    """Refuse if two are apart. Prisoners reach each other and their captors, and those who fled each other."""
    here = _whereabouts(actor, encounter)
    there = _whereabouts(other, encounter)
    is_a_prisoner_and_a_foe = (actor.sheet.prisoner or other.sheet.prisoner) and (
        actor.is_character != other.is_character
    )
    if here == there or is_a_prisoner_and_a_foe:
        return
    if here:
        raise Refusal(f"{actor.name} {here}, and cannot reach {other.name}.")
    raise Refusal(f"{other.name} {there}, and is out of {actor.name}'s reach.")
