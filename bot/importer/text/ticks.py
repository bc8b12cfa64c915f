"""Skills as a printed sheet has them, all listed with boxes to tick, made into a list of those that are taken."""

import csv
import io
import re
from dataclasses import dataclass

from rules.book.profile import STATS
from rules.book.skills import skill_named, talent_named, with_mastery
from rules.text.names import fold

_TAKEN = ("taken", "trained", "known", "wykupiona", "wykupione", "acquise", "acquis")
_TICKED = ("x", "true", "yes", "y", "1", "tak", "prawda", "oui", "vrai", "✓", "✔", "☑", "☒", "✅", "■", "[x]")
_EMPTY = ("", "false", "no", "n", "0", "nie", "fałsz", "non", "faux", "-", "–", "—", "☐", "□", "[ ]", "[]")
_BOXES = re.compile(r"(?:(?:[☐□☑☒]|\[[ xX]\]) ?){1,3}")
_MAY_HEAD = re.compile(r"(?i)[\t|;,] ?\"?(?:{})".format("|".join(_TAKEN)))
_NAME_TITLE = re.compile("skill|umiejetnos|competence|^name$|^nazwa$")
# Longer than any row of a sheet.
_LONGEST = 1000


def _is_listed(entry: str) -> bool:
    name = entry[:80].partition("+")[0].strip()
    return bool(name and (skill_named(name) or talent_named(name)))


def _with_mastery(name: str, ticks: list[bool]) -> str:
    """A skill's name with its mastery. The boxes are for taken, +10 and +20, and the last tick counts."""
    mastery = 10 * max(at for at, ticked in enumerate(ticks) if ticked)
    return with_mastery(name, mastery)


@dataclass(frozen=True, slots=True)
class _Columns:
    """Where a table has its skills' names, and their boxes."""

    name: int
    boxes: range

    def take(self, cells: list[str], taken: list[str]) -> bool:
        """Empty these columns of a row, and add a ticked skill to `taken`. False if they hold something else."""
        name = cells[self.name]
        marks = [cells[at].lower() for at in self.boxes]
        ticks = [mark in _TICKED for mark in marks]
        if not all(mark in _TICKED or mark in _EMPTY for mark in marks):
            return False
        if name and not (any(marks) or _is_listed(name)):
            return False
        if name and any(ticks):
            taken.append(_with_mastery(name, ticks))
        for at in range(self.name, self.boxes.stop):
            if at == self.name or at in self.boxes or STATS.exact(cells[at]):
                cells[at] = ""
        return True


def _columns(cells: list[str]) -> list[_Columns]:
    """Each group of columns for skills in a row of titles. Basic and advanced skills may stand side by side."""
    found: list[_Columns] = []
    keys = [fold(cell[:40]) for cell in cells]
    first_free = 0
    for at, key in enumerate(keys):
        if key not in _TAKEN:
            continue
        named = [column for column in range(first_free, at) if _NAME_TITLE.search(keys[column])]
        if named:
            has_masteries = [cell.strip("+% ") for cell in cells[at + 1 : at + 3]] == ["10", "20"]
            boxes = 3 if has_masteries else 1
            first_free = at + boxes
            found.append(_Columns(named[-1], range(at, first_free)))
    return found


def _cells(line: str, delimiter: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter), [])]


def _rest_of_row(cells: list[str], delimiter: str) -> list[str]:
    """A line with what stands beside the table, still in its columns. No line if nothing does."""
    if not any(cell.strip(":-") for cell in cells):
        return []
    row = io.StringIO()
    csv.writer(row, delimiter=delimiter, lineterminator="").writerow(cells)
    return [row.getvalue()]


def _read_table(lines: list[str], start: int, out: list[str]) -> int:
    """Add the table of skills that starts at a line, if one does. Returns the line after it."""
    if len(lines[start]) > _LONGEST or not (head := _MAY_HEAD.search(lines[start])):
        return start
    delimiter = head[0][0]
    titles = _cells(lines[start], delimiter)
    if not (groups := _columns(titles)):
        return start
    other_titles = list(titles)
    for group in groups:
        for at in range(group.name, group.boxes.stop):
            other_titles[at] = ""
    out += _rest_of_row(other_titles, delimiter)
    taken: list[str] = []
    end = start + 1
    while end < len(lines) and len(lines[end]) <= _LONGEST and lines[end].strip():
        cells = [cell if cell.strip(":-") else "" for cell in _cells(lines[end], delimiter)]
        cells += [""] * (len(titles) - len(cells))
        # Every group must take its cells, so this is a list and not a generator.
        took = [group.take(cells, taken) for group in groups]
        if not any(took):
            break
        out += _rest_of_row(cells, delimiter)
        end += 1
    out += ["Skills:", *(f"- {skill}" for skill in taken), ""]
    return end


def _ticked_entry(entry: str) -> str:
    """`☑ Swim` or `Swim [x] [x] [ ]` without its boxes; nothing if none is ticked."""
    boxes = _BOXES.search(entry)
    name = _BOXES.sub("", entry, count=1).strip(" -•")
    if not boxes or not _is_listed(name):
        return entry
    ticks = [mark not in "☐□[ ]" for mark in re.findall(r"\[.\]|\S", boxes[0])]
    if not any(ticks):
        return ""
    return _with_mastery(name, ticks)


def _ticked_line(line: str) -> list[str]:
    """A line without its boxes and its unticked entries. No line if that leaves nothing."""
    if not _BOXES.search(line):
        return [line]
    heading, colon, listing = line.rpartition(": ")
    parting = ", ?"
    if _BOXES.match(listing):
        # Boxes in front part the entries as commas do.
        parting += r"|(?<=[\w)%]) (?=[☐□☑☒\[])"
    entries = re.split(parting, listing)
    kept = [_ticked_entry(entry) for entry in entries]
    if kept == entries:
        return [line]
    if not heading and not any(kept):
        return []
    return [heading + colon + ", ".join(filter(None, kept))]


def with_ticks_read(text: str) -> str:
    """Rewrite skills with boxes as a list of those that are ticked. A text with no boxes stays as it is."""
    lines = text.split("\n")
    out: list[str] = []
    at = 0
    while at < len(lines):
        end = _read_table(lines, at, out)
        if end == at:
            out += _ticked_line(lines[at])
        at = max(end, at + 1)
    return "\n".join(out)
