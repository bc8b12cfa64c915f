from unittest.mock import AsyncMock

import pytest

from bot.game.table import channels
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
    assert "dice: 2d6 → d100" in await party.anna("table rules", dice="d100")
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
    assert "holds Gerda. It would have no channel left" in await party.admin("table link", channel=second)


async def test_a_thread_plays_at_its_channels_table(party):
    party.channel = party.guild.create_text_channel("second")
    await party.admin("table new")
    await party.admin("table rules", dice="2d12")
    assert "2d12" in await party.anna("check", at=await party.thread(), what="8")


async def test_a_new_table_in_the_partys_channel_asks_first_and_leaves_a_way_back(party):
    question = await party.admin("table new")
    assert (question.private, "holds Gerda and Pip" in question) == (True, True)
    assert "Gerda" in await party.anna("table show")
    assert "A new table" in (await party.admin.press(question, "Leave it behind")).followups[0]
    assert (await party.anna("table show")).followups == []
    (menu,) = (await party.admin("table show")).followups
    await party.admin.pick(menu, "The server's first table, run by gm")
    assert "Gerda" in await party.anna("table show")


async def test_a_new_table_in_a_channel_where_nobody_has_played_asks_nothing(party):
    assert "A new table" in await party.admin("table new", at=party.guild.create_text_channel("other"))


@pytest.mark.parametrize("while_the_bot", ["is up", "is down"])
async def test_a_table_whose_last_channel_is_deleted_can_be_played_again(party, while_the_bot, monkeypatch):
    doomed, spare = party.guild.create_text_channel("doomed"), party.guild.create_text_channel("spare")
    await party.admin("table new", at=doomed)
    await party.bert("recap", at=doomed, note="The baron did it")
    assert (await party.admin("table show", at=spare)).followups == []
    if while_the_bot == "is down":
        monkeypatch.setattr(channels, "forget", AsyncMock())
    party.env.backend.delete_channel(doomed.id)
    await party.env.settle()
    (menu,) = (await party.admin("table show", at=spare)).followups
    await party.admin.pick(menu, "A table with no channel, run by bert")
    assert "The baron did it" in await party.anna("recap", at=spare)


async def test_a_channel_is_not_moved_from_under_its_unseen_foes(party):
    await party.gm("encounter add", foes="ghoul (hidden)")
    refused(await party.admin("table new"), "A fight is still open")


async def test_a_change_of_rules_says_only_what_changed(party):
    await party.gm("table rules", tone="heroic")
    reply = await party.gm("table rules", dice="d100", pings=True)
    assert reply.text.splitlines()[1:-1] == [
        "dice: 2d6 → d100",
        "tone: heroic · no effect while this table rolls d100",
        "pings: on, as it was",
    ]
