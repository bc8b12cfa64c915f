"""What is worth a line in a table's journal. A line is names and numbers, which are put into words when it is read."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from rules.book.conditions import Condition
from rules.campaign.releases import state_before_release
from rules.campaign.survivors import is_someone, unnumbered
from rules.character.sheet import Critical
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter, Side, State
from rules.undo.changes import Change

Kind = Literal[
    "fight",
    "death",
    "raised",
    "critical",
    "capture",
    "freed",
    "fate",
    "xp",
    "career",
    "career_undone",
    "rest",
    "note",
    "met",
    "travel",
    "condition",
]
Outcome = Literal["won", "lost", "broke_off", "undecided"]


@dataclass(frozen=True, slots=True)
class Line:
    """One thing that happened."""

    kind: Kind
    # Whom it befell. None is named where it is the party.
    names: tuple[str, ...] = ()
    # XP, days or Fate left.
    number: int = 0
    # A note, the line that introduced someone, the reason for an award, or a career.
    words: str = ""
    critical: Critical | None = None
    # Of a fight: how it ended, how many there were of each kind of foe, and how many of them were left in each state.
    outcome: Outcome | None = None
    foes: Mapping[str, int] = field(default_factory=dict)
    fates: Mapping[State, int] = field(default_factory=dict)
    # The player whose character it names, and the user whose words it holds. Either one's erasure removes it.
    owner: int | None = None
    author: int | None = None
    # The table's day at the end of a rest or a journey, or that on which a hidden condition is to show itself.
    day: int | None = None
    # A condition that is or was hidden, and the id of the character who has it.
    condition: Condition | None = None
    character: int | None = None


def of_fight(encounter: Encounter) -> tuple[Line, ...]:
    """The fight's one line, once a die or a foe has fallen. It names no character."""
    everyone = (*encounter.fighters, *encounter.cleared)
    foes = [fighter for fighter in everyone if fighter.side is Side.FOES and not fighter.is_character]
    states = (state_before_release(encounter, foe) for foe in foes)
    fates: Counter[State] = Counter(state for state in states if state is not State.STANDING)
    is_being_set_up = encounter.stage == "open" or (encounter.stage == "muster" and encounter.round == 1)
    if is_being_set_up and not fates:
        return ()
    kinds = Counter(unnumbered(foe.name) for foe in foes)
    return (Line("fight", outcome=_outcome(encounter), foes=dict(kinds), fates=dict(fates)),)


def _outcome(encounter: Encounter) -> Outcome:
    # A side that the GM has taken off the roster has not been beaten.
    sides = {fighter.side for fighter in (*encounter.fighters, *encounter.cleared)}
    if encounter.victor is Side.PARTY and Side.FOES in sides:
        return "won"
    if encounter.victor is Side.FOES and Side.PARTY in sides:
        return "lost"
    if encounter.finished:
        return "broke_off"
    return "undecided"


def of_changes(changes: Sequence[Change], fighters: Iterable[Fighter]) -> tuple[Line, ...]:
    """The lines for characters' criticals, the deaths of those with a name, and each capture and release."""
    known = {fighter.id: fighter for fighter in fighters}
    lines = []
    foes_taken = []
    for id in dict.fromkeys(change.fighter for change in changes if change.fighter in known):
        fighter = known[id]
        own = [change for change in changes if change.fighter == id]
        who = (fighter.name,)
        if fighter.is_character:
            criticals = (critical for change in own for critical in change.criticals)
            lines += [Line("critical", who, critical=critical, owner=fighter.owner) for critical in criticals]
        kind = _kind_of_line(own[0].was, own[-1].became)
        if kind == "capture" and not fighter.is_character:
            foes_taken.append(fighter.name)
        elif kind and (fighter.is_character or is_someone(fighter)):
            lines.append(Line(kind, who, owner=fighter.owner))
    if foes_taken:
        lines.append(Line("capture", tuple(foes_taken)))
    return tuple(lines)


def _kind_of_line(was: State, became: State) -> Kind | None:
    """The kind of line that a change of state gets, if it gets one."""
    if was is became:
        return None
    if became is State.DEAD:
        return "death"
    if became is State.CAPTURED:
        return "capture"
    if was is State.DEAD:
        return "raised"
    if was is State.CAPTURED:
        return "freed"
    return None
