"""Reading armour as it is typed: pieces by name, and points by location."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from rules.book.armour import MAX_POINTS, NO_ARMOUR, PIECES, PLACES, Armour, Location, by_zone, points_of
from rules.book.craftsmanship import as_a_label
from rules.errors import Refusal, quote
from rules.text.amounts import Change, Sign, is_none, joined_in, plain_signs, read_changes
from rules.text.names import fold, split_brackets

_ALSO_CALLED = {
    "skullcap": "Leather Skullcap",
    "leathercap": "Leather Skullcap",
    "leatherjacket": "Leather Jack",
    "coif": "Mail Coif",
    "helm": "Helmet",
    "platehelm": "Helmet",
    "platehelmet": "Helmet",
    "cuirass": "Breastplate",
}
_POINTS = re.compile(r"([^\W\d_][^\d,;/]{0,20}?)[\s:=]*([-+]?)(\d{1,3})")
_STATED = re.compile(r"(?i)(.+?) ?\(?(?:AP ?)?\+?(\d) ?(?:APs?|points?)?\)?")
_ADVICE = "Give pieces (leather jack, mail shirt), one number, or head 0, arms 1, body 3, legs 0."


def _plain_name(name: str) -> str:
    """A piece's name without its craftsmanship, and without words that people put in or leave out."""
    base, _ = split_brackets(as_a_label(re.sub(r"(?i)^(?:an? )?(?:(?:suit|pair|set) of )?", "", name.strip())))
    base = re.sub(r"(?i)\bchain(?:[- ]?mail)?\b", "Mail", re.sub(r"(?i) armou?r$", "", base))
    return _ALSO_CALLED.get(fold(base), base)


@lru_cache(maxsize=1024)
def piece_named(name: str) -> str | None:
    """The listed piece that a thing is, if it is one: `Full Plate Armour`, `best chain shirt`."""
    if piece := PIECES.exact(_plain_name(name)):
        return piece["name"]
    return None


def piece_after(previous: str | None, name: str) -> str | None:
    """As `piece_named`, where the material may be that of the piece before: `leather jack and leggings`."""
    if piece := piece_named(name):
        return piece
    if previous is None:
        return None
    return piece_named(f"{PIECES[previous]['layer']} {name}")


def unwrapped(thing: str) -> list[str]:
    """The pieces of `Light Armour (Leather Jack and Leather Skullcap)`. Anything else is the one thing that it is."""
    kind, pieces = split_brackets(thing)
    if pieces and re.fullmatch(r"(?i)(?:light|medium|heavy) armou?r", kind):
        return [piece.strip() for piece in re.split(r"(?i),|\band\b", pieces) if piece.strip()]
    return [thing]


class PieceChange(NamedTuple):
    """A piece in a typed list."""

    sign: Sign
    piece: str
    # What the points that were typed with it, as in `Helmet (3)`, add to its listed ones.
    extra: Mapping[Location, int]


def read_armour_changes(text: str) -> list[PieceChange | str]:
    """Each piece of a list such as `+Helmet, -Leather Jack, head 2`, and each entry that gives points, as it is."""
    changes: list[PieceChange | str] = []
    previous = None
    for sign, entry in _entries(plain_signs(text)):
        if _gives_points(entry):
            changes.append(_signed_points(sign, entry))
            continue
        stated = _STATED.fullmatch(entry) if "," not in entry and not _points_in_brackets(entry) else None
        name = stated[1] if stated else entry
        piece = piece_after(previous, name) or PIECES.find(_plain_name(name), _ADVICE)["name"]
        listed = points_of([piece])
        typed = listed
        if stated:
            typed = {place: _read_points(stated[2]) if listed[place] else 0 for place in Location}
        elif bracketed := _points_in_brackets(entry):
            typed = with_points(listed, bracketed)
        changes.append(PieceChange(sign, piece, {place: typed[place] - listed[place] for place in Location}))
        previous = piece
    return changes


def _entries(text: str) -> list[Change]:
    """A list's entries. Those that “and” joins share a sign, unless one has its own."""
    text = re.sub(r"(?i)(?: (?:over|under|with|i) )(?![^()]*\))", " and ", text)
    parts = []
    for change in read_changes(text):
        parts += [change] if _gives_points(change.text) else joined_in(change)
    return [Change(sign, piece) for sign, name in parts for piece in unwrapped(name)]


def _signed_points(sign: Sign, entry: str) -> str:
    """An entry of points with its sign on its number: `-head 1` is `head -1`."""
    return re.sub(r"(?<![-+\d])\d", rf"{sign}\g<0>", entry, count=1)


def _gives_points(entry: str) -> bool:
    """Whether an entry has a number, and no word but those of locations."""
    words = [word for word in re.split(r"[-+\d:=,;/]+", entry) if word.strip()]
    return bool(re.search(r"\d", entry)) and all(PLACES.get(word) for word in words)


def _points_in_brackets(entry: str) -> str:
    """The points by location in `Leather Jack (arms 1, body 1)`, or an empty text."""
    _, bracketed = split_brackets(entry)
    if _gives_points(bracketed) and _POINTS.search(f"{bracketed} 0"):
        return bracketed
    return ""


def read_bare_points(text: str) -> Armour | None:
    """Read `none`, one number for everywhere, or four for the zones. None for any other text."""
    text = plain_signs(text).strip()
    if not text or is_none(text) or re.fullmatch(r"(?i)no armou?r", text):
        return NO_ARMOUR
    if re.fullmatch(r"\d{1,3}", text):
        return dict.fromkeys(Location, _read_points(text))
    if re.fullmatch(r"\d(\s*[/,; ]\s*\d){3}", text):
        return by_zone(*map(_read_points, re.findall(r"\d", text)))
    return None


def read_points(text: str) -> Armour:
    """Read one number for everywhere, four for the zones, or `head 0, body 3`."""
    return read_bare_points(text) or with_points(NO_ARMOUR, text)


def with_points(old: Armour, text: str) -> Armour:
    """Set or change the points that `head 0, body +1` or `+1` names. Other locations stay as they are."""
    text = plain_signs(text).strip()
    if re.fullmatch(r"[-+] ?\d", text):
        text = f"all {text.replace(' ', '')}"
    elif re.match(r"[-+]?\d", text):
        # Turn `1 head` round.
        text = re.sub(r"([-+]?\d) ?([^\W\d_][^-+\d,;/]{0,20})", r"\2 \1 ", text)
    if re.search(r"\w", _POINTS.sub("", text)):
        raise Refusal(f"{quote(text)} cannot be read as armour. {_ADVICE}")
    armour = dict(old)
    for name, sign, points in _POINTS.findall(text):
        for place in PLACES.find(name, _ADVICE):
            if sign:
                armour[place] = _read_points(str(armour[place] + int(sign + points)))
            else:
                armour[place] = _read_points(points)
    return armour


def with_extra(armour: Armour, extra: Mapping[Location, int]) -> Armour:
    """The armour with so many more points on each location, as far as a location can have them."""
    return {place: max(0, min(MAX_POINTS, armour[place] + extra[place])) for place in Location}


def _read_points(text: str) -> int:
    if not 0 <= int(text) <= MAX_POINTS:
        raise Refusal(f"Armour runs from 0 to {MAX_POINTS} points on a location, so it cannot be {text}.")
    return int(text)
