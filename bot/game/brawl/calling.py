"""The GM's part of a brawl until its report: calling, forecasting, resolving and cancelling it."""

from dataclasses import replace

from bot.game import access
from bot.game.brawl import results
from bot.game.brawl.gathering import gather
from bot.game.brawl.muster import Board, board_of, head_start_of, line_up, load_muster, waiting_in
from bot.game.call import Call, Scene
from bot.game.combat import which_fight
from bot.game.combat.fight import Fight
from bot.game.combat.undo import take_back
from bot.game.combat.which_fight import FightChoice
from bot.game.records import BrawlRecord
from bot.storage.actions import Action
from rules.brawl.head_start import HeadStart
from rules.brawl.lineup import Lineup, face_fear
from rules.brawl.resolve import resolve_brawl
from rules.combat.stages import Event, Which


async def call_brawl(
    call: Call, foes: str | None, who: str | None, now: bool, fists: bool = False, answer: FightChoice | None = None
) -> Board:
    """Call a brawl. While one musters, a call that names nothing new shows it again, or with `now` resolves it."""
    async with call.write() as scene:
        await access.act_as_gm(scene, "call a brawl")
        fight = await Fight.load(scene)
        which = await which_fight.use_up(fight, answer)
        waiting = await waiting_in(fight)
        if waiting and not _asks_for_more(waiting.record, foes, who, fists):
            if now:
                return await _resolve(fight, waiting)
            return board_of(fight, waiting)
        fight.require_no_muster()
        return await call_muster(fight, foes, who, now=now, fists=fists, which=which)


def _asks_for_more(muster: BrawlRecord, foes: str | None, who: str | None, fists: bool) -> bool:
    """Whether a /brawl names fighters, or asks for fists in a muster that has weapons."""
    if foes or who:
        return True
    return fists and not muster.fists


async def call_muster(
    fight: Fight,
    foes: str | None = None,
    who: str | None = None,
    *,
    now: bool = False,
    fists: bool = False,
    which: Which | None = None,
) -> Board:
    """Gather a brawl's fighters and store it; with `now`, resolve it too."""
    trail = fight.trail()
    await gather(fight, foes, who, which)
    fight.happen(Event.CALL)
    record = BrawlRecord(fight.scene.settings, fight.record(trail), fight.encounter.round, fists=fists)
    start = None
    if now:
        record = _resolved(fight, record)
    else:
        start = head_start_of(line_up(fight, record), record)
    action = await fight.store(record)
    return Board(action, fight.encounter, start, await _take_news_of_the_move(fight.scene))


async def _take_news_of_the_move(scene: Scene) -> bool:
    """Whether the GM has yet to hear that an upgrade moved the table from `net`. It is true only once."""
    if not scene.table.moved_from_net:
        return False
    await scene.save_table(replace(scene.table, moved_from_net=False))
    return True


def _resolved(fight: Fight, record: BrawlRecord) -> BrawlRecord:
    """Roll the brawl, put what it cost on the fight, and return the record with its result."""
    # The Fear tests come first: who passes them is part of who fights, and so of the head start.
    lineup = face_fear(line_up(fight, record), fight.scene.rng)
    result = resolve_brawl(lineup, fight.scene.rng, head_start_of(lineup, record))
    result = result.with_fallen(fight.encounter.combatants)
    fight.note_things(fight.update(results.as_they_are_left(fight, result.fighters)), "Shot")
    fight.note_ended(fight.update(fighter.after_a_round() for fighter in fight.encounter.fighters))
    fight.happen(Event.RESOLVE)
    return results.concluded(fight, replace(record, settings=lineup.settings), result)


async def _resolve(fight: Fight, action: Action[BrawlRecord]) -> Board:
    action = await fight.store(_resolved(fight, action.record), action)
    return Board(action, fight.encounter)


async def resolve(call: Call, id: int) -> Board:
    """Roll whatever a muster still lacks, and store the result."""
    async with call.write() as scene:
        access.require_gm(scene, "resolve a brawl")
        fight, action = await load_muster(scene, id)
        return await _resolve(fight, action)


async def _cancel(fight: Fight, action: Action[BrawlRecord]) -> Action[BrawlRecord]:
    await take_back(fight, action.record.trail, dismiss=True)
    return await fight.scene.amend(action, replace(action.record, cancelled=True, rolls={}, wanted={}, fear_tests={}))


async def cancel(call: Call, id: int) -> Board:
    """Call a muster off, and take back all that it changed."""
    async with call.write() as scene:
        access.require_gm(scene, "cancel a brawl")
        fight, action = await load_muster(scene, id)
        return Board(await _cancel(fight, action), fight.encounter)


async def call_off(fight: Fight) -> bool:
    """Cancel the muster of a fight that is being closed. False if there is none."""
    action = await waiting_in(fight)
    if action is None:
        return False
    notes = list(fight.scene.call.outbox.notes)
    await _cancel(fight, action)
    # Whatever fight Cancel has brought back is closed too.
    fight.scene.call.outbox.notes = notes
    return True


async def to_forecast(call: Call, id: int) -> tuple[Lineup, HeadStart | None]:
    """The lineup and the head start that a muster's forecast is made from."""
    async with call.read() as scene:
        access.require_gm(scene, "see the forecast")
        fight, action = await load_muster(scene, id)
        lineup = line_up(fight, action.record)
        return lineup, head_start_of(lineup, action.record)
