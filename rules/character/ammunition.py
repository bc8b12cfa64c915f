"""Arrows, bolts, shot and powder. They are counted only on a sheet that has at some time said how many there are."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from rules import data
from rules.book.craftsmanship import as_a_label
from rules.book.weapon_types import type_of
from rules.book.weapons import Weapon
from rules.character.sheet import Sheet
from rules.text.names import Index, fold, split_brackets

_ROWS = data.rows("ammunition")
_KINDS = Index("", [(name, row["name"]) for row in _ROWS for name in (row["name"], *data.items(row["also_called"]))])
_FOUND_AGAIN = {row["name"] for row in _ROWS if row["found_again"]}
_IN_BRACKETS = re.compile(r"(?P<name>[^()]+?) ?\([x×]?(?P<count>[1-9]\d{0,2})\)")
_IN_A_QUIVER = re.compile(r"(?i)(?:an? )?(?:quiver|case|pouch|bag) (?:of|with) (?P<count>[1-9]\d{0,2}) (?P<name>.+)")


@lru_cache(maxsize=2048)
def kind_of(trapping: str) -> str | None:
    """The kind of ammunition that a trapping is, if it is any: `Bolt` for “crossbow bolts”."""
    if re.search(r"\d", trapping):
        # A name with a number in it stands for more than one.
        return None
    return _KINDS.exact(split_brackets(as_a_label(trapping))[0])


def unbundled(trapping: str) -> tuple[str, int] | None:
    """Read `Arrows (20)` or `quiver with 20 arrows` as ammunition and its count. None for anything else."""
    bundle = _IN_BRACKETS.fullmatch(trapping) or _IN_A_QUIVER.fullmatch(trapping)
    if bundle and kind_of(bundle["name"]):
        return bundle["name"], int(bundle["count"])
    return None


def can_be_found_again(trapping: str) -> bool:
    return kind_of(trapping) in _FOUND_AGAIN


def supplies(sheet: Sheet, kind: str) -> dict[str, int]:
    """A sheet's trappings that are ammunition of one kind, in the order in which they are used."""
    return {name: count for name, count in sheet.trappings.items() if kind_of(name) == kind}


def is_counted(sheet: Sheet, kind: str) -> bool:
    """Whether a sheet keeps count of a kind of ammunition. A bare “arrows” gives no number to count from."""
    if kind in sheet.counted_ammunition:
        return True
    return any(
        count > 1 or fold(split_brackets(name)[0]) == fold(kind) for name, count in supplies(sheet, kind).items()
    )


def left_for(sheet: Sheet, weapon: Weapon) -> dict[str, int]:
    """How much a sheet has of each kind of ammunition that a weapon uses, leaving out what is not counted."""
    kinds = [kind for kind in type_of(weapon).ammunition if is_counted(sheet, kind)]
    return {kind: sum(supplies(sheet, kind).values()) for kind in kinds}


def with_trappings(sheet: Sheet, trappings: Mapping[str, int]) -> Sheet:
    """The sheet with these trappings. Ammunition that has become less stays counted, however little is left."""
    fewer = [name for name, count in sheet.trappings.items() if trappings.get(name, 0) < count]
    kinds = [kind for kind in map(kind_of, fewer) if kind and is_counted(sheet, kind)]
    counted = tuple(dict.fromkeys((*sheet.counted_ammunition, *kinds)))
    kept = {name: count for name, count in trappings.items() if count > 0}
    return replace(sheet, trappings=kept, counted_ammunition=counted)


def used_by(sheet: Sheet, weapon: Weapon, shots: int) -> dict[str, int]:
    """By trapping, what so many shots use up, as far as the sheet has it."""
    used = {}
    for kind in left_for(sheet, weapon):
        needed = shots
        for name, count in supplies(sheet, kind).items():
            if needed:
                used[name] = min(needed, count)
                needed -= used[name]
    return used
