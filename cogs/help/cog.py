"""/help."""

from discord import app_commands
from discord.ext import commands

from bot.ui.card import Card
from bot.ui.client import Interaction, client_of
from bot.ui.controls import Menu, Option, on, picked
from bot.ui.options import described, in_dms_too
from bot.ui.sender import Reply, redraw, send
from cogs.help.mentions import with_mentions
from cogs.help.topics import PAGES, find_page, suggestions


def _as_list_item(line: str) -> str:
    """A line with a bullet, unless it is a numbered step."""
    if line[0].isdigit():
        return line
    return f"- {line}"


def _page(interaction: Interaction, topic: str) -> Reply:
    page = find_page(topic)
    options = [Option(other.title, other.topic, chosen=other is page) for other in PAGES]
    text = with_mentions(page.text, client_of(interaction).command_ids)
    lines = [_as_list_item(line) for line in text.splitlines()]
    card = Card(page.title, lines, footer="An unofficial fan work. You need the WFRP 2nd edition rulebook.")
    return Reply(card, [[Menu("Topic", "help", (), options)]], private=True)


async def _suggest(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=word, value=word) for word in suggestions(typed)[:25]]


class Help(commands.Cog):
    @app_commands.command()
    @in_dms_too
    @described(topic="A topic, a command or any word, such as fight or difficulty")
    @app_commands.autocomplete(topic=_suggest)
    async def help(self, interaction: Interaction, topic: str | None = None) -> None:
        """How to get playing, and what every command does"""
        await send(interaction, _page(interaction, topic or PAGES[0].topic))


@on("help")
async def turn_page(interaction: Interaction) -> None:
    """Show the page that was picked from the menu."""
    await redraw(interaction, _page(interaction, picked(interaction)))
