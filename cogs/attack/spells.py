"""A casting roll as text, and the reply to a spell that lands no hits."""

from bot.game.records import Effect, SpellRecord
from bot.storage.actions import Action
from bot.ui import blows, cites, rolls, sheets
from bot.ui.card import Card, undone_card
from bot.ui.controls import Button
from bot.ui.sender import Reply
from bot.ui.text import bold, percent, safe, signed
from rules.book.spell_effects import is_an_attack, is_home_made
from rules.book.weapons import Weapon
from rules.combat.fighter import Fighter
from rules.combat.magic import Spellcast, hits_of
from rules.dice import Dice, table_dice
from rules.dice.reform import casting_check, spell_level
from rules.errors import counted, listed
from rules.settings import Settings
from rules.turns.strike import may_reroll


def _book_dice(cast: Spellcast, dice: Dice) -> str:
    """The book's casting roll: d10s against the casting number."""
    roll = cast.roll
    text = f"🎲 {rolls.faces(roll.dice)}"
    text += "".join(f" {signed(term.value)} ({safe(term.label)})" for term in dice.casting_terms(cast.test))
    text += f" = **{roll.total}** against **{roll.needed}**"
    if cast.casting.is_all_ones and roll.total >= roll.needed:
        text += ", but all 1s always fails"
    return text


def spare_dice(cast: Spellcast) -> str:
    """The dice of Dark Magic and Hedge Magic that counted only for a miscast, or nothing."""
    spare = iter(cast.casting.spare)
    parts = []
    if cast.test.dark:
        parts.append(f"Dark Magic drops `{next(spare)}`")
    if cast.test.hedge:
        parts.append(f"Hedge Magic's die shows `{next(spare)}`")
    return ", ".join(parts)


def first_miscast(cast: Spellcast) -> str:
    """A line for what went wrong in the casting that Fortune replaced, or nothing."""
    if cast.before_fortune and (wrong := blows.miscast(cast.before_fortune)):
        return f"The first roll's stands: {wrong}"
    return ""


def _origin(spell: Weapon) -> str:
    if not spell.name:
        return " · by its casting number"
    if is_home_made(spell):
        return " · home-made"
    return ""


def casting(cast: Spellcast, settings: Settings, hide: bool) -> tuple[list[str], str]:
    """A casting roll's lines, and the start of the footer."""
    dice = table_dice(settings)
    roll = cast.roll
    number = cast.spell.casting_number
    verdict = "✅ **Cast**" if roll.success else "❌ **Failure**"
    lines = [f"{rolls.with_effect(verdict, roll)} · level {spell_level(number)}, CN {number}{_origin(cast.spell)}"]
    if roll.is_percentile:
        lines.append(_book_dice(cast, dice))
    else:
        lines += rolls.working(casting_check(cast.test), roll, dice, hide_own=hide)
    lines.append(spare_dice(cast))
    if cast.before_fortune:
        lines += [rolls.replaced(cast.before_fortune.roll), first_miscast(cast)]
    lines.append(blows.miscast(cast.casting))
    if hide:
        return lines, dice.name
    return lines, f"{dice.name} · chance {percent(dice.cast_chance(cast.test))}"


def _without_a_target(spell: Weapon, caster: Fighter) -> str:
    """A line for an attack that was cast at nobody."""
    text = "No target was named, so it touches nobody."
    if not caster.is_character or not spell.damage:
        return text
    hits = counted(hits_of(spell, caster.sheet), "hit")
    if spell.rolls_hits:
        hits = f"1d10 hits (at least {hits})"
    return f"It makes {hits} of damage {spell.damage}. {text}"


def _healed(patient: Effect) -> str:
    before = patient.before
    after = patient.after
    if after.is_character:
        return f"💚 {bold(after.name)}: {sheets.wounds_change(before.sheet, after.sheet)}"
    return f"💚 {bold(after.name)}: {before.health} → {after.health}"


def _outcome(record: SpellRecord) -> list[str]:
    """What a spell that was cast has done."""
    spell = record.cast.spell
    if record.patients:
        return [*map(_healed, record.patients), blows.rulings([spell], ())]
    if is_an_attack(spell):
        return [_without_a_target(spell, record.caster)]
    return ["The GM narrates what it does."]


def _undone(record: SpellRecord, title: str) -> Reply:
    names = dict.fromkeys(effect.after.name for effect in record.effects)
    return Reply(undone_card(f"~~{title}~~", f"What it did to {safe(listed(names))} is taken back."))


def narrated(action: Action[SpellRecord]) -> Reply:
    """The reply to a spell that lands no hits, as it is no attack or has no target."""
    record = action.record
    caster = record.caster
    cast = record.cast
    title = f"{safe(caster.name)} casts {blows.spell_name(cast.spell)}"
    if record.target:
        title += f" on {safe(record.target)}"
    if record.undone:
        return _undone(record, title)
    lines, footer = casting(cast, record.settings, hide=not caster.is_character)
    if cast.roll.success:
        lines += _outcome(record)
    footer += f" · rolled by {record.by}"
    card = Card(title, lines, {}, footer, rolls.colour(cast.roll), cites=cites.of_miscasts(caster, cast.castings))
    buttons = []
    if may_reroll(caster, cast, record.settings):
        buttons.append(rolls.fortune_button({caster.name: caster.sheet.fortune}, "spell.fortune", (action.id,)))
    if record.effects:
        buttons.append(Button("Undo", "effect.undo", (action.id,)))
    return Reply(card, [buttons, blows.aftermath_buttons(effect.after for effect in record.shaken)])
