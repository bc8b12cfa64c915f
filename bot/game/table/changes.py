"""One change to many parts of a table at once, such as a rest or a release, and its Undo."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from bot.game import access
from bot.game.call import Call, Scene
from bot.game.characters import undoing
from bot.game.records import COMBAT, BrawlRecord, Edited, FightChange, TableRecord
from bot.game.table import secrets
from bot.storage import actions, characters, encounters, journal, survivors
from bot.storage.actions import Action
from bot.storage.characters import Character
from bot.storage.encounters import Stored
from rules.campaign.survivors import Survivor
from rules.character.sheet import Sheet
from rules.combat.encounter import Encounter
from rules.errors import Refusal, listed

# How many of the table's later blows, turns and brawls are looked through for one that stands.
_LATER_ACTIONS = 50


async def change_sheets(scene: Scene, record: TableRecord, changes: Iterable[tuple[Character, Sheet]]) -> TableRecord:
    """Store characters' new sheets, and note that in the record."""
    edits = tuple(Edited(one.id, one.owner, one.sheet, sheet) for one, sheet in changes if sheet != one.sheet)
    await characters.save_sheets(scene.db, {edit.character: edit.after for edit in edits})
    return replace(record, edits=edits)


async def change_people(
    scene: Scene, record: TableRecord, old: Iterable[Survivor], new: Iterable[Survivor]
) -> TableRecord:
    """Store the `new` in the place of the `old`, and note in the record those who differ."""
    before = {one.id: one for one in old}
    after = {one.id: one for one in new}
    was = tuple(one for id, one in before.items() if one != after.get(id))
    now = tuple(one for id, one in after.items() if one != before.get(id))
    await _swap_people(scene, was, now)
    return replace(record, people_before=was, people_after=now)


async def _swap_people(scene: Scene, old: tuple[Survivor, ...], new: tuple[Survivor, ...]) -> None:
    await survivors.remove(scene.db, scene.guild, scene.table.id, {one.id for one in old} - {one.id for one in new})
    await survivors.save(scene.db, scene.guild, scene.table.id, *new)


async def change_fights(scene: Scene, record: TableRecord, changed: Callable[[Stored], Encounter]) -> TableRecord:
    """Change every fight of the table, and note that in the record. It comes before any change to sheets."""
    fights = {}
    for stored in await encounters.at_table(scene.db, scene.guild, scene.table.id):
        after = changed(stored)
        if after != stored.encounter:
            await encounters.save(scene.db, scene.guild, scene.table.id, stored.channel, after, stored.action)
            fights[stored.channel] = FightChange(encounters.as_stored(stored.encounter), encounters.as_stored(after))
    return replace(record, fights=fights)


async def undo(call: Call, id: int) -> TableRecord:
    """Take back a rest, a journey or a release. Returns its record, with the edits as Undo has made them."""
    async with call.write() as scene:
        access.require_gm(scene, "undo")
        action = await scene.action(id, TableRecord)
        record = action.record
        if record.undone:
            raise Refusal("This has been undone.")
        day_before, day_after = record.days
        if scene.table.day != day_after:
            raise Refusal("A rest since is in the way. Undo that first.")
        await _require_no_fight_since(scene, id)
        await _put_fights_back(scene, record)
        await _put_people_back(scene, record)
        reversals = await _put_sheets_back(scene, action)
        await journal.strike_out(scene.db, scene.guild, scene.table.id, record.told)
        await secrets.hide(scene, record.revealed)
        await scene.save_table(replace(scene.table, day=day_before))
        await scene.amend(action, replace(record, undone=True))
        return replace(record, edits=reversals)


async def _require_no_fight_since(scene: Scene, id: int) -> None:
    for kind in COMBAT:
        for later in await actions.since(scene.db, scene.guild, scene.table.id, id, kind, _LATER_ACTIONS):
            is_cancelled = isinstance(later.record, BrawlRecord) and later.record.cancelled
            if not (later.record.trail.undone or is_cancelled):
                raise Refusal("A fight since is in the way.")


async def _put_fights_back(scene: Scene, record: TableRecord) -> None:
    now = {stored.channel: stored for stored in await encounters.at_table(scene.db, scene.guild, scene.table.id)}
    if not all(_is_as_left(now.get(channel), change) for channel, change in record.fights.items()):
        raise Refusal("A change to an encounter since is in the way.")
    people = {one.id for one in record.people_after}
    for channel, stored in now.items():
        if channel in record.fights:
            before = record.fights[channel].before
            await encounters.save(scene.db, scene.guild, scene.table.id, channel, before, stored.action)
        elif any(foe.past and foe.past.id in people for foe in (*stored.encounter.fighters, *stored.encounter.unseen)):
            raise Refusal("Someone whom it changed has been brought into an encounter since, which is in the way.")


def _is_as_left(stored: Stored | None, change: FightChange) -> bool:
    """Whether a fight is as the change left it. Its characters' sheets are looked after apart."""
    if stored is None:
        return False
    now = stored.encounter
    ids = change.after.character_ids
    return now.character_ids == ids and now.without(ids) == change.after.without(ids)


async def _put_people_back(scene: Scene, record: TableRecord) -> None:
    if not record.people_before:
        return
    now: Mapping[int, Survivor] = {one.id: one for one in await survivors.load(scene.db, scene.guild, scene.table.id)}
    if changed := [one.name for one in record.people_after if now.get(one.id) != one]:
        raise Refusal(f"A change to {listed(changed)} since is in the way.")
    before = tuple(replace(one, met=now.get(one.id, one).met) for one in record.people_before)
    await _swap_people(scene, record.people_after, before)


async def _put_sheets_back(scene: Scene, action: Action[TableRecord]) -> tuple[Edited, ...]:
    """Undo the change to each sheet that still exists."""
    edits = {edit.character: edit for edit in action.record.edits}
    reversals = []
    for character in await characters.by_ids(scene.db, scene.guild, edits):
        edit = edits[character.id]
        if edit.after.dead and not character.sheet.dead:
            raise Refusal(f"{character.name} has escaped death since, which is in the way.")
        reversals.append(await undoing.take_back(scene, action.id, edit, character))
    return tuple(reversals)
