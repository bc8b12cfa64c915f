"""Who is asking, where, and the table that they are at."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import TypeVar

from bot.game.outbox import Outbox
from bot.storage import actions, ids, interactions, journal, tables
from bot.storage.actions import KEEP_DAYS, Action, Record
from bot.storage.database import Connection, Database
from bot.storage.documents import Damaged
from bot.storage.tables import Glance, Table
from rules.campaign.journal import Line
from rules.dice import Rng
from rules.errors import Refusal
from rules.settings import Settings

R = TypeVar("R", bound=Record)


class Duplicate(Exception):
    """Another process has been sent the same interaction, and has dealt with it."""


class Elsewhere(Refusal):
    """A refusal whose way out lies in another channel."""

    def __init__(self, message: str, channel: int) -> None:
        super().__init__(message)
        self.channel = channel


@dataclass(frozen=True, slots=True)
class Person:
    """A Discord user. Replies use the name: in an embed, a phone may show a mention as a raw id."""

    id: int
    name: str


async def _no_deadline() -> None:
    """Confirm a call that nobody at Discord waits for."""


async def _none_is_deleted(channel: int) -> bool:
    """Answer for a call that has no Discord to ask."""
    return False


@dataclass(slots=True)
class Call:
    """One command or click: who made it, where, and with which permissions."""

    database: Database
    rng: Rng
    # None in a DM.
    guild: int | None
    channel: int
    # The channel that decides the table: a thread's parent, else the channel itself.
    home: int
    caller: Person
    manages_server: bool = False
    manages_channels: bool = False
    # The public message that was clicked, or 0.
    message: int = 0
    outbox: Outbox = field(default_factory=Outbox)
    # Raises if its caller can no longer be answered. They would try again, so nothing may change.
    confirm: Callable[[], Awaitable[None]] = _no_deadline
    # Discord's id for the interaction, or 0. It is applied once, however many processes are sent it.
    interaction: int = 0
    # Asks Discord whether a channel has been deleted.
    is_deleted: Callable[[int], Awaitable[bool]] = _none_is_deleted

    @property
    def user(self) -> int:
        return self.caller.id

    @property
    def server(self) -> int:
        if self.guild is None:
            raise Refusal("That needs a server. In a DM, /check, /oppose, /odds and /roll work with numbers.")
        return self.guild

    def note(self, text: str) -> None:
        """Add a line of plain text to the reply."""
        self.outbox.notes.append(text)

    def aside(self, text: str) -> None:
        """Add a line of plain text for the caller alone."""
        self.outbox.asides.append(text)

    def note_damage(self, damage: Damaged) -> None:
        """Have the reply say that a damaged row was left out."""
        if str(damage) not in self.outbox.damage:
            self.outbox.damage.append(str(damage))

    @asynccontextmanager
    async def read(self) -> AsyncIterator["Scene"]:
        """Open a scene for looking. It comes with the table and the caller's active character, in one query."""
        async with self.database.read() as db:
            seen = await tables.at_a_glance(db, self.server, self.home, self.channel, self.user, self.note_damage)
            yield Scene(self, db, *seen)

    @asynccontextmanager
    async def write(self, as_read: Table | None = None) -> AsyncIterator["Scene"]:
        """Open a scene for changing things: one transaction, which is committed unless it raises.

        `as_read` is the table that a roll has just been made at, for a write that only keeps that roll.
        """
        guild = self.server
        # The first keeps a wait for Discord out of the lock; the second is for a command that became late in it.
        await self.confirm()
        async with self.database.write(guild) as db:
            is_first_write = self.interaction and not self.outbox.stored
            if is_first_write and not await interactions.claim(db, self.interaction, self.database.applied_before):
                raise Duplicate
            scene = Scene(self, db, as_read or await tables.at_channel(db, guild, self.home, self.note_damage))
            yield scene
            await self.confirm()
        self.outbox.stored = True
        self.outbox.gms = tuple(scene.table.gms)
        if scene.took_seat:
            self.outbox.seated_at = scene.table.id


@asynccontextmanager
async def read_unless_dm(call: Call) -> AsyncIterator["Scene | None"]:
    """A scene to read from; in a DM there is none."""
    if call.guild is None:
        yield None
    else:
        async with call.read() as scene:
            yield scene


class Scene:
    """One command's transaction: its caller, its table and the open connection."""

    def __init__(self, call: Call, db: Connection, table: Table, glance: Glance | None = None) -> None:
        self.call = call
        self.db = db
        self.table = table
        # A write could outdate what was read with the table, so it has an empty one.
        self.glance = glance or Glance()
        self.guild = call.server
        self.user = call.user
        self.rng = call.rng
        self.took_seat = False

    @property
    def settings(self) -> Settings:
        return self.table.settings

    @property
    def is_gm(self) -> bool:
        """Whether the caller has a GM's seat here. Only `access` asks."""
        return self.user in self.table.gms

    @property
    def place(self) -> dict[str, int]:
        """The server, table and channel that an action or an encounter belongs to."""
        return {"guild": self.guild, "table": self.table.id, "channel": self.call.channel}

    async def at_table(self, id: int) -> "Scene":
        """The same transaction, at another table of the server."""
        return Scene(self.call, self.db, await tables.by_id(self.db, self.guild, id))

    async def save_table(self, table: Table) -> None:
        self.table = table
        await tables.save(self.db, self.guild, table)

    async def action(self, id: int, *kinds: type[R]) -> Action[R]:
        """A stored action of this channel."""
        if action := await actions.load(self.db, self.place, id, *kinds):
            return action
        raise Refusal(f"That is not stored for this channel. Results are kept for {KEEP_DAYS} days, unless erased.")

    async def begin(self, record: R) -> Action[R]:
        """Store a new action of the caller's."""
        return await self._store(Action(ids.new_id(), self.user, record), told=())

    async def amend(self, action: Action[Record], record: R) -> Action[R]:
        """Store an action again, with a new record."""
        return await self._store(Action(action.id, action.user, record), told=_lines_of(action.record))

    async def _store(self, action: Action[R], told: Sequence[Line]) -> Action[R]:
        await actions.save(self.db, self.place, action, by=self.user)
        await self.retell(action.id, told, _lines_of(action.record), ids.stamp_of(action.id))
        return action

    async def tell(self, *lines: Line) -> int:
        """Write in the table's journal. Returns the id under which the lines can be struck out."""
        source = ids.new_id()
        await self.retell(source, (), lines)
        return source

    async def retell(self, source: int, told: Sequence[Line], lines: Sequence[Line], at: int | None = None) -> None:
        """Make the journal say `lines` of an action or a fight, where it has said `told`."""
        if len(lines) < len(told):
            await journal.strike_out(self.db, self.guild, self.table.id, source, kept=len(lines))
        if lines and tuple(lines) != tuple(told):
            await journal.write(self.db, self.place, source, at or ids.stamp(), self.call.message, lines)
            if not self.call.message:
                self.call.outbox.unlinked.add(source)


def _lines_of(record: Record) -> Sequence[Line]:
    """Return what a record says in the journal. Only some kinds say anything."""
    return getattr(record, "lines", ())
