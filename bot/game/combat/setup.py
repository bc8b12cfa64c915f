"""/encounter: setting a fight up, looking at it, and closing it."""

from dataclasses import dataclass, replace

from bot.game import access
from bot.game.brawl import calling
from bot.game.call import Call
from bot.game.combat import next_fight, unseen, which_fight
from bot.game.combat.fight import Fight
from bot.game.combat.recruits import recruit
from bot.game.combat.which_fight import FightChoice
from bot.game.directory import Directory, kind_of
from bot.storage import encounters
from rules.book.profile import Stat
from rules.campaign import journal
from rules.campaign.survivors import survivors_of
from rules.checks.rating import read_modifier
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter, Reach, Side, State, read_traits
from rules.combat.foes import Mention, read_mentions
from rules.combat.hands import usable
from rules.errors import Refusal, listed
from rules.text.names import Index, by_kind, fold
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
        await _save(fight)
        return fight.encounter


async def _save(fight: Fight) -> None:
    if fight.encounter.stage == "muster":
        fight.require_free(await fight.busy_elsewhere())
    await fight.save()


async def show(call: Call) -> tuple[Encounter, bool]:
    """The encounter, and whether the caller may see its numbers."""
    async with call.read() as scene:
        return (await Fight.existing(scene)).encounter, access.sees_foes(scene)


async def remove(call: Call, names: str) -> tuple[Encounter, list[str]]:
    """Take fighters out of the encounter. Returns it, and the names of those in sight who left it."""
    async with call.write() as scene:
        await access.act_as_gm(scene, "remove fighters")
        fight = await Fight.existing(scene)
        known = Index("", [(f.name, f) for f in (*fight.encounter.fighters, *fight.encounter.rematch)])
        mentions = read_mentions(names, lambda name: known.exact(name) is not None)
        if any(mention.copies > 1 for mention in mentions):
            raise Refusal("Name each fighter to remove, as in Goblin 1, Goblin 2.")
        await next_fight.follow_rematch(fight, *(mention.name for mention in mentions))
        gone = {}
        hidden = []
        for mention in mentions:
            if alike := _unseen_meant(fight.encounter, mention):
                hidden += alike
                call.aside(f"Removed while unseen: {alike[0].name} ×{len(alike)}.")
            else:
                fighter = fight.encounter.names.find(mention.name)
                gone[fighter.id] = fighter.name
                if mention.tweaks:
                    call.aside(f"Took {mention.name} ({mention.tweaks}) for {fighter.name}.")
                if fighter.true_name:
                    call.aside(f"The players knew {fighter.true_name} only as {fighter.name}.")
        fight.encounter = fight.encounter.without([*gone, *(foe.id for foe in hidden)])
        call.outbox.unseen = not gone
        await _save(fight)
        return fight.encounter, list(gone.values())


def _unseen_meant(encounter: Encounter, mention: Mention) -> list[Fighter]:
    """The unseen foes that an entry means. With others of their kind in sight, a bare name means those instead."""
    alike = unseen.unseen_named(encounter, mention.name)
    if not alike:
        return []
    kin_in_sight = any(kind_of(fighter) == kind_of(alike[0]) for fighter in encounter.fighters)
    if kin_in_sight and not mention.tweaks:
        return []
    return alike


async def end(call: Call) -> Encounter:
    """Close the channel's encounter, and return it as it stood at its end."""
    async with call.write() as scene:
        await access.act_as_gm(scene, "end an encounter")
        table = await encounters.table_of(scene.db, scene.guild, call.channel)
        if table is None:
            raise Refusal("There is no encounter in this channel to end.")
        if table == scene.table.id:
            fight = await Fight.load(scene)
            shown = fight.encounter
        else:
            # A thread's fight may be left over from the table at which its channel played before.
            fight = await Fight.load(await scene.at_table(table))
            shown = Encounter(fight.encounter.id)
        if await calling.call_off(fight):
            fight.note("Its brawl is called off, and any Fortune spent in it is given back.")
        await next_fight.end_conditions(fight)
        if shown.unseen:
            call.aside(f"Never revealed, and gone now: {listed(dict.fromkeys(f.name for f in shown.unseen))}.")
        if kept := [one.name for one in survivors_of(shown).values() if one]:
            fight.note(f"Still at the table, in /prisoners: {listed(by_kind(kept))}.")
        await encounters.remove(scene.db, scene.guild, call.channel)
        return shown.with_fighters(f for f in fight.encounter.fighters if f.is_character and f.id in shown.by_id)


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

    @property
    def arranges(self) -> list[str]:
        """The fields that it sets for a fight. Wounds and state are what has come of one."""
        names = ("side", "weapon", "modifier", "reach", "leader", "traits")
        return [name for name in names if getattr(self, name) is not None]


async def edit(call: Call, name: str, change: Edit) -> tuple[Encounter, Fighter, Fighter]:
    """Change one fighter. Returns the encounter, and the fighter before and after."""
    if change == Edit():
        raise Refusal("Say what to change: side, weapon, modifier, wounds, state, reach, leader or traits.")
    async with call.write() as scene:
        await access.act_as_gm(scene, "change a fighter")
        fight = await Fight.load(scene)
        await next_fight.follow_rematch(fight, name)
        before = await _to_edit(fight, name)
        after = _edited(before, change)
        if after.leader:
            fight.update(replace(f, leader=False) for f in fight.encounter.fighters if f.side is after.side)
        roster = fight.encounter.fighters
        fight.update([after])
        fight.encounter = fight.encounter.with_arranged(after.id, change.arranges)
        if after.standing and not before.standing:
            fight.encounter = fight.encounter.with_reinforcements([after.id])
        await _save(fight)
        # The edit may have won the fight, and so freed others.
        await scene.tell(*journal.of_changes(changes(roster, fight.encounter.fighters), fight.encounter.fighters))
        return fight.encounter, before, after


async def _to_edit(fight: Fight, name: str) -> Fighter:
    """Find the fighter to edit.

    A character who is not in the fight is brought in, so that they can be given a side or a reach before it begins.
    """
    directory = await Directory.load(fight.scene, fight.encounter)
    here = fight.encounter.names
    named_here = any(fold(known) == fold(name) for known, _ in here)
    listing = Index("character", [(listing.name, listing) for listing in directory.characters]).exact(name)
    if named_here or listing is None or listing.id in directory.fighters:
        if here.get(name) is None and (hidden := unseen.unseen_named(fight.encounter, name)):
            raise Refusal(f"{hidden[0].name} is unseen. Reveal it first, or remove it and add it again with tweaks.")
        return here.find(name, "/encounter add brings one in.")
    fighter = await directory.find(listing.name, Side.PARTY)
    await fight.bring_party()
    fight.enter([fighter])
    return fighter


def _edited(fighter: Fighter, change: Edit) -> Fighter:
    sheet = fighter.sheet
    if change.wounds is not None:
        if not 0 <= change.wounds <= sheet.profile[Stat.W]:
            raise Refusal(f"{fighter.name}'s Wounds run from 0 to {sheet.profile[Stat.W]}.")
        fighter = replace(fighter, sheet=sheet.with_wounds(change.wounds))
    if change.weapon is not None:
        fighter = fighter.wielding(_weapon_named(fighter, change.weapon))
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


def _weapon_named(fighter: Fighter, name: str) -> str:
    """The name of the usable weapon that was typed. `default` gives an empty one."""
    if fold(name) == "default":
        return ""
    weapons = Index("usable weapon", [(weapon.name, weapon.name) for weapon in usable(fighter.sheet)], POLISH)
    advice = f"{fighter.name} has {listed(known for known, _ in weapons)}; “default” leaves it to the rules."
    return weapons.find(name, advice)
