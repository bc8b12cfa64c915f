"""The players' part of a muster: joining, choosing, rolling, Fortune and aiming. None of it is required."""

from dataclasses import dataclass, replace

from bot.game import access, lookup
from bot.game.combat.brawl.calling import (
    Board,
    board_of,
    load_muster,
    note_fixed_head_start,
    settings_of,
    with_head_start,
)
from bot.game.combat.fight import Fight
from bot.game.records import BrawlRecord
from bot.game.scene import Call
from bot.storage.actions import Action
from rules.combat.attacks import Aim, Attack, roll_attack
from rules.combat.brawl import Field, spots
from rules.combat.fighter import Fighter, Side
from rules.combat.hands import reaches, usable
from rules.combat.strike import could_succeed, may_reroll
from rules.errors import Refusal
from rules.fortune import NO_HOPE
from rules.settings import Settings
from rules.sheet import spend_fortune
from rules.weapons import Weapon


@dataclass(frozen=True, slots=True)
class Panel:
    """One player's private choices."""

    brawl: int
    fighter: Fighter
    weapon: Weapon
    weapons: list[Weapon]
    targets: list[Fighter]
    # The first target: the one picked, the default, or the one that the roll fixed.
    target: int
    attack: Attack | None
    settings: Settings | None = None

    @property
    def may_reroll(self) -> bool:
        return self.attack is not None and may_reroll(self.fighter, self.attack, self.settings)

    @property
    def has_choice(self) -> bool:
        """Whether the roll leaves its player anything to decide: Fortune, a target or a location."""
        if self.attack is None or not self.attack.hits:
            return self.may_reroll
        if len(self.targets) > 1:
            return True
        spot = self.attack.spot
        return spot is not None and any(len(spots(spot, n)) > 1 for n in range(self.attack.hits))


def _field(fight: Fight, record: BrawlRecord) -> Field:
    intents = (attack.intent for attack in record.rolls.values())
    return Field(fight.encounter.brawlers, settings_of(fight.scene, record), intents, record.wanted)


def _cannot_roll(fighter: Fighter) -> Refusal:
    if fighter.disabled_by:
        return Refusal(f"{fighter.name} is {fighter.disabled_by}, and so does not roll.")
    return Refusal(f"{fighter.name} can reach nobody, and so does not roll.")


def _panel(fight: Fight, id: int, record: BrawlRecord, fighter: Fighter) -> Panel:
    field, attack = _field(fight, record), record.rolls.get(fighter.id)
    intent = attack.intent if attack else field.declare(fighter, record.wanted.get(fighter.id))
    if intent is None:
        raise _cannot_roll(fighter)
    opponents = field.opponents(fighter)
    weapons = [w for w in usable(fighter.sheet) if any(reaches(fighter, w, opponent) for opponent in opponents)]
    targets = field.targets(fighter, intent.weapon)
    return Panel(id, fighter, intent.weapon, weapons, targets, intent.target, attack, field.settings)


def _mine(fight: Fight) -> list[Fighter]:
    if mine := access.own_fighters(fight.scene, fight.encounter.brawlers):
        return mine
    advice = "Press Join first."
    if access.acts_for_anyone(fight.scene):
        advice = "Resolve rolls for the foes and anyone who is away."
    raise Refusal(f"You have no character standing in this brawl. {advice}")


def _own(fight: Fight, id: int) -> Fighter:
    for fighter in _mine(fight):
        if fighter.id == id:
            return fighter
    raise Refusal("That is not your character.")


async def _save(fight: Fight, action: Action[BrawlRecord], record: BrawlRecord) -> Action[BrawlRecord]:
    """Store a change to the fight as part of the brawl, so that Cancel and Undo take it back too."""
    action = await fight.scene.amend(action, replace(record, trail=fight.record(record.trail)))
    await fight.save()
    return action


async def join(call: Call, id: int) -> Board:
    async with call.write() as scene:
        fight, action = await load_muster(scene, id)
        character = await lookup.character(scene, None)
        if here := fight.encounter.by_id.get(character.id):
            here.require_standing()
            if not here.sitting_out:
                raise Refusal(f"{here.name} is in this brawl already. Press Roll.")
        joining = here or lookup.as_fighter(character, Side.PARTY)
        if character.sheet.prisoner:
            joining.require_standing()
        fight.enter([joining])
        fight.require_free(await fight.busy_elsewhere())
        await note_fixed_head_start(fight)
        return board_of(fight, await _save(fight, action, action.record))


async def sit_out(call: Call, id: int) -> Board:
    async with call.write() as scene:
        fight, action = await load_muster(scene, id)
        leaving = [fighter for fighter in _mine(fight) if fighter.id not in action.record.rolls]
        if not leaving:
            raise Refusal("You have rolled, so you are in this brawl to the end.")
        fight.update(replace(fighter, sitting_out=True) for fighter in leaving)
        await note_fixed_head_start(fight)
        return board_of(fight, await _save(fight, action, action.record))


async def roll(call: Call, id: int) -> tuple[Board, list[Panel], bool]:
    """Roll for the caller's characters. Pressed again it rolls nothing; the flag says whether it rolled."""
    async with call.write() as scene:
        fight, action = await load_muster(scene, id)
        record, field = action.record, _field(fight, action.record)
        mine = _mine(fight)
        able = [f for f in mine if f.id in record.rolls or field.weapon_of(f)]
        if not able:
            raise _cannot_roll(mine[0])
        rolls = dict(record.rolls)
        for fighter in able:
            if fighter.id not in rolls and (intent := field.declare(fighter, record.wanted.get(fighter.id))):
                rolls[fighter.id] = roll_attack(intent, field.dice, field.settings.locations, scene.rng)
        rolled = len(rolls) > len(record.rolls)
        if rolled:
            fixed = with_head_start(fight, record)
            action = await scene.amend(action, replace(fixed, rolls=rolls, settings=field.settings))
        return board_of(fight, action), [_panel(fight, id, action.record, f) for f in able], rolled


async def panels(call: Call, id: int, fighter: int | None = None) -> tuple[Board, list[Panel]]:
    """The panels of the caller's characters, or of one of them."""
    async with call.write() as scene:
        fight, action = await load_muster(scene, id)
        record, shown = action.record, []
        for mine in _mine(fight) if fighter is None else [_own(fight, fighter)]:
            shown.append(_panel(fight, id, record, mine))
            record = _as_shown(record, shown[-1])
        if record != action.record:
            action = await scene.amend(action, record)
        return board_of(fight, action), shown


def _as_shown(record: BrawlRecord, panel: Panel) -> BrawlRecord:
    """A default target that a panel has shown is that player's choice, whoever rolls next."""
    if panel.attack:
        return record
    return replace(record, wanted={**record.wanted, panel.fighter.id: panel.target})


async def choose(call: Call, id: int, fighter_id: int, weapon: str | None = None, target: int | None = None) -> Panel:
    """Pick a weapon or a first target, before rolling."""
    async with call.write() as scene:
        fight, action = await load_muster(scene, id)
        fighter, record = _own(fight, fighter_id), action.record
        panel = _panel(fight, id, record, fighter)
        if panel.attack:
            raise Refusal("Weapon and first target were fixed when you rolled.")
        if weapon is not None:
            if weapon not in (option.name for option in panel.weapons):
                raise Refusal(f"{fighter.name} cannot use that now. Press Weapon again.")
            fighter = fighter.wielding(weapon)
            fight.update([fighter])
            await note_fixed_head_start(fight)
        if target is not None:
            _require_target(panel, target)
            record = replace(record, wanted={**record.wanted, fighter.id: target})
        panel = _panel(fight, id, record, fighter)
        await _save(fight, action, _as_shown(record, panel))
        return panel


def _require_target(panel: Panel, target: int) -> None:
    if target not in (option.id for option in panel.targets):
        raise Refusal("That opponent is no longer within reach. Pick another.")


async def aim(call: Call, id: int, fighter_id: int, n: int, wish: Aim) -> Panel:
    """Set the target or the way of hit `n`, and keep the other."""
    async with call.write() as scene:
        fight, action = await load_muster(scene, id)
        panel = _panel(fight, id, action.record, _own(fight, fighter_id))
        if panel.attack is None or n >= panel.attack.hits:
            raise Refusal("There is no such hit to aim.")
        if wish.target is not None:
            _require_target(panel, wish.target)
        old = panel.attack.aims.get(n, Aim())
        attack = replace(
            panel.attack, aims={**panel.attack.aims, n: Aim(wish.target or old.target, wish.way or old.way)}
        )
        await scene.amend(action, replace(action.record, rolls={**action.record.rolls, fighter_id: attack}))
        return replace(panel, attack=attack)


async def fortune(call: Call, id: int, fighter_id: int) -> Panel:
    async with call.write() as scene:
        fight, action = await load_muster(scene, id)
        fighter, record = _own(fight, fighter_id), action.record
        failed = record.rolls.get(fighter_id)
        if failed is None or failed.roll.success or failed.before_fortune:
            raise Refusal("Fortune rerolls a failed roll, once.")
        fighter, field = replace(fighter, sheet=spend_fortune(fighter.sheet)), _field(fight, record)
        if not could_succeed(fighter, failed, field.settings):
            raise Refusal(NO_HOPE)
        attack = roll_attack(failed.intent, field.dice, field.settings.locations, scene.rng, failed.roll)
        fight.update([fighter])
        record = replace(record, rolls={**record.rolls, fighter_id: attack})
        await _save(fight, action, record)
        return _panel(fight, id, record, fighter)
