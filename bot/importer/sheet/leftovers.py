"""Finding the words of the input that the importer did not use.

It compares the text with what came of it, and so holds whatever path a word took through the reader.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from bot.importer.block import Block
from bot.importer.sheet.reading import Reading
from bot.importer.text.gear_tables import TITLES
from bot.importer.words import BOUGHT, CAPTION, COINS, HEADING_WORDS, HEADINGS, NOT_A_SHEETS, labels_for
from rules.book.specialities import other_names
from rules.text.amounts import NUMBER_WORDS
from rules.text.names import MAX_NAME, fold, split_brackets, tidy
from rules.text.polish import NAMES

_WORD = re.compile(r"[^\W\d_]+")
_BROKEN = re.compile(r"\b[^\W\d_]{1,20}- ?\n[^\W\d_]{1,20}")
_PIECE = re.compile(r"[^,;|\t·]+")
_HAS_PARTS = re.compile(r"·|\d%")
# Words that only join or frame others, and those of the numbers that are read: `1d10+4 damage`, `5 gc`, `ex-Soldier`.
_GLUE = """and or of the i d k x ex former formerly once then none brak na no stats statistics statystyki
damage dmg hit hits casting number cn melee missile ranged thrown magic armor piercing read write ap pz points
g lub albo oraz et ou over qualities były była eks humain humaine nain naine elfe
head arm body leg torso chest left right profile profil value score characteristic wartości wartość"""
_IN_A_CAPTION_OF_ADVANCES = ("purchased", "gained", "made", "available", "cech", "wykupione", "plan", "de", "carriere")


def _key(word: str) -> str:
    """A word folded so that a singular and its plural are the same."""
    return fold(word).replace("knives", "knife").rstrip("es") or fold(word)


def _keys(texts: Iterable[str]) -> set[str]:
    return set(map(_key, set(_WORD.findall(" ".join(texts)))))


# The words of a heading such as “Skills to Buy” count as used only where it stands.
_HEADINGS = [word for word in HEADING_WORDS if not HEADINGS[fold(word)].startswith("career ")]
_ALWAYS = _keys([_GLUE, *_HEADINGS, *COINS, *TITLES, *NUMBER_WORDS])


def _on_the_sheet(reading: Reading) -> Iterator[str]:
    """Every text that a reading holds, on its sheet or in its doubts."""
    sheet = reading.sheet
    yield from (sheet.name, sheet.race, sheet.notes, *sheet.careers, *sheet.skills, *sheet.talents)
    yield from (*sheet.worn, *sheet.trappings, *reading.traits)
    yield from (other for name in (*sheet.skills, *sheet.talents) for other in other_names(name))
    for weapon in sheet.weapons:
        yield from (weapon.name, weapon.numbers)
    for doubt in reading.doubts:
        yield from (excerpt.text for excerpt in doubt.excerpts)


def _named(block: Block) -> Iterator[str]:
    """The texts of a block that were used, or that a doubt names by their heading or their start."""
    yield from (*block.spent, *block.below, *block.cells.values())
    yield from (found.text for found in block.under(*NOT_A_SHEETS, "notes"))
    yield from (found.word for found in block.under(*NOT_A_SHEETS))


def _strays(line: str, known: set[str], labels: Mapping[str, str]) -> list[re.Match[str]]:
    """The words of a line that are neither known nor labels."""
    words = list(_WORD.finditer(line))
    if all(fold(word[0]) in labels or _key(word[0]) in known for word in words):
        return []
    in_labels: set[int] = set()
    for length in (1, 2, 3):
        for at in range(len(words) - length + 1):
            joined = "".join(word[0] for word in words[at : at + length])
            # A name may be spelt as more words than the sheet has it in, as “Short Bow” is.
            if fold(joined) in labels or _key(joined) in known:
                in_labels.update(range(at, at + length))
    return [word for at, word in enumerate(words) if at not in in_labels and _key(word[0]) not in known]


def _is_caption_of_advances(line: str) -> bool:
    """Whether a line's only words are those that head a row of advances."""
    words = _WORD.findall(line)
    if not BOUGHT.fullmatch(" ".join(words)[:40]):
        return False
    return all(BOUGHT.fullmatch(word) or fold(word) in _IN_A_CAPTION_OF_ADVANCES for word in words)


def _pieces(line: str, known: set[str], labels: Mapping[str, str]) -> list[str]:
    """What is unread of a line: all of it if most is unread, or else the unread part of each entry."""
    line = CAPTION.sub("", line)
    strays = _strays(line, known, labels)
    if not strays or _is_caption_of_advances(line):
        return []
    if 2 * len(strays) > len(_WORD.findall(line)) and not _HAS_PARTS.search(line):
        return [tidy(line)]
    pieces = []
    for entry in _PIECE.findall(line):
        if strays := _strays(entry, known, labels):
            pieces.append(_with_numbers(entry, strays[0].start(), strays[-1].end()))
    return pieces


def _with_numbers(entry: str, start: int, end: int) -> str:
    """A stretch of an entry, with the numbers that stand right before and after it."""
    if before := re.search(r"\+\d+ $", entry[:start][-9:]):
        start -= len(before[0])
    if after := re.match(r"[ \d%+]*(?:damage\b)?", entry[end:]):
        end += after.end()
    return tidy(entry[start:end])


def _known(used: Iterable[str], blocks: Sequence[Block]) -> set[str]:
    """The keys of all the words that count as used."""
    used = [*used, *(words for block in blocks for words in _named(block))]
    english = _keys(used) | {_key(name) for name in used if len(name) <= MAX_NAME}
    # A sheet has the English for a Polish name.
    polish = (name for name, meaning in NAMES if _keys([split_brackets(meaning)[0]]) <= english)
    return _ALWAYS | english | _keys(polish)


def leftovers(text: str, blocks: Sequence[Block], readings: Sequence[Reading]) -> list[list[str]]:
    """For each reading, the pieces of a text without markup that nothing has used or named."""
    labels = labels_for(text)
    known = _known((words for reading in readings for words in _on_the_sheet(reading)), blocks)
    found: list[list[str]] = [[] for _ in readings]
    whose = 0

    def drop_if_known(broken: re.Match[str]) -> str:
        if _key(broken[0]) in known:
            return "\n"
        return broken[0]

    # A book breaks a word over two lines.
    text = _BROKEN.sub(drop_if_known, text)
    for line in text.split("\n"):
        if whose + 1 < len(readings) and readings[whose + 1].sheet.name.casefold() in line.casefold():
            whose += 1
        found[whose] += _pieces(line, known, labels)
    return found


def unused(text: str, used: Iterable[str]) -> list[str]:
    """The pieces of a text without markup that have a word which is not among those used."""
    labels = labels_for(text)
    known = _known(used, ())
    return [piece for line in text.split("\n") for piece in _pieces(line, known, labels)]
