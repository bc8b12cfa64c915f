"""Users' words show as they were typed in every part of a message, by simcord's reading of Discord's markdown."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from simcord.preview._markdown import markdown_tokens

from bot.ui.card import Card, fit
from bot.ui.sender import Reply, is_showing
from bot.ui.text import plain, safe
from rules.text.names import tidy
from tests.dice import AVERAGE

BREAK = "\N{ZERO WIDTH SPACE}"
# Nothing in these can pair up, so a title needs no backslash.
HARMLESS = ["Grom_the*Great", "#1 [x](y)", "<@1>", "a-b. c", "1. Otto", "> a ||b|| ~~c~~", ":rat: http://x.test"]
PAIRED = ["*Grom*", "__Grom__", "_Grom_ the Great", "`Grom`", r"a\*b\c"]


def rendered(markdown, part):
    """The text that a reader sees. Whatever became a link, a mention or code is left out."""

    def text(token):
        if token["type"] == "text":
            return token["content"]
        return "".join(map(text, token.get("children", ())))

    return "\n".join(map(text, markdown_tokens(markdown, f"embed_{part}"))).replace(BREAK, "")


def parts_of(name):
    embed, _ = fit(Card(safe(name), [safe(name)], {safe(name): [safe(name)]}, footer=name))
    (field,) = embed.fields
    assert embed.footer.text == name
    return {
        "title": embed.title,
        "description": embed.description,
        "field_name": field.name,
        "field_value": field.value,
    }


@pytest.mark.parametrize("name", HARMLESS + PAIRED)
def test_a_name_shows_as_typed_in_every_part_of_an_embed(name):
    for part, markdown in parts_of(name).items():
        assert rendered(markdown, part) == name, part


@pytest.mark.parametrize("name", HARMLESS)
def test_a_heading_shows_as_typed_on_a_client_that_reads_no_markdown_there(name):
    parts = parts_of(name)
    assert parts["title"].replace(BREAK, "") == parts["field_name"].replace(BREAK, "") == name


@given(st.text(r"ab1 *_`~|\<>@#[]():/-.", min_size=1, max_size=12).map(tidy).filter(bool))
def test_any_title_shows_as_typed(name):
    assert rendered(parts_of(name)["title"], "title") == name


def test_marks_in_two_names_of_one_title_do_not_pair_up():
    embed, _ = fit(Card(f"{safe('a*b')} attacks {safe('c*d')}"))
    assert rendered(embed.title, "title") == "a*b attacks c*d"


def test_the_attached_file_has_a_footer_as_typed():
    _, whole = fit(Card("Long", ["x" * 500] * 20, footer="rolled by **a**"))
    assert whole.endswith("rolled by **a**\n")


@pytest.mark.parametrize("name", ["Grom_the*Great", "#1 [x](y)", "<@1>", "a-b. c"])
async def test_no_part_of_any_message_shows_a_backslash(table, name):
    player = table.member(name)
    await table.gm("table gm", user=player, add=True)
    sheet = await player.create(name, "Mag 1 Fate 1", career="Soldier", weapons="sword, bow")
    assert rendered(sheet.message.embeds[0].title, "title") == name
    assert await player.suggest("character show", "character") == [name]
    replies = [sheet, await table.gm("foe save", name=f"{name} too", profile=AVERAGE)]
    for command, options in [
        ("check", {"what": "Ag", "reason": name}),
        ("check", {"what": "Ag", "character": "party"}),
        ("roll", {"dice": "d6"}),
        ("purse", {"change": "+2 gc"}),
        ("advance", {}),
        ("encounter add", {"foes": f"{name} too"}),
        ("encounter initiative", {}),
        ("encounter next", {}),
        ("attack", {"target": f"{name} too", "modifier": -9}),
        ("brawl", {}),
    ]:
        replies.append(await player(command, **options))
    replies += (await player.press(replies[-1], "Weapon")).followups
    await player.press(replies[-2], "Resolve")
    for reply in replies:
        assert not reply.text.startswith("⚠"), reply
        (embed,) = reply.message.embeds
        shown = [rendered(embed.title, "title"), rendered(embed.description, "description"), embed.footer.text or ""]
        for field in embed.fields:
            shown += [rendered(field.name, "field_name"), rendered(field.value, "field_value")]
        assert "\\" not in "".join([*shown, *reply.buttons, *reply.options]), reply
    assert f"At {name} too" in [option for reply in replies for option in reply.options]


async def test_a_message_with_marks_in_its_title_counts_as_up_to_date(table):
    name = "Grom_the*Great <@1>"
    message = (await table.anna.create(name)).message.message
    message.components = []
    embed = message.embeds[0]
    card = Card(safe(name), embed.description.split("\n"), {field.name: [field.value] for field in embed.fields})
    assert is_showing(message, Reply(card))
    assert plain(embed.title) == name
