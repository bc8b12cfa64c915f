"""One attack or one spell: its roll, its hits, and how it leaves its target."""

from collections.abc import Sequence

from bot.game.combat.rerolls import to_outnumber, to_reroll
from bot.game.records import Blows, StrikeRecord
from bot.storage.actions import Action
from bot.ui import blows, cites, rolls
from bot.ui.card import Card, undone_card
from bot.ui.controls import Button, Row, Style
from bot.ui.sender import Reply
from bot.ui.text import bold, percent, safe
from cogs.attack import spells
from rules.book.weapons import Kind, Weapon
from rules.combat.actions import OUTNUMBERING, CombatAction
from rules.combat.attacks import Attack
from rules.combat.fighter import Fighter
from rules.combat.magic import Spellcast, after_casting
from rules.combat.shooting import FULL_ACTION, after_a_shot, ammunition_left, reload_time, shots_loaded
from rules.dice import Dice, combat_dice
from rules.errors import counted, listed
from rules.settings import Settings
from rules.turns.strike import Strike


def _attack(attack: Attack, settings: Settings, hide_own: bool, hide_target: bool) -> tuple[list[str], str]:
    """An attack roll's lines, and the start of the footer."""
    dice = combat_dice(settings)
    test = attack.intent.test
    roll = attack.roll
    hide_theirs = hide_target and test.against is not None
    if not roll.dice:
        return ["✅ **Hit**, without a test: the target is Helpless"], dice.name
    lines = [
        rolls.with_effect(verdict_of(attack), roll),
        *rolls.working(test, roll, dice, hide_own=hide_own, hide_theirs=hide_theirs),
        rolls.replaced(attack.before_fortune),
    ]
    if attack.mishap:
        lines.append(f"💥 The weapon {attack.mishap}! The GM rules on it.")
    if hide_own or hide_theirs:
        return lines, dice.name
    return lines, f"{dice.name} · chance {percent(dice.chance(test))}"


def _aftermath(strike: Strike, hide_target: bool) -> list[str]:
    """Lines for what a strike did to its target."""
    target = strike.target
    lines = [blows.summary(hit, target.name) for hit in strike.hits if hit.target is not None]
    lines.append(blows.wasted(strike.hits))
    if any(hit.wounds for hit in strike.hits):
        lines.append(blows.casualty(target, strike.hits, numbers=not hide_target))
    if isinstance(strike.act, Attack):
        weapon = strike.act.intent.weapon
        went_undefended = any(not hit.defence for hit in strike.hits)
        if strike.hopeless:
            lines.append(f"🛡️ {safe(weapon.name)} cannot wound {bold(target.name)}, even on the best roll.")
        elif weapon.kind is Kind.MELEE and target.spent and went_undefended and not target.disabled_by:
            lines.append(f"{safe(target.name)} has used this round's {listed(target.spent)}: see /encounter next.")
    return lines


def cost(action: CombatAction, dice: Dice) -> str:
    """What an action does until the fighter's next turn."""
    match action:
        case CombatAction.ALL_OUT if dice.is_percentile:
            return "no parry or dodge"
        case CombatAction.ALL_OUT:
            return f"{rolls.amount(-2, dice)} to defend"
        case CombatAction.GUARDED if dice.is_percentile:
            return f"{rolls.amount(1, dice)} to parry and dodge"
        case CombatAction.GUARDED:
            return f"{rolls.amount(1, dice)} to defend"
        case CombatAction.DEFENSIVE:
            return f"melee attackers have {rolls.amount(-2, dice)}"
        case CombatAction.DELAY:
            return "a half action is kept"
    return ""


def stance(action: CombatAction, dice: Dice) -> str:
    """A line for an action that lasts until the fighter's next turn, or nothing for any other."""
    if not action.is_stance:
        return ""
    return f"{action.capitalize()}: {cost(action, dice)} until their next turn."


def in_actions(half_actions: int) -> str:
    """A time in words: `a half action`, `2 full actions`, `1½ full actions`."""
    if half_actions < FULL_ACTION:
        return "a half action"
    if half_actions == FULL_ACTION:
        return "a full action"
    full, half = divmod(half_actions, FULL_ACTION)
    return f"{full}{'½' * half} full actions"


def after_shooting(shooter: Fighter, weapon: Weapon, was_unloaded: bool) -> str:
    """A line on a weapon that has just been shot: its load, and the ammunition left. `shooter` is as it left them."""
    parts = []
    time = reload_time(shooter.sheet, weapon)
    holds_more = time >= FULL_ACTION and weapon.name not in shooter.unloaded and weapon.name in shooter.fired
    if holds_more:
        parts.append(f"🔄 {safe(weapon.name)}: {counted(shots_loaded(shooter, weapon), 'shot')} still loaded.")
    elif time:
        parts.append(f"🔄 {safe(weapon.name)} takes {in_actions(time)} to reload.")
    if was_unloaded:
        parts.append("It had not been reloaded since the last shot.")
    parts += [f"{kind}: {count} left." for kind, count in ammunition_left(shooter, weapon).items()]
    return " ".join(parts)


def rulings(strikes: Sequence[Strike]) -> str:
    """A line for whatever in these strikes is left to the GM, or nothing."""
    used = []
    for strike in strikes:
        if isinstance(strike.act, Attack):
            used.append(strike.act.intent.weapon)
        elif strike.act.roll.success:
            used.append(strike.act.spell)
    return blows.rulings(used, (fighter for strike in strikes for fighter in (strike.attacker, strike.target)))


def verdict_of(attack: Attack) -> str:
    """Whether an attack roll hit, or one that is no attack on the body succeeded."""
    manoeuvre = attack.intent.manoeuvre
    if manoeuvre is CombatAction.FEINT:
        return "✅ **The feint works**" if attack.roll.success else "❌ **The feint fails**"
    if manoeuvre and manoeuvre.is_a_struggle:
        return "✅ **Success**" if attack.roll.success else "❌ **Failure**"
    return "✅ **Hit**" if attack.roll.success else "❌ **Miss**"


def title_of(strike: Strike) -> str:
    """Who strikes whom, and with what: `Gerda attacks Orc: Sword, charge`."""
    attacker = safe(strike.attacker.name)
    target = safe(strike.target.name)
    if not isinstance(strike.act, Attack):
        return f"{attacker} casts {blows.spell_name(strike.act.spell)} at {target}"
    if strike.action is CombatAction.BREAK_FREE:
        return f"{attacker} struggles to break free"
    title = f"{attacker} attacks {target}: {safe(strike.act.intent.weapon.name)}"
    if strike.action is not CombatAction.STANDARD:
        title += f", {strike.action}"
    return title


def _is_hidden(fighter: Fighter, for_gm: bool) -> bool:
    """Whether a fighter's numbers are kept from the reader."""
    return not for_gm and not fighter.is_character


def worked(strike: Strike, settings: Settings, for_gm: bool) -> tuple[str, list[str], str]:
    """A strike's verdict, every die of it, and its dice system and chance. A foe's numbers show only `for_gm`."""
    hide_own = _is_hidden(strike.attacker, for_gm)
    hide_target = _is_hidden(strike.target, for_gm)
    if isinstance(strike.act, Attack):
        lines, chance = _attack(strike.act, settings, hide_own, hide_target)
    else:
        lines, chance = spells.casting(strike.act, settings, hide_own)
    verdict, *working = lines
    if any(hit.defence and hit.defence.success for hit in strike.hits):
        verdict = "🛡️ **Stopped**"
    landed = [hit for hit in strike.hits if hit.damage or hit.defence or hit.upshot]
    working += [blows.working(hit, hide_attacker=hide_own, hide_target=hide_target) for hit in landed]
    return verdict, working, chance


def strike_card(record: StrikeRecord, *, for_gm: bool = False) -> Card:
    """The card for an attack, or a spell at a target."""
    strike = record.strike
    verdict, working, chance = worked(strike, record.settings, for_gm)
    lines = [verdict, *_aftermath(strike, _is_hidden(strike.target, for_gm))]
    lines.append(stance(strike.action, combat_dice(record.settings)))
    if isinstance(strike.act, Attack):
        weapon = strike.act.intent.weapon
        lines.append(after_shooting(after_a_shot(strike.attacker, weapon), weapon, strike.was_unloaded))
    lines.append(rulings([strike]))
    footer = f"Round {strike.round} · {chance} · rolled by {record.by}"
    colour = rolls.colour(strike.act.roll)
    return Card(title_of(strike), lines, {"The dice": working}, footer, colour, cites=cites.of_strikes([strike]))


def undone(title: str) -> Reply:
    """The notice that takes the place of an undone strike or turn."""
    return Reply(undone_card(f"~~{title}~~", "All of it is taken back."))


def controls(action: Action[Blows], details: str | None) -> list[Row]:
    """The two rows of buttons under a strike or a turn. `details` is the verb that shows any dice left out."""
    record = action.record
    ids = (action.id,)
    buttons = []
    if record.turn_open:
        buttons.append(Button("End turn", "turn.done", ids, Style.primary))
    if missed := to_outnumber(record.strikes):
        label = OUTNUMBERING[missed[0].outnumbering - 1].capitalize()
        buttons.append(Button(label, "strike.outnumber", ids, Style.success))
    if failed := to_reroll(record.strikes, record.settings):
        attacker = failed[0].attacker
        buttons.append(rolls.fortune_button({attacker.name: attacker.sheet.fortune}, "strike.fortune", ids))
    if details:
        buttons.append(Button("Details", details, ids))
    hurt = [strike.target for strike in record.strikes if any(hit.wounds for hit in strike.hits)]
    for strike in record.strikes:
        if isinstance(strike.act, Spellcast) and any(casting.costs_insanity for casting in strike.act.castings):
            hurt.append(after_casting(strike.attacker, strike.act.castings))
    return [[*buttons, Button("Undo", "undo", ids)], blows.aftermath_buttons(hurt, action.id)]


def struck(action: Action[StrikeRecord]) -> Reply:
    """The public reply to a strike: its card and buttons, or a notice that it was undone."""
    strike = action.record.strike
    if action.record.trail.undone:
        return undone(title_of(strike))
    shows_every_number = strike.attacker.is_character and strike.target.is_character
    details = None if shows_every_number else "strike.details"
    return Reply(strike_card(action.record), controls(action, details))
