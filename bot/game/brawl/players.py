"""The players' part of a muster: joining, choosing, rolling, Fortune and aiming. None of it is required."""

from dataclasses import dataclass, replace

from bot.game import access, directory
from bot.game.brawl.muster import Board, battlefield_of, board_of, load_muster, settings_of
from bot.game.call import Call
from bot.game.combat import acting, too_late
from bot.game.combat.fight import Fight
from bot.game.records import BrawlRecord
from bot.storage.actions import Action
from rules.book.conditions import AFRAID
from rules.book.weapons import Weapon
from rules.brawl.lineup import Battlefield, FearTest
from rules.brawl.resolve import spots
from rules.character.sheet import spend_fortune
from rules.checks import fear
from rules.checks.fortune import NO_HOPE
from rules.combat.attacks import Aim, Attack, Intent, roll_attack
from rules.combat.fighter import Fighter, Side
from rules.errors import Refusal
from rules.settings import Settings
from rules.turns.strike import could_succeed, may_reroll


@dataclass(frozen=True, slots=True)
class RollPanel:
    """One player's private choices."""

    brawl: int
    fighter: Fighter
    weapon: Weapon
    weapons: list[Weapon]
    targets: list[Fighter]
    # The first target: the one picked, the default, or the one that the roll fixed.
    target: int
    attack: Attack | None
    settings: Settings

    @property
    def may_reroll(self) -> bool:
        """Whether Fortune could still make the attack succeed."""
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


@dataclass(frozen=True, slots=True)
class Frozen:
    """A character who has failed their new Fear test, and so makes no attack roll."""

    brawl: int
    fighter: Fighter
    test: FearTest
    settings: Settings

    @property
    def has_choice(self) -> bool:
        """Whether Fortune could still pass the test."""
        if self.test.before_fortune or not self.fighter.sheet.fortune:
            return False
        return fear.chance_to_master_fear(self.fighter.sheet, self.settings) > 0


def _battlefield(fight: Fight, record: BrawlRecord) -> Battlefield:
    return battlefield_of(fight.encounter, record, settings_of(fight.scene, record))


def _cannot_roll(fighter: Fighter) -> Refusal:
    if fighter.disabled_by:
        return Refusal(f"{fighter.name} is {fighter.disabled_by}, and so does not roll.")
    return Refusal(f"{fighter.name} can reach nobody, and so does not roll.")


def _intent_of(fighter: Fighter, battlefield: Battlefield, record: BrawlRecord) -> Intent:
    """The weapon and first target that a fighter has rolled for, or would roll for."""
    if attack := record.rolls.get(fighter.id):
        return attack.intent
    if intent := battlefield.declare(fighter, record.wanted.get(fighter.id)):
        return intent
    raise _cannot_roll(fighter)


def _panel(fight: Fight, id: int, record: BrawlRecord, fighter: Fighter) -> RollPanel:
    battlefield = _battlefield(fight, record)
    fighter = battlefield.fighters[fighter.id]
    attack = record.rolls.get(fighter.id)
    intent = _intent_of(fighter, battlefield, record)
    targets = battlefield.targets(fighter, intent.weapon)
    weapons = battlefield.weapons_for(fighter)
    return RollPanel(id, fighter, intent.weapon, weapons, targets, intent.target, attack, battlefield.settings)


def _after_rolling(fight: Fight, id: int, record: BrawlRecord, fighter: Fighter) -> RollPanel | Frozen:
    if fighter.id in record.rolls:
        return _panel(fight, id, record, fighter)
    return Frozen(id, fighter, record.fear_tests[fighter.id], settings_of(fight.scene, record))


def _mine(fight: Fight) -> list[Fighter]:
    """The caller's characters who stand in the brawl. It refuses if there are none."""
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
    """Bring the caller's active character into a muster."""
    async with call.write() as scene:
        fight, action = await load_muster(scene, id)
        character = await directory.character(scene, None)
        if here := fight.encounter.by_id.get(character.id):
            here.require_standing()
            if not here.sitting_out:
                raise Refusal(f"{here.name} is in this brawl already. Press Roll.")
        joining = here or directory.as_fighter(character, Side.PARTY)
        if character.sheet.prisoner:
            joining.require_standing()
        await acting.require_not_out_elsewhere(fight, joining)
        fight.enter([joining])
        fight.require_free(await fight.busy_elsewhere())
        return board_of(fight, await _save(fight, action, action.record))


async def sit_out(call: Call, id: int) -> Board:
    """Take the caller's characters out of a muster, unless they have rolled."""
    async with call.write() as scene:
        fight, action = await load_muster(scene, id)
        rolled = {*action.record.rolls, *action.record.fear_tests}
        leaving = [fighter for fighter in _mine(fight) if fighter.id not in rolled]
        if not leaving:
            raise Refusal("You have rolled, so you are in this brawl to the end.")
        fight.update(replace(fighter, sitting_out=True) for fighter in leaving)
        return board_of(fight, await _save(fight, action, action.record))


async def roll(call: Call, id: int) -> tuple[Board, list[RollPanel | Frozen], bool]:
    """Roll for the caller's characters. Pressed again it rolls nothing; the flag says whether it rolled."""
    async with call.write() as scene:
        fight, action = await load_muster(scene, id)
        record = replace(action.record.rolled_on(scene.table.day), settings=settings_of(scene, action.record))
        mine = _mine(fight)
        for fighter in mine:
            record = _with_roll_of(fighter, fight, record)
        done = [fighter for fighter in _mine(fight) if fighter.id in record.rolls or fighter.id in record.fear_tests]
        if not done:
            raise _cannot_roll(mine[0])
        tested_fear = record.fear_tests != action.record.fear_tests
        rolled = tested_fear or record.rolls != action.record.rolls
        if tested_fear:
            action = await _save(fight, action, record)
        elif rolled:
            action = await scene.amend(action, record)
        return board_of(fight, action), [_after_rolling(fight, id, record, fighter) for fighter in done], rolled


def _with_roll_of(fighter: Fighter, fight: Fight, record: BrawlRecord) -> BrawlRecord:
    """Make a character's attack roll, if they can and have not. One who is Afraid must pass a Fear test first."""
    battlefield = _battlefield(fight, record)
    if fighter.id in record.rolls:
        return record
    intent = battlefield.declare(battlefield.fighters[fighter.id], record.wanted.get(fighter.id))
    if intent is None:
        return record
    if fighter.has_condition(AFRAID):
        return _with_fear_test_of(fighter, fight, record)
    attack = roll_attack(intent, battlefield.dice, battlefield.settings.locations, fight.scene.rng)
    return replace(record, rolls={**record.rolls, fighter.id: attack})


def _with_fear_test_of(fighter: Fighter, fight: Fight, record: BrawlRecord) -> BrawlRecord:
    """Make a character's Fear test, in the place of any that they failed, and on a pass their attack roll."""
    failed = record.fear_tests.get(fighter.id)
    roll = fear.roll_to_master_fear(fighter.sheet, settings_of(fight.scene, record), fight.scene.rng)
    fighter = replace(fighter, sheet=fear.after_fear(fighter.sheet, roll.success))
    fight.update([fighter])
    before_fortune = failed.roll if failed else None
    record = replace(record, fear_tests={**record.fear_tests, fighter.id: FearTest(roll, before_fortune)})
    return _with_roll_of(fighter, fight, record)


async def panels(call: Call, id: int, fighter: int | None = None) -> tuple[Board, list[RollPanel]]:
    """The panels of the caller's characters, or of one of them."""
    async with call.write() as scene:
        fight, action = await load_muster(scene, id)
        fighters = _mine(fight)
        if fighter is not None:
            fighters = [_own(fight, fighter)]
        record = action.record
        shown = []
        for mine in fighters:
            panel = _panel(fight, id, record, mine)
            shown.append(panel)
            record = _as_shown(record, panel)
        if record != action.record:
            action = await scene.amend(action, record)
        return board_of(fight, action), shown


def _as_shown(record: BrawlRecord, panel: RollPanel) -> BrawlRecord:
    """Keep the default target that a panel has shown as that player's choice, whoever rolls next."""
    if panel.attack:
        return record
    return replace(record, wanted={**record.wanted, panel.fighter.id: panel.target})


async def choose(
    call: Call, id: int, fighter_id: int, weapon: str | None = None, target: int | None = None
) -> RollPanel:
    """Pick a weapon or a first target, before rolling."""
    async with call.write() as scene:
        fight, action = await load_muster(scene, id)
        fighter = _own(fight, fighter_id)
        record = action.record
        panel = _panel(fight, id, record, fighter)
        if panel.attack:
            raise Refusal("Weapon and first target were fixed when you rolled.")
        if weapon is not None:
            if weapon not in (option.name for option in panel.weapons):
                raise Refusal(f"{fighter.name} cannot use that now. Press Weapon again.")
            if not record.fists:
                fight.update([fighter.wielding(weapon)])
        if target is not None:
            _require_target(panel, target)
            record = replace(record, wanted={**record.wanted, fighter.id: target})
        panel = _panel(fight, id, record, fighter)
        await _save(fight, action, _as_shown(record, panel))
        return panel


def _require_target(panel: RollPanel, target: int) -> None:
    if target not in (option.id for option in panel.targets):
        raise Refusal("That opponent is no longer within reach. Pick another.")


async def aim(call: Call, id: int, fighter_id: int, n: int, wish: Aim) -> RollPanel:
    """Set the target or the way of hit `n`, and keep the other."""
    async with call.write() as scene:
        fight, action = await load_muster(scene, id)
        panel = _panel(fight, id, action.record, _own(fight, fighter_id))
        if panel.attack is None or n >= panel.attack.hits:
            raise Refusal("There is no such hit to aim.")
        if wish.target is not None:
            _require_target(panel, wish.target)
        old = panel.attack.aims.get(n, Aim())
        new = Aim(wish.target or old.target, wish.way or old.way)
        attack = replace(panel.attack, aims={**panel.attack.aims, n: new})
        await scene.amend(action, replace(action.record, rolls={**action.record.rolls, fighter_id: attack}))
        return replace(panel, attack=attack)


async def fortune_on_fear(call: Call, id: int, fighter_id: int) -> RollPanel | Frozen:
    """Spend a Fortune point on a failed Fear test."""
    async with call.write() as scene:
        fight, action = await load_muster(scene, id)
        fighter = _own(fight, fighter_id)
        record = action.record
        test = record.fear_tests.get(fighter_id)
        if test is None or test.roll.success or test.before_fortune or not fighter.has_condition(AFRAID):
            raise Refusal("Fortune rerolls a failed roll, once.")
        too_late.require_same_day(fight, record.trail)
        fighter = replace(fighter, sheet=spend_fortune(fighter.sheet))
        record = _with_fear_test_of(fighter, fight, record)
        await _save(fight, action, record)
        return _after_rolling(fight, id, record, _own(fight, fighter_id))


async def fortune(call: Call, id: int, fighter_id: int) -> RollPanel:
    """Spend a Fortune point on a failed attack roll."""
    async with call.write() as scene:
        fight, action = await load_muster(scene, id)
        fighter = _own(fight, fighter_id)
        record = action.record
        failed = record.rolls.get(fighter_id)
        if failed is None or failed.roll.success or failed.before_fortune:
            raise Refusal("Fortune rerolls a failed roll, once.")
        too_late.require_same_day(fight, record.trail)
        await acting.require_can_act(fight, fighter)
        fighter = replace(fighter, sheet=spend_fortune(fighter.sheet))
        battlefield = _battlefield(fight, record)
        if not could_succeed(failed, battlefield.settings):
            raise Refusal(NO_HOPE)
        attack = roll_attack(failed.intent, battlefield.dice, battlefield.settings.locations, scene.rng, failed.roll)
        fight.update([fighter])
        record = replace(record, rolls={**record.rolls, fighter_id: attack})
        await _save(fight, action, record)
        return _panel(fight, id, record, fighter)
