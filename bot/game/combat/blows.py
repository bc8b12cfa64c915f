"""/attack and /cast: one fighter's blow or spell."""

from dataclasses import replace

from bot.game import access, asides
from bot.game.call import Call
from bot.game.combat import acting, next_fight, which_fight
from bot.game.combat.engaging import directory_for, engage
from bot.game.combat.fight import Fight
from bot.game.combat.which_fight import FightChoice
from bot.game.records import Blows, SpellRecord, StrikeRecord, Trail, TurnRecord
from bot.storage.actions import Action
from rules.checks.rating import read_modifier
from rules.combat import magic
from rules.combat.actions import CombatAction, read_situations
from rules.combat.fighter import Fighter
from rules.combat.stages import Event
from rules.dice import table_dice
from rules.errors import Refusal, listed
from rules.turns import strike as strikes
from rules.turns.tactics import outnumbering
from rules.turns.turn import Orders, perform


async def attack(
    call: Call,
    at: str | None,
    weapon: str | None,
    modifier: int,
    name: str | None,
    answer: FightChoice | None = None,
    action: str | None = None,
    situation: str | None = None,
) -> Action[Blows]:
    """Make one attack or take one action, bringing the attacker and the target into the fight."""
    chosen_action = CombatAction(action or CombatAction.STANDARD)
    async with call.write() as scene:
        fight = await Fight.load(scene)
        trail = fight.trail()
        which = await which_fight.use_up(fight, answer)
        await next_fight.follow_rematch(fight, at, name)
        directory = await directory_for(scene, fight.encounter)
        actor = await directory.actor(name)
        if at:
            target = await directory.find(at)
        else:
            target = _last_target(fight, actor, chosen_action)
        actor, (target,) = await engage(fight, directory, actor, [target], which)
        trail = fight.record(trail)
        chosen = strikes.weapon_for(actor, target, weapon)
        if weapon:
            # It stays in hand, so whoever takes up a bow has no shield to parry with.
            fight.update([actor.wielding(chosen.name)])
        situations = read_situations(situation, outnumbering(fight.encounter, actor, target))
        orders = Orders(chosen, (target.id,), chosen_action, situations, read_modifier(modifier))
        asides.foes_roll(call, actor, modifier, situation)
        return await _carry_out(fight, trail, actor, orders)


def _last_target(fight: Fight, actor: Fighter, action: CombatAction) -> Fighter:
    """The target when none is named: the last one, or for an action that attacks nobody any opponent."""
    opponents = fight.encounter.opponents(fight.encounter.by_id.get(actor.id, actor))
    for opponent in opponents:
        if opponent.id == actor.target or not action.attacks:
            return opponent
    if action.attacks:
        raise Refusal(f"Name a target: {actor.name} has no last one who still stands.")
    raise Refusal(f"{actor.name} has nobody to face here. /encounter add brings in foes.")


async def cast(
    call: Call,
    what: str,
    at: str | None,
    modifier: int,
    name: str | None,
    answer: FightChoice | None = None,
    ingredient: int = 0,
) -> Action[Blows | SpellRecord]:
    """Cast a spell. Only a damaging one with a target touches the encounter."""
    async with call.write() as scene:
        fight = await Fight.load(scene)
        trail = fight.trail()
        which = await which_fight.use_up(fight, answer)
        directory = await directory_for(scene, next_fight.as_meant(fight.encounter, at, name))
        caster = await directory.actor(name)
        targets = []
        if at:
            targets = await directory.several(at)
        orders = Orders(magic.find_spell(what, caster.sheet), modifier=read_modifier(modifier), ingredient=ingredient)
        also_typed = []
        if "(" in what and orders.weapon.damage is not None:
            also_typed.append(what)
        if ingredient:
            also_typed.append(f"ingredient +{ingredient}")
        asides.foes_roll(call, caster, modifier, *also_typed)
        if not targets or orders.weapon.damage is None:
            return await _narrate(fight, directory.as_seen(caster), [*map(directory.as_seen, targets)], orders)
        await next_fight.follow_rematch(fight, at, name)
        caster, targets = await engage(fight, directory, caster, targets, which)
        orders = replace(orders, targets=tuple(target.id for target in targets))
        return await _carry_out(fight, fight.record(trail), caster, orders)


async def _narrate(fight: Fight, caster: Fighter, targets: list[Fighter], orders: Orders) -> Action[SpellRecord]:
    """Roll and store a spell that lands no hits."""
    scene = fight.scene
    await acting.require_can_act(fight, caster, *targets)
    dice = table_dice(scene.settings)
    done = magic.attempt(caster.sheet, orders.weapon, orders.modifier, dice, scene.rng, orders.ingredient)
    record = SpellRecord(scene.settings, scene.call.caller.name, caster, done, moment=fight.moment)
    if targets:
        first, *others = (target.owner for target in targets)
        record = replace(record, target=listed(target.name for target in targets), target_owner=first)
        record = replace(record, other_owners=tuple(filter(None, others)))
    return await scene.begin(record)


async def _carry_out(fight: Fight, trail: Trail, actor: Fighter, orders: Orders) -> Action[Blows]:
    """Carry out orders and store them. One strike has a card of its own; anything else is told as a turn."""
    settings = fight.scene.settings
    by = fight.scene.call.caller.name
    encounter, deed = perform(fight.encounter, actor.id, orders, settings, fight.scene.rng)
    fight.become(encounter)
    fight.happen(Event.BLOW)
    in_turn = encounter.turn == actor.id
    if len(deed.strikes) == 1:
        return await store(fight, StrikeRecord(settings, trail, by, deed.strikes[0], in_turn))
    return await store(fight, TurnRecord(settings, trail, by, encounter.round, (deed,), in_turn))


async def store(fight: Fight, record: Blows, replacing: Action[Blows] | None = None) -> Action[Blows]:
    """Store what has just been done to the fight as its latest combat action."""
    record = replace(record, trail=fight.record(record.trail))
    if replacing:
        action = await fight.scene.amend(replacing, record)
    else:
        action = await fight.scene.begin(record)
    fight.action = action.id
    await fight.save()
    return action


async def details(call: Call, id: int) -> Action[StrikeRecord]:
    """A stored strike, for the GM to see its numbers."""
    async with call.read() as scene:
        access.require_gm(scene, "see a foe's numbers")
        return await scene.action(id, StrikeRecord)


async def turn_details(call: Call, id: int) -> tuple[Action[TurnRecord], bool]:
    """A stored turn, and whether the caller may see the foes' numbers in it."""
    async with call.read() as scene:
        return await scene.action(id, TurnRecord), access.sees_foes(scene)
