"""Removing all that is stored about a user or a server."""

from collections import defaultdict
from dataclasses import replace

from sqlalchemy import delete, or_, select

from bot.storage import documents, tables
from bot.storage.database import Connection
from bot.storage.schema import actions, characters, metadata
from bot.storage.schema import tables as table_rows

_BATCH = 500


async def traces_of(db: Connection, user: int) -> dict[int, list[int]]:
    """Each server that knows a user, with the actions there that are theirs or show a character of theirs.

    It reads every action, so it belongs on a reader: erasing is too rare to be worth an index on every roll.
    """
    marks = [f'owner":{user},', f'owner":{user}}}', f'owner":{{"id":{user},']
    # A roll in a muster knows only its character.
    marks += [
        f'"attacker":{id},' for id in await db.scalars(select(characters.c.id).where(characters.c.owner_id == user))
    ]
    theirs = or_(actions.c.user_id == user, *map(actions.c.document.contains, marks))
    found: dict[int, list[int]] = defaultdict(list)
    for guild, id in await db.execute(select(actions.c.guild_id, actions.c.id).where(theirs)):
        found[guild].append(id)
    playing = select(characters.c.guild_id).where(characters.c.owner_id == user)
    running = select(table_rows.c.guild_id).where(table_rows.c.document.contains(f'"{user}":'))
    return {guild: [] for guild in await db.scalars(playing.union(running))} | found


async def erase_user(db: Connection, guild: int, user: int, action_ids: list[int]) -> None:
    await db.execute(delete(characters).where(characters.c.owner_id == user, characters.c.guild_id == guild))
    for start in range(0, len(action_ids), _BATCH):
        await db.execute(delete(actions).where(actions.c.id.in_(action_ids[start : start + _BATCH])))
    for document in await db.scalars(select(table_rows.c.document).where(table_rows.c.guild_id == guild)):
        table = documents.load(tables.Table, document)
        if user in table.gms:
            await tables.save(db, guild, replace(table, gms={id: name for id, name in table.gms.items() if id != user}))


async def erase_server(db: Connection, guild: int) -> None:
    # The ledger has no server of its own, and goes with its characters.
    for table in reversed(metadata.sorted_tables):
        if "guild_id" in table.c:
            await db.execute(delete(table).where(table.c.guild_id == guild))
