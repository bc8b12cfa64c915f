"""Who is in each action, and who holds each GM's seat, as rows that erasure can look up."""

import json
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_BATCH = 500


def _key(name: str, *constraints: sa.ForeignKey) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, *constraints, primary_key=True, nullable=False, autoincrement=False)


def _parsed(document: str) -> Any:
    """A damaged row must not stop the upgrade."""
    try:
        return json.loads(document)
    except (ValueError, TypeError):
        return None


def _fields(value: Any) -> Iterator[tuple[str, Any]]:
    """Every key and its value, however deep."""
    if isinstance(value, dict):
        yield from value.items()
        value = list(value.values())
    if isinstance(value, list):
        for inner in value:
            yield from _fields(inner)


def _users_in(document: str, owners: dict[int, int]) -> set[int]:
    users = set()
    for key, value in _fields(_parsed(document)):
        if key.endswith("owner"):
            users.add(value.get("id") if isinstance(value, dict) else value)
        elif key == "attacker" and isinstance(value, int):
            # A roll in a muster knows only its character.
            users.add(owners.get(value))
    return {user for user in users if isinstance(user, int) and user}


def _gms_in(document: str) -> set[int]:
    seats = (value for key, value in _fields(_parsed(document)) if key == "gms" and isinstance(value, dict))
    return {int(user) for gms in seats for user in gms if user.isdigit()}


def upgrade() -> None:
    action_users = op.create_table(
        "action_users", _key("action_id", sa.ForeignKey("actions.id", ondelete="CASCADE")), _key("user_id")
    )
    op.create_index("ix_action_users_user", "action_users", ["user_id"])
    op.create_index("ix_actions_user", "actions", ["user_id"])
    gms = op.create_table("gms", _key("guild_id"), _key("table_id"), _key("user_id"))
    op.create_index("ix_gms_user", "gms", ["user_id"])

    db = op.get_bind()
    tables = db.execute(sa.text("SELECT guild_id, id, document FROM tables")).all()
    op.bulk_insert(
        gms,
        [{"guild_id": guild, "table_id": id, "user_id": user} for guild, id, doc in tables for user in _gms_in(doc)],
    )
    owners = {row.id: row.owner_id for row in db.execute(sa.text("SELECT id, owner_id FROM characters"))}
    batch = sa.text("SELECT id, document FROM actions WHERE id > :after ORDER BY id LIMIT :most").bindparams(
        sa.bindparam("after", type_=sa.BigInteger), most=_BATCH
    )
    after = 0
    while rows := db.execute(batch, {"after": after}).all():
        op.bulk_insert(
            action_users, [{"action_id": id, "user_id": user} for id, doc in rows for user in _users_in(doc, owners)]
        )
        after = rows[-1].id
