"""Values to and from the versioned JSON that rows hold."""

import json
import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, TypeVar, cast

from pydantic import TypeAdapter

from bot.storage.formats import FORMAT, kind_of, upgraded
from rules.book.armour import Location
from rules.book.profile import Stat
from rules.campaign.survivors import Survivor
from rules.character.sheet import Sheet
from rules.combat.encounter import Encounter
from rules.combat.foes import Foe
from rules.errors import Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")


class Damaged(Refusal):
    """A row that cannot be read. The message says how to remove it."""


class TooNew(Refusal):
    """A row that a newer release has written since this process started."""


# Hears of each damaged row that a query leaves out.
OnDamage = Callable[[Damaged], None]


def ignore(damage: Damaged) -> None:
    """For a caller with nobody to tell. The row has been logged already."""


@dataclass(frozen=True)
class _Document(Generic[T]):
    version: int
    body: T


@cache
def _adapter(kind: type) -> TypeAdapter[_Document[Any]]:
    return TypeAdapter(_Document[kind])  # type: ignore[valid-type]


def dump(value: object) -> str:
    kind: type = type(value)
    return _adapter(kind).dump_json(_Document(FORMAT, value)).decode()


def load(kind: type[T], document: str) -> T:
    """The value in a document of this release's version or any older one."""
    adapter = _adapter(kind)  # type: ignore[arg-type]
    if document.startswith(f'{{"version":{FORMAT},'):
        found = adapter.validate_json(document)
    else:
        stored = json.loads(document)
        if stored["version"] > FORMAT:
            raise TooNew("A newer release of wfrp-bot stored this, so nothing changed. Tell whoever runs the bot.")
        body = upgraded(kind_of(kind), stored["version"], stored["body"])
        found = adapter.validate_python({"version": FORMAT, "body": body})
    return cast(T, found.body)


def read(kind: type[T], document: str, row: str, advice: str) -> T:
    """As `load`, for a row that may be damaged. `row` names it in the log, and `advice` is for the user."""
    try:
        value = load(kind, document)
        if not all(map(_is_whole, _sheets_in(value))):
            raise ValueError("A sheet lacks part of its profile or armour")
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        # Not the error's text, which quotes what users typed.
        log.warning("Damaged row: %s (%s)", row, type(error).__name__)
        raise Damaged(advice) from None
    return value


def _sheets_in(value: object) -> list[Sheet]:
    match value:
        case Sheet():
            return [value]
        case Foe(band=band) if band:
            return [member.fighter.sheet for member in band]
        case Foe() | Survivor():
            return [value.sheet]
        case Encounter():
            return [fighter.sheet for fighter in (*value.fighters, *value.unseen) if not fighter.is_character]
    return []


def _is_whole(sheet: Sheet) -> bool:
    return len(sheet.profile) == len(Stat) and len(sheet.armour) == len(Location)
