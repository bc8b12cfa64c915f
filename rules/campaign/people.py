"""Someone whom the table keeps, and the copies of them that stand in encounters."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rules.book.profile import Stat
from rules.campaign.survivors import Mask, Survivor, has_own_name, id_at_the_table
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter, State
from rules.combat.foes import Foe
from rules.text.names import fold


def known_as(kept: Iterable[Survivor], real_name: str) -> Survivor | None:
    """Whoever is kept under this true name."""
    return next((one for one in kept if fold(one.real_name) == fold(real_name)), None)


def introduced(one: Survivor) -> Survivor:
    """Someone as a person who is known by their own name. A disguise that they were met in stays another face."""
    if one.true_name:
        mask = Mask(one.name, "met", one.sheet.profile[Stat.W])
        one = replace(one, sheet=replace(one.sheet, name=one.true_name), true_name="", mask=mask)
    return replace(one, person=True)


def with_sheet_of(one: Survivor, foe: Foe) -> Survivor:
    """Someone with a sheet that the GM has saved anew. Their harm stays, and so does the name that they go by."""
    sheet = replace(foe.sheet, name=one.name).with_harm_of(one.sheet)
    return replace(one, sheet=sheet, traits=foe.traits, person=one.person or foe.person)


def with_sheets_of(encounter: Encounter, people: Iterable[Survivor]) -> Encounter:
    """Give the copies of these people the sheets that have just been saved. Their harm and their names stay."""
    by_id = {one.id: one for one in people}

    def updated(foe: Fighter) -> Fighter:
        one = by_id.get(id_at_the_table(encounter, foe))
        if foe.is_character or one is None:
            return foe
        sheet = replace(one.sheet, name=foe.name).with_harm_of(foe.sheet)
        return replace(foe, sheet=sheet, traits=one.traits, person=one.person)

    encounter = encounter.with_fighters(map(updated, encounter.fighters))
    return replace(
        encounter, unseen=tuple(map(updated, encounter.unseen)), rematch=tuple(map(updated, encounter.rematch))
    )


def may_be_out_of_date(encounter: Encounter) -> bool:
    """Whether an encounter has anyone whom `up_to_date` could change."""
    waiting = (*encounter.unseen, *(encounter.fighters if encounter.stage == "open" else ()))
    foes = (foe for foe in (*encounter.fighters, *encounter.unseen) if not foe.is_character)
    return any(foe.past for foe in waiting) or any(not foe.past and has_own_name(foe) for foe in foes)


def up_to_date(encounter: Encounter, kept: Sequence[Survivor], channel: int) -> Encounter:
    """Bring those who wait in a channel's encounter up to date with what has befallen them elsewhere.

    One who has been introduced since they came in becomes the person whom the party has met.
    """
    by_id = {one.id: one for one in kept}

    def updated(foe: Fighter, is_waiting: bool) -> Fighter:
        if foe.is_character:
            return foe
        one = by_id.get(id_at_the_table(encounter, foe))
        if one is None and not foe.past and has_own_name(foe):
            one = known_as((each for each in kept if each.person), foe.real_name)
            if one and (is_waiting or one.status == "met"):
                foe = replace(foe, past=replace(one.past, last_fight=None), person=True)
        if not (one and is_waiting and foe.past and one.last_fight):
            return foe
        if one.last_fight.channel == channel or one.last_fight == foe.past.last_fight:
            return foe
        foe = replace(foe, sheet=replace(one.sheet, name=foe.name), past=one.past).entering()
        return foe.in_state(State.DEAD if one.sheet.dead else State.STANDING)

    fighters = tuple(updated(foe, encounter.stage == "open") for foe in encounter.fighters)
    unseen = (updated(foe, is_waiting=True) for foe in encounter.unseen)
    return replace(encounter, fighters=fighters, unseen=tuple(foe for foe in unseen if not foe.sheet.dead))
