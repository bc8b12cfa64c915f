"""What a combat action did to each fighter, kept as differences so that Undo leaves later healing alone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from rules.combat.fighter import Fighter, Guard, State
from rules.errors import Refusal
from rules.sheet import Critical


@dataclass(frozen=True, slots=True)
class Change:
    fighter: int
    wounds_lost: int
    fortune_spent: int
    criticals: tuple[Critical, ...]
    guards: tuple[Guard, ...]
    was: State
    became: State
    # Fate at the time: less of it later means that this death has been paid for.
    fate: int
    # What they had in hand before, if that changed.
    weapon: str | None = None


def changes(before: Iterable[Fighter], after: Iterable[Fighter]) -> tuple[Change, ...]:
    old = {fighter.id: fighter for fighter in before}
    return tuple(
        Change(
            new.id,
            was.sheet.wounds - new.sheet.wounds,
            was.sheet.fortune - new.sheet.fortune,
            new.sheet.criticals[len(was.sheet.criticals) :],
            new.spent[len(was.spent) :],
            was.state,
            new.state,
            new.sheet.fate,
            None if was.weapon == new.weapon else was.weapon,
        )
        for new in after
        if (was := old.get(new.id)) and was is not new and was != new
    )


def revert(fighter: Fighter, history: Sequence[Change]) -> Fighter:
    for change in reversed(history):
        if change.fighter != fighter.id:
            continue
        sheet = fighter.sheet
        if change.became is State.DEAD and sheet.fate < change.fate:
            raise Refusal(f"{sheet.name} has spent Fate on this, so it cannot be undone.")
        criticals = list(sheet.criticals)
        for critical in change.criticals:
            if critical in criticals:
                criticals.remove(critical)
        fortune = min(max(sheet.fate, sheet.fortune), sheet.fortune + change.fortune_spent)
        sheet = replace(
            sheet.with_wounds(sheet.wounds + change.wounds_lost), criticals=tuple(criticals), fortune=fortune
        )
        fighter = replace(fighter, sheet=sheet, spent=tuple(g for g in fighter.spent if g not in change.guards))
        if change.weapon is not None:
            fighter = replace(fighter, weapon=change.weapon)
        if fighter.state is change.became:
            fighter = fighter.in_state(change.was)
    return fighter
