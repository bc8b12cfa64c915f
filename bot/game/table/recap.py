"""/recap: reading a table's journal by the evening, and adding a note."""

from dataclasses import dataclass

from bot.game import access
from bot.game.call import Call
from bot.storage import journal
from bot.storage.journal import Written
from rules.campaign.journal import Line
from rules.errors import Refusal
from rules.text.names import tidy

MAX_NOTE = 300
# Six hours, in microseconds.
_GAP = 6 * 3_600_000_000
_LINES_A_PAGE = 20


@dataclass(frozen=True, slots=True)
class RecapPage:
    """An evening, or one part of a long one."""

    lines: list[Written]
    # Each is a number, counted from 1, and how many there are.
    evening: tuple[int, int]
    part: tuple[int, int]
    # The place of this page and of the last one among them all, counted from 0.
    number: int
    last: int
    # Whether the journal is at its limit, so that the oldest lines are going.
    full: bool


def evenings_of(lines: list[Written]) -> list[list[Written]]:
    """Split the journal into evenings, at each gap of six hours or more."""
    evenings: list[list[Written]] = []
    for line in lines:
        if not evenings or line.at - evenings[-1][-1].at >= _GAP:
            evenings.append([])
        evenings[-1].append(line)
    return evenings


async def whole(call: Call) -> list[Written]:
    """Every line of the table's journal."""
    async with call.read() as scene:
        return await journal.read(scene.db, scene.guild, scene.table.id)


async def page(call: Call, number: int | None = None) -> RecapPage | None:
    """One page of the journal; without a number, the first of the latest evening. None while it is empty."""
    lines = await whole(call)
    if not lines:
        return None
    evenings = evenings_of(lines)
    pages: list[tuple[list[Written], tuple[int, int], tuple[int, int]]] = []
    first_of_latest = 0
    for count, evening in enumerate(evenings, 1):
        first_of_latest = len(pages)
        starts = range(0, len(evening), _LINES_A_PAGE)
        for part, start in enumerate(starts, 1):
            on_page = evening[start : start + _LINES_A_PAGE]
            pages.append((on_page, (count, len(evenings)), (part, len(starts))))
    if number is None:
        number = first_of_latest
    last = len(pages) - 1
    number = min(number, last)
    return RecapPage(*pages[number], number, last, full=len(lines) == journal.MAX_LINES)


async def require_scribe(call: Call) -> None:
    """Refuse unless the caller may write in the journal."""
    async with call.read() as scene:
        access.require_gm_if_any(scene, "write in the journal")


async def add_note(call: Call, text: str) -> tuple[int, str]:
    """Write a note in the journal. Returns its id, and its words as they were kept."""
    words = tidy(text)
    if not 0 < len(words) <= MAX_NOTE:
        raise Refusal(f"A note has 1 to {MAX_NOTE} characters, and that has {len(words)}.")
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
