"""How long a missile weapon takes to reload, in half actions."""

from dataclasses import replace

from rules import data
from rules.book.talents import TalentEffect
from rules.book.weapons import Kind, Quality, Weapon
from rules.character.sheet import Sheet
from rules.combat.fighter import Fighter
from rules.text.names import Index, split_brackets
from rules.text.polish import POLISH

FULL_ACTION = 2

_HALF_ACTIONS = Index(
    "weapon",
    [
        (name, int(row["reload_half_actions"] or 0))
        for row in data.rows("weapons")
        for name in (row["name"], *data.items(row["also_called"]))
    ],
    POLISH,
)


def reload_time(sheet: Sheet, weapon: Weapon) -> int:
    """The half actions that this sheet needs to reload a weapon, after its talents."""
    if weapon.kind is not Kind.MISSILE:
        return 0
    time = _listed_time(weapon) - sheet.bonus(TalentEffect.RELOAD)
    if Quality.UNRELIABLE in weapon.qualities:
        time -= sheet.bonus(TalentEffect.RELOAD, "gunpowder")
    return max(0, time)


def _listed_time(weapon: Weapon) -> int:
    """The book's time for a weapon. A table's own goes by its last word: “Grandfather's Crossbow” is a crossbow."""
    name, label = split_brackets(weapon.name)
    last_word = name.rpartition(" ")[2]
    for like in (name, label, last_word):
        time = _HALF_ACTIONS.exact(like)
        if time is not None:
            return time
    return 0


def with_reloading_left(fighter: Fighter, weapon: Weapon, half_actions: int) -> Fighter:
    """Note how much reloading a weapon still needs. A last half action fits into the turn of the next shot."""
    unloaded = {name: left for name, left in fighter.unloaded.items() if name != weapon.name}
    if half_actions >= FULL_ACTION:
        unloaded[weapon.name] = half_actions
    if unloaded == fighter.unloaded:
        return fighter
    return replace(fighter, unloaded=unloaded)
