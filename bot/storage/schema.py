"""The tables. Each row is one versioned JSON document, with columns only for what is looked up."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Index, Integer, MetaData, Table, Text

metadata = MetaData()


def _id(name: str, *, key: bool = False) -> Column[int]:
    return Column(name, BigInteger, primary_key=key, nullable=False, autoincrement=False)


def _text(name: str, *, key: bool = False) -> Column[str]:
    return Column(name, Text, primary_key=key, nullable=False)


# A server's first table has id 0, and has no row until something about it is set.
tables = Table("tables", metadata, _id("guild_id", key=True), _id("id", key=True), _text("document"))

# The seats that a table's document lists, for /erase to find, and to outlast damage to that document.
gms = Table(
    "gms",
    metadata,
    _id("guild_id", key=True),
    _id("table_id", key=True),
    _id("user_id", key=True),
    Index("ix_gms_user", "user_id"),
)

# Only channels that play at another table than the first.
channels = Table("channels", metadata, _id("guild_id", key=True), _id("channel_id", key=True), _id("table_id"))

characters = Table(
    "characters",
    metadata,
    _id("id", key=True),
    _id("guild_id"),
    _id("table_id"),
    _id("owner_id"),
    _text("player"),
    _text("name"),
    Column("active", Boolean, nullable=False),
    _text("document"),
    Index("ix_characters_table", "guild_id", "table_id", "active"),
    Index("ix_characters_owner", "owner_id", "guild_id", "table_id", "active"),
)

ledger = Table(
    "ledger",
    metadata,
    Column("character_id", BigInteger, ForeignKey("characters.id", ondelete="CASCADE"), primary_key=True),
    Column("position", Integer, primary_key=True, autoincrement=False),
    _text("document"),
)

actions = Table(
    "actions",
    metadata,
    _id("id", key=True),
    _id("guild_id"),
    _id("table_id"),
    _id("channel_id"),
    _id("user_id"),
    _text("kind"),
    # Microseconds since 1970.
    _id("changed_at"),
    _text("document"),
    # 1 for a check in which someone has yet to roll, else 0.
    Column("waiting", Integer, nullable=False, server_default="0"),
    Index("ix_actions_waiting", "guild_id", "waiting", "table_id", "channel_id"),
    Index("ix_actions_channel", "guild_id", "channel_id", "changed_at"),
    Index("ix_actions_age", "changed_at"),
    Index("ix_actions_user", "user_id"),
)

# Who else is in an action, beside the user who began it. It is how /erase finds their part.
action_users = Table(
    "action_users",
    metadata,
    Column("action_id", BigInteger, ForeignKey("actions.id", ondelete="CASCADE"), primary_key=True),
    _id("user_id", key=True),
    Index("ix_action_users_user", "user_id"),
)

encounters = Table(
    "encounters",
    metadata,
    _id("guild_id", key=True),
    _id("channel_id", key=True),
    _id("table_id"),
    Column("mustering", Boolean, nullable=False),
    # The latest combat action: the one that Undo takes back.
    Column("action_id", BigInteger, ForeignKey("actions.id", ondelete="SET NULL")),
    _text("document"),
    Index("ix_encounters_action", "action_id"),
)

foes = Table(
    "foes",
    metadata,
    _id("guild_id", key=True),
    _id("table_id", key=True),
    _text("name", key=True),
    _text("document"),
)

careers = Table(
    "careers", metadata, _id("guild_id", key=True), _text("name", key=True), _id("table_id"), _text("document")
)

journal = Table(
    "journal",
    metadata,
    # The action or encounter that a line tells of, which it outlives; or an id of its own.
    _id("source_id", key=True),
    _id("position", key=True),
    _id("guild_id"),
    _id("table_id"),
    _id("channel_id"),
    # Each of these three is 0 where there is none.
    _id("message_id"),
    _id("owner_id"),
    _id("author_id"),
    # Microseconds since 1970.
    _id("at"),
    _text("document"),
    # 1 for a line that only the GM reads, else 0.
    Column("private", Integer, nullable=False, server_default="0"),
    Index("ix_journal_table", "guild_id", "table_id", "at", "private"),
    Index("ix_journal_owner", "owner_id"),
    Index("ix_journal_author", "author_id"),
)

survivors = Table(
    "survivors", metadata, _id("guild_id", key=True), _id("table_id", key=True), _id("id", key=True), _text("document")
)

lookups = Table(
    "lookups",
    metadata,
    _id("guild_id", key=True),
    _id("table_id", key=True),
    _text("name", key=True),
    _text("document"),
)

servers = Table(
    "servers",
    metadata,
    _id("guild_id", key=True),
    # The Discord application that was last seen there, or 0 if none has been.
    _id("application_id"),
    Column("commands_only", Boolean, nullable=False),
    # For how long the bot has watched it be gone, over all its runs. Null while it has the bot.
    Column("absent_seconds", BigInteger),
)

# Discord's interactions of the last day that have changed something.
interactions = Table(
    "interactions",
    metadata,
    _id("id", key=True),
    # Microseconds since 1970.
    _id("at"),
    # A digest of the request, for one whose answer Discord did not show.
    Column("unshown", Text),
)
