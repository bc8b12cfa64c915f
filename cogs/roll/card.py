"""The card of a plain roll."""

from bot.game.records import RollRecord
from bot.ui.card import Card, Colour
from bot.ui.rolls import addend
from bot.ui.text import safe, said, signed
from rules.dice.formula import MAX_EXPLOSIONS
from rules.dice.throws import Handful, Scale, Throw
from rules.errors import counted

_COMPARISONS = {"<=": "≤", "<": "<", ">=": "≥", ">": ">", "=": "="}
_COLOURS = {True: Colour.GOOD, False: Colour.BAD, None: Colour.NEUTRAL}


def result(record: RollRecord) -> Card:
    """The card of a roll, with a numbered line for each throw if it was repeated."""
    throw = record.throw
    throws = throw.each
    title = f"{safe(record.by)} rolls {', '.join(map(_total, throws))}"
    if not throw.repeats:
        lines = [said(record.reason), _verdict(throw), f"🎲 {_asked(throw)}: {_working(throw)}"]
        return Card(title, lines, footer=_notes(throws), colour=_COLOURS[throw.success])

    lines = [said(record.reason)]
    if throw.goal:
        successes = [one for one in throws if one.success]
        lines.append(f"**{len(successes)} of {len(throws)}** succeed")
    lines.append(f"🎲 {_asked(throw)}, {len(throws)} times")
    for number, one in enumerate(throws, 1):
        lines.append(f"{number}. {_working(one)} {_verdict(one)}".rstrip())
    return Card(title, lines, footer=_notes(throws))


def _total(throw: Throw) -> str:
    return signed(throw.total).removeprefix("+")


def _verdict(throw: Throw) -> str:
    if throw.goal is None:
        return ""
    verdict = "**Success**" if throw.success else "**Failure**"
    if throw.degrees is None:
        return verdict
    return f"{verdict}, {counted(throw.degrees, 'degree')}"


def _asked(throw: Throw) -> str:
    """The dice as they were understood, so that a misreading shows."""
    terms = []
    for handful in throw.handfuls:
        dice = f"{handful.count}d{handful.sides}"
        if handful.explodes:
            dice += "!"
        if handful.keep:
            keep = "kl" if handful.keep.lowest else "kh"
            dice += f"{keep}{handful.keep.count}"
        terms.append(f"{_sign(handful)} {_scaled(dice, handful.scale)}")
    asked = _sum(terms, throw)
    if throw.goal:
        asked += f" {_COMPARISONS[throw.goal.comparison]} {throw.goal.number}".replace("-", "−")
    return asked


def _working(throw: Throw) -> str:
    terms = []
    for handful in throw.handfuls:
        dice = _faces(handful)
        if handful.scale == Scale():
            terms += [f"{_sign(handful)} {die}" for die in dice]
        else:
            terms.append(f"{_sign(handful)} {_scaled(' + '.join(dice), handful.scale)}")
    return f"{_sum(terms, throw)} = **{_total(throw)}**"


def _faces(handful: Handful) -> list[str]:
    """Each die, struck out if it was dropped and marked if it exploded."""
    dropped = handful.dropped
    exploded = set(handful.exploded)
    shown = []
    for place, face in enumerate(handful.faces):
        die = f"~~{face}~~" if place in dropped else f"`{face}`"
        if place in exploded:
            die += "💥"
        shown.append(die)
    return shown


def _sign(handful: Handful) -> str:
    return "−" if handful.sign < 0 else "+"


def _sum(terms: list[str], throw: Throw) -> str:
    if throw.bonus:
        terms = [*terms, addend(throw.bonus)]
    return _scaled(" ".join(terms).removeprefix("+ "), throw.scale)


def _scaled(text: str, scale: Scale) -> str:
    if scale != Scale() and " " in text:
        text = f"({text})"
    if scale.times != 1:
        text += f" × {scale.times}"
    if scale.divisor != 1:
        text += f" ÷ {scale.divisor}"
    return text


def _notes(throws: list[Throw]) -> str:
    handfuls = [handful for throw in throws for handful in throw.handfuls]
    notes = []
    if throws[0].scale.divisor != 1 or any(handful.scale.divisor != 1 for handful in handfuls):
        notes.append("Division rounds up.")
    if any(handful.cut_short for handful in handfuls):
        notes.append(f"A die explodes {MAX_EXPLOSIONS} times at most.")
    return " ".join(notes)
