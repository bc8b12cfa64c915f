from rules.combat.encounter import Encounter
from tests.dice import Dice, foe, hero


def order(fighters, *faces):
    encounter = Encounter(1).with_fighters(fighters).with_initiative(Dice(*faces))
    return [(fighter.name, score) for fighter, score in encounter.order]


def test_a_slower_fighter_with_a_better_die_acts_first():
    assert order([hero("Quick", "Ag 35"), foe("Lucky", "Ag 30")], 1, 7) == [("Lucky", 37), ("Quick", 36)]


def test_on_equal_initiative_the_more_agile_acts_first_wherever_they_stand_in_the_roster():
    fighters = [hero("Middling", "Ag 33"), hero("Slow", "Ag 30"), foe("Quick", "Ag 38")]
    assert order(fighters, 7, 10, 2) == [("Quick", 40), ("Middling", 40), ("Slow", 40)]


def test_on_equal_initiative_and_agility_the_roster_decides_with_the_party_first():
    # Neither their ids nor their names are in the roster's order.
    orc, anna, otto, zelda = foe("Orc"), hero("Anna"), hero("Otto"), hero("Zelda")
    found = order([orc, otto, zelda, anna], 5, 5, 5, 5)
    assert found == [("Otto", 35), ("Zelda", 35), ("Anna", 35), ("Orc", 35)]
