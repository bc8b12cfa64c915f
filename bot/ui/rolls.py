"""Dice as text, for checks, attacks and spells alike."""

from collections.abc import Mapping, Sequence

from bot.game.records import Secret
from bot.ui.card import Card, Colour
from bot.ui.controls import Button, Style
from bot.ui.text import safe, signed
from rules.checks.typed_tests import name_difficulty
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
    return signed(steps * dice.step)


def _sum(terms: Sequence[Term]) -> str:
    return " ".join(f"{addend(term.value)} ({safe(term.label)})" for term in terms)


def _target(terms: Sequence[Term], needed: int) -> str:
    """The number to reach, and the terms that it comes from."""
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


def colour(roll: Roll) -> Colour:
    """The colour of the card for a success or a failure."""
    return Colour.GOOD if roll.success else Colour.BAD


def working(test: Test, roll: Roll, dice: Dice, *, hide_own: bool = False, hide_theirs: bool = False) -> list[str]:
    """Lines that show each die and each term of a roll. Hide a foe's side, as it would give its sheet away."""
    if not roll.dice:
        return []
    if roll.is_percentile:
        return _percentile_working(test, roll, dice, hide_own, hide_theirs)
    return _reform_working(test, roll, dice, hide_own, hide_theirs)


def _percentile_working(test: Test, roll: Roll, dice: Dice, hide_own: bool, hide_theirs: bool) -> list[str]:
    own_terms, their_terms = dice.terms(test)
    own = f"🎲 {faces(roll.dice)}"
    if not hide_own:
        own += f" against {_target(own_terms, roll.needed)}"
    if not roll.theirs:
        return [own]
    theirs = f"🛡️ {faces(roll.theirs.dice)}"
    if not hide_theirs:
        theirs += f" against {_target(their_terms, roll.theirs.needed)}"
    return [f"{own}: {degrees(roll)}", f"{theirs}: {degrees(roll.theirs)}"]


def _reform_working(test: Test, roll: Roll, dice: Dice, hide_own: bool, hide_theirs: bool) -> list[str]:
    own_terms, their_terms = dice.terms(test)
    own = f"🎲 {faces(roll.dice)}"
    if not hide_own:
        own += f" {_sum(own_terms)} = **{roll.total}**"
    lines = [own]
    if not hide_theirs:
        lines.append(f"🎯 {_target(their_terms, roll.needed)}")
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
    """The Fortune button, labelled with the `points` left to each character who could press it.

    An old check does not know the points and gives 0, so its label has no number.
    """
    if not all(points.values()):
        return Button("Fortune", verb, ids, Style.success)
    if len(points) > 1:
        each = [f"{name} {left}" for name, left in points.items()]
    else:
        each = [str(left) for left in points.values()]
    return Button(f"Fortune ({', '.join(each)} left)", verb, ids, Style.success)


def subject(test: Test, standard: int, opponent: str) -> str:
    """What is being tested: `Perception, Hard (6)` or `Charm against Orc's Will Power`."""
    if test.against is None:
        return f"{safe(test.rating.name)}, {name_difficulty(test.difficulty or 0, standard)}"
    resistance = safe(test.against.name)
    if opponent:
        resistance = f"{safe(opponent)}'s {resistance}"
    return f"{safe(test.rating.name)} against {resistance}"


def sealed(by: str, secret: Secret | None, for_whom: str = "") -> Card:
    """The public card that stands in for a secret roll."""
    readers = "Its roller and the GM can open it."
    if secret == "blind":
        readers = "Only the GM can open it."
    return Card("🔒 A secret roll", [f"{safe(by)} rolled{for_whom}. {readers}"], colour=Colour.VOID)
