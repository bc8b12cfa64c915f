"""Loaded dice, and sheets to roll them for."""

import random
from collections import deque
from dataclasses import replace
from itertools import count

from rules.character.editing import Typed, create, edit
from rules.combat.fighter import Fighter, Side
from rules.combat.foes import STOCK

AVERAGE = "WS 40 BS 40 S 30 T 30 Ag 30 Int 30 WP 30 Fel 30 W 12"

_ids = count(1000)


class Dice:
    """Rolls what it was given, in order. Past that it fails, unless it has a seed to go on with."""

    def __init__(self, *faces, seed=None):
        self.faces, self.rolled = deque(faces), []
        self.spare = None if seed is None else random.Random(seed)

    def load(self, *faces):
        assert not self.faces, f"the last dice were not all rolled: {self.faces}"
        self.faces.extend(faces)

    def randint(self, low, sides):
        assert low == 1
        assert self.faces or self.spare, f"an unexpected d{sides} after {self.rolled}"
        face = self.faces.popleft() if self.faces else self.spare.randint(1, sides)
        assert 1 <= face <= sides, f"{face} is not on a d{sides}, after {self.rolled}"
        self.rolled.append((sides, face))
        return face


def sheet(name="Hans", profile=None, **parts):
    made, _ = create(Typed(name, AVERAGE, **parts), Dice())
    return edit(made, Typed(profile=profile))[0]


def hero(name="Hans", profile=None, *, status=None, **parts):
    return Fighter(next(_ids), Side.PARTY, sheet(name, profile, **parts), owner=1, **(status or {}))


def foe(name="Foe", profile=None, *, status=None, **parts):
    return Fighter(next(_ids), Side.FOES, sheet(name, profile, **parts), **(status or {}))


def stock(name, **status):
    return replace(Fighter(next(_ids), Side.FOES, STOCK[name].sheet, traits=STOCK[name].traits), **status)
