"""/career: what a career offers, the ways to reach one, and the GM's imported careers."""

from itertools import pairwise

import discord
from discord import app_commands
from discord.ext import commands

from bot.game.characters import careers
from bot.game.characters.careers import Described, Ways
from bot.ui import suggest
from bot.ui.card import Card
from bot.ui.client import Interaction, call_of
from bot.ui.controls import undo_button
from bot.ui.options import described
from bot.ui.sender import Reply, send
from bot.ui.text import bold, names, safe
from cogs.advance.cards import career_lists, gain, scheme
from cogs.imports import flow
from rules.book.careers import Career, plan
from rules.character.experience import move_cost
from rules.errors import counted


def _career(found: Described) -> Card:
    career = found.career
    counted_here = plan(career, found.settings)
    book = ", ".join(f"{stat} {gain(stat, value)}" for stat, value in career.scheme.items())
    tier = "A basic" if career.basic else "An advanced"
    return Card(
        safe(career.name),
        [f"{tier} career. The book's scheme: {book}."],
        {
            f"{counted(counted_here.total, 'advance')} on {found.settings.dice}": scheme(counted_here, {}),
            **career_lists(career),
            "Entries": [names(found.entries)],
            "Exits": [names(found.exits) or "None"],
        },
    )


def _move(here: Career, there: Career) -> str:
    if here.leads_to(there):
        return f"→ {bold(there.name)}"
    return f"→ {bold(there.name)} (basic, but no exit: {move_cost(here, there)} XP)"


def _ways(ways: Ways) -> Card:
    """The card of the routes to a career, with each move and what they cost in all."""
    sections: dict[str, list[str]] = {}
    for route in ways.routes:
        moves = list(pairwise(route))
        cost = sum(move_cost(here, there) for here, there in moves)
        heading = f"{counted(len(moves), 'move')}, {cost} XP"
        if sections:
            heading = f"By listed exits only: {heading}"
        sections[heading] = [_move(here, there) for here, there in moves]
    first = ways.routes[0]
    title = f"{safe(ways.sheet.name)}: {safe(first[0].name)} to {safe(first[-1].name)}"
    return Card(title, [], sections, "Each career's advances must be bought before moving on, unless the GM allows it.")


@app_commands.guild_only()
class Careers(commands.GroupCog, name="career", description="Careers and the ways between them"):
    @app_commands.command()
    @described(name="The career")
    @app_commands.autocomplete(name=suggest.career)
    async def show(self, interaction: Interaction, name: str) -> None:
        """A career's advances on this table's dice, its entries and its exits"""
        found = await careers.show(call_of(interaction), name)
        await send(interaction, Reply(_career(found), private=True))

    @app_commands.command()
    @described(goal="The career to reach")
    @app_commands.autocomplete(goal=suggest.career, character=suggest.character)
    async def path(self, interaction: Interaction, goal: str, character: str | None = None) -> None:
        """The fewest career moves to a goal"""
        ways = await careers.ways_to(call_of(interaction), goal, character)
        await send(interaction, Reply(_ways(ways), private=True))

    @app_commands.command(name="import")
    @described()
    async def import_(self, interaction: Interaction, file: discord.Attachment | None = None) -> None:
        """GM: add a career from another book, by pasting its advance scheme"""
        await flow.begin(interaction, "career", file)

    @app_commands.command()
    @described(name="A career that this table imported")
    @app_commands.autocomplete(name=suggest.imported_career)
    async def delete(self, interaction: Interaction, name: str) -> None:
        """GM: delete an imported career"""
        deleted, undo = await careers.delete(call_of(interaction), name)
        kept = "Whoever is in it keeps its name and what they bought, but can buy no more of its advances."
        await send(interaction, Reply(Card(f"{safe(deleted)} is deleted", [kept]), [undo_button("library.undo", undo)]))
