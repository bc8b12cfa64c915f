"""Everyone who can be named at a table, in one query: most commands that take a name need every kind."""

from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import func, literal, null, select, union_all

from bot.storage import characters, encounters, survivors
from bot.storage.characters import Listing
from bot.storage.database import Connection
from bot.storage.documents import Damaged, OnDamage
from bot.storage.rows import matching
from bot.storage.schema import characters as character_rows
from bot.storage.schema import encounters as encounter_rows
from bot.storage.schema import foes as foe_rows
from bot.storage.schema import survivors as survivor_rows
from rules.campaign.survivors import Survivor

_c = character_rows.c
_e = encounter_rows.c
_HAS_A_DISGUISE = func.replace(_e.document, '"true_name":""', "").like('%"true_name":"%')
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
    select(literal("encounter"), _e.channel_id, null(), _e.document, *[null()] * 4).where(
        matching(encounter_rows, "guild_id", "table_id"), _HAS_A_DISGUISE
    ),
)


@dataclass(frozen=True, slots=True)
class RollCall:
    """A table's characters and survivors, oldest first, and its saved foes' names in order."""

    characters: list[Listing]
    saved_foes: list[str]
    survivors: list[Survivor]
    # By true name, what the players call each disguised foe of any channel.
    disguises: dict[str, str]


async def load(db: Connection, guild: int, table: int, on_damage: OnDamage) -> RollCall:
    rows = sorted(await db.execute(_EVERYONE, {"guild": guild, "table": table}), key=lambda row: row.id or 0)
    kept = survivors.readable((row for row in rows if row.kind == "survivor"), on_damage)
    disguises = {one.true_name: one.name for one in kept if one.true_name}
    for row in rows:
        if row.kind == "encounter":
            with suppress(Damaged):
                disguises |= encounters.read(row.id, row.document).disguises
    return RollCall(
        [characters.listing_from(row) for row in rows if row.kind == "character"],
        sorted((row.name for row in rows if row.kind == "foe"), key=str.casefold),
        kept,
        disguises,
    )
