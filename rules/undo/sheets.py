"""Taking back a change to a sheet, and leaving all that has happened to it since."""

from dataclasses import replace

from rules.character.gear import with_money
from rules.character.sheet import Sheet
from rules.errors import Refusal
from rules.undo.walker import ChangedSince, Walker

# These go up and down all the time, so they are given back by difference.
_WALKER = Walker(skipped={Sheet: ("wounds", "fortune", "pennies")}, strict=True)


def undone(now: Sheet, before: Sheet, after: Sheet) -> Sheet:
    """Return the sheet without the change from `before` to `after`. Refuse if the same part has changed again."""
    try:
        sheet = _WALKER.put_back(now, before, after)
    except ChangedSince:
        raise Refusal(
            f"That part of {now.name}'s sheet has changed again since. Undo the later change first."
        ) from None
    sheet = with_money(sheet, before.pennies - after.pennies)
    sheet = sheet.with_wounds(now.wounds + before.wounds - after.wounds)
    fortune = now.fortune + before.fortune - after.fortune
    return replace(sheet, fortune=max(0, min(sheet.max_fortune, fortune)))
