"""Each table's journal."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from sqlalchemy import BigInteger, Row, and_, bindparam, delete, exists, func, select, update

from bot.storage import documents, ids
from bot.storage.database import Connection
from bot.storage.documents import Damaged
from bot.storage.rows import matching, put
from bot.storage.schema import journal
from rules.campaign.journal import Line

MAX_LINES = 5000
# A silence of this long, in microseconds, parts two evenings.
GAP = ids.DAY // 4


@dataclass(frozen=True, slots=True)
class Written:
    """A line, when it was written, and the message that told of it."""

    at: int
    channel: int
    # 0 where there is none to link to.
    message: int
    line: Line
    private: bool = False


_j = journal.c
_AT_TABLE = matching(journal, "guild_id", "table_id")
# Each query that reads for display has this, and so must say whether it is for the GM.
_READABLE = and_(_AT_TABLE, _j.private <= bindparam("for_gm"))
_PUBLIC = and_(_AT_TABLE, _j.private == 0)
_PRIVATE = and_(_AT_TABLE, _j.private == 1)
_NEWEST_FIRST = (_j.at.desc(), _j.source_id.desc(), _j.position.desc())
_READ = select(journal).where(_READABLE).order_by(*_NEWEST_FIRST).limit(bindparam("most"))
_OF_SOURCE = select(journal).where(_AT_TABLE, matching(journal, "source_id")).order_by(_j.position)
_FIRST_LINES = select(journal).where(_PUBLIC, _j.source_id.in_(bindparam("sources", expanding=True)), _j.position == 0)
_SECRETS = select(journal).where(_PRIVATE).order_by(*_NEWEST_FIRST)
_SECRET = _SECRETS.where(matching(journal, "source_id"))
_OF_CHARACTERS = _SECRETS.where(_j.owner_id != 0)
_COUNT_SECRETS = select(func.count()).where(_PRIVATE)
_STRIKE_OUT = delete(journal).where(_AT_TABLE, matching(journal, "source_id"), _j.position >= bindparam("kept"))
_LINK = update(journal).where(_j.source_id.in_(bindparam("sources", expanding=True)))
_OVERFULL = select(_j.guild_id, _j.table_id).group_by(_j.guild_id, _j.table_id).having(func.count() > bindparam("most"))
_OLDEST_KEPT = select(_j.at).where(_PUBLIC).order_by(*_NEWEST_FIRST).offset(bindparam("newer")).limit(1)
_PRUNE = delete(journal).where(_PUBLIC, _j.at < _OLDEST_KEPT.correlate(None).scalar_subquery())

_before = journal.alias("before")
_OPENS_AN_EVENING = ~exists().where(
    matching(_before, "guild_id", "table_id"),
    _before.c.at < _j.at,
    _before.c.at > _j.at - GAP,
    _before.c.private <= bindparam("for_gm"),
)
_TIMES = select(_j.at).where(_READABLE)
_EVENING_BEGAN = _TIMES.where(_OPENS_AN_EVENING).order_by(_j.at.desc()).limit(1).correlate(None).scalar_subquery()
_SINCE = func.coalesce(bindparam("since", type_=BigInteger), _EVENING_BEGAN)
_EXTENT = select(
    _TIMES.order_by(_j.at.desc()).limit(1).scalar_subquery(),
    select(func.count()).where(_READABLE, _j.at >= _SINCE).scalar_subquery(),
    select(_j.at).where(_PUBLIC).offset(bindparam("newer")).limit(1).scalar_subquery(),
)
_BACK_FROM = _READ.where(_j.at <= bindparam("until")).offset(bindparam("skipped"))


@dataclass(frozen=True, slots=True)
class Extent:
    """How far a journal goes."""

    newest: int
    # How many lines there are since the time that was asked for.
    lines: int
    # Whether it is at its limit, so that the oldest lines are going.
    is_full: bool


async def write(
    db: Connection,
    place: Mapping[str, int],
    source: int,
    at: int,
    message: int,
    lines: Sequence[Line],
    *,
    private: bool = False,
) -> None:
    """Write a source's lines over any that it has in those places."""
    where = {f"{name}_id": value for name, value in place.items()} | {"source_id": source, "message_id": message}
    rows = (
        {**where, "position": n, "at": at, "owner_id": line.owner or 0, "author_id": line.author or 0}
        | {"document": documents.dump(line), "private": int(private)}
        for n, line in enumerate(lines)
    )
    await put(db, journal, *rows)


async def has_lines(db: Connection, guild: int, table: int, source: int) -> bool:
    return await db.scalar(_OF_SOURCE, {"guild": guild, "table": table, "source": source}) is not None


async def lines_of(db: Connection, guild: int, table: int, source: int) -> list[Line]:
    """Return a source's lines in order, without any that is damaged."""
    rows = await db.execute(_OF_SOURCE, {"guild": guild, "table": table, "source": source})
    return [written.line for written in _readable(rows)]


async def strike_out(db: Connection, guild: int, table: int, source: int, kept: int = 0) -> None:
    """Remove a source's lines, but for the first so many."""
    await db.execute(_STRIKE_OUT, {"guild": guild, "table": table, "source": source, "kept": kept})


async def link(db: Connection, sources: Collection[int], message: int) -> None:
    await db.execute(_LINK, {"sources": list(sources), "message_id": message})


def _readable(rows: Iterable[Row[*tuple[Any, ...]]]) -> list[Written]:
    found = []
    for row in rows:
        with suppress(Damaged):
            line = documents.read(Line, row.document, f"journal, source {row.source_id}", "")
            found.append(Written(row.at, row.channel_id, row.message_id, line, bool(row.private)))
    return found


def _by_source(rows: Iterable[Row[*tuple[Any, ...]]]) -> dict[int, Line]:
    return {row.source_id: written.line for row in rows for written in _readable([row])}


async def first_lines(db: Connection, guild: int, table: int, sources: Collection[int]) -> dict[int, Line]:
    """Return the first line of each of these sources that has one for all to read."""
    return _by_source(await db.execute(_FIRST_LINES, {"guild": guild, "table": table, "sources": list(sources)}))


async def private_lines(db: Connection, guild: int, table: int, *, of_characters: bool = False) -> dict[int, Line]:
    """Return the private lines by source, newest first: all, or only those that are about a character."""
    return _by_source(await db.execute(_OF_CHARACTERS if of_characters else _SECRETS, {"guild": guild, "table": table}))


async def private_line(db: Connection, guild: int, table: int, source: int) -> Line | None:
    return _by_source(await db.execute(_SECRET, {"guild": guild, "table": table, "source": source})).get(source)


async def count_private(db: Connection, guild: int, table: int) -> int:
    return await db.scalar(_COUNT_SECRETS, {"guild": guild, "table": table}) or 0


def _reader(guild: int, table: int, for_gm: bool = False) -> dict[str, int]:
    return {"guild": guild, "table": table, "for_gm": int(for_gm)}


async def read(db: Connection, guild: int, table: int, for_gm: bool = False) -> list[Written]:
    """Return all of a table's lines, oldest first, without any that is damaged."""
    return _readable(
        await db.execute(_READ, {**_reader(guild, table, for_gm), "most": 2 * MAX_LINES if for_gm else MAX_LINES})
    )[::-1]


async def extent(db: Connection, guild: int, table: int, since: int | None, for_gm: bool) -> Extent | None:
    """Measure the journal from a time, or without one from the start of its latest evening. None if it is empty."""
    asked = {**_reader(guild, table, for_gm), "since": since, "newer": MAX_LINES - 1}
    newest, lines, last_with_room = (await db.execute(_EXTENT, asked)).one()
    if newest is None:
        return None
    return Extent(newest, lines, last_with_room is not None)


async def read_back(
    db: Connection, guild: int, table: int, until: int, skipped: int, most: int, for_gm: bool
) -> list[Written]:
    """Return some lines up to a time, but for the newest so many: oldest first, without any that is damaged."""
    bounds = {"until": until, "skipped": skipped, "most": most}
    return _readable(await db.execute(_BACK_FROM, {**_reader(guild, table, for_gm), **bounds}))[::-1]


async def times(db: Connection, guild: int, table: int) -> list[int]:
    """Return when each line was written, oldest first."""
    return sorted(await db.scalars(_TIMES, _reader(guild, table)))


async def prune(db: Connection) -> None:
    for guild, table in (await db.execute(_OVERFULL, {"most": MAX_LINES})).all():
        await db.execute(_PRUNE, {"guild": guild, "table": table, "newer": MAX_LINES - 1})
