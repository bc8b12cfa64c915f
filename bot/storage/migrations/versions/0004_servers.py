"""Which servers have the bot, and since when the others have been without it."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "servers",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, nullable=False, autoincrement=False),
        sa.Column("application_id", sa.BigInteger, nullable=False),
        sa.Column("commands_only", sa.Boolean, nullable=False),
        sa.Column("removed_at", sa.BigInteger),
    )
