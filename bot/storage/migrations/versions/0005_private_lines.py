"""Lines of the journal that only the GM reads."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("journal", sa.Column("private", sa.Integer, nullable=False, server_default="0"))
    op.drop_index("ix_journal_table", "journal")
    op.create_index("ix_journal_table", "journal", ["guild_id", "table_id", "at", "private"])
