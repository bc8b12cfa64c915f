"""A table that answers hours apart, and a live one that must not notice."""

import discord
import pytest

from bot.game.table import waiting
from bot.storage import ids
from tests.table import Seen, refused

MINUTE = 60
DAY = 24 * 60 * MINUTE


def posts(party, channel=None):
    return [Seen(message, None) for message in (channel or party.channel).history()]


def pings_of_the_gm(party):
    return sum(f"<@{party.gm.id}>" in post for post in posts(party))


async def both_press(party, reply, label):
    for player in (party.anna, party.bert):
        await player.press(reply, label)


async def test_a_gm_who_is_away_is_pinged_once_when_the_last_player_has_rolled(party):
    muster = await party.gm("brawl", foes="orc")
    await party.env.advance_time(20 * MINUTE)
    await party.anna.press(muster, "Roll")
    assert pings_of_the_gm(party) == 0
    await party.bert.press(muster, "Roll")
    await party.env.advance_time(1)
    assert pings_of_the_gm(party) == 1
    await party.bert.press(muster, "Roll")
    await party.env.advance_time(14 * MINUTE)
    assert pings_of_the_gm(party) == 1


@pytest.mark.parametrize(("meanwhile", "pings"), [("nothing", 1), ("resolves", 0), ("looks", 0), ("no pings", 0)])
async def test_a_gm_who_was_just_here_gets_ten_minutes(party, meanwhile, pings):
    await party.gm("table rules", pings=meanwhile != "no pings")
    muster = await party.gm("brawl", foes="orc")
    await both_press(party, muster, "Roll")
    await party.env.advance_time(9 * MINUTE)
    assert pings_of_the_gm(party) == 0
    if meanwhile == "resolves":
        await party.gm.press(muster, "Resolve")
    if meanwhile == "looks":
        await party.gm("table show")
    await party.env.advance_time(2 * MINUTE)
    assert pings_of_the_gm(party) == pings


async def test_a_foes_card_pings_a_gm_who_is_away(party):
    await party.gm("character edit", character="Gerda", profile="Ag 90")
    await party.gm("encounter add", foes="orc (Ag 60)")
    card = await party.gm("encounter initiative")
    await party.env.advance_time(DAY)
    assert pings_of_the_gm(party) == 0
    await party.anna.press(card, "End turn")
    await party.env.advance_time(1)
    assert pings_of_the_gm(party) == 1


@pytest.mark.parametrize(("seconds", "pings"), [(MINUTE, 0), (20 * MINUTE, 1)])
async def test_a_party_check_pings_only_a_gm_who_has_gone(party, seconds, pings):
    called = await party.gm("check", what="Perception", character="party")
    await party.env.advance_time(seconds)
    await both_press(party, called, "Roll")
    await party.env.advance_time(14 * MINUTE)
    assert pings_of_the_gm(party) == pings


@pytest.mark.parametrize(("seconds", "chat", "moves"), [(MINUTE, 3, False), (DAY, 0, True), (MINUTE, 12, True)])
async def test_a_result_is_posted_anew_when_its_message_is_old_or_buried(party, seconds, chat, moves):
    muster = await party.gm("brawl", foes="orc")
    await party.env.advance_time(seconds)
    for _ in range(chat):
        await party.anna.post("I keep watch")
    pressed = await party.gm.pick(muster, "The foes surrender")
    assert ("Orc surrenders" in muster) is not moves
    assert len(pressed.followups) == moves
    if moves:
        (report,) = pressed.followups
        assert muster.text.endswith(f"/{report.message.id})")
        assert muster.controls == []
        await party.anna.press(report, "Capture")
        assert "Captured: Orc" in report


async def test_so_are_a_party_check_a_reroll_and_an_ending(party):
    called = await party.gm("check", what="Ag", character="party")
    party.dice.load(1, 1)
    failed = await party.anna("check", what="Int")
    report = await party.gm.pick(await party.gm("brawl", foes="orc", at=await party.thread()), "The foes surrender")
    await party.env.advance_time(DAY)
    for reply, label in ((called, "Roll"), (failed, "Fortune"), (report, "Capture")):
        (again,) = (await party.anna.press(reply, label)).followups
        assert "This goes on below" in reply
        assert not again.message.content


async def test_a_typed_check_answers_the_one_that_was_called(party):
    called = await party.gm("check", what="Perception", difficulty="hard", character="party")
    assert "answers" not in await party.anna("check", what="Ag")
    assert "answers" not in await party.anna("check", what="Perception", at=await party.thread())
    await party.restart()
    answer = await party.anna("check", what="perception", modifier=2)
    assert "Gerda answers the check that was called" in answer
    assert "The GM's difficulty and modifier count" in answer
    assert ("Hard" in answer, "Roll" in answer.buttons, answer.message.content) == (True, True, "")
    refused(await party.anna.press(called, "Roll"), "rolled already")
    assert "answers" not in await party.anna("check", what="Perception")
    await party.gm("table rest")
    assert "answers" not in await party.bert("check", what="Perception")


async def test_a_typed_check_answers_a_secret_call_in_secret_and_a_test_of_nerve_with_its_stakes(party):
    await party.gm("check", what="Perception", character="party", secret="gm")
    party.dice.load(6, 5)
    own = await party.anna("check", what="Perception")
    assert (own.private, "`6`" in own.message.embeds[0].description + str(own.message.embeds[0].fields)) == (True, True)
    assert "Open" in own.followups[0].buttons
    await party.gm("check", what="Fear", character="party")
    party.dice.load(1, 2)
    assert "Pip answers" in await party.bert("check", what="fear")
    assert (await party.sheet("Pip")).conditions


async def test_the_table_says_whose_move_it_is_and_tells_only_the_gm_of_other_channels(party):
    assert "Waiting" not in await party.anna("table show")
    cellar = await party.thread()
    await party.gm("check", what="Perception", character="party", secret="gm", at=cellar)
    muster = await party.gm("brawl", foes="orc")
    await party.anna.press(muster, "Roll")
    shown = await party.anna("table show")
    assert "Waiting here for\nPip: Roll in the brawl" in shown
    assert shown.followups == []
    await party.bert.press(muster, "Roll")
    shown = await party.gm("table show")
    assert "The GM: Resolve the brawl" in shown
    (others,) = shown.followups
    assert (others.private, f"<#{cellar.id}> Gerda, Pip: roll a secret check" in others) == (True, True)
    await party.gm.pick(muster, "The foes surrender")
    assert "Gerda, Pip, or the GM: what becomes of" in await party.bert("table show")


async def test_a_muster_in_a_thread_that_was_deleted_unseen_holds_nobody(party):
    cellar = await party.thread()
    await party.gm("brawl", foes="orc", at=cellar)
    refused(await party.gm("brawl", foes="goblin", who="Gerda"), "in an open brawl already")
    del party.env.backend.channels[cellar.id]
    party.env.bot.get_guild(party.guild.id)._remove_thread(discord.Object(cellar.id))
    assert "in a deleted channel is called off" in await party.gm("brawl", foes="goblin", who="Gerda")


async def test_a_menu_whose_pick_was_refused_is_redrawn(party):
    muster = await party.gm("brawl", foes="orc")
    controls = muster.controls
    picked = await party.anna.pick(muster, "The foes run")
    assert picked.message.id == muster.message.id
    assert muster.controls == controls
    refused(picked, "Only the GM")


async def test_the_next_advance_of_the_same_kind_is_a_new_value_in_its_menu(party):
    await party.gm("xp award", amount=100)
    menu = await party.anna("advance")

    def wounds():
        return next(each for each in menu.controls[0]["options"] if each["label"].startswith("Wounds"))

    first = wounds()
    await party.anna.pick(menu, first["label"])
    assert wounds()["value"] != first["value"]
    await party.anna.pick(menu, wounds()["label"])
    assert (await party.sheet("Gerda")).advances == {"W": 2}


async def test_link_offers_no_kind_of_channel_that_discord_does_not_list(party):
    (option,) = party.env.bot.tree.get_command("table").get_command("link").parameters
    assert discord.ChannelType.text in option.channel_types
    assert discord.ChannelType.media not in option.channel_types


async def test_the_gms_own_check_for_a_character_is_no_answer_if_it_is_secret_or_has_terms(party):
    await party.gm("check", what="Perception", character="party", secret="gm")
    for options in ({"secret": "gm"}, {"difficulty": "easy"}):
        reply = await party.gm("check", what="Perception", character="Gerda", **options)
        assert not any("answers" in message for message in (reply, *reply.followups))


async def test_a_call_lapses_after_a_week(party, monkeypatch):
    await party.gm("check", what="Perception", character="party")
    assert "left out" in await party.anna("check", what="Perception", reason="the wine")
    monkeypatch.setattr(waiting, "stamp", lambda: ids.stamp() + 8 * ids.DAY)
    assert "answers" not in await party.bert("check", what="Perception")
