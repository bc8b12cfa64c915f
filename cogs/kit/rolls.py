"""Dice as text, for checks, attacks and spells alike."""

from collections.abc import Sequence

from bot.game.records import Secret
from cogs.kit.card import Card, Colour
from cogs.kit.text import safe, signed
from rules.checks import name_difficulty
from rules.dice import Dice, Roll, Term, Test
from rules.errors import counted


def faces(dice: Sequence[int]) -> str:
    return " + ".join(f"`{die}`" for die in dice)


def _sum(terms: Sequence[Term]) -> str:
    parts = [f"{'−' if term.value < 0 else '+'} {abs(term.value)} ({safe(term.label)})" for term in terms]
    return " ".join(parts)


def _target(terms: Sequence[Term], needed: int) -> str:
    if len(terms) == 1:
        return f"**{needed}** ({safe(terms[0].label)})"
    return f"{_sum(terms).removeprefix('+ ')} = **{needed}**"


def degrees(roll: Roll) -> str:
    return f"{counted(roll.degrees, 'degree')} of {'success' if roll.total <= roll.needed else 'failure'}"


def outcome(roll: Roll) -> str:
    word = "**Success**" if roll.success else "**Stalemate**" if roll.stalemate else "**Failure**"
    if roll.effect is not None:
        return f"{word}, effect {signed(roll.effect)}"
    return word if roll.theirs else f"{word}, {counted(roll.degrees, 'degree')}"


def working(test: Test, roll: Roll, dice: Dice, *, hide_own: bool = False, hide_theirs: bool = False) -> list[str]:
    """Each die and each term. A foe's side is hidden, as it would give its sheet away."""
    mine, theirs = dice.terms(test)
    if roll.effect is None:
        lines = [f"🎲 {faces(roll.dice)}" + ("" if hide_own else f" against {_target(mine, roll.needed)}")]
        if roll.theirs:
            needed = "" if hide_theirs else f" against {_target(theirs, roll.theirs.needed)}"
            lines = [f"{lines[0]}: {degrees(roll)}", f"🛡️ {faces(roll.theirs.dice)}{needed}: {degrees(roll.theirs)}"]
        return lines
    lines = [f"🎲 {faces(roll.dice)}" + ("" if hide_own else f" {_sum(mine)} = **{roll.total}**")]
    if not hide_theirs:
        lines.append(f"🎯 {_target(theirs, roll.needed)}")
    if roll.lineball:
        lines.append(f"One short, so lineball: the d2 shows `{roll.lineball}`")
    return lines


def unrolled(test: Test, dice: Dice) -> list[str]:
    """Each term of a test that is only being asked about."""
    mine, theirs = dice.terms(test)
    own, their = (_target(terms, sum(term.value for term in terms)) for terms in (mine, theirs))
    if dice.top:
        return [f"🎲 {dice.name} {_sum(mine)}", f"🎯 {their}"]
    return [f"🎲 d100 against {own}", f"🛡️ d100 against {their}" if theirs else ""]


def brief(roll: Roll, *, hide: bool = False) -> str:
    """A roll in a few characters, for a line among many."""
    if hide:
        return faces(roll.dice)
    total = f" → {roll.total}" if roll.dice != (roll.total,) else ""
    return f"{faces(roll.dice)}{total} vs {roll.needed}" + (f", d2 `{roll.lineball}`" if roll.lineball else "")


def replaced(roll: Roll | None) -> str:
    return f"🍀 Fortune spent: the first roll was {faces(roll.dice)}" if roll else ""


def subject(test: Test, standard: int, opponent: str) -> str:
    """`Perception, Hard (6)` or `Charm against Orc's Will Power`."""
    if test.against is None:
        return f"{safe(test.rating.name)}, {name_difficulty(test.difficulty or 0, standard)}"
    whose = f"{safe(opponent)}'s " if opponent else ""
    return f"{safe(test.rating.name)} against {whose}{safe(test.against.name)}"


def sealed(by: str, secret: Secret | None, for_whom: str = "") -> Card:
    readers = "Only the GM can open it." if secret == "blind" else "Its roller and the GM can open it."
    return Card("🔒 A secret roll", [f"{safe(by)} rolled{for_whom}. {readers}"], colour=Colour.VOID)
