"""Passing the turn, with all that ends when it passes; and when a side has had enough."""

from dataclasses import replace

from rules.book import conditions
from rules.book.conditions import Condition
from rules.combat.encounter import Encounter
from rules.combat.fighter import Side
from rules.dice import Rng
from rules.settings import Settings
from rules.strength.threats import Threats
from rules.strength.worth import as_they_came, is_half_down, worths


def pass_turn(encounter: Encounter, rng: Rng) -> Encounter:
    """The next turn, or without initiative the next round. Newcomers roll, and stances and conditions run out."""
    if encounter.initiative:
        encounter = encounter.with_initiative(rng)
    after = encounter.next_turn()
    if not any(fighter.stance or fighter.sheet.conditions for fighter in after.fighters):
        return after
    order = [fighter.id for fighter, _ in encounter.order]
    reached, new_round = _places_reached(order, encounter, after), after.round != encounter.round

    def comes_round(place: int | None) -> bool:
        """What belongs to nobody in the order comes round with the round itself."""
        return place in reached if place in order else new_round

    def is_due(condition: Condition) -> bool:
        return comes_round(condition.turn)

    fighters = []
    for fighter in after.fighters:
        if fighter.stance and comes_round(fighter.id):
            fighter = replace(fighter, stance=None)
        left = conditions.after_a_round(fighter.sheet.conditions, is_due)
        if fighter.id == encounter.turn:
            left = tuple(replace(c, turn=after.turn) if c.name in encounter.plan.late else c for c in left)
        fighters.append(fighter.with_conditions(left))
    return replace(after, fighters=tuple(fighters))


def _places_reached(order: list[int], before: Encounter, after: Encounter) -> list[int]:
    """Those whose place the turn has come to or gone past, the fallen included."""
    start = order.index(before.turn) + 1 if before.turn in order else 0
    stop = order.index(after.turn) + 1 if after.turn in order else len(order)
    if after.round == before.round:
        return order[start:stop]
    return order[start:] + order[:stop]


def breaking(encounter: Encounter, settings: Settings) -> list[Side]:
    """The sides that have half of their worth down, while the other has someone standing."""
    fighters = encounter.combatants
    down = {fighter.id for fighter in fighters if not fighter.standing}
    still_up = {fighter.side for fighter in fighters if fighter.standing}
    at_risk = {fighter.side for fighter in fighters if fighter.id in down and fighter.side.other in still_up}
    if not at_risk:
        return []
    # What befalls someone in the fight does not change what their fall means to their side.
    fresh = [as_they_came(fighter).with_conditions(()) for fighter in fighters]
    threats = Threats(settings)
    return [side for side in Side if side in at_risk and is_half_down(worths(fresh, side, threats), down)]


def outdates_the_card(before: Encounter, after: Encounter) -> bool:
    """Whether, within one turn, its card would now have other buttons."""

    def buttons(encounter: Encounter) -> tuple[object, ...]:
        fighter = encounter.acting
        if fighter is None or encounter.plan.acted:
            return (encounter.contested,)
        return encounter.contested, fighter.standing, fighter.disabled_by, fighter.has_condition(conditions.PRONE)

    if before.turn is None or (before.id, before.round) != (after.id, after.round):
        return False
    return before.turn != after.turn or buttons(before) != buttons(after)
