"""An interaction's first answer, which Discord takes once and only for 3 s. What follows depends on what it was."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import Enum, auto
from typing import Any, TypeVar, cast

import aiohttp
import discord

from rules.errors import Refusal

T = TypeVar("T")

# It makes a message's arguments afresh for each try, since sending a file uses it up.
Message = Callable[[], dict[str, Any]]

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, TimeoutError, ConnectionError)
_UNKNOWN_INTERACTION, _ALREADY_ACKNOWLEDGED = 10062, 40060
_DEADLINE_SECONDS = 3


class Expired(Exception):
    """Discord has given up on an interaction, or did not say in time that it still waits."""


class _Given(Enum):
    NOTHING = auto()
    # A private “is thinking…”, which has yet to be replaced.
    THINKING = auto()
    # The answer is the message that was clicked, changed or not.
    CLICKED = auto()
    MESSAGE = auto()
    TOO_LATE = auto()


async def _insisting(send: Callable[[], Awaitable[T]]) -> T:
    """discord.py tries again after a 5xx, but not when a connection that it kept open turns out to be closed."""
    try:
        return await send()
    except aiohttp.ClientConnectionError:
        return await send()


class Answer:
    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._given = _Given.NOTHING
        self._one_at_a_time = asyncio.Lock()
        self._last_followup: int | None = None
        self._acknowledging: asyncio.Task[None] | None = None
        # Whether an answer that is still to be worked out might miss the deadline.
        self.is_at_risk: Callable[[], bool] = lambda: False
        self.when_given: Callable[[], object] = lambda: None

    @property
    def is_too_late(self) -> bool:
        return self._given is _Given.TOO_LATE

    @property
    def can_replace(self) -> bool:
        return self._given in (_Given.NOTHING, _Given.CLICKED)

    async def _give(self, kind: _Given, send: Callable[[], Awaitable[T]]) -> T | None:
        """None if Discord had taken it already, on a try that it answered with an error or not at all."""
        try:
            sent: T | None = await _insisting(send)
        except discord.HTTPException as error:
            if error.code == _UNKNOWN_INTERACTION:
                self._given = _Given.TOO_LATE
                raise Expired from None
            if error.code != _ALREADY_ACKNOWLEDGED:
                raise
            sent = None
        self._given = kind
        self.when_given()
        return sent

    async def acknowledge(self, *, thinking: bool = False) -> None:
        """Ask Discord to wait. A click shows nothing, unless it is `thinking`.

        It is always private: nobody knows yet whether the answer, or the command's options, may be seen.
        """
        async with self._one_at_a_time:
            if self._given is _Given.NOTHING:
                thinking = thinking or self._interaction.message is None
                kind = _Given.THINKING if thinking else _Given.CLICKED
                await self._give(kind, lambda: self._interaction.response.defer(ephemeral=True, thinking=thinking))
            elif self.is_too_late:
                raise Expired

    def start_acknowledging(self) -> asyncio.Task[None]:
        async def try_to() -> None:
            with suppress(Expired, *UNDELIVERED):
                await self.acknowledge()

        self._acknowledging = self._acknowledging or asyncio.create_task(try_to())
        return self._acknowledging

    async def confirm(self) -> None:
        """Raises Expired unless an answer will still reach the user. No change is made without this."""
        if self._given is _Given.NOTHING and (self._acknowledging or self.is_at_risk()):
            await asyncio.wait([self.start_acknowledging()], timeout=_DEADLINE_SECONDS)
            if self._given is _Given.NOTHING:
                raise Expired
        if self.is_too_late:
            raise Expired

    async def post(self, message: Message, *, private: bool) -> int | None:
        """Send a new message. Returns its id, where Discord tells it."""
        interaction = self._interaction
        async with self._one_at_a_time:
            if self._given is _Given.NOTHING:
                sent = await self._give(
                    _Given.MESSAGE, lambda: interaction.response.send_message(**message(), ephemeral=private)
                )
                return sent.message_id if sent else None
            if self._given is _Given.THINKING:
                if private:
                    return await self._edit(message)
                # A private answer cannot be made public.
                with suppress(*UNDELIVERED):
                    await self._edit(lambda: {"content": "Sorry for the wait. The result is below."})
        followup = await _insisting(lambda: interaction.followup.send(**message(), ephemeral=private, wait=True))
        self._last_followup = followup.id
        return followup.id

    async def revise(self, message: Message) -> None:
        """Change the message that was sent last."""
        if id := self._last_followup:
            await _insisting(lambda: self._interaction.followup.edit_message(id, **message()))
        else:
            await self.replace(message)

    async def replace(self, message: Message) -> None:
        """Change the message that was clicked, or the answer that has been given."""
        async with self._one_at_a_time:
            if self._given is _Given.NOTHING:
                await self._give(_Given.CLICKED, lambda: self._interaction.response.edit_message(**message()))
            else:
                await self._edit(message)

    async def _edit(self, message: Message) -> int:
        if self.is_too_late:
            raise Expired

        def as_an_edit() -> dict[str, Any]:
            return {"attachments" if name == "files" else name: value for name, value in message().items()}

        edited = await _insisting(lambda: self._interaction.edit_original_response(**as_an_edit()))
        if self._given is _Given.THINKING:
            self._given = _Given.MESSAGE
        return edited.id

    async def open_box(self, box: discord.ui.Modal) -> None:
        async with self._one_at_a_time:
            if self._given is not _Given.NOTHING:
                raise Refusal("The bot was too busy to open the box in time. Try again.")
            await self._give(_Given.MESSAGE, lambda: self._interaction.response.send_modal(box))


def answer_to(interaction: discord.Interaction) -> Answer:
    if "answer" not in interaction.extras:
        interaction.extras["answer"] = Answer(interaction)
    return cast(Answer, interaction.extras["answer"])
