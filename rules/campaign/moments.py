"""How far a table's story has got, which is what ends the chance to change a roll. Hours do not count."""

from dataclasses import dataclass

from rules.combat.encounter import Encounter


@dataclass(frozen=True, slots=True)
class Moment:
    """A day at the table, and within it a round of one channel's fight, or the time between two fights."""

    day: int = 0
    # How many of the channel's fights are over. None where only the day counts.
    fights_over: int | None = None
    round: int = 1


def moment_of(day: int, encounter: Encounter) -> Moment:
    """Return the moment in an encounter's channel. The time between two fights runs on into the next one's round 1."""
    if encounter.decided:
        return Moment(day, encounter.number + 1)
    return Moment(day, encounter.number, encounter.round)


def what_has_passed(then: Moment, now: Moment) -> str:
    """Return `day` or `round` if the story has moved on from `then`, and else nothing."""
    if then.day != now.day:
        return "day"
    if then.fights_over is not None and then != now:
        return "round"
    return ""
