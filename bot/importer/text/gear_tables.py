"""The tables of weapons and of armour on a character sheet, which have a column for damage or for points."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace

from bot.importer.entries import split_entries
from bot.importer.weapon_words import detail_in_english
from bot.importer.words import HeadedText
from rules.book.weapons import read_weapon
from rules.errors import Refusal
from rules.text.names import fold

_DAMAGE = "damage dmg obrazenia silabroni degats"
_MOST_ROWS = 100


def _weapon(name: str, damage: str, qualities: str) -> str:
    """A weapon's entry, such as `Axe (SB+1, Impact)`. Empty if the damage cannot be read."""
    try:
        if read_weapon(f"Thing ({detail_in_english(damage[:40])})").damage is None:
            return ""
    except Refusal:
        return ""
    details = damage
    if fold(qualities) not in ("", "none", "-", "brak"):
        details += f", {qualities}"
    if name.endswith(")"):
        return f"{name[:-1]}, {details})"
    return f"{name} ({details})"


def _armour(name: str, points: str, places: str) -> str:
    """A piece's entry, such as `Helmet (head 2)`. Empty if the points are not one digit."""
    if not re.fullmatch(r"\d", points):
        return ""
    covered = [f"{place.strip()} {points}" for place in re.split(r"[,/&]| and ", places) if fold(place)]
    return f"{name} ({', '.join(covered) or points})"


@dataclass(frozen=True, slots=True)
class _Kind:
    heading: str
    # The titles of three columns: the name's, the number's, and one that may be missing.
    titles: tuple[str, str, str]
    entry: Callable[[str, str, str], str]


_KINDS = (
    _Kind(
        "Weapons",
        (
            "name weapon weapons nazwa bron nom arme armes",
            _DAMAGE,
            "qualities cechy cechyoreza attributs",
        ),
        _weapon,
    ),
    _Kind(
        "Armour",
        (
            "armour armor armourtype armortype piece name zbroja pancerz typzbroi armure",
            "ap points armourpoints armorpoints pz pa",
            "location locations locationscovered covers lokacja lokacje zones",
        ),
        _armour,
    ),
)
TITLES = [title for kind in _KINDS for titles in kind.titles for title in titles.split()]


@dataclass(frozen=True, slots=True)
class _Table:
    kind: _Kind
    columns: list[int | None]

    def line(self, row: list[str]) -> str:
        """A row as a line under its heading. Empty for a row that is not one of this table's, which ends it."""
        name, number, more = (_cell_at(row, column) for column in self.columns)
        if not name:
            return ""
        entry = self.kind.entry(name, number, more)
        if not entry:
            return ""
        return f"{self.kind.heading}: {entry}."


def _cell_at(row: list[str], column: int | None) -> str:
    if column is None or column >= len(row):
        return ""
    return row[column].strip()


def _column_titled(titles: str, places: Mapping[str, int]) -> int | None:
    return next((places[title] for title in titles.split() if title in places), None)


def _table_under(row: list[str], labels: Mapping[str, str]) -> _Table | None:
    """The table of gear that a row has the titles of, if any."""
    places = {fold(cell[:40]): at for at, cell in enumerate(row) if cell}
    # A list of creatures may have a column for damage or points too.
    if len(places.keys() & labels.keys()) > 1:
        return None
    for kind in _KINDS:
        columns = [_column_titled(titles, places) for titles in kind.titles]
        if None not in columns[:2]:
            return _Table(kind, columns)
    return None


def with_damage(before: HeadedText, title: str, cell: str) -> HeadedText | None:
    """The one weapon in the column `before`, with this cell as its damage. None if that is not what they are."""
    if before.heading != "weapons" or fold(title) not in _DAMAGE.split() or len(split_entries(before.text)) != 1:
        return None
    entry = _weapon(before.text, cell, "")
    if not entry:
        return None
    return replace(before, text=entry)


def gear_tables_as_lists(rows: list[list[str]], labels: Mapping[str, str]) -> Iterator[list[str]]:
    """Each row of gear as a line under `Weapons:` or `Armour:`. Any other row comes back as it is."""
    table = None
    count = 0
    for row, following in zip(rows, [*rows[1:], []], strict=False):
        if table and (line := table.line(row)):
            count += 1
            if count > _MOST_ROWS:
                raise Refusal(f"The table under {table.kind.heading} has over {_MOST_ROWS} rows, which no sheet holds.")
            yield [line]
            continue
        count = 0
        table = _table_under(row, labels)
        if not (table and table.line(following)):
            yield row
