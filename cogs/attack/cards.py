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
from rules.dice import combat_dice, table_dice
from rules.dice.reform import casting_test, spell_level
from rules.errors import counted, listed
from rules.settings import Settings
from rules.weapons import Kind


def _attack(attack: Attack, settings: Settings, hide_own: bool, hide_target: bool) -> tuple[list[str], str]:
    """The roll's lines, and the start of the footer."""
    dice, test, roll = combat_dice(settings), attack.intent.test, attack.roll
    hide_theirs = hide_target and test.against is not None
    effect = "" if roll.effect is None else f", effect {signed(roll.effect)}"
    lines = [
        f"✅ **Hit**{effect}" if roll.success else f"❌ **Miss**{effect}",
        *rolls.working(test, roll, dice, hide_own=hide_own, hide_theirs=hide_theirs),
        rolls.replaced(attack.before_fortune),
        f"💥 The weapon {attack.mishap}!" if attack.mishap else "",
    ]
    return lines, dice.name + ("" if hide_own or hide_theirs else f" · chance {percent(dice.chance(test))}")


def _casting(cast: Spellcast, caster: Fighter, settings: Settings, hide: bool) -> tuple[list[str], str]:
    dice, roll, number = table_dice(settings), cast.roll, cast.spell.casting_number
    inputs = (*magic_of(caster.sheet), number, cast.modifier)
    if roll.effect is None:
        modifier = f" {signed(cast.modifier)} (modifier)" if cast.modifier else ""
        ones = ", but all 1s always fails" if set(roll.dice) == {1} and roll.total >= number else ""
        effect, working = "", [f"🎲 {rolls.faces(roll.dice)}{modifier} = **{roll.total}** against **{number}**{ones}"]
    else:
        effect, working = (
            f", effect {signed(roll.effect)}",
            rolls.working(casting_test(*inputs), roll, dice, hide_own=hide),
        )
    miscast = blows.miscast(cast.casting)
    lines = [
        f"{'✅ **Cast**' if roll.success else '❌ **Failure**'}{effect} · level {spell_level(number)}, CN {number}",
        *working,
        rolls.replaced(cast.before_fortune),
        f"{miscast}: the GM looks it up." if miscast else "",
    ]
    return lines, dice.name + ("" if hide else f" · chance {percent(dice.cast_chance(*inputs))}")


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


def _title(strike: Strike) -> str:
    attacker, target, act = safe(strike.attacker.name), safe(strike.target.name), strike.act
    if isinstance(act, Attack):
        return f"{attacker} attacks {target}: {safe(act.intent.weapon.name)}"
    return f"{attacker} casts {blows.spell_name(act.spell)} at {target}"


def strike_card(record: StrikeRecord, *, for_gm: bool = False) -> Card:
    strike = record.strike
    hide_own, hide_target = (not (for_gm or fighter.is_character) for fighter in (strike.attacker, strike.target))
    if isinstance(strike.act, Attack):
        lines, footer = _attack(strike.act, record.settings, hide_own, hide_target)
    else:
        lines, footer = _casting(strike.act, strike.attacker, record.settings, hide_own)
    verdict, *working = lines
    if any(hit.defence and hit.defence.success for hit in strike.hits):
        verdict = "🛡️ **Stopped**"
    landed = [hit for hit in strike.hits if hit.damage or hit.defence]
    working += [blows.working(hit, hide_attacker=hide_own, hide_target=hide_target) for hit in landed]
    return Card(
        _title(strike),
        [verdict, *_aftermath(strike, hide_target)],
        {"The dice": working},
        footer=f"Round {strike.round} · {footer} · rolled by {record.by}",
        colour=Colour.GOOD if strike.act.roll.success else Colour.BAD,
    )


def struck(action: Action[StrikeRecord]) -> Reply:
    strike, ids = action.record.strike, (action.id,)
    if action.record.trail.undone:
        return Reply(Card("↩️ Undone", [f"~~{_title(strike)}~~", "All of it is taken back."], colour=Colour.VOID))
    buttons = [Button("Fortune", "strike.fortune", ids, Style.success)] * may_reroll(strike.attacker, strike.act)
    if not (strike.attacker.is_character and strike.target.is_character):
        buttons.append(Button("Details", "strike.details", ids))
    rows = [[*buttons, Button("Undo", "undo", ids)], blows.fate_buttons([strike.target], action.id)]
    return Reply(strike_card(action.record), rows)


def narrated(action: Action[SpellRecord]) -> Reply:
    record = action.record
    caster, spell, success = record.caster, record.cast.spell, record.cast.roll.success
    lines, footer = _casting(record.cast, caster, record.settings, not caster.is_character)
    if success and spell.damage is None:
        lines.append("The GM narrates what it does.")
    elif success:
        hits = f"It makes {counted(hits_of(spell, caster.sheet), 'hit')} of damage {spell.damage}. "
        lines.append(f"{hits * caster.is_character}No target was named, so nobody is hurt.")
    card = Card(
        f"{safe(caster.name)} casts {blows.spell_name(spell)}"
        + (f" on {safe(record.target)}" if record.target else ""),
        lines,
        footer=f"{footer} · rolled by {record.by}",
        colour=Colour.GOOD if success else Colour.BAD,
    )
    return Reply(
        card, [[Button("Fortune", "spell.fortune", (action.id,), Style.success)] * may_reroll(caster, record.cast)]
    )
