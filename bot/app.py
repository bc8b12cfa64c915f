"""`create_bot`, for whoever runs the bot from a program of their own."""

import random
from collections.abc import Sequence

from bot.client.client import Bot
from bot.storage.database import Database
from rules.dice import Rng


def create_bot(
    database_url: str, *, rng: Rng | None = None, shard_count: int = 1, shard_ids: Sequence[int] | None = None
) -> Bot:
    """The bot, ready for `start()` or a simulator. It migrates the database and syncs its commands on start-up."""
    if rng is None:
        rng = random.SystemRandom()
    return Bot(Database(database_url), rng, shard_count, shard_ids)
