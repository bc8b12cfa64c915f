"""Which channels play at which table, and the way back to a table that has no channel left."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from bot.game import access
from bot.game.call import Call, Elsewhere, Scene
from bot.game.table.settings import Overview, overview
from bot.storage import characters, encounters, holdings, ids, tables
from bot.storage.database import Database
from bot.storage.tables import FIRST, Table
from rules.combat.encounter import Encounter
from rules.errors import Refusal

# Whether Discord still has a channel. One can be deleted while the bot is down.
Exists = Callable[[int], bool]


@dataclass(frozen=True, slots=True)
class Holdings:
    """A table, and what it holds."""

    table: Table
    characters: list[str]
    # By the name of the database table, how many rows.
    counts: Counter[str]
    open_fights: int


class WouldLeaveBehind(Refusal):
    """Moving a channel would take it from the game that is played there. Its mover must be asked first."""

    def __init__(self, left: Holdings) -> None:
        super().__init__("That would leave a game behind.")
        self.left = left


def _is_open(encounter: Encounter) -> bool:
    return encounter.still_open or bool(encounter.unseen)


async def _holdings(scene: Scene, table: Table, counts: Counter[str]) -> Holdings:
    listings = await characters.listings(scene.db, scene.guild, table.id, owner=0)
    fights = await encounters.at_table(scene.db, scene.guild, table.id)
    open_fights = sum(_is_open(stored.encounter) for stored in fights)
    return Holdings(table, [listing.name for listing in listings], counts, open_fights)


async def _is_its_home(scene: Scene, table: Table, channel: int) -> bool:
    """Whether a table would miss a channel: its last one, or for a server's first table one in which it is played."""
    if table.id != FIRST:
        return await tables.linked_channels(scene.db, scene.guild, table.id) == [channel]
    played_in = {*table.joined_in, *await holdings.channels_played_in(scene.db, scene.guild, FIRST)}
    # Where nothing shows in which channel it is played, it may be this one.
    return channel in played_in or not played_in


async def _require_free_to_move(scene: Scene, channel: int, confirmed_at: int | None) -> None:
    """Refuse to move a channel with an open fight, and ask before one is taken from the game that it is home to."""
    old = await tables.at_channel(scene.db, scene.guild, channel)
    if confirmed_at not in (None, old.id):
        raise Refusal("That channel has moved to another table since the question. Nothing changed.")
    found = await encounters.load(scene.db, scene.guild, old.id, channel)
    if found and _is_open(found[0]):
        raise Elsewhere("A fight is still open. Close it with /encounter end in", channel)
    if confirmed_at is not None or not await _is_its_home(scene, old, channel):
        return
    counts = (await holdings.of_tables(scene.db, scene.guild)).get(old.id, Counter())
    left = await _holdings(scene, old, counts)
    if counts or left.open_fights:
        raise WouldLeaveBehind(left)


async def new(call: Call, *, confirmed_at: int | None = None) -> None:
    """Give the caller's channel a table of its own. `confirmed_at` is the table that its mover has agreed to leave."""
    access.require_channel_manager(call)
    async with call.write() as scene:
        if await tables.linked_channels(scene.db, scene.guild, scene.table.id) == [call.home]:
            raise Refusal("This channel has a table of its own already.")
        await _require_free_to_move(scene, call.home, confirmed_at)
        await scene.save_table(Table(ids.new_id()))
        await tables.link(scene.db, scene.guild, call.home, scene.table.id)


async def link(call: Call, channel: int, manages_it: bool, *, confirmed_at: int | None = None) -> Overview:
    """Make another channel play at the caller's table."""
    access.require_linker(call, manages_it)
    async with call.write() as scene:
        if (await tables.at_channel(scene.db, scene.guild, channel)).id == scene.table.id:
            raise Refusal("That channel plays at this table already.")
        await _require_free_to_move(scene, channel, confirmed_at)
        await tables.link(scene.db, scene.guild, channel, scene.table.id)
        return await overview(scene)


async def _to_go_back_to(scene: Scene, exists: Exists) -> list[Holdings]:
    """The other tables that hold something and have no channel of their own, which the server's first never has."""
    counts = await holdings.of_tables(scene.db, scene.guild)
    with_fights = {table for table, _ in await encounters.places(scene.db, scene.guild)}
    found = []
    for id in sorted({*counts, *with_fights} - {scene.table.id}):
        if any(map(exists, await tables.linked_channels(scene.db, scene.guild, id))):
            continue
        held = await _holdings(scene, await tables.by_id(scene.db, scene.guild, id), counts.get(id, Counter()))
        if held.counts or held.open_fights:
            found.append(held)
    return found


async def to_go_back_to(call: Call, exists: Exists) -> list[Holdings]:
    """The tables that the caller could bring to this channel. There are none for one who may not move it."""
    if not access.may_move_channels(call):
        return []
    async with call.read() as scene:
        return await _to_go_back_to(scene, exists)


async def go_back(call: Call, table: int, exists: Exists, *, confirmed_at: int | None = None) -> Overview:
    """Make the caller's channel play at a table that has none, or at the server's first."""
    access.require_channel_manager(call)
    async with call.write() as scene:
        if table not in [each.table.id for each in await _to_go_back_to(scene, exists)]:
            raise Refusal("That table has a channel again, or holds nothing any more. /table show lists the others.")
        await _require_free_to_move(scene, call.home, confirmed_at)
        await tables.link(scene.db, scene.guild, call.home, table)
        return await overview(await scene.at_table(table))


async def forget(database: Database, guild: int, channel: int) -> None:
    """Remove a deleted channel's encounter and link, which frees whoever was mustered there."""
    async with database.read() as db:
        if not (await encounters.exists(db, guild, channel) or (await tables.at_channel(db, guild, channel)).id):
            return
    async with database.write(guild) as db:
        await encounters.remove(db, guild, channel)
        await tables.link(db, guild, channel, FIRST)
