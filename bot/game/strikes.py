"""/attack and /cast, and Fortune on either."""

from dataclasses import replace

from bot.game import people
from bot.game.fight import Fight
from bot.game.records import SpellRecord, StrikeRecord, Trail
from bot.game.scene import Call, Scene
from bot.storage import characters
from bot.storage.actions import Action
from rules.checks import read_modifier
from rules.combat import magic
from rules.combat import strike as strikes
from rules.combat.attacks import Attack
from rules.combat.fighter import Fighter, Side, State
from rules.combat.magic import Spellcast
from rules.combat.strike import Strike, may_reroll
from rules.dice import table_dice
from rules.errors import Refusal
from rules.sheet import spend_fortune


async def _engage(fight: Fight, cast: people.Cast, actor: Fighter, target: Fighter) -> tuple[Trail, Fighter, Fighter]:
    """Bring both into the encounter, and return them as they stand in it."""
    fight.require_no_muster()
    if (actor.id, actor.name) == (target.id, target.name):
        raise Refusal(f"{actor.name} cannot be their own target. /character wounds harms by hand.")
    pair, foes = [actor, target], [fighter for fighter in (actor, target) if not fighter.is_character]
    trail, notes = fight.trail(), fight.scene.call.notes
    if fight.encounter.finished and foes and not any(foe.id for foe in foes):
        if actor.state is not State.FLED and not fight.scene.is_gm:
            actor.require_standing()
        finished = fight.encounter
        fight.start_afresh()
        trail = replace(fight.trail(), previous=trail.previous, replaced=finished)
        notes.append("The last fight here was over, so this starts a new encounter. Undo brings the old one back.")
        pair = [Fighter(f.id, f.side, f.sheet, f.owner) if f.is_character else f for f in pair]
    here = fight.encounter.by_id
    # Whoever is here already keeps their side, and a newcomer opposes them.
    first = max(pair, key=lambda fighter: (fighter.id in here, fighter.is_character))
    side = first.side if first.id in here else Side.PARTY
    ids = []
    for fighter in pair:
        if fighter.id not in here:
            fighter = replace(fighter, side=side if fighter is first else side.other)
        if fighter.is_character:
            fight.enter([fighter])
        elif fighter.id not in here:
            fight.encounter = fight.encounter.with_foes([(fighter, 1)], (seat.name for seat in cast.seats))
        ids.append(fighter.id or fight.encounter.last_foe)
    actor, target = (fight.encounter.by_id[id] for id in ids)
    actor.require_standing()
    target.require_standing()
    if here or trail.replaced:
        notes += [f"{f.name} is new to the fight." for f in (actor, target) if not (f.is_character or f.id in here)]
    return replace(trail, joined=tuple(id for id in ids if id not in here)), actor, target


async def _apply(
    fight: Fight, record: StrikeRecord, action: Action[StrikeRecord] | None = None
) -> Action[StrikeRecord]:
    record = replace(record, trail=record.trail.plus(fight.update([record.strike.target])))
    action = await (fight.scene.amend(action, record) if action else fight.scene.begin(record))
    fight.encounter, fight.action = replace(fight.encounter, stage="open", struck=True, provisional=()), action.id
    await fight.save()
    return action


async def attack(call: Call, at: str, weapon: str | None, modifier: int, name: str | None) -> Action[StrikeRecord]:
    async with call.write() as scene:
        fight = await Fight.load(scene)
        cast = await people.Cast.load(scene, fight.encounter)
        trail, actor, target = await _engage(fight, cast, await cast.actor(name), await cast.find(at))
        chosen = strikes.weapon_for(actor, target, weapon)
        if weapon:
            # It stays in hand, so whoever takes up a bow has no shield to parry with.
            trail = trail.plus(fight.update([replace(actor, weapon=chosen.name)]))
        intent = strikes.declare(fight.encounter, actor, chosen, target, read_modifier(modifier), scene.settings)
        strike = strikes.attack(fight.encounter, actor, intent, scene.settings, scene.rng)
        return await _apply(fight, StrikeRecord(scene.settings, trail, call.caller.name, strike))


async def cast(
    call: Call, what: str, at: str | None, modifier: int, name: str | None
) -> Action[StrikeRecord | SpellRecord]:
    """Only a damaging spell with a target touches the encounter."""
    async with call.write() as scene:
        fight, settings = await Fight.load(scene), scene.settings
        names = await people.Cast.load(scene, fight.encounter)
        caster, target = await names.actor(name), await names.find(at) if at else None
        spell, steps = magic.find_spell(what, caster.sheet), read_modifier(modifier)
        if target is None or spell.damage is None:
            if caster.sheet.dead or not fight.encounter.finished:
                caster.require_standing()
            done = magic.attempt(caster.sheet, spell, steps, table_dice(settings), scene.rng)
            whom = (target.name, target.owner) if target else ("", None)
            return await scene.begin(SpellRecord(settings, call.caller.name, caster, done, *whom))
        trail, caster, target = await _engage(fight, names, caster, target)
        strikes.require_reach(caster, spell, target)
        done = magic.attempt(caster.sheet, spell, steps, table_dice(settings), scene.rng)
        strike = strikes.blast(caster, done, target, fight.encounter.round, settings, scene.rng)
        return await _apply(fight, StrikeRecord(settings, trail, call.caller.name, strike))


async def _require_reroll(scene: Scene, roller: Fighter, act: Attack | Spellcast) -> characters.Character:
    character = await people.by_id(scene, roller.id) if roller.is_character else None
    if character is None or character.owner != scene.user:
        raise Refusal("Only the owner of the character who rolled can spend their Fortune.")
    if not may_reroll(roller, act):
        raise Refusal("Fortune rerolls a failed roll, once, for a character who had a point to spend.")
    return character


async def recast(call: Call, id: int) -> Action[SpellRecord]:
    async with call.write() as scene:
        action = await scene.action(id, SpellRecord)
        record = action.record
        character = await _require_reroll(scene, record.caster, record.cast)
        await characters.save_sheets(scene.db, {character.id: spend_fortune(character.sheet)})
        again = record.cast.again(record.caster.sheet, table_dice(record.settings), scene.rng)
        return await scene.amend(action, replace(record, cast=again))


async def strike_again(call: Call, id: int) -> Action[StrikeRecord]:
    async with call.write() as scene:
        action, fight = await scene.action(id, StrikeRecord), await Fight.load(scene)
        record, old = action.record, action.record.strike
        await _require_reroll(scene, old.attacker, old.act)
        fight.require_no_muster()
        here = fight.encounter.by_id
        if record.trail.undone:
            raise Refusal("This has been undone.")
        same_fight = fight.encounter.id == record.trail.encounter and fight.encounter.stage == "open"
        if not (same_fight and {old.attacker.id, old.target.id} <= here.keys()):
            raise Refusal("The fight has moved on, so it is too late for Fortune.")
        attacker, target = here[old.attacker.id], here[old.target.id]
        attacker.require_standing()
        target.require_standing()
        # If others have acted since, the reroll is now the latest action, and the first that Undo takes back.
        trail = record.trail if fight.action == id else fight.trail()
        trail = trail.plus(fight.update([replace(attacker, sheet=spend_fortune(attacker.sheet))]))
        return await _apply(fight, replace(record, trail=trail, strike=_replayed(fight, record, target)), action)


def _replayed(fight: Fight, record: StrikeRecord, target: Fighter) -> Strike:
    old, settings, rng = record.strike, record.settings, fight.scene.rng
    if isinstance(old.act, Attack):
        then = replace(fight.encounter, round=old.round)
        return strikes.attack(then, old.attacker, old.act.intent, settings, rng, old.act.roll)
    again = old.act.again(old.attacker.sheet, table_dice(settings), rng)
    return strikes.blast(old.attacker, again, target, old.round, settings, rng)


async def details(call: Call, id: int) -> Action[StrikeRecord]:
    async with call.read() as scene:
        scene.require_gm("see a foe's numbers")
        return await scene.action(id, StrikeRecord)
