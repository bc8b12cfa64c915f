"""What each of a server's tables holds, for deciding what may be left behind and who may read it."""

from collections import Counter

from sqlalchemy import bindparam, func, literal, select, union, union_all

from bot.storage.database import Connection
from bot.storage.rows import matching
from bot.storage.schema import actions, careers, characters, encounters, foes, journal, lookups, survivors

_KINDS = (characters, journal, foes, survivors, careers, lookups)
_COUNTS = union_all(
    *(
        select(rows.c.table_id, literal(rows.name), func.count())
        .where(matching(rows, "guild_id"))
        .group_by(rows.c.table_id)
        for rows in _KINDS
    )
)
_CHANNELS = union(
    *(
        select(rows.c.channel_id).where(matching(rows, "guild_id", "table_id"))
        for rows in (actions, encounters, journal)
    )
)
_SECRET_ROLL = (
    select(actions.c.id)
    .where(matching(actions, "guild_id", "table_id"), actions.c.document.like(bindparam("pattern")))
    .limit(1)
)


async def of_tables(db: Connection, guild: int) -> dict[int, Counter[str]]:
    """For each table that holds anything, count its rows of each kind, by the name of their database table."""
    found: dict[int, Counter[str]] = {}
    for table, kind, count in await db.execute(_COUNTS, {"guild": guild}):
        found.setdefault(table, Counter())[kind] = count
    return found


async def channels_played_in(db: Connection, guild: int, table: int) -> set[int]:
    """The channels and threads in which a table has a stored result, an encounter or a line of its journal."""
    return set(await db.scalars(_CHANNELS, {"guild": guild, "table": table}))


async def has_secret_roll(db: Connection, guild: int, table: int, secret: str) -> bool:
    """Whether a table has a stored roll with this `secret`. Users' text cannot match, as JSON escapes its quotes."""
    pattern = f'%"secret":"{secret}"%'
    return await db.scalar(_SECRET_ROLL, {"guild": guild, "table": table, "pattern": pattern}) is not None
