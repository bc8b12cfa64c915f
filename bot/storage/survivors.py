"""The foes who stay at a table between fights."""

from collections.abc import Collection, Iterable
from typing import Any

from sqlalchemy import Row, bindparam, delete, select

from bot.storage import documents
from bot.storage.database import Connection
from bot.storage.documents import Damaged, OnDamage, ignore
from bot.storage.rows import matching, put
from bot.storage.schema import survivors
from rules.campaign.survivors import Survivor

_AT_TABLE = matching(survivors, "guild_id", "table_id")
_LOAD = select(survivors.c.id, survivors.c.document).where(_AT_TABLE).order_by(survivors.c.id)
_BY_ID = _LOAD.where(matching(survivors, "id"))
_DELETE = delete(survivors).where(_AT_TABLE, survivors.c.id.in_(bindparam("ids", expanding=True)))
_CLEAR = delete(survivors).where(_AT_TABLE)


async def load(db: Connection, guild: int, table: int, on_damage: OnDamage = ignore) -> list[Survivor]:
    return readable(await db.execute(_LOAD, {"guild": guild, "table": table}), on_damage)


async def by_id(db: Connection, guild: int, table: int, id: int) -> Survivor | None:
    return next(iter(readable(await db.execute(_BY_ID, {"guild": guild, "table": table, "id": id}), ignore)), None)


def readable(rows: Iterable[Row[*tuple[Any, ...]]], on_damage: OnDamage) -> list[Survivor]:
    """Return the survivors of the rows that are not damaged."""
    found = []
    advice = "A stored prisoner is damaged, and so is left out. /prisoners forget: all removes it, with the others."
    for row in rows:
        try:
            found.append(documents.read(Survivor, row.document, f"survivors, id {row.id}", advice))
        except Damaged as damage:
            on_damage(damage)
    return found


async def save(db: Connection, guild: int, table: int, *kept: Survivor) -> None:
    place = {"guild_id": guild, "table_id": table}
    await put(db, survivors, *({**place, "id": one.id, "document": documents.dump(one)} for one in kept))


async def remove(db: Connection, guild: int, table: int, ids: Collection[int]) -> None:
    if ids:
        await db.execute(_DELETE, {"guild": guild, "table": table, "ids": list(ids)})


async def clear(db: Connection, guild: int, table: int) -> None:
    await db.execute(_CLEAR, {"guild": guild, "table": table})
