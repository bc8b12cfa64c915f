"""Taking back a channel's latest combat action."""

from dataclasses import replace

from bot.game import people
from bot.game.fight import Fight
from bot.game.records import BrawlRecord, StrikeRecord, Trail
from bot.game.scene import Call
from bot.storage import actions, characters, encounters
from bot.storage.actions import Action
from rules.combat.changes import revert
from rules.combat.fighter import Side
from rules.errors import Refusal

Combat = BrawlRecord | StrikeRecord
COMBAT: tuple[type[Combat], ...] = (BrawlRecord, StrikeRecord)


def require_latest(fight: Fight, action: Action[Combat]) -> None:
    if action.record.trail.undone:
        raise Refusal("This has been undone.")
    if fight.encounter.id != action.record.trail.encounter:
        raise Refusal("That encounter is over, so this can no longer be changed.")
    if fight.action != action.id:
        raise Refusal("The fight has moved on since this: only the latest action can be changed or undone.")


async def take_back(fight: Fight, trail: Trail, *, dismiss: bool) -> None:
    """With `dismiss`, those whom the action brought in leave; without, they wait for it to be fought again."""
    scene = fight.scene
    # Someone who has been taken out of the encounter since still gets their Wounds back.
    missing = {change.fighter for change in trail.changes} - fight.encounter.by_id.keys()
    absent = [people.as_fighter(c, Side.PARTY) for c in await characters.by_ids(scene.db, scene.guild, missing)]
    await characters.save_sheets(scene.db, {f.id: revert(f, trail.changes).sheet for f in absent})
    fight.update([revert(fighter, trail.changes) for fighter in fight.encounter.fighters])
    kept = trail.previous and await actions.load(scene.db, scene.place, trail.previous, *COMBAT)
    fight.action = trail.previous if kept else None
    fight.encounter = replace(fight.encounter, stage=trail.stage, provisional=() if dismiss else trail.joined)
    fight.encounter = replace(fight.encounter, round=trail.round, struck=trail.struck, turn=trail.turn)
    await fight.save()
    if trail.replaced:
        # Past the Fight, which would put that encounter's old copies of the sheets back too.
        await encounters.save(scene.db, **scene.place, encounter=trail.replaced, action=fight.action)
    elif dismiss and trail.joined:
        fight.encounter = fight.encounter.without(trail.joined)
        await fight.save()


async def undo(call: Call, id: int) -> Action[Combat]:
    async with call.write() as scene:
        scene.require_gm("undo")
        action, fight = await scene.action(id, *COMBAT), await Fight.load(scene)
        require_latest(fight, action)
        fight.require_no_muster()
        trail = action.record.trail
        if isinstance(action.record, BrawlRecord):
            await take_back(fight, trail, dismiss=False)
        else:
            # A blow moves no turn, so those that the GM has passed since it stay passed.
            now = fight.encounter
            struck = trail.struck and trail.round == now.round
            await take_back(fight, replace(trail, round=now.round, turn=now.turn, struck=struck), dismiss=True)
        return await scene.amend(action, replace(action.record, trail=replace(trail, undone=True)))
