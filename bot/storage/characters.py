"""Characters, and their XP ledgers."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Row, bindparam, delete, insert, select, true, union, update

from bot.storage import documents
from bot.storage.database import Connection
from bot.storage.documents import Damaged, OnDamage, ignore
from bot.storage.rows import matching, put
from bot.storage.schema import characters, ledger
from rules.character.experience import Entry
from rules.character.sheet import Sheet


@dataclass(frozen=True, slots=True)
class Listing:
    """A character's name, owner and table: enough to find one without reading any sheet."""

    id: int
    table: int
    owner: int
    player: str
    name: str
    active: bool


@dataclass(frozen=True, slots=True)
class Character:
    """A player's character: a sheet, whose it is, and the table that it plays at."""

    id: int
    table: int
    owner: int
    # The owner's name in the server, as it was when they last brought this character to a table.
    player: str
    active: bool
    sheet: Sheet

    @property
    def name(self) -> str:
        return self.sheet.name


_c = characters.c
_AT_TABLE = matching(characters, "guild_id", "table_id")
_LISTING = select(_c.id, _c.table_id, _c.owner_id, _c.player, _c.name, _c.active)
_LISTINGS = union(_LISTING.where(_AT_TABLE), _LISTING.where(matching(characters, "owner_id", "guild_id")))
_LISTING_BY_ID = _LISTING.where(matching(characters, "guild_id", "id"))
COLUMNS = (_c.id, _c.table_id, _c.owner_id, _c.player, _c.name, _c.active, _c.document)
_WHOLE = select(*COLUMNS)
_BY_ID = _WHOLE.where(matching(characters, "guild_id"), _c.id.in_(bindparam("ids", expanding=True)))
_PARTY = _WHOLE.where(_AT_TABLE, _c.active == true())
_ACTIVE = _PARTY.where(matching(characters, "owner_id"))
_STAND_DOWN = update(characters).where(_AT_TABLE, matching(characters, "owner_id")).values(active=False)
_SET_SHEET = update(characters).where(_c.id == bindparam("character"))
_DELETE = delete(characters).where(matching(characters, "id"))
_LEDGER = select(ledger).where(matching(ledger, "character_id")).order_by(ledger.c.position)
_CLEAR_LEDGER = delete(ledger).where(matching(ledger, "character_id"))
_APPEND = insert(ledger)


def from_row(row: Row[*tuple[Any, ...]]) -> Character:
    advice = f"{row.name}'s stored sheet is damaged, so they are left out. /character delete removes it."
    sheet = documents.read(Sheet, row.document, f"characters, id {row.id}", advice)
    return Character(row.id, row.table_id, row.owner_id, row.player, bool(row.active), sheet)


async def _rows_by_id(db: Connection, guild: int, ids: Collection[int]) -> Sequence[Row[*tuple[Any, ...]]]:
    if not ids:
        return []
    return (await db.execute(_BY_ID, {"guild": guild, "ids": list(ids)})).all()


def _readable(rows: Iterable[Row[*tuple[Any, ...]]], on_damage: OnDamage) -> list[Character]:
    """Return the characters of the rows that are not damaged, oldest first."""
    found = []
    for row in sorted(rows):
        try:
            found.append(from_row(row))
        except Damaged as damage:
            on_damage(damage)
    return found


async def listings(db: Connection, guild: int, table: int, owner: int) -> list[Listing]:
    """Everyone at a table, and one user's characters at the server's other tables; oldest first."""
    rows = await db.execute(_LISTINGS, {"guild": guild, "table": table, "owner": owner})
    return [listing_from(row) for row in sorted(rows)]


def listing_from(row: Row[*tuple[Any, ...]]) -> Listing:
    return Listing(row.id, row.table_id, row.owner_id, row.player, row.name, bool(row.active))


async def listing(db: Connection, guild: int, id: int) -> Listing | None:
    row = (await db.execute(_LISTING_BY_ID, {"guild": guild, "id": id})).first()
    return listing_from(row) if row else None


async def by_id(db: Connection, guild: int, id: int) -> Character | None:
    return next(map(from_row, await _rows_by_id(db, guild, [id])), None)


async def by_ids(db: Connection, guild: int, ids: Collection[int], on_damage: OnDamage = ignore) -> list[Character]:
    return _readable(await _rows_by_id(db, guild, ids), on_damage)


async def party(db: Connection, guild: int, table: int, on_damage: OnDamage = ignore) -> list[Character]:
    """Each user's active character at a table."""
    return _readable(await db.execute(_PARTY, {"guild": guild, "table": table}), on_damage)


async def active(db: Connection, guild: int, table: int, owner: int) -> Character | None:
    row = (await db.execute(_ACTIVE, {"guild": guild, "table": table, "owner": owner})).first()
    return from_row(row) if row else None


async def save(db: Connection, guild: int, character: Character) -> None:
    """Store a character. An active one stands down the one that its owner had at that table."""
    if character.active:
        await db.execute(_STAND_DOWN, {"guild": guild, "table": character.table, "owner": character.owner})
    row = {"id": character.id, "guild_id": guild, "table_id": character.table, "owner_id": character.owner}
    await put(
        db,
        characters,
        {**row, "player": character.player, "active": character.active, **_sheet_columns(character.sheet)},
    )


async def save_sheets(db: Connection, sheets: Mapping[int, Sheet]) -> None:
    if sheets:
        await db.execute(_SET_SHEET, [{"character": id, **_sheet_columns(sheet)} for id, sheet in sheets.items()])


def _sheet_columns(sheet: Sheet) -> dict[str, str]:
    return {"name": sheet.name, "document": documents.dump(sheet)}


async def remove(db: Connection, character: int) -> None:
    await db.execute(_DELETE, {"id": character})


async def read_ledger(db: Connection, character: int) -> list[Entry]:
    """Return a character's XP entries in order. A damaged one keeps its place, and counts as 0 XP."""
    entries = []
    for row in await db.execute(_LEDGER, {"character": character}):
        try:
            entries.append(documents.read(Entry, row.document, f"ledger, character {character} #{row.position}", ""))
        except Damaged:
            entries.append(Entry(0, cause="damaged"))
    return entries


async def read_ledgers(db: Connection, ids: Sequence[int]) -> list[list[Entry]]:
    return [await read_ledger(db, id) for id in ids]


async def append_ledger(db: Connection, character: int, length: int, entries: Sequence[Entry]) -> None:
    """Add to a ledger that has `length` entries."""
    if entries:
        rows = enumerate(map(documents.dump, entries), length)
        await db.execute(_APPEND, [{"character_id": character, "position": n, "document": doc} for n, doc in rows])


async def replace_ledger(db: Connection, character: int, entries: Sequence[Entry]) -> None:
    await db.execute(_CLEAR_LEDGER, {"character": character})
    await append_ledger(db, character, 0, entries)
