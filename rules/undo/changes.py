"""What a combat action did to each fighter, kept as differences so that Undo leaves later healing alone."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from rules.book.conditions import Conditions, put_back
from rules.character.gear import with_things_back
from rules.character.sheet import Critical, Sheet
from rules.combat.fighter import Fighter, Guard, State
from rules.errors import Refusal
from rules.undo.walker import without


@dataclass(frozen=True, slots=True)
class Change:
    """What one fighter lost, or became."""

    fighter: int
    wounds_lost: int
    fortune_spent: int
    criticals: tuple[Critical, ...]
    guards: tuple[Guard, ...]
    was: State
    became: State
    # Fate at the time: less of it later means that this death has been paid for.
    fate: int
    # What they had in hand before. Only older records have it: a revision puts that back.
    weapon: str | None = None
    insanity_gained: int = 0
    # Their conditions before and after, if those changed.
    conditions: tuple[Conditions, Conditions] | None = None
    # By trapping, how many fewer they have. Arrows that came back count below 0.
    things_lost: Mapping[str, int] = field(default_factory=dict)


def changes(before: Iterable[Fighter], after: Iterable[Fighter]) -> tuple[Change, ...]:
    """One Change for each fighter who is in both lists, and differs between them."""
    old = {fighter.id: fighter for fighter in before}
    return tuple(_change(old[new.id], new) for new in after if new.id in old and old[new.id] != new)


def _change(old: Fighter, new: Fighter) -> Change:
    conditions = None
    if old.sheet.conditions != new.sheet.conditions:
        conditions = (old.sheet.conditions, new.sheet.conditions)
    return Change(
        fighter=new.id,
        wounds_lost=old.sheet.wounds - new.sheet.wounds,
        fortune_spent=old.sheet.fortune - new.sheet.fortune,
        criticals=new.sheet.criticals[len(old.sheet.criticals) :],
        guards=tuple(guard for guard in new.spent if guard not in old.spent),
        was=old.state,
        became=new.state,
        fate=new.sheet.fate,
        insanity_gained=new.sheet.insanity - old.sheet.insanity,
        conditions=conditions,
        things_lost=_things_lost(old.sheet, new.sheet),
    )


def _things_lost(old: Sheet, new: Sheet) -> dict[str, int]:
    if old.trappings == new.trappings:
        return {}
    lost = Counter(old.trappings)
    lost.subtract(new.trappings)
    return {name: count for name, count in lost.items() if count}


def revert(fighter: Fighter, history: Sequence[Change]) -> Fighter:
    """Give a fighter back what these changes cost them, in whichever encounter they now are."""
    for change in reversed(history):
        if change.fighter != fighter.id:
            continue
        spent = tuple(guard for guard in fighter.spent if guard not in change.guards)
        fighter = replace(fighter, sheet=_given_back(fighter.sheet, change), spent=spent)
        if change.weapon is not None:
            fighter = replace(fighter, weapon=change.weapon)
        if fighter.state is change.became:
            fighter = fighter.in_state(change.was)
    return fighter


def _given_back(sheet: Sheet, change: Change) -> Sheet:
    """The sheet with what one change cost given back. Refuses a death on which Fate has been spent."""
    killed = change.became is State.DEAD and change.was is not State.DEAD
    if killed and sheet.fate < change.fate:
        raise Refusal(f"{sheet.name} has spent Fate on this, so it cannot be undone.")
    if change.conditions:
        sheet = replace(sheet, conditions=put_back(sheet.conditions, *change.conditions))
    sheet = with_things_back(sheet, change.things_lost)
    sheet = sheet.with_insanity(-change.insanity_gained)
    sheet = sheet.with_wounds(sheet.wounds + change.wounds_lost)
    # A rest since may have refilled Fortune.
    most_fortune = max(sheet.max_fortune, sheet.fortune)
    fortune = min(most_fortune, sheet.fortune + change.fortune_spent)
    return replace(sheet, criticals=without(sheet.criticals, change.criticals), fortune=fortune)
