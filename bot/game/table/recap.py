"""/recap: reading a table's journal by the evening, and adding a note."""

import math
from bisect import bisect_right
from dataclasses import dataclass, field, replace
from itertools import pairwise

from bot.game import access
from bot.game.call import Call, Scene
from bot.game.records import SecretRecord
from bot.game.table import secrets
from bot.storage import journal
from bot.storage.actions import Action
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


async def whole(call: Call, for_gm: bool = False) -> list[Written]:
    """Every line of the table's journal, and `for_gm` the private ones too."""
    async with call.read() as scene:
        if for_gm:
            access.require_gm(scene, "read the private lines")
        return await journal.read(scene.db, scene.guild, scene.table.id, for_gm)


async def page(call: Call, time: int | None = None, part: int = 0) -> RecapPage | None:
    """One part of the evening that a time falls in, or without one of the latest. None while the journal is empty."""
    async with call.read() as scene:
        return await _page(scene, time, part, for_gm=False)


async def gms_page(call: Call, time: int | None = None, part: int = 0) -> RecapPage | None:
    """As `page`, with the private lines among the others, and with all of those for the menus."""
    async with call.read() as scene:
        access.require_gm(scene, "read the private lines")
        found = await _page(scene, time, part, for_gm=True)
        return found and replace(found, secrets=await secrets.all_of(scene))


async def _page(scene: Scene, time: int | None, part: int, *, for_gm: bool) -> RecapPage | None:
    place = (scene.db, scene.guild, scene.table.id)
    evening = await journal.evening_at(*place, time, for_gm)
    if evening is None:
        return None
    parts = math.ceil(evening.lines / _LINES_A_PAGE)
    part = max(0, min(part, parts - 1))
    lines = await journal.read_part(*place, evening, part * _LINES_A_PAGE, _LINES_A_PAGE, for_gm)
    number = None
    if evening.later:
        starts = await journal.evening_starts(*place, for_gm)
        number = (bisect_right(starts, evening.start), len(starts))
    return RecapPage(lines, evening, part, parts, number, scene.table.day)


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
