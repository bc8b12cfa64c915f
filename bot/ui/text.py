"""Small pieces of text that many cards share."""

import re
from collections.abc import Iterable
from fractions import Fraction

from rules.text.names import by_kind, tidy

# discord.py's own escape lets mentions and a second masked link through.
_MARKDOWN = re.compile(r"[\\*_~`|\[\]<>#]|^[-+]|(?<=^\d)\.(?= )|(?<=^\d\d)\.(?= )|:(?=//|\w+:)")

_BREAK = "\N{ZERO WIDTH SPACE}"
# Where an invisible break undoes a mention, link, emoji, spoiler, strike or quote.
_BREAKABLE = re.compile(r"(?<=[@<])(?=\S)|(?<=:)(?=//|\w+:)|(?<=\])(?=\()|(?<=\|)(?=\|)|(?<=~)(?=~)|^(?=[>#]+ )")
# Marks that only a backslash undoes, and what they take to format anything: one alone does nothing.
_PAIRS = {"*": re.compile(r"\*.*\*"), "`": re.compile("`.*`"), "_": re.compile("_.*_(?![A-Za-z0-9])")}
# Discord drops a backslash before these, and shows any other.
_ESCAPABLE = r"[^A-Za-z0-9\s]"


def safe(text: str) -> str:
    """Someone's own words, as one line that Discord shows as it is."""
    return _MARKDOWN.sub(r"\\\g<0>", tidy(text)).replace("@", f"@{_BREAK}")


def plain(markdown: str) -> str:
    """A card's text for a file, where markdown is noise."""
    return re.sub(rf"\\({_ESCAPABLE})|\*\*|~~|`|{_BREAK}", lambda match: match[1] or "", markdown)


def as_heading(markdown: str) -> str:
    """A card's text for a title or a field's name, with no more backslashes than it needs.

    Discord on a desktop reads markdown there, but other clients have shown the backslashes.
    """
    text = _BREAKABLE.sub(_BREAK, plain(markdown))
    text = re.sub(rf"\\(?={_ESCAPABLE})", r"\\\\", text)
    for mark, pair in _PAIRS.items():
        if pair.search(text):
            text = text.replace(mark, f"\\{mark}")
    return text


def bold(text: str) -> str:
    """Someone's own words, made safe and bold."""
    return f"**{safe(text)}**"


def said(words: str) -> str:
    """Someone's own words in quotes and italics, or nothing if there are none."""
    if words:
        return f"*“{safe(words)}”*"
    return ""


def names(words: Iterable[str]) -> str:
    """Names made safe, with commas between them."""
    return ", ".join(map(safe, words))


def crowd(words: Iterable[str]) -> str:
    """As `names`, with a crowd of one kind named once."""
    return names(by_kind(words))


def agreeing(count: int, singular: str, plural: str) -> str:
    """The form of a verb that agrees with so many subjects."""
    return singular if count == 1 else plural


def dotted(*parts: str) -> str:
    """The parts that are not empty, with a dot between each two."""
    return " · ".join(part for part in parts if part)


def signed(number: int) -> str:
    """A number with its sign: `+2`, `−1` or `0`."""
    if number:
        return f"{number:+}".replace("-", "−")
    return "0"


def percent(chance: Fraction | float) -> str:
    """A chance as a percentage to one decimal, which never makes the merely unlikely look impossible."""
    if 0 < chance < 0.0005:
        return "under 0.1%"
    if 0.9995 <= chance < 1:
        return "over 99.9%"
    return f"{float(chance):.1%}"


def shares(*counts: int) -> list[str]:
    """Percentages of the counts' sum, to one decimal, that add up to 100: the largest remainders are rounded up."""
    total = sum(counts)
    tenths = [1000 * count // total for count in counts]
    by_remainder = sorted(range(len(counts)), key=lambda n: 1000 * counts[n] % total, reverse=True)
    for n in by_remainder[: 1000 - sum(tenths)]:
        tenths[n] += 1
    return [f"{share / 10:.1f}%" for share in tenths]
