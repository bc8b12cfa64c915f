"""Initiative, turns and rounds."""

from dataclasses import replace

from bot.game import access
from bot.game.call import Call, Scene
from bot.game.combat import next_fight
from bot.game.combat.fight import Fight
from rules.combat.actions import Plan
from rules.combat.encounter import Encounter
from rules.combat.stages import fight_for
from rules.errors import Refusal
from rules.turns.initiative import pass_turn


async def _under_way(scene: Scene) -> Fight:
    """Load the fight for the GM to keep its turns. It refuses one that is over, or that musters."""
    await access.act_as_gm(scene, "keep the turns")
    fight = await Fight.existing(scene)
    fight.require_no_muster()
    await next_fight.follow_rematch(fight)
    if fight_for(fight.encounter, "add") == "new":
        raise Refusal(
            "The fight here is over. Pick Fight on blow by blow in its report's Ruling menu, "
            "or start a new one with /encounter add."
        )
    return fight


async def roll_initiative(call: Call, again: bool = False) -> Encounter:
    """Bring the party in, and roll initiative for all who have none, or `again` for everyone."""
    async with call.write() as scene:
        fight = await _under_way(scene)
        await fight.bring_party()
        await fight.note_absent("/encounter add with side: party brings them in.")
        if again and fight.encounter.initiative:
            fight.encounter = replace(fight.encounter, initiative={}, turn=None, plan=Plan())
            fight.note("Initiative is rolled again, and this round starts over from the top of the new order.")
        rolled = fight.encounter.with_initiative(scene.rng)
        if rolled == fight.encounter:
            fight.note("Everyone has rolled already, and initiative lasts the whole fight. again: True rolls anew.")
        fight.encounter = replace(rolled.with_nobody_sitting_out(), turn=rolled.turn or rolled.first_to_act)
        await fight.save()
        return fight.encounter


async def next_turn(call: Call) -> Encounter:
    """Pass the turn on. Without initiative there are no turns, so this begins the next round."""
    async with call.write() as scene:
        fight = await _under_way(scene)
        await pass_on(fight)
        return fight.encounter


async def pass_on(fight: Fight) -> None:
    """Pass the turn on, say which conditions have run out, and save the fight."""
    fight.note_ended(fight.become(pass_turn(fight.encounter, fight.scene.rng)))
    await fight.save()
