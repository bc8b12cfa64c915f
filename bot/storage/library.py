"""What GMs add to the book: a table's own foes and lookups, and a server's own careers."""

from sqlalchemy import delete, func, select

from bot.storage import documents
from bot.storage.database import Connection
from bot.storage.documents import Damaged, OnDamage, ignore
from bot.storage.rows import matching, put
from bot.storage.schema import careers, foes, lookups
from rules.book.careers import Career
from rules.campaign.gm_tables import Lookup, use_of
from rules.combat.foes import Foe

_FOE = matching(foes, "guild_id", "table_id", "name")
_FOE_NAMES = select(foes.c.name).where(matching(foes, "guild_id", "table_id"))
_LOAD_FOE = select(foes.c.document).where(_FOE)
_COUNT_FOES = select(func.count()).select_from(foes).where(matching(foes, "guild_id"))
_DELETE_FOE = delete(foes).where(_FOE)
_CAREERS = select(careers).where(matching(careers, "guild_id")).order_by(careers.c.name)
_CAREER_NAMES = select(careers.c.name, careers.c.table_id).where(matching(careers, "guild_id"))
_DELETE_CAREER = delete(careers).where(matching(careers, "guild_id", "name"))
_LOOKUP = matching(lookups, "guild_id", "table_id", "name")
_LOOKUP_NAMES = select(lookups.c.name).where(matching(lookups, "guild_id", "table_id"))
_LOOKUPS = select(lookups.c.name, lookups.c.document).where(matching(lookups, "guild_id", "table_id"))
_LOAD_LOOKUP = select(lookups.c.document).where(_LOOKUP)
_DELETE_LOOKUP = delete(lookups).where(_LOOKUP)


async def foe_names(db: Connection, guild: int, table: int) -> list[str]:
    return sorted(await db.scalars(_FOE_NAMES, {"guild": guild, "table": table}), key=str.casefold)


async def load_foe(db: Connection, guild: int, table: int, name: str) -> Foe | None:
    document = await db.scalar(_LOAD_FOE, {"guild": guild, "table": table, "name": name})
    if document is None:
        return None
    advice = f"The saved foe {name} is damaged. /foe delete removes it, and /foe save replaces it."
    return documents.read(Foe, document, f"foes, server {guild}, table {table}, name {name!r}", advice)


async def count_foes(db: Connection, guild: int) -> int:
    return await db.scalar(_COUNT_FOES, {"guild": guild}) or 0


async def save_foes(db: Connection, guild: int, table: int, *saved: Foe) -> None:
    place = {"guild_id": guild, "table_id": table}
    await put(db, foes, *({**place, "name": foe.sheet.name, "document": documents.dump(foe)} for foe in saved))


async def remove_foe(db: Connection, guild: int, table: int, name: str) -> None:
    await db.execute(_DELETE_FOE, {"guild": guild, "table": table, "name": name})


async def career_names(db: Connection, guild: int) -> dict[str, int]:
    """Each imported career's name, and the table that brought it in."""
    return {row.name: row.table_id for row in await db.execute(_CAREER_NAMES, {"guild": guild})}


async def load_careers(db: Connection, guild: int, on_damage: OnDamage = ignore) -> list[tuple[Career, int]]:
    """Each career that can be read, and the table that brought it in."""
    found = []
    for row in await db.execute(_CAREERS, {"guild": guild}):
        advice = f"The imported career {row.name} is damaged, so it is left out. /career delete removes it."
        try:
            career = documents.read(Career, row.document, f"careers, server {guild}, name {row.name!r}", advice)
            found.append((career, row.table_id))
        except Damaged as damage:
            on_damage(damage)
    return found


async def remove_career(db: Connection, guild: int, name: str) -> None:
    await db.execute(_DELETE_CAREER, {"guild": guild, "name": name})


async def save_career(db: Connection, guild: int, table: int, career: Career) -> None:
    row = {"guild_id": guild, "name": career.name, "table_id": table, "document": documents.dump(career)}
    await put(db, careers, row)


async def lookup_names(db: Connection, guild: int, table: int) -> list[str]:
    return sorted(await db.scalars(_LOOKUP_NAMES, {"guild": guild, "table": table}), key=str.casefold)


async def lookup_uses(db: Connection, guild: int, table: int) -> dict[str, str]:
    """What each lookup is quoted for, by its name. For a damaged one, only the name can say."""
    uses = {}
    for row in await db.execute(_LOOKUPS, {"guild": guild, "table": table}):
        try:
            uses[row.name] = documents.read(Lookup, row.document, f"lookups, server {guild}, table {table}", "").use
        except Damaged:
            uses[row.name] = use_of(row.name)
    return dict(sorted(uses.items(), key=lambda item: item[0].casefold()))


async def load_lookup(db: Connection, guild: int, table: int, name: str) -> Lookup:
    document = await db.scalar(_LOAD_LOOKUP, {"guild": guild, "table": table, "name": name})
    advice = f"The table {name} is damaged. /lookup delete removes it, and /lookup add replaces it."
    return documents.read(Lookup, document or "", f"lookups, server {guild}, table {table}", advice)


async def save_lookup(db: Connection, guild: int, table: int, lookup: Lookup) -> None:
    await put(
        db, lookups, {"guild_id": guild, "table_id": table, "name": lookup.name, "document": documents.dump(lookup)}
    )


async def remove_lookup(db: Connection, guild: int, table: int, name: str) -> None:
    await db.execute(_DELETE_LOOKUP, {"guild": guild, "table": table, "name": name})
