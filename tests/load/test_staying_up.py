"""A real process when Discord drops it, loses its answers, or sends its commands to another process too."""

import asyncio
import signal
from contextlib import AsyncExitStack

import pytest

from bot.client import admission
from tests.load.gateway import DEADLINE
from tests.load.process import log_of, running, seat_party


async def xp_of(gateway, player):
    text = (await gateway.run(player, "xp log")).text
    return 100 + 50 * text.count("+50")


@pytest.mark.parametrize("failure", ["drop", "503", "close before hello"])
async def test_a_reconnect_that_fails_is_tried_again(gateway, process, tmp_path, failure):
    gm, _ = await seat_party(gateway, 1, 1)
    gateway.failed_connections.extend([failure] * 2)
    await gateway.hang_up()
    await gateway.resume()
    assert "has 150 XP" in (await gateway.run(gm, "xp award", amount=50)).text
    assert (process.returncode, len(gateway.failed_connections)) == (None, 0)
    assert "Traceback" not in log_of(tmp_path)


async def test_a_token_that_is_rejected_later_ends_the_bot_with_one_line(gateway, process, tmp_path):
    gateway.failed_connections.append("bad token")
    await gateway.hang_up()
    assert await asyncio.wait_for(process.wait(), 30) == 1
    assert "rejected DISCORD_TOKEN" in log_of(tmp_path)


async def test_it_stops_at_once_while_it_waits_to_reconnect(gateway, process):
    gateway.failed_connections.extend(["close before hello"] * 100)
    await gateway.hang_up()
    await asyncio.sleep(1)
    process.send_signal(signal.SIGTERM)
    assert await asyncio.wait_for(process.wait(), 10) == 0


@pytest.mark.parametrize("status", [404, 403])
async def test_whoever_repeats_a_change_that_was_not_shown_is_asked(gateway, tmp_path, database_url, status):
    async with running(gateway, tmp_path, DATABASE_URL=database_url) as process:
        gm, (player,) = await seat_party(gateway, 1, 1)
        # Too late, or a locked thread, in which the apology is refused too.
        gateway.failures.extend([status] * (1 if status == 404 else 2))
        await gateway.send(gm, "xp award", amount=50)
        await gateway.all_failures_spent()
        process.terminate()
        await process.wait()
    async with running(gateway, tmp_path, DATABASE_URL=database_url):
        assert "Do you mean that twice" in (await (await gateway.send(gm, "xp award", amount=50))).text
        assert await xp_of(gateway, player) == 150
        assert "has 200 XP" in (await gateway.run(gm, "xp award", amount=50)).text


async def test_so_is_one_who_repeats_it_while_its_answer_is_still_being_tried(gateway, process):
    gm, (player,) = await seat_party(gateway, 1, 1)
    gateway.failures.extend([502, 502])
    first = await gateway.send(gm, "xp award", amount=50)
    await asyncio.sleep(DEADLINE)
    assert "Do you mean that twice" in (await (await gateway.send(gm, "xp award", amount=50))).text
    assert await first.outcome() == "expired"
    assert await xp_of(gateway, player) == 150
    assert "has 200 XP" in (await gateway.run(gm, "xp award", amount=50)).text


async def test_two_processes_of_one_shard_apply_and_answer_each_command_once(gateway, tmp_path, database_url):
    async with AsyncExitStack() as stack:
        await stack.enter_async_context(running(gateway, tmp_path, DATABASE_URL=database_url))
        gm, _ = await seat_party(gateway, 1, 1)
        gateway.twins.append(gateway.sockets[0])
        await stack.enter_async_context(running(gateway, tmp_path, DATABASE_URL=database_url))
        for number in range(1, 11):
            award = await gateway.run(gm, "xp award", amount=100, age=number % 2 * (admission.LATE_SECONDS + 0.1))
            assert f"has {100 + 100 * number} XP" in award.text
        roll = await gateway.run(gm, "roll", dice="d6", secret="gm")
        await roll.followup()
        assert "has 1101 XP" in (await gateway.run(gm, "xp award", amount=1)).text
        assert roll.followups.empty()
    assert "Another process is sent the same commands" in log_of(tmp_path)
    assert "Traceback" not in log_of(tmp_path)


async def test_a_public_result_stays_public_if_the_wait_cannot_be_edited(gateway, process):
    gm, _ = await seat_party(gateway, 1, 1)
    gateway.failed_edits.append(400)
    award = await gateway.run(gm, "xp award", amount=50, age=admission.LATE_SECONDS + 0.1)
    assert ("has 150 XP" in award.text, award.private) == (True, False)
    gateway.misuses.clear()


async def test_refused_commands_are_logged_and_the_bot_runs_on(gateway, tmp_path):
    gateway.sync_status = 400
    async with running(gateway, tmp_path):
        await seat_party(gateway, 1, 1)
    assert "Discord refused the commands" in log_of(tmp_path)
    assert "cannot be reached" not in log_of(tmp_path)


async def test_a_late_autocomplete_is_not_logged(gateway, process, tmp_path):
    _, (player,) = await seat_party(gateway, 1, 1)
    late = await gateway.send(player, "check", what="per", focused="what", age=DEADLINE + 1)
    assert await late.outcome() == "expired"
    await gateway.run(player, "check", what="4")
    assert "ERROR" not in log_of(tmp_path)


async def test_a_clicks_last_message_id_tells_that_talk_has_gone_on(gateway, process):
    gm, _ = await seat_party(gateway, 1, 1)
    muster = await gateway.run(gm, "brawl", foes="orc")
    resolved = await (await gateway.click(gm, muster, "Resolve", talked_for=600))
    assert "Casualties" in (await resolved.followup()).text
