"""Reading the GM's own tables. The rows here are made up."""

import pytest

from rules.campaign.gm_tables import read_lookup, use_of
from rules.errors import Refusal
from tests.dice import Dice

ROWS = [(1, 10, "Milk sours, for 2 days."), (11, 90, "A cold wind blows."), (91, 100, "Roll twice.")]


@pytest.mark.parametrize(
    "text",
    [
        "01-10 Milk sours, for 2 days.\n11-90 A cold wind blows.\n91-00 Roll twice.",
        "Table 3: Mishaps\nd100\n01–10 Milk sours, for\n2 days.\n\n11 – 90 A cold wi-\nnd blows.\n91+ Roll twice.",
        'Roll,Result\r\n1-10,"Milk sours, for 2 days."\r\n,\r\n11-90,A cold wind blows.\r\n91-100,Roll twice.,\r\n',
        "1\t10\tMilk sours, for 2 days.\n11\t90\tA cold wind blows.\n91\t100\tRoll twice.",
        "01-10\nMilk sours, for 2 days.\n11-90\nA cold wind blows.\n91-100\nRoll twice.",
        "| d100 | Result |\n|---|---|\n| 1-10 | Milk sours, for 2 days. |\n"
        "| 11-90 | A cold wind blows. |\n| 91-00 | Roll twice. |",
    ],
)
def test_a_table_is_read_however_it_was_copied(text):
    table, _ = read_lookup("Mishaps", text)
    assert [(row.low, row.high, row.text) for row in table.rows] == ROWS
    assert (table.dice, table.gaps) == ((1, 100), [])


def test_a_wrapped_line_that_starts_with_the_next_number_is_no_row():
    table, above = read_lookup("Arm", "Arm\n1. Numb for\n2 rounds.\n2) Sprained.\n4: Broken.")
    assert [row.text for row in table.rows] == ["Numb for 2 rounds.", "Sprained.", "Broken."]
    assert (above, [gap.numbers for gap in table.gaps]) == (["Arm"], ["3"])


def test_a_table_from_two_to_twelve_is_rolled_on_two_dice():
    assert read_lookup("Mood", "2-6 Sour\n7-12 Sweet")[0].roll(Dice(3, 6)) == (3, 6)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1-10 Sour\n5-20 Sweet", "overlaps another row"),
        ("01-Oct,Sour\nNov-20,Sweet", "made a date"),
        ("1\n2\n3\nSour", "no text"),
        ("Only words", "no table"),
        ("0 Nothing\n1 Something", "numbered from 1"),
        ("1-25 Sour 51-75 Salt\n26-50 Sweet 76-00 Hot", "two columns"),
    ],
)
def test_what_is_no_table_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_lookup("Mood", text)


@pytest.mark.parametrize(
    ("name", "use"),
    [
        ("Critical Effects – Arm", "arm critical"),
        ("legs", "leg critical"),
        ("Left arm crits", "left arm critical"),
        ("Major Chaos Manifestations", "major miscast"),
        ("The Wrath of the Gods", "priest's miscast"),
        ("Disorders", "disorder"),
        ("Major NPCs", None),
        ("Body count", None),
    ],
)
def test_a_name_says_what_a_table_is_quoted_for(name, use):
    assert use_of(name) == use


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1 Sword\n2 dagger\n3 gold ring", ["Sword", "dagger", "gold ring"]),
        ("01‑50 Ache. Lose\n1 Wound.\n51‐00 Fire.", ["Ache. Lose 1 Wound.", "Fire."]),
        ("1 Loses\n5 Wounds a round.\n2 Out for\n20 rounds.", ["Loses 5 Wounds a round.", "Out for 20 rounds."]),
    ],
)
def test_the_run_of_numbers_tells_a_row_from_a_wrapped_line(text, rows):
    assert [row.text for row in read_lookup("Loot", text)[0].rows] == rows


@pytest.mark.parametrize(
    ("text", "rows", "gaps"),
    [
        ("1-8 Rain\n9 Sleet\n0 Storm", ["1–8", "9", "10"], []),
        ("1-8 Rain\n9-0 Storm", ["1–8", "9–10"], []),
        ("1 rain\n2 snow\n3 fog\n5 sun\n6 hail", ["1", "2", "3", "5", "6"], ["4"]),
    ],
)
def test_a_zero_is_ten_and_rows_need_no_capitals(text, rows, gaps):
    table, _ = read_lookup("Weather", text)
    assert ([row.numbers for row in table.rows], [gap.numbers for gap in table.gaps]) == (rows, gaps)


def test_a_number_that_a_spreadsheet_has_twice_is_refused():
    with pytest.raises(Refusal, match="overlaps"):
        read_lookup("Weather", "1\tRain\n2\tSnow\n2\tHail\n3\tFog")
