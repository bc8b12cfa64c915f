"""/prisoners: who is held, who holds them, and who is at large."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.game import access, directory
from bot.game.call import Call, Scene
from bot.game.records import Shelf, TableRecord
from bot.game.table import changes, library
from bot.storage import survivors
from bot.storage.characters import Character
from rules.campaign.journal import Line
from rules.campaign.releases import with_freed
from rules.campaign.survivors import Survivor, is_someone, still_of_note, unnumbered
from rules.combat.foes import split_names
from rules.errors import Refusal, listed
from rules.text.names import Index, by_kind, fold


@dataclass(frozen=True, slots=True)
class People:
    """The characters who are held, and everyone whom the table keeps."""

    held: list[Character]
    kept: list[Survivor]
    # The id for Undo, where some have just been freed or forgotten.
    undo: int = 0

    @property
    def foes(self) -> list[Survivor]:
        """Those who are kept, as the players know them."""
        return [face for one in self.kept for face in one.faces]

    def behind(self, faces: Iterable[Character | Survivor]) -> list[Survivor]:
        """Those who are kept, of whom these are the faces."""
        ids = {face.id for face in faces}
        return [one for one in self.kept if one.id in ids]

    @property
    def prisoners(self) -> list[Character | Survivor]:
        """The characters and the foes who are held."""
        return [*self.held, *(foe for foe in self.foes if foe.status == "captured")]


async def left_at(scene: Scene) -> People:
    held = await directory.held_prisoners(scene)
    stored = await survivors.load(scene.db, scene.guild, scene.table.id, scene.call.note_damage)
    return People(held, still_of_note(stored, [one.id for one in held]))


async def show(call: Call) -> People:
    async with call.read() as scene:
        return await left_at(scene)


def _chosen(call: Call, among: list[Character | Survivor], who: str | int, what: str) -> list[Character | Survivor]:
    """Those of `among` whom `who` means: an id, `all`, or a list of names and `party`."""
    if isinstance(who, int):
        chosen = [one for one in among if one.id == who]
    elif fold(who) == "all":
        chosen = among
    else:
        chosen = _named(among, who, what)
        disguised = (one for one in chosen if isinstance(one, Survivor) and one.true_name)
        call.outbox.asides += [f"The players know {one.true_name} as {one.name}." for one in disguised]
    if not chosen:
        raise Refusal(f"There is no such {what} here any more.")
    return chosen


def _named(among: list[Character | Survivor], text: str, what: str) -> list[Character | Survivor]:
    """Those whom a list of names means. A kind's name is all of that kind."""
    groups: dict[str, list[Character | Survivor]] = {}
    for one in among:
        for name in dict.fromkeys([one.name, unnumbered(one.name)]):
            groups.setdefault(name, []).append(one)
    shown = set(groups)
    for one in among:
        if isinstance(one, Survivor) and one.true_name and one.true_name not in shown:
            groups.setdefault(one.true_name, []).append(one)
    index = Index(what, groups.items())
    named: list[Character | Survivor] = []
    for name in split_names(text, lambda name: index.exact(name) is not None):
        if directory.means_party(name):
            named += [one for one in among if isinstance(one, Character)]
        else:
            named += index.find(name, "/prisoners lists them.")
    return [one for one in among if one in named]


async def free(call: Call, who: str | int) -> People:
    """Free prisoners, and let go of any captors who then hold nobody."""
    async with call.write() as scene:
        await access.act_as_gm(scene, "free a prisoner")
        people = await left_at(scene)
        freed = _chosen(call, people.prisoners, who, "prisoner")
        own = [one for one in freed if isinstance(one, Character)]
        loose = [one for one in freed if isinstance(one, Survivor)]
        lines = [Line("freed", (one.name,), owner=one.owner) for one in own]
        if loose:
            lines.append(Line("freed", tuple(one.name for one in loose)))
        line = await scene.tell(*lines)
        record = TableRecord("release", (scene.table.day, scene.table.day), told=line)
        releases = {one.id: line for one in freed}
        record = await changes.change_fights(scene, record, lambda stored: with_freed(stored.encounter, releases))
        record = await changes.change_sheets(scene, record, ((one, replace(one.sheet, prisoner=False)) for one in own))
        still_held = {one.id for one in people.held if one not in own}
        loose = people.behind(loose) + [
            foe for foe in people.kept if foe.status == "captor" and not still_held & set(foe.holds)
        ]
        # Those with a name are then at large, and the others are gone.
        at_large = [replace(foe, status="at large", holds=()) for foe in loose if is_someone(foe.fighter)]
        record = await changes.change_people(scene, record, loose, at_large)
        call.note(f"Freed: {listed(by_kind(one.name for one in freed))}.")
        return replace(await left_at(scene), undo=(await scene.begin(record)).id)


async def forget(call: Call, who: str | int) -> People:
    """Drop foes from those whom the table keeps."""
    async with call.write() as scene:
        await access.act_as_gm(scene, "forget a foe")
        people = await left_at(scene)
        if isinstance(who, str) and fold(who) == "all":
            # All whom /prisoners lists, and any who are damaged. Those who have only been met stay.
            spared = [foe for foe in people.kept if foe.mask or not foe.is_left_by_a_fight]
            gone: list[Character | Survivor] = [foe for foe in people.kept if foe not in spared]
            await survivors.clear(scene.db, scene.guild, scene.table.id)
            await survivors.save(scene.db, scene.guild, scene.table.id, *spared)
        else:
            gone = _chosen(call, [*people.foes], who, "person or foe")
            await survivors.remove(scene.db, scene.guild, scene.table.id, [one.id for one in gone])
        call.note(f"Forgotten: {listed(by_kind(one.name for one in gone)) or 'nobody'}.")
        undo = await library.change(scene, Shelf(survivors=tuple(people.behind(gone))))
        return replace(await left_at(scene), undo=undo)
