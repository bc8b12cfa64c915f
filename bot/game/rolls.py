"""/roll."""

from bot.game.checks import read_reason
from bot.game.records import RollRecord, Secret
from bot.game.scene import Call
from bot.game.secrets import require_keeper, require_reader
from bot.storage.actions import Action
from rules.dice.plain import roll_plain


async def roll(call: Call, dice: str, secret: Secret | None, reason: str | None) -> Action[RollRecord]:
    """Only a secret roll is stored. Any other comes back with id 0."""
    reason = read_reason(reason)
    if secret and call.guild is not None:
        async with call.write() as scene:
            require_keeper(scene, secret)
            return await scene.begin(RollRecord(roll_plain(dice, call.rng), call.caller.name, reason, secret))
    require_keeper(None, secret)
    return Action(0, call.user, RollRecord(roll_plain(dice, call.rng), call.caller.name, reason))


async def open_secret(call: Call, id: int) -> RollRecord:
    async with call.read() as scene:
        action = await scene.action(id, RollRecord)
        require_reader(scene, action.record.secret, rolled=action.user == scene.user)
        return action.record
