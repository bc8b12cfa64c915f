"""The `reason` that a roll or an award of XP can carry."""

from rules.errors import Refusal
from rules.text.names import tidy

MAX_REASON = 200


def read_reason(reason: str | None) -> str:
    """Tidy a typed reason, and refuse one that is too long."""
    reason = tidy(reason or "")
    if len(reason) > MAX_REASON:
        raise Refusal(f"A reason can have {MAX_REASON} characters, and that has {len(reason)}.")
    return reason
