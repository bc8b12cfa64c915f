"""Whether a table holds anything that only its GM may know."""

from bot.game.call import Scene
from bot.storage import encounters, holdings, library, survivors


async def holds_secrets(scene: Scene) -> bool:
    """Whether whoever took the GM's seat could read something that a GM has kept from the players."""
    place = (scene.db, scene.guild, scene.table.id)
    if await library.foe_names(*place) or await library.lookup_names(*place):
        return True
    if await holdings.has_secret_roll(*place, "blind"):
        return True
    # Players can roll in secret before there is any GM, and that must not keep the first one out.
    if scene.table.has_had_a_gm and await holdings.has_secret_roll(*place, "gm"):
        return True
    if any(foe.true_name for foe in await survivors.load(*place)):
        return True
    for stored in await encounters.at_table(*place):
        encounter = stored.encounter
        if encounter.unseen or any(fighter.true_name for fighter in (*encounter.fighters, *encounter.rematch)):
            return True
    return False
