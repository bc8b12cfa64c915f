"""/roll: plain dice, in the open or in secret."""

from bot.game import access
from bot.game.call import Call
from bot.game.reasons import read_reason
from bot.game.records import RollRecord, Secret
from bot.storage.actions import Action
from rules.dice.notation import read_dice
from rules.settings import Settings


async def roll(call: Call, dice: str, secret: Secret | None, reason: str | None) -> Action[RollRecord]:
    """Roll typed dice. Only a secret roll is stored; any other comes back with id 0."""
    formula, trailing = read_dice(dice)
    reason = read_reason("; ".join(part for part in (trailing, read_reason(reason)) if part))
    if secret and call.guild is not None:
        async with call.write() as scene:
            access.require_keeper(scene, secret)
            throw = formula.roll(call.rng, scene.settings.degrees)
            return await scene.begin(RollRecord(throw, call.caller.name, reason, secret))
    access.require_keeper(None, secret)
    settings = Settings()
    # Only a goal needs the table's rules, so other dice never wait for the database.
    if formula.goal and call.guild is not None:
        async with call.read() as scene:
            settings = scene.settings
    throw = formula.roll(call.rng, settings.degrees)
    return Action(0, call.user, RollRecord(throw, call.caller.name, reason))


async def open_secret(call: Call, id: int) -> RollRecord:
    """A secret roll, if the caller may see it."""
    async with call.read() as scene:
        action = await scene.action(id, RollRecord)
        access.require_reader(scene, action.record.secret, rolled=access.began(scene, action))
        return action.record
