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
    if race := RACES.exact(text):
        return race["name"]
    return _FRENCH_RACES.get(text.lower())


def _careers(text: str) -> list[str]:
    """The careers in `Sergeant (ex-Watchman)`, `Sergeant, ex-Watchman` or `Watchman -> Sergeant`, oldest first."""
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
        if career := CAREERS.exact(name):
            careers.append(career.name)
        else:
            careers.append(name[:MAX_NAME])
    return careers


def _title_parts(line: str) -> list[str]:
    """Split a title: `Hans, Human Soldier` is two parts, and so is `Hans (Human Soldier)`."""
    name, bracketed = split_brackets(line)
    first_word = re.split("[ ,]", _SEX.sub("", bracketed))[0]
    if _race(first_word):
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


def _ends_in_career(text: str) -> bool:
    """Whether a text is a listed career, or a path such as `Watchman -> Sergeant` that ends in one."""
    path, _ = split_brackets(text)
    return bool(CAREERS.exact(_ARROW.split(path)[-1]))


def _read_title(line: str) -> _Title:
    title = _Title()
    for part in _title_parts(line):
        if re.match(r"(?i)ex-", part):
            title.past = [*_careers(part[3:]), *title.past]
            continue
        bare = _KINDRED.sub("", _SEX.sub("", part))
        first, _, others = bare.partition(" ")
        race = _race(first) or ""
        trade = others if race else bare
        is_kind = not trade or _ends_in_career(trade)
        if is_kind and not re.search(r"\d", part):
            title.race = title.race or race
            title.careers = title.careers or _careers(trade)
            title.kind = title.kind or part
        elif not (title.kind and _SUBTITLE.match(part)):
            title.rest.append(part)
    return title


def _naming(titles: list[_Title]) -> int | None:
    """Which line has the name: the nearest to the profile that is no subtitle of one just above it."""
    named = [n for n, title in enumerate(titles) if title.name]
    kinds = [n for n, title in enumerate(titles) if title.kind and not title.name]
    near_profile = [n for n in kinds[-_MOST_SUBTITLES:] if len(titles) - n <= _MOST_SUBTITLES + 1]
    under_name = [n for n in near_profile if n - 1 in named]
    if under_name:
        # What stands under “Human Soldier” describes them too.
        named = [n for n in named if n < under_name[-1]]
    nearest = named[-_MOST_SUBTITLES - 1 :]
    plain = [n for n in nearest if not _SUBTITLE.match(titles[n].name)]
    if plain:
        return plain[-1]
    # All read as descriptions, as “Odo of Nuln” does over “Born in Altdorf”.
    return min(nearest, default=None)


def _title_lines(block: Block, name: str) -> list[str]:
    """The lines to read as titles: those above a profile with no name, or a name such as `Hans, Human Soldier`."""
    if not name:
        return name_lines(block)
    if "," in name and not block.caption:
        return [name]
    return []


def identity(block: Block) -> tuple[str, str, list[str]]:
    """A block's name, race and careers: from under their headings, or else from the lines above the profile."""
    name = block.caption or block.text("name")
    race = block.text("race")[:MAX_NAME]
    careers = _careers(block.text("career")[:200])
    past = []
    for entry in block.text("past")[:200].split(","):
        past += _careers(entry)
    titles = [_read_title(line) for line in _title_lines(block, name)]
    at = _naming(titles)
    if at is not None:
        name = titles[at].name
        titles = titles[at:]
    elif titles:
        name = ""
    for title in reversed(titles):
        # One with no name goes by their kind, such as “Human Soldier”.
        name = name or title.kind
        race = race or title.race
        careers = careers or title.careers
        past = [*title.past, *past]
    if careers:
        careers = [*past, *careers]
    return name, _race(race) or race, careers
