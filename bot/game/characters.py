"""/character: making, changing and seating a character."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.game import exports, people
from bot.game.careers import known_careers
from bot.game.scene import Call, Person, Scene
from bot.storage import characters, documents
from bot.storage.characters import Character, Seat
from rules import creation
from rules.creation import Typed
from rules.errors import Refusal, quote
from rules.experience import STARTING_XP, Entry, balance
from rules.names import fold
from rules.settings import Settings
from rules.sheet import Sheet

MAX_CHARACTERS = 25


@dataclass(frozen=True, slots=True)
class Shown:
    character: Character
    xp: int
    settings: Settings


async def shown(scene: Scene, character: Character) -> Shown:
    return Shown(character, balance(await characters.read_ledger(scene.db, character.id)), scene.settings)


async def owner_for(scene: Scene, player: Person | None) -> Person:
    if player is not None and player.id != scene.user:
        await scene.act_as_gm("enter a character for another player")
    return player or scene.call.caller


def require_free_name(
    name: str, seats: Sequence[Seat], own_id: int | None = None, advice: str = "Choose another name."
) -> None:
    if people.means_party(name):
        raise Refusal(f"{quote(name)} stands for the whole party, so no character can have that name.")
    if any(fold(seat.name) == fold(name) and seat.id != own_id for seat in seats):
        raise Refusal(f"There is already a character called {quote(name)}. {advice}")


def _require_room(seats: Sequence[Seat], owner: Person) -> None:
    if sum(seat.owner == owner.id for seat in seats) >= MAX_CHARACTERS:
        raise Refusal(f"One user can have {MAX_CHARACTERS} characters in a server. /character delete makes room.")


async def seat_new(scene: Scene, owner: Person, sheet: Sheet, ledger: Sequence[Entry]) -> Character:
    seats = await people.seats(scene, owner.id)
    require_free_name(sheet.name, seats)
    _require_room(seats, owner)
    character = Character(documents.new_id(), scene.table.id, owner.id, owner.name, True, sheet)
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
        ledger = [] if sheet.advances else [Entry(STARTING_XP, "a new character's first advance")]
        character = await seat_new(scene, owner, await _in_career(scene, sheet, career), ledger)
        return Shown(character, balance(ledger), scene.settings)


async def show(call: Call, name: str | None) -> Shown:
    async with call.read() as scene:
        return await shown(scene, await people.character(scene, name, anywhere=True))


async def edit(call: Call, name: str | None, typed: Typed, career: str | None, dead: bool | None) -> Shown:
    if typed == Typed() and career is None and dead is None:
        raise Refusal("Say what to change, such as profile: WS 45 or skills: +Swim.")
    async with call.write() as scene:
        character = await people.character(scene, name)
        sheet, notes = creation.edit(character.sheet, typed)
        call.notes += notes
        if typed.name is not None:
            require_free_name(sheet.name, await people.seats(scene, character.owner), character.id)
        if dead is not None:
            scene.require_gm("declare a character dead or alive")
            sheet = replace(sheet, dead=dead)
        sheet = await _in_career(scene, sheet, career)
        await characters.save_sheets(scene.db, {character.id: sheet})
        return await shown(scene, replace(character, sheet=sheet))


async def use(call: Call, name: str | None, player: Person | None) -> Character:
    async with call.write() as scene:
        seats = await people.seats(scene)
        if name is None:
            mine = [seat for seat in seats if seat.owner == scene.user]
            if len(mine) != 1:
                raise Refusal("Say which character." if mine else "You have no character. /character create makes one.")
            character = await people.by_id(scene, mine[0].id)
        else:
            character = await people.character(scene, name, anywhere=True)
        require_free_name(character.name, [seat for seat in seats if seat.table == scene.table.id], character.id)
        owner = (
            await owner_for(scene, player)
            if character.owner == scene.user
            else Person(character.owner, character.player)
        )
        if player and player.id != owner.id:
            raise Refusal(
                f"{character.name} belongs to {character.player}. A GM can hand on only their own characters."
            )
        if owner.id != character.owner:
            _require_room(await people.seats(scene, owner.id), owner)
        character = replace(character, table=scene.table.id, owner=owner.id, player=owner.name, active=True)
        await characters.save(scene.db, scene.guild, character)
        return character


async def leave(call: Call, name: str | None) -> Character:
    async with call.write() as scene:
        character = await people.character(scene, name)
        if not character.active:
            raise Refusal(f"{character.name} is not in the party. /character use brings them back.")
        await characters.save(scene.db, scene.guild, replace(character, active=False))
        return character


async def roster(call: Call) -> tuple[list[Seat], int]:
    """Everyone at this table and the caller's own elsewhere, and this table's id."""
    async with call.read() as scene:
        return await people.seats(scene), scene.table.id


async def wounds(call: Call, name: str | None, change: int, clear_criticals: bool) -> tuple[Sheet, Sheet]:
    """The sheet before and after."""
    async with call.write() as scene:
        character = await people.character(scene, name)
        sheet = character.sheet.with_wounds(character.sheet.wounds + change)
        if clear_criticals:
            sheet = replace(sheet, criticals=())
        await characters.save_sheets(scene.db, {character.id: sheet})
        return character.sheet, sheet


async def delete(call: Call, id: int) -> Character:
    async with call.write() as scene:
        character = await people.by_id(scene, id)
        await characters.remove(scene.db, id)
        return character


async def export(call: Call, name: str | None) -> tuple[str, bytes]:
    async with call.read() as scene:
        character = await people.character(scene, name, anywhere=True)
        return character.name, exports.export(character.sheet, await characters.read_ledger(scene.db, character.id))
