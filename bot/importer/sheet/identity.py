"""Whose stat block it is: the name, the race and the careers."""

import re
from dataclasses import dataclass, field

from bot.importer.block import Block, name_lines
from rules.book.careers import CAREERS
from rules.character.editing import RACES
from rules.text.names import MAX_NAME, split_brackets

_DECORATION = re.compile(r"(?i)^\d{1,3}[.)] |^[\W_]+(?<![(“\"'])|\b(?:statistics|stats|statystyki|advance scheme)\b")
_FORMER = re.compile(r"(?i)^(?:ex|former(?:ly)?|once|by[łl][ya]|eks)\b\W*")
_ARROW = re.compile(r"(?i)\s*(?:[-=]*>|→|⇒|\bthen\b)\s*")
_SEX = re.compile(r"(?i)\b(?:(?:fe)?male|kobieta|mężczyzna)\b ?")
_KINDRED = re.compile(r"(?i)^(?:wood|high) (?=elf\b)")
_FRENCH_RACES = {"humain": "Human", "humaine": "Human", "nain": "Dwarf", "naine": "Dwarf", "elfe": "Elf"}
# How a line begins that describes someone, and does not name them.
_SUBTITLE = re.compile(
    r"(?i)[(“\"']|(?:born|birthplace|from|of|aged?|an?|the|played by|player|son|daughter|(?:fe)?male"
    r"|urodzon[ya]|kobieta|mężczyzna|lat)\b|\d"
    r"|\w+ (?:of|from|at|in|to) |(?:\w+ ){0,2}(?:human|dwarf|elf|halfling)\b"
)
_MOST_SUBTITLES = 3


def title_of(line: str) -> str:
    """A line without its decoration, and without words such as “Statistics”."""
    return _DECORATION.sub("", line[:200]).strip(" -–—=~_,")


def _race(text: str) -> str | None:
    race = RACES.exact(text)
    return race["name"] if race else _FRENCH_RACES.get(text.lower())


def _careers(text: str) -> list[str]:
    """`Sergeant (ex-Watchman)`, `Sergeant, ex-Watchman` or `Watchman -> Sergeant`, oldest first."""
    now, past = split_brackets(text)
    earlier = [_FORMER.sub("", name.strip()) for name in past.split(",")]
    parts = [part.strip() for part in re.split("[,/]", now)]
    if len(parts) > 1 and all(_FORMER.match(part) or CAREERS.exact(part) for part in parts):
        earlier += [_FORMER.sub("", part) for part in parts if _FORMER.match(part)]
        now = " > ".join(part for part in parts if not _FORMER.match(part))
    careers = []
    for name in (*earlier, *_ARROW.split(now)):
        if not name:
            continue
        career = CAREERS.exact(name)
        careers.append(career.name if career else name[:MAX_NAME])
    return careers


def _title_parts(line: str) -> list[str]:
    """`Hans, Human Soldier` is two parts, and so is `Hans (Human Soldier)`."""
    name, bracketed = split_brackets(line)
    if _race(re.split("[ ,]", _SEX.sub("", bracketed))[0]):
        line = f"{name}, {bracketed}"
    parts = [title_of(part) for part in re.split(r"(?:,| [-–—·] )(?![^()]*\))", title_of(line))]
    return [part for part in parts if part]


@dataclass
class _Title:
    """What one line above a profile says."""

    race: str = ""
    careers: list[str] = field(default_factory=list)
    past: list[str] = field(default_factory=list)
    # The part that gave the race or the career, and those that gave neither.
    kind: str = ""
    rest: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return ", ".join(self.rest)


def _read_title(line: str) -> _Title:
    title = _Title()
    for part in _title_parts(line):
        if re.match(r"(?i)ex-", part):
            title.past = [*_careers(part[3:]), *title.past]
            continue
        bare = _KINDRED.sub("", _SEX.sub("", part))
        first, _, others = bare.partition(" ")
        trade = others if _race(first) else bare
        if (trade and not CAREERS.exact(_ARROW.split(split_brackets(trade)[0])[-1])) or re.search(r"\d", part):
            if not (title.kind and _SUBTITLE.match(part)):
                title.rest.append(part)
            continue
        title.race, title.careers = title.race or _race(first) or "", title.careers or _careers(trade)
        title.kind = title.kind or part
    return title


def _naming(titles: list[_Title]) -> int | None:
    """Which line has the name: the nearest to the profile that is no subtitle of one just above it."""
    named = [n for n, title in enumerate(titles) if title.name]
    kinds = [n for n, title in enumerate(titles) if title.kind and not title.name]
    if under_name := [n for n in kinds[-_MOST_SUBTITLES:] if n - 1 in named and len(titles) - n <= _MOST_SUBTITLES + 1]:
        # What stands under “Human Soldier” describes them too.
        named = [n for n in named if n < under_name[-1]]
    plain = [n for n in named[-_MOST_SUBTITLES - 1 :] if not _SUBTITLE.match(titles[n].name)]
    if plain:
        return plain[-1]
    # All read as descriptions, as “Odo of Nuln” does over “Born in Altdorf”.
    return min(named[-_MOST_SUBTITLES - 1 :], default=None)


def identity(block: Block) -> tuple[str, str, list[str]]:
    """Name, race and careers: from their fields, else from the lines above the profile."""
    name = block.caption or block.text("name")
    race, careers = block.text("race")[:MAX_NAME], _careers(block.text("career")[:200])
    past = [career for entry in block.text("past")[:200].split(",") for career in _careers(entry)]
    lines = [] if name else name_lines(block)
    if "," in name and not block.caption:
        lines = [name]
    titles = [_read_title(line) for line in lines]
    at = _naming(titles)
    fallback = ""
    for title in reversed(titles[at:]):
        race, careers, past = race or title.race, careers or title.careers, [*title.past, *past]
        fallback = fallback or title.kind
    if titles:
        name = "" if at is None else titles[at].name
    if careers:
        careers = [*past, *careers]
    return name or fallback, _race(race) or race, careers
