"""Importing characters, foes and careers: read, show, and store nothing until Save."""

from dataclasses import dataclass, field, replace

from bot.game import access, lookup
from bot.game.characters import careers, foes
from bot.game.characters.creation import add_character, owner_for, require_free_name, save_character
from bot.game.characters.exports import read_characters
from bot.game.characters.sheets import Shown, shown
from bot.game.records import ImportRecord, Purpose
from bot.game.scene import Call, Person, Scene
from bot.storage import actions, characters, library
from bot.storage.actions import Action
from bot.storage.characters import Character
from rules.careers import Career
from rules.errors import Refusal, quote
from rules.experience import earlier_advances
from rules.foes import Foe
from rules.names import Index, fold
from rules.profile import Stat
from rules.settings import Settings
from rules.sheet import Sheet
from rules.statblock.overlay import over
from rules.statblock.reading import ADVANCES, Reading
from rules.statblock.schemes import read_schemes
from rules.statblock.sheets import fill_in

MAX_UPLOAD = 256 * 1024


@dataclass(frozen=True, slots=True)
class Preview:
    """An unsaved import, as its user is shown it."""

    # Its characters are as Save would leave them.
    action: Action[ImportRecord]
    settings: Settings
    # The names of what Save would overwrite.
    replaces: list[str]
    # By folded name, the sheets that Save would change.
    olds: dict[str, Sheet] = field(default_factory=dict)
    # By folded name, those who have been in a career for a while, and whose text does not say what they bought.
    unsure_of_advances: list[str] = field(default_factory=list)


def decode(contents: bytes) -> str:
    try:
        text = contents.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise Refusal(
            "That file is not UTF-8 text. Save it as UTF-8 (in a spreadsheet, “CSV UTF-8”), or paste its text."
        )
    return text


def read(draft: ImportRecord, text: str) -> ImportRecord:
    """Pure, so that a large file can be read in the worker process."""
    if draft.purpose == "career":
        return replace(draft, careers=tuple(read_schemes(text)))
    return replace(draft, readings=tuple(read_characters(text)))


def _to_store(record: ImportRecord) -> ImportRecord:
    """A reading's notes are its doubts in words, and words are not stored."""
    readings = (replace(reading, notes=()) if reading.doubts else reading for reading in record.readings)
    return replace(record, readings=tuple(readings))


async def _permit(scene: Scene, purpose: Purpose, player: Person | None) -> None:
    if purpose != "character":
        await access.act_as_gm(scene, f"import a {purpose}")
    await owner_for(scene, player)


async def start(call: Call, purpose: Purpose, player: Person | None) -> int:
    """Open an empty import for a pasted text to go into."""
    async with call.write() as scene:
        if scene.table.gms:
            await _permit(scene, purpose, player)
        return (await scene.begin(ImportRecord(purpose, player or call.caller))).id


async def _draft(scene: Scene, id: int) -> Action[ImportRecord]:
    action = await actions.load(scene.db, scene.place, id, ImportRecord)
    if action is None:
        raise Refusal("That import has been saved or discarded already. Start a new one.")
    access.require_author(scene, action)
    return action


async def draft(call: Call, id: int) -> ImportRecord:
    async with call.read() as scene:
        return (await _draft(scene, id)).record


async def offer(call: Call, record: ImportRecord, id: int | None = None) -> Preview:
    """Keep what was read, as a new draft or in the one that `start` opened."""
    async with call.write() as scene:
        await _permit(scene, record.purpose, record.owner)
        if id is None:
            action = await scene.begin(_to_store(record))
        else:
            action = await scene.amend(await _draft(scene, id), _to_store(record))
        return await _preview(scene, action)


async def _preview(scene: Scene, action: Action[ImportRecord]) -> Preview:
    record = action.record
    if record.purpose == "career":
        taken = set(map(fold, await library.career_names(scene.db, scene.guild)))
        scene.call.notes += await careers.unknown_links(scene, record.careers)
    elif record.purpose == "foe":
        taken = set(map(fold, await library.foe_names(scene.db, scene.guild, scene.table.id)))
    else:
        olds = await _namesakes(scene, record)
        laid = []
        for reading in record.readings:
            old = olds.get(fold(reading.sheet.name))
            laid.append(over(reading, old.sheet) if old else reading)
        known = await careers.known_careers(scene)
        unsure = [fold(reading.sheet.name) for reading in laid if _lacks_advances(reading, known)]
        laid = [_with_earlier_advances(reading, known) for reading in laid]
        action = replace(action, record=replace(record, readings=tuple(laid)))
        replaces = [name for name in record.names if fold(name) in olds]
        return Preview(action, scene.settings, replaces, {name: old.sheet for name, old in olds.items()}, unsure)
    return Preview(action, scene.settings, [name for name in record.names if fold(name) in taken])


def _lacks_advances(reading: Reading, known: Index[Career]) -> bool:
    sheet = reading.sheet
    if sheet.advances or ADVANCES in reading.stated or reading.ledger is not None:
        return False
    career = known.exact(sheet.career)
    return len(sheet.careers) > 1 or (career is not None and not career.basic)


def _with_earlier_advances(reading: Reading, known: Index[Career]) -> Reading:
    """Unless the user says otherwise, each career that has been left was completed."""
    if not _lacks_advances(reading, known):
        return reading
    earlier = [career for name in reading.sheet.careers[:-1] if (career := known.exact(name))]
    return replace(reading, sheet=replace(reading.sheet, advances=earlier_advances(reading.sheet, earlier)))


async def _namesakes(scene: Scene, record: ImportRecord) -> dict[str, Character]:
    """The owner's characters at this table that the import would update, by folded name."""
    names, place = set(map(fold, record.names)), (record.owner.id, scene.table.id)
    own = (listing for listing in await lookup.listings(scene) if (listing.owner, listing.table) == place)
    return {fold(old.name): await lookup.by_id(scene, old.id) for old in own if fold(old.name) in names}


def to_fill(record: ImportRecord) -> int:
    """Which reading Fill in is about: the first that lacks something, else the first with something assumed."""
    lacking = [n for n, reading in enumerate(record.readings) if reading.lacking]
    assumed = [n for n, reading in enumerate(record.readings) if reading.assumed]
    return [*lacking, *assumed, 0][0]


async def fill(call: Call, id: int, answer: str) -> Preview:
    async with call.write() as scene:
        action = await _draft(scene, id)
        readings = list(action.record.readings)
        if not readings:
            raise Refusal("There is nothing to fill in.")
        at = to_fill(action.record)
        readings[at] = fill_in(readings[at], answer)
        record = _to_store(replace(action.record, readings=tuple(readings)))
        return await _preview(scene, await scene.amend(action, record))


async def discard(call: Call, id: int) -> None:
    async with call.write() as scene:
        await actions.remove(scene.db, (await _draft(scene, id)).id)


async def save(call: Call, id: int, *, basic: bool = False) -> tuple[ImportRecord, list[Shown]]:
    """Everything or nothing. Characters come back as they now stand."""
    async with call.write() as scene:
        record = (await _draft(scene, id)).record
        await _permit(scene, record.purpose, record.owner)
        await actions.remove(scene.db, id)
        if lacking := next((reading for reading in record.readings if reading.lacking), None):
            raise Refusal(f"{lacking.sheet.name} still lacks {', '.join(lacking.lacking)}. Press Fill in.")
        seen: set[str] = set()
        for name in record.names:
            if fold(name) in seen:
                raise Refusal(f"{quote(name)} is in there twice. Give each its own name, and import it again.")
            seen.add(fold(name))
        if record.purpose == "career":
            await careers.keep(scene, [replace(career, basic=basic) for career in record.careers])
        elif record.purpose == "foe":
            await foes.keep(scene, [Foe(_as_foe(reading.sheet), reading.traits) for reading in record.readings])
        else:
            olds, known = await _namesakes(scene, record), await careers.known_careers(scene)
            # The first in the text is the active one. It goes last, so that no other's old state overrides that.
            saved = [
                await _keep(scene, record.owner, new, olds.get(fold(new.sheet.name)), known, active=number == 0)
                for number, new in reversed(list(enumerate(record.readings)))
            ]
            return record, [await shown(scene, character) for character in reversed(saved)]
        return record, []


def _as_foe(sheet: Sheet) -> Sheet:
    return replace(sheet, wounds=sheet.profile[Stat.W], criticals=(), dead=False)


async def _keep(
    scene: Scene, owner: Person, reading: Reading, old: Character | None, known: Index[Career], *, active: bool
) -> Character:
    laid = over(reading, old.sheet) if old else reading
    sheet = _with_earlier_advances(laid, known).sheet
    if old is None:
        require_free_name(sheet.name, await lookup.listings(scene, owner.id), advice="Press Fill in, and give another.")
        return await add_character(scene, owner, sheet, reading.ledger or (), active=active)
    if reading.ledger is not None:
        if old.sheet.dead and not (sheet.dead or access.overrules(scene)):
            raise Refusal(f"{old.name} is dead, and only Fate or the GM changes that. The GM can import this for you.")
        await characters.replace_ledger(scene.db, old.id, reading.ledger)
    character = replace(old, sheet=sheet, active=active or old.active)
    await save_character(scene, character)
    return character
