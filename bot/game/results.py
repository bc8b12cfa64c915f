"""Finding a result again, for when Discord lost it or someone deleted it."""

from bot.game.fight import Fight
from bot.game.records import CheckRecord, RollRecord, SpellRecord
from bot.game.scene import Call
from bot.game.undo import COMBAT
from bot.storage import actions
from bot.storage.actions import Action, Record
from rules.combat.encounter import Encounter
from rules.errors import Refusal

_SHOWN: tuple[type[Record], ...] = (CheckRecord, RollRecord, SpellRecord, *COMBAT)


async def last(call: Call) -> tuple[Action[Record], Encounter]:
    async with call.read() as scene:
        if action := await actions.load(scene.db, scene.place, None, *_SHOWN):
            return action, (await Fight.load(scene)).encounter
        raise Refusal(
            "No roll or fight is stored for this channel. Sheets, XP and encounters have their own show or log."
        )
