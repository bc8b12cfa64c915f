"""A typed check that answers one which the GM has called for."""

from dataclasses import dataclass, replace

from bot.game import access
from bot.game.call import Call, Scene
from bot.game.records import Check, CheckRecord, Secret
from bot.game.rolling import groups
from bot.game.rolling.asking import Ask, spelled_out
from bot.game.table.waiting import is_open
from bot.storage import actions
from bot.storage.actions import Action
from rules.checks.fear import trial_named
from rules.checks.qualifiers import read_qualified_name
from rules.checks.rating import rate
from rules.checks.typed_tests import find_testable
from rules.combat.fighter import Fighter
from rules.errors import Refusal


@dataclass(frozen=True, slots=True)
class Called:
    """A character's part of a called check, with the speciality that they have typed."""

    action: int
    part: Check


def _is_what_was_typed(part: Check, record: CheckRecord, ask: Ask, roller: Fighter) -> Check | None:
    """The part, ready to roll, if it is of the skill that was typed."""
    name = read_qualified_name(ask.what).name
    if trial := trial_named(name):
        return part if record.stakes is trial else None
    try:
        typed = rate(roller.sheet, find_testable(name, roller.sheet)).name
    except Refusal:
        return None
    tests = (test for test in part.choices or (part.test,) if test and test.rating.name == typed)
    if record.stakes is None and (test := next(tests, None)):
        return replace(part, test=test, choices=())
    return None


async def called_for(
    scene: Scene | None, ask: Ask, roller: Fighter | None, opponent: Fighter | None, secret: Secret | None
) -> Called | None:
    """The latest call in this channel that a typed check answers, if it answers one."""
    if scene is None or roller is None or not roller.is_character or not scene.glance.something_waits:
        return None
    if not access.owns(scene, roller) and (secret or _has_terms(ask, roller, scene)):
        # The GM is making another check for them, which may be one that they are not to see.
        return None
    for _, action in await actions.waiting(scene.db, scene.guild, scene.table.id, CheckRecord, scene.call.channel):
        record = action.record
        is_against_another = ask.against is not None and record.opponent != (opponent.name if opponent else ask.against)
        if is_against_another or secret not in (None, record.secret) or not is_open(action, scene.table.day):
            continue
        own = next((part for part in record.checks if part.character == roller.id and part.waiting), None)
        if own and (part := _is_what_was_typed(own, record, ask, roller)):
            if _has_terms(ask, roller, scene):
                scene.call.note("The GM's difficulty and modifier count for it, and not those that were typed.")
            return Called(action.id, part)
    return None


def _has_terms(ask: Ask, roller: Fighter, scene: Scene) -> bool:
    ask = spelled_out(ask, roller, scene.settings)
    return bool(ask.difficulty or ask.modifier or ask.their_skill)


async def answer(call: Call, called: Called) -> Action[CheckRecord]:
    """Roll that part."""
    async with call.write() as scene:
        action = await scene.action(called.action, CheckRecord)
        if action.record.undone or not any(
            c.character == called.part.character and c.waiting for c in action.record.checks
        ):
            raise Refusal("That has just been rolled for you, in the GM's check.")
        call.note(f"{called.part.name} answers the check that was called.")
        call.outbox.answers_a_call = True
        parts = await groups.as_they_are_now(scene, [called.part])
        return await scene.amend(action, await groups.roll_parts(scene, action.record, parts))
