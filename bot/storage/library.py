"""What GMs add to the book: a table's own foes, and a server's own careers."""

from sqlalchemy import delete, func, select

from bot.storage import documents
from bot.storage.database import Connection
from bot.storage.rows import matching, put
from bot.storage.schema import careers, foes
from rules.careers import Career
from rules.foes import Foe

_FOE = matching(foes, "guild_id", "table_id", "name")
_FOE_NAMES = select(foes.c.name).where(matching(foes, "guild_id", "table_id"))
_LOAD_FOE = select(foes.c.document).where(_FOE)
_COUNT_FOES = select(func.count()).select_from(foes).where(matching(foes, "guild_id"))
_DELETE_FOE = delete(foes).where(_FOE)
_CAREERS = select(careers.c.table_id, careers.c.document).where(matching(careers, "guild_id")).order_by(careers.c.name)


async def foe_names(db: Connection, guild: int, table: int) -> list[str]:
    return sorted(await db.scalars(_FOE_NAMES, {"guild": guild, "table": table}), key=str.casefold)


async def load_foe(db: Connection, guild: int, table: int, name: str) -> Foe | None:
    document = await db.scalar(_LOAD_FOE, {"guild": guild, "table": table, "name": name})
    return documents.load(Foe, document) if document else None


async def count_foes(db: Connection, guild: int) -> int:
    return await db.scalar(_COUNT_FOES, {"guild": guild}) or 0


async def save_foes(db: Connection, guild: int, table: int, *saved: Foe) -> None:
    place = {"guild_id": guild, "table_id": table}
    await put(db, foes, *({**place, "name": foe.sheet.name, "document": documents.dump(foe)} for foe in saved))


async def remove_foe(db: Connection, guild: int, table: int, name: str) -> None:
    await db.execute(_DELETE_FOE, {"guild": guild, "table": table, "name": name})


async def load_careers(db: Connection, guild: int) -> list[tuple[Career, int]]:
    """Each career, and the table that brought it in."""
    return [(documents.load(Career, doc), table) for table, doc in await db.execute(_CAREERS, {"guild": guild})]


async def save_career(db: Connection, guild: int, table: int, career: Career) -> None:
    row = {"guild_id": guild, "name": career.name, "table_id": table, "document": documents.dump(career)}
    await put(db, careers, row)
