"""Taking back a change to a sheet, and leaving all that has happened to it since."""

from dataclasses import replace

from rules.character.gear import with_money
from rules.character.sheet import Sheet
from rules.undo.walker import ChangedSince, Walker

# Amounts go up and down all the time, so they are given back by difference. The rest follow from other parts.
_WALKER = Walker(skipped={Sheet: ("wounds", "fortune", "pennies", "in_hand", "dealings")}, strict=True)


class SheetChangedSince(Exception):
    """A part of a sheet that was to be put back has changed again: a field, or one entry of it."""

    def __init__(self, field: str, entry: object = None) -> None:
        super().__init__(field)
        self.field = field
        self._entry = entry

    def is_changed(self, before: Sheet, after: Sheet) -> bool:
        """Whether a change to a sheet touches that part. Of changes to the purse, only spending does."""
        old = getattr(before, self.field)
        new = getattr(after, self.field)
        if self.field == "pennies":
            return bool(new < old)
        if self._entry is not None:
            return bool(old.get(self._entry) != new.get(self._entry))
        return bool(old != new)


def undone(now: Sheet, before: Sheet, after: Sheet) -> Sheet:
    """Return the sheet without the change from `before` to `after`. Raises SheetChangedSince if that cannot be."""
    try:
        sheet = _WALKER.put_back(now, before, after)
    except ChangedSince as clash:
        field, *entry = clash.path
        raise SheetChangedSince(str(field), *entry[:1]) from None
    refund = before.pennies - after.pennies
    if now.pennies + refund < 0:
        raise SheetChangedSince("pennies")
    sheet = with_money(sheet, refund)
    is_gone = now.in_hand in _weapon_names(now) - _weapon_names(sheet)
    if now.in_hand == after.in_hand or is_gone:
        sheet = replace(sheet, in_hand=before.in_hand)
    sheet = sheet.with_wounds(now.wounds + before.wounds - after.wounds)
    fortune = now.fortune + before.fortune - after.fortune
    return replace(sheet, fortune=max(0, min(sheet.max_fortune, fortune)))


def _weapon_names(sheet: Sheet) -> set[str]:
    return {weapon.name for weapon in sheet.weapons}
