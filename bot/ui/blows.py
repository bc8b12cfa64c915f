"""Hits and their aftermath as text, for brawls, attacks and spells alike."""

from collections.abc import Iterable, Sequence

from bot.ui.controls import Button, Style
from bot.ui.rolls import addend, brief, faces
from bot.ui.text import bold, names, safe, signed
from rules.book.profile import Stat
from rules.book.weapons import Weapon
from rules.character.sheet import Critical, Sheet
from rules.checks.fear import disorder_due
from rules.combat.fighter import Fighter, Guard, State
from rules.combat.hands import first_choice
from rules.combat.impacts import Damage, Defence, Hit, SideTest
from rules.combat.rulings import left_to_the_gm
from rules.combat.shooting import lacking_for
from rules.dice import Casting, CastingTest, Dice, Rating
from rules.errors import counted, listed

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

_RESULTS = {
    "": "",
    "resisted": "resists",
    "immune": "is immune",
    "untouched": "is not touched",
    "weak": "too weak to stun",
    "kept": "keeps the weapon",
    "terrified": "is terrified, but cannot flee",
    "disarmed": "**disarmed**",
    "freed": "**the hold is broken**",
    "fled": "**flees in Terror**",
}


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
    if hit.defence and hit.defence.success:
        return _STOPPED[hit.defence.guard]
    parts = [_harm(hit), *_upshot(hit)]
    return ", ".join(filter(None, parts)) or "no harm (Ethereal)"


def _upshot(hit: Hit) -> list[str]:
    """What a hit did besides damage."""
    parts = []
    if hit.snared:
        parts.append("**snared**")
    upshot = hit.upshot
    if upshot is None:
        return parts
    parts.append(_RESULTS[upshot.result])
    if upshot.d100:
        parts.append(f"d100 `{upshot.d100}`")
    parts += [bold(str(condition)) for condition in upshot.conditions]
    if upshot.drained:
        parts.append("which heals the caster")
    return parts


def _harm(hit: Hit) -> str:
    if hit.damage is None:
        return ""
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
    for side_test in hit.upshot.tests if hit.upshot else ():
        parts.append(_side_test_working(side_test, hide_attacker, hide_target))
    if hit.snared:
        parts.append("snared")
    elif hit.damage is None and not (hit.defence or hit.upshot):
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
    if defence.rating and not hide_target:
        verdict += _reasons(defence.rating, step=10)
    return f"{text} {verdict}"


def _reasons(rating: Rating, step: int) -> str:
    """What a rating is made of, in brackets. It is empty for a bare characteristic."""
    if not rating.steps and "," not in rating.source:
        return ""
    terms = [f"{safe(term.label)} {signed(term.value * step)}" for term in rating.steps]
    return f" ({', '.join([safe(rating.source), *terms])})"


def _side_test_working(side_test: SideTest, hide_attacker: bool, hide_target: bool) -> str:
    """A test that a hit called for. An opposed one shows its numbers only where neither side's are hidden."""
    roll = side_test.roll
    rating = side_test.test.rating
    hide = hide_attacker if side_test.by_the_attacker else hide_target
    text = f"{safe(rating.name)} {brief(roll, hide=hide or (hide_target and side_test.test.against is not None))}"
    if roll.theirs:
        text += f", opposed by {brief(roll.theirs, hide=hide_target)},"
    text += " succeeds" if roll.success else " fails"
    if hide:
        return text
    return text + _reasons(rating, side_test.step)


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
    """What went wrong in a casting: its miscast, and the test after all 1s. Only the book's dice have several kinds."""
    parts = []
    if casting.miscast and casting.roll.is_percentile:
        parts.append(f"⚡ {casting.miscast} miscast")
    elif casting.miscast:
        parts.append("⚡ miscast")
    if casting.d100:
        parts.append(f"d100 `{casting.d100}`")
    if casting.nerve:
        verdict = "fails: **+1 Insanity**" if casting.costs_insanity else "holds"
        parts.append(f"🌀 all 1s, so Will Power {brief(casting.nerve)} {verdict}")
    return ", ".join(parts)


def casting_terms(test: CastingTest, dice: Dice) -> str:
    """A line for what helps or hinders a casting, or nothing."""
    facts = [f"{safe(term.label)} {signed(term.value)}" for term in dice.casting_terms(test)]
    if test.dark:
        facts.append("Dark Magic")
    if test.hedge:
        facts.append("Hedge Magic")
    if not facts:
        return ""
    return f"Cast with {', '.join(facts)}"


def put_aside(fighter: Fighter, opponents: Sequence[Fighter], instead: Weapon | None) -> str:
    """Why a fighter is not using their first choice of weapon, or nothing if they are."""
    usual = first_choice(fighter, opponents)
    if usual is None or usual == instead or fighter.true_name:
        return ""
    if fighter.has_dropped(usual):
        return f"{safe(usual.name)} dropped"
    if lacking := lacking_for(fighter, usual):
        return f"no {lacking} left for {safe(usual.name)}"
    if usual.name in fighter.unloaded:
        return f"{safe(usual.name)} not loaded"
    return ""


def rulings(used: Iterable[Weapon], fighters: Iterable[Fighter]) -> str:
    """A line for whatever in an attack the bot does not play, or nothing."""
    if left := left_to_the_gm(used, fighters):
        return f"⚖️ The GM rules on {safe(listed(left))}."
    return ""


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
