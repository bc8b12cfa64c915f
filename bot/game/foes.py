"""/foe: a table's own foes, which only its GM can read."""

from collections.abc import Sequence

from bot.game import people
from bot.game.scene import Call, Scene
from bot.storage import library
from rules import creation
from rules.combat.fighter import read_traits
from rules.creation import Typed
from rules.errors import Refusal
from rules.foes import STOCK, Foe
from rules.names import Index, fold
from rules.settings import Settings

MAX_FOES = 200


async def _names(scene: Scene) -> list[str]:
    return await library.foe_names(scene.db, scene.guild, scene.table.id)


async def keep(scene: Scene, foes: Sequence[Foe]) -> bool:
    """Save foes over any of the same name. True if that replaced one."""
    new = {fold(foe.sheet.name) for foe in foes}
    if any(people.means_party(name) for name in new):
        raise Refusal("“party” stands for the whole party, so no foe can have that name.")
    replaced = [name for name in await _names(scene) if fold(name) in new]
    for name in replaced:
        await library.remove_foe(scene.db, scene.guild, scene.table.id, name)
    await library.save_foes(scene.db, scene.guild, scene.table.id, *foes)
    if await library.count_foes(scene.db, scene.guild) > MAX_FOES:
        raise Refusal(f"A server can keep {MAX_FOES} foes. /foe delete makes room.")
    return bool(replaced)


async def save(call: Call, typed: Typed, traits: str | None) -> tuple[Foe, Settings]:
    async with call.write() as scene:
        await scene.act_as_gm("save a foe")
        sheet, notes = creation.create(typed, scene.rng)
        foe = Foe(sheet, read_traits(traits or ""))
        if await keep(scene, [foe]):
            notes.append("This replaces the foe that had that name.")
        elif STOCK.exact(sheet.name):
            notes.append("For you it now stands in for the stock foe of that name. Players still get the stock one.")
        call.notes += notes
        return foe, scene.settings


async def show(call: Call, name: str) -> tuple[Foe, Settings]:
    async with call.write() as scene:
        await scene.act_as_gm("read a foe's sheet")
        known: Index[str | Foe] = Index("foe", [*((saved, saved) for saved in await _names(scene)), *STOCK])
        found = known.find(name, "/foe list shows them all.")
        return await people.saved_foe(scene, found) if isinstance(found, str) else found, scene.settings


async def names(call: Call) -> list[str]:
    async with call.write() as scene:
        await scene.act_as_gm("list the foes")
        return await _names(scene)


async def delete(call: Call, name: str) -> tuple[Foe, Settings]:
    async with call.write() as scene:
        await scene.act_as_gm("delete a foe")
        saved = Index("saved foe", [(saved, saved) for saved in await _names(scene)])
        found = saved.exact(name)
        if found is None:
            # Nothing asks before deleting a foe, so the start of a name is not enough.
            raise Refusal(f"To delete {saved.find(name, 'Stock foes cannot be deleted.')}, give its whole name.")
        foe = await people.saved_foe(scene, found)
        await library.remove_foe(scene.db, scene.guild, scene.table.id, found)
        return foe, scene.settings
