"""/lookup: the GM's own tables."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.game import access, directory
from bot.game.call import Call, Scene
from bot.game.importing.unreadable import Unreadable
from bot.game.records import PasteRecord, Shelf
from bot.game.table.library import change, lookups_in_the_way, take_lookups
from bot.importer.lookups.rows import Numbering, ReadTable
from bot.storage import actions, library
from bot.storage.actions import Action
from bot.storage.documents import Damaged
from rules.campaign.gm_tables import USES, Lookup, LookupRow, likely_use
from rules.errors import Refusal
from rules.text.names import Index, valid_name


@dataclass(frozen=True, slots=True)
class LookupPreview:
    """A table as it was read, before Save."""

    id: int
    lookup: Lookup
    not_read: list[str]
    numbering: Numbering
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


async def start(call: Call, name: str) -> int:
    """Open an empty table for a text to go into."""
    async with call.write() as scene:
        access.require_gm_if_any(scene, "add a table")
        empty = Lookup(valid_name(name, "table's name"), chosen_use=likely_use(name))
        draft = await scene.begin(PasteRecord(empty))
        return draft.id


async def _own_draft(scene: Scene, id: int) -> Action[PasteRecord]:
    action = await actions.load(scene.db, scene.place, id, PasteRecord)
    if action is None:
        raise Refusal("That table has been saved or discarded already.")
    access.require_author(scene, action)
    return action


async def _draft_of_the_gm(scene: Scene, id: int) -> Action[PasteRecord]:
    action = await _own_draft(scene, id)
    await access.act_as_gm(scene, "add a table")
    return action


async def pasted_text(call: Call, id: int) -> str:
    """The text of the caller's open table, as it was last given."""
    async with call.read() as scene:
        action = await _own_draft(scene, id)
        return action.record.text


async def offer(call: Call, id: int, text: str, read: ReadTable) -> LookupPreview:
    """Put what was read of a text into the open table, and return its preview."""
    async with call.write() as scene:
        action = await _draft_of_the_gm(scene, id)
        record = PasteRecord(replace(action.record.lookup, rows=read.rows), text, tuple(read.above), read.numbering)
        return await _preview(scene, await scene.amend(action, record))


async def keep_refused(call: Call, id: int, text: str, refusal: Refusal) -> Unreadable:
    """Keep a text that could not be read in the open table, for Edit."""
    async with call.write() as scene:
        action = await _draft_of_the_gm(scene, id)
        await scene.amend(action, PasteRecord(replace(action.record.lookup, rows=()), text))
        return Unreadable(id, str(refusal))


async def choose_use(call: Call, id: int, use: str) -> LookupPreview:
    """Say what the open table is to be quoted for: one of `USES`, or nothing."""
    async with call.write() as scene:
        action = await _draft_of_the_gm(scene, id)
        if use and use not in USES:
            raise Refusal("A table cannot be quoted for that.")
        record = replace(action.record, lookup=replace(_with_rows(action), chosen_use=use))
        return await _preview(scene, await scene.amend(action, record))


def _with_rows(action: Action[PasteRecord]) -> Lookup:
    if not action.record.lookup.rows:
        raise Refusal("That table has no rows yet. Run /lookup add again.")
    return action.record.lookup


async def _preview(scene: Scene, action: Action[PasteRecord]) -> LookupPreview:
    record = action.record
    replaces = await lookups_in_the_way(scene, [record.lookup])
    return LookupPreview(action.id, record.lookup, list(record.not_read), record.numbering, replaces)


async def save(call: Call, id: int) -> tuple[Lookup, int]:
    """Keep the open table, in the place of any that it replaces. Returns it with the id for Undo, or 0."""
    async with call.write() as scene:
        new = _with_rows(await _draft_of_the_gm(scene, id))
        await actions.remove(scene.db, id)
        replaced = await take_lookups(scene, await lookups_in_the_way(scene, [new]))
        return new, await change(scene, replaced, Shelf(lookups=(new,)))


async def discard(call: Call, id: int) -> None:
    async with call.write() as scene:
        await actions.remove(scene.db, (await _draft_of_the_gm(scene, id)).id)


async def names(call: Call) -> list[str]:
    async with call.read() as scene:
        access.require_gm(scene, "use their own tables")
        return await _names(scene)


async def uses(call: Call) -> dict[str, str]:
    """What each of the GM's tables is quoted for, by its name."""
    async with call.read() as scene:
        access.require_gm(scene, "use their own tables")
        return await library.lookup_uses(scene.db, scene.guild, scene.table.id)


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
        saved = await library.lookup_uses(scene.db, scene.guild, scene.table.id)
        by_use = {use: name for name, use in saved.items()}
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
            if row := tables[name].quoted_for(cite.number):
                quoted.append((cite, row))
        return quoted
