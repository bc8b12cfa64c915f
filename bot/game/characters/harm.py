"""/character wounds: harm and healing by hand, and the critical that is due past 0 Wounds."""

from dataclasses import dataclass, replace

from bot.game import directory
from bot.game.call import Call
from bot.game.characters import edits
from bot.game.combat import effects
from bot.game.combat.fight import Fight
from bot.game.records import CriticalRecord, EditRecord
from bot.storage.actions import Action
from rules.book.armour import location_of
from rules.character.sheet import require_alive
from rules.combat.hits import roll_critical, with_critical
from rules.errors import Refusal


@dataclass(frozen=True, slots=True)
class Harmed:
    """A change of Wounds by hand, and by character the critical that is on offer where it went past 0."""

    edit: Action[EditRecord]
    criticals: dict[int, Action[CriticalRecord]]


async def change_wounds(call: Call, who: str | None, change: int, clear_criticals: bool) -> Harmed:
    """Change characters' Wounds by hand. Harm that goes past 0 puts a critical on offer."""
    async with call.write() as scene:
        changes = []
        criticals = {}
        for character in await directory.handled(scene, who):
            left = character.sheet.wounds + change
            sheet = character.sheet.wounded(-change) if change < 0 else character.sheet.with_wounds(left)
            if clear_criticals:
                sheet = replace(sheet, criticals=())
            changes.append((character, sheet))
            if left < 0 and not sheet.dead:
                criticals[character.id] = await scene.begin(
                    CriticalRecord(character.id, character.owner, min(10, -left))
                )
        return Harmed(await edits.apply(scene, *changes), criticals)


async def roll_due_critical(call: Call, id: int) -> Action[CriticalRecord]:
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
