"""Slow work, done in the worker process."""

from collections.abc import Callable
from typing import TypeVar

from bot.ui.client import Interaction, client_of, server_of

T = TypeVar("T")


async def compute(interaction: Interaction, work: Callable[..., T], *arguments: object, is_forecast: bool = False) -> T:
    """It waits for its server's turn."""
    return await client_of(interaction).compute(
        work, *arguments, server=server_of(interaction), is_forecast=is_forecast
    )
