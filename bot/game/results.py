"""Finding a result again, for when Discord lost it or someone deleted it."""

from dataclasses import replace

from bot.game.fight import Fight
from bot.game.records import BrawlRecord, CheckRecord, RollRecord, SpellRecord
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
            fight, record = await Fight.load(scene), action.record
            if isinstance(record, BrawlRecord) and record.brawl is None and fight.action != action.id:
                # Its encounter was ended while it mustered.
                action = replace(action, record=replace(record, cancelled=True))
            return action, fight.encounter
        raise Refusal(
            "No roll or fight is stored for this channel. Sheets, XP and encounters have their own show or log."
        )
