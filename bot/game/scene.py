"""Who is asking, where, and the table that they are at."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from typing import TypeVar

from bot.storage import actions, documents, tables
from bot.storage.actions import KEEP_DAYS, Action, Record
from bot.storage.characters import Character
from bot.storage.database import Connection, Database
from bot.storage.tables import Table
from rules.dice import Rng
from rules.errors import Refusal, listed
from rules.settings import Settings

R = TypeVar("R", bound=Record)


@dataclass(frozen=True, slots=True)
class Person:
    """Replies use the name: in an embed, a phone shows a mention as a raw id unless it has that user cached."""

    id: int
    name: str


@dataclass(slots=True)
class Call:
    """One command or click."""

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
    # Plain text for the reply to add.
    notes: list[str] = field(default_factory=list)
    # Whether this call has committed a change.
    stored: bool = False

    @property
    def user(self) -> int:
        return self.caller.id

    @property
    def server(self) -> int:
        if self.guild is None:
            raise Refusal("That needs a server. In a DM, /check, /oppose, /odds and /roll work with numbers.")
        return self.guild

    @asynccontextmanager
    async def read(self) -> AsyncIterator["Scene"]:
        async with self.database.read() as db:
            yield Scene(self, db, *await tables.with_active(db, self.server, self.home, self.user))

    @asynccontextmanager
    async def write(self) -> AsyncIterator["Scene"]:
        async with self.database.write(self.server) as db:
            yield Scene(self, db, await tables.at_channel(db, self.server, self.home))
        self.stored = True


class Scene:
    """A call, while it has the database open."""

    def __init__(self, call: Call, db: Connection, table: Table, active: list[Character] | None = None) -> None:
        self.call, self.db, self.table = call, db, table
        # The caller's active character, or none, as read with the table. A write could outdate it, so has None.
        self.active = active
        self.guild, self.user, self.rng = call.server, call.user, call.rng

    @property
    def settings(self) -> Settings:
        return self.table.settings

    @property
    def is_gm(self) -> bool:
        return self.user in self.table.gms

    @property
    def place(self) -> dict[str, int]:
        return {"guild": self.guild, "table": self.table.id, "channel": self.call.channel}

    def require_gm(self, doing: str = "do that") -> None:
        if not self.is_gm:
            gms = listed(self.table.gms.values())
            raise Refusal(f"Only the GM can {doing}. " + (f"Here that is {gms}." if gms else "/table gm names one."))

    async def act_as_gm(self, doing: str) -> None:
        """For a GM command: whoever first uses one at a table without a GM takes the seat."""
        if not self.table.gms:
            await self.save_table(replace(self.table, gms={self.user: self.call.caller.name}))
            self.call.notes.append("This table had no GM, so you now have the GM's seat. /table gm hands it on.")
        self.require_gm(doing)

    async def save_table(self, table: Table) -> None:
        self.table = table
        await tables.save(self.db, self.guild, table)

    async def action(self, id: int, *kinds: type[R]) -> Action[R]:
        if action := await actions.load(self.db, self.place, id, *kinds):
            return action
        raise Refusal(f"That is not stored for this channel. Results are kept for {KEEP_DAYS} days, unless erased.")

    async def begin(self, record: R) -> Action[R]:
        return await self.amend(Action(documents.new_id(), self.user, record), record)

    async def amend(self, action: Action[Record], record: R) -> Action[R]:
        amended = Action(action.id, action.user, record)
        await actions.save(self.db, self.place, amended)
        return amended
