"""From one fight to the next: what is left behind, what is carried over, and saying so."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from bot.game.combat.fight import Fight
from bot.game.combat.which_fight import WhichFight
from rules.book.conditions import past_the_fight
from rules.campaign.survivors import left_by
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter, Reach, Side, State
from rules.combat.stages import Arrival, Which, fight_for
from rules.errors import listed
from rules.text.names import by_kind, fold

OUT_OF_REACH = {Reach.RANGED: "out of melee reach", Reach.NONE: "out of all reach"}


def which_fight(fight: Fight, arrival: Arrival, answer: Which | None) -> Which:
    """Whether this is the same fight or a new one, by the GM's answer or else the rules.

    Where there is neither, it raises `WhichFight`, so that the GM is asked.
    """
    which = answer or fight_for(fight.encounter, arrival)
    if which is None:
        raise WhichFight
    return which


async def begin(fight: Fight) -> None:
    """Put a new encounter in the place of the channel's."""
    old = fight.encounter
    dismiss_rematch(fight)
    await end_conditions(fight)
    fight.start_afresh()
    await _carry_over(fight, old, old.fighters)


async def end_conditions(fight: Fight) -> None:
    """End the conditions that last only for a fight, unless they were put on once it was over."""
    id = fight.encounter.id
    eased = []
    for fighter in fight.encounter.fighters:
        if fighter.is_character:
            eased.append(fighter.with_conditions(past_the_fight(fighter.sheet.conditions, id)))
    fight.note_ended(fight.update(eased), "Over with the fight")
    await fight.save_sheets()


async def take_up_rematch(fight: Fight) -> None:
    """Begin the next fight with those whom Undo left waiting outside this one."""
    await end_conditions(fight)
    old = fight.encounter
    fight.start_afresh()
    here = {fighter.id: fighter.sheet for fighter in old.fighters if fighter.is_character}
    waiting = tuple(replace(f, sheet=here.get(f.id, f.sheet)) for f in old.rematch)
    fight.encounter = replace(fight.encounter, fighters=waiting, provisional=tuple(f.id for f in waiting))
    fight.note("This goes on with the undone brawl, and closes the fight before it.")
    await _carry_over(fight, old, old.fighters)


def _means_the_rematch(encounter: Encounter, names: Iterable[str | None]) -> bool:
    """Whether a command goes on with an undone brawl: not if it names others, or the fight before it goes on."""
    if not encounter.rematch or fight_for(encounter, "brawl") != "new":
        return False
    given = list(names)
    foes = [fold(fighter.name) for fighter in encounter.rematch if not fighter.is_character]
    typed = tuple(fold(name) for name in given if name)
    return not given or any(foe.startswith(typed) for foe in foes)


async def follow_rematch(fight: Fight, *names: str | None) -> None:
    """Take up an undone brawl, if a command with these names means it."""
    if _means_the_rematch(fight.encounter, names):
        await take_up_rematch(fight)


def as_meant(encounter: Encounter, *names: str | None) -> Encounter:
    """Return the fighters whom a command with these names means, without taking any undone brawl up."""
    if not _means_the_rematch(encounter, names):
        return encounter
    return Encounter(encounter.id, encounter.rematch, unseen=encounter.unseen)


def dismiss_rematch(fight: Fight) -> None:
    """Send away those whom Undo left waiting outside this fight."""
    _note_dismissed(fight, fight.encounter.rematch)
    fight.encounter = replace(fight.encounter, rematch=())


async def replace_provisional(fight: Fight) -> None:
    """Send away those whom an undone brawl had brought in, to make way for new foes."""
    old = fight.encounter
    leaving = [fighter for fighter in old.fighters if fighter.id in old.provisional]
    fight.encounter = old.without(old.provisional)
    _note_dismissed(fight, leaving)
    await _carry_over(fight, old, [fighter for fighter in leaving if fighter.is_character])


async def keep_edits(fight: Fight, taken_back: Encounter) -> None:
    """Keep what the GM set for a character during an action, or since, past its Undo or Cancel."""
    edited = []
    for fighter in taken_back.fighters:
        was_set = set(taken_back.arranged.get(fighter.id, ()))
        still_set = set(fight.encounter.arranged.get(fighter.id, ()))
        if fighter.is_character and was_set - still_set:
            edited.append(fighter)
    await _carry_over(fight, taken_back, edited)


def _note_dismissed(fight: Fight, fighters: Iterable[Fighter]) -> None:
    if foes := [fighter.name for fighter in fighters if not fighter.is_character]:
        fight.note(f"Sent away, from the undone brawl: {listed(by_kind(foes))}.")


async def _carry_over(fight: Fight, old: Encounter, leaving: Collection[Fighter]) -> None:
    """Carry what the GM has set since the dice last fell into the fight to come, and say what else has ended."""
    living = [fighter for fighter in leaving if fighter.state is not State.DEAD]
    characters = [fighter for fighter in living if fighter.is_character]
    others = [fighter for fighter in living if not fighter.is_character]
    allies = [f for f in others if f.side is Side.PARTY and f.standing and f.id in old.arranged]
    if allies or any(fighter.id in old.arranged for fighter in characters):
        await fight.bring_party()

    kept = []
    ended = []
    for fighter in characters:
        names = old.arranged.get(fighter.id, ())
        facts = _arrangements(fighter)
        if names:
            _carry(fight, fighter, names)
        kept += _described(fighter, [fact for name, fact in facts.items() if name in names])
        ended += _described(fighter, [fact for name, fact in facts.items() if name not in names])
    for ally in allies:
        fight.update([replace(ally, spent=(), sitting_out=False, stance=None, target=None)])
        fight.encounter = fight.encounter.with_arranged(ally.id, old.arranged[ally.id])
        # Its modifier and traits are for the GM's eyes.
        kept += _described(ally, ["an ally"])

    _note_foes_left(fight, old, leaving, allies)
    down = [fighter for fighter in characters if fighter.state in (State.OUT, State.CAPTURED)]
    up = [f"{fighter.name} (was {fighter.state})" for fighter in down if not fighter.sheet.prisoner]
    _note_list(fight, "Free to fight again", up)
    _note_list(fight, "Kept from /encounter edit", kept)
    _note_list(fight, "Ended with the last fight", ended)


def _note_foes_left(fight: Fight, old: Encounter, leaving: Collection[Fighter], allies: list[Fighter]) -> None:
    """Say which foes are left behind with the old fight, and which stay at the table. `allies` come along."""
    lasting = set()
    if old.id != fight.encounter.id:
        lasting = {foe.name for foe in left_by(old)}
    foes = [fighter for fighter in leaving if not fighter.is_character and fighter.state is not State.DEAD]
    dropped = [foe for foe in foes if foe not in allies and foe.name not in lasting]
    behind = [foe for foe in dropped if not foe.has_left or foe.id in old.arranged]
    _note_list(fight, "Left behind with the last fight", with_states(behind))
    _note_list(fight, "Still at the table, in /prisoners", by_kind(f.name for f in leaving if f.name in lasting))


def _note_list(fight: Fight, heading: str, entries: list[str]) -> None:
    if entries:
        fight.note(f"{heading}: {listed(entries)}.")


def with_states(fighters: Iterable[Fighter]) -> list[str]:
    """Name fighters by their state: `Cultist 1–5 (fled)`, `Orc (captured)`."""
    by_state: dict[State, list[str]] = {}
    for fighter in fighters:
        by_state.setdefault(fighter.state, []).append(fighter.name)
    return [f"{', '.join(by_kind(names))} ({state})" for state, names in by_state.items()]


def _carry(fight: Fight, old: Fighter, names: tuple[str, ...]) -> None:
    """Copy the fields `names` from a character's old fighter to their new one, bringing them in if need be."""
    if old.id not in fight.encounter.by_id:
        fight.enter([Fighter(old.id, Side.PARTY, old.sheet, old.owner)])
    fight.update([replace(fight.encounter.by_id[old.id], **{name: getattr(old, name) for name in names})])
    fight.encounter = fight.encounter.with_arranged(old.id, names)


def _arrangements(fighter: Fighter) -> dict[str, str]:
    """By field, each way in which a fighter of the party differs from how they would enter a fight."""
    facts = {}
    if fighter.side is Side.FOES:
        facts["side"] = "on the foes' side"
    if fighter.weapon and fighter.weapon != fighter.sheet.in_hand:
        facts["weapon"] = f"{fighter.weapon} in hand"
    if fighter.modifier:
        facts["modifier"] = f"modifier {fighter.modifier:+}"
    if fighter.reach is not Reach.ANY:
        facts["reach"] = OUT_OF_REACH[fighter.reach]
    if fighter.leader:
        facts["leader"] = "leader"
    if fighter.traits:
        facts["traits"] = "traits"
    return facts


def _described(fighter: Fighter, facts: list[str]) -> list[str]:
    if not facts:
        return []
    return [f"{fighter.name} ({', '.join(facts)})"]
