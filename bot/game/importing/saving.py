"""Saving an import: as new characters, foes or careers, or over those that have their names."""

from dataclasses import dataclass, replace

from bot.game.call import Call, Person, Scene
from bot.game.characters import careers, foes
from bot.game.characters.creation import add_character, save_character
from bot.game.characters.sheets import Shown, shown
from bot.game.importing import blockers, namesakes
from bot.game.importing.blockers import Blocker, numbered
from bot.game.importing.drafts import load_draft, permit
from bot.game.importing.namesakes import Namesake
from bot.game.importing.previews import laid_over, with_earlier_advances
from bot.game.records import Edited, EditRecord, ImportRecord
from bot.importer.sheet.reading import Reading
from bot.storage import actions, characters
from bot.storage.actions import Action
from bot.storage.characters import Character
from rules.book.careers import Career
from rules.book.profile import Stat
from rules.character.sheet import Sheet
from rules.combat.foes import Foe
from rules.errors import Refusal, quote
from rules.text.names import Index, fold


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


async def save_ready(call: Call, id: int, *, basic: bool = False) -> Saved:
    """Save all who are ready, and refuse if nobody is. Characters come back as they now stand."""
    async with call.write() as scene:
        record = (await load_draft(scene, id)).record
        await permit(scene, record.purpose, record.owner)
        if not record.names:
            raise Refusal("Nothing has been read into that import yet.")
        await actions.remove(scene.db, id)
        if record.purpose == "career":
            _require_distinct(record.names)
            new = [replace(career, basic=basic or career.basic) for career in record.careers]
            undo = await careers.keep(scene, new)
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
    sheet = with_earlier_advances(laid_over(reading, old), known).sheet
    if old is None:
        return await add_character(scene, owner, sheet, reading.ledger or (), active=active)
    if reading.ledger is not None:
        await characters.replace_ledger(scene.db, old.character.id, reading.ledger)
    character = replace(old.character, sheet=sheet, active=active or old.character.active)
    await save_character(scene, character)
    return character
