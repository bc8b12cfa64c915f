from tests.dice import AVERAGE
from tests.table import refused


async def test_a_refused_command_changes_nothing_not_even_the_gms_seat(table):
    refused(await table.gm("character create", name="Lio", profile="WS 30", player=table.anna), "lacks BS")
    shown = await table.anna("table show")
    assert "GM: nobody yet" in shown
    assert "Lio" not in shown


async def test_wounds_and_rest(party):
    assert "Wounds 12 → 5/12" in await party.anna("character wounds", change=-7)
    assert "3 past 0" in await party.bert("character wounds", change=-15)
    rested = await party.gm("table rest", days=7)
    assert "Gerda: Wounds 5 → 12/12" in rested
    assert "Pip: Wounds 0 → 1/12" in rested


async def test_the_gms_seat(party):
    refused(await party.anna("table rules", dice="d100"), "Only the GM", "gm")
    refused(await party.anna("table gm", user=party.anna), "Manage Server")
    assert "gm and anna" in await party.gm("table gm", user=party.anna, add=True)
    assert "dice: d100" in await party.anna("table rules", dice="d100")
    await party.admin("table gm", user=party.bert)
    refused(await party.gm("table rest"), "bert")


async def test_two_games_in_one_server_see_nothing_of_each_other(party):
    second, linked = (party.guild.create_text_channel(name) for name in ("second", "second-ooc"))
    await party.gm("foe save", name="Secret Horror", profile=AVERAGE)
    refused(await party.gm("table new", at=second), "Manage Channels")
    await party.admin("table new", at=second)
    await party.admin("table link", at=second, channel=linked)
    await party.bert("table rules", at=linked, dice="d100")

    there = await party.anna("table show", at=second)
    assert ("GM: bert" in there, "dice: d100" in there, "Gerda" in there) == (True, True, False)
    assert "dice: 2d6" in await party.anna("table show", at=await party.thread())
    assert "Horror" not in await party.bert("foe list", at=second)
    refused(await party.bert("character show", at=second, character="Gerda"), "no character")
    refused(await party.gm("brawl", at=second, foes="orc"), "Only the GM")

    await party.anna("character use", at=second, character="Gerda")
    assert "d100" in await party.anna("check", at=linked, what="WS")
    refused(await party.gm("character wounds", character="Gerda", change=-1), "no character")
    await party.admin("table link", channel=linked)
    refused(await party.admin("table link", channel=second), "without any channel")


async def test_a_thread_plays_at_its_channels_table(party):
    party.channel = party.guild.create_text_channel("second")
    await party.admin("table new")
    await party.admin("table rules", dice="2d12")
    assert "2d12" in await party.anna("check", at=await party.thread(), what="8")
