"""Someone in a fight."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Literal

from rules.book import conditions
from rules.book.profile import Stat
from rules.book.weapons import UNARMED, Weapon
from rules.character.sheet import HEAVILY_WOUNDED, Critical, Sheet
from rules.combat.actions import CombatAction
from rules.errors import Refusal, listed
from rules.text.amounts import split_sign
from rules.text.names import Index, split_list


class Side(StrEnum):
    PARTY = "party"
    FOES = "foes"

    @property
    def other(self) -> "Side":
        return Side.FOES if self is Side.PARTY else Side.PARTY


class State(StrEnum):
    """Whether a fighter is still in the fight, and if not, why."""

    STANDING = "standing"
    OUT = "out"
    FLED = "fled"
    CAPTURED = "captured"
    # Captured, and let go since by /prisoners.
    FREED = "freed"
    DEAD = "dead"


class Reach(StrEnum):
    """What can get at a fighter."""

    ANY = "any"
    RANGED = "ranged"
    NONE = "none"


class Trait(StrEnum):
    """A mark that the GM gives a fighter, which changes how they fall, flee or are captured."""

    MAJOR = "major"
    STEADFAST = "steadfast"
    CANNOT_FLEE = "cannot_flee"
    IMMUNE_TO_CAPTURE = "immune_to_capture"
    CAPTURE_KILLS = "capture_kills"


class Guard(StrEnum):
    """A way to stop a melee hit."""

    PARRY = "parry"
    DODGE = "dodge"


AT_ZERO = "on 0 Wounds, still standing"

TRAITS = Index("trait", [(trait.value, trait) for trait in Trait])


def read_traits(text: str, old: tuple[Trait, ...] = ()) -> tuple[Trait, ...]:
    """Add each trait named; `-major` takes one away and `none` all."""
    traits = list(old)
    for sign, entry in map(split_sign, split_list(text)):
        if entry.casefold() == "none":
            traits.clear()
            continue
        trait = TRAITS.find(entry, f"The traits are {listed(Trait)}.")
        traits = [kept for kept in traits if kept is not trait]
        if sign != "-":
            traits.append(trait)
    return tuple(traits)


Status = Literal["captured", "at large", "captor", "met", "dead"]


@dataclass(frozen=True, slots=True)
class Meeting:
    """When the party last had dealings with someone."""

    # The table's day.
    day: int
    # Microseconds since 1970.
    at: int
    # The id of the journal's line that introduced them, or 0.
    introduction: int = 0


@dataclass(frozen=True, slots=True)
class LastFight:
    """Where an encounter last changed someone whom the table keeps, and when, in microseconds since 1970."""

    channel: int
    at: int


@dataclass(frozen=True, slots=True)
class Past:
    """What a foe who has outlasted an earlier fight was at the table, before this one."""

    id: int
    status: Status
    name: str
    true_name: str = ""
    # The ids of the characters whom a captor holds.
    holds: tuple[int, ...] = ()
    # If they were last met in disguise: the status and the Wounds that the players knew them by before that.
    known: tuple[Status, int] | None = None
    met: Meeting | None = field(default=None, compare=False)
    last_fight: LastFight | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class OldHurts:
    """What a fighter had suffered before this fight."""

    wounds_lost: int = 0
    criticals: int = 0


@dataclass(frozen=True, slots=True)
class Fighter:
    """A character or foe in an encounter: their sheet, and what holds for this fight only."""

    id: int
    side: Side
    sheet: Sheet
    # The player whose character this is. A foe has none.
    owner: int | None = None
    state: State = State.STANDING
    # Chosen for them by name; empty leaves it to the default.
    weapon: str = ""
    modifier: int = 0
    reach: Reach = Reach.ANY
    leader: bool = False
    traits: tuple[Trait, ...] = ()
    sitting_out: bool = False
    # The defences used in this round of a blow-by-blow fight.
    spent: tuple[Guard, ...] = ()
    # Whom they last attacked in such a fight.
    target: int | None = None
    # The action that goes on counting until their next turn.
    stance: CombatAction | None = None
    # By weapon, the half actions of reloading that it still needs.
    unloaded: Mapping[str, int] = field(default_factory=dict)
    # By weapon, how many of its loaded shots are gone, where it holds several or there are several of it.
    fired: Mapping[str, int] = field(default_factory=dict)
    # By trapping, the arrows and bolts that they have shot in this fight, and how many of those they have back.
    loosed: Mapping[str, int] = field(default_factory=dict)
    retrieved: Mapping[str, int] = field(default_factory=dict)
    # The weapons that the GM lets them shoot in this fight, though their sheet has nothing for them.
    supplied: tuple[str, ...] = ()
    # The weapons that have been struck from their hands, in that order.
    dropped: tuple[str, ...] = ()
    # For a foe who is shown under another name, which is then the one on their sheet.
    true_name: str = ""
    past: Past | None = None
    old_hurts: OldHurts = OldHurts()
    # Set only on the copy of them that is in a fist fight: see `rules.brawl.fists`.
    fists: bool = False
    # Whether there is only one of them, as of a foe who was rolled from a career or introduced. Their death is kept.
    person: bool = False
    # The Wounds that conditions have cost them in this fight.
    bled: int = 0

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def real_name(self) -> str:
        """Their name behind any disguise."""
        return self.true_name or self.name

    @property
    def standing(self) -> bool:
        return self.state is State.STANDING

    @property
    def has_left(self) -> bool:
        """Whether they have gone from the fight on their feet."""
        return self.state in (State.FLED, State.FREED)

    @property
    def is_character(self) -> bool:
        return self.owner is not None

    @property
    def is_in_a_new_disguise(self) -> bool:
        """Whether the table keeps them under another name than they are shown under here."""
        return self.past is not None and bool(self.true_name) and self.name != self.past.name

    @property
    def disabled_by(self) -> str:
        """The condition that keeps them from acting. Empty if there is none."""
        return conditions.disabling(self.sheet.conditions)

    @property
    def can_run(self) -> bool:
        """Whether their conditions let them flee."""
        return not any(row.cannot_flee for row in conditions.by_the_book(self.sheet.conditions))

    @property
    def can_pursue(self) -> bool:
        return not self.is_overpowered

    @property
    def is_overpowered(self) -> bool:
        """Whether a condition keeps them both from acting and from getting away."""
        return any(row.cannot_act and row.cannot_flee for row in conditions.by_the_book(self.sheet.conditions))

    @property
    def chosen_weapon(self) -> str:
        """The name of the weapon that was last chosen for them. Unarmed holds only for the fight in which it was."""
        if UNARMED.name in (self.weapon, self.sheet.in_hand):
            return self.weapon
        return self.sheet.in_hand or self.weapon

    @property
    def wounds_at_the_start(self) -> int:
        """The Wounds that they brought to this fight."""
        return self.sheet.profile[Stat.W] - self.old_hurts.wounds_lost

    @property
    def new_criticals(self) -> tuple[Critical, ...]:
        """The criticals that this fight has dealt them."""
        return self.sheet.criticals[self.old_hurts.criticals :]

    def entering(self) -> "Fighter":
        """This fighter as they enter a fight, with the harm that they bring to it noted."""
        hurts = OldHurts(self.sheet.profile[Stat.W] - self.sheet.wounds, len(self.sheet.criticals))
        if hurts == self.old_hurts:
            return self
        return replace(self, old_hurts=hurts)

    def has_dropped(self, weapon: Weapon) -> bool:
        """Whether every weapon of that name that they own lies on the ground."""
        if weapon.name not in self.dropped:
            return False
        return self.dropped.count(weapon.name) >= sum(own.name == weapon.name for own in self.sheet.weapons)

    def terrified(self, *, flees: bool) -> "Fighter":
        """This fighter after a failed Terror test: with an Insanity Point, and gone if they are to flee and can."""
        after = replace(self, sheet=self.sheet.with_insanity(1))
        if flees and self.standing and self.can_run and Trait.CANNOT_FLEE not in self.traits:
            return after.in_state(State.FLED)
        return after

    def has_condition(self, name: str) -> bool:
        return conditions.has(self.sheet.conditions, name)

    def without_condition(self, name: str) -> "Fighter":
        return self.with_conditions(conditions.without(self.sheet.conditions, name))

    def with_conditions(self, new: conditions.Conditions) -> "Fighter":
        """This fighter with these conditions in place of their own."""
        if new == self.sheet.conditions:
            return self
        return replace(self, sheet=replace(self.sheet, conditions=new))

    def after_a_round(self, is_due: Callable[[conditions.Condition], bool] = lambda _: True) -> "Fighter":
        """This fighter once each condition that is due has taken its Wounds, down to 0, and counted a round off."""
        before = self.sheet.conditions
        if not before:
            return self
        fighter = self.with_conditions(conditions.after_a_round(before, is_due))
        lost = min(self.sheet.wounds, sum(each.wounds_a_round for each in before if is_due(each)))
        if lost and self.standing:
            return replace(fighter, sheet=fighter.sheet.wounded(lost), bled=self.bled + lost)
        return fighter

    @property
    def minor(self) -> bool:
        """Whether this is an ordinary foe, who dies of a critical that puts others out."""
        return not self.is_character and Trait.MAJOR not in self.traits

    @property
    def health(self) -> str:
        """How hurt they are, in words. This is all that players learn of a foe's Wounds."""
        left = self.sheet.wounds
        most = self.sheet.profile[Stat.W]
        if not self.standing:
            return self.state.value
        if left == most:
            return "unhurt"
        if left == 0:
            return AT_ZERO
        if left <= max(HEAVILY_WOUNDED, most // 4):
            return "badly hurt"
        return "hurt"

    def in_state(self, state: State) -> "Fighter":
        """This fighter in another state. Death and a character's capture outlast an encounter, so go on the sheet."""
        prisoner = self.is_character and state is State.CAPTURED
        dead = state is State.DEAD
        if dead != self.sheet.dead or prisoner != self.sheet.prisoner:
            return replace(self, state=state, sheet=replace(self.sheet, dead=dead, prisoner=prisoner))
        if state is self.state:
            return self
        return replace(self, state=state)

    def wielding(self, weapon: str) -> "Fighter":
        """This fighter with a weapon chosen by name. A character's choice, unless Unarmed, lasts on their sheet."""
        if not self.is_character or weapon == UNARMED.name:
            return replace(self, weapon=weapon)
        return replace(self, weapon=weapon, sheet=replace(self.sheet, in_hand=weapon))

    def require_standing(self) -> None:
        """Refuse if they are a prisoner, or not standing."""
        if self.sheet.prisoner:
            raise Refusal(
                f"{self.name} has been captured, and cannot fight. A rescue or the GM's /prisoners frees them."
            )
        if not self.standing:
            raise Refusal(
                f"{self.name} is not standing ({self.state}), and only the standing fight or can be hit. "
                "The GM can change that with a brawl's Ruling or /encounter edit, or start afresh with /encounter end."
            )


def helpless_sides(fighters: Iterable[Fighter]) -> list[Side]:
    """The sides that have nobody standing who is not Helpless."""
    able = {fighter.side for fighter in fighters if fighter.standing and not fighter.has_condition(conditions.HELPLESS)}
    return [side for side in Side if side not in able]
