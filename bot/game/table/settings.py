"""A table's rules, and its GM's seat."""

from dataclasses import dataclass, replace
from typing import Any

from bot.game import access, directory
from bot.game.call import Call, Person, Scene
from bot.game.table.waiting import Wait, waits
from bot.storage import tables
from bot.storage.characters import Character
from bot.storage.tables import Table
from rules.errors import Refusal
from rules.settings import Settings

MAX_GMS = 2


@dataclass(frozen=True, slots=True)
class Overview:
    """What /table show says."""

    table: Table
    party: list[Character]
    # Empty for a server's first table, which has every channel that no other has.
    channels: list[int]
    # Whether the seat is empty, and only Manage Server may fill it.
    seat_is_locked: bool


def idle_rules(settings: Settings) -> set[str]:
    """The settings that do nothing on a table's dice."""
    if settings.dice == "d100":
        return {"tone", "lineball", "fives", "combat_dice"}
    idle = set()
    if settings.dice == "2d12":
        idle.add("fives")
    if settings.combat_dice == "table":
        idle.add("degrees")
    return idle


async def overview(scene: Scene) -> Overview:
    channels = await tables.linked_channels(scene.db, scene.guild, scene.table.id)
    return Overview(scene.table, await directory.party(scene), channels, await access.seat_is_locked(scene))


async def show(call: Call) -> tuple[Overview, list[Wait]]:
    """The table, and what it waits for as far as the caller may know."""
    async with call.read() as scene:
        return await overview(scene), await waits(scene)


async def set_rules(call: Call, **changes: Any) -> tuple[Settings, Overview]:
    """Change some of the table's settings. Returns them as they were, and the table as it is."""
    async with call.write() as scene:
        await access.act_as_gm(scene, "change the table's rules")
        before = scene.settings
        gms = {**scene.table.gms, scene.user: call.caller.name}
        table = replace(scene.table, gms=gms, settings=replace(scene.settings, **changes))
        if "scoring" in changes:
            table = replace(table, moved_from_net=False)
        await scene.save_table(table)
        return before, await overview(scene)


async def seat_gm(call: Call, user: Person, add: bool) -> Table:
    """Hand the GM's seat to a user, or with `add` seat them beside the GM."""
    async with call.write() as scene:
        await access.require_seat_giver(scene)
        was_empty = not access.has_gm(scene)
        gms = {}
        if add:
            gms = dict(scene.table.gms or {scene.user: call.caller.name})
        gms[user.id] = user.name
        if len(gms) > MAX_GMS:
            raise Refusal(f"A table has {MAX_GMS} GMs at most. Without add, /table gm hands the seat to one alone.")
        await scene.save_table(replace(scene.table, gms=gms))
        scene.took_seat = was_empty and scene.user in gms
        return scene.table


async def give_seat_back(call: Call, table: int, holder: int) -> tuple[str, Overview]:
    """Take a GM out of the seat. Returns their name, and the table without them."""
    async with call.write() as scene:
        access.require_seat_returner(scene, holder)
        gms = dict(scene.table.gms)
        if table != scene.table.id or holder not in gms:
            raise Refusal("That seat has been given back or handed on already. /table show says who has it.")
        name = gms.pop(holder)
        await scene.save_table(replace(scene.table, gms=gms, has_had_a_gm=True))
        return name, await overview(scene)
