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
        Sheet: ("wounds", "fortune", "criticals", "insanity", "conditions", "trappings"),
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
        """This revision with no trace of some fighters."""
        return replace(self, before=self.before.without(ids), after=self.after.without(ids))


def revision(before: Encounter, after: Encounter) -> Revision:
    """Record what a command did to an encounter, keeping only the fighters whom it changed."""
    now = after.by_id
    as_they_were = tuple(fighter for fighter in before.fighters if fighter != now.get(fighter.id))
    as_they_are = tuple(now[fighter.id] for fighter in as_they_were if fighter.id in now)
    same = [id for id, conditions in before.lifted.items() if after.lifted.get(id) == conditions]
    return Revision(_cut_down(before, as_they_were, same), _cut_down(after, as_they_are, same), tuple(before.by_id))


def _cut_down(encounter: Encounter, fighters: tuple[Fighter, ...], unchanged: Collection[int]) -> Encounter:
    """An encounter with only these fighters, and without the lifted conditions of the `unchanged`."""
    lifted = {id: conditions for id, conditions in encounter.lifted.items() if id not in unchanged}
    return replace(encounter, fighters=fighters, lifted=lifted)


def rewind(now: Encounter, revision: Revision) -> Encounter:
    """Put back all that a revision changed, but for what has changed again since. Those it brought in stay."""
    fighters = _rewound_fighters(now, revision)
    if revision.began_a_new_fight:
        last_foe = max(revision.before.last_foe, now.last_foe)
        unseen = _WALKER.put_back(now.unseen, revision.before.unseen, revision.after.unseen)
        encounter = replace(revision.before, last_foe=last_foe, unseen=unseen)
    else:
        encounter = _WALKER.put_back(now, revision.before, revision.after)
    return replace(encounter, fighters=fighters)


def _rewound_fighters(now: Encounter, revision: Revision) -> tuple[Fighter, ...]:
    """The roster without a revision's changes, in its old order. Newcomers come last on their side."""
    fighters = now.by_id
    changed = revision.after.by_id
    for old in revision.before.fighters:
        present = fighters.get(old.id)
        if old.id in changed:
            if present:
                fighters[old.id] = _WALKER.put_back(present, old, changed[old.id])
        elif present and present.is_character:
            # A character who was sent away has come back since, and their sheet has gone on.
            fighters[old.id] = replace(old, sheet=present.sheet)
        else:
            fighters[old.id] = old
    place = {id: n for n, id in enumerate(revision.roster)}
    return tuple(sorted(fighters.values(), key=lambda f: (f.side is Side.FOES, place.get(f.id, len(place)))))


def taken_back(now: Fighter, before: Fighter, after: Fighter) -> Fighter:
    """One fighter without what a command did to them, outside any combat action."""
    return _WALKER.put_back(revert(now, changes([before], [after])), before, after)
