"""A paste that could not be read. It stays in its draft, so that Edit can bring it back."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Unreadable:
    """The draft that holds the text, and why the text was refused."""

    id: int
    cause: str
