"""Autocomplete. It is only a hint: every command reads typed names just as well."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable
from typing import Any

from discord import app_commands

from bot.game import suggestions
from bot.game.call import Call
from bot.ui.card import length
from bot.ui.client import Interaction, call_of
from bot.ui.controls import MAX_OPTIONS
from rules.book.armour import PIECES
from rules.book.skills import SKILLS, TALENTS
from rules.book.weapons import WEAPONS
from rules.character.editing import RACES
from rules.character.wares import WARES
from rules.checks.typed_tests import DIFFICULTIES
from rules.combat.actions import SITUATIONS
from rules.combat.fighter import TRAITS
from rules.errors import Refusal
from rules.text.names import Index

Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]

_MAX_CHOICE = 100


def _choices(names: Iterable[str]) -> list[app_commands.Choice[str]]:
    fitting = [name for name in names if length(name) <= _MAX_CHOICE]
    return [app_commands.Choice(name=name, value=name) for name in fitting[:MAX_OPTIONS]]


def _asking(source: Callable[..., Awaitable[list[str]]], sheet_of: str | None = None, **fixed: bool) -> Completer:
    """A completer that asks `source`. `sheet_of` is the option that says whose sheet the suggestions come from."""

    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        if len(typed) > _MAX_CHOICE:
            return []
        whose = []
        if sheet_of:
            whose.append(getattr(interaction.namespace, sheet_of))
        try:
            offered = await source(call_of(interaction), typed, *whose, **fixed)
        except Refusal:
            return []
        return _choices(suggestions.keeping(typed, offered))

    return complete


def from_index(index: Index[Any], *, many: bool = False) -> Completer:
    """A completer for the names in an index. With `many`, the option takes a list of them."""

    async def source(_: Call, typed: str) -> list[str]:
        if many:
            return suggestions.in_list(index, typed)
        return index.suggest(typed)

    return _asking(source)


testable = _asking(suggestions.rollable, "character")
testable_or_spell = _asking(suggestions.rollable, "character", or_spell=True)
their_testable = _asking(suggestions.rollable, "against")
spell = _asking(suggestions.spells, "character")
weapon = _asking(suggestions.weapons, "character", spells=False)
fighters_weapon = _asking(suggestions.weapons, "fighter", spells=True)
career = _asking(suggestions.careers, "character")
imported_career = _asking(suggestions.imported_careers)
purchase = _asking(suggestions.purchases, "character")
gift = _asking(suggestions.gifts, "character")
character = _asking(suggestions.characters)
characters = _asking(suggestions.characters, many=True)
actor = _asking(suggestions.actors)
actor_or_party = _asking(suggestions.actors, party=True)
anyone = _asking(suggestions.anyone)
several = _asking(suggestions.anyone, many=True)
hidden = _asking(suggestions.hidden)
prisoner = _asking(suggestions.left_at_the_table, held=True)
survivor = _asking(suggestions.left_at_the_table, held=False)
bearers = _asking(suggestions.present)
condition = _asking(suggestions.conditions, "character")
fighters = _asking(suggestions.fighters)
foes = _asking(suggestions.recruits, foes_first=True)
who = _asking(suggestions.recruits, foes_first=False)
any_foe = _asking(suggestions.foes, stock=True)
model = _asking(suggestions.models)
saved_foe = _asking(suggestions.foes, stock=False)

difficulty = from_index(DIFFICULTIES)
situations = from_index(SITUATIONS, many=True)
ware = from_index(WARES)
race = from_index(RACES)
traits = from_index(TRAITS, many=True)
SHEET_LISTS = {
    "skills": from_index(SKILLS, many=True),
    "talents": from_index(TALENTS, many=True),
    "armour": from_index(PIECES, many=True),
    "weapons": from_index(WEAPONS, many=True),
}
