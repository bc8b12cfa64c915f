"""Hits and their aftermath as text, for brawls, attacks and spells alike."""

from collections.abc import Iterable

from bot.ui.controls import Button, Style
from bot.ui.rolls import addend, faces
from bot.ui.text import bold, names, safe
from rules.book.profile import Stat
from rules.book.weapons import Weapon
from rules.character.sheet import Critical, Sheet
from rules.checks.fear import disorder_due
from rules.combat.fighter import Fighter, Guard, State
from rules.combat.hits import Damage, Defence, Hit
from rules.dice import Casting
from rules.errors import counted

ICONS = {
    State.STANDING: "🩸",
    State.OUT: "💤",
    State.FLED: "🏃",
    State.CAPTURED: "⛓️",
    State.FREED: "🔓",
    State.DEAD: "💀",
}
MAX_FATE_BUTTONS = 5

_STOPPED = {Guard.PARRY: "parried", Guard.DODGE: "dodged"}


def critical(wound: Critical) -> str:
    """A critical's effect, and where it struck."""
    if wound.location:
        return f"critical effect {wound.effect} ({wound.location})"
    return f"critical effect {wound.effect}"


def summary(hit: Hit, target: str) -> str:
    """One line for a hit: `↳ Orc, head: **6 Wounds**`."""
    if hit.location:
        return f"↳ {safe(target)}, {hit.location}: {result(hit)}"
    return f"↳ {safe(target)}: {result(hit)}"


def result(hit: Hit) -> str:
    """What a hit came to, as everyone may know it."""
    if hit.snared:
        return "**snared**"
    if hit.damage is None:
        if hit.defence:
            return _STOPPED[hit.defence.guard]
        return "no harm (Ethereal)"
    if not hit.wounds:
        return "cannot wound" if hit.futile else "no Wounds"
    text = f"**{counted(hit.wounds, 'Wound')}**"
    if hit.damage.fury_dice:
        text += ", Fury 🔥"
    if hit.critical:
        text += f", critical effect {hit.critical.effect}"
    if hit.state is not State.STANDING:
        text += f" {ICONS[hit.state]}"
    return text


def wasted(hits: Iterable[Hit]) -> str:
    """A line for the hits that had no target left, or nothing if there were none."""
    unused = [hit for hit in hits if hit.target is None]
    if not unused:
        return ""
    return f"↳ {counted(len(unused), 'hit')} wasted: no target left"


def working(hit: Hit, *, hide_attacker: bool, hide_target: bool) -> str:
    """Every die of a hit, and those of its numbers that the reader may know.

    Where any are hidden it leaves out the damage and the critical's value, from which they could be worked out.
    """
    sums = not (hide_attacker or hide_target)
    parts = []
    if hit.spot:
        parts.append(f"{hit.location} ({hit.spot})")
    if hit.defence:
        parts.append(_defence_working(hit.defence, hide_target))
    if hit.snared:
        parts.append("snared")
    elif hit.damage is None and not hit.defence:
        parts.append("no harm (Ethereal)")
    if hit.damage and sums:
        parts.append(_damage_working(hit.damage))
    if hit.damage and hit.damage.talents and not hide_attacker:
        parts.append(f"with {names(hit.damage.talents)}")
    wound = hit.critical
    if wound and sums:
        parts.append(f"critical value +{wound.value} and d100 `{wound.roll}` give effect **{wound.effect}**")
    return " · ".join(parts)


def _defence_working(defence: Defence, hide_target: bool) -> str:
    text = f"{defence.guard} `{defence.roll}`"
    if not hide_target:
        text += f" vs {defence.needed}"
    verdict = "succeeds" if defence.success else "fails"
    return f"{text} {verdict}"


def _damage_working(damage: Damage) -> str:
    if damage.dice:
        text = "damage " + " or ".join(f"`{die}`" for die in damage.dice)
    else:
        text = f"damage effect {damage.effect}"
    if damage.fury_dice:
        text += f" (Fury test `{damage.fury_test}` passes) + {faces(damage.fury_dice)}"
    elif damage.fury_test:
        text += f" (Fury test `{damage.fury_test}` fails)"
    if damage.helpless_die:
        text += f" + `{damage.helpless_die}` (Helpless)"
    if damage.bonus:
        text += f" {addend(damage.bonus)}"
    return f"{text} − {damage.toughness} TB − {damage.armour} armour = **{damage.wounds}**"


def spell_name(spell: Weapon) -> str:
    """What to call a spell. One that was given as a bare casting number has no name."""
    return safe(spell.name) or "a spell"


def miscast(casting: Casting) -> str:
    """A casting's miscast, or nothing. Only the book's dice have several kinds."""
    if not casting.miscast:
        return ""
    text = "⚡ miscast"
    if casting.roll.is_percentile:
        text = f"⚡ {casting.miscast} miscast"
    if casting.d100:
        text += f", d100 `{casting.d100}`"
    return text


def condition(fighter: Fighter, *, numbers: bool = False) -> str:
    """How hurt a fighter is: in Wounds for a character, and in words for a foe unless `numbers` is set."""
    shows_wounds = numbers or fighter.is_character
    if fighter.state is State.DEAD or not shows_wounds:
        return fighter.health
    wounds = f"{fighter.sheet.wounds}/{fighter.sheet.profile[Stat.W]} Wounds"
    if fighter.standing:
        return wounds
    return f"{fighter.state}, {wounds}"


def ailments(sheet: Sheet) -> str:
    """A sheet's conditions: `Stunned (2 rounds), Prone`."""
    return names(map(str, sheet.conditions))


def casualty(fighter: Fighter, hits: Iterable[Hit], *, numbers: bool = False, whole_fight: bool = False) -> str:
    """One line for a fighter who was hurt: their condition, and the criticals from these hits or the `whole_fight`."""
    grave = [hit for hit in hits if hit.critical]
    wounds: Iterable[Critical] = [hit.critical for hit in grave if hit.critical]
    if whole_fight:
        wounds = fighter.new_criticals
    criticals = "".join(f", {critical(wound)}" for wound in wounds)
    if gained := sum(hit.insanity for hit in grave):
        criticals += f", Insanity {fighter.sheet.insanity - gained} → {fighter.sheet.insanity}"
    return f"{ICONS[fighter.state]} {bold(fighter.name)}: {condition(fighter, numbers=numbers)}{criticals}"


def may_spend_fate(fighter: Fighter) -> bool:
    return fighter.is_character and fighter.state is State.DEAD and fighter.sheet.fate > 0


def fate_button(name: str, character: int, action: int = 0) -> Button:
    """The button that spends a dead character's Fate point."""
    return Button(f"Fate: {name}", "fate", (character, action), Style.success)


def fate_buttons(fighters: Iterable[Fighter], action: int = 0) -> list[Button]:
    """Fate buttons for the dead, up to one row. Any further dead find the same button on their sheet."""
    dead = [fighter for fighter in fighters if may_spend_fate(fighter)]
    return [fate_button(fighter.name, fighter.id, action) for fighter in dead[:MAX_FATE_BUTTONS]]


def disorder_button(name: str, character: int) -> Button:
    return Button(f"Disorder test: {name}", "check.disorder", (character,), Style.primary)


def aftermath_buttons(fighters: Iterable[Fighter], action: int = 0) -> list[Button]:
    """One row of buttons: Fate for the dead, then the disorder tests that are due. Sheets have any that do not fit."""
    everyone = list({fighter.id: fighter for fighter in fighters}.values())
    buttons = fate_buttons(everyone, action)
    for fighter in everyone:
        if fighter.is_character and disorder_due(fighter.sheet):
            buttons.append(disorder_button(fighter.name, fighter.id))
    return buttons[:MAX_FATE_BUTTONS]
