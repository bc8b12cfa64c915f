"""A stored character's sheet: looking at it, harming or healing it by hand, and exporting it."""

from dataclasses import dataclass, replace

from bot.game import directory
from bot.game.call import Call, Scene
from bot.game.characters import careers
from bot.game.importing import exports
from bot.game.records import CriticalRecord
from bot.storage import characters
from bot.storage.actions import Action
from bot.storage.characters import Character
from rules.character.experience import balance
from rules.character.sheet import Sheet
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


@dataclass(frozen=True, slots=True)
class Harmed:
    """A sheet before and after a change by hand, and the critical that is on offer if it went past 0."""

    before: Sheet
    after: Sheet
    critical: Action[CriticalRecord] | None


async def harm(call: Call, name: str | None, change: int, clear_criticals: bool) -> Harmed:
    """Change a character's Wounds by hand. Harm that goes past 0 puts a critical on offer."""
    async with call.write() as scene:
        character = await directory.character(scene, name)
        left = character.sheet.wounds + change
        sheet = character.sheet.with_wounds(left)
        if change < 0:
            sheet = replace(sheet, tended=False, blessed=False)
        if clear_criticals:
            sheet = replace(sheet, criticals=())
        await characters.save_sheets(scene.db, {character.id: sheet})
        critical = None
        if left < 0 and not sheet.dead:
            critical = await scene.begin(CriticalRecord(character.id, character.owner, min(10, -left)))
        return Harmed(character.sheet, sheet, critical)


async def export(call: Call, name: str | None) -> tuple[str, bytes]:
    """The character's name, and its file."""
    async with call.read() as scene:
        character = await directory.character(scene, name, anywhere=True)
        sheet = await careers.with_schemes(scene, character.sheet)
        return character.name, exports.export(sheet, await characters.read_ledger(scene.db, character.id))
