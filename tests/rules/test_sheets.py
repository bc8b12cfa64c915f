from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.book.armour import describe_armour
from rules.book.profile import read_values
from rules.book.weapons import read_weapon
from rules.character.checking import checked
from rules.character.editing import Typed, create, edit
from rules.character.editing_lists import edit_armour
from rules.character.sheet import Sheet, rest
from rules.combat.foes import STOCK, read_mentions, tweak
from rules.errors import Refusal
from rules.text.names import Index
from tests.dice import Dice, sheet


@pytest.mark.parametrize(
    "typed",
    [
        "WS 41 BS 0 W 12",
        "w:12, bs: —; ws=41%",
        "WS-41 BS - W12",
        "Weapon Skill 41, ballistic skill 0, Wounds 12",
        "WS BS W\n41 – 12",
        "41 WS, 0 BS, 12 W",
    ],
)
def test_a_profile_in_any_order_case_or_punctuation(typed):
    assert read_values(typed) == {"WS": 41, "BS": 0, "W": 12}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("WS 410", "0 to 100"),
        ("WS -45", "-5"),
        ("WS 4 WS 5", "twice"),
        ("Dex 30", "Dex"),
        ("WS BS 30", "one number"),
        ("W 0", "W runs"),
        ("WS 4.5", "4.5"),
    ],
)
def test_a_bad_profile_names_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        sheet(profile=typed)


def test_a_missing_characteristic_is_refused_by_name():
    with pytest.raises(Refusal, match="lacks Fel and W"):
        create(Typed("Hans", "WS 1 BS 1 S 1 T 1 Ag 1 Int 1 WP 1"), Dice())


def test_a_dwarf_is_rolled():
    dwarf, _ = create(Typed("Borri", race="dwarves"), Dice(*[5, 6] * 8, 10, 5))
    assert list(dwarf.profile.values()) == [41, 31, 31, 41, 21, 31, 31, 21, 1, 14, 3, 0]
    assert (dwarf.race, dwarf.wounds, dwarf.fate, dwarf.fortune) == ("Dwarf", 14, 2, 2)


@pytest.mark.parametrize(
    ("typed", "points"),
    [
        ("leather jack, mail shirt", "head 0, arms 1, body 3, legs 0"),
        ("Head: 0; ARMS 1 body=3", "head 0, arms 1, body 3, legs 0"),
        ("0/1/3/0", "head 0, arms 1, body 3, legs 0"),
        ("2", "head 2, arms 2, body 2, legs 2"),
        ("full mail, leather jack and helmet", "head 5, arms 3, body 3, legs 3"),
        ("leather jack + mail shirt + mail coat + breastplate", "head 0, arms 1, body 5, legs 2"),
        ("left arm 2", "head 0, right arm 0, left arm 2, body 0, legs 0"),
    ],
)
def test_armour(typed, points):
    assert describe_armour(edit_armour(Sheet("Otto"), typed).armour) == points


@pytest.mark.parametrize(
    ("typed", "name", "kind", "numbers"),
    [
        ("swords", "Sword", "melee", "SB"),
        ("hand weapon (Mace)", "Hand Weapon (Mace)", "melee", "SB"),
        ("Grandfather's Axe (SB+1, Impact, Magical)", "Grandfather's Axe", "melee", "SB+1, Impact, Magical"),
        ("Bow (damage 5)", "Bow", "missile", "damage 5"),
        ("Old Bess (pistol)", "Old Bess (pistol)", "missile", "damage 4, Impact, Unreliable"),
        ("fireball", "Fire Ball", "spell", "CN 12, damage 3, Mag hits"),
        ("Witchfire (CN 9, damage 4)", "Witchfire", "spell", "CN 9, damage 4"),
        ("Net", "Net", "missile", "Snare"),
        ("Rake", "Rake", "unknown", ""),
    ],
)
def test_weapons(typed, name, kind, numbers):
    weapon = read_weapon(typed)
    assert (weapon.name, weapon.kind, weapon.numbers) == (name, kind, numbers)


def test_lists_are_replaced_or_amended_and_unknown_names_are_kept():
    hans = sheet(skills="dodge, Perception +10%; Speak Language (Reikspiel, Tilean)")
    assert hans.skills == {
        "Dodge Blow": 0,
        "Perception": 10,
        "Speak Language (Reikspiel)": 0,
        "Speak Language (Tilean)": 0,
    }
    hans, notes = edit(hans, Typed(skills="+Swiim, -dodge, -tilean, perception +20"))
    assert hans.skills == {"Perception": 20, "Speak Language (Reikspiel)": 0, "Swiim": 0}
    assert "“Swiim” (did you mean Swim?)" in notes[0]
    assert edit(hans, Typed(skills="none"))[0].skills == {}


@pytest.mark.parametrize(
    ("wounds", "days", "after"), [(8, 0, 8), (4, 3, 7), (3, 6, 3), (3, 9, 6), (0, 20, 2), (0, 30, 6), (8, 99, 12)]
)
def test_rest(wounds, days, after):
    rested = rest(replace(sheet(profile="Fate 2"), wounds=wounds, fortune=0), days)
    assert (rested.wounds, rested.fortune) == (after, 2)


def test_names_as_people_type_them():
    names = Index(
        "character", [(name, name) for name in ("Daniel", "Dan", "Bożena Łęcka", "O’Hare", "Watchman", "Giant Wolf")]
    )
    typed = ("dan", "DANI", "bozena lecka", "o'hare", "watchmen", "wolves")
    assert [names.find(name) for name in typed] == ["Dan", "Daniel", "Bożena Łęcka", "O’Hare", "Watchman", "Giant Wolf"]
    with pytest.raises(Refusal, match="could be Daniel or Dan"):
        names.find("da")
    with pytest.raises(Refusal, match="Did you mean Watchman"):
        names.find("wachman")


@pytest.mark.parametrize(
    "typed", ["3 goblins, orc", "goblin x3 and an Orc", "3x Goblin; 1 orc,", "three goblins + orc", "goblin ×3 & orc"]
)
def test_a_list_of_foes(typed):
    mentions = read_mentions(typed, lambda name: STOCK.exact(name) is not None)
    assert [(STOCK.find(m.name).sheet.name, m.copies) for m in mentions] == [("Goblin", 3), ("Orc", 1)]


def test_tweaks():
    foe, _ = tweak(STOCK["Orc"], "name Grim and Ugly, WS 40 W 14, major, -steadfast, weapon bow, armour 2")
    assert (foe.sheet.name, foe.sheet.profile["WS"], foe.sheet.wounds, foe.traits) == (
        "Grim and Ugly",
        40,
        14,
        ("major",),
    )
    assert ([weapon.name for weapon in foe.sheet.weapons], set(foe.sheet.armour.values())) == (["Bow"], {2})


WORDS = st.sampled_from(
    [*"()+-,;%/x ", "WS", "W", "SB", "CN", "10", "0", "999", "head", "sword", "Swim", "name", "٣", "²", "\n"]
)


@given(st.sampled_from(list(Typed.__slots__)), st.text(max_size=30) | st.lists(WORDS).map("".join))
def test_any_text_gives_a_legal_sheet_or_a_refusal(part, text):
    edited = sheet()
    with suppress(Refusal):
        edited = edit(edited, Typed(**{part: text}))[0]
    with suppress(Refusal):
        edited = tweak(replace(STOCK["Orc"], sheet=edited), text)[0].sheet
    assert checked(edited) == edited


def test_having_been_tended_or_blessed_goes_with_the_harm():
    whole = sheet()
    nursed = replace(whole.wounded(3), tended=True, blessed=True)
    assert nursed.unhurt() == whole
    assert whole.with_harm_of(nursed) == nursed
