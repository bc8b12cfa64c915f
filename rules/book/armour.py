"""Hit locations and the armour on them."""

import re
from collections.abc import Iterable, Mapping
from enum import StrEnum

from rules import data
from rules.errors import Refusal, quote
from rules.text.names import Index, fold, split_list
from rules.text.polish import POLISH


class Location(StrEnum):
    """Where on the body a hit lands."""

    HEAD = "head"
    RIGHT_ARM = "right arm"
    LEFT_ARM = "left arm"
    BODY = "body"
    RIGHT_LEG = "right leg"
    LEFT_LEG = "left leg"


Armour = Mapping[Location, int]
# The names of pieces.
Worn = tuple[str, ...]

MAX_POINTS = 5
NO_ARMOUR: Armour = dict.fromkeys(Location, 0)
ZONES = {
    "head": (Location.HEAD,),
    "arms": (Location.RIGHT_ARM, Location.LEFT_ARM),
    "body": (Location.BODY,),
    "legs": (Location.RIGHT_LEG, Location.LEFT_LEG),
}
PIECES = Index("piece of armour", [(row["name"], row) for row in data.rows("armour")], POLISH)

_HIGHEST_SPOTS = tuple(zip((15, 35, 55, 80, 90, 100), Location, strict=True))
_LAYERS = ("leather", "mail", "plate")
PLACES = Index(
    "location",
    [
        *ZONES.items(),
        *((place.value, (place,)) for place in Location),
        *((word, ZONES["body"]) for word in ("torso", "chest")),
        ("all", tuple(Location)),
    ],
)
_POINTS = re.compile(r"([^\W\d_][^\d,;/]{0,20}?)[\s:=]*([-+]?)(\d{1,3})")
_NOTHING = ("", "none", "-", "—")
_ADVICE = "Give pieces (leather jack, mail shirt), one number, or head 0, arms 1, body 3, legs 0."


def location_of(spot: int) -> Location:
    """The location that a number from 1 to 100 stands for."""
    return next(location for highest, location in _HIGHEST_SPOTS if spot <= highest)


def swap_digits(roll: int) -> int:
    """Read a d100 roll backwards, which gives the hit location: 23 is 32."""
    if roll == 100:
        return 100
    tens, units = divmod(roll, 10)
    return 10 * units + tens


def by_zone(*points: int) -> Armour:
    """Armour from the points on head, arms, body and legs."""
    armour = {}
    for places, value in zip(ZONES.values(), points, strict=True):
        for place in places:
            armour[place] = value
    return armour


def read_armour(text: str) -> Armour:
    """Read pieces, one number for everywhere, four for the zones, or `head 0, body 3`."""
    text = text.strip()
    if fold(text) in _NOTHING:
        return NO_ARMOUR
    if re.fullmatch(r"-?\d{1,3}", text):
        return dict.fromkeys(Location, _read_points(text))
    if re.fullmatch(r"\d(\s*[/,; ]\s*\d){3}", text):
        return by_zone(*map(_read_points, re.findall(r"\d", text)))
    if not re.search(r"\d", text):
        return points_of(pieces_in(text))
    return _with_points(NO_ARMOUR, text)


def pieces_in(text: str) -> tuple[str, ...]:
    """The pieces that a list names; none if it gives numbers instead."""
    if re.search(r"\d", text) or fold(text) in _NOTHING:
        return ()
    names = split_list(re.sub(r"(?i)\band\b| i |[&+]", ",", text))
    return tuple(PIECES.find(name, _ADVICE)["name"] for name in names)


def points_of(pieces: Iterable[str]) -> Armour:
    """The points that these pieces give on each location when they are worn together."""
    return _wear([PIECES[name] for name in pieces])


def put_on(armour: Armour, worn: Worn, piece: str) -> tuple[Armour, Worn]:
    """Put on a piece, and return the points and the pieces. Points that no known piece accounts for stay."""
    if piece in worn:
        raise Refusal(f"{piece} is worn already.")
    with_piece = (*worn, piece)
    before = points_of(worn)
    after = points_of(with_piece)
    if _is_suit(PIECES[piece]):
        points = {place: max(armour[place], after[place]) for place in Location}
    else:
        points = {place: min(MAX_POINTS, armour[place] + after[place] - before[place]) for place in Location}
    return points, with_piece


def take_off(armour: Armour, worn: Worn, piece: str) -> tuple[Armour, Worn]:
    """Take off a piece, and return the points and the pieces.

    Where only points are known, a piece can come off if there are enough of them to be it.
    """
    others = tuple(name for name in worn if name != piece)
    before = points_of((*others, piece))
    after = points_of(others)
    if piece not in worn and any(armour[place] < before[place] for place in Location):
        raise Refusal(f"{piece} is not worn. The armour is {describe_armour(armour)}.")
    if piece not in worn and before == after:
        raise Refusal(f"{piece} is part of a full suit. Name the pieces that stay, or give points, as in head 0.")
    points = {place: max(0, armour[place] - before[place] + after[place]) for place in Location}
    return points, others


def edit_armour(armour: Armour, worn: Worn, text: str) -> tuple[Armour, Worn]:
    """Change the points and the pieces as typed.

    `+Helmet`, `-Helmet`, `head 2` and `body +1` change only that. Pieces with no sign, or bare numbers, replace.
    """
    text = text.strip().replace("−", "-")
    has_digits = re.search(r"\d", text)
    has_letters = re.search(r"[^\W\d_]", text)
    if has_digits and has_letters:
        return _with_points(armour, text), worn
    entries = split_list(text)
    if re.fullmatch(r"[-+] ?\d", text):
        return _with_points(armour, f"all {text}"), worn
    has_signed_piece = any(re.match(r"[-+] ?[^\W\d_]", entry) for entry in entries)
    if not has_signed_piece:
        return read_armour(text), tuple(dict.fromkeys(pieces_in(text)))
    for entry in entries:
        for piece in pieces_in(entry.removeprefix("-")):
            if entry.startswith("-"):
                armour, worn = take_off(armour, worn, piece)
            else:
                armour, worn = put_on(armour, worn, piece)
    return armour, worn


def _with_points(old: Armour, text: str) -> Armour:
    """Set or change the points that `head 0, body +1` names. Other locations stay as they are."""
    if text[0].isdigit():
        # Turn `1 head` round.
        text = re.sub(r"(\d) ?([^\W\d_][^\d,;/]{0,20})", r"\2 \1 ", text)
    if re.search(r"\w", _POINTS.sub("", text)):
        raise Refusal(f"{quote(text)} cannot be read as armour. {_ADVICE}")
    armour = dict(old)
    for name, sign, points in _POINTS.findall(text):
        for place in PLACES.find(name, _ADVICE):
            if sign:
                changed = armour[place] + int(sign + points)
                armour[place] = _read_points(str(changed))
            else:
                armour[place] = _read_points(points)
    return armour


def _is_suit(piece: dict[str, str]) -> bool:
    return piece["name"].startswith("Full ")


def _read_points(text: str) -> int:
    if not 0 <= int(text) <= MAX_POINTS:
        raise Refusal(f"Armour runs from 0 to {MAX_POINTS} points on a location, so it cannot be {text}.")
    return int(text)


def _wear(pieces: list[dict[str, str]]) -> Armour:
    """Add up the points of pieces. A full suit already includes its own layer and those under it."""
    if suits := [piece for piece in pieces if _is_suit(piece)]:
        suit = max(suits, key=_layer)
        pieces = [suit, *(piece for piece in pieces if _layer(piece) > _layer(suit))]
    totals = [sum(int(piece[zone]) for piece in pieces) for zone in ZONES]
    return by_zone(*(min(MAX_POINTS, total) for total in totals))


def _layer(piece: dict[str, str]) -> int:
    return _LAYERS.index(piece["layer"])


def describe_armour(armour: Armour) -> str:
    """Armour as `head 0, arms 1, body 3, legs 0`, which `read_armour` reads back."""
    parts = []
    for zone, places in ZONES.items():
        if len({armour[place] for place in places}) == 1:
            parts.append(f"{zone} {armour[places[0]]}")
        else:
            parts += [f"{place} {armour[place]}" for place in places]
    return ", ".join(parts)
