import re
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
    topic: str
    title: str
    text: str


_SOURCE = files(__package__).joinpath("pages.md").read_text(encoding="utf-8")
PAGES = [Page(*parts) for parts in re.findall(r"(?m)^# (\w+): (.+)\n((?:.+\n)+)", _SOURCE)]
_TOPICS = Index("topic", [(page.topic, page) for page in PAGES])
# A command or a bold word is a topic too: that of the first page where a line starts with it, else that has it.
_WORDS = [
    (word, page)
    for pattern in (r"(?m)^`/(\w+(?: \w+)?)", r"(?m)^`/(\w+)", r"`/(\w+ \w+)", r"`/(\w+)", r"\*\*([\w\\]+):?\*\*")
    for page in [*PAGES[1:], PAGES[0]]
    for word in re.findall(pattern, page.text)
]
_ANY = Index("topic", [*_TOPICS, *_WORDS, ("magic", _TOPICS["blows"]), ("secret", _TOPICS["checks"])])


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
    await redraw(interaction, _page(picked(interaction)))
