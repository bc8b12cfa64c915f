"""/check and /oppose: alone or as a party, in the open or in secret, and again with Fortune."""

import zlib
from dataclasses import replace

from bot.game import access, asides, directory
from bot.game.call import Call, Scene, read_unless_dm
from bot.game.combat import acting, too_late
from bot.game.combat.fight import Fight
from bot.game.reasons import read_reason
from bot.game.records import Check, CheckRecord, Secret
from bot.game.rolling import answering, groups, trials
from bot.game.rolling.asking import (
    Ask,
    build_test,
    names_several,
    note_readings,
    readings,
    roller_and_opponent,
    trial_asked,
)
from bot.game.rolling.entries import entry_for, new_record, with_roll, without_buttons
from bot.game.table import people
from bot.storage import characters
from bot.storage.actions import Action
from bot.storage.database import Unavailable
from rules.character.sheet import require_alive, spend_fortune
from rules.checks import rating
from rules.checks.fear import Trial
from rules.checks.fortune import NO_HOPE
from rules.checks.qualifiers import read_qualified_name
from rules.combat.fighter import Fighter, Side
from rules.dice import table_dice
from rules.errors import Refusal, listed
from rules.settings import Settings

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


async def check(call: Call, ask: Ask, reason: str | None, secret: Secret | None) -> Action[CheckRecord]:
    """Roll a typed check, or call it for a group. Most checks are not stored, and come back with id 0."""
    reason = read_reason(reason)
    if secret and (trial := trial_asked(ask)):
        raise Refusal(f"What comes of a {trial} test is there for all to see. For a secret roll, test WP.")
    if directory.means_party(ask.character):
        return await _party_check(call, ask, reason, secret)
    if await names_several(call, ask.character):
        return await _group_check(call, ask, reason, secret)
    if (trial := trial_asked(ask)) and call.guild is not None:
        return await _trial(call, ask, trial, reason)
    return await _single_check(call, ask, reason, secret)


async def _single_check(call: Call, ask: Ask, reason: str, secret: Secret | None) -> Action[CheckRecord]:
    """Roll one check that has no stakes. It is stored only if it is secret or has buttons."""
    async with read_unless_dm(call) as scene:
        access.require_keeper(scene, secret)
        settings = scene.settings if scene else Settings()
        roller, opponent = await roller_and_opponent(scene, ask, table_dice(settings))
        hindrance = await _hindrance(scene, roller)
        part = await answering.called_for(scene, ask, roller, opponent, secret)
    if part:
        if reason:
            call.note("It is for the GM's reason, so the one that was typed is left out.")
        return await answering.answer(call, part)
    if roller and roller.is_character and roller.sheet.dead:
        # A bare number is the player's own roll, and needs no character.
        if not rating.read_number(read_qualified_name(ask.what).name, table_dice(settings)):
            require_alive(roller.sheet)
        roller = None
    if roller and opponent and roller.id and roller.id == opponent.id:
        raise Refusal(f"{roller.name} cannot be on both sides. Name someone else in against or in character.")
    note_readings(call, ask, roller, opponent, secret)
    if not secret:
        asides.foes_roll(call, roller, ask.modifier)
    test = build_test(ask, roller, opponent, settings)
    if not secret:
        await people.meet_in_passing(call, opponent)
    entry = with_roll(replace(entry_for(roller, test), disabled_by=hindrance), settings, call.rng)
    if secret and not access.is_own(call, entry):
        # Its owner cannot open what the GM rolled in secret, so must not learn of a failure through Fortune.
        entry = without_buttons(entry)
    record = new_record(call, settings, [entry], opponent, reason, secret)
    if not (secret or record.may_reroll(entry) or entry.talents):
        return Action(0, call.user, record)
    try:
        async with call.write(scene.table if scene else None) as scene:
            moment = (await Fight.load(scene)).moment
            return await scene.begin(replace(record, checks=(replace(record.checks[0], moment=moment),)))
    except Unavailable:
        if secret:
            raise
        # Refusing only the failures would hand out free rerolls.
        call.note("The database could not keep this roll, so it has no buttons. The roll stands.")
        return Action(0, call.user, replace(record, checks=(without_buttons(entry),)))


async def _hindrance(scene: Scene | None, roller: Fighter | None) -> str:
    """What keeps a roller from acting, for the card to remind the table of."""
    if scene is None or roller is None:
        return ""
    if roller.standing and roller.sheet.wounds and not roller.disabled_by:
        # So that the usual check does not read the fight.
        return ""
    fight = await Fight.load(scene)
    return await acting.hindrance(fight, fight.encounter.by_id.get(roller.id, roller))


async def _trial(call: Call, ask: Ask, trial: Trial, reason: str) -> Action[CheckRecord]:
    """Roll a test of Fear, Terror or a disorder. It changes a sheet, so it is rolled within a write."""
    async with call.read() as scene:
        roller, _ = await roller_and_opponent(scene, ask, table_dice(scene.settings))
        part = await answering.called_for(scene, ask, roller, None, None)
    if part:
        return await answering.answer(call, part)
    async with call.write() as scene:
        fight = await Fight.load(scene)
        roller, _ = await roller_and_opponent(scene, ask, table_dice(scene.settings))
        test = build_test(ask, roller, None, scene.settings)
        assert roller
        call.outbox.notes += readings(ask, roller, None)
        asides.foes_roll(call, roller, ask.modifier)
        entry = await trials.rolled(fight, fight.encounter.by_id.get(roller.id, roller), trial, test)
        record = new_record(call, scene.settings, [entry], None, reason, None)
        return await scene.begin(replace(record, stakes=trial))


async def _party_check(call: Call, ask: Ask, reason: str, secret: Secret | None) -> Action[CheckRecord]:
    async with call.write() as scene:
        await access.act_as_gm(scene, "call a check for the party")
        members = [directory.as_fighter(member, Side.PARTY) for member in await directory.living_party(scene)]
        return await groups.call_for(scene, members, ask, reason, secret)


async def _group_check(call: Call, ask: Ask, reason: str, secret: Secret | None) -> Action[CheckRecord]:
    async with call.write() as scene:
        access.require_keeper(scene, secret)
        members = await groups.named_in(scene, ask.character or "")
        return await groups.call_for(scene, members, ask, reason, secret)


async def call_for_nerve(call: Call, encounter: int, trial: Trial, foe: int) -> Action[CheckRecord]:
    """Call a Fear or Terror test for the party's characters in a fight, or for all if none is in it yet."""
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
            members = [directory.as_fighter(member, Side.PARTY) for member in await directory.living_party(scene)]
        return await groups.call_for(scene, members, Ask(trial, character=directory.PARTY), "", None)


async def _stored(scene: Scene, id: int) -> Action[CheckRecord]:
    action = await scene.action(id, CheckRecord)
    if action.record.undone:
        raise Refusal("This has been undone.")
    return action


async def roll_in_group(call: Call, id: int, *, for_the_rest: bool) -> Action[CheckRecord]:
    """Roll the caller's part of a party check, or as the GM every part that is still waiting."""
    async with call.write() as scene:
        if for_the_rest:
            access.require_gm(scene, "roll for others")
        action = await _stored(scene, id)
        record = action.record
        waiting = [check for check in record.checks if check.waiting]
        if not for_the_rest:
            waiting = _own_to_roll(scene, record)
        if not waiting:
            raise Refusal("Everyone has rolled.")
        waiting = await groups.as_they_are_now(scene, waiting)
        if not for_the_rest and all(check.unable for check in waiting):
            raise why_unable(waiting[0])
        undecided = [check for check in waiting if check.choices and not check.unable]
        if undecided:
            names = listed(check.name for check in undecided)
            advice = f"More than one speciality fits for {names}. Pick one from the menu, which rolls it."
            if len(undecided) == len(waiting):
                raise Refusal(advice)
            call.note(advice)
        rolling = [check for check in waiting if check not in undecided]
        return await scene.amend(action, await groups.roll_parts(scene, record, rolling))


async def roll_speciality(call: Call, id: int, character: int, choice: int) -> Action[CheckRecord]:
    """Roll a part of a party check with the speciality that its player, or the GM, has picked."""
    async with call.write() as scene:
        action = await _stored(scene, id)
        part = next((check for check in action.record.checks if check.character == character), Check())
        access.require_roller_or_gm(scene, part)
        if not part.waiting or choice >= len(part.choices):
            raise Refusal("That has been rolled already.")
        picked = await groups.as_they_are_now(scene, [replace(part, test=part.choices[choice], choices=())])
        return await scene.amend(action, await groups.roll_parts(scene, action.record, picked))


async def called(call: Call, id: int) -> Action[CheckRecord]:
    """A check as it stands, to draw its public card again."""
    async with call.read() as scene:
        return await _stored(scene, id)


def _own(scene: Scene, record: CheckRecord) -> list[Check]:
    """The caller's parts of a check. A group that was named may hold several of one player's characters."""
    return [check for check in record.checks if access.owns(scene, check)]


def _first_of(fitting: list[Check], own: list[Check]) -> Check:
    """The first part that fits. Failing that, one to be refused: any of the caller's, or else nobody's."""
    if fitting:
        return fitting[0]
    if own:
        return own[0]
    return Check()


def _own_to_roll(scene: Scene, record: CheckRecord) -> list[Check]:
    own = _own(scene, record)
    if not own:
        raise Refusal("You have no character in this check.")
    if waiting := [check for check in own if check.waiting]:
        return waiting
    if any(check.roll for check in own):
        raise Refusal("You have rolled already.")
    raise why_unable(own[0])


async def fortune(call: Call, id: int) -> Action[CheckRecord]:
    """Spend a Fortune point on the caller's failed part of a check."""
    async with call.write() as scene:
        action = await _stored(scene, id)
        record = action.record
        own = _own(scene, record)
        failed = _first_of([check for check in own if record.may_reroll(check)], own)
        access.require_fortune_owner(scene, failed.owner)
        if failed.character is None or failed.test is None or not failed.may_reroll:
            raise Refusal("Fortune rerolls a failed roll, once, for a character who had a point to spend.")
        if not record.may_reroll(failed):
            raise Refusal(NO_HOPE)
        character = await directory.by_id(scene, failed.character)
        access.require_fortune_owner(scene, character.owner)
        spent = spend_fortune(character.sheet)
        await too_late.require_check_in_time(await Fight.load(scene), record, failed, "Fortune")
        await characters.save_sheets(scene.db, {character.id: spent})
        roll = table_dice(record.settings).roll(failed.test, scene.rng, failed.roll)
        again = replace(failed, roll=roll, before_fortune=failed.roll)
        return await scene.amend(action, await _with(scene, record, failed, again))


async def _with(scene: Scene, record: CheckRecord, old: Check, new: Check) -> CheckRecord:
    """The record with one part judged anew. A failure that has become a success takes back what it cost."""
    if record.stakes and old.roll and new.roll and old.roll.success != new.roll.success:
        new = await trials.settled(await Fight.load(scene), record, new)
    return replace(record, checks=tuple(new if check is old else check for check in record.checks))


def talent_id(talent: str) -> int:
    """A number for a button, which means the same talent in every release."""
    return zlib.crc32(talent.encode())


async def count_talent(call: Call, id: int, talent: int) -> Action[CheckRecord]:
    """Judge the same dice again with a talent's bonus, as the roller says that its condition holds."""
    async with call.write() as scene:
        action = await _stored(scene, id)
        record = action.record
        own = _own(scene, record)
        having = [check for check in own if check.roll and talent in map(talent_id, check.talents)]
        check = _first_of(having, own)
        access.require_roller(scene, check)
        chosen = tuple(name for name in check.talents if talent_id(name) == talent)
        if not (chosen and check.character and check.test and check.roll):
            raise Refusal("That talent is counted already, or is not one for your roll.")
        character = await directory.by_id(scene, check.character)
        require_alive(character.sheet)
        await too_late.require_check_in_time(await Fight.load(scene), record, check, chosen[0])
        bonuses = rating.conditional(chosen, check.test)
        test = replace(check.test, rating=rating.with_bonuses(check.test.rating, bonuses))
        roll = rating.judge_again(test, check.roll, table_dice(record.settings), scene.rng)
        others = tuple(name for name in check.talents if name not in chosen)
        counted = replace(check, test=test, roll=roll, talents=others)
        return await scene.amend(action, await _with(scene, record, check, counted))


async def details(call: Call, id: int) -> tuple[Action[CheckRecord], bool]:
    """A group's check, to show its working, and whether the caller may see a foe's numbers in it."""
    async with call.read() as scene:
        action = await _stored(scene, id)
        if action.record.secret:
            access.require_reader(scene, action.record.secret, rolled=False)
        return action, access.sees_foes(scene)


async def open_secret(call: Call, id: int) -> tuple[Action[CheckRecord], bool]:
    """What the caller may see of a secret check, which in a party's is their own roll, and whether they are the GM."""
    async with call.read() as scene:
        action = await scene.action(id, CheckRecord)
        record = await too_late.without_late_buttons(await Fight.load(scene), action.record)
        action = replace(action, record=record)
        if record.group:
            mine = tuple(_own(scene, record))
        elif access.began(scene, action):
            mine = record.checks
        else:
            mine = ()
        access.require_reader(scene, record.secret, rolled=bool(mine))
        if access.sees_foes(scene):
            return action, True
        if not access.began(scene, action):
            # It is the caller's own, and may say what the roll is really for.
            record = replace(record, reason="")
        return replace(action, record=replace(record, checks=mine)), False
