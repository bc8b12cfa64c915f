"""Asking a table, once, whether its brawls should have a head start."""

from dataclasses import replace

from bot.game import access
from bot.game.combat.brawl.calling import Board, apply_ending, board_of, with_head_start
from bot.game.combat.fight import Fight
from bot.game.records import BrawlRecord
from bot.game.scene import Call
from bot.storage.actions import Action
from rules.combat import brawl as brawls
from rules.combat.brawl import Brawl, Lineup
from rules.combat.totals import head_start


async def note_asked(call: Call) -> bool:
    """False if the table has been asked in the meantime."""
    async with call.write() as scene:
        if not scene.table.warn_of_numbers:
            return False
        await scene.save_table(replace(scene.table, warn_of_numbers=False))
        return True


async def switch_to_head_start(call: Call, id: int) -> Board | None:
    """Returns the brawl under its new scoring, or None if it is too late to change that one."""
    async with call.write() as scene:
        access.require_gm(scene, "change the table's rules")
        action, fight = await scene.action(id, BrawlRecord), await Fight.load(scene)
        await scene.save_table(replace(scene.table, settings=replace(scene.settings, scoring="head_start")))
        record = action.record
        if fight.action != id:
            return None
        if record.brawl:
            return await _judge_again(fight, action, record.brawl) if _is_as_rolled(record.brawl) else None
        if record.rolls:
            action = await scene.amend(action, with_head_start(fight, record))
        return board_of(fight, action)


def _is_as_rolled(brawl: Brawl) -> bool:
    """False once a loser has been pursued or dealt with, or a player has erased their part."""
    if brawl.ending.fates or brawl.ending.chases or len({fighter.side for fighter in brawl.fighters}) < 2:
        return False
    return brawls.judged(brawl.turns, brawl.fighters, brawl.scoring, brawl.head_start).totals == brawl.totals


async def _judge_again(fight: Fight, action: Action[BrawlRecord], brawl: Brawl) -> Board:
    """The hits stay, and so does a Ruling on who won."""
    record = replace(action.record, settings=replace(action.record.settings, scoring="head_start"))
    start = head_start(_before_the_dice(record, brawl))
    live = fight.encounter.by_id
    before = brawl.ending.among(live).in_step_with(live)
    judged = brawls.judged(brawl.turns, brawl.fighters, "head_start", start)
    after = before
    if not before.ruling and judged.winner is not before.winner:
        after = before.with_winner(judged.winner)
    record = apply_ending(fight, before, after, replace(record, brawl=judged, head_start=start))
    await fight.save()
    return Board(await fight.scene.amend(action, record), fight.encounter)


def _before_the_dice(record: BrawlRecord, brawl: Brawl) -> Lineup:
    # The revision that closed the muster holds everyone whom the blows changed, as they were before.
    resolving = next(r for r in reversed(record.trail.revisions) if r.before.stage == "muster")
    fighters = {fighter.id: resolving.before.by_id.get(fighter.id, fighter) for fighter in brawl.fighters}
    intents = tuple(turn.attack.intent for turn in brawl.turns)
    return Lineup(tuple(fighters.values()), record.settings, record.round == 1, intents)
