"""A miss made good: with Fortune, or with outnumbering that was left out."""

from collections.abc import Sequence
from dataclasses import replace

from bot.game import access, directory
from bot.game.call import Call, Scene
from bot.game.combat import next_fight, too_late
from bot.game.combat.blows import store
from bot.game.combat.fight import Fight
from bot.game.records import BLOWS, Blows
from bot.storage.actions import Action
from rules.book.conditions import GRAPPLING
from rules.character.sheet import require_alive, spend_fortune
from rules.checks.fortune import NO_HOPE
from rules.combat import ability, holds
from rules.combat.actions import CombatAction
from rules.combat.attacks import Attack
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter
from rules.combat.hands import usable
from rules.combat.magic import Spellcast
from rules.combat.stages import Event
from rules.errors import Refusal
from rules.settings import Settings
from rules.turns import turn
from rules.turns.choices import why_not_at
from rules.turns.strike import Strike, attacker_after, could_succeed, may_reroll


def to_reroll(strikes: Sequence[Strike], settings: Settings | None = None) -> list[Strike]:
    """What a Fortune point would roll again: the first miss at someone who still stands, or a whole spell."""
    fallen = {strike.target.id for strike in strikes if not strike.target.standing}
    failed = [s for s in strikes if may_reroll(s.attacker, s.act, settings) and s.target.id not in fallen]
    if failed and isinstance(failed[0].act, Spellcast):
        return failed
    return failed[:1]


def to_outnumber(strikes: Sequence[Strike]) -> list[Strike]:
    """The misses that outnumbering would turn."""
    fallen = {strike.target.id for strike in strikes if not strike.target.standing}
    return [strike for strike in strikes if strike.outnumbering and strike.target.id not in fallen]


async def require_may_reroll(scene: Scene, roller: Fighter, act: Attack | Spellcast, settings: Settings) -> None:
    """Refuse unless the caller may spend a character's Fortune on this roll."""
    if not roller.is_character:
        access.require_fortune_owner(scene, None)
    character = await directory.by_id(scene, roller.id)
    access.require_fortune_owner(scene, character.owner)
    if isinstance(act, Spellcast) and act.roll.is_percentile:
        raise Refusal("On d100 a casting roll is no test, so Fortune does not reroll it.")
    if not may_reroll(roller, act):
        raise Refusal("Fortune rerolls a failed roll, once, for a character who had a point to spend.")
    if not could_succeed(act, settings):
        raise Refusal(NO_HOPE)
    require_alive(character.sheet)


async def strike_again(call: Call, id: int) -> Action[Blows]:
    """Spend a Fortune point on a failed attack or damaging spell, within the round that it was made in."""
    async with call.write() as scene:
        action = await scene.action(id, *BLOWS)
        fight = await Fight.load(scene)
        record = action.record
        failed = to_reroll(record.strikes, record.settings) or record.strikes[:1]
        if not failed:
            raise Refusal("Fortune rerolls a failed roll, and this has none.")
        await require_may_reroll(scene, failed[0].attacker, failed[0].act, record.settings)
        attacker = _still_there(fight, record, failed, "Fortune")
        fight.update([replace(attacker, sheet=spend_fortune(attacker.sheet))])
        again = turn.with_fortune(fight.encounter, [*failed], record.settings, scene.rng)
        return await _replace(fight, action, failed, again)


async def count_outnumbering(call: Call, id: int) -> Action[Blows]:
    """Judge a miss again on the same dice, as the attacker says that they do outnumber their target."""
    async with call.write() as scene:
        action = await scene.action(id, *BLOWS)
        fight = await Fight.load(scene)
        missed = to_outnumber(action.record.strikes)[:1]
        if not missed:
            raise Refusal("Outnumbering is counted already.")
        attacker = _still_there(fight, action.record, missed, "outnumbering")
        access.require_actor(scene, attacker)
        again = turn.with_outnumbering(fight.encounter, missed[0], action.record.settings, scene.rng)
        return await _replace(fight, action, missed, [again])


def _still_there(fight: Fight, record: Blows, strikes: Sequence[Strike], what: str) -> Fighter:
    """The attacker as they are now, if it is still that round and they and their targets stand."""
    fight.require_no_muster()
    if record.trail.undone:
        raise Refusal("This has been undone.")
    too_late.require_same_round(fight, record.trail, strikes[0].round, what)
    here = fight.encounter.by_id
    ids = [strikes[0].attacker.id, *(strike.target.id for strike in strikes)]
    if not all(id in here for id in ids):
        raise too_late.TooLate("A round or a fight has ended since that roll", what)
    for id in ids:
        here[id].require_standing()
    _require_as_before(here[ids[0]], strikes[0], fight.encounter, what)
    _require_weapon(here[ids[0]], strikes[0], what)
    next_fight.dismiss_rematch(fight)
    return here[ids[0]]


def _require_as_before(attacker: Fighter, strike: Strike, encounter: Encounter, what: str) -> None:
    """Refuse unless the attacker can still act, or is in the very grapple that they struggled in."""
    if strike.action is not CombatAction.BREAK_FREE:
        ability.require_can_act(attacker, encounter)
    elif not holds.can_only_struggle(attacker):
        raise too_late.TooLate(f"What that roll decided for {attacker.name} has changed since", what)
    if why := why_not_at(encounter, encounter.by_id[strike.target.id], strike.action):
        raise too_late.TooLate(why.removesuffix("."), what)
    if attacker.has_condition(GRAPPLING) != strike.attacker.has_condition(GRAPPLING):
        raise too_late.TooLate(f"{attacker.name} has taken hold of someone since, or let go", what)


def _require_weapon(attacker: Fighter, strike: Strike, what: str) -> None:
    """Refuse if the attacker has parted with the weapon since the blow."""
    if isinstance(strike.act, Attack) and not strike.action.is_unarmed:
        weapon = strike.act.intent.weapon
        if weapon.name not in (own.name for own in usable(attacker.sheet)) or attacker.has_dropped(weapon):
            raise too_late.TooLate(f"{attacker.name} no longer has that {weapon.name}", what)


async def _replace(fight: Fight, action: Action[Blows], old: Sequence[Strike], new: Sequence[Strike]) -> Action[Blows]:
    """Put new strikes in the place of old ones, in the fight and in the stored action."""
    record = action.record
    targets = {strike.target.id: strike.target for strike in new}
    fight.update(targets.values())
    fight.update([attacker_after(fight.encounter.by_id[old[0].attacker.id], new)])
    fight.happen(Event.BLOW)
    fortune = fight.encounter.by_id[old[0].attacker.id].sheet.fortune
    strikes = []
    for strike in record.strikes:
        strike = next((again for was, again in zip(old, new, strict=True) if was is strike), strike)
        attacker = replace(strike.attacker, sheet=replace(strike.attacker.sheet, fortune=fortune))
        strikes.append(replace(strike, attacker=attacker, target=targets.get(strike.target.id, strike.target)))
    trail = record.trail
    if fight.action != action.id:
        # Others have acted since, so this becomes the latest action, and the first that Undo takes back.
        trail = fight.trail()
    return await store(fight, replace(record.with_strikes(strikes), trail=trail), action)
