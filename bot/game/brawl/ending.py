"""A brawl after its report: Hold, the GM's rulings, capture or kill, and where the fleeing run."""

from collections.abc import Callable
from dataclasses import replace

from bot.game import access, directory
from bot.game.brawl.calling import call_muster
from bot.game.brawl.muster import Board
from bot.game.brawl.results import apply_ending, in_step
from bot.game.call import Call, Scene
from bot.game.combat import too_late
from bot.game.combat.fight import Fight
from bot.game.combat.undo import require_latest
from bot.game.records import BrawlRecord
from bot.storage.actions import Action
from rules.brawl import ending as endings
from rules.brawl import pursuit
from rules.brawl.ending import Ending
from rules.brawl.resolve import Brawl
from rules.character.sheet import require_alive, spend_fortune
from rules.combat.fighter import Fighter, Side, State
from rules.dice import combat_dice, table_dice
from rules.errors import Refusal, listed
from rules.text.names import tidy

MAX_WORDS = 200

Decision = Callable[[Ending], Ending]


def _fought(record: BrawlRecord) -> Brawl:
    """The result of a brawl. It refuses if there is none yet."""
    if record.brawl is None:
        raise Refusal("This brawl has not been resolved.")
    return record.brawl


async def _load(scene: Scene, id: int) -> tuple[Fight, Action[BrawlRecord], Ending]:
    """Load a brawl whose ending can still change, and bring that ending up to date with the fight."""
    action = await scene.action(id, BrawlRecord)
    fight = await Fight.load(scene)
    require_latest(fight, action)
    return fight, action, _fought(in_step(fight, action).record).ending


async def _save(fight: Fight, action: Action[BrawlRecord], before: Ending, after: Ending) -> Action[BrawlRecord]:
    record = apply_ending(fight, before, after, action.record)
    await fight.save()
    return await fight.scene.amend(action, record)


async def _rule(call: Call, id: int, decision: Decision) -> Action[BrawlRecord]:
    """Apply a ruling of the GM's to a brawl's ending."""
    async with call.write() as scene:
        access.require_gm(scene, "rule on a brawl")
        fight, action, ending = await _load(scene, id)
        return await _save(fight, action, ending, decision(ending))


async def report(call: Call, id: int) -> tuple[Action[BrawlRecord], bool]:
    """A resolved brawl, and whether the caller may see the foes' numbers in it."""
    async with call.read() as scene:
        action = await scene.action(id, BrawlRecord)
        _fought(action.record)
        return in_step(await Fight.load(scene), action), access.sees_foes(scene)


async def report_to_rule_on(call: Call, id: int) -> Action[BrawlRecord]:
    """A resolved brawl, for turning the pages of its Ruling menu."""
    async with call.read() as scene:
        access.require_gm(scene, "rule on a brawl")
        action = await scene.action(id, BrawlRecord)
        _fought(action.record)
        return in_step(await Fight.load(scene), action)


async def hold(call: Call, id: int) -> Action[BrawlRecord]:
    """Roll the Command test with which the losers' leader tries to hold them."""
    async with call.write() as scene:
        access.require_gm(scene, "rule on a brawl")
        fight, action, ending = await _load(scene, id)
        after = endings.hold(ending, combat_dice(action.record.settings), scene.rng)
        return await _save(fight, _rolled_today(scene, action), ending, after)


def _rolled_today(scene: Scene, action: Action[BrawlRecord]) -> Action[BrawlRecord]:
    return replace(action, record=action.record.rolled_on(scene.table.day))


async def hold_with_fortune(call: Call, id: int) -> Action[BrawlRecord]:
    """Spend the leader's Fortune point on a failed Command test."""
    async with call.write() as scene:
        fight, action, ending = await _load(scene, id)
        if ending.hold is None or ending.hold.leader not in fight.encounter.by_id:
            raise Refusal("No leader here has a failed Command test to roll again.")
        leader = fight.encounter.by_id[ending.hold.leader]
        access.require_fortune_owner(scene, leader.owner, "leader's player")
        too_late.require_same_day(fight, action.record.trail)
        fight.update([replace(leader, sheet=spend_fortune(leader.sheet))])
        again = endings.hold_again(ending, combat_dice(action.record.settings), scene.rng)
        return await _save(fight, action, ending, again)


async def pursue(call: Call, id: int) -> Action[BrawlRecord]:
    """Roll the winners' pursuit of those who flee."""
    async with call.write() as scene:
        fight, action, ending = await _load(scene, id)
        access.require_captor(scene, ending)
        after = pursuit.pursue(ending, table_dice(action.record.settings), scene.rng)
        return await _save(fight, _rolled_today(scene, action), ending, after)


async def hide(call: Call, id: int) -> Action[BrawlRecord]:
    """Have the caller's fleeing characters hide if they are pursued; pressed again, run."""
    async with call.write() as scene:
        fight, action, ending = await _load(scene, id)
        mine = access.own_fighters(scene, ending.runners)
        if not mine:
            raise Refusal("No character of yours is fleeing from this brawl, with the pursuit still to come.")
        after = ending
        for runner in mine:
            after = pursuit.switch_hiding(after, runner)
        return await _save(fight, action, ending, after)


async def run_with_fortune(call: Call, id: int) -> Action[BrawlRecord]:
    """Spend a Fortune point on a runner's failed roll in the pursuit."""
    async with call.write() as scene:
        fight, action, ending = await _load(scene, id)
        mine = access.own_fighters(scene, ending.may_run_again)
        if not mine:
            raise Refusal("Fortune rerolls a failed roll, once, and no character of yours has one here.")
        too_late.require_same_day(fight, action.record.trail)
        runner = fight.encounter.by_id[mine[0].id]
        fight.update([replace(runner, sheet=spend_fortune(runner.sheet))])
        again = pursuit.run_again(ending, runner, table_dice(action.record.settings), scene.rng)
        return await _save(fight, action, ending, again)


async def name_winner(call: Call, id: int, side: Side) -> Action[BrawlRecord]:
    """Rule that a side has won, whatever the dice said."""

    def decision(ending: Ending) -> Ending:
        if ending.winner is side:
            return ending
        return ending.overruled(side, "named")

    return await _rule(call, id, decision)


async def break_off(call: Call, id: int) -> Action[BrawlRecord]:
    """Rule that the fight ends with no winner."""
    return await _rule(call, id, lambda ending: ending.overruled(None, "break_off"))


async def bar_flight(call: Call, id: int, barred: bool) -> Action[BrawlRecord]:
    """Rule that nobody can flee, or lift that ruling."""
    return await _rule(call, id, lambda ending: replace(ending, nobody_flees=barred))


async def take_precautions(call: Call, id: int, taken: bool) -> Action[BrawlRecord]:
    """Rule that the winners have taken precautions, or lift that ruling."""
    return await _rule(call, id, lambda ending: replace(ending, precautions=taken))


async def fight_on(call: Call, id: int) -> Action[BrawlRecord]:
    """Bring back the losers who ran, for a fight that goes on blow by blow."""
    return await _rule(call, id, lambda ending: ending.overruled(None, "fights_on"))


async def another_round(call: Call, id: int) -> tuple[Action[BrawlRecord], Board]:
    """Set the ending aside and muster the same fighters again. Returns the old report, and the new muster."""
    async with call.write() as scene:
        access.require_gm(scene, "rule on a brawl")
        fight, action, ending = await _load(scene, id)
        action = await _save(fight, action, ending, ending.overruled(None, "fights_on"))
        if not fight.encounter.contested:
            raise Refusal(
                "One side has nobody left standing to fight another round. /encounter edit can stand them up."
            )
        return action, await call_muster(fight, fists=action.record.fists, which="same")


async def rule_fate(call: Call, id: int, loser: int, fate: State) -> Action[BrawlRecord]:
    """Set one loser's fate by the GM's word, whether they ran or not, and whatever they are immune to."""

    def decision(ending: Ending) -> Ending:
        chosen = [fighter for fighter in ending.within_the_winners_power if fighter.id == loser]
        if not chosen:
            raise Refusal("That fighter has been freed since, or is no longer among the losers.")
        return ending.with_fates(chosen, fate)

    return await _rule(call, id, decision)


async def deal_with(call: Call, id: int, fate: State, loser: int | None = None) -> Action[BrawlRecord]:
    """Capture or kill one of the losers who stayed, or all of them."""
    async with call.write() as scene:
        fight, action, ending = await _load(scene, id)
        access.require_captor(scene, ending)
        staying = [fighter for fighter in ending.staying if loser is None or fighter.id == loser]
        if not staying:
            raise Refusal("That has been decided already.")
        by_obstacle: dict[str, list[Fighter]] = {}
        for fighter in staying:
            by_obstacle.setdefault(_obstacle(scene, ending, fighter, fate), []).append(fighter)
        taken = by_obstacle.pop("", [])
        spared = [f"{listed(f.name for f in fighters)}: {obstacle}." for obstacle, fighters in by_obstacle.items()]
        if not taken:
            raise Refusal(" ".join(spared))
        call.outbox.notes += spared
        return await _save(fight, action, ending, ending.with_fates(taken, fate))


def _obstacle(scene: Scene, ending: Ending, loser: Fighter, fate: State) -> str:
    """Why the caller cannot deal this fate to a loser; empty if they can."""
    if fate is State.CAPTURED and not ending.may_capture(loser):
        return "cannot be captured"
    if fate is State.DEAD and ending.fists:
        return "nobody dies in a fist fight"
    if fate is State.DEAD and not ending.may_kill(loser):
        return "Ethereal, and cannot be killed without magic"
    fatal = ending.with_fates([loser], fate).state_of(loser) is State.DEAD
    if fatal and not access.may_have_killed(scene, loser):
        return "only the GM can have a player's character killed"
    return ""


async def _runners(scene: Scene, record: BrawlRecord) -> list[Fighter]:
    """The caller's characters who fled from this brawl."""
    ending = _fought(record).ending
    mine = [loser for loser in access.own_fighters(scene, ending.losers) if ending.state_of(loser) is State.FLED]
    if not mine or record.trail.undone:
        raise Refusal("No character of yours is fleeing from this brawl.")
    for runner in mine:
        require_alive((await directory.by_id(scene, runner.id)).sheet)
    return mine


async def require_runner(call: Call, id: int) -> None:
    """Refuse unless a character of the caller's is fleeing from this brawl."""
    async with call.read() as scene:
        await _runners(scene, (await scene.action(id, BrawlRecord)).record)


async def say_where(call: Call, id: int, words: str) -> Action[BrawlRecord]:
    """Store where the caller's fleeing characters run to."""
    words = tidy(words)
    if not 0 < len(words) <= MAX_WORDS:
        raise Refusal(f"Say where you run in 1 to {MAX_WORDS} characters.")
    async with call.write() as scene:
        action = await scene.action(id, BrawlRecord)
        said = {runner.id: words for runner in await _runners(scene, action.record)}
        return await scene.amend(action, replace(action.record, words={**action.record.words, **said}))
