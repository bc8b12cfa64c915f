"""The ways that text gives skills, gear and names."""

import time
import unicodedata

import pytest

from bot.importer.sheet.sheets import read_sheets
from rules.book.armour import by_zone

PROFILE = "WS 41 BS 30 S 35 T 40 Ag 32 Int 28 WP 33 Fel 25 A 1 W 12 M 4 Mag 0"
LABELS, VALUES = PROFILE.split()[::2], PROFILE.split()[1::2]


def read(below="", above="Hans"):
    (reading,) = read_sheets(f"{above}\n{PROFILE}\n{below}")
    return reading


def read_table(rows, delimiter="\t"):
    """A spreadsheet with Hans's profile at its top, and cells parted by `|` in the rows under it."""
    lines = ["|".join(["Name", *LABELS]), "|".join(["Hans", *VALUES]), *rows]
    (reading,) = read_sheets("\n".join(lines).replace("|", delimiter))
    return reading


def weapons(reading):
    return [f"{weapon.name}: {weapon.numbers}" for weapon in reading.sheet.weapons]


def said(reading):
    return " ".join(reading.notes)


@pytest.mark.parametrize(
    ("text", "skills"),
    [
        ("Trade: Smith, Swim: +10", {"Trade (Smith)": 0, "Swim": 10}),
        ("Speak Language - Tilean", {"Speak Language (Tilean)": 0}),
        ("Academic Knowledge [Law] +10", {"Academic Knowledge (Law)": 10}),
        ("Search x2, Swim (x3)", {"Search": 10, "Swim": 20}),
        ("Search+, Swim++", {"Search": 10, "Swim": 20}),
        ("Swim 35%, Search 20", {"Swim": 0, "Search": 20}),
        ("Swim +10, Swim", {"Swim": 10}),
        ("[Swim, Search]", {"Swim": 0, "Search": 0}),
        ("\nSwim (S) +10\nRide (Ag)", {"Swim": 10, "Ride": 0}),
        ("czytanie i pisanie, unik i hazard", {"Read/Write": 0, "Dodge Blow": 0, "Gamble": 0}),
        ("Swim, Intimi-\ndate", {"Swim": 0, "Intimidate": 0}),
        ("\n[x] Swim\n[ ] Charm\n☑ Search +10\n☐ Gossip", {"Swim": 0, "Search": 10}),
        ("\n- [x] Swim\n- [ ] Charm", {"Swim": 0}),
        ("☑ Swim ☐ Charm ☑ Dodge Blow", {"Swim": 0, "Dodge Blow": 0}),
        ("\nSwim [x] [x] [ ]\nCharm [ ] [ ] [ ]\nRow ☒☒☒", {"Swim": 10, "Row": 20}),
    ],
)
def test_skills_as_sheets_write_them(text, skills):
    reading = read(f"Skills: {text}")
    assert (reading.sheet.skills, reading.notes) == (skills, ())


@pytest.mark.parametrize("delimiter", "\t,;|")
@pytest.mark.parametrize(("yes", "no"), [("x", ""), ("TRUE", "FALSE"), ("1", "0")])
def test_a_table_of_skills_gives_those_that_are_ticked(delimiter, yes, no):
    rows = [
        "Basic Skills|Char|Taken|+10%|+20%|Advanced Skills|Taken|+10%|+20%",
        f"Charm|Fel|{no}|{no}|{no}|Heal|{yes}|{yes}|{yes}",
        f"Swim|S|{yes}|{no}|{no}||{no}|{no}|{no}",
        f"Search|Int|{yes}|{yes}|{no}",
        "Talents|Hardy",
    ]
    reading = read_table(rows, delimiter)
    assert reading.sheet.skills == {"Heal": 20, "Swim": 0, "Search": 10}
    assert (reading.sheet.talents, reading.notes) == (("Hardy",), ())


def test_what_stands_beside_a_table_of_skills_is_named():
    reading = read_table(["Skill|Taken|Teacher", "Swim|x|Zwoggle"])
    assert reading.sheet.skills == {"Swim": 0}
    assert "Zwoggle" in said(reading)


def test_a_skills_characteristic_in_a_table_is_no_label():
    assert read_table(["Skills", "Ride|Ag|+10", "Swim|S"]).sheet.skills == {"Ride": 10, "Swim": 0}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Weapons: Sword: SB+1, Impact, Axe SB+2", ["Sword: SB+1, Impact", "Axe: SB+2"]),
        ("Weapons: Club 1d10+4", ["Club: damage 4"]),
        ("Weapons: Sword (SB+1, Qualities: Impact)", ["Sword: SB+1, Impact"]),
        ("Weapons: 2 swords, Club x2", ["Sword: SB", "Sword: SB", "Club: SB", "Club: SB"]),
        ("Weapons: Swords (2)", ["Sword: SB", "Sword: SB"]),
        ("Weapons: Claws (2)", ["Claws: damage 2, Natural"]),
        ("Weapons: Axe [SB+2], Club (SB +1 Slow)", ["Axe: SB+2", "Club: SB+1, Slow"]),
        ("Weapons: Sword (SB+1) Impact", ["Sword: SB+1, Impact"]),
        ("| Weapon | Damage |\n|---|---|\n| Old Axe | SB+1 |", ["Old Axe: SB+1"]),
        ("Broń\tSiła broni\nTopór\tS+1", ["Axe: SB+1"]),
        ("Weapons: Short Bow", ["Shortbow: damage 3"]),
        ("Weapons: Poor Sword (SB-1)", ["Sword (Poor): SB-1"]),
        ("Melee: Sword\nRanged: Bow", ["Sword: SB", "Bow: damage 3"]),
        ("Attacks: Bite (SB+1)", ["Bite: SB+1, Natural"]),
        ("Broń: miecz (S+1, druzgoczący) i łuk (siła 4)", ["Sword: SB+1, Impact", "Bow: damage 4"]),
        ("Armes : Épée (BF+1, percutante)", ["Épée: SB+1, Impact"]),
    ],
)
def test_weapons_as_sheets_write_them(text, expected):
    reading = read(text)
    assert (weapons(reading), reading.notes) == (expected, ())


@pytest.mark.parametrize(
    ("text", "name", "unread"),
    [
        ("Bow and 10 arrows", "Bow", "10 arrows"),
        ("Bow w/ 10 arrows", "Bow", "arrows"),
        ("Good Sword", "Sword", "Good"),
        ("6 javelins", "Javelin", "javelins ×5"),
    ],
)
def test_what_comes_with_a_weapon_is_named(text, name, unread):
    reading = read(f"Weapons: {text}")
    assert [weapon.name for weapon in reading.sheet.weapons] == [name]
    assert said(reading).startswith("Not read")
    assert unread in said(reading)


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("Armour: Mail Shirt (Body 2), Helmet (Head 2), Leather Jack (Body 1, Arms 1)", (2, 1, 3, 0)),
        ("Armour: Helmet, Mail Shirt (Body 2)", (2, 0, 2, 0)),
        ("Armour: Mail Shirt, Leather Jack (Head 0, Arms 1, Body 3, Legs 0)", (0, 1, 3, 0)),
        ("Armour: Mail Shirt over Leather Jack, helm", (2, 1, 3, 0)),
        ("Armour: Leather Jack (1 AP arms, body), Helmet", (2, 1, 1, 0)),
        ("Armour: Scales 2 on all locations", (2, 2, 2, 2)),
        ("Armour: 1 point on the head and body, 2 on legs", (1, 0, 1, 2)),
        ("Armour: Leather Jack, Helmet (not worn)", (0, 1, 1, 0)),
        ("Armour Points: Head 01-15: 2, Arms (16-55) 1, Body 56-80: 3, Legs 81-00: 0", (2, 1, 3, 0)),
        ("Zbroja: średnia", (3, 3, 3, 3)),
        ("Armure : légère", (1, 1, 1, 1)),
        ("Points d’armure : tête 0, bras 1, corps 3, jambes 0", (0, 1, 3, 0)),
    ],
)
def test_armour_as_sheets_write_it(text, points):
    reading = read(text)
    assert reading.sheet.armour == by_zone(*points)
    assert "Not understood" not in said(reading)


def test_a_sheets_tables_of_weapons_and_armour_are_gear_and_no_more_characters():
    reading = read_table(
        [
            "Weapon|Enc|Group|Damage|Range|Qualities",
            "Old Axe|50|Ordinary|SB+1|-|Impact",
            "Bow|80|Ordinary|3|24/48|None",
            "Armour|Enc|Locations|AP",
            "Leather Jack|50|Body, Arms|1",
            "Pot|40|Head|2",
            "Item|Enc|Price",
            "Tent|20|15",
        ]
    )
    assert weapons(reading) == ["Old Axe: SB+1, Impact", "Bow: damage 3"]
    assert reading.sheet.armour == by_zone(2, 1, 1, 0)
    assert "Tent" in said(reading)


def test_a_short_list_of_creatures_with_points_is_no_table_of_armour():
    rat, bat = read_sheets("Name,WS,BS,S,T,W,AP\nRat,25,0,20,20,4,1\nBat,30,0,10,10,2,0")
    assert (rat.sheet.armour, bat.sheet.name) == (by_zone(1, 1, 1, 1), "Bat")


def test_gear_among_the_trappings_is_in_use_only_where_there_is_no_other():
    reading = read("Trappings: Sword, Helmet, Torch (3)")
    assert (weapons(reading), reading.sheet.worn) == (["Sword: SB"], ("Helmet",))
    assert reading.notes == ("Read “Sword” as a weapon and “Helmet” as worn.",)
    spare = read("Weapons: Club\nArmour: None\nTrappings: Sword, Helmet")
    assert (weapons(spare), spare.sheet.worn, set(spare.sheet.trappings)) == (["Club: SB"], (), {"Sword", "Helmet"})
    assert read("Carried: Sword, Helmet").sheet.weapons == ()


@pytest.mark.parametrize(
    "text",
    [
        "Skills & Talents: Swim, Hardy\nArms & Armour: Shield, Helmet",
        "Skills and Talents: Swim, Hardy\nWeapons and Armour: Shield, Helmet",
        "Skills: Swim\nTraits: Hardy\nArmour: Shield, Helmet",
    ],
)
def test_each_entry_finds_its_own_list(text):
    reading = read(text)
    sheet = reading.sheet
    assert (sheet.skills, sheet.talents, sheet.worn) == ({"Swim": 0}, ("Hardy",), ("Helmet",))
    assert ([weapon.name for weapon in sheet.weapons], reading.notes) == (["Shield"], ())


def test_a_specialist_weapon_is_its_group():
    talents = read("Talents: Specialist Weapon (Fencing), SWG (Flail)").sheet.talents
    assert talents == ("Specialist Weapon Group (Fencing)", "Specialist Weapon Group (Flail)")


@pytest.mark.parametrize("word", ["or", "lub", "ou"])
def test_a_choice_is_said_in_each_language(word):
    reading = read(f"Weapons: Sword {word} Club")
    assert len(reading.sheet.weapons) == 2
    assert "choice" in said(reading)


def test_a_roll_for_money_is_no_sum():
    sheet = read("Trappings: 2d10 gc, 3 s").sheet
    assert (sheet.pennies, dict(sheet.trappings)) == (36, {"2d10 gc": 1})


def test_the_lists_of_someone_with_no_profile_are_not_given_to_the_one_above():
    reading = read("Weapons: Club\n\nLeader\nAs above, but stronger and louder.\nWeapons: Sword\nArmour: Helmet")
    assert (weapons(reading), reading.sheet.worn) == (["Club: SB"], ())
    assert "“Weapons: Sword” and “Armour: Helmet”" in said(reading)


@pytest.mark.parametrize(
    ("above", "race", "careers"),
    [
        ("Hans (Human Soldier)", "Human", ("Soldier",)),
        ("Hans\nWood Elf Hunter", "Elf", ("Hunter",)),
        ("Hans\nMężczyzna, człowiek, żołnierz\nlat 30", "Human", ("Soldier",)),
        ("Imię: Hans\nObecna profesja: Weteran (były żołnierz)", "", ("Soldier", "Veteran")),
        ("Nom : Hans\nRace : Nain", "Dwarf", ()),
        ("Name: Hans  Player: Sam\nCareer: Thief  Star Sign: The Piper", "", ("Thief",)),
        ("Hans\nCareer: Veteran, ex-Soldier", "", ("Soldier", "Veteran")),
        ("Hans\nCareers: Soldier, Veteran / Sergeant", "", ("Soldier", "Veteran", "Sergeant")),
        ("12. Hans", "", ()),
    ],
)
def test_who_it_is(above, race, careers):
    sheet = read(above=above).sheet
    assert (sheet.name, sheet.race, sheet.careers) == ("Hans", race, careers)


def test_a_name_over_a_race_and_career_ends_the_list_before_it():
    first, second = read_sheets(f"Hans\n{PROFILE}\nTrappings: Rope\nUlla\nDwarf Miner\n{PROFILE}")
    assert (set(first.sheet.trappings), second.sheet.name) == ({"Rope"}, "Ulla")


@pytest.mark.parametrize(
    ("titles", "cells"), [("Type,Monster", "Man,Hans"), ("Player,Who", "Sam,Hans"), ("Who,Gracz", "Hans,Sam")]
)
def test_the_column_that_has_the_name(titles, cells):
    (reading,) = read_sheets(f"{titles},{','.join(LABELS)}\n{cells},{','.join(VALUES)}")
    assert reading.sheet.name == "Hans"


def test_the_players_box_beside_the_name_is_not_part_of_it():
    (reading,) = read_sheets(f"Name,Hans,,Player,Sam\n{','.join(LABELS)}\n{','.join(VALUES)}")
    assert reading.sheet.name == "Hans"
    assert "Sam" in said(reading)


def test_columns_of_coins_are_money():
    (reading,) = read_sheets(f"Name,{','.join(LABELS)},GC,Shillings,BP\nHans,{','.join(VALUES)},3,4,5")
    assert (reading.sheet.pennies, reading.notes) == (3 * 240 + 4 * 12 + 5, ())


@pytest.mark.parametrize(("corner", "scheme"), [("", "Advances"), (",", "Plan de carrière")])
def test_captioned_rows_with_or_without_an_empty_corner(corner, scheme):
    rest = ",".join(VALUES[1:])
    text = f"Hans\n{corner}{','.join(LABELS)}\nBase,31,{rest}\n{scheme},+10,+5\nCurrent,41,{rest}"
    (reading,) = read_sheets(text)
    assert (list(map(str, reading.sheet.profile.values())), reading.sheet.advances) == (VALUES, {"WS": 10})


def test_a_column_for_damage_is_the_weapons():
    (reading,) = read_sheets(f"Name,{','.join(LABELS)},Weapon,Damage\nHans,{','.join(VALUES)},Sword,SB+2")
    assert (weapons(reading), reading.notes) == (["Sword: SB+2"], ())


def test_a_box_for_each_coin_is_money_and_no_more_characters():
    reading = read("Gold Crowns (gc): 2\nSilver Shillings (s): 3\nBrass Pennies (p): 4")
    assert (reading.sheet.pennies, reading.notes) == (2 * 240 + 3 * 12 + 4, ())


def test_untrained_skills_are_not_taken():
    reading = read("Skills: Swim; Untrained: Row, Charm")
    assert (reading.sheet.skills, reading.notes) == ({"Swim": 0}, ("Not read: Untrained.",))


def test_one_has_lists_under_the_profile_and_the_next_above_it():
    hans, ulla = read_sheets(f"Hans\n{PROFILE}\nSkills: Swim\n\nUlla\nSkills: Search\n{PROFILE}")
    assert (hans.sheet.skills, ulla.sheet.name, ulla.sheet.skills) == ({"Swim": 0}, "Ulla", {"Search": 0})


def test_a_file_of_empty_lines_is_read_in_linear_time():
    started = time.process_time()
    assert read(above="\n" * 100_000 + "Hans").sheet.name == "Hans"
    # A search from each line to the end of the text would take a minute.
    assert time.process_time() - started < 10


def test_accents_that_are_characters_of_their_own():
    text = "Żmij\nWW 41 US 30 K 35 Odp 40 Zr 32 Int 28 SW 33 Ogd 25 A 1 Żyw 12 Sz 4 Mag 0\nUmiejętności: pływanie"
    (reading,) = read_sheets(unicodedata.normalize("NFD", text))
    assert (reading.sheet.name, reading.sheet.skills, reading.lacking, reading.notes) == ("Żmij", {"Swim": 0}, (), ())


def test_fortune_out_of_its_most():
    assert read("Fate: 3\nFortune: 1/3").sheet.fortune == 1


def test_a_superscript_for_a_pieces_points_is_named_as_not_read():
    reading = read("Armour: Helmet =²")
    assert (reading.sheet.worn, reading.notes) == (("Helmet",), ("Not read: “²”.",))


def test_a_skill_with_only_dots_after_its_colon_has_no_speciality():
    assert read("Skills: Swim, Trade: . .").sheet.skills == {"Swim": 0, "Trade": 0}
