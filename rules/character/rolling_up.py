"""Rolling a whole character. The dice and the player's choices are kept, and the sheet is built from them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from rules import data
from rules.book.careers import Career
from rules.book.profile import MAIN, Stat
from rules.character import starting_kit
from rules.character.editing import RACES, Typed, edit, new_sheet, roll_values
from rules.character.sheet import Sheet
from rules.character.starting_kit import RACE_LISTS, Slot
from rules.dice import Rng
from rules.errors import Refusal
from rules.text.names import Index

# What Shallya's Mercy makes of one characteristic's 2d10.
MERCY = 11

_STARTING_CAREERS = data.rows("starting_careers")
_RANDOM_TALENTS = data.rows("random_talents")
# Only loaded dice get this far, and they must not hang a command.
_MAX_REROLLS = 20


@dataclass(frozen=True, slots=True)
class Newcomer:
    """A rolled character, before play has touched them."""

    # With its race filled in.
    typed: Typed
    values: Mapping[str, int]
    # The career taken, and then the other one if it was rolled twice.
    careers: tuple[Career, ...]
    random_talents: tuple[str, ...]
    amounts: Mapping[str, int]
    # By the number of its slot, each option that the player has picked.
    chosen: Mapping[int, str] = field(default_factory=dict)
    mercy: Stat | None = None

    @property
    def race(self) -> str:
        return self.typed.race or ""

    @property
    def slots(self) -> list[Slot]:
        """The entries of the kit that the race and the career taken give."""
        return starting_kit.slots_of(self.race, self.careers[0])

    @property
    def picks(self) -> list[str]:
        """What each slot gives, in the order of `slots`."""
        return starting_kit.picks_for(self.slots, self.race, self.chosen, self.random_talents)

    @property
    def mercies(self) -> dict[Stat, int]:
        """What Shallya's Mercy would add to each characteristic whose dice were under it."""
        gains = {}
        for stat in MAIN:
            rolled = self.values[stat] - int(RACES[self.race][stat.lower()])
            if rolled < MERCY:
                gains[stat] = MERCY - rolled
        return gains

    @property
    def swaps(self) -> list[tuple[int, str]]:
        """Each slot's number with each option that it could take instead, the narrowest choices first."""
        slots = self.slots
        picks = self.picks
        found = []
        for n, slot in enumerate(slots):
            taken = {pick for pick, other in zip(picks, slots, strict=True) if not _stacks(slot, other)}
            options = [name for name in slot.choice.options if name not in taken and name not in self.random_talents]
            found += [(n, option) for option in options]
        return sorted(found, key=lambda swap: len(slots[swap[0]].choice.options))


def _stacks(slot: Slot, other: Slot) -> bool:
    """Whether two slots may give the same thing: only a skill from both race and career is worth having twice."""
    return slot.part == other.part == "skills" and slot.from_race != other.from_race


def can_roll(race: str, career: str) -> bool:
    """Whether a career is on the race's table of starting careers."""
    return any(row["race"] == race and row["career"] == career for row in _STARTING_CAREERS)


def _roll_on(table: list[dict[str, str]], race: str, column: str, besides: Collection[str], rng: Rng) -> str:
    """Roll a d100 on a race's table, and again for a result that is among `besides`."""
    rows = [row for row in table if row["race"] == race]
    for _ in range(_MAX_REROLLS):
        roll = rng.randint(1, 100)
        result = next(row[column] for row in rows if roll <= int(row["to"]))
        if result not in besides:
            return result
    return next(row[column] for row in rows if row[column] not in besides)


def roll_newcomer(typed: Typed, career: Career | None, known: Index[Career], rng: Rng) -> Newcomer:
    """Roll a character, with two careers to choose from unless one is given.

    The profile's dice come first, then the careers', the random talents' and the money's.
    """
    row = RACES.find(typed.race or "Human", "For another race, type the profile.")
    race = row["name"]
    values = roll_values(row, rng)
    careers = [career] if career else _roll_two_careers(race, known, rng)
    talents = _roll_talents(race, careers, rng)
    amounts = starting_kit.roll_amounts(careers, rng)
    return Newcomer(replace(typed, race=race), values, tuple(careers), tuple(talents), amounts)


def _roll_two_careers(race: str, known: Index[Career], rng: Rng) -> list[Career]:
    first = known[_roll_on(_STARTING_CAREERS, race, "career", [], rng)]
    second = known[_roll_on(_STARTING_CAREERS, race, "career", [first.name], rng)]
    return [first, second]


def _roll_talents(race: str, careers: list[Career], rng: Rng) -> list[str]:
    """Roll the race's random talents. None is one that the race or one of the careers is sure to give."""
    slots = [slot for career in careers for slot in starting_kit.slots_of(race, career)]
    certain = [slot.choice.options[0] for slot in slots if len(slot.choice.options) == 1]
    talents: list[str] = []
    for _ in range(int(RACE_LISTS[race]["random_talents"])):
        talents.append(_roll_on(_RANDOM_TALENTS, race, "talent", [*certain, *talents], rng))
    return talents


def build(newcomer: Newcomer) -> tuple[Sheet, list[str]]:
    """Build the sheet, and return it with notes for its maker on the typed parts, which win over the kit."""
    values = dict(newcomer.values)
    if newcomer.mercy:
        values[newcomer.mercy] += newcomer.mercies[newcomer.mercy]
    sheet = new_sheet(newcomer.typed.name or "", values)
    sheet = replace(sheet, careers=(newcomer.careers[0].name,), talents=newcomer.random_talents)
    sheet = starting_kit.equip(sheet, newcomer.slots, newcomer.picks, newcomer.amounts)
    sheet, notes = edit(sheet, newcomer.typed)
    sheet = sheet.with_gains_of(sheet.talents)
    return replace(sheet, fortune=sheet.max_fortune), notes


def swap(newcomer: Newcomer, slot: int, number: int) -> Newcomer:
    """Take another of one slot's options, by its number. Every other pick stays as it was."""
    for at, option in newcomer.swaps:
        if at == slot and newcomer.slots[slot].choice.options.index(option) == number:
            chosen = dict(enumerate(newcomer.picks))
            chosen[slot] = option
            return replace(newcomer, chosen=chosen)
    raise Refusal("That is not on offer any more. Pick from the panel as it is now.")


def with_mercy(newcomer: Newcomer, stat: Stat | None) -> Newcomer:
    """Put Shallya's Mercy on a characteristic that it would help, or with None take it off."""
    if stat is not None and stat not in newcomer.mercies:
        raise Refusal(f"{stat} rolled {MERCY} or more, so Shallya's Mercy would not help it.")
    return replace(newcomer, mercy=stat)


def in_other_career(newcomer: Newcomer) -> Newcomer:
    """Switch to the other career that was rolled. What was picked for the race stays."""
    if len(newcomer.careers) < 2:
        raise Refusal("Only a rolled career has another to switch to. /character edit corrects a typed one.")
    slots = newcomer.slots
    chosen = {n: option for n, option in newcomer.chosen.items() if slots[n].from_race}
    return replace(newcomer, careers=newcomer.careers[::-1], chosen=chosen)
