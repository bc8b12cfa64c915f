"""The interactions that have changed something, so that none does so twice."""

from functools import cache

from sqlalchemy import Insert, bindparam, delete, func, select, update
from sqlalchemy.dialects import postgresql, sqlite

from bot.storage import ids
from bot.storage.database import Connection
from bot.storage.schema import interactions

_i = interactions.c
_NEWEST = select(func.max(_i.at))
_MARK = update(interactions).where(_i.id == bindparam("interaction"))
_UNSHOWN = select(_i.unshown, _i.id).where(_i.unshown.is_not(None), _i.at > bindparam("since"))
_PRUNE = delete(interactions).where(_i.at <= bindparam("since"))


@cache
def _claiming(dialect: str) -> Insert:
    insert = sqlite.insert(interactions) if dialect == "sqlite" else postgresql.insert(interactions)
    # A simulator gives out the same ids in each run, so a row from before this run does not count.
    is_from_before = _i.at <= bindparam("before")
    upsert = insert.on_conflict_do_update(index_elements=[_i.id], set_={"at": insert.excluded.at}, where=is_from_before)
    return upsert.returning(_i.id)


async def newest(db: Connection) -> int:
    """When the latest was applied. A process asks as it starts, since Discord sends it none from before that."""
    return await db.scalar(_NEWEST) or 0


async def claim(db: Connection, id: int, before: int) -> bool:
    """Note an interaction in the transaction that applies it. False if it has been applied since `before`."""
    row = {"id": id, "at": max(ids.stamp(), before + 1), "before": before}
    return await db.scalar(_claiming(db.dialect.name), row) is not None


async def mark_unshown(db: Connection, id: int, request: str | None) -> None:
    """Note what an interaction asked for, as Discord has not shown its answer. None takes that back."""
    await db.execute(_MARK, {"interaction": id, "unshown": request})


async def unshown(db: Connection) -> dict[str, int]:
    """By request, each interaction of the last day whose answer was not shown."""
    return {row.unshown: row.id for row in await db.execute(_UNSHOWN, {"since": ids.stamp() - ids.DAY})}


async def prune(db: Connection) -> None:
    await db.execute(_PRUNE, {"since": ids.stamp() - ids.DAY})
