"""What to tell a player of the gear and talents that they have just gained."""

from rules.book.profile import Stat
from rules.book.spell_effects import listed_spell
from rules.book.talents import left_to_the_gm
from rules.book.weapon_types import lacks_talent, type_of
from rules.book.weapons import Kind
from rules.character.sheet import Sheet
from rules.character.spells import armament, lore_of, lore_spells
from rules.errors import listed


def hindrances(sheet: Sheet) -> list[str]:
    """Each thing that a sheet's armour costs it, in the book's numbers. Casting is named only for a caster."""
    cost = sheet.hindrance
    costs = {"to Agility tests": cost.agility, "Movement": cost.movement}
    if sheet.profile[Stat.MAG]:
        costs["to cast"] = cost.casting
    return [f"−{-amount} {what}" for what, amount in costs.items() if amount]


def notes_on_gains(before: Sheet, after: Sheet) -> list[str]:
    """Notes on a new weapon or spell without its talent, on armour that hinders, and on talents not played."""
    notes = []
    had = armament(before)
    for weapon in dict.fromkeys(armament(after)):
        if weapon not in had and lacks_talent(after.talents, weapon):
            skill = "WS" if weapon.kind is Kind.MELEE else "BS"
            notes.append(f"{after.name} lacks {type_of(weapon).talent}, so has half {skill} with {weapon.name}.")
    for spell in after.weapons:
        if spell not in had and lore_of(spell) and listed_spell(spell) not in lore_spells(after.talents):
            notes.append(f"{spell.name} is of {lore_of(spell)}, which {after.name} lacks. The GM may undo this.")
    if hindrances(after) and after.hindrance != before.hindrance:
        notes.append(f"In that armour {after.name} has {listed(hindrances(after))}.")
    if new := [name for name in left_to_the_gm(after.talents) if name not in left_to_the_gm(before.talents)]:
        notes.append(f"The bot does not play {listed(new)}: the GM rules on it.")
    return notes
