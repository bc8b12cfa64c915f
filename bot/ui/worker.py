"""Slow work, done in the worker process."""

from collections.abc import Callable
from typing import TypeVar

from bot.ui.client import Interaction, client_of, server_of

T = TypeVar("T")


async def compute(interaction: Interaction, work: Callable[..., T], *arguments: object, is_forecast: bool = False) -> T:
    """Run `work` in the worker process, when it is this server's turn, and return its result."""
    client = client_of(interaction)
    return await client.compute(work, *arguments, server=server_of(interaction), is_forecast=is_forecast)
