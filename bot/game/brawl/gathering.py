"""Who fights in a brawl that is being called, and in which fight."""

from dataclasses import replace

from bot.game.combat import acting, next_fight
from bot.game.combat.fight import Fight
from bot.game.combat.recruits import CAPTORS, Recruits, captors_in, recruit
from bot.game.directory import Directory, as_fighter, held_prisoners
from rules.combat.encounter import Encounter
from rules.combat.fighter import Side
from rules.combat.stages import Which
from rules.errors import Refusal, listed
from rules.text.names import by_kind


async def gather(fight: Fight, foes: str | None, who: str | None, which: Which | None) -> None:
    """Choose the fight that a brawl belongs to, and bring both sides into it."""
    directory = await Directory.load(fight.scene, to_fight=True)
    if not foes and await _calls_for_a_rescue(fight.encounter, directory):
        foes = CAPTORS
    # Read before anything is asked, so that a misspelt foe is refused at once.
    against = None
    if foes:
        against = await recruit(directory, foes, Side.FOES, at_once=True)
    called = None
    if who:
        called = await recruit(directory, who, Side.PARTY, at_once=True)
    await _choose_fight(fight, which, new_foes=against is not None)
    await _bring_in(fight, directory, against, called)


async def _calls_for_a_rescue(encounter: Encounter, directory: Directory) -> bool:
    """Whether a bare /brawl is against those who hold a character, as there is no fight to go on with."""
    if encounter.contested or encounter.rematch:
        return False
    if encounter.fighters and not encounter.finished:
        return False
    return bool(await captors_in(directory))


async def _choose_fight(fight: Fight, which: Which | None, *, new_foes: bool) -> None:
    """Begin a new fight or go on with the channel's, and say what that does to the last one."""
    encounter = fight.encounter
    if (new_foes or encounter.rematch) and next_fight.which_fight(fight, "brawl", which) == "new":
        if new_foes:
            await next_fight.begin(fight)
        else:
            await next_fight.take_up_rematch(fight)
        if encounter.stage == "ending":
            fight.note("The last brawl's ending was still open. Cancel or Undo brings that fight back.")
        return
    next_fight.dismiss_rematch(fight)
    if new_foes:
        await next_fight.replace_provisional(fight)
        if waiting := [f.name for f in fight.encounter.brawlers if f.side is Side.FOES]:
            fight.note(f"Still here from before: {listed(by_kind(waiting))}.")
    elif encounter.stage == "settled" and not encounter.contested:
        raise Refusal("The last fight here is over. Name new foes, or pick Another round in its report's Ruling menu.")
    if encounter.stage == "ending":
        fight.note("The last brawl's Capture, Kill and Ruling are closed. Cancel or Undo opens them again.")


async def _bring_in(fight: Fight, directory: Directory, against: Recruits | None, called: Recruits | None) -> None:
    """Admit the foes, and then those who were called, or else the party."""
    busy = await fight.busy_elsewhere()
    # Allies who have fought a round without the party go on without it.
    follows_an_undo = any(fighter.id in fight.encounter.provisional for fighter in fight.encounter.fighters)
    allies_fight_alone = fight.encounter.round > 1 or follows_an_undo
    foe_ids = []
    if against:
        foe_ids = fight.admit(against, directory.taken_names)
    on_our_side = [f for f in fight.encounter.fighters if f.side is Side.PARTY and not f.sheet.prisoner]
    has_a_character = any(fighter.is_character for fighter in on_our_side)
    has_its_fighters = has_a_character or (allies_fight_alone and bool(on_our_side))
    if called:
        _call_only(fight, directory, called, foe_ids)
    elif not has_its_fighters:
        await _call_party(fight, busy)
    elif not fight.encounter.provisional:
        await fight.note_absent("They can join a muster, or be named in who.")
    fight.require_free(busy)
    await _require_not_all_held(fight)


async def _require_not_all_held(fight: Fight) -> None:
    """Refuse a brawl that has nobody on the party's side because its characters are prisoners."""
    if any(fighter.side is Side.PARTY for fighter in fight.encounter.brawlers):
        return
    if held := await held_prisoners(fight.scene):
        raise Refusal(
            f"Nobody of the party is free to fight: {listed(one.name for one in held)} cannot, while held. "
            "Name who breaks loose in who, or use /prisoners free."
        )


def _call_only(fight: Fight, directory: Directory, called: Recruits, foe_ids: list[int]) -> None:
    """Admit those whom the GM has named, and have every other character of the party sit out."""
    if twice := [fighter.name for fighter in called.characters if fighter.id in foe_ids]:
        raise Refusal(f"{listed(twice)} cannot fight on both sides.")
    ids = fight.admit(called, directory.taken_names)
    others = [f for f in fight.encounter.fighters if f.is_character and f.side is Side.PARTY and f.id not in ids]
    fight.update(replace(fighter, sitting_out=True) for fighter in others)


async def _call_party(fight: Fight, busy: dict[int, int]) -> None:
    """Bring in the members of the party who are not in another channel's brawl."""
    party = await fight.absent()
    if out := [member for member in party if await acting.lies_out_in_an_open_fight(fight, member)]:
        fight.note(f"Left out, lying out in another channel's fight: {listed(member.name for member in out)}.")
        party = [member for member in party if member not in out]
    free = [member for member in party if member.id not in busy]
    # With nobody free they all enter, so that the refusal can say where they are.
    fight.enter(as_fighter(member, Side.PARTY) for member in free or party)
    if away := [member.name for member in party if member.id in busy]:
        fight.note(f"Left out, being in another channel's brawl: {listed(away)}.")
