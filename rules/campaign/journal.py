"""What is worth a line in a table's journal. A line is names and numbers, which are put into words when it is read."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from rules.campaign.survivors import is_someone, unnumbered
from rules.character.sheet import Critical
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter, Side, State
from rules.undo.changes import Change

Kind = Literal[
    "fight", "death", "raised", "critical", "capture", "freed", "fate", "xp", "career", "career_undone", "rest", "note"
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
    # A note, the reason for an award, or a career.
    words: str = ""
    critical: Critical | None = None
    # Of a fight: how it ended, how many there were of each kind of foe, and how many of them were left in each state.
    outcome: Outcome | None = None
    foes: Mapping[str, int] = field(default_factory=dict)
    fates: Mapping[State, int] = field(default_factory=dict)
    # The player whose character it names, and the user whose words it holds. Either one's erasure removes it.
    owner: int | None = None
    author: int | None = None


def of_fight(encounter: Encounter) -> tuple[Line, ...]:
    """One line once the dice have fallen. It names no character, and changes only as the fight is decided."""
    if encounter.stage == "open" or (encounter.stage == "muster" and encounter.round == 1):
        return ()
    foes = [fighter for fighter in encounter.fighters if fighter.side is Side.FOES and not fighter.is_character]
    outcome = _outcome(encounter)
    fates = Counter(foe.state for foe in foes if not foe.standing and outcome != "undecided")
    return (
        Line("fight", outcome=outcome, foes=dict(Counter(unnumbered(foe.name) for foe in foes)), fates=dict(fates)),
    )


def _outcome(encounter: Encounter) -> Outcome:
    if encounter.victor:
        return "won" if encounter.victor is Side.PARTY else "lost"
    return "broke_off" if encounter.finished else "undecided"


def of_changes(changes: Sequence[Change], fighters: Iterable[Fighter]) -> tuple[Line, ...]:
    """Characters' criticals, the deaths of those with a name, and each capture and release."""
    known = {fighter.id: fighter for fighter in fighters}
    lines, taken = [], []
    for id in dict.fromkeys(change.fighter for change in changes if change.fighter in known):
        fighter, own = known[id], [change for change in changes if change.fighter == id]
        was, became, who = own[0].was, own[-1].became, (fighter.name,)
        if fighter.is_character:
            wounds = (critical for change in own for critical in change.criticals)
            lines += [Line("critical", who, critical=critical, owner=fighter.owner) for critical in wounds]
        kind = _passage(was, became)
        if kind == "capture" and not fighter.is_character:
            taken.append(fighter.name)
        elif kind and (fighter.is_character or is_someone(fighter)):
            lines.append(Line(kind, who, owner=fighter.owner))
    if taken:
        lines.append(Line("capture", tuple(taken)))
    return tuple(lines)


def _passage(was: State, became: State) -> Kind | None:
    if was is became:
        return None
    if became in (State.DEAD, State.CAPTURED):
        return "death" if became is State.DEAD else "capture"
    if was in (State.DEAD, State.CAPTURED):
        return "raised" if was is State.DEAD else "freed"
    return None
