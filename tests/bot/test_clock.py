from datetime import UTC, datetime

import discord
import pytest

from bot.client.clock import DiscordClock

NOON = 1_800_000_000


def made_at(seconds):
    return discord.utils.time_snowflake(datetime.fromtimestamp(NOON + seconds, UTC))


@pytest.fixture
def host(monkeypatch):
    """Seconds by the host's steady clock, which a test sets."""
    seconds = [0]
    monkeypatch.setattr("bot.client.clock.time", type("Time", (), {"monotonic": lambda: seconds[0]}))
    monkeypatch.setattr(discord.utils, "utcnow", lambda: datetime(2001, 1, 1, tzinfo=UTC))
    return seconds


def test_a_date_header_dates_the_first_command(host):
    clock = DiscordClock()
    clock.see_date(NOON, 0.1)
    host[0] = 10
    assert clock.age_of(made_at(-50)) == 60


def test_a_host_that_gains_is_put_right_by_the_next_response(host):
    clock = DiscordClock()
    clock.age_of(made_at(0))
    host[0] = 1004
    clock.see_date(NOON + 1000, 0.25)
    assert clock.age_of(made_at(1000)) == 1.25


@pytest.mark.parametrize("skew", [3600, -3600])
def test_a_proxys_wrong_date_gives_way_to_discords_ids(host, skew):
    clock = DiscordClock()
    clock.see_date(NOON + skew, 0)
    clock.was_answered(made_at(0), 0)
    clock.see_date(NOON + skew, 0)
    assert (clock.age_of(made_at(0)), clock.age_of(made_at(-4))) == (0, 4)
