"""Tables, and the channels that play at them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sqlalchemy import and_, delete, func, select, true

from bot.storage import characters, documents, schema
from bot.storage.characters import Character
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
_HERE = select(func.coalesce(_LINKED, FIRST).label("id")).subquery()
_AT_CHANNEL = select(tables.c.document.label("table_document")).select_from(
    _HERE.outerjoin(tables, and_(matching(tables, "guild_id"), tables.c.id == _HERE.c.id))
)
_PLAYED_HERE = and_(
    matching(schema.characters, "guild_id", "owner_id"),
    schema.characters.c.table_id == _HERE.c.id,
    schema.characters.c.active == true(),
)
_WITH_ACTIVE = _AT_CHANNEL.outerjoin(schema.characters, _PLAYED_HERE).add_columns(*characters.COLUMNS)
_CHANNELS = select(channels.c.channel_id).where(matching(channels, "guild_id", "table_id"))
_UNLINK = delete(channels).where(matching(channels, "guild_id", "channel_id"))


async def at_channel(db: Connection, guild: int, channel: int) -> Table:
    return _table(await db.scalar(_AT_CHANNEL, {"guild": guild, "channel": channel}))


async def with_active(db: Connection, guild: int, channel: int, owner: int) -> tuple[Table, list[Character]]:
    """A channel's table and a user's active character there, if any: all that a check needs, in one query."""
    row = (await db.execute(_WITH_ACTIVE, {"guild": guild, "channel": channel, "owner": owner})).one()
    return _table(row.table_document), [characters.from_row(row)] if row.id else []


def _table(document: str | None) -> Table:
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
