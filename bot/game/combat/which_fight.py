"""“A new fight, or the same one?”: a command waits here until the GM has said which."""

from dataclasses import dataclass

from bot.game import access, directory
from bot.game.call import Call, Scene
from bot.game.combat.fight import Fight
from bot.game.records import Options, QuestionRecord
from bot.storage import actions
from bot.storage.actions import Action
from rules.combat.encounter import Encounter
from rules.combat.stages import Which
from rules.errors import Refusal
from rules.text.names import fold


class WhichFight(Refusal):
    """The bot cannot tell whether newcomers join the channel's fight or begin the next."""

    def __init__(self) -> None:
        super().__init__("Is this a new fight, or the one that is still here? /encounter end closes that one.")


@dataclass(frozen=True, slots=True)
class FightChoice:
    """The GM's answer to a stored question."""

    question: int
    which: Which


async def ask(call: Call, command: str, options: Options) -> tuple[int, Encounter]:
    """Keep a command that raised `WhichFight`. Returns the question's id, and the fight that it is about."""
    async with call.write() as scene:
        await access.act_as_gm(scene, "say which fight this is")
        encounter = (await Fight.load(scene)).encounter
        typed = fold(" ".join(map(str, options.values())))
        named = tuple(listing.owner for listing in await directory.listings(scene) if fold(listing.name) in typed)
        action = await scene.begin(QuestionRecord(encounter.id, command, options, named))
        return action.id, encounter


async def _unanswered(scene: Scene, id: int) -> QuestionRecord:
    action: Action[QuestionRecord] | None = await actions.load(scene.db, scene.place, id, QuestionRecord)
    if action is None:
        raise Refusal("That has been answered already. /last shows the latest roll or fight.")
    access.require_author(scene, action)
    access.require_gm(scene, "say which fight this is")
    return action.record


async def waiting(call: Call, id: int) -> QuestionRecord:
    """The command that an unanswered question holds."""
    async with call.read() as scene:
        return await _unanswered(scene, id)


async def use_up(fight: Fight, answer: FightChoice | None) -> Which | None:
    """Remove the question, and return its answer.

    This is done in the transaction that acts on it, so that two presses never roll twice.
    """
    if answer is None:
        return None
    question = await _unanswered(fight.scene, answer.question)
    if question.encounter != fight.encounter.id:
        raise Refusal("The fight that this asked about is over. Run the command again.")
    fight.require_no_muster()
    await actions.remove(fight.scene.db, answer.question)
    return answer.which
