"""/erase, and the pruning of old results."""

import asyncio

from bot.game import access
from bot.game.call import Call
from bot.game.privacy.redaction import redacted
from bot.game.records import KINDS, BrawlRecord, Combat
from bot.storage import actions, characters, encounters, erasure, interactions, journal
from bot.storage.actions import Action, Record
from bot.storage.database import NO_SERVER, Connection, Database, Unavailable
from bot.storage.documents import Damaged
from rules.errors import Refusal


async def erase_user(call: Call) -> None:
    """Erase the caller in every server, one transaction each."""
    async with call.database.read() as db:
        traces = await erasure.traces_of(db, call.user)
    for done, (guild, action_ids) in enumerate(traces.items()):
        try:
            async with call.database.write(guild) as db:
                await _erase_in(db, guild, call.user, action_ids)
        except Unavailable as failure:
            if not done:
                raise
            raise Refusal(
                f"The database failed after {done} of your {len(traces)} servers. Run /erase me again for the rest."
            ) from failure
        call.outbox.stored = True


async def _erase_in(db: Connection, guild: int, user: int, action_ids: list[int]) -> None:
    """Erase a user in one server, and keep the others' parts of the actions that they shared."""
    theirs = []
    for id in action_ids:
        if kept := await _without(db, guild, id, user):
            await actions.rewrite(db, kept)
        else:
            theirs.append(id)
    await erasure.erase_user(db, guild, user, theirs)
    # Loading drops the erased characters, and with them the names of the weapons in their hands.
    for table, channel in await encounters.places(db, guild):
        if found := await encounters.load(db, guild, table, channel):
            await encounters.save(db, guild, table, channel, *found)


async def _without(db: Connection, guild: int, id: int, user: int) -> Action[Record] | None:
    """What is left of an action for the others. A damaged one cannot be taken apart, so it goes whole."""
    try:
        action = await actions.load_from_any_channel(db, guild, id, *KINDS)
    except Damaged:
        return None
    if action is None:
        return None
    record = action.record
    erased: set[int] = set()
    if isinstance(record, Combat):
        erased = {fighter.id for fighter in record.fighters if fighter.owner == user}
    if isinstance(record, BrawlRecord):
        # A roll in a muster knows only its character, who may have been deleted since.
        rolled = {*record.rolls, *record.wanted}
        erased |= rolled - {c.id for c in await characters.by_ids(db, guild, rolled) if c.owner != user}
    return redacted(action, user, erased)


async def erase_server(call: Call) -> None:
    """Erase all that is stored of the caller's server."""
    access.require_admin(call)
    async with call.write() as scene:
        await erasure.erase_server(scene.db, scene.guild)


async def prune(database: Database) -> None:
    """Delete old results and journal lines, in small transactions, so that no command waits long behind it."""
    more = True
    while more:
        async with database.write(NO_SERVER) as db:
            more = await actions.prune(db)
        await asyncio.sleep(0)
    async with database.write(NO_SERVER) as db:
        await journal.prune(db)
        await interactions.prune(db)
