"""What the buttons and menus of a turn card do."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

from bot.game import access
from bot.game.brawl import calling, ways_out
from bot.game.brawl.muster import Board
from bot.game.call import Call, Scene
from bot.game.combat.blows import carry_out, store
from bot.game.combat.fight import Fight
from bot.game.combat.turns import pass_on
from bot.game.records import BLOWS, Blows, CheckRecord, TurnRecord
from bot.game.rolling import trials
from bot.storage.actions import Action
from rules.book.conditions import AFRAID, PRONE
from rules.checks.fear import Trial
from rules.combat.ability import require_can_act
from rules.combat.actions import CombatAction, Plan, Situation
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter, Side
from rules.combat.stages import Event
from rules.errors import Refusal, listed
from rules.settings import Settings
from rules.turns.choices import Orders
from rules.turns.initiative import breaking, pass_turn
from rules.turns.orders import actions_for, orders_for, play_foes, targets_for, weapons_for
from rules.turns.turn import perform


@dataclass(frozen=True, slots=True)
class Key:
    """Which turn a card is for. A press on the card of any other changes nothing."""

    encounter: int
    round: int
    fighter: int

    @property
    def ids(self) -> tuple[int, int, int]:
        return self.encounter, self.round, self.fighter

    @classmethod
    def of(cls, encounter: Encounter) -> "Key":
        return cls(encounter.id, encounter.round, encounter.turn or 0)


@dataclass(frozen=True, slots=True)
class TurnCard:
    """What a turn card is drawn from."""

    encounter: Encounter
    settings: Settings


def _card(fight: Fight) -> TurnCard:
    return TurnCard(fight.encounter, fight.scene.settings)


async def current(call: Call) -> TurnCard:
    """The card of the turn that the channel's fight is at."""
    async with call.read() as scene:
        return _card(await Fight.load(scene))


async def _load(scene: Scene, key: Key) -> Fight:
    """Load the fight, if it is still at the turn that a card is for."""
    fight = await Fight.load(scene)
    encounter = fight.encounter
    fight.require_no_muster()
    if encounter.id != key.encounter or encounter.stage in ("ending", "settled"):
        raise Refusal("That fight is over.")
    if Key.of(encounter) != key:
        now = "this is"
        if encounter.acting:
            now = f"it is {encounter.acting.name}'s turn in"
        raise Refusal(f"That turn is over: {now} round {encounter.round}. /encounter initiative posts its card again.")
    return fight


def _actor(fight: Fight) -> Fighter:
    """Whoever's turn it is, if the caller may act for them."""
    fighter = fight.encounter.acting
    if fighter is None:
        raise Refusal("Whoever had this turn has left the fight. The GM presses End turn.")
    access.require_actor(fight.scene, fighter)
    return fighter


@asynccontextmanager
async def _to_act(call: Call, key: Key) -> AsyncIterator[tuple[Fight, Fighter]]:
    """The fight, and whoever's turn it is, if the caller acts for them and they have yet to."""
    async with call.write() as scene:
        fight = await _load(scene, key)
        fighter = _actor(fight)
        fighter.require_standing()
        if fight.encounter.plan.acted:
            raise Refusal(f"{fighter.name} has acted in this turn. Press End turn; a typed /attack still strikes.")
        yield fight, fighter


def _orders(fight: Fight, fighter: Fighter) -> Orders:
    if orders := orders_for(fight.encounter, fighter, fight.encounter.plan):
        return orders
    raise Refusal(f"{fighter.name} can reach nobody. Press End turn.")


async def _save(fight: Fight, plan: Plan | None = None) -> TurnCard:
    fight.encounter = replace(fight.encounter, plan=plan or fight.encounter.plan)
    await fight.save()
    return _card(fight)


async def look(call: Call, key: Key) -> TurnCard:
    """The turn, for someone who may make its choices."""
    async with call.read() as scene:
        fight = await _load(scene, key)
        _actor(fight)
        return _card(fight)


async def pick_targets(call: Call, key: Key, ids: Sequence[int]) -> TurnCard:
    """Choose whom this turn attacks, the first target first."""
    async with _to_act(call, key) as (fight, fighter):
        within_reach = targets_for(fight.encounter, fighter, _orders(fight, fighter).weapon)
        if not ids or set(ids) - {target.id for target in within_reach}:
            raise Refusal("That opponent is no longer within reach. Pick another.")
        fight.update([replace(fighter, target=ids[0])])
        return await _save(fight, replace(fight.encounter.plan, others=tuple(ids[1:])))


async def pick_weapon(call: Call, key: Key, name: str) -> TurnCard:
    async with _to_act(call, key) as (fight, fighter):
        if name not in (weapon.name for weapon in weapons_for(fight.encounter, fighter)):
            raise Refusal(f"{fighter.name} cannot use that now. Pick another.")
        fight.update([fighter.wielding(name)])
        return await _save(fight)


async def pick_action(call: Call, key: Key, action: CombatAction, ingredient: int = 0) -> TurnCard:
    async with _to_act(call, key) as (fight, fighter):
        if action not in actions_for(fight.encounter, fighter):
            raise Refusal(f"{fighter.name} cannot take that action now. Pick another.")
        return await _save(fight, replace(fight.encounter.plan, action=action, ingredient=ingredient))


async def switch(call: Call, key: Key, situation: Situation) -> TurnCard:
    """Count a named modifier, or stop counting it."""
    async with _to_act(call, key) as (fight, _):
        plan = fight.encounter.plan
        switched = set(plan.switched) ^ {situation}
        return await _save(fight, replace(plan, switched=tuple(sorted(switched))))


async def switch_dark_magic(call: Call, key: Key) -> TurnCard:
    """Cast this turn's spell with Dark Magic, or without it again."""
    async with _to_act(call, key) as (fight, _):
        plan = fight.encounter.plan
        return await _save(fight, replace(plan, dark_magic=not plan.dark_magic))


async def stand_up(call: Call, key: Key) -> TurnCard:
    """Get up from Prone. It takes half of the turn, which leaves one plain attack."""
    async with _to_act(call, key) as (fight, fighter):
        require_can_act(fighter, fight.encounter)
        if not fighter.has_condition(PRONE):
            raise Refusal(f"{fighter.name} is not Prone.")
        fight.update([fighter.without_condition(PRONE)])
        fight.note(f"{fighter.name} stands up. That takes half of the turn.")
        return await _save(fight, fight.encounter.plan.after_a_half_action())


async def test_fear(call: Call, key: Key) -> Action[CheckRecord]:
    """Make this turn's Fear test, for one who is Afraid."""
    async with _to_act(call, key) as (fight, fighter):
        if fight.encounter.plan.tested_fear or not fighter.has_condition(AFRAID):
            raise Refusal(f"{fighter.name} has no Fear test to make in this turn.")
        check = await trials.face(fight, fighter, Trial.FEAR, key.ids)
        await _save(fight, replace(fight.encounter.plan, tested_fear=True))
        return check


async def act(call: Call, key: Key) -> tuple[Action[Blows], TurnCard | None]:
    """Carry out what the card shows. Returns what was done, and the card that follows if one does at once.

    After a half action that is the same fighter's. A foe has no Fortune to wait for, so its turn passes.
    """
    async with _to_act(call, key) as (fight, fighter):
        scene = fight.scene
        trail = fight.record(fight.trail())
        encounter, deed = perform(fight.encounter, fighter.id, _orders(fight, fighter), scene.settings, scene.rng)
        fight.become(encounter)
        fight.happen(Event.BLOW)
        has_acted = encounter.plan.acted
        turn_open = fighter.is_character and has_acted
        record = TurnRecord(scene.settings, trail, call.caller.name, key.round, (deed,), turn_open, from_card=True)
        if turn_open:
            return await store(fight, record), None
        if has_acted:
            fight.note_ended(fight.become(pass_turn(fight.encounter, scene.rng)))
        return await store(fight, record), _card(fight)


async def act_after_delay(call: Call, id: int) -> Action[Blows]:
    """Make a standard attack with the half action that a fighter has kept."""
    async with call.write() as scene:
        delay = (await scene.action(id, TurnRecord)).record
        fight = await Fight.load(scene)
        fight.require_no_muster()
        fighter = fight.encounter.by_id.get(delay.deeds[0].fighter.id)
        is_this_fight = delay.trail.encounter == fight.encounter.id and not fight.encounter.decided
        if not is_this_fight or fighter is None or fighter.stance is not CombatAction.DELAY:
            raise Refusal("That half action has been used, or has lapsed with their next turn.")
        access.require_actor(scene, fighter)
        fighter.require_standing()
        orders = orders_for(fight.encounter, fighter, Plan(half_spent=True))
        if orders is None:
            raise Refusal(f"{fighter.name} can reach nobody.")
        return await carry_out(fight, fight.record(fight.trail()), fighter, orders)


@dataclass(frozen=True, slots=True)
class Passed:
    """What the foes did on the way to the turn that has come, if they did anything."""

    foes: Action[Blows] | None
    turn: TurnCard
    # The delay with which the last turn ended. Its message has the button that uses it.
    delay: Action[Blows] | None = None


async def foes_act(call: Call, key: Key, from_now_on: bool = False) -> Passed:
    """Have the bot play the foes' turns. With `from_now_on`, it no longer waits for the GM to ask."""
    async with call.write() as scene:
        access.require_gm(scene, "have the foes act")
        fight = await _load(scene, key)
        if _actor(fight).is_character:
            raise Refusal("It is a character's turn, and the bot plays only the GM's fighters.")
        if from_now_on:
            fight.encounter = replace(fight.encounter, automatic=True)
        return await _play_foes(fight)


async def _play_foes(fight: Fight) -> Passed:
    scene = fight.scene
    round = fight.encounter.round
    trail = fight.record(fight.trail())
    fight.happen(Event.BLOW)
    encounter, deeds = play_foes(fight.encounter, scene.settings, scene.rng)
    fight.note_ended(fight.become(encounter))
    if not deeds:
        return Passed(None, await _save(fight))
    record = TurnRecord(scene.settings, trail, scene.call.caller.name, round, tuple(deeds), from_card=True)
    return Passed(await store(fight, replace(record, automatic=encounter.automatic)), _card(fight))


async def wait_for_the_gm(call: Call) -> None:
    """Stop the foes from acting on their own."""
    async with call.write() as scene:
        access.require_gm(scene, "have the foes wait")
        fight = await Fight.existing(scene)
        fight.encounter = replace(fight.encounter, automatic=False)
        await fight.save()


async def _take_quiet_action(fight: Fight, fighter: Fighter) -> Action[Blows] | None:
    """Take the action that the card shows, if it needs no press of its own. Only a delay is stored, and returned."""
    plan = fight.encounter.plan
    if plan.acted or fighter.disabled_by or not fighter.standing:
        return None
    orders = orders_for(fight.encounter, fighter, plan)
    if orders and orders.action is CombatAction.DELAY:
        delay = await carry_out(fight, fight.record(fight.trail()), fighter, orders)
        return await fight.scene.amend(delay, replace(delay.record, turn_open=False))
    if orders and not (orders.action.attacks or orders.action.leaves_the_turn):
        encounter, _ = perform(fight.encounter, fighter.id, orders, fight.scene.settings, fight.scene.rng)
        fight.become(encounter)
        fight.note(f"{fighter.name}: {orders.action}.")
    return None


async def _end_turn(scene: Scene, key: Key) -> Passed:
    fight = await _load(scene, key)
    delay = None
    if fight.encounter.acting:
        delay = await _take_quiet_action(fight, _actor(fight))
    else:
        access.require_gm(scene, "keep the turns")
    await pass_on(fight)
    encounter = fight.encounter
    bot_plays_next = encounter.automatic and encounter.acting and encounter.acting.minor
    # Once a side could break, that is for the GM to judge before anyone else is hurt.
    if bot_plays_next and not breaking(encounter, scene.settings):
        # Loaded afresh, so that Undo takes back what the foes did and leaves the turn ended.
        return replace(await _play_foes(await Fight.load(scene)), delay=delay)
    return Passed(None, _card(fight), delay)


async def end_turn(call: Call, key: Key) -> Passed:
    """Pass the turn on, and play the foes who come next if they act on their own."""
    async with call.write() as scene:
        return await _end_turn(scene, key)


async def end_turn_after(call: Call, id: int) -> tuple[Action[Blows], Passed]:
    """End a turn from the message of what was done in it."""
    async with call.write() as scene:
        action = await scene.action(id, *BLOWS)
        record = action.record
        if isinstance(record, TurnRecord):
            key = Key(record.trail.encounter, record.round, record.deeds[0].fighter.id)
        else:
            key = Key(record.trail.encounter, record.strike.round, record.strike.attacker.id)
        closed = await scene.amend(action, replace(record, turn_open=False))
        return closed, await _end_turn(scene, key)


async def break_side(call: Call, key: Key, side: Side, *, wiped_out: bool) -> Board:
    """End the fight with this side as the losers, once enough of it is down."""
    async with call.write() as scene:
        access.require_gm(scene, "end a fight")
        fight = await _load(scene, key)
        if side not in breaking(fight.encounter, scene.settings):
            raise Refusal(
                f"By strength, less than half of the {side} is down now. /encounter end closes a fight at any time."
            )
        if wiped_out and fight.encounter.contested:
            raise Refusal(f"Some of the {side} are standing again. /encounter initiative posts the turn's card.")
        if unseen := dict.fromkeys(foe.name for foe in fight.encounter.unseen):
            call.aside(f"Still unseen: {listed(unseen)}. /encounter reveal takes the fight up again.")
        return await ways_out.give_up(fight, side, "broken")


async def finish_as_brawl(call: Call, key: Key) -> Board:
    """Call a brawl to settle the rest of the fight."""
    async with call.write() as scene:
        access.require_gm(scene, "call a brawl")
        return await calling.call_muster(await _load(scene, key), which="same")


async def play_out(call: Call, key: Key) -> Board:
    """Play the rest of the fight by the book, from this turn."""

    async def load(scene: Scene) -> tuple[Fight, None]:
        return await _load(scene, key), None

    return await ways_out.play_out(call, load)
