"""Dice as text, for checks, attacks and spells alike."""

from collections.abc import Mapping, Sequence

from bot.game.records import Secret
from bot.ui.card import Card, Colour
from bot.ui.controls import Button, Style
from bot.ui.text import safe, signed
from rules.checks.rating import name_difficulty
from rules.dice import Dice, Roll, Term, Test
from rules.errors import counted


def faces(dice: Sequence[int]) -> str:
    """Dice as they fell, with a plus between each two."""
    return " + ".join(f"`{die}`" for die in dice)


def addend(number: int) -> str:
    """A number as part of a sum: `+ 2` or `− 1`."""
    if number < 0:
        return f"− {-number}"
    return f"+ {number}"


def amount(steps: int, dice: Dice) -> str:
    """Steps as these dice count them: `+10` on d100, `+1` on 2d6."""
    return signed(10 * steps if dice.is_percentile else steps * 10 // dice.advance)


def _sum(terms: Sequence[Term]) -> str:
    return " ".join(f"{addend(term.value)} ({safe(term.label)})" for term in terms)


def _target(terms: Sequence[Term], needed: int) -> str:
    if len(terms) == 1:
        return f"**{needed}** ({safe(terms[0].label)})"
    return f"{_sum(terms).removeprefix('+ ')} = **{needed}**"


def degrees(roll: Roll) -> str:
    """One side's own d100 result, whoever won: `2 degrees of success`."""
    kind = "success" if roll.total <= roll.needed else "failure"
    return f"{counted(roll.degrees, 'degree')} of {kind}"


def with_effect(verdict: str, roll: Roll) -> str:
    """A verdict, followed by the roll's effect if its dice give one."""
    if roll.effect is None:
        return verdict
    return f"{verdict}, effect {signed(roll.effect)}"


def outcome(roll: Roll) -> str:
    """A check's verdict, with its effect or its degrees."""
    if roll.success:
        verdict = "**Success**"
    elif roll.stalemate:
        verdict = "**Stalemate**"
    else:
        verdict = "**Failure**"
    if not roll.is_percentile:
        return with_effect(verdict, roll)
    if roll.theirs:
        return verdict
    return f"{verdict}, {counted(roll.degrees, 'degree')}"


def working(test: Test, roll: Roll, dice: Dice, *, hide_own: bool = False, hide_theirs: bool = False) -> list[str]:
    """Each die and each term. A foe's side is hidden, as it would give its sheet away."""
    if not roll.dice:
        return []
    mine, theirs = dice.terms(test)
    own = f"🎲 {faces(roll.dice)}"
    if roll.is_percentile:
        if not hide_own:
            own += f" against {_target(mine, roll.needed)}"
        if not roll.theirs:
            return [own]
        their = f"🛡️ {faces(roll.theirs.dice)}"
        if not hide_theirs:
            their += f" against {_target(theirs, roll.theirs.needed)}"
        return [f"{own}: {degrees(roll)}", f"{their}: {degrees(roll.theirs)}"]

    if not hide_own:
        own += f" {_sum(mine)} = **{roll.total}**"
    lines = [own]
    if not hide_theirs:
        lines.append(f"🎯 {_target(theirs, roll.needed)}")
    if roll.lineball:
        lines.append(f"One short, so lineball: the d2 shows `{roll.lineball}`")
    return lines


def unrolled(test: Test, dice: Dice) -> list[str]:
    """Each term of a test that is only being asked about."""
    mine, theirs = dice.terms(test)
    own = _target(mine, sum(term.value for term in mine))
    their = _target(theirs, sum(term.value for term in theirs))
    if not dice.is_percentile:
        return [f"🎲 {dice.name} {_sum(mine)}", f"🎯 {their}"]
    lines = [f"🎲 d100 against {own}"]
    if theirs:
        lines.append(f"🛡️ d100 against {their}")
    return lines


def brief(roll: Roll, *, hide: bool = False) -> str:
    """A roll in a few characters, for a line among many."""
    text = faces(roll.dice)
    if hide:
        return text
    if roll.dice != (roll.total,):
        text += f" → {roll.total}"
    text += f" vs {roll.needed}"
    if roll.lineball:
        text += f", d2 `{roll.lineball}`"
    return text


def replaced(roll: Roll | None) -> str:
    """A line for the roll that Fortune replaced, or nothing if there was none."""
    if roll is None:
        return ""
    return f"🍀 Fortune spent: the first roll was {faces(roll.dice)}"


def fortune_button(points: Mapping[str, int], verb: str, ids: Sequence[int]) -> Button:
    """`points` is what each character who could press it has left, by name. An old check does not know, and has 0."""
    label = "Fortune"
    if all(points.values()):
        each = [f"{name} {left}" if len(points) > 1 else str(left) for name, left in points.items()]
        label += f" ({', '.join(each)} left)"
    return Button(label, verb, ids, Style.success)


def subject(test: Test, standard: int, opponent: str) -> str:
    """`Perception, Hard (6)` or `Charm against Orc's Will Power`."""
    if test.against is None:
        return f"{safe(test.rating.name)}, {name_difficulty(test.difficulty or 0, standard)}"
    whose = f"{safe(opponent)}'s " if opponent else ""
    return f"{safe(test.rating.name)} against {whose}{safe(test.against.name)}"


def sealed(by: str, secret: Secret | None, for_whom: str = "") -> Card:
    """The public card that stands in for a secret roll."""
    readers = "Its roller and the GM can open it."
    if secret == "blind":
        readers = "Only the GM can open it."
    return Card("🔒 A secret roll", [f"{safe(by)} rolled{for_whom}. {readers}"], colour=Colour.VOID)
