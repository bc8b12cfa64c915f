"""What a foe's stat block says in sentences: its special rules and its description, which the GM wants at hand."""

import re

from bot.importer.block import Block
from bot.importer.words import HeadedText
from rules.text.names import fold

_WORDS_IN_A_SENTENCE = 5


def _is_prose(line: str) -> bool:
    """Whether a line is running text, and no title, list of names or row of numbers."""
    words = re.findall(r"[^\W\d_]+", line)
    return len(words) >= _WORDS_IN_A_SENTENCE and 2 * sum(word.islower() for word in words) > len(words)


def _sentences(lines: list[str]) -> list[str]:
    """The lines of running text, with any short line that ends a sentence of theirs."""
    found = []
    runs_on = False
    for line in lines:
        if _is_prose(line) or (runs_on and (line[:1].islower() or line.endswith("."))):
            found.append(line)
            runs_on = not line.endswith((".", "!", "?"))
        else:
            runs_on = False
    return found


def keep_as_notes(block: Block) -> None:
    """Move a block's running text, and the sections that change no number, under its notes."""
    sections = [found for found in block.under("other") if found.text and not fold(found.word).startswith("untrained")]
    below = _sentences(block.below)
    parts = [
        block.text("notes"),
        *(f"{found.word}: {found.text}" for found in sections),
        *_sentences(block.above),
        *below,
    ]
    if not any(parts):
        return
    block.below = [line for line in block.below if line not in below]
    others = [found for found in block.headed_texts if found not in sections and found.heading != "notes"]
    block.headed_texts = [*others, HeadedText(heading="notes", word="Notes", text=" ".join(filter(None, parts)))]
