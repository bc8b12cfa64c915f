"""Taking back a channel's latest combat action."""

from collections.abc import Collection
from dataclasses import replace

from bot.game import access, directory
from bot.game.call import Call
from bot.game.combat import next_fight
from bot.game.combat.fight import Fight
from bot.game.combat.releases import LaterReleases
from bot.game.records import COMBAT, BrawlRecord, Combat, Trail, TurnRecord
from bot.storage import actions, characters
from bot.storage.actions import Action
from rules.campaign.survivors import id_at_the_table, survivors_of
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter, Side, State
from rules.errors import Refusal, listed
from rules.undo.changes import revert
from rules.undo.revisions import Revision, rewind


def require_latest(fight: Fight, action: Action[Combat]) -> None:
    """Refuse unless this is the fight's latest action, and has not been undone."""
    if action.record.trail.undone:
        raise Refusal("This has been undone.")
    if fight.encounter.id != action.record.trail.encounter:
        raise Refusal("That encounter is over, so this can no longer be changed.")
    if fight.action != action.id:
        raise Refusal("The fight has moved on since this: only the latest action can be changed or undone.")


async def undo(call: Call, id: int) -> Action[Combat]:
    """Take back the fight's latest action."""
    async with call.write() as scene:
        access.require_gm(scene, "undo")
        action = await scene.action(id, *COMBAT)
        fight = await Fight.load(scene)
        require_latest(fight, action)
        fight.require_no_muster()
        trail = action.record.trail
        _require_its_fallen_here(fight.encounter, trail)
        await take_back(fight, trail, dismiss=not isinstance(action.record, BrawlRecord))
        if isinstance(action.record, TurnRecord):
            await _give_the_turn_back(fight, trail)
        return await scene.amend(action, replace(action.record, trail=replace(trail, undone=True)))


def _require_its_fallen_here(encounter: Encounter, trail: Trail) -> None:
    """Refuse if a foe whose fate the action decided has been taken off the roster."""
    decided = {change.fighter for change in trail.changes if change.was is not change.became}
    if removed := [foe.name for foe in encounter.cleared if foe.id in decided]:
        raise Refusal(f"The removal of {listed(removed)} since is in the way. Undo that first.")


async def _give_the_turn_back(fight: Fight, trail: Trail) -> None:
    """Go back to the turn at which the undone foes acted, whatever has been picked or passed since."""
    for revision in trail.revisions:
        before = revision.before
        after = revision.after
        moved = before.id == after.id and (before.round, before.turn) != (after.round, after.turn)
        if moved and before.turn in fight.encounter.by_id:
            fight.encounter = replace(fight.encounter, round=before.round, turn=before.turn, plan=before.plan)
            await fight.save()
            return


async def take_back(fight: Fight, trail: Trail, *, dismiss: bool) -> None:
    """Undo all that a trail holds, and save the fight.

    With `dismiss`, those whom the action brought in leave; without, they wait for it to be fought again.
    """
    # Ids are ordered by time.
    if any(id > (fight.action or 0) for id in fight.encounter.looted):
        raise Refusal("Loot that has been taken since is in the way. Undo that first.")
    releases = LaterReleases(fight, fight.action or 0)
    releases.hold_again()
    await _give_back(fight, trail)
    first, *later = _revisions(trail, fight.encounter, dismiss)
    # `gathered` is the fight with its fighters in place and no dice rolled, and `earlier` the one before that.
    gathered = fight.encounter
    for revision in reversed(later):
        gathered = rewind(gathered, revision)
    # No revision shows a newcomer as they were before they came, so rewinding could free a prisoner again.
    held = [f.id for f in fight.encounter.fighters if f.id in trail.joined and f.sheet.prisoner]
    gathered = gathered.with_fighters(f.in_state(State.CAPTURED) for f in gathered.fighters if f.id in held)
    await releases.void_where_never_held(gathered, trail)
    earlier = releases.freed_in(rewind(gathered, first))
    gathered = releases.freed_in(gathered)
    fight.update(fighter for fighter in earlier.fighters if fighter.id in gathered.by_id)
    await fight.save_sheets()

    joined = [id for id in trail.joined if id not in first.roster]
    if first.began_a_new_fight:
        earlier = _with_latecomers(fight, _sent_away(earlier, joined), gathered, first.roster)
        if not dismiss:
            earlier = _with_rematch(earlier, gathered, joined)
        fight.note("The fight before it is back, as it stood.")
    elif dismiss:
        earlier = _sent_away(earlier, joined)
    else:
        earlier = _with_provisional(earlier, gathered, joined)
    await fight.restore(earlier, gathered)
    await next_fight.keep_edits(fight, gathered)

    still_stored = trail.previous is not None and await actions.exists(fight.scene.db, trail.previous)
    fight.action = trail.previous if still_stored else None
    await fight.save()


def _sent_away(encounter: Encounter, ids: Collection[int]) -> Encounter:
    """Take fighters off the roster. Any of them who waited for a rematch before the action wait for it again."""
    return replace(encounter.without(ids), rematch=encounter.rematch)


def _with_rematch(earlier: Encounter, gathered: Encounter, joined: list[int]) -> Encounter:
    """Have the brawl's fighters wait outside the fight that is back. Foes added by hand since stay in it."""
    waiting = [f for f in gathered.fighters if f.is_character or f.id in joined or f.id in earlier.by_id]
    return replace(earlier, rematch=tuple(waiting))


def _with_provisional(earlier: Encounter, gathered: Encounter, joined: list[int]) -> Encounter:
    """Have the brawl's fighters wait in the encounter. Any whom they had replaced do not come back."""
    earlier = _sent_away(earlier, earlier.by_id.keys() - gathered.by_id.keys())
    return replace(earlier, provisional=(*earlier.provisional, *joined))


async def _give_back(fight: Fight, trail: Trail) -> None:
    """Give back Wounds, Fortune and lives, also to a character who has left the encounter since."""
    scene = fight.scene
    if trail.day != scene.table.day:
        # The rest has given that Fortune back already.
        trail = replace(trail, changes=tuple(replace(change, fortune_spent=0) for change in trail.changes))
    missing = {change.fighter for change in trail.changes} - fight.encounter.by_id.keys()
    absent = [directory.as_fighter(c, Side.PARTY) for c in await characters.by_ids(scene.db, scene.guild, missing)]
    await characters.save_sheets(scene.db, {f.id: revert(f, trail.changes).sheet for f in absent})
    fight.update([revert(fighter, trail.changes) for fighter in fight.encounter.fighters])


def _with_latecomers(fight: Fight, encounter: Encounter, undone: Encounter, roster: tuple[int, ...]) -> Encounter:
    """Keep in the old fight those whom the GM added to the new one by hand, under names that are free there."""
    late = [fighter for fighter in encounter.fighters if fighter.id not in roster]
    foes = [_as_the_table_knows(fighter, undone) for fighter in late if not fighter.is_character]
    encounter = encounter.without([foe.id for foe in foes]).with_foes((foe, 1) for foe in foes)
    staying = [fighter for fighter in encounter.fighters if fighter.id not in roster]
    if staying:
        fight.note(f"Added since, and so still here: {listed(fighter.name for fighter in staying)}.")
    return encounter.with_reinforcements(fighter.id for fighter in staying)


def _as_the_table_knows(foe: Fighter, encounter: Encounter) -> Fighter:
    """Tie a foe who is about to leave their fight to what the table keeps of them, if it keeps anything."""
    kept = survivors_of(encounter).get(id_at_the_table(encounter, foe))
    if kept is None or foe.past:
        return foe
    return replace(foe, past=kept.fighter.past)


def _revisions(trail: Trail, now: Encounter, dismiss: bool) -> tuple[Revision, ...]:
    """A trail's revisions, at least one. A trail of the first release has a few fields in place of its first."""
    now = replace(now, fighters=())
    if trail.stage is None:
        return trail.revisions or (Revision(now, now, ()),)
    if trail.replaced:
        return (Revision(trail.replaced, now, tuple(trail.replaced.by_id)), *trail.revisions)
    after = now
    if trail.revisions:
        after = replace(trail.revisions[0].before, fighters=())
    before = replace(after, stage=trail.stage, struck=trail.struck and trail.round == after.round)
    # A blow, the one action that is dismissed outside a muster, moves no turn: those passed since stay passed.
    if now.stage == "muster" or not dismiss:
        before = replace(before, round=trail.round, struck=trail.struck, turn=trail.turn)
    return (Revision(before, after, ()), *trail.revisions)
