"""Random matchups of stock foes, for holding the brawl against the book's fight."""

from dataclasses import replace

from rules.book.conditions import Condition
from rules.book.weapons import WEAPONS, Kind
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter, Reach, Side
from rules.combat.foes import STOCK, read_mentions
from rules.combat.hands import usable
from rules.settings import Settings

HEROES = ["Townsperson", "Thug", "Watchman", "Watch Sergeant", "Soldier", "Mutant", "Chaos Marauder"]
EVERYONE = [name for name, _ in STOCK]
HAND_TO_HAND = [
    name for name, foe in STOCK if usable(foe.sheet)[0].kind is Kind.MELEE and "Ethereal" not in foe.sheet.talents
]

CONDITIONS = [
    *(Condition(name) for name in ("Stunned", "Prone", "Helpless", "Unaware", "Afraid")),
    *(Condition("Stunned", rounds=rounds) for rounds in (1, 3)),
    Condition("Surprised", rounds=1),
    Condition("Galloping Trots", modifier=-1, days=5),
]


def fighters(party, foes):
    """Stock foes by name, on two sides."""
    named = [(Side.PARTY, name) for name in party] + [(Side.FOES, name) for name in foes]
    return list(Encounter(0).with_foes((Fighter(0, side, STOCK[name].sheet), 1) for side, name in named).fighters)


def typed(party, foes):
    """As in `typed("2 Watchman, 1 Thug", "1 Troll")`."""
    sides = [read_mentions(text, lambda _: False) for text in (party, foes)]
    return fighters(*([mention.name for mention in side for _ in range(mention.copies)] for side in sides))


def _two_sides(rng, heroes, monsters):
    party = rng.choices(heroes, k=rng.randint(1, 6))
    kinds = rng.sample(monsters, rng.randint(1, 2))
    return fighters(party, [kind for kind in kinds for _ in range(rng.randint(1, rng.choice((2, 5, 10))))])


def melee(rng):
    """One to six heroes, against up to ten each of one or two kinds of foe, all hand to hand."""
    return _two_sides(rng, HEROES, HAND_TO_HAND), Settings()


def mixed(rng):
    """With bows, spells and ghosts too, and some fighters hurt, out of melee reach or under a modifier."""
    varied = []
    for fighter in _two_sides(rng, [*HEROES, "Bandit", "Cult Magus", "Necromancer"], EVERYONE):
        weapons = usable(fighter.sheet)
        if rng.random() < 0.2:
            fighter = replace(fighter, modifier=rng.choice((-2, -1, 1, 2)))
        if rng.random() < 0.2:
            fighter = replace(fighter, sheet=fighter.sheet.with_wounds(rng.randint(0, fighter.sheet.wounds)))
        if rng.random() < 0.3 and any(weapon.kind is not Kind.MELEE for weapon in weapons):
            fighter = replace(fighter, reach=Reach.RANGED)
        varied.append(fighter)
    return varied, Settings()


def table_dice(rng):
    """The same, under `combat_dice: table`."""
    return mixed(rng)[0], Settings(dice=rng.choice(("2d6", "2d12")), combat_dice="table")


def hindered(rng):
    """A melee in which a side, or some of it, is under a condition, and some have a crossbow, loaded or empty."""
    varied = _two_sides(rng, HEROES, HAND_TO_HAND)
    for side in rng.sample(list(Side), rng.choice((1, 1, 2))):
        condition, share = rng.choice(CONDITIONS), rng.choice((0.3, 0.6, 1))
        varied = [f.with_conditions((condition,)) if f.side is side and rng.random() < share else f for f in varied]
    return [_with_crossbow(f, rng) if f.sheet.profile["BS"] and rng.random() < 0.1 else f for f in varied], Settings()


def _with_crossbow(fighter, rng):
    sheet = replace(fighter.sheet, weapons=(WEAPONS["Crossbow"], *fighter.sheet.weapons))
    return replace(fighter, sheet=sheet, unloaded=rng.choice(({}, {"Crossbow": 2})))
