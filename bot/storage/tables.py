"""Tables, and the channels that play at them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sqlalchemy import and_, bindparam, delete, exists, func, select, true

from bot.storage import characters, documents, schema
from bot.storage.characters import Character
from bot.storage.database import Connection
from bot.storage.documents import Damaged, OnDamage, ignore
from bot.storage.rows import matching, put
from bot.storage.schema import actions, channels, gms, tables
from rules.settings import Settings

FIRST = 0


@dataclass(frozen=True, slots=True)
class Table:
    """One game in a server: its rules and who runs it."""

    id: int
    settings: Settings = field(default_factory=Settings)
    # Each GM's user id and name.
    gms: Mapping[int, str] = field(default_factory=dict)
    # Whether an upgrade has moved its scoring from `net` to `head_start`, and the GM has yet to be told.
    moved_from_net: bool = False
    # How many days have passed in the game.
    day: int = 0
    # The channels in which characters have joined it.
    joined_in: tuple[int, ...] = ()
    # Whether its seat has ever been emptied, by Give it back or by an erasure.
    has_had_a_gm: bool = False

    @property
    def gm_names(self) -> list[str]:
        return [name or f"user {user}" for user, name in self.gms.items()]


@dataclass(frozen=True, slots=True)
class Glance:
    """What is read along with a table, as it is all that most checks need."""

    # The user's active character there, if any. A damaged one gives None, and stops only a command that asks for it.
    active: list[Character] | None = None
    # Whether a roll in the channel may be waiting for someone.
    something_waits: bool = True


_LINKED = select(channels.c.table_id).where(matching(channels, "guild_id", "channel_id")).scalar_subquery()
_HERE = select(func.coalesce(_LINKED, FIRST).label("id")).subquery()
_AT_CHANNEL = select(_HERE.c.id.label("here"), tables.c.document.label("table_document")).select_from(
    _HERE.outerjoin(tables, and_(matching(tables, "guild_id"), tables.c.id == _HERE.c.id))
)
_PLAYED_HERE = and_(
    matching(schema.characters, "guild_id", "owner_id"),
    schema.characters.c.table_id == _HERE.c.id,
    schema.characters.c.active == true(),
)
_SOMETHING_WAITS = exists().where(
    matching(actions, "guild_id"),
    actions.c.waiting == 1,
    actions.c.table_id == _HERE.c.id,
    actions.c.channel_id == bindparam("here"),
)
_WITH_ACTIVE = _AT_CHANNEL.outerjoin(schema.characters, _PLAYED_HERE).add_columns(
    *characters.COLUMNS, _SOMETHING_WAITS.label("something_waits")
)
_BY_ID = select(tables.c.document).where(matching(tables, "guild_id", "id"))
_GMS = select(gms.c.user_id).where(matching(gms, "guild_id", "table_id"))
_UNSEAT = delete(gms).where(matching(gms, "guild_id", "table_id"))
_CHANNELS = select(channels.c.channel_id).where(matching(channels, "guild_id", "table_id"))
_UNLINK = delete(channels).where(matching(channels, "guild_id", "channel_id"))


async def at_channel(db: Connection, guild: int, channel: int, on_damage: OnDamage = ignore) -> Table:
    row = (await db.execute(_AT_CHANNEL, {"guild": guild, "channel": channel})).one()
    return await _table(db, guild, row.here, row.table_document, on_damage)


async def at_a_glance(
    db: Connection, guild: int, home: int, channel: int, owner: int, on_damage: OnDamage = ignore
) -> tuple[Table, Glance]:
    """The table of a `home` channel, with a user's view of that channel or of a thread in it, in one query."""
    row = (await db.execute(_WITH_ACTIVE, {"guild": guild, "channel": home, "here": channel, "owner": owner})).one()
    table = await _table(db, guild, row.here, row.table_document, on_damage)
    try:
        active = [] if row.id is None else [characters.from_row(row)]
    except Damaged:
        active = None
    return table, Glance(active, row.something_waits)


async def by_id(db: Connection, guild: int, id: int) -> Table:
    return await _table(db, guild, id, await db.scalar(_BY_ID, {"guild": guild, "id": id}), ignore)


async def _table(db: Connection, guild: int, id: int, document: str | None, on_damage: OnDamage) -> Table:
    if document is None:
        return Table(id)
    advice = "This table's stored rules are damaged, so the defaults apply. The GM's /table rules sets them afresh."
    try:
        return documents.read(Table, document, f"tables, server {guild}, id {id}", advice)
    except Damaged as damage:
        on_damage(damage)
    # The seats stay taken. Their holders' names were in the document.
    return Table(id, gms=dict.fromkeys(await db.scalars(_GMS, {"guild": guild, "table": id}), ""))


async def save(db: Connection, guild: int, table: Table) -> None:
    await put(db, tables, {"guild_id": guild, "id": table.id, "document": documents.dump(table)})
    await db.execute(_UNSEAT, {"guild": guild, "table": table.id})
    await put(db, gms, *({"guild_id": guild, "table_id": table.id, "user_id": user} for user in table.gms))


async def link(db: Connection, guild: int, channel: int, table: int) -> None:
    if table == FIRST:
        await db.execute(_UNLINK, {"guild": guild, "channel": channel})
    else:
        await put(db, channels, {"guild_id": guild, "channel_id": channel, "table_id": table})


async def linked_channels(db: Connection, guild: int, table: int) -> list[int]:
    return sorted(await db.scalars(_CHANNELS, {"guild": guild, "table": table}))
