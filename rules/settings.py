"""The choices that a table makes about its rules."""

from dataclasses import dataclass
from typing import Literal

DiceName = Literal["2d6", "2d12", "d100"]
Tone = Literal["standard", "heroic", "grimdark"]
Standard = Literal[4, 3, 5]
Fives = Literal["combine", "drop", "round_up"]
CombatDice = Literal["d100", "table"]
Degrees = Literal["book", "inclusive"]
Leaving = Literal["house", "book"]
Scoring = Literal["head_start", "net", "successes"]


@dataclass(frozen=True, slots=True)
class Settings:
    """A table's choice of dice and house rules. docs/rules.md explains each."""

    dice: DiceName = "2d6"
    tone: Tone = "standard"
    standard: Standard = 4
    lineball: bool = False
    fives: Fives = "combine"
    combat_dice: CombatDice = "d100"
    degrees: Degrees = "book"
    scoring: Scoring = "head_start"
    locations: bool = True
    leaving: Leaving = "house"
    pings: bool = True
