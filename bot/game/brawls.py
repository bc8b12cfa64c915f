"""The GM's part of a brawl until its report: calling, forecasting, resolving and cancelling it."""

from dataclasses import dataclass, replace

from bot.game import people
from bot.game.fight import Fight
from bot.game.records import BrawlRecord
from bot.game.scene import Call, Scene
from bot.game.undo import take_back
from bot.storage.actions import Action
from rules.combat import brawl
from rules.combat.brawl import Lineup
from rules.combat.encounter import Encounter
from rules.combat.ending import Ending
from rules.combat.fighter import Side
from rules.combat.forecast import outnumbering
from rules.errors import Refusal, listed
from rules.settings import Settings


@dataclass(frozen=True, slots=True)
class Board:
    """A brawl's public message. The encounter matters only while it musters."""

    action: Action[BrawlRecord]
    encounter: Encounter
    # Set when a brawl is called in which `net` scoring may work against the bigger side.
    lopsided: Lineup | None = None


class Stale(Refusal):
    """A muster's button was pressed after the muster closed. The message may need redrawing."""

    def __init__(self, message: str, board: Board | None) -> None:
        super().__init__(message)
        self.board = board


async def open_muster(scene: Scene, id: int) -> tuple[Fight, Action[BrawlRecord]]:
    action, fight = await scene.action(id, BrawlRecord), await Fight.load(scene)
    if action.record.brawl or action.record.cancelled:
        happened = "cancelled" if action.record.cancelled else "resolved"
        raise Stale(f"This brawl has been {happened} already.", Board(action, fight.encounter))
    if fight.action != id or fight.encounter.stage != "muster":
        raise Stale("This brawl's encounter is over. The GM calls a new one with /brawl.", None)
    return fight, action


def settings_of(scene: Scene, record: BrawlRecord) -> Settings:
    """The first roll fixes the dice for everyone; how they are scored can change until Resolve."""
    return replace(record.settings, scoring=scene.settings.scoring) if record.rolls else scene.settings


def line_up(fight: Fight, record: BrawlRecord) -> Lineup:
    settings = settings_of(fight.scene, record)
    return brawl.line_up(fight.encounter.brawlers, settings, record.round == 1, record.rolls.values(), record.wanted)


async def call_brawl(call: Call, foes: str | None, who: str | None, now: bool) -> Board:
    async with call.write() as scene:
        await scene.act_as_gm("call a brawl")
        fight = await Fight.load(scene)
        if fight.encounter.stage == "muster" and fight.action and not (foes or who):
            action = await scene.action(fight.action, BrawlRecord)
            if now:
                action = await scene.amend(action, _resolved(fight, action.record, line_up(fight, action.record)))
                await fight.save()
            return Board(action, fight.encounter)
        fight.require_no_muster()
        encounter = fight.encounter
        if foes and (encounter.finished or encounter.stage == "ending"):
            fight.start_afresh()
        elif foes:
            fight.encounter = replace(encounter.without(encounter.provisional), provisional=())
        elif encounter.stage == "settled" and len({fighter.side for fighter in encounter.brawlers}) < 2:
            raise Refusal(
                "The last fight here is over. Name new foes, or pick Another round in its report's Ruling menu."
            )
        return await muster(fight, foes, who, now)


async def muster(fight: Fight, foes: str | None = None, who: str | None = None, now: bool = False) -> Board:
    scene, trail = fight.scene, fight.trail()
    veterans = fight.encounter.by_id.keys() - fight.encounter.provisional
    await _gather(fight, foes, who)
    if fight.encounter.struck:
        fight.encounter = fight.encounter.next_round()
    fight.encounter = replace(fight.encounter, stage="muster", provisional=())

    joined = tuple(id for id in fight.encounter.by_id if id not in veterans)
    record = BrawlRecord(scene.settings, replace(trail, joined=joined), fight.encounter.round)
    lineup = line_up(fight, record)
    action = await scene.begin(_resolved(fight, record, lineup) if now else record)
    fight.action = action.id
    await fight.save()
    warn = scene.table.warn_of_numbers and scene.settings.scoring == "net" and outnumbering(lineup)
    return Board(action, fight.encounter, lineup if warn else None)


async def _gather(fight: Fight, foes: str | None, who: str | None) -> None:
    scene, busy = fight.scene, await fight.busy_elsewhere()
    under_way = fight.encounter.round > 1 or fight.encounter.provisional
    cast = await people.Cast.load(scene)
    if foes and fight.encounter.struck and (old := [f.name for f in fight.encounter.brawlers if f.side is Side.FOES]):
        scene.call.notes.append(f"Still here from before: {listed(old)}. /encounter end starts afresh.")
    against = await fight.bring(foes, Side.FOES, cast) if foes else []
    fighters = fight.encounter.fighters
    if who:
        called = await fight.bring(who, Side.PARTY, cast)
        if twice := [f.name for f in fighters if f.id in against and f.id in called]:
            raise Refusal(f"{listed(twice)} cannot fight on both sides.")
        others = [f for f in fighters if f.is_character and f.side is Side.PARTY and f.id not in called]
        fight.update(replace(fighter, sitting_out=True) for fighter in others)
    elif not any(f.side is Side.PARTY and (f.is_character or under_way) for f in fighters):
        party = await fight.absent()
        free = [member for member in party if member.id not in busy]
        fight.enter(people.as_fighter(member, Side.PARTY) for member in free or party)
        if away := [member.name for member in party if member.id in busy]:
            scene.call.notes.append(f"Left out, being in another channel's brawl: {listed(away)}.")
    elif fight.encounter.struck:
        await fight.note_absent("They can join a muster, or be named in who.")
    fight.require_free(busy)


def apply_ending(fight: Fight, before: Ending, after: Ending, record: BrawlRecord) -> BrawlRecord:
    """Put what has changed between two endings on the fighters and their sheets."""
    assert record.brawl
    live = fight.encounter.by_id
    changes = fight.update(
        live[new.id].in_state(after.state_of(new))
        for old, new in zip(before.fighters, after.fighters, strict=True)
        if new.id in live and after.state_of(new) is not before.state_of(old)
    )
    stage = "open" if after.ruling == "fights_on" else "settled" if after.settled else "ending"
    fight.encounter = replace(fight.encounter, stage=stage)  # type: ignore[arg-type]
    return replace(record, trail=record.trail.plus(changes), brawl=replace(record.brawl, ending=after))


def _resolved(fight: Fight, record: BrawlRecord, lineup: Lineup) -> BrawlRecord:
    result = brawl.resolve(lineup, fight.scene.rng)
    trail = record.trail.plus(fight.update(result.fighters))
    record = replace(record, settings=lineup.settings, trail=trail, rolls={}, wanted={}, brawl=result)
    record = apply_ending(fight, Ending(result.fighters, None), result.ending, record)
    fight.encounter = fight.encounter.next_round()
    return record


async def resolve(call: Call, id: int) -> Board:
    async with call.write() as scene:
        scene.require_gm("resolve a brawl")
        fight, action = await open_muster(scene, id)
        action = await scene.amend(action, _resolved(fight, action.record, line_up(fight, action.record)))
        await fight.save()
        return Board(action, fight.encounter)


async def cancel(call: Call, id: int) -> Board:
    async with call.write() as scene:
        scene.require_gm("cancel a brawl")
        fight, action = await open_muster(scene, id)
        fight.update(replace(fighter, sitting_out=False) for fighter in fight.encounter.fighters)
        await take_back(fight, action.record.trail, dismiss=True)
        return Board(await scene.amend(action, replace(action.record, cancelled=True)), fight.encounter)


async def to_forecast(call: Call, id: int) -> Lineup:
    async with call.read() as scene:
        scene.require_gm("see the forecast")
        fight, action = await open_muster(scene, id)
        return line_up(fight, action.record)
