"""/encounter: setting a fight up, looking at it, and keeping its turns."""

from dataclasses import dataclass, replace

from bot.game import people
from bot.game.fight import Fight
from bot.game.scene import Call, Scene
from bot.storage import encounters, tables
from bot.storage.database import Database
from rules.checks import read_modifier
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter, Reach, Side, State, read_traits
from rules.combat.hands import usable
from rules.errors import Refusal, listed
from rules.foes import read_mentions
from rules.names import Index, fold
from rules.profile import Stat


async def add(call: Call, foes: str, side: Side) -> Encounter:
    async with call.write() as scene:
        await scene.act_as_gm("add fighters")
        fight = await Fight.load(scene)
        if fight.encounter.stage == "settled":
            fight.start_afresh()
            call.notes.append("The last fight here was over, so this is a new encounter.")
        await fight.bring(foes, side, await people.Cast.load(scene))
        if fight.encounter.stage == "muster":
            fight.require_free(await fight.busy_elsewhere())
        else:
            fight.encounter = replace(fight.encounter, stage="open", provisional=())
        await fight.save()
        return fight.encounter


async def show(call: Call) -> tuple[Encounter, bool]:
    """The encounter, and whether the caller may see its numbers."""
    async with call.read() as scene:
        return (await Fight.existing(scene)).encounter, scene.is_gm


async def remove(call: Call, names: str) -> tuple[Encounter, list[str]]:
    async with call.write() as scene:
        await scene.act_as_gm("remove fighters")
        fight = await Fight.existing(scene)
        index = fight.encounter.names
        mentions = read_mentions(names, lambda name: index.exact(name) is not None)
        if any(mention.copies > 1 for mention in mentions):
            raise Refusal("Name each fighter to remove, as in Goblin 1, Goblin 2.")
        gone = {(fighter := index.find(mention.name)).id: fighter.name for mention in mentions}
        fight.encounter = fight.encounter.without(gone)
        await fight.save()
        return fight.encounter, list(gone.values())


async def end(call: Call) -> Encounter:
    async with call.write() as scene:
        await scene.act_as_gm("end an encounter")
        # A thread's fight may be left over from the table at which its channel played before.
        stored = await encounters.exists(scene.db, scene.guild, call.channel)
        fight = await (Fight.load if stored else Fight.existing)(scene)
        await encounters.remove(scene.db, scene.guild, call.channel)
        return fight.encounter


async def _under_way(scene: Scene) -> Fight:
    await scene.act_as_gm("keep the turns")
    fight = await Fight.existing(scene)
    fight.require_no_muster()
    if fight.encounter.stage == "settled":
        raise Refusal(
            "The fight here is over. Pick Fight on blow by blow in its report's Ruling menu, "
            "or start a new one with /encounter add."
        )
    return fight


async def roll_initiative(call: Call) -> Encounter:
    async with call.write() as scene:
        fight = await _under_way(scene)
        await _bring_party(fight)
        await fight.note_absent("/encounter add with side: party brings them in.")
        rolled = fight.encounter.with_initiative(scene.rng)
        if rolled == fight.encounter:
            call.notes.append("Everyone has rolled already, and initiative lasts the whole fight.")
        fight.encounter = rolled if rolled.turn else replace(rolled, turn=rolled.first_to_act)
        await fight.save()
        return fight.encounter


async def next_turn(call: Call) -> Encounter:
    """Without initiative there are no turns, so this is the next round."""
    async with call.write() as scene:
        fight = await _under_way(scene)
        if fight.encounter.initiative:
            fight.encounter = fight.encounter.with_initiative(scene.rng)
        fight.encounter = fight.encounter.next_turn()
        await fight.save()
        return fight.encounter


@dataclass(frozen=True, slots=True)
class Edit:
    side: Side | None = None
    weapon: str | None = None
    modifier: int | None = None
    wounds: int | None = None
    state: State | None = None
    reach: Reach | None = None
    leader: bool | None = None
    traits: str | None = None


async def edit(call: Call, name: str, change: Edit) -> tuple[Encounter, Fighter, Fighter]:
    """Returns the encounter, and the fighter before and after."""
    if change == Edit():
        raise Refusal("Say what to change: side, weapon, modifier, wounds, state, reach, leader or traits.")
    async with call.write() as scene:
        await scene.act_as_gm("change a fighter")
        fight = await Fight.load(scene)
        # A character can be given a side or a reach before anyone has been called to fight.
        cast, here = await people.Cast.load(scene, fight.encounter), fight.encounter.names
        seat = Index("character", [(seat.name, seat) for seat in cast.seats]).exact(name)
        if seat and seat.id not in cast.fighters and not any(fold(known) == fold(name) for known, _ in here):
            before = await cast.find(seat.name, Side.PARTY)
            await _bring_party(fight)
            fight.enter([before])
        else:
            before = here.find(name, "/encounter add brings one in.")
        after = _edited(before, change)
        rivals = [f for f in fight.encounter.fighters if after.leader and f.leader and f.side is after.side]
        fight.update([*(replace(rival, leader=False) for rival in rivals), after])
        if fight.encounter.stage == "muster":
            fight.require_free(await fight.busy_elsewhere())
        await fight.save()
        return fight.encounter, before, after


async def _bring_party(fight: Fight) -> None:
    """Unless the GM has said who fights, the whole party does."""
    if not any(fighter.is_character and fighter.side is Side.PARTY for fighter in fight.encounter.fighters):
        fight.enter(people.as_fighter(member, Side.PARTY) for member in await fight.absent())


def _edited(fighter: Fighter, change: Edit) -> Fighter:
    sheet = fighter.sheet
    if change.wounds is not None:
        if not 0 <= change.wounds <= sheet.profile[Stat.W]:
            raise Refusal(f"{fighter.name}'s Wounds run from 0 to {sheet.profile[Stat.W]}.")
        fighter = replace(fighter, sheet=sheet.with_wounds(change.wounds))
    if change.weapon is not None:
        weapons = Index("usable weapon", [(weapon.name, weapon.name) for weapon in usable(sheet)])
        advice = f"{fighter.name} has {listed(name for name, _ in weapons)}; “default” leaves it to the rules."
        fighter = replace(
            fighter, weapon="" if fold(change.weapon) == "default" else weapons.find(change.weapon, advice)
        )
    return replace(
        fighter.in_state(change.state or fighter.state),
        side=change.side or fighter.side,
        reach=change.reach or fighter.reach,
        modifier=fighter.modifier if change.modifier is None else read_modifier(change.modifier),
        leader=fighter.leader if change.leader is None else change.leader,
        traits=read_traits(change.traits or "", fighter.traits),
    )


async def forget(database: Database, guild: int, channel: int) -> None:
    """A deleted channel's encounter and link go with it, which frees whoever was mustered there."""
    async with database.read() as db:
        if not (await encounters.exists(db, guild, channel) or (await tables.at_channel(db, guild, channel)).id):
            return
    async with database.write(guild) as db:
        await encounters.remove(db, guild, channel)
        await tables.link(db, guild, channel, tables.FIRST)
