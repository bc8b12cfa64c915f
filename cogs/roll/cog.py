from discord import app_commands
from discord.ext import commands

from bot.game import rolls
from bot.game.records import RollRecord, Secret
from bot.storage.actions import Action
from cogs.kit.card import Card
from cogs.kit.client import Interaction, call_of
from cogs.kit.controls import Button, on
from cogs.kit.options import described
from cogs.kit.rolls import faces, sealed
from cogs.kit.sender import Reply, send
from cogs.kit.text import safe, said, signed


def _result(record: RollRecord) -> Card:
    throw = record.throw
    bonus = [f"{'−' if throw.bonus < 0 else '+'} {abs(throw.bonus)}"] if throw.bonus else []
    asked = [f"{'−' if h.sign < 0 else '+'} {len(h.faces)}d{h.sides}" for h in throw.handfuls]
    shown = [f"+ {faces(h.faces)}" if h.sign > 0 else f"− {faces(h.faces).replace('+', '−')}" for h in throw.handfuls]
    dice, working = (" ".join([*terms, *bonus]).removeprefix("+ ") for terms in (asked, shown))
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
        action = await rolls.roll(call_of(interaction), dice, secret, reason)
        await send(interaction, drawn(action), *[Reply(_result(action.record), private=True)] * (secret == "gm"))


@on("roll.open")
async def open_secret(interaction: Interaction, id: int) -> None:
    await send(interaction, Reply(_result(await rolls.open_secret(call_of(interaction), id)), private=True))
