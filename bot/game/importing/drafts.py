"""Importing characters, foes and careers: read, show, and store nothing until Save."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from bot.game import access
from bot.game.call import Call, Person, Scene
from bot.game.characters import careers, foes
from bot.game.characters.creation import add_character, owner_for, save_character
from bot.game.characters.sheets import Shown, shown
from bot.game.importing import blockers, fill_in, namesakes
from bot.game.importing.blockers import Blocker, numbered
from bot.game.importing.exports import read_characters
from bot.game.importing.namesakes import Namesake
from bot.game.records import Edited, EditRecord, ImportRecord, Purpose
from bot.importer.sheet.reading import ADVANCES, Reading
from bot.importer.sheet.schemes import not_in_schemes, read_schemes
from bot.storage import actions, characters, library
from bot.storage.actions import Action
from bot.storage.characters import Character
from rules.book.careers import Career
from rules.book.profile import Stat
from rules.character.experience import earlier_advances
from rules.character.sheet import Sheet
from rules.combat.foes import Foe
from rules.errors import Refusal, quote
from rules.settings import Settings
from rules.text.names import Index, fold

MAX_UPLOAD = 256 * 1024


@dataclass(frozen=True, slots=True)
class ImportPreview:
    """An unsaved import, as its user is shown it."""

    # Its characters are as Save would leave them.
    action: Action[ImportRecord]
    settings: Settings
    # The names of what Save would overwrite.
    replaces: list[str]
    # By folded name, the characters whom Save would change.
    olds: dict[str, Namesake] = field(default_factory=dict)
    # By their place, the words for what an export would change and only the GM may.
    left_to_the_gm: dict[int, list[str]] = field(default_factory=dict)
    # By their place, what has been bought or dealt in play, and stays though the text says otherwise.
    kept_from_play: dict[int, list[str]] = field(default_factory=dict)
    # By their place, those who have been in a career for a while, and whose text does not say what they bought.
    unsure_at: list[int] = field(default_factory=list)
    # By their place, those whom Save would skip.
    blockers: dict[int, Blocker] = field(default_factory=dict)

    @property
    def in_trouble(self) -> list[int]:
        """The places of those whom Save would skip though the user wants them."""
        return [at for at in self.blockers if at not in self.action.record.left_out]


@dataclass(frozen=True, slots=True)
class Saved:
    """What came of Save."""

    # It holds only those who were saved.
    record: ImportRecord
    characters: list[Shown]
    # The others: each one's number and name, and why.
    skipped: dict[str, Blocker]
    # What changed on the sheets that were there already.
    changes: Action[EditRecord] | None = None
    # The id for Undo, where foes were saved, or careers saved over.
    undo: int = 0


def decode(contents: bytes) -> str:
    """An upload's text. Refuses a file that is not UTF-8 text."""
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
    """The draft with what a text holds. It is pure, so that a large file can be read in the worker process."""
    if draft.purpose == "career":
        return replace(draft, careers=tuple(read_schemes(text)), unread=tuple(not_in_schemes(text)))
    return replace(draft, readings=tuple(read_characters(text, of_foes=draft.purpose == "foe")))


def _to_store(record: ImportRecord) -> ImportRecord:
    """The record without the notes that only put its doubts into words, since words are not stored."""
    readings = []
    for reading in record.readings:
        if reading.doubts:
            reading = replace(reading, notes=())
        readings.append(reading)
    return replace(record, readings=tuple(readings))


async def _permit(scene: Scene, purpose: Purpose, player: Person | None) -> None:
    """Refuse a caller who may not import this kind of thing, or not for this player."""
    if purpose != "character":
        await access.act_as_gm(scene, f"import a {purpose}")
    await owner_for(scene, player)


async def start(call: Call, purpose: Purpose, player: Person | None) -> int:
    """Open an empty import for a pasted text to go into, and return its id."""
    async with call.write() as scene:
        if access.has_gm(scene):
            await _permit(scene, purpose, player)
        return (await scene.begin(ImportRecord(purpose, player or call.caller))).id


async def _draft(scene: Scene, id: int) -> Action[ImportRecord]:
    action = await actions.load(scene.db, scene.place, id, ImportRecord)
    if action is None:
        raise Refusal("That import has been saved or discarded already. Start a new one.")
    access.require_author(scene, action)
    return action


async def draft(call: Call, id: int) -> ImportRecord:
    """The caller's unsaved import with this id."""
    async with call.read() as scene:
        return (await _draft(scene, id)).record


async def offer(call: Call, record: ImportRecord, id: int | None = None) -> ImportPreview:
    """Keep what was read, as a new draft or in the one that `start` opened."""
    async with call.write() as scene:
        await _permit(scene, record.purpose, record.owner)
        if id is None:
            action = await scene.begin(_to_store(record))
        else:
            action = await scene.amend(await _draft(scene, id), _to_store(record))
        return await _preview(scene, action)


async def _preview(scene: Scene, action: Action[ImportRecord]) -> ImportPreview:
    if action.record.purpose == "career":
        return await _career_preview(scene, action)
    if action.record.purpose == "foe":
        return await _foe_preview(scene, action)
    return await _character_preview(scene, action)


def _names_among(record: ImportRecord, names: Iterable[str]) -> list[str]:
    """The import's names that are among these."""
    taken = set(map(fold, names))
    return [name for name in record.names if fold(name) in taken]


async def _career_preview(scene: Scene, action: Action[ImportRecord]) -> ImportPreview:
    record = action.record
    replaces = _names_among(record, await library.career_names(scene.db, scene.guild))
    scene.call.outbox.notes += await careers.unknown_links(scene, record.careers)
    return ImportPreview(action, scene.settings, replaces)


async def _foe_preview(scene: Scene, action: Action[ImportRecord]) -> ImportPreview:
    record = action.record
    blocked = await blockers.find(scene, record, {})
    replaces = _names_among(record, await library.foe_names(scene.db, scene.guild, scene.table.id))
    return ImportPreview(action, scene.settings, replaces, blockers=blocked)


async def _character_preview(scene: Scene, action: Action[ImportRecord]) -> ImportPreview:
    record = action.record
    olds = await namesakes.find(scene, record)
    blocked = await blockers.find(scene, record, olds)
    laid = [_laid_over(reading, olds.get(fold(reading.sheet.name))) for reading in record.readings]
    left_to_the_gm = {}
    kept_from_play = {}
    for at, reading in enumerate(record.readings):
        if old := olds.get(fold(reading.sheet.name)):
            left_to_the_gm[at] = list(old.left_to_the_gm(reading).values())
            kept_from_play[at] = old.kept_from_play(reading)
    known = await careers.known_careers(scene)
    unsure = [at for at, reading in enumerate(laid) if _lacks_advances(reading, known)]
    laid = [_with_earlier_advances(reading, known) for reading in laid]
    return ImportPreview(
        replace(action, record=replace(record, readings=tuple(laid))),
        scene.settings,
        replaces=[name for name in record.names if fold(name) in olds],
        olds=olds,
        left_to_the_gm=left_to_the_gm,
        kept_from_play=kept_from_play,
        unsure_at=unsure,
        blockers=blocked,
    )


def _laid_over(reading: Reading, old: Namesake | None) -> Reading:
    if old is None:
        return reading
    return old.under(reading)


async def look(call: Call, id: int, at: int | None = None) -> ImportPreview:
    """The preview of a draft as it stands. With `at`, it must have a reading in that place."""
    async with call.read() as scene:
        action = await _draft(scene, id)
        _require_reading(action.record, at or 0)
        return await _preview(scene, action)


def _require_reading(record: ImportRecord, at: int) -> None:
    if not record.readings:
        raise Refusal("There is nothing to fill in.")
    if at >= len(record.readings):
        raise Refusal(f"That import has no #{at + 1}.")


def _lacks_advances(reading: Reading, known: Index[Career]) -> bool:
    """Whether a character must have bought advances, and the text does not say which."""
    sheet = reading.sheet
    if sheet.advances or ADVANCES in reading.stated or reading.ledger is not None:
        return False
    career = known.exact(sheet.career)
    return len(sheet.careers) > 1 or (career is not None and not career.basic)


def _with_earlier_advances(reading: Reading, known: Index[Career]) -> Reading:
    """The reading with the advances of each career that it has left, if the text gives none."""
    if not _lacks_advances(reading, known):
        return reading
    earlier = [career for name in reading.sheet.careers[:-1] if (career := known.exact(name))]
    return replace(reading, sheet=replace(reading.sheet, advances=earlier_advances(reading.sheet, earlier)))


def to_fill(record: ImportRecord) -> int:
    """Whom Fill in is about if none was picked: the first that lacks something, else the first with a guess."""
    for at, reading in enumerate(record.readings):
        if reading.lacking:
            return at
    for at, reading in enumerate(record.readings):
        if reading.assumed:
            return at
    return 0


async def _amend(scene: Scene, action: Action[ImportRecord], record: ImportRecord) -> ImportPreview:
    return await _preview(scene, await scene.amend(action, _to_store(record)))


async def fill(call: Call, id: int, answer: str, at: int | None = None) -> ImportPreview:
    """Take an answer to Fill in for the reading at `at`, or else for the one that `to_fill` picks."""
    async with call.write() as scene:
        action = await _draft(scene, id)
        if at is None:
            at = to_fill(action.record)
        _require_reading(action.record, at)
        return await _amend(scene, action, fill_in.with_answer(action.record, at, answer))


async def fill_many(call: Call, id: int, text: str) -> ImportPreview:
    """Take answers to Fill in for several readings. Each line says whom it is about."""
    async with call.write() as scene:
        action = await _draft(scene, id)
        _require_reading(action.record, 0)
        before = await _preview(scene, action)
        only = None
        if len(before.in_trouble) == 1:
            only = before.in_trouble[0]
        record, faults = fill_in.with_answers(action.record, before.action.record.readings, text, only)
        call.outbox.notes += faults
        return await _amend(scene, action, record)


async def leave_out(call: Call, id: int, at: int, *, out: bool = True) -> ImportPreview:
    """Mark a reading for Save to skip, or with `out` false put it back."""
    async with call.write() as scene:
        action = await _draft(scene, id)
        _require_reading(action.record, at)
        return await _amend(scene, action, fill_in.with_left_out(action.record, at, out))


async def discard(call: Call, id: int) -> None:
    """Delete a draft without saving anything."""
    async with call.write() as scene:
        await actions.remove(scene.db, (await _draft(scene, id)).id)


async def save_ready(call: Call, id: int, *, basic: bool = False) -> Saved:
    """Save all who are ready, and refuse if nobody is. Characters come back as they now stand."""
    async with call.write() as scene:
        record = (await _draft(scene, id)).record
        await _permit(scene, record.purpose, record.owner)
        await actions.remove(scene.db, id)
        if record.purpose == "career":
            _require_distinct(record.names)
            undo = await careers.keep(scene, [replace(career, basic=basic) for career in record.careers])
            return Saved(record, [], {}, undo=undo)
        olds = await namesakes.find(scene, record)
        blocked = await blockers.find(scene, record, olds)
        skipped = {numbered(record.readings[at], at): blocker for at, blocker in blocked.items()}
        ready = tuple(reading for at, reading in enumerate(record.readings) if at not in blocked)
        if not ready:
            raise Refusal(_why_nobody(skipped))
        record = replace(record, readings=ready, left_out=())
        if record.purpose == "foe":
            undo, _ = await foes.keep(scene, [Foe(_as_foe(reading.sheet), reading.traits) for reading in ready])
            return Saved(record, [], skipped, undo=undo)
        saved, changes = await _keep_characters(scene, record, olds)
        return Saved(record, saved, skipped, changes)


async def _keep_characters(
    scene: Scene, record: ImportRecord, olds: dict[str, Namesake]
) -> tuple[list[Shown], Action[EditRecord] | None]:
    """Save every reading as a character. Returns them in the order of the text, and what changed on old sheets."""
    known = await careers.known_careers(scene)
    saved = []
    edits = []
    # The first in the text is the active one. It goes last, so that no other's old state overrides that.
    for at, reading in reversed(list(enumerate(record.readings))):
        old = olds.get(fold(reading.sheet.name))
        character = await _keep(scene, record.owner, reading, old, known, active=at == 0)
        saved.append(character)
        if old and (edit := _edit_of(old, character, reading)):
            edits.append(edit)
    changes = None
    if edits:
        changes = await scene.begin(EditRecord(scene.call.caller.name, tuple(reversed(edits)), imported=True))
    return [await shown(scene, character) for character in reversed(saved)], changes


def _edit_of(old: Namesake, new: Character, reading: Reading) -> Edited | None:
    """What an import has changed for a character, if anything."""
    ledgers = None
    if reading.ledger is not None and reading.ledger != old.ledger:
        ledgers = (old.ledger, reading.ledger)
    if ledgers is None and new.sheet == old.sheet:
        return None
    return Edited(new.id, new.owner, old.sheet, new.sheet, ledgers)


def _why_nobody(skipped: dict[str, Blocker]) -> str:
    if len(skipped) == 1:
        return next(iter(skipped.values())).advice
    causes = [f"{name}: {blocker.cause}." for name, blocker in skipped.items()]
    return " ".join(["Nobody is ready to save.", *causes])


def _require_distinct(names: list[str]) -> None:
    seen: set[str] = set()
    for name in names:
        if fold(name) in seen:
            raise Refusal(f"{quote(name)} is in there twice. Give each its own name, and import it again.")
        seen.add(fold(name))


def _as_foe(sheet: Sheet) -> Sheet:
    return replace(sheet, wounds=sheet.profile[Stat.W], criticals=(), dead=False)


async def _keep(
    scene: Scene, owner: Person, reading: Reading, old: Namesake | None, known: Index[Career], *, active: bool
) -> Character:
    """Save a reading as a new character, or over its namesake."""
    sheet = _with_earlier_advances(_laid_over(reading, old), known).sheet
    if old is None:
        return await add_character(scene, owner, sheet, reading.ledger or (), active=active)
    if reading.ledger is not None:
        await characters.replace_ledger(scene.db, old.character.id, reading.ledger)
    character = replace(old.character, sheet=sheet, active=active or old.character.active)
    await save_character(scene, character)
    return character
