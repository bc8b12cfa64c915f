"""A chance as an exact fraction, beside those of the other dice systems."""

from dataclasses import replace
from fractions import Fraction
from math import lcm

from bot.game.odds import Asked
from cogs.kit import blows, rolls
from cogs.kit.card import Card
from cogs.kit.text import percent, safe, signed
from rules.dice import table_dice
from rules.dice.reform import spell_level
from rules.odds import SpellTest, chances

_OUTCOMES = {"2d6": 36, "2d12": 144}


def _exactly(dice: str, chance: Fraction) -> str:
    """Players count in 36ths, so that comes before the lowest terms."""
    if chance in (0, 1):
        return f"**{percent(chance)}** ({'always' if chance else 'never'})"
    outcomes = lcm(_OUTCOMES.get(dice, 1), chance.denominator)
    forms = [f"{chance * outcomes}/{outcomes}", f"{chance.numerator}/{chance.denominator}"]
    return f"**{percent(chance)}** ({' = '.join(dict.fromkeys(forms))})"


def _spell(asked: Asked, test: SpellTest) -> tuple[str, list[str]]:
    number = test.spell.casting_number
    facts = [f"Mag {test.mag}" * bool(test.mag), f"{'with' if test.channelling else 'without'} Channelling"]
    facts.append(f"modifier {signed(test.modifier)}" * bool(test.modifier))
    line = ", ".join(filter(None, facts))
    return f"{blows.spell_name(test.spell)}, level {spell_level(number)}, CN {number}", [line[0].upper() + line[1:]]


def odds(asked: Asked) -> Card:
    question, settings = asked.question, asked.settings
    if isinstance(question, SpellTest):
        subject, lines = _spell(asked, question)
    else:
        subject = rolls.subject(question, settings.standard, asked.opponent)
        lines = rolls.unrolled(question, table_dice(settings))
    title = f"Odds for {safe(asked.roller)}: {subject}" if asked.roller else f"Odds: {subject}"
    footer = f"Exact. Tone {settings.tone}, standard task {settings.standard}{', lineball' * settings.lineball}."
    if isinstance(question, SpellTest) and not question.mag:
        by_mag = {f"Mag {mag}": chances(replace(question, mag=mag), settings) for mag in range(1, 5)}
        sections = {mag: [f"{dice}: {_exactly(dice, p)}" for dice, p in found.items()] for mag, found in by_mag.items()}
        return Card(title, lines, sections, footer)
    here, *others = (f"{dice}: {_exactly(dice, chance)}" for dice, chance in chances(question, settings).items())
    return Card(title, [here, *lines], {"On other dice": others}, footer)
