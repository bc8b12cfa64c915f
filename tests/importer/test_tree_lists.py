"""The ways that JSON gives skills, gear and names, and the text that may stand around it."""

import json

import pytest

from bot.importer.sheet.schemes import not_in_schemes
from bot.importer.sheet.sheets import read_sheets
from rules.book.armour import by_zone
from rules.errors import Refusal
from tests.importer.test_text_lists import weapons
from tests.importer.test_trees import FRENCH_LABELS, HANS, STATS, VALUES_OF_HANS, profile, read, said


@pytest.mark.parametrize(
    ("given", "skills"),
    [
        ([["Swim", 10], ["Row", False]], {"Swim": 10}),
        ({"Swim": "trained", "Row": "untrained"}, {"Swim": 0}),
        ({"Swim": 2, "Search": 1, "Row": 0}, {"Swim": 10, "Search": 0}),
        ({"Swim": "+10", "Search": "+0", "Row": "", "Ride": None}, {"Swim": 10, "Search": 0}),
        ([{"name": "Swim", "taken": [True, True, False]}, {"name": "Row", "taken": [False] * 3}], {"Swim": 10}),
        ([{"name": "Swim", "taken": "x"}, {"name": "Row", "taken": ""}], {"Swim": 0}),
        ([{"name": "Swim", "taken": 3}, {"name": "Row", "trained": 2}], {"Swim": 20, "Row": 10}),
        ([{"name": "Swim", "selected": True}, {"name": "Row", "selected": False}], {"Swim": 0}),
        ([{"name": "Swim", "level": "trained"}, {"name": "Row", "status": "untrained"}], {"Swim": 0}),
        ([{"name": "Swim", "modifier": "+10"}, {"name": "Row", "untrained": True}], {"Swim": 10}),
        ([{"name": {"en": "Swim"}}, {"name": "", "taken": False}], {"Swim": 0}),
        (["DODGE_BLOW", "SPEAK_LANGUAGE_TILEAN"], {"Dodge Blow": 0, "Speak Language (Tilean)": 0}),
    ],
)
def test_skills_in_each_shape(given, skills):
    reading = read({**HANS, "skills": given})
    assert (reading.sheet.skills, reading.notes) == (skills, ())


@pytest.mark.parametrize(
    ("more", "unread"),
    [
        ({"skills": [17, 23]}, "skills"),
        ({"skills": {"characterId": 4}}, "skills"),
        ({"skills": {"Swim": 35}}, "skills.Swim (35)"),
        ({"talents": {"Hardy": "+1 Wound"}}, "talents.Hardy (+1 Wound)"),
        ({"weapons": [{"name": "", "damage": "SB+1"}, {"damage": "SB"}]}, "weapons"),
    ],
)
def test_what_is_no_name_is_not_taken_for_one(more, unread):
    reading = read({**HANS, **more})
    assert reading.notes == (f"Not read: {unread}.",)
    assert not reading.sheet.weapons


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ({"weapons": [{"name": "Sword", "quantity": 3}]}, ["Sword: SB"] * 3),
        ({"weapons": [{"name": "Ball and Chain", "damage": "SB+1"}]}, ["Ball-and-Chain: SB+1"]),
        ({"weapons": [{"name": "Sword, rusty"}]}, ["Sword (rusty): SB"]),
        ({"weapons": [{"name": "<b>Old Axe</b>&nbsp;", "damage": "SB+1"}]}, ["Old Axe: SB+1"]),
        ({"attack": "Sword"}, ["Sword: SB"]),
        ({"weapon1": "Sword", "weapon2": "Club"}, ["Sword: SB", "Club: SB"]),
        ({"bron": [{"nazwa": "Topór", "obrazenia": "S+1", "cechy": "druzgoczący"}]}, ["Axe: SB+1, Impact"]),
        ({"armes": [{"nom": "Épée", "degats": "BF+1", "attributs": ["rapide"]}]}, ["Épée: SB+1, Fast"]),
    ],
)
def test_weapons_in_each_shape(more, expected):
    reading = read({**HANS, **more})
    assert (weapons(reading), reading.notes) == (expected, ())


def test_talents_by_their_group_or_as_abilities():
    sheet = read({**HANS, "abilities": ["Hardy", {"name": "Specialist Weapon Group", "group": "Flail"}]}).sheet
    assert sheet.talents == ("Hardy", "Specialist Weapon Group (Flail)")


def test_an_inventory_keeps_what_is_put_away_and_what_is_sorted_as_other():
    things = [{"name": "Rope, 10 yards"}, {"name": "Helmet", "equipped": False}]
    sheet = read({**HANS, "inventory": {"weapons": ["Sword"], "other": things}}).sheet
    assert (set(sheet.trappings), sheet.worn, len(sheet.weapons)) == ({"Rope (10 yards)", "Helmet"}, (), 1)


def test_a_location_names_its_piece():
    sheet = read({**HANS, "armour": {"head": {"item": "Helmet", "ap": 2}}}).sheet
    assert (sheet.armour, sheet.worn) == (by_zone(2, 0, 0, 0), ("Helmet",))


@pytest.mark.parametrize(
    "name", [{"name": {"first": "Hans", "last": "Krebs"}}, {"firstName": "Hans", "lastName": "Krebs"}]
)
def test_a_name_in_two_parts(name):
    reading = read({**STATS, **name})
    assert (reading.sheet.name, reading.notes) == ("Hans Krebs", ())


@pytest.mark.parametrize(
    "numbers",
    [
        {"mainProfile": VALUES_OF_HANS[:8], "secondaryProfile": [1, 12, 3, 4, 4, 0, 0, 0]},
        {{"t": "tou", "wp": "will", "a": "att", "w": "hp", "m": "mov"}.get(key, key): n for key, n in STATS.items()},
    ],
)
def test_a_profile_with_no_labels_or_with_other_ones(numbers):
    reading = read({"name": "Hans", **numbers})
    assert (profile(reading.sheet), reading.assumed, reading.notes) == (STATS, (), ())


def test_french_stages_and_locations():
    numbers = dict(zip(FRENCH_LABELS, VALUES_OF_HANS, strict=True)) | {"CC": {"base": 31, "avance": 10, "actuel": 41}}
    armour = {"tête": 2, "bras": 1, "corps": 3, "jambes": 0}
    sheet = read({"joueur": {"nom": "Sam"}, "nom": "Hans", "caractéristiques": numbers, "armure": armour}).sheet
    assert (sheet.name, profile(sheet), sheet.advances) == ("Hans", STATS, {"WS": 10})
    assert sheet.armour == by_zone(2, 1, 3, 0)


def test_roll20_rows_with_ticks_and_a_damage_written_out():
    values = STATS | {"repeating_weapons_-w_name": "Old Axe", "repeating_weapons_-w_damage": "SB+2"}
    for row, fields in enumerate([{"name": "Swim", "taken": "0"}, {"name": "Search", "taken": "on", "plus10": "on"}]):
        values |= {f"repeating_skills_{row}_{key}": value for key, value in fields.items()}
    reading = read({"name": "Hans", "attribs": [{"name": key, "current": value} for key, value in values.items()]})
    assert (reading.sheet.skills, weapons(reading), reading.notes) == ({"Search": 10}, ["Old Axe: SB+2"], ())


def test_a_lost_entry_is_named_first_and_bookkeeping_last():
    items = [
        {"name": "Soldier", "type": "career", "img": "a.png", "system": {"careerWS": 10, "careerBS": 10}},
        {"name": "Tentacle", "type": "mutation", "img": "b.png"},
    ]
    actor = {
        "name": "Hans",
        "type": "npc",
        "_id": "x1",
        "system": {"characteristics": STATS, "luck": 3},
        "items": items,
    }
    assert said(read(actor)) == (
        "Not read: items[Soldier].career*, items[Tentacle] and luck. "
        "Also not read, and only bookkeeping or description: _id, img."
    )
    assert said(read({**HANS, "age": 30})) == "Not read, and only bookkeeping or description: age."


@pytest.mark.parametrize(
    ("form", "notes"),
    [
        ("```json\n{}\n```", ()),
        ("`{}`", ()),
        ("My soldier: ```{}``` Be kind", ("Not read: “My soldier:” and “Be kind”.",)),
        ("// exported today\n{}", ("Not read: “// exported today”.",)),
    ],
)
def test_json_as_it_is_posted(form, notes):
    (reading,) = read_sheets(form.format(json.dumps({**HANS, "skills": [{"name": "Swim", "taken": False}]}, indent=1)))
    assert (reading.sheet.name, profile(reading.sheet), reading.sheet.skills) == ("Hans", STATS, {})
    assert reading.notes == notes


def test_words_around_a_careers_json_are_named():
    assert not_in_schemes('Try this\n{"name": "Rat Herder", "scheme": {"ws": 5, "bs": 10}}') == ["Try this"]


def test_one_object_a_line_is_a_list_and_anything_else_after_json_is_refused():
    lines = f"{json.dumps(HANS)}\n{json.dumps(HANS | {'name': 'Ulla'})}\n"
    assert [reading.sheet.name for reading in read_sheets(lines)] == ["Hans", "Ulla"]
    with pytest.raises(Refusal, match="line 3"):
        read_sheets(lines + "and so on")
