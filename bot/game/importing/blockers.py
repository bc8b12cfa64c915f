"""Who in an import cannot be saved as they stand, and why."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.game import directory
from bot.game.call import Scene
from bot.game.characters.creation import MAX_CHARACTERS
from bot.game.importing.namesakes import Namesake
from bot.game.records import ImportRecord
from bot.game.table.library import MAX_FOES
from bot.importer.sheet.reading import NAME, Reading
from bot.storage import library
from rules.errors import listed, quote
from rules.text.names import fold


@dataclass(frozen=True, slots=True)
class Blocker:
    """What keeps one reading from being saved. It is worked out afresh each time, and never stored."""

    # A few words, to follow the name in a list.
    cause: str
    # Whole sentences, with the name and the way out.
    advice: str


@dataclass(frozen=True, slots=True)
class _Shelf:
    """Where an import is to go. Names are folded."""

    # The names that Save may overwrite, which take no more room.
    own: set[str]
    # The names of other characters.
    taken: set[str]
    # How many more fit, and how many fit in all.
    room: int
    most: int
    # A sentence on that limit, and one on how to make room.
    limit: str


def name_of(reading: Reading) -> str:
    """A reading's name, or “(no name)” if it lacks one."""
    return "(no name)" if NAME in reading.lacking else reading.sheet.name


def numbered(reading: Reading, at: int) -> str:
    """A reading's name after its place in the text, as in `#3 Goblin`. The number tells namesakes apart."""
    return f"#{at + 1} {name_of(reading)}"


async def _shelf(scene: Scene, record: ImportRecord, olds: Mapping[str, Namesake]) -> _Shelf:
    if record.purpose == "foe":
        own = set(map(fold, await library.foe_names(scene.db, scene.guild, scene.table.id)))
        room = MAX_FOES - await library.count_foes(scene.db, scene.guild)
        return _Shelf(own, set(), room, MAX_FOES, f"A server can keep {MAX_FOES} foes. /foe delete makes room.")
    listings = await directory.listings(scene, record.owner.id)
    taken = {fold(listing.name) for listing in listings} - set(olds)
    room = MAX_CHARACTERS - len([listing for listing in listings if listing.owner == record.owner.id])
    limit = f"One user can have {MAX_CHARACTERS} characters in a server. /character delete makes room."
    return _Shelf(set(olds), taken, room, MAX_CHARACTERS, limit)


async def find(scene: Scene, record: ImportRecord, olds: Mapping[str, Namesake]) -> dict[int, Blocker]:
    """The blocker of each reading that has one, by its place. The earlier of two gets a name, or the last room."""
    shelf = await _shelf(scene, record, olds)
    blockers: dict[int, Blocker] = {}
    ready: dict[str, int] = {}
    room = shelf.room
    for at, reading in enumerate(record.readings):
        name = name_of(reading)
        key = fold(reading.sheet.name)
        if at in record.left_out:
            blockers[at] = Blocker("left out by you", f"You left {name} out. Put back undoes that.")
        elif reading.lacking:
            lacks = f"lacks {listed(reading.lacking)}"
            blockers[at] = Blocker(lacks, f"{name} still {lacks}. Press Edit.")
        elif directory.means_party(name):
            advice = f"{quote(name)} stands for the whole party, so no {record.purpose} can have that name."
            blockers[at] = Blocker("that name means the whole party", f"{advice} Press Edit, and give another.")
        elif key in ready:
            first = f"#{ready[key] + 1}"
            advice = f"{first} is called {quote(name)} too. Press Edit and give another name, or leave one out."
            blockers[at] = Blocker(f"same name as {first}", advice)
        elif key in shelf.taken:
            advice = f"There is already a character called {quote(name)}. Press Edit, and give another."
            blockers[at] = Blocker("another character has that name", advice)
        elif key in olds and olds[key].would_be_raised(reading):
            advice = f"{name} is dead, and only Fate or the GM changes that. The GM can import this for you."
            blockers[at] = Blocker("dead, and only Fate or the GM changes that", advice)
        elif key in olds and olds[key].would_gain_xp(reading):
            advice = f"That export would give {name} XP, which only the GM awards or refunds. The GM can import it."
            blockers[at] = Blocker("would gain XP, which only the GM gives", advice)
        elif key not in shelf.own and room <= 0:
            blockers[at] = Blocker(f"over the limit of {shelf.most}", f"There is no room for {name}. {shelf.limit}")
        else:
            ready[key] = at
            if key not in shelf.own:
                room -= 1
    return blockers
