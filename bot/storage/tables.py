"""Tables, and the channels that play at them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sqlalchemy import bindparam, delete, func, select

from bot.storage import documents
from bot.storage.database import Connection
from bot.storage.rows import matching, put
from bot.storage.schema import channels, tables
from rules.settings import Settings

FIRST = 0


@dataclass(frozen=True, slots=True)
class Table:
    id: int
    settings: Settings = field(default_factory=Settings)
    # Each GM's user id and name.
    gms: Mapping[int, str] = field(default_factory=dict)
    # Whether to tell the GM when `net` scoring works against the bigger side.
    warn_of_numbers: bool = True


_LINKED = select(channels.c.table_id).where(matching(channels, "guild_id", "channel_id")).scalar_subquery()
_AT_CHANNEL = select(tables.c.document).where(
    tables.c.guild_id == bindparam("guild"), tables.c.id == func.coalesce(_LINKED, FIRST)
)
_CHANNELS = select(channels.c.channel_id).where(matching(channels, "guild_id", "table_id"))
_UNLINK = delete(channels).where(matching(channels, "guild_id", "channel_id"))


async def at_channel(db: Connection, guild: int, channel: int) -> Table:
    document = await db.scalar(_AT_CHANNEL, {"guild": guild, "channel": channel})
    return documents.load(Table, document) if document else Table(FIRST)


async def save(db: Connection, guild: int, table: Table) -> None:
    await put(db, tables, {"guild_id": guild, "id": table.id, "document": documents.dump(table)})


async def link(db: Connection, guild: int, channel: int, table: int) -> None:
    if table == FIRST:
        await db.execute(_UNLINK, {"guild": guild, "channel": channel})
    else:
        await put(db, channels, {"guild_id": guild, "channel_id": channel, "table_id": table})


async def linked_channels(db: Connection, guild: int, table: int) -> list[int]:
    return sorted(await db.scalars(_CHANNELS, {"guild": guild, "table": table}))
