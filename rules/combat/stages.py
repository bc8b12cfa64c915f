"""The life cycle of an encounter. Nothing else sets its stage; docs/development/stages.md draws this."""

from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum
from typing import Literal

from rules.combat.encounter import Encounter, Stage
from rules.errors import Refusal


class Event(StrEnum):
    """Something that a command or a button does to a fight."""

    BLOW = "blow"
    CALL = "call"
    # A brawl is rolled, or the fight is played out.
    RESOLVE = "resolve"
    # A side breaks, runs or surrenders.
    BREAK = "break"
    # A brawl's ending has nothing left to decide, has something again, or is set aside by the GM.
    SETTLE = "settle"
    REOPEN = "reopen"
    FIGHT_ON = "fight on"
    # The muster's stored action is gone, so nobody can Resolve or Cancel it.
    MUSTER_LOST = "muster lost"


_ENDINGS: Mapping[Event, Stage] = {Event.RESOLVE: "ending", Event.BREAK: "ending"}
_FIGHT: Mapping[Event, Stage] = {Event.BLOW: "fighting", Event.CALL: "muster", **_ENDINGS}
# A report's buttons work for as long as its brawl is the latest action, whatever stage has come of it.
_RULINGS: Mapping[Event, Stage] = {Event.SETTLE: "settled", Event.REOPEN: "ending", Event.FIGHT_ON: "fighting"}

TRANSITIONS: Mapping[Stage, Mapping[Event, Stage]] = {
    "open": _FIGHT,
    "fighting": {**_FIGHT, **_RULINGS},
    "lull": {**_FIGHT, **_RULINGS},
    "muster": {**_ENDINGS, Event.MUSTER_LOST: "open"},
    "ending": {**_FIGHT, **_RULINGS},
    "settled": {**_FIGHT, **_RULINGS},
}


def require(encounter: Encounter, event: Event) -> None:
    """Refuse an event that cannot happen at the encounter's stage."""
    if event in TRANSITIONS[encounter.stage]:
        return
    if encounter.stage == "muster":
        raise Refusal(
            "A brawl here is waiting for its rolls: the GM must Resolve or Cancel it first. "
            "/brawl on its own shows it again, and /encounter add brings in more foes."
        )
    raise Refusal("The fight has moved on since this. /encounter show says how it stands.")


def after(encounter: Encounter, event: Event) -> Encounter:
    """The encounter once an event has happened to it. Its fighters already show what the event did to them."""
    require(encounter, event)
    encounter = replace(encounter, stage=TRANSITIONS[encounter.stage][event])
    if event in (Event.BLOW, Event.CALL, Event.RESOLVE):
        encounter = replace(encounter, provisional=(), reinforcements=(), rematch=(), rested=False)
    if event in (Event.BLOW, Event.FIGHT_ON) and encounter.initiative:
        encounter = encounter.with_nobody_sitting_out()
    if event is Event.BLOW:
        encounter = replace(encounter, struck=True, arranged={})
    elif event is Event.CALL:
        # A brawl has no turns for a stance to last until.
        encounter = encounter.with_fighters(replace(f, stance=None) for f in encounter.fighters if f.stance)
        if encounter.struck:
            encounter = encounter.next_round()
    elif event is Event.RESOLVE:
        encounter = replace(encounter.next_round(), arranged={})
    return reviewed(encounter)


def reviewed(encounter: Encounter) -> Encounter:
    """Make the changes of stage that need no event, because they follow from who is standing."""
    has_begun = encounter.stage == "open" and (encounter.struck or encounter.round > 1)
    starts_again = encounter.stage == "settled" and encounter.reinforced
    under_way = has_begun or starts_again or encounter.stage in ("fighting", "lull")
    if not under_way:
        return encounter
    if encounter.contested:
        return replace(encounter, stage="fighting")
    return replace(encounter, stage="lull")


# How newcomers arrive: named in /brawl, in /encounter add, or in an attack or a spell.
Arrival = Literal["brawl", "add", "blow"]
Which = Literal["same", "new"]


def fight_for(encounter: Encounter, arrival: Arrival) -> Which | None:
    """Whether newcomers join this fight or begin the next. None where only the GM can tell."""
    stage = encounter.stage
    if stage == "muster" or (stage == "open" and not encounter.finished):
        return "same"
    if not encounter.fighters:
        return "new"
    if stage == "fighting" or encounter.reinforced:
        if arrival == "brawl" or encounter.rested:
            return None
        return "same"
    if stage == "settled" or arrival == "brawl" or encounter.rested:
        return "new"
    if stage == "ending":
        return "same"
    if arrival == "blow":
        return "new"
    if stage == "lull":
        # After the last foe has fallen to a blow, more of them may be a second wave or the next day's fight.
        return None
    return "same"
