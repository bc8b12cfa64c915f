"""One roller's part of a check, and the record that holds the parts."""

from dataclasses import replace

from bot.game.call import Call
from bot.game.records import Check, CheckRecord, Secret
from rules.checks import rating
from rules.combat.fighter import Fighter
from rules.dice import Rng, Test, table_dice
from rules.settings import Settings


def entry_for(roller: Fighter | None, test: Test | None) -> Check:
    """One roller's part of a check, not yet rolled. With no roller, it is a bare number's."""
    if roller is None:
        return Check(test=test)
    if not roller.is_character:
        return Check(roller.name, is_foe=True, test=test, disabled_by=roller.disabled_by)
    talents: tuple[str, ...] = ()
    if test:
        talents = tuple(bonus.talent for bonus in rating.conditional(roller.sheet.talents, test))
    has_fortune = roller.sheet.fortune > 0
    return Check(
        roller.name,
        roller.id,
        roller.owner,
        test=test,
        has_fortune=has_fortune,
        talents=talents,
        disabled_by=roller.disabled_by,
        fortune=roller.sheet.fortune,
    )


def without_buttons(check: Check) -> Check:
    """The part with no Fortune and no talents left to offer."""
    return replace(check, has_fortune=False, talents=())


def with_roll(check: Check, settings: Settings, rng: Rng) -> Check:
    """Roll a part, if it is waiting."""
    if check.test is None or not check.waiting:
        return check
    return replace(check, roll=table_dice(settings).roll(check.test, rng))


def new_record(
    call: Call, settings: Settings, entries: list[Check], opponent: Fighter | None, reason: str, secret: Secret | None
) -> CheckRecord:
    """The record of a check that the caller has just asked for. A blind one has no buttons."""
    if secret == "blind":
        entries = [without_buttons(check) for check in entries]
    record = CheckRecord(settings, tuple(entries), call.caller.name, reason, secret)
    if opponent is None:
        return record
    return replace(
        record, opponent=opponent.name, opponent_is_foe=not opponent.is_character, opponent_owner=opponent.owner
    )
