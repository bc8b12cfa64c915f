"""The GM's private lines, checks that wait for rolls, applied interactions, and absence as it was watched."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("journal", sa.Column("private", sa.Integer, nullable=False, server_default="0"))
    op.drop_index("ix_journal_table", "journal")
    op.create_index("ix_journal_table", "journal", ["guild_id", "table_id", "at", "private"])

    op.add_column("actions", sa.Column("waiting", sa.Integer, nullable=False, server_default="0"))
    op.create_index("ix_actions_waiting", "actions", ["guild_id", "waiting", "table_id", "channel_id"])
    op.execute(
        "UPDATE actions SET waiting = 1 WHERE kind = 'check'"
        """ AND document LIKE '%"group"_true%' AND document LIKE '%"roll"_null%'"""
    )

    op.create_table(
        "interactions",
        sa.Column("id", sa.BigInteger, primary_key=True, nullable=False, autoincrement=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("unshown", sa.Text),
    )

    # A date proves nothing, so each count starts again.
    op.add_column("servers", sa.Column("absent_seconds", sa.BigInteger))
    with op.batch_alter_table("servers") as servers:
        servers.drop_column("removed_at")
