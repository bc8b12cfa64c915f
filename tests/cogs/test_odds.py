import io

import pytest
from matplotlib.image import imread

from tests.table import refused, seen


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"what": "4"}, ["2d6: 41.7% (15/36 = 5/12)", "2d12: 45.8% (66/144", "d100: 40.0% (2/5)"]),
        ({"what": "Perception", "difficulty": "hard"}, ["2d6: 27.8% (10/36", "d100: 20.0%"]),
        ({"what": "50%", "against": "50%"}, ["2d6: 41.7%", "attack, then parry: 25.0% (1/4)"]),
        ({"what": "WS", "against": "Pip", "modifier": 10}, ["2d6: 72.2%"]),
        ({"what": "magic dart"}, ["level 0, CN 6", "2d6: 72.2%", "d100: 50.0%"]),
        ({"what": "CN 7", "modifier": -1}, ["level 1", "2d6: 41.7%", "d100: 30.0%"]),
    ],
)
async def test_the_exact_chance_on_every_system(party, options, expected):
    await party.anna("character edit", profile="Mag 1", skills="+Channelling")
    reply = await party.anna("odds", **options)
    assert [text for text in expected if text not in reply] == []
    assert not party.dice.rolled


async def test_the_odds_follow_the_tables_settings(party):
    await party.gm("table rules", dice="2d12", lineball=True)
    reply = await party.anna("odds", what="8", against="8")
    assert reply.message.embeds[0].description.startswith("2d12: **50.0%**")


async def test_the_odds_against_a_foe_are_the_gms_alone(party):
    refused(await party.anna("odds", what="WS", against="orc", chart=True), "for the GM")
    reply = await party.gm("odds", what="WS", against="orc", character="Gerda")
    assert (reply.private, "72.2%" in reply) == (True, True)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"what": "4", "against": "4", "difficulty": "hard"}, "no difficulty"),
        ({"what": "4", "their_skill": "WP"}, "Give against"),
        ({"what": "fire ball", "against": "4"}, "casting number"),
    ],
)
async def test_a_question_that_makes_no_sense(party, options, cause):
    refused(await party.anna("odds", **options), cause)


async def test_a_chart_is_an_opaque_picture_in_the_embed(table):
    reply = await table.anna("odds", what="4", against="4", chart=True)
    assert reply.message.embeds[0].image.url.endswith("chart.png")
    assert imread(io.BytesIO(await reply.file()))[:, :, 3].min() == 1


async def test_odds_dice_and_help_work_in_a_dm(table):
    user = table.env.create_user("alone")
    table.dice.load(3, 9)
    assert "2d10 + 20: 3 + 9 + 20 = 32" in seen(await user.slash("roll", dice="2d10+20"))
    assert "Mag 4\n2d6: 16.7%" in seen(await user.slash("odds", what="cn 25"))
    assert "/brawl" in seen(await user.slash("help"))
    refused(seen(await user.slash("roll", dice="d6", secret="gm")), "DM")


async def test_a_hundred_dice_are_all_shown(table):
    table.dice.load(*[1000] * 100)
    assert (await table.anna("roll", dice="100d1000")).text.count("1000 ") == 100
