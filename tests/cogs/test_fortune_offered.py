"""Fortune is offered only where it could help, and says how much is left."""

from tests.table import refused


def offered(reply):
    return [label for label in reply.buttons if label.startswith("Fortune")]


async def test_the_button_counts_the_points(party):
    party.dice.load(1, 1, 1, 1, 99)
    failed = await party.anna("check", what="Ag")
    assert offered(failed) == ["Fortune (2 left)"]
    await party.anna.press(failed, "Fortune")
    assert offered(await party.anna("attack", target="Pip")) == ["Fortune (1 left)"]


async def test_a_check_that_no_dice_can_pass(party):
    assert not offered(await party.anna("check", what="Ag", difficulty="10"))
    called = await party.gm("check", what="Ag", difficulty="10", character="party")
    forged = party.anna.snapshot(called, "Roll")
    await party.anna.press(called, "Roll")
    refused(await forged(forged.custom_id.replace("check.roll", "check.fortune")), "no Fortune is spent")
    assert (await party.sheet("Gerda")).fortune == 2


async def test_a_talent_that_is_still_to_be_counted_keeps_hope(party):
    await party.anna("character edit", talents="+Alley Cat")
    party.dice.load(1, 1)
    assert offered(await party.anna("check", what="Silent Move", difficulty="8"))


async def test_an_opponents_d100_that_cannot_be_beaten(party):
    await party.gm("table rules", dice="d100")
    party.dice.load(99, 5, 99, 75)
    assert not offered(await party.anna("oppose", what="Ag", against="80%"))
    assert offered(await party.anna("oppose", what="Ag", against="80%"))


async def test_a_blow_or_a_spell_that_cannot_succeed(party):
    await party.anna("character edit", profile="Mag 1")
    assert not offered(await party.anna("cast", spell="CN 30"))
    assert not offered(await party.anna("attack", target="Pip", modifier=-60))
