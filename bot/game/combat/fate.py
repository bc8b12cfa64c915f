"""Spending a Fate point to escape death, however it came and however long ago."""

from dataclasses import replace

from bot.game import directory
from bot.game.call import Call
from bot.game.records import COMBAT, BrawlRecord, Combat
from bot.storage import actions, characters
from bot.storage.actions import Action
from rules.campaign.journal import Line
from rules.character.sheet import Sheet, spend_fate
from rules.combat.fighter import Fighter, Side, State
from rules.turns.strike import Strike


async def spend(call: Call, character_id: int, action_id: int) -> tuple[Sheet, Action[Combat] | None]:
    """Spend a dead character's Fate point.

    Returns the living sheet, and the action that killed them if it is still stored.
    """
    async with call.write() as scene:
        character = await directory.by_id(scene, character_id)
        sheet = spend_fate(character.sheet)
        await characters.save_sheets(scene.db, {character.id: sheet})
        await scene.tell(Line("fate", (sheet.name,), sheet.fate, owner=character.owner))
        if action := await actions.load(scene.db, scene.place, action_id, *COMBAT):
            saved = Fighter(character.id, Side.PARTY, sheet, character.owner, State.OUT)
            action = await scene.amend(action, _with_survivor(action.record, saved))
        return sheet, action


def _with_target_saved(strike: Strike, saved: Fighter) -> Strike:
    if strike.target.id != saved.id:
        return strike
    return replace(strike, target=saved)


def _with_survivor(record: Combat, saved: Fighter) -> Combat:
    """The record with a character whom it killed shown as alive."""
    if not isinstance(record, BrawlRecord):
        return record.with_strikes([_with_target_saved(strike, saved) for strike in record.strikes])
    if record.brawl is None:
        return record
    ending = record.brawl.ending
    live = {f.id: replace(f, sheet=saved.sheet, state=saved.state) for f in ending.fighters if f.id == saved.id}
    return replace(record, brawl=replace(record.brawl, ending=ending.in_step_with(live)))
