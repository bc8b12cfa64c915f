"""Each channel's encounter. A foe in it is a snapshot; a character is only a reference to its own row."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Row, bindparam, delete, select, true

from bot.storage import characters, documents, ids
from bot.storage.characters import Character
from bot.storage.database import Connection
from bot.storage.documents import Damaged, OnDamage, ignore
from bot.storage.rows import matching, put
from bot.storage.schema import actions, encounters
from rules.book.profile import Stat
from rules.character.sheet import Sheet
from rules.combat import stages
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter, State
from rules.combat.holds import with_holds_in_step
from rules.combat.stages import Event

_e = encounters.c
_HERE = matching(encounters, "guild_id", "channel_id")
_AT_TABLE = select(_e.channel_id, _e.action_id, _e.document).where(matching(encounters, "guild_id", "table_id"))
_LOAD = _AT_TABLE.where(matching(encounters, "channel_id"))
_TABLE = select(_e.table_id).where(_HERE)
_PLACES = select(_e.table_id, _e.channel_id).where(matching(encounters, "guild_id"))
_OTHER_MUSTERS = select(_e.channel_id, _e.document, actions.c.changed_at).where(
    matching(encounters, "guild_id", "table_id"),
    _e.mustering == true(),
    _e.action_id == actions.c.id,
    _e.channel_id != bindparam("channel"),
)
_DELETE = delete(encounters).where(_HERE)


def read(channel: int, document: str) -> Encounter:
    advice = "This channel's stored encounter is damaged, so it counts as ended. /encounter end removes it."
    return documents.read(Encounter, document, f"encounters, channel {channel}", advice)


async def load(
    db: Connection, guild: int, table: int, channel: int, on_damage: OnDamage = ignore
) -> tuple[Encounter, int | None] | None:
    """The encounter and its latest combat action. Characters who have left the table have left it too."""
    row = (await db.execute(_LOAD, {"guild": guild, "table": table, "channel": channel})).first()
    if row is None:
        return None
    return await _from_row(db, guild, table, row, on_damage)


async def _from_row(
    db: Connection, guild: int, table: int, row: Row[Any, Any, Any], on_damage: OnDamage = ignore
) -> tuple[Encounter, int | None] | None:
    try:
        encounter = read(row.channel_id, row.document)
    except Damaged as damage:
        on_damage(damage)
        return None
    if encounter.stage == "muster" and row.action_id is None:
        encounter = stages.after(encounter, Event.MUSTER_LOST)
    found = await characters.by_ids(db, guild, encounter.character_ids, on_damage)
    return with_characters(encounter, (character for character in found if character.table == table)), row.action_id


def with_characters(encounter: Encounter, present: Iterable[Character]) -> Encounter:
    """Give each character in an encounter their sheet, and take out those who are not `present`."""
    rows = {character.id: character for character in present}

    def filled(fighters: tuple[Fighter, ...]) -> tuple[Fighter, ...]:
        return tuple(with_character(f, rows[f.id]) if f.id in rows else f for f in fighters)

    encounter = replace(encounter, fighters=filled(encounter.fighters), rematch=filled(encounter.rematch))
    if gone := encounter.character_ids - rows.keys():
        encounter = with_holds_in_step(encounter.without(gone))
    return stages.reviewed(encounter)


def with_character(fighter: Fighter, character: Character) -> Fighter:
    """Give a fighter their character's sheet.

    It has the last word on death and capture: Fate, or a fight in another channel, may have changed it.
    """
    state = fighter.state
    if character.sheet.dead:
        state = State.DEAD
    elif character.sheet.prisoner:
        state = State.CAPTURED
    elif state is State.DEAD:
        state = State.OUT
    elif state is State.CAPTURED and fighter.sheet.prisoner:
        # Those whom the first releases captured were never marked on their sheets, and stay as they are.
        state = State.FREED
    return replace(fighter, sheet=character.sheet, owner=character.owner, state=state)


def _as_stored(fighter: Fighter) -> Fighter:
    if not fighter.is_character:
        return fighter
    # Agility stays, so that the turn can pass on from the right place if the character is deleted.
    return replace(
        fighter, owner=0, sheet=Sheet("", {Stat.AG: fighter.sheet.profile[Stat.AG]}, prisoner=fighter.sheet.prisoner)
    )


def as_stored(encounter: Encounter) -> Encounter:
    """An encounter whose characters are only references to their sheets."""
    return replace(
        encounter,
        fighters=tuple(map(_as_stored, encounter.fighters)),
        rematch=tuple(map(_as_stored, encounter.rematch)),
    )


async def save(db: Connection, guild: int, table: int, channel: int, encounter: Encounter, action: int | None) -> None:
    stored = as_stored(encounter)
    row = {"guild_id": guild, "channel_id": channel, "table_id": table, "action_id": action}
    await put(db, encounters, {**row, "mustering": encounter.stage == "muster", "document": documents.dump(stored)})


async def remove(db: Connection, guild: int, channel: int) -> None:
    await db.execute(_DELETE, {"guild": guild, "channel": channel})


async def mustering_elsewhere(db: Connection, guild: int, table: int, channel: int) -> dict[int, int]:
    """Each character who is in another channel's open brawl, and that channel.

    One that nobody has rolled in for a day holds nobody: its channel may have been deleted while the bot was down.
    """
    since = ids.stamp() - ids.DAY
    rows = await db.execute(_OTHER_MUSTERS, {"guild": guild, "table": table, "channel": channel})
    busy: dict[int, int] = {}
    for other, document, changed_at in rows:
        if changed_at <= since:
            continue
        with suppress(Damaged):
            busy |= {fighter.id: other for fighter in read(other, document).brawlers if fighter.is_character}
    return busy


async def table_of(db: Connection, guild: int, channel: int) -> int | None:
    """The table at which a channel's encounter was begun, which in a thread may not be today's."""
    table: int | None = await db.scalar(_TABLE, {"guild": guild, "channel": channel})
    return table


async def exists(db: Connection, guild: int, channel: int) -> bool:
    return await table_of(db, guild, channel) is not None


@dataclass(frozen=True, slots=True)
class Stored:
    """A channel's encounter, with its latest combat action."""

    channel: int
    encounter: Encounter
    action: int | None


async def at_table(db: Connection, guild: int, table: int, *, but: int | None = None) -> list[Stored]:
    """Return every encounter of a table that can be read, except that of the channel `but`."""
    found = []
    for row in (await db.execute(_AT_TABLE, {"guild": guild, "table": table})).all():
        if row.channel_id != but and (loaded := await _from_row(db, guild, table, row)):
            found.append(Stored(row.channel_id, *loaded))
    return found


async def places(db: Connection, guild: int) -> list[tuple[int, int]]:
    """The table and channel of each encounter in a server."""
    return [(table, channel) for table, channel in await db.execute(_PLACES, {"guild": guild})]
