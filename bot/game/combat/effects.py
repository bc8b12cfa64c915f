"""Changing someone who may or may not be in the channel's fight, and taking that back."""

from collections.abc import Iterable
from dataclasses import replace

from bot.game import access, directory
from bot.game.call import Call
from bot.game.combat.fight import Fight
from bot.game.records import CheckRecord, ConditionRecord, CriticalRecord, Effect, SpellRecord
from bot.storage import characters
from bot.storage.actions import Action
from rules.book.conditions import Condition
from rules.character.sheet import within_limits
from rules.checks import fear
from rules.combat.fighter import Fighter, Side
from rules.errors import Refusal
from rules.undo.revisions import taken_back

Undoable = CheckRecord | ConditionRecord | CriticalRecord | SpellRecord


async def character_now(fight: Fight, id: int) -> Fighter:
    """A character as a fighter: as they stand in the fight, or else from their sheet."""
    if fighter := fight.encounter.by_id.get(id):
        return fighter
    return directory.as_fighter(await directory.at_this_table(fight.scene, id), Side.PARTY)


def timed(fight: Fight, condition: Condition, bearers: Iterable[Fighter]) -> Condition:
    """A new condition, tied to the turn in which it begins, or to the next fight if this one is over."""
    encounter = fight.encounter
    if encounter.decided:
        return replace(condition, after=encounter.id)
    if not condition.counts_rounds:
        return condition
    if encounter.plan.acted and encounter.turn in [bearer.id for bearer in bearers]:
        fight.encounter = replace(encounter, plan=replace(encounter.plan, late=(*encounter.plan.late, condition.name)))
    return replace(condition, turn=encounter.turn)


async def apply(fight: Fight, before: Fighter, after: Fighter, die: int | None = None) -> Effect:
    """Store a change to someone, and return it as an effect.

    A foe who is not in the fight exists nowhere, so what befalls it is only told.
    """
    within_limits(after.sheet)
    if after.id in fight.encounter.by_id:
        fight.update([after])
        await fight.save()
    elif after.is_character:
        await characters.save_sheets(fight.scene.db, {after.id: after.sheet})
    return Effect(before, after, fight.encounter.id, die)


async def take_back(fight: Fight, effects: Iterable[Effect]) -> None:
    """Undo effects, for those who are still there."""
    for effect in effects:
        if now := await bearer_now(fight, effect):
            _require_insanity_unspent(now, effect)
            await apply(fight, now, taken_back(now, effect.before, effect.after))


async def bearer_now(fight: Fight, effect: Effect) -> Fighter | None:
    """Whoever an effect befell, as they are now. None for a deleted character, or a foe who is not in this fight."""
    id = effect.after.id
    here = fight.encounter.by_id
    if not effect.after.is_character:
        if effect.encounter != fight.encounter.id:
            return None
        return here.get(id)
    if id in here:
        return here[id]
    character = await characters.by_id(fight.scene.db, fight.scene.guild, id)
    if character is None:
        return None
    return directory.as_fighter(character, Side.PARTY)


def _require_insanity_unspent(now: Fighter, effect: Effect) -> None:
    """Refuse to take back an Insanity Point that has since gone into a disorder."""
    gave_a_point = effect.after.sheet.insanity > effect.before.sheet.insanity
    had = {condition.name for condition in effect.after.sheet.conditions}
    if gave_a_point and any(fear.is_disorder(c) and c.name not in had for c in now.sheet.conditions):
        raise Refusal(f"{now.name} has gained a disorder since. The GM can undo that test first.")


def _require_no_rest_since_healing(record: Undoable, day: int) -> None:
    """Refuse to take back Wounds that a rest may have healed since in any case."""
    earlier: Iterable[Effect] = ()
    if isinstance(record, CheckRecord):
        earlier = [check.effect for check in record.checks if check.effect and check.moment.day != day]
    elif isinstance(record, SpellRecord) and record.moment.day != day:
        earlier = record.effects
    for effect in earlier:
        if effect.after.sheet.wounds > effect.before.sheet.wounds:
            raise Refusal(f"A rest since is in the way. /character wounds changes {effect.after.name}'s by hand.")


async def undo(call: Call, id: int) -> Action[Undoable]:
    """Take back a condition, or what came of a check, a spell or a critical."""
    async with call.write() as scene:
        action: Action[Undoable] = await scene.action(id, CheckRecord, ConditionRecord, CriticalRecord, SpellRecord)
        record = action.record
        access.require_effect_undoer(scene, action)
        if record.undone:
            raise Refusal("This has been undone.")
        _require_no_rest_since_healing(record, scene.table.day)
        await take_back(await Fight.load(scene), record.effects)
        return await scene.amend(action, replace(record, undone=True))
