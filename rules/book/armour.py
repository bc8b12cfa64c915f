"""Hit locations and the armour on them."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import cache, lru_cache
from typing import NamedTuple

from rules import data
from rules.errors import Refusal
from rules.text.names import Index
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
# From the skin outwards, each with its points.
_LAYERS = {"leather": 1, "mail": 2, "plate": 2}
# What bare points are taken to be made of.
_LAYERS_OF = ((), ("leather",), ("mail",), ("leather", "mail"), ("mail", "plate"), ("leather", "mail", "plate"))
PLACES = Index(
    "location",
    [
        *ZONES.items(),
        *((place.value, (place,)) for place in Location),
        *((word, ZONES["body"]) for word in ("torso", "chest")),
        ("all", tuple(Location)),
    ],
)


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


@cache
def _cover(piece: str) -> frozenset[tuple[Location, str]]:
    """Each location that a piece covers, with the material. A full suit includes the layers under its own."""
    row = PIECES[piece]
    layers = [row["layer"]]
    if piece.startswith("Full "):
        layers = list(_LAYERS)[: list(_LAYERS).index(row["layer"]) + 1]
    places = [place for zone, places in ZONES.items() if int(row[zone]) for place in places]
    return frozenset((place, layer) for place in places for layer in layers)


def _layers_at(place: Location, pieces: Iterable[str]) -> set[str]:
    return {layer for piece in pieces for where, layer in _cover(piece) if where is place}


def _points_of_layers(layers: Iterable[str]) -> int:
    return sum(_LAYERS[layer] for layer in layers)


def points_of(pieces: Iterable[str]) -> Armour:
    """The points that these pieces give on each location. One piece of each material counts there."""
    worn = list(pieces)
    return {place: _points_of_layers(_layers_at(place, worn)) for place in Location}


def put_on(armour: Armour, worn: Worn, piece: str) -> tuple[Armour, Worn]:
    """Put on a piece, and return the points and the pieces that are then worn.

    A piece comes off, or stays off, where another of its material covers all that it does.
    """
    if piece in worn:
        raise Refusal(f"{piece} is worn already.")
    if any(_cover(piece) <= _cover(other) for other in worn):
        return armour, worn
    points = {}
    for place in Location:
        there = _layers_at(place, worn)
        # Points that no known piece accounts for are read as layers, if the known ones fit that.
        if there <= set(_LAYERS_OF[armour[place]]):
            there = set(_LAYERS_OF[armour[place]])
        points[place] = min(MAX_POINTS, armour[place] + _points_of_layers(_layers_at(place, [piece]) - there))
    staying = [other for other in worn if not _cover(other) <= _cover(piece)]
    return points, (*staying, piece)


class Hindrance(NamedTuple):
    """What armour costs its wearer: percent on tests of Agility, Movement, and points on a casting roll."""

    agility: int = 0
    movement: int = 0
    casting: int = 0


@lru_cache(maxsize=256)
def hindrance_of(worn: Worn) -> Hindrance:
    """What these pieces cost their wearer, in numbers of 0 or less. The worst piece counts, and they do not add up."""
    rows = [PIECES[piece] for piece in worn]
    return Hindrance(*(min((int(row[column]) for row in rows), default=0) for column in Hindrance._fields))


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


def describe_armour(armour: Armour) -> str:
    """Armour as `head 0, arms 1, body 3, legs 0`, which can be typed back."""
    parts = []
    for zone, places in ZONES.items():
        if len({armour[place] for place in places}) == 1:
            parts.append(f"{zone} {armour[places[0]]}")
        else:
            parts += [f"{place} {armour[place]}" for place in places]
    return ", ".join(parts)
