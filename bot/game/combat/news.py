"""What a reply adds about a fight: conditions that ran out, things used up, and frightening newcomers."""

from collections.abc import Container, Iterable

from bot.game.outbox import Dread
from rules.book import conditions
from rules.checks import fear
from rules.combat.encounter import Encounter
from rules.combat.fighter import Side
from rules.errors import listed
from rules.undo.changes import Change


def _note(heading: str, parts: list[str]) -> list[str]:
    if not parts:
        return []
    return [f"{heading}: {', '.join(parts)}."]


def of_conditions(encounter: Encounter, cost: Iterable[Change], heading: str) -> list[str]:
    """A note of the conditions that have ended, if any have."""
    here = encounter.by_id
    over = []
    for change in cost:
        if change.conditions and (names := conditions.ended(*change.conditions)):
            over.append(f"{here[change.fighter].name}'s {listed(names)}")
    return _note(heading, over)


def of_things(encounter: Encounter, cost: Iterable[Change], heading: str) -> list[str]:
    """A note of how many of a thing each had and has, if that has changed for anyone."""
    here = encounter.by_id
    counts = []
    for change in cost:
        fighter = here[change.fighter]
        for name, lost in change.things_lost.items():
            left = fighter.sheet.trappings.get(name, 0)
            counts.append(f"{fighter.name}'s {name} {left + lost} → {left}")
    return _note(heading, counts)


def of_bleeding(before: Encounter, after: Encounter) -> list[str]:
    """A note of the Wounds that conditions have cost since `before`, if they have cost any."""
    earlier = {fighter.id: fighter.bled for fighter in before.fighters if before.id == after.id}
    losses = []
    for fighter in after.fighters:
        if (lost := fighter.bled - earlier.get(fighter.id, 0)) > 0:
            left = f"{fighter.sheet.wounds} left" if fighter.is_character else fighter.health
            losses.append(f"{fighter.name} {lost} ({left})")
    return _note("Wounds lost to conditions", losses)


def of_dread(encounter: Encounter, met: Container[int], *, for_caller: bool) -> Dread | None:
    """The test that frightening newcomers call for, unless their fight is over already."""
    if encounter.stage not in ("open", "fighting", "muster"):
        return None
    opponents = [fighter for fighter in encounter.fighters if fighter.side is Side.FOES and fighter.standing]
    new = [fighter for fighter in opponents if not fighter.is_character and fighter.id not in met]
    for trial in (fear.Trial.TERROR, fear.Trial.FEAR):
        if foes := {foe.id: foe.name for foe in new if fear.caused_by(foe.sheet) is trial}:
            return Dread(encounter.id, trial, tuple(foes.values()), max(foes), for_caller)
    return None
