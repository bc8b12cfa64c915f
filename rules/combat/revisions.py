"""What one command did to an encounter, and taking it back.

No field is named here, so whatever is added to an encounter, a fighter or a sheet is taken back too. The exceptions
are amounts that `changes` gives back by difference, and the count of foes, which must never run backwards.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any

from rules.combat.changes import changes, revert
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter, Side
from rules.sheet import Sheet

_NOT_REWOUND = {
    Sheet: ("wounds", "fortune", "criticals", "insanity", "conditions"),
    Encounter: ("fighters", "last_foe"),
}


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
            fighters[old.id] = _rewound(present, old, changed[old.id])

    if revision.began_a_new_fight:
        encounter = replace(revision.before, last_foe=max(revision.before.last_foe, now.last_foe))
        encounter = replace(encounter, unseen=_rewound(now.unseen, revision.before.unseen, revision.after.unseen))
    else:
        encounter = _rewound(now, revision.before, revision.after)
    place = {id: n for n, id in enumerate(revision.roster)}
    roster = sorted(fighters.values(), key=lambda f: (f.side is Side.FOES, place.get(f.id, len(place))))
    return replace(encounter, fighters=tuple(roster))


def taken_back(now: Fighter, before: Fighter, after: Fighter) -> Fighter:
    """One fighter without what a command did to them, outside any combat action."""
    rewound: Fighter = _rewound(revert(now, changes([before], [after])), before, after)
    return rewound


def _rewound(now: Any, before: Any, after: Any) -> Any:
    if before == after:
        return now
    if before is None or after is None:
        return before if now == after else now
    if is_dataclass(now) and not isinstance(now, type):
        names = [field.name for field in fields(now) if field.name not in _NOT_REWOUND.get(type(now), ())]
        parts = {name: _rewound(getattr(now, name), getattr(before, name), getattr(after, name)) for name in names}
        return replace(now, **parts)
    if now == after:
        return before
    if isinstance(now, tuple):
        gained, lost = _less(after, before), _less(before, after)
        return (*_less(now, gained), *_less(lost, _less(now, after)))
    if isinstance(now, Mapping):
        entries = {key: _rewound(now.get(key), before.get(key), after.get(key)) for key in {**now, **before}}
        return {key: value for key, value in entries.items() if value is not None}
    return now


def _less(items: tuple[Any, ...], taken: tuple[Any, ...]) -> tuple[Any, ...]:
    """Each item that is taken removes one of its equals."""
    left = list(items)
    for item in taken:
        if item in left:
            left.remove(item)
    return tuple(left)
