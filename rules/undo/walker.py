"""The one walk that takes a change back, through dataclasses, mappings and tuples.

It names no field, so whatever is added to a sheet, a fighter or an encounter is taken back too.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any, TypeVar, cast

T = TypeVar("T")
# The fields and keys that lead to a part.
Path = tuple[object, ...]


class ChangedSince(Exception):
    """A part that was to be put back has changed again."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.path = path


@dataclass(frozen=True, slots=True)
class Walker:
    """Puts back each part that differs between `before` and `after`, and leaves the other parts as they are now."""

    # By class, the fields that are left alone, as the caller deals with them.
    skipped: Mapping[type, Collection[str]]
    # Whether a part that has changed again raises ChangedSince. If not, the later change stands.
    strict: bool = False

    def put_back(self, now: T, before: T, after: T) -> T:
        """Return `now` without the change from `before` to `after`."""
        return cast(T, self._walk((), now, before, after))

    def _walk(self, path: Path, now: Any, before: Any, after: Any) -> Any:
        if before == after:
            return now
        is_in_all_three = None not in (now, before, after)
        if is_in_all_three and is_dataclass(now):
            return self._each_field(path, now, before, after)
        if now == after:
            return before
        if is_in_all_three and isinstance(now, Mapping):
            return self._each_entry(path, now, before, after)
        if self.strict:
            raise ChangedSince(path)
        if is_in_all_three and isinstance(now, tuple):
            return _each_item(now, before, after)
        return now

    def _each_field(self, path: Path, now: Any, before: Any, after: Any) -> Any:
        skipped = self.skipped.get(type(now), ())
        names = [field.name for field in fields(now) if field.name not in skipped]
        parts = {}
        for name in names:
            parts[name] = self._walk((*path, name), getattr(now, name), getattr(before, name), getattr(after, name))
        return replace(now, **parts)

    def _each_entry(self, path: Path, now: Any, before: Any, after: Any) -> Any:
        # A key that only `after` has was added by the change, and has been removed since.
        keys = {**before, **now, **after}
        entries = {key: self._walk((*path, key), now.get(key), before.get(key), after.get(key)) for key in keys}
        return {key: value for key, value in entries.items() if value is not None}


def _each_item(now: tuple[T, ...], before: tuple[T, ...], after: tuple[T, ...]) -> tuple[T, ...]:
    """Take out the items that the change added, and put in those that it removed, unless they are back already."""
    added = without(after, before)
    removed = without(before, after)
    added_since = without(now, after)
    return (*without(now, added), *without(removed, added_since))


def without(items: tuple[T, ...], taken: tuple[T, ...]) -> tuple[T, ...]:
    """Remove one equal item for each that is `taken`."""
    left = list(items)
    for item in taken:
        if item in left:
            left.remove(item)
    return tuple(left)
