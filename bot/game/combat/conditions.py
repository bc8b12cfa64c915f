"""/condition: putting a condition on fighters, and taking it off."""

from dataclasses import replace

from bot.game import access
from bot.game.call import Call
from bot.game.combat import effects
from bot.game.combat.fight import Fight
from bot.game.directory import Directory
from bot.game.records import ConditionRecord
from bot.storage.actions import Action
from rules.book import conditions
from rules.book.conditions import Conditions
from rules.character.sheet import require_alive
from rules.checks.rating import read_modifier
from rules.combat.fighter import Fighter
from rules.errors import Refusal, listed
from rules.text.names import Index, fold


async def _bearers(fight: Fight, who: str | None) -> list[Fighter]:
    """Those named in `who`, each once, or else the caller's character. The caller must act for them all."""
    directory = await Directory.load(fight.scene, fight.encounter)
    if who:
        named = await directory.several(who)
    else:
        named = [await directory.actor(None)]
    for fighter in named:
        access.require_actor(fight.scene, fighter)
        if not (fighter.is_character or fighter.id in directory.fighters):
            raise Refusal(f"{fighter.name} is not in this fight, or is unseen. /encounter add or reveal brings one in.")
    return list({fighter.id: fighter for fighter in named}.values())


async def _store(fight: Fight, changed: list[tuple[Fighter, Conditions]]) -> Action[ConditionRecord]:
    done = [await effects.apply(fight, fighter, fighter.with_conditions(new)) for fighter, new in changed]
    return await fight.scene.begin(ConditionRecord(fight.scene.call.caller.name, tuple(done)))


async def put_on(call: Call, text: str, who: str | None, lasts: str | None = None) -> Action[ConditionRecord]:
    """Put a typed condition on those named, or on the caller's character."""
    async with call.write() as scene:
        fight = await Fight.load(scene)
        bearers = await _bearers(fight, who)
        encounter = fight.encounter
        for bearer in bearers:
            require_alive(bearer.sheet)
        condition = conditions.read_condition(text, lasts, scene.rng, read_modifier)
        if encounter.decided:
            condition = replace(condition, after=encounter.id)
        elif condition.rounds:
            condition = replace(condition, turn=encounter.turn)
            if encounter.plan.acted and encounter.turn in [bearer.id for bearer in bearers]:
                plan = replace(encounter.plan, late=(*encounter.plan.late, condition.name))
                fight.encounter = replace(encounter, plan=plan)
        return await _store(fight, [(f, conditions.plus(f.sheet.conditions, condition)) for f in bearers])


async def take_off(call: Call, name: str, who: str | None) -> Action[ConditionRecord]:
    """Take a condition off those named, or off the caller's character. `all` takes off every one."""
    async with call.write() as scene:
        fight = await Fight.load(scene)
        bearers = await _bearers(fight, who)
        borne = [condition.name for bearer in bearers for condition in bearer.sheet.conditions]
        theirs = Index("condition of theirs", [(each, each) for each in borne])
        if not (known := [name for name, _ in theirs]):
            raise Refusal(f"There is no condition on {listed((bearer.name for bearer in bearers), 'or')}.")
        if fold(name) in ("all", "none"):
            access.require_curer(scene, name)
            return await _store(fight, [(f, ()) for f in bearers if f.sheet.conditions])
        found = theirs.find(conditions.book_name(name) or name, f"They have {listed(known)}.")
        access.require_curer(scene, found)
        changed = [(f, conditions.without(f.sheet.conditions, found)) for f in bearers]
        return await _store(fight, [(f, left) for f, left in changed if left != f.sheet.conditions])
