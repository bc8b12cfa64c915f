"""Private lines for what a command's options hold and its public card leaves out.

Anyone can open a public first answer and read its options. Each of these adds an aside, so that the first answer is
private and the card follows it.
"""

from bot.game.call import Call
from rules.character.purse_lists import sums_with_reasons
from rules.checks.typed_tests import read_modifier
from rules.combat.fighter import Fighter
from rules.errors import listed, quote
from rules.text.names import tidy


def foes_tweaks(call: Call, name: str, tweaks: str) -> None:
    """Tell the caller alone how a foe was tweaked, if it was."""
    if tweaks:
        call.aside(f"Only you see how {name} was tweaked: {tweaks}.")


def foes_roll(call: Call, roller: Fighter | None, modifier: int, *others: str | None) -> None:
    """Tell the caller alone what went into a foe's roll: its modifier, and `others` as they were typed."""
    if roller is None or roller.is_character:
        return
    typed = [tidy(other) for other in others if other]
    if modifier:
        typed.insert(0, f"modifier {10 * read_modifier(modifier):+}%")
    if typed:
        call.aside(f"Only you see what went into {roller.name}'s roll: {listed(typed)}.")


def sealed_opponent(call: Call, name: str) -> None:
    """Tell the caller alone who resists a secret check."""
    call.aside(f"Only you see who resists: {name}.")


def reasons_for_money(call: Call, change: str) -> None:
    """Tell the caller alone that only sums are kept: `-5 gc for the poisoner` shows as five crowns less."""
    if reasoned := sums_with_reasons(change):
        call.aside(f"Only the sum of {listed(map(quote, reasoned))} is shown and kept.")


def sealed_reason(call: Call, reason: str) -> None:
    call.aside(f"Only you and the GM see the reason: {reason}")


def notes(call: Call, typed: str | None) -> None:
    """Keep a sheet's notes out of a public answer, which says only that they changed."""
    if typed:
        call.aside("The notes are on the sheet, for its player and the GM. The table is not shown them.")
