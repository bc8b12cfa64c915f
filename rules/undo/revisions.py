"""What one command did to an encounter, and taking it back."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from rules.character.sheet import Sheet
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter, Side
from rules.undo.changes import changes, revert
from rules.undo.walker import Walker

# `changes` gives a sheet's amounts back by difference, and the count of foes must never run backwards.
_WALKER = Walker(
    skipped={
        Sheet: ("wounds", "fortune", "criticals", "insanity", "conditions"),
        Encounter: ("fighters", "last_foe"),
    }
)


@dataclass(frozen=True, slots=True)
class Revision:
    """An encounter before and after one command."""

    # Each holds only the fighters who differ. Whoever is in `before` alone was sent away.
    before: Encounter
    after: Encounter
    # Everyone who was there before, in order.
    roster: tuple[int, ...]

    @property
    def began_a_new_fight(self) -> bool:
        return self.before.id != self.after.id

    def without(self, ids: Collection[int]) -> "Revision":
        return replace(self, before=self.before.without(ids), after=self.after.without(ids))


def revision(before: Encounter, after: Encounter) -> Revision:
    now = after.by_id
    differing = [fighter for fighter in before.fighters if fighter != now.get(fighter.id)]
    return Revision(
        replace(before, fighters=tuple(differing)),
        replace(after, fighters=tuple(now[fighter.id] for fighter in differing if fighter.id in now)),
        tuple(before.by_id),
    )


def rewind(now: Encounter, revision: Revision) -> Encounter:
    """Put back all that a revision changed, but for what has changed again since. Those it brought in stay."""
    fighters, changed = now.by_id, revision.after.by_id
    for old in revision.before.fighters:
        present = fighters.get(old.id)
        if old.id not in changed:
            # A character who was sent away may have come back since, and their sheet has gone on.
            fighters[old.id] = replace(old, sheet=present.sheet) if present and present.is_character else old
        elif present:
            fighters[old.id] = _WALKER.put_back(present, old, changed[old.id])

    if revision.began_a_new_fight:
        encounter = replace(revision.before, last_foe=max(revision.before.last_foe, now.last_foe))
        encounter = replace(
            encounter, unseen=_WALKER.put_back(now.unseen, revision.before.unseen, revision.after.unseen)
        )
    else:
        encounter = _WALKER.put_back(now, revision.before, revision.after)
    place = {id: n for n, id in enumerate(revision.roster)}
    roster = sorted(fighters.values(), key=lambda f: (f.side is Side.FOES, place.get(f.id, len(place))))
    return replace(encounter, fighters=tuple(roster))


def taken_back(now: Fighter, before: Fighter, after: Fighter) -> Fighter:
    """One fighter without what a command did to them, outside any combat action."""
    return _WALKER.put_back(revert(now, changes([before], [after])), before, after)
