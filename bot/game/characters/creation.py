"""Making a character, from a typed profile or by rolling one."""

from collections.abc import Sequence
from dataclasses import replace

from bot.game import access, asides, directory
from bot.game.call import Call, Person, Scene
from bot.game.characters import careers
from bot.game.characters.sheets import Shown
from bot.game.records import NewcomerRecord
from bot.storage import characters, ids
from bot.storage.characters import Character, Listing
from bot.storage.tables import FIRST
from rules.book.careers import CAREERS
from rules.character import editing, rolling_up
from rules.character.editing import Typed
from rules.character.experience import STARTING_XP, Entry, balance
from rules.character.rolling_up import Newcomer
from rules.character.sheet import Sheet
from rules.errors import Refusal, quote
from rules.text.names import fold

MAX_CHARACTERS = 25


async def owner_for(scene: Scene, player: Person | None) -> Person:
    """Who will own a character: the caller, or the player whom the GM names."""
    owner = player or scene.call.caller
    await access.require_may_enter_for(scene, owner)
    return owner


def require_free_name(
    name: str, seats: Sequence[Listing], own_id: int | None = None, advice: str = "Choose another name."
) -> None:
    """Refuse a name that means the party, or that one of `seats` other than `own_id` has."""
    if directory.means_party(name):
        raise Refusal(f"{quote(name)} stands for the whole party, so no character can have that name.")
    if any(fold(other.name) == fold(name) and other.id != own_id for other in seats):
        raise Refusal(f"There is already a character called {quote(name)}. {advice}")


def require_room(listings: Sequence[Listing], owner: Person) -> None:
    """Refuse if a user has as many characters in this server as they may."""
    if len([listing for listing in listings if listing.owner == owner.id]) >= MAX_CHARACTERS:
        raise Refusal(f"One user can have {MAX_CHARACTERS} characters in a server. /character delete makes room.")


async def save_character(scene: Scene, character: Character) -> None:
    """Store a character, and say whom an active one takes out of the party."""
    for other in await directory.listings(scene):
        has_the_seat = other.active and other.owner == character.owner and other.table == scene.table.id
        if character.active and has_the_seat and other.id != character.id:
            scene.call.note(
                f"{character.name} takes the place of {other.name} in the party. /character use switches back."
            )
    await characters.save(scene.db, scene.guild, character)
    table = scene.table
    # So that /table new knows the party's channel. A damaged table is left for /table rules to set afresh.
    if table.id == FIRST and scene.call.home not in table.joined_in and not scene.call.outbox.damage:
        await scene.save_table(replace(table, joined_in=(*table.joined_in, scene.call.home)))


async def add_character(
    scene: Scene, owner: Person, sheet: Sheet, ledger: Sequence[Entry], *, active: bool = True
) -> Character:
    """Store a new character, usually as its owner's active one at this table."""
    listings = await directory.listings(scene, owner.id)
    require_free_name(sheet.name, listings)
    require_room(listings, owner)
    character = Character(ids.new_id(), scene.table.id, owner.id, owner.name, active, sheet)
    await save_character(scene, character)
    await characters.append_ledger(scene.db, character.id, 0, ledger)
    return character


async def create(call: Call, typed: Typed, career: str | None, player: Person | None) -> Shown:
    """Make and store a character. A typed profile is left as given; without one, a whole character is rolled."""
    asides.reasons_for_money(call, typed.trappings or "")
    asides.notes(call, typed.notes)
    async with call.write() as scene:
        owner = await owner_for(scene, player)
        rolled = None
        if typed.profile is None:
            rolled = await _roll(scene, typed, career)
            sheet, notes = rolling_up.build(rolled)
        else:
            sheet, notes = editing.create(typed, scene.rng)
            sheet = await careers.in_career(scene, sheet, career)
        call.outbox.notes += notes
        # Someone who arrives with advances has had their first one.
        ledger = []
        if not sheet.advances:
            ledger.append(Entry(STARTING_XP, cause="start"))
        character = await add_character(scene, owner, sheet, ledger)
        if rolled is None:
            return Shown(character, balance(ledger), scene.settings)
        panel = await scene.begin(NewcomerRecord(character.id, owner.id, rolled))
        return Shown(character, balance(ledger), scene.settings, panel.id)


async def _roll(scene: Scene, typed: Typed, career: str | None) -> Newcomer:
    chosen = await careers.find(scene, career) if career else None
    rolled = rolling_up.roll_newcomer(typed, chosen, CAREERS, scene.rng)
    if chosen and not rolling_up.can_roll(rolled.race, chosen.name):
        scene.call.note(
            f"{chosen.name} is not on the {rolled.race} table of starting careers, so ask the GM. It is allowed here."
        )
    return rolled
