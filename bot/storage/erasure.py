"""Removing all that is stored about a user or a server."""

from dataclasses import replace

from sqlalchemy import ColumnElement, delete, or_, select

from bot.storage import tables
from bot.storage.database import Connection
from bot.storage.schema import action_users, actions, characters, gms, journal, metadata

_BATCH = 500


def _in_the_journal(user: int) -> ColumnElement[bool]:
    return or_(journal.c.owner_id == user, journal.c.author_id == user)


async def traces_of(db: Connection, user: int) -> dict[int, list[int]]:
    """Each server that knows a user, with the actions there that they began or are in."""
    playing = select(characters.c.guild_id).where(characters.c.owner_id == user)
    running = select(gms.c.guild_id).where(gms.c.user_id == user)
    written = select(journal.c.guild_id).where(_in_the_journal(user))
    found: dict[int, list[int]] = {guild: [] for guild in await db.scalars(playing.union(running, written))}
    began = select(actions.c.guild_id, actions.c.id).where(actions.c.user_id == user)
    are_in = select(actions.c.guild_id, actions.c.id).join(action_users).where(action_users.c.user_id == user)
    for guild, id in await db.execute(began.union(are_in)):
        found.setdefault(guild, []).append(id)
    return found


async def erase_user(db: Connection, guild: int, user: int, action_ids: list[int]) -> None:
    """Delete a user's characters, journal lines and GM's seats in one server, and the actions named."""
    await db.execute(delete(characters).where(characters.c.owner_id == user, characters.c.guild_id == guild))
    await db.execute(delete(journal).where(_in_the_journal(user), journal.c.guild_id == guild))
    for start in range(0, len(action_ids), _BATCH):
        await db.execute(delete(actions).where(actions.c.id.in_(action_ids[start : start + _BATCH])))
    in_server = select(actions.c.id).where(actions.c.guild_id == guild)
    await db.execute(
        delete(action_users).where(action_users.c.user_id == user, action_users.c.action_id.in_(in_server))
    )
    for id in await db.scalars(select(gms.c.table_id).where(gms.c.guild_id == guild, gms.c.user_id == user)):
        table = await tables.by_id(db, guild, id)
        others = {gm: name for gm, name in table.gms.items() if gm != user}
        await tables.save(db, guild, replace(table, gms=others, has_had_a_gm=True))


async def erase_server(db: Connection, guild: int) -> None:
    # The ledger and the users of an action have no server of their own, and go with their parents.
    for table in reversed(metadata.sorted_tables):
        if "guild_id" in table.c:
            await db.execute(delete(table).where(table.c.guild_id == guild))
