"""Who holds whom in a grapple. The held one's condition says so, and the holder's follows from it."""

from rules.book import conditions
from rules.book.conditions import GRAPPLED, GRAPPLING, Condition
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter


def holder_of(encounter: Encounter, fighter: Fighter) -> Fighter | None:
    """Whoever holds a fighter. One whom the GM has made Grappled by hand has no holder."""
    hold = conditions.named(fighter.sheet.conditions, GRAPPLED)
    if hold is None or hold.by is None or hold.within != encounter.id:
        return None
    return encounter.by_id.get(hold.by)


def held_by(encounter: Encounter, fighter: Fighter) -> Fighter | None:
    """Whomever a fighter holds."""
    if not fighter.has_condition(GRAPPLING):
        return None
    return next((other for other in encounter.fighters if holder_of(encounter, other) == fighter), None)


def can_only_struggle(fighter: Fighter) -> bool:
    """Whether a fighter is held, and nothing else keeps them from trying to break free."""
    others = conditions.without(fighter.sheet.conditions, GRAPPLED)
    return fighter.has_condition(GRAPPLED) and not conditions.disabling(others)


def released(fighter: Fighter) -> Fighter:
    return fighter.without_condition(GRAPPLED)


def with_holds_in_step(encounter: Encounter) -> Encounter:
    """End each hold in which one has fallen or the holder cannot act, and mark as Grappling those who still hold."""
    if not any(fighter.has_condition(GRAPPLED) or fighter.has_condition(GRAPPLING) for fighter in encounter.fighters):
        return encounter
    holders = set()
    for fighter in encounter.fighters:
        hold = conditions.named(fighter.sheet.conditions, GRAPPLED)
        if hold is None or hold.within != encounter.id:
            continue
        holder = holder_of(encounter, fighter)
        if holder and holder.standing and fighter.standing and not holder.disabled_by:
            holders.add(holder.id)
        else:
            encounter = encounter.with_fighters([released(fighter)])
    return encounter.with_fighters(
        _marked(fighter, fighter.id in holders, encounter.id) for fighter in encounter.fighters
    )


def _marked(fighter: Fighter, holds: bool, encounter: int) -> Fighter:
    """The fighter as Grappling or not. A hold that they have in another channel's fight is left alone."""
    mark = conditions.named(fighter.sheet.conditions, GRAPPLING)
    if holds and mark is None:
        return fighter.with_conditions((*fighter.sheet.conditions, Condition(GRAPPLING, within=encounter)))
    if not holds and mark and mark.within in (None, encounter):
        return fighter.without_condition(GRAPPLING)
    return fighter
