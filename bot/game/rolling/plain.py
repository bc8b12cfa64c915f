"""/roll."""

from bot.game import access
from bot.game.reasons import read_reason
from bot.game.records import RollRecord, Secret
from bot.game.scene import Call
from bot.storage.actions import Action
from rules.dice.plain import roll_plain


async def roll(call: Call, dice: str, secret: Secret | None, reason: str | None) -> Action[RollRecord]:
    """Only a secret roll is stored. Any other comes back with id 0."""
    reason = read_reason(reason)
    if secret and call.guild is not None:
        async with call.write() as scene:
            access.require_keeper(scene, secret)
            return await scene.begin(RollRecord(roll_plain(dice, call.rng), call.caller.name, reason, secret))
    access.require_keeper(None, secret)
    return Action(0, call.user, RollRecord(roll_plain(dice, call.rng), call.caller.name, reason))


async def open_secret(call: Call, id: int) -> RollRecord:
    async with call.read() as scene:
        action = await scene.action(id, RollRecord)
        access.require_reader(scene, action.record.secret, rolled=access.began(scene, action))
        return action.record
