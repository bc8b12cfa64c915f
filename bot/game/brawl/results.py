"""Putting a brawl's result, and each later change to its ending, on the fight."""

from collections.abc import Iterable
from dataclasses import replace

from bot.game.combat.fight import Fight
from bot.game.records import BrawlRecord
from bot.storage.actions import Action
from rules.brawl.ending import Ending
from rules.brawl.fists import rearmed
from rules.brawl.resolve import Brawl
from rules.combat.fighter import Fighter, State
from rules.combat.stages import Event
from rules.errors import listed


def as_they_are_left(fight: Fight, fought: Iterable[Fighter]) -> list[Fighter]:
    """The fighters of a result, for the encounter: after a fist fight they have their weapons again."""
    here = fight.encounter.by_id
    left = []
    for fighter in fought:
        if fighter.fists:
            left.append(rearmed(fighter, here[fighter.id]))
        else:
            left.append(fighter)
    return left


def concluded(fight: Fight, record: BrawlRecord, result: Brawl) -> BrawlRecord:
    """Give a record its result, and begin the ending. The fight must show the result's hits already."""
    held = tuple(fighter for fighter in fight.encounter.fighters if fighter.sheet.prisoner)
    result = replace(result.without({prisoner.id for prisoner in held}), held=held)
    record = replace(record, rolls={}, wanted={}, fear_tests={}, brawl=result)
    return apply_ending(fight, Ending(result.fighters, None), result.ending, record)


def in_step(fight: Fight, action: Action[BrawlRecord]) -> Action[BrawlRecord]:
    """Return a brawl with what has become of its fighters since, for as long as it is the fight's latest action."""
    brawl = action.record.brawl
    if brawl is None or fight.action != action.id:
        return action
    live = fight.encounter.by_id
    ending = brawl.ending.among(live).in_step_with(live)
    return replace(action, record=replace(action.record, brawl=replace(brawl, ending=ending)))


def apply_ending(fight: Fight, before: Ending, after: Ending, record: BrawlRecord) -> BrawlRecord:
    """Put what has changed between two endings on the fighters and their sheets."""
    assert record.brawl
    live = fight.encounter.by_id
    changed = []
    for old, new in zip(before.fighters, after.fighters, strict=True):
        if new.id in live and after.state_of(new) is not before.state_of(old):
            changed.append(live[new.id].in_state(after.state_of(new)))
    fight.update(changed)
    fight.encounter = replace(fight.encounter, winner=after.winner)
    if after.winner is not before.winner:
        _undo_rescue(fight, record, after)
        reported = {prisoner.id for prisoner in record.brawl.held}
        freed = fight.free_prisoners_of(after.winner, but=after.fates)
        fight.note_freed([fighter for fighter in freed if fighter.id not in reported])
    if after.ruling == "fights_on":
        fight.happen(Event.FIGHT_ON)
    elif after.settled:
        fight.happen(Event.SETTLE)
    else:
        fight.happen(Event.REOPEN)
    return replace(record, trail=fight.record(record.trail), brawl=replace(record.brawl, ending=after))


def _undo_rescue(fight: Fight, record: BrawlRecord, ending: Ending) -> None:
    """Make prisoners again of those who were freed by a win that has been overruled."""
    here = fight.encounter.by_id
    fought = {fighter.id for fighter in ending.fighters}
    freed = {change.fighter for change in record.trail.changes if change.was is State.CAPTURED} - fought
    still_here = [here[id] for id in freed & here.keys()]
    again = [fighter for fighter in still_here if fighter.standing and fighter.side is not ending.winner]
    if again:
        fight.update(fighter.in_state(State.CAPTURED) for fighter in again)
        fight.note(f"Held prisoner after all: {listed(sorted(fighter.name for fighter in again))}.")
