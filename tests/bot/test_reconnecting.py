import pytest

from bot.client import reconnecting
from bot.client.reconnecting import Backoff, Identifies


def test_waits_grow_to_five_minutes_and_start_again_after_a_good_connection():
    backoff = Backoff()
    waits = [backoff.after(1) for _ in range(20)]
    assert waits[0] <= 2
    assert 150 <= waits[-1] <= 300
    assert backoff.after(3600) <= 2


@pytest.mark.parametrize(("processes", "shards_each"), [(1, 1), (1, 16), (4, 2)])
def test_a_day_of_trying_stays_within_discords_identifies(monkeypatch, processes, shards_each):
    now = 0
    monkeypatch.setattr(reconnecting.time, "monotonic", lambda: now)
    identifies = Identifies(shards_each, processes * shards_each)
    taken = 0
    while now < 86_400:
        taken += identifies.take()
        now += 5
    assert 800 < processes * taken < 1000
