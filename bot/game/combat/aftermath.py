"""What a table keeps of a fight beyond its encounter: a line in the journal, and the foes who outlast it.

Both follow from the encounter as it stands, so whatever changes that, Undo included, changes them.
"""

from dataclasses import replace

from bot.game.call import Elsewhere, Scene
from bot.storage import encounters, ids, survivors
from bot.storage.journal import lines_of
from rules.campaign import journal
from rules.campaign.survivors import Survivor, id_at_the_table, survivors_of
from rules.combat.encounter import Encounter
from rules.combat.fighter import Meeting
from rules.errors import listed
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
        changed = [kept for id, kept in now.items() if kept and kept != was.get(id)]
        if known := {id for id in (*gone, *(kept.id for kept in changed)) if was.get(id)}:
            await self._require_not_moved_on(encounter, known)
        await survivors.remove(scene.db, scene.guild, scene.table.id, gone)
        if any(kept.id not in was for kept in changed):
            changed = await self._with_room(changed)
        await survivors.save(scene.db, scene.guild, scene.table.id, *self._as_met(encounter, changed))

    def _as_met(self, encounter: Encounter, changed: list[Survivor]) -> list[Survivor]:
        """Note that these were met today, unless in a new disguise or in a fight that is only being set up."""
        now = Meeting(self._scene.table.day, ids.stamp())
        unrecognised = {
            foe.past.id
            for foe in encounter.fighters
            if foe.past and (encounter.stage == "open" or foe.name != foe.past.name)
        }
        return [kept if kept.id in unrecognised else replace(kept, met=now) for kept in changed]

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
