"""What the game waits for in each channel, and from whom."""

from dataclasses import dataclass
from typing import Literal

from bot.game import access
from bot.game.brawl.muster import Board
from bot.game.call import Call, Scene
from bot.game.records import BrawlRecord, CheckRecord
from bot.storage import actions, encounters
from bot.storage.actions import Action
from bot.storage.documents import Damaged
from bot.storage.encounters import Stored
from bot.storage.ids import DAY, stamp, stamp_of
from rules.combat.encounter import Encounter


@dataclass(frozen=True, slots=True)
class Cue:
    """Tells one wait for the GM from every other."""

    kind: Literal["muster", "turn", "check"]
    ids: tuple[int, ...]

    @classmethod
    def of_turn(cls, encounter: Encounter) -> "Cue":
        return cls("turn", (encounter.id, encounter.round, encounter.turn or 0))


@dataclass(frozen=True, slots=True)
class Wait:
    """Something that has yet to be done in a channel."""

    channel: int
    kind: Literal["muster", "turn", "ending", "check"]
    # The characters whose players are to act. With none, it is the GM's move.
    characters: tuple[str, ...] = ()
    # What is to be rolled, or whose turn it is.
    about: str = ""
    cue: Cue | None = None


async def _in_a_fight(scene: Scene, stored: Stored) -> Wait | None:
    encounter = stored.encounter
    if encounter.stage == "muster" and stored.action:
        try:
            action = await actions.load_from_any_channel(scene.db, scene.guild, stored.action, BrawlRecord)
        except Damaged:
            return None
        if action is None:
            return None
        names = tuple(fighter.name for fighter in Board(action, encounter).awaited)
        return Wait(stored.channel, "muster", names, cue=None if names else Cue("muster", (action.id,)))
    if encounter.stage == "ending":
        winners = (f for f in encounter.fighters if f.is_character and f.standing and f.side is encounter.winner)
        return Wait(stored.channel, "ending", tuple(winner.name for winner in winners))
    acting = encounter.acting
    if acting is None or encounter.decided:
        return None
    if acting.is_character:
        return Wait(stored.channel, "turn", (acting.name,), acting.name)
    return Wait(stored.channel, "turn", about=acting.name, cue=Cue.of_turn(encounter))


def is_open(action: Action[CheckRecord], day: int) -> bool:
    """Whether a called check still waits for someone. Its Roll works even after it has lapsed.

    It lapses when a day passes in the game, or a week in the world.
    """
    if stamp() - stamp_of(action.id) > 7 * DAY:
        return False
    return any(check.waiting and check.moment.day == day for check in action.record.checks)


def _for_a_check(channel: int, record: CheckRecord) -> Wait:
    parts = [check for check in record.checks if check.waiting and check.test]
    about = "" if record.secret or not parts[0].test else parts[0].test.rating.name
    return Wait(channel, "check", tuple(check.name for check in parts), about)


async def waits(scene: Scene) -> list[Wait]:
    """All that is waited for in the caller's channel, and for the GM in the table's others too."""
    found = []
    for stored in await encounters.at_table(scene.db, scene.guild, scene.table.id):
        if wait := await _in_a_fight(scene, stored):
            found.append(wait)
    for channel, action in await actions.waiting(scene.db, scene.guild, scene.table.id, CheckRecord):
        if is_open(action, scene.table.day):
            found.append(_for_a_check(channel, action.record))
    return [wait for wait in found if wait.channel == scene.call.channel or access.sees_foes(scene)]


async def gms_to_ping(call: Call, cue: Cue) -> list[int]:
    """The table's GMs, if it wants pings and the wait is not over."""
    async with call.read() as scene:
        still_waits = cue.kind == "check" or any(wait.cue == cue for wait in await waits(scene))
        return list(scene.table.gms) if scene.settings.pings and still_waits else []
