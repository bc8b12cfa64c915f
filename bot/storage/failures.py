"""What a user is told when the database fails."""

import logging

from rules.errors import Refusal

log = logging.getLogger(__name__)

BUSY = "The database is busy, so nothing changed. Try again in a moment."


class Unavailable(Refusal):
    """The database is busy, full or out of reach."""


class Unconfirmed(Unavailable):
    """The connection was lost between a commit and its answer."""

    def __init__(self) -> None:
        super().__init__(
            "The database went silent while saving that, so it may or may not have happened. "
            "Look at /last or the sheet before you repeat it."
        )


def cause_of(error: Exception) -> str:
    """Return the first line of an error, since the others may quote what users typed."""
    return str(getattr(error, "orig", error)).partition("\n")[0] or type(error).__name__


def is_locked(error: Exception) -> bool:
    """Whether a statement failed because someone else holds the lock."""
    cause = cause_of(error)
    return "is locked" in cause or "lock timeout" in cause


def explained(error: Exception) -> Unavailable:
    """Log a failure of the database, and return what to tell the user."""
    cause = cause_of(error)
    log.warning("The database failed: %s", cause)
    if is_locked(error):
        return Unavailable(BUSY)
    if "is full" in cause or "No space" in cause:
        trouble = "full"
    elif "readonly" in cause.replace("-", ""):
        trouble = "read-only"
    else:
        trouble = "not working"
    return Unavailable(f"The database is {trouble}, so nothing changed. Tell whoever runs the bot.")
