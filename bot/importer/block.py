"""All that a text says about one character or career, before any sense is made of it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.importer.words import FORTUNE, LEFT, LISTS, HeadedText, Prose, number
from rules.book.profile import Stat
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
    fields: list[HeadedText] = field(default_factory=list)
    # Words that have done their work without coming onto the sheet, such as a row's caption or “Light Armour”.
    spent: list[str] = field(default_factory=list)

    def text(self, heading: str) -> str:
        return ", ".join(found.text for found in self.fields if found.heading == heading and found.text)

    def take(self, cells: Mapping[str, str]) -> None:
        wounds = re.fullmatch(r"(\d{1,3})/(\d{1,3})", cells.get(Stat.W, ""))
        if wounds and int(wounds[1]) <= int(wounds[2]):
            cells = {**cells, LEFT: wounds[1], Stat.W: wounds[2]}
        if fortune := re.fullmatch(r"(\d\d?)/\d\d?", cells.get(FORTUNE, "")):
            cells = {**cells, FORTUNE: fortune[1]}
        for label, cell in cells.items():
            old = self.cells.setdefault(label, cell)
            if number(old) == number(cell):
                continue
            if old and cell:
                self.cells[label] = f"{old} or {cell}"[:30]
            else:
                self.cells[label] = old or cell

    def keep(self, lead: list[Prose | HeadedText]) -> None:
        if self.cells:
            lead = _without_strangers_lists(lead)
        self.fields += [found for found in lead if isinstance(found, HeadedText)]
        lines = [found.text for found in lead if isinstance(found, Prose)]
        if self.cells:
            self.below += lines
        else:
            self.above += lines


def _without_strangers_lists(lead: list[Prose | HeadedText]) -> list[Prose | HeadedText]:
    """A list that comes again under another name is someone's who has no profile, as a band's leader often is."""
    seen, named = set[str](), False
    for at, found in enumerate(lead):
        if isinstance(found, Prose):
            named = named or could_be_name(found.text)
        elif named and found.heading in LISTS and found.word in seen:
            return [*lead[:at], *(Prose(f"{f.word}: {f.text}") if isinstance(f, HeadedText) else f for f in lead[at:])]
        else:
            seen.add(found.word)
            # A name counts only if it stands right above the list that comes again.
            named = False
    return lead


def name_lines(block: Block) -> list[str]:
    """The lines above a profile that are no prose. One that runs on in lower case makes prose of the last too."""
    lines = block.above[-_MOST_ABOVE:]
    cased = any(line[:1].isupper() for line in lines)
    runs_on = [cased and n > 0 and line[:1].islower() and lines[n - 1].count(" ") > 3 for n, line in enumerate(lines)]
    return [line for n, line in enumerate(lines) if not any(runs_on[n : n + 2]) and could_be_name(line)]


def could_be_name(line: str) -> bool:
    bare = re.sub(r"\([^()]*\)", "", line[:200]).strip()
    prose = len(line) > 2 * MAX_NAME or (bare.endswith((".", "!", "”", '"')) and bare.count(" ") > 3)
    # “Joins the party.” is a sentence, and “Otto Brandt Jr.” is not.
    prose = prose or bool(re.search(r" [a-z]{3,}\.$", bare) and bare[:1].isupper())
    return not prose and ":" not in bare and any(map(str.isalpha, bare))
