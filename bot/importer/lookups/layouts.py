"""A pasted table's lines, each with its numbers in front, whatever layout it came in."""

import csv
import html
import io
import re
from itertools import pairwise

from bot.importer.blocks import read_json
from rules.campaign.gm_tables import MAX_ROWS
from rules.errors import Refusal
from rules.text.amounts import DASHES, MINUS
from rules.text.names import tidy

_MOST_LINES = 4000
_FENCE = re.compile(r"(?m)(?:```|~~~)(?:[a-z]+$)?")
_QUOTED = re.compile(r"(?m)^> ")
# As in `- **1-3**`, `(1-3)` and `Roll 1-3`.
_DRESSED_NUMBER = re.compile(
    rf"(?im)^(\|? *)(?:[-*•] +)?(?:roll (?=[0-9]))?"
    rf"(?:[*_`(\[]{{1,2}}([0-9][0-9 ,+{DASHES[1:]}-]{{0,12}})[*_`)\]]{{1,2}}|(?=[0-9]))"
)
_TAG = re.compile(r"<[^<>]{1,200}>")
_NUMBERS = re.compile(rf"([0-9]{{1,4}})(?: ?(?:{MINUS}|,|to) ?([0-9]{{1,4}})|\+|{MINUS})?")
_NUMBERS_LAST = re.compile(rf"(.*[^ .:(])[ .:(]++([0-9]{{1,4}}(?: ?{MINUS} ?[0-9]{{1,4}})?)\)?")
# The fit of a column of ranges that has no gap and ends on a die's highest face.
_WHOLE_RUN = 4
_ENDS_OF_DICE = (6, 8, 10, 12, 20, 100, 1000)


def lines_of(text: str) -> list[str]:
    """A table's lines without their markup and without empty ones. A row's numbers, if it has any, come first."""
    text = "\n".join(text.splitlines())
    if (document := read_json(text)) is not None:
        return _foundry_lines(document)
    text = _DRESSED_NUMBER.sub(lambda found: found[1] + (found[2] or ""), _QUOTED.sub("", _unfenced(text)))
    lines = [line for line in text.split("\n") if line.strip(" \t,;|:-")]
    if len(lines) > _MOST_LINES:
        raise Refusal(f"A table can have {MAX_ROWS} rows, and that has {len(lines):,} lines.")
    return _numbers_moved_first(text, lines) or _with_tabs(text) or lines


def _unfenced(text: str) -> str:
    """The text without its code fences. Words after a fenced table go before it, where they are not read."""
    parts = _FENCE.split(text)
    if len(parts) == 3 and not re.search(r"(?m)^\W*[0-9]", parts[2]):
        before, table, after = parts
        return f"{before}\n{after}\n{table}"
    return "\n".join(parts)


def _foundry_lines(document: object) -> list[str]:
    """The rows of a roll table that Foundry VTT exported."""
    results = document.get("results") if isinstance(document, dict) else None
    lines = []
    for result in results if isinstance(results, list) else ():
        match result:
            case {"range": [int(low), int(high)]}:
                parts = (result.get(key) for key in ("name", "text", "description"))
                texts = [tidy(html.unescape(_TAG.sub(" ", part))) for part in parts if isinstance(part, str)]
                lines.append((low, f"{low}-{high}\t{': '.join(dict.fromkeys(filter(None, texts)))}"))
            case _:
                raise Refusal("A result in that JSON has no range of numbers. Give each one in Foundry, and export it.")
    if not lines:
        raise Refusal("That JSON is no Foundry roll table. Paste the rows as text, as in “01-10 Witchery”.")
    return [line for _, line in sorted(lines)]


def _cells(text: str, delimiter: str) -> list[list[str]]:
    # A Markdown table's rows start with a bar, which is no column.
    text = re.sub(r"(?m)^ *\|", "", text)
    try:
        rows = [list(map(tidy, row)) for row in csv.reader(io.StringIO(text), delimiter=delimiter)]
    except csv.Error:
        return []
    return [row for row in rows if any(cell.strip(":-") for cell in row)]


def _with_tabs(text: str) -> list[str]:
    """The lines of a CSV file with a heading and several columns of text, with tabs between the cells. Else none."""
    for delimiter in ";,":
        heading, *rows = _cells(text, delimiter) or [[]]
        is_even = all(len(row) == len(heading) and _ends(row[0]) for row in rows)
        if len(heading) > 2 and is_even and not _ends(heading[0]):
            return ["\t".join(row) for row in (heading, *rows)]
    return []


def _ends(cell: str) -> tuple[int, int] | None:
    """The first and the last number of a cell that holds only a number or a range."""
    found = _NUMBERS.fullmatch(cell)
    if found is None:
        return None
    return int(found[1]) or 100, int(found[2] or found[1]) or 100


def _fit(rows: list[list[str]], column: int) -> int:
    """How much a column looks like a table's numbers: 0 for not at all, and more for each sign that it is."""
    cells = [_ends(row[column]) if column < len(row) else None for row in rows]
    titles = next((at for at, ends in enumerate(cells) if ends), len(cells))
    numbers = [ends for ends in cells[titles:] if ends]
    if len(numbers) < 2 or not all(cells[titles : titles + len(numbers)]) or len(cells) - titles > len(numbers) + 1:
        return 0
    if any(later[0] <= earlier[1] for earlier, later in pairwise(numbers)):
        # Ranges that rise and overlap are still the table's numbers, and are refused for that.
        return int(
            all(earlier[0] < later[0] <= later[1] for earlier, later in pairwise(numbers)) and numbers[0][0] == 1
        )
    is_unbroken = all(later[0] == earlier[1] + 1 for earlier, later in pairwise(numbers))
    return 2 * is_unbroken + (numbers[-1][1] in _ENDS_OF_DICE) + any(low < high for low, high in numbers)


def _numbers_moved_first(text: str, lines: list[str]) -> list[str]:
    """The lines of a table whose numbers are in a later column, with that column first. Else no lines."""
    tables = [_cells(text, delimiter) for delimiter in "\t|;," if delimiter in text]
    endings = [_NUMBERS_LAST.fullmatch(tidy(line)[:1100]) for line in lines]
    tables.append([list(found.groups()) if found else [line] for line, found in zip(lines, endings, strict=True)])
    choices = [
        (_fit(rows, column), rows, column) for rows in tables if rows for column in range(min(20, max(map(len, rows))))
    ]
    fit, rows, column = max(choices, key=lambda choice: choice[0], default=(0, [], 0))
    # Where the lines start with numbers of their own, only a whole run of ranges outdoes those.
    start_with_numbers = 2 * sum(line.lstrip('"|<>≤≥ \t')[:1].isdigit() for line in lines) >= len(lines)
    if not fit or (start_with_numbers and (column == 0 or fit < _WHOLE_RUN)):
        return []
    if not _ends("".join(rows[-1][column : column + 1])):
        # A footer goes before the rows, where it is not read.
        rows = [rows[-1], *rows[:-1]]
    lower = _has_lower_ends(rows, column)
    return [_with_column_first(row, column, lower=lower) for row in rows]


def _has_lower_ends(rows: list[list[str]], column: int) -> bool:
    """Whether the column before this one says where each row starts, as in `Sleet, 1, 30`."""
    numbered = [row for row in rows if column and _ends("".join(row[column : column + 1]))]
    return bool(numbered) and all(
        later[column - 1].isdecimal()
        and earlier[column].isdecimal()
        and int(later[column - 1][:9]) == int(earlier[column]) + 1
        for earlier, later in pairwise(numbered)
    )


def _with_column_first(row: list[str], column: int, *, lower: bool) -> str:
    if column >= len(row) or not _ends(row[column]):
        return ", ".join(filter(None, row))
    first = column - lower
    numbers = "-".join(row[first : column + 1])
    return "\t".join([numbers, *filter(None, row[:first] + row[column + 1 :])])
