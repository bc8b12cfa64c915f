"""/roll, and the button that opens a secret one."""

from discord import app_commands
from discord.ext import commands

from bot.game.records import RollRecord, Secret
from bot.game.rolling import plain
from bot.storage.actions import Action
from bot.ui.client import Interaction, call_of
from bot.ui.controls import Button, on
from bot.ui.options import described, in_dms_too
from bot.ui.rolls import sealed
from bot.ui.sealed import for_the_roller
from bot.ui.sender import Reply, send
from cogs.roll.card import result


def drawn(action: Action[RollRecord]) -> Reply:
    """The public message of a roll: its result, or a sealed card if it is secret."""
    record = action.record
    if record.secret:
        return Reply(sealed(record.by, record.secret), [[Button("Open", "roll.open", (action.id,))]])
    return Reply(result(record))


async def _opened(interaction: Interaction, id: int) -> Reply:
    return Reply(result(await plain.open_secret(call_of(interaction), id)), private=True)


class Rolls(commands.Cog):
    @app_commands.command()
    @in_dms_too
    @described(dice="Such as 2d10+20, d100<=38, 4d6k3, 1d10!, 6x 2d10 or 1d10+3 damage")
    async def roll(
        self, interaction: Interaction, dice: str, secret: Secret | None = None, reason: str | None = None
    ) -> None:
        """Roll plain dice"""
        action = await plain.roll(call_of(interaction), dice, secret, reason)
        replies = [drawn(action)]
        if secret:
            replies.insert(0, await for_the_roller(_opened(interaction, action.id)))
        await send(interaction, *replies)


@on("roll.open")
async def open_secret(interaction: Interaction, id: int) -> None:
    await send(interaction, await _opened(interaction, id))
