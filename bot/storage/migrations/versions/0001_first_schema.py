"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _id(name: str, *, key: bool = False) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, primary_key=key, nullable=False, autoincrement=False)


def _text(name: str, *, key: bool = False) -> sa.Column[str]:
    return sa.Column(name, sa.Text, primary_key=key, nullable=False)


def upgrade() -> None:
    op.create_table("tables", _id("guild_id", key=True), _id("id", key=True), _text("document"))
    op.create_table("channels", _id("guild_id", key=True), _id("channel_id", key=True), _id("table_id"))
    op.create_table(
        "characters",
        _id("id", key=True),
        _id("guild_id"),
        _id("table_id"),
        _id("owner_id"),
        _text("player"),
        _text("name"),
        sa.Column("active", sa.Boolean, nullable=False),
        _text("document"),
    )
    op.create_index("ix_characters_table", "characters", ["guild_id", "table_id", "active"])
    op.create_index("ix_characters_owner", "characters", ["owner_id", "guild_id", "table_id", "active"])
    op.create_table(
        "ledger",
        sa.Column("character_id", sa.BigInteger, sa.ForeignKey("characters.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True, autoincrement=False),
        _text("document"),
    )
    op.create_table(
        "actions",
        _id("id", key=True),
        _id("guild_id"),
        _id("table_id"),
        _id("channel_id"),
        _id("user_id"),
        _text("kind"),
        _id("changed_at"),
        _text("document"),
    )
    op.create_index("ix_actions_channel", "actions", ["guild_id", "channel_id", "changed_at"])
    op.create_index("ix_actions_age", "actions", ["changed_at"])
    op.create_table(
        "encounters",
        _id("guild_id", key=True),
        _id("channel_id", key=True),
        _id("table_id"),
        sa.Column("mustering", sa.Boolean, nullable=False),
        sa.Column("action_id", sa.BigInteger, sa.ForeignKey("actions.id", ondelete="SET NULL")),
        _text("document"),
    )
    op.create_index("ix_encounters_action", "encounters", ["action_id"])
    op.create_table(
        "foes", _id("guild_id", key=True), _id("table_id", key=True), _text("name", key=True), _text("document")
    )
    op.create_table("careers", _id("guild_id", key=True), _text("name", key=True), _id("table_id"), _text("document"))
