"""Two spellings of a speciality are one skill or talent."""

from dataclasses import replace

import pytest

from rules.book.skills import read_skill, same_talent, skill_named, talent_named
from rules.book.specialities import SPECIALITIES, likely_slip
from rules.character.career_choices import Choice
from rules.character.editing import Typed, edit, new_sheet
from rules.character.experience import Entry, Purchase, buy, choose, refund
from rules.character.spells import lore_spells
from rules.errors import Refusal

OTTO = new_sheet("Otto", {"WS": 30, "BS": 30, "S": 30, "T": 30, "Ag": 30, "Int": 30, "WP": 30, "Fel": 30, "W": 10})
EMPIRE = "Common Knowledge (the Empire)"


def test_every_listed_speciality_is_itself():
    for name in (name for names in SPECIALITIES.values() for name in names):
        skill = skill_named(name)
        assert (skill.name if skill else talent_named(name)) == name
        assert not likely_slip(name)


@pytest.mark.parametrize("typed", ["Empire", "the empire", "THE EMPIRE", "Imperial", "Imperium"])
def test_another_spelling_buys_mastery_and_not_a_second_skill(typed):
    name = f"Common Knowledge ({typed})"
    assert choose(name, replace(OTTO, skills={EMPIRE: 0}), None) == Purchase("skill", EMPIRE, 10)
    assert choose(EMPIRE, replace(OTTO, skills={name: 0}), None) == Purchase("skill", EMPIRE, 10)
    assert Choice((name,)).allows(EMPIRE)


def test_a_purchase_in_another_spelling_is_still_refunded():
    ledger = [Entry(200), Entry(-100, purchase=Purchase("skill", "Common Knowledge (Empire)"))]
    sheet, _ = edit(replace(OTTO, skills={"Common Knowledge (Empire)": 0}), Typed(skills="+Swim"))
    assert list(refund(sheet, ledger)[0].skills) == ["Swim"]


def test_a_slip_costs_no_xp_and_a_new_speciality_can_be_bought():
    with pytest.raises(Refusal, match=r"Did you mean Speak Language \(Tilean\)"):
        choose("Speak Language (Tilen)", OTTO, None)
    assert choose("Speak Language (Cathayan)", OTTO, None).name == "Speak Language (Cathayan)"
    sheet, _ = buy(OTTO, [Entry(100)], choose("skill: Speak Language (Tilen)", OTTO, None), 100)
    assert choose("Speak Language (Tilen)", sheet, None).amount == 10
    _, notes = edit(OTTO, Typed(skills="Speak Language (Tilen)"))
    assert "Did you mean Speak Language (Tilean)" in notes[0]


@pytest.mark.parametrize("typed", ["Bright", "Bright Order", "the Lore of Fire", "Aqshy"])
def test_a_lore_goes_by_its_college_and_its_wind(typed):
    assert same_talent(f"Arcane Lore ({typed})", "Arcane Lore (Fire)")
    assert "Fire Ball" in [spell.name for spell in lore_spells((f"Arcane Lore ({typed})",))]


@pytest.mark.parametrize("typed", ["Intimidate (2)", "Intimidate x2", "Intimidate (x2)", "Intimidate (10)"])
def test_a_skill_taken_twice(typed):
    assert read_skill(typed) == {"Intimidate": 10}


def test_a_skill_that_was_bought_in_a_second_spelling_is_mastery_until_it_is_refunded():
    sheet = replace(OTTO, skills={EMPIRE: 0, "Common Knowledge (Empire)": 0})
    ledger = [Entry(200), Entry(-100, purchase=Purchase("skill", "Common Knowledge (Empire)"))]
    merged, _ = edit(sheet, Typed(skills="+Swim"))
    assert sheet.trained[EMPIRE] == merged.skills[EMPIRE] == 10
    assert refund(sheet, ledger)[0].trained[EMPIRE] == refund(merged, ledger)[0].trained[EMPIRE] == 0


@pytest.mark.parametrize(("typed", "cause"), [("Trade (Mining)", "Miner"), ("Specialist Weapon Group (Axe)", "groups")])
def test_a_speciality_that_would_do_nothing_is_not_sold(typed, cause):
    with pytest.raises(Refusal, match=cause):
        choose(typed, OTTO, None)
