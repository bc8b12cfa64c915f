"""/lookup: the GM's own tables."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.game import access, directory
from bot.game.call import Call, Scene
from bot.game.records import PasteRecord, Shelf
from bot.game.table.library import change, take_lookups
from bot.storage import actions, library
from bot.storage.actions import Action
from bot.storage.documents import Damaged
from rules.campaign.gm_tables import Lookup, LookupRow, read_lookup, use_of
from rules.errors import Refusal
from rules.text.names import Index, fold, valid_name


@dataclass(frozen=True, slots=True)
class LookupPreview:
    """A table as it was read, before Save."""

    id: int
    lookup: Lookup
    not_read: list[str]
    # The tables that it would take the place of: by its name, or by what it is quoted for.
    replaces: list[str]


@dataclass(frozen=True, slots=True)
class Cite:
    """A number in a result that one of the GM's tables may have words for."""

    about: str
    # What that table would be for, the best first.
    uses: tuple[str, ...]
    number: int


async def _names(scene: Scene) -> list[str]:
    return await library.lookup_names(scene.db, scene.guild, scene.table.id)


async def _load(scene: Scene, name: str) -> Lookup:
    found = Index("table", [(own, own) for own in await _names(scene)]).find(name, "/lookup show lists them.")
    return await library.load_lookup(scene.db, scene.guild, scene.table.id, found)


async def _replaced_by(scene: Scene, name: str) -> list[str]:
    """The tables that a new one would take the place of: by its name, or by what it is quoted for."""
    use = use_of(name)
    replaced = []
    for own in await _names(scene):
        same_use = use and use_of(own) == use
        if fold(own) == fold(name) or same_use:
            replaced.append(own)
    return replaced


async def start(call: Call, name: str) -> int:
    """Open an empty table for a text to go into."""
    async with call.write() as scene:
        access.require_gm_if_any(scene, "add a table")
        empty = Lookup(valid_name(name, "table's name"))
        draft = await scene.begin(PasteRecord(empty))
        return draft.id


async def _draft(scene: Scene, id: int) -> Action[PasteRecord]:
    action = await actions.load(scene.db, scene.place, id, PasteRecord)
    if action is None:
        raise Refusal("That table has been saved or discarded already.")
    access.require_author(scene, action)
    await access.act_as_gm(scene, "add a table")
    return action


async def offer(call: Call, id: int, text: str) -> LookupPreview:
    """Read a pasted text into the open table, and return its preview."""
    async with call.write() as scene:
        action = await _draft(scene, id)
        read, not_read = read_lookup(action.record.lookup.name, text)
        await scene.amend(action, PasteRecord(read))
        return LookupPreview(id, read, not_read, await _replaced_by(scene, read.name))


async def save(call: Call, id: int) -> tuple[Lookup, int]:
    """Keep the open table, in the place of any that it replaces. Returns it with the id for Undo, or 0."""
    async with call.write() as scene:
        new = (await _draft(scene, id)).record.lookup
        if not new.rows:
            raise Refusal("That table has no rows yet. Run /lookup add again.")
        await actions.remove(scene.db, id)
        replaced = await take_lookups(scene, await _replaced_by(scene, new.name))
        return new, await change(scene, replaced, Shelf(lookups=(new,)))


async def discard(call: Call, id: int) -> None:
    async with call.write() as scene:
        await actions.remove(scene.db, (await _draft(scene, id)).id)


async def names(call: Call) -> list[str]:
    async with call.read() as scene:
        access.require_gm(scene, "use their own tables")
        return await _names(scene)


async def show(call: Call, name: str) -> Lookup:
    async with call.read() as scene:
        access.require_gm(scene, "use their own tables")
        return await _load(scene, name)


async def delete(call: Call, name: str) -> tuple[str, int]:
    """Delete one of the GM's tables. Returns its name and the id for Undo."""
    async with call.write() as scene:
        await access.act_as_gm(scene, "delete a table")
        known = Index("table", [(own, own) for own in await _names(scene)])
        found = directory.whole_name(known, name, "/lookup show lists them.")
        return found, await change(scene, await take_lookups(scene, [found]))


async def quote(call: Call, cites: Iterable[Cite]) -> list[tuple[Cite, LookupRow]]:
    """The row for each number that the GM has a table for."""
    async with call.read() as scene:
        by_use = {use_of(name): name for name in await _names(scene)}
        tables: dict[str, Lookup] = {}
        quoted = []
        for cite in cites:
            name = next((by_use[use] for use in cite.uses if use in by_use), None)
            if not name:
                continue
            try:
                if name not in tables:
                    tables[name] = await library.load_lookup(scene.db, scene.guild, scene.table.id, name)
            except Damaged as damage:
                call.note_damage(damage)
                continue
            if row := tables[name].row(cite.number):
                quoted.append((cite, row))
        return quoted
