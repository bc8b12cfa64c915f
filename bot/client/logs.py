"""Taking the alarm out of what discord.py logs of things that are to be expected."""

import logging

import discord

# Unknown Interaction and Already Acknowledged.
_TOO_LATE = (10062, 40060)


def _error_in(record: logging.LogRecord) -> BaseException | None:
    return record.exc_info[1] if record.exc_info else None


def _is_no_late_autocomplete(record: logging.LogRecord) -> bool:
    """Discord drops an autocomplete that has been typed past, and answering it then does no harm."""
    error = _error_in(record)
    return not (isinstance(error, discord.HTTPException) and error.code in _TOO_LATE)


def _as_one_line(record: logging.LogRecord) -> bool:
    """Make a warning, with no traceback, of a connection that is about to be tried again."""
    if error := _error_in(record):
        record.msg = f"{record.getMessage()} ({type(error).__name__})"
        record.args = record.exc_info = None
        record.levelno = logging.WARNING
        record.levelname = "WARNING"
    return True


def calm_discord_py() -> None:
    logging.getLogger("discord.app_commands.tree").addFilter(_is_no_late_autocomplete)
    logging.getLogger("discord.shard").addFilter(_as_one_line)
