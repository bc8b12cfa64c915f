"""/recap: reading a table's journal, and adding a note."""

from dataclasses import dataclass, field, replace
from itertools import pairwise

from bot.game import access
from bot.game.call import Call
from bot.game.records import SecretRecord
from bot.game.table import secrets
from bot.storage import ids, journal
from bot.storage.actions import Action
from bot.storage.journal import Written
from rules.campaign.journal import Line
from rules.errors import Refusal
from rules.text.names import tidy

MAX_NOTE = 300
LINES_A_PAGE = 20


@dataclass(frozen=True, slots=True)
class Bookmark:
    """Where a page starts: so many lines back from a time. New lines do not move it."""

    until: int
    back: int


@dataclass(frozen=True, slots=True)
class RecapPage:
    """Up to twenty lines of the journal, and the pages on either side if there are any."""

    lines: list[Written]
    here: Bookmark
    earlier: Bookmark | None
    later: Bookmark | None
    journal_is_full: bool
    # The table's day now.
    day: int
    # On the GM's page, every private line by its id, newest first.
    secrets: dict[int, Line] = field(default_factory=dict)


def evenings_of(lines: list[Written]) -> list[list[Written]]:
    """Split the journal into evenings, at each gap of six hours or more."""
    evenings: list[list[Written]] = []
    for line in lines:
        if not evenings or line.at - evenings[-1][-1].at >= journal.GAP:
            evenings.append([])
        evenings[-1].append(line)
    return evenings


def _since(days: int | None) -> int | None:
    return days and ids.stamp() - days * ids.DAY


async def whole(call: Call, for_gm: bool = False, days: int | None = None) -> list[Written]:
    """Every line of the table's journal, or those of the last so many days. `for_gm` adds the private ones."""
    async with call.read() as scene:
        if for_gm:
            access.require_gm(scene, "read the private lines")
        lines = await journal.read(scene.db, scene.guild, scene.table.id, for_gm)
    since = _since(days) or 0
    return [written for written in lines if written.at >= since]


async def page(
    call: Call, at: Bookmark | None = None, *, days: int | None = None, for_gm: bool = False
) -> RecapPage | None:
    """A page of the journal, or None while that is empty. `for_gm` adds the private lines.

    Without a bookmark it starts so many `days` ago. Without those it is the last page, but it starts no later than
    the latest evening does.
    """
    async with call.read() as scene:
        if for_gm:
            access.require_gm(scene, "read the private lines")
        place = (scene.db, scene.guild, scene.table.id)
        extent = await journal.extent(*place, at.until + 1 if at else _since(days), for_gm)
        if extent is None:
            return None
        # Past the bookmark's time there may be new lines, which the last page has.
        newer = Bookmark(extent.newest, extent.lines) if at and extent.lines else None
        at = at or Bookmark(extent.newest, extent.lines if days else max(extent.lines, LINES_A_PAGE))
        size = min(at.back, LINES_A_PAGE)
        # One line more tells whether there is an earlier page.
        lines = await journal.read_back(*place, at.until, at.back - size, size + 1, for_gm)
        earlier = replace(at, back=at.back + LINES_A_PAGE) if len(lines) > size else None
        later = replace(at, back=at.back - LINES_A_PAGE) if at.back > LINES_A_PAGE else newer
        hidden = await secrets.all_of(scene) if for_gm else {}
        return RecapPage(lines[1:] if earlier else lines, at, earlier, later, extent.is_full, scene.table.day, hidden)


async def bookmark_of_number(call: Call, number: int) -> Bookmark:
    """The page with this number, as the buttons of older messages count them: from 0, and anew with each evening."""
    async with call.read() as scene:
        times = await journal.times(scene.db, scene.guild, scene.table.id)
    starts = [0]
    for at, (previous, time) in enumerate(pairwise(times), 1):
        if time - previous >= journal.GAP or at - starts[-1] == LINES_A_PAGE:
            starts.append(at)
    return Bookmark(max(times, default=0), len(times) - starts[min(number, len(starts) - 1)])


async def require_scribe(call: Call) -> None:
    """Refuse unless the caller may write in the journal."""
    async with call.read() as scene:
        access.require_gm_if_any(scene, "write in the journal")


def _read_note(text: str) -> str:
    words = tidy(text)
    if not 0 < len(words) <= MAX_NOTE:
        raise Refusal(f"A note has 1 to {MAX_NOTE} characters, and that has {len(words)}.")
    return words


async def add_private_note(call: Call, text: str) -> Action[SecretRecord]:
    """Write a note that only the GM reads."""
    words = _read_note(text)
    async with call.write() as scene:
        await access.act_as_gm(scene, "write in the journal")
        return await secrets.keep(scene, [Line("note", words=words, author=scene.user)])


async def add_note(call: Call, text: str) -> tuple[int, str]:
    """Write a note in the journal. Returns its id, and its words as they were kept."""
    words = _read_note(text)
    async with call.write() as scene:
        await access.act_as_gm(scene, "write in the journal")
        return await scene.tell(Line("note", words=words, author=scene.user)), words


async def strike_note(call: Call, id: int) -> None:
    """Take a note out of the journal."""
    async with call.write() as scene:
        access.require_gm(scene, "take a note back")
        if not await journal.has_lines(scene.db, scene.guild, scene.table.id, id):
            raise Refusal("That note is no longer in this table's journal.")
        await journal.strike_out(scene.db, scene.guild, scene.table.id, id)


async def link(call: Call, message: int) -> None:
    """Point the lines that a command has just written at its reply."""
    sources = call.outbox.unlinked
    call.outbox.unlinked = set()
    async with call.database.write(call.server) as db:
        await journal.link(db, sources, message)
