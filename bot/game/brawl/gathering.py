"""Who fights in a brawl that is being called, and in which fight."""

from dataclasses import replace

from bot.game.combat import next_fight
from bot.game.combat.fight import Fight
from bot.game.combat.recruits import CAPTORS, Recruits, captors_in, recruit
from bot.game.directory import Directory, as_fighter, held_prisoners
from rules.combat.encounter import Encounter
from rules.combat.fighter import Side
from rules.combat.stages import Which
from rules.errors import Refusal, listed
from rules.text.names import by_kind


async def gather(fight: Fight, foes: str | None, who: str | None, which: Which | None) -> None:
    directory = await Directory.load(fight.scene, to_fight=True)
    if not foes and await _calls_for_a_rescue(fight.encounter, directory):
        foes = CAPTORS
    # Read before anything is asked, so that a misspelt foe is refused at once.
    against = await recruit(directory, foes, Side.FOES) if foes else None
    called = await recruit(directory, who, Side.PARTY) if who else None
    await _choose_fight(fight, which, new_foes=against is not None)
    await _bring_in(fight, directory, against, called)


async def _calls_for_a_rescue(encounter: Encounter, directory: Directory) -> bool:
    """With no fight to go on with, /brawl on its own is against those who hold a character."""
    no_fight = not (encounter.contested or encounter.rematch) and (encounter.finished or not encounter.fighters)
    return no_fight and bool(await captors_in(directory))


async def _choose_fight(fight: Fight, answer: Which | None, *, new_foes: bool) -> None:
    encounter = fight.encounter
    if (new_foes or encounter.rematch) and next_fight.which_fight(fight, "brawl", answer) == "new":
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
    busy = await fight.busy_elsewhere()
    # Allies who have fought a round without the party go on without it.
    allies_fight_alone = fight.encounter.round > 1 or any(
        fighter.id in fight.encounter.provisional for fighter in fight.encounter.fighters
    )
    foe_ids = fight.admit(against, directory.taken_names) if against else []
    on_our_side = [f for f in fight.encounter.fighters if f.side is Side.PARTY and not f.sheet.prisoner]
    if called:
        _call_only(fight, directory, called, foe_ids)
    elif not any(fighter.is_character or allies_fight_alone for fighter in on_our_side):
        await _call_party(fight, busy)
    elif not fight.encounter.provisional:
        await fight.note_absent("They can join a muster, or be named in who.")
    fight.require_free(busy)
    if not any(f.side is Side.PARTY for f in fight.encounter.brawlers) and (held := await held_prisoners(fight.scene)):
        raise Refusal(
            f"Nobody of the party is free to fight: {listed(one.name for one in held)} cannot, while held. "
            "Name who breaks loose in who, or use /prisoners free."
        )


def _call_only(fight: Fight, directory: Directory, called: Recruits, foe_ids: list[int]) -> None:
    """The GM has said who fights, so any other character sits out."""
    if twice := [fighter.name for fighter in called.characters if fighter.id in foe_ids]:
        raise Refusal(f"{listed(twice)} cannot fight on both sides.")
    ids = fight.admit(called, directory.taken_names)
    others = [f for f in fight.encounter.fighters if f.is_character and f.side is Side.PARTY and f.id not in ids]
    fight.update(replace(fighter, sitting_out=True) for fighter in others)


async def _call_party(fight: Fight, busy: dict[int, int]) -> None:
    party = await fight.absent()
    free = [member for member in party if member.id not in busy]
    # With nobody free they all enter, so that the refusal can say where they are.
    fight.enter(as_fighter(member, Side.PARTY) for member in free or party)
    if away := [member.name for member in party if member.id in busy]:
        fight.note(f"Left out, being in another channel's brawl: {listed(away)}.")
