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
_UNKNOWN_INTERACTION = 10062
_ALREADY_ACKNOWLEDGED = 40060
_DEADLINE_SECONDS = 3


class Expired(Exception):
    """Discord has given up on an interaction, or did not say in time that it still waits."""


class _Given(Enum):
    """What an interaction has been answered with so far."""

    NOTHING = auto()
    # A private “is thinking…”, which has yet to be replaced.
    THINKING = auto()
    # The answer is the message that was clicked, changed or not.
    CLICKED = auto()
    MESSAGE = auto()
    TOO_LATE = auto()


async def _insisting(send: Callable[[], Awaitable[T]]) -> T:
    """Send, and try once more if the connection turns out to be closed. discord.py retries only after a 5xx."""
    try:
        return await send()
    except aiohttp.ClientConnectionError:
        return await send()


class Answer:
    """Sends an interaction's messages, each in the way that its first answer still allows."""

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
        """Whether the message that was clicked can still be changed through this interaction."""
        return self._given in (_Given.NOTHING, _Given.CLICKED)

    async def _give(self, kind: _Given, send: Callable[[], Awaitable[T]]) -> T | None:
        """Send the first answer. Returns None if Discord had taken it already, on a try that seemed to fail."""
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
        """Acknowledge in the background, once, and return the task that does it."""

        async def try_to() -> None:
            with suppress(Expired, *UNDELIVERED):
                await self.acknowledge()

        if self._acknowledging is None:
            self._acknowledging = asyncio.create_task(try_to())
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
            arguments = dict(message())
            if "files" in arguments:
                arguments["attachments"] = arguments.pop("files")
            return arguments

        edited = await _insisting(lambda: self._interaction.edit_original_response(**as_an_edit()))
        if self._given is _Given.THINKING:
            self._given = _Given.MESSAGE
        return edited.id

    async def open_box(self, box: discord.ui.Modal) -> None:
        """Answer with a box to type in. Discord takes one only as the first answer."""
        async with self._one_at_a_time:
            if self._given is not _Given.NOTHING:
                raise Refusal("The bot was too busy to open the box in time. Try again.")
            await self._give(_Given.MESSAGE, lambda: self._interaction.response.send_modal(box))


def answer_to(interaction: discord.Interaction) -> Answer:
    """The interaction's one `Answer`, made on first use."""
    if "answer" not in interaction.extras:
        interaction.extras["answer"] = Answer(interaction)
    return cast(Answer, interaction.extras["answer"])
