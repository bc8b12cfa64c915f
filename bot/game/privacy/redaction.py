"""Taking one user's part out of a stored result, and leaving everyone else's."""

from collections.abc import Collection
from dataclasses import replace

from bot.game.records import BrawlRecord, CheckRecord, StrikeRecord, Trail, TurnRecord
from bot.storage.actions import Action, Record


def redacted(action: Action[Record], user: int, characters: Collection[int]) -> Action[Record] | None:
    """The action without a user and without some characters. None if it is theirs, or nothing would be left."""
    began_it = action.user == user
    record: Record | None
    match action.record:
        case BrawlRecord() as brawl:
            record = _brawl(brawl, characters)
        case CheckRecord(group=True) as check:
            record = _party_check(check, user, began_it)
        case StrikeRecord() as strike if not began_it and user not in strike.owners:
            record = replace(strike, trail=_trail(strike.trail, characters))
        case TurnRecord() as turn if not began_it and user not in turn.owners:
            record = _turn(turn, characters)
        case _:
            record = None
    if record is None:
        return None
    if began_it:
        return Action(action.id, 0, record)
    return Action(action.id, action.user, record)


def _trail(trail: Trail, characters: Collection[int]) -> Trail:
    if trail.replaced:
        trail = replace(trail, replaced=trail.replaced.without(characters))
    return replace(
        trail,
        changes=tuple(change for change in trail.changes if change.fighter not in characters),
        revisions=tuple(revision.without(characters) for revision in trail.revisions),
    )


def _turn(record: TurnRecord, characters: Collection[int]) -> TurnRecord:
    deeds = []
    for deed in record.deeds:
        strikes = tuple(strike for strike in deed.strikes if strike.target.id not in characters)
        deeds.append(replace(deed, strikes=strikes))
    return replace(record, trail=_trail(record.trail, characters), deeds=tuple(deeds))


def _brawl(record: BrawlRecord, characters: Collection[int]) -> BrawlRecord:
    if record.brawl:
        record = replace(record, brawl=record.brawl.without(characters))
    return replace(
        record,
        trail=_trail(record.trail, characters),
        rolls={id: roll for id, roll in record.rolls.items() if id not in characters},
        wanted={id: target for id, target in record.wanted.items() if id not in characters},
        fear_tests={id: test for id, test in record.fear_tests.items() if id not in characters},
        words={id: words for id, words in record.words.items() if id not in characters},
    )


def _party_check(record: CheckRecord, user: int, began_it: bool) -> CheckRecord | None:
    checks = tuple(check for check in record.checks if check.owner != user)
    if not any(check.test for check in checks):
        return None
    record = replace(record, checks=checks)
    if began_it:
        record = replace(record, by="", reason="")
    if record.opponent_owner == user:
        record = replace(record, opponent="", opponent_owner=None)
    return record
