"""Finding labels, values and headings in running text, however its lines happen to break."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import chain, pairwise

from bot.importer.text.cells import tables_and_lines
from bot.importer.text.tokens import Token, profile_start, tokens_of, without_remarks
from bot.importer.words import (
    BOUGHT,
    CAPTION,
    CURRENT,
    HEADING_WORDS,
    HEADINGS,
    IMPLIED,
    LISTS,
    LOOSE,
    ONE_LINE,
    Finding,
    HeadedText,
    Prose,
    ValueRow,
    ValueRows,
    labels_for,
    number,
)
from bot.importer.worn import is_armour
from rules.book.careers import CAREERS
from rules.book.skills import skill_named, talent_named
from rules.book.weapons import WEAPONS
from rules.character.editing import RACES
from rules.errors import Refusal, counted, listed, quote
from rules.text.names import fold, split_brackets, tidy

_WORDS = "|".join(HEADING_WORDS)
# “Armour (Light):” is a heading, and “Hand Weapon:” is none.
_HEADING = re.compile(
    rf"(?i)(?<![^\W_])(?<!natural )(?<!hand )(?<!great )(?<!handed )({_WORDS})(?: ?\(([^()]{{1,30}})\))? ?:"
)
# These are headings only at the start of a line.
_LONE_HEADING = re.compile(r"(?i)(?:melee|ranged|missile|natural weapons) ?:|attacks? ?:(?= ?[^\W\d]{4})")
_BARE_HEADING = re.compile(rf"(?i)({_WORDS})\b[-–— ]+(\w.*)")
# The end of a list's line that the next one goes on with, as in “Light / Armour”.
_UNFINISHED = re.compile(r"(?i)(?:[,(]|\b(?:and|or|light|medium|heavy|plate|mail|leather|hand|great|specialist))$")
_BULLET = re.compile(r"^[-•·–▪●] ")
# A form's next box on the same line, as in `Career: Thief  Age: 34`.
_NEXT_KEY = re.compile(
    r"(?i)(?:[,;|] ?(?:\w{1,20} ){0,2}| (?:(?:star|eye|hair|birth|place of|distinguishing|player) )?)"
    r"\w{1,20} ?:(?![^(]*\))"
)


def _known(entry: str) -> bool:
    name = re.sub(r"\+\d+%?", "", entry[:80]).strip()
    return bool(name and (skill_named(name) or talent_named(name) or WEAPONS.exact(split_brackets(name)[0])))


def _is_kind(line: str) -> bool:
    """Whether a line is such as “Human Soldier”, which stands under a name."""
    race, _, career = re.sub(r"(?i)^(?:fe)?male ", "", line).partition(" ")
    return bool(RACES.exact(race) and (not career or CAREERS.exact(split_brackets(career)[0])))


@dataclass
class _List:
    """A heading's text, while further lines may still belong to it."""

    word: str
    parts: list[str]
    depth: int = 0

    def take(self, line: str, *, adjacent: bool) -> bool:
        last, bare = self.parts[-1], _BULLET.sub("", line)
        if last and bare.isdigit() and HEADINGS[fold(self.word)] not in ("points", "armour", "advances"):
            # A page number.
            return False
        tail, head = last.rpartition(",")[2], bare.partition(",")[0]
        wrapped = self.depth > 0 or bare[0] in "(+" or bool(re.search(r"(?:,|\b(?:and|or))$", last[-5:]))
        wrapped = wrapped or (bare == line and not (_known(tail) and _known(head)) and _known(f"{tail} {head}"))
        new_entry = not last or bare != line or _known(head)
        if not (wrapped or new_entry or bare[0].islower() or adjacent) or (":" in bare and bare == line and last):
            return False
        if (
            last.endswith(".")
            and HEADINGS[fold(self.word)] in LISTS
            and not (wrapped or new_entry or bare[0].islower())
        ):
            # A full stop has ended the list.
            return False
        one_a_line = not self.parts[0] and "," not in last
        if not wrapped and (new_entry or one_a_line):
            self.parts.append(", ")
        else:
            self.parts.append(" ")
        self.add(bare)
        return True

    def add(self, text: str) -> None:
        self.depth += text.count("(") - text.count(")")
        self.parts.append(text)

    def field(self) -> HeadedText:
        heading, text = HEADINGS[fold(self.word)], "".join(self.parts).strip(" ,;|")
        return HeadedText(heading, self.word, text.removesuffix(".") if heading == "armour" else text)


@dataclass
class _Header:
    """A run of labels, and the lines of values that follow it."""

    labels: list[str] = field(default_factory=list)
    lines: list[tuple[str, list[str]]] = field(default_factory=list)
    implied: bool = False

    def rows(self) -> ValueRows:
        width, rows = len(self.labels), list[ValueRow]()
        caption, cells = "", list[str]()
        if width == 1:
            return ValueRows(
                [ValueRow("", {self.labels[0]: _one_value([cell for _, line in self.lines for cell in line])})]
            )
        for words, values in self._whole_lines():
            # A row may be broken over lines, and a line may hold several rows, but no row starts mid-line and runs on.
            if cells and (words or len(cells) + len(values) > width):
                break
            caption = caption or words
            cells += values
            if len(cells) % width == 0:
                for at in range(0, len(cells), width):
                    rows.append(ValueRow(caption, dict(zip(self.labels, cells[at : at + width], strict=True))))
                caption, cells = "", []
        if cells:
            raise Refusal(
                f"The labels {listed(self.labels)} have {counted(len(cells), 'value')} under them, not {width}, "
                "so there is no telling which is which. Give each one a number, or a dash for 0."
            )
        return ValueRows(rows)

    def _whole_lines(self) -> list[tuple[str, list[str]]]:
        """A row of advances has blanks where nothing was bought. With the current row after it, it is not needed."""
        width, (last_caption, last) = len(self.labels), self.lines[-1]
        if len(last) != width or not (CURRENT.fullmatch(last_caption) or len(self.lines[0][1]) == width):
            return self.lines

        def has_blanks(caption: str, values: list[str]) -> bool:
            return len(values) < width and bool(BOUGHT.fullmatch(caption) or all(v[0] == "+" for v in values))

        return [line for line in self.lines if not has_blanks(*line)]


def _one_value(cells: list[str]) -> str:
    cells = [cell for cell in cells if cell.strip("-–—−")] or cells[:1]
    numbers = [number(cell) for cell in cells]
    if len(cells) == 3 and None not in numbers and numbers[2] == (numbers[0] or 0) + (numbers[1] or 0):
        return cells[2]
    return " ".join(cells)


def _pieces(text: str, labels: Mapping[str, str]) -> Iterator[ValueRows | str]:
    """Lines, with each heading and caption moved to the start of a line of its own."""
    for piece in tables_and_lines(text, labels):
        if isinstance(piece, ValueRows):
            yield piece
        else:
            line = _HEADING.sub(r"\n\g<0>", CAPTION.sub("\n\\g<0>\n", tidy(piece)))
            parts = [part.strip() for part in line.split("\n") if part.strip(" ,") and part.strip() not in "-•"]
            yield from parts or [""]


def _heading_of(line: str) -> tuple[str, str] | None:
    if match := _HEADING.match(line):
        text = line[match.end() :].strip()
        if match[2] and HEADINGS[fold(match[1])] == "armour":
            text = f"{match[2]}, {text}"
        return match[1], text
    if match := _LONE_HEADING.match(line):
        return "Weapons", line[match.end() :].strip()
    if len(line) < 20 and HEADINGS.get(fold(line)) not in (None, "name"):
        return line, ""
    return None


def _heading_without_colon(line: str) -> tuple[str, str] | None:
    """Only where what follows is plainly of that kind: prose can begin with “Weapons” too."""
    match = _BARE_HEADING.fullmatch(line)
    if match is None:
        return None
    heading, first = HEADINGS[fold(match[1])], re.split(r"[,;]| and ", match[2][:120])[0]
    if heading in ONE_LINE:
        fits = bool(CAREERS.exact(split_brackets(first)[0]) or RACES.exact(first))
    elif heading in ("armour", "points"):
        fits = is_armour(first)
    else:
        fits = heading in LISTS and (_known(first) or (heading == "trappings" and "," in line))
    return (match[1], match[2]) if fits else None


class _Scanner:
    def __init__(self, labels: Mapping[str, str]) -> None:
        self.labels = labels
        self.found: list[Finding] = []
        self.header = _Header()
        self.list: _List | None = None
        # Each line is looked at twice, and a long text repeats its labels.
        self.tokens_of = lru_cache(maxsize=256)(partial(tokens_of, labels=labels))

    def close(self) -> None:
        if self.header.lines or (len(self.header.labels) == 1):
            self.found.append(self.header.rows())
        if self.list:
            self.found.append(self.list.field())
        self.header, self.list = _Header(), None

    def opens_block(self, piece: ValueRows | str) -> bool:
        """Whether this begins a character, so that the line before it is more likely a name than a list's end."""
        if isinstance(piece, ValueRows) or CAPTION.match(piece) or piece.startswith("("):
            return True
        if len(piece) < 60 and _is_kind(piece):
            return True
        if heading := _heading_of(piece):
            return HEADINGS[fold(heading[0])] in ONE_LINE
        return profile_start(self.tokens_of(piece[:200])) is not None

    def read(self, line: str, after_blank: bool, following: ValueRows | str) -> None:
        if caption := CAPTION.match(line):
            self.close()
            self.header = _Header(list(IMPLIED[caption.lastgroup or ""]), implied=True)
        elif heading := _heading_of(line) or self._heading_without_colon(line):
            self.close()
            self.list = _List(heading[0], [])
            self.list.add(heading[1])
            if heading[1] and HEADINGS[fold(heading[0])] in ONE_LINE:
                self._end_one_line(*heading)
        elif not re.fullmatch(r"[-=_ |+:]*", line) or "---" not in line.replace("=", "-"):
            tokens = self.tokens_of(line)
            if not self._is_skill(line) and (self._values(line, tokens) or self._labels(line, tokens)):
                return
            if len(tokens) > 5 and all(token.is_value for token in tokens) and self.opens_block(following):
                raise Refusal(f"The values {quote(line)} have no labels above them. Put each row of labels first.")
            adjacent = not after_blank and not line.endswith(".") and not self.opens_block(following)
            if not (self.list and self.list.take(line, adjacent=adjacent)):
                self.close()
                self.found.append(Prose(line))
            elif HEADINGS[fold(self.list.word)] in ONE_LINE:
                self.close()

    def _is_skill(self, line: str) -> bool:
        """In a list of skills, `Swim (S) +10` is no Strength."""
        return bool(self.list and skill_named(line[:80].partition("(")[0].strip()))

    def _heading_without_colon(self, line: str) -> tuple[str, str] | None:
        if self.list and _UNFINISHED.search(self.list.parts[-1][-20:]):
            return None
        return _heading_without_colon(line)

    def _end_one_line(self, word: str, text: str) -> None:
        tokens = tokens_of(text, self.labels)
        start = profile_start(tokens)
        value = text[: tokens[start].start] if start else text
        other = _NEXT_KEY.search(value[:200])
        self.list = _List(word, [value[: other.start()] if other else value])
        self.close()
        if start:
            self._labels(" " * tokens[start].start + text[tokens[start].start :], tokens[start:])

    def _values(self, line: str, tokens: list[Token]) -> bool:
        """Take a line of values, with perhaps a caption in front, for the labels above it."""
        width, header = len(self.header.labels), self.header
        count = next((n for n, token in enumerate(reversed(tokens)) if not token.is_value), len(tokens))
        captioned = count < len(tokens)
        if not count or not width or (width == 1 and (header.lines or captioned)):
            return False
        short = count < max(3, width - 2) and not BOUGHT.fullmatch(line[: tokens[-count].start].strip(" :,|")[:40])
        if captioned and (short or sum(bool(token.label) for token in tokens) > 2):
            return False
        # In “Goblin 2 25 30 …” the first number is part of the name: no main characteristic is a bare digit.
        if captioned and count == width + 1 and re.fullmatch(r"\d", tokens[-count].text) and header.labels[0] == "WS":
            count = width
        caption = line[: tokens[-count].start].strip(" :,|")
        header.lines.append((caption, [token.text for token in tokens[-count:]]))
        return True

    def _labels(self, line: str, tokens: list[Token]) -> bool:
        start = profile_start(tokens)
        if start is None:
            return False
        before = line[: tokens[start].start].strip(" :,|(-–—")
        if self.list or self.header.implied or before:
            self.close()
        # Before a lone pair, words are the label spelt out, as in “Kampfgeschick (WS): 41”.
        if before and len(tokens) > start + 2 and HEADINGS.get(fold(before[:40])) != "name":
            self.found.append(Prose(before))
        words: list[str] = []
        values: list[str] | None = None
        profile, remark = without_remarks(tokens[start:], line)
        for token in profile:
            header = self.header
            if token.label:
                if header.lines or token.colon or words or token.label in header.labels:
                    self.close()
                self.header.labels.append(token.label)
                words, values = [], None
                if token.colon:
                    values = []
                    self.header.lines.append(("", values))
            elif not token.is_value:
                words.append(token.text)
            elif header.labels and not (words and len(header.labels) == 1):
                if values is None or words:
                    values = []
                    header.lines.append((" ".join(words), values))
                values.append(token.text)
                words = []
        if values == [] and not words:
            # `WS:` at the end of a line has its value on the next.
            self.header.lines.clear()
        if remark:
            self.close()
            self.found.append(HeadedText(LOOSE, "", remark))
        return True


def _with_gaps(pieces: Iterator[ValueRows | str]) -> Iterator[tuple[ValueRows | str, bool]]:
    """Each piece that is not empty, and whether an empty line stood before it."""
    blank = False
    for piece in pieces:
        if piece:
            yield piece, blank
        blank = not piece


def findings(text: str) -> Iterator[Finding]:
    """Of a text without markup. They come as they are found, so that whoever has had too many can stop the scan."""
    labels = labels_for(text)
    scanner = _Scanner(labels)
    for (piece, after_blank), (following, _) in pairwise(chain(_with_gaps(_pieces(text, labels)), [("", False)])):
        if isinstance(piece, ValueRows):
            scanner.close()
            scanner.found.append(piece)
        else:
            scanner.read(piece, after_blank, following)
        yield from scanner.found
        scanner.found.clear()
    scanner.close()
    yield from scanner.found
