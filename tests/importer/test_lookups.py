"""Reading the GM's own tables. The rows here are made up."""

import pytest

from bot.importer.lookups.rows import read_table
from rules.campaign.gm_tables import Lookup, likely_use
from rules.errors import Refusal
from tests.dice import Dice

ROWS = [(1, 10, "Milk sours, for 2 days."), (11, 90, "A cold wind blows."), (91, 100, "Roll twice.")]


def read_lookup(name, text):
    read = read_table(text)
    return Lookup(name, read.rows), read.above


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
        ("My criticals", "critical"),
        ("Bert's arm crits (d10)", "arm critical"),
        ("Tzeentch's Curse", "miscast"),
        ("Nasty torso criticals v2", "body critical"),
        ("Arms list", ""),
        ("Critical fumbles", ""),
        ("Major NPCs", ""),
        ("Body count", ""),
    ],
)
def test_a_name_says_what_a_table_is_quoted_for(name, use):
    assert likely_use(name) == use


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


WEATHER = "1–3 Rain | 4–8 Fog | 9–10 Sun"


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("```\n1-3 Rain\n4-8 Fog\n9-10 Sun\n```", WEATHER),
        ("```text\n1-3 Rain\n4-8 Fog\n9-10 Sun```", WEATHER),
        ("- **1-3** Rain\n- **4-8** Fog\n- **9-10** Sun", WEATHER),
        ("1,2,3 Rain\n4-8 Fog\n9,0 Sun", WEATHER),
        ("1-3 Rain\n4-8 Fog\n9, 10 Sun", WEATHER),
        ("1-3 Rain\n4-8 Fog\n9 or 10 Sun", WEATHER),
        ("| d10 | Sky |\n|:-|:-|\n| 1-3 | Rain |\n| 4-8 | Fog |\n| 9/10 | Sun |", WEATHER),
        ("| 1 | 3 | Rain |\n| 4 | 8 | Fog |\n| 9 | 10 | Sun |", WEATHER),
        ("1,3,Rain\n4,8,Fog\n9,10,Sun", WEATHER),
        ("1 - 3 Rain\n4 - 8 Fog\n9 - 10 Sun", WEATHER),
        ("1 -3 Rain\n4 -8 Fog\n9 -10 Sun", WEATHER),
        ("3- Rain\n4-8 Fog\n9+ Sun", WEATHER),
        ("3 or less: Rain\n4-8: Fog\n9 or more: Sun", WEATHER),
        ("≤3 Rain\n4-8 Fog\n≥9 Sun", WEATHER),
        ("Sky,Roll\nRain,1-3\nFog,4-8\nSun,9-10", WEATHER),
        ("Weather\n\nSky\tup to\nRain\t3\nFog\t8\nSun\t10", WEATHER),
        ("Sky;from;to\nRain;1;3\nFog;4;8\nSun;9;10", WEATHER),
        ("| Sky | d10 |\n|---|---|\n| Rain | 1-3 |\n| Fog | 4-8 |\n| Sun | 9-10 |", WEATHER),
        ("Rain (1-3)\nFog (4-8)\nSun (9-10)", WEATHER),
        ("3 Rain\n8 Fog\n10 Sun", WEATHER),
        ('d6,Sky,Wind\n1-3,"Rain, hail",east\n4-6,Sun,none', "1–3 Rain, hail – east | 4–6 Sun – none"),
        ("1\t5 gc\n2\t10 gc\n3\t50 gc", "1 5 gc | 2 10 gc | 3 50 gc"),
        ("1 - 5 gc\n2 - 10 gc\n3 - 50 gc", "1 5 gc | 2 10 gc | 3 50 gc"),
        ("1,2 goblins\n2,3 orcs\n3,4 wolves", "1 2 goblins | 2 3 orcs | 3 4 wolves"),
        ("1 - Rain\n2 - Fog\n3 - 6 - Sun", "1 Rain | 2 Fog | 3–6 Sun"),
        ("1 - 5 Rain\n6 - 9 Fog\n10 - 10 Sun", "1–5 Rain | 6–9 Fog | 10 Sun"),
        ("> 1-3 Rain\n> 4-8 Fog\n> 9-10 Sun", WEATHER),
        ("`1-3` Rain\n(4-8) Fog\nRoll 9-10: Sun", WEATHER),
        ("[1-3] Rain\n*4-8* Fog\n9-10=Sun", WEATHER),
        ("~~~\n1-3 Rain\n4-8 Fog\n9-10 Sun\n~~~\nEnjoy!", WEATHER),
        ("<4 Rain\n4-8 Fog\n>8 Sun", WEATHER),
        ("Sky;Roll\nRain;3-\nFog;4-8\nSun;9+", WEATHER),
        ("Sky,Roll\nRain,1-3\nFog,4-8\nSun,9-10\nFrom the almanac", WEATHER),
        ("01-50% Rain\n51-00% Sun", "1–50 Rain | 51–100 Sun"),
        ("1-100 Hurt\n101-150 Maimed\n151+ Dead", "1–100 Hurt | 101–150 Maimed | 151 Dead"),
        ("1-3 Meet 2-4 thugs\n4-5 Meet 1-3 rats\n6 Calm", "1–3 Meet 2-4 thugs | 4–5 Meet 1-3 rats | 6 Calm"),
        ("2 goblins\nA troll\n3 wolves\nA hag\nCalm", "1 2 goblins | 2 A troll | 3 3 wolves | 4 A hag | 5 Calm"),
        ("Foe,Roll\n2 goblins,1-3\n3 wolves,4-5\nA troll,6", "1–3 2 goblins | 4–5 3 wolves | 6 A troll"),
        ("id,roll,sky\n1,01-30,Sleet\n2,31-00,Fog", "1–30 1 – Sleet | 31–100 2 – Fog"),
        ("Inns\n\nThe Eel\nThe Pike\nThe Crown", "1 The Eel | 2 The Pike | 3 The Crown"),
        ("A broken table\nA chair\nA stool", "1 A broken table | 2 A chair | 3 A stool"),
        ("Find,Price,Roll\nNail,1,01-50\nRing,5,51-00", "1–50 Nail – 1 | 51–100 Ring – 5"),
        ("4- Foes\n5-9 Wary\n10+ Friends", "2–4 Foes | 5–9 Wary | 10–12 Friends"),
        ("d20\n1-8 Rain\n9+ Sun", "1–8 Rain | 9–20 Sun"),
        ("2- Rain\n3- Fog\n4- Sun", "2 Rain | 3 Fog | 4 Sun"),
        ("1 - Dazed\n2 - 2 teeth out\n3 - 5 Wounds", "1 Dazed | 2 2 teeth out | 3 5 Wounds"),
        ("1 -10 WS for a round\n2 Prone\n3 -20 BS", "1 -10 WS for a round | 2 Prone | 3 -20 BS"),
        ("1\t-10 WS\n2\t+10 BS", "1 -10 WS | 2 +10 BS"),
        ("1,A mule\n2,3 horses\n3,4 oxen", "1 A mule | 2 3 horses | 3 4 oxen"),
        ("1 Cut: lose 1 Wound\n2 Gash: lose 2 Wounds", "1 Cut: lose 1 Wound | 2 Gash: lose 2 Wounds"),
        ("Head:\nDazed.\n2 teeth fly out.\n- Out cold.", "1 Dazed. | 2 2 teeth fly out. | 3 Out cold."),
        ("Rain\nFog that lasts\nall day\nSun", "1 Rain | 2 Fog that lasts all day | 3 Sun"),
        (
            '{"results": [{"range": [4, 6], "description": "<p>Fog &amp; mist</p>"},'
            '{"range": [1, 3], "text": "Rain"}]}',
            "1–3 Rain | 4–6 Fog & mist",
        ),
    ],
)
def test_layouts(text, rows):
    assert " | ".join(f"{row.numbers} {row.text}" for row in read_table(text).rows) == rows


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 Tall 1 Rich\n2 Short 2 Poor\n3 Stout 3 Broke", "two columns"),
        ("1\tTall\t4\tRich\n2\tShort\t5\tPoor\n3\tStout", "two columns"),
        ("1) crow 3) owl\n2) rat 4) bat", "two columns"),
        ("1,3,5 Odd\n2,4,6 Even", "do not follow each other"),
        ("Sky,Roll\nRain,1-5\nFog,4-8\nSun,9-10", "overlaps"),
        pytest.param("1+ a\n" * 50_000, "50,000 lines", id="too long"),
        ('{"name": "Otto"}', "JSON"),
        ('{"results": [{"text": "Rain"}]}', "no range"),
    ],
)
def test_other_layouts_are_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_table(text)


def test_a_table_on_other_dice_is_scaled_to_what_it_is_quoted_for():
    criticals, _ = read_lookup("Criticals", "01-20 Bruise\n21-90 Gash\n91-00 Dead")
    assert [criticals.quoted_for(effect).text for effect in (1, 2, 3, 9, 10)] == [
        *["Bruise"] * 2,
        *["Gash"] * 2,
        "Dead",
    ]
    miscasts, _ = read_lookup("Miscasts", "1-5 Smoke\n6-10 Fire")
    assert [miscasts.quoted_for(roll).text for roll in (1, 50, 51, 100)] == ["Smoke", "Smoke", "Fire", "Fire"]


def test_a_table_that_was_saved_with_no_use_is_not_quoted_for_one_that_is_only_likely():
    assert (Lookup("Criticals").use, Lookup("New criticals").use) == ("critical", "")
