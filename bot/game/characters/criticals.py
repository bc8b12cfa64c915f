"""The critical that harm by hand calls for, once it goes past 0 Wounds."""

from dataclasses import replace

from bot.game import directory
from bot.game.call import Call
from bot.game.combat import effects
from bot.game.combat.fight import Fight
from bot.game.records import CriticalRecord
from bot.storage.actions import Action
from rules.book.armour import location_of
from rules.character.sheet import require_alive
from rules.combat.hits import roll_critical, with_critical
from rules.errors import Refusal


async def roll(call: Call, id: int) -> Action[CriticalRecord]:
    """Roll the critical that is on offer, and put it on the character."""
    async with call.write() as scene:
        action = await scene.action(id, CriticalRecord)
        fight = await Fight.load(scene)
        character = await directory.by_id(scene, action.record.character)
        if action.record.effects:
            raise Refusal("That critical has been rolled.")
        require_alive(character.sheet)
        if character.sheet.wounds:
            raise Refusal(f"{character.name} has been healed since, so no critical is due.")
        victim = await effects.character_now(fight, character.id)
        location = None
        if scene.settings.locations:
            location = location_of(scene.rng.randint(1, 100))
        after = with_critical(victim, roll_critical(action.record.value, location, scene.rng))
        effect = await effects.apply(fight, victim, after)
        return await scene.amend(action, replace(action.record, effects=(effect,)))
