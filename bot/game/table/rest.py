"""/table rest: days of rest for the party."""

from dataclasses import replace

from bot.game import access, directory
from bot.game.call import Call, Scene
from bot.storage import characters, encounters
from rules.campaign.journal import Line
from rules.character import sheet as sheets
from rules.character.sheet import Sheet


async def rest(call: Call, days: int) -> list[tuple[Sheet, Sheet]]:
    """Rest the party for some days. Returns each sheet, before and after."""
    async with call.write() as scene:
        await access.act_as_gm(scene, "call a rest")
        party = await directory.living_party(scene)
        rested = {member.id: sheets.rest(member.sheet, days) for member in party}
        await characters.save_sheets(scene.db, rested)
        if days:
            await scene.tell(Line("rest", number=days))
            await _mark_encounters(scene)
        return [(member.sheet, rested[member.id]) for member in party]


async def _mark_encounters(scene: Scene) -> None:
    """Mark the table's fights as rested in every channel, so that foes who come next are likely a new fight."""
    for table, channel in await encounters.places(scene.db, scene.guild):
        if table != scene.table.id:
            continue
        found = await encounters.load(scene.db, scene.guild, table, channel)
        if found is None:
            continue
        encounter, action = found
        if not encounter.rested:
            await encounters.save(scene.db, scene.guild, table, channel, replace(encounter, rested=True), action)
        if channel == scene.call.channel and encounter.still_open:
            scene.call.note("A fight is still open in this channel. /encounter end closes it.")
