"""The people whom the party has met: introducing one, meeting them again, and the list of them all."""

from contextlib import suppress
from dataclasses import dataclass, replace

from bot.game import access, directory
from bot.game.call import Call, Scene
from bot.game.characters import foes
from bot.game.records import Shelf
from bot.game.table import library, prisoners
from bot.game.table.recap import MAX_NOTE
from bot.storage import ids, journal, survivors
from bot.storage.characters import Character
from bot.storage.database import Unavailable
from rules.campaign.journal import Line
from rules.campaign.people import introduced, known_as
from rules.campaign.survivors import Survivor
from rules.combat.fighter import Fighter
from rules.combat.foes import Foe
from rules.errors import Refusal
from rules.text.names import Index, fold, tidy


@dataclass(frozen=True, slots=True)
class Acquaintances:
    """Everyone whom the party knows, the most lately met first, and its own who are held."""

    held: list[Character]
    people: list[Survivor]
    # By id, the GM's line that introduced each.
    lines: dict[int, str]
    day: int


async def everyone(call: Call) -> Acquaintances:
    async with call.read() as scene:
        left = await prisoners.left_at(scene)
        people = sorted(left.foes, key=lambda one: one.met.at if one.met else 0, reverse=True)
        introductions = {one.met.introduction: one.id for one in people if one.met and one.met.introduction}
        told = await journal.first_lines(scene.db, scene.guild, scene.table.id, introductions)
        lines = {introductions[source]: line.words for source, line in told.items()}
        return Acquaintances(left.held, people, lines, scene.table.day)


async def _to_introduce(scene: Scene, id: int) -> Foe:
    access.require_gm(scene, "introduce someone")
    for name in await foes.saved_names(scene):
        if foes.id_of(name) == id:
            return (await directory.saved_foe(scene, name)).alone()
    raise Refusal("That foe is no longer saved at this table.")


async def name_to_introduce(call: Call, id: int) -> str:
    async with call.read() as scene:
        return (await _to_introduce(scene, id)).sheet.name


async def introduce(call: Call, id: int, text: str) -> tuple[Line, int]:
    """Make a saved foe known to the players, or have them met again. Returns the journal's line and Undo's id."""
    words = tidy(text)
    if len(words) > MAX_NOTE:
        raise Refusal(f"The line has {MAX_NOTE} characters at most, and that has {len(words)}.")
    async with call.write() as scene:
        foe = await _to_introduce(scene, id)
        name = foe.sheet.name
        known = known_as(await survivors.load(scene.db, scene.guild, scene.table.id), name)
        if known and known.status == "dead":
            raise Refusal(f"{name} is dead. After /prisoners forget, they can be introduced afresh.")
        if known and known.true_name:
            call.aside(f"The players are not told that this is {known.name}. /encounter reveal would tell them.")
        if any(fold(listing.name) == fold(name) for listing in await directory.listings(scene)):
            call.aside(f"A character is called {name} too, so players name this one as “{name} (foe)”.")
        line = Line("met", (name,), words=words, author=scene.user if words else None)
        told = await scene.tell(line)
        person = introduced(known or Survivor(ids.new_id(), foe.sheet, "met", foe.traits))
        added = Shelf(survivors=(person.met_on(scene.table.day, ids.stamp(), told if words else 0),))
        return line, await library.change(scene, Shelf(survivors=(known,) if known else ()), added, told)


async def meet(scene: Scene, someone: Fighter | None) -> None:
    """Note that the party has had dealings with someone today, if it knows them and they are not in disguise."""
    if someone is None or someone.past is None or someone.is_in_a_new_disguise:
        return
    if known := await survivors.by_id(scene.db, scene.guild, scene.table.id, someone.past.id):
        await survivors.save(scene.db, scene.guild, scene.table.id, known.met_on(scene.table.day, ids.stamp()))


async def meet_in_passing(call: Call, someone: Fighter | None) -> None:
    """As `meet`, for a roll that needs no transaction of its own, and stands even if this cannot be stored."""
    if someone and someone.past:
        with suppress(Unavailable):
            async with call.write() as scene:
                await meet(scene, someone)


async def unmask(scene: Scene, name: str) -> tuple[str, str] | None:
    """Tell the players who someone in People is, if a name means one in disguise. Returns the two names."""
    kept = await survivors.load(scene.db, scene.guild, scene.table.id)
    disguised = [one for one in kept if one.as_last_seen.true_name]
    names = Index("", [(each, one) for one in disguised for each in (one.as_last_seen.name, one.real_name)])
    one = names.exact(name)
    if one is None:
        return None
    bare = replace(one, sheet=replace(one.sheet, name=one.real_name), true_name="", mask=None)
    await survivors.save(scene.db, scene.guild, scene.table.id, bare)
    return one.as_last_seen.name, one.real_name
