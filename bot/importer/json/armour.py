"""Armour, from points by location and from pieces that may bring points of their own."""

import re
from collections import Counter

from bot.importer.json.keys import heading_of, words
from bot.importer.json.lists import ListItem, is_taken, items_in, use_count
from bot.importer.json.nodes import Node
from bot.importer.words import CARRIED, HeadedText
from rules.book.armour import PLACES, ZONES, Location, describe_armour, points_of
from rules.book.typed_armour import piece_named
from rules.text.names import fold

_POINTS = words("ap points armourpoints armorpoints pz")
_PLACES: dict[str, tuple[Location, ...]] = {
    **{fold(name): places for name, places in PLACES},
    **{
        word: PLACES[name]
        for name, text in {
            "head": "glowa tete",
            "arms": "arm rece ramiona bras",
            "body": "korpus tulow corps",
            "legs": "leg nogi jambes",
            "left arm": "armleft larm lewareka",
            "right arm": "armright rarm prawareka",
            "left leg": "legleft lleg lewanoga",
            "right leg": "legright rleg prawanoga",
        }.items()
        for word in words(text)
    },
}
_AROUND_PLACE = re.compile(r"^(?:armou?r(?:points)?|ap|pz|zbroja|pancerz)|(?:armou?r(?:points)?|ap|points)$")


def places_in_key(word: str) -> tuple[Location, ...]:
    """Where the points under a key such as `Armor_head` or `bodyAP` are."""
    place, marks = _AROUND_PLACE.subn("", word)
    if not marks:
        return ()
    return _PLACES.get(place, ())


def _by_place(node: Node) -> dict[Location, int]:
    """Use and return the points under those of a node's keys that are locations."""
    points = {}
    for child in node.children:
        value = child.filled(*_POINTS) or child
        places = _PLACES.get(child.word) or places_in_key(child.word)
        if places and value.integer is not None and value.integer >= 0:
            value.use()
            points.update(dict.fromkeys(places, value.integer))
    return points


def _points_of_piece(details: Node) -> dict[Location, int]:
    """The points that a piece's own keys give each location."""
    if points := _by_place(details):
        return points
    inner = details.get("maxap", *_POINTS, "locations")
    if inner and (points := _by_place(inner)):
        return points
    return _points_where_covered(details)


def _points_where_covered(details: Node) -> dict[Location, int]:
    """A piece's one number of points, on each location that it lists or ticks."""
    value = details.filled(*_POINTS)
    if not value or not value.integer or value.integer < 0:
        return {}
    nodes = []
    if where := details.get("locations", "location", "covers", "lokacje"):
        nodes = where.as_list()
    named = [fold(part) for node in nodes for part in re.split(r"[,;/&]| and ", node.text)]
    covered = [child for child in details.children if child.word in _PLACES and child.flag]
    named += [child.word for child in covered]
    if not named or not all(word in _PLACES for word in named):
        return {}
    for node in (value, *nodes, *covered):
        node.use()
    return {place: value.integer for word in named for place in _PLACES[word]}


class Wardrobe:
    """All that one character's JSON says of armour."""

    def __init__(self) -> None:
        # Points given for the whole character, which pieces do not add to.
        self.stated: dict[Location, int] = {}
        self.texts: list[HeadedText] = []
        self.pieces: list[tuple[str, dict[Location, int]]] = []
        self.carried: list[str] = []

    def add_points(self, places: tuple[Location, ...], node: Node) -> None:
        """Take a node's number as the points of these locations, unless one of them has points already."""
        if node.integer is not None and node.integer >= 0 and not any(place in self.stated for place in places):
            node.use()
            self.stated.update(dict.fromkeys(places, node.integer))

    def add(self, node: Node, heading: str) -> None:
        """Read whatever stands under a key such as `armour` or `armourPoints`."""
        if node.is_list and len(node.children) == len(ZONES) and all(c.integer is not None for c in node.children):
            for places, child in zip(ZONES.values(), node.children, strict=True):
                self.add_points(places, child)
        elif node.text and not node.is_bool and not node.filled("name"):
            self.texts.append(HeadedText(heading, node.key, node.use_lines()))
        elif not node.filled("name") and (points := _by_place(node)):
            self.stated.update(points)
            for child in node.children:
                if child.word in _PLACES and (name := child.filled("name", "item", "piece")):
                    self.pieces.append((name.use(), {}))
                elif child.word in ("pieces", "worn", "items") or heading_of(child.word) == "armour":
                    self.add(child, "armour")
        else:
            for child in node.children:
                if child.word in _POINTS:
                    self.add(child, "points")
            for item in items_in(node):
                if item.details.word not in _POINTS and not item.details.leaf.used:
                    self.add_piece(item)

    def add_piece(self, item: ListItem, *, worn: bool | None = None) -> None:
        """Add a piece as worn or as carried. With `worn` None, the item's own keys say which."""
        if item.value and item.details.word in _PLACES and not item.value.is_bool:
            self.pieces.append((item.value.use(), {}))
            return
        if is_taken(item) is False:
            return
        if worn is None:
            worn = item.details.use_flag("worn", "equipped", "isequipped", "isworn")
        count = item.details.filled("quantity")
        if count and count.integer == 1:
            use_count(item)
        if worn is False:
            self.carried.append(item.use_name())
        elif item.is_text and re.search(r"\d", item.name):
            self.texts.append(HeadedText("armour", "armour", item.use_name()))
        else:
            self.pieces.append((item.use_name(), _points_of_piece(item.details)))

    def _total(self) -> dict[Location, int]:
        """The stated points, or else the pieces' sum. Empty if neither they nor any piece gives a number."""
        if self.stated or not any(any(points.values()) for _, points in self.pieces):
            return self.stated
        by_name = (piece_named(name) for name, points in self.pieces if not any(points.values()))
        total = Counter(points_of(filter(None, by_name)))
        for _, points in self.pieces:
            total.update(points)
        return dict(total)

    def headed_texts(self) -> list[HeadedText]:
        """The points, the pieces and the spares, as a stat block would list them."""
        found = list(self.texts)
        total = self._total()
        if total:
            points = {place: total.get(place, 0) for place in Location}
            found.append(HeadedText("points", "armour", describe_armour(points)))
        for name in dict.fromkeys(name for name, _ in self.pieces):
            if total and not piece_named(name):
                # Where the points are known, a piece that is not listed is kept among the trappings.
                found.append(HeadedText("trappings", "armour", name))
            else:
                found.append(HeadedText("armour", "armour", name))
        return found + [HeadedText("trappings", CARRIED, name) for name in self.carried]
