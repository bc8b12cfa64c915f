"""Undo, where the GM has freed prisoners since: a release stands, unless the capture itself is taken back."""

from dataclasses import replace

from bot.game.combat.fight import Fight
from bot.game.records import Trail
from bot.storage import ids, journal
from rules.campaign.releases import came_as_a_prisoner, held_in, state_before_release, with_freed
from rules.campaign.survivors import id_at_the_table
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter, State


class LaterReleases:
    """The releases since one action. Undo holds those prisoners again, rewinds, and then frees those it still holds."""

    def __init__(self, fight: Fight, action: int) -> None:
        self._fight = fight
        encounter = fight.encounter
        # Ids are ordered by time.
        later = {id: release.line for id, release in encounter.releases.items() if release.line > action}
        here = {id_at_the_table(encounter, fighter): fighter for fighter in encounter.fighters}
        self._lines = later
        self._here = {id: here[id] for id in later if id in here}
        self._to_repeat = {id: line for id, line in later.items() if id not in here or here[id].state is State.FREED}
        self._void: set[int] = set()

    def hold_again(self) -> None:
        encounter = self._fight.encounter
        self._fight.update(f.in_state(state_before_release(encounter, f)) for f in self._here.values())

    async def void_where_never_held(self, rewound: Encounter, trail: Trail) -> None:
        """Strike from the journal the release of each whom the rewound fight shows never to have been taken."""
        held = held_in(rewound)
        taken = {change.fighter for change in trail.changes if change.became is State.CAPTURED}
        for id, fighter in self._here.items():
            was_held_anyway = id in held or came_as_a_prisoner(fighter)
            if not was_held_anyway and (fighter.state is State.FREED or fighter.id in taken):
                await self._strike_out(self._lines[id], fighter)
                self._to_repeat.pop(id, None)
                self._void.add(id)
            elif id not in held:
                # They have joined this fight since, and an earlier one may still hold them.
                self._to_repeat[id] = self._lines[id]

    def freed_in(self, encounter: Encounter) -> Encounter:
        """Return a rewound encounter with the releases that stand."""
        standing = {id: release for id, release in encounter.releases.items() if id not in self._void}
        return with_freed(replace(encounter, releases=standing), self._to_repeat)

    async def _strike_out(self, source: int, fighter: Fighter) -> None:
        scene = self._fight.scene
        told = await journal.lines_of(scene.db, scene.guild, scene.table.id, source)
        lines = []
        for line in told:
            names = tuple(name for name in line.names if name != fighter.name)
            if line.kind != "freed":
                lines.append(line)
            elif names:
                lines.append(replace(line, names=names))
        await scene.retell(source, told, lines, ids.stamp_of(source))
