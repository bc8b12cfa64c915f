"""/career: looking a career up, the way to one, and those from other books."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.game import people
from bot.game.scene import Call, Scene
from bot.storage import library
from rules.careers import CAREERS, Career, exits, path
from rules.errors import Refusal, listed
from rules.names import Index, fold
from rules.settings import Settings
from rules.sheet import Sheet

MAX_CAREERS = 100


async def known_careers(scene: Scene) -> Index[Career]:
    own = await library.load_careers(scene.db, scene.guild)
    return Index(CAREERS.what, [*CAREERS, *((career.name, career) for career, _ in own)]) if own else CAREERS


@dataclass(frozen=True, slots=True)
class Described:
    career: Career
    entries: list[str]
    exits: list[str]
    settings: Settings


async def show(call: Call, name: str) -> Described:
    async with call.read() as scene:
        known = await known_careers(scene)
    career = known.find(name)
    entries = [name for name, other in known if other.leads_to(career)]
    return Described(career, entries, [other.name for other in exits(career, known)], scene.settings)


@dataclass(frozen=True, slots=True)
class Ways:
    sheet: Sheet
    # Each starts with the current career. The first is the shortest; a second keeps to listed exits.
    routes: list[list[Career]]


async def ways_to(call: Call, goal: str, name: str | None) -> Ways:
    async with call.read() as scene:
        known, sheet = await known_careers(scene), (await people.character(scene, name)).sheet
    start, end = known.exact(sheet.career), known.find(goal)
    if start is None:
        raise Refusal(f"{sheet.name} has no known career to start from. Choose one with /advance career.")
    if start is end:
        raise Refusal(f"{sheet.name} is in that career already.")
    shortest, by_exits = (path(start, end, known, any_basic=any_basic) for any_basic in (True, False))
    if shortest is None:
        raise Refusal(f"No career leads to {end.name}. The GM can still allow the move, with /advance.")
    if by_exits and len(by_exits) == len(shortest):
        return Ways(sheet, [by_exits])
    return Ways(sheet, [shortest, by_exits] if by_exits else [shortest])


async def unknown_links(scene: Scene, careers: Sequence[Career]) -> list[str]:
    known = {fold(name) for name, _ in await known_careers(scene)} | {fold(career.name) for career in careers}
    unknown = dict.fromkeys(name for c in careers for name in (*c.entries, *c.exits) if fold(name) not in known)
    return [f"Not known here, so these lead nowhere until they are imported too: {listed(unknown)}."] if unknown else []


async def keep(scene: Scene, careers: Sequence[Career]) -> None:
    own = {
        fold(career.name): (career.name, table) for career, table in await library.load_careers(scene.db, scene.guild)
    }
    for career in careers:
        name, table = own.setdefault(fold(career.name), (career.name, scene.table.id))
        if CAREERS.exact(name) or table != scene.table.id:
            raise Refusal(f"{name} is a career of the book, or of another table. Import it under another name.")
        if len(own) > MAX_CAREERS:
            raise Refusal(f"A server can keep {MAX_CAREERS} careers of its own.")
        await library.save_career(scene.db, scene.guild, table, replace(career, name=name))
