"""One box that answers for many in an import: `Goblin: W 8`, `#3: name Orc Boss`, `all: M 4`."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.game.importing.blockers import numbered
from bot.game.records import ImportRecord
from bot.importer.doubts import Doubt, DoubtKind
from bot.importer.sheet.reading import ADVANCES, NAME, Reading
from rules.book.profile import changed_by, read_values
from rules.character.editing import read_advances, with_values
from rules.errors import Refusal, listed, quote
from rules.text.names import fold, valid_name

_HOW = "Start each line with whom it is about, as in “Goblin: W 8”, “#3: name Orc Boss” or “all: M 4”."
# `#3`, `#3:` or `3:`, and then the answer.
_BY_NUMBER = re.compile(r"(?:#\s*([0-9]{1,4})\b\s*:?|([0-9]{1,4})\s*:)(.*)")


def with_left_out(record: ImportRecord, at: int, out: bool) -> ImportRecord:
    """The record with one reading left out, or put back."""
    left_out = set(record.left_out)
    if out:
        left_out.add(at)
    else:
        left_out.discard(at)
    return replace(record, left_out=tuple(sorted(left_out)))


def with_answer(record: ImportRecord, at: int, answer: str) -> ImportRecord:
    """The record with one reading filled in from an answer such as `W 12, name Hans`."""
    readings = list(record.readings)
    readings[at] = fill_in(readings[at], answer)
    return replace(record, readings=tuple(readings))


def with_answers(
    record: ImportRecord, shown: Sequence[Reading], text: str, only: int | None
) -> tuple[ImportRecord, list[str]]:
    """Take each line that can be taken, and say why the others were not: one slip must not cost a long box.

    Names and gaps are those that the user was `shown`. A line that names nobody is about the `only` one in trouble.
    """
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    faults = []
    for line in lines:
        try:
            record = _with_line(record, shown, line, only)
        except Refusal as refusal:
            faults.append(f"{quote(line)} was not taken. {refusal}")
    if len(faults) == len(lines):
        raise Refusal(" ".join(faults) or _HOW)
    return record, faults


def _with_line(record: ImportRecord, shown: Sequence[Reading], line: str, only: int | None) -> ImportRecord:
    if found := _BY_NUMBER.fullmatch(line):
        at = int(found[1] or found[2]) - 1
        if not 0 <= at < len(shown):
            raise Refusal(f"The numbers go from #1 to #{len(shown)}.")
        name, colon, rest = found[3].partition(":")
        if colon and fold(name) == fold(shown[at].sheet.name):
            # The line repeats the list's own words: `#3 Goblin: W 8`.
            return _for_one(record, at, rest)
        return _for_one(record, at, found[3])
    who, colon, answer = line.partition(":")
    if colon and fold(who) == "all":
        return _for_all(record, shown, answer)
    # A name may have a colon of its own, and an earlier line may have given it.
    colons = [mark.start() for mark in re.finditer(":", line)]
    for end in reversed(colons[:4]):
        for readings in (shown, record.readings):
            if (named := _named(readings, record.left_out, line[:end])) is not None:
                return _for_one(record, named, line[end + 1 :])
    if colon and not _is_label(who):
        raise Refusal(f"Nobody in this import is called {quote(who)}. Give a name or number from the list.")
    if only is None:
        raise Refusal(_HOW)
    return _for_one(record, only, line)


def _is_label(text: str) -> bool:
    """Whether what stands before a colon is part of an answer, as in `W: 8` or `name: Hans`."""
    if fold(text) in (NAME, "advances"):
        return True
    try:
        return bool(read_values(f"{text} 1"))
    except Refusal:
        return False


def _named(readings: Sequence[Reading], left_out: Sequence[int], name: str) -> int | None:
    """The place of the reading with this name, if any. One that is left out counts only if no other has it."""
    key = fold(name)
    found = [at for at, one in enumerate(readings) if NAME not in one.lacking and fold(one.sheet.name) == key]
    if wanted := [at for at in found if at not in left_out]:
        found = wanted
    if len(found) > 1:
        namesakes = listed((numbered(readings[at], at) for at in found), "or")
        raise Refusal(f"That could be {namesakes}. Give its number.")
    return found[0] if found else None


def _for_one(record: ImportRecord, at: int, answer: str) -> ImportRecord:
    if fold(answer) in ("leaveout", "putback"):
        return with_left_out(record, at, out=fold(answer) == "leaveout")
    return with_answer(record, at, answer.strip())


def _for_all(record: ImportRecord, shown: Sequence[Reading], answer: str) -> ImportRecord:
    """Fill every reading's gaps from one answer. A value that the text or a sheet already gives stays."""
    if re.search(r"(?i)\b(name|advances?)\b", answer):
        raise Refusal("“all” takes only characteristics. Give a name or advances to each by number.")
    values = read_values(answer)
    before = record
    for at, (reading, seen) in enumerate(zip(before.readings, shown, strict=True)):
        gaps = {*reading.lacking, *reading.assumed} & {*seen.lacking, *seen.assumed}
        if wanted := [f"{label} {value}" for label, value in values.items() if label in gaps]:
            record = with_answer(record, at, ", ".join(wanted))
    if record is before:
        raise Refusal("“all” is for those who lack a value, and nobody lacks that.")
    return record


def fill_in(reading: Reading, answer: str) -> Reading:
    """Take `W 12, name Hans, advances WS 10, W 2` for what a reading lacks or got wrong. The advances come last."""
    sheet = reading.sheet
    given: set[str] = set()
    answer, *advances = re.split(r"(?i)\badvances?\b[ :=]*", answer, maxsplit=1)
    if named := re.search(r"(?i)(?:^|[,;\n])\s*name\b[ :=]*([^,;\n]*)", answer):
        sheet = replace(sheet, name=valid_name(named[1]))
        answer = answer.replace(named[0], ",")
        given.add(NAME)
    if answer.strip(" ,;\n") or not (named or advances):
        values = changed_by(read_values(answer), {})
        sheet = with_values(sheet, values)
        given |= values.keys()
    if advances:
        sheet = replace(sheet, advances=read_advances(advances[0].strip(), sheet.profile))
        given.add(ADVANCES)
    doubts = tuple(doubt for doubt in reading.doubts if not _is_answered(doubt, given))
    return replace(
        reading,
        sheet=sheet,
        lacking=tuple(label for label in reading.lacking if label not in given),
        assumed=tuple(label for label in reading.assumed if label not in given),
        doubts=doubts,
        stated=(*reading.stated, *sorted(given - set(reading.stated))),
    )


def _is_answered(doubt: Doubt, given: set[str]) -> bool:
    if doubt.kind is DoubtKind.LONG_NAME:
        return NAME in given
    return doubt.kind is DoubtKind.BAD_VALUE and doubt.excerpts[0].under in given
