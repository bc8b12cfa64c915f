"""One attack or one spell: its roll, its hits, and how it leaves its target."""

from bot.game.records import SpellRecord, StrikeRecord
from bot.storage.actions import Action
from cogs.kit import blows, rolls
from cogs.kit.card import Card, Colour
from cogs.kit.controls import Button, Style
from cogs.kit.sender import Reply
from cogs.kit.text import bold, percent, safe, signed
from rules.combat.attacks import Attack
from rules.combat.fighter import Fighter
from rules.combat.magic import Spellcast, hits_of, magic_of
from rules.combat.strike import Strike, may_reroll
from rules.dice import Roll, combat_dice, table_dice
from rules.dice.reform import casting_test, spell_level
from rules.errors import counted, listed
from rules.settings import Settings
from rules.weapons import Kind


def _attack(attack: Attack, settings: Settings, hide_own: bool, hide_target: bool) -> tuple[list[str], str]:
    """The roll's lines, and the start of the footer."""
    dice, test, roll = combat_dice(settings), attack.intent.test, attack.roll
    hide_theirs = hide_target and test.against is not None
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


def _casting_dice(cast: Spellcast) -> str:
    """The book's casting roll: d10s against the casting number."""
    roll, number = cast.roll, cast.spell.casting_number
    text = f"🎲 {rolls.faces(roll.dice)}"
    if cast.modifier:
        text += f" {signed(cast.modifier)} (modifier)"
    text += f" = **{roll.total}** against **{number}**"
    if set(roll.dice) == {1} and roll.total >= number:
        text += ", but all 1s always fails"
    return text


def _casting(cast: Spellcast, caster: Fighter, settings: Settings, hide: bool) -> tuple[list[str], str]:
    """The roll's lines, and the start of the footer."""
    dice, roll, number = table_dice(settings), cast.roll, cast.spell.casting_number
    mag, channelling = magic_of(caster.sheet)
    verdict = "✅ **Cast**" if roll.success else "❌ **Failure**"
    lines = [f"{rolls.with_effect(verdict, roll)} · level {spell_level(number)}, CN {number}"]
    if roll.is_percentile:
        lines.append(_casting_dice(cast))
    else:
        lines += rolls.working(casting_test(mag, channelling, number, cast.modifier), roll, dice, hide_own=hide)
    lines.append(rolls.replaced(cast.before_fortune))
    if cast.casting.miscast:
        lines.append(f"{blows.miscast(cast.casting)}: the GM looks it up.")
    if hide:
        return lines, dice.name
    chance = dice.cast_chance(mag, channelling, number, cast.modifier)
    return lines, f"{dice.name} · chance {percent(chance)}"


def _aftermath(strike: Strike, hide_target: bool) -> list[str]:
    target = strike.target
    lines = [blows.summary(hit, target.name) for hit in strike.hits if hit.target is not None]
    lines.append(blows.wasted(strike.hits))
    if any(hit.wounds for hit in strike.hits):
        lines.append(blows.casualty(target, strike.hits, numbers=not hide_target))
    if isinstance(strike.act, Attack):
        weapon = strike.act.intent.weapon
        if strike.hopeless:
            lines.append(f"🛡️ {safe(weapon.name)} cannot wound {bold(target.name)}, even on the best roll.")
        elif weapon.kind is Kind.MELEE and target.spent and any(not hit.defence for hit in strike.hits):
            lines.append(f"{safe(target.name)} has used this round's {listed(target.spent)}: see /encounter next.")
    return lines


def _colour(roll: Roll) -> Colour:
    return Colour.GOOD if roll.success else Colour.BAD


def _title(strike: Strike) -> str:
    attacker, target, act = safe(strike.attacker.name), safe(strike.target.name), strike.act
    if isinstance(act, Attack):
        return f"{attacker} attacks {target}: {safe(act.intent.weapon.name)}"
    return f"{attacker} casts {blows.spell_name(act.spell)} at {target}"


def strike_card(record: StrikeRecord, *, for_gm: bool = False) -> Card:
    """The card for an attack, or a spell at a target. A foe's numbers show only `for_gm`."""
    strike = record.strike
    hide_own = not (for_gm or strike.attacker.is_character)
    hide_target = not (for_gm or strike.target.is_character)
    if isinstance(strike.act, Attack):
        lines, footer = _attack(strike.act, record.settings, hide_own, hide_target)
    else:
        lines, footer = _casting(strike.act, strike.attacker, record.settings, hide_own)
    verdict, *working = lines
    if any(hit.defence and hit.defence.success for hit in strike.hits):
        verdict = "🛡️ **Stopped**"
    landed = [hit for hit in strike.hits if hit.damage or hit.defence]
    sums = not (hide_own or hide_target)
    working += [blows.working(hit, hide_attacker=hide_own, hide_target=hide_target, sums=sums) for hit in landed]
    return Card(
        _title(strike),
        [verdict, *_aftermath(strike, hide_target)],
        {"The dice": working},
        footer=f"Round {strike.round} · {footer} · rolled by {record.by}",
        colour=_colour(strike.act.roll),
    )


def struck(action: Action[StrikeRecord]) -> Reply:
    """The public reply to a strike: its card and buttons, or a notice that it was undone."""
    strike, ids = action.record.strike, (action.id,)
    if action.record.trail.undone:
        return Reply(Card("↩️ Undone", [f"~~{_title(strike)}~~", "All of it is taken back."], colour=Colour.VOID))
    buttons = []
    if may_reroll(strike.attacker, strike.act):
        buttons.append(Button("Fortune", "strike.fortune", ids, Style.success))
    if not (strike.attacker.is_character and strike.target.is_character):
        buttons.append(Button("Details", "strike.details", ids))
    rows = [[*buttons, Button("Undo", "undo", ids)], blows.fate_buttons([strike.target], action.id)]
    return Reply(strike_card(action.record), rows)


def narrated(action: Action[SpellRecord]) -> Reply:
    """The reply to a spell that lands no hits, as it does no damage or has no target."""
    record = action.record
    caster, spell, success = record.caster, record.cast.spell, record.cast.roll.success
    lines, footer = _casting(record.cast, caster, record.settings, hide=not caster.is_character)
    if success and spell.damage is None:
        lines.append("The GM narrates what it does.")
    elif success:
        text = "No target was named, so nobody is hurt."
        if caster.is_character:
            hits = counted(hits_of(spell, caster.sheet), "hit")
            if spell.rolls_hits:
                hits = f"1d10 hits (at least {hits})"
            text = f"It makes {hits} of damage {spell.damage}. {text}"
        lines.append(text)
    title = f"{safe(caster.name)} casts {blows.spell_name(spell)}"
    if record.target:
        title += f" on {safe(record.target)}"
    card = Card(title, lines, footer=f"{footer} · rolled by {record.by}", colour=_colour(record.cast.roll))
    buttons = []
    if may_reroll(caster, record.cast):
        buttons.append(Button("Fortune", "spell.fortune", (action.id,), Style.success))
    return Reply(card, [buttons])
