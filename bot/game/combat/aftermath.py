"""What a table keeps of a fight beyond its encounter: a line in the journal, and the foes who outlast it.

Both follow from the encounter as it stands, so whatever changes that, Undo included, changes them.
"""

from collections.abc import Mapping
from dataclasses import replace

from bot.game.call import Elsewhere, Scene
from bot.storage import encounters, ids, survivors
from bot.storage.journal import lines_of
from rules.campaign import journal
from rules.campaign.survivors import Survivor, id_at_the_table, survivors_of
from rules.combat.encounter import Encounter
from rules.combat.fighter import LastFight
from rules.errors import Refusal, listed
from rules.text.names import by_kind

MAX_SURVIVORS = 300


class Memory:
    """Keeps the journal and the survivors in step with one encounter.

    It knows what is stored, and so writes only what has changed.
    """

    def __init__(self, scene: Scene, encounter: Encounter) -> None:
        self._scene = scene
        self._start_with(encounter)

    def _start_with(self, encounter: Encounter) -> None:
        self._id = encounter.id
        self._told = journal.of_fight(encounter)
        self._kept = survivors_of(encounter)
        self._was_being_set_up = encounter.stage == "open"

    def _follow(self, encounter: Encounter) -> None:
        """Start afresh if a new fight has taken the place of the last. What is stored of that one stays."""
        if encounter.id != self._id:
            self._start_with(Encounter(encounter.id))

    async def go_back_to(self, encounter: Encounter) -> None:
        """Follow Undo back to an earlier fight, and strike the one that had replaced it from the journal."""
        if encounter.id != self._id:
            await self._scene.retell(self._id, self._told, ())
            self._start_with(encounter)
            # It may have gained fighters since its line was written.
            scene = self._scene
            self._told = tuple(await lines_of(scene.db, scene.guild, scene.table.id, encounter.id))

    async def tell_of(self, encounter: Encounter, action: int | None = None) -> None:
        """Write the fight's line in the journal, just before the lines of `action`, its latest, such as a capture."""
        self._follow(encounter)
        lines = journal.of_fight(encounter)
        at = None
        if action:
            at = ids.stamp_of(action) - 1
        await self._scene.retell(encounter.id, self._told, lines, at)
        self._told = lines

    async def keep_survivors(self, encounter: Encounter) -> None:
        """Store the foes who outlast the fight as it stands, and remove those who no longer do."""
        self._follow(encounter)
        scene = self._scene
        was = self._kept
        now = survivors_of(encounter)
        self._kept = now
        present = {id_at_the_table(encounter, fighter) for fighter in encounter.fighters}
        # One who is only taken off the roster stays at the table.
        gone = [id for id in present if was.get(id) and not now.get(id)]
        gone += [id for id, kept in now.items() if kept is None and id not in was]
        is_being_set_up = encounter.stage == "open"
        changed = [kept for id, kept in now.items() if kept and kept != was.get(id)]
        came_back = {foe.past.id for foe in encounter.fighters if foe.past}
        if is_being_set_up:
            # Being put into an encounter that is only prepared changes nobody.
            changed = [kept for kept in changed if kept.id in was or kept.id not in came_back]
        if known := {id for id in (*gone, *(kept.id for kept in changed)) if was.get(id)}:
            await self._require_not_moved_on(encounter, known)
            changed = await self._still_this_fights(changed, {id: was[id] for id in known})
        if self._was_being_set_up and not is_being_set_up:
            changed += [kept for id in came_back if (kept := now.get(id)) and kept not in changed]
        self._was_being_set_up = is_being_set_up
        await survivors.remove(scene.db, scene.guild, scene.table.id, gone)
        if any(kept.id not in was for kept in changed):
            changed = await self._with_room(changed)
        await survivors.save(scene.db, scene.guild, scene.table.id, *self._as_met(encounter, changed))

    def _as_met(self, encounter: Encounter, changed: list[Survivor]) -> list[Survivor]:
        """Mark these as changed here, and as met today unless in a new disguise or in a fight that is being set up."""
        here = LastFight(self._scene.call.channel, ids.stamp())
        foes = (foe for foe in encounter.fighters if encounter.stage == "open" or foe.is_in_a_new_disguise)
        unrecognised = {foe.past.id for foe in foes if foe.past}
        marked = [replace(kept, last_fight=here) for kept in changed]
        return [kept if kept.id in unrecognised else kept.met_on(self._scene.table.day, here.at) for kept in marked]

    async def _still_this_fights(self, changed: list[Survivor], was: Mapping[int, Survivor | None]) -> list[Survivor]:
        """Refuse to change those whom another channel's fight has changed since, and leave the forgotten forgotten."""
        scene = self._scene
        stored = {one.id: one for one in await survivors.load(scene.db, scene.guild, scene.table.id)}
        for id, old in was.items():
            one = stored.get(id)
            is_changed_elsewhere = (
                one and one != old and one.last_fight and one.last_fight.channel != scene.call.channel
            )
            if one and is_changed_elsewhere and not self._was_being_set_up:
                raise Refusal(f"{one.name} has been in another fight since, so this one cannot change them.")
        forgotten = {id: old.status for id, old in was.items() if old and id not in stored}
        # An introduction since this fight began is in what is stored, and not in the fight.
        as_stored = (replace(kept, met=stored.get(kept.id, kept).met) for kept in changed)
        return [kept for kept in as_stored if forgotten.get(kept.id) != kept.status]

    async def _require_not_moved_on(self, encounter: Encounter, changing: set[int]) -> None:
        """Refuse to change a kept foe who has gone on to another channel's fight, which now decides their fate."""
        scene = self._scene
        came_back = {foe.past.id for foe in encounter.fighters if foe.past}
        for stored in await encounters.at_table(scene.db, scene.guild, scene.table.id, but=scene.call.channel):
            for foe in stored.encounter.fighters:
                if not (foe.past and foe.past.id in changing):
                    continue
                # An encounter that is only being prepared has no claim on them.
                is_later = stored.encounter.id > encounter.id and stored.encounter.stage != "open"
                if foe.past.id not in came_back or is_later:
                    message = f"{foe.name} has gone on to another fight, so this one cannot change them. They are in"
                    raise Elsewhere(message, stored.channel)

    async def _with_room(self, changed: list[Survivor]) -> list[Survivor]:
        """Leave out the new survivors for whom the table has no room, and say so."""
        scene = self._scene
        stored = {kept.id for kept in await survivors.load(scene.db, scene.guild, scene.table.id)}
        new = [kept for kept in changed if kept.id not in stored]
        room = max(0, MAX_SURVIVORS - len(stored))
        if left_out := new[room:]:
            names = listed(by_kind(kept.name for kept in left_out))
            scene.call.note(f"A table keeps {MAX_SURVIVORS} people, so not {names}. /prisoners forget makes room.")
        return [kept for kept in changed if kept not in left_out]
