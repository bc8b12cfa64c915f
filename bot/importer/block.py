"""All that a text says about one character or career, before any sense is made of it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.importer.words import FORTUNE, LEFT, LISTS, HeadedText, Prose, number
from rules.book.profile import FATE, Stat
from rules.text.names import MAX_NAME

MAX_BLOCKS = 200
_MOST_ABOVE = 60


@dataclass
class Block:
    """All that a text says about one character, still as text."""

    caption: str = ""
    # The free lines above its profile, and below.
    above: list[str] = field(default_factory=list)
    below: list[str] = field(default_factory=list)
    cells: dict[str, str] = field(default_factory=dict)
    # The starting profile, where the text gives that as well as the current one.
    starting: dict[str, str] = field(default_factory=dict)
    headed_texts: list[HeadedText] = field(default_factory=list)
    # Words that have done their work without coming onto the sheet, such as a row's caption or “Light Armour”.
    spent: list[str] = field(default_factory=list)

    def text(self, heading: str) -> str:
        """All that stands under a heading, joined with commas."""
        return ", ".join(found.text for found in self.headed_texts if found.heading == heading and found.text)

    def under(self, *headings: str) -> list[HeadedText]:
        """The texts under any of these headings, in the order that they were found."""
        return [found for found in self.headed_texts if found.heading in headings]

    def take(self, cells: Mapping[str, str]) -> None:
        """Add a row's cells. Two that disagree are both kept, as `41 or 45`, so that the preview asks."""
        wounds = re.fullmatch(r"(\d{1,3})/(\d{1,3})", cells.get(Stat.W, ""))
        if wounds and int(wounds[1]) <= int(wounds[2]):
            cells = {**cells, LEFT: wounds[1], Stat.W: wounds[2]}
        if fortune := re.fullmatch(r"(\d\d?)/\d\d?", cells.get(FORTUNE, "")):
            cells = {**cells, FORTUNE: fortune[1]}
        if fate := re.fullmatch(r"(\d\d?)/\1", cells.get(FATE, "")):
            cells = {**cells, FATE: fate[1]}
        for label, cell in cells.items():
            old = self.cells.setdefault(label, cell)
            if number(old) == number(cell):
                continue
            if old and cell:
                self.cells[label] = f"{old} or {cell}"[:30]
            else:
                self.cells[label] = old or cell

    def keep(self, lead: list[Prose | HeadedText]) -> None:
        """Add the lists and the free lines that stand above or below the profile."""
        if self.cells:
            lead = _without_strangers_lists(lead)
        self.headed_texts += [found for found in lead if isinstance(found, HeadedText)]
        lines = [found.text for found in lead if isinstance(found, Prose)]
        if self.cells:
            self.below += lines
        else:
            self.above += lines


def _without_strangers_lists(lead: list[Prose | HeadedText]) -> list[Prose | HeadedText]:
    """Turn everything into prose from the first list that comes again under another name.

    Such a list belongs to someone who has no profile, as a band's leader often has none.
    """
    seen: set[str] = set()
    named = False
    for at, found in enumerate(lead):
        if isinstance(found, Prose):
            named = named or could_be_name(found.text)
        elif named and found.heading in LISTS and found.word in seen:
            return [*lead[:at], *map(_as_prose, lead[at:])]
        elif found.text:
            seen.add(found.word)
            # A name counts only if it stands right above the list that comes again.
            named = False
    return lead


def _as_prose(found: Prose | HeadedText) -> Prose:
    if isinstance(found, HeadedText):
        return Prose(f"{found.word}: {found.text}")
    return found


def name_lines(block: Block) -> list[str]:
    """The lines above a profile that could be a name. A sentence that runs over two lines rules out both."""
    lines = block.above[-_MOST_ABOVE:]
    in_sentences: set[int] = set()
    if any(line[:1].isupper() for line in lines):
        for at in range(1, len(lines)):
            if lines[at][:1].islower() and lines[at - 1].count(" ") > 3:
                in_sentences.update((at - 1, at))
    return [line for at, line in enumerate(lines) if at not in in_sentences and could_be_name(line)]


def could_be_name(line: str) -> bool:
    """Whether a line is short, has letters and no colon, and is not a sentence."""
    if len(line) > 2 * MAX_NAME:
        return False
    bare = re.sub(r"\([^()]*\)", "", line[:200]).strip()
    if bare.endswith((".", "!", "”", '"')) and bare.count(" ") > 3:
        return False
    # “Joins the party.” is a sentence, and “Otto Brandt Jr.” is not.
    if bare[:1].isupper() and re.search(r" [a-z]{3,}\.$", bare):
        return False
    return ":" not in bare and any(map(str.isalpha, bare))
