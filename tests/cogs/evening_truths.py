"""What must hold after every step of a random evening, beyond death and Undo. A new feature adds its truths here."""

import re
from collections import Counter

from bot.game.brawl.results import in_step
from bot.game.combat.fight import Fight
from bot.game.records import BrawlRecord, CheckRecord, SpellRecord, StrikeRecord, TurnRecord
from bot.storage import actions, journal, survivors
from rules.book.conditions import disabling
from rules.campaign import loot
from rules.campaign.releases import state_before_release
from rules.campaign.survivors import id_at_the_table
from rules.character.dealings import belongings
from rules.combat.fighter import Side, State
from rules.combat.holds import holder_of
from rules.text.money import money_in

# The steps that may bring money or things into the game, or take them out of it.
MAKES_OR_SPENDS = ("character create", "character.delete", "erase.me", "character.kit")
REROLLS = ("check.fortune", "check.talent", "spell.fortune", "strike.fortune", "brawl.hold_again", "brawl.run_again")
USED_UP = ("arrows", "Healing Draughts")
SECRET = re.compile(r"Secret[a-z]+")


def is_used_up(name):
    return name.lower().startswith(("arrow", "healing draught"))


def was_refused(replies):
    return any(reply.text.startswith("⚠") and not reply.controls for reply in replies)


class Wealth:
    """Money and things are conserved, and Undo takes back exactly what its change brought."""

    def __init__(self):
        # By edit, what it added to all the sheets together.
        self.brought = {}
        # The drafts that hold an export, which may bring anything.
        self.exports = set()

    @staticmethod
    def total(world):
        total = Counter()
        for sheet in world.sheets.values():
            total += belongings(sheet) + Counter(pennies=sheet.pennies)
        return total

    @staticmethod
    def loot(world, step):
        encounter = world.encounters[step.at.id]
        left = Counter(pennies=sum(purse.pennies for purse in loot.coins(encounter)))
        for find in loot.finds(encounter):
            if not is_used_up(find.name):
                left[find.name] += find.count
        return left

    def check(self, step, replies, before, after):
        change = self.total(after)
        change.subtract(self.total(before))
        change = {name: count for name, count in change.items() if count and not is_used_up(name)}
        for id in ids_of(replies, "edit.undo"):
            self.brought.setdefault(id, change)
        if "file" in step.options:
            self.exports |= set(ids_of(replies, "import.save"))
        is_export = step.name == "import.save" and step.ids[0] in self.exports
        if step.name == "edit.undo" and not was_refused(replies):
            assert change == {name: -count for name, count in self.brought[step.ids[0]].items()}
        elif step.name in ("loot.take", "loot.coins"):
            gone = self.loot(before, step)
            gone.subtract(self.loot(after, step))
            assert sum(change.values()) == gone.total(), "what was taken is not what has gone from the loot"
        elif "split" in step.options and step.user.actor.user.name == "gm" and not was_refused(replies):
            assert change == {"pennies": money_in(step.options["split"])}, "the shares do not add up"
        elif not (step.name in MAKES_OR_SPENDS or is_export or {"change", "buy"} & step.options.keys()):
            assert change == {}, "money or things have come from nowhere, or gone there"


def check_what_is_used_up(step, before, after):
    """Arrows and draughts become more only by Undo, on a new sheet, or when a fight has just been won."""
    if step.name in MAKES_OR_SPENDS or step.name.endswith(("undo", "cancel", "import.save", "loot.take")):
        return
    if step.name == "encounter end" and before.encounters[step.at.id].stage == "muster":
        return
    for name in USED_UP:
        found = sum(_retrieved(after, name).values())
        found -= sum(count for key, count in _retrieved(before, name).items() if key in _retrieved(after, name))
        assert Wealth.total(after)[name] - Wealth.total(before)[name] <= max(0, found), f"{name} have come from nowhere"


def _retrieved(world, name):
    fights = world.encounters.values()
    return {(fight.id, f.id): f.retrieved[name] for fight in fights for f in fight.fighters if name in f.retrieved}


def check_holds(world):
    """In a fight that goes on, nobody is held by one who has fallen."""
    for encounter in world.encounters.values():
        for fighter in encounter.fighters:
            holder = holder_of(encounter, fighter)
            if holder and not encounter.decided and not holder.is_character and not fighter.is_character:
                assert holder.standing, f"{fighter.name} is held by the fallen"


def ids_of(replies, verb):
    ids = (control["custom_id"].split(":") for reply in replies for control in reply.controls)
    return [int(parts[2]) for parts in ids if parts[1] == verb]


class LateRolls:
    """No roll is changed after a rest."""

    def __init__(self):
        # By action, the day on which a die last fell for it in the usual way.
        self.rolled_on = {}

    def check(self, step, replies, dice_fell, day):
        if was_refused(replies):
            return
        if step.name in REROLLS:
            assert self.rolled_on[step.ids[0]] == day, "a roll of an earlier day was changed"
        elif dice_fell:
            shown = (id for verb in REROLLS for id in ids_of(replies, verb))
            self.rolled_on |= dict.fromkeys((*step.ids[:1], *shown), day)


class Secrets:
    """No secret's word is in what the table can read, nor in the options behind a public first answer."""

    def __init__(self):
        self.hidden = set()
        # A name that the GM has once brought into sight is known, though Undo may hide its foe again.
        self.known = set()

    def check(self, step, replies, world, gm):
        for encounter in world.encounters.values():
            self.known |= {fighter.name for fighter in encounter.fighters}
            self.hidden |= {foe.name for foe in encounter.unseen}
            self.hidden |= {foe.true_name for foe in (*encounter.fighters, *encounter.unseen)}
        if step.options.get("private"):
            self.hidden |= set(SECRET.findall(repr(step.options)))
        # Only the GM's own word, or the days that they gave, bring a secret out.
        if step.user is gm and step.name in ("secret.reveal", "secret.pick", "table rest", "introduction"):
            self.known |= {word for reply in replies if not reply.private for word in SECRET.findall(reply.text)}
        for reply in replies:
            is_unchanged = (reply.message.id, reply.text) == step.pressed
            if not is_unchanged and (not reply.private or step.user is not gm):
                words = " ".join([reply.text, *reply.buttons, *reply.options])
                assert not self.among(words, own=reply.private), f"a secret is out: {reply}"
        first = replies[0].first if replies else None
        if first and first.message and not first.private:
            assert not self.among(repr(step.options)), "a secret can be read in the command's options"

    def among(self, text, own=False):
        """The words of a text that are still secret. A player may read the notes of their `own` sheet."""
        secret = (self.hidden - self.known) | {"Secretreason"}
        secret.add("Secretmotive")
        if not own:
            secret.add("Secretnote")
        return [word for word in SECRET.findall(text) if word in secret]


def check_who_acted(record, seen_before, before, channel, by_the_gm):
    """Whoever has just healed, cast or struck could do so, as things stood."""
    if seen_before:
        return
    encounter = before.encounters[channel]
    match record:
        case CheckRecord(stakes="Heal"):
            (check,) = record.checks
            actor, patient = check.character, check.effect.before
            if actor and patient.is_character:
                assert before.sheets[actor].prisoner == patient.sheet.prisoner, "healed through prison bars"
        case SpellRecord():
            actor = record.caster.id if record.caster.is_character else None
        case StrikeRecord():
            actor = record.strike.attacker.id if record.strike.attacker.is_character else None
        case TurnRecord():
            actor = record.deeds[0].fighter.id if record.deeds[0].fighter.is_character else None
        case _:
            return
    if actor is None:
        return
    sheet = before.sheets[actor]
    # A blow may begin a new fight, which ends the last one's conditions and stands the fallen up.
    if isinstance(record, StrikeRecord | TurnRecord) and record.trail.encounter != encounter.id:
        return
    stopped_by = disabling(sheet.conditions)
    struggled = stopped_by == "Grappled" and record.strikes[0].action == "break free"
    assert struggled or not stopped_by, f"{sheet.name} has acted while {stopped_by}"
    # The GM can stand someone up by bringing them into a fight.
    fights_here = actor in encounter.by_id and not encounter.decided
    if by_the_gm and isinstance(record, StrikeRecord | TurnRecord):
        return
    for each in [encounter] if fights_here else before.encounters.values():
        fighter = each.by_id.get(actor)
        if fighter and fighter.state is State.OUT and not sheet.wounds:
            assert each.finished, f"{sheet.name} has acted while out"
            assert each.rested, f"{sheet.name} has acted while out"


class Fates:
    """The report, the encounter, the prisoners and the journal tell the same of each fighter."""

    def __init__(self):
        # By id at the table, the foes who have been forgotten, or fought in more than one fight.
        self.untracked = set()
        self.kept = {}

    async def check(self, scene, step):
        fight = await Fight.load(scene)
        encounter = fight.encounter
        place = (scene.db, scene.guild, scene.table.id)
        kept = {one.id: one.status for one in await survivors.load(*place)}
        if "forget" in step.options or step.name == "prisoners.forget":
            self.untracked |= self.kept.keys() - kept.keys()
        self.kept = kept
        everyone = (*encounter.fighters, *encounter.unseen, *encounter.rematch)
        self.untracked |= {fighter.past.id for fighter in everyone if fighter.past}
        foes = [f for f in encounter.fighters if f.side is Side.FOES and not f.is_character]

        for foe in foes:
            id = id_at_the_table(encounter, foe)
            if id not in self.untracked and foe.state is State.CAPTURED:
                assert kept.get(id) == "captured", f"{foe.name} is captured, and no prisoner"
            if id not in self.untracked and foe.state in (State.DEAD, State.FLED, State.FREED):
                assert kept.get(id) != "captured", f"{foe.name} is {foe.state}, and a prisoner"
        for fighter in encounter.fighters:
            if fighter.is_character and not fighter.sheet.dead:
                assert (fighter.state is State.CAPTURED) == fighter.sheet.prisoner, f"{fighter.name} is half held"

        foes += [foe for foe in encounter.cleared if foe.side is Side.FOES]
        told = [line.fates for line in await journal.lines_of(*place, encounter.id)]
        assert sum(fates.get(State.DEAD, 0) for fates in told) == sum(foe.state is State.DEAD for foe in foes)
        down = [foe for foe in foes if state_before_release(encounter, foe) is not State.STANDING]
        assert sum(sum(fates.values()) for fates in told) == len(down)
        for fighter in encounter.fighters:
            if fighter.state is State.FREED and not fighter.is_character:
                lines = [written.line for written in await journal.read(*place)]
                assert any(line.kind == "freed" for line in lines), f"the journal does not know {fighter.name} is free"

        action = fight.action and await actions.load(scene.db, scene.place, fight.action, BrawlRecord)
        if action and action.record.brawl:
            for fighter in in_step(fight, action).record.brawl.ending.outcome:
                now = encounter.by_id.get(fighter.id, fighter)
                assert fighter.state is now.state, f"{fighter.name} is {fighter.state} in the report, and {now.state}"
