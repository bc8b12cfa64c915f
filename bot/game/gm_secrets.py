"""Whether a table holds anything that only its GM may know."""

from bot.game.call import Scene
from bot.game.records import LibraryRecord, RosterRecord, SecretRecord
from bot.storage import actions, encounters, holdings, journal, library, survivors
from rules.campaign.survivors import Survivor
from rules.combat.encounter import Encounter

# How many of the table's deletions of each kind are looked through.
_LATEST = 500


async def holds_secrets(scene: Scene) -> bool:
    """Whether whoever took the GM's seat could read something that a GM has kept from the players."""
    place = (scene.db, scene.guild, scene.table.id)
    if await library.foe_names(*place) or await library.lookup_names(*place):
        return True
    if await journal.count_private(*place) or await holdings.has_secret_roll(*place, "blind"):
        return True
    # Players can roll in secret before there is any GM, and that must not keep the first one out.
    if scene.table.has_had_a_gm and await holdings.has_secret_roll(*place, "gm"):
        return True
    if any(_has_a_secret(foe) for foe in await survivors.load(*place)):
        return True
    if any(_hides_someone(stored.encounter) for stored in await encounters.at_table(*place)):
        return True
    return await _undo_would_bring_one_back(scene)


def _has_a_secret(foe: Survivor) -> bool:
    return bool(foe.true_name or foe.mask or foe.sheet.notes)


def _hides_someone(encounter: Encounter) -> bool:
    foes = [fighter for fighter in (*encounter.fighters, *encounter.rematch) if not fighter.is_character]
    return bool(encounter.unseen) or any(foe.true_name or foe.sheet.notes for foe in foes)


async def _undo_would_bring_one_back(scene: Scene) -> bool:
    place = (scene.db, scene.guild, scene.table.id)
    for closed in await actions.since(*place, 0, RosterRecord, _LATEST):
        can_be_undone = closed.record.day == scene.table.day and not closed.record.undone
        if can_be_undone and _hides_someone(closed.record.revision.before):
            return True
    for deleted in await actions.since(*place, 0, LibraryRecord, _LATEST):
        shelf = deleted.record.removed
        if shelf.foes or shelf.lookups or any(_has_a_secret(foe) for foe in shelf.survivors):
            return True
    struck = (action.record for action in await actions.since(*place, 0, SecretRecord, _LATEST))
    return any(record.deed == "struck" and not record.undone for record in struck)
