"""Rolls that a button may come back to: their inputs, dice, result and changes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Generic, Protocol, TypeVar

from sqlalchemy import bindparam, delete, exists, select

from bot.storage import documents
from bot.storage.database import Connection
from bot.storage.rows import matching, put
from bot.storage.schema import actions, encounters

KEEP_DAYS = 30
_PRUNE_BATCH = 200


class Record(Protocol):
    KIND: ClassVar[str]


R = TypeVar("R", bound=Record, covariant=True)


@dataclass(frozen=True, slots=True)
class Action(Generic[R]):
    id: int
    # Whose command began it.
    user: int
    record: R


_a = actions.c
_HERE = select(_a.id, _a.user_id, _a.kind, _a.document).where(
    matching(actions, "guild_id", "table_id", "channel_id"), _a.kind.in_(bindparam("kinds", expanding=True))
)
_BY_ID = _HERE.where(matching(actions, "id"))
_LATEST = _HERE.order_by(_a.changed_at.desc()).limit(1)
_DELETE = delete(actions).where(matching(actions, "id"))
_OLD = select(_a.id).where(_a.changed_at < bindparam("before"), ~exists().where(encounters.c.action_id == _a.id))
_PRUNE = delete(actions).where(_a.id.in_(_OLD.limit(_PRUNE_BATCH).correlate(None)))


async def load(db: Connection, place: Mapping[str, int], id: int | None, *kinds: type[R]) -> Action[R] | None:
    """One action, or without an id the latest; only if it is of this server, table and channel."""
    by_name = {kind.KIND: kind for kind in kinds}
    query, wanted = (_LATEST, {}) if id is None else (_BY_ID, {"id": id})
    row = (await db.execute(query, {**place, **wanted, "kinds": list(by_name)})).first()
    return None if row is None else Action(row.id, row.user_id, documents.load(by_name[row.kind], row.document))


async def save(db: Connection, place: Mapping[str, int], action: Action[Record]) -> None:
    row = {f"{name}_id": value for name, value in place.items()} | {"id": action.id, "user_id": action.user}
    document = documents.dump(action.record)
    await put(db, actions, {**row, "kind": action.record.KIND, "changed_at": documents.stamp(), "document": document})


async def remove(db: Connection, id: int) -> None:
    await db.execute(_DELETE, {"id": id})


async def prune(db: Connection) -> bool:
    """Delete a batch of old actions that no encounter rests on. True if there may be more."""
    before = documents.stamp() - KEEP_DAYS * documents.DAY
    return (await db.execute(_PRUNE, {"before": before})).rowcount == _PRUNE_BATCH
