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
    """Whether an entry is a listed skill, talent or weapon."""
    name = re.sub(r"\+\d+%?", "", entry[:80]).strip()
    if not name:
        return False
    return bool(skill_named(name) or talent_named(name) or WEAPONS.exact(split_brackets(name)[0]))


def _is_kind(line: str) -> bool:
    """Whether a line is such as “Human Soldier”, which stands under a name."""
    race, _, career = re.sub(r"(?i)^(?:fe)?male ", "", line).partition(" ")
    if not RACES.exact(race):
        return False
    return not career or bool(CAREERS.exact(split_brackets(career)[0]))


@dataclass
class _List:
    """A heading's text, while further lines may still belong to it."""

    word: str
    parts: list[str]
    # How many brackets are open.
    depth: int = 0

    @property
    def heading(self) -> str:
        return HEADINGS[fold(self.word)]

    def take(self, line: str, *, adjacent: bool) -> bool:
        """Add a line if it belongs to the list. Returns whether it does."""
        last = self.parts[-1]
        bare = _BULLET.sub("", line)
        bulleted = bare != line
        if last and bare.isdigit() and self.heading not in ("points", "armour", "advances"):
            # A page number.
            return False
        if last and ":" in bare and not bulleted:
            return False
        wrapped = self._wraps_into(bare, bulleted=bulleted)
        new_entry = not last or bulleted or _known(bare.partition(",")[0])
        plainly_belongs = wrapped or new_entry or bare[0].islower()
        ended = last.endswith(".") and self.heading in LISTS
        if not plainly_belongs and (ended or not adjacent):
            return False
        one_a_line = not self.parts[0] and "," not in last
        if not wrapped and (new_entry or one_a_line):
            self.parts.append(", ")
        else:
            self.parts.append(" ")
        self.add(bare)
        return True

    def _wraps_into(self, line: str, *, bulleted: bool) -> bool:
        """Whether the last line broke off in the middle of the list, and this one goes on from there."""
        last = self.parts[-1]
        if self.depth > 0 or line[0] in "(+" or re.search(r"(?:,|\b(?:and|or))$", last[-5:]):
            return True
        if bulleted:
            return False
        tail = last.rpartition(",")[2]
        head = line.partition(",")[0]
        if _known(tail) and _known(head):
            return False
        return _known(f"{tail} {head}")

    def add(self, text: str) -> None:
        self.depth += text.count("(") - text.count(")")
        self.parts.append(text)

    def headed_text(self) -> HeadedText:
        text = "".join(self.parts).strip(" ,;|")
        if self.heading == "armour":
            text = text.removesuffix(".")
        return HeadedText(self.heading, self.word, text)


@dataclass
class _Header:
    """A run of labels, and the lines of values that follow it."""

    labels: list[str] = field(default_factory=list)
    # Each line's caption and values.
    lines: list[tuple[str, list[str]]] = field(default_factory=list)
    # Whether the labels come only from a caption such as “Main Profile”.
    implied: bool = False

    def rows(self) -> ValueRows:
        """The values in rows, one for each label. Refuses values that do not fill their row."""
        width = len(self.labels)
        if width == 1:
            value = _one_value([cell for _, line in self.lines for cell in line])
            return ValueRows([ValueRow("", {self.labels[0]: value})])
        rows: list[ValueRow] = []
        caption = ""
        cells: list[str] = []
        for words, values in self._whole_lines():
            # A row may be broken over lines, and a line may hold several rows, but no row starts mid-line and runs on.
            if cells and (words or len(cells) + len(values) > width):
                break
            caption = caption or words
            cells += values
            if len(cells) % width == 0:
                for at in range(0, len(cells), width):
                    rows.append(ValueRow(caption, dict(zip(self.labels, cells[at : at + width], strict=True))))
                caption = ""
                cells = []
        if cells:
            raise Refusal(
                f"The labels {listed(self.labels)} have {counted(len(cells), 'value')} under them, not {width}, "
                "so there is no telling which is which. Give each one a number, or a dash for 0."
            )
        return ValueRows(rows)

    def _whole_lines(self) -> list[tuple[str, list[str]]]:
        """The lines without any row of advances that has blanks, if a whole current row comes after it."""
        width = len(self.labels)
        _, first = self.lines[0]
        last_caption, last = self.lines[-1]
        ends_with_current = len(last) == width and (CURRENT.fullmatch(last_caption) or len(first) == width)
        if not ends_with_current:
            return self.lines

        def has_blanks(caption: str, values: list[str]) -> bool:
            if len(values) >= width:
                return False
            return bool(BOUGHT.fullmatch(caption)) or all(value[0] == "+" for value in values)

        return [line for line in self.lines if not has_blanks(*line)]


def _one_value(cells: list[str]) -> str:
    """A lone label's value: the last of start, advance and current if they add up, or else all its cells."""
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
            line = CAPTION.sub("\n\\g<0>\n", tidy(piece))
            line = _HEADING.sub(r"\n\g<0>", line)
            parts = [part.strip() for part in line.split("\n") if part.strip(" ,") and part.strip() not in "-•"]
            yield from parts or [""]


def _heading_of(line: str) -> tuple[str, str] | None:
    """The heading that a line starts with, as written, and the text after it."""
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
    """A heading with no colon and its text, if that is plainly of its kind: prose can begin with “Weapons” too."""
    match = _BARE_HEADING.fullmatch(line)
    if match is None:
        return None
    word, text = match.groups()
    heading = HEADINGS[fold(word)]
    first = re.split(r"[,;]| and ", text[:120])[0]
    if heading in ONE_LINE:
        fits = bool(CAREERS.exact(split_brackets(first)[0]) or RACES.exact(first))
    elif heading in ("armour", "points"):
        fits = is_armour(first)
    elif heading == "trappings":
        fits = _known(first) or "," in line
    else:
        fits = heading in LISTS and _known(first)
    if not fits:
        return None
    return word, text


def _is_rule(line: str) -> bool:
    """Whether a line is only a rule, such as `---` or `===`."""
    return bool(re.fullmatch(r"[-=_ |+:]*", line)) and "---" in line.replace("=", "-")


def _caption_before(line: str, token: Token) -> str:
    return line[: token.start].strip(" :,|")


class _Scanner:
    """Reads a text line by line, and keeps open the run of labels or the list that may go on."""

    def __init__(self, labels: Mapping[str, str]) -> None:
        self.labels = labels
        self.found: list[Finding] = []
        self.header = _Header()
        self.list: _List | None = None
        # Each line is looked at twice, and a long text repeats its labels.
        self.tokens_of = lru_cache(maxsize=256)(partial(tokens_of, labels=labels))

    def close(self) -> None:
        """End the open run of labels and the open list, and add them to what was found."""
        if self.header.lines or len(self.header.labels) == 1:
            self.found.append(self.header.rows())
        if self.list:
            self.found.append(self.list.headed_text())
        self.header = _Header()
        self.list = None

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
        """Take one line as a caption, a heading, part of a profile, more of a list, or prose."""
        if caption := CAPTION.match(line):
            self.close()
            self.header = _Header(list(IMPLIED[caption.lastgroup or ""]), implied=True)
        elif heading := _heading_of(line) or self._heading_without_colon(line):
            self._start_list(*heading)
        elif not _is_rule(line):
            self._read_unheaded(line, after_blank, following)

    def _start_list(self, word: str, text: str) -> None:
        self.close()
        self.list = _List(word, [])
        self.list.add(text)
        if text and self.list.heading in ONE_LINE:
            self._end_one_line(word, text)

    def _read_unheaded(self, line: str, after_blank: bool, following: ValueRows | str) -> None:
        tokens = self.tokens_of(line)
        if not self._is_skill(line) and (self._take_values(line, tokens) or self._take_labels(line, tokens)):
            return
        if len(tokens) > 5 and all(token.is_value for token in tokens) and self.opens_block(following):
            raise Refusal(f"The values {quote(line)} have no labels above them. Put each row of labels first.")
        adjacent = not after_blank and not line.endswith(".") and not self.opens_block(following)
        if self.list and self.list.take(line, adjacent=adjacent):
            if self.list.heading in ONE_LINE:
                self.close()
        else:
            self.close()
            self.found.append(Prose(line))

    def _is_skill(self, line: str) -> bool:
        """Whether a line is a skill in an open list, where `Swim (S) +10` gives no Strength."""
        return bool(self.list and skill_named(line[:80].partition("(")[0].strip()))

    def _heading_without_colon(self, line: str) -> tuple[str, str] | None:
        if self.list and _UNFINISHED.search(self.list.parts[-1][-20:]):
            return None
        return _heading_without_colon(line)

    def _end_one_line(self, word: str, text: str) -> None:
        """Close a heading such as Name, whose text ends where a profile or a form's next box begins."""
        tokens = tokens_of(text, self.labels)
        start = profile_start(tokens)
        value = text
        if start:
            value = text[: tokens[start].start]
        if next_key := _NEXT_KEY.search(value[:200]):
            value = value[: next_key.start()]
        self.list = _List(word, [value])
        self.close()
        if start:
            column = tokens[start].start
            self._take_labels(" " * column + text[column:], tokens[start:])

    def _take_values(self, line: str, tokens: list[Token]) -> bool:
        """Take a line of values, with perhaps a caption in front, for the labels above. Returns whether it is one."""
        header = self.header
        width = len(header.labels)
        # How many values end the line.
        count = next((n for n, token in enumerate(reversed(tokens)) if not token.is_value), len(tokens))
        if not count or not width:
            return False
        captioned = count < len(tokens)
        if width == 1 and (header.lines or captioned):
            return False
        if captioned:
            first = tokens[-count]
            if count < max(3, width - 2) and not BOUGHT.fullmatch(_caption_before(line, first)[:40]):
                return False
            if sum(bool(token.label) for token in tokens) > 2:
                return False
            # In “Goblin 2 25 30 …” the first number is part of the name: no main characteristic is a bare digit.
            if count == width + 1 and re.fullmatch(r"\d", first.text) and header.labels[0] == "WS":
                count = width
        values = tokens[-count:]
        header.lines.append((_caption_before(line, values[0]), [token.text for token in values]))
        return True

    def _take_labels(self, line: str, tokens: list[Token]) -> bool:
        """Take a line that has labels, with any values among them. Returns whether it is one."""
        start = profile_start(tokens)
        if start is None:
            return False
        before = line[: tokens[start].start].strip(" :,|(-–—")
        if self.list or self.header.implied or before:
            self.close()
        # Before a lone pair, words are the label spelt out, as in “Kampfgeschick (WS): 41”.
        if before and len(tokens) > start + 2 and HEADINGS.get(fold(before[:40])) != "name":
            self.found.append(Prose(before))
        profile, remark = without_remarks(tokens[start:], line)
        self._take_profile(profile)
        if remark:
            self.close()
            self.found.append(HeadedText(LOOSE, "", remark))
        return True

    def _take_profile(self, tokens: list[Token]) -> None:
        """Add labels to the open run, and values under them. Words before values are their caption."""
        words: list[str] = []
        values: list[str] | None = None
        for token in tokens:
            header = self.header
            if token.label:
                if header.lines or token.colon or words or token.label in header.labels:
                    self.close()
                self.header.labels.append(token.label)
                words = []
                values = None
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


def _with_gaps(pieces: Iterator[ValueRows | str]) -> Iterator[tuple[ValueRows | str, bool]]:
    """Each piece that is not empty, and whether an empty line stood before it."""
    blank = False
    for piece in pieces:
        if piece:
            yield piece, blank
        blank = not piece


def findings(text: str) -> Iterator[Finding]:
    """Yield the prose, headed texts and rows of values in a text without markup.

    They come as they are found, so that a caller who has had too many can stop the scan.
    """
    labels = labels_for(text)
    scanner = _Scanner(labels)
    # The empty piece gives the last one something to follow it.
    pieces = chain(_with_gaps(_pieces(text, labels)), [("", False)])
    for (piece, after_blank), (following, _) in pairwise(pieces):
        if isinstance(piece, ValueRows):
            scanner.close()
            scanner.found.append(piece)
        else:
            scanner.read(piece, after_blank, following)
        yield from scanner.found
        scanner.found.clear()
    scanner.close()
    yield from scanner.found
