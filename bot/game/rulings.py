"""A brawl after its report: Hold, the GM's rulings, capture or kill, and where the fleeing run."""

from collections.abc import Callable
from dataclasses import replace

from bot.game.brawls import Board, apply_ending, muster
from bot.game.fight import Fight
from bot.game.records import BrawlRecord
from bot.game.scene import Call, Scene
from bot.game.undo import require_latest
from bot.storage.actions import Action
from rules.combat import ending as endings
from rules.combat.brawl import Brawl
from rules.combat.ending import Ending
from rules.combat.fighter import Fighter, Side, State
from rules.dice import combat_dice
from rules.errors import Refusal, listed
from rules.names import tidy
from rules.settings import Settings
from rules.sheet import spend_fortune

MAX_WORDS = 200

Decision = Callable[[Ending, Settings], Ending]


def _fought(record: BrawlRecord) -> Brawl:
    if record.brawl is None:
        raise Refusal("This brawl has not been resolved.")
    return record.brawl


async def _decide(scene: Scene, id: int, decision: Decision) -> tuple[Fight, Action[BrawlRecord]]:
    action, fight = await scene.action(id, BrawlRecord), await Fight.load(scene)
    require_latest(fight, action)
    before = _fought(action.record).ending.in_step_with(fight.encounter.by_id)
    record = apply_ending(fight, before, decision(before, action.record.settings), action.record)
    await fight.save()
    return fight, await scene.amend(action, record)


async def _rule(call: Call, id: int, decision: Decision) -> Action[BrawlRecord]:
    async with call.write() as scene:
        scene.require_gm("rule on a brawl")
        return (await _decide(scene, id, decision))[1]


async def report(call: Call, id: int) -> tuple[Action[BrawlRecord], bool]:
    """A resolved brawl, and whether the caller may see the foes' numbers in it."""
    async with call.read() as scene:
        action = await scene.action(id, BrawlRecord)
        _fought(action.record)
        return action, scene.is_gm


async def hold(call: Call, id: int) -> Action[BrawlRecord]:
    return await _rule(call, id, lambda ending, settings: endings.hold(ending, combat_dice(settings), call.rng))


async def hold_with_fortune(call: Call, id: int) -> Action[BrawlRecord]:
    async with call.write() as scene:
        fight, action = await _decide(
            scene, id, lambda ending, rules: endings.hold_again(ending, combat_dice(rules), call.rng)
        )
        hold = _fought(action.record).ending.hold
        leader = fight.encounter.by_id.get(hold.leader) if hold else None
        if leader is None or leader.owner != scene.user:
            raise Refusal("Only the leader's player can spend their Fortune.")
        trail = action.record.trail.plus(fight.update([replace(leader, sheet=spend_fortune(leader.sheet))]))
        await fight.save()
        return await scene.amend(action, replace(action.record, trail=trail))


async def name_winner(call: Call, id: int, side: Side) -> Action[BrawlRecord]:
    return await _rule(call, id, lambda ending, _: ending if ending.winner is side else ending.overruled(side, "named"))


async def break_off(call: Call, id: int) -> Action[BrawlRecord]:
    return await _rule(call, id, lambda ending, _: ending.overruled(None, "break_off"))


async def bar_flight(call: Call, id: int, barred: bool) -> Action[BrawlRecord]:
    return await _rule(call, id, lambda ending, _: replace(ending, nobody_flees=barred))


async def take_precautions(call: Call, id: int, taken: bool) -> Action[BrawlRecord]:
    return await _rule(call, id, lambda ending, _: replace(ending, precautions=taken))


def _fighting_on(ending: Ending, _: Settings) -> Ending:
    return ending.overruled(None, "fights_on")


async def fight_on(call: Call, id: int) -> Action[BrawlRecord]:
    """Bring the losers back, for a fight that goes on blow by blow."""
    return await _rule(call, id, _fighting_on)


async def another_round(call: Call, id: int) -> tuple[Action[BrawlRecord], Board]:
    async with call.write() as scene:
        scene.require_gm("rule on a brawl")
        fight, action = await _decide(scene, id, _fighting_on)
        return action, await muster(fight)


async def rule_fate(call: Call, id: int, loser: int, fate: State) -> Action[BrawlRecord]:
    """The GM's last word on one loser, whether they ran or not, and whatever they are immune to."""

    def decision(ending: Ending, _: Settings) -> Ending:
        chosen = [fighter for fighter in ending.losers if fighter.id == loser]
        if not chosen:
            raise Refusal("That fighter is no longer among the losers.")
        return ending.with_fates(chosen, fate)

    return await _rule(call, id, decision)


async def deal_with(call: Call, id: int, fate: State, loser: int | None = None) -> Action[BrawlRecord]:
    """The winners capture or kill one of those who stayed, or all of them."""
    async with call.write() as scene:

        def decision(ending: Ending, _: Settings) -> Ending:
            if not scene.is_gm and not any(f.owner == scene.user and f.side is ending.winner for f in ending.fighters):
                raise Refusal("Only the winners and the GM decide what becomes of the losers.")
            staying = [fighter for fighter in ending.staying if loser in (None, fighter.id)]
            if not staying:
                raise Refusal("That has been decided already.")
            bars = {fighter.id: _bar(ending, fighter, fate, scene.is_gm) for fighter in staying}
            for reason in dict.fromkeys(filter(None, bars.values())):
                call.notes.append(f"{listed(f.name for f in staying if bars[f.id] == reason)}: {reason}.")
            if all(bars.values()):
                raise Refusal(" ".join(call.notes))
            return ending.with_fates([fighter for fighter in staying if not bars[fighter.id]], fate)

        return (await _decide(scene, id, decision))[1]


def _bar(ending: Ending, loser: Fighter, fate: State, is_gm: bool) -> str:
    if fate is State.CAPTURED and not ending.may_capture(loser):
        return "cannot be captured"
    if fate is State.DEAD and not ending.may_kill(loser):
        return "Ethereal, and cannot be killed without magic"
    fatal = ending.with_fates([loser], fate).state_of(loser) is State.DEAD
    return "only the GM can have a player's character killed" if fatal and loser.is_character and not is_gm else ""


def _runners(record: BrawlRecord, user: int) -> list[Fighter]:
    ending = _fought(record).ending
    mine = [loser for loser in ending.losers if loser.owner == user and ending.state_of(loser) is State.FLED]
    if not mine or record.trail.undone:
        raise Refusal("No character of yours is fleeing from this brawl.")
    return mine


async def require_runner(call: Call, id: int) -> None:
    action, _ = await report(call, id)
    _runners(action.record, call.user)


async def say_where(call: Call, id: int, words: str) -> Action[BrawlRecord]:
    if not 0 < len(words := tidy(words)) <= MAX_WORDS:
        raise Refusal(f"Say where you run in 1 to {MAX_WORDS} characters.")
    async with call.write() as scene:
        action = await scene.action(id, BrawlRecord)
        said = {runner.id: words for runner in _runners(action.record, scene.user)}
        return await scene.amend(action, replace(action.record, words={**action.record.words, **said}))
