"""The help and the manual keep up with the commands, and the commands fit Discord."""

import re
from pathlib import Path

from discord import app_commands

from cogs.help.cog import PAGES
from tests.table import refused

MANUAL = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")


def commands(table):
    return [c for c in table.env.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]


async def test_every_command_has_a_page_of_help(table):
    for command in commands(table):
        page = await table.anna("help", topic=f"/{command.qualified_name}")
        assert re.search(rf"/{command.qualified_name}\b", page.text), command.qualified_name


async def test_the_manual_has_every_command_with_its_options_and_no_other(table):
    def usage(command):
        options = [option.name if option.required else f"[{option.name}]" for option in command.parameters]
        return " ".join([f"/{command.qualified_name}", *options])

    cells = " ".join(re.findall(r"(?m)^\| (`/[^|]+)\|", MANUAL))
    assert set(re.findall(r"`(/[^`]+)`", cells)) == set(map(usage, commands(table)))


async def test_the_first_screen_gets_a_new_table_to_its_first_brawl(table):
    start = await table.anna("help")
    steps = re.findall(r"runs `/([a-z ]+?) (\w+: [^`]+)`", start.message.embeds[0].description)
    for user, (command, options) in zip((table.anna, table.gm), steps, strict=True):
        muster = await user(command, **dict(re.findall(r"(\w+): (.+?)(?= \w+:|$)", options)))
    await table.anna.press(muster, "Roll")
    assert "Casualties" in await table.gm.press(muster, "Resolve")


async def test_the_menu_turns_every_page(table):
    reply = await table.anna("help")
    for page in PAGES:
        assert (await table.anna.pick(reply, page.title)).text.startswith(page.title)
    refused(await table.anna("help", topic="zzz"), "settings")


async def test_every_command_definition_fits_discord(table):
    def size(part):
        parts = [*part.get("options", ()), *part.get("choices", ())]
        assert len(parts) <= 25
        assert len(part["name"]) <= 32
        assert 1 < len(part.get("description", "of a choice")) <= 100, part
        return sum(len(str(part.get(key, ""))) for key in ("name", "description", "value")) + sum(map(size, parts))

    tree = table.env.bot.tree
    assert len(tree.get_commands()) <= 100
    assert max(size(command.to_dict(tree)) for command in tree.get_commands()) <= 8000
