"""What the game waits for, in words."""

from bot.game.table.waiting import Wait
from bot.ui.card import Card, Colour
from bot.ui.sender import Reply
from bot.ui.text import names, safe


def line(wait: Wait) -> str:
    """Whose move it is, and what they are to do."""
    who = f"**{names(wait.characters) or 'The GM'}**"
    match wait.kind, bool(wait.characters):
        case "muster", True:
            return f"{who}: **Roll** in the brawl"
        case "muster", False:
            return f"{who}: **Resolve** the brawl, in which everyone has rolled"
        case "turn", True:
            return f"{who}: their turn"
        case "turn", False:
            return f"{who}: {safe(wait.about)}'s turn"
        case "ending", True:
            return f"{who}, or the GM: what becomes of the brawl's losers"
        case "ending", False:
            return f"{who}: how the brawl ends"
    return f"{who}: roll {safe(wait.about) or 'a secret check'}"


def elsewhere(waits: list[Wait], channel: int) -> list[Reply]:
    """The GM's private list of what waits in the table's other channels, if anything does."""
    lines = [f"<#{wait.channel}> {line(wait)}" for wait in waits if wait.channel != channel]
    if not lines:
        return []
    return [Reply(Card("Waiting in other channels", lines, colour=Colour.WAITING), private=True)]
