"""Foes whom the players cannot see, or know by another name, and revealing them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.game import access
from bot.game.call import Call
from bot.game.combat.fight import Fight
from bot.game.directory import Directory, kind_of
from bot.game.table import people
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter
from rules.combat.foes import read_mentions
from rules.errors import Refusal
from rules.text.names import Index, fold


@dataclass(frozen=True, slots=True)
class Revealed:
    """Those who have come into sight, and each name that was a disguise with the true one."""

    encounter: Encounter
    appeared: list[str]
    unmasked: list[tuple[str, str]]


def _kinds(fighters: Sequence[Fighter]) -> Index[list[Fighter]]:
    """Index fighters by name, shown or true, with all who have it under each."""
    alike: dict[str, list[Fighter]] = {}
    for fighter in fighters:
        for name in filter(None, (fighter.name, fighter.true_name)):
            alike.setdefault(name, []).append(fighter)
    return Index("hidden foe", alike.items())


def meant_by(encounter: Encounter, name: str, *, marked: bool) -> list[Fighter]:
    """Return every unseen foe of the kind that a name means.

    With others of their kind in sight it means those instead, unless it is `marked` with `(unseen)`.
    """
    alike = _kinds(encounter.unseen).get(name.removesuffix("(unseen)")) or []
    kin_in_sight = bool(alike) and any(kind_of(fighter) == kind_of(alike[0]) for fighter in encounter.fighters)
    by_true_name = bool(alike) and fold(alike[0].true_name) == fold(name)
    if kin_in_sight and not (marked or by_true_name):
        return []
    return alike


def _chosen(encounter: Encounter, text: str | None) -> list[Fighter]:
    """The hidden foes that a typed list names."""
    disguised = [fighter for fighter in encounter.fighters if fighter.true_name]
    if not (encounter.unseen or disguised):
        raise Refusal("Nobody here is hidden. /encounter add takes hidden, or a tweak: Cult Magus (as Hooded Figure).")
    if text is None:
        return list(encounter.unseen) or disguised
    kinds = _kinds([*encounter.unseen, *disguised])
    chosen: dict[int, Fighter] = {}
    for mention in read_mentions(text, lambda name: kinds.exact(name) is not None):
        alike = kinds.find(mention.name, "/encounter show lists them.")
        # Only a name that nobody unseen has takes a disguise off.
        alike = [foe for foe in alike if foe in encounter.unseen] or alike
        if mention.counted:
            alike = alike[: mention.copies]
        chosen |= {fighter.id: fighter for fighter in alike}
    return list(chosen.values())


def bring_out(fight: Fight, foes: Sequence[Fighter], taken: Iterable[str]) -> list[int]:
    """Put unseen foes on the roster, numbered past the names `taken`. Returns their new ids."""
    encounter = fight.encounter.without([foe.id for foe in foes])
    fight.encounter = encounter.with_foes(((foe, 1) for foe in foes), taken)
    return list(range(encounter.last_foe + 1, fight.encounter.last_foe + 1))


def _unmask(fight: Fight, foes: Sequence[Fighter], taken: Iterable[str]) -> list[tuple[str, str]]:
    """Give disguised foes their true names, and return each old name with the new.

    They keep their ids, and so their places in the order and the rolls that name them.
    """
    bare = [replace(foe, sheet=replace(foe.sheet, name=foe.true_name), true_name="") for foe in foes]
    numbered = fight.encounter.without([foe.id for foe in foes]).with_foes(((foe, 1) for foe in bare), taken)
    named = [numbered.by_id[id] for id in range(fight.encounter.last_foe + 1, numbered.last_foe + 1)]
    fight.update(replace(new, id=old.id) for old, new in zip(foes, named, strict=True))
    return [(old.name, new.name) for old, new in zip(foes, named, strict=True)]


async def reveal(call: Call, names: str | None) -> Revealed:
    """Reveal the foes named. Without names, all who are unseen; if nobody is, all who are disguised."""
    async with call.write() as scene:
        await access.act_as_gm(scene, "reveal a foe")
        here = (await Fight.load(scene)).encounter
        is_here = names is None or _kinds([*here.fighters, *here.unseen]).candidates(names)
        if names and not is_here and (both_names := await people.unmask(scene, names)):
            return Revealed(here, [], [both_names])
        fight = await Fight.existing(scene)
        chosen = _chosen(fight.encounter, names)
        for foe in chosen:
            # It comes into sight still disguised, so its true name must not show in the command.
            if names and foe.true_name and foe in fight.encounter.unseen:
                call.aside(f"The players know {foe.true_name} as {foe.name}, until you reveal it again.")
        return await _reveal(fight, chosen)


async def reveal_picked(call: Call, encounter: int, id: int) -> Revealed:
    """Reveal what was picked from a menu: one disguised foe, or an unseen one with all of its kind."""
    async with call.write() as scene:
        access.require_gm(scene, "reveal a foe")
        fight = await Fight.existing(scene)
        here = fight.encounter
        names = [foe.name for foe in here.unseen if foe.id == id]
        chosen = [foe for foe in here.unseen if foe.name in names]
        chosen += [foe for foe in here.fighters if foe.id == id and foe.true_name]
        if here.id != encounter or not chosen:
            raise Refusal("That foe is no longer hidden here. /encounter show says who is.")
        return await _reveal(fight, chosen)


async def _reveal(fight: Fight, chosen: Sequence[Fighter]) -> Revealed:
    taken = (await Directory.load(fight.scene)).taken_names
    hidden = [foe for foe in chosen if foe in fight.encounter.unseen]
    unmasked = _unmask(fight, [foe for foe in chosen if foe not in hidden], taken)
    ids = bring_out(fight, hidden, taken)
    fight.encounter = fight.encounter.with_reinforcements(ids)
    await fight.save()
    return Revealed(fight.encounter, [fight.encounter.by_id[id].name for id in ids], unmasked)
