"""What several commands share: the descriptions of their options, and where they can be used."""

from collections.abc import Callable
from typing import Any, TypeVar

from discord import app_commands

F = TypeVar("F", bound=Callable[..., Any])

_SHARED = {
    "what": "A skill, a characteristic or a number, such as Perception, Ag (hard) or 35%",
    "difficulty": "0 to 10, a name such as hard, or the book's +10 or -20",
    "against": "A character, a foe or a number",
    "their_skill": "What they resist with, if not the usual",
    "modifier": "Steps (-2) or the book's percentage (-20)",
    "character": "Who, if not your active character",
    "secret": "gm: you and the GM can open the result. blind: only the GM",
    "reason": "What it is for",
    "foes": "Such as: 3 goblins, orc (W 14, major)",
    "profile": "WS 41 BS 30 S 35 T 40 Ag 32 Int 28 WP 30 Fel 25 W 12, and A, M, Mag or Fate if you like",
    "skills": "Such as: Dodge Blow, Perception +10, Trade (Cook)",
    "talents": "Such as: Strike Mighty Blow, Night Vision",
    "armour": "Pieces (leather jack, mail shirt), one number, or head 0, arms 1, body 3, legs 0",
    "weapons": "Weapons and spells, favourite first: sword, shield, Fire Ball, Old Axe (SB+1, Impact)",
    "traits": "major, steadfast, cannot_flee, immune_to_capture, capture_kills; -major takes one away",
    "advances": "The advances already in the profile, such as: WS 10, W 2",
    "trappings": "Things and money, such as: rope, 3 torches, 5 gc",
    "notes": "Anything else to keep on the sheet",
    "player": "For the GM: the player who will own it",
    "file": "A text, CSV or JSON file. Leave it out to paste instead",
}


def in_dms_too(command: F) -> F:
    """Offer a command, or a whole group, in a direct message with the bot as well as in servers."""
    return app_commands.allowed_contexts(guilds=True, dms=True)(command)


def described(**own: str) -> Callable[[F], F]:
    """Describe every option of a command: by `own`, else by the shared text for its name."""

    def describe(command: F) -> F:
        options = [name for name in command.__annotations__ if name not in ("interaction", "return")]
        descriptions = {name: own.get(name) or _SHARED[name] for name in options}
        return app_commands.describe(**descriptions)(command)

    return describe
