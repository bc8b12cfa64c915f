"""Whether a message is too old, or too far up its channel, for a change to it to be seen."""

from datetime import timedelta

import discord

from bot.ui.answer import UNDELIVERED
from bot.ui.client import Interaction, client_of

_OLD = timedelta(minutes=30)
# So many posts fill a phone's screen.
_BURIED_UNDER = 8
# Where they cannot be counted: talk that has gone on for this long is taken to have done so.
_TALKED_FOR = timedelta(minutes=3)


async def is_out_of_sight(interaction: Interaction) -> bool:
    """Whether the message that was clicked is old or buried."""
    message = interaction.message
    if message is None:
        return False
    if interaction.created_at - message.created_at >= _OLD:
        return True
    last = client_of(interaction).last_message_id(interaction)
    if last is not None and last <= message.id:
        return False
    later = await _posts_after(interaction, message)
    if later is not None:
        return later >= _BURIED_UNDER
    return last is not None and discord.utils.snowflake_time(last) - message.created_at >= _TALKED_FOR


async def _posts_after(interaction: Interaction, message: discord.Message) -> int | None:
    """Count the later posts, as far as matters. None if the bot may not."""
    channel = interaction.channel
    if not (interaction.app_permissions.read_message_history and isinstance(channel, discord.abc.Messageable)):
        return None
    try:
        return len([post async for post in channel.history(after=message, limit=_BURIED_UNDER)])
    except UNDELIVERED:
        return None
