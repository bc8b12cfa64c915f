"""/odds, and the chart that may follow its answer."""

from dataclasses import replace

from discord import app_commands
from discord.ext import commands

from bot.game.rolling import odds
from bot.game.rolling.asking import Ask
from bot.ui import suggest
from bot.ui.client import Interaction, call_of
from bot.ui.options import described, in_dms_too
from bot.ui.sender import Reply, revise, send
from bot.ui.worker import compute
from cogs.odds import cards
from cogs.odds.chart import draw


class Odds(commands.Cog):
    @app_commands.command()
    @in_dms_too
    @described(
        what="A skill, a characteristic, a number, a spell, or a casting number as CN 13",
        chart="Add a picture that compares the dice systems",
    )
    @app_commands.autocomplete(
        what=suggest.testable_or_spell,
        difficulty=suggest.difficulty,
        against=suggest.anyone,
        their_skill=suggest.their_testable,
        character=suggest.actor,
    )
    async def odds(
        self,
        interaction: Interaction,
        what: str,
        difficulty: str | None = None,
        against: str | None = None,
        their_skill: str | None = None,
        modifier: int = 0,
        character: str | None = None,
        chart: bool = False,
    ) -> None:
        """The exact chance of a check or a spell, on every dice system"""
        asked = await odds.ask(call_of(interaction), Ask(what, difficulty, against, their_skill, modifier, character))
        card = cards.odds(asked)
        # The numbers need not wait for the picture.
        await send(interaction, Reply(card, private=asked.private))
        if chart:
            png = await compute(interaction, draw, asked.question, asked.settings)
            await revise(interaction, replace(card, png=png))
