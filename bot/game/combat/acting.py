"""Asking `rules.combat.ability` about someone as they are at the table: in this channel's fight, or in another's."""

from bot.game.combat.fight import Fight
from bot.game.directory import as_fighter
from bot.storage import encounters
from bot.storage.characters import Character
from rules.combat import ability
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter, Side


async def _in_their_fight(fight: Fight, fighter: Fighter) -> tuple[Fighter, Encounter]:
    """Return someone with the fight that says how they are: another channel's if they lie out there, else this one."""
    scene = fight.scene
    # Whoever the GM has brought into a fight here is on their feet again, and whoever has Wounds needs no search.
    fights_here = fighter.id in fight.encounter.by_id and not fight.encounter.decided
    if fighter.is_character and not (fights_here or fighter.sheet.wounds):
        for stored in await encounters.at_table(scene.db, scene.guild, scene.table.id, but=scene.call.channel):
            there = stored.encounter.by_id.get(fighter.id)
            if there and ability.is_out(there, stored.encounter):
                return there, stored.encounter
    return fighter, fight.encounter


async def hindrance(fight: Fight, fighter: Fighter) -> str:
    """What keeps a living fighter from acting. Empty if nothing does."""
    return ability.hindrance(*await _in_their_fight(fight, fighter))


async def lies_out_in_an_open_fight(fight: Fight, character: Character) -> bool:
    """Whether a character is out in another channel's fight, which goes on."""
    _, encounter = await _in_their_fight(fight, as_fighter(character, Side.PARTY))
    return encounter is not fight.encounter and not encounter.decided


async def require_not_out_elsewhere(fight: Fight, fighter: Fighter) -> None:
    """Refuse one who would enter this channel's fight while they lie out in another's."""
    there, encounter = await _in_their_fight(fight, fighter)
    if encounter is not fight.encounter:
        ability.require_can_act(there, encounter)


async def require_can_act(fight: Fight, actor: Fighter, *on: Fighter) -> None:
    """Refuse unless someone can act, and can reach all those whom they would act `on`."""
    ability.require_can_act(*await _in_their_fight(fight, actor))
    for other in on:
        ability.require_within_reach(actor, other, fight.encounter)
