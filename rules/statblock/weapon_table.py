"""The table of weapons on a character sheet, which has a column for damage."""

from collections.abc import Iterator

from rules.errors import Refusal
from rules.names import fold
from rules.weapons import read_weapon

_NAMES = ("name", "weapon", "weapons", "nazwa", "bron")
_DAMAGE = ("damage", "dmg", "obrazenia", "silabroni")
_QUALITIES = ("qualities", "cechy", "cechyoreza")


def _column(row: list[str], titles: tuple[str, ...]) -> int | None:
    return next((column for column, cell in enumerate(row) if fold(cell[:40]) in titles), None)


def _entry(row: list[str], columns: list[int]) -> str:
    """Empty for a row that is no weapon's, which ends the table."""
    name, damage, *qualities = (row[column] if column < len(row) else "" for column in columns)
    try:
        is_weapon = name and read_weapon(f"Thing ({damage[:40]})").damage is not None
    except Refusal:
        return ""
    details = ", ".join(cell for cell in (damage, *qualities) if fold(cell) not in ("", "none", "-", "brak"))
    if not is_weapon:
        return ""
    return f"{name[:-1]}, {details})" if name.endswith(")") else f"{name} ({details})"


def weapon_tables_as_lists(rows: list[list[str]]) -> Iterator[list[str]]:
    """Each weapon's row as a line under `Weapons:`. Any other row comes back as it is."""
    columns: list[int] = []
    for row, following in zip(rows, [*rows[1:], []], strict=False):
        if columns and (entry := _entry(row, columns)):
            yield [f"Weapons: {entry}."]
            continue
        name, damage, qualities = (_column(row, titles) for titles in (_NAMES, _DAMAGE, _QUALITIES))
        columns = []
        # A list of creatures may have a column for damage too, among many more.
        if name is not None and damage is not None and sum(map(bool, row)) < 9:
            columns = [name, damage] if qualities is None else [name, damage, qualities]
        if not (columns and _entry(following, columns)):
            yield row
