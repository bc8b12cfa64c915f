"""/heal draught: drinking a Healing Draught, or giving one to drink."""

from bot.game import directory
from bot.game.call import Call
from bot.game.characters.purse import deal
from bot.game.combat import acting, effects
from bot.game.combat.fight import Fight
from bot.game.directory import Directory
from bot.game.records import EditRecord
from bot.storage.actions import Action
from rules.checks.healing import after_a_draught, without_a_draught
from rules.errors import Refusal


async def drink(call: Call, patient_name: str | None, name: str | None) -> Action[EditRecord]:
    """Have a character drink one of their draughts, or give it to the patient."""
    async with call.write() as scene:
        fight = await Fight.load(scene)
        owner = await directory.character(scene, name)
        patient = giver = await effects.character_now(fight, owner.id)
        if patient_name:
            patient, *others = await (await Directory.load(scene, fight.encounter)).several(patient_name)
            if others:
                raise Refusal("A draught is for one patient. Name them.")
        if not patient.is_character:
            raise Refusal("A draught from here is for a character. A foe drinks its own from its turn card.")
        await acting.require_can_act(fight, giver, patient)
        poorer = without_a_draught(owner.sheet)
        if patient.id == owner.id:
            return await deal(scene, (owner, after_a_draught(poorer)))
        drinker = await directory.at_this_table(scene, patient.id)
        return await deal(scene, (owner, poorer), (drinker, after_a_draught(drinker.sheet)))
