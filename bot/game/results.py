"""Finding a stored result again, to post it anew or to bring an old copy of its message up to date."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from bot.game.brawl.muster import Board, board_of
from bot.game.brawl.results import in_step
from bot.game.call import Call, Scene
from bot.game.combat import too_late
from bot.game.combat.fight import Fight
from bot.game.records import COMBAT, BrawlRecord, CheckRecord, ConditionRecord, RollRecord, SpellRecord
from bot.storage import actions
from bot.storage.actions import Action, Record
from bot.storage.documents import Damaged
from bot.storage.ids import stamp_of
from rules.errors import Refusal

_PUBLIC: tuple[type[Record], ...] = (CheckRecord, RollRecord, SpellRecord, ConditionRecord, *COMBAT)

# What a stored result's message is drawn from. A muster needs more than its action.
Result = Action[Record] | Board


async def last(call: Call) -> Result:
    """The channel's latest result. A damaged one is removed, so that the one before it can be reached."""
    async with call.read() as scene:
        id = await actions.latest_id(scene.db, scene.place, *_PUBLIC)
        if id is None:
            raise Refusal(
                "No roll or fight is stored for this channel. Sheets, XP and encounters have their own show or log."
            )
        with suppress(Damaged):
            return await _as_it_stands(scene, await scene.action(id, *_PUBLIC))
    async with call.write() as scene:
        await actions.remove(scene.db, id)
    raise Refusal("The latest stored result was damaged, and has been removed. /last now shows the one before it.")


def made_at(result: Result) -> int:
    """When a result was first rolled, in seconds since 1970."""
    action = result.action if isinstance(result, Board) else result
    return stamp_of(action.id) // 1_000_000


async def among(call: Call, ids: Iterable[int]) -> Result | None:
    """The result that one of a control's ids names. No action shares its id with anything else."""
    async with call.read() as scene:
        for id in ids:
            if action := await actions.load(scene.db, scene.place, id, *_PUBLIC):
                return await _as_it_stands(scene, action)
    return None


async def _as_it_stands(scene: Scene, action: Action[Record]) -> Result:
    """Bring an action up to date for drawing. A brawl without a result becomes its board."""
    record = action.record
    if isinstance(record, CheckRecord):
        return replace(action, record=await too_late.without_late_buttons(await Fight.load(scene), record))
    if not isinstance(record, BrawlRecord):
        return action
    fight = await Fight.load(scene)
    if record.brawl:
        return in_step(fight, Action(action.id, action.user, record))
    if fight.action != action.id:
        # Its encounter was lost while it mustered.
        record = replace(record, cancelled=True)
    return board_of(fight, Action(action.id, action.user, record))
