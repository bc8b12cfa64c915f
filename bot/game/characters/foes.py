"""/foe: a table's own foes, which only its GM can read."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from zlib import crc32

from bot.game import access, directory
from bot.game.call import Call, Scene
from bot.game.records import Shelf
from bot.game.table.library import change, take_foes
from bot.storage import library, survivors
from rules.campaign.people import known_as, with_sheet_of
from rules.campaign.survivors import Survivor, is_someone
from rules.character.sheet import Sheet
from rules.combat.foes import Foe, stock_besides, tweak
from rules.errors import Refusal
from rules.settings import Settings
from rules.text.names import Index, fold, split_brackets


@dataclass(frozen=True, slots=True)
class Dossier:
    """All that a foe's sheet is drawn from."""

    foe: Foe
    settings: Settings
    # The id for Undo, where it has just been saved or deleted.
    undo: int = 0
    can_be_introduced: bool = False
    # The same person as the table knows them, if it does.
    known: Survivor | None = None
    # The sheet that a save has adjusted.
    before: Sheet | None = None


def id_of(name: str) -> int:
    """A number that stands for a saved foe on a button."""
    return crc32(fold(name).encode())


async def saved_names(scene: Scene) -> list[str]:
    return await library.foe_names(scene.db, scene.guild, scene.table.id)


async def keep(scene: Scene, foes: Sequence[Foe]) -> tuple[int, list[str]]:
    """Save foes over any of the same name, and return the id for Undo with the names of those replaced.

    Someone of that name whom the table keeps gets the new sheet too, and keeps their harm.
    """
    new = {fold(foe.sheet.name): foe for foe in foes}
    if any(directory.means_party(name) for name in new):
        raise Refusal("“party” stands for the whole party, so no foe can have that name.")
    replaced = [name for name in await saved_names(scene) if fold(name) in new]
    removed = await take_foes(scene, replaced)
    kept = await survivors.load(scene.db, scene.guild, scene.table.id)
    namesakes = [(one, new[fold(one.real_name)]) for one in kept if fold(one.real_name) in new]
    people = [(one, foe) for one, foe in namesakes if is_someone(one.fighter) and not foe.band]
    for one, _ in people:
        scene.call.aside(f"The party knows {one.real_name}, who has this sheet now and keeps any harm.")
    removed = replace(removed, survivors=tuple(one for one, _ in people))
    added = Shelf(foes=tuple(foes), survivors=tuple(with_sheet_of(one, foe) for one, foe in people))
    return await change(scene, removed, added), replaced


async def _readable_names(scene: Scene, doing: str) -> list[str]:
    """The saved foes that the caller may read.

    Without a GM anyone may read the stock foes, and nobody the saved ones.
    """
    access.require_gm_if_any(scene, doing)
    if not access.sees_foes(scene):
        scene.call.note("This table has no GM, so only the stock foes are shown. /table gm names one.")
    return await directory.saved_foe_names(scene)


async def show(call: Call, name: str) -> Dossier:
    """Find a saved or a stock foe by name, or someone whom the table keeps. The name may have tweaks."""
    async with call.read() as scene:
        saved = await _readable_names(scene, "read a foe's sheet")
        kept = await survivors.load(scene.db, scene.guild, scene.table.id) if access.sees_foes(scene) else []
        people = [(name, one) for one in kept for name in (one.real_name, one.name)]
        own = [(name, name) for name in saved]
        known: Index[str | Foe | Survivor] = Index("foe", [*own, *stock_besides(saved), *people])
        tweaks = ""
        if not known.candidates(name):
            name, tweaks = split_brackets(name)
        found = known.find(name, "/foe list shows them all.")
        if isinstance(found, str):
            found = await directory.saved_foe(scene, found)
            person = known_as(kept, found.sheet.name)
            dossier = Dossier(found, scene.settings, can_be_introduced=not found.band, known=person)
        elif isinstance(found, Survivor):
            dossier = Dossier(found.foe, scene.settings, known=found)
        else:
            dossier = Dossier(found, scene.settings)
        if dossier.known and dossier.known.person:
            dossier = replace(dossier, foe=dossier.known.foe)
        if tweaks and not dossier.foe.band:
            foe, notes = tweak(dossier.foe, tweaks)
            call.outbox.notes += [*notes, "This is only a look at it so tweaked. /foe save like: keeps such a one."]
            return Dossier(foe, scene.settings)
        return dossier


async def names(call: Call) -> list[str]:
    """The names of the saved foes."""
    async with call.read() as scene:
        return await _readable_names(scene, "list the foes")


async def delete(call: Call, name: str) -> Dossier:
    """Delete a saved foe. A damaged one comes back with only its name."""
    async with call.write() as scene:
        await access.act_as_gm(scene, "delete a foe")
        saved = Index("saved foe", [(own, own) for own in await saved_names(scene)])
        found = directory.whole_name(saved, name, "Stock foes cannot be deleted.")
        taken = await take_foes(scene, [found])
        if known_as(await survivors.load(scene.db, scene.guild, scene.table.id), found):
            call.note(f"The party still knows {found}. /prisoners forget drops them from People too.")
        if not taken.foes:
            return Dossier(Foe(Sheet(found)), scene.settings)
        return Dossier(taken.foes[0], scene.settings, await change(scene, taken))
