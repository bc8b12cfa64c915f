"""/attack: one fighter's blow or action, and storing it."""

from dataclasses import replace

from bot.game import access, asides
from bot.game.call import Call
from bot.game.combat import next_fight, which_fight
from bot.game.combat.engaging import directory_for, engage
from bot.game.combat.fight import Fight
from bot.game.combat.which_fight import FightChoice
from bot.game.records import Blows, StrikeRecord, Trail, TurnRecord
from bot.storage.actions import Action
from rules.book.weapons import Weapon
from rules.checks.typed_tests import read_modifier
from rules.combat import shooting
from rules.combat.actions import CombatAction, read_situations
from rules.combat.fighter import Fighter
from rules.combat.stages import Event
from rules.errors import Refusal
from rules.turns import strike as strikes
from rules.turns.choices import Orders
from rules.turns.tactics import outnumbering
from rules.turns.turn import perform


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
            fight.update([taking_up(fight, actor, chosen)])
        situations = read_situations(situation, outnumbering(fight.encounter, actor, target))
        orders = Orders(chosen, (target.id,), chosen_action, situations, read_modifier(modifier))
        asides.foes_roll(call, actor, modifier, situation)
        return await carry_out(fight, trail, actor, orders)


def taking_up(fight: Fight, fighter: Fighter, weapon: Weapon) -> Fighter:
    """The fighter with a weapon chosen by name. When the GM names one that has no ammunition, it fires all the same."""
    lacking = shooting.lacking_for(fighter, weapon)
    if lacking and access.overrules(fight.scene):
        fight.note(f"{fighter.name} has no {lacking} left, but the GM lets {weapon.name} shoot in this fight.")
        fighter = shooting.supplied_with(fighter, weapon)
    return fighter.wielding(weapon.name)


def _last_target(fight: Fight, actor: Fighter, action: CombatAction) -> Fighter:
    """The target when none is named: the last one, or for an action that attacks nobody any opponent."""
    opponents = fight.encounter.opponents(fight.encounter.by_id.get(actor.id, actor))
    for opponent in opponents:
        if opponent.id == actor.target or not action.attacks or action.is_a_struggle:
            return opponent
    if action.attacks and not action.is_a_struggle:
        raise Refusal(f"Name a target: {actor.name} has no last one who still stands.")
    raise Refusal(f"{actor.name} has nobody to face here. /encounter add brings in foes.")


async def carry_out(fight: Fight, trail: Trail, actor: Fighter, orders: Orders) -> Action[Blows]:
    """Carry out orders and store them. One strike has a card of its own; anything else is told as a turn."""
    settings = fight.scene.settings
    by = fight.scene.call.caller.name
    encounter, deed = perform(fight.encounter, actor.id, orders, settings, fight.scene.rng)
    fight.become(encounter)
    fight.happen(Event.BLOW)
    in_turn = encounter.turn == actor.id and encounter.plan.acted
    if len(deed.strikes) == 1:
        return await store(fight, StrikeRecord(settings, trail, by, deed.strikes[0], in_turn))
    return await store(fight, TurnRecord(settings, trail, by, encounter.round, (deed,), in_turn))


async def store(fight: Fight, record: Blows, replacing: Action[Blows] | None = None) -> Action[Blows]:
    """Store what has just been done to the fight as its latest combat action."""
    return await fight.store(replace(record, trail=fight.record(record.trail)), replacing)


async def details(call: Call, id: int) -> Action[StrikeRecord]:
    """A stored strike, for the GM to see its numbers."""
    async with call.read() as scene:
        access.require_gm(scene, "see a foe's numbers")
        return await scene.action(id, StrikeRecord)


async def turn_details(call: Call, id: int) -> tuple[Action[TurnRecord], bool]:
    """A stored turn, and whether the caller may see the foes' numbers in it."""
    async with call.read() as scene:
        return await scene.action(id, TurnRecord), access.sees_foes(scene)
