"""Which servers have the bot, and for how long the others have been without it."""

from dataclasses import dataclass

from sqlalchemy import select, union

from bot.storage.database import Connection
from bot.storage.rows import matching, put
from bot.storage.schema import metadata, servers

NO_APPLICATION = 0

_ALL = select(servers.c.guild_id, servers.c.application_id, servers.c.commands_only, servers.c.absent_seconds)
_ONE = _ALL.where(matching(servers, "guild_id"))
_STORED = union(*(select(table.c.guild_id) for table in metadata.sorted_tables if "guild_id" in table.c))


@dataclass(frozen=True)
class Server:
    application: int = NO_APPLICATION
    # It added the commands without the bot, so Discord will never say that it removed them.
    commands_only: bool = False
    absent_seconds: int | None = None


async def load(db: Connection, guild: int) -> Server:
    row = (await db.execute(_ONE, {"guild": guild})).first()
    return Server(*row[1:]) if row else Server()


async def load_all(db: Connection) -> dict[int, Server]:
    """Every server of which anything is stored."""
    found = dict.fromkeys(await db.scalars(_STORED), Server())
    return found | {row[0]: Server(*row[1:]) for row in await db.execute(_ALL)}


async def save(db: Connection, guild: int, server: Server) -> None:
    row = {
        "guild_id": guild,
        "application_id": server.application,
        "commands_only": server.commands_only,
        "absent_seconds": server.absent_seconds,
    }
    await put(db, servers, row)
