"""/table: settings, the GM's seat, rest, and more games in one server."""

from dataclasses import dataclass, replace
from typing import Any

from bot.game import people
from bot.game.scene import Call, Person, Scene
from bot.storage import characters, tables
from bot.storage.characters import Character
from bot.storage.tables import Table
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
        return [(member.sheet, rested[member.id]) for member in party]
