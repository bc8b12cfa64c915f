"""Each channel's encounter. A foe in it is a snapshot; a character is only a reference to its own row."""

from dataclasses import replace

from sqlalchemy import bindparam, delete, select, true

from bot.storage import characters, documents
from bot.storage.database import Connection
from bot.storage.rows import matching, put
from bot.storage.schema import actions, encounters
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter, State
from rules.sheet import Sheet

_REFERENCE = {"sheet": Sheet(""), "owner": 0}

_e = encounters.c
_HERE = matching(encounters, "guild_id", "channel_id")
_LOAD = select(_e.action_id, _e.document).where(_HERE, matching(encounters, "table_id"))
_OTHER_MUSTERS = select(_e.channel_id, _e.document).where(
    matching(encounters, "guild_id", "table_id"),
    _e.mustering == true(),
    _e.action_id == actions.c.id,
    actions.c.changed_at > bindparam("since"),
    _e.channel_id != bindparam("channel"),
)
_DELETE = delete(encounters).where(_HERE)


async def load(db: Connection, guild: int, table: int, channel: int) -> tuple[Encounter, int | None] | None:
    """The encounter and its latest combat action. Characters who have left the table have left it too."""
    row = (await db.execute(_LOAD, {"guild": guild, "table": table, "channel": channel})).first()
    if row is None:
        return None
    encounter = documents.load(Encounter, row.document)
    ids = {fighter.id for fighter in encounter.fighters if fighter.is_character}
    present = [character for character in await characters.by_ids(db, guild, ids) if character.table == table]
    fighters = encounter.by_id
    encounter = encounter.with_fighters(with_character(fighters[c.id], c) for c in present)
    if gone := ids - {character.id for character in present}:
        encounter = encounter.without(gone)
    if encounter.stage == "muster" and row.action_id is None:
        encounter = replace(encounter, stage="open")
    return encounter, row.action_id


def with_character(fighter: Fighter, character: characters.Character) -> Fighter:
    """The sheet has the last word on death: Fate, or a fight in another channel, may have changed it."""
    alive = State.OUT if fighter.state is State.DEAD else fighter.state
    state = State.DEAD if character.sheet.dead else alive
    return replace(fighter, sheet=character.sheet, owner=character.owner, state=state)


async def save(db: Connection, guild: int, table: int, channel: int, encounter: Encounter, action: int | None) -> None:
    fighters = tuple(replace(f, **_REFERENCE) if f.is_character else f for f in encounter.fighters)  # type: ignore[arg-type]
    row = {"guild_id": guild, "channel_id": channel, "table_id": table, "action_id": action}
    document = documents.dump(replace(encounter, fighters=fighters))
    await put(db, encounters, {**row, "mustering": encounter.stage == "muster", "document": document})


async def remove(db: Connection, guild: int, channel: int) -> None:
    await db.execute(_DELETE, {"guild": guild, "channel": channel})


async def mustering_elsewhere(db: Connection, guild: int, table: int, channel: int) -> dict[int, int]:
    """Each character who is in another channel's open brawl, and that channel.

    One that nobody has rolled in for a day holds nobody: its channel may have been deleted while the bot was down.
    """
    since = documents.stamp() - documents.DAY
    rows = await db.execute(_OTHER_MUSTERS, {"guild": guild, "table": table, "channel": channel, "since": since})
    return {
        fighter.id: other
        for other, document in rows
        for fighter in documents.load(Encounter, document).brawlers
        if fighter.is_character
    }


async def exists(db: Connection, guild: int, channel: int) -> bool:
    return await db.scalar(select(_e.table_id).where(_HERE), {"guild": guild, "channel": channel}) is not None
