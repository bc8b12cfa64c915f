"""One attack or one spell: its roll, its hits, and how it leaves its target."""

from collections.abc import Sequence
from dataclasses import replace

from bot.game.combat.rerolls import to_outnumber, to_reroll
from bot.game.records import Blows, SpellRecord, StrikeRecord
from bot.storage.actions import Action
from bot.ui import blows, cites, rolls
from bot.ui.card import Card, Colour
from bot.ui.controls import Button, Row, Style
from bot.ui.sender import Reply
from bot.ui.text import bold, percent, safe, signed
from rules.book.weapons import Kind, Weapon
from rules.combat.actions import OUTNUMBERING, CombatAction
from rules.combat.attacks import Attack
from rules.combat.fighter import Fighter
from rules.combat.magic import Spellcast, casting_terms, hits_of, magic_of
from rules.combat.reloading import FULL_ACTION, reload_time
from rules.dice import Dice, Term, combat_dice, table_dice
from rules.dice.reform import casting_test, spell_level
from rules.errors import counted, listed
from rules.settings import Settings
from rules.turns.strike import Strike, may_reroll


def _attack(attack: Attack, settings: Settings, hide_own: bool, hide_target: bool) -> tuple[list[str], str]:
    """An attack roll's lines, and the start of the footer."""
    dice = combat_dice(settings)
    test = attack.intent.test
    roll = attack.roll
    hide_theirs = hide_target and test.against is not None
    if not roll.dice:
        return ["✅ **Hit**, without a test: the target is Helpless"], dice.name
    verdict = "✅ **Hit**" if roll.success else "❌ **Miss**"
    lines = [
        rolls.with_effect(verdict, roll),
        *rolls.working(test, roll, dice, hide_own=hide_own, hide_theirs=hide_theirs),
        rolls.replaced(attack.before_fortune),
    ]
    if attack.mishap:
        lines.append(f"💥 The weapon {attack.mishap}!")
    if hide_own or hide_theirs:
        return lines, dice.name
    return lines, f"{dice.name} · chance {percent(dice.chance(test))}"


def _casting_dice(cast: Spellcast, terms: Sequence[Term]) -> str:
    """The book's casting roll: d10s against the casting number."""
    roll = cast.roll
    number = cast.spell.casting_number
    text = f"🎲 {rolls.faces(roll.dice)}"
    text += "".join(f" {signed(term.value)} ({safe(term.label)})" for term in terms)
    text += f" = **{roll.total}** against **{number}**"
    if set(roll.dice) == {1} and roll.total >= number:
        text += ", but all 1s always fails"
    return text


def _casting(cast: Spellcast, caster: Fighter, settings: Settings, hide: bool) -> tuple[list[str], str]:
    """A casting roll's lines, and the start of the footer."""
    dice = table_dice(settings)
    roll = cast.roll
    number = cast.spell.casting_number
    mag, channelling = magic_of(caster.sheet)
    verdict = "✅ **Cast**" if roll.success else "❌ **Failure**"
    lines = [f"{rolls.with_effect(verdict, roll)} · level {spell_level(number)}, CN {number}"]
    terms = casting_terms(caster.sheet, cast, dice)
    if roll.is_percentile:
        lines.append(_casting_dice(cast, terms))
    else:
        test = casting_test(mag, channelling, number, 0)
        test = replace(test, rating=replace(test.rating, steps=(*test.rating.steps, *terms)))
        lines += rolls.working(test, roll, dice, hide_own=hide)
    lines.append(rolls.replaced(cast.before_fortune))
    if cast.casting.miscast:
        lines.append(blows.miscast(cast.casting))
    if hide:
        return lines, dice.name
    chance = dice.cast_chance(mag, channelling, number, sum(term.value for term in terms))
    return lines, f"{dice.name} · chance {percent(chance)}"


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
        elif weapon.kind is Kind.MELEE and target.spent and went_undefended:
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


def reloading(attacker: Fighter, weapon: Weapon, was_unloaded: bool) -> str:
    """A line on how long a weapon takes to reload, or nothing if it takes no time."""
    time = reload_time(attacker.sheet, weapon)
    if not time:
        return ""
    text = f"🔄 {safe(weapon.name)} takes {in_actions(time)} to reload."
    if was_unloaded:
        text += " It had not been reloaded since the last shot."
    return text


def title_of(strike: Strike) -> str:
    """Who strikes whom, and with what: `Gerda attacks Orc: Sword, charge`."""
    attacker = safe(strike.attacker.name)
    target = safe(strike.target.name)
    if not isinstance(strike.act, Attack):
        return f"{attacker} casts {blows.spell_name(strike.act.spell)} at {target}"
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
        lines, chance = _casting(strike.act, strike.attacker, settings, hide_own)
    verdict, *working = lines
    if any(hit.defence and hit.defence.success for hit in strike.hits):
        verdict = "🛡️ **Stopped**"
    landed = [hit for hit in strike.hits if hit.damage or hit.defence]
    working += [blows.working(hit, hide_attacker=hide_own, hide_target=hide_target) for hit in landed]
    return verdict, working, chance


def strike_card(record: StrikeRecord, *, for_gm: bool = False) -> Card:
    """The card for an attack, or a spell at a target."""
    strike = record.strike
    verdict, working, chance = worked(strike, record.settings, for_gm)
    lines = [verdict, *_aftermath(strike, _is_hidden(strike.target, for_gm))]
    lines.append(stance(strike.action, combat_dice(record.settings)))
    if isinstance(strike.act, Attack):
        lines.append(reloading(strike.attacker, strike.act.intent.weapon, strike.was_unloaded))
    footer = f"Round {strike.round} · {chance} · rolled by {record.by}"
    colour = rolls.colour(strike.act.roll)
    return Card(title_of(strike), lines, {"The dice": working}, footer, colour, cites=cites.of_strikes([strike]))


def undone(title: str) -> Reply:
    """The notice that takes the place of an undone strike or turn."""
    return Reply(Card("↩️ Undone", [f"~~{title}~~", "All of it is taken back."], colour=Colour.VOID))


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
    return [[*buttons, Button("Undo", "undo", ids)], blows.aftermath_buttons(hurt, action.id)]


def struck(action: Action[StrikeRecord]) -> Reply:
    """The public reply to a strike: its card and buttons, or a notice that it was undone."""
    strike = action.record.strike
    if action.record.trail.undone:
        return undone(title_of(strike))
    shows_every_number = strike.attacker.is_character and strike.target.is_character
    details = None if shows_every_number else "strike.details"
    return Reply(strike_card(action.record), controls(action, details))


def _without_a_target(spell: Weapon, caster: Fighter) -> str:
    """A line for a damaging spell that was cast at nobody."""
    text = "No target was named, so nobody is hurt."
    if not caster.is_character:
        return text
    hits = counted(hits_of(spell, caster.sheet), "hit")
    if spell.rolls_hits:
        hits = f"1d10 hits (at least {hits})"
    return f"It makes {hits} of damage {spell.damage}. {text}"


def narrated(action: Action[SpellRecord]) -> Reply:
    """The reply to a spell that lands no hits, as it does no damage or has no target."""
    record = action.record
    caster = record.caster
    spell = record.cast.spell
    success = record.cast.roll.success
    lines, footer = _casting(record.cast, caster, record.settings, hide=not caster.is_character)
    if success and spell.damage is None:
        lines.append("The GM narrates what it does.")
    elif success:
        lines.append(_without_a_target(spell, caster))
    title = f"{safe(caster.name)} casts {blows.spell_name(spell)}"
    if record.target:
        title += f" on {safe(record.target)}"
    card = Card(
        title,
        lines,
        footer=f"{footer} · rolled by {record.by}",
        colour=rolls.colour(record.cast.roll),
        cites=cites.of_miscasts(caster, [record.cast.casting]),
    )
    buttons = []
    if may_reroll(caster, record.cast, record.settings):
        buttons.append(rolls.fortune_button({caster.name: caster.sheet.fortune}, "spell.fortune", (action.id,)))
    return Reply(card, [buttons])
