"""Rolls that a button may come back to: their inputs, dice, result and changes."""

from collections.abc import Collection, Mapping, Set
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from sqlalchemy import Row, bindparam, delete, select, update

from bot.storage import documents, ids
from bot.storage.database import Connection
from bot.storage.rows import matching, put
from bot.storage.schema import action_users, actions, encounters

KEEP_DAYS = 30
_PRUNE_BATCH = 200
_MOST_WAITING = 10


class Record(Protocol):
    """What an action's document holds."""

    KIND: ClassVar[str]

    @property
    def users(self) -> Set[int]:
        """Everyone whose name or character is in it."""


R = TypeVar("R", bound=Record, covariant=True)


@dataclass(frozen=True, slots=True)
class Action(Generic[R]):
    """A stored record. Id 0 is one that no button comes back to, and so was never stored."""

    id: int
    # Whose command began it; 0 once they have erased their data.
    user: int
    record: R


_a = actions.c
_OF_KINDS = select(_a.id, _a.user_id, _a.kind, _a.document).where(_a.kind.in_(bindparam("kinds", expanding=True)))
_IN_SERVER = _OF_KINDS.where(matching(actions, "guild_id", "id"))
_HERE = _OF_KINDS.where(matching(actions, "guild_id", "table_id", "channel_id"))
_BY_ID = _HERE.where(matching(actions, "id"))
_LATEST = _HERE.order_by(_a.changed_at.desc()).limit(1)
_SINCE = (
    _OF_KINDS.where(matching(actions, "guild_id", "table_id"), _a.id > bindparam("id"))
    .order_by(_a.id.desc())
    .limit(bindparam("most"))
)
_WAITING = (
    _OF_KINDS.add_columns(_a.channel_id)
    .where(matching(actions, "guild_id", "table_id"), _a.waiting == 1)
    .order_by(_a.id.desc())
    .limit(_MOST_WAITING)
)
_WAITING_HERE = _WAITING.where(matching(actions, "channel_id"))
_REWRITE = update(actions).where(_a.id == bindparam("action"))
_EXISTS = select(_a.id).where(matching(actions, "id"))
_DELETE = delete(actions).where(matching(actions, "id"))
_OLD = select(_a.id).where(
    _a.changed_at < bindparam("before"), ~select(encounters).where(encounters.c.action_id == _a.id).exists()
)
_SOME_OLD = _OLD.limit(_PRUNE_BATCH)
_PRUNE = delete(actions).where(_a.id.in_(_SOME_OLD.correlate(None)))


async def load(db: Connection, place: Mapping[str, int], id: int | None, *kinds: type[R]) -> Action[R] | None:
    """One action, or without an id the latest; only if it is of this server, table and channel."""
    names = [kind.KIND for kind in kinds]
    if id is None:
        rows = await db.execute(_LATEST, {**place, "kinds": names})
    else:
        rows = await db.execute(_BY_ID, {**place, "kinds": names, "id": id})
    return _from_row(rows.first(), kinds)


async def since(db: Connection, guild: int, table: int, id: int, kind: type[R], most: int) -> list[Action[R]]:
    """Return the table's newest actions of a kind that began after another, newest first. Damaged ones are left out."""
    found = []
    for row in await db.execute(_SINCE, {"guild": guild, "table": table, "id": id, "kinds": [kind.KIND], "most": most}):
        with suppress(documents.Damaged):
            found.append(_from_row(row, [kind]))
    return [action for action in found if action]


async def waiting(
    db: Connection, guild: int, table: int, kind: type[R], channel: int | None = None
) -> list[tuple[int, Action[R]]]:
    """Return the newest actions that wait for someone, each with its channel. Damaged ones are left out."""
    query = _WAITING if channel is None else _WAITING_HERE
    found = []
    for row in await db.execute(query, {"guild": guild, "table": table, "channel": channel, "kinds": [kind.KIND]}):
        with suppress(documents.Damaged):
            found.append((row.channel_id, _from_row(row, [kind])))
    return [(channel, action) for channel, action in found if action]


async def load_from_any_channel(db: Connection, guild: int, id: int, *kinds: type[R]) -> Action[R] | None:
    rows = await db.execute(_IN_SERVER, {"guild": guild, "id": id, "kinds": [kind.KIND for kind in kinds]})
    return _from_row(rows.first(), kinds)


def _from_row(row: Row[*tuple[Any, ...]] | None, kinds: Collection[type[R]]) -> Action[R] | None:
    if row is None:
        return None
    kind = next(kind for kind in kinds if row.kind == kind.KIND)
    advice = "That stored result is damaged, and cannot be shown or changed. While it is the latest, /last removes it."
    return Action(row.id, row.user_id, documents.read(kind, row.document, f"actions, id {row.id}", advice))


async def save(db: Connection, place: Mapping[str, int], action: Action[Record], by: int | None = None) -> None:
    """Store an action. `by` is whoever changed it: a roll in a muster names its character, but not their player."""
    row = {f"{name}_id": value for name, value in place.items()} | {"id": action.id, "user_id": action.user}
    # Only some kinds can wait.
    row["waiting"] = int(getattr(action.record, "waiting", False))
    document = documents.dump(action.record)
    await put(db, actions, {**row, "kind": action.record.KIND, "changed_at": ids.stamp(), "document": document})
    others = {*action.record.users, by} - {action.user, None}
    await put(db, action_users, *({"action_id": action.id, "user_id": user} for user in others))


async def rewrite(db: Connection, action: Action[Record]) -> None:
    """Change what an action holds, without making it its channel's latest or keeping it any longer."""
    await db.execute(_REWRITE, {"action": action.id, "user_id": action.user, "document": documents.dump(action.record)})


async def latest_id(db: Connection, place: Mapping[str, int], *kinds: type[Record]) -> int | None:
    id: int | None = await db.scalar(_LATEST, {**place, "kinds": [kind.KIND for kind in kinds]})
    return id


async def exists(db: Connection, id: int) -> bool:
    return await db.scalar(_EXISTS, {"id": id}) is not None


async def remove(db: Connection, id: int) -> None:
    await db.execute(_DELETE, {"id": id})


async def prune(db: Connection) -> bool:
    """Delete a batch of old actions that no encounter rests on. True if there may be more."""
    age = {"before": ids.stamp() - KEEP_DAYS * ids.DAY}
    return (await db.execute(_PRUNE, age)).rowcount == _PRUNE_BATCH
