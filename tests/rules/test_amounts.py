"""The one reader of signs, counts and lists of changes, and what is built on it."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.book.armour import describe_armour
from rules.character.editing import Typed, edit, new_sheet
from rules.character.purse_lists import Order, read_orders, read_sums_and_things, sums_with_reasons
from rules.character.wares import read_count, read_weapon_count, ware_named
from rules.checks.typed_tests import read_difficulty
from rules.combat.fighter import Trait, read_traits
from rules.combat.foes import Mention, read_mentions
from rules.errors import Refusal
from rules.text.amounts import (
    DASHES,
    NUMBER_WORDS,
    Change,
    Signed,
    is_amendment,
    plain_signs,
    read_changes,
    read_integer,
    split_count,
)
from rules.text.money import describe_money, money_in

NAMES = st.sampled_from(["rope", "Healing Draught", "bone dice", "xylophone", "Łuk", "Two-handed Axe", "axe (SB-1)"])
MINUSES = st.sampled_from(DASHES)
PROFILE = {"WS": 30, "BS": 30, "S": 30, "T": 30, "Ag": 30, "Int": 30, "WP": 30, "Fel": 30, "W": 10}


def edited(*steps, **typed):
    sheet = new_sheet("Otto", PROFILE)
    for step in (*steps, typed):
        sheet, _ = edit(sheet, Typed(**step))
    return sheet


@given(NAMES, st.integers(1, 9999), st.sampled_from(["{c} {n}", "{c}x {n}", "{c} × {n}", "{n} x{c}", "{n} ×{c}"]))
def test_a_count_reads_the_same_wherever_it_stands(name, count, form):
    assert split_count(form.format(c=count, n=name)) == (name, count)


@given(NAMES, st.sampled_from(sorted(NUMBER_WORDS)))
def test_a_count_in_words_is_its_number(name, word):
    assert split_count(f"{word} {name}") == (name, NUMBER_WORDS[word])


@given(st.lists(st.tuples(st.sampled_from("+-"), NAMES), min_size=1, max_size=6), MINUSES, st.sampled_from(",;\n "))
def test_a_list_of_changes_is_the_same_with_any_minus_and_any_separator(changes, minus, separator):
    text = f"{separator} ".join(sign.replace("-", minus) + name for sign, name in changes)
    assert read_changes(text) == [Change(*change) for change in changes]
    assert is_amendment(text)


@given(st.integers(1, 999), MINUSES, st.sampled_from(["", " "]))
def test_any_dash_is_a_minus(number, minus, gap):
    read = read_integer(f"{minus}{gap}{number}")
    assert read == -number
    assert isinstance(read, Signed)
    assert money_in(f"{minus}{gap}{number} p") == -number


@given(st.lists(st.tuples(st.sampled_from(["+", "-", ""]), st.integers(1, 10**6), st.booleans()), min_size=1))
def test_a_sign_carries_from_sum_to_sum_and_to_no_thing(sums):
    entries = []
    expected = []
    carried = 1
    for sign, pennies, then_a_thing in sums:
        carried = {"+": 1, "-": -1}.get(sign, carried)
        entries.append(f"{sign}{describe_money(pennies)} for ale")
        expected.append(carried * pennies)
        if then_a_thing:
            entries.append("rope")
            expected.append(Change("", "rope"))
    assert read_sums_and_things(", ".join(entries)) == expected


PIECES = st.sampled_from([*"0123 ,.x×()+-–&/İ²٣", "gc", " and ", "two ", "rope", " for ", "yards"])


@given(st.lists(PIECES, max_size=12).map("".join) | st.text(max_size=30))
def test_any_text_is_read_or_refused(text):
    assert len(plain_signs(text)) == len(text)
    for read in (read_changes, read_count, read_weapon_count, read_sums_and_things, read_orders):
        with suppress(Refusal):
            assert read(text) == read(f" {text} ")


@pytest.mark.parametrize("minus", DASHES)
def test_every_list_takes_every_minus(minus):
    before = {"skills": "Command, Swim", "talents": "Luck, Flee!", "weapons": "sword, bow", "trappings": "rope, 2 gc"}
    sheet = edited(
        {**before, "armour": "helmet, leather jack"},
        skills=f"{minus}Command",
        talents=f"{minus}Luck",
        weapons=f"{minus}bow",
        trappings=f"{minus}rope, {minus}1 gc",
        armour=f"{minus}helmet",
        profile=f"WS {minus}5",
    )
    assert (list(sheet.skills), sheet.talents, sheet.worn) == (["Swim"], ("Flee!",), ("Leather Jack",))
    assert (len(sheet.weapons), sheet.trappings, sheet.pennies, sheet.profile["WS"]) == (1, {}, 240, 25)
    assert read_traits(f"{minus}major", (Trait.MAJOR,)) == ()
    assert read_difficulty(f"{minus}20%", 4) == 6


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("-2 gc for ale, 5 s for room", [-480, -60]),
        ("-2 gc for ale and 5 s for room", [-480, -60]),
        ("-2 gc for bed and board", [-480]),
        ("-rope, 5 s", [Change("-", "rope"), 60]),
        ("+2 500 gc", [600_000]),
        ("+2,500 gc, +rope", [600_000, Change("+", "rope")]),
        ("10 Gold Crowns (gc)", [2400]),
        ("Gold Crowns x10", [2400]),
        ("-two shillings for ale", [-24]),
        ("-3 s 4 p", [-40]),
        ("+2 gc for 3 nights", [480]),
        ("+12 silver pieces", [144]),
        ("+３ gc", [720]),
        ("-5 gc+rope", [-1200, Change("+", "rope")]),
        ("+2 silver spoons", [Change("+", "2 silver spoons")]),
        ("-sword and shield", [Change("-", "sword"), Change("-", "shield")]),
        ("+salt and pepper", [Change("+", "salt and pepper")]),
        ("+leather jack and leggings", [Change("+", "leather jack"), Change("+", "Leather Leggings")]),
    ],
)
def test_money_and_things(typed, read):
    assert read_sums_and_things(typed) == read


@pytest.mark.parametrize("typed", ["+2.500 gc", "+2,5 gc", "+rope, 12"])
def test_a_number_that_could_be_two_sums_is_refused(typed):
    with pytest.raises(Refusal, match="could be"):
        read_sums_and_things(typed)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("two daggers", ("daggers", 2)),
        ("a dozen candles", ("candles", 12)),
        ("Torches (3)", ("Torches", 3)),
        ("10 yards of rope", ("10 yards of rope", None)),
        ("10-foot pole", ("10-foot pole", None)),
        ("2 x 10 yards of rope", ("10 yards of rope", 2)),
        ("3 days' rations", ("3 days' rations", None)),
        ("two handed sword", ("two handed sword", None)),
        ("2H Sword", ("2H Sword", None)),
        ("Three Feathers token", ("Three Feathers token", None)),
        ("Papers (1520)", ("Papers (1520)", None)),
        ("5 gc worth of tin", ("5 gc worth of tin", None)),
        ("2 dozen arrows", ("arrows", 24)),
        ("a pair of daggers", ("daggers", 2)),
        ("a pair of boots", ("pair of boots", 1)),
        ("2nd key", ("2nd key", None)),
        ("Claws (3)", ("Claws (3)", None)),
        ("Plate Bracers (2)", ("Plate Bracers (2)", None)),
    ],
)
def test_counts_and_measures(typed, read):
    assert read_count(typed) == read


@pytest.mark.parametrize(
    ("typed", "orders"),
    [
        ("crossbow and 10 bolts for 20 gc", [Order(["crossbow", "10 bolts"], 4800)]),
        ("crossbow with 10 bolts", [Order(["crossbow"], None), Order(["10 bolts"], None)]),
        ("sword for 8 gc, 3 s, shield", [Order(["sword"], 1956), Order(["shield"], None)]),
        ("sword for 8 gc and shield for 2 gc", [Order(["sword"], 1920), Order(["shield"], 480)]),
        ("crossbow & bolts", [Order(["crossbow"], None), Order(["bolts"], None)]),
        ("crossbow + bolts", [Order(["crossbow"], None), Order(["bolts"], None)]),
        ("sword, bone dice for 3 s", [Order(["sword"], None), Order(["bone dice"], 36)]),
        ("3 torches at 5 p each", [Order(["3 torches"], 15)]),
        ("leather jack, leggings", [Order(["leather jack"], None), Order(["Leather Leggings"], None)]),
        ("horse x 2 100 gc", [Order(["horse x 2"], 24000)]),
    ],
)
def test_orders(typed, orders):
    assert read_orders(typed) == orders


def test_a_ware_is_found_by_its_other_names_and_priced_by_its_measure():
    assert ware_named("crossbow bolts").name == "Bolt"
    assert ware_named("Full Plate Armour").name == "Full Plate"
    assert 2 * ware_named("10 yards of rope").pennies == ware_named("Rope (20 yards)").pennies


@pytest.mark.parametrize("typed", ["2 pistols", "two pistols", "Pistol x2", "Pistols (2)", "a brace of pistols"])
def test_weapons_are_counted(typed):
    assert [weapon.name for weapon in edited(weapons=typed).weapons] == ["Pistol", "Pistol"]
    assert edited({"weapons": typed}, weapons=f"-{typed}").weapons == ()


def test_more_weapons_cannot_go_than_there_are():
    with pytest.raises(Refusal, match="only 1"):
        edited({"weapons": "pistol"}, weapons="-2 pistols")


@pytest.mark.parametrize("typed", ["6 skeletons", "six skeletons", "skeletons (6)", "skeletons x6"])
def test_foes_are_counted(typed):
    assert read_mentions(typed, "skeletons".__eq__) == [Mention("skeletons", 6)]


@pytest.mark.parametrize(
    ("typed", "points", "worn"),
    [
        ("Full Plate Armour", "5 5 5 5", ["Full Plate"]),
        ("a suit of full chainmail armor", "3 3 3 3", ["Full Mail"]),
        ("Helmet (2)", "2 0 0 0", ["Helmet"]),
        ("Helmet (3 AP)", "3 0 0 0", ["Helmet"]),
        ("leather jack and leggings", "0 1 1 1", ["Leather Jack", "Leather Leggings"]),
        ("Light Armour (Leather Jack and Skullcap)", "1 1 1 0", ["Leather Jack", "Leather Skullcap"]),
        ("Mail Shirt (body 2), head 1", "1 0 2 0", ["Mail Shirt"]),
        ("+Helmet, -Leather Jack, head 2", "2 0 0 0", ["Helmet"]),
        ("+helmet and breastplate", "2 1 3 0", ["Leather Jack", "Helmet", "Breastplate"]),
        ("-body 1", "0 1 0 0", ["Leather Jack"]),
        ("no armour", "0 0 0 0", []),
        ("body +1", "0 1 2 0", ["Leather Jack"]),
    ],
)
def test_armour_as_people_write_it(typed, points, worn):
    sheet = edited({"armour": "leather jack"}, armour=typed)
    assert describe_armour(sheet.armour) == "head {}, arms {}, body {}, legs {}".format(*points.split())
    assert list(sheet.worn) == worn


@pytest.mark.parametrize(
    "typed", ["+two hundred gc", "+2k gc", "+2 × 5 gc", "+gc 5", "+half a crown", "+2 gc for ale 5 s"]
)
def test_money_that_cannot_be_read_is_never_a_thing(typed):
    with pytest.raises(Refusal, match="cannot be read as money"):
        read_sums_and_things(typed)


def test_a_price_with_a_decimal_comma_is_refused():
    with pytest.raises(Refusal, match="price"):
        read_orders("sword for 1,5 gc")


def test_every_reason_that_is_cut_off_is_found():
    assert sums_with_reasons("-2 gc for the poisoner & 5 s, +1,000 gc bribe") == [
        "2 gc for the poisoner",
        "1000 gc bribe",
    ]


def test_a_creature_has_no_measure():
    assert read_mentions("6 night goblins", "night goblins".__eq__) == [Mention("night goblins", 6)]


def test_weapons_are_parted_by_and_and_their_ammunition_is_packed():
    sheet = edited({"weapons": "sword and shield, 5 bolts"}, weapons="+crossbow and 10 bolts, +Ball and Chain (SB+1)")
    assert [weapon.name for weapon in sheet.weapons] == ["Sword", "Shield", "Crossbow", "Ball and Chain"]
    assert sheet.trappings == {"bolts": 15}


@pytest.mark.parametrize(("typed", "cause"), [({"skills": ","}, "names nothing"), ({"profile": "WS–5"}, "WS -5")])
def test_an_edit_that_could_lose_something_by_a_slip_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        edited(**typed)
