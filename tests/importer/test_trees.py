import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.importer.sheet.schemes import read_schemes
from bot.importer.sheet.sheets import read_sheets
from rules.book.armour import by_zone, describe_armour
from rules.book.profile import Stat
from rules.errors import Refusal

SAMPLES = Path(__file__).parent.parent / "statblocks"
EXPECTED = json.loads((SAMPLES / "layouts" / "expected.json").read_text(encoding="utf-8"))
LAYOUTS = [name for name in EXPECTED if name.endswith(".json")]
SCHEMAS = sorted((SAMPLES / "trees").glob("*.json"))
VALUES_OF_HANS = (41, 30, 35, 40, 32, 28, 33, 25, 1, 12, 4, 0)
STATS = {stat.lower(): value for stat, value in zip(Stat, VALUES_OF_HANS, strict=True)}
FRENCH_LABELS = ["CC", "CT", "F", "E", "Ag", "Int", "FM", "Soc", "A", "B", "M", "Mag"]
POLISH_LABELS = ["WW", "US", "K", "Odp", "Zr", "Int", "SW", "Ogd", "A", "Żyw", "Sz", "Mag"]
HANS = {"name": "Hans", **STATS}


def read(tree):
    (reading,) = read_sheets(json.dumps(tree))
    return reading


def said(reading):
    return " ".join(reading.notes)


def profile(sheet):
    return {stat.lower(): value for stat, value in sheet.profile.items()}


@pytest.mark.parametrize("path", SCHEMAS, ids=lambda path: path.stem)
def test_one_character_in_each_schema(path):
    (reading,) = read_sheets(path.read_text(encoding="utf-8"))
    sheet = reading.sheet
    assert (sheet.name, sheet.race, sheet.careers) == ("Odo", "Human", ("Hunter", "Soldier"))
    assert list(sheet.profile.values()) == [41, 41, 33, 38, 34, 30, 29, 35, 1, 12, 4, 0]
    assert (sheet.wounds, sheet.fate, sheet.insanity, sheet.pennies) == (7, 2, 1, 720)
    assert (sheet.skills, sheet.talents) == ({"Search": 10, "Heal": 0}, ("Marksman",))
    assert [(weapon.name, weapon.numbers) for weapon in sheet.weapons] == [("Old Cleaver", "SB+1, Impact")]
    assert (sheet.armour, sheet.worn) == (by_zone(0, 0, 2, 0), ("Mail Shirt",))
    assert dict(sheet.trappings) == {"Torch": 2, "Helmet": 1}
    assert "Rusty" in said(reading)
    assert "gender" in said(reading).lower()


@pytest.mark.parametrize(
    "tree",
    [
        {"player": {"name": "Sam"}, "playerName": "Sam", **HANS},
        {"name": "Sam", "character": HANS},
        {"name": "My bestiary", "monsters": [HANS]},
        {**HANS, "title": "Sir", "god": {"name": "Sigmar"}, "horse": {**STATS, "name": "Dobbin", "ws": 25}},
        {"info": {"name": "Hans"}, "numbers": STATS},
        {"name": "Hans", "stats": [{"name": key, "value": value} for key, value in STATS.items()]},
        {"name": "Hans", "stats": [{"type": "starting", **STATS, "ws": 31}, {"type": "current", **STATS}]},
        {"name": "Hans", "base": {**STATS, "ws": 31}, "advances": {"ws": 10}},
        {"name": "Hans", "talents": ["Flee!"], **{f"current_{key}": value for key, value in STATS.items()}},
        {"name": "Hans", **{f"{key}_current": value for key, value in STATS.items()}},
        {"name": "Hans", "stats": {key: [value, 0, value] for key, value in STATS.items()}},
        {"nom": "Hans", **dict(zip(FRENCH_LABELS, VALUES_OF_HANS, strict=True))},
        {"imię": "Hans", "cechy": dict(zip(POLISH_LABELS, VALUES_OF_HANS, strict=True)), "S": 3},
    ],
)
def test_other_shapes(tree):
    reading = read(tree)
    assert (reading.sheet.name, profile(reading.sheet), reading.lacking) == ("Hans", STATS, ())


@pytest.mark.parametrize(
    "skills",
    [
        "Swim\nSearch +10",
        [{"name": "Swim", "level": "taken"}, {"name": "Search", "level": "+10"}, {"name": "Row", "level": "untrained"}],
        {"swim": True, "search": 10, "row": False},
        {"basic": [{"name": "Swim", "level": 1}], "advanced": [{"name": "Search", "level": 2}]},
        {"Swim": {"taken": True}, "Search": {"taken": True, "+10": True}, "Row": {"taken": False}},
    ],
)
def test_skills(skills):
    reading = read({**HANS, "skills": skills})
    assert (reading.sheet.skills, reading.notes) == ({"Swim": 0, "Search": 10}, ())


@pytest.mark.parametrize(
    "armour",
    [
        [0, 1, 3, 0],
        {"arms": {"ap": 1}, "torso": {"ap": 3}},
        ["Leather Jack", {"name": "Mail Shirt"}, {"name": "Helmet", "equipped": False}],
        [{"name": "Leather Jack"}, {"name": "Scales", "ap": 2, "locations": ["body"]}],
    ],
)
def test_armour(armour):
    reading = read({**HANS, "armour": armour})
    assert (describe_armour(reading.sheet.armour), reading.notes) == ("head 0, arms 1, body 3, legs 0", ())


def test_weapons_keep_their_numbers_and_an_unclear_damage_is_named():
    weapons = [
        {"name": "Old Axe", "damage": "SB+1", "qualities": [{"name": "Slow"}], "hasImpact": True},
        {"name": "Dart", "damageBase": "sb", "damageModifier": -2, "isRanged": True},
        {"name": "Sword", "damage": 3},
    ]
    reading = read({**HANS, "weapons": weapons})
    assert [weapon.numbers for weapon in reading.sheet.weapons] == ["SB+1, Slow, Impact", "SB-2", "SB"]
    assert reading.notes == ("Not read: weapons[Sword].damage.",)


def test_advances_and_wounds_left():
    sheet = read({**HANS, "ws": {"starting": 31, "advance": 15, "current": 41}, "currentWounds": 5}).sheet
    assert (sheet.advances, sheet.wounds) == ({"WS": 10}, 5)
    assert read({**HANS, "ws": {"starting": 31, "advances": 2}}).lacking == ("WS",)


def test_several_characters_and_what_lies_around_them():
    readings = read_sheets(json.dumps({"version": 2, "Hans": STATS, "Greta": {"stats": STATS}}))
    assert [(each.sheet.name, each.notes) for each in readings] == [("Hans", ("Not read: version.",)), ("Greta", ())]


@pytest.mark.parametrize(
    "tree",
    [
        {"name": "Sapper", "advances": {"ws": 10, "w": 2}, "skills": ["Swim"], "exits": ["Veteran"]},
        {"name": "Sapper", "ws": "+10%", "w": "+2", "skills": "Swim", "careerExits": "Veteran"},
        {
            "name": "Sapper",
            "type": "career",
            "system": {"careerWS": 10, "careerWounds": 2, "careerSkills": "Swim", "careerExits": "Veteran"},
        },
    ],
)
def test_a_career(tree):
    (career,) = read_schemes(json.dumps(tree))
    assert (career.name, career.skills, career.exits) == ("Sapper", ("Swim",), ("Veteran",))
    assert career.scheme == {"WS": 10, "W": 2}


FOURTH = {key: {"initial": 30, "advances": 3} for key in ("ws", "bs", "s", "t", "i", "ag", "dex", "int", "wp", "fel")}


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (json.dumps({"name": "Odo", "type": "character", "system": {"characteristics": FOURTH}}), "4th edition"),
        ('{"x":' * 100 + "1" + "}" * 100, "nested too deeply"),
        (json.dumps([HANS] * 201), "more than 200"),
        ('{"name": "Hans"}', "no profile"),
        ('{"name": "Hans", "KG": 41, "BF": 30, "ST": 35, "WI": 40, "GE": 32}', "in German"),
    ],
    ids=["edition", "depth", "many", "nothing", "language"],
)
def test_refusals(text, why):
    with pytest.raises(Refusal, match=why):
        read_sheets(text)


def objects_in(tree, path=()):
    if isinstance(tree, dict):
        yield path, tree
    if isinstance(tree, dict | list):
        for key, inner in tree.items() if isinstance(tree, dict) else enumerate(tree):
            yield from objects_in(inner, (*path, key))


NONSENSE = st.text("qxzjv", min_size=5, max_size=9)
VALUES = st.one_of(NONSENSE, st.integers(1, 999), st.just(True))


@settings(max_examples=400)
@given(
    st.sampled_from([*(SAMPLES / "layouts" / name for name in LAYOUTS), *SCHEMAS]),
    NONSENSE,
    st.one_of(VALUES, st.lists(VALUES, min_size=1, max_size=2), st.dictionaries(NONSENSE, VALUES, min_size=1)),
    st.data(),
)
def test_a_key_anywhere_is_used_or_named(path, key, value, data):
    tree = json.loads(path.read_text(encoding="utf-8"))
    above, place = data.draw(st.sampled_from(list(objects_in(tree))))
    place[key] = value
    reading = read(tree)
    assert "{" not in said(reading)
    if key in (repr(reading.sheet) + said(reading)).lower():
        return
    # Otherwise a path ends at something above it. An entry of a list goes by its name.
    ends, inner = [], tree
    for step in above:
        inner = inner[step]
        ends.append(step if isinstance(step, str) else f"[{inner.get('name', step + 1)}]")
    named = [excerpt.text for doubt in reading.doubts for excerpt in doubt.excerpts]
    assert any(text.endswith(tuple(ends)) for text in named)
