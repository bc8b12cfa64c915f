"""/help: the pages of pages.md, found by topic, command or bold word."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files

from discord import app_commands
from discord.ext import commands

from cogs.kit import suggest
from cogs.kit.card import Card
from cogs.kit.client import Interaction
from cogs.kit.controls import Menu, Option, on, picked
from cogs.kit.options import described
from cogs.kit.sender import Reply, redraw, send
from rules.errors import listed
from rules.names import Index


@dataclass(frozen=True, slots=True)
class Page:
    """One page of the help: a heading of pages.md, and the lines under it."""

    topic: str
    title: str
    text: str


_SOURCE = files(__package__).joinpath("pages.md").read_text(encoding="utf-8")
PAGES = [Page(*parts) for parts in re.findall(r"(?m)^# (\w+): (.+)\n((?:.+\n)+)", _SOURCE)]
_TOPICS = Index("topic", [(page.topic, page) for page in PAGES])
# The best match first.
_KEYWORD_PATTERNS = (
    r"(?m)^`/(\w+(?: \w+)?)",  # a command that starts a line, with its subcommand
    r"(?m)^`/(\w+)",  # the same, without
    r"`/(\w+ \w+)",  # a command anywhere, with its subcommand
    r"`/(\w+)",  # the same, without
    r"\*\*([\w\\]+):?\*\*",  # a bold word
)


def _keywords() -> Iterator[tuple[str, Page]]:
    """Commands and bold words, which are topics too. A word's first page here is the one that it opens."""
    # The opening page comes last, as it only touches on what the others explain.
    pages = [*PAGES[1:], PAGES[0]]
    for pattern in _KEYWORD_PATTERNS:
        for page in pages:
            for word in re.findall(pattern, page.text):
                yield word, page


_ANY = Index("topic", [*_TOPICS, *_keywords(), ("magic", _TOPICS["blows"]), ("secret", _TOPICS["checks"])])


def _page(topic: str) -> Reply:
    page = _TOPICS.get(topic) or _ANY.find(topic, f"The topics are {listed(page.topic for page in PAGES)}.")
    options = [Option(other.title, other.topic, chosen=other is page) for other in PAGES]
    card = Card(
        page.title,
        [line if line[0].isdigit() else f"- {line}" for line in page.text.splitlines()],
        footer="An unofficial fan work. You need the WFRP 2nd edition rulebook.",
    )
    return Reply(card, [[Menu("Topic", "help", (), options)]], private=True)


class Help(commands.Cog):
    @app_commands.command()
    @described(topic="A topic or a command")
    @app_commands.autocomplete(topic=suggest.from_index(_TOPICS))
    async def help(self, interaction: Interaction, topic: str | None = None) -> None:
        """How to get playing, and what every command does"""
        await send(interaction, _page(topic or PAGES[0].topic))


@on("help")
async def turn_page(interaction: Interaction) -> None:
    """Show the page that was picked from the menu."""
    await redraw(interaction, _page(picked(interaction)))
