"""The game's tables: names and numbers only."""

import csv
from importlib.resources import files


def rows(table: str) -> list[dict[str, str]]:
    """The rows of one of the CSV files here, by column name."""
    text = files(__name__).joinpath(f"{table}.csv").read_text(encoding="utf-8")
    return list(csv.DictReader(text.splitlines()))


def items(cell: str) -> list[str]:
    """The items of a cell that holds a list, as `a|b|c`."""
    if not cell:
        return []
    return cell.split("|")


def entries(cell: str) -> list[str]:
    """The entries of a cell that holds a race's or a career's list, as `a; b; c`."""
    return [entry.strip() for entry in cell.split(";") if entry.strip()]
