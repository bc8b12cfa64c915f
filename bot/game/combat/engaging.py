"""Bringing an attacker and their targets into the fight that their blow belongs to."""

from dataclasses import replace

from bot.game import access
from bot.game.call import Scene
from bot.game.combat import acting, next_fight, unseen
from bot.game.combat.fight import Fight
from bot.game.combat.which_fight import WhichFight
from bot.game.directory import Directory, kind_of
from rules.combat.ability import is_out
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter, Side, State
from rules.combat.stages import Which, fight_for
from rules.errors import Refusal, listed


async def directory_for(scene: Scene, encounter: Encounter) -> Directory:
    """Everyone whom a blow can name.

    After a rest, the lone Goblin of a fight that is over no longer hides the stock one.
    """
    if encounter.rested and fight_for(encounter, "blow") == "new":
        encounter = encounter.without([f.id for f in encounter.fighters if not (f.is_character or f.standing)])
    return await Directory.load(scene, encounter, to_fight=True)


async def engage(
    fight: Fight,
    directory: Directory,
    actor: Fighter,
    targets: list[Fighter],
    which: Which | None,
    *,
    area: bool = False,
) -> tuple[Fighter, list[Fighter]]:
    """Bring an attacker and their targets into the encounter, and return them as they stand in it.

    A character who is only caught in a spell's `area` joins the party's side.
    """
    fight.require_no_muster()
    if any(_identity(actor) == _identity(target) for target in targets):
        raise Refusal(f"{actor.name} cannot be their own target. /character wounds harms by hand.")
    if not access.overrules(fight.scene):
        await acting.require_not_out_elsewhere(fight, actor)
    everyone = [actor, *targets]
    had_fighters = bool(fight.encounter.fighters)
    if which is None:
        which = _fight_of(fight, everyone)
    if which == "new":
        _require_free_to_leave(fight, actor)
        if had_fighters:
            fight.note("This starts a new encounter, and closes the last one here. Undo brings that back.")
        await next_fight.begin(fight)
        everyone = [_afresh(fighter) for fighter in everyone]
    elif fight.encounter.stage == "ending":
        fight.note("The fight goes on, so the last brawl's Capture, Kill and Ruling are closed. Undo opens them again.")
    next_fight.dismiss_rematch(fight)

    were_here = fight.encounter.by_id
    if area:
        fight.enter(replace(t, side=Side.PARTY) for t in everyone[1:] if t.is_character and t.id not in were_here)
    ids = _enter_all(fight, directory, everyone)
    if actor.id not in were_here and access.overrules(fight.scene):
        fight.set_free([ids[0]])
    actor, *targets = (fight.encounter.by_id[id] for id in ids)
    for fighter in (actor, *targets):
        fighter.require_standing()
        if had_fighters and not fighter.is_character and fighter.id not in were_here:
            fight.note(f"{fighter.name} is new to the fight.")
    return actor, targets


def _identity(fighter: Fighter) -> tuple[int, str]:
    """What tells fighters apart. The id is not enough: every foe who has yet to join has id 0."""
    return fighter.id, fighter.name


def _afresh(fighter: Fighter) -> Fighter:
    """A character without what held only for their last fight. A foe stays as it is."""
    if not fighter.is_character:
        return fighter
    return Fighter(fighter.id, fighter.side, fighter.sheet, fighter.owner)


def _enter_all(fight: Fight, directory: Directory, everyone: list[Fighter]) -> list[int]:
    """Bring the first in on one side and the rest on the other. Returns their ids, in the same order."""
    actor, *targets = everyone
    foes_first = sorted(targets, key=lambda target: target.is_character)
    side = _side_of(fight.encounter.by_id, actor, foes_first[0])
    ids = {_identity(actor): _enter(fight, directory, actor, side)}
    for target in targets:
        # A stock foe who is named twice is one newcomer, who takes two hits.
        if _identity(target) not in ids:
            ids[_identity(target)] = _enter(fight, directory, target, side.other)
    return [ids[_identity(fighter)] for fighter in everyone]


def _fight_of(fight: Fight, everyone: list[Fighter]) -> Which:
    """Whether a blow belongs to the channel's fight or begins the next."""
    encounter = fight.encounter
    may_choose = access.acts_for_anyone(fight.scene)
    foes = [fighter for fighter in everyone if not fighter.is_character]
    if any(foe in encounter.unseen for foe in foes):
        return "same"
    strangers = {kind_of(foe) for foe in foes if foe.id not in encounter.by_id}
    namesakes = [f for f in encounter.fighters if kind_of(f) in strangers and f.state is not State.DEAD]
    if encounter.rested:
        namesakes = []
    if namesakes and not may_choose:
        raise Refusal(
            f"{listed(next_fight.with_states(namesakes))} cannot be hit now. "
            "The GM can bring them back with a brawl's Ruling, or bring in others with /encounter add."
        )
    if not strangers or any(foe.id in encounter.by_id for foe in foes):
        return "same"
    which = fight_for(encounter, "blow")
    if which is None and not may_choose:
        raise Refusal(
            "A fight from before the rest is still open here. "
            "The GM can close it with /encounter end, or bring new foes into it with /encounter add."
        )
    if which is None or (which == "new" and namesakes):
        raise WhichFight
    return which


def _require_free_to_leave(fight: Fight, actor: Fighter) -> None:
    """Refuse a player who would get up, or free a captive, by naming a new foe."""
    if access.overrules(fight.scene):
        return
    has_come_round = actor.state is State.OUT and not is_out(actor, fight.encounter)
    if not (actor.has_left or has_come_round):
        actor.require_standing()
    # Those whom the first releases captured are not marked on their sheets, and so are held only by their fight.
    held = (f for f in fight.encounter.fighters if f.is_character and f.state is State.CAPTURED)
    if captives := [fighter.name for fighter in held if not fighter.sheet.prisoner]:
        raise Refusal(f"A new fight would free {listed(captives)}, captured in the last, so only the GM can begin it.")


def _side_of(here: dict[int, Fighter], actor: Fighter, target: Fighter) -> Side:
    """The attacker's side. Whoever is here already keeps theirs, and a newcomer opposes them."""
    if actor.id in here:
        return here[actor.id].side
    if target.id in here:
        return here[target.id].side.other
    if target.is_character and not actor.is_character:
        return Side.FOES
    return Side.PARTY


def _enter(fight: Fight, directory: Directory, fighter: Fighter, side: Side) -> int:
    """Bring one fighter in, unless they are here already, and return their id in the encounter."""
    if fighter in fight.encounter.unseen:
        return unseen.bring_out(fight, [fighter], directory.taken_names)[0]
    here = fight.encounter.by_id.get(fighter.id)
    if here:
        side = here.side
    fighter = replace(fighter, side=side)
    if here is None and fighter.past:
        access.require_gm(fight.scene, f"bring {fighter.name} into another fight")
    if here is None and fighter.is_character and side is Side.FOES and directory.namesakes.exact(fighter.name):
        raise Refusal(f"{fighter.name} is a character and a foe too. For the foe, write “{fighter.name} (foe)”.")
    if fighter.is_character:
        fight.enter([fighter])
    elif here is None:
        fight.encounter = fight.encounter.with_foes([(fighter, 1)], directory.taken_names)
        return fight.encounter.last_foe
    return fighter.id
