"""When a roll can no longer be changed, by Fortune, a talent or outnumbering. Every such button asks here.

That is once a day has passed, once its round or its fight is over, and once what it decided has changed again.
"""

from collections.abc import Iterable
from dataclasses import replace

from bot.game.combat import effects
from bot.game.combat.fight import Fight
from bot.game.records import Check, CheckRecord, Effect, Stakes, Trail
from bot.game.rolling.entries import without_buttons
from rules.book.conditions import AFRAID
from rules.campaign.moments import Moment, moment_of, what_has_passed
from rules.checks.fear import Trial
from rules.combat import stages
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter, State
from rules.errors import Refusal


class TooLate(Refusal):
    """The story has moved on from a roll."""

    def __init__(self, why: str, what: str) -> None:
        super().__init__(f"{why}, so it is too late for {what}.")


def require_in_time(fight: Fight, then: Moment, what: str = "Fortune") -> None:
    """Refuse if the story has moved on from a moment. `what` completes “too late for …”."""
    _require_same(then, fight.moment, what)


def _require_same(then: Moment, now: Moment, what: str) -> None:
    match what_has_passed(then, now):
        case "day":
            raise TooLate("A day has passed since that roll", what)
        case "round":
            raise TooLate("A round or a fight has ended since that roll", what)


def require_same_day(fight: Fight, trail: Trail) -> None:
    """Refuse Fortune on a brawl's roll of an earlier day. The brawl's own stages end it otherwise."""
    require_in_time(fight, Moment(trail.day))


def require_same_round(fight: Fight, trail: Trail, round: int, what: str) -> None:
    """Refuse to change a blow that was struck in another round, or in a fight that is over."""
    if fight.encounter.id != trail.encounter:
        raise TooLate("A round or a fight has ended since that roll", what)
    if fight.encounter.rested:
        raise TooLate("A day has passed since that roll", what)
    require_in_time(fight, Moment(trail.day, fight.encounter.number, round), what)


async def require_check_in_time(fight: Fight, record: CheckRecord, check: Check, what: str) -> None:
    """Refuse to change one part of a check that the story has moved on from."""
    now = moment_of(fight.scene.table.day, _without_the_flight(fight.encounter, record))
    _require_same(check.moment, now, what)
    if not (check.effect and record.stakes):
        return
    bearer = await effects.bearer_now(fight, check.effect)
    if bearer and _at_stake(record.stakes, bearer) != _at_stake(record.stakes, check.effect.after):
        raise TooLate(f"What that roll decided for {bearer.name} has changed since", what)


async def require_patients_unchanged(fight: Fight, patients: Iterable[Effect]) -> list[Fighter]:
    """Return a healing spell's patients as they are now, or refuse if their Wounds have changed since it was cast."""
    found = []
    for patient in patients:
        now = await effects.bearer_now(fight, patient)
        if now is None or now.sheet.dead or now.sheet.wounds != patient.after.sheet.wounds:
            raise TooLate(f"What that roll decided for {patient.after.name} has changed since", "Fortune")
        found.append(now)
    return found


def _without_the_flight(encounter: Encounter, record: CheckRecord) -> Encounter:
    """Bring back those who fled from this test of Terror: that they ended the fight is the roll's own doing."""
    fled = {effect.after.id for effect in record.effects if effect.before.standing and not effect.after.standing}
    back = [fighter.in_state(State.STANDING) for fighter in encounter.fighters if fighter.id in fled]
    if not back:
        return encounter
    return stages.reviewed(encounter.with_fighters(back))


def _at_stake(stakes: Stakes, fighter: Fighter) -> tuple[object, ...]:
    """The parts of a fighter that a check with these stakes decides."""
    sheet = fighter.sheet
    match stakes:
        case Trial.FEAR:
            # One whose fight is over is no longer Afraid, but by then the round has passed too.
            return (fighter.has_condition(AFRAID),)
        case Trial.TERROR:
            return sheet.insanity, fighter.state is State.FLED
        case Trial.DISORDER:
            return sheet.insanity, sheet.insanity_tested
    return sheet.wounds, sheet.tended


async def without_late_buttons(fight: Fight, record: CheckRecord) -> CheckRecord:
    """Return a check as it is to be drawn again: with no Fortune or talent on the parts for which it is too late."""
    checks = []
    for check in record.checks:
        try:
            if check.roll and (check.has_fortune or check.talents):
                await require_check_in_time(fight, record, check, "Fortune")
        except TooLate:
            check = without_buttons(check)
        checks.append(check)
    return replace(record, checks=tuple(checks))
