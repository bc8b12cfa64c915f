"""Passing the turn, with all that ends when it passes; and when a side has had enough."""

from dataclasses import replace

from rules.book import conditions
from rules.book.conditions import Condition, Conditions
from rules.combat.encounter import Encounter
from rules.combat.fighter import Side
from rules.dice import Rng
from rules.settings import Settings
from rules.strength.threats import Threats
from rules.strength.worth import as_they_came, is_half_down, worths


def pass_turn(encounter: Encounter, rng: Rng) -> Encounter:
    """Go on to the next turn, or without initiative the next round.

    Newcomers roll initiative, and stances and conditions run out.
    """
    if encounter.initiative:
        encounter = encounter.with_initiative(rng)
    after = encounter.next_turn()
    if not any(fighter.stance or fighter.sheet.conditions for fighter in after.fighters):
        return after
    order = [fighter.id for fighter, _ in encounter.order]
    reached = _places_reached(order, encounter, after)
    new_round = after.round != encounter.round

    def comes_round(place: int | None) -> bool:
        if place in order:
            return place in reached
        # What belongs to nobody in the order comes round with the round itself.
        return new_round

    def is_due(condition: Condition) -> bool:
        return comes_round(condition.turn)

    fighters = []
    for fighter in after.fighters:
        if fighter.stance and comes_round(fighter.id):
            fighter = replace(fighter, stance=None)
        fighter = fighter.after_a_round(is_due)
        if fighter.id == encounter.turn:
            fighter = fighter.with_conditions(_counting_from(after.turn, encounter.plan.late, fighter.sheet.conditions))
        fighters.append(fighter)
    return replace(after, fighters=tuple(fighters))


def _counting_from(turn: int | None, names: tuple[str, ...], before: Conditions) -> Conditions:
    """Make the conditions with these names count their rounds from another fighter's turn."""
    after = []
    for condition in before:
        if condition.name in names:
            condition = replace(condition, turn=turn)
        after.append(condition)
    return tuple(after)


def _places_reached(order: list[int], before: Encounter, after: Encounter) -> list[int]:
    """Those whose place the turn has come to or gone past, the fallen included."""
    start = 0
    if before.turn in order:
        start = order.index(before.turn) + 1
    stop = len(order)
    if after.turn in order:
        stop = order.index(after.turn) + 1
    if after.round == before.round:
        return order[start:stop]
    return order[start:] + order[:stop]


def breaking(encounter: Encounter, settings: Settings) -> list[Side]:
    """The sides that have half of their worth down or overpowered, while the other has someone standing."""
    fighters = encounter.combatants
    down = {fighter.id for fighter in fighters if not fighter.standing or fighter.is_overpowered}
    still_up = {fighter.side for fighter in fighters if fighter.id not in down}
    at_risk = {fighter.side for fighter in fighters if fighter.id in down and fighter.side.other in still_up}
    if not at_risk:
        return []
    # What befalls someone in the fight does not change what their fall means to their side.
    fresh = [as_they_came(fighter).with_conditions(()) for fighter in fighters]
    threats = Threats(settings)
    return [side for side in Side if side in at_risk and is_half_down(worths(fresh, side, threats), down)]


def outdates_the_card(before: Encounter, after: Encounter) -> bool:
    """Whether a change within one round leaves the turn card with the wrong fighter, or the wrong buttons."""

    def buttons(encounter: Encounter) -> tuple[object, ...]:
        fighter = encounter.acting
        if fighter is None or encounter.plan.acted:
            return (encounter.contested,)
        postures = [fighter.has_condition(name) for name in (conditions.PRONE, conditions.GRAPPLING)]
        return encounter.contested, fighter.standing, fighter.disabled_by, postures

    same_round = before.id == after.id and before.round == after.round
    if before.turn is None or not same_round:
        return False
    return before.turn != after.turn or buttons(before) != buttons(after)
