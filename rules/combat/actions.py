"""The book's actions in a fight, and the named modifiers to an attack."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from rules.book.talents import TalentEffect
from rules.book.weapons import Kind, Weapon
from rules.character.sheet import Sheet
from rules.dice import Term
from rules.errors import Refusal, listed
from rules.text.names import Index, fold, split_list


class CombatAction(StrEnum):
    """What a fighter does with a turn."""

    STANDARD = "standard"
    AIM = "aim"
    CHARGE = "charge"
    ALL_OUT = "all-out"
    GUARDED = "guarded"
    SWIFT = "swift"
    DEFENSIVE = "defensive"
    RELOAD = "reload"
    FEINT = "feint"
    GRAPPLE = "grapple"
    STUN = "stun"
    DISARM = "disarm"
    # What the one who holds can do, and then the one who is held.
    WRESTLE = "wrestle"
    LET_GO = "let go"
    BREAK_FREE = "break free"
    DELAY = "delay"
    FRENZY = "frenzy"
    PICK_UP = "pick up"
    DRINK = "drink"

    @property
    def attacks(self) -> bool:
        """Whether this action is rolled against someone."""
        quiet = (CombatAction.DEFENSIVE, CombatAction.RELOAD, CombatAction.DELAY, CombatAction.FRENZY)
        return self not in quiet and not self.leaves_the_turn

    @property
    def leaves_the_turn(self) -> bool:
        """Whether the fighter can still do something else in the turn."""
        return self in (CombatAction.LET_GO, CombatAction.PICK_UP, CombatAction.DRINK)

    @property
    def is_unarmed(self) -> bool:
        """Whether it is made with the bare hands, whatever is in them."""
        return self in (CombatAction.GRAPPLE, CombatAction.WRESTLE, CombatAction.BREAK_FREE)

    @property
    def is_a_struggle(self) -> bool:
        """Whether it is an opposed test of Strength, in the place of an attack roll."""
        return self in (CombatAction.WRESTLE, CombatAction.BREAK_FREE)

    @property
    def is_stance(self) -> bool:
        """Whether it goes on counting until the fighter's next turn."""
        return self in (CombatAction.ALL_OUT, CombatAction.GUARDED, CombatAction.DEFENSIVE, CombatAction.DELAY)

    @property
    def needs_melee(self) -> bool:
        manoeuvres = (CombatAction.FEINT, CombatAction.STUN, CombatAction.DISARM)
        return self in (CombatAction.CHARGE, CombatAction.ALL_OUT, CombatAction.GUARDED, *manoeuvres)


class Situation(StrEnum):
    """A modifier to an attack that the book names."""

    TWO_TO_ONE = "outnumbering 2 to 1"
    THREE_TO_ONE = "outnumbering 3 to 1"
    LONG_RANGE = "long range"
    INTO_MELEE = "shooting into melee"

    @property
    def steps(self) -> int:
        """The steps that it adds to an attack."""
        return {Situation.TWO_TO_ONE: 1, Situation.THREE_TO_ONE: 2}.get(self, -2)

    @property
    def kind(self) -> Kind:
        """The kind of weapon that it applies to."""
        if self in OUTNUMBERING:
            return Kind.MELEE
        return Kind.MISSILE


# By the steps that each gives, less one.
OUTNUMBERING = (Situation.TWO_TO_ONE, Situation.THREE_TO_ONE)
SITUATIONS = Index("named modifier", [(situation.value, situation) for situation in Situation])

_ATTACK_STEPS = {CombatAction.AIM: 1, CombatAction.CHARGE: 1, CombatAction.ALL_OUT: 2, CombatAction.GUARDED: -1}


@dataclass(frozen=True, slots=True)
class Plan:
    """The turn that is being taken: what has been picked on its card, and how far it has got."""

    # None leaves it to the default.
    action: CombatAction | None = None
    # The named modifiers that have been switched from their default.
    switched: tuple[Situation, ...] = ()
    # Those who share a spell's hits with its first target.
    others: tuple[int, ...] = ()
    ingredient: int = 0
    acted: bool = False
    tested_fear: bool = False
    # Whether half of the turn has gone on standing up, picking a weapon up or drinking.
    half_spent: bool = False
    # The conditions that were put on the fighter after they acted, and so begin to count with the next turn.
    late: tuple[str, ...] = ()
    dark_magic: bool = False

    def after_a_half_action(self) -> "Plan":
        """The plan once half of the turn is spent. The second half ends it."""
        return replace(self, action=None, half_spent=True, acted=self.acted or self.half_spent)


def attack_steps(action: CombatAction, attacker: Sheet, weapon: Weapon) -> int:
    """The steps that an action adds to an attack, with any talent for aiming."""
    steps = _ATTACK_STEPS.get(action, 0)
    if action is CombatAction.AIM:
        steps += attacker.bonus(TalentEffect.AIM, weapon.kind) // 10
    return steps


def attack_terms(action: CombatAction, situations: Iterable[Situation], attacker: Sheet, weapon: Weapon) -> list[Term]:
    """What the action and each named modifier add to an attack."""
    terms = [Term(action.value, attack_steps(action, attacker, weapon))]
    return terms + [Term(situation.value, situation.steps) for situation in situations]


def read_situations(text: str | None, shown: int) -> tuple[Situation, ...]:
    """Read `long range, into melee`. A bare `outnumbering` is as many steps as the targets show, and at least one."""
    found = []
    for entry in split_list((text or "").replace(" and ", ",")):
        word = fold(entry)
        is_bare_outnumbering = len(word) > 2 and "outnumbering".startswith(word.removesuffix("ed"))
        if is_bare_outnumbering:
            found.append(OUTNUMBERING[max(1, shown) - 1])
        else:
            found.append(SITUATIONS.find(entry.replace(":", " to "), f"They are {listed(Situation)}."))
    if set(OUTNUMBERING) <= set(found):
        raise Refusal("Outnumbering is 2 to 1 or 3 to 1, not both.")
    return tuple(dict.fromkeys(found))
