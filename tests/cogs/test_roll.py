"""The card of /roll."""

from tests.table import refused


async def test_dropped_and_exploded_dice_show(table):
    table.dice.load(2, 6, 1, 5, 10, 4)
    card = await table.anna("roll", dice="4d6k3 + 1d10!*2")
    assert card.message.embeds[0].description == (
        "🎲 4d6kh3 + 1d10! × 2: `2` + `6` + ~~1~~ + `5` + (`10`💥 + `4`) × 2 = **41**"
    )


async def test_repeats_and_both_reasons(table):
    table.dice.load(1, 2, 3, 4)
    card = await table.anna("roll", dice="2x 2d10+20 stats", reason="for Hans")
    assert card.text.splitlines() == [
        "anna rolls 23, 27",
        "*“stats; for Hans”*",
        "🎲 2d10 + 20, 2 times",
        "1. 1 + 2 + 20 = 23",
        "2. 3 + 4 + 20 = 27",
    ]


async def test_degrees_follow_the_table_and_a_secret_keeps_its_own(party):
    party.dice.load(17, 17, 90)
    assert "Success, 2 degrees" in await party.anna("roll", dice="d100<=38")
    await party.gm("table rules", degrees="inclusive")
    sealed = await party.anna("roll", dice="2x d100<=38 nerve", secret="blind")
    assert "nerve" not in sealed
    await party.gm("table rules", degrees="book")
    opened = await party.gm.press(sealed, "Open")
    for part in ("1 of 2 succeed", "1d100 ≤ 38", "Success, 3 degrees", "Failure, 6 degrees"):
        assert part in opened


async def test_a_refusal_rolls_nothing(table):
    table.dice.load(6)
    refused(await table.anna("roll", dice="d6 damage +3"), "put # before it")
    refused(await table.anna("roll", dice="d6 " + "a" * 150, reason="b" * 150), "A reason can have")
    assert "anna rolls 6" in await table.anna("roll", dice="d6")


async def test_the_longest_explosion_still_fits(table):
    table.dice.load(*[2] * 2100)
    card = await table.anna("roll", dice="100d2!")
    assert "anna rolls 4200" in card
    assert "20 times at most" in card
