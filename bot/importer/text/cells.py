"""Text that has cells: a spreadsheet, or a markdown, wiki or HTML table. Only here can a value be left empty."""

import csv
import html
import io
import re
import unicodedata
from collections.abc import Iterator, Mapping
from itertools import groupby, zip_longest

from bot.importer.text.gear_tables import gear_tables_as_lists, with_damage
from bot.importer.text.own_sheet import as_stat_block
from bot.importer.text.ticks import with_ticks_read
from bot.importer.words import BOUGHT, COINS, DETAILS, HEADINGS, TIER, TIERS, HeadedText, ValueRow, ValueRows, number
from rules.book.armour import PLACES
from rules.book.skills import skill_named
from rules.errors import Refusal
from rules.text.amounts import DASHES
from rules.text.names import fold, tidy

_TAGS = r"(?:<|\[)/?(?:{})(?:[ =][^<>\[\]\n]{{0,200}})?/?(?:>|\])"
_MARKUP = (
    (re.compile(r"(?i)(?:</|\[/)t[dh][>\]]\s*"), "\t"),
    (re.compile(_TAGS.format(r"tr|br|p|div|li|h\d"), re.IGNORECASE), "\n"),
    (
        re.compile(
            _TAGS.format("t[dh]|table|thead|tbody|b|i|u|em|strong|span|ul|code|size|color|center"), re.IGNORECASE
        ),
        "",
    ),
    # A wiki table: `|-` ends a row, and a cell may start a line of its own.
    (re.compile(r"(?ms)^\{\|[^\n]*((?:(?!^\{\|).)*?)^\|\}"), lambda table: _unwiki(table[1])),
    (re.compile(r"(?m)\*+|__|'''|`{3}\w*$|^#+ |^> "), ""),
    (re.compile(r"(?<=\d) %"), "%"),
    # A sheet's box for one coin. In `Silver Shillings (s): 3` the `s` is no Strength.
    (
        re.compile(
            r"(?im)^((?:gold )?crowns|(?:silver )?shillings|(?:brass )?pennies)(?: \(\w\w?\))? ?:? (\d{1,7}) *$"
        ),
        r"Money: \2 \1",
    ),
    # Wounds left, out of the most.
    (
        re.compile(
            r"(?i)\b((?:W|Wounds|Żyw|Żywotność|B|Blessures)\)?[ :=-]{1,4}\d{1,3}) ?(?:/|(?:out )?of|z|sur) ?(?=\d)"
        ),
        r"\1/",
    ),
    (re.compile(r"(?i)\bFate ?/ ?Fortune(?: Points)?[ :=]+(\d\d?) ?/ ?(\d\d?)"), r"Fate: \1 Fortune: \2"),
    (
        re.compile(r"(?i)\b((?:Fate|Fortune)(?: Points)?[ :=]+\d\d?) ?(?:(?:/|(?:out )?of) ?(\d\d?)|\((\d\d?)\))"),
        r"\1/\2\3",
    ),
    (re.compile(r"(?<=\+) (?=\d)"), ""),
    # `35 (3)` is a value and its bonus, but `31 (41)` may be starting and current: make that one to ask about.
    (re.compile(r"\b(\d{1,3})%? ?\((\d{2,3})%?\)"), lambda pair: _mark_unclear(pair)),
)
_RULE = re.compile(r":?[-=]{3,}:?|:-+:?|-+:")
_RULE_LINE = re.compile(r"(?=.*---)[-:| ]++")
_ASIDE = re.compile(r"\([^()]*\)")
_ENOUGH_LABELS = 4


def _mark_unclear(pair: re.Match[str]) -> str:
    if int(pair[2]) > int(pair[1]):
        return f"{pair[1]}→{pair[2]}"
    return pair[0]


def _unwiki(table: str) -> str:
    rows = re.split(r"(?m)^\|-[^\n]*$", table)
    return "\n".join(re.sub(r"\n[|!]|\|\||!!", "\t", row.rstrip()) for row in rows)


def without_markup(text: str) -> str:
    """A text without its HTML, BBCode, markdown or wiki markup, and with a sheet's boxes as plain lists."""
    text = html.unescape(text).lstrip("\ufeff")
    text = "\n".join(text.splitlines()).replace("\xa0", " ").replace("\0", "")
    # A PDF may give an accent as a character of its own, which would cut its word in two.
    text = as_stat_block(unicodedata.normalize("NFC", text))
    for pattern, replacement in _MARKUP:
        text = pattern.sub(replacement, text)
    return with_ticks_read(text)


def _key(cell: str) -> str:
    """A cell folded for looking up as a label or a heading. Empty if it is too long or has a value, as `CT --` has."""
    if len(cell) >= 40 or any(map(str.isdigit, cell)) or cell.endswith(tuple(DASHES)):
        return ""
    return fold(_ASIDE.sub("", cell))


def _split(text: str, delimiter: str) -> list[list[str]]:
    try:
        rows = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        return [[tidy(cell.replace("\n", ", ")) for cell in row] for row in rows]
    except csv.Error:
        return []


def _value(cell: str) -> str:
    return _ASIDE.sub("", cell).strip()


def _is_header(row: list[str], labels: Mapping[str, str]) -> bool:
    return sum(_key(cell) in labels for cell in row) >= 3 and not any(number(cell) for cell in row)


def _side_label(row: list[str], labels: Mapping[str, str]) -> int:
    """The column of a row's only label, if several values stand to the right of it; else -1."""
    found = [column for column, cell in enumerate(row) if _key(cell) in labels]
    if len(found) != 1:
        return -1
    (column,) = found
    values = [cell for cell in row[column:] if number(_value(cell)) is not None]
    if len(values) < 2 or any(row[:column]):
        return -1
    return column


def _upright(rows: list[list[str]], labels: Mapping[str, str]) -> Iterator[list[str]]:
    """Turn any table whose labels run down its side, so that they run along its top."""
    above: list[list[str]] = []
    for column, group in groupby(rows, key=lambda row: _side_label(row, labels)):
        run = list(group)
        if column >= 0 and len(run) >= _ENOUGH_LABELS:
            captions = []
            if above and sum(map(bool, above[-1][column + 1 :])) > 1:
                captions = above.pop()[column + 1 :]
            run = _transposed([["Name", *captions], *(row[column:] for row in run)])
        yield from above
        above = run
    yield from above


def _transposed(rows: list[list[str]]) -> list[list[str]]:
    if len(rows) * max(map(len, rows)) > 100_000:
        raise Refusal("That table is too large to be a list of characters.")
    return [list(row) for row in zip_longest(*rows, fillvalue="")]


def _headed_text(title: str, cell: str) -> HeadedText:
    """A cell that is under no label: a list, a location's armour, a coin, or something to name as unread."""
    key = _key(title.rstrip("0123456789 #"))
    if key not in HEADINGS and PLACES.exact(key):
        return HeadedText("points", title, f"{title} {cell}")
    if key in COINS and cell.isdecimal():
        return HeadedText("money", title, f"{cell} {COINS[key]}")
    return HeadedText(HEADINGS.get(key, "other"), title[:40], cell)


def _overhangs(header: Mapping[int, tuple[str, str]], cells: list[str]) -> bool:
    """Whether a row's caption has no heading above it, as when a table's empty corner is lost in copying."""
    first, *values = cells
    _, first_label = header.get(0, ("", ""))
    if not first_label or not first[:1].isalpha():
        return False
    if any(value and number(_value(value)) is None for value in values):
        return False
    last = max(column for column, cell in enumerate(cells) if cell)
    return last == max(header) + 1 or bool(BOUGHT.fullmatch(first[:40]))


def _value_row(header: Mapping[int, tuple[str, str]], cells: list[str], fewest: int) -> ValueRow | None:
    """Read cells by the title and the label of each column. None if fewer than `fewest` values are numbers."""
    values: dict[str, str] = {}
    headed_texts: list[HeadedText] = []
    captions: list[str] = []
    if cells and _overhangs(header, cells):
        captions.append(cells[0])
        cells = cells[1:]
    for column, cell in enumerate(cells):
        title, label = header.get(column, ("", ""))
        if label:
            values.setdefault(label, _value(cell))
        elif cell:
            found = _headed_text(title, cell)
            if found.heading == "name":
                captions.insert(0, cell)
            elif fold(cell) in TIERS:
                headed_texts.append(HeadedText(TIER, title, cell))
            elif found.heading == "other" and not values and number(cell) is None and _key(title) not in DETAILS:
                captions.append(cell)
            elif headed_texts and (armed := with_damage(headed_texts[-1], title, cell)):
                headed_texts[-1] = armed
            elif title:
                headed_texts.append(found)
    if sum(number(value) is not None for value in values.values()) < fewest:
        return None
    has_text = any(value and number(value) is None for value in values.values())
    if has_text and any(cells[max(header) + 1 :]):
        # More cells than headings, and text among the numbers: an unquoted comma has shifted the row.
        values = dict.fromkeys(values, "?")
    return ValueRow(next(iter(captions), ""), values, headed_texts)


def _as_line(row: list[str], labels: Mapping[str, str]) -> str:
    """A row that is in no table of values, as a line of running text for the scan."""
    filled = [cell for cell in row if cell]
    if len(filled) > 1 and skill_named(filled[0][:80]):
        return _skill_line(filled, labels)
    keyed = not _is_header(row, labels) and len(row) > 1
    parts = []
    for cell in filled:
        if keyed and _is_key(cell, labels):
            parts.append(f"{cell.rstrip(':')}:")
        else:
            parts.append(f"{cell},")
    return " ".join(parts).removesuffix(",")


def _is_key(cell: str, labels: Mapping[str, str]) -> bool:
    key = _key(cell)
    return key in labels or key in HEADINGS or key in DETAILS


def _skill_line(cells: list[str], labels: Mapping[str, str]) -> str:
    """A row of a table of skills as one entry. There, `Ag` is the skill's characteristic and no label."""
    parts = []
    for cell in cells:
        if _key(cell) in labels:
            parts.append(f"({cell})")
        else:
            parts.append(cell)
    return " ".join(parts) + ","


def _lines(text: str, labels: Mapping[str, str]) -> list[str]:
    """The lines of a text whose profile is not in cells, with any table of gear rewritten as lists."""
    lines = text.split("\n")
    for delimiter in "\t|":
        if delimiter in text:
            rows = [line.split(delimiter) for line in lines if not _RULE_LINE.fullmatch(line)]
            lines = [delimiter.join(row) for row in gear_tables_as_lists(rows, labels)]
    return lines


def tables_and_lines(text: str, labels: Mapping[str, str]) -> Iterator[ValueRows | str]:
    """Each table's rows, and the lines that belong to no table."""

    def label_cells(rows: list[list[str]]) -> int:
        return sum(_key(cell) in labels for row in rows if len(row) > 1 for cell in row)

    splits = (_split(text, delimiter) for delimiter in "\t|;," if delimiter in text)
    rows = max(splits, key=label_cells, default=[])
    if label_cells(rows) < _ENOUGH_LABELS:
        yield from _lines(text, labels)
        return
    rows = [row for row in rows if any(row) and not all(_RULE.fullmatch(cell) for cell in row if cell)]
    rows = list(gear_tables_as_lists(rows, labels))
    yield from _read_rows(list(_upright(rows, labels)), labels)


def _read_rows(rows: list[list[str]], labels: Mapping[str, str]) -> Iterator[ValueRows | str]:
    """Gather the rows under each row of labels into a table, and yield every other row as a line."""
    # Each column's title, and the label that it is, if any.
    header: dict[int, tuple[str, str]] = {}
    heading_row: list[str] = []
    table: list[ValueRow] = []
    # The empty row ends the last table.
    for cells in [*rows, []]:
        starts = _is_header(cells, labels)
        # After a line of something else, two numbers are more likely a weight and a price than a character.
        fewest = 2 if table or heading_row else _ENOUGH_LABELS
        if header and not starts and (row := _value_row(header, cells, fewest)):
            table.append(row)
            continue
        first_filled = next(filter(None, cells), "")
        if table and BOUGHT.fullmatch(first_filled[:40]):
            # A row of advances that is nearly empty does not end its table.
            continue
        if table:
            yield ValueRows(table)
        elif heading_row:
            # Its values are not in cells under it, so leave both to the scan.
            yield _as_line(heading_row, labels)
        table = []
        heading_row = []
        if starts:
            heading_row = cells
            header = {column: (cell, labels.get(_key(cell), "")) for column, cell in enumerate(cells) if cell}
        else:
            yield _as_line(cells, labels)
