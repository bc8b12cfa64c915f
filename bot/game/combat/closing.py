"""/encounter remove and end: taking fighters out or closing the fight, and Undo of either."""

from dataclasses import dataclass, replace

from bot.game import access
from bot.game.brawl import calling
from bot.game.brawl.muster import waiting_in
from bot.game.call import Call
from bot.game.combat import next_fight, unseen
from bot.game.combat.fight import Fight
from bot.game.combat.releases import LaterReleases
from bot.game.combat.setup import save_roster
from bot.game.records import BrawlRecord, RosterRecord
from bot.storage import actions, characters, encounters, ids
from rules.campaign.survivors import left_by
from rules.combat.encounter import MAX_FIGHTERS, Encounter, require_room
from rules.combat.foes import read_mentions
from rules.errors import Refusal, listed
from rules.text.names import Index, by_kind
from rules.undo.changes import changes, revert
from rules.undo.revisions import revision, rewind


@dataclass(frozen=True, slots=True)
class Closed:
    """An encounter to show, the names of those in sight who have just left it, and the id for Undo, or 0."""

    encounter: Encounter
    undo: int
    removed: tuple[str, ...] = ()


async def remove(call: Call, names: str) -> Closed:
    """Take fighters out of the encounter."""
    async with call.write() as scene:
        await access.act_as_gm(scene, "remove fighters")
        fight = await Fight.existing(scene)
        known = Index("", [(f.name, f) for f in (*fight.encounter.fighters, *fight.encounter.rematch)])
        mentions = read_mentions(names, lambda name: known.exact(name) is not None)
        if any(mention.copies > 1 for mention in mentions):
            raise Refusal("Name each fighter to remove, as in Goblin 1, Goblin 2.")
        await next_fight.follow_rematch(fight, *(mention.name for mention in mentions))
        before = fight.encounter
        gone = {}
        hidden = []
        for mention in mentions:
            if alike := unseen.meant_by(before, mention.name, marked=bool(mention.tweaks)):
                hidden += alike
                call.aside(f"Removed while unseen: {alike[0].name} ×{len(alike)}.")
            else:
                fighter = before.names.find(mention.name)
                gone[fighter.id] = fighter.name
                if mention.tweaks:
                    call.aside(f"Took {mention.name} ({mention.tweaks}) for {fighter.name}.")
                if fighter.true_name:
                    call.aside(f"The players knew {fighter.true_name} only as {fighter.name}.")
        fallen = [f for f in before.fighters if f.id in gone and not (f.standing or f.is_character)]
        remaining = before.without([*gone, *(foe.id for foe in hidden)])
        fight.encounter = replace(remaining, cleared=(*before.cleared, *fallen)[-MAX_FIGHTERS:])
        call.outbox.unseen = not gone
        await save_roster(fight)
        cost = changes(before.fighters, fight.encounter.fighters)
        action = await scene.begin(RosterRecord(revision(before, fight.encounter), fight.action, cost, scene.table.day))
        return Closed(fight.encounter, action.id, tuple(gone.values()))


async def end(call: Call) -> Closed:
    """Close the channel's encounter, and return it as it stood at its end."""
    async with call.write() as scene:
        await access.act_as_gm(scene, "end an encounter")
        table = await encounters.table_of(scene.db, scene.guild, call.channel)
        if table is None:
            raise Refusal("There is no encounter in this channel to end.")
        if table != scene.table.id:
            # A thread's fight may be left over from the table at which its channel played before.
            left_over = await Fight.load(await scene.at_table(table))
            if left_over.encounter.is_empty and not call.outbox.damage:
                raise Refusal("There is no encounter in this channel to end.")
            await _wind_up(left_over)
            await encounters.remove(scene.db, scene.guild, call.channel)
            return Closed(Encounter(left_over.encounter.id), 0)
        fight = await Fight.load(scene)
        if fight.encounter.is_empty and fight.encounter.stage == "open" and not call.outbox.damage:
            raise Refusal("There is no encounter in this channel to end.")
        return await _close(fight)


async def _wind_up(fight: Fight) -> None:
    if await calling.call_off(fight):
        fight.note("Its brawl is called off, and any Fortune spent in it is given back.")
    await next_fight.end_conditions(fight)


async def _close(fight: Fight) -> Closed:
    scene = fight.scene
    before = fight.encounter
    muster = await waiting_in(fight)
    latest = fight.action
    await _wind_up(fight)
    if before.unseen:
        scene.call.aside(f"Never revealed, and gone now: {listed(dict.fromkeys(f.name for f in before.unseen))}.")
    if kept := [foe.name for foe in left_by(before)]:
        fight.note(f"Still at the table, in /prisoners: {listed(by_kind(kept))}.")
    # An empty one takes its place, which goes on counting the channel's fights and noting who is freed.
    empty = Encounter(ids.new_id(), number=before.number + 1)
    await encounters.save(scene.db, **scene.place, encounter=empty, action=None)
    shown = encounters.with_characters(before, await characters.by_ids(scene.db, scene.guild, before.character_ids))
    if before.is_empty:
        return Closed(shown, 0)
    cost = changes(before.fighters, shown.fighters)
    record = RosterRecord(revision(before, empty), latest, cost, scene.table.day, muster.record if muster else None)
    return Closed(shown, (await scene.begin(record)).id)


async def undo(call: Call, id: int) -> Encounter:
    """Bring back those who were removed, or the fight that was closed."""
    async with call.write() as scene:
        access.require_gm(scene, "undo")
        action = await scene.action(id, RosterRecord)
        record = action.record
        fight = await Fight.load(scene)
        _require_nothing_in_the_way(fight, record)
        earlier = LaterReleases(fight, id).freed_in(rewind(fight.encounter, record.revision))
        _require_room_for_all(earlier)
        await fight.restore(earlier)
        # The walker has put the states back, and the amounts are given back by difference.
        fight.update(revert(fighter, record.changes) for fighter in fight.encounter.fighters)
        if record.revision.began_a_new_fight:
            await _take_up_again(fight, record)
        await save_roster(fight)
        await scene.amend(action, replace(record, undone=True))
        return fight.encounter


def _require_nothing_in_the_way(fight: Fight, record: RosterRecord) -> None:
    now = fight.encounter
    if record.undone:
        raise Refusal("This has been undone.")
    if record.day != fight.scene.table.day:
        raise Refusal("A rest since is in the way, so it cannot be undone. /encounter add brings fighters in anew.")
    if now.id != record.revision.after.id:
        raise Refusal("Another fight has taken this one's place since, so it cannot be undone.")
    if record.revision.began_a_new_fight:
        if not now.is_empty:
            raise Refusal("A new encounter has begun here since, and is in the way. /encounter show says who is in it.")
    elif fight.action != record.action:
        raise Refusal("A blow or a brawl since is in the way. Undo that first, or use /encounter add.")


def _require_room_for_all(encounter: Encounter) -> None:
    require_room(len(encounter.fighters) + len(encounter.unseen))
    names = [fighter.name for fighter in encounter.fighters if not fighter.is_character]
    if twice := dict.fromkeys(name for name in names if names.count(name) > 1):
        raise Refusal(
            f"Another {listed(twice)} has been added since, and is in the way. /encounter remove takes one out."
        )


async def _take_up_again(fight: Fight, record: RosterRecord) -> None:
    """Make the closed fight's latest action the latest again, and open its muster if it had one."""
    scene = fight.scene
    if record.action is None or not await actions.exists(scene.db, record.action):
        return
    fight.action = record.action
    if record.muster:
        await scene.amend(await scene.action(record.action, BrawlRecord), record.muster)
        fight.note("Its brawl waits for its rolls again. /brawl on its own shows it.")
