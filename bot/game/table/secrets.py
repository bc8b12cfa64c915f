"""The GM's private lines in the journal: notes, and conditions that lie hidden."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.game import access
from bot.game.call import Call, Scene
from bot.game.combat import effects
from bot.game.combat.fight import Fight
from bot.game.records import Effect, SecretRecord
from bot.storage import ids, journal
from bot.storage.actions import Action
from rules.book import conditions
from rules.campaign.journal import Line
from rules.character.sheet import require_alive
from rules.errors import Refusal

MAX_SECRETS = 500


async def all_of(scene: Scene) -> dict[int, Line]:
    """The table's private lines by id, newest first."""
    return await journal.private_lines(scene.db, scene.guild, scene.table.id)


async def due_by(scene: Scene, day: int) -> dict[int, Line]:
    """The hidden conditions that are to show themselves by a day, oldest first."""
    hidden = await journal.private_lines(scene.db, scene.guild, scene.table.id, of_characters=True)
    return {id: line for id, line in reversed(hidden.items()) if line.day is not None and line.day <= day}


async def hide(scene: Scene, secrets: Mapping[int, Line]) -> None:
    """Write lines for the GM alone, each under its id and at the time that this tells."""
    for id, line in secrets.items():
        await journal.write(scene.db, scene.place, id, ids.stamp_of(id), 0, [line], private=True)


async def keep(scene: Scene, lines: Sequence[Line]) -> Action[SecretRecord]:
    """Write new private lines."""
    if await journal.count_private(scene.db, scene.guild, scene.table.id) + len(lines) > MAX_SECRETS:
        raise Refusal(
            f"A table keeps {MAX_SECRETS} private notes and hidden conditions. "
            "The GM's journal on /recap reveals some, or strikes them out."
        )
    secrets = {ids.new_id(): line for line in lines}
    await hide(scene, secrets)
    return await scene.begin(SecretRecord("kept", secrets))


async def strike(scene: Scene, secrets: Mapping[int, Line]) -> Action[SecretRecord]:
    """Take private lines out of the journal."""
    await _strike_out(scene, secrets)
    return await scene.begin(SecretRecord("struck", secrets))


async def _strike_out(scene: Scene, secrets: Mapping[int, Line]) -> None:
    for id in secrets:
        await journal.strike_out(scene.db, scene.guild, scene.table.id, id)


async def _still_secret(scene: Scene, id: int) -> Line:
    if line := await journal.private_line(scene.db, scene.guild, scene.table.id, id):
        return line
    raise Refusal("That is no longer a secret of this table: it has been revealed or struck out.")


async def strike_picked(call: Call, id: int) -> Action[SecretRecord]:
    async with call.write() as scene:
        access.require_gm(scene, "strike out a secret")
        return await strike(scene, {id: await _still_secret(scene, id)})


def as_told(line: Line, bearer: str) -> Line:
    """A hidden condition's line as all may read it: under today's name, and without the day that the GM had set."""
    return replace(line, names=(bearer,), day=None)


async def reveal(call: Call, id: int) -> Action[SecretRecord]:
    """Tell the table a secret. It joins the journal as of now, and a condition takes effect."""
    async with call.write() as scene:
        access.require_gm(scene, "reveal a secret")
        line = told = await _still_secret(scene, id)
        done: tuple[Effect, ...] = ()
        if line.condition and line.character:
            fight = await Fight.load(scene)
            bearer = await effects.character_now(fight, line.character)
            require_alive(bearer.sheet)
            condition = effects.timed(fight, line.condition, [bearer])
            after = bearer.with_conditions(conditions.plus(bearer.sheet.conditions, condition))
            done = (await effects.apply(fight, bearer, after),)
            told = as_told(line, bearer.name)
        await scene.retell(id, (), [told])
        return await scene.begin(SecretRecord("revealed", {id: line}, done))


async def undo(call: Call, id: int) -> SecretRecord:
    """Take back the writing, the revealing or the striking out of secrets."""
    async with call.write() as scene:
        access.require_gm(scene, "undo")
        action = await scene.action(id, SecretRecord)
        record = action.record
        if record.undone:
            raise Refusal("This has been undone.")
        if record.deed == "kept":
            await _strike_out(scene, {id: await _still_secret(scene, id) for id in record.secrets})
        else:
            await effects.take_back(await Fight.load(scene), record.effects)
            await hide(scene, record.secrets)
        return (await scene.amend(action, replace(record, undone=True))).record
