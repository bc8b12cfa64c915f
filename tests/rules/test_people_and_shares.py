import random

from hypothesis import given
from hypothesis import strategies as st

from rules.book.careers import CAREERS
from rules.character.checking import checked
from rules.character.people import roll_name, roll_person
from rules.character.shares import shares
from rules.text.names import fold


def test_every_career_rolls_a_legal_person_within_its_schemes():
    rng = random.Random(1)
    for _, career in CAREERS:
        sheet = checked(roll_person(career, None, CAREERS, rng))
        assert sheet.career == career.name
        assert sheet.advances
        for stat, owned in sheet.advances.items():
            assert owned <= max(CAREERS[name].scheme.get(stat, 0) for name in sheet.careers)


def test_names_run_out_and_never_repeat():
    rng = random.Random(1)
    taken = set()
    while name := roll_name("Dwarf", taken, rng):
        taken.add(fold(name))
    assert len(taken) == 40


@given(st.integers(-(10**6), 10**6), st.lists(st.integers(0, 999), min_size=1, max_size=9))
def test_shares_add_up_and_differ_by_a_penny_at_most(pennies, purses):
    parts = shares(pennies, purses)
    assert sum(parts) == pennies
    assert max(parts) - min(parts) <= 1
    assert parts[purses.index(min(purses))] == max(parts)
