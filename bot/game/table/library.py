"""Changing what a table keeps for its GM, so that whatever is deleted or saved over can be brought back.

That is its saved foes, imported careers and lookups, and the people whom the party knows.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.game import access
from bot.game.call import Call, Scene
from bot.game.combat.aftermath import MAX_SURVIVORS
from bot.game.records import LibraryRecord, Shelf
from bot.storage import encounters, journal, library, survivors
from bot.storage.documents import Damaged
from rules.campaign.gm_tables import Lookup
from rules.campaign.people import with_sheets_of
from rules.campaign.survivors import Survivor, id_at_the_table, survivors_of
from rules.errors import Refusal, listed
from rules.text.names import fold

MAX_FOES = 500
MAX_CAREERS = 100
MAX_LOOKUPS = 50


async def take_foes(scene: Scene, names: Iterable[str]) -> Shelf:
    """Delete saved foes, and return those that were not damaged."""
    taken = []
    for name in names:
        with suppress(Damaged):
            taken.append(await library.load_foe(scene.db, scene.guild, scene.table.id, name))
        await library.remove_foe(scene.db, scene.guild, scene.table.id, name)
    return Shelf(foes=tuple(foe for foe in taken if foe))


async def take_careers(scene: Scene, names: Iterable[str]) -> Shelf:
    """Delete careers that this table has imported, and return those that were not damaged."""
    stored = await library.load_careers(scene.db, scene.guild)
    wanted = set(names) - {career.name for career, table in stored if table != scene.table.id}
    for name in wanted:
        await library.remove_career(scene.db, scene.guild, name)
    return Shelf(careers=tuple(career for career, _ in stored if career.name in wanted))


async def take_lookups(scene: Scene, names: Iterable[str]) -> Shelf:
    """Delete lookups, and return those that were not damaged."""
    taken = []
    for name in names:
        with suppress(Damaged):
            taken.append(await library.load_lookup(scene.db, scene.guild, scene.table.id, name))
        await library.remove_lookup(scene.db, scene.guild, scene.table.id, name)
    return Shelf(lookups=tuple(taken))


async def change(scene: Scene, removed: Shelf, added: Shelf | None = None, introduction: int = 0) -> int:
    """Store what is `added` in the place of what has been taken. Returns the id for Undo, or 0 if none is needed."""
    added = added or Shelf()
    await _put(scene, added)
    await _copy_into_fights(scene, added.survivors)
    if not (removed.names or added.foes or introduction):
        return 0
    return (await scene.begin(LibraryRecord(removed, added, introduction=introduction))).id


async def _put(scene: Scene, shelf: Shelf) -> None:
    """Store everything on a shelf, and refuse if that is more than may be kept."""
    db = scene.db
    guild = scene.guild
    table = scene.table.id
    await library.save_foes(db, guild, table, *shelf.foes)
    if shelf.foes and await library.count_foes(db, guild) > MAX_FOES:
        raise Refusal(f"A server can keep {MAX_FOES} foes. /foe delete makes room.")
    for career in shelf.careers:
        await library.save_career(db, guild, table, career)
    if shelf.careers and len(await library.career_names(db, guild)) > MAX_CAREERS:
        raise Refusal(f"A server can keep {MAX_CAREERS} careers of its own. /career delete makes room.")
    for lookup in shelf.lookups:
        await library.save_lookup(db, guild, table, lookup)
    if shelf.lookups and len(await library.lookup_names(db, guild, table)) > MAX_LOOKUPS:
        raise Refusal(f"A game can keep {MAX_LOOKUPS} tables. /lookup delete makes room.")
    await survivors.save(db, guild, table, *shelf.survivors)
    if shelf.survivors and len(await survivors.load(db, guild, table)) > MAX_SURVIVORS:
        raise Refusal(f"A table keeps {MAX_SURVIVORS} people. /prisoners forget makes room.")


async def _copy_into_fights(scene: Scene, people: tuple[Survivor, ...]) -> None:
    """Give people their sheets where they stand in a fight too, which would else bring the old ones back."""
    if not people:
        return
    for stored in await encounters.at_table(scene.db, scene.guild, scene.table.id):
        encounter = with_sheets_of(stored.encounter, people)
        if encounter != stored.encounter:
            await encounters.save(scene.db, scene.guild, scene.table.id, stored.channel, encounter, stored.action)


async def undo(call: Call, id: int) -> LibraryRecord:
    """Take away what a command saved, and bring back what it removed."""
    async with call.write() as scene:
        access.require_gm(scene, "undo")
        action = await scene.action(id, LibraryRecord)
        record = action.record
        if record.undone:
            raise Refusal("This has been undone.")
        await _take_back(scene, record.added)
        await _require_in_no_fight(scene, record)
        if in_the_way := await _in_the_place_of(scene, record.removed):
            raise Refusal(f"{listed(in_the_way)} has been saved since, and is in the way. Undo or delete that first.")
        await _require_fates_unchanged(scene, record.removed)
        await _put(scene, record.removed)
        if record.added.foes:
            await _copy_into_fights(scene, record.removed.survivors)
        await journal.strike_out(scene.db, scene.guild, scene.table.id, record.introduction)
        return (await scene.amend(action, replace(record, undone=True))).record


async def _take_back(scene: Scene, added: Shelf) -> None:
    """Delete what a command saved. Refuse if any of it has been changed or deleted since."""
    foes = await take_foes(scene, (foe.sheet.name for foe in added.foes))
    careers = await take_careers(scene, (career.name for career in added.careers))
    lookups = await take_lookups(scene, (lookup.name for lookup in added.lookups))
    people = await survivors.load(scene.db, scene.guild, scene.table.id) if added.survivors else []
    await survivors.remove(scene.db, scene.guild, scene.table.id, [one.id for one in added.survivors])
    changed = Shelf(
        tuple(foe for foe in added.foes if foe not in foes.foes),
        tuple(career for career in added.careers if career not in careers.careers),
        tuple(lookup for lookup in added.lookups if lookup not in lookups.lookups),
        tuple(one for one in added.survivors if one not in people),
    )
    if changed.names:
        raise Refusal(f"{listed(changed.names)} has been changed or deleted since. Undo that first.")


async def _require_in_no_fight(scene: Scene, record: LibraryRecord) -> None:
    """Refuse to take back the introduction of someone who has been brought into a fight since."""
    newcomers = {one.id for one in record.added.survivors} - {one.id for one in record.removed.survivors}
    if not newcomers:
        return
    for stored in await encounters.at_table(scene.db, scene.guild, scene.table.id):
        encounter = stored.encounter
        for foe in (*encounter.fighters, *encounter.unseen, *encounter.rematch):
            if foe.past and foe.past.id in newcomers:
                raise Refusal(f"{foe.past.name} has been brought into a fight since, which is in the way.")


async def _require_fates_unchanged(scene: Scene, removed: Shelf) -> None:
    """Refuse to bring back a forgotten foe whom a fight has killed or let go since."""
    if not removed.survivors:
        return
    for stored in await encounters.at_table(scene.db, scene.guild, scene.table.id):
        encounter = stored.encounter
        here = {id_at_the_table(encounter, fighter) for fighter in encounter.fighters}
        kept = survivors_of(encounter)
        for foe in removed.survivors:
            now = kept.get(foe.id)
            has_died = now is not None and now.sheet.dead and not foe.sheet.dead
            if foe.id in here and (now is None or has_died):
                raise Refusal(f"What has become of {foe.name} in a fight since is in the way.")


async def _in_the_place_of(scene: Scene, removed: Shelf) -> list[str]:
    """The names of whatever now has the name of something that was removed, or is quoted for the same."""
    db = scene.db
    guild = scene.guild
    table = scene.table.id
    foes = {fold(foe.sheet.name) for foe in removed.foes}
    careers = {fold(career.name) for career in removed.careers}
    kept = {one.id for one in removed.survivors}
    return [
        *(name for name in await library.foe_names(db, guild, table) if fold(name) in foes),
        *(name for name in await library.career_names(db, guild) if fold(name) in careers),
        *await lookups_in_the_way(scene, removed.lookups),
        *(one.name for one in await survivors.load(db, guild, table) if one.id in kept),
    ]


async def lookups_in_the_way(scene: Scene, lookups: Sequence[Lookup]) -> list[str]:
    """The saved lookups that have the name of one of these, or are quoted for the same thing."""
    if not lookups:
        return []
    names = {fold(lookup.name) for lookup in lookups}
    uses = {lookup.use for lookup in lookups if lookup.use}
    saved = await library.lookup_uses(scene.db, scene.guild, scene.table.id)
    return [name for name, use in saved.items() if fold(name) in names or use in uses]
