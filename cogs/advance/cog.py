"""/advance and /xp, and the menus of a career sheet."""

from dataclasses import replace

from discord import app_commands
from discord.ext import commands

from bot.game.characters import advancement, awards
from bot.ui import suggest
from bot.ui.card import Colour
from bot.ui.client import Interaction, call_of
from bot.ui.controls import on, page_picked, picked, undo_button
from bot.ui.options import described
from bot.ui.sender import Reply, redraw, send
from cogs.advance import cards


class Advances(commands.Cog):
    @app_commands.command()
    @app_commands.guild_only()
    @described(buy="A characteristic, skill or talent", career="The career to move on to")
    @app_commands.autocomplete(buy=suggest.purchase, career=suggest.career, character=suggest.character)
    async def advance(
        self, interaction: Interaction, buy: str | None = None, career: str | None = None, character: str | None = None
    ) -> None:
        """Spend XP, or see what it can buy"""
        call = call_of(interaction)
        if buy or career:
            await send(interaction, cards.purchase(await advancement.advance(call, character, buy, career)))
        else:
            await send(interaction, cards.career_sheet(await advancement.progress(call, character)))


@app_commands.guild_only()
class Experience(commands.GroupCog, name="xp", description="Experience points"):
    @app_commands.command()
    @described(
        amount="XP for each; negative corrects a mistake", character="One name or a list, if not the whole party"
    )
    @app_commands.autocomplete(character=suggest.characters)
    async def award(
        self, interaction: Interaction, amount: int, character: str | None = None, reason: str | None = None
    ) -> None:
        """GM: give XP to the party or to some of it"""
        awarded = await awards.award(call_of(interaction), amount, character, reason)
        await send(
            interaction, Reply(cards.award(awarded.entry, awarded.balances), [undo_button("xp.undo", awarded.undo)])
        )

    @app_commands.command()
    @described()
    @app_commands.autocomplete(character=suggest.character)
    async def log(self, interaction: Interaction, character: str | None = None) -> None:
        """Every award and purchase of a character"""
        progress = await advancement.progress(call_of(interaction), character)
        await send(interaction, Reply(cards.ledger(progress), private=True))

    @app_commands.command()
    @described()
    @app_commands.autocomplete(character=suggest.character)
    async def refund(self, interaction: Interaction, character: str | None = None) -> None:
        """GM: take back a character's last purchase"""
        await send(interaction, cards.purchase(await advancement.refund(call_of(interaction), character)))


@on("xp.undo")
async def take_an_award_back(interaction: Interaction, id: int) -> None:
    taken = await awards.undo(call_of(interaction), id)
    card = cards.award(taken.entry, taken.balances)
    await redraw(interaction, Reply(replace(card, title=f"↩️ Undone: {card.title}", colour=Colour.VOID)))


@on("advance.buy")
@on("advance.skill")
@on("advance.talent")
async def buy_from_menu(interaction: Interaction, character: int, entries: int) -> None:
    """Buy what was picked, or turn the page. `entries` is how long the ledger was when the menu was drawn."""
    call = call_of(interaction)
    if (page := page_picked(interaction)) is not None:
        progress = await advancement.progress_by_id(call, character)
        await redraw(interaction, cards.career_sheet(progress, page))
        return
    kind, _, name = picked(interaction).partition(":")
    if kind == "career":
        progress = await advancement.advance_from_menu(call, character, entries, None, name)
    else:
        progress = await advancement.advance_from_menu(call, character, entries, name, None)
    await redraw(interaction, cards.career_sheet(progress), cards.purchase(progress))
