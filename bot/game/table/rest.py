"""/table rest: days pass for everyone at the table."""

from dataclasses import dataclass, replace

from bot.game import access, directory
from bot.game.call import Call, Scene
from bot.storage import characters, encounters, survivors
from bot.storage.characters import Character
from rules.campaign.journal import Line
from rules.campaign.survivors import Survivor, id_at_the_table, still_of_note
from rules.character import sheet as sheets
from rules.character.sheet import Sheet


@dataclass(frozen=True, slots=True)
class Rested:
    """Each character's sheet before and after a rest, and the foes whom it has changed, as they are now."""

    party: list[tuple[Sheet, Sheet]]
    # Those who sit at the table and are not being played.
    others: list[tuple[Sheet, Sheet]]
    foes: list[Survivor]


async def rest(call: Call, days: int) -> Rested:
    """Let days pass: for the party, for the table's other characters, and for the foes whom it keeps."""
    async with call.write() as scene:
        await access.act_as_gm(scene, "call a rest")
        party = await directory.living_party(scene)
        others = await _not_being_played(scene)
        after = {character.id: sheets.rest(character.sheet, days) for character in (*party, *others)}
        await characters.save_sheets(scene.db, after)
        foes = []
        if days:
            await scene.save_table(replace(scene.table, day=scene.table.day + days))
            await scene.tell(Line("rest", number=days))
            prisoners = [id for id, sheet in after.items() if sheet.prisoner]
            foes = await _rest_foes(scene, days, prisoners)
        return Rested(
            [(member.sheet, after[member.id]) for member in party],
            [(other.sheet, after[other.id]) for other in others if other.sheet != after[other.id]],
            foes,
        )


async def _not_being_played(scene: Scene) -> list[Character]:
    listings = await directory.listings(scene)
    ids = [listing.id for listing in listings if listing.table == scene.table.id and not listing.active]
    return await characters.by_ids(scene.db, scene.guild, ids, scene.call.note_damage)


async def _rest_foes(scene: Scene, days: int, prisoners: list[int]) -> list[Survivor]:
    """Rest the foes whom the table keeps, and return those whose Wounds it has healed."""
    kept = await survivors.load(scene.db, scene.guild, scene.table.id)
    rested = [replace(foe, sheet=sheets.rest(foe.sheet, days)) for foe in kept]
    await survivors.save(scene.db, scene.guild, scene.table.id, *rested)
    await _mark_encounters(scene, days, {foe.id for foe in kept})
    healed = [new for old, new in zip(kept, rested, strict=True) if new.sheet.wounds != old.sheet.wounds]
    return still_of_note(healed, prisoners)


async def _mark_encounters(scene: Scene, days: int, kept: set[int]) -> None:
    """Mark the table's fights as rested, so that foes who come next are likely a new one. Kept foes rest there too."""
    for stored in await encounters.at_table(scene.db, scene.guild, scene.table.id):
        encounter = stored.encounter
        if encounter.is_empty:
            continue
        foes = [f for f in encounter.fighters if not f.is_character and id_at_the_table(encounter, f) in kept]
        rested = encounter.with_fighters(replace(foe, sheet=sheets.rest(foe.sheet, days)) for foe in foes)
        rested = replace(rested, rested=True, lifted={})
        if rested != encounter:
            await encounters.save(scene.db, scene.guild, scene.table.id, stored.channel, rested, stored.action)
        if stored.channel == scene.call.channel and encounter.still_open:
            scene.call.note("A fight is still open in this channel. /encounter end closes it.")
