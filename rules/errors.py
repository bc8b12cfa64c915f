"""The one exception that users see, and the phrases that it is built from."""

from collections.abc import Iterable


class Refusal(Exception):
    """Something that cannot be done. The message is plain text that names the cause and the way out."""


def quote(text: str) -> str:
    """Repeat what someone typed, short enough to leave room for the advice after it."""
    text = " ".join(text.split())
    return f"“{text if len(text) <= 64 else text[:63] + '…'}”"


def listed(words: Iterable[str], last: str = "and") -> str:
    *rest, final = list(words) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
