import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.book.careers import CAREERS, plan
from rules.book.profile import Stat
from rules.character import experience
from rules.character.experience import Entry
from rules.errors import Refusal
from rules.settings import Settings
from tests.dice import sheet

COMBINE, BOOK = Settings(), Settings(dice="d100")


def fixed(name, settings=COMBINE):
    return {stat: count for stat, count in plan(CAREERS[name], settings).fixed.items() if count}


def test_all_113_careers_lead_only_to_careers():
    names = {name for name, _ in CAREERS}
    assert len(names) == 113
    assert all(set(career.exits) <= names for _, career in CAREERS)


@pytest.mark.parametrize(
    ("settings", "total"),
    [(BOOK, 9), (Settings(dice="2d12"), 9), (COMBINE, 6), (Settings(fives="drop"), 4), (Settings(fives="round_up"), 7)],
)
def test_camp_follower(settings, total):
    assert plan(CAREERS["Camp Follower"], settings).total == total


def test_combine():
    follower, burner = plan(CAREERS["Camp Follower"], COMBINE), plan(CAREERS["Charcoal-Burner"], COMBINE)
    assert (fixed("Camp Follower"), follower.free, follower.choices) == (
        {"Ag": 1, "Fel": 2, "W": 2},
        1,
        ("T", "Int", "WP"),
    )
    assert (fixed("Charcoal-Burner"), burner.free, burner.total) == ({"Fel": 1, "W": 2}, 3, 6)
    assert burner.choices == ("WS", "S", "T", "Ag", "Int", "WP")
    assert fixed("Wizard Lord")["WP"] == 5


def ways_through(names, settings, owned):
    """Every set of advances that completing these careers in turn can end with."""
    for name in names:
        scheme, done, todo, seen = plan(CAREERS[name], settings), set(), set(owned), set()
        while todo:
            advances = dict(state := todo.pop())
            offer = scheme.on_offer(advances)
            # Only free advances are a choice; the order of the others changes nothing.
            forced = [stat for stat in offer if scheme.owned(advances, stat) < scheme.fixed[stat]]
            done |= set() if offer else {state}
            following = {
                frozenset({**advances, s: advances.get(s, 0) + scheme.amount(s)}.items()) for s in forced[:1] or offer
            }
            todo |= following - seen
            seen |= following
        owned = done
    return [sum(scheme.owned(dict(state), stat) for stat in Stat) for state in owned]


@pytest.mark.parametrize(("settings", "advances"), [(COMBINE, 20), (BOOK, 35)])
def test_camp_follower_to_scholar_whichever_free_advances_are_chosen(settings, advances):
    assert set(ways_through(["Camp Follower", "Spy", "Scholar"], settings, {frozenset()})) == {advances}


def test_an_advance_owned_above_the_fixed_part_uses_up_one_free_advance():
    burner = plan(CAREERS["Charcoal-Burner"], COMBINE)
    assert burner.free_left({Stat.WS: 30, Stat.S: 5, Stat.BS: 20}) == 2


def test_moves_cost_100_or_200_and_some_need_the_gm():
    spy, hans = CAREERS["Spy"], sheet()
    assert [experience.move_cost(CAREERS["Camp Follower"], CAREERS[name]) for name in ("Spy", "Servant", "Noble")] == [
        100,
        100,
        200,
    ]
    assert "no exit" in experience.obstacle(hans, spy, None, CAREERS["Scholar"])
    assert "left to buy" in experience.obstacle(hans, spy, plan(spy, COMBINE), CAREERS["Assassin"])
    assert not experience.obstacle(hans, spy, None, CAREERS["Noble"])


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Trade", "speciality"),
        ("Swim", "as high"),
        ("luck", "already"),
        ("Percepton", "Perception"),
        ("WS", "no known career"),
    ],
)
def test_what_cannot_be_bought(typed, cause):
    with pytest.raises(Refusal, match=cause):
        experience.choose(typed, sheet(skills="Swim +20", talents="Luck"), None)


@given(
    st.sampled_from([career for _, career in CAREERS]),
    st.builds(Settings, dice=st.sampled_from(["2d6", "d100"]), fives=st.sampled_from(["combine", "drop", "round_up"])),
    st.randoms(),
)
def test_any_career_takes_its_total_and_refunds_to_where_it_began(career, settings, random):
    start, scheme = sheet(), plan(career, settings)
    hans, ledger = start, [Entry(10_000)]
    while offer := scheme.on_offer(hans.advances):
        hans, entry = experience.buy(hans, ledger, experience.choose(random.choice(offer), hans, scheme), 100)
        ledger.append(entry)
    assert (len(ledger) - 1, scheme.left(hans.advances)) == (scheme.total, 0)
    for _ in range(scheme.total):
        hans, entry = experience.refund(hans, ledger)
        ledger.append(entry)
    assert (hans, experience.balance(ledger)) == (start, 10_000)
