"""Who plays at a table: bringing a character to it, setting one aside, and deleting one."""

from dataclasses import replace

from bot.game import access, directory
from bot.game.call import Call, Person, Scene
from bot.game.characters.creation import owner_for, require_free_name, require_room, save_character
from bot.storage import characters, encounters
from bot.storage.characters import Character, Listing
from bot.storage.documents import Damaged
from rules.character.sheet import Sheet
from rules.errors import Refusal, counted


async def roster(call: Call) -> tuple[list[Listing], int]:
    """Everyone at this table and the caller's own elsewhere, and this table's id."""
    async with call.read() as scene:
        return await directory.listings(scene), scene.table.id


async def use(call: Call, name: str | None, player: Person | None) -> Character:
    """Make a character its owner's active one at this table, or hand it to `player`."""
    async with call.write() as scene:
        listings = await directory.listings(scene)
        if name is None:
            character = await _only_own(scene, listings)
        else:
            character = await directory.character(scene, name, anywhere=True)
        here = [listing for listing in listings if listing.table == scene.table.id]
        require_free_name(character.name, here, character.id)

        owner = Person(character.owner, character.player)
        if player and player.id != owner.id:
            access.require_giver(scene, character)
            owner = await owner_for(scene, player)
            require_room(await directory.listings(scene, owner.id), owner)
        elif access.owns(scene, character):
            owner = call.caller
        if character.table != scene.table.id:
            await _leave_fights(scene, character)
        character = replace(character, table=scene.table.id, owner=owner.id, player=owner.name, active=True)
        await save_character(scene, character)
        return character


async def _only_own(scene: Scene, listings: list[Listing]) -> Character:
    """The caller's one character. It refuses if they have none, or several."""
    mine = [listing for listing in listings if access.owns(scene, listing)]
    if not mine:
        raise Refusal("You have no character. /character create makes one.")
    if len(mine) > 1:
        raise Refusal("Say which character.")
    return await directory.by_id(scene, mine[0].id)


async def _leave_fights(scene: Scene, character: Character) -> None:
    """Take a character out of every encounter at their table, and say so of those that are still open."""
    still_open = 0
    for stored in await encounters.at_table(scene.db, scene.guild, character.table):
        encounter = stored.encounter
        if character.id not in encounter.character_ids:
            continue
        without_them = encounter.without([character.id])
        await encounters.save(scene.db, scene.guild, character.table, stored.channel, without_them, stored.action)
        if encounter.still_open:
            still_open += 1
    if still_open:
        scene.call.note(f"{character.name} is taken out of {counted(still_open, 'open fight')}.")


async def leave(call: Call, name: str | None) -> Character:
    """Take a character out of the party, and keep the sheet."""
    async with call.write() as scene:
        character = await directory.character(scene, name)
        if not character.active:
            raise Refusal(f"{character.name} is not in the party. /character use brings them back.")
        await characters.save(scene.db, scene.guild, replace(character, active=False))
        return character


async def to_delete(call: Call, name: str | None) -> Listing:
    """Find the character to ask about before deleting. No sheet is read, so that a damaged one can go too."""
    async with call.read() as scene:
        return await directory.listing(scene, name, anywhere=True)


async def delete(call: Call, id: int) -> Character:
    """Delete a character, and return it. A damaged one comes back with a sheet that has only its name."""
    async with call.write() as scene:
        listing = await characters.listing(scene.db, scene.guild, id)
        if listing is None:
            raise Refusal(directory.NO_LONGER_EXISTS)
        access.require_handler(scene, listing)
        try:
            character = await directory.by_id(scene, id)
            await _leave_fights(scene, character)
        except Damaged:
            character = Character(id, listing.table, listing.owner, listing.player, listing.active, Sheet(listing.name))
        await characters.remove(scene.db, id)
        return character
