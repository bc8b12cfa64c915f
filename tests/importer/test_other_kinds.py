"""Layouts of careers and sheets that hold more than their numbers: rules, remarks, counts and offers."""

from dataclasses import replace

import pytest

from bot.importer.sheet.schemes import not_in_schemes, read_schemes
from bot.importer.sheet.sheets import read_sheets
from rules.book.careers import CAREERS
from rules.character.experience import earlier_advances
from rules.errors import Refusal
from tests.dice import AVERAGE

HEAD = "Name,WS,BS,S,T,Ag,Int,WP,Fel,W"


def read(lists):
    return read_sheets(f"Otto\n{AVERAGE}\n{lists}")[0]


@pytest.mark.parametrize(
    "scheme",
    [
        "|CC+5% | CT-- | F +10% | E-- | Ag -- | Int -- | FM -- | Soc-- | A -- | PB +2 | Mvt +1 | Mag -- |",
        "CC+5% CT— F+10% E— Ag— Int— FM— Soc— A— B+2 Mouv+1 Mag—",
        "WS+5, BS-, S+10, T-, Ag-, Int-, WP-, Fel-, A-, W+2, M+1, Mag-",
    ],
)
def test_a_dash_on_its_label_is_no_advance(scheme):
    (career,) = read_schemes(f"Passeur\n{scheme}")
    assert (career.name, career.scheme) == ("Passeur", {"WS": 5, "S": 10, "W": 2, "M": 1})


@pytest.mark.parametrize("columns", ["Career,Type", "Type,Career", "Name,Tier", "Type,Title"])
def test_a_column_says_which_careers_are_basic(columns):
    rows = [["Mudlark", "Basic"], ["Dredger", "advanced"]]
    lines = [",".join(row[::-1] if columns.startswith("Type") else row) + ",5,0,10,2" for row in rows]
    careers = read_schemes("\n".join([f"{columns},WS,BS,S,W", *lines]))
    assert [(career.name, career.basic) for career in careers] == [("Mudlark", True), ("Dredger", False)]


def test_a_long_entry_is_cut_and_the_rest_named():
    remark = "(whichever of the river's many saints the family has always prayed to)"
    text = f"Mudlark\nWS +5 S +10 W +2\nCareer Skills: Swim\nTrappings: Sieve, medal {remark}"
    (career,) = read_schemes(text)
    assert (career.skills, career.trappings) == (("Swim",), ("Sieve", "medal"))
    assert any("whichever of the river" in piece for piece in not_in_schemes(text))


def test_a_careers_skills_on_a_sheet_are_not_taken():
    reading = read("Skills: Swim\nCareer Skills: Row, Sail\nCareer Talents: Luck")
    assert (list(reading.sheet.skills), reading.sheet.talents) == (["Swim"], ())
    assert reading.notes == ("Not read: Career Skills and Career Talents.",)


def test_a_number_after_a_skill_is_used_or_named():
    reading = read("Skills: Intimidate (2), Swim (45)")
    assert reading.sheet.skills == {"Intimidate": 10, "Swim": 0}
    assert reading.notes == ("Read “Intimidate (2)” as Intimidate +10 and “Swim (45)” as Swim.",)


@pytest.mark.parametrize("rule", ["-,-,-,-,-,-,-,-,-,-", ",–,–,–,–,–,–,–,–,–", "Spare,-,-,-,-,-,-,-,-,-"])
@pytest.mark.parametrize("names", [["Otto"], ["Otto", "Pia"], ["Otto", "Pia", "Udo"]])
def test_a_row_of_dashes_is_nobody(rule, names):
    first, *others = [f"{name},31,32,33,34,35,36,37,38,12" for name in names]
    readings = read_sheets("\n".join([HEAD, first, rule, *others]))
    assert [reading.sheet.name for reading in readings] == names


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Skeletons (6)", "Skeletons"),
        ("Rats x10", "Rats"),
        ("3 Thugs", "Thugs"),
        ("Goblin (4)", "Goblin"),
        ("Six Night Goblins", "Night Goblins"),
        ("One Eye", "One Eye"),
    ],
)
def test_a_foe_loses_the_count_in_its_name(title, name):
    (reading,) = read_sheets(f"{title}\n{AVERAGE}", of_foes=True)
    assert reading.sheet.name == name


def test_an_unlisted_piece_beside_points_is_named():
    reading = read("Armour: mail shirt and boiled cap\nArmour Points: head 1, arms 0, body 2, legs 0")
    assert "“boiled cap”" in reading.notes[0]


def test_a_lore_with_no_spells_is_named():
    assert "gives no spells" in read("Talents: Arcane Lore (Ice)").notes[0]


def test_no_advance_is_proposed_that_a_profile_cannot_hold():
    sheet = replace(read("").sheet, race="Human").with_profile({"WS": 45, "BS": 28, "Ag": 22, "A": 1, "W": 11})
    assert earlier_advances(sheet, [CAREERS["Soldier"]]) == {"WS": 10, "BS": 5, "WP": 5, "W": 1}


def test_a_total_is_no_career():
    careers = read_schemes("Career,WS,BS,S,W\nMudlark,5,0,10,2\nDredger,5,5,0,2\nTotal,10,5,10,4")
    assert [career.name for career in careers] == ["Mudlark", "Dredger"]


def test_a_table_of_gear_past_the_limit_is_refused_by_its_heading():
    with pytest.raises(Refusal, match="under Weapons has over 100 rows"):
        read("Weapon\tDamage\n" + "Axe\tSB\n" * 101)


def test_counts_in_words_and_other_names_of_a_lore_count_as_read():
    assert read("Trappings: two torches\nMoney: five crowns\nTalents: Arcane Lore (Bright)").notes == ()
