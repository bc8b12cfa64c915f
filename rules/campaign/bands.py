"""A saved encounter: a band of foes who come to a fight together, as the GM has set them up."""

from collections.abc import Sequence
from dataclasses import replace

from rules.campaign.people import known_as
from rules.campaign.survivors import Survivor, unnumbered
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter, Side
from rules.combat.foes import Foe, Member


def band_of(encounter: Encounter) -> tuple[Member, ...]:
    """The foes of an encounter, seen and unseen. Once dice have fallen, they are as they came to it."""
    is_fresh = encounter.stage == "open"
    foes = [foe for foe in encounter.fighters if not foe.is_character]
    members = [Member(_as_set_up(foe, is_fresh)) for foe in foes]
    members += [Member(_as_set_up(foe, is_fresh=True), hidden=True) for foe in encounter.unseen]
    return tuple(member for member in members if member.fighter.side is Side.FOES)


def _as_set_up(foe: Fighter, is_fresh: bool) -> Fighter:
    """A foe with all that the GM has given them, and nothing that belongs to one fight."""
    sheet = replace(foe.sheet, dead=False)
    if not foe.past:
        sheet = replace(sheet, name=unnumbered(foe.name))
    if is_fresh:
        lasting = (replace(each, turn=None, after=None) for each in sheet.conditions if each.within is None)
        sheet = replace(sheet, conditions=tuple(lasting))
    else:
        sheet = sheet.unhurt().with_wounds(foe.wounds_at_the_start)
    return _in_the_role_of(foe, Fighter(0, foe.side, sheet, true_name=foe.true_name, past=foe.past, person=foe.person))


def _in_the_role_of(model: Fighter, foe: Fighter) -> Fighter:
    return replace(
        foe, weapon=model.weapon, modifier=model.modifier, reach=model.reach, leader=model.leader, traits=model.traits
    )


def as_they_are_now(member: Fighter, kept: Sequence[Survivor], saved: Foe | None) -> Fighter:
    """A person in a band comes as they are today, at the table or else as `saved`, in the guise that the band has."""
    one = next((each for each in kept if member.past and each.id == member.past.id), None)
    if one is None and member.person:
        one = known_as(kept, member.real_name)
    if one:
        foe = _in_the_role_of(member, one.fighter)
    elif saved and not saved.band:
        foe = replace(member, sheet=saved.sheet, past=None)
    else:
        return replace(member, past=None)
    if member.true_name:
        return replace(foe, sheet=replace(foe.sheet, name=member.name), true_name=member.true_name)
    return foe
