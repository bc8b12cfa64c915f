"""/foe: a table's own foes, which only its GM can read."""

from collections.abc import Sequence

from bot.game import access, directory
from bot.game.call import Call, Scene
from bot.game.records import Shelf
from bot.game.table.library import change, take_foes
from bot.storage import library
from rules.character import editing
from rules.character.editing import Typed
from rules.character.sheet import Sheet
from rules.combat.fighter import read_traits
from rules.combat.foes import STOCK, Foe
from rules.errors import Refusal
from rules.settings import Settings
from rules.text.names import Index, fold


async def _names(scene: Scene) -> list[str]:
    return await library.foe_names(scene.db, scene.guild, scene.table.id)


async def keep(scene: Scene, foes: Sequence[Foe]) -> int:
    """Save foes over any of the same name. Returns the id for Undo if that replaced one, and else 0."""
    new = {fold(foe.sheet.name) for foe in foes}
    if any(directory.means_party(name) for name in new):
        raise Refusal("“party” stands for the whole party, so no foe can have that name.")
    replaced = [name for name in await _names(scene) if fold(name) in new]
    return await change(scene, await take_foes(scene, replaced), Shelf(foes=tuple(foes)))


async def save(call: Call, typed: Typed, traits: str | None) -> tuple[Foe, Settings, int]:
    """Make a foe from what was typed, and keep it at this table. Returns it with the id for Undo, or 0."""
    async with call.write() as scene:
        await access.act_as_gm(scene, "save a foe")
        sheet, notes = editing.create(typed, scene.rng)
        foe = Foe(sheet, read_traits(traits or ""))
        undo = await keep(scene, [foe])
        if undo:
            notes.append("This replaces the foe that had that name.")
        elif STOCK.exact(sheet.name):
            notes.append("For you it now stands in for the stock foe of that name. Players still get the stock one.")
        call.outbox.notes += notes
        return foe, scene.settings, undo


async def _readable_names(scene: Scene, doing: str) -> list[str]:
    """The saved foes that the caller may read.

    Without a GM anyone may read the stock foes, and nobody the saved ones.
    """
    access.require_gm_if_any(scene, doing)
    if not access.sees_foes(scene):
        scene.call.note("This table has no GM, so only the stock foes are shown. /table gm names one.")
    return await directory.saved_foe_names(scene)


async def show(call: Call, name: str) -> tuple[Foe, Settings]:
    """Find a saved or a stock foe by name."""
    async with call.read() as scene:
        saved = await _readable_names(scene, "read a foe's sheet")
        known: Index[str | Foe] = Index("foe", [*((own, own) for own in saved), *STOCK])
        found = known.find(name, "/foe list shows them all.")
        if isinstance(found, str):
            found = await directory.saved_foe(scene, found)
        return found, scene.settings


async def names(call: Call) -> list[str]:
    """The names of the saved foes."""
    async with call.read() as scene:
        return await _readable_names(scene, "list the foes")


async def delete(call: Call, name: str) -> tuple[Foe, Settings, int]:
    """Delete a saved foe, and return it with the id for Undo. A damaged one comes back with only its name."""
    async with call.write() as scene:
        await access.act_as_gm(scene, "delete a foe")
        saved = Index("saved foe", [(own, own) for own in await _names(scene)])
        found = directory.whole_name(saved, name, "Stock foes cannot be deleted.")
        taken = await take_foes(scene, [found])
        foe = taken.foes[0] if taken.foes else Foe(Sheet(found))
        return foe, scene.settings, await change(scene, taken)
