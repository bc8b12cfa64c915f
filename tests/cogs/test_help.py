"""The help and the manual keep up with the commands, and the commands fit Discord."""

import re
from pathlib import Path
from unittest.mock import AsyncMock, Mock

import discord
import pytest
from discord import app_commands

from cogs.help.mentions import with_mentions
from cogs.help.topics import OTHER_WORDS, PAGES, find_page
from tests.table import refused

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")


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
    steps = re.findall(r"runs </([a-z ]+):\d+> `(\w+: [^`]+)`", start.message.embeds[0].description)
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


@pytest.mark.parametrize(
    ("typed", "topic"),
    [
        ("fight", "fights"),
        ("Combat", "fights"),
        ("how do I start a fight?", "fights"),
        ("dice", "dice"),
        ("/roll", "dice"),
        ("difficulty", "difficulty"),
        ("effect", "difficulty"),
        ("modifiers", "difficulty"),
        ("blind", "checks"),
        ("initiative", "blows"),
        ("spells", "blows"),
        ("money", "characters"),
        ("level up", "careers"),
        ("monsters", "foes"),
        ("grimdark", "settings"),
        ("/brawl", "brawl"),
        ("/attack", "blows"),
        ("/encounter add", "encounters"),
        ("/table rest", "table"),
        ("/check", "checks"),
        ("crit table", "campaign"),
        ("how do I add a crit table?", "campaign"),
        ("who is the gm", "table"),
        ("how do I get xp", "careers"),
    ],
)
def test_a_newcomers_words_find_their_page(typed, topic):
    assert find_page(typed).topic == topic


def test_no_other_word_is_shadowed():
    for topic, words in OTHER_WORDS.items():
        for word in words.split(", "):
            assert find_page(word).topic == topic, word


async def test_suggestions_are_the_topics_and_then_any_word(table):
    assert await table.anna.suggest("help", "topic") == [page.topic for page in PAGES]
    assert "blind" in await table.anna.suggest("help", "topic", "bli")


async def test_every_page_fits_and_all_its_commands_are_mentions(table):
    ids = {command.name: command.id for command in await table.env.bot.tree.fetch_commands()}
    names = {command.qualified_name for command in commands(table)}
    for page in PAGES:
        message = (await table.anna("help", topic=page.topic)).message
        assert not message.attachments
        assert "`/" not in message.embeds[0].description
        for name, id in re.findall(r"</([a-z ]+):(\d+)>", message.embeds[0].description):
            assert name in names
            assert int(id) == ids[name.split()[0]]


def test_options_stay_beside_a_mention_and_an_unknown_command_stays_plain():
    text = "`/xp award amount: 50`, `/check what`, `/check`, `/roll dice: d6` and `3/6`"
    assert with_mentions(text, {"xp award": 7, "check": 8}) == (
        "</xp award:7> `amount: 50`, </check:8> `what`, </check:8>, `/roll dice: d6` and `3/6`"
    )


async def test_a_shard_that_does_not_sync_fetches_the_ids_or_does_without(table, monkeypatch):
    bot = table.env.bot
    with monkeypatch.context() as patch:
        patch.setattr(bot, "shard_ids", [1])
        patch.setattr(bot.tree, "sync", None)
        assert bot._ids_by_name(await bot._registered_commands()) == bot.command_ids != {}
        down = discord.HTTPException(Mock(status=503), "unavailable")
        patch.setattr(bot.tree, "fetch_commands", AsyncMock(side_effect=down))
        assert await bot._registered_commands() == []


def test_every_link_in_the_manual_leads_somewhere():
    for page in [ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/**/*.md")]:
        text = page.read_text(encoding="utf-8")
        for link in re.findall(r'(?:\]\(|src=")(?!http)([^)"]+)', text):
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            assert target.exists(), (page.name, link)
            if anchor:
                headings = re.findall(r"(?m)^#+ (.+)", target.read_text(encoding="utf-8"))
                anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
                assert anchor in anchors, (page.name, link)
