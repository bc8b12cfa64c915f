"""Everyone who can be named at a table, in one query: most commands that take a name need all three kinds."""

from dataclasses import dataclass

from sqlalchemy import literal, null, select, union_all

from bot.storage import characters, survivors
from bot.storage.characters import Listing
from bot.storage.database import Connection
from bot.storage.documents import OnDamage
from bot.storage.rows import matching
from bot.storage.schema import characters as character_rows
from bot.storage.schema import foes as foe_rows
from bot.storage.schema import survivors as survivor_rows
from rules.campaign.survivors import Survivor

_c = character_rows.c
_EVERYONE = union_all(
    select(
        literal("character").label("kind"),
        *(_c.id, _c.name, null().label("document")),
        *(_c.table_id, _c.owner_id, _c.player, _c.active),
    ).where(matching(character_rows, "guild_id", "table_id")),
    select(literal("foe"), null(), foe_rows.c.name, null(), *[null()] * 4).where(
        matching(foe_rows, "guild_id", "table_id")
    ),
    select(literal("survivor"), survivor_rows.c.id, null(), survivor_rows.c.document, *[null()] * 4).where(
        matching(survivor_rows, "guild_id", "table_id")
    ),
)


@dataclass(frozen=True, slots=True)
class RollCall:
    """A table's characters and survivors, oldest first, and its saved foes' names in order."""

    characters: list[Listing]
    saved_foes: list[str]
    survivors: list[Survivor]


async def load(db: Connection, guild: int, table: int, on_damage: OnDamage) -> RollCall:
    rows = sorted(await db.execute(_EVERYONE, {"guild": guild, "table": table}), key=lambda row: row.id or 0)
    return RollCall(
        [characters.listing_from(row) for row in rows if row.kind == "character"],
        sorted((row.name for row in rows if row.kind == "foe"), key=str.casefold),
        survivors.readable((row for row in rows if row.kind == "survivor"), on_damage),
    )
