"""A character as a file that imports back whole. It holds no ids, so it can move between servers."""

from dataclasses import dataclass, replace
from typing import Literal

from pydantic import BaseModel, TypeAdapter, ValidationError

from bot.game.reasons import MAX_REASON
from bot.importer.blocks import read_json
from bot.importer.sheet.reading import Reading
from bot.importer.sheet.sheets import read_sheets
from bot.storage.format_4 import gear_and_spells_by_the_book
from rules.book.conditions import checked_condition
from rules.book.profile import Stat
from rules.character.checking import checked
from rules.character.experience import MAX_AWARD, Entry, Purchase
from rules.character.sheet import Dealings, Sheet
from rules.errors import Refusal
from rules.text.names import tidy, valid_name

FORMAT = "wfrp-bot character"
VERSION = 4
_SHEET = TypeAdapter(Sheet)

# An export is a file for people too, so it has words where a ledger has a cause.
_CAUSES = {"start": "a new character's first advance", "refund": "refund", "damaged": "a damaged entry"}


@dataclass(frozen=True, slots=True)
class _Line:
    amount: int
    reason: str = ""
    purchase: Purchase | None = None


class _Export(BaseModel):
    format: Literal["wfrp-bot character"]
    version: Literal[1, 2, 3, 4]
    sheet: Sheet
    ledger: tuple[_Line, ...]


def reason_of(entry: Entry) -> str:
    """Why an entry is in a ledger: the GM's words, else the bot's."""
    return entry.reason or _CAUSES.get(entry.cause or "", "")


def export(sheet: Sheet, ledger: list[Entry]) -> bytes:
    """A sheet and its XP ledger as the contents of a JSON file."""
    lines = [_Line(entry.amount, reason_of(entry), entry.purchase) for entry in ledger]
    sheet = replace(sheet, conditions=tuple(map(checked_condition, sheet.conditions)))
    document = {"format": FORMAT, "version": VERSION, "sheet": sheet, "ledger": lines}
    return _Export.model_validate(document).model_dump_json(indent=1, exclude={"sheet": {"dealings"}}).encode()


def read_characters(text: str, *, of_foes: bool = False) -> list[Reading]:
    """Read the bot's own export exactly, and any other text as stat blocks."""
    document = read_json(text)
    if not (isinstance(document, dict) and document.get("format") == FORMAT):
        return read_sheets(text, of_foes=of_foes)
    if isinstance(version := document.get("version"), int) and version > VERSION:
        raise Refusal("That export is from a newer release of wfrp-bot. Whoever runs this one must upgrade it first.")
    try:
        exported = _Export.model_validate(document)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        path = ".".join(map(str, error["loc"]))
        raise Refusal(f"That export is damaged at {path[:80]}: {error['msg'][:200]}.") from None
    sheet = replace(exported.sheet, dealings=Dealings())
    if exported.version < 4:
        sheet = _SHEET.validate_python(gear_and_spells_by_the_book(_SHEET.dump_python(checked(sheet), mode="json")))
    return [Reading(checked(sheet), ledger=tuple(map(_checked, exported.ledger)))]


def _is_possible(bought: Purchase) -> bool:
    if bought.kind == "characteristic" and bought.name not in list(Stat):
        return False
    return bought.amount in (0, 1, 5, 10, 20)


def _checked(line: _Line) -> Entry:
    """An export's line as a ledger's entry. Refuses one that the bot could not have written."""
    bought = line.purchase
    legal = abs(line.amount) <= MAX_AWARD and len(line.reason) <= MAX_REASON
    if bought:
        valid_name(bought.name, "purchase")
        legal = legal and _is_possible(bought)
    if not legal:
        raise Refusal("That export's XP ledger has an impossible entry.")
    if bought and line.reason:
        return Entry(line.amount, purchase=bought, cause="refund")
    if line.reason == _CAUSES["start"]:
        return Entry(line.amount, cause="start")
    return Entry(line.amount, tidy(line.reason), bought)
