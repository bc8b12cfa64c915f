"""Prisoners whom the GM frees, in the fights that still hold them."""

from collections.abc import Mapping
from dataclasses import replace

from rules.campaign.survivors import id_at_the_table, is_someone, survivors_of
from rules.combat.encounter import Encounter, Release
from rules.combat.fighter import Fighter, State


def held_in(encounter: Encounter) -> set[int]:
    """The ids at the table of those whom this fight has left as prisoners, taken or at the winners' mercy."""
    held = {id_at_the_table(encounter, f) for f in encounter.fighters if f.state is State.CAPTURED}
    if encounter.victor:
        held |= {id for id, kept in survivors_of(encounter).items() if kept and kept.status == "captured"}
    return held


def came_as_a_prisoner(fighter: Fighter) -> bool:
    return fighter.past is not None and fighter.past.status == "captured"


def with_freed(encounter: Encounter, lines: Mapping[int, int]) -> Encounter:
    """Free prisoners, given by their ids at the table, each with the journal line that tells of it.

    The encounter also notes those who are not in it, as Undo may bring back an earlier fight in which they are.
    """
    held = held_in(encounter)
    releases = {id: Release(line) for id, line in lines.items()}

    def freed(fighter: Fighter) -> Fighter:
        id = id_at_the_table(encounter, fighter)
        if id not in lines:
            return fighter
        if id in held:
            releases[id] = Release(lines[id], fighter.state)
            return fighter.in_state(State.FREED)
        if fighter.past and came_as_a_prisoner(fighter):
            # One without a name is no longer kept at the table.
            past = replace(fighter.past, status="at large") if is_someone(fighter) else None
            return replace(fighter, past=past)
        return fighter

    fighters = tuple(map(freed, encounter.fighters))
    rematch = tuple(freed(f) if f.past else f for f in encounter.rematch)
    unseen = tuple(map(freed, encounter.unseen))
    everyone = {**encounter.releases, **releases}
    return replace(encounter, fighters=fighters, rematch=rematch, unseen=unseen, releases=everyone)


def state_before_release(encounter: Encounter, fighter: Fighter) -> State:
    """The state that the fight itself left someone in."""
    if fighter.state is not State.FREED:
        return fighter.state
    return encounter.releases.get(id_at_the_table(encounter, fighter), Release(0)).was
