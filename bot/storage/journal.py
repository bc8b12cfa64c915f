"""Each table's journal."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import bindparam, delete, func, select, update

from bot.storage import documents
from bot.storage.database import Connection
from bot.storage.documents import Damaged
from bot.storage.rows import matching, put
from bot.storage.schema import journal
from rules.campaign.journal import Line

MAX_LINES = 5000


@dataclass(frozen=True, slots=True)
class Written:
    """A line, when it was written, and the message that told of it."""

    at: int
    channel: int
    # 0 where there is none to link to.
    message: int
    line: Line


_j = journal.c
_AT_TABLE = matching(journal, "guild_id", "table_id")
_NEWEST_FIRST = (_j.at.desc(), _j.source_id.desc(), _j.position.desc())
_READ = select(journal).where(_AT_TABLE).order_by(*_NEWEST_FIRST).limit(bindparam("most"))
_OF_SOURCE = select(_j.position).where(_AT_TABLE, matching(journal, "source_id"))
_STRIKE_OUT = delete(journal).where(_AT_TABLE, matching(journal, "source_id"), _j.position >= bindparam("kept"))
_LINK = update(journal).where(_j.source_id.in_(bindparam("sources", expanding=True)))
_OVERFULL = select(_j.guild_id, _j.table_id).group_by(_j.guild_id, _j.table_id).having(func.count() > bindparam("most"))
_OLDEST_KEPT = select(_j.at).where(_AT_TABLE).order_by(*_NEWEST_FIRST).offset(bindparam("newer")).limit(1)
_PRUNE = delete(journal).where(_AT_TABLE, _j.at < _OLDEST_KEPT.correlate(None).scalar_subquery())


async def write(
    db: Connection, place: Mapping[str, int], source: int, at: int, message: int, lines: Sequence[Line]
) -> None:
    """Write a source's lines over any that it has in those places."""
    where = {f"{name}_id": value for name, value in place.items()} | {"source_id": source, "message_id": message}
    rows = (
        {**where, "position": n, "at": at, "owner_id": line.owner or 0, "author_id": line.author or 0}
        | {"document": documents.dump(line)}
        for n, line in enumerate(lines)
    )
    await put(db, journal, *rows)


async def has_lines(db: Connection, guild: int, table: int, source: int) -> bool:
    return await db.scalar(_OF_SOURCE, {"guild": guild, "table": table, "source": source}) is not None


async def strike_out(db: Connection, guild: int, table: int, source: int, kept: int = 0) -> None:
    """Remove a source's lines, but for the first so many."""
    await db.execute(_STRIKE_OUT, {"guild": guild, "table": table, "source": source, "kept": kept})


async def link(db: Connection, sources: Collection[int], message: int) -> None:
    await db.execute(_LINK, {"sources": list(sources), "message_id": message})


async def read(db: Connection, guild: int, table: int) -> list[Written]:
    """Return a table's lines, oldest first, without any that is damaged."""
    found = []
    for row in await db.execute(_READ, {"guild": guild, "table": table, "most": MAX_LINES}):
        with suppress(Damaged):
            line = documents.read(Line, row.document, f"journal, source {row.source_id}", "")
            found.append(Written(row.at, row.channel_id, row.message_id, line))
    return found[::-1]


async def prune(db: Connection) -> None:
    for guild, table in (await db.execute(_OVERFULL, {"most": MAX_LINES})).all():
        await db.execute(_PRUNE, {"guild": guild, "table": table, "newer": MAX_LINES - 1})
