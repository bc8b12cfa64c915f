"""/career: looking a career up, and the way to one."""

from bot.game.scene import Scene
from bot.storage import library
from rules.careers import CAREERS, Career
from rules.names import Index


async def known_careers(scene: Scene) -> Index[Career]:
    own = await library.load_careers(scene.db, scene.guild)
    return Index(CAREERS.what, [*CAREERS, *((career.name, career) for career, _ in own)]) if own else CAREERS
