"""The first answer to a secret roll. It is private, because anyone can read the options behind a public one."""

from collections.abc import Awaitable

from bot.ui.sender import Reply, say
from rules.errors import Refusal


async def for_the_roller(opened: Awaitable[Reply]) -> Reply:
    """The result, or a receipt if they cannot open it. The roll is stored, so its card must follow either way."""
    try:
        return await opened
    except Refusal:
        return say("🔒 Rolled in secret", "The result is sealed, and what you typed is not shown.", private=True)
