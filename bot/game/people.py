"""Which character, fighter or foe a name means, and who may act for them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from bot.game.scene import Scene
from bot.storage import characters, library
from bot.storage.characters import Character, Seat
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter, Side, State
from rules.errors import Refusal
from rules.foes import STOCK, Foe
from rules.names import Index, fold

PARTY = "party"
NO_CHARACTER = "You have no active character at this table. Make one with /character create, or name one."


@dataclass(frozen=True, slots=True)
class SavedFoe:
    name: str


Someone = Fighter | Seat | SavedFoe | Foe


def means_party(name: str | None) -> bool:
    return name is not None and fold(name) in (PARTY, "theparty")


async def seats(scene: Scene, owner: int | None = None) -> list[Seat]:
    """Everyone at this table, then one user's characters at other tables."""
    found = await characters.seats(scene.db, scene.guild, scene.table.id, owner or scene.user)
    return sorted(found, key=lambda seat: seat.table != scene.table.id)


async def party(scene: Scene) -> list[Character]:
    return await characters.party(scene.db, scene.guild, scene.table.id)


async def living_party(scene: Scene) -> list[Character]:
    if living := [member for member in await party(scene) if not member.sheet.dead]:
        return living
    raise Refusal("There is no party at this table yet. Players join with /character create.")


async def active(scene: Scene) -> Character | None:
    if scene.active is not None:
        return next(iter(scene.active), None)
    return await characters.active(scene.db, scene.guild, scene.table.id, scene.user)


async def by_id(scene: Scene, id: int) -> Character:
    """A character that the caller may handle: their own, or for the GM one at this table."""
    character = await _load(scene, id)
    if character.owner != scene.user and not (scene.is_gm and character.table == scene.table.id):
        raise Refusal("That is another player's character: only its owner and its GM can do that.")
    return character


async def _load(scene: Scene, id: int) -> Character:
    for character in await characters.by_ids(scene.db, scene.guild, [id]):
        return character
    raise Refusal("That character no longer exists.")


async def character(scene: Scene, name: str | None, *, anywhere: bool = False) -> Character:
    """The caller's active character, or the one named. `anywhere` admits their own at other tables."""
    if name is None:
        if found := await active(scene):
            return found
        raise Refusal(NO_CHARACTER)
    known = await seats(scene)
    if anywhere and not scene.is_gm:
        known.sort(key=lambda seat: seat.owner != scene.user)
    seat = Index("character", [(seat.name, seat) for seat in known]).find(name, "/character list shows them.")
    if seat.table != scene.table.id and not anywhere:
        raise Refusal(f"{seat.name} sits at another table. /character use brings them here.")
    return await by_id(scene, seat.id)


def as_fighter(who: Character | Foe, side: Side) -> Fighter:
    """A foe has id 0 until it joins an encounter; a character's fighter has the character's id."""
    if isinstance(who, Foe):
        return Fighter(0, side, who.sheet, traits=who.traits)
    return Fighter(who.id, side, who.sheet, who.owner, State.DEAD if who.sheet.dead else State.STANDING)


class Cast:
    """Everyone whom the caller can name here. Saved foes exist for the GM alone."""

    def __init__(self, scene: Scene, encounter: Encounter | None, seated: Iterable[Seat], saved: Iterable[str]) -> None:
        self.scene = scene
        self.fighters = encounter.by_id if encounter else {}
        self.seats = [seat for seat in seated if seat.table == scene.table.id]
        # With Goblin 1 and Goblin 2 standing there, “goblin” is a question, not a third goblin.
        copied = {fold(re.sub(r" \d+$", "", f.name)) for f in self.fighters.values() if f.standing}
        foes: list[tuple[str, Someone]] = [*((name, SavedFoe(name)) for name in saved), *STOCK]
        self.names: Index[Someone] = Index(
            "character or foe",
            [
                *((fighter.name, fighter) for fighter in self.fighters.values()),
                *((seat.name, seat) for seat in self.seats),
                *((name, foe) for name, foe in foes if fold(name) not in copied),
            ],
        )

    @classmethod
    async def load(cls, scene: Scene, encounter: Encounter | None = None) -> "Cast":
        saved = await library.foe_names(scene.db, scene.guild, scene.table.id) if scene.is_gm else []
        return cls(scene, encounter, await seats(scene), saved)

    async def find(self, name: str, side: Side = Side.FOES) -> Fighter:
        """Someone who is not in the encounter yet comes back on `side`."""
        scene, found = self.scene, self.names.find(name)
        if isinstance(found, Seat):
            return self.fighters.get(found.id) or as_fighter(await _load(scene, found.id), side)
        if isinstance(found, SavedFoe):
            found = await saved_foe(scene, found.name)
        return found if isinstance(found, Fighter) else as_fighter(found, side)

    async def actor(self, name: str | None) -> Fighter:
        """Whom the caller acts for: their own characters, and for the GM anyone here."""
        if name is None:
            mine = await character(self.scene, None)
            return self.fighters.get(mine.id) or as_fighter(mine, Side.PARTY)
        fighter = await self.find(name)
        if fighter.owner != self.scene.user and not self.scene.is_gm:
            raise Refusal(f"{fighter.name} is not your character. Only the GM acts for foes and for other players.")
        return fighter


async def saved_foe(scene: Scene, name: str) -> Foe:
    if foe := await library.load_foe(scene.db, scene.guild, scene.table.id, name):
        return foe
    raise Refusal(f"{name} has just been deleted.")
