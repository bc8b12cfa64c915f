"""A real process against Discord's 3 s deadline, its replays, and more commands than it can answer at once."""

import asyncio
import signal

import pytest

from bot.client import admission
from bot.storage.database import Database
from rules.text.money import describe_money
from tests.load.gateway import DEADLINE, Gateway
from tests.load.process import log_of, running, seat_party

MODAL = 9


async def xp_of_the_party(gateway, gm):
    """It takes one more, so the answer is one too high."""
    text = (await gateway.run(gm, "xp award", amount=1)).text
    return int(text.partition(" has ")[2].split()[0].replace(",", "")) - 1


async def given_up_on(*exchanges):
    for exchange in exchanges:
        assert await asyncio.wait_for(exchange.outcome(), 30) == "expired"


@pytest.mark.parametrize("skew", [0, 3600, -3600])
async def test_what_discord_has_given_up_on_changes_nothing_whatever_the_hosts_clock(tmp_path, database_url, skew):
    async with Gateway(skew) as gateway:
        async with running(gateway, tmp_path, DATABASE_URL=database_url):
            gm, (player,) = await seat_party(gateway, 1, 1)
            muster = await gateway.run(gm, "brawl", foes="orc")
            assert not muster.deferred
            await given_up_on(await gateway.click(gm, muster, "Cancel", age=4))
            await gateway.press(player, muster, "Roll")
        # As the first commands of a process, which has seen no other to tell the time by.
        async with running(gateway, tmp_path, DATABASE_URL=database_url):
            await given_up_on(*[await gateway.send(gm, "xp award", amount=50, age=60) for _ in range(3)])
            assert await xp_of_the_party(gateway, gm) == 100
    assert "Traceback" not in log_of(tmp_path)


async def test_a_resume_replays_old_and_new_commands_and_only_the_new_count(gateway, process):
    gm, _ = await seat_party(gateway, 1, 1)
    await gateway.hang_up()
    old = await gateway.send(gm, "xp award", amount=50, age=60)
    new = await gateway.send(gm, "xp award", amount=7)
    await gateway.resume()
    await given_up_on(old)
    assert "has 107 XP" in (await new).text
    assert not (await gateway.run(gm, "xp award", amount=1)).deferred


async def test_a_command_that_waited_out_its_deadline_in_a_frozen_process_changes_nothing(gateway, process):
    gm, _ = await seat_party(gateway, 1, 1)
    process.send_signal(signal.SIGSTOP)
    award = await gateway.send(gm, "xp award", amount=50)
    await asyncio.sleep(DEADLINE + 0.1)
    process.send_signal(signal.SIGCONT)
    await given_up_on(award)
    assert await xp_of_the_party(gateway, gm) == 100


async def test_a_command_that_expires_while_it_waits_for_the_database_is_rolled_back(gateway, process, database_url):
    gm, _ = await seat_party(gateway, 1, 1)
    other = Database(database_url)
    gateway.failures.append(404)
    async with other.write(1):
        await gateway.send(gm, "xp award", amount=50, age=1)
        await gateway.all_failures_spent()
    await other.close()
    assert await xp_of_the_party(gateway, gm) == 100


async def test_a_command_that_is_delivered_twice_counts_once(gateway, process):
    gm, _ = await seat_party(gateway, 1, 1)
    await gateway.run(gm, "xp award", amount=50)
    await gateway.repeat()
    assert await xp_of_the_party(gateway, gm) == 150


async def test_a_late_command_is_acknowledged_in_private_and_then_answered_as_ever(gateway, process):
    gm, (player,) = await seat_party(gateway, 1, 1)
    late = {"age": admission.LATE_SECONDS + 0.1}
    muster = await gateway.run(gm, "brawl", foes="orc", **late)
    assert (muster.deferred, muster.private, "Resolve" in muster.text) == (True, False, True)
    sheet = await gateway.run(player, "character show", **late)
    assert (sheet.deferred, sheet.private, "Hero 0" in sheet.text) == (True, True, True)
    report = await (await gateway.click(gm, muster, "Resolve", **late))
    assert (report.deferred, report.private, "Casualties" in report.text) == (True, False, True)
    box = await (await gateway.send(player, "character import", **late))
    assert (box.refused, "Try again" in box.text) == (True, True)


async def test_followups_arrive_after_an_error_on_a_reply_that_discord_did_take(gateway, process, tmp_path):
    gm, _ = await seat_party(gateway, 1, 1)
    gateway.false_alarms.append(502)
    roll = await gateway.run(gm, "roll", dice="d6", secret="gm")
    followup = await asyncio.wait_for(roll.followups.get(), 30)
    assert ("⚠" in str(followup), roll.private != (followup.get("flags") == 64)) == (False, True)
    assert "did not take" not in log_of(tmp_path)


async def test_in_a_flood_exactly_what_is_answered_is_applied_and_another_server_gets_its_turn(gateway, process):
    (flooder, _), (other, _) = await seat_party(gateway, 1, 1), await seat_party(gateway, 2, 1)
    penny = {"change": "+1 p", "character": "Hero 0"}
    flood = [await gateway.send(flooder, "purse", **penny) for _ in range(admission.MAX_WAITING + 500)]
    outcomes = [asyncio.ensure_future(gift.outcome()) for gift in flood]
    await asyncio.wait_for(flood[-1].heard_back.wait(), 60)
    await gateway.run(other, "xp award", amount=1)
    assert (await gateway.run(other, "character import")).kind == MODAL
    assert not all(outcome.done() for outcome in outcomes)
    served = (await asyncio.wait_for(asyncio.gather(*outcomes), 300)).count("served")
    assert served > 0
    assert f'Hero 0: {describe_money(served)}"' in (await gateway.run(flooder, "purse", character="Hero 0")).text


async def test_a_late_command_does_not_make_a_later_one_look_fresh(gateway, process):
    gm, _ = await seat_party(gateway, 1, 1)
    await gateway.run(gm, "roll", dice="d6", age=2)
    await given_up_on(await gateway.send(gm, "xp award", amount=50, age=3.1))
    assert await xp_of_the_party(gateway, gm) == 100


async def test_a_followup_survives_a_closed_connection(gateway, process):
    gm, _ = await seat_party(gateway, 1, 1)
    gateway.cuts_next_followup = True
    card = await (await gateway.run(gm, "roll", dice="d6", secret="gm")).followup()
    assert (card.private, "Open" in card.text) == (False, True)


async def test_a_late_commands_chart_goes_on_its_card(gateway, process):
    gm, _ = await seat_party(gateway, 1, 1)
    odds = await gateway.run(gm, "odds", what="35%", chart=True, age=2)
    assert "chart.png" in str(await asyncio.wait_for(odds.edited_followups.get(), 60))


async def test_stopping_refuses_those_that_wait_and_applies_only_what_it_answers(gateway, tmp_path, database_url):
    async with running(gateway, tmp_path, DATABASE_URL=database_url) as process:
        gm, _ = await seat_party(gateway, 1, 1)
        flood = [await gateway.send(gm, "xp award", amount=1) for _ in range(600)]
        await asyncio.wait_for(flood[-1].heard_back.wait(), 60)
        process.terminate()
        outcomes = await asyncio.wait_for(asyncio.gather(*(award.outcome() for award in flood)), 60)
        assert await asyncio.wait_for(process.wait(), 60) == 0
    async with running(gateway, tmp_path, DATABASE_URL=database_url):
        assert ("refused" in outcomes, await xp_of_the_party(gateway, gm)) == (True, 100 + outcomes.count("served"))
