"""A channel's encounter while one transaction works on it."""

from collections.abc import Container, Iterable
from dataclasses import replace

from bot.game import access, directory
from bot.game.call import Elsewhere, R, Scene
from bot.game.combat import news
from bot.game.combat.aftermath import Memory
from bot.game.combat.recruits import Recruits
from bot.game.records import Trail
from bot.storage import characters, encounters, ids, survivors
from bot.storage.actions import Action
from bot.storage.characters import Character
from rules.campaign import loot, people
from rules.campaign.moments import Moment, moment_of
from rules.campaign.survivors import id_at_the_table
from rules.character.sheet import require_alive
from rules.combat import stages
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter, Side, State
from rules.combat.holds import with_holds_in_step
from rules.combat.outcome import with_arrows_in_step, with_conditions_back, with_conditions_lifted
from rules.combat.stages import Event
from rules.errors import Refusal, listed
from rules.turns.initiative import outdates_the_card, pass_turn
from rules.undo.changes import Change, changes
from rules.undo.revisions import revision


class Fight:
    """The encounter as it is being changed, with what `save` and `record` need to know of how it was."""

    def __init__(self, scene: Scene, encounter: Encounter, action: int | None) -> None:
        self.scene = scene
        self.encounter = encounter
        # The latest combat action.
        self.action = action
        self._stored_sheets = {fighter.id: fighter.sheet for fighter in (*encounter.fighters, *encounter.rematch)}
        self._recorded = encounter
        # Everyone whom the party has met already.
        self._met = set(self._stored_sheets)
        self._loaded = encounter
        self._was_decided = encounter.decided
        self._memory = Memory(scene, encounter)
        self._unrecorded: tuple[Change, ...] = ()

    @classmethod
    async def load(cls, scene: Scene) -> "Fight":
        """The channel's fight, or an empty one."""
        found = await encounters.load(scene.db, **scene.place, on_damage=scene.call.note_damage)
        if found is None:
            return cls(scene, Encounter(ids.new_id()), None)
        encounter, action = found
        if people.may_be_out_of_date(encounter):
            kept = await survivors.load(scene.db, scene.guild, scene.table.id)
            encounter = people.up_to_date(encounter, kept, scene.call.channel)
        return cls(scene, encounter, action)

    @classmethod
    async def existing(cls, scene: Scene) -> "Fight":
        """The channel's fight. It refuses if there is nobody in it whom the caller can see."""
        fight = await cls.load(scene)
        sees_someone_unseen = fight.encounter.unseen and access.sees_foes(scene)
        if not (fight.encounter.fighters or sees_someone_unseen):
            raise Refusal("There is no encounter in this channel. /brawl, /attack or /encounter add starts one.")
        return fight

    @property
    def moment(self) -> Moment:
        """How far the story has got in this channel."""
        return moment_of(self.scene.table.day, self.encounter)

    def note(self, text: str) -> None:
        self.scene.call.note(text)

    async def save(self) -> None:
        """Store the encounter, its characters' sheets, its line in the journal and its survivors."""
        self._follow_through()
        self.encounter = stages.reviewed(self.encounter)
        await self.save_sheets()
        await self._memory.tell_of(self.encounter, self.action)
        await encounters.save(self.scene.db, **self.scene.place, encounter=self.encounter, action=self.action)
        if dread := news.of_dread(self.encounter, self._met, for_caller=access.sees_foes(self.scene)):
            self.scene.call.outbox.dread = dread
        self.scene.call.outbox.notes += news.of_bleeding(self._loaded, self.encounter)
        if self.encounter.stage == "lull" and not self._loaded.decided and loot.has_loot(self.encounter):
            self.note("There is loot: /encounter show has its button.")
        self.scene.call.outbox.card_outdated = outdates_the_card(self._loaded, self.encounter)

    async def store(self, record: R, replacing: Action[R] | None = None) -> Action[R]:
        """Store a record as the fight's latest action, and save the fight."""
        if replacing:
            action = await self.scene.amend(replacing, record)
        else:
            action = await self.scene.begin(record)
        self.action = action.id
        await self.save()
        return action

    async def save_sheets(self) -> None:
        """Store the characters' sheets that have changed, and the survivors, but not the encounter."""
        fighters = self.encounter.fighters
        changed = {f.id: f.sheet for f in fighters if f.is_character and f.sheet != self._stored_sheets[f.id]}
        await characters.save_sheets(self.scene.db, changed)
        self._stored_sheets.update(changed)
        await self._memory.keep_survivors(self.encounter)

    async def restore(self, encounter: Encounter, undone: Encounter | None = None) -> None:
        """Go back to an earlier encounter, with each character's sheet as it is stored now.

        `undone` is this one as it was before the dice, which is how the table is to remember those who were in it.
        """
        if undone:
            await self._memory.keep_survivors(undone)
        found = await characters.by_ids(self.scene.db, self.scene.guild, encounter.character_ids)
        here = [character for character in found if character.table == self.scene.table.id]
        self._stored_sheets.update({character.id: character.sheet for character in here})
        self.encounter = encounters.with_characters(encounter, here)
        self._met.update(encounter.by_id)
        self._was_decided = self.encounter.decided
        await self._memory.go_back_to(self.encounter)

    def trail(self) -> Trail:
        """The empty trail of a new combat action."""
        return Trail(self.encounter.id, self.action, day=self.scene.table.day)

    def record(self, trail: Trail) -> Trail:
        """Add to an action's trail all that has happened since the fight was loaded, or last recorded."""
        self._follow_through()
        before = self._recorded
        after = self.encounter
        joined = after.by_id.keys() - before.by_id.keys() - set(trail.joined)
        trail = replace(
            trail.plus(self._unrecorded),
            encounter=after.id,
            joined=(*trail.joined, *sorted(joined)),
            revisions=(*trail.revisions, revision(before, after)),
        )
        self._recorded = after
        self._unrecorded = ()
        return trail

    def start_afresh(self) -> None:
        """Replace the encounter with an empty one, in which the unseen go on waiting.

        Foes go on being numbered from the old fight, so that Undo can bring its own back beside them.
        """
        old = self.encounter
        self.encounter = Encounter(ids.new_id(), last_foe=old.last_foe, unseen=old.unseen, number=old.number + 1)
        self.action = None
        self._was_decided = False
        if old.unseen and access.sees_foes(self.scene):
            waiting = listed(dict.fromkeys(foe.name for foe in old.unseen))
            self.scene.call.aside(f"Still unseen, and waiting in the new fight: {waiting}.")

    def happen(self, event: Event) -> None:
        """Move the encounter to the stage that follows an event."""
        self.encounter = stages.after(self.encounter, event)

    def require_no_muster(self) -> None:
        stages.require(self.encounter, Event.BLOW)

    def update(self, fighters: Iterable[Fighter]) -> tuple[Change, ...]:
        """Replace fighters by id. Returns what that cost each of them."""
        return self.become(self.encounter.with_fighters(fighters))

    def become(self, encounter: Encounter) -> tuple[Change, ...]:
        """Take the encounter as the rules have left it. Returns what that cost each fighter."""
        if encounter is self.encounter:
            return ()
        cost = changes(self.encounter.fighters, encounter.fighters)
        self.encounter = encounter
        self._unrecorded += cost
        return cost

    def note_ended(self, cost: Iterable[Change], heading: str = "Over") -> None:
        """Say which conditions have run out."""
        self.scene.call.outbox.notes += news.of_conditions(self.encounter, cost, heading)

    def note_things(self, cost: Iterable[Change], heading: str) -> None:
        """Say whose things have become fewer or more."""
        self.scene.call.outbox.notes += news.of_things(self.encounter, cost, heading)

    def enter(self, newcomers: Iterable[Fighter]) -> None:
        """Bring characters in, or back from sitting out. One who is here already only changes side."""
        here = self.encounter.by_id
        entering = []
        for newcomer in newcomers:
            require_alive(newcomer.sheet)
            # The end of the last fight may have changed their sheet since it was looked up.
            sheet = self._stored_sheets.setdefault(newcomer.id, newcomer.sheet)
            if newcomer.id in here:
                fighter = replace(here[newcomer.id], side=newcomer.side, sitting_out=False)
            else:
                fighter = replace(newcomer, sheet=sheet, sitting_out=False)
            if fighter.sheet.prisoner and fighter.id not in here:
                fighter = replace(fighter, state=State.CAPTURED)
            entering.append(fighter)
        self.update(entering)

    def admit(self, recruits: Recruits, taken: Iterable[str]) -> list[int]:
        """Bring recruits in, with foes numbered past the names `taken`, and return their ids."""
        self.enter([*recruits.characters, *recruits.prisoners])
        self.set_free(named.id for named in recruits.characters)
        self._require_once(foe for foe, _ in (*recruits.foes, *recruits.unseen))
        first_foe = self.encounter.last_foe + 1
        self.encounter = self.encounter.with_foes(recruits.foes, taken)
        foes = range(first_foe, self.encounter.last_foe + 1)
        if recruits.unseen:
            self.encounter = self.encounter.with_unseen(recruits.unseen)
        return [*(fighter.id for fighter in recruits.characters), *foes]

    def _require_once(self, foes: Iterable[Fighter]) -> None:
        """Refuse a survivor who is in the fight already, or is named twice."""
        here = {id_at_the_table(self.encounter, f) for f in (*self.encounter.fighters, *self.encounter.unseen)}
        for foe in foes:
            if foe.past and foe.past.id in here:
                raise Refusal(f"{foe.name} is in this fight already. /encounter edit can stand them up.")
            if foe.past:
                here.add(foe.past.id)

    def free_prisoners_of(self, winner: Side | None, but: Container[int] = ()) -> list[Fighter]:
        """Free the prisoners of the side that has won, and return them."""
        captives = (f for f in self.encounter.fighters if f.sheet.prisoner and f.id not in but)
        freed = [fighter.in_state(State.STANDING) for fighter in captives if fighter.side is winner]
        if freed:
            self.update(freed)
        return freed

    def note_freed(self, freed: list[Fighter]) -> None:
        if freed:
            self.note(f"Freed: {listed(fighter.name for fighter in freed)}.")

    def _follow_through(self) -> None:
        """Do what follows from the state of the fight, whichever command has brought that about."""
        self._free_if_won()
        self._pass_the_turn_of_the_fallen()
        self._keep_conditions_in_step()
        if not self._was_decided:
            self.note_ended(self.become(with_holds_in_step(self.encounter)))
        if any(fighter.loosed or fighter.retrieved for fighter in self.encounter.fighters):
            cost = self.become(with_arrows_in_step(stages.reviewed(self.encounter)))
            self.note_things(cost, "Half of what was shot is found after a win")

    def _pass_the_turn_of_the_fallen(self) -> None:
        """Pass the turn on from someone who has just fallen in it."""
        encounter = self.encounter
        acting = encounter.acting
        before = self._loaded.acting
        if not (acting and before and self._loaded.id == encounter.id and acting.id == before.id):
            return
        # A character who flees in Terror may yet spend Fortune, and ends their own turn.
        may_come_back = acting.is_character and acting.state is State.FLED
        goes_on = encounter.stage in ("open", "fighting") and encounter.contested
        if goes_on and before.standing and not (acting.standing or may_come_back):
            self.note_ended(self.become(pass_turn(encounter, self.scene.rng)))

    def _keep_conditions_in_step(self) -> None:
        """End the fight's conditions as it is decided, and bring them back if it goes on."""
        reviewed = stages.reviewed(self.encounter)
        if reviewed.decided and not self._was_decided:
            self.note_ended(self.become(with_conditions_lifted(reviewed)), "Over with the fight")
        elif reviewed.lifted and not reviewed.decided:
            self.become(with_conditions_back(reviewed))
            self.note_ended(changes(self.encounter.fighters, reviewed.fighters), "Back, as the fight goes on")
        self._was_decided = reviewed.decided

    def _free_if_won(self) -> None:
        """Free the winners' prisoners when the last opponent has just fallen to a blow, or to the GM's word."""
        if self._loaded.victor is None and self.encounter.stage in ("fighting", "lull"):
            held_before = {f.id for f in self._loaded.fighters if f.sheet.prisoner}
            victor = stages.reviewed(self.encounter).victor
            self.note_freed(self.free_prisoners_of(victor, but=self.encounter.by_id.keys() - held_before))

    def set_free(self, ids: Iterable[int]) -> None:
        """Free any prisoners among these fighters, whom the GM has called to fight by name."""
        here = self.encounter.by_id
        for prisoner in (here[id] for id in ids if here[id].sheet.prisoner):
            self.update([prisoner.in_state(State.STANDING)])
            self.note(f"{prisoner.name} was a prisoner, and is free to fight.")

    async def bring_party(self) -> None:
        """Bring the whole party in, unless a free character is on its side already."""
        if not any(f.is_character and f.side is Side.PARTY and not f.sheet.prisoner for f in self.encounter.fighters):
            self.enter(directory.as_fighter(member, Side.PARTY) for member in await self.absent())

    async def absent(self) -> list[Character]:
        """The members of the party who could be in this encounter, and are not. It says whom capture keeps away."""
        here = self.encounter.by_id
        party = await directory.party(self.scene)
        away = [member for member in party if not member.sheet.dead and member.id not in here]
        if held := [member.name for member in away if member.sheet.prisoner]:
            self.note(f"Held prisoner, and so not here: {listed(held)}. /prisoners frees them.")
        return [member for member in away if not member.sheet.prisoner]

    async def note_absent(self, advice: str) -> None:
        """Say who of the party is not in the fight.

        One that began with a single blow leaves the others out, which is easy to miss.
        """
        if absent := [member.name for member in await self.absent()]:
            self.note(f"Not in this fight: {listed(absent)}. {advice}")

    async def busy_elsewhere(self) -> dict[int, int]:
        """Each character who is in another channel's open brawl, and that channel."""
        scene = self.scene
        busy = await encounters.mustering_elsewhere(scene.db, **scene.place)
        for channel in set(busy.values()):
            # Discord tells a bot nothing of a private thread that it is not in, not even that it is gone.
            if await scene.call.is_deleted(channel):
                await encounters.remove(scene.db, scene.guild, channel)
                self.note("A brawl that was waiting in a deleted channel is called off.")
                busy = {id: where for id, where in busy.items() if where != channel}
        return busy

    def require_free(self, busy: dict[int, int]) -> None:
        """Refuse if a brawler is in another channel's open brawl. A character is in one at a time."""
        for fighter in self.encounter.brawlers:
            if fighter.id in busy:
                message = f"{fighter.name} is in an open brawl already. Resolve it, Cancel it or Sit out in"
                raise Elsewhere(message, busy[fighter.id])
