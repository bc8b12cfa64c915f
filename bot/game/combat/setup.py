"""/encounter: setting a fight up, and looking at it."""

from dataclasses import dataclass, replace

from bot.game import access
from bot.game.call import Call
from bot.game.combat import next_fight, unseen, which_fight
from bot.game.combat.blows import taking_up
from bot.game.combat.fight import Fight
from bot.game.combat.recruits import recruit
from bot.game.combat.which_fight import FightChoice
from bot.game.directory import Directory
from rules.book.profile import Stat
from rules.campaign import journal
from rules.campaign.survivors import id_at_the_table
from rules.checks.typed_tests import read_modifier
from rules.combat.encounter import Encounter, Release
from rules.combat.fighter import Fighter, Reach, Side, State, read_traits
from rules.combat.hands import usable
from rules.errors import Refusal, listed
from rules.text.names import Index, fold
from rules.text.polish import POLISH
from rules.undo.changes import changes


async def add(call: Call, foes: str, side: Side, answer: FightChoice | None = None, hidden: bool = False) -> Encounter:
    """Add fighters to the channel's fight, or begin the next one with them."""
    async with call.write() as scene:
        await access.act_as_gm(scene, "add fighters")
        fight = await Fight.load(scene)
        directory = await Directory.load(scene, to_fight=True)
        which = await which_fight.use_up(fight, answer)
        recruits = await recruit(directory, foes, side, hidden)
        await next_fight.follow_rematch(fight)
        if next_fight.which_fight(fight, "add", which) == "new":
            if fight.encounter.fighters:
                fight.note("This is a new encounter, and closes the last one here.")
            await next_fight.begin(fight)
        elif fight.encounter.stage == "ending":
            fight.note("They join the last brawl's fight, whose ending is still open. /encounter end starts afresh.")
        next_fight.dismiss_rematch(fight)
        added = fight.admit(recruits, directory.taken_names)
        call.outbox.unseen = not added
        # Whoever an undone brawl left here is now part of what the GM is setting up.
        fight.encounter = replace(fight.encounter.with_reinforcements(added), provisional=(), rested=False)
        await save_roster(fight)
        return fight.encounter


async def save_roster(fight: Fight) -> None:
    """Save a fight whose fighters have changed. In a muster, none of them may be in another."""
    if fight.encounter.stage == "muster":
        fight.require_free(await fight.busy_elsewhere())
    await fight.save()


async def show(call: Call) -> tuple[Encounter, bool]:
    """The encounter, and whether the caller may see its numbers."""
    async with call.read() as scene:
        return (await Fight.existing(scene)).encounter, access.sees_foes(scene)


@dataclass(frozen=True, slots=True)
class Edit:
    """What to change about one fighter. None leaves that part alone."""

    side: Side | None = None
    weapon: str | None = None
    modifier: int | None = None
    wounds: int | None = None
    state: State | None = None
    reach: Reach | None = None
    leader: bool | None = None
    traits: str | None = None
    initiative: int | None = None

    @property
    def arranges(self) -> list[str]:
        """The fields that it sets for a fight. Wounds and state are what has come of one."""
        names = ("side", "weapon", "modifier", "reach", "leader", "traits")
        return [name for name in names if getattr(self, name) is not None]


async def edit(call: Call, name: str, change: Edit) -> tuple[Encounter, Fighter, Fighter]:
    """Change one fighter. Returns the encounter, and the fighter before and after."""
    if change == Edit():
        raise Refusal("Say what to change: side, weapon, modifier, wounds, state, reach, leader, traits or initiative.")
    async with call.write() as scene:
        await access.act_as_gm(scene, "change a fighter")
        fight = await Fight.load(scene)
        await next_fight.follow_rematch(fight, name)
        if hidden := _unseen_to_edit(fight.encounter, name):
            return await _edit_unseen(fight, hidden, change)
        before = await _to_edit(fight, name)
        after = _edited(fight, before, change)
        if after.leader:
            fight.update(replace(f, leader=False) for f in fight.encounter.fighters if f.side is after.side)
        roster = fight.encounter.fighters
        fight.update([after])
        if change.initiative is not None:
            _set_initiative(fight, after, change.initiative)
        fight.encounter = fight.encounter.with_arranged(after.id, change.arranges)
        if after.standing and not before.standing:
            fight.encounter = fight.encounter.with_reinforcements([after.id])
        await save_roster(fight)
        # The edit may have won the fight, and so freed others.
        line = await scene.tell(
            *journal.of_changes(changes(roster, fight.encounter.fighters), fight.encounter.fighters)
        )
        if before.state is State.CAPTURED and after.state not in (State.CAPTURED, State.DEAD):
            releases = {**fight.encounter.releases, id_at_the_table(fight.encounter, after): Release(line)}
            fight.encounter = replace(fight.encounter, releases=releases)
            await fight.save()
        return fight.encounter, before, after


def _set_initiative(fight: Fight, fighter: Fighter, score: int) -> None:
    was = next((old for other, old in fight.encounter.order if other.id == fighter.id), "none")
    fight.encounter = fight.encounter.with_score(fighter, score)
    fight.scene.call.aside(f"{fighter.name}'s initiative: {was} → {score}.")


def _unseen_to_edit(encounter: Encounter, name: str) -> list[Fighter]:
    """The unseen foes that a name means. The whole name of someone in sight means that one."""
    if encounter.names.exact(name):
        return []
    return unseen.meant_by(encounter, name, marked=name.endswith("(unseen)"))


async def _edit_unseen(fight: Fight, foes: list[Fighter], change: Edit) -> tuple[Encounter, Fighter, Fighter]:
    """Change every unseen foe of a kind, and leave them unseen."""
    if change.state or change.initiative is not None:
        raise Refusal(f"{foes[0].name} is unseen, so has no state or turn yet. /encounter reveal comes first.")
    # A side has one leader.
    edited = [_edited(fight, foes[0], change), *(_edited(fight, foe, replace(change, leader=None)) for foe in foes[1:])]
    by_id = {foe.id: foe for foe in edited}
    fight.encounter = replace(fight.encounter, unseen=tuple(by_id.get(f.id, f) for f in fight.encounter.unseen))
    await fight.save()
    fight.note(f"Changed, and still unseen: {foes[0].name} ×{len(foes)}.")
    return fight.encounter, foes[0], edited[0]


async def _to_edit(fight: Fight, name: str) -> Fighter:
    """Find the fighter to edit.

    A character who is not in the fight is brought in, so that they can be given a side or a reach before it begins.
    """
    directory = await Directory.load(fight.scene, fight.encounter)
    here = fight.encounter.names
    named_here = any(fold(known) == fold(name) for known, _ in here)
    listing = Index("character", [(listing.name, listing) for listing in directory.characters]).exact(name)
    if named_here or listing is None or listing.id in directory.fighters:
        return here.find(name, "/encounter add brings one in.")
    fighter = await directory.find(listing.name, Side.PARTY)
    await fight.bring_party()
    fight.enter([fighter])
    return fighter


def _edited(fight: Fight, fighter: Fighter, change: Edit) -> Fighter:
    sheet = fighter.sheet
    if change.wounds is not None:
        if not 0 <= change.wounds <= sheet.profile[Stat.W]:
            raise Refusal(f"{fighter.name}'s Wounds run from 0 to {sheet.profile[Stat.W]}.")
        fighter = replace(fighter, sheet=sheet.with_wounds(change.wounds))
    if change.weapon is not None:
        fighter = _with_weapon_named(fight, fighter, change.weapon)
    if change.modifier is not None:
        fighter = replace(fighter, modifier=read_modifier(change.modifier))
    if change.leader is not None:
        fighter = replace(fighter, leader=change.leader)
    return replace(
        fighter.in_state(change.state or fighter.state),
        side=change.side or fighter.side,
        reach=change.reach or fighter.reach,
        traits=read_traits(change.traits or "", fighter.traits),
    )


def _with_weapon_named(fight: Fight, fighter: Fighter, name: str) -> Fighter:
    """The fighter with the usable weapon that was typed in hand, even one that was dropped. `default` chooses none."""
    if fold(name) == "default":
        return fighter.wielding("")
    weapons = Index("usable weapon", [(weapon.name, weapon) for weapon in usable(fighter.sheet)], POLISH)
    advice = f"{fighter.name} has {listed(known for known, _ in weapons)}; “default” leaves it to the rules."
    weapon = weapons.find(name, advice)
    fighter = replace(fighter, dropped=tuple(name for name in fighter.dropped if name != weapon.name))
    return taking_up(fight, fighter, weapon)
