"""The one exception that users see, and the phrases that it is built from."""

from collections.abc import Iterable


class Refusal(Exception):
    """Something that cannot be done. The message is plain text that names the cause and the way out."""


def shorten(text: str) -> str:
    """Text on one line, cut to 64 characters."""
    text = " ".join(text.split())
    if len(text) > 64:
        return text[:63] + "…"
    return text


def quote(text: str) -> str:
    """Put what someone typed in quotes, cut short enough to leave room for the advice after it."""
    return f"“{shorten(text)}”"


def listed(words: Iterable[str], last: str = "and") -> str:
    """Words as a list in a sentence: `a, b and c`."""
    *rest, final = list(words) or [""]
    if not rest:
        return final
    return f"{', '.join(rest)} {last} {final}"


def counted(number: int, noun: str) -> str:
    """A number and its noun: `1 hit`, `2 hits`."""
    if number == 1:
        return f"{number} {noun}"
    return f"{number} {noun}s"
