"""The one error handler, for commands and controls alike."""

import logging

import discord
from discord import app_commands

from bot.game.call import Duplicate, Elsewhere
from bot.storage.database import Unavailable
from bot.ui.answer import UNDELIVERED, Expired, answer_to
from bot.ui.card import Card, Colour
from bot.ui.client import Interaction, call_of
from bot.ui.sender import Reply, send
from bot.ui.text import safe
from rules.errors import Refusal

log = logging.getLogger(__name__)

_UNKNOWN_FORM = (app_commands.TransformerError, app_commands.CommandSignatureMismatch, app_commands.CommandNotFound)


def _explain(error: Exception, stored: bool) -> str:
    """What to tell the user of an error. `stored` says whether their change was saved before it."""
    if isinstance(error, Elsewhere):
        return f"{safe(str(error))} <#{error.channel}>."
    database_failed_after_saving = stored and isinstance(error, Unavailable)
    if isinstance(error, Refusal) and not database_failed_after_saving:
        return safe(str(error))
    if isinstance(error, _UNKNOWN_FORM):
        return "Discord sent this command in a form that the bot does not know. Reload Discord and try again."
    trouble = _diagnose(error)
    if stored:
        return f"{trouble}, but what you did is saved: do not repeat it. /last shows the latest roll or fight again."
    return f"{trouble}, and nothing changed. Try again."


def _diagnose(error: Exception) -> str:
    """Say what failed, and log it if the host should know."""
    if isinstance(error, Unavailable):
        return "The database stopped answering"
    if isinstance(error, Expired):
        return "Discord was slow to answer"
    if isinstance(error, UNDELIVERED):
        # A connection's error may hold the URL, and with it the interaction's token.
        cause = error if isinstance(error, discord.HTTPException) else type(error).__name__
        log.warning("Discord did not take a reply: %s", cause)
        return "Discord did not take the reply"
    log.error("A command failed", exc_info=error)
    return "The bot ran into a fault of its own"


def refusal_card(text: str) -> Card:
    return Card("", [f"⚠️ {text}"], colour=Colour.VOID)


async def report(interaction: Interaction, error: Exception) -> None:
    """Tell the user in private what went wrong, if Discord still takes an answer."""
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    if isinstance(error, Duplicate):
        log.warning("Another process is sent the same commands. Run each shard of DISCORD_TOKEN in one process only")
        return
    call = call_of(interaction)
    # The change was rolled back, or its reply was lost.
    call.outbox.forget()
    text = _explain(error, call.outbox.stored)
    if answer_to(interaction).is_too_late:
        if call.outbox.stored:
            log.warning("Discord gave up on a command after its change was saved")
        else:
            log.info("Discord had given up on a command, so it changed nothing")
        return
    try:
        if interaction.type is discord.InteractionType.autocomplete:
            await interaction.response.autocomplete([])
        else:
            await send(interaction, Reply(refusal_card(text), private=True))
    except (Expired, Duplicate, *UNDELIVERED) as failure:
        log.warning("Discord did not take an error message either: %s", type(failure).__name__)
