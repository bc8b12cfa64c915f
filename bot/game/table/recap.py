"""/recap: reading a table's journal by the evening, and adding a note."""

import math
from bisect import bisect_right
from dataclasses import dataclass
from itertools import pairwise

from bot.game import access
from bot.game.call import Call
from bot.storage import journal
from bot.storage.journal import Evening, Written
from rules.campaign.journal import Line
from rules.errors import Refusal
from rules.text.names import tidy

MAX_NOTE = 300
_LINES_A_PAGE = 20
# Stands for an evening's last part, however many it has.
LAST_PART = journal.MAX_LINES


@dataclass(frozen=True, slots=True)
class RecapPage:
    """An evening, or one part of a long one."""

    lines: list[Written]
    evening: Evening
    # Counted from 0.
    part: int
    parts: int
    # For an evening before the latest: its number, counted from 1, and how many there are.
    number: tuple[int, int] | None


def evenings_of(lines: list[Written]) -> list[list[Written]]:
    """Split the journal into evenings, at each gap of six hours or more."""
    evenings: list[list[Written]] = []
    for line in lines:
        if not evenings or line.at - evenings[-1][-1].at >= journal.GAP:
            evenings.append([])
        evenings[-1].append(line)
    return evenings


async def whole(call: Call) -> list[Written]:
    """Every line of the table's journal."""
    async with call.read() as scene:
        return await journal.read(scene.db, scene.guild, scene.table.id)


async def page(call: Call, time: int | None = None, part: int = 0) -> RecapPage | None:
    """One part of the evening that a time falls in, or without one of the latest. None while the journal is empty."""
    async with call.read() as scene:
        place = (scene.db, scene.guild, scene.table.id)
        evening = await journal.evening_at(*place, time)
        if evening is None:
            return None
        parts = math.ceil(evening.lines / _LINES_A_PAGE)
        part = max(0, min(part, parts - 1))
        lines = await journal.read_part(*place, evening, part * _LINES_A_PAGE, _LINES_A_PAGE)
        number = None
        if evening.later:
            starts = await journal.evening_starts(*place)
            number = (bisect_right(starts, evening.start), len(starts))
        return RecapPage(lines, evening, part, parts, number)


async def numbered_page(call: Call, number: int) -> RecapPage | None:
    """A page by its place among them all, counted from 0, which is how the buttons of older messages name one."""
    async with call.read() as scene:
        times = await journal.times(scene.db, scene.guild, scene.table.id)
    pages: list[tuple[int, int]] = []
    in_the_evening = 0
    for previous, time in pairwise([-journal.GAP, *times]):
        in_the_evening = 0 if time - previous >= journal.GAP else in_the_evening + 1
        if in_the_evening % _LINES_A_PAGE == 0:
            pages.append((time, in_the_evening // _LINES_A_PAGE))
    if not pages:
        return None
    return await page(call, *pages[min(number, len(pages) - 1)])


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
