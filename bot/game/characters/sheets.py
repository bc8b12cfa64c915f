"""A stored character's sheet: looking at it, and exporting it."""

from dataclasses import dataclass

from bot.game import directory
from bot.game.call import Call, Scene
from bot.game.characters import careers
from bot.game.importing import exports
from bot.storage import characters
from bot.storage.characters import Character
from rules.character.experience import balance
from rules.settings import Settings


@dataclass(frozen=True, slots=True)
class Shown:
    """All that a character's sheet is drawn from."""

    character: Character
    xp: int
    settings: Settings
    # For one who has just been rolled: the id of their panel.
    panel: int | None = None


async def shown(scene: Scene, character: Character) -> Shown:
    """Gather what a character's sheet is drawn from."""
    return Shown(character, balance(await characters.read_ledger(scene.db, character.id)), scene.settings)


async def show(call: Call, name: str | None) -> Shown:
    async with call.read() as scene:
        return await shown(scene, await directory.character(scene, name, anywhere=True))


async def export(call: Call, name: str | None) -> tuple[str, bytes]:
    """The character's name, and its file."""
    async with call.read() as scene:
        character = await directory.character(scene, name, anywhere=True)
        sheet = await careers.with_schemes(scene, character.sheet)
        return character.name, exports.export(sheet, await characters.read_ledger(scene.db, character.id))
