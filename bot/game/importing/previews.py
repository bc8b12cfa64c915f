"""What an unsaved import would do, as its user is shown it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from bot.game.call import Scene
from bot.game.characters import careers
from bot.game.importing import blockers, namesakes
from bot.game.importing.blockers import Blocker
from bot.game.importing.namesakes import Namesake
from bot.game.records import ImportRecord
from bot.importer.sheet.reading import ADVANCES, Reading
from bot.storage import library
from bot.storage.actions import Action
from rules.book.careers import Career
from rules.character.experience import earlier_advances
from rules.settings import Settings
from rules.text.names import Index, fold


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


async def preview_of(scene: Scene, action: Action[ImportRecord]) -> ImportPreview:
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
    laid = [laid_over(reading, olds.get(fold(reading.sheet.name))) for reading in record.readings]
    left_to_the_gm = {}
    kept_from_play = {}
    for at, reading in enumerate(record.readings):
        if old := olds.get(fold(reading.sheet.name)):
            left_to_the_gm[at] = list(old.left_to_the_gm(reading).values())
            kept_from_play[at] = old.kept_from_play(reading)
    known = await careers.known_careers(scene)
    unsure = [at for at, reading in enumerate(laid) if _lacks_advances(reading, known)]
    laid = [with_earlier_advances(reading, known) for reading in laid]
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


def laid_over(reading: Reading, old: Namesake | None) -> Reading:
    """The reading as Save would leave it, over the character who has its name, if one does."""
    if old is None:
        return reading
    return old.under(reading)


def _lacks_advances(reading: Reading, known: Index[Career]) -> bool:
    """Whether a character must have bought advances, and the text does not say which."""
    sheet = reading.sheet
    if sheet.advances or ADVANCES in reading.stated or reading.ledger is not None:
        return False
    career = known.exact(sheet.career)
    return len(sheet.careers) > 1 or (career is not None and not career.basic)


def with_earlier_advances(reading: Reading, known: Index[Career]) -> Reading:
    """The reading with the advances of each career that it has left, if the text gives none."""
    if not _lacks_advances(reading, known):
        return reading
    earlier = [career for name in reading.sheet.careers[:-1] if (career := known.exact(name))]
    return replace(reading, sheet=replace(reading.sheet, advances=earlier_advances(reading.sheet, earlier)))
