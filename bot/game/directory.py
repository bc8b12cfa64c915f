"""Which character, fighter or foe a typed name means."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.game import access, asides
from bot.game.call import Scene
from bot.storage import characters, library, roll_call
from bot.storage.characters import Character, Listing
from rules.book.careers import CAREERS
from rules.campaign.survivors import Survivor, is_someone, unnumbered
from rules.character.sheet import Sheet
from rules.combat.encounter import Encounter, require_room
from rules.combat.fighter import Fighter, Side, State
from rules.combat.foes import STOCK, Foe, read_guise, read_mentions, split_names, stock_besides, tweaked
from rules.errors import Refusal
from rules.text.names import Index, fold, split_brackets

PARTY = "party"
UNSEEN = "Someone unseen"
NO_CHARACTER = "You have no active character at this table. Make one with /character create, or name one."
NO_LONGER_EXISTS = "That character no longer exists."


@dataclass(frozen=True, slots=True)
class SavedFoe:
    """A table's own foe, by name until its sheet is wanted."""

    name: str


Someone = Fighter | Listing | SavedFoe | Foe | Survivor


def means_party(name: str | None) -> bool:
    """Whether a typed name stands for the whole party."""
    return name is not None and fold(name) in (PARTY, "theparty")


def whole_name(names: Index[str], typed: str, advice: str) -> str:
    """Find a name that was typed in full. For deleting without a question first, its start is not enough."""
    if found := names.exact(typed):
        return found
    raise Refusal(f"To delete {names.find(typed, advice)}, give its whole name.")


def kind_of(fighter: Fighter) -> str:
    """The folded name without its number: Goblin 1 and Goblin 2 are one kind."""
    return fold(unnumbered(fighter.name))


async def listings(scene: Scene, owner: int | None = None) -> list[Listing]:
    """Everyone at this table, then one user's characters at other tables."""
    found = await characters.listings(scene.db, scene.guild, scene.table.id, owner or scene.user)
    return sorted(found, key=lambda listing: listing.table != scene.table.id)


async def party(scene: Scene) -> list[Character]:
    """Each user's active character at this table, dead or alive."""
    return await characters.party(scene.db, scene.guild, scene.table.id, scene.call.note_damage)


async def held_prisoners(scene: Scene) -> list[Character]:
    """The characters at this table who are held."""
    seated = [listing.id for listing in await listings(scene) if listing.table == scene.table.id]
    return [one for one in await characters.by_ids(scene.db, scene.guild, seated) if one.sheet.prisoner]


async def living_party(scene: Scene) -> list[Character]:
    """The party without its dead. It refuses if that leaves nobody."""
    if living := [member for member in await party(scene) if not member.sheet.dead]:
        return living
    raise Refusal("There is no party at this table yet. Players join with /character create.")


async def active(scene: Scene) -> Character | None:
    """The caller's active character at this table."""
    if scene.glance.active is not None:
        return next(iter(scene.glance.active), None)
    return await characters.active(scene.db, scene.guild, scene.table.id, scene.user)


async def by_id(scene: Scene, id: int) -> Character:
    """Load a character, if the caller may handle it."""
    character = await _load(scene, id)
    access.require_handler(scene, character)
    return character


async def at_this_table(scene: Scene, id: int) -> Character:
    """Load anyone's character at this table, as when they are given something."""
    character = await _load(scene, id)
    if character.table != scene.table.id:
        raise Refusal(f"{character.name} has left this table.")
    return character


async def _load(scene: Scene, id: int) -> Character:
    if character := await characters.by_id(scene.db, scene.guild, id):
        return character
    raise Refusal(NO_LONGER_EXISTS)


async def listing(scene: Scene, name: str | None, *, anywhere: bool = False) -> Listing:
    """Find a character as `character` does, but without reading the sheet, which may be damaged."""
    known = await listings(scene)
    if name is None:
        for mine in known:
            if access.owns(scene, mine) and mine.active and mine.table == scene.table.id:
                return mine
        raise Refusal(NO_CHARACTER)
    if anywhere:
        # Of two with one name, the caller means the one that they may handle.
        known.sort(key=lambda other: not access.handles(scene, other))
    found = Index("character", [(other.name, other) for other in known]).find(name, "/character list shows them.")
    if found.table != scene.table.id and not anywhere:
        raise Refusal(f"{found.name} sits at another table. /character use brings them here.")
    access.require_handler(scene, found)
    return found


async def character(scene: Scene, name: str | None, *, anywhere: bool = False) -> Character:
    """The caller's active character, or the one named. `anywhere` admits their own at other tables."""
    if name is not None:
        return await _load(scene, (await listing(scene, name, anywhere=anywhere)).id)
    if found := await active(scene):
        return found
    raise Refusal(NO_CHARACTER)


async def seated(scene: Scene, text: str, advice: str = "/character list shows them.") -> list[Character]:
    """The characters at this table whom `party`, a name or a list of names means, each once, whoever plays them."""
    if means_party(text):
        return await living_party(scene)
    known = Index("character", [(listing.name, listing) for listing in await listings(scene)])
    names = [text] if known.candidates(text) else split_names(text, lambda name: known.exact(name) is not None)
    ids: list[int] = []
    for name in names or [text]:
        if means_party(name):
            ids += [member.id for member in await living_party(scene)]
            continue
        found = known.find(name, advice)
        if found.table != scene.table.id:
            raise Refusal(f"{found.name} sits at another table. /character use brings them here.")
        ids.append(found.id)
    loaded = {one.id: one for one in await characters.by_ids(scene.db, scene.guild, ids)}
    return [loaded[id] for id in dict.fromkeys(ids)]


async def handled(scene: Scene, text: str | None) -> list[Character]:
    """As `seated`, if the caller may handle them all. Without a text, the caller's active character."""
    if text is None:
        return [await character(scene, None)]
    named = await seated(scene, text)
    for one in named:
        access.require_handler(scene, one)
    return named


def as_fighter(who: Character | Foe, side: Side) -> Fighter:
    """Make a fighter of a character or a foe. A character keeps their id, and a foe has 0 until it joins a fight."""
    if isinstance(who, Foe):
        return Fighter(0, side, who.alone().sheet, traits=who.traits, person=who.person)
    if who.sheet.dead:
        state = State.DEAD
    elif who.sheet.prisoner:
        state = State.CAPTURED
    else:
        state = State.STANDING
    return Fighter(who.id, side, who.sheet, who.owner, state)


async def saved_foe_names(scene: Scene) -> list[str]:
    """The names of the table's saved foes. They exist for the GM alone, so anyone else gets none."""
    if not access.sees_foes(scene):
        return []
    return await library.foe_names(scene.db, scene.guild, scene.table.id)


async def saved_foe(scene: Scene, name: str) -> Foe:
    if foe := await library.load_foe(scene.db, scene.guild, scene.table.id, name):
        return foe
    raise Refusal(f"{name} has just been deleted.")


class Directory:
    """Everyone whom the caller can name here: fighters first, then characters, survivors, and saved and stock foes."""

    def __init__(
        self,
        scene: Scene,
        encounter: Encounter | None,
        seated: Iterable[Listing],
        saved: Iterable[str],
        kept: Iterable[Survivor] = (),
        to_fight: bool = False,
    ) -> None:
        """With `to_fight`, a stock name means a fresh foe of that kind, not a prisoner who happens to have it."""
        self.scene = scene
        self.fighters: dict[int, Fighter] = {}
        self.unseen: tuple[Fighter, ...] = ()
        if encounter:
            self.fighters = encounter.by_id
            if access.sees_foes(scene):
                self.unseen = encounter.unseen
        self.characters = [listing for listing in seated if listing.table == scene.table.id]
        self.survivors = list(kept)
        self.saved_foes = list(saved)
        self.disguises: dict[str, str] = {}

        # With Goblin 1 and Goblin 2 standing there, “goblin” is a question, not a third goblin.
        standing = {kind_of(fighter) for fighter in self.fighters.values() if fighter.standing}
        foes: list[tuple[str, Someone]] = [(name, SavedFoe(name)) for name in self.saved_foes]
        foes += stock_besides(self.saved_foes)
        earlier = self._survivor_names(standing, to_fight)
        taken = {fold(listing.name) for listing in self.characters}
        self.namesakes = Index("foe", [(name, foe) for name, foe in (*earlier, *foes) if fold(name) in taken])
        self._foes = [*earlier, *foes]
        self.names: Index[Someone] = Index(
            "character or foe",
            [
                *((fighter.name, fighter) for fighter in self.fighters.values()),
                *self._secret_names(standing),
                *((listing.name, listing) for listing in self.characters),
                *earlier,
                *((name, foe) for name, foe in foes if fold(name) not in standing),
                *((f"{name} (foe)", foe) for name, foe in self.namesakes),
            ],
        )

    def _survivor_names(self, standing: set[str], to_fight: bool) -> list[tuple[str, Someone]]:
        """The survivors by name. One whose bare name would mean someone else has their status after it."""
        names: list[tuple[str, Someone]] = []
        for one in self.survivors:
            is_stock = STOCK.exact(one.name) is not None and not is_someone(one.fighter)
            kin_stand_here = kind_of(one.fighter) in standing
            if kin_stand_here and to_fight:
                continue
            if kin_stand_here or (to_fight and is_stock):
                names.append((f"{one.name} ({one.status})", one))
            else:
                names.append((one.name, one))
        names += [(one.mask.name, one.as_last_seen) for one in self.survivors if one.mask and not one.sheet.dead]
        if access.sees_foes(self.scene) and not to_fight:
            names += [(one.true_name, one) for one in self.survivors if one.true_name]
        return names

    def _secret_names(self, standing: set[str]) -> list[tuple[str, Fighter]]:
        """The names that only the GM can use: those of unseen foes, and the true names of disguised ones."""
        names = [(f"{foe.name} (unseen)", foe) for foe in self.unseen]
        # With others of its kind in plain sight, a bare name must not reveal it.
        names += [(foe.name, foe) for foe in self.unseen if kind_of(foe) not in standing]
        if access.sees_foes(self.scene):
            names += [(foe.true_name, foe) for foe in (*self.fighters.values(), *self.unseen) if foe.true_name]
        return names

    @classmethod
    async def load(cls, scene: Scene, encounter: Encounter | None = None, *, to_fight: bool = False) -> "Directory":
        found = await roll_call.load(scene.db, scene.guild, scene.table.id, scene.call.note_damage)
        if not access.sees_foes(scene):
            return cls(scene, encounter, found.characters, [], found.survivors, to_fight)
        directory = cls(scene, encounter, found.characters, found.saved_foes, found.survivors, to_fight)
        directory.disguises = found.disguises
        return directory

    @property
    def taken_names(self) -> list[str]:
        """The names that a new foe must not have."""
        return [*self.character_names, *(one.name for one in self.survivors)]

    @property
    def character_names(self) -> list[str]:
        return [listing.name for listing in self.characters]

    async def find(self, name: str, side: Side = Side.FOES, *, another: bool = False) -> Fighter:
        """The fighter that a name means. Someone who is not in the encounter yet is put on `side`.

        A fresh foe with the true name of one in disguise is refused, unless the GM has asked for `another`.
        """
        kind, tweaks = split_brackets(name)
        if tweaks and not self.names.candidates(name):
            return await self._tweaked(kind, tweaks, side)
        advice = ""
        if access.sees_foes(self.scene) and CAREERS.exact(name):
            advice = "That is a career: /foe save like: rolls someone of it."
        found = self.names.find(name, advice)
        if not another:
            self._require_no_giveaway(found)
        if isinstance(found, Fighter | Survivor) and found.true_name and fold(name) not in fold(found.name):
            self.scene.call.aside(f"The players know {found.true_name} as {found.name}.")
        return await self.as_fighter(found, side)

    async def _tweaked(self, name: str, typed: str, side: Side) -> Fighter:
        """A foe who is in no fight here, as in `Townsperson (name Grubel, Fel 45)`."""
        kinds = Index("foe", self._foes)
        someone = kinds.exact(name) or self.names.find(name)
        access.require_gm_if_any(self.scene, "tweak a foe")
        is_here = isinstance(someone, Survivor) and any(
            f.past and f.past.id == someone.id for f in self.fighters.values()
        )
        if is_here or isinstance(someone, Fighter | Listing):
            raise Refusal(f"Tweaks are for a foe who is not in the fight. /encounter edit changes {name}.")
        guise, tweaks = read_guise(typed)
        if guise.hidden:
            raise Refusal("Whoever rolls or is rolled against is in sight. /encounter add takes hidden.")
        kind = await self.as_fighter(someone, side)
        foe, notes = tweaked(kind, tweaks, guise.alias)
        asides.foes_tweaks(self.scene.call, kind.name, typed)
        self.scene.call.outbox.asides += notes
        return foe

    def _require_no_giveaway(self, someone: Someone) -> None:
        match someone:
            case SavedFoe(name=name) | Foe(sheet=Sheet(name=name)) if name in self.disguises:
                alias = self.disguises[name]
                raise Refusal(
                    f"The players know {name} as {alias}, and this would show them the true name. Name {alias} where "
                    f"they are, or bring another with a number in a list of foes: 1 {name}."
                )

    async def as_fighter(self, someone: Someone, side: Side) -> Fighter:
        """Make a fighter of an entry of `names`, loading its sheet if need be."""
        match someone:
            case Fighter() as fighter:
                return fighter
            case Listing(id=id):
                return self.fighters.get(id) or as_fighter(await _load(self.scene, id), side)
            case SavedFoe(name=saved):
                return as_fighter(await saved_foe(self.scene, saved), side)
            case Survivor(status="dead", name=name, mask=mask) if mask is None or access.sees_foes(self.scene):
                raise Refusal(f"{name} is dead. The GM can bring another of that name with a number: 1 {name}.")
            case Survivor() as one:
                return replace(one.fighter, side=side)
            case Foe() as stock:
                return as_fighter(stock, side)

    def as_seen(self, fighter: Fighter) -> Fighter:
        """A fighter as the players may see them: an unseen foe loses its name, so that a roll does not reveal it."""
        if fighter not in self.unseen:
            return fighter
        self.scene.call.aside(f"{fighter.name} stays unseen, and is not named.")
        return replace(fighter, sheet=replace(fighter.sheet, name=UNSEEN), true_name="")

    async def actor(self, name: str | None) -> Fighter:
        """Whom the caller acts for: the one named, else their active character."""
        if name is None:
            mine = await character(self.scene, None)
            return self.fighters.get(mine.id) or as_fighter(mine, Side.PARTY)
        fighter = await self.find(name)
        access.require_actor(self.scene, fighter)
        return fighter

    async def several(self, text: str) -> list[Fighter]:
        """The fighters of a list such as `Borri, Orc and party`, in its order. One named twice is there twice."""
        found = []
        for mention in read_mentions(text, lambda name: self.names.exact(name) is not None):
            if means_party(mention.name):
                members = [as_fighter(member, Side.PARTY) for member in await living_party(self.scene)]
                found += [self.fighters.get(member.id, member) for member in members]
            else:
                require_room(len(found) + mention.copies)
                name = mention.name
                if mention.tweaks:
                    name += f" ({mention.tweaks})"
                found += [await self.find(name)] * mention.copies
        return found
