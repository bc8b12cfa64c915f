"""The buttons on a stored check: rolling one's part, Fortune, talents, and opening a secret one."""

import zlib
from dataclasses import replace

from bot.game import access, directory
from bot.game.call import Call, Scene
from bot.game.combat import too_late
from bot.game.combat.fight import Fight
from bot.game.records import Check, CheckRecord
from bot.game.rolling import groups, trials
from bot.storage import characters
from bot.storage.actions import Action
from rules.character.sheet import require_alive, spend_fortune
from rules.checks import rating
from rules.checks.fortune import NO_HOPE
from rules.dice import table_dice
from rules.errors import Refusal, listed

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
