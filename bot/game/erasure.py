"""/erase, and the pruning of old results."""

import asyncio
from contextlib import suppress

from bot.game.scene import Call
from bot.storage import actions, erasure
from bot.storage.database import Database, Unavailable
from rules.errors import Refusal

_NO_SERVER = 0
_DAY = 86_400


async def erase_user(call: Call) -> None:
    async with call.database.read() as db:
        traces = await erasure.traces_of(db, call.user)
    for done, (guild, action_ids) in enumerate(traces.items()):
        try:
            async with call.database.write(guild) as db:
                await erasure.erase_user(db, guild, call.user, action_ids)
        except Unavailable as failure:
            if not done:
                raise
            raise Refusal(
                f"The database failed after {done} of your {len(traces)} servers. Run /erase me again for the rest."
            ) from failure
        call.stored = True
    await call.database.scrub()


def require_admin(call: Call) -> None:
    if not call.manages_server:
        raise Refusal("Only someone with Manage Server can erase this server's games. /erase me erases your own data.")


async def erase_server(call: Call) -> None:
    require_admin(call)
    async with call.write() as scene:
        await erasure.erase_server(scene.db, scene.guild)
    await call.database.scrub()


async def prune(database: Database) -> None:
    """In small transactions, so that no command waits long behind it."""
    more = True
    while more:
        async with database.write(_NO_SERVER) as db:
            more = await actions.prune(db)
        await asyncio.sleep(0)


async def prune_daily(database: Database) -> None:
    while True:
        with suppress(Unavailable):
            await prune(database)
        await asyncio.sleep(_DAY)
