"""/table: settings, the GM's seat, rest, and more games in one server."""

from dataclasses import dataclass, replace
from typing import Any

from bot.game import people
from bot.game.fight import Elsewhere, Fight
from bot.game.scene import Call, Person, Scene
from bot.storage import characters, documents, encounters, library, tables
from bot.storage.characters import Character
from bot.storage.tables import FIRST, Table
from rules import sheet as sheets
from rules.errors import Refusal
from rules.sheet import Sheet

MAX_GMS = 2


@dataclass(frozen=True, slots=True)
class Overview:
    table: Table
    party: list[Character]
    # Empty for a server's first table, which has every channel that no other has.
    channels: list[int]


async def _overview(scene: Scene) -> Overview:
    channels = await tables.linked_channels(scene.db, scene.guild, scene.table.id)
    return Overview(scene.table, await people.party(scene), channels)


async def show(call: Call) -> Overview:
    async with call.read() as scene:
        return await _overview(scene)


async def set_rules(call: Call, **changes: Any) -> Overview:
    async with call.write() as scene:
        await scene.act_as_gm("change the table's rules")
        await scene.save_table(replace(scene.table, settings=replace(scene.settings, **changes)))
        return await _overview(scene)


async def stop_warning(call: Call) -> None:
    async with call.write() as scene:
        scene.require_gm()
        await scene.save_table(replace(scene.table, warn_of_numbers=False))


async def seat_gm(call: Call, user: Person, add: bool) -> Table:
    async with call.write() as scene:
        gms = scene.table.gms
        if gms and not (scene.is_gm or call.manages_server):
            raise Refusal("Only the GM, or someone with Manage Server, can hand the GM's seat on.")
        kept = (gms or {scene.user: call.caller.name}) if add else {}
        gms = {**kept, user.id: user.name}
        if len(gms) > MAX_GMS:
            raise Refusal(f"A table has {MAX_GMS} GMs at most. Without add, /table gm hands the seat to one alone.")
        await scene.save_table(replace(scene.table, gms=gms))
        return scene.table


async def rest(call: Call, days: int) -> list[tuple[Sheet, Sheet]]:
    """Each sheet of the party, before and after."""
    async with call.write() as scene:
        await scene.act_as_gm("call a rest")
        party = await people.living_party(scene)
        rested = {member.id: sheets.rest(member.sheet, days) for member in party}
        await characters.save_sheets(scene.db, rested)
        if days and (await Fight.load(scene)).encounter.still_open:
            call.notes.append("A fight is still open in this channel. /encounter end closes it.")
        return [(member.sheet, rested[member.id]) for member in party]


async def _release(scene: Scene, channel: int) -> None:
    """Refuse to take a channel from its table where that would strand a game."""
    db, guild, old = scene.db, scene.guild, await tables.at_channel(scene.db, scene.guild, channel)
    if (fight := await encounters.load(db, guild, old.id, channel)) and fight[0].still_open:
        raise Elsewhere("A fight is still open. Close it with /encounter end in", channel)
    last = old.id != FIRST and await tables.linked_channels(db, guild, old.id) == [channel]
    if last and (await characters.party(db, guild, old.id) or await library.foe_names(db, guild, old.id)):
        raise Elsewhere(
            "That would leave a table, with its party or foes, without any channel. To add a channel to that table, "
            "run /table link in",
            channel,
        )


async def new(call: Call) -> None:
    if not call.manages_channels:
        raise Refusal("Only someone with Manage Channels can give a channel a table of its own.")
    async with call.write() as scene:
        if await tables.linked_channels(scene.db, scene.guild, scene.table.id) == [call.home]:
            raise Refusal("This channel has a table of its own already.")
        await _release(scene, call.home)
        await scene.save_table(Table(documents.new_id()))
        await tables.link(scene.db, scene.guild, call.home, scene.table.id)


async def link(call: Call, channel: int, manages_it: bool) -> Overview:
    if not (call.manages_channels and manages_it):
        raise Refusal("Only someone with Manage Channels, here and in that channel, can link it to this table.")
    async with call.write() as scene:
        if (await tables.at_channel(scene.db, scene.guild, channel)).id == scene.table.id:
            raise Refusal("That channel plays at this table already.")
        await _release(scene, channel)
        await tables.link(scene.db, scene.guild, channel, scene.table.id)
        return await _overview(scene)
