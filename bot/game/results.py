"""Finding a stored result again, to post it anew or to bring an old copy of its message up to date."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from bot.game.combat.brawl.calling import board_of
from bot.game.combat.fight import Fight
from bot.game.records import COMBAT, BrawlRecord, CheckRecord, ConditionRecord, RollRecord, SpellRecord
from bot.game.scene import Call, Scene
from bot.storage import actions
from bot.storage.actions import Action, Record
from bot.storage.documents import Damaged
from rules.combat.encounter import Encounter
from rules.errors import Refusal

_PUBLIC: tuple[type[Record], ...] = (CheckRecord, RollRecord, SpellRecord, ConditionRecord, *COMBAT)


async def last(call: Call) -> tuple[Action[Record], Encounter]:
    """The channel's latest result, and the encounter that a muster is drawn from."""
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


def made_at(action: Action[Record]) -> int:
    """When a result was first rolled, in seconds since 1970. `ids.new_id` puts 11 random bits after its stamp."""
    return (action.id >> 11) // 1_000_000


async def among(call: Call, ids: Iterable[int]) -> tuple[Action[Record], Encounter] | None:
    """The result that one of a control's ids names. No action shares its id with anything else."""
    async with call.read() as scene:
        for id in ids:
            if action := await actions.load(scene.db, scene.place, id, *_PUBLIC):
                return await _as_it_stands(scene, action)
    return None


async def _as_it_stands(scene: Scene, action: Action[Record]) -> tuple[Action[Record], Encounter]:
    fight, record = await Fight.load(scene), action.record
    if not isinstance(record, BrawlRecord):
        return action, fight.encounter
    if record.brawl is None and fight.action != action.id:
        # Its encounter was lost while it mustered.
        record = replace(record, cancelled=True)
    return board_of(fight, Action(action.id, action.user, record)).action, fight.encounter
