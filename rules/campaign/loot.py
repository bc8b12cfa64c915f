"""What the winners can take from the dead and the captured.

A foe's sheet stays as it was in its fight. The encounter lists what has been taken, so Undo only strikes that out.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.book.typed_armour import piece_named
from rules.book.weapons import Weapon
from rules.character import gear
from rules.character.sheet import Sheet
from rules.combat.encounter import Encounter, Taken
from rules.combat.fighter import Fighter, Side, State

# What some careers own, but nobody has on them in a fight.
_CANNOT_BE_CARRIED = (
    *("Inn", "Town House", "Warehouse", "Ship", "Guild", "Criminal Organisation"),
    *("Servant", "Valet", "Unit of Troops", "Band of Outlaws"),
)


@dataclass(frozen=True, slots=True)
class Find:
    """One kind of thing among the loot."""

    thing: str | Weapon
    # By foe, how many of it they have.
    carried: Counter[int]

    @property
    def name(self) -> str:
        return self.thing if isinstance(self.thing, str) else self.thing.name

    @property
    def count(self) -> int:
        return self.carried.total()

    @property
    def handful(self) -> Taken:
        """What one pick takes: a weapon or a piece of armour, or all that one foe has of anything else."""
        foe, count = next(iter(self.carried.items()))
        is_worn_or_wielded = isinstance(self.thing, Weapon) or piece_named(self.name) is not None
        return Taken(foe, self.thing, 1 if is_worn_or_wielded else count)


def stripped(foe: Fighter, encounter: Encounter) -> Fighter:
    """A foe without what has been taken from them."""
    for taken in (each for haul in encounter.looted.values() for each in haul if each.foe == foe.id):
        sheet = replace(foe.sheet, pennies=max(0, foe.sheet.pennies - taken.pennies))
        foe = replace(foe, sheet=_without(sheet, taken.thing, taken.count))
    return foe


def _without(sheet: Sheet, thing: str | Weapon, count: int) -> Sheet:
    """A sheet without so many of a thing, as far as it has them."""
    if isinstance(thing, Weapon):
        weapons = list(sheet.weapons)
        if thing in weapons:
            weapons.remove(thing)
        return gear.with_weapons(sheet, weapons)
    if owned := sheet.trappings.get(thing) or int(thing in sheet.worn):
        sheet, _ = gear.part_with(sheet, thing, min(count, owned))
    return sheet


def _beaten(encounter: Encounter) -> list[Fighter]:
    """The dead and the captured foes of a fight that the party has won, with what they still have."""
    if encounter.victor is not Side.PARTY:
        return []
    foes = filter(_is_beaten, encounter.fighters)
    return [stripped(foe, encounter) for foe in foes]


def _is_beaten(foe: Fighter) -> bool:
    return foe.side is Side.FOES and not foe.is_character and foe.state in (State.DEAD, State.CAPTURED)


def things_of(sheet: Sheet) -> Counter[str | Weapon]:
    """All that can be carried off from someone: no claws, fists or spells."""
    things: Counter[str | Weapon] = Counter()
    for weapon in sheet.weapons:
        if weapon.is_a_thing:
            things[weapon] += 1
    things.update(sheet.worn)
    things.update({name: count for name, count in sheet.trappings.items() if name not in _CANNOT_BE_CARRIED})
    return things


def finds(encounter: Encounter) -> list[Find]:
    """The things that are left to take."""
    found: dict[str | Weapon, Counter[int]] = {}
    for foe in _beaten(encounter):
        for thing, count in things_of(foe.sheet).items():
            found.setdefault(thing, Counter())[foe.id] += count
    return [Find(thing, carried) for thing, carried in found.items()]


def coins(encounter: Encounter) -> tuple[Taken, ...]:
    """The purses that are left to take."""
    return tuple(Taken(foe.id, pennies=foe.sheet.pennies) for foe in _beaten(encounter) if foe.sheet.pennies)


def has_loot(encounter: Encounter) -> bool:
    return any_to_loot(_beaten(encounter))


def any_to_loot(fighters: Iterable[Fighter]) -> bool:
    """Whether any of these is a dead or captured foe who carries something."""
    return any(foe.sheet.pennies or things_of(foe.sheet) for foe in filter(_is_beaten, fighters))
