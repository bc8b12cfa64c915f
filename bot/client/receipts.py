"""Changes that were saved, and that Discord did not show. Their users take them for failed, and may repeat them."""

import asyncio
import hashlib
import json
from contextlib import suppress

import discord

from bot.storage import interactions
from bot.storage.database import NO_SERVER, Database, Unavailable
from bot.ui.answer import answer_to
from bot.ui.client import call_of
from rules.errors import Refusal

# Nobody sees a command fail before Discord's 3 s are up, so one that is repeated sooner is meant twice.
_SOONEST_SECONDS = 2.5
_LATEST_SECONDS = 24 * 3600
_MEANT_TWICE = (
    "Do you mean that twice? The first one was saved, although Discord did not show it, so nothing changed now. "
    "/last, /recap or the sheet has it. To do it again, send it once more."
)


def _request_of(interaction: discord.Interaction) -> str:
    """A digest of who asks for what. It leaves out the channel, as a locked thread's command is repeated in another."""
    data = dict(interaction.data or {})
    asked = [data.get(part) for part in ("name", "options", "custom_id", "values", "components", "target_id")]
    text = json.dumps([interaction.guild_id, interaction.user.id, asked], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()


class Receipts:
    """Asks whoever repeats such a change, once."""

    def __init__(self, database: Database) -> None:
        self._database = database
        # By user, the interactions that are still running.
        self._running: dict[int, list[discord.Interaction]] = {}
        # By request, the interaction whose answer was lost.
        self._unshown: dict[str, int] = {}
        self._storing: set[asyncio.Task[None]] = set()

    async def load(self) -> None:
        async with self._database.read() as db:
            self._unshown = await interactions.unshown(db)

    def follow(self, interaction: discord.Interaction) -> None:
        """Watch the running task's interaction to its end."""
        if task := asyncio.current_task():
            self._running.setdefault(interaction.user.id, []).append(interaction)
            task.add_done_callback(lambda _: self._has_ended(interaction))

    def require_no_repeat(self, interaction: discord.Interaction) -> None:
        """Refuse an interaction that repeats a change which its user has not seen."""
        waiting = [
            each for each in self._running.get(interaction.user.id, ()) if _seems_to_have_failed(each, interaction)
        ]
        if not (waiting or self._unshown):
            return
        request = _request_of(interaction)
        earlier = next((each for each in waiting if _request_of(each) == request), None)
        lost = self._unshown.get(request)
        if lost and (interaction.created_at - discord.utils.snowflake_time(lost)).total_seconds() > _LATEST_SECONDS:
            lost = None
        if earlier or lost:
            interaction.extras["repeats"] = earlier or lost
            raise Refusal(_MEANT_TWICE)

    def _has_ended(self, interaction: discord.Interaction) -> None:
        running = self._running[interaction.user.id]
        running.remove(interaction)
        if not running:
            del self._running[interaction.user.id]
        answer = answer_to(interaction)
        repeated = interaction.extras.get("repeats")
        if repeated and not answer.has_lost_a_message:
            self._was_asked(interaction, repeated)
        elif answer.has_lost_a_message and _awaits_a_question(interaction):
            request = _request_of(interaction)
            self._unshown[request] = interaction.id
            self._store(interaction.id, request)

    def _was_asked(self, interaction: discord.Interaction, repeated: discord.Interaction | int) -> None:
        if isinstance(repeated, discord.Interaction):
            repeated.extras["was_asked"] = True
        if id := self._unshown.pop(_request_of(interaction), None):
            self._store(id, None)

    def _store(self, id: int, request: str | None) -> None:
        """Keep it past a restart, which the trouble that lost the answer may well bring."""

        async def store() -> None:
            with suppress(Unavailable):
                async with self._database.write(NO_SERVER) as db:
                    await interactions.mark_unshown(db, id, request)

        task = asyncio.create_task(store())
        self._storing.add(task)
        task.add_done_callback(self._storing.discard)

    async def finish(self) -> None:
        """Wait for what is being stored."""
        await asyncio.gather(*self._storing)


def _awaits_a_question(interaction: discord.Interaction) -> bool:
    return "call" in interaction.extras and call_of(interaction).outbox.stored and "was_asked" not in interaction.extras


def _seems_to_have_failed(earlier: discord.Interaction, later: discord.Interaction) -> bool:
    """Whether an interaction that is still trying to answer has saved its change, and had no answer in time."""
    is_overdue = (later.id >> 22) - (earlier.id >> 22) > 1000 * _SOONEST_SECONDS
    return is_overdue and not answer_to(earlier).is_given and _awaits_a_question(earlier)
