"""/career: looking a career up, the way to one, and those from other books."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.game import access, directory
from bot.game.call import Call, Scene
from bot.game.records import Shelf
from bot.game.table.library import change, take_careers
from bot.storage import library
from rules.book.careers import CAREERS, Career, exits, path
from rules.character.experience import is_the_gms_to_grant
from rules.character.sheet import MAX_SCHEMES, Sheet
from rules.errors import Refusal, listed
from rules.settings import Settings
from rules.text.names import Index, fold
from rules.text.polish import POLISH


async def known_careers(scene: Scene, sheet: Sheet | None = None) -> Index[Career]:
    """The book's careers, then those that this server has imported, then any that a sheet brought in its export."""
    own = [career for career, _ in await library.load_careers(scene.db, scene.guild, scene.call.note_damage)]
    if sheet:
        own += sheet.schemes
    if not own:
        return CAREERS
    return Index(CAREERS.what, [*CAREERS, *((career.name, career) for career in own)], POLISH)


async def find(scene: Scene, name: str) -> Career:
    return (await known_careers(scene)).find(name, "The GM adds one from another book with /career import.")


async def require_may_gain(scene: Scene, sheet: Sheet, talents: Iterable[str]) -> None:
    """Refuse a player a magic talent that is not of their career, at a table that has a GM to grant it."""
    if access.overrules(scene) or not access.has_gm(scene):
        return
    for talent in talents:
        career = (await known_careers(scene, sheet)).exact(sheet.career)
        if is_the_gms_to_grant(talent, career):
            raise Refusal(f"{talent} is magic from outside {sheet.name}'s career, so it is the GM's to grant.")


async def in_career(scene: Scene, sheet: Sheet, career: str | None) -> Sheet:
    """Set the current career, as a correction: moving on is /advance's job."""
    if career is None:
        return sheet
    found = await find(scene, career)
    return replace(sheet, careers=(*sheet.careers[:-1], found.name))


async def with_schemes(scene: Scene, sheet: Sheet) -> Sheet:
    """The sheet with its careers from other books, for a server that does not know them."""
    known = await known_careers(scene, sheet)
    careers = (known.exact(name) for name in dict.fromkeys(sheet.careers) if not CAREERS.lists(name))
    return replace(sheet, schemes=tuple(career for career in careers if career)[-MAX_SCHEMES:])


async def own_names(scene: Scene) -> list[str]:
    """The careers that this table has imported."""
    imported = await library.career_names(scene.db, scene.guild)
    return sorted(name for name, table in imported.items() if table == scene.table.id)


@dataclass(frozen=True, slots=True)
class Described:
    """A career, with the names of its entries and exits."""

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
    """How a character can reach a career."""

    sheet: Sheet
    # Each starts with the current career. The first is the shortest; a second keeps to listed exits.
    routes: list[list[Career]]


async def ways_to(call: Call, goal: str, name: str | None) -> Ways:
    """The routes from a character's career to `goal`."""
    async with call.read() as scene:
        sheet = (await directory.character(scene, name)).sheet
        known = await known_careers(scene, sheet)
    start = known.exact(sheet.career)
    end = known.find(goal)
    if start is None:
        raise Refusal(f"{sheet.name} has no known career to start from. Choose one with /advance career.")
    if start is end:
        raise Refusal(f"{sheet.name} is in that career already.")
    shortest = path(start, end, known, any_basic=True)
    by_exits = path(start, end, known, any_basic=False)
    if shortest is None:
        raise Refusal(f"No career leads to {end.name}. The GM can still allow the move, with /advance.")
    if by_exits is None:
        return Ways(sheet, [shortest])
    if len(by_exits) == len(shortest):
        return Ways(sheet, [by_exits])
    return Ways(sheet, [shortest, by_exits])


async def unknown_links(scene: Scene, careers: Sequence[Career]) -> list[str]:
    """A note on the entries and exits of these careers that name no known career."""
    known = {fold(name) for name, _ in await known_careers(scene)} | {fold(career.name) for career in careers}
    links = [name for career in careers for name in (*career.entries, *career.exits)]
    unknown = dict.fromkeys(name for name in links if fold(name) not in known)
    if not unknown:
        return []
    return [f"Not known here, so these lead nowhere until they are imported too: {listed(unknown)}."]


async def keep(scene: Scene, careers: Sequence[Career]) -> int:
    """Save imported careers over any of the same name that this table brought in. Returns the id for Undo, or 0."""
    own = {fold(name): (name, table) for name, table in (await library.career_names(scene.db, scene.guild)).items()}
    added = []
    for career in careers:
        name, table = own.get(fold(career.name), (career.name, scene.table.id))
        if CAREERS.lists(name) or table != scene.table.id:
            raise Refusal(f"{name} is a career of the book, or of another table. Import it under another name.")
        added.append(replace(career, name=name))
    replaced = await take_careers(scene, (career.name for career in added))
    return await change(scene, replaced, Shelf(careers=tuple(added)))


async def delete(call: Call, name: str) -> tuple[str, int]:
    """Delete a career that this table imported. Returns its name and the id for Undo. Sheets keep what was bought."""
    async with call.write() as scene:
        await access.act_as_gm(scene, "delete a career")
        own = Index("career that this table imported", [(known, known) for known in await own_names(scene)])
        found = directory.whole_name(own, name, "The book's careers, and another table's, cannot be deleted here.")
        return found, await change(scene, await take_careers(scene, [found]))
