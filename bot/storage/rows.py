"""The two things that every store does alike: matching on columns, and inserting or replacing a row."""

from functools import cache
from typing import Any

from sqlalchemy import ColumnElement, FromClause, Insert, Table, and_, bindparam
from sqlalchemy.dialects import postgresql, sqlite

from bot.storage.database import Connection


def matching(table: FromClause, *columns: str) -> ColumnElement[bool]:
    """Each column equals the parameter of its name, less any `_id`."""
    return and_(*(table.c[column] == bindparam(column.removesuffix("_id")) for column in columns))


@cache
def _upsert(table: Table, dialect: str) -> Insert:
    insert = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
    changed = {column.name: insert.excluded[column.name] for column in table.c if not column.primary_key}
    if not changed:
        return insert.on_conflict_do_nothing()
    return insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=changed)


async def put(db: Connection, table: Table, *rows: dict[str, Any]) -> None:
    """Insert the rows, each in the place of any that has its key."""
    if rows:
        await db.execute(_upsert(table, db.dialect.name), list(rows))
