"""What follows from a fight being decided: arrows are found, and its conditions end, unless it goes on after all."""

from dataclasses import replace

from rules.book.conditions import has, past_the_fight
from rules.combat.encounter import Encounter
from rules.combat.shooting import with_arrows_retrieved


def with_conditions_back(encounter: Encounter) -> Encounter:
    """Put back the conditions that were lifted, for a fight that goes on after all."""
    fighters = []
    for fighter in encounter.fighters:
        own = fighter.sheet.conditions
        back = [condition for condition in encounter.lifted.get(fighter.id, ()) if not has(own, condition.name)]
        fighters.append(fighter.with_conditions((*own, *back)))
    return replace(encounter.with_fighters(fighters), lifted={})


def with_conditions_lifted(encounter: Encounter) -> Encounter:
    """End the characters' conditions that last for a fight, which has just been decided."""
    for fighter in encounter.fighters:
        lasting = past_the_fight(fighter.sheet.conditions, encounter.id)
        ended = tuple(condition for condition in fighter.sheet.conditions if condition not in lasting)
        if ended and fighter.is_character:
            lifted = {**encounter.lifted, fighter.id: (*encounter.lifted.get(fighter.id, ()), *ended)}
            encounter = replace(encounter.with_fighters([fighter.with_conditions(lasting)]), lifted=lifted)
    return encounter


def with_arrows_in_step(encounter: Encounter) -> Encounter:
    """Give the winners half of their arrows back."""
    archers = [fighter for fighter in encounter.fighters if fighter.loosed or fighter.retrieved]
    if not archers:
        return encounter
    victor = encounter.victor
    return encounter.with_fighters(with_arrows_retrieved(f, holds_the_field=f.side is victor) for f in archers)
