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
        return starting_kit.slots_of(self.race, self.careers[0])

    @property
    def picks(self) -> list[str]:
        return starting_kit.picks_for(self.slots, self.race, self.chosen, self.random_talents)

    @property
    def mercies(self) -> dict[Stat, int]:
        """What Shallya's Mercy would add to each characteristic whose dice were under it."""
        gains = {stat: int(RACES[self.race][stat.lower()]) + MERCY - self.values[stat] for stat in MAIN}
        return {stat: gain for stat, gain in gains.items() if gain > 0}

    @property
    def swaps(self) -> list[tuple[int, str]]:
        """Each slot's number with each option that it could take instead, the narrowest choices first."""
        slots, picks = self.slots, self.picks
        found = []
        for n, slot in enumerate(slots):
            # Only a skill that the race gave is worth having twice.
            taken = {pick for pick, other in zip(picks, slots, strict=True) if not _stacks(slot, other)}
            options = [name for name in slot.choice.options if name not in taken and name not in self.random_talents]
            found += [(n, option) for option in options]
        return sorted(found, key=lambda swap: len(slots[swap[0]].choice.options))


def _stacks(slot: Slot, other: Slot) -> bool:
    return slot.part == other.part == "skills" and slot.from_race != other.from_race


def can_roll(race: str, career: str) -> bool:
    """Whether a career is on the race's table of starting careers."""
    return any((row["race"], row["career"]) == (race, career) for row in _STARTING_CAREERS)


def _roll_on(table: list[dict[str, str]], race: str, column: str, besides: Collection[str], rng: Rng) -> str:
    """A d100 on a race's table, rolled again for a result that is no use."""
    rows = [row for row in table if row["race"] == race]
    for _ in range(_MAX_REROLLS):
        roll = rng.randint(1, 100)
        result = next(row[column] for row in rows if roll <= int(row["to"]))
        if result not in besides:
            return result
    return next(row[column] for row in rows if row[column] not in besides)


def roll_newcomer(typed: Typed, career: Career | None, known: Index[Career], rng: Rng) -> Newcomer:
    """The profile's dice come first, then the careers', the random talents' and the money's."""
    row = RACES.find(typed.race or "Human", "For another race, type the profile.")
    race, values = row["name"], roll_values(row, rng)
    careers = [career] if career else []
    while career is None and len(careers) < 2:
        careers.append(known[_roll_on(_STARTING_CAREERS, race, "career", [other.name for other in careers], rng)])
    slots = [slot for other in careers for slot in starting_kit.slots_of(race, other)]
    certain = [slot.choice.options[0] for slot in slots if len(slot.choice.options) == 1]
    talents: list[str] = []
    for _ in range(int(RACE_LISTS[race]["random_talents"])):
        talents.append(_roll_on(_RANDOM_TALENTS, race, "talent", [*certain, *talents], rng))
    return Newcomer(
        replace(typed, race=race), values, tuple(careers), tuple(talents), starting_kit.roll_amounts(careers, rng)
    )


def build(newcomer: Newcomer) -> tuple[Sheet, list[str]]:
    """The sheet, and what to tell its maker about the parts that were typed. Those win over the kit."""
    values = dict(newcomer.values)
    if newcomer.mercy:
        values[newcomer.mercy] += newcomer.mercies[newcomer.mercy]
    sheet = replace(new_sheet(newcomer.typed.name or "", values), careers=(newcomer.careers[0].name,))
    sheet = starting_kit.equip(
        replace(sheet, talents=newcomer.random_talents), newcomer.slots, newcomer.picks, newcomer.amounts
    )
    sheet, notes = edit(sheet, newcomer.typed)
    sheet = sheet.with_gains_of(sheet.talents)
    return replace(sheet, fortune=sheet.max_fortune), notes


def swap(newcomer: Newcomer, slot: int, number: int) -> Newcomer:
    """Take another of one slot's options, by its number. Every other pick stays as it was."""
    for at, option in newcomer.swaps:
        if at == slot and newcomer.slots[slot].choice.options.index(option) == number:
            return replace(newcomer, chosen={**dict(enumerate(newcomer.picks)), slot: option})
    raise Refusal("That is not on offer any more. Pick from the panel as it is now.")


def with_mercy(newcomer: Newcomer, stat: Stat | None) -> Newcomer:
    if stat is not None and stat not in newcomer.mercies:
        raise Refusal(f"{stat} rolled {MERCY} or more, so Shallya's Mercy would not help it.")
    return replace(newcomer, mercy=stat)


def in_other_career(newcomer: Newcomer) -> Newcomer:
    """What was picked for the race stays."""
    if len(newcomer.careers) < 2:
        raise Refusal("Only a rolled career has another to switch to. /character edit corrects a typed one.")
    slots = newcomer.slots
    chosen = {n: option for n, option in newcomer.chosen.items() if slots[n].from_race}
    return replace(newcomer, careers=newcomer.careers[::-1], chosen=chosen)
