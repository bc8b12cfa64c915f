"""A chance as an exact fraction, beside those of the other dice systems."""

from fractions import Fraction
from math import lcm

from bot.game.rolling.odds import Asked
from bot.ui import blows, rolls
from bot.ui.card import Card
from bot.ui.text import percent, safe, signed
from rules.checks.odds import Question, SpellTest, chances
from rules.dice import table_dice
from rules.dice.reform import spell_level
from rules.settings import Settings

_OUTCOMES = {"2d6": 36, "2d12": 144}


def _exactly(dice: str, chance: Fraction) -> str:
    """A chance in percent and as a fraction. Players count in 36ths, so that comes before the lowest terms."""
    if chance == 0:
        return f"**{percent(chance)}** (never)"
    if chance == 1:
        return f"**{percent(chance)}** (always)"
    outcomes = lcm(_OUTCOMES.get(dice, 1), chance.denominator)
    fraction = f"{chance.numerator}/{chance.denominator}"
    if outcomes != chance.denominator:
        fraction = f"{chance * outcomes}/{outcomes} = {fraction}"
    return f"**{percent(chance)}** ({fraction})"


def _on_each_dice(question: Question, settings: Settings) -> list[str]:
    return [f"{dice}: {_exactly(dice, chance)}" for dice, chance in chances(question, settings).items()]


def _spell(question: SpellTest, settings: Settings) -> tuple[str, list[str]]:
    """The card's subject, and its line about the caster."""
    test = question.test
    number = test.casting_number
    facts = []
    if test.mag:
        facts.append(f"Mag {test.mag}")
    if test.channelling:
        facts.append("with Channelling")
    else:
        facts.append("without Channelling")
    facts += [f"{safe(term.label)} {signed(term.value)}" for term in table_dice(settings).casting_terms(test)]
    if test.dark:
        facts.append("with Dark Magic")
    line = ", ".join(facts)
    subject = f"{blows.spell_name(question.spell)}, level {spell_level(number)}, CN {number}"
    return subject, [line[0].upper() + line[1:]]


def odds(asked: Asked) -> Card:
    """The card for /odds. A spell with no caster is shown for Mag 1 to 4."""
    question = asked.question
    settings = asked.settings
    if isinstance(question, SpellTest):
        subject, lines = _spell(question, settings)
    else:
        subject = rolls.subject(question, settings.standard, asked.opponent)
        lines = rolls.unrolled(question, table_dice(settings))
    if asked.supposed:
        lines.append(f"What if: {safe(asked.roller)} lacks {safe(asked.supposed)}, so this is as if it were learnt.")
    title = f"Odds: {subject}"
    if asked.roller:
        title = f"Odds for {safe(asked.roller)}: {subject}"
    rules = f"Tone {settings.tone}, standard task {settings.standard}"
    if settings.lineball:
        rules += ", lineball"
    footer = f"Exact. {rules}."
    if isinstance(question, SpellTest) and not question.test.mag:
        by_mag = {f"Mag {mag}": _on_each_dice(question.with_mag(mag), settings) for mag in range(1, 5)}
        return Card(title, lines, by_mag, footer)
    here, *others = _on_each_dice(question, settings)
    return Card(title, [here, *lines], {"On other dice": others}, footer)
