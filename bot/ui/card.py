"""A card is what a reply says; `fit` makes it an embed within Discord's limits and loses nothing."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum

import discord

from bot.game.table.gm_tables import Cite
from bot.ui.text import as_heading, plain

MAX_TITLE = 256
MAX_DESCRIPTION = 4096
MAX_FIELD = 1024
MAX_FIELDS = 25
MAX_EMBED = 6000
# The heading of a field that goes on with the section before it.
RUNS_ON = "\N{ZERO WIDTH SPACE}"
_MORE = "*… and more in the attached file.*"
# Rather than cut every section to fewer characters than this, the last ones are left to the file.
_LEAST_SHARE = 300


class Colour(IntEnum):
    GOOD = 0x3BA55D
    BAD = 0xD83C3E
    NEUTRAL = 0xB8935A
    WAITING = 0x5865F2
    VOID = 0x747F8D


@dataclass(frozen=True, slots=True)
class Card:
    """What a reply says, in markdown: users' words have been through `safe`. Empty lines and sections are dropped."""

    title: str
    lines: Sequence[str] = ()
    sections: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # Plain text, like a control's label: Discord reads no markdown there, and would show `safe`'s backslashes.
    footer: str = ""
    colour: Colour = Colour.NEUTRAL
    png: bytes = b""
    # Only for the attached file, if there has to be one.
    appendix: Sequence[str] = ()
    # The numbers in it that the sender looks up in the GM's own tables.
    cites: Sequence[Cite] = ()


def length(text: str) -> int:
    """A text's length in UTF-16 units, the stricter way to count: an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def clip(text: str, most: int) -> str:
    """The text, cut with an ellipsis if its `length` is over `most`."""
    if length(text) <= most:
        return text
    return text.encode("utf-16-le")[: 2 * most - 2].decode("utf-16-le", "ignore") + "…"


def fit(card: Card) -> tuple[discord.Embed, str | None]:
    """The embed and, if it could not hold everything, the whole text for attaching."""
    sections = [(name, _wrapped(lines)) for name, lines in card.sections.items() if any(lines)]
    blocks = [("", _wrapped(card.lines)), *sections]
    share = MAX_EMBED
    kept = len(blocks)
    shown = blocks
    while (embed := _embed(card, shown)) is None:
        # The longest blocks give way first, so a verdict is not pushed out by a hundred fighters.
        if share > _LEAST_SHARE and kept <= MAX_FIELDS:
            share = share * 4 // 5
        else:
            kept -= 1
        shown = [(name, _shortened(lines, share)) for name, lines in blocks[:kept]]
        if kept < len(blocks):
            shown.append((RUNS_ON, [_MORE]))
    if shown == blocks:
        return embed, None
    parts = ["\n".join([name or card.title, *lines]) for name, lines in blocks]
    whole = plain("\n\n".join([*parts, *card.appendix]))
    return embed, f"{whole}\n\n{card.footer}".strip() + "\n"


def _wrapped(lines: Sequence[str]) -> list[str]:
    """The lines that are not empty, with any that is too long for a field broken up."""
    wrapped = []
    for line in lines:
        if length(line) > MAX_FIELD:
            # Half, as each character may count twice.
            wrapped += textwrap.wrap(line, MAX_FIELD // 2, break_on_hyphens=False)
        elif line:
            wrapped.append(line)
    return wrapped


def _shortened(lines: list[str], share: int) -> list[str]:
    """As many lines as fit in `share` characters, and a pointer to the file if that is not all."""
    used = 0
    for kept, line in enumerate(lines):
        used += length(line) + 1
        if used > share:
            return [*lines[:kept], _MORE]
    return lines


def _embed(card: Card, blocks: list[tuple[str, list[str]]]) -> discord.Embed | None:
    """The embed for these blocks, or None if it would break one of Discord's limits."""
    (_, opening_lines), *sections = blocks
    title = clip(as_heading(card.title), MAX_TITLE)
    description = "\n".join(opening_lines)
    fields = []
    for name, lines in sections:
        heading = clip(as_heading(name), MAX_TITLE)
        for value in _packed(lines):
            fields.append((heading, value))
            heading = RUNS_ON
    total = length(title + description + card.footer) + sum(length(name + value) for name, value in fields)
    if length(description) > MAX_DESCRIPTION or len(fields) > MAX_FIELDS or total > MAX_EMBED:
        return None
    embed = discord.Embed(title=title, description=description or None, colour=int(card.colour))
    for name, value in fields:
        embed.add_field(name=name, value=value, inline=False)
    if card.footer:
        embed.set_footer(text=card.footer)
    return embed


def _packed(lines: list[str]) -> list[str]:
    """Lines joined into as few fields as will hold them."""
    values: list[str] = []
    for line in lines:
        if values and length(values[-1]) + 1 + length(line) <= MAX_FIELD:
            values[-1] += "\n" + line
        else:
            values.append(line)
    return values


def undone_card(*lines: str) -> Card:
    """What takes the place of a card that has been undone."""
    return Card("↩️ Undone", lines, colour=Colour.VOID)
