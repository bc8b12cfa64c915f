"""Which channels play at which table."""

from bot.game import access
from bot.game.call import Call, Scene
from bot.game.combat.fight import Elsewhere
from bot.game.table.settings import Overview, overview
from bot.storage import characters, encounters, ids, library, tables
from bot.storage.database import Database
from bot.storage.tables import FIRST, Table
from rules.errors import Refusal


async def _require_free_to_move(scene: Scene, channel: int) -> None:
    """Refuse to take a channel from its table where that would strand a game."""
    db = scene.db
    guild = scene.guild
    old = await tables.at_channel(db, guild, channel)
    found = await encounters.load(db, guild, old.id, channel)
    if found and found[0].still_open:
        raise Elsewhere("A fight is still open. Close it with /encounter end in", channel)
    is_its_last = old.id != FIRST and await tables.linked_channels(db, guild, old.id) == [channel]
    if is_its_last and (await characters.party(db, guild, old.id) or await library.foe_names(db, guild, old.id)):
        raise Elsewhere(
            "That would leave a table, with its party or foes, without any channel. To add a channel to that table, "
            "run /table link in",
            channel,
        )


async def new(call: Call) -> None:
    """Give the caller's channel a table of its own."""
    access.require_channel_manager(call)
    async with call.write() as scene:
        if await tables.linked_channels(scene.db, scene.guild, scene.table.id) == [call.home]:
            raise Refusal("This channel has a table of its own already.")
        await _require_free_to_move(scene, call.home)
        await scene.save_table(Table(ids.new_id()))
        await tables.link(scene.db, scene.guild, call.home, scene.table.id)


async def link(call: Call, channel: int, manages_it: bool) -> Overview:
    """Make another channel play at the caller's table."""
    access.require_linker(call, manages_it)
    async with call.write() as scene:
        if (await tables.at_channel(scene.db, scene.guild, channel)).id == scene.table.id:
            raise Refusal("That channel plays at this table already.")
        await _require_free_to_move(scene, channel)
        await tables.link(scene.db, scene.guild, channel, scene.table.id)
        return await overview(scene)


async def forget(database: Database, guild: int, channel: int) -> None:
    """Remove a deleted channel's encounter and link, which frees whoever was mustered there."""
    async with database.read() as db:
        if not (await encounters.exists(db, guild, channel) or (await tables.at_channel(db, guild, channel)).id):
            return
    async with database.write(guild) as db:
        await encounters.remove(db, guild, channel)
        await tables.link(db, guild, channel, FIRST)
