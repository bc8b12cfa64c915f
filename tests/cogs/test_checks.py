import pytest

from tests.table import refused, seen


async def test_a_check_shows_who_each_die_each_term_and_the_chance(party):
    party.dice.load(4, 6)
    reply = await party.anna("check", what="perception", difficulty="hard", modifier=-10, reason="A noise")
    assert not reply.private
    assert reply.text.splitlines() == [
        "Gerda: Perception, Hard (6)",
        "*“A noise”*",
        "✅ Success, effect 0",
        "🎲 4 + 6 + 3 (Int 30) + 2 (training) − 1 (modifier) = 14",
        "🎯 8 (base) + 6 (difficulty) = 14",
        "2d6 · chance 16.7% · rolled by anna",
    ]


@pytest.mark.parametrize(
    ("rules", "faces", "expected"),
    [
        ({"dice": "2d12"}, (12, 3), ["Success, effect +1", "= 25", "= 22"]),
        ({"dice": "d100"}, (19,), ["Success, 2 degrees", "30 (Int 30) + 10 (mastery) = 40", "40.0%"]),
        ({"dice": "d100", "degrees": "inclusive"}, (41,), ["Failure, 1 degree"]),
        ({"tone": "grimdark", "standard": 5}, (4, 4), ["Failure, effect −1", "9 (base) + 5 (difficulty)"]),
    ],
)
async def test_the_tables_rules_decide_the_roll(party, rules, faces, expected):
    await party.gm("table rules", **rules)
    await party.restart()
    party.dice.load(*faces)
    reply = await party.anna("check", what="Perception")
    assert all(text in reply for text in expected), reply


async def test_numbers_need_no_set_up_and_work_in_a_dm(table):
    assert "attribute 4, Average (4)" in await table.anna("check", what="4")
    in_dm = seen(await table.anna.actor.user.slash("oppose", what="45%", against="4"))
    assert "45% against attribute 4" in in_dm
    assert "41.7%" in in_dm
    refused(seen(await table.anna.actor.user.slash("oppose", what="4", against="Orc")), "DM")
    refused(await table.anna("check", what="Perception"), "needs a sheet")


async def test_an_opposed_check_uses_the_skills_usual_opposite(party):
    party.dice.load(3, 3)
    reply = await party.bert("oppose", what="concealment", against="gerda")
    assert "Pip: Concealment against Gerda's Perception" in reply
    assert "8 (base) + 3 (Int 30) + 2 (training) = 13" in reply
    assert "Gerda's Strength" in await party.bert("oppose", what="Ag", against="gerda", their_skill="s")


@pytest.mark.parametrize("dice_name", ["2d6", "d100"])
async def test_a_check_against_a_foe_leaves_out_its_numbers(party, dice_name):
    await party.gm("table rules", dice=dice_name)
    await party.gm("encounter add", foes="orc (WP 77)")
    party.dice.load(2, 3)
    reply = await party.anna("oppose", what="command", against="orc")
    assert "Orc's Will Power" in reply
    assert not any(leak in reply for leak in ("77", "chance", "🎯"))
    assert "77" not in await party.gm("check", what="WP", character="orc")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"what": "percepton"}, "Did you mean Perception"),
        ({"what": "pick lock"}, "advanced skill"),
        ({"what": "wounds"}, "cannot be tested"),
        ({"what": "0"}, "of 0"),
        ({"what": "WS", "difficulty": "20"}, "no difficulty"),
        ({"what": "WS", "modifier": 15}, "15 is neither"),
        ({"what": "WS", "character": "Pip"}, "not your character"),
        ({"what": "WS", "character": "Orc"}, "Only the GM"),
    ],
)
async def test_bad_input_gets_a_private_cause_and_rolls_nothing(party, options, cause):
    refused(await party.anna("check", **options), cause)
    assert not party.dice.rolled


async def test_autocomplete(party):
    assert (await party.bert.suggest("check", "what"))[0] == "Trade (Cook)"
    assert await party.anna.suggest("check", "what", "agi") == ["Agility", "Magic", "Magical Sense"]
    assert await party.anna.suggest("check", "character") == ["Gerda"]
    assert (await party.gm.suggest("check", "character"))[:3] == ["party", "Gerda", "Pip"]
    assert await party.anna.suggest("oppose", "against", "watchm") == ["Watchman"]
    assert await party.anna.suggest("check", "difficulty", "ha") == ["Hard", "Challenging", "Very Hard"]
    assert (await party.gm.suggest("brawl", "foes", "orc, 3 gob"))[0] == "orc, 3 Goblin"
