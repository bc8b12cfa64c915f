"""A channel's encounter while a transaction works on it."""

from collections.abc import Iterable
from dataclasses import replace

from bot.game import people
from bot.game.records import Trail
from bot.game.scene import Scene
from bot.storage import characters, documents, encounters
from rules.combat.changes import Change, changes
from rules.combat.encounter import Encounter, require_room
from rules.combat.fighter import Fighter, Side
from rules.errors import Refusal, listed
from rules.foes import Foe, read_mentions, tweak


class Elsewhere(Refusal):
    """A refusal whose way out lies in another channel."""

    def __init__(self, message: str, channel: int) -> None:
        super().__init__(message)
        self.channel = channel


class Fight:
    def __init__(self, scene: Scene, encounter: Encounter, action: int | None) -> None:
        self.scene, self.encounter = scene, encounter
        # The latest combat action.
        self.action = action
        self._stored = {fighter.id: fighter.sheet for fighter in encounter.fighters}

    @classmethod
    async def load(cls, scene: Scene) -> "Fight":
        """The channel's fight, or an empty one."""
        found = await encounters.load(scene.db, **scene.place)
        return cls(scene, *found) if found else cls(scene, Encounter(documents.new_id()), None)

    @classmethod
    async def existing(cls, scene: Scene) -> "Fight":
        fight = await cls.load(scene)
        if not fight.encounter.fighters:
            raise Refusal("There is no encounter in this channel. /brawl, /attack or /encounter add starts one.")
        return fight

    def start_afresh(self) -> None:
        self.encounter, self.action = Encounter(documents.new_id()), None

    async def save(self) -> None:
        scene, fighters = self.scene, self.encounter.fighters
        sheets = {f.id: f.sheet for f in fighters if f.is_character and f.sheet != self._stored[f.id]}
        await characters.save_sheets(scene.db, sheets)
        self._stored.update(sheets)
        await encounters.save(scene.db, **scene.place, encounter=self.encounter, action=self.action)

    def trail(self) -> Trail:
        e = self.encounter
        return Trail(e.id, self.action, e.stage, e.round, e.struck, e.turn)

    def require_no_muster(self) -> None:
        if self.encounter.stage == "muster":
            raise Refusal(
                "A brawl here is waiting for its rolls: the GM must Resolve or Cancel it first. "
                "/brawl on its own shows it again, and /encounter add brings in more foes."
            )

    def update(self, fighters: Iterable[Fighter]) -> tuple[Change, ...]:
        before, self.encounter = self.encounter, self.encounter.with_fighters(fighters)
        return changes(before.fighters, self.encounter.fighters)

    def enter(self, newcomers: Iterable[Fighter]) -> None:
        """Bring characters in, or back from sitting out. One who is here already only changes side."""
        here, entering = self.encounter.by_id, []
        for newcomer in newcomers:
            if newcomer.sheet.dead:
                raise Refusal(f"{newcomer.name} is dead. /character show offers Fate, if any is left.")
            self._stored.setdefault(newcomer.id, newcomer.sheet)
            entering.append(replace(here.get(newcomer.id, newcomer), side=newcomer.side, sitting_out=False))
        self.update(entering)

    async def bring(self, text: str, side: Side, cast: people.Cast) -> list[int]:
        """Add everyone in a typed list to a side, and return their ids."""
        named, foes = [], []
        mentions = read_mentions(text, lambda name: cast.names.exact(name) is not None)
        require_room(sum(mention.copies for mention in mentions))
        for mention in mentions:
            if people.means_party(mention.name):
                named += [people.as_fighter(member, side) for member in await people.living_party(self.scene)]
                continue
            fighter = await cast.find(mention.name, side)
            if not fighter.is_character:
                foe, notes = tweak(Foe(fighter.sheet, fighter.traits), mention.tweaks)
                foes.append((people.as_fighter(foe, side), mention.copies))
                self.scene.call.notes += notes
            elif mention.copies > 1 or mention.tweaks:
                raise Refusal(f"{fighter.name} is a player's character, and cannot be copied or tweaked.")
            else:
                named.append(fighter)
        self.enter(named)
        last = self.encounter.last_foe
        self.encounter = self.encounter.with_foes(foes, (seat.name for seat in cast.seats))
        return [*(fighter.id for fighter in named), *range(last + 1, self.encounter.last_foe + 1)]

    async def absent(self) -> list[characters.Character]:
        """The living members of the party who are not in this encounter."""
        here = self.encounter.by_id
        return [member for member in await people.party(self.scene) if not member.sheet.dead and member.id not in here]

    async def note_absent(self, advice: str) -> None:
        """A fight that began with one character's blow leaves the others out, which is easy to miss."""
        if absent := [member.name for member in await self.absent()]:
            self.scene.call.notes.append(f"Not in this fight: {listed(absent)}. {advice}")

    async def busy_elsewhere(self) -> dict[int, int]:
        return await encounters.mustering_elsewhere(self.scene.db, **self.scene.place)

    def require_free(self, busy: dict[int, int]) -> None:
        """A character is in one open brawl at a time."""
        for fighter in self.encounter.brawlers:
            if fighter.id in busy:
                message = f"{fighter.name} is in an open brawl already. Resolve it, Cancel it or Sit out in"
                raise Elsewhere(message, busy[fighter.id])
