"""Making and changing a character from what was typed."""

from collections.abc import Sequence
from dataclasses import replace

from bot.game import access, lookup
from bot.game.characters.careers import known_careers
from bot.game.characters.sheets import Shown, shown
from bot.game.scene import Call, Person, Scene
from bot.storage import characters, ids
from bot.storage.characters import Character, Listing
from rules import creation
from rules.creation import Typed
from rules.errors import Refusal, quote
from rules.experience import STARTING_XP, Entry, balance
from rules.names import fold
from rules.sheet import Sheet

MAX_CHARACTERS = 25


async def owner_for(scene: Scene, player: Person | None) -> Person:
    """Who will own a character: the caller, or the player whom the GM names."""
    if player is not None and player.id != scene.user:
        await access.act_as_gm(scene, "enter a character for another player")
    return player or scene.call.caller


def require_free_name(
    name: str, seats: Sequence[Listing], own_id: int | None = None, advice: str = "Choose another name."
) -> None:
    if lookup.means_party(name):
        raise Refusal(f"{quote(name)} stands for the whole party, so no character can have that name.")
    if any(fold(other.name) == fold(name) and other.id != own_id for other in seats):
        raise Refusal(f"There is already a character called {quote(name)}. {advice}")


def require_room(listings: Sequence[Listing], owner: Person) -> None:
    if len([listing for listing in listings if listing.owner == owner.id]) >= MAX_CHARACTERS:
        raise Refusal(f"One user can have {MAX_CHARACTERS} characters in a server. /character delete makes room.")


async def add_character(scene: Scene, owner: Person, sheet: Sheet, ledger: Sequence[Entry]) -> Character:
    """Store a new character, as its owner's active one at this table."""
    listings = await lookup.listings(scene, owner.id)
    require_free_name(sheet.name, listings)
    require_room(listings, owner)
    character = Character(ids.new_id(), scene.table.id, owner.id, owner.name, True, sheet)
    await characters.save(scene.db, scene.guild, character)
    await characters.append_ledger(scene.db, character.id, 0, ledger)
    return character


async def _in_career(scene: Scene, sheet: Sheet, career: str | None) -> Sheet:
    """Set the current career, as a correction: moving on is /advance's job."""
    if career is None:
        return sheet
    found = (await known_careers(scene)).find(career, "The GM adds one from another book with /career import.")
    return replace(sheet, careers=(*sheet.careers[:-1], found.name))


async def create(call: Call, typed: Typed, career: str | None, player: Person | None) -> Shown:
    async with call.write() as scene:
        owner = await owner_for(scene, player)
        sheet, notes = creation.create(typed, scene.rng)
        call.notes += notes
        # Someone who arrives with advances has had their first one.
        ledger = [] if sheet.advances else [Entry(STARTING_XP, cause="start")]
        character = await add_character(scene, owner, await _in_career(scene, sheet, career), ledger)
        return Shown(character, balance(ledger), scene.settings)


async def edit(call: Call, name: str | None, typed: Typed, career: str | None, dead: bool | None) -> Shown:
    if typed == Typed() and career is None and dead is None:
        raise Refusal("Say what to change, such as profile: WS 45 or skills: +Swim.")
    async with call.write() as scene:
        character = await lookup.character(scene, name)
        sheet, notes = creation.edit(character.sheet, typed)
        call.notes += notes
        if typed.name is not None:
            require_free_name(sheet.name, await lookup.listings(scene, character.owner), character.id)
        if dead is not None:
            access.require_gm(scene, "declare a character dead or alive")
            sheet = replace(sheet, dead=dead)
        sheet = await _in_career(scene, sheet, career)
        await characters.save_sheets(scene.db, {character.id: sheet})
        return await shown(scene, replace(character, sheet=sheet))
