"""The upgrade to format 4 of what any document can hold, however deep: sheets, weapons, castings and turns."""

from collections import Counter
from typing import Any

from rules.book.armour import MAX_POINTS, PIECES, Location, points_of
from rules.book.skills import CHANNELLING, skill_names_as_listed
from rules.book.weapons import WEAPONS, Quality
from rules.character.ammunition import unbundled
from rules.character.sheet import MAX_COUNT
from rules.text.names import split_brackets

Part = dict[str, Any]

_NEW_QUALITIES = (Quality.BALANCED, Quality.EXPERIMENTAL, Quality.PUMMELLING, Quality.SHRAPNEL)
_GAINED = {"Bola": (Quality.SNARE,), "Whip": (Quality.FAST, Quality.SNARE)}
_LAYERS = ("leather", "mail", "plate")


def gear_and_spells_by_the_book(part: Any) -> Any:
    """Upgrade a part of a document, and every part within it. Each is known by its keys."""
    if isinstance(part, list):
        return [gear_and_spells_by_the_book(item) for item in part]
    if not isinstance(part, dict):
        return part
    part = {key: gear_and_spells_by_the_book(value) for key, value in part.items()}
    if isinstance(part.get("weapons"), list) and isinstance(part.get("armour"), dict):
        weapons = [_as_listed(weapon) for weapon in part["weapons"]]
        armour = _one_piece_a_layer(part["armour"], part.get("worn", []))
        return {**part, "armour": armour, "weapons": weapons, "trappings": _counted(part.get("trappings", {}))}
    if isinstance(part.get("switched"), list) and "stood_up" in part:
        part["half_spent"] = part.pop("stood_up")
    for caster, cast in (("attacker", "act"), ("caster", "cast")):
        if isinstance(part.get(cast), dict) and "spell" in part[cast]:
            return {**part, cast: _with_its_test(part[cast], part[caster]["sheet"])}
    return part


def _one_piece_a_layer(armour: Part, worn: list[str]) -> Part:
    """Correct the points that came from adding up pieces of one material. Points that were typed stay."""
    if not all(map(PIECES.lists, worn)):
        return armour
    pieces = worn
    if suits := [piece for piece in worn if piece.startswith("Full ")]:
        suit = max(suits, key=_layer)
        pieces = [suit, *(piece for piece in worn if _layer(piece) > _layer(suit))]
    right = points_of(worn)
    corrected = dict(armour)
    for place in Location:
        added_up = min(MAX_POINTS, sum(points_of([piece])[place] for piece in pieces))
        if armour.get(place) == added_up:
            corrected[place] = right[place]
    return corrected


def _counted(trappings: dict[str, int]) -> dict[str, int]:
    """Turn `Arrows (20)` into twenty arrows, which can be shot one by one."""
    counts: Counter[str] = Counter()
    for trapping, count in trappings.items():
        name, each = unbundled(trapping) or (trapping, 1)
        counts[name] += each * count
    return {name: min(count, MAX_COUNT) for name, count in counts.items()}


def _layer(piece: str) -> int:
    return _LAYERS.index(PIECES[piece]["layer"])


def _as_listed(weapon: Part) -> Part:
    """Give a listed weapon the qualities, and a listed spell the damage, that the tables lacked."""
    listed = WEAPONS.exact(split_brackets(weapon["name"])[0])
    if listed is None or listed.kind != weapon["kind"]:
        return weapon
    if weapon.get("damage") is None and weapon.get("casting_number", 0) == listed.casting_number:
        weapon = {**weapon, "damage": listed.damage}
    own = weapon.get("qualities", [])
    gained = [new for new in listed.qualities if new in (*_NEW_QUALITIES, *_GAINED.get(listed.name, ()))]
    return {**weapon, "qualities": [*own, *(new for new in gained if new not in own)]}


def _with_its_test(cast: Part, caster: Part) -> Part:
    """Write down what a casting was rolled with, which format 3 read from its caster each time."""
    steps = [{"label": "modifier", "value": cast.pop("modifier")}]
    steps += [{"label": each["name"], "value": each["modifier"]} for each in caster.get("conditions", ())]
    test = {
        "mag": caster["profile"]["Mag"],
        "channelling": CHANNELLING in skill_names_as_listed(tuple(caster["skills"])),
        "casting_number": cast["spell"]["casting_number"],
        "steps": steps,
        "ingredient": cast.pop("ingredient", 0),
    }
    first = cast.get("before_fortune")
    return {**cast, "test": test, "before_fortune": first and {"roll": first}}
