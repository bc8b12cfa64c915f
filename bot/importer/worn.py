"""A stat block's armour: points by location, pieces, or only “Medium Armour”."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from bot.importer.block import Block
from bot.importer.doubts import Doubt, DoubtKind, Excerpt
from bot.importer.entries import offers_choice, split_entries
from rules.book.armour import MAX_POINTS, NO_ARMOUR, Armour, Location, Worn, points_of
from rules.book.typed_armour import piece_after, read_points
from rules.errors import Refusal
from rules.text.names import fold, split_brackets

# The book's basic armour, from memory: the same points everywhere.
_CLASSES = {"light": 1, "medium": 3, "heavy": 5, "lekki": 1, "sredni": 3, "ciezki": 5}
_CLASSES |= {"lekka": 1, "srednia": 3, "ciezka": 5, "legere": 1, "moyenne": 3, "lourde": 5}
_POLISH_PLACES = {"głowa": "head", "ręce": "arms", "ramiona": "arms", "korpus": "body", "tułów": "body", "nogi": "legs"}
_PLACES = _POLISH_PLACES | {"tête": "head", "bras": "arms", "corps": "body", "jambes": "legs"}
_CRAFT = re.compile(r"(?i)\b(?:(?:best|good|common|poor)[- ](?:craftsmanship|quality)|an?|suit of)\s+")
_POINTS_AFTER = re.compile(r"(?i)\s*\(?\s*(?:AP ?)?\+?(\d)\s*(?:APs?|PZ|points?)?\s*\)?(?=\s*(?:[,;)]|and\b|\.?$))")
_PLACE = r"(?:the )?(?:head|arms|body|legs|all(?: locations)?)\b"
# `2 on all locations` and `1 AP arms, body`, where the number comes first and holds for each place.
_POINTS_FIRST = re.compile(
    rf"(?i)\b(\d) (?:(?:APs?|points?) (?:on |to )?|on |to )({_PLACE}(?:(?:, ?| and | ?[/&] ?){_PLACE})*+)(?!:? ?\d)"
)
_HAS_PLACE = re.compile(r"(?i)\b(?:head|arms?|body|legs?|torso|chest|all)\b")


@dataclass
class _Listing:
    """What a list of armour names."""

    # Each piece, and the points that the text gives it, if it does.
    pieces: dict[str, int | None] = field(default_factory=dict)
    # Light, medium or heavy as written, and its points.
    basic: tuple[str, int] | None = None
    unknown: list[str] = field(default_factory=list)
    spent: list[str] = field(default_factory=list)


def _class_of(name: str) -> int | None:
    """The points of light, medium or heavy armour, or None for any other name."""
    return _CLASSES.get(fold(re.sub(r"(?i)\b(?:armou?r|armure|pancerz|zbroja)\b", "", name)))


def _piece(name: str, previous: str | None = None) -> str | None:
    """The listed piece that a name stands for, if any."""
    return piece_after(previous, _CRAFT.sub("", name))


def _listing(text: str) -> _Listing:
    found = _Listing()
    # `Helmet (2 AP)` becomes `Helmet =2`, so that any other bracket can part entries.
    text = _POINTS_AFTER.sub(r" =\1", text)
    text = re.sub(r"(?i)[()]|\b(?:over|under|with)\b", ",", text)
    for entry in split_entries(text):
        name, _, digit = (part.strip() for part in entry.partition("="))
        stated = None
        if digit.isdecimal() and int(digit) <= MAX_POINTS:
            stated = int(digit)
        if piece := _piece(name, next(reversed(found.pieces), None)):
            found.pieces[piece] = stated
            found.spent.append(_CRAFT.sub("", name))
        elif points := _class_of(name):
            if stated is not None:
                points = stated
            found.basic = (name, points)
            found.spent.append(name)
        elif split_entries(name):
            found.unknown.append(name)
    return found


def is_armour(text: str) -> bool:
    """Whether a piece of text names armour, or gives points by location."""
    found = _listing(text)
    if found.pieces or found.basic:
        return True
    return bool(_HAS_PLACE.search(text) and re.search(r"\d", text))


def _worn_text(block: Block) -> str:
    """The block's armour, with `1 AP on arms, body` rewritten as `(arms 1, body 1)`."""

    def by_place(found: re.Match[str]) -> str:
        block.spent.append(found[0])
        points = ", ".join(f"{place} {found[1]}" for place in _HAS_PLACE.findall(found[2]))
        before = found.string[: found.start()]
        in_brackets = before.count("(") > before.count(")")
        return points if in_brackets else f"({points})"

    return _POINTS_FIRST.sub(by_place, block.text("armour")[:1000])


def _by_location(text: str) -> str:
    """Rewrite points by location in the form that `read_points` takes."""
    # A sheet prints the rolls that hit each location beside it.
    text = re.sub(r" ?\(?\b\d\d[-–]1?\d\d\b\)?", "", text)
    text = re.sub(r"\w+", lambda word: _PLACES.get(word[0].lower(), word[0]), text)
    return text.replace("+", " ").rstrip(".")


def _piece_by_piece(block: Block, worn: str) -> Armour | None:
    """Add up the points of `Mail Shirt (Body 2), Helmet (Head 2)`. None if they are not given that way."""
    given: list[tuple[str | None, Armour]] = []
    plain: list[str | None] = []
    for entry in split_entries(worn):
        name, bracketed = split_brackets(entry)
        if not (_HAS_PLACE.search(_by_location(bracketed)) and re.search(r"\d", bracketed)):
            plain.append(_piece(name))
            continue
        try:
            given.append((_piece(name), read_points(_by_location(bracketed))))
        except Refusal:
            return None
    # One bracket after several pieces is their total, unless it is just what its own piece gives.
    if len(given) < 2 and not any(piece and points == points_of([piece]) for piece, points in given):
        return None
    layers = [points_of(filter(None, plain)), *(points for _, points in given)]
    block.spent += re.findall(r"\([^()]*\d[^()]*\)", worn)
    return {place: min(MAX_POINTS, sum(layer[place] for layer in layers)) for place in Location}


def _stated_points(block: Block, worn: str, listed: _Listing, doubts: list[Doubt]) -> Armour | None:
    """The points by location that the text gives, if it gives any that can be read."""
    texts = [block.text("points")[:200]]
    if not texts[0] and (summed := _piece_by_piece(block, worn)):
        return summed
    if _HAS_PLACE.search(_by_location(worn)) or not (listed.pieces or listed.basic):
        texts += [*re.findall(r"\(([^()]*\d[^()]*)\)", worn), worn]
    for text in texts:
        if re.search(r"\d", text):
            with suppress(Refusal):
                armour = read_points(_by_location(text))
                block.spent.append(text)
                return armour
            if text != worn or len(texts) == 2:
                doubts.append(Doubt.about(DoubtKind.BAD_ARMOUR_POINTS, text))
    return None


def _is_about_points(entry: str) -> bool:
    return bool(re.search(r"\d", entry) or _HAS_PLACE.search(_by_location(entry)))


def _points_of(pieces: dict[str, int | None]) -> Armour:
    """The pieces' armour. Points that the text gives a piece stand in for its listed ones."""
    armour = dict(points_of(pieces))
    for piece, stated in pieces.items():
        for place, listed in points_of([piece]).items():
            if listed and stated is not None:
                armour[place] = max(0, min(MAX_POINTS, armour[place] + stated - listed))
    return armour


def armour_of(block: Block, doubts: list[Doubt]) -> tuple[Armour, Worn]:
    """A block's armour points and worn pieces. Points by location win over pieces, and pieces over a class."""
    text = _worn_text(block)
    listed = _listing(text)
    block.spent += listed.spent
    if (stated := _stated_points(block, text, listed, doubts)) is not None:
        unlisted = [name for name in listed.unknown if not _is_about_points(name)]
        if unlisted:
            doubts.append(Doubt(DoubtKind.UNLISTED_PIECES, tuple(map(Excerpt, unlisted))))
        return stated, tuple(listed.pieces)
    if offers_choice(text):
        doubts.append(Doubt(DoubtKind.CHOICE))
    if listed.unknown:
        doubts.append(Doubt(DoubtKind.UNKNOWN_ARMOUR, tuple(map(Excerpt, listed.unknown))))
    if listed.pieces:
        return _points_of(listed.pieces), tuple(listed.pieces)
    if listed.basic is None:
        return NO_ARMOUR, ()
    name, points = listed.basic
    doubts.append(Doubt.about(DoubtKind.BASIC_ARMOUR, name, numbers=(points,)))
    return dict.fromkeys(Location, points), ()
