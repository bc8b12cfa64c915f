"""The ways to a brawl's ending without its rolls: a side breaks, runs or surrenders, or the fight is played out."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.game import access
from bot.game.brawl import results
from bot.game.brawl.muster import Board, load_muster
from bot.game.call import Call, Scene
from bot.game.combat.fight import Fight
from bot.game.records import BrawlRecord
from bot.storage.actions import Action
from rules.brawl.fists import disarmed
from rules.brawl.lineup import require_two_sides
from rules.brawl.resolve import Yielding, given_up, played_out
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter, Side
from rules.combat.stages import Event
from rules.errors import Refusal, listed
from rules.turns.whole_fight import BookFight

# The fight that a button belongs to, and its muster if it is in one.
Load = Callable[[Scene], Awaitable[tuple[Fight, Action[BrawlRecord] | None]]]


def _record_for(fight: Fight, muster: Action[BrawlRecord] | None) -> BrawlRecord:
    """The record that is to hold the ending: the muster's, or a new one."""
    settings = fight.scene.settings
    if muster is None:
        return BrawlRecord(settings, fight.record(fight.trail()), fight.encounter.round)
    return replace(muster.record, settings=settings)


def _set_the_rolls_aside(fight: Fight, record: BrawlRecord) -> None:
    """Say that the muster's rolls do not count, and give back the Fortune that was spent on them."""
    here = fight.encounter.by_id
    rolled = {id: attack for id, attack in record.rolls.items() if id in here}
    if rolled:
        fight.note(f"Rolled in the muster, and not counted: {listed(here[id].name for id in rolled)}.")
    if rerolled := [here[id] for id, attack in rolled.items() if attack.before_fortune]:
        fight.update(map(_with_a_fortune_point_back, rerolled))
        fight.note(f"Given back the Fortune point spent on that roll: {listed(fighter.name for fighter in rerolled)}.")


def _with_a_fortune_point_back(fighter: Fighter) -> Fighter:
    sheet = fighter.sheet
    return replace(fighter, sheet=replace(sheet, fortune=min(sheet.max_fortune, sheet.fortune + 1)))


def _combatants(encounter: Encounter, fists: bool) -> list[Fighter]:
    if fists:
        return [disarmed(fighter) for fighter in encounter.combatants]
    return encounter.combatants


async def give_up(fight: Fight, side: Side, how: Yielding, muster: Action[BrawlRecord] | None = None) -> Board:
    """End a fight as a brawl ends, with this side as the losers and no more blows."""
    record = _record_for(fight, muster)
    _set_the_rolls_aside(fight, record)
    result = given_up(_combatants(fight.encounter, record.fists), side, how, record.settings.scoring)
    fight.happen(Event.BREAK)
    record = results.concluded(fight, record, result)
    return Board(await fight.store(record, muster), fight.encounter)


async def give_up_in_muster(call: Call, id: int, side: Side, how: Yielding) -> Board:
    """End a muster without its rolls, because a side runs or surrenders."""
    async with call.write() as scene:
        access.require_gm(scene, "end a fight")
        fight, muster = await load_muster(scene, id)
        require_two_sides(fight.encounter.brawlers)
        return await give_up(fight, side, how, muster)


async def play_out_muster(call: Call, id: int) -> Board:
    """Play a muster's fight by the book, in the place of the brawl."""
    return await play_out(call, lambda scene: load_muster(scene, id))


async def play_out(call: Call, load: Load) -> Board:
    """Play a fight by the book until a side breaks, and store its ending.

    It is played outside the transaction and a turn at a time, so that nothing waits.
    """
    async with call.read() as scene:
        access.require_gm(scene, "play a fight out")
        fight, muster = await load(scene)
        before = fight.encounter
        settings = scene.settings
    fists = muster is not None and muster.record.fists
    played = BookFight(_to_play(before, fists), settings, call.rng)
    while played.stop is None:
        played.play_turn()
        await asyncio.sleep(0)

    async with call.write() as scene:
        access.require_gm(scene, "play a fight out")
        fight, muster = await load(scene)
        if fight.encounter != before or scene.settings != settings:
            raise Refusal("The fight changed while it was being played out, so none of that counts. Try again.")
        return await _keep(fight, muster, played)


def _to_play(encounter: Encounter, fists: bool) -> Encounter:
    """The encounter with only those who fight in it."""
    fighters = _combatants(encounter, fists)
    require_two_sides(fighters)
    onlookers = encounter.by_id.keys() - {fighter.id for fighter in fighters}
    return encounter.without(onlookers).with_fighters(fighters)


async def _keep(fight: Fight, muster: Action[BrawlRecord] | None, played: BookFight) -> Board:
    """Put a fight that has been played out on the encounter and the sheets."""
    record = _record_for(fight, muster)
    cost = fight.update(results.as_they_are_left(fight, played.encounter.fighters))
    fight.note_ended(cost)
    fight.note_things(cost, "Shot")
    _set_the_rolls_aside(fight, record)
    fight.encounter = replace(fight.encounter, round=played.encounter.round)
    fight.happen(Event.RESOLVE)
    record = results.concluded(fight, record, played_out(played, record.settings.scoring))
    return Board(await fight.store(record, muster), fight.encounter)
