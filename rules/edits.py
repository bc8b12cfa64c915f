"""Taking back a change to a sheet, and leaving all that has happened to it since."""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

from rules.errors import Refusal
from rules.gear import with_money
from rules.sheet import Sheet

# These go up and down all the time, so they are given back by difference.
_AMOUNTS = ("wounds", "fortune", "pennies")


def undone(now: Sheet, before: Sheet, after: Sheet) -> Sheet:
    """The sheet without the change from `before` to `after`. Refused if the same part has changed again."""
    parts = {}
    for name in (field.name for field in fields(Sheet) if field.name not in _AMOUNTS):
        parts[name] = _put_back(now, getattr(now, name), getattr(before, name), getattr(after, name))
    sheet = with_money(replace(now, **parts), before.pennies - after.pennies)
    sheet = sheet.with_wounds(now.wounds + before.wounds - after.wounds)
    return replace(sheet, fortune=max(0, min(sheet.max_fortune, now.fortune + before.fortune - after.fortune)))


def _put_back(sheet: Sheet, now: Any, before: Any, after: Any) -> Any:
    if before == after:
        return now
    if now == after:
        return before
    if not isinstance(now, Mapping):
        raise Refusal(f"That part of {sheet.name}'s sheet has changed again since. Undo the later change first.")
    entries = {key: _put_back(sheet, now.get(key), before.get(key), after.get(key)) for key in {**before, **now}}
    return {key: value for key, value in entries.items() if value is not None}
