"""An interaction's first answer, which Discord takes once and only for 3 s. What follows depends on what it was."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from enum import Enum, auto
from typing import Any, TypeVar, cast

import aiohttp
import discord

from bot.game.call import Duplicate
from rules.errors import Refusal

T = TypeVar("T")

# It makes a message's arguments afresh for each try, since sending a file uses it up.
Message = Callable[[], dict[str, Any]]

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, TimeoutError, ConnectionError)
_UNKNOWN_INTERACTION = 10062
_ALREADY_ACKNOWLEDGED = 40060
_DEADLINE_SECONDS = 3
# discord.py waits this long before it tries again.
_RETRY_SECONDS = 1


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
    # Another process, which was sent it too, has answered.
    ELSEWHERE = auto()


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
        # Whether this process has saved a change for it, and so must show that, whoever has answered first.
        self.has_saved: Callable[[], bool] = lambda: False
        self.has_lost_a_message = False

    @property
    def is_given(self) -> bool:
        return self._given not in (_Given.NOTHING, _Given.TOO_LATE)

    @property
    def _is_answered_by_a_message(self) -> bool:
        return self._given is _Given.MESSAGE

    @contextmanager
    def _noting_a_loss(self) -> Iterator[None]:
        try:
            yield
        except (Expired, *UNDELIVERED):
            self.has_lost_a_message = True
            raise

    @contextmanager
    def as_a_courtesy(self) -> Iterator[None]:
        """For messages that say nothing new, whose loss does not count."""
        had_lost_one = self.has_lost_a_message
        try:
            yield
        finally:
            self.has_lost_a_message = had_lost_one

    @property
    def is_too_late(self) -> bool:
        return self._given is _Given.TOO_LATE

    @property
    def can_replace(self) -> bool:
        """Whether the message that was clicked can still be changed through this interaction."""
        return self._given in (_Given.NOTHING, _Given.CLICKED)

    async def _give(self, kind: _Given, send: Callable[[], Awaitable[T]]) -> T | None:
        """Send the first answer. Returns None if Discord had taken it already, on a try that seemed to fail."""
        began = time.monotonic()
        tries = 0

        def counted() -> Awaitable[T]:
            nonlocal tries
            tries += 1
            return send()

        try:
            sent: T | None = await _insisting(counted)
        except discord.HTTPException as error:
            if error.code == _UNKNOWN_INTERACTION:
                self._given = _Given.TOO_LATE
                raise Expired from None
            if error.code != _ALREADY_ACKNOWLEDGED:
                raise
            sent = None
            was_sent_once = tries == 1 and time.monotonic() - began < _RETRY_SECONDS
            if was_sent_once and not self.has_saved():
                self._given = _Given.ELSEWHERE
                raise Duplicate from None
            if was_sent_once:
                # The other process has at most asked Discord to wait.
                kind = _Given.CLICKED if self._interaction.message else _Given.THINKING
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
            with suppress(Expired, Duplicate, *UNDELIVERED):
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
        if self._given is _Given.ELSEWHERE and not self.has_saved():
            raise Duplicate

    async def post(self, message: Message, *, private: bool) -> int | None:
        """Send a new message. Returns its id, where Discord tells it."""
        with self._noting_a_loss():
            return await self._post(message, private)

    async def _post(self, message: Message, private: bool) -> int | None:
        interaction = self._interaction
        if self._given is _Given.ELSEWHERE and not self.has_saved():
            raise Duplicate
        async with self._one_at_a_time:
            if self._given is _Given.NOTHING:
                sent = await self._give(
                    _Given.MESSAGE, lambda: interaction.response.send_message(**message(), ephemeral=private)
                )
                if self._is_answered_by_a_message:
                    return sent.message_id if sent else None
            if self._given is _Given.THINKING:
                if private:
                    return await self._edit(message)
                # A private answer cannot be made public.
                await self._end_the_wait()
        followup = await _insisting(lambda: interaction.followup.send(**message(), ephemeral=private, wait=True))
        self._last_followup = followup.id
        return followup.id

    async def _end_the_wait(self) -> None:
        """Put words in the place of “is thinking…”. Until then Discord would put a followup there, in private."""
        words = "Sorry for the wait. The result is below."
        try:
            await self._edit(lambda: {"content": words})
        except UNDELIVERED:
            await _insisting(lambda: self._interaction.followup.send(words, ephemeral=True))
            self._given = _Given.MESSAGE

    async def revise(self, message: Message) -> None:
        """Change the message that was sent last."""
        if id := self._last_followup:
            await _insisting(lambda: self._interaction.followup.edit_message(id, **message()))
        else:
            await self.replace(message)

    async def replace(self, message: Message) -> None:
        """Change the message that was clicked, or the answer that has been given."""
        response = self._interaction.response
        async with self._one_at_a_time:
            with self._noting_a_loss():
                sent = None
                if self._given is _Given.NOTHING:
                    sent = await self._give(_Given.CLICKED, lambda: response.edit_message(**message()))
                if sent is None:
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
