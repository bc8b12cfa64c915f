"""/check and /oppose: alone or as a party, in the open or in secret, and again with Fortune."""

import zlib
from collections.abc import Sequence
from dataclasses import replace

from bot.game import access, lookup
from bot.game.combat.fight import Fight
from bot.game.reasons import read_reason
from bot.game.records import Check, CheckRecord, Secret
from bot.game.rolling import trials
from bot.game.rolling.asking import Ask, build_test, roller_and_opponent
from bot.game.rolling.entries import entry_for
from bot.game.scene import Call, Scene, read_unless_dm
from bot.storage import characters
from bot.storage.actions import Action
from bot.storage.database import Unavailable
from rules import checks
from rules.checks import CannotTry
from rules.combat.fighter import Fighter, Side
from rules.dice import Rng, table_dice
from rules.errors import Refusal
from rules.nerve import Trial, trial_named
from rules.settings import Settings
from rules.sheet import require_alive, spend_fortune

_UNABLE = {
    "untrained": "{lacks} is an advanced skill that {name} lacks, so it cannot be tried.",
    "zero": "{name} has {lacks}, and a characteristic of 0 cannot start a test.",
    "unclear": "“{lacks}” is no one skill on {name}'s sheet. A /check of their own says why.",
    "dead": "{name} is dead.",
    "fearless": "{name} is Fearless, and need not test.",
    "disabled": "{name} is {lacks}, and cannot dodge.",
    "gone": "{name} has left this table.",
}


def why_unable(check: Check) -> Refusal:
    """Why one member of the party cannot roll its check."""
    return Refusal(_UNABLE[check.unable].format(name=check.name, lacks=check.lacks))


def _without_buttons(check: Check) -> Check:
    return replace(check, has_fortune=False, talents=())


def _rolled(check: Check, settings: Settings, rng: Rng) -> Check:
    if check.test is None or not check.waiting:
        return check
    return replace(check, roll=table_dice(settings).roll(check.test, rng))


def _record(
    call: Call, settings: Settings, entries: list[Check], opponent: Fighter | None, reason: str, secret: Secret | None
) -> CheckRecord:
    if secret == "blind":
        entries = [_without_buttons(check) for check in entries]
    record = CheckRecord(settings, tuple(entries), call.caller.name, reason, secret)
    if opponent is None:
        return record
    return replace(
        record, opponent=opponent.name, opponent_is_foe=not opponent.is_character, opponent_owner=opponent.owner
    )


async def check(call: Call, ask: Ask, reason: str | None, secret: Secret | None) -> Action[CheckRecord]:
    """Most checks are not stored, and come back with id 0."""
    reason = read_reason(reason)
    if secret and (trial := trial_named(ask.what)):
        raise Refusal(f"What comes of a {trial} test is there for all to see. For a secret roll, test WP.")
    if lookup.means_party(ask.character):
        return await _party_check(call, ask, reason, secret)
    if (trial := trial_named(ask.what)) and call.guild is not None:
        return await _trial(call, ask, trial, reason)
    async with read_unless_dm(call) as scene:
        access.require_keeper(scene, secret)
        settings = scene.settings if scene else Settings()
        roller, opponent = await roller_and_opponent(scene, ask, table_dice(settings))
    if roller and roller.is_character and roller.sheet.dead:
        # A bare number is the player's own roll, and needs no character.
        if not checks.read_number(ask.what, table_dice(settings)):
            require_alive(roller.sheet)
        roller = None
    entry = _rolled(entry_for(roller, build_test(ask, roller, opponent, settings)), settings, call.rng)
    if secret and entry.owner != call.user:
        # Its owner cannot open what the GM rolled in secret, so must not learn of a failure through Fortune.
        entry = _without_buttons(entry)
    record = _record(call, settings, [entry], opponent, reason, secret)
    if not (secret or entry.may_reroll or entry.talents):
        return Action(0, call.user, record)
    try:
        async with call.write() as scene:
            return await scene.begin(record)
    except Unavailable:
        if secret:
            raise
        # Refusing only the failures would hand out free rerolls.
        call.notes.append("The database could not keep this roll, so it has no buttons. The roll stands.")
        return Action(0, call.user, replace(record, checks=(_without_buttons(entry),)))


async def _trial(call: Call, ask: Ask, trial: Trial, reason: str) -> Action[CheckRecord]:
    """Fear, Terror or a disorder. It changes a sheet, so it is rolled within a write."""
    async with call.write() as scene:
        fight = await Fight.load(scene)
        roller, _ = await roller_and_opponent(scene, ask, table_dice(scene.settings))
        test = build_test(ask, roller, None, scene.settings)
        assert roller
        entry = await trials.rolled(fight, fight.encounter.by_id.get(roller.id, roller), trial, test)
        return await scene.begin(replace(_record(call, scene.settings, [entry], None, reason, None), stakes=trial))


async def _party_check(call: Call, ask: Ask, reason: str, secret: Secret | None) -> Action[CheckRecord]:
    async with call.write() as scene:
        await access.act_as_gm(scene, "call a check for the party")
        members = [lookup.as_fighter(member, Side.PARTY) for member in await lookup.living_party(scene)]
        return await _call_for(scene, members, ask, reason, secret)


async def call_for_nerve(call: Call, encounter: int, trial: Trial, foe: int) -> Action[CheckRecord]:
    """A Fear or Terror test for the party's characters in a fight, or for all of them if none is in it yet."""
    async with call.write() as scene:
        await access.act_as_gm(scene, "call a check for the party")
        fight = await Fight.load(scene)
        here = fight.encounter
        if here.id != encounter:
            raise Refusal(f"That fight is over. /check what: {trial} character: party calls the test at any time.")
        if foe <= here.last_feared:
            raise Refusal(f"That test has been called. /check what: {trial} character: party calls another.")
        fight.encounter = replace(here, last_feared=foe)
        await fight.save()
        members = [fighter for fighter in here.fighters if fighter.is_character and fighter.side is Side.PARTY]
        if members:
            members = [member for member in members if member.standing and not member.sitting_out]
        else:
            members = [lookup.as_fighter(member, Side.PARTY) for member in await lookup.living_party(scene)]
        return await _call_for(scene, members, Ask(trial, character=lookup.PARTY), "", None)


async def _call_for(
    scene: Scene, members: Sequence[Fighter], ask: Ask, reason: str, secret: Secret | None
) -> Action[CheckRecord]:
    trial = trial_named(ask.what)
    if trial is Trial.DISORDER:
        raise Refusal("A disorder test is for one character, when it is due. Name them.")
    _, opponent = await roller_and_opponent(scene, ask, table_dice(scene.settings))
    entries, refusals = [], []
    for roller in members:
        try:
            entries.append(entry_for(roller, build_test(ask, roller, opponent, scene.settings)))
        except Refusal as refusal:
            entries.append(_unable(entry_for(roller, None), refusal, ask))
            refusals.append(str(refusal))
    if len(refusals) == len(entries):
        raise Refusal(" ".join(dict.fromkeys(refusals)) or "Nobody of the party is standing here.")
    record = replace(_record(scene.call, scene.settings, entries, opponent, reason, secret), group=True, stakes=trial)
    if trial and (here := (await Fight.load(scene)).encounter).still_open:
        record = replace(record, encounter=here.id)
    if secret == "blind":
        record = await _roll_parts(scene, record, record.checks)
    return await scene.begin(record)


async def _roll_parts(scene: Scene, record: CheckRecord, parts: Sequence[Check]) -> CheckRecord:
    rolled = {check.character: _rolled(check, record.settings, scene.rng) for check in parts}
    if record.stakes:
        fight = await Fight.load(scene)
        rolled = {id: await trials.settled(fight, record, check) for id, check in rolled.items()}
    return replace(record, checks=tuple(rolled.get(check.character, check) for check in record.checks))


async def _stored(scene: Scene, id: int) -> Action[CheckRecord]:
    action = await scene.action(id, CheckRecord)
    if action.record.undone:
        raise Refusal("This has been undone.")
    return action


def _unable(check: Check, refusal: Refusal, ask: Ask) -> Check:
    if isinstance(refusal, CannotTry):
        return replace(check, unable=refusal.why, lacks=refusal.lacks)
    return replace(check, unable="unclear", lacks=ask.what)


async def _as_they_are_now(scene: Scene, checks: list[Check]) -> list[Check]:
    """Whoever has died, or left the table, since a party check was called cannot roll it."""
    found = await characters.by_ids(scene.db, scene.guild, [check.character or 0 for check in checks])
    sheets = {character.id: character.sheet for character in found if character.table == scene.table.id}
    current = []
    for check in checks:
        sheet = sheets.get(check.character or 0)
        if sheet is None:
            current.append(replace(check, unable="gone"))
        elif sheet.dead:
            current.append(replace(check, unable="dead"))
        else:
            current.append(check)
    return current


async def roll_in_group(call: Call, id: int, *, for_the_rest: bool) -> Action[CheckRecord]:
    """Roll the caller's part of a party check, or as the GM every part that is still waiting."""
    async with call.write() as scene:
        if for_the_rest:
            access.require_gm(scene, "roll for others")
        action = await _stored(scene, id)
        record = action.record
        if for_the_rest:
            rolling = await _as_they_are_now(scene, [check for check in record.checks if check.waiting])
            if not rolling:
                raise Refusal("Everyone has rolled.")
        else:
            rolling = [await _own_to_roll(scene, record)]
        return await scene.amend(action, await _roll_parts(scene, record, rolling))


def _own(scene: Scene, record: CheckRecord) -> Check | None:
    return next((check for check in record.checks if access.owns(scene, check)), None)


async def _own_to_roll(scene: Scene, record: CheckRecord) -> Check:
    check = _own(scene, record)
    if check is None:
        raise Refusal("You have no character in this check.")
    if check.roll:
        raise Refusal("You have rolled already.")
    if check.waiting:
        (check,) = await _as_they_are_now(scene, [check])
    if check.unable:
        raise why_unable(check)
    return check


async def fortune(call: Call, id: int) -> Action[CheckRecord]:
    async with call.write() as scene:
        action = await _stored(scene, id)
        record = action.record
        failed = _own(scene, record) or Check()
        access.require_fortune_owner(scene, failed.owner)
        if failed.character is None or failed.test is None or not failed.may_reroll:
            raise Refusal("Fortune rerolls a failed roll, once, for a character who had a point to spend.")
        character = await lookup.by_id(scene, failed.character)
        access.require_fortune_owner(scene, character.owner)
        await characters.save_sheets(scene.db, {character.id: spend_fortune(character.sheet)})
        roll = table_dice(record.settings).roll(failed.test, scene.rng, failed.roll)
        again = replace(failed, roll=roll, before_fortune=failed.roll)
        return await scene.amend(action, await _with(scene, record, failed, again))


async def _with(scene: Scene, record: CheckRecord, old: Check, new: Check) -> CheckRecord:
    """With one part judged anew. A failure that has become a success takes back what it cost."""
    if record.stakes and old.roll and new.roll and old.roll.success != new.roll.success:
        new = await trials.settled(await Fight.load(scene), record, new)
    return replace(record, checks=tuple(new if check is old else check for check in record.checks))


def talent_id(talent: str) -> int:
    """A number for a button, which means the same talent in every release."""
    return zlib.crc32(talent.encode())


async def count_talent(call: Call, id: int, talent: int) -> Action[CheckRecord]:
    """The roller says that a talent's condition holds, and the same dice are judged with its bonus."""
    async with call.write() as scene:
        action = await _stored(scene, id)
        record = action.record
        check = _own(scene, record) or Check()
        access.require_roller(scene, check)
        chosen = tuple(name for name in check.talents if talent_id(name) == talent)
        if not (chosen and check.character and check.test and check.roll):
            raise Refusal("That talent is counted already, or is not one for your roll.")
        character = await lookup.by_id(scene, check.character)
        require_alive(character.sheet)
        test = replace(
            check.test, rating=checks.with_bonuses(check.test.rating, checks.conditional(chosen, check.test))
        )
        roll = checks.judge_again(test, check.roll, table_dice(record.settings), scene.rng)
        others = tuple(name for name in check.talents if name not in chosen)
        counted = replace(check, test=test, roll=roll, talents=others)
        return await scene.amend(action, await _with(scene, record, check, counted))


async def open_secret(call: Call, id: int) -> tuple[Action[CheckRecord], bool]:
    """What the caller may see of a secret check, which in a party's is their own roll, and whether they are the GM."""
    async with call.read() as scene:
        action = await scene.action(id, CheckRecord)
        record = action.record
        if record.group:
            mine = tuple(check for check in record.checks if access.owns(scene, check))
        else:
            mine = record.checks if access.began(scene, action) else ()
        access.require_reader(scene, record.secret, rolled=bool(mine))
        if access.sees_foes(scene):
            return action, True
        return replace(action, record=replace(record, checks=mine)), False
