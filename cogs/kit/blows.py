"""Hits and their aftermath as text, for brawls, attacks and spells alike."""

from collections.abc import Iterable

from cogs.kit.controls import Button, Style
from cogs.kit.rolls import faces
from cogs.kit.text import bold, safe, signed
from rules.combat.fighter import Fighter, Guard, State
from rules.combat.hits import Hit
from rules.dice import Casting
from rules.errors import counted
from rules.profile import Stat
from rules.sheet import Critical
from rules.weapons import Weapon

ICONS = {State.STANDING: "🩸", State.OUT: "💤", State.FLED: "🏃", State.CAPTURED: "⛓️", State.DEAD: "💀"}
MAX_FATE_BUTTONS = 5

_STOPPED = {Guard.PARRY: "parried", Guard.DODGE: "dodged"}


def critical(wound: Critical) -> str:
    return f"critical effect {wound.effect}" + (f" ({wound.location})" if wound.location else "")


def summary(hit: Hit, target: str) -> str:
    """`↳ Orc, head: **6 Wounds**`."""
    if hit.damage is None:
        result = _STOPPED[hit.defence.guard] if hit.defence else "no harm (Ethereal)"
    elif not hit.wounds:
        result = "cannot wound" if hit.futile else "no Wounds"
    else:
        result = f"**{counted(hit.wounds, 'Wound')}**" + (", Fury 🔥" if hit.damage.fury_dice else "")
        result += f", critical {hit.critical.effect}" if hit.critical else ""
        result += "" if hit.state is State.STANDING else f" {ICONS[hit.state]}"
    return f"↳ {safe(target)}{f', {hit.location}' if hit.location else ''}: {result}"


def wasted(hits: Iterable[Hit]) -> str:
    count = sum(hit.target is None for hit in hits)
    return f"↳ {counted(count, 'hit')} wasted: no target left" if count else ""


def working(hit: Hit, *, hide_attacker: bool, hide_target: bool) -> str:
    """Every die of a hit, and those of its numbers that the reader may know."""
    parts = [f"{hit.location} ({hit.spot})"] if hit.spot else []
    if defence := hit.defence:
        needed = "" if hide_target else f" vs {defence.needed}"
        parts.append(f"{defence.guard} `{defence.roll}`{needed} {'succeeds' if defence.success else 'fails'}")
    if damage := hit.damage:
        text = "damage " + (" or ".join(f"`{die}`" for die in damage.dice) or f"effect {damage.effect}")
        if damage.fury_test:
            extra = f" + {faces(damage.fury_dice)}" if damage.fury_dice else ""
            text += f" (Fury test `{damage.fury_test}` {'passes' if extra else 'fails'}){extra}"
        if hide_attacker:
            text += " + ?"
        elif damage.bonus:
            text += f" {signed(damage.bonus)[0]} {abs(damage.bonus)}"
        text += " − ?" if hide_target else f" − {damage.toughness} TB − {damage.armour} armour"
        parts.append(f"{text} = **{damage.wounds}**")
    elif not hit.defence:
        parts.append("no harm (Ethereal)")
    if wound := hit.critical:
        parts.append(f"critical +{wound.value}, `{wound.roll}`: effect **{wound.effect}**")
    return " · ".join(parts)


def spell_name(spell: Weapon) -> str:
    """What to call a spell. One that was given as a bare casting number has no name."""
    return safe(spell.name) or "a spell"


def miscast(casting: Casting) -> str:
    kind = "" if casting.miscast == "miscast" else f"{casting.miscast} "
    return f"⚡ {kind}miscast" if casting.miscast else ""


def condition(fighter: Fighter, *, numbers: bool = False) -> str:
    """A character's Wounds are the table's business; a foe's are the GM's."""
    if fighter.state is State.DEAD or not (numbers or fighter.is_character):
        return fighter.health
    wounds = f"{fighter.sheet.wounds}/{fighter.sheet.profile[Stat.W]} Wounds"
    return wounds if fighter.standing else f"{fighter.state}, {wounds}"


def casualty(fighter: Fighter, hits: Iterable[Hit], *, numbers: bool = False) -> str:
    criticals = "".join(f", {critical(hit.critical)}" for hit in hits if hit.critical)
    return f"{ICONS[fighter.state]} {bold(fighter.name)}: {condition(fighter, numbers=numbers)}{criticals}"


def may_spend_fate(fighter: Fighter) -> bool:
    return fighter.is_character and fighter.state is State.DEAD and fighter.sheet.fate > 0


def fate_button(name: str, character: int, action: int = 0) -> Button:
    return Button(f"Fate: {name}", "fate", (character, action), Style.success)


def fate_buttons(fighters: Iterable[Fighter], action: int = 0) -> list[Button]:
    """One row's worth. Any further dead find the same button on their sheet."""
    return [fate_button(f.name, f.id, action) for f in fighters if may_spend_fate(f)][:MAX_FATE_BUTTONS]
