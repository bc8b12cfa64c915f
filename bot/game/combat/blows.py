"""/attack and /cast, and Fortune on either."""

from dataclasses import replace

from bot.game import access, lookup
from bot.game.combat import next_fight, questions
from bot.game.combat.fight import Fight
from bot.game.combat.questions import Answer, WhichFight
from bot.game.lookup import Directory
from bot.game.records import SpellRecord, StrikeRecord, Trail
from bot.game.scene import Call, Scene
from bot.storage import characters
from bot.storage.actions import Action
from bot.storage.characters import Character
from rules.checks import read_modifier
from rules.combat import magic
from rules.combat import strike as strikes
from rules.combat.attacks import Attack
from rules.combat.fighter import Fighter, Side, State
from rules.combat.magic import Spellcast
from rules.combat.stages import Event, Which, fight_for
from rules.combat.strike import Strike, may_reroll
from rules.dice import table_dice
from rules.errors import Refusal, listed
from rules.sheet import require_alive, spend_fortune


async def attack(
    call: Call, at: str, weapon: str | None, modifier: int, name: str | None, answer: Answer | None = None
) -> Action[StrikeRecord]:
    async with call.write() as scene:
        fight = await Fight.load(scene)
        trail, which = fight.trail(), await questions.use_up(fight, answer)
        await next_fight.follow_rematch(fight, at, name)
        directory = await _directory(fight)
        actor, target = await _engage(fight, directory, await directory.actor(name), await directory.find(at), which)
        trail = fight.record(trail)
        chosen = strikes.weapon_for(actor, target, weapon)
        if weapon:
            # It stays in hand, so whoever takes up a bow has no shield to parry with.
            fight.update([actor.wielding(chosen.name)])
        intent = strikes.declare(fight.encounter, actor, chosen, target, read_modifier(modifier), scene.settings)
        strike = strikes.attack(fight.encounter, actor, intent, scene.settings, scene.rng)
        return await _land(fight, StrikeRecord(scene.settings, trail, call.caller.name, strike))


async def cast(
    call: Call, what: str, at: str | None, modifier: int, name: str | None, answer: Answer | None = None
) -> Action[StrikeRecord | SpellRecord]:
    """Only a damaging spell with a target touches the encounter."""
    async with call.write() as scene:
        fight, settings = await Fight.load(scene), scene.settings
        trail, which = fight.trail(), await questions.use_up(fight, answer)
        notes = list(call.notes)
        await next_fight.follow_rematch(fight, at, name)
        directory = await _directory(fight)
        caster = await directory.actor(name)
        target = await directory.find(at) if at else None
        spell, steps = magic.find_spell(what, caster.sheet), read_modifier(modifier)
        if target is None or spell.damage is None:
            # The fight is not saved, so nothing that was noted of it holds.
            call.notes = notes
            require_alive(caster.sheet)
            if not (fight.encounter.finished or fight.encounter.rested):
                caster.require_standing()
            record = SpellRecord(
                settings,
                call.caller.name,
                caster,
                magic.attempt(caster.sheet, spell, steps, table_dice(settings), scene.rng),
            )
            if target:
                record = replace(record, target=target.name, target_owner=target.owner)
            return await scene.begin(record)
        caster, target = await _engage(fight, directory, caster, target, which)
        trail = fight.record(trail)
        strikes.require_reach(caster, spell, target)
        done = magic.attempt(caster.sheet, spell, steps, table_dice(settings), scene.rng)
        strike = strikes.blast(caster, done, target, fight.encounter.round, settings, scene.rng)
        return await _land(fight, StrikeRecord(settings, trail, call.caller.name, strike))


async def _directory(fight: Fight) -> Directory:
    """After a rest, the lone Goblin of a fight that is over no longer hides the stock one."""
    encounter = fight.encounter
    if encounter.rested and fight_for(encounter, "blow") == "new":
        encounter = encounter.without([f.id for f in encounter.fighters if not (f.is_character or f.standing)])
    return await Directory.load(fight.scene, encounter)


async def _engage(
    fight: Fight, directory: Directory, actor: Fighter, target: Fighter, answer: Which | None
) -> tuple[Fighter, Fighter]:
    """Bring both into the encounter, and return them as they stand in it."""
    fight.require_no_muster()
    if (actor.id, actor.name) == (target.id, target.name):
        raise Refusal(f"{actor.name} cannot be their own target. /character wounds harms by hand.")
    pair, had_fighters = [actor, target], bool(fight.encounter.fighters)
    if (answer or _fight_of(fight, actor, target)) == "new":
        _require_free_to_leave(fight, actor)
        if had_fighters:
            fight.note("This starts a new encounter, and closes the last one here. Undo brings that back.")
        await next_fight.begin(fight)
        pair = [Fighter(f.id, f.side, f.sheet, f.owner) if f.is_character else f for f in pair]
    elif fight.encounter.stage == "ending":
        fight.note("The fight goes on, so the last brawl's Capture, Kill and Ruling are closed. Undo opens them again.")
    next_fight.dismiss_rematch(fight)

    here = fight.encounter.by_id
    ids = [_enter(fight, directory, fighter, side) for fighter, side in zip(pair, _sides(here, *pair), strict=True)]
    actor, target = (fight.encounter.by_id[id] for id in ids)
    for fighter in (actor, target):
        fighter.require_standing()
        if had_fighters and not fighter.is_character and fighter.id not in here:
            fight.note(f"{fighter.name} is new to the fight.")
    return actor, target


def _fight_of(fight: Fight, actor: Fighter, target: Fighter) -> Which:
    """Whether a blow belongs to the channel's fight or begins the next."""
    encounter, is_gm = fight.encounter, access.acts_for_anyone(fight.scene)
    foes = [fighter for fighter in (actor, target) if not fighter.is_character]
    strangers = {lookup.kind_of(foe) for foe in foes if foe.id not in encounter.by_id}
    namesakes = [f for f in encounter.fighters if lookup.kind_of(f) in strangers and f.state is not State.DEAD]
    if encounter.rested:
        namesakes = []
    if namesakes and not is_gm:
        raise Refusal(
            f"{listed(next_fight.with_states(namesakes))} cannot be hit now. "
            "The GM can bring them back with a brawl's Ruling, or bring in others with /encounter add."
        )
    if not strangers or any(foe.id in encounter.by_id for foe in foes):
        return "same"
    which = fight_for(encounter, "blow")
    if which is None and not is_gm:
        raise Refusal(
            "A fight from before the rest is still open here. "
            "The GM can close it with /encounter end, or bring new foes into it with /encounter add."
        )
    if which is None or (which == "new" and namesakes):
        raise WhichFight
    return which


def _require_free_to_leave(fight: Fight, actor: Fighter) -> None:
    """A player cannot get up, or free a captive, by naming a new foe."""
    if access.overrules(fight.scene):
        return
    recovered = actor.state is State.OUT and fight.encounter.rested
    if not (actor.state is State.FLED or recovered):
        actor.require_standing()
    if captives := [f.name for f in fight.encounter.fighters if f.is_character and f.state is State.CAPTURED]:
        raise Refusal(f"A new fight would free {listed(captives)}, captured in the last, so only the GM can begin it.")


def _sides(here: dict[int, Fighter], actor: Fighter, target: Fighter) -> tuple[Side, Side]:
    """Whoever is here already keeps their side, and a newcomer opposes them."""
    if actor.id in here and target.id in here:
        return here[actor.id].side, here[target.id].side
    if actor.id in here:
        side = here[actor.id].side
    elif target.id in here:
        side = here[target.id].side.other
    elif target.is_character and not actor.is_character:
        side = Side.FOES
    else:
        side = Side.PARTY
    return side, side.other


def _enter(fight: Fight, directory: Directory, fighter: Fighter, side: Side) -> int:
    fighter = replace(fighter, side=side)
    if fighter.is_character:
        fight.enter([fighter])
    elif fighter.id not in fight.encounter.by_id:
        fight.encounter = fight.encounter.with_foes([(fighter, 1)], directory.character_names)
        return fight.encounter.last_foe
    return fighter.id


async def _land(
    fight: Fight, record: StrikeRecord, rerolled: Action[StrikeRecord] | None = None
) -> Action[StrikeRecord]:
    """Put a strike's outcome on its target, and store it as the latest combat action."""
    fight.update([record.strike.target])
    fight.happen(Event.BLOW)
    record = replace(record, trail=fight.record(record.trail))
    if rerolled:
        action = await fight.scene.amend(rerolled, record)
    else:
        action = await fight.scene.begin(record)
    fight.action = action.id
    await fight.save()
    return action


async def _rerolling(scene: Scene, roller: Fighter, act: Attack | Spellcast) -> Character:
    """The character who rolled, as they are now, if the caller may spend their Fortune on this."""
    if not roller.is_character:
        access.require_fortune_owner(scene, None)
    character = await lookup.by_id(scene, roller.id)
    access.require_fortune_owner(scene, character.owner)
    if not may_reroll(roller, act):
        raise Refusal("Fortune rerolls a failed roll, once, for a character who had a point to spend.")
    require_alive(character.sheet)
    return character


async def recast(call: Call, id: int) -> Action[SpellRecord]:
    """Fortune on a spell that has no hits to land."""
    async with call.write() as scene:
        action = await scene.action(id, SpellRecord)
        record = action.record
        character = await _rerolling(scene, record.caster, record.cast)
        await characters.save_sheets(scene.db, {character.id: spend_fortune(character.sheet)})
        again = record.cast.again(record.caster.sheet, table_dice(record.settings), scene.rng)
        return await scene.amend(action, replace(record, cast=again))


async def strike_again(call: Call, id: int) -> Action[StrikeRecord]:
    """Fortune on an attack or a damaging spell, within the round that it was made in."""
    async with call.write() as scene:
        action, fight = await scene.action(id, StrikeRecord), await Fight.load(scene)
        record, old = action.record, action.record.strike
        await _rerolling(scene, old.attacker, old.act)
        fight.require_no_muster()
        if record.trail.undone:
            raise Refusal("This has been undone.")
        encounter, here = fight.encounter, fight.encounter.by_id
        same_round = (encounter.id, encounter.round) == (record.trail.encounter, old.round) and not encounter.rested
        if not (same_round and old.attacker.id in here and old.target.id in here):
            raise Refusal("The fight has moved on from that round, so it is too late for Fortune.")
        attacker, target = here[old.attacker.id], here[old.target.id]
        attacker.require_standing()
        target.require_standing()
        # If others have acted since, the reroll is now the latest action, and the first that Undo takes back.
        trail: Trail = record.trail if fight.action == id else fight.trail()
        next_fight.dismiss_rematch(fight)
        fight.update([replace(attacker, sheet=spend_fortune(attacker.sheet))])
        return await _land(fight, replace(record, trail=trail, strike=_replayed(fight, record, target)), action)


def _replayed(fight: Fight, record: StrikeRecord, target: Fighter) -> Strike:
    old, settings, rng = record.strike, record.settings, fight.scene.rng
    if isinstance(old.act, Attack):
        return strikes.attack(fight.encounter, old.attacker, old.act.intent, settings, rng, old.act.roll)
    again = old.act.again(old.attacker.sheet, table_dice(settings), rng)
    return strikes.blast(old.attacker, again, target, old.round, settings, rng)


async def details(call: Call, id: int) -> Action[StrikeRecord]:
    async with call.read() as scene:
        access.require_gm(scene, "see a foe's numbers")
        return await scene.action(id, StrikeRecord)
