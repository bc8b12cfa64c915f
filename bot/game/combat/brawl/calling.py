"""The GM's part of a brawl until its report: calling, forecasting, resolving and cancelling it."""

from dataclasses import dataclass, replace

from bot.game import access
from bot.game.combat import questions
from bot.game.combat.brawl.gathering import gather
from bot.game.combat.fight import Fight
from bot.game.combat.questions import Answer
from bot.game.combat.undo import take_back
from bot.game.records import BrawlRecord, Trail
from bot.game.scene import Call, Scene
from bot.storage.actions import Action
from bot.storage.documents import Damaged
from rules import conditions
from rules.combat import brawl
from rules.combat.brawl import HeadStart, Lineup
from rules.combat.encounter import Encounter
from rules.combat.ending import Ending
from rules.combat.fighter import Side, State
from rules.combat.stages import Event, Which
from rules.combat.totals import head_start
from rules.errors import Refusal, listed
from rules.settings import Settings


@dataclass(frozen=True, slots=True)
class Board:
    """What a brawl's public message is drawn from. The encounter matters only while it musters."""

    action: Action[BrawlRecord]
    encounter: Encounter
    # Set when a brawl is called at a table that may have to be asked about a head start.
    lopsided: Lineup | None = None


class Stale(Refusal):
    """A muster's button was pressed after the muster closed. `board` is what its message should show."""

    def __init__(self, message: str, board: Board | None) -> None:
        super().__init__(message)
        self.board = board


async def load_muster(scene: Scene, id: int) -> tuple[Fight, Action[BrawlRecord]]:
    """A brawl that is still waiting for its rolls."""
    action, fight = await scene.action(id, BrawlRecord), await Fight.load(scene)
    if action.record.cancelled:
        raise Stale("This brawl has been cancelled already.", Board(action, fight.encounter))
    if action.record.brawl:
        raise Stale("This brawl has been resolved already.", Board(action, fight.encounter))
    if fight.action != id or fight.encounter.stage != "muster":
        raise Stale("This brawl's encounter is over. The GM calls a new one with /brawl.", None)
    return fight, action


async def _mustering(fight: Fight) -> Action[BrawlRecord] | None:
    """The brawl that the fight is waiting on. One that is damaged is given up, so that it locks nothing."""
    if fight.encounter.stage != "muster" or fight.action is None:
        return None
    try:
        return await fight.scene.action(fight.action, BrawlRecord)
    except Damaged:
        fight.happen(Event.MUSTER_LOST)
        fight.note("The stored brawl that was waiting here is damaged, so its rolls are lost.")
        return None


def settings_of(scene: Scene, record: BrawlRecord) -> Settings:
    """The first roll fixes the dice for everyone; how they are scored can change until Resolve."""
    if record.rolls:
        return replace(record.settings, scoring=scene.settings.scoring)
    return scene.settings


def line_up(fight: Fight, record: BrawlRecord) -> Lineup:
    settings, fighters = settings_of(fight.scene, record), fight.encounter.brawlers
    lineup = brawl.line_up(fighters, settings, record.round == 1, record.rolls.values(), record.wanted)
    if settings.scoring != "head_start":
        return lineup
    return replace(lineup, head_start=record.head_start or head_start(lineup))


def _head_start(fight: Fight, record: BrawlRecord) -> HeadStart | None:
    """None under another scoring, and while a side has nobody to fight."""
    if fight.scene.settings.scoring != "head_start":
        return None
    try:
        return line_up(fight, record).head_start
    except Refusal:
        return record.head_start


def with_head_start(fight: Fight, record: BrawlRecord) -> BrawlRecord:
    """Fix the head start, if the table gives one and it is not fixed already."""
    return replace(record, head_start=record.head_start or _head_start(fight, record))


async def note_fixed_head_start(fight: Fight) -> None:
    """For a change to who fights, or how, once a muster's rolling has begun."""
    action = await _mustering(fight)
    if action and action.record.head_start and fight.scene.settings.scoring == "head_start":
        fight.note("The first roll has fixed the head start, so it does not count this. Cancel starts over.")


def board_of(fight: Fight, action: Action[BrawlRecord]) -> Board:
    """A muster is shown with its head start as it would be now, until the first roll has fixed it."""
    record = action.record
    if not (record.brawl or record.cancelled):
        action = replace(action, record=replace(record, head_start=_head_start(fight, record)))
    return Board(action, fight.encounter)


async def call_brawl(call: Call, foes: str | None, who: str | None, now: bool, answer: Answer | None = None) -> Board:
    async with call.write() as scene:
        await access.act_as_gm(scene, "call a brawl")
        fight = await Fight.load(scene)
        which, waiting = await questions.use_up(fight, answer), await _mustering(fight)
        if waiting and not (foes or who):
            if now:
                return await _resolve(fight, waiting)
            return board_of(fight, waiting)
        fight.require_no_muster()
        return await call_muster(fight, foes, who, now, which)


async def call_muster(
    fight: Fight, foes: str | None = None, who: str | None = None, now: bool = False, which: Which | None = None
) -> Board:
    """Gather a brawl's fighters and store it; with `now`, resolve it too."""
    trail = fight.trail()
    await gather(fight, foes, who, which)
    fight.happen(Event.CALL)
    return await _store(fight, fight.record(trail), now)


async def _begin(fight: Fight, record: BrawlRecord) -> Action[BrawlRecord]:
    """Store a brawl as the fight's latest action."""
    action = await fight.scene.begin(record)
    fight.action = action.id
    await fight.save()
    return action


async def _store(fight: Fight, trail: Trail, now: bool) -> Board:
    scene = fight.scene
    record = BrawlRecord(scene.settings, trail, fight.encounter.round)
    lineup = line_up(fight, record)
    if now:
        record = _resolved(fight, record, lineup)
    action = await _begin(fight, record)
    may_ask = scene.table.warn_of_numbers and scene.settings.scoring == "net"
    shown = replace(action, record=replace(record, head_start=lineup.head_start))
    return Board(shown, fight.encounter, lineup if may_ask else None)


def apply_ending(fight: Fight, before: Ending, after: Ending, record: BrawlRecord) -> BrawlRecord:
    """Put what has changed between two endings on the fighters and their sheets."""
    assert record.brawl
    live = fight.encounter.by_id
    fight.update(
        live[new.id].in_state(after.state_of(new))
        for old, new in zip(before.fighters, after.fighters, strict=True)
        if new.id in live and after.state_of(new) is not before.state_of(old)
    )
    fight.encounter = replace(fight.encounter, winner=after.winner)
    if after.winner is not before.winner:
        _undo_rescue(fight, record, after)
        fight.free_prisoners_of(after.winner, but=after.fates)
    if after.ruling == "fights_on":
        fight.happen(Event.FIGHT_ON)
    elif after.settled:
        fight.happen(Event.SETTLE)
    else:
        fight.happen(Event.REOPEN)
    return replace(record, trail=fight.record(record.trail), brawl=replace(record.brawl, ending=after))


def _undo_rescue(fight: Fight, record: BrawlRecord, ending: Ending) -> None:
    """Those whom a win freed are held again when it is overruled."""
    fought, here = {fighter.id for fighter in ending.fighters}, fight.encounter.by_id
    freed = {change.fighter for change in record.trail.changes if change.was is State.CAPTURED} - fought
    again = [here[id] for id in freed & here.keys() if here[id].standing and here[id].side is not ending.winner]
    if again:
        fight.update(fighter.in_state(State.CAPTURED) for fighter in again)
        fight.note(f"Held prisoner after all: {listed(sorted(fighter.name for fighter in again))}.")


def _resolved(fight: Fight, record: BrawlRecord, lineup: Lineup) -> BrawlRecord:
    result = brawl.resolve(lineup, fight.scene.rng)
    fight.update(result.fighters)
    later = (f.with_conditions(conditions.after_a_round(f.sheet.conditions)) for f in fight.encounter.fighters)
    fight.note_ended(fight.update([*later]))
    fight.happen(Event.RESOLVE)
    record = replace(record, settings=lineup.settings, rolls={}, wanted={}, brawl=result)
    return apply_ending(fight, Ending(result.fighters, None), result.ending, record)


async def break_side(fight: Fight, side: Side) -> Board:
    """End a fight blow by blow as a brawl ends, with this side as the losers."""
    settings = fight.scene.settings
    record = BrawlRecord(settings, fight.record(fight.trail()), fight.encounter.round)
    fight.happen(Event.BREAK)
    result = brawl.broken([f for f in fight.encounter.fighters if not f.sitting_out], side, settings.scoring)
    record = apply_ending(fight, Ending(result.fighters, None), result.ending, replace(record, brawl=result))
    return Board(await _begin(fight, record), fight.encounter)


async def _resolve(fight: Fight, action: Action[BrawlRecord]) -> Board:
    action = await fight.scene.amend(action, _resolved(fight, action.record, line_up(fight, action.record)))
    await fight.save()
    return Board(action, fight.encounter)


async def resolve(call: Call, id: int) -> Board:
    async with call.write() as scene:
        access.require_gm(scene, "resolve a brawl")
        return await _resolve(*await load_muster(scene, id))


async def _cancel(fight: Fight, action: Action[BrawlRecord]) -> Action[BrawlRecord]:
    await take_back(fight, action.record.trail, dismiss=True)
    return await fight.scene.amend(action, replace(action.record, cancelled=True, rolls={}, wanted={}))


async def cancel(call: Call, id: int) -> Board:
    async with call.write() as scene:
        access.require_gm(scene, "cancel a brawl")
        fight, action = await load_muster(scene, id)
        return Board(await _cancel(fight, action), fight.encounter)


async def call_off(fight: Fight) -> bool:
    """Cancel the muster of a fight that is being closed. False if there is none."""
    action = await _mustering(fight)
    if action is None:
        return False
    notes = list(fight.scene.call.notes)
    await _cancel(fight, action)
    # Whatever fight Cancel has brought back is closed too.
    fight.scene.call.notes = notes
    return True


async def to_forecast(call: Call, id: int) -> Lineup:
    async with call.read() as scene:
        access.require_gm(scene, "see the forecast")
        fight, action = await load_muster(scene, id)
        return line_up(fight, action.record)
