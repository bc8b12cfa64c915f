"""The journal, the foes who outlast their fight, and the GM's own tables."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def _id(name: str, *, key: bool = False) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, primary_key=key, nullable=False, autoincrement=False)


def _text(name: str, *, key: bool = False) -> sa.Column[str]:
    return sa.Column(name, sa.Text, primary_key=key, nullable=False)


def upgrade() -> None:
    op.create_table(
        "journal",
        _id("source_id", key=True),
        _id("position", key=True),
        *map(_id, ("guild_id", "table_id", "channel_id", "message_id", "owner_id", "author_id", "at")),
        _text("document"),
    )
    op.create_index("ix_journal_table", "journal", ["guild_id", "table_id", "at"])
    op.create_index("ix_journal_owner", "journal", ["owner_id"])
    op.create_index("ix_journal_author", "journal", ["author_id"])
    op.create_table(
        "survivors", _id("guild_id", key=True), _id("table_id", key=True), _id("id", key=True), _text("document")
    )
    op.create_table(
        "lookups", _id("guild_id", key=True), _id("table_id", key=True), _text("name", key=True), _text("document")
    )
