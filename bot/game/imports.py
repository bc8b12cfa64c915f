"""Importing characters, foes and careers: read, show, and store nothing until Save."""

from dataclasses import dataclass, replace

from bot.game import careers, foes, people
from bot.game.characters import Shown, owner_for, require_free_name, seat_new, shown
from bot.game.exports import read_characters
from bot.game.records import ImportRecord, Purpose
from bot.game.scene import Call, Person, Scene
from bot.storage import actions, characters, library
from bot.storage.actions import Action
from bot.storage.characters import Character
from rules.errors import Refusal, quote
from rules.foes import Foe
from rules.names import fold
from rules.profile import Stat
from rules.settings import Settings
from rules.sheet import Sheet
from rules.statblock.schemes import read_schemes
from rules.statblock.sheets import Reading, fill_in, over

MAX_UPLOAD = 256 * 1024


@dataclass(frozen=True, slots=True)
class Preview:
    # Its characters are as Save would leave them.
    action: Action[ImportRecord]
    settings: Settings
    # The names of what Save would overwrite.
    replaces: list[str]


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


async def _permit(scene: Scene, purpose: Purpose, player: Person | None) -> None:
    if purpose != "character":
        await scene.act_as_gm(f"import a {purpose}")
    await owner_for(scene, player)


async def start(call: Call, purpose: Purpose, player: Person | None) -> int:
    """Open an empty import for a pasted text to go into."""
    async with call.write() as scene:
        if scene.table.gms:
            await _permit(scene, purpose, player)
        return (await scene.begin(ImportRecord(purpose, player or call.caller))).id


async def _draft(scene: Scene, id: int) -> Action[ImportRecord]:
    action = await actions.load(scene.db, scene.place, id, ImportRecord)
    if action is None or action.user != scene.user:
        raise Refusal("That import has been saved or discarded already. Start a new one.")
    return action


async def draft(call: Call, id: int) -> ImportRecord:
    async with call.read() as scene:
        return (await _draft(scene, id)).record


async def offer(call: Call, record: ImportRecord, id: int | None = None) -> Preview:
    async with call.write() as scene:
        await _permit(scene, record.purpose, record.owner)
        action = await (scene.begin(record) if id is None else scene.amend(await _draft(scene, id), record))
        return await _preview(scene, action)


async def _preview(scene: Scene, action: Action[ImportRecord]) -> Preview:
    record = action.record
    if record.purpose == "career":
        taken = {fold(career.name) for career, _ in await library.load_careers(scene.db, scene.guild)}
        scene.call.notes += await careers.unknown_links(scene, record.careers)
    elif record.purpose == "foe":
        taken = set(map(fold, await library.foe_names(scene.db, scene.guild, scene.table.id)))
    else:
        olds = await _namesakes(scene, record)
        taken = set(olds)
        laid = (over(new, old.sheet) if (old := olds.get(fold(new.sheet.name))) else new for new in record.readings)
        action = replace(action, record=replace(record, readings=tuple(laid)))
    return Preview(action, scene.settings, [name for name in record.names if fold(name) in taken])


async def _namesakes(scene: Scene, record: ImportRecord) -> dict[str, Character]:
    """The owner's characters at this table that the import would update, by folded name."""
    names, place = set(map(fold, record.names)), (record.owner.id, scene.table.id)
    own = (seat for seat in await people.seats(scene) if (seat.owner, seat.table) == place)
    return {fold(seat.name): await people.by_id(scene, seat.id) for seat in own if fold(seat.name) in names}


def to_fill(record: ImportRecord) -> int:
    """Which reading Fill in is about: the first that lacks something, else the first with something assumed."""
    return min(
        range(len(record.readings)), key=lambda n: (not record.readings[n].lacking, not record.readings[n].assumed)
    )


async def fill(call: Call, id: int, answer: str) -> Preview:
    async with call.write() as scene:
        action = await _draft(scene, id)
        readings = list(action.record.readings)
        if not readings:
            raise Refusal("There is nothing to fill in.")
        at = to_fill(action.record)
        readings[at] = fill_in(readings[at], answer)
        return await _preview(scene, await scene.amend(action, replace(action.record, readings=tuple(readings))))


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
            # The last one seated is the active one, and that should be the first in the text.
            olds = await _namesakes(scene, record)
            seated = [
                await _seat(scene, record.owner, new, olds.get(fold(new.sheet.name)))
                for new in reversed(record.readings)
            ]
            return record, [await shown(scene, character) for character in reversed(seated)]
        return record, []


def _as_foe(sheet: Sheet) -> Sheet:
    return replace(sheet, wounds=sheet.profile[Stat.W], criticals=(), dead=False)


async def _seat(scene: Scene, owner: Person, reading: Reading, old: Character | None) -> Character:
    sheet = reading.sheet
    if old is None:
        require_free_name(sheet.name, await people.seats(scene, owner.id), advice="Press Fill in, and give another.")
        return await seat_new(scene, owner, sheet, reading.ledger or ())
    if reading.ledger is not None:
        if old.sheet.dead and not (sheet.dead or scene.is_gm):
            raise Refusal(f"{old.name} is dead, and only Fate or the GM changes that. The GM can import this for you.")
        await characters.replace_ledger(scene.db, old.id, reading.ledger)
    character = replace(old, sheet=over(reading, old.sheet).sheet, active=True)
    await characters.save(scene.db, scene.guild, character)
    return character
