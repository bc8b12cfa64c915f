from discord import app_commands
from discord.ext import commands

from bot.game.records import RollRecord, Secret
from bot.game.rolling import plain
from bot.storage.actions import Action
from cogs.kit.card import Card
from cogs.kit.client import Interaction, call_of
from cogs.kit.controls import Button, on
from cogs.kit.options import described
from cogs.kit.rolls import addend, faces, sealed
from cogs.kit.sender import Reply, send
from cogs.kit.text import safe, said, signed


def _result(record: RollRecord) -> Card:
    throw, asked, shown = record.throw, [], []
    for handful in throw.handfuls:
        sign = "−" if handful.sign < 0 else "+"
        asked.append(f"{sign} {len(handful.faces)}d{handful.sides}")
        shown += [f"{sign} {faces([face])}" for face in handful.faces]
    if throw.bonus:
        asked.append(addend(throw.bonus))
        shown.append(addend(throw.bonus))
    dice, working = " ".join(asked).removeprefix("+ "), " ".join(shown).removeprefix("+ ")
    total = signed(throw.total).removeprefix("+")
    return Card(f"{safe(record.by)} rolls {total}", [said(record.reason), f"🎲 {dice}: {working} = **{total}**"])


def drawn(action: Action[RollRecord]) -> Reply:
    record = action.record
    if record.secret:
        return Reply(sealed(record.by, record.secret), [[Button("Open", "roll.open", (action.id,))]])
    return Reply(_result(record))


class Rolls(commands.Cog):
    @app_commands.command()
    @described(dice="Such as d100 or 2d10+20")
    async def roll(
        self, interaction: Interaction, dice: str, secret: Secret | None = None, reason: str | None = None
    ) -> None:
        """Roll plain dice"""
        action = await plain.roll(call_of(interaction), dice, secret, reason)
        replies = [drawn(action)]
        if secret == "gm":
            replies.append(Reply(_result(action.record), private=True))
        await send(interaction, *replies)


@on("roll.open")
async def open_secret(interaction: Interaction, id: int) -> None:
    await send(interaction, Reply(_result(await plain.open_secret(call_of(interaction), id)), private=True))
